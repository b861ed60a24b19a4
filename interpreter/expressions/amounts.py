"""Tells an amount, such as `2d4 + 1`, from the text that may follow it in a table's row."""

import re

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .parser import parse
from .syntax import Syntax

ARITHMETIC = frozenset({"const", "dice", "suffix", "sum", "product", "neg", "plus", "group"})
MOST_WORDS = 12


def split_amount(text: str) -> tuple[str, str]:
    """The amount that a text is, or the dice that it starts with; and the rest. Either may be empty."""
    # With every number a harmless one, so that `1,5` and `d66` get the parser's question, and do not pass for text.
    if _arithmetic(re.sub(r"[0-9]+(?:[.,][0-9]+)?", "2", text)):
        return text, ""
    for gap in reversed([*re.finditer(r" +(?=[^\W\d])", text)][:MOST_WORDS]):
        if _is_a_count(text[: gap.start()]):
            return text[: gap.start()], text[gap.end() :]
    return "", text


def _is_a_count(text: str) -> bool:
    """Dice, to which whole numbers may be added, or by which they may be multiplied."""
    tree = None if set(text) & set(".,/÷()") else _arithmetic(re.sub("[0-9]+", "2", text))
    terms = [node.kind for node in tree.parts() if node.kind in ("dice", "const")] if tree else []
    return terms[:1] == ["dice"] and terms.count("dice") == 1


def _arithmetic(text: str) -> Syntax | None:
    try:
        tree = parse(text, DEFAULT_LIMITS) if re.search(r"[\d%F.]", text) else None
    except Error:
        return None
    fits = tree and all(node.kind in ARITHMETIC or _is_a_ruling(node) for node in tree.parts())
    return tree if fits else None


def _is_a_ruling(node: Syntax) -> bool:
    return node.kind == "name" and node.value.startswith("rulings.")

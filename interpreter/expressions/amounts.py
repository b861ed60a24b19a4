"""Tells an amount, such as `2d4 + 1`, from the text that may follow it in a table's row."""

import re

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .parser import parse
from .tree import Node, walk

ARITHMETIC = frozenset({"const", "dice", "suffix", "sum", "product", "neg", "plus", "group"})
MOST_WORDS = 12


def split_amount(text: str) -> tuple[str, str]:
    """The amount that a text is, or the dice that it starts with; and the rest. Either may be empty."""
    if _amount(text):
        return text, ""
    for gap in reversed([*re.finditer(r" +(?=[^\W\d])", text)][:MOST_WORDS]):
        if _starts_with_dice(text[: gap.start()]):
            return text[: gap.start()], text[gap.end() :]
    return "", text


def _starts_with_dice(text: str) -> bool:
    tree = _amount(text)
    while tree and tree.kind in ("sum", "product"):
        tree = tree.args[0]
    return tree is not None and tree.kind == "dice"


def _amount(text: str) -> Node | None:
    try:
        tree = parse(_plainly(text), DEFAULT_LIMITS) if re.search(r"[\d%F.]", text) else None
    except Error:
        return None
    fits = tree and all(node.kind in ARITHMETIC or _is_a_ruling(node) for node in walk(tree))
    return tree if fits else None


def _is_a_ruling(node: Node) -> bool:
    return node.kind == "name" and node.value.startswith("rulings.")


def _plainly(text: str) -> str:
    """With every number a harmless one: `1,5` and `d66` must get the parser's question, and not pass for text."""
    return re.sub(r"[0-9]+(?:[.,][0-9]+)?", "2", text)

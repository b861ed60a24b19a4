"""Tells an amount, such as `2d4 + 1`, from the text that may follow it in a table's row."""

import re
from collections.abc import Iterator

from .fragments import tree_of
from .operators import BUILTINS
from .syntax import Syntax

ARITHMETIC = frozenset({"const", "dice", "suffix", "sum", "product", "neg", "plus", "group"})
MOST_WORDS = 12
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.,]\d{3})+(?![\d.,])")
DICE_START = re.compile(r"(?<![\w\[#])\d*[dD](?:\d+|%)")
INSERT = re.compile(r"\[\[(.*?\]?)\]\]")
"""Dice or a table to be rolled in the middle of a text."""


def split_amount(text: str) -> tuple[str, str]:
    """The amount that a text is, or the dice that it starts with; and the rest. Either may be empty."""
    if _arithmetic(text):
        return text, ""
    for gap in reversed([*re.finditer(r" +(?=[^\W\d]|\[\[|\()", text)][:MOST_WORDS]):
        if _has_dice(text[: gap.start()]):
            return without_thousands(text[: gap.start()]), text[gap.end() :]
    return "", text


def dice_for_range(text: str) -> str:
    """What older books mean by `2-8`, which is a subtraction here. Empty for any other text."""
    if not (found := re.fullmatch(r"(\d{1,6})[-−–—](\d{1,6})", text)) or (low := int(found[1])) >= (
        high := int(found[2])
    ):
        return ""
    if low and high / low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")


def without_thousands(amount: str) -> str:
    """For a number of things, in which 1.000 is no decimal."""
    return THOUSANDS.sub(lambda number: re.sub("[.,]", "", number[0]), amount)


def dice_in(text: str) -> Iterator[tuple[int, int]]:
    """Where the dice in mid-text are, each with the arithmetic that follows it."""
    text, end = INSERT.sub(lambda found: " " * len(found[0]), text), 0
    for found in DICE_START.finditer(text):
        ends = [each.end() + found.start() for each in re.finditer(r"[\d%!](?![\d%!])", text[found.start() :][:40])]
        if found.start() >= end and (end := next((at for at in ends[::-1] if _has_dice(text[found.start() : at])), 0)):
            yield found.start(), end


def _has_dice(text: str) -> bool:
    tree = _arithmetic(text) if re.search(r"[dD][\d%(F]", text) else None
    return tree is not None and any(node.kind == "dice" for node in tree.parts())


def _arithmetic(text: str) -> Syntax | None:
    # With every number a harmless one, so that `1,5` and `d66` get the parser's question, and do not pass for text.
    harmless = re.sub(r"[0-9]+(?:[.,][0-9]+(?![0-9dD]))*", "2", text)
    tree = tree_of(harmless) if re.search(r"[\d%F.]", text) else None
    return tree if tree and all(map(_fits, tree.parts())) else None


def _fits(node: Syntax) -> bool:
    if node.kind == "call":
        return node.value in BUILTINS and any(each.kind == "dice" for each in node.parts())
    return node.kind in ARITHMETIC or (node.kind == "name" and node.value.startswith("rulings."))

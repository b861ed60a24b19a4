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
    """Split a text into its amount and the rest, either of which may be empty.

    The amount is the whole text if that is arithmetic, or else the dice that the text starts with.
    """
    if _arithmetic_tree(text):
        return text, ""
    gaps_before_words = list(re.finditer(r" +(?=[^\W\d]|\[\[|\()", text))
    for gap in reversed(gaps_before_words[:MOST_WORDS]):
        if _is_arithmetic_with_dice(text[: gap.start()]):
            return without_thousands(text[: gap.start()]), text[gap.end() :]
    return "", text


def dice_for_range(text: str) -> str:
    """Return the dice that older books mean by `2-8`, which is a subtraction here, or "" for any other text."""
    found = re.fullmatch(r"(\d{1,6})[-−–—](\d{1,6})", text)
    if not found:
        return ""
    low, high = map(int, found.groups())
    if low >= high:
        return ""
    if low and high / low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")


def without_thousands(amount: str) -> str:
    """Remove the separators of thousands from a number of things, in which 1.000 is no decimal."""
    return THOUSANDS.sub(lambda number: re.sub("[.,]", "", number[0]), amount)


def dice_in(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each roll in a text, with the arithmetic that follows it. Inserts are passed over."""
    text = INSERT.sub(lambda insert: " " * len(insert[0]), text)
    end = 0
    for found in DICE_START.finditer(text):
        start = found.start()
        if start < end:  # These dice are part of the last roll.
            continue
        possible_ends = [start + last.end() for last in re.finditer(r"[\d%!](?![\d%!])", text[start:][:40])]
        end = next((at for at in reversed(possible_ends) if _is_arithmetic_with_dice(text[start:at])), 0)
        if end:
            yield start, end


def _is_arithmetic_with_dice(text: str) -> bool:
    tree = _arithmetic_tree(text) if re.search(r"[dD][\d%(F]", text) else None
    return tree is not None and any(node.kind == "dice" for node in tree.parts())


def _arithmetic_tree(text: str) -> Syntax | None:
    """Return the syntax tree of a text that is nothing but arithmetic, or None."""
    # With every number a harmless one, so that `1,5` and `d66` get the parser's question, and do not pass for text.
    harmless = re.sub(r"[0-9]+(?:[.,][0-9]+(?![0-9dD]))*", "2", text)
    tree = tree_of(harmless) if re.search(r"[\d%F.]", text) else None
    return tree if tree and all(map(_may_be_in_an_amount, tree.parts())) else None


def _may_be_in_an_amount(node: Syntax) -> bool:
    if node.kind == "call":
        return node.value in BUILTINS and any(part.kind == "dice" for part in node.parts())
    return node.kind in ARITHMETIC or (node.kind == "name" and node.value.startswith("rulings."))

"""Reads the numbers of rows as books print them."""

import re
from collections.abc import Iterable, Sequence

from ..ruleset.model.row_keys import Bounds, key_bounds

Key = tuple[Bounds, ...]
DASH = "[-‐‑‒−–—~]"
SPAN = (
    rf"(?:[≤≥]|[<>]=?) *\d+|[-−]?\d+(?:(?:{DASH} *| +{DASH} +| +(?:to|a|até) +|\.\.)\d+(?![\w%])"
    r"|\+|[-−–](?= )| (?:or|ou) (?:more|less|mais|menos|higher|lower))?"
)
LEADING_KEY = re.compile(rf"\(?((?:{SPAN})(?:, ?(?:{SPAN}))*)(?:[.):]+(?!\d)\s*|\s*{DASH}\s+|\s*[–—]|\s+|$)", re.I)
PERCENTAGE = re.compile(r"\d+(?:[.,]\d+)? ?%")
NAMED_DIE = re.compile(r"(?<!\w)(?:\d*d(?:\d+|%)(?:(?:k[hl]?|d[hl])\d*)?(?: *[-+] *\d*d?\d+)*)(?!\w)", re.I)
DATE = re.compile(r"\d+[-/][^\W\d]{3}\.?([-/]\d+)?|[^\W\d]{3}[-/]\d+|\d+/\d+(/\d+)?|\d{4}-\d\d-\d\d( .*)?")
"""What a spreadsheet makes of a range such as 1-3."""
LONGEST_KEY = 40
SPELLINGS = {
    r"^['=\"(]+|[.:)\"*†⁰¹²³⁴⁵⁶⁷⁸⁹]+$|(?<=\d)[.,]0$": "",
    DASH + "| até ": "-",
    r"^(\d+) ?%?( *- *\d+) ?%$": r"\1\2",
    r"(?<=\d) *(?:or|ou|e|and|&) *(?=\d)": ",",
    "or higher": "or more",
    r"or lower|(?<=\d)-$": " or less",
    r"(?<=\d)(?<=9\d)-000$": "-1000",
    "^000$": "1000",
    r"^00(?= *-)": "0",
    r"(?<=[1-9])-0$": "-10",
}


def read_key(text: str) -> Key | None:
    """Return the numbers and ranges that a cell is, or None if it is anything else."""
    text = text.lower()
    if len(text) > LONGEST_KEY or not any(map(str.isdigit, text)):
        return None
    for pattern, plain in SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    strict = re.fullmatch(r"([<>]) *(\d{1,9})", text)
    if strict:
        limit = int(strict[2])
        return ((None, limit - 1),) if strict[1] == "<" else ((limit + 1, None),)
    return key_bounds(text)


def is_key(text: str) -> bool:
    return read_key(text) is not None


def is_key_or_chance(text: str) -> bool:
    return is_key(text) or PERCENTAGE.fullmatch(text) is not None


def keys_in(cells: Iterable[str]) -> list[Key]:
    """Return the keys of those cells that are keys."""
    return [key for key in map(read_key, cells) if key]


def ends(keys: Sequence[Key]) -> list[int]:
    """Return the numbers at which the keys' ranges start and stop, from the lowest."""
    return sorted(end for key in keys for bounds in key for end in bounds if end is not None)


def has_a_range(keys: Sequence[Key]) -> bool:
    return any(low != high for key in keys for low, high in key)


def mostly_follow_on(keys: Sequence[Key]) -> bool:
    """Return whether, once sorted, at least half of the keys start just after the one before."""
    spans = sorted(ends([(bounds,)]) for key in keys for bounds in key)
    steps = [after[0] - before[-1] for before, after in zip(spans, spans[1:], strict=False)]
    return 2 * steps.count(1) >= len(steps)


def comes_next(before: str, after: str) -> bool:
    """Return whether two cells are keys, of which the second starts just after the first."""
    first, second = ends(keys_in([before])), ends(keys_in([after]))
    return bool(first and second) and first[-1] + 1 == second[0]


def key_text(key: Key) -> str:
    return ",".join(_span_text(*bounds) for bounds in key)


def _span_text(low: int | None, high: int | None) -> str:
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low} or more"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


def zero_as_highest(keys: Sequence[Key]) -> list[Key]:
    """Return the keys of a table of 0 to 9, or 00 to 99, with the face 0 as the 10 or 100 that is typed for it."""
    numbers = ends(keys)
    is_open = any(None in bounds for key in keys for bounds in key)
    if numbers[0] != 0 or numbers[-1] not in (9, 99) or is_open:
        return list(keys)
    top = numbers[-1] + 1
    moved = []
    for key in keys:
        spans: list[Bounds] = []
        for low, high in key:
            if high:
                spans.append((low or 1, high))
            if not low:
                spans.append((top, top))
        moved.append(tuple(spans))
    return moved

"""Reads rows' numbers as books print them, and works out the die that they are for."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ..expressions.amounts import USUAL_SIDES
from ..expressions.checker import bare_expression
from ..expressions.limits import DEFAULT_LIMITS
from ..messages import Error
from ..ruleset.reachability import possible_values
from ..ruleset.row_keys import Bounds, key_bounds

Key = tuple[Bounds, ...]
DASH = "[-‐‑‒−–—~]"
SPAN = (
    rf"(?:[≤≥]|[<>]=?) *\d+|[-−]?\d+(?:(?:{DASH} *| +{DASH} +| +(?:to|a|até) +|\.\.)\d+(?![\w%])"
    r"|\+|[-−–](?= )| (?:or|ou) (?:more|less|mais|menos|higher|lower))?"
)
LEADING_KEY = re.compile(rf"\(?((?:{SPAN})(?:, ?(?:{SPAN}))*)(?:[.):]+(?!\d)\s*|\s*{DASH}\s+|\s*[–—]|\s+|$)", re.I)
NAMED_DIE = re.compile(r"(?<!\w)(?:\d*d(?:\d+|%)(?: *[-+] *\d*d?\d+)*)(?!\w)", re.I)
SPELLINGS = {
    r"^['=\"(]+|[.:)\"]+$|(?<=\d)[.,]0$": "",
    DASH + "| até ": "-",
    r"(?<=\d) *(?:or|ou|e|and|&) *(?=\d)": ",",
    "or higher": "or more",
    r"or lower|(?<=\d)-$": " or less",
    r"(?<=\d)(?<=9\d)-000$": "-1000",
    "^000$": "1000",
    r"^00(?= *-)": "0",
    r"(?<=[1-9])-0$": "-10",
}


def read_key(text: str) -> Key | None:
    text = text.lower()
    if len(text) > 40 or not any(map(str.isdigit, text)):
        return None
    for pattern, plain in SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    if strict := re.fullmatch(r"([<>]) *(\d{1,9})", text):
        return ((None, int(strict[2]) - 1) if strict[1] == "<" else (int(strict[2]) + 1, None),)
    return key_bounds(text)


def ends(keys: Sequence[Key]) -> list[int]:
    return sorted(end for key in keys for bounds in key for end in bounds if end is not None)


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
    """On a table of 0 to 9 or 00 to 99, the face 0 is the one that is typed as 10 or 100."""
    if (
        (numbers := ends(keys))[0] != 0
        or numbers[-1] not in (9, 99)
        or any(None in each for key in keys for each in key)
    ):
        return list(keys)
    top = numbers[-1] + 1
    return [
        tuple(part for low, high in key for part in ([(low, high)] if low else [*[(1, high)] * bool(high), (top, top)]))
        for key in keys
    ]


def named_die(texts: Sequence[str]) -> str:
    """The first die in some headings, as this language writes it."""
    if not (found := next(filter(None, map(NAMED_DIE.search, texts)), None)):
        return ""
    die = re.sub(r"(?<!\d)d", "1d", found[0].lower().replace("%", "100"))
    return _by_digits(die[2:]) if re.fullmatch(r"1d([468]{2,3})", die) else die


def _by_digits(sides: str) -> str:
    return " + ".join(f"1d{each} * {10**place}".removesuffix(" * 1") for place, each in [*enumerate(sides[::-1])][::-1])


def values_of(roll: str) -> Collection[Any]:
    """Empty if they are too many to list, or if it is no roll."""
    try:
        return possible_values(bare_expression(roll, DEFAULT_LIMITS)) or ()
    except Error:
        return ()


def die_for(keys: Sequence[Key]) -> str:
    """The likeliest roll, by the table's lowest and highest numbers alone: what is missing between is a gap."""
    numbers, spans = ends(keys), [bounds for key in keys for bounds in key]
    below, above = any(low is None for low, _ in spans), any(high is None for _, high in spans)
    low, high = numbers[0], numbers[-1]
    if below or above:
        for count, sides in _usual_dice(below):
            if (count <= low if below else count == low) and (
                count * sides >= high if above else count * sides == high
            ):
                return f"{count}d{sides}"
    if str(low) in ("11", "111") and re.fullmatch(f"[468]{{{len(str(low))}}}", str(high)):
        return _by_digits(str(high))
    if 1 < low <= 4 and high / low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return f"1d{high}" if low >= 1 else f"1d{high - low + 1} - {1 - low}"


def _usual_dice(is_a_test: bool) -> Iterator[tuple[int, int]]:
    """A table that is open below, as for reactions, is most often for 2d6."""
    yield from [(2, 6)] * is_a_test
    yield from ((1, sides) for sides in USUAL_SIDES)
    yield from ((2, 6), (2, 8), (2, 10), (3, 6))

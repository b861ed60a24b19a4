"""The numbers that select a table's row, and whether the rows leave a gap or overlap."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ...files.yaml_tree import Yaml
from ...messages import M, Problem

Bounds = tuple[int | None, int | None]
"""The lowest and the highest number of a range. None leaves that end open."""
NUMBER_KEY = r"[+-]?\d{1,9}"
KEY = re.compile(
    rf"(?P<first>{NUMBER_KEY})"
    rf"(?: *(?:-|\.\.|to|a) *(?P<last>{NUMBER_KEY})| *(?P<or_more>\+|or more|ou mais)| +(?P<or_less>or less|ou menos))?"
)
ENDLESS = 10**10
"""Stands for an open end, since no key can hold a number this large."""


class _KeyRange(NamedTuple):
    """A run of numbers, and the key at which a problem with it is reported."""

    low: int
    high: int
    key: Yaml


def key_bounds(key: str) -> tuple[Bounds, ...] | None:
    """Return the bounds of each number or range in a row's key, or None if the key holds anything else."""
    found: list[Bounds] = []
    for part in re.sub("[−–—]", "-", key.lower()).split(","):
        worded = re.sub(r"(?:≥|>=) *(.*)", r"\1 or more", part.strip())
        worded = re.sub(r"(?:≤|<=) *(.*)", r"\1 or less", worded)
        match = KEY.fullmatch(worded)
        if not match:
            return None
        low = None if match["or_less"] else _key_number(match["first"])
        high = None if match["or_more"] else _key_number(match["last"] or match["first"])
        found.append((low, high))
    return tuple(found)


def _key_number(text: str) -> int:
    return 100 if text == "00" else int(text)


def backwards(key: Sequence[Bounds], node: Yaml) -> list[Problem]:
    """Return a problem if any range of a key has its higher number first, and else an empty list."""
    if any(low is not None and high is not None and low > high for low, high in key):
        return [node.problem(M("this row runs backwards"), M("write the lower number first"))]
    return []


def gaps_and_overlaps(keys: Sequence[tuple[Bounds, Yaml]], rollable: Collection[Any] | None) -> Iterator[Problem]:
    """Yield a problem for each row that overlaps another, and then for each run of numbers that has no row.

    `rollable` holds the numbers that the table's roll can give, if those are known. Then only they need a row,
    but they need one beyond the first and the last row too.
    """
    ranges = [
        _KeyRange(-ENDLESS if low is None else low, ENDLESS if high is None else high, key) for (low, high), key in keys
    ]
    ranges.sort(key=lambda row: (row.low, row.high))
    furthest = ranges[0]
    gaps = [_KeyRange(-ENDLESS, furthest.low - 1, furthest.key)] if rollable else []
    for row in ranges[1:]:
        if row.low <= furthest.high:
            other = furthest.key.text.rpartition(".")[2]
            message = M('this row overlaps "{other}", on line {line}', other=other, line=furthest.key.line + 1).coded(
                "rows_overlap"
            )
            yield row.key.problem(message, M("give each number one row"))
        gaps.append(_KeyRange(furthest.high + 1, row.low - 1, row.key))
        if row.high > furthest.high:
            furthest = row
    if rollable:
        gaps.append(_KeyRange(furthest.high + 1, ENDLESS, furthest.key))
    for gap in gaps:
        if numbers := _missed_numbers(gap, rollable):
            yield gap.key.problem(M("the table has no row for {key}", key=numbers), M("add a row, or widen this one"))


def _missed_numbers(gap: _KeyRange, rollable: Collection[Any] | None) -> str:
    """Return the numbers in a gap that need a row, written as a key, or "" if there are none."""
    if gap.low > gap.high:
        return ""
    missed = [number for number in rollable if gap.low <= number <= gap.high] if rollable else [gap.low, gap.high]
    if not missed:
        return ""
    return str(min(missed)) if min(missed) == max(missed) else f"{min(missed)}-{max(missed)}"

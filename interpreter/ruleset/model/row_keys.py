"""The numbers that select a table's row, and whether the rows leave a gap or overlap."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ...files.yaml_tree import Yaml
from ...messages import M, Problem

Bounds = tuple[int | None, int | None]
NUMBER_KEY = r"([+-]?\d{1,9})"
KEY = re.compile(rf"{NUMBER_KEY}(?: *(?:-|\.\.|to|a) *{NUMBER_KEY}| *(\+|or more|ou mais)| +(or less|ou menos))?")
ENDLESS = 10**10


def key_bounds(key: str) -> tuple[Bounds, ...] | None:
    """Of each number or range in a row's key; None if it is anything else."""
    found = list[Bounds]()
    for part in re.sub("[−–—]", "-", key.lower()).split(","):
        part = re.sub(r"(?:≤|<=) *(.*)", r"\1 or less", re.sub(r"(?:≥|>=) *(.*)", r"\1 or more", part.strip()))
        if not (match := KEY.fullmatch(part)):
            return None
        low, high = (100 if text == "00" else int(text) for text in (match[1], match[2] or match[1]))
        found.append((None if match[4] else low, None if match[3] else high))
    return tuple(found)


def backwards(key: Sequence[Bounds], node: Yaml) -> list[Problem]:
    is_wrong = any(low is not None and high is not None and low > high for low, high in key)
    return [node.problem(M("this row runs backwards"), M("write the lower number first"))] * is_wrong


def gaps_and_overlaps(keys: Sequence[tuple[Bounds, Yaml]], rollable: Collection[Any] | None) -> Iterator[Problem]:
    spans = sorted(
        ((-ENDLESS if low is None else low, ENDLESS if high is None else high, key) for (low, high), key in keys),
        key=lambda span: span[:2],
    )
    gaps = [(-ENDLESS, spans[0][0] - 1, spans[0][2])] if rollable else []
    reach, last = spans[0][1:]
    for low, high, key in spans[1:]:
        if low <= reach:
            other = last.text.rpartition(".")[2]
            message = M('this row overlaps "{other}", on line {line}', other=other, line=last.line + 1)
            yield key.problem(message, M("give each number one row"))
        gaps.append((reach + 1, low - 1, key))
        reach, last = max((reach, last), (high, key), key=lambda pair: pair[0])
    for low, high, key in [*gaps, *([(reach + 1, ENDLESS, last)] if rollable else [])]:
        if low <= high and (missed := [each for each in rollable if low <= each <= high] if rollable else [low, high]):
            numbers = str(min(missed)) if min(missed) == max(missed) else f"{min(missed)}-{max(missed)}"
            yield key.problem(M("the table has no row for {key}", key=numbers), M("add a row, or widen this one"))

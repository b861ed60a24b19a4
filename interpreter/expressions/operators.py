"""What each operator and built-in function does. Rolling, folding and exact odds all use these."""

import math
import operator
from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from ..messages import BadCall, M
from .limits import Limits, exceeded
from .tree import Node, Number


def exact(value: Number) -> Number:
    """A whole fraction, or a flag, as an int."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=16)
def ceiling(digits: int) -> int:
    return int(10**digits)


def bounded(value: Number, limits: Limits) -> Number:
    most = ceiling(limits.digits)
    if not -most < value.numerator < most or value.denominator >= most:
        raise exceeded(limits, "digits")
    return exact(value)


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise BadCall(M("this divides by zero"))
    return Fraction(left, right)


def round_half_away(value: Number) -> int:
    whole = math.floor(max(value, -value) + Fraction(1, 2))
    return whole if value >= 0 else -whole


def clamp(value: Number, low: Number, high: Number) -> Number:
    if low > high:
        raise BadCall(M("clamp(value, low, high) has a low of {low} above its high of {high}", low=low, high=high))
    return max(low, min(value, high))


class Builtin(NamedTuple):
    apply: Callable[..., Any]
    fewest: int
    most: int | None
    rounds: bool = False


BUILTINS = {
    "floor": Builtin(math.floor, 1, 1, rounds=True),
    "ceil": Builtin(math.ceil, 1, 1, rounds=True),
    "round": Builtin(round_half_away, 1, 1, rounds=True),
    "abs": Builtin(abs, 1, 1),
    "min": Builtin(min, 2, None),
    "max": Builtin(max, 2, None),
    "clamp": Builtin(clamp, 3, 3),
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
FACTORS: dict[str, Callable[[Any, Any], Any]] = {"*": operator.mul, "/": divide}
STRICT = frozenset({"sum", "neg", "product", "compare", "in", "not", "builtin"})
"""The kinds of node that need the values of all their arguments, and nothing else."""


def apply(node: Node, values: Sequence[Any], limits: Limits) -> Any:
    """The value of a strict node, given those of its arguments."""
    kind, result = node.kind, values[0]
    if kind == "compare":
        return COMPARISONS[node.value](result, values[1])
    if kind == "builtin":
        return BUILTINS[node.value].apply(*values)
    if kind == "sum":
        for value in values[1:]:
            result = bounded(result + value, limits)
        return result
    if kind == "product":
        for sign, value in zip(node.value, values[1:], strict=True):
            result = bounded(FACTORS[sign](result, value), limits)
        return result
    if kind == "in":
        return result in values[1:]
    return -result if kind == "neg" else not result


def row_finder(lookup: Node) -> Callable[[Any], int]:
    """Which row of a look-up a key selects. A row's key is a word, or bounds of which either may be open."""
    table, rows = lookup.value
    words = {row: index for index, row in enumerate(rows) if isinstance(row, str)}
    spans = sorted(
        (-inf if row[0] is None else row[0], inf if row[1] is None else row[1], index)
        for index, row in enumerate(() if words else rows)
    )
    starts = [low for low, _, _ in spans]

    def find(key: Any) -> int:
        if key in words:
            return words[key]
        if spans and (place := bisect_right(starts, key)) and key <= spans[place - 1][1]:
            return spans[place - 1][2]
        raise BadCall(M('the table "{table}" has no row for {key}', table=table, key=key))

    return find

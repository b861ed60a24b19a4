"""What each operator and built-in function does. Rolling, folding and exact odds all use these."""

import math
import operator
from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import inf
from typing import NamedTuple

from ..messages import BadCall, M
from . import lists
from .limits import Limits, exceeded
from .tree import Dice, RowOf, adds_up
from .types import Die, Matching, Number, Series, Span, SpanStyle, Value


def exact(value: Number) -> Number:
    """Return a whole fraction, or a flag, as an int, and any other number as it is."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=16)
def ceiling(digits: int) -> int:
    """Return the least number that has more than so many digits."""
    return int(10**digits)


def bounded(value: Number, limits: Limits) -> Number:
    """Return a number made `exact`, or raise LimitExceeded if it has too many digits."""
    most = ceiling(limits.digits)
    if not -most < value.numerator < most or value.denominator >= most:
        raise exceeded(limits, "digits")
    return exact(value)


def reciprocal(value: Number) -> Number:
    if not value:
        raise BadCall(M("this divides by zero"))
    return Fraction(value.denominator, value.numerator)


def round_half_away(value: Number) -> int:
    whole = math.floor(max(value, -value) + Fraction(1, 2))
    return whole if value >= 0 else -whole


def clamp(value: Number, low: Number, high: Number) -> Number:
    if low > high:
        raise BadCall(M("clamp(value, low, high) has a low of {low} above its high of {high}", low=low, high=high))
    return max(low, min(value, high))


def span(style: SpanStyle, rounds: int, count: int) -> Span:
    """Return a Span of `count` units, each of so many rounds."""
    if count < 0:
        raise BadCall(M("time cannot go backwards"))
    return Span(style, count * rounds)


def add(limits: Limits, *terms: Number) -> Number:
    """Return the sum of some terms. Whole numbers grow so slowly that only their total is held to the limit."""
    total: Number = 0
    for term in terms:
        total = total + term if type(term) is type(total) is int else bounded(total + term, limits)
    return bounded(total, limits)


def multiply(limits: Limits, total: Number, *factors: Number) -> Number:
    for factor in factors:
        total = bounded(total * factor, limits)
    return total


def extreme(dice: Dice | None, highest: bool) -> int:
    """Return the most or the least that some dice can give, or raise BadCall if that cannot be worked out."""
    if not dice:
        return 0
    least, most = dice.bounds
    value = most if highest else least
    if value is None:
        raise BadCall(
            M("{dice} has no end that can be worked out", dice=str(dice)),
            M("use dice that do not explode, and plain sums"),
        )
    return value


def check_adds_up(dice: Dice | None) -> None:
    """Raise BadCall unless some dice come to their faces and a constant."""
    if dice and not adds_up(dice.node):
        raise BadCall(M("a reroll of {dice} has no total", dice=dice.text), M("count or sum its dice in a step"))


def draws(times: int, different_rows: int) -> int:
    """Return how many times to roll on a table, or raise BadCall if that cannot be done.

    `different_rows` is how many rows can come up if each roll must give a new one, and otherwise 0.
    """
    if times > different_rows > 0:
        raise BadCall(
            M("different rows wanted: {times}; rows that can come up: {rows}", times=times, rows=different_rows)
        )
    return lists.checked_times(times)


def with_one(members: Series, member: Value, order: tuple[str, ...], repeats: bool) -> Series:
    """Return a list with one more member. Words stand in their own `order`, and only once unless the list `repeats`."""
    if member in members and not repeats:
        return members
    return Series(*sorted((*members, member), key=order.index)) if order else Series(*members, member)


def without_one(members: Series, member: Value) -> Series:
    """Return a list without the first of its members that is equal to one. If none is, the list is the same."""
    kept = list(members)
    if member in kept:
        kept.remove(member)
    return Series(*kept)


class Operator(NamedTuple):
    """A function that needs the values of all its arguments, and nothing else.

    One that `grows` can give a larger number than it took, and takes the limits before its arguments. One that `fails`
    can raise an error.
    """

    apply: Callable[..., Value]
    grows: bool = False
    fails: bool = False


class Builtin(NamedTuple):
    """An operator that rules call by name, on `fewest` to `most` numbers. If it `rounds`, its value is whole."""

    operator: Operator
    fewest: int
    most: int | None
    rounds: bool = False


BUILTINS = {
    "floor": Builtin(Operator(math.floor), 1, 1, rounds=True),
    "ceil": Builtin(Operator(math.ceil), 1, 1, rounds=True),
    "round": Builtin(Operator(round_half_away), 1, 1, rounds=True),
    "abs": Builtin(Operator(abs), 1, 1),
    "min": Builtin(Operator(min), 2, None),
    "max": Builtin(Operator(max), 2, None),
    "clamp": Builtin(Operator(clamp, fails=True), 3, 3),
}
COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
OPERATORS = {
    "+": Operator(add, grows=True),
    "*": Operator(multiply, grows=True),
    "-": Operator(operator.neg),
    "1/": Operator(reciprocal, fails=True),
    "//": Operator(operator.floordiv),
    "next": Operator(lambda count: count + 1),
    "not": Operator(operator.not_),
    "in": Operator(lambda value, *members: value in members),
    "span": Operator(span, fails=True),
    "dice_of": Operator(lambda dice: dice and (dice.alone or dice)),
    "maximum": Operator(partial(extreme, highest=True), fails=True),
    "minimum": Operator(partial(extreme, highest=False), fails=True),
    "adds up": Operator(check_adds_up, fails=True),
    "joined": Operator(lambda *lists: Series(*chain(*lists))),
    "including": Operator(lambda members, member: members | {member}),
    "draws": Operator(draws, fails=True),
    "range": Operator(lambda times: range(lists.checked_times(times)), fails=True),
    "end of die": Operator(lists.end_of),
    "with one": Operator(with_one),
    "without one": Operator(without_one),
    "among": Operator(lambda value, members: value in members),
    "at": Operator(lists.at_place),
    "pair": Operator(lambda *values: values),
    "part": Operator(operator.getitem),
    "symbols": Operator(lambda die, symbol: die.symbols.count(symbol)),
    "as list": Operator(lambda members: tuple(members or ())),
    "as series": Operator(Series),
    "as die": Operator(lambda face: Die(face, 0)),
    "as set": Operator(lambda face: Matching(face, 0)),
    "sets": Operator(lists.sets),
    "ranked": Operator(lists.ranked),
    "taken": Operator(lists.taken, fails=True),
    "append": Operator(lists.appended),
    "apply": Operator(lambda function, *args: function(*args)),
    **{sign: Operator(compare) for sign, compare in COMPARISONS.items()},
    **{name: builtin.operator for name, builtin in BUILTINS.items()},
}


def function_of(name: str, limits: Limits) -> Callable[..., Value]:
    """Return an operator as a function of its arguments alone."""
    apply, grows, _ = OPERATORS[name]
    return partial(apply, limits) if grows else apply


def row_finder(node: RowOf) -> Callable[[Value], int]:
    """Return a function from a key to the place of its row, which raises BadCall if the table has no such row."""
    words = {row: index for index, row in enumerate(node.rows) if isinstance(row, str)}
    spans = sorted(
        (-inf if low is None else low, inf if high is None else high, index)
        for index, row in enumerate(node.rows)
        if not isinstance(row, str)
        for low, high in row
    )
    starts = [low for low, _, _ in spans]

    def find(key: Value) -> int:
        if key in words:
            return words[key]
        spans_begun = bisect_right(starts, key) if spans else 0
        if spans_begun:
            _, high, index = spans[spans_begun - 1]
            if key <= high:
                return index
        raise BadCall(M('the table "{table}" has no row for {key}', table=node.table, key=key))

    return find

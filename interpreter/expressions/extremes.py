"""The least and the most that dice can give."""

from contextlib import suppress
from functools import reduce
from math import inf

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .operators import function_of, multiply
from .terms import SELECTIONS, Term, fixed_term
from .tree import Const, DiceTerm, Expr, Label, Operation
from .types import Value

Range = tuple[Value, Value]
UNKNOWN = -inf, inf
RISING = ("+", "min", "max", "floor", "ceil", "round", "clamp")
"""The operators whose value never falls as an argument rises."""


def bounds(node: Expr) -> tuple[int | None, int | None]:
    """Return the least and the most that an expression can give.

    Either is None if there is no such end, or if it cannot be found from the ends of the parts.
    """
    with suppress(Error):
        low, high = (None if abs(end) == inf else end for end in _range(node))
        return low, high
    return None, None


def _range(node: Expr) -> Range:
    match node:
        case Const(value):
            return value, value
        case Label():
            return _range(node.value)
        case DiceTerm(count=count, sides=Const(sides), suffixes=(), own=None):
            fewest, most = _range(count)
            return (fewest, most * sides) if fewest >= 0 else UNKNOWN
        case DiceTerm() if term := fixed_term(node, DEFAULT_LIMITS):
            return _term_range(term)
        case Operation(name, args):
            return _operation_range(name, [*map(_range, args)])
    return UNKNOWN


def _operation_range(name: str, parts: list[Range]) -> Range:
    """Return the range of an operator, given those of its arguments."""
    low, high = parts[0]
    if name == "-":
        return -high, -low
    if name == "+":
        return sum(low for low, _ in parts), sum(high for _, high in parts)
    if UNKNOWN in parts:
        return UNKNOWN
    if name == "*":
        return reduce(_product_range, parts)
    if any(abs(end) == inf for part in parts for end in part):
        return UNKNOWN
    apply = function_of(name, DEFAULT_LIMITS)
    if name in RISING:
        return apply(*(low for low, _ in parts)), apply(*(high for _, high in parts))
    if name == "1/" and (low > 0 or high < 0):
        return apply(high), apply(low)
    return UNKNOWN


def _product_range(left: Range, right: Range) -> Range:
    ends = [_times(left_end, right_end) for left_end in left for right_end in right]
    return min(ends), max(ends)


def _times(left: Value, right: Value) -> Value:
    """Multiply two ends of ranges, where zero times infinity is zero."""
    if left == 0 or right == 0:
        return 0
    if inf in (abs(left), abs(right)):
        return left * right
    return multiply(DEFAULT_LIMITS, left, right)


def _term_range(term: Term) -> Range:
    """Return the range of a dice term, by following what its suffixes do to a few faces.

    Those stand for all the faces: they are the ends, and the faces around each suffix's number.
    """
    low, high = term.ends
    count = term.number
    edges = (low, high, *(suffix.amount for suffix in term.suffixes))
    near = {edge + step for edge in edges for step in (-1, 0, 1)}
    faces = fresh = [face for face in near if low <= face <= high]
    for suffix in term.suffixes:
        failing = [face for face in faces if not suffix.passes(face)]
        if suffix.operation in SELECTIONS:
            count = len(range(*suffix.window(count)))
        elif suffix.operation == "cs":
            faces = [int(suffix.passes(face)) for face in faces]
        elif len(failing) < len(faces) and suffix.operation[0] == "!":
            return (count * low, inf) if len(term.suffixes) == 1 and low > 0 and low in failing else UNKNOWN
        elif len(failing) < len(faces):
            rerolled = [face for face in fresh if suffix.operation == "ro" or not suffix.passes(face)]
            faces = list({*failing, *rerolled})
    return count * min(faces), count * max(faces)

"""The least and the most that dice can give."""

from contextlib import suppress
from math import inf

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .operators import function_of
from .terms import SELECTIONS, Term, fixed_term
from .tree import Const, DiceTerm, Expr, Label, Operation
from .types import Value

Range = tuple[Value, Value]
UNKNOWN = -inf, inf
RISING = ("+", "min", "max", "floor", "ceil", "round", "clamp")


def bounds(node: Expr) -> tuple[int | None, int | None]:
    """None where there is no end, or it cannot be found from the ends of the parts."""
    with suppress(Error):
        low, high = (None if abs(each) == inf else each for each in _range(node))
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
            return _calculated(name, [*map(_range, args)])
    return UNKNOWN


def _calculated(name: str, parts: list[Range]) -> Range:
    (low, high), *others = parts
    if name == "-":
        return -high, -low
    if name == "+":
        return sum(low for low, _ in parts), sum(high for _, high in parts)
    if UNKNOWN in parts or (name != "*" and any(abs(end) == inf for part in parts for end in part)):
        return UNKNOWN
    apply = function_of(name, DEFAULT_LIMITS)
    if name in RISING:
        return apply(*(low for low, _ in parts)), apply(*(high for _, high in parts))
    if name == "1/" and (low > 0 or high < 0):
        return apply(high), apply(low)
    for other in others if name == "*" else ():
        ends = [a and b and (a * b if inf in (abs(a), abs(b)) else apply(a, b)) for a in (low, high) for b in other]
        low, high = min(ends), max(ends)
    return (low, high) if name == "*" else UNKNOWN


def _term_range(term: Term) -> Range:
    """A few faces stand for all: the ends, and those around each suffix's number."""
    (low, high), count = term.ends, term.number
    near = {each + step for each in (low, high, *(each.amount for each in term.suffixes)) for step in (-1, 0, 1)}
    faces = fresh = [each for each in near if low <= each <= high]
    for suffix in term.suffixes:
        failing = [each for each in faces if not suffix.passes(each)]
        if suffix.operation in SELECTIONS:
            count = len(range(*suffix.window(count)))
        elif suffix.operation == "cs":
            faces = [int(suffix.passes(each)) for each in faces]
        elif len(failing) < len(faces) and suffix.operation[0] == "!":
            return (count * low, inf) if len(term.suffixes) == 1 and low > 0 and low in failing else UNKNOWN
        elif len(failing) < len(faces):
            faces = [*{*failing, *(each for each in fresh if suffix.operation == "ro" or not suffix.passes(each))}]
    return count * min(faces), count * max(faces)

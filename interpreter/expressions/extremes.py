"""The least and the most that dice can give."""

from itertools import product

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .operators import COMPARISONS, function_of
from .terms import SELECTIONS, Term, make_term
from .tree import Chance, Const, DiceTerm, Expr, IfElse, Label, Operation
from .types import Value

Range = tuple[Value, Value]
FAR = 10**20
"""Stands for the total of dice that explode without end."""


def bounds(node: Expr) -> tuple[int | None, int | None]:
    """None where there is no end, or the dice cannot be rolled."""
    try:
        low, high = (each if abs(each) < FAR**0.75 or isinstance(node, Const) else None for each in _range(node))
    except Error:
        return None, None
    return low, high


def _range(node: Expr) -> Range:
    """Dice fall apart from each other, so the ends of a calculation come from the ends of its parts."""
    match node:
        case Const(value):
            return value, value
        case Label():
            return _range(node.value)
        case IfElse(Chance(Const(most), Const(sides)), yes, no):
            found = [*_range(yes) * (most > 0), *_range(no) * (most < sides)]
        case IfElse(test, yes, no):
            found = [each for true in _range(test) for each in _range(yes if true else no)]
        case DiceTerm():
            terms = (make_term(node, each, DEFAULT_LIMITS) for each in product(*map(_ends, node.numbers())))
            found = [each for term in terms for each in _term_range(term)]
        case Operation(name, (first, *others)) if name not in (*COMPARISONS, "in") or name[0] in "<>":
            apply, found = function_of(name, DEFAULT_LIMITS._replace(digits=1000)), [*_ends(first)]
            if name in ("+", "*", "min", "max"):
                for other in others:
                    found = [apply(*pair) for pair in product((min(found), max(found)), _ends(other))]
            else:
                found += [0] * (name == "abs" and min(found) < 0 < max(found))
                found = [apply(*args) for args in product(found, *map(_ends, others))]
        case _:
            found = [0, 1]
    return min(found), max(found)


def _ends(node: Expr) -> set[Value]:
    return set(_range(node))


def _term_range(term: Term) -> Range:
    """Of the pools in which all the dice fall alike, with and without a long run of explosions."""
    fresh = list(term.faces if term.own or term.suffixes else term.ends)
    faces, counts = fresh, {term.number}
    for suffix in term.suffixes:
        failing, passing = ([each for each in faces if suffix.passes(each) == passes] for passes in (False, True))
        stopping = [each for each in fresh if not suffix.passes(each)]
        if suffix.operation in SELECTIONS:
            counts = {high - low for low, high in map(suffix.window, counts)}
        elif suffix.operation == "cs":
            faces = [0] * bool(failing) + [1] * bool(passing)
        elif passing and suffix.operation == "!":
            faces, counts = fresh, counts | {FAR * each for each in counts}
        elif passing and suffix.operation == "!!":
            faces = [*failing, min(passing) + min(stopping), max(passing) * FAR + max(stopping)]
        elif passing:
            faces = [*failing, *(fresh if suffix.operation == "ro" else stopping)]
    totals = [face * count for face in (min(faces), max(faces)) for count in counts]
    return min(totals), max(totals)

"""The sets of values that dice and operators can give."""

from collections.abc import Collection, Sequence
from itertools import product, starmap
from math import prod

from ..messages import Error
from .limits import Limits
from .operators import function_of
from .terms import SELECTIONS, fixed_term
from .tree import DiceTerm
from .types import FUDGE, Value


def totals(node: DiceTerm, limits: Limits, most: int) -> frozenset[Value] | None:
    """Return the totals that a term can give, or None if they are more than `most` or cannot be worked out."""
    term = fixed_term(node, limits)
    if not term or any(suffix.operation not in SELECTIONS for suffix in term.suffixes):
        return None
    if term.own and term.own != FUDGE:
        return None
    count = term.number
    for suffix in term.suffixes:
        count = len(range(*suffix.window(count)))
    found = range(count * term.faces[0], count * term.faces[-1] + 1)
    return frozenset(found) if len(found) <= most else None


def applied(name: str, parts: Sequence[Collection[Value]], limits: Limits, most: int) -> frozenset[Value] | None:
    """Return the values that an operator can give, from the values that each of its arguments can have.

    Return None if there are more than `most` combinations to try, or if one of them fails.
    """
    if not 0 < prod(map(len, parts)) <= most:
        return None
    try:
        return frozenset(starmap(function_of(name, limits), product(*parts)))
    except Error:
        return None

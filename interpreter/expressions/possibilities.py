"""The values that dice and operators can give. Each is None if they are too many, or if some cannot be worked out."""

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
    if not (term := fixed_term(node, limits)) or any(each.operation not in SELECTIONS for each in term.suffixes):
        return None
    if term.own and term.own != FUDGE:
        return None
    count = term.number
    for suffix in term.suffixes:
        count = len(range(*suffix.window(count)))
    found = range(count * term.faces[0], count * term.faces[-1] + 1)
    return frozenset(found) if len(found) <= most else None


def applied(name: str, parts: Sequence[Collection[Value]], limits: Limits, most: int) -> frozenset[Value] | None:
    if not 0 < prod(map(len, parts)) <= most:
        return None
    try:
        return frozenset(starmap(function_of(name, limits), product(*parts)))
    except Error:
        return None

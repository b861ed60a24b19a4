"""How much one call may ask for."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

from ..messages import BadCall, LimitExceeded, M, Plural

P = ParamSpec("P")
T = TypeVar("T")


class Limits(NamedTuple):
    """Budgets of work, each covering a whole call."""

    length: int = 2_000
    """Characters in an expression."""
    depth: int = 100
    """Levels of nesting in an expression."""
    dice: int = 100_000
    sides: int = 1_000_000
    steps: int = 1_000_000
    digits: int = 100
    """Digits in a value. Probabilities are not values."""
    work: int = 10_000_000
    """Units of work for exact odds; one is worth about a microsecond and 100 bytes."""


DEFAULT_LIMITS = Limits()
CHAT_LIMITS = Limits(length=300, depth=20, dice=1_000, sides=10_000, steps=5_000, digits=30, work=40_000)


def checked_limits(limits: object) -> Limits:
    """Return the limits that a caller gave, or raise BadCall unless they are Limits of positive whole numbers."""
    if type(limits) is not Limits or not all(type(limit) is int and limit > 0 for limit in limits):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="limits"))
    return limits


def shallow(function: Callable[P, T]) -> Callable[P, T]:
    """Wrap a function so that it raises LimitExceeded in place of RecursionError.

    Rules that call rules can nest deeper than Python goes, though each is within the limit.
    """

    @wraps(function)
    def guarded(*args: P.args, **named: P.kwargs) -> T:
        try:
            return function(*args, **named)
        except RecursionError:
            raise LimitExceeded("depth", M("this is too large or too deeply nested to work out")) from None

    return guarded


def exceeded(limits: Limits, name: str) -> LimitExceeded:
    """Return the error for going past the limit of that name."""
    most = getattr(limits, name)
    messages = {
        "length": Plural(
            "the expression is longer than the limit of {count} character",
            "the expression is longer than the limit of {count} characters",
            count=most,
        ),
        "depth": Plural(
            "the expression is nested deeper than the limit of {count} level",
            "the expression is nested deeper than the limit of {count} levels",
            count=most,
        ),
        "dice": Plural(
            "this needs more than the limit of {count} die",
            "this needs more than the limit of {count} dice",
            count=most,
        ),
        "sides": Plural(
            "a die has more than the limit of {count} side",
            "a die has more than the limit of {count} sides",
            count=most,
        ),
        "steps": Plural(
            "this needs more than the limit of {count} step",
            "this needs more than the limit of {count} steps",
            count=most,
        ),
        "digits": Plural(
            "a value is longer than the limit of {count} digit",
            "a value is longer than the limit of {count} digits",
            count=most,
        ),
        "work": Plural(
            "exact odds would need more than the limit of {count} unit of work",
            "exact odds would need more than the limit of {count} units of work",
            count=most,
        ),
    }
    hint = M("--estimate samples them instead").coded("what_to_type") if name == "work" else None
    return LimitExceeded(name, messages[name], hint)

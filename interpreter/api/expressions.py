"""Rolls an expression that belongs to no game, or gives its odds."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..expressions.limits import DEFAULT_LIMITS, Limits
from ..runtime.run import Run, check_percentile, start
from .calls import Expression, compiled, known_expressions
from .results import Result

if TYPE_CHECKING:
    from .chances import Odds


def roll(
    expression: str,
    *,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
    force: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    trace: bool = True,
) -> Result:
    """Roll an expression such as `4d6kh3`. Its one result is `total`. `dice` are the faces of real dice."""
    if dice is None and seed is None and limits is DEFAULT_LIMITS and type(expression) is str:
        return roll_with(known_expressions.get(expression) or compiled(expression, limits), Run(), trace)
    rule = compiled(expression, limits)
    run = start(dice, seed, limits)
    result = roll_with(rule, run, trace)
    check_percentile(run)
    return result


def roll_with(rule: Expression, run: Run, trace: bool = True) -> Result:
    result = Result()
    result.results = {"total": rule.roll(run)}
    result.outcome = None
    result._run = run
    result._rule = rule
    result._given = ()
    result._traced = trace
    return result


def odds(
    expression: str, *, limits: Limits = DEFAULT_LIMITS, estimate: bool = False, seed: int | None = None
) -> "Odds":
    """Return the exact odds of an expression or, with `estimate`, odds counted from many rolls."""
    found: Odds = chances().odds_of_expression(compiled(expression, limits), estimate, seed)
    return found


@cache
def chances() -> ModuleType:
    """Return the module `chances`, imported on first use.

    An import statement would cost every later call a few microseconds.
    """
    return import_module(".chances", __package__)

"""Rolls an expression that belongs to no game, or gives its odds."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..expressions.checker import bare_expression
from ..expressions.limits import DEFAULT_LIMITS, Limits, checked_limits
from ..expressions.tree import Node, walk
from ..messages import BadCall, Json, M
from ..rolling.closures import MOST_REMEMBERED, Compiler
from ..rolling.run import Closure, Run, start
from ..rolling.tracing import trace_expression
from ..ruleset.words import Glossary
from .results import Result

if TYPE_CHECKING:
    from .chances import Odds


class Expression:
    glossary = Glossary({})

    def __init__(self, text: str, limits: Limits) -> None:
        if not isinstance(text, str):
            raise BadCall(M("an expression is text, such as 1d20+5"))
        self.node: Node = bare_expression(text, limits)
        self.limits = limits

    @cached_property
    def closure(self) -> Closure:
        return Compiler(None, self.limits)(self.node)

    def counted(self, run: Run) -> Any:
        """For one of many rolls, whose number does not bound their work."""
        run.spend(self.size)
        return self.closure([run])

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in walk(self.node))

    def retrace(self, run: Run, given: Sequence[Any]) -> Json:
        return self._traced(run)

    @cached_property
    def _traced(self) -> Callable[[Run], Json]:
        return trace_expression(self.node, self.limits)


_known: dict[Any, Expression] = {}


def compiled(text: str, limits: Limits) -> Expression:
    key = text if limits is DEFAULT_LIMITS else (text, checked_limits(limits))
    if not isinstance(text, str) or (expression := _known.get(key)) is None:
        if len(_known) > MOST_REMEMBERED:
            _known.clear()
        expression = _known[key] = Expression(text, limits)
    return expression


def roll(
    expression: str,
    *,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
    force: bool = False,
    limits: Limits = DEFAULT_LIMITS,
    trace: bool = True,
) -> Result:
    """Rolls an expression such as `4d6kh3`. Its one result is `total`. `dice` are the faces of real dice."""
    if dice is None and seed is None and limits is DEFAULT_LIMITS and type(expression) is str:
        return roll_with(_known.get(expression) or compiled(expression, limits), Run(), trace)
    return roll_with(compiled(expression, limits), start(dice, seed, limits), trace)


def roll_with(rule: Expression, run: Run, trace: bool = True) -> Result:
    result = Result()
    result.results = {"total": rule.closure([run])}
    result.outcome = None
    result._run = run
    result._rule = rule
    result._given = ()
    result._traced = trace
    return result


def odds(
    expression: str, *, limits: Limits = DEFAULT_LIMITS, estimate: bool = False, seed: int | None = None
) -> "Odds":
    """The exact odds of an expression; with `estimate`, odds counted from many rolls."""
    found: Odds = chances().odds_of_expression(compiled(expression, limits), estimate, seed)
    return found


@cache
def chances() -> ModuleType:
    """Imported on first use. An import statement would cost every later call a few microseconds."""
    return import_module(".chances", __package__)

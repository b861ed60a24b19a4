"""Expressions and actions made ready to be called, and kept for the next call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..expressions.checker import bare_expression
from ..expressions.limits import DEFAULT_LIMITS, Limits, checked_limits, shallow
from ..expressions.operators import ceiling
from ..expressions.tree import Node, walk
from ..messages import BadCall, Json, M
from ..rolling.closures import MOST_REMEMBERED, Compiler
from ..rolling.program import Program
from ..rolling.run import Closure, Run
from ..rolling.tracing import trace_expression
from ..rolling.unplayed import skipped_steps
from ..ruleset import loader
from ..ruleset.model import OUTCOME, Ruleset
from ..ruleset.values import read_input
from ..ruleset.words import Glossary
from .results import Result

if TYPE_CHECKING:
    from ..odds.actions import Solver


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


known_expressions: dict[Any, Expression] = {}


def compiled(text: str, limits: Limits) -> Expression:
    key = text if limits is DEFAULT_LIMITS else (text, checked_limits(limits))
    if not isinstance(text, str) or (expression := known_expressions.get(key)) is None:
        if len(known_expressions) > MOST_REMEMBERED:
            known_expressions.clear()
        expression = known_expressions[key] = Expression(text, limits)
    return expression


class Invocation:
    """An action with certain inputs given, ready for their values."""

    def __init__(self, calls: "Calls", word: str, names: Iterable[str], limits: Limits) -> None:
        program = calls.program(limits)
        self.calls, self.limits, self.glossary = calls, limits, program.glossary
        self.action = program.find_action(str(word))
        self.inputs = program.find_inputs(self.action, names)
        self.names = tuple([each.name for each in self.inputs])
        self.cast = (None,) * len(self.action.roles)
        self.plan = program.plan(self.action, self.cast, self.names)
        self.results = tuple(self.plan.results.items())
        self.most = ceiling(limits.digits)
        self.native = [{"integer": int, "number": int, "flag": bool}.get(each.type.kind) for each in self.inputs]

    @cached_property
    def skipped(self) -> list[str]:
        return skipped_steps(self.calls.ruleset, self.action, [False] * (1 + len(self.cast)))

    def read(self, raw: Iterable[Any]) -> list[Any]:
        values: list[Any] = list(raw)
        for place, value in enumerate(values):
            if type(value) is not self.native[place] or abs(values[place]) >= self.most:
                values[place] = read_input(value, self.inputs[place], self.glossary, self.limits)
        return values

    def run(self, run: Run, given: Sequence[Any], traced: bool) -> Result:
        frame = self.plan.run(run, self.cast, given)
        result = Result()
        result.outcome = frame[OUTCOME]
        result.results = {name: value(frame) for name, value in self.results}
        result._run = run
        result._rule = self
        result._given = given
        result._traced = traced
        return result

    @shallow
    def retrace(self, run: Run, given: Sequence[Any]) -> Json:
        self.calls.program(self.limits, traced=True).plan(self.action, self.cast, self.names).run(run, self.cast, given)
        return run.trace[0]


class Calls:
    """What stands behind a `Game`. The two shells use it directly."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.solvers: dict[Limits, Solver] = {}
        self._programs: dict[tuple[Limits, bool], Program] = {}
        self._invocations: dict[tuple[Any, ...], Invocation] = {}

    @classmethod
    def of(cls, reference: str) -> "Calls":
        return cls(loader.load(reference, cached=True))

    def invocation(self, action: str, inputs: Mapping[str, Any] | None, limits: Limits) -> Invocation:
        try:
            key = (
                action,
                None if limits is DEFAULT_LIMITS else checked_limits(limits),
                *(inputs.keys() if inputs else ()),
            )
            invocation = self._invocations.get(key)
        except (TypeError, AttributeError):
            raise BadCall(M("an action is a name, and its inputs are a mapping of names to values")) from None
        if invocation is None:
            if len(self._invocations) > MOST_REMEMBERED:
                self._invocations.clear()
            invocation = self._invocations[key] = Invocation(self, action, inputs or (), limits)
        return invocation

    def program(self, limits: Limits = DEFAULT_LIMITS, traced: bool = False) -> Program:
        if (limits, traced) not in self._programs:
            self._programs[limits, traced] = Program(self.ruleset, limits, traced)
        return self._programs[limits, traced]

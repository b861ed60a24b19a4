"""Expressions and actions made ready to be called, and kept for the next call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..compiler.ir import Procedure
from ..compiler.program import MOST_REMEMBERED, Program, bare_program, trace_expression
from ..compiler.unplayed import skipped_steps
from ..expressions.limits import DEFAULT_LIMITS, Limits, checked_limits, shallow
from ..expressions.operators import ceiling
from ..expressions.tree import Expr, size
from ..expressions.typed_rolls import typed_roll
from ..files.remembered import Remembered
from ..messages import BadCall, M
from ..ruleset.load import loader
from ..ruleset.model.records import Action, Ruleset
from ..ruleset.names.arguments import find_action, find_inputs
from ..ruleset.names.glossary import Glossary
from ..ruleset.names.values import read_input
from ..runtime.records import CallRecord
from ..runtime.run import Evaluator, Routine, Run
from .results import Result

if TYPE_CHECKING:
    from ..odds.actions import Solver


class Expression:
    """A checked expression that belongs to no game. It is compiled when it is first rolled."""

    glossary = Glossary({})

    def __init__(self, text: str, limits: Limits) -> None:
        if not isinstance(text, str):
            raise BadCall(M("an expression is text, such as 1d20+5"))
        self.node: Expr = typed_roll(text, limits)
        self.limits = limits

    @cached_property
    def roll(self) -> Evaluator:
        return bare_program(self.limits).expression(self.node)

    def counted(self, run: Run) -> Any:
        """Roll and pay for the expression's size, as one of many rolls whose number does not bound their work."""
        run.spend(self.size)
        return self.roll(run)

    @cached_property
    def size(self) -> int:
        return size(self.node)

    @shallow
    def retrace(self, run: Run, given: Sequence[Any]) -> CallRecord:
        return self._traced(run)

    @cached_property
    def _traced(self) -> Callable[[Run], CallRecord]:
        return trace_expression(self.node, self.limits)


known_expressions = Remembered[Any, Expression](MOST_REMEMBERED)


def compiled(text: str, limits: Limits) -> Expression:
    """Return the Expression for a text, which is kept for the next call."""
    key = text if limits is DEFAULT_LIMITS else (text, checked_limits(limits))
    expression = known_expressions.get(key) if isinstance(text, str) else None
    if expression is None:
        expression = known_expressions.keep(key, Expression(text, limits))
    return expression


class Invocation:
    """An action with certain inputs given, ready for their values."""

    def __init__(self, calls: "Calls", word: str, names: Iterable[str], limits: Limits) -> None:
        self.calls = calls
        self.limits = limits
        self.glossary = calls.glossary
        self.action = calls.find_action(str(word), names)
        self.inputs = find_inputs(self.glossary, self.action, names)
        self.names = tuple([input_.name for input_ in self.inputs])
        self.cast = (None,) * len(self.action.roles)
        self.results = tuple(enumerate([result.name for result in self.action.results], 1))
        self.most = ceiling(limits.digits)
        self.native = [{"integer": int, "number": int, "flag": bool}.get(input_.type.kind) for input_ in self.inputs]
        """For each input: the Python type whose values need no reading, if it has one."""

    @cached_property
    def skipped(self) -> list[str]:
        """The paths of the steps that are missed because nobody plays the roles."""
        return skipped_steps(self.calls.ruleset, self.action, [False] * (1 + len(self.cast)))

    @cached_property
    def procedure(self) -> Procedure:
        program = self.calls.program(self.limits)
        return program.procedure(self.action, program.players(self.cast), self.names)

    @cached_property
    def routine(self) -> Routine:
        return self.calls.program(self.limits).generated(self.procedure)

    def read(self, raw: Iterable[Any]) -> list[Any]:
        """Return the inputs' values, from what the caller gave for them."""
        values: list[Any] = list(raw)
        for place, value in enumerate(values):
            if type(value) is not self.native[place] or abs(values[place]) >= self.most:
                values[place] = read_input(value, self.inputs[place], self.glossary, self.limits)
        return values

    def run(self, run: Run, given: Sequence[Any], traced: bool, routine: Routine | None = None) -> Result:
        """Run the action on the inputs' values. If `traced`, the result has a trace to be read later."""
        ending = (routine or self.routine)(run, *self.cast, *given)
        result = Result()
        result.outcome = ending[0]
        result.results = {name: ending[place] for place, name in self.results}
        result._run = run
        result._rule = self
        result._given = given
        result._traced = traced
        return result

    @cached_property
    def traced(self) -> Routine:
        """The routine that writes a trace. Whoever is sure to read that can run it, and spare compiling the other."""
        program = self.calls.program(self.limits, traced=True)
        return program.routine(self.action, program.players(self.cast), self.names)

    @shallow
    def retrace(self, run: Run, given: Sequence[Any]) -> CallRecord:
        self.traced(run, *self.cast, *given)
        (record,) = run.trace
        assert record["kind"] == "call"
        return record


class Calls:
    """What stands behind a `Game`: a ruleset, and all that has been compiled from it. The shells use it directly."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.glossary = Glossary(ruleset.words)
        self.solvers: dict[Limits, Solver] = {}
        self._programs: dict[tuple[Limits, bool], Program] = {}
        self._invocations = Remembered[tuple[Any, ...], Invocation](MOST_REMEMBERED)

    @classmethod
    def of(cls, reference: str) -> "Calls":
        """Load a game by its name or path, with the user's cache."""
        return cls(loader.load(reference, cached=True))

    def find_action(self, word: str, typed: Iterable[str] = ()) -> Action:
        return find_action(self.ruleset, self.glossary, word, typed)

    def invocation(self, action: str, inputs: Mapping[str, Any] | None, limits: Limits) -> Invocation:
        """Return an action made ready for inputs of those names, which is kept for the next call."""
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
            invocation = self._invocations.keep(key, Invocation(self, action, inputs or (), limits))
        return invocation

    @cached_property
    def stateful_program(self) -> Program:
        """The rules compiled for a world of creatures, and kept for the next comparison."""
        return Program(self.ruleset, stateful=True)

    def program(self, limits: Limits = DEFAULT_LIMITS, traced: bool = False) -> Program:
        if (limits, traced) not in self._programs:
            self._programs[limits, traced] = Program(self.ruleset, limits, traced)
        return self._programs[limits, traced]

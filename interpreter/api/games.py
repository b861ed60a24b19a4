"""A loaded game."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..expressions.limits import DEFAULT_LIMITS, Limits, checked_limits, shallow
from ..expressions.operators import ceiling
from ..messages import BadCall, Json, M, say
from ..rolling.closures import MOST_REMEMBERED
from ..rolling.program import Program
from ..rolling.run import Run, start
from ..ruleset import loader
from ..ruleset.model import OUTCOME, Ruleset
from ..ruleset.values import read_input
from .expressions import chances
from .results import Result

if TYPE_CHECKING:
    from ..odds.actions import Solver
    from .chances import Odds


class Invocation:
    """An action with certain inputs given, ready for their values."""

    def __init__(self, game: "Game", word: str, names: Iterable[str], limits: Limits) -> None:
        program = game._program(limits)
        self.game, self.limits, self.glossary = game, limits, program.glossary
        self.action = program.find_action(str(word))
        self.inputs = program.find_inputs(self.action, names)
        self.names = tuple([each.name for each in self.inputs])
        self.cast = (None,) * len(self.action.roles)
        self.plan = program.plan(self.action, self.cast, self.names)
        self.results = tuple(self.plan.results.items())
        self.most = ceiling(limits.digits)
        self.native = [{"integer": int, "number": int, "flag": bool}.get(each.type.kind) for each in self.inputs]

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
        self.game._program(self.limits, traced=True).plan(self.action, self.cast, self.names).run(run, self.cast, given)
        return run.trace[0]


class Game:
    """A checked ruleset, from `load` or `loads`. It never changes, and threads can share it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._programs: dict[tuple[Limits, bool], Program] = {}
        self._invocations: dict[tuple[Any, ...], Invocation] = {}
        self._solvers: dict[Limits, Solver] = {}

    @property
    def name(self) -> str:
        return say(self._ruleset.name, "en")

    @property
    def actions(self) -> list[str]:
        """The names that `eval` and `odds` take: the actions, then the tables."""
        return [*self._ruleset.actions, *self._ruleset.tables]

    @shallow
    def eval(
        self,
        action: str,
        inputs: Mapping[str, Any] | None = None,
        *,
        dice: Iterable[int] | None = None,
        seed: int | None = None,
        force: bool = False,
        limits: Limits = DEFAULT_LIMITS,
        trace: bool = True,
    ) -> Result:
        """Resolves an action or rolls on a table. `dice` are the faces of real dice; `force` overrules refusals."""
        invocation = self._invocation(action, inputs, limits)
        run = start(dice, seed, limits)
        if force:
            run.force = True
        return invocation.run(run, invocation.read(inputs.values()) if inputs else (), trace)

    @shallow
    def odds(
        self,
        action: str,
        inputs: Mapping[str, Any] | None = None,
        *,
        force: bool = False,
        limits: Limits = DEFAULT_LIMITS,
        estimate: bool = False,
        seed: int | None = None,
    ) -> "Odds":
        """The exact odds of an action or a table; with `estimate`, odds counted from many rolls."""
        found: Odds = chances().odds_of_action(
            self._invocation(action, inputs, limits), inputs or {}, force, estimate, seed
        )
        return found

    def _invocation(self, action: str, inputs: Mapping[str, Any] | None, limits: Limits) -> Invocation:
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

    def _program(self, limits: Limits = DEFAULT_LIMITS, traced: bool = False) -> Program:
        if (limits, traced) not in self._programs:
            self._programs[limits, traced] = Program(self._ruleset, limits, traced)
        return self._programs[limits, traced]

    def __repr__(self) -> str:
        return f"Game({self.name!r})"


def load(ruleset: str | os.PathLike[str], *, cache: bool = False) -> Game:
    """Loads a bundled game by name, or a rule file by path. With `cache`, it may read and write the user's cache."""
    return Game(loader.load(reference_of(ruleset), cache))


def reference_of(ruleset: object) -> str:
    """A path object is always a path."""
    if not isinstance(ruleset, str | os.PathLike):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="ruleset"))
    return ruleset if isinstance(ruleset, str) else os.path.join(os.curdir, ruleset)


def loads(text: str) -> Game:
    """Loads rules from text. They can extend a bundled game, and no file."""
    if not isinstance(text, str):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="text"))
    return Game(loader.loads(text))

"""The odds of an expression or an action."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..messages import Json
from ..odds.actions import Solver
from ..odds.answers import Answer, Distribution, action_odds, estimated, expression_odds
from ..odds.weights import Budget
from ..ruleset.model.records import Action
from ..ruleset.names.glossary import Glossary
from ..runtime.run import Run
from .calls import Expression, Invocation

if TYPE_CHECKING:
    from ..report.results.odds import OddsWriter


class Odds:
    """Each outcome's chance, and each result's distribution."""

    def __init__(self, answer: Answer, glossary: Glossary, path: str = "") -> None:
        self.outcomes: dict[str, Fraction] = answer.outcomes
        self.results: dict[str, Distribution] = answer.results
        self.cut_off: Fraction = answer.cut_off
        """The chance that endless dice left uncounted."""
        self.samples: int | None = answer.samples
        """How many rolls an estimate was counted from; None when the odds are exact."""
        self._answer = answer
        self._glossary = glossary
        self._path = path

    def json(self) -> Json:
        """Return what the command prints with --json."""
        from ..report.results.odds import odds_json

        return odds_json(self._answer)

    def text(self, lang: str = "en") -> str:
        """Return what the command prints."""
        return writer_for(self, lang).text(self._answer)

    def __repr__(self) -> str:
        return f"Odds(outcomes={self.outcomes!r}, results={list(self.results)!r})"


def answer_of(odds: Odds) -> Answer:
    return odds._answer


def writer_for(odds: Odds, lang: str, view: str = "exactly") -> "OddsWriter":
    from ..report.results.odds import OddsWriter

    return OddsWriter(odds._glossary, lang, odds._path, view)


def odds_of_expression(expression: Expression, estimate: bool, seed: int | None) -> Odds:
    if estimate:
        answer = estimated(lambda run: (None, expression.counted(run)), None, seed, expression.limits)
    else:
        answer = expression_odds(expression.node, Budget(expression.limits))
    return Odds(answer, expression.glossary)


def odds_of_action(
    call: Invocation,
    inputs: Mapping[str, Any],
    force: bool,
    estimate: bool,
    seed: int | None,
    budget: Budget | None = None,
) -> Odds:
    """Return the odds of an action on bare numbers. Several calls that are one job pass one `budget`."""
    args = (*call.cast, *call.read(inputs.values()))
    solvers = call.calls.solvers

    def once(run: Run) -> tuple[Any, ...]:
        run.force = force
        return call.routine(run, *args)

    program = call.calls.program(call.limits)
    first = Run()
    first.force = force
    if estimate:
        program.routine(call.action, program.players(call.cast), call.names, "opening")(first, *args)
        answer = estimated(once, call.action, seed, call.limits)
    else:
        solver = solvers.get(call.limits) or solvers.setdefault(call.limits, Solver(program))
        answer = action_odds(solver, call.action, call.procedure, args, first, budget or Budget(call.limits))
    answer.skipped = call.skipped
    return Odds(answer, call.glossary, call.action.origin.path)


def inputs_of(action: Action, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of some inputs that an action has. Another game's may have more, as from a house rule."""
    return {input_.name: inputs[input_.name] for input_ in action.inputs if input_.name in inputs}

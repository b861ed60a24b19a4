"""The odds of an expression or an action."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..compiler.program import Program
from ..compiler.unplayed import skipped_steps
from ..expressions.limits import Limits
from ..messages import Json
from ..odds.actions import Solver
from ..odds.answers import Answer, Distribution, action_odds, enumerated, estimated, expression_odds
from ..odds.changes import reads_what_it_changes
from ..odds.weights import Budget
from ..ruleset.model.records import Action, Ruleset
from ..ruleset.names.arguments import find_action
from ..ruleset.names.glossary import Glossary
from ..runtime.run import Run
from .calls import Expression, Invocation, compiled

if TYPE_CHECKING:
    from ..campaign.session import Session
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
        self._answer, self._glossary, self._path = answer, glossary, path

    def json(self) -> Json:
        """What the command prints with --json."""
        from ..report.results.odds import odds_json

        return odds_json(self._answer)

    def text(self, lang: str = "en") -> str:
        """What the command prints."""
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
    """Several calls that are one job pass one `budget`."""
    given, solvers, budget = call.read(inputs.values()), call.calls.solvers, budget or Budget(call.limits)

    def once(run: Run) -> tuple[Any, ...]:
        run.force = force
        return call.routine(run, *args)

    program, first, args = call.calls.program(call.limits), Run(), (*call.cast, *given)
    first.force = force
    if estimate:
        program.routine(call.action, program.players(call.cast), call.names, "opening")(first, *args)
        answer = estimated(once, call.action, seed, call.limits)
    else:
        solver = solvers.get(call.limits) or solvers.setdefault(call.limits, Solver(program))
        answer = action_odds(solver, call.action, call.procedure, args, first, budget)
    answer.skipped = call.skipped
    return Odds(answer, call.glossary, call.action.origin.path)


def odds_in_play(session: "Session", words: Sequence[str], limits: Limits, under: Ruleset | None = None) -> Odds:
    """Of an action between a campaign's creatures. It needs no open file, so a slow answer holds nobody up."""
    from ..campaign.prompt.lines import is_dice, read_line
    from ..campaign.prompt.numbers import TypedInputs
    from ..play.engine import Engine
    from ..play.limits import could_breach, refuse_breaches
    from ..play.rules import PlayRules

    line, run, world = read_line(words), session.engine.run, session.engine.world
    if line.words and is_dice(line.words[0]):
        return odds_of_expression(compiled(" ".join(line.words), limits), False, None)
    parser, run.force = session.parser(line.words), line.force
    program = Program(under or session.program.ruleset, limits, stateful=True)
    action = find_action(program.ruleset, program.glossary, parser.action.name, parser.inputs)
    inputs, cast = TypedInputs(program, action, parser.inputs, parser.added), parser.cast()[: len(action.roles)]
    given = inputs.rolled(run).values(run, cast)
    procedure, args = program.procedure(action, program.players(cast), tuple(given)), (*cast, *given.values())
    may_breach = not line.force and could_breach(program, procedure)
    engines: list[Engine] = []

    def once(sample: Run) -> tuple[Any, ...]:
        if not engines or engines[0].run is not sample:
            engines[:] = [Engine(PlayRules(program, sample), world)]
            sample.summon = lambda *_: None  # Newcomers take no part in the action that brings them.
        since = len(world.journal)
        mark, sample.force, sample.trace = world.mark(), line.force, []
        try:
            row = routine(sample, *cast, *inputs.rolled(sample).values(sample, cast).values())
            if may_breach:
                with engines[0].leaving_time_aside():
                    engines[0].settle()
                refuse_breaches(engines[0], since)
            return row
        finally:
            world.roll_back(mark)

    can_solve = not (inputs.has_dice or reads_what_it_changes(program, procedure))
    if can_solve and not may_breach:
        answer = action_odds(Solver(program), action, procedure, args, run, Budget(limits))
    else:
        if not inputs.has_dice:
            program.routine(action, program.players(cast), tuple(given), "opening")(run, *args)
        routine = program.generated(procedure)
        brief = limits._replace(work=limits.work // 10)
        answer = (may_breach and enumerated(once, action, brief)) or estimated(once, action, line.seed, brief)
    answer.skipped = skipped_steps(program.ruleset, action, [True, *(each is not None for each in cast)])
    return Odds(answer, program.glossary, action.origin.path)


def inputs_of(action: Action, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """For comparing games: an input that only the other has, such as one that a house rule adds, is left out."""
    return {each.name: inputs[each.name] for each in action.inputs if each.name in inputs}

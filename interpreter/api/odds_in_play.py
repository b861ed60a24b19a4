"""The odds of an action between a campaign's creatures. They need no open file, so a slow answer holds nobody up."""

from functools import cached_property
from typing import Any

from ..campaign.commands.actions import action_of
from ..campaign.commands.casting import Casting
from ..campaign.commands.definitions import TakeAction
from ..campaign.commands.values import ActionInputs
from ..campaign.prompt.questions import AskOdds
from ..campaign.session import Session
from ..compiler.program import Program
from ..compiler.unplayed import skipped_steps
from ..expressions.limits import Limits
from ..odds.actions import Solver
from ..odds.answers import Answer, action_odds, enumerated, estimated
from ..odds.changes import reads_what_it_changes
from ..odds.weights import Budget
from ..play.engine import Engine
from ..play.inventory import Inventory
from ..play.limits import could_breach, refuse_breaches
from ..play.rules import PlayRules
from ..ruleset.model.records import Ruleset
from ..runtime.run import Routine, Run, start
from .calls import compiled
from .chances import Odds, odds_of_expression


def odds_in_play(session: Session, question: AskOdds, limits: Limits, under: Ruleset | None = None) -> Odds:
    """Return the odds that were asked for, under the campaign's rules or some others."""
    if isinstance(question.of, str):
        return odds_of_expression(compiled(question.of, limits), False, None)
    action = ActionInPlay(session, question.of, Program(under or session.ruleset, limits, stateful=True))
    answer = action.answer(question.seed)
    is_played = [True, *(player is not None for player in action.cast)]
    answer.skipped = skipped_steps(action.program.ruleset, action.action, is_played)
    return Odds(answer, action.program.glossary, action.action.origin.path)


class ActionInPlay:
    """One action with its cast, on a copy of the world."""

    def __init__(self, session: Session, command: TakeAction, program: Program) -> None:
        self.program = program
        self.force = command.force
        self.run = start()
        self.run.force = command.force
        engine = session.new_engine(self.run)
        self.world = engine.world
        things = self.world.by_id()
        players = {role: [things[id] for id in ids if id in things] for role, ids in command.cast.items()}
        casting = Casting(engine, action_of(session.program, command), players, command.inputs)
        casting.fill_in()
        self.action = action_of(program, command)
        self.cast = casting.one_of_each()[: len(self.action.roles)]
        self.inputs = ActionInputs(program, self.action, command.inputs, command.added)
        self.given = self.inputs.rolled(self.run).values(self.run, self.cast)
        self.procedure = program.procedure(self.action, program.players(self.cast), tuple(self.given))
        self.may_breach = not command.force and could_breach(program, self.procedure)
        self._sampler: Engine | None = None

    def answer(self, seed: int | None) -> Answer:
        """Solve the action exactly if that can be done, and else count or sample the ways that it can go."""
        program, limits = self.program, self.program.limits
        args = (*self.cast, *self.given.values())
        if not (self.may_breach or self.inputs.has_dice or reads_what_it_changes(program, self.procedure)):
            return action_odds(Solver(program), self.action, self.procedure, args, self.run, Budget(limits))
        if not self.inputs.has_dice:  # A refusal that no die can change is told as one.
            program.routine(self.action, program.players(self.cast), tuple(self.given), "opening")(self.run, *args)
        brief = limits._replace(work=limits.work // 10)
        counted = enumerated(self._once, self.action, brief) if self.may_breach else None
        return counted or estimated(self._once, self.action, seed, brief)

    def _once(self, sample: Run) -> tuple[Any, ...]:
        """Take the action once, hold it to the limits, and put the world back."""
        if self._sampler is None or self._sampler.run is not sample:
            self._sampler = Engine(PlayRules(self.program, sample), self.world)
            sample.move = Inventory(self._sampler).move
            sample.summon = lambda *_: None  # Newcomers take no part in the action that brings them.
        since, mark = len(self.world.journal), self.world.mark()
        sample.force, sample.trace = self.force, []
        try:
            given = self.inputs.rolled(sample).values(sample, self.cast)
            ending = self.routine(sample, *self.cast, *given.values())
            if self.may_breach:
                self._sampler.settle_without_time()
                refuse_breaches(self._sampler, since)
            return ending
        finally:
            self.world.roll_back(mark)

    @cached_property
    def routine(self) -> Routine:
        return self.program.generated(self.procedure)

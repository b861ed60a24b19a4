"""Plays one fight: in each phase, everyone whose go it is takes the first tactic that is not refused."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from random import Random
from typing import NamedTuple

from ..compiler.ir import Possible
from ..expressions.limits import Limits
from ..expressions.types import Span, Value
from ..messages import LANGUAGES, Json, Refused, say
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.rules import PlayRules
from ..play.world import World
from ..ruleset.check.sheets import COUNT_FIELD
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import Blueprint, Rolled, Tactic
from ..runtime.run import Run, start
from ..runtime.state import Thing
from .moves import Move, blow, cast_of, move_for, phase_of
from .setup import rolled_counts
from .static_facts import kins
from .survivors import Survivors
from .turns import Referee, Turns, turns

FIGHT_LIMITS = Limits(dice=2_000_000, steps=50_000_000)
"""For one fight. A hundred rounds of a thousand creatures must fit."""


class LostAction(NamedTuple):
    action: str
    reason: tuple[str, ...]
    """In each language."""
    part_way: bool

    def json(self) -> Json:
        return self._asdict() | {"reason": dict(zip(LANGUAGES, self.reason, strict=True))}


Decision = tuple[tuple[Thing, ...], int]
"""The sides that had someone on their feet when the fight was decided, or at the round limit; and the round."""


class FightOver(Exception):
    """Ends a fight from wherever it is."""


def battle_run(generator: Random) -> Run:
    run = start(limits=FIGHT_LIMITS)
    run.random = generator.random
    return run


class Battle:
    def __init__(
        self, encounter: Encounter, rules: PlayRules, world: World, rolled: Sequence[tuple[Thing, Blueprint]]
    ) -> None:
        self.rules, self.world, self.rolled, self.limit = rules, world, rolled, encounter.round_limit
        self.run, self.engine = rules.run, Engine(rules, world)
        self.fighting, self.survivors = Fighting(self.engine), Survivors(self.engine)
        self.sides, self.lingers = world.all("side"), rules.asks.get("lingers")
        self.decision: Decision | None = None
        self.refusals: list[LostAction] = []
        """Those of this fight that undid an action, or left a creature with nothing to do."""
        self.kins: Mapping[Thing, Possible] = rules.program.facts.kins if rules.program.facts else kins(world, ())
        self.rerolls = [*self._rerolls()]
        roller = Builder(self.engine).roller
        self.counts = [(roller(count, COUNT_FIELD), some) for count, some in rolled_counts(encounter, world)]
        self.absent: list[Thing] = []
        moves, opening = self._moves(encounter), rules.opening and rules.opening.name
        self.acted = set[Thing]() if len(moves.keys() - {opening}) > 1 else None
        """Who has acted in the present go, if anyone could do so in two phases."""
        referee = Referee(self.survivors, self.run.random, self._lost, self._left_idle)
        # Nobody is idle who has a tactic for a later phase.
        patient, phases = referee._replace(left_idle=lambda _: None), [each.name for each in rules.phases]
        last = {kin: phase for phase in phases for kin, each in moves.get(phase, {}).items() if each}
        self.turns: Mapping[str, Mapping[Possible, Turns]] = {
            phase: {
                kin: turns(
                    rules.program,
                    referee if last.get(kin, phase) == phase else patient,
                    kin,
                    each,
                    None if phase == opening else self.acted,
                )
                for kin, each in moves[phase].items()
            }
            for phase in moves
        }
        # Judged wherever something can happen, so that it does not matter in which idle phases play stops.
        self.engine.after_moment = self.judge

    def _moves(self, encounter: Encounter) -> dict[str, dict[Possible, list[Move]]]:
        """By phase, and then by kin."""
        rules, moves = self.rules, dict[str, dict[Possible, list[Move]]]()
        for side, force in zip(self.sides, encounter.sides, strict=True):
            for kin in {self.kins[each] for each in side.values.get("members", ())}:
                for tactic in force.tactics:
                    if move := move_for(tactic, side, kin, self.engine, self.survivors):
                        moves.setdefault(phase_of(tactic, rules), {}).setdefault(kin, []).append(self.prepared(move))
        return moves

    def prepared(self, move: Move) -> Move:
        return move

    def _rerolls(self) -> Iterator[tuple[Thing, str, Callable[[], Value], Span | None]]:
        builder = Builder(self.engine)
        for thing, blueprint in self.rolled:
            for key, value in blueprint.values.items():
                if isinstance(value, Rolled):
                    field = self.rules.ruleset.sheets[thing.kind].fields.get(key)
                    yield thing, key, builder.roller(value, field), self.rules.span(field and field.until)
            yield from ((thing, key, copy, None) for key, copy in builder.copies(thing, blueprint.values))

    def reroll(self) -> None:
        for thing, key, roll, until in self.rerolls:
            self.world.put(thing, key, roll(), until)
        if self.counts:
            self.absent = [each for roll, some in self.counts for each in some[roll() :]]
            self.world.discard(*self.absent)
            self.fighting.ordering.everyone = []
            self.survivors.touched.append(self.world.scene)

    def play(self, fight: Callable[[Run], None]) -> Decision:
        self.decision, self.refusals = None, []
        if self.rolled or self.counts:
            self.reroll()
            if self.survivors.touched:
                self.survivors.thinned = False
                self.survivors.recount()
        try:  # noqa: SIM105 (`suppress` would take a hundredth of a fight)
            fight(self.run)
        except FightOver:
            pass
        return self.decision or (self._standing(), self.limit)

    def _standing(self) -> tuple[Thing, ...]:
        return (*compress(self.sides, self.survivors.up.values()),)

    def judge(self) -> None:
        """Once it is decided, it goes on only while anyone `lingers` between life and death."""
        survivors = self.survivors
        if survivors.touched:
            survivors.catch_up()
        if survivors.thinned and not self.decision and len(standing := self._standing()) < 2:
            self.decision = standing, self.world.scene.values.get("round", 0)
        if self.decision and not (self.lingers and any(map(self.lingers, self.world.all("creature")))):
            raise FightOver

    def _left_idle(self, lost: LostAction) -> None:
        if not lost.part_way:
            self.refusals.append(lost)

    def _lost(self, tactic: Tactic, actor: Thing, target: Thing | None, error: Refused) -> LostAction:
        """It was refused part-way unless the action's own refusals forbid it."""
        action, program = self.rules.ruleset.actions[tactic.action], self.rules.program
        known = program.players(cast_of(action, actor, target))
        lost = LostAction(tactic.action, tuple(say(error.message, lang) for lang in LANGUAGES), part_way=True)
        try:
            blow(tactic, program.routine(action, known, (*tactic.given,), "opening"), self.engine)(actor, target)
        except Refused:
            return lost._replace(part_way=False)
        finally:
            self.survivors.catch_up()
        self.refusals.append(lost)
        return lost

"""Plays one fight: in each phase, everyone whose go it is takes the first tactic that is not refused."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import compress
from random import Random
from typing import NamedTuple

from ..compiler.ir import Possible, Procedure, Store
from ..expressions.limits import Limits
from ..expressions.tree import FIRST_ROLE, Const, Slot
from ..expressions.types import Span, Value
from ..messages import LANGUAGES, Json, Refused, say
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.rules import PlayRules
from ..play.world import World
from ..ruleset.check.sheets import COUNT_FIELD
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import Allowance, Blueprint, Rolled, Tactic
from ..runtime.run import Routine, Run, start
from ..runtime.state import Thing
from .moves import Move, blow, cast_of, move_for, phase_of
from .setup import keys_rerolled, rolled_counts
from .static_facts import kins
from .survivors import Survivors
from .turns import Referee, Turns, turns

FIGHT_LIMITS = Limits(dice=2_000_000, steps=50_000_000)
"""For one fight. A hundred rounds of a thousand creatures must fit."""


class LostAction(NamedTuple):
    """A tactic's action that was refused: by its own refusals, or else `part_way` through."""

    action: str
    reason: tuple[str, ...]
    """The reason in each of LANGUAGES."""
    part_way: bool

    def json(self) -> Json:
        return self._asdict() | {"reason": dict(zip(LANGUAGES, self.reason, strict=True))}


MovesByPhase = dict[str, dict[Possible, list[Move]]]
"""The moves that may be taken, in order, by phase and then by kin."""
Decision = tuple[tuple[Thing, ...], int]
"""The sides that had someone on their feet when the fight was decided, or at the round limit; and the round."""


class FightOver(Exception):
    """Ends a fight from wherever it is."""


def battle_run(generator: Random) -> Run:
    run = start(limits=FIGHT_LIMITS)
    run.random = generator.random
    return run


class Battle:
    """An encounter that is staged in a world, with its tactics compiled, and the judge of when a fight is over.

    `rolled` has the things whose fields each fight rolls anew. A subclass supplies the course of the fight to `play`.
    """

    def __init__(
        self, encounter: Encounter, rules: PlayRules, world: World, rolled: Sequence[tuple[Thing, Blueprint]]
    ) -> None:
        self.rules = rules
        self.world = world
        self.rolled = rolled
        self.limit = encounter.round_limit
        self.run = rules.run
        self.engine = Engine(rules, world)
        self.fighting = Fighting(self.engine)
        self.survivors = Survivors(self.engine)
        self.sides = world.all("side")
        self.lingers = rules.asks.get("lingers")
        self.decision: Decision | None = None
        self.refusals: list[LostAction] = []
        """The refusals of this fight that undid an action, or left a creature with nothing to do."""
        self.kins: Mapping[Thing, Possible] = rules.program.facts.kins if rules.program.facts else kins(world, ())
        self.rerolls = [*self._rerolls(keys_rerolled(rules.program, rolled))]
        self.allowances_left = [*self._allowances_left()]
        roller = Builder(self.engine).roller
        self.counts = [(roller(count, COUNT_FIELD), some) for count, some in rolled_counts(encounter, world)]
        """For each rolled number of creatures: the function that rolls it, and the most that it can bring."""
        self.absent: list[Thing] = []
        self.arrivals = [(thing, "name") for _, thing in self.engine.upholder.unsettled()]
        """What stirs the standing rules that each fight has to play out anew as it begins."""
        moves = self._moves(encounter)
        opening = rules.opening.name if rules.opening else None
        self.acted = set[Thing]() if len(moves.keys() - {opening}) > 1 else None
        """Who has acted in the present go, if anyone could do so in two phases."""
        self.turns = self._turns(moves, opening)
        # Judged wherever something can happen, so that it does not matter in which idle phases play stops.
        self.engine.after_moment = self.judge

    def _turns(self, moves: MovesByPhase, opening: str | None) -> Mapping[str, Mapping[Possible, Turns]]:
        """Return the generated turns, by phase and then by kin."""
        referee = Referee(self.survivors, self.run.random, self._lost, self._left_idle, self.engine.upholder)
        patient = referee._replace(left_idle=lambda _: None)  # Nobody is idle who has a tactic for a later phase.
        last_phase = {kin: phase.name for phase in self.rules.phases for kin in moves.get(phase.name, {})}
        generated: dict[str, dict[Possible, Turns]] = {}
        for phase, by_kin in moves.items():
            acted = None if phase == opening else self.acted
            generated[phase] = {}
            for kin, own_moves in by_kin.items():
                is_last = last_phase.get(kin, phase) == phase
                generated[phase][kin] = turns(
                    self.rules.program, referee if is_last else patient, kin, own_moves, acted
                )
        return generated

    def _moves(self, encounter: Encounter) -> MovesByPhase:
        rules = self.rules
        moves: MovesByPhase = {}
        for side, force in zip(self.sides, encounter.sides, strict=True):
            for kin in {self.kins[member] for member in side.values.get("members", ())}:
                for tactic in force.tactics:
                    if move := move_for(tactic, side, kin, self.engine, self.survivors):
                        moves.setdefault(phase_of(tactic, rules), {}).setdefault(kin, []).append(self.prepared(move))
        return moves

    def prepared(self, move: Move) -> Move:
        """Return a move as this battle takes it. A subclass may add to it."""
        return move

    def _rerolls(self, varying: Collection[str]) -> Iterator[tuple[Routine, Thing, Callable[[], Value]]]:
        """Yield what each fight sets anew: how to store it, whose it is, and how to work it out."""
        builder = Builder(self.engine)
        for thing, blueprint in self.rolled:
            sheet = self.rules.ruleset.sheets[thing.kind]
            for key, value in blueprint.values.items():
                if isinstance(value, Rolled) and key not in sheet.allowances:
                    field = sheet.fields.get(key)
                    yield self._setter(key, self.rules.span(field and field.until)), thing, builder.roller(value, field)
            for key, copy in builder.copies(thing, blueprint.values):
                if key in varying:
                    yield self._setter(key, None), thing, copy

    def _setter(self, key: str, until: Span | None) -> Routine:
        """Return a function that sets a key of a thing as a rule would, and so stirs only what that would."""
        thing, value = Slot(FIRST_ROLE), Slot(FIRST_ROLE + 1)
        store = Store(thing, key, None, value, Const(until), "")
        return self.rules.program.generated(Procedure((thing.number, value.number), (store,), ()))

    def _allowances_left(self) -> Iterator[tuple[Thing, Allowance, Callable[[], int]]]:
        """Yield each allowance that is stated as dice, with the function that rolls how many are left."""
        for thing, blueprint in self.rolled:
            for name, allowance in self.rules.ruleset.sheets[thing.kind].allowances.items():
                if isinstance(left := blueprint.values.get(name), Rolled):
                    yield thing, allowance, Builder(self.engine).roller(left, None)

    def reroll(self) -> None:
        """Roll the rolled fields, and remove the creatures whom a rolled number does not reach."""
        for store, thing, roll in self.rerolls:
            store(self.run, thing, roll())
        for thing, allowance, left in self.allowances_left:
            Builder(self.engine).leave(thing, allowance, left())
        if self.counts:
            self.absent = [creature for roll, some in self.counts for creature in some[roll() :]]
            self.world.discard(*self.absent)
            self.fighting.ordering.everyone = []
            self.survivors.touched.append(self.world.scene)

    def play(self, fight: Callable[[Run], None]) -> Decision:
        """Play one fight by calling `fight`, which goes on until the round limit or until FightOver is raised."""
        self.decision = None
        self.refusals = []
        self.world.stirred[:] = self.arrivals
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
        """Return the sides that have someone on their feet."""
        return (*compress(self.sides, self.survivors.up.values()),)

    def judge(self) -> None:
        """Note whether the fight is decided, and raise FightOver once nobody `lingers` between life and death."""
        survivors = self.survivors
        if survivors.touched:
            survivors.catch_up()
        if survivors.thinned and not self.decision:
            standing = self._standing()
            if len(standing) < 2:
                self.decision = standing, self.world.scene.values.get("round", 0)
        if self.decision and not (self.lingers and any(map(self.lingers, self.world.all("creature")))):
            raise FightOver

    def _left_idle(self, lost: LostAction) -> None:
        """Count a refusal that left a creature with nothing to do, unless `_lost` has counted it."""
        if not lost.part_way:
            self.refusals.append(lost)

    def _lost(self, tactic: Tactic, actor: Thing, target: Thing | None, error: Refused) -> LostAction:
        """Return the record of a refused action, and count it if it was refused part-way.

        It was, unless the action's own refusals forbid it, which is found by running only its opening.
        """
        action = self.rules.ruleset.actions[tactic.action]
        program = self.rules.program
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

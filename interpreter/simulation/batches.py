"""Plays a batch of fights under specialised rules, and counts what happened. A batch has its own seed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ..play.engine import Engine
from ..play.limits import broken_limits
from ..play.rules import PlayRules
from ..play.world import World
from ..rolling.program import Program
from ..rolling.run import start
from ..rolling.state import Thing
from ..ruleset.encounters import Encounter
from ..ruleset.model import Tactic
from ..ruleset.sheets import Blueprint
from .battles import Battle, Ending, Move, battle_run
from .foresight import Foresight, Memory, Unforeseen, WatchedWorld
from .setup import Parties, stage
from .specialised import VARIES, SpecialProgram, SpecialRules

BATCH = 100
Counts = Counter[tuple[Any, ...]]
"""By what is counted, and then by whom or what it is counted for."""


class QuickBattle(Battle):
    """Puts the world back as it was for each fight, and keeps each side's standing members as they fall."""

    rules: SpecialRules

    def __init__(
        self, encounter: Encounter, world: WatchedWorld, rolled: Sequence[tuple[Thing, Blueprint]], generator: Random
    ) -> None:
        assert encounter.ruleset.fight
        self.foresight, run = Foresight(encounter, world), battle_run(generator)
        run.scene, out = world.scene, encounter.ruleset.fight.questions["out"].value.node
        self.up = Memory("side", super().standing)
        self.standing = self.up.__getitem__  # type: ignore[method-assign, assignment]
        super().__init__(encounter, SpecialRules(SpecialProgram(self.foresight, run)), world, rolled)
        self.limited &= self.foresight.changing
        self.fighting.overlook(lambda phase: phase.name not in self.moves)
        self.first_values = [(thing, dict(thing.values)) for thing in world.present()]
        self.first_timers, self.first_serial = dict(world.timers), world.serial
        self.foresight.memories.append(self.up)
        for key in self.foresight.keys_read(out):
            world.watchers[key].append(
                self._recheck if self.foresight.reads_only_itself(out) else lambda thing: self.up.clear()
            )

    def move(self, tactic: Tactic, side: Thing) -> Move | None:
        move, members = super().move(tactic, side), side.values.get("members", ())
        when, times = (
            self.rules.answer(rule, members) if (rule := tactic.questions.get(key)) else True
            for key in ("when", "times")
        )
        if not (move and when):
            return None
        return replace(move, when=move.when if when is VARIES else None, times=None if times == 1 else move.times)

    def _recheck(self, thing: Thing) -> None:
        if thing.kind == "creature" and (side := thing.values["side"]) in self.up:
            if not self.is_out(thing):
                del self.up[side]
            elif thing in (up := self.up[side]):
                up = self.up[side] = up.copy()
                up.remove(thing)

    def reset(self) -> None:
        world, run = self.world, self.run
        for thing, values in self.first_values:
            thing.values = values.copy()
        world.timers, world.serial, world.clock, world.fight = self.first_timers.copy(), self.first_serial, 0, None
        world.pending, world.journal, self.engine.chain = [], [], []
        run.clear()
        run.steps, run.force = 0, False
        self.foresight.start_afresh()


class Arena:
    def __init__(self, encounter: Encounter, parties: Parties) -> None:
        self.encounter = encounter
        plain = World()
        self.rolled = stage(encounter, parties, plain)
        self.exempt = broken_limits(Engine(PlayRules(Program(encounter.ruleset, stateful=True), start()), plain))
        plain.put(plain.scene, "fighting", True)
        self.world = WatchedWorld()
        vars(self.world).update(vars(plain))
        self.changing: set[str] = set()
        self.generator = Random()
        self._specialise()

    def _specialise(self) -> None:
        self.world.watchers = {key: [] for key in self.changing}
        self.battle = QuickBattle(self.encounter, self.world, self.rolled, self.generator)

    def batch(self, seed: int, number: int, size: int = BATCH) -> Counts:
        while True:
            try:
                self.generator.seed(seed * 2**32 + number)
                return self._played(size)
            except Unforeseen as surprise:
                self.battle.reset()
                self.changing.add(surprise.args[0])
                self._specialise()

    def _played(self, size: int) -> Counts:
        seen: list[tuple[Any, ...]] = []
        for _ in range(size):
            self.battle.reset()
            count(self.battle, self.battle.play(), seen)
        return Counter(seen)


def count(battle: Battle, ending: Ending, seen: list[tuple[Any, ...]]) -> None:
    asks = battle.rules.asks
    is_dead, has_fled, health = asks.get("dead", battle.is_out), asks.get("routed"), asks.get("health")
    seen += [("fights",), ("rounds", ending.rounds), *[("undecided",)] * (len(ending.standing) > 1)]
    if battle.refusals:
        seen += [*(("refusal", each) for each in battle.refusals), *(("refusing", each) for each in {*battle.refusals})]
    for place, side in enumerate(battle.sides):
        members, left = side.values.get("members", ()), 0
        for creature in members:
            if is_dead(creature):
                seen.append(("death", creature.id))
            elif health and (own := health(creature)) > 0:
                seen.append(("health", creature.id, own))
                left += own
        seen.append(("health", place, left))
        if side not in ending.standing:
            seen.append(("rout" if has_fled and any(map(has_fled, members)) else "wiped_out", place))
        elif len(ending.standing) == 1:
            seen.append(("win", place))

"""Plays a batch of fights under specialised rules, and counts what happened. A batch has its own seed."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from ..play.world import World
from ..rolling.state import Thing
from ..ruleset.encounters import Encounter
from ..ruleset.model import Tactic
from ..ruleset.sheets import Blueprint
from .battles import Battle, Ending
from .foresight import ForeseeingProgram, ForeseeingRules, Foresight, Unforeseen, WatchedWorld, reads_only_itself
from .staging import Parties, stage

BATCH = 100
Counts = Counter[tuple[Any, ...]]
"""By what is counted, and then by whom or what it is counted for."""


class QuickBattle(Battle):
    """Puts the world back as it was for each fight, and keeps each side's standing members as they fall."""

    rules: ForeseeingRules

    def __init__(self, encounter: Encounter, world: WatchedWorld, rolled: Sequence[tuple[Thing, Blueprint]]) -> None:
        foresight = Foresight(encounter.ruleset, world)
        super().__init__(encounter, ForeseeingRules(ForeseeingProgram(foresight)), world, rolled)
        assert encounter.ruleset.fight
        out = encounter.ruleset.fight.questions["out"]
        self.first_values = [(thing, dict(thing.values)) for thing in world.present()]
        self.first_timers, self.first_serial = dict(world.timers), world.serial
        self.up: dict[Thing, list[Thing]] = {}
        self.first_up = {} if rolled else {side: list(Battle.standing(self, side)) for side in self.sides}
        for key in foresight.keys_read(out.value.node) & foresight.changing:
            world.watchers[key].append(self._recheck if reads_only_itself(out) else lambda thing: self.up.clear())

    def is_possible(self, tactic: Tactic) -> bool:
        when = tactic.questions.get("when")
        return not when or not self.rules.is_never(when)

    def _recheck(self, thing: Thing) -> None:
        side: Any = thing.values.get("side")
        if thing in (up := self.up.get(side, ())) and self.is_out(self.run, thing):
            self.up[side] = [each for each in up if each is not thing]
        elif not self.is_out(self.run, thing):
            self.up.pop(side, None)

    def standing(self, side: Thing) -> Sequence[Thing]:
        if side not in self.up:
            self.up[side] = list(super().standing(side))
        return self.up[side]

    def reset(self) -> None:
        world, run = self.world, self.run
        for thing, values in self.first_values:
            thing.values = values.copy()
        for memory in self.rules.program.memories:
            memory.clear()
        world.timers, world.serial, world.clock, world.fight = self.first_timers.copy(), self.first_serial, 0, None
        world.pending, world.journal, self.engine.chain, self.up = [], [], [], self.first_up.copy()
        run.clear()
        run.steps, run.force = 0, False


class Arena:
    def __init__(self, encounter: Encounter, parties: Parties) -> None:
        self.encounter = encounter
        plain = World()
        self.rolled = stage(encounter, parties, plain)
        plain.put(plain.scene, "fighting", True)
        self.world = WatchedWorld()
        vars(self.world).update(vars(plain))
        self.changing: set[str] = set()
        self._specialise()

    def _specialise(self) -> None:
        self.world.watchers = {key: [] for key in self.changing}
        self.battle = QuickBattle(self.encounter, self.world, self.rolled)

    def batch(self, seed: int, number: int, size: int = BATCH) -> Counts:
        while True:
            try:
                return self.played(generator(seed, number), size)
            except Unforeseen as surprise:
                self.battle.reset()
                self.changing.add(surprise.args[0])
                self._specialise()

    def played(self, random: Random, size: int) -> Counts:
        counts: Counts = Counter()
        for _ in range(size):
            self.battle.reset()
            count(self.battle, self.battle.play(random.random), counts)
        return counts


def generator(seed: int, batch: int) -> Random:
    return Random(seed * 2**32 + batch)


def count(battle: Battle, ending: Ending, counts: Counts) -> None:
    asks, run = battle.rules.asks, battle.run
    is_dead, has_fled, health = asks.get("dead", battle.is_out), asks.get("routed"), asks.get("health")
    counts["fights",] += 1
    counts["rounds", ending.rounds] += 1
    counts["undecided",] += len(ending.standing) > 1
    for place, side in enumerate(battle.sides):
        members, left = side.values.get("members", ()), 0
        for creature in members:
            if is_dead(run, creature):
                counts["death", creature.id] += 1
            elif health and (own := health(run, creature)) > 0:
                counts["health", creature.id, own] += 1
                left += own
        counts["health", place, left] += 1
        if side not in ending.standing:
            counts["rout" if has_fled and any([has_fled(run, each) for each in members]) else "wiped_out", place] += 1
        elif len(ending.standing) == 1:
            counts["win", place] += 1

"""Plays a batch of fights under specialised rules, and counts what happened. A batch has its own seed."""

from collections import Counter
from functools import cached_property
from random import Random
from typing import Any

from ..compiler.program import Program
from ..expressions.tree import NONE, ZERO, IfElse, Operation
from ..expressions.types import Value
from ..play.engine import Engine
from ..play.limits import broken_limits
from ..play.rules import PlayRules, Question
from ..play.world import World
from ..ruleset.encounters import Encounter
from ..ruleset.model import Formula
from ..ruleset.sheets import Rolled
from ..runtime.run import start
from .battles import Battle, battle_run
from .foresight import Foresight
from .setup import Parties, stage

BATCH = 100
SHORT_PERIOD = 30
"""Few fights last until an event of a longer period is due, and to allow for one would slow down all the others."""
Counts = Counter[tuple[Any, ...]]
"""By what is counted, and then by whom or what it is counted for."""


class Outlasted(Exception):
    """A fight goes on for longer than its rules were folded for."""


class QuickBattle(Battle):
    """Its rules are folded to the encounter, and it puts the world back as it was for each fight."""

    def __init__(self, encounter: Encounter, parties: Parties, generator: Random, rounds: int) -> None:
        world, run, sheets = World(), battle_run(generator), encounter.ruleset.sheets
        rolled = stage(encounter, parties, world)
        self.exempt = broken_limits(Engine(PlayRules(Program(encounter.ruleset, stateful=True), start()), world))
        world.put(world.scene, "fighting", True)
        rerolled = {key for _, each in rolled for key, value in each.values.items() if isinstance(value, Rolled)}
        rerolled |= {key for thing, _ in rolled for key, field in sheets[thing.kind].fields.items() if field.source}
        run.scene = world.scene
        foresight = Foresight(encounter, world, run, rerolled, rounds)
        super().__init__(encounter, PlayRules(foresight.program, run), world, rolled)
        self.rounds, self.swept = rounds, foresight.swept
        self.limited &= foresight.changing
        self.fighting.overlook(lambda phase: phase.name not in self.moves)
        self.first_values = [(thing, dict(thing.values)) for thing in world.present()]
        self.first_timers, self.first_serial = dict(world.timers), world.serial
        self.state_of = self._state_question()

    def _state_question(self) -> Question:
        """A creature's health, or None if it is dead."""
        assert self.rules.ruleset.fight
        asks = self.rules.ruleset.fight.questions
        dead, health = asks.get("dead", asks["out"]), asks.get("health")
        state = IfElse(dead.value.node, NONE, Operation("max", (health.value.node, ZERO)) if health else ZERO)
        return self.rules.question((health or dead)._replace(value=Formula(state, "")))

    def before_round(self) -> None:
        for thing, key in self.swept:
            thing.values.pop(key, None)
        super().before_round()
        if self.world.scene.values.get("round", 0) >= self.rounds:
            raise Outlasted

    def reset(self) -> None:
        world, run = self.world, self.run
        for thing, values in self.first_values:
            thing.values = values.copy()
        world.timers, world.serial, world.clock, world.fight = self.first_timers.copy(), self.first_serial, 0, None
        world.pending, world.journal, self.engine.chain = [], [], []
        run.clear()
        run.steps, run.force = 0, False

    def batch(self, size: int) -> Counts:
        members = [side.values.get("members", ()) for side in self.sides]
        has_fled, state_of = self.rules.asks.get("routed"), self.state_of
        seen: list[tuple[Any, ...]] = []
        states: list[list[list[Value]]] = [[] for _ in self.sides]
        sides = [*zip(range(len(members)), self.sides, members, states, strict=True)]
        for _ in range(size):
            self.reset()
            standing, rounds = self.play()
            seen.append(("rounds", rounds))
            for refusal in self.refusals:
                seen.append(("refusal", refusal))
            seen += [("refusing", each) for each in {*self.refusals}] if self.refusals else ()
            for place, side, creatures, rows in sides:
                rows.append([*map(state_of, creatures)])
                if side not in standing:
                    seen.append(("rout" if has_fled and any(map(has_fled, creatures)) else "wiped_out", place))
            if standing:
                seen.append(("undecided",) if standing[1:] else ("win", self.sides.index(standing[0])))
        counts = Counter(seen)
        counts["fights",] = size
        for place, _, creatures, rows in sides:
            counts.update([("health", place, sum(filter(None, row))) for row in rows])
            for creature, column in zip(creatures, zip(*rows, strict=True), strict=False):
                for state, times in Counter(column).items():
                    counts[("death", creature.id) if state is None else ("health", creature.id, state)] = times
        return counts


class Arena:
    def __init__(self, encounter: Encounter, parties: Parties) -> None:
        self.encounter, self.parties, self.generator = encounter, parties, Random()
        long_periods = [event.every for event in encounter.ruleset.events.values() if event.every > SHORT_PERIOD]
        rounds = min([encounter.round_limit, *(period - 1 for period in long_periods)])
        self.battle = QuickBattle(encounter, parties, self.generator, rounds)

    @cached_property
    def long_battle(self) -> QuickBattle:
        return QuickBattle(self.encounter, self.parties, self.generator, self.encounter.round_limit)

    def batch(self, seed: int, number: int, size: int = BATCH) -> Counts:
        """The dice fall the same in either battle."""
        try:
            self.generator.seed(seed * 2**32 + number)
            return self.battle.batch(size)
        except Outlasted:
            self.generator.seed(seed * 2**32 + number)
            return self.long_battle.batch(size)

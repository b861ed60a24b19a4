"""Plays a batch of fights under specialised rules, and counts what happened. A batch has its own seed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any

from ..compiler.fold import written_out
from ..compiler.ir import Procedure
from ..compiler.program import Program
from ..expressions.tree import FALSE, NONE, ZERO, Const, Expr, IfElse, Junction, Operation
from ..expressions.types import Value
from ..play.engine import Engine
from ..play.limits import broken_limits
from ..play.rules import Memo, PlayRules
from ..play.world import Fight
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import Rolled
from ..runtime.run import Routine, Run, start
from ..runtime.state import Ending, EventKey, Thing
from .battles import Battle, Decision, battle_run
from .registers import RegisterWorld
from .script import Outlasted, Shape, shape_of, whole_fight
from .setup import Parties, stage
from .static_facts import StaticFacts

BATCH = 100
SHORT_PERIOD = 30
"""Few fights last until an event of a longer period is due, and to allow for one would slow down all the others."""
Counts = Counter[tuple[Any, ...]]
"""By what is counted, and then by whom or what it is counted for."""


class QuickBattle(Battle):
    """Its rules are folded to the encounter, and it puts the world back as it was for each fight."""

    world: RegisterWorld

    def __init__(self, encounter: Encounter, parties: Parties, generator: Random, rounds: int) -> None:
        world, run, sheets = RegisterWorld(), battle_run(generator), encounter.ruleset.sheets
        rolled = stage(encounter, parties, world)
        self.exempt = broken_limits(Engine(PlayRules(Program(encounter.ruleset, stateful=True), start()), world))
        world.put(world.scene, "fighting", True)
        world.fight = Fight()
        rerolled = {key for _, each in rolled for key, value in each.values.items() if isinstance(value, Rolled)}
        rerolled |= {key for thing, _ in rolled for key, field in sheets[thing.kind].fields.items() if field.source}
        run.scene, run.state = world.scene, world
        static_facts = StaticFacts(encounter, world, run, rerolled, rounds)
        program, registers = static_facts.program, static_facts.facts.registers
        marks = [EventKey.of(each.name) for each in program.events if each.once_per and each.once_per.style == "fight"]
        world.freeze(encounter.ruleset, registers, () if static_facts.needs_journal else set(marks))
        super().__init__(encounter, PlayRules(program, run), world, rolled)
        self.engine.are_out = self.survivors.fallen.issuperset
        self.scripts = Memo[Shape, Callable[[Run], None]](
            lambda shape: whole_fight(self, rounds, world.restoring(static_facts.swept))
        )
        self.fight = self._as_they_turn_up if self.counts else self.scripts[()]
        unwatched = Program(encounter.ruleset, facts=replace(static_facts.facts, watched=()))
        self.restore = unwatched.generated(world.restoring(registers))
        self.members = [side.values.get("members", ()) for side in self.sides]
        self.aftermath = self._aftermath()

    def _as_they_turn_up(self, run: Run) -> None:
        self.scripts[shape_of(self, self.world.all("creature"))](run)

    def _aftermath(self) -> Routine:
        """For each side: whether it has fled, and then each member's health, or None if they are dead."""
        assert self.rules.ruleset.fight
        program, asks = self.rules.program, self.rules.ruleset.fight.questions

        def about(creature: Thing, name: str, usual: Expr) -> Expr:
            return (
                written_out(program.body(asks[name], program.players((creature,))), Const(creature))
                if name in asks
                else usual
            )

        results: list[Expr] = []
        for members in self.members:
            results.append(Junction("or", (FALSE, *(about(each, "routed", FALSE) for each in members))))
            for each in members:
                health = Operation("max", (about(each, "health", ZERO), ZERO))
                results.append(IfElse(about(each, "dead", about(each, "out", FALSE)), NONE, health))
        return program.generated(Procedure((), (), (*results,)))

    def batch(self, size: int) -> Counts:
        run, world, survivors, fight = self.run, self.world, self.survivors, self.fight
        decisions, rows, counts = [], [], Counts({("fights",): size})
        for _ in range(size):
            world.thaw()
            self.restore(run)
            survivors.restore()
            self.engine.chain.clear()
            run.clear()
            run.steps = 0
            decisions.append(self.play(fight))
            rows.append(self._without_the_absent(self.aftermath(run), counts) if self.absent else self.aftermath(run))
            if self.refusals:
                counts.update(("refusal", each) for each in self.refusals)
                counts.update(("refusing", each) for each in {*self.refusals})
        if size:
            self._count(counts, decisions, zip(*rows, strict=True))
        return counts

    def _without_the_absent(self, row: Ending, counts: Counts) -> Ending:
        counts.update(("absent", each.id) for each in self.absent)
        columns = (each for members in self.members for each in (None, *members))
        return tuple(0 if creature in self.absent else value for creature, value in zip(columns, row, strict=True))

    def _count(self, counts: Counts, decisions: Sequence[Decision], columns: Iterator[Sequence[Value]]) -> None:
        standings, rounds = zip(*decisions, strict=True)
        counts.update({("rounds", each): times for each, times in Counter(rounds).items()})
        counts["undecided",] = sum(len(each) > 1 for each in standings)
        for place, (side, members) in enumerate(zip(self.sides, self.members, strict=True)):
            for (standing, has_fled), times in Counter(zip(standings, next(columns), strict=True)).items():
                if standing == (side,) or side not in standing:
                    counts["win" if side in standing else "rout" if has_fled else "wiped_out", place] += times
            states = [next(columns) for _ in members]
            totals = map(sum, map(partial(filter, None), zip(*states, strict=True)))
            counts.update({("health", place, each): times for each, times in Counter(totals).items()})
            for creature, column in zip(members, states, strict=True):
                for state, times in Counter(column).items():
                    counts[("death", creature.id) if state is None else ("health", creature.id, state)] = times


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

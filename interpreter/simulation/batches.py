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
from ..runtime.run import Routine, Run, start
from ..runtime.state import Ending, EventKey, Thing
from .battles import Battle, Decision, battle_run
from .registers import RegisterWorld
from .script import Outlasted, Shape, shape_of, whole_fight
from .setup import ROSTER, Parties, has_rolled_counts, keys_rerolled, opening_events, stage
from .static_facts import StaticFacts

BATCH = 100
SHORT_PERIOD = 30
"""Few fights last until an event of a longer period is due, and to allow for one would slow down all the others."""
Counts = Counter[tuple[Any, ...]]
"""What happened in some fights, by these keys, where a side is its place and a creature is its id:

    ("fights",), ("undecided",), ("rounds", length)
    ("win" or "rout" or "wiped_out", side), ("health", side or creature, amount)
    ("death", creature), ("absent", creature)
    ("refusal", lost action) for each time, and ("refusing", lost action) for each fight that had it
"""


class QuickBattle(Battle):
    """A battle whose rules are folded to the encounter, and which puts the world back as it was for each fight.

    Its rules hold for no more than so many `rounds`. A fight that goes on for longer raises Outlasted.
    """

    world: RegisterWorld

    def __init__(self, encounter: Encounter, parties: Parties, generator: Random, rounds: int) -> None:
        world = RegisterWorld()
        run = battle_run(generator)
        rolled = stage(encounter, parties, world)
        unfolded = Engine(PlayRules(Program(encounter.ruleset, stateful=True), start()), world)
        self.exempt = broken_limits(unfolded)
        """The limits that are broken before the fight begins."""
        world.put(world.scene, "fighting", True)
        world.fight = Fight()
        rerolled = keys_rerolled(unfolded.rules.program, rolled)
        opening = opening_events(unfolded, rerolled | set(ROSTER if has_rolled_counts(encounter) else ()))
        run.scene = world.scene
        run.state = world
        static_facts = StaticFacts(encounter, world, run, rerolled, rounds, opening)
        program = static_facts.program
        registers = static_facts.facts.registers
        marks = [
            EventKey.of(event.name) for event in program.events if event.once_per and event.once_per.style == "fight"
        ]
        world.freeze(encounter.ruleset, registers, () if static_facts.needs_journal else set(marks))
        super().__init__(encounter, PlayRules(program, run), world, rolled)
        self.engine.are_out = self.survivors.fallen.issuperset
        self.scripts = Memo[Shape, Callable[[Run], None]](
            lambda shape: whole_fight(self, rounds, world.restoring(static_facts.swept))
        )
        self.fight = self._as_they_turn_up if self.counts else self.scripts[()]
        unwatched = Program(encounter.ruleset, facts=replace(static_facts.facts, lookouts={}))
        self.restore = unwatched.generated(world.restoring(registers))
        self.members = [side.values.get("members", ()) for side in self.sides]
        self.aftermath = self._aftermath()

    def _as_they_turn_up(self, run: Run) -> None:
        """Play a fight with the script for those who are in it, where their numbers are rolled."""
        self.scripts[shape_of(self, self.world.all("creature"))](run)

    def _aftermath(self) -> Routine:
        """Return a function that gives the state after a fight, as one row.

        For each side, that has whether it has fled, and then each member's health, or None if they are dead.
        """
        assert self.rules.ruleset.fight
        program = self.rules.program
        questions = self.rules.ruleset.fight.questions

        def asked(creature: Thing, name: str, default: Expr) -> Expr:
            """Return one of the fight's questions, such as `dead`, about a creature; or the default, if it has none."""
            if name not in questions:
                return default
            return written_out(program.body(questions[name], program.players((creature,))), Const(creature))

        results: list[Expr] = []
        for members in self.members:
            results.append(Junction("or", (FALSE, *(asked(member, "routed", FALSE) for member in members))))
            for member in members:
                health = Operation("max", (asked(member, "health", ZERO), ZERO))
                results.append(IfElse(asked(member, "dead", asked(member, "out", FALSE)), NONE, health))
        return program.generated(Procedure((), (), tuple(results)))

    def batch(self, size: int) -> Counts:
        """Play so many fights, and return their counts."""
        run = self.run
        world = self.world
        survivors = self.survivors
        fight = self.fight
        decisions = []
        rows = []
        counts = Counts({("fights",): size})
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
                counts.update(("refusal", lost) for lost in self.refusals)
                counts.update(("refusing", lost) for lost in {*self.refusals})
        if size:
            self._count(counts, decisions, zip(*rows, strict=True))
        return counts

    def _without_the_absent(self, row: Ending, counts: Counts) -> Ending:
        """Count those who were not in a fight, and return its aftermath with 0 in their places."""
        counts.update(("absent", absentee.id) for absentee in self.absent)
        columns = (member for members in self.members for member in (None, *members))
        return tuple(0 if creature in self.absent else value for creature, value in zip(columns, row, strict=True))

    def _count(self, counts: Counts, decisions: Sequence[Decision], columns: Iterator[Sequence[Value]]) -> None:
        """Add up some fights. `columns` has each part of their aftermath in turn, with its value in every fight."""
        standings, rounds = zip(*decisions, strict=True)
        counts.update({("rounds", length): times for length, times in Counter(rounds).items()})
        counts["undecided",] = sum(len(standing) > 1 for standing in standings)
        for place, (side, members) in enumerate(zip(self.sides, self.members, strict=True)):
            for (standing, has_fled), times in Counter(zip(standings, next(columns), strict=True)).items():
                if standing == (side,):
                    counts["win", place] += times
                elif side not in standing:
                    counts["rout" if has_fled else "wiped_out", place] += times
            states = [next(columns) for _ in members]
            # The side's health in each fight. The dead have None, which the filter leaves out.
            totals = map(sum, map(partial(filter, None), zip(*states, strict=True)))
            counts.update({("health", place, total): times for total, times in Counter(totals).items()})
            for creature, column in zip(members, states, strict=True):
                for state, times in Counter(column).items():
                    counts[("death", creature.id) if state is None else ("health", creature.id, state)] = times


class Arena:
    """Plays the batches of one encounter.

    Its first `battle` leaves out the events of long periods. A batch in which a fight lasts until one is due is played
    again in the `long_battle`, where the dice fall the same.
    """

    def __init__(self, encounter: Encounter, parties: Parties) -> None:
        self.encounter = encounter
        self.parties = parties
        self.generator = Random()
        long_periods = [event.every for event in encounter.ruleset.events.values() if event.every > SHORT_PERIOD]
        rounds = min([encounter.round_limit, *(period - 1 for period in long_periods)])
        self.battle = QuickBattle(encounter, parties, self.generator, rounds)

    @cached_property
    def long_battle(self) -> QuickBattle:
        return QuickBattle(self.encounter, self.parties, self.generator, self.encounter.round_limit)

    def batch(self, seed: int, number: int, size: int = BATCH) -> Counts:
        """Play the batch of that number among those of a seed, and return its counts."""
        try:
            self.generator.seed(seed * 2**32 + number)
            return self.battle.batch(size)
        except Outlasted:
            self.generator.seed(seed * 2**32 + number)
            return self.long_battle.batch(size)

"""Plays one fight from start to end: at each stop, everyone whose go it is takes the first tactic that is not refused."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from ..messages import Refused
from ..play.building import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.rules import Phase, PlayRules, Question
from ..play.world import Group, World
from ..rolling.plan import Plan
from ..rolling.run import Frame, Run
from ..rolling.state import Cast, Thing
from ..ruleset.encounters import Encounter
from ..ruleset.model import Tactic
from ..ruleset.sheets import Blueprint, Rolled

MOST_DICE = 2_000_000


class Move(NamedTuple):
    """A tactic, compiled."""

    tactic: Tactic
    site: Callable[[Cast], Plan]
    unplayed: Cast
    """Nobody, for each of the action's roles after the actor and the target."""
    target_at: int
    given: tuple[Any, ...]
    when: Question | None
    times: Question | None
    where: Callable[[Frame], Any] | None
    rank: Callable[[Frame], Any] | None


class Ending(NamedTuple):
    standing: list[Thing]
    """The sides that still had someone on their feet when the fight was decided, or at the round limit."""
    rounds: int


class Battle:
    """Subclasses watch `take` and `move_on`. `standing` is kept up to date by whoever can do it cheapest."""

    def __init__(
        self, encounter: Encounter, rules: PlayRules, world: World, rolled: Sequence[tuple[Thing, Blueprint]]
    ) -> None:
        self.rules, self.world, self.rolled, self.limit = rules, world, rolled, encounter.round_limit
        self.run = Run()
        self.run.limits, self.run.most_dice = (
            self.run.limits._replace(steps=50 * self.run.limits.steps, dice=MOST_DICE),
            MOST_DICE,
        )
        self.engine = Engine(rules, world, self.run)
        self.fighting = Fighting(self.engine)
        self.sides = world.all("side")
        self.is_out = rules.asks["out"]
        self.opening = rules.opening.name if rules.opening else None
        self.moves: dict[Thing, dict[str, list[Move]]] = {side: {} for side in self.sides}
        for side, force in zip(self.sides, encounter.sides, strict=True):
            for tactic in filter(self.is_possible, force.tactics):
                phase = rules.ruleset.actions[tactic.action].phase or rules.phases[-1].name
                self.moves[side].setdefault(phase, []).append(self._move(tactic))
        self.phases = {phase for moves in self.moves.values() for phase in moves}
        self.pick = Random().random

    def is_possible(self, tactic: Tactic) -> bool:
        return True

    def _move(self, tactic: Tactic) -> Move:
        rules, action, questions = self.rules, self.rules.ruleset.actions[tactic.action], tactic.questions
        when, times = (rules.question(questions[key]) if key in questions else None for key in ("when", "times"))
        where, lowest, highest = (
            rules.program.compile.rule(questions[key]) if key in questions else None
            for key in ("where", "lowest", "highest")
        )
        rank = lowest or (highest and (lambda f: -highest(f)))
        target_at = action.roles.index("target") if tactic.target else 0
        site = rules.program.site(action, tuple(tactic.given))
        return Move(
            tactic,
            site,
            (None,) * (len(action.roles) - 1),
            target_at,
            tuple(tactic.given.values()),
            when,
            times,
            where,
            rank,
        )

    def standing(self, side: Thing) -> Sequence[Thing]:
        return [each for each in side.values.get("members", ()) if not self.is_out(self.run, each)]

    def reroll(self) -> None:
        builder = Builder(self.engine)
        for thing, blueprint in self.rolled:
            builder.fill(thing, {key: value for key, value in blueprint.values.items() if isinstance(value, Rolled)})
            builder.complete(thing, blueprint.values)

    def play(self, random: Callable[[], float]) -> Ending:
        """Once it is decided, it goes on while anyone `lingers` between life and death."""
        self.run.random = self.pick = random
        if self.rolled:
            self.reroll()
        world, scene, ending, acted = self.world, self.world.scene.values, None, set[Thing]()
        self.move_on(True)
        fight, go = self.fighting.fight, None
        while scene["round"] <= self.limit:
            if fight.go is not go:
                go = fight.go
                acted.clear()
            if fight.phase in self.phases:
                for creature in go.members if go else world.all("creature"):
                    if creature not in acted and self._act(creature, fight.phase) and go:
                        acted.add(creature)
            if ending or (ending := self._decided()):
                if not self._lingers():
                    break
            rounds = scene["round"]
            self.move_on(False)
            if not ending and (ending := self._decided()):
                ending = ending._replace(rounds=rounds)
                if not self._lingers():
                    break
        return ending or Ending([side for side in self.sides if self.standing(side)], self.limit)

    def _decided(self) -> Ending | None:
        standing = [side for side in self.sides if self.standing(side)]
        return Ending(standing, self.world.scene.values["round"]) if len(standing) < 2 else None

    def _lingers(self) -> bool:
        ask = self.rules.asks.get("lingers")
        return ask is not None and any(ask(self.run, each) for each in self.world.all("creature"))

    def stop(self, phase: Phase, go: Group | None) -> bool:
        if phase.name in self.phases:
            run, is_out = self.run, self.is_out
            for creature in go.members if go else ():
                if not is_out(run, creature):
                    return True
            return go is None
        return False

    def move_on(self, first: bool) -> None:
        (self.fighting.start if first else self.fighting.advance)(self.stop)

    def _act(self, creature: Thing, phase: str) -> bool:
        run, side = self.run, creature.values["side"]
        if self.is_out(run, creature):
            return False
        for move in self.moves[side].get(phase, ()):
            if move.when and not move.when(run, creature):
                continue
            done, times = 0, move.times(run, creature) if move.times else 1
            while done < times and self._try(move, creature, side):
                done += 1
            if done:
                return True
        return False

    def _try(self, move: Move, creature: Thing, side: Thing) -> bool:
        cast = (creature, *move.unplayed)
        if place := move.target_at:
            if not (targets := self._targets(move, creature, side)):
                return False
            target = targets[int(self.pick() * len(targets))]
            cast = (creature, target) if len(cast) == 2 else (*cast[:place], target, *cast[place + 1 :])
        world = self.world
        world.journal.clear()
        try:
            self.take(move, cast)
        except Refused:
            world.roll_back((0, 0))
            return False
        return True

    def take(self, move: Move, cast: Cast) -> None:
        move.site(cast).run(self.run, cast, move.given)
        if self.world.pending:
            self.engine.settle()

    def _targets(self, move: Move, creature: Thing, side: Thing) -> Sequence[Thing]:
        """Foes who are up; or allies, up or not, since it is the fallen who need help."""
        sides = self.sides
        if move.tactic.target == "allies":
            targets: Sequence[Thing] = [each for each in side.values["members"] if each is not creature]
        elif len(sides) == 2:
            targets = self.standing(sides[sides[0] is side])
        else:
            targets = [each for other in sides if other is not side for each in self.standing(other)]
        if move.where:
            targets = [each for each in targets if move.where([self.run, self.world.scene, None, creature, each])]
        if move.rank and targets:
            ranks = [move.rank([self.run, self.world.scene, None, creature, each]) for each in targets]
            best = min(ranks)
            targets = [each for each, rank in zip(targets, ranks, strict=True) if rank == best]
        return targets

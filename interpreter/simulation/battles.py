"""Plays one fight: at each stop, everyone whose go it is takes the first tactic that is not refused."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from math import floor
from random import Random
from typing import Any, NamedTuple, NoReturn

from ..expressions.limits import Limits
from ..messages import LANGUAGES, Json, Refused, say
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.limits import refuse_breaches
from ..play.rules import PlayRules, Question
from ..play.tactics import one_more
from ..play.world import World
from ..rolling.plan import Plan
from ..rolling.run import Run, start
from ..rolling.state import Cast, Mark, Thing
from ..ruleset.encounters import Encounter
from ..ruleset.footprints import Footprints
from ..ruleset.model import Tactic
from ..ruleset.sheets import Blueprint, Rolled

FIGHT_LIMITS = Limits(dice=2_000_000, steps=50_000_000)
"""For one fight. A hundred rounds of a thousand creatures must fit."""


@dataclass(slots=True)
class Move:
    """A tactic, compiled. `cast` gives the cast for an actor, or None if they have nobody to aim at."""

    tactic: Tactic
    site: Callable[[Cast], Plan]
    cast: Callable[[Thing], Cast | None]
    given: tuple[Any, ...]
    when: Question | None
    times: Question | None
    again: Question | None


class LostAction(NamedTuple):
    action: str
    reason: tuple[str, ...]
    """In each language."""
    part_way: bool

    def json(self) -> Json:
        return self._asdict() | {"reason": dict(zip(LANGUAGES, self.reason, strict=True))}


class Ending(NamedTuple):
    standing: list[Thing]
    """The sides that still had someone on their feet when the fight was decided, or at the round limit."""
    rounds: int


class Over(Exception):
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
        self.fighting = Fighting(self.engine)
        self.sides = world.all("side")
        self.is_out = self.engine.is_out
        self.moves: dict[str, dict[Thing, list[Move]]] = {}
        """By phase, then side."""
        for side, force in zip(self.sides, encounter.sides, strict=True):
            for tactic in force.tactics:
                phase = rules.ruleset.actions[tactic.action].phase or rules.phases[-1].name
                if move := self.move(tactic, side):
                    self.moves.setdefault(phase, {each: [] for each in self.sides})[side].append(move)
        self.stop = self.fighting.at_phase(self.moves)
        self.lingers = rules.asks.get("lingers")
        self.ending: Ending | None = None
        self.limited = Footprints(rules.ruleset).read_by_limits()
        self.refusals: list[LostAction] = []
        """Those of this fight that undid an action, or left a creature with nothing to do."""
        # Judged wherever something can happen, so that it does not matter in which idle phases play stops.
        self.engine.after_moment, self.fighting.before_round = self._judge, self._check_round

    def move(self, tactic: Tactic, side: Thing) -> Move | None:
        rules, action = self.rules, self.rules.ruleset.actions[tactic.action]
        when, times = (
            rules.question(rule) if (rule := tactic.questions.get(key)) else None for key in ("when", "times")
        )
        again = rules.passing_question(rule) if (rule := tactic.questions.get("while")) else None
        site, given = rules.program.site(action, tuple(tactic.given)), tuple(tactic.given.values())
        return Move(tactic, site, self._casting(tactic, action.roles, side), given, when, times, again)

    def _casting(self, tactic: Tactic, roles: Sequence[str], side: Thing) -> Callable[[Thing], Cast | None]:
        """A target is a foe who is up; or any ally, since it is the fallen who need help."""
        run, standing, foes = self.run, self.standing, [each for each in self.sides if each is not side]
        random = run.random
        if not tactic.target:
            return lambda actor: (actor, *[None] * (len(roles) - 1))
        where, lowest, highest = (
            self.rules.program.compile.rule(rule) if (rule := tactic.questions.get(key)) else None
            for key in ("where", "lowest", "highest")
        )
        rank, best = (lowest, min) if lowest else (highest, max)

        def any_foe(actor: Thing) -> Cast | None:
            return (actor, targets[floor(random() * len(targets))]) if (targets := standing(foes[0])) else None

        def chosen(actor: Thing) -> Cast | None:
            if tactic.target == "allies":
                targets = [each for each in side.values["members"] if each is not actor]
            else:
                targets = [each for other in foes for each in standing(other)]
            if where:
                targets = [each for each in targets if where([run, run.scene, None, actor, each])]
            if rank and targets:
                top = best(ranks := [rank([run, run.scene, None, actor, each]) for each in targets])
                targets = [each for each, own in zip(targets, ranks, strict=True) if own == top]
            target = targets and targets[floor(random() * len(targets))]
            return (actor, *[target if role == "target" else None for role in roles[1:]]) if target else None

        return (
            any_foe
            if tactic.target == "foes" and len(foes) == 1 and len(roles) == 2 and not (where or rank)
            else chosen
        )

    def standing(self, side: Thing) -> Sequence[Thing]:
        return list(filterfalse(self.is_out, side.values.get("members", ())))

    def reroll(self) -> None:
        builder = Builder(self.engine)
        for thing, blueprint in self.rolled:
            builder.fill(thing, {key: value for key, value in blueprint.values.items() if isinstance(value, Rolled)})
            builder.complete(thing, blueprint.values)

    def play(self) -> Ending:
        if self.rolled:
            self.reroll()
        self.ending, self.refusals = None, []
        try:
            self.move_on(True)
            self._take_turns()
        except Over:
            return self.ending or Ending([*filter(self.standing, self.sides)], self.limit)

    def _take_turns(self) -> NoReturn:
        fight, go, acted = self.fighting.fight, None, set[Thing]()
        while True:
            if fight.go is not go:
                go, acted = fight.go, set()
            if moves := self.moves.get(fight.phase):
                self._act(go.members if go else self.world.all("creature"), moves, acted if go else set())
            self._judge()
            self.move_on(False)

    def _judge(self) -> None:
        """Once it is decided, it goes on only while anyone `lingers` between life and death."""
        if self.ending is None and len(up := [*filter(self.standing, self.sides)]) < 2:
            self.ending = Ending(up, self.world.scene.values.get("round", 0))
        if self.ending and not (self.lingers and any(map(self.lingers, self.world.all("creature")))):
            raise Over

    def _check_round(self) -> None:
        self._judge()
        if self.world.scene.values.get("round", 0) >= self.limit:
            raise Over

    def move_on(self, first: bool) -> None:
        (self.fighting.start if first else self.fighting.advance)(self.stop)

    def _act(self, creatures: Sequence[Thing], moves: Mapping[Thing, Sequence[Move]], acted: set[Thing]) -> None:
        for creature in filterfalse(self.is_out, creatures):
            barred = None
            for move in moves[creature.values["side"]]:
                if creature in acted or (move.when and not move.when(creature)):
                    continue
                left, earned = 1, 0
                if move.times:
                    self.run.spend(max(0, left := move.times(creature)))
                while left > 0 and (cast := move.cast(creature)):
                    try:
                        self.take(move, cast)
                    except Refused as error:
                        if (barred := self._undo(move, cast, error)).part_way:
                            self.refusals.append(barred)
                        break
                    acted.add(creature)
                    left -= 1
                    if not left and move.again and move.again(creature):
                        left, earned = 1, one_more(move.tactic, earned)
            if barred and not barred.part_way and creature not in acted:
                self.refusals.append(barred)

    def take(self, move: Move, cast: Cast) -> None:
        world = self.world
        world.journal.clear()
        move.site(cast).run(self.run, cast, move.given)
        if world.pending:
            self.engine.settle()
        if self.limited and any(key.partition("/")[0] in self.limited for _, key, _, _ in world.journal):
            refuse_breaches(self.engine)

    def _undo(self, move: Move, cast: Cast, error: Refused) -> LostAction:
        self.world.roll_back(Mark(0, 0, self.world.clock))
        refusal = LostAction(move.tactic.action, tuple(say(error.message, lang) for lang in LANGUAGES), part_way=True)
        try:
            move.site(cast).prepared(self.run, cast, move.given)
        except Refused:
            return refusal._replace(part_way=False)
        return refusal

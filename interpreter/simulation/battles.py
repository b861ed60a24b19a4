"""Plays one fight: in each phase, everyone whose go it is takes the first tactic that is not refused."""

from collections.abc import Mapping, Sequence
from math import floor
from random import Random
from typing import NamedTuple, NoReturn

from ..expressions.limits import Limits
from ..messages import LANGUAGES, Json, Refused, say
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.limits import keys_limited, refuse_breaches
from ..play.rules import Phase, PlayRules
from ..play.tactics import one_more
from ..play.world import Group, World
from ..ruleset.encounters import Encounter
from ..ruleset.model import Tactic
from ..ruleset.sheets import Blueprint, Rolled
from ..runtime.run import Run, start
from ..runtime.state import Mark, Thing, without_giver
from .moves import Move, blow, cast_of, move_for
from .muster import Muster

FIGHT_LIMITS = Limits(dice=2_000_000, steps=50_000_000)
"""For one fight. A hundred rounds of a thousand creatures must fit."""
Moves = Mapping[Thing, Sequence[Move]]


class LostAction(NamedTuple):
    action: str
    reason: tuple[str, ...]
    """In each language."""
    part_way: bool

    def json(self) -> Json:
        return self._asdict() | {"reason": dict(zip(LANGUAGES, self.reason, strict=True))}


class Decision(NamedTuple):
    standing: list[Thing]
    """The sides that still had someone on their feet when the fight was decided, or at the round limit."""
    rounds: int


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
        self.fighting, self.muster = Fighting(self.engine), Muster(self.engine)
        self.sides = world.all("side")
        self.moves: dict[str, dict[Thing, list[Move]]] = {}
        """By phase, then creature."""
        self.phases: set[str] = set()
        """Those of every tactic, whether or not anyone would take it."""
        self._prepare_moves(encounter)
        self.lingers = rules.asks.get("lingers")
        self.limited = keys_limited(rules.program)
        self.decision: Decision | None = None
        self.refusals: list[LostAction] = []
        """Those of this fight that undid an action, or left a creature with nothing to do."""
        self.go: Group | None = None
        self.acted: set[Thing] = set()
        # Judged wherever something can happen, so that it does not matter in which idle phases play stops.
        self.engine.after_moment, self.fighting.before_round = self.judge, self.before_round

    def _prepare_moves(self, encounter: Encounter) -> None:
        rules, creatures = self.rules, self.world.all("creature")
        for side, force in zip(self.sides, encounter.sides, strict=True):
            members = side.values.get("members", ())
            kins = dict(zip(members, rules.program.players(members), strict=True))
            for tactic in force.tactics:
                phase = rules.ruleset.actions[tactic.action].phase or rules.phases[-1].name
                self.phases.add(phase)
                moves = {kin: move_for(tactic, side, kin, self.engine, self.muster) for kin in {*kins.values()}}
                for creature, kin in kins.items():
                    if move := moves[kin]:
                        if phase not in self.moves:
                            self.moves[phase] = {each: [] for each in creatures}
                        self.moves[phase][creature].append(self.prepared(move))

    def prepared(self, move: Move) -> Move:
        return move

    def reroll(self) -> None:
        builder = Builder(self.engine)
        for thing, blueprint in self.rolled:
            builder.fill(thing, {key: value for key, value in blueprint.values.items() if isinstance(value, Rolled)})
            builder.complete(thing, blueprint.values)

    def play(self) -> Decision:
        if self.rolled:
            self.reroll()
        self.decision, self.refusals = None, []
        self.muster.recount()
        try:
            self.fight_it_out()
        except FightOver:
            return self.decision or Decision(self._standing(), self.limit)

    def fight_it_out(self) -> NoReturn:
        self.fighting.start(self.act)
        while True:
            self.fighting.advance(self.act)

    def _standing(self) -> list[Thing]:
        return [side for side, up in self.muster.up.items() if up]

    def judge(self) -> None:
        """Once it is decided, it goes on only while anyone `lingers` between life and death."""
        muster = self.muster
        if len(self.world.journal) != muster.seen:
            muster.catch_up()
        if not self.decision:
            if (all(muster.up.values()) and self.sides[1:]) or len(standing := self._standing()) > 1:
                return
            self.decision = Decision(standing, self.world.scene.values.get("round", 0))
        if not (self.lingers and any(map(self.lingers, self.world.all("creature")))):
            raise FightOver

    def before_round(self) -> None:
        self.judge()
        if self.world.scene.values.get("round", 0) >= self.limit:
            raise FightOver

    def act(self, phase: Phase, go: Group | None) -> bool:
        """Does all that there is to do in a phase, so play never has to wait in one."""
        if moves := self.moves.get(phase.name):
            if go is not self.go or go is None:
                self.go, self.acted = go, set()
            self._take_turns(go.members if go else self.world.all("creature"), moves)
            self.judge()
        return False

    def _take_turns(self, creatures: Sequence[Thing], moves: Moves) -> None:
        world, muster, is_out, acted, random = self.world, self.muster, self.engine.is_out, self.acted, self.run.random
        journal = world.journal
        if journal:
            muster.turn_page()
        for creature in creatures:
            if creature in acted or is_out(creature):
                continue
            barred = None
            for tactic, when, times, again, targets, aim, take in moves[creature]:
                if when and not when(creature):
                    continue
                left, taken, earned = 1, False, 0
                if times:
                    self.run.spend(max(0, left := times(creature)))
                while left > 0:
                    if aim:
                        targets = aim(creature)
                    if targets:
                        target = targets[floor(random() * len(targets))]
                    elif targets is None:
                        target = None
                    else:
                        break
                    try:
                        take(creature, target)
                        if journal or world.pending:
                            self.follow_through()
                            muster.turn_page()
                    except Refused as error:
                        if (barred := self._undo(tactic, creature, target, error)).part_way:
                            self.refusals.append(barred)
                        break
                    left, taken = left - 1, True
                    if not left and again and again(creature):
                        left, earned = 1, one_more(tactic, earned)
                if taken:
                    acted.add(creature)
                    break
            else:
                if barred and not barred.part_way:
                    self.refusals.append(barred)

    def follow_through(self) -> None:
        """After an action: its events happen, and all of it is held to the limits."""
        world = self.world
        if world.pending:
            self.engine.settle()
        if self.limited and any(without_giver(key) in self.limited for _, key, _, _ in world.journal):
            refuse_breaches(self.engine)

    def _undo(self, tactic: Tactic, actor: Thing, target: Thing | None, error: Refused) -> LostAction:
        self.world.roll_back(Mark(0, 0, self.world.clock))
        self.muster.recount()
        action, program = self.rules.ruleset.actions[tactic.action], self.rules.program
        opening = program.routine(
            action, program.players(cast_of(action.roles, actor, target)), (*tactic.given,), "opening"
        )
        refusal = LostAction(tactic.action, tuple(say(error.message, lang) for lang in LANGUAGES), part_way=True)
        try:
            blow(tactic, opening, self.engine)(actor, target)
        except Refused:
            return refusal._replace(part_way=False)
        return refusal

"""A side's tactics, compiled for each of its creatures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from ..compiler.analysis import Footprint
from ..compiler.ir import Possible, Procedure
from ..expressions.types import Value
from ..messages import Refused
from ..play.engine import Engine
from ..play.limits import keys_limited, refuse_breaches
from ..play.rules import PlayRules
from ..ruleset.model.records import Action, Tactic
from ..ruleset.model.walks import aimed_role
from ..runtime.run import Routine
from ..runtime.state import NOBODY, Thing, without_giver
from .static_facts import known_for, targets_of
from .survivors import Survivors

CHOOSING = ("where", "lowest", "highest")
T = TypeVar("T")
Aim = Callable[[Thing], Sequence[Thing]]
"""Gives those among whom an actor picks a target at random."""
Blow = Callable[[Thing, Thing | None], Value]
"""Takes an action, given its actor and its target."""


class Move(NamedTuple):
    """A tactic, compiled for some like creatures.

    A target is picked from `targets`, or from those that it gives. If `take` is None, nothing follows from the action,
    and its `procedure` is written out in place.
    """

    tactic: Tactic
    targets: Sequence[Thing] | Aim
    procedure: Procedure
    take: Blow | None


def move_for(tactic: Tactic, side: Thing, actors: Possible, engine: Engine, survivors: Survivors) -> Move | None:
    """Return a tactic compiled for some actors of a side, or None if they never take it."""
    rules = engine.rules
    program = rules.program
    if "when" in tactic.questions and not rules.answer(tactic.questions["when"], actors):
        return None
    foes = [up for other, up in survivors.up.items() if other is not side]
    everyone = targets_of(tactic, side, engine.world)
    action = rules.ruleset.actions[tactic.action]
    targets: Sequence[Thing] | Aim = (NOBODY,)
    if (
        tactic.target == "foes"
        and len(foes) == 1
        and tactic.questions.keys().isdisjoint(CHOOSING)
        and "target" in action.roles
    ):
        targets = foes[0]  # Survivors keeps this very list up to date.
    elif tactic.target:
        targets = _aim(tactic, side, foes, engine, (actors, everyone))
    procedure = program.procedure(action, known_for(tactic, action, actors, everyone), tuple(tactic.given))
    limited = keys_limited(program)
    footprint = Footprint(program.callee)
    footprint.add(procedure)
    if program.facts and not (footprint.finishes or footprint.needs_journal(limited)):
        return Move(tactic, targets, procedure, None)
    take = _followed_through(blow(tactic, program.generated(procedure), engine), engine, limited)
    return Move(tactic, targets, procedure, take)


def phase_of(tactic: Tactic, rules: PlayRules) -> str:
    """Return the name of the phase in which a tactic is taken: its action's, or else the last."""
    return rules.ruleset.actions[tactic.action].phase or rules.phases[-1].name


def _followed_through(take: Blow, engine: Engine, limited: set[str]) -> Blow:
    """Return a blow that also plays out its events. If any of that is refused or breaks a limit, all is undone."""
    world = engine.world

    def take_whole(actor: Thing, target: Thing | None) -> None:
        mark = world.mark()
        since = len(world.journal)
        try:
            take(actor, target)
            engine.settle()
            if any(without_giver(key) in limited for _, key, _, _ in world.journal[since:]):
                refuse_breaches(engine, since)
        except Refused:
            world.roll_back(mark)
            raise

    return take_whole


def _aim(tactic: Tactic, side: Thing, foes: list[list[Thing]], engine: Engine, known: tuple[Possible, Possible]) -> Aim:
    """Return the function that gives an actor's best targets. `known` has who the actor and a target may be.

    A target is a foe who is up; or any ally, since it is the fallen who need help. For an action that takes a list,
    the one choice is the tuple of them all.
    """

    def question(key: str, *about: Possible) -> Callable[..., Value] | None:
        rule = tactic.questions.get(key)
        return engine.rules.question(rule, *about) if rule else None

    where, lowest, highest = (question(key, *known) for key in CHOOSING)
    rank = lowest or highest
    best = min if lowest else max
    takes_a_list = "target" not in engine.rules.ruleset.actions[tactic.action].roles
    most = question("up_to", known[0])

    def several(actor: Thing, targets: list[Thing]) -> Sequence[Value]:
        if most:
            targets = sorted(targets, key=lambda target: engine.run.random())  # So that ties are settled at random.
            targets.sort(key=lambda target: rank(actor, target) if rank else 0, reverse=not lowest)
            targets = targets[: max(0, most(actor))]
        return [tuple(targets)] if targets else []

    def aim(actor: Thing) -> Sequence[Value]:
        if tactic.target == "allies":
            targets = [ally for ally in side.values["members"] if ally is not actor]
        else:
            targets = [foe for up in foes for foe in up]
        if where:
            targets = [target for target in targets if where(actor, target)]
        if takes_a_list:
            return several(actor, targets)
        if rank and targets:
            ranks = [rank(actor, target) for target in targets]
            top = best(ranks)
            targets = [target for target, own in zip(targets, ranks, strict=True) if own == top]
        return targets

    return aim


def cast_of(action: Action, actor: T, target: T | None) -> tuple[T | None, ...]:
    """Return who plays each role of an action: the actor first, the target where it is aimed, and else nobody."""
    aimed = aimed_role(action)
    return actor, *[target if role == aimed else None for role in action.roles[1:]]


def blow(tactic: Tactic, routine: Routine, engine: Engine) -> Blow:
    """Return the Blow that runs a routine with a tactic's cast and inputs."""
    action = engine.rules.ruleset.actions[tactic.action]
    run = engine.run
    given = tuple(tactic.given.values())
    return lambda actor, target: routine(run, *cast_of(action, actor, target), *given)

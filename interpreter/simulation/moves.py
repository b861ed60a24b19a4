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
"""Those among whom an actor picks a target at random."""
Blow = Callable[[Thing, Thing | None], Value]
"""Takes an action, given its actor and its target."""


class Move(NamedTuple):
    """A target is picked from `targets`, or from those that it gives. Without `take`, the procedure is all it needs."""

    tactic: Tactic
    targets: Sequence[Thing] | Aim
    procedure: Procedure
    take: Blow | None


def move_for(tactic: Tactic, side: Thing, actors: Possible, engine: Engine, survivors: Survivors) -> Move | None:
    """None if they never take it."""
    rules, program = engine.rules, engine.rules.program
    if "when" in tactic.questions and not rules.answer(tactic.questions["when"], actors):
        return None
    foes, everyone = (
        [up for other, up in survivors.up.items() if other is not side],
        targets_of(tactic, side, engine.world),
    )
    action = rules.ruleset.actions[tactic.action]
    targets: Sequence[Thing] | Aim = (NOBODY,)
    if (
        tactic.target == "foes"
        and len(foes) == 1
        and tactic.questions.keys().isdisjoint(CHOOSING)
        and "target" in action.roles
    ):
        targets = foes[0]
    elif tactic.target:
        targets = _aim(tactic, side, foes, engine, (actors, everyone))
    procedure = program.procedure(action, known_for(tactic, action, actors, everyone), tuple(tactic.given))
    footprint, limited = Footprint(program.callee), keys_limited(program)
    footprint.add(procedure)
    if program.facts and not (footprint.finishes or footprint.needs_journal(limited)):
        return Move(tactic, targets, procedure, None)
    take = _followed_through(blow(tactic, program.generated(procedure), engine), engine, limited)
    return Move(tactic, targets, procedure, take)


def phase_of(tactic: Tactic, rules: PlayRules) -> str:
    return rules.ruleset.actions[tactic.action].phase or rules.phases[-1].name


def _followed_through(take: Blow, engine: Engine, limited: set[str]) -> Blow:
    """Its events happen, and all of that is held to the limits, or else undone."""
    world = engine.world

    def take_whole(actor: Thing, target: Thing | None) -> None:
        mark, since = world.mark(), len(world.journal)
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
    """A target is a foe who is up; or any ally, since it is the fallen who need help."""
    where, lowest, highest = (
        engine.rules.question(rule, *known) if (rule := tactic.questions.get(key)) else None for key in CHOOSING
    )
    rank, best = (lowest, min) if lowest else (highest, max)
    takes_a_list = "target" not in engine.rules.ruleset.actions[tactic.action].roles
    most = (rule := tactic.questions.get("up_to")) and engine.rules.question(rule, known[0])

    def several(actor: Thing, targets: list[Thing]) -> Sequence[Value]:
        if most:
            targets = sorted(targets, key=lambda each: engine.run.random())
            targets.sort(key=lambda each: rank(actor, each) if rank else 0, reverse=not lowest)
            targets = targets[: max(0, most(actor))]
        return [tuple(targets)] if targets else []

    def aim(actor: Thing) -> Sequence[Value]:
        if tactic.target == "allies":
            targets = [each for each in side.values["members"] if each is not actor]
        else:
            targets = [each for up in foes for each in up]
        if where:
            targets = [each for each in targets if where(actor, each)]
        if takes_a_list:
            return several(actor, targets)
        if rank and targets:
            top = best(ranks := [rank(actor, each) for each in targets])
            targets = [each for each, own in zip(targets, ranks, strict=True) if own == top]
        return targets

    return aim


def cast_of(action: Action, actor: T, target: T | None) -> tuple[T | None, ...]:
    aimed = aimed_role(action)
    return actor, *[target if role == aimed else None for role in action.roles[1:]]


def blow(tactic: Tactic, routine: Routine, engine: Engine) -> Blow:
    action, run, given = engine.rules.ruleset.actions[tactic.action], engine.run, (*tactic.given.values(),)
    return lambda actor, target: routine(run, *cast_of(action, actor, target), *given)

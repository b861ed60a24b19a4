"""A side's tactics, compiled for each of its creatures."""

from collections.abc import Callable, Sequence
from types import MethodType
from typing import NamedTuple

from ..compiler.ir import Possible
from ..expressions.types import Value
from ..play.engine import Engine
from ..play.rules import VARIES, Question
from ..ruleset.model import Tactic
from ..runtime.run import Routine
from ..runtime.state import Cast, Thing
from .foresight import known_for, targets_of
from .muster import Muster

CHOOSING = ("where", "lowest", "highest")
Aim = Callable[[Thing], Sequence[Thing]]
"""Those among whom an actor picks a target at random."""
Blow = Callable[[Thing, Thing | None], Value]
"""Takes an action, given its actor and its target."""


class Move(NamedTuple):
    """It picks from `targets`, or else from those that `aim` gives. With neither it needs no target."""

    tactic: Tactic
    when: Question | None
    times: Question | None
    again: Question | None
    targets: Sequence[Thing] | None
    aim: Aim | None
    take: Blow


def move_for(tactic: Tactic, side: Thing, actors: Possible, engine: Engine, muster: Muster) -> Move | None:
    """None if they never take it."""
    rules, asks = engine.rules, dict[str, Question]()
    for key, usual in (("when", True), ("times", 1), ("while", False)):
        if (rule := tactic.questions.get(key)) and (answer := rules.answer(rule, actors)) != usual:
            if key == "when" and answer is not VARIES:
                return None
            asks[key] = rules.question(rule, actors)
    foes = [up for other, up in muster.up.items() if other is not side]
    is_any = tactic.target == "foes" and len(foes) == 1 and tactic.questions.keys().isdisjoint(CHOOSING)
    targets = targets_of(tactic, side, engine.world)
    aim = _aim(tactic, side, foes, engine, (actors, targets)) if tactic.target and not is_any else None
    action = rules.ruleset.actions[tactic.action]
    routine = rules.program.routine(action, known_for(tactic, action, actors, targets), tuple(tactic.given))
    take = blow(tactic, routine, engine)
    return Move(tactic, asks.get("when"), asks.get("times"), asks.get("while"), foes[0] if is_any else None, aim, take)


def _aim(tactic: Tactic, side: Thing, foes: list[list[Thing]], engine: Engine, known: tuple[Possible, Possible]) -> Aim:
    """A target is a foe who is up; or any ally, since it is the fallen who need help."""
    where, lowest, highest = (
        engine.rules.question(rule, *known) if (rule := tactic.questions.get(key)) else None for key in CHOOSING
    )
    rank, best = (lowest, min) if lowest else (highest, max)

    def aim(actor: Thing) -> Sequence[Thing]:
        if tactic.target == "allies":
            targets = [each for each in side.values["members"] if each is not actor]
        else:
            targets = [each for up in foes for each in up]
        if where:
            targets = [each for each in targets if where(actor, each)]
        if rank and targets:
            top = best(ranks := [rank(actor, each) for each in targets])
            targets = [each for each, own in zip(targets, ranks, strict=True) if own == top]
        return targets

    return aim


def cast_of(roles: Sequence[str], actor: Thing, target: Thing | None) -> Cast:
    return actor, *[target if role == "target" else None for role in roles[1:]]


def blow(tactic: Tactic, routine: Routine, engine: Engine) -> Blow:
    roles, run, given = engine.rules.ruleset.actions[tactic.action].roles, engine.run, (*tactic.given.values(),)
    if roles == ("actor", "target") and not given:
        return MethodType(routine, run)
    return lambda actor, target: routine(run, *cast_of(roles, actor, target), *given)

"""A side's tactics, compiled for each of its creatures."""

from collections.abc import Callable, Sequence
from types import MethodType
from typing import NamedTuple, TypeVar

from ..compiler.analysis import Footprint
from ..compiler.codegen import Generator
from ..compiler.ir import Possible, Procedure
from ..compiler.python import Code
from ..expressions.types import Value
from ..messages import Refused
from ..play.engine import Engine
from ..play.limits import keys_limited, refuse_breaches
from ..play.rules import PlayRules
from ..ruleset.model.records import Action, Rule, Tactic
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

AIM = """
targets = []
for company in (SIDE.values[MEMBERS],) if IS_FOR_ALLIES else FOES:
    for other in company:
        if other is actor or not WHERE:
            continue
        if IS_RANKED:
            rank = RANK
            if not targets or (rank < best if IS_LOWEST else rank > best):
                best = rank
                targets = []
            elif rank != best:
                continue
        targets.append(other)
"""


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
    program = engine.rules.program
    rank = tactic.questions.get("lowest") or tactic.questions.get("highest")
    takes_a_list = "target" not in program.ruleset.actions[tactic.action].roles
    generator = Generator(program, "")
    py = generator.py

    def asked(rule: Rule | None) -> Code:
        return (
            generator.asked(program.body(rule, known), py.name("actor"), py.name("other")) if rule else py.value(True)
        )

    lines = py.template(
        AIM,
        IS_FOR_ALLIES=tactic.target == "allies",
        SIDE=side,
        MEMBERS="members",
        FOES=foes,
        WHERE=asked(tactic.questions.get("where")),
        IS_RANKED=bool(rank) and not takes_a_list,
        RANK=asked(rank),
        IS_LOWEST="lowest" in tactic.questions,
    )
    aim = MethodType(py.function(["run", "actor"], lines, py.name("targets")), engine.run)
    return _aim_at_several(aim, tactic, engine, known) if takes_a_list else aim


def _aim_at_several(aim: Aim, tactic: Tactic, engine: Engine, known: tuple[Possible, Possible]) -> Aim:
    """Return the function whose one choice is the tuple of all that `aim` gives, or of the best `up_to` so many."""
    questions = tactic.questions
    ranking = questions.get("lowest") or questions.get("highest")
    rank = engine.rules.question(ranking, *known) if ranking else None
    most = engine.rules.question(questions["up_to"], known[0]) if "up_to" in questions else None

    def several(actor: Thing) -> Sequence[Value]:
        targets = aim(actor)
        if most:
            targets = sorted(targets, key=lambda target: engine.run.random())  # So that ties are settled at random.
            targets.sort(key=lambda target: rank(actor, target) if rank else 0, reverse="lowest" not in questions)
            targets = targets[: max(0, most(actor))]
        return [tuple(targets)] if targets else []

    return several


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

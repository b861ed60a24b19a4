"""What some like creatures do in a phase: each takes the first of their tactics that is not refused.

It is generated, so that the tactics' questions and actions stand in it, and what a tactic lacks costs nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import floor
from typing import NamedTuple

from ..compiler.codegen import Generator
from ..compiler.ir import Possible
from ..compiler.program import Program
from ..compiler.python import Code, Lines
from ..expressions.tree import Const
from ..expressions.types import Value
from ..messages import Refused
from ..play.tactics import may_go_on
from ..play.upholding import Upholder
from ..ruleset.model.records import Tactic
from ..runtime.state import Thing
from .moves import Move, cast_of
from .survivors import Survivors

Turns = Callable[..., None]
"""Takes the run and the creatures."""

TURNS = """
if TOUCHED:
    CATCH_UP()
for actor in creatures:
    if actor in FALLEN or (REMEMBERS and actor in ACTED):
        continue
    taken = 0
    barred = None
    MOVES
    if REMEMBERS and taken:
        ACTED.add(actor)
    if barred and not taken:
        LEFT_IDLE(barred)
"""
MOVE = """
if not taken and WHEN:
    planned = TIMES
    if IS_COUNTED:
        run.spend(max(0, planned))
    while planned > 0 and (targets := TARGETS):
        if IS_AIMED:
            target = targets[FLOOR(RANDOM() * len(targets))]
        try:
            TAKE
            if IS_STIRRING and STIRRED:
                UPHOLD()
        except REFUSED as error:
            barred = LOST(actor, TARGET, error)
            break
        if TOUCHED:
            CATCH_UP()
        taken += 1
        if taken >= planned and not (WHILE and MAY_GO_ON(taken - planned)):
            break
"""


class Referee(NamedTuple):
    """What turns need of their battle. `lost` is told of each refusal, and what it gives goes to `left_idle`."""

    survivors: Survivors
    random: Callable[[], float]
    lost: Callable[[Tactic, Thing, Thing | None, Refused], Value]
    left_idle: Callable[[Value], None]
    upholder: Upholder


def turns(program: Program, referee: Referee, kin: Possible, moves: Sequence[Move], acted: set[Thing] | None) -> Turns:
    """Return the generated function in which creatures of one kin take their moves.

    With `acted`, those who have acted in an earlier phase of the go do nothing.
    """
    generator = Generator(program, "")
    survivors = referee.survivors
    py = generator.py
    lines = py.template(
        TURNS,
        MOVES=[line for move in moves for line in _move(generator, program, referee, kin, move)],
        REMEMBERS=acted is not None,
        ACTED=acted,
        FALLEN=survivors.fallen,
        TOUCHED=survivors.touched,
        CATCH_UP=survivors.catch_up,
        LEFT_IDLE=referee.left_idle,
    )
    return py.function(["run", "creatures"], lines, py.value(None))


def _move(generator: Generator, program: Program, referee: Referee, kin: Possible, move: Move) -> Lines:
    py = generator.py
    tactic = move.tactic
    actor = py.name("actor")
    target = py.name("target") if tactic.target else py.value(None)

    def asked(key: str, usual: Value) -> Code:
        rule = tactic.questions.get(key)
        return generator.asked(program.body(rule, (kin,)), actor) if rule else py.value(usual)

    cast = cast_of(program.ruleset.actions[tactic.action], actor, target)
    args = [*(player or py.value(None) for player in cast), *map(py.value, tactic.given.values())]
    return py.template(
        MOVE,
        WHEN=asked("when", True),
        TIMES=asked("times", 1),
        WHILE=asked("while", False),
        TAKE=[py.do(py.call(move.take, actor, target))] if move.take else generator.inlined(move.procedure, args, ()),
        TARGETS=py.call(move.targets, actor) if callable(move.targets) else move.targets,
        TARGET=target,
        IS_AIMED=bool(tactic.target),
        IS_COUNTED="times" in tactic.questions and program.body(tactic.questions["times"], (kin,)).value != Const(1),
        LOST=partial(referee.lost, tactic),
        MAY_GO_ON=partial(may_go_on, tactic),
        TOUCHED=referee.survivors.touched,
        CATCH_UP=referee.survivors.catch_up,
        RANDOM=referee.random,
        IS_STIRRING=bool(referee.upholder.world.stirring),
        STIRRED=referee.upholder.world.stirred,
        UPHOLD=referee.upholder.uphold,
        REFUSED=Refused,
        FLOOR=floor,
    )

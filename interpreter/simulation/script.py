"""A whole fight that never stops, generated with the moments and phases of the schedule that `Fighting` steps through.

Events' tests stand in it, and a moment in which nothing can happen is not there at all. FIGHT has to keep the order of
`Fighting.advance`; the generated games hold the two to each other.
"""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Protocol

from ..compiler.codegen import Generator
from ..compiler.ir import Possible, Procedure
from ..compiler.python import Code, Lines
from ..expressions.tree import FALSE
from ..play.fights import Fighting
from ..play.rules import Cue, Phase
from ..play.world import Group
from ..runtime.run import Run
from ..runtime.state import Thing
from .survivors import Survivors
from .turns import Turns

Shape = tuple[tuple[Possible, int], ...]
"""Some creatures in a row: each stretch of like ones, and how many they are."""

FIGHT = """
SCENE.values["round"] = 0
if IS_STIRRING:
    UPHOLD()
FIGHT_START
for number in NUMBERS:
    if TOUCHED or SURVIVORS.thinned:
        JUDGE()
    SCENE.values["round"] = number
    if ROUND_STIRS:
        WORLD.stirred.append((SCENE, "round"))
        UPHOLD()
    if ROUND_FELLS:
        TOUCHED.append(SCENE)
        JUDGE()
    OPENING
    if EACH_ROUND or number == 1:
        order = ROLLED(NO_TOTALS)
    for go in LINED_UP(order) if IS_REARRANGED else order:
        if WORLD.counts_goes:
            COUNT_GO(go)
        (go.course or COURSE_OF(go))(run, go, go.members)
        if WORLD.counts_goes:
            EXPIRE_GOES(go)
    ROUND_END
    if TIMED or WORLD.timers:
        PASS_ROUND(TIMED)
    else:
        WORLD.clock += 1
    SWEEP
JUDGE()
if IS_CUT_SHORT:
    raise OUTLASTED
"""
PHASE = """
TURNS
if SURVIVORS.thinned:
    JUDGE()
"""
MOMENT = """
happened = False
EVENTS
if happened:
    JUDGE()
"""
EVENT = """
for subject in SUBJECTS:
    if (not IS_ONCE or MARK not in subject.values) and TEST:
        happened |= FIRE(CUE, subject)
"""


class Outlasted(Exception):
    """A fight goes on for longer than its rules were folded for."""


class Fightable(Protocol):
    """What a script needs of its battle."""

    limit: int
    fighting: Fighting
    survivors: Survivors
    kins: Mapping[Thing, Possible]
    turns: Mapping[str, Mapping[Possible, Turns]]
    acted: set[Thing] | None

    def judge(self) -> None: ...


def shape_of(battle: Fightable, creatures: Sequence[Thing]) -> Shape:
    return tuple((kin, len([*alike])) for kin, alike in groupby(creatures, battle.kins.__getitem__))


def whole_fight(battle: Fightable, rounds: int, sweep: Procedure) -> Callable[[Run], None]:
    """Return a function that plays a fight of at most so many rounds. `sweep` takes away what lasts only a round."""
    fighting = battle.fighting
    schedule = fighting.schedule
    engine = fighting.engine
    ordering = fighting.ordering
    world = fighting.world

    @lru_cache(maxsize=4096)
    def course(shape: Shape, for_side: bool) -> Callable[..., None]:
        """Return the function that plays a go of that shape."""
        first_kin, _ = shape[0]
        sides = [next(iter(first_kin)).values["side"]] if for_side else []
        part = ScriptPart(battle, shape, sides, is_a_go=True)
        start = [part.py.do(part.py.call(battle.acted.clear))] if battle.acted is not None else []
        lines = [*start, *part.parts([schedule.go_start, *schedule.go])]
        return part.py.function(["run", "go", "members"], lines, part.py.value(None))

    def course_of(go: Group) -> Callable[..., None]:
        go.course = course(shape_of(battle, go.members), go.for_side)
        return go.course

    part = ScriptPart(battle, shape_of(battle, world.all("creature")), world.all("side"), is_a_go=False)
    py = part.py
    lines = py.template(
        FIGHT,
        FIGHT_START=part.parts([schedule.fight_start]),
        OPENING=part.parts([*schedule.round_start, *filter(None, [fighting.opening]), schedule.opening_end]),
        ROUND_END=part.parts([schedule.round_end]),
        SWEEP=part.generator.block(sweep.body),
        IS_CUT_SHORT=rounds < battle.limit,
        OUTLASTED=Outlasted,
        ROUND_FELLS="round" in world.watched,
        ROUND_STIRS="round" in world.stirring,
        IS_STIRRING=bool(world.stirring),
        UPHOLD=engine.uphold,
        NUMBERS=range(1, rounds + 1),
        EACH_ROUND=ordering.each_round,
        ROLLED=ordering.rolled,
        NO_TOTALS={},
        IS_REARRANGED=bool(ordering.asks),
        LINED_UP=ordering.lined_up,
        COURSE_OF=course_of,
        COUNT_GO=fighting.count_go,
        EXPIRE_GOES=fighting.expire_goes,
        TIMED=engine.rules.cues.timed,
        PASS_ROUND=engine.pass_round,
        WORLD=world,
        SCENE=world.scene,
        SURVIVORS=battle.survivors,
        TOUCHED=battle.survivors.touched,
        JUDGE=battle.judge,
    )
    start = [py.assign("members", py.call(world.all, py.value("creature")))]
    return py.function(["run"], [*start, *lines], py.value(None))


class ScriptPart:
    """Generates the lines for one go, or for everyone. They find the creatures in `members`."""

    def __init__(self, battle: Fightable, shape: Shape, sides: Sequence[Thing], is_a_go: bool) -> None:
        self.battle = battle
        self.shape = shape
        self.sides = sides
        self.engine = battle.fighting.engine
        self.generator = Generator(self.engine.rules.program, "")
        self.py = self.generator.py
        self.go = self.py.name("go") if is_a_go else self.py.value(None)

    def parts(self, parts: Sequence[Sequence[Cue] | Phase]) -> Lines:
        """Return the lines for some phases and moments, in their order."""
        lines = []
        for part in parts:
            lines += self._phase(part) if isinstance(part, Phase) else self._moment(part)
        return lines

    def _stretches(self) -> Iterator[tuple[Possible, Code]]:
        """Yield the kin of each stretch of like creatures, with the code for its slice of `members`."""
        py = self.py
        start = 0
        for kin, size in self.shape:
            members = py.name("members")
            yield kin, py.item(members, py.value(slice(start, start + size))) if len(self.shape) > 1 else members
            start += size

    def _phase(self, phase: Phase) -> Lines:
        py = self.py
        turns = self.battle.turns.get(phase.name, {})
        calls = [py.do(py.call(turns[kin], py.name("run"), some)) for kin, some in self._stretches() if kin in turns]
        if not calls:
            return []
        return py.template(PHASE, TURNS=calls, SURVIVORS=self.battle.survivors, JUDGE=self.battle.judge)

    def _moment(self, cues: Sequence[Cue]) -> Lines:
        py = self.py
        if any(cue.subject == "item" for cue in cues):  # Items come and go.
            return [py.do(py.call(self.engine.fire_for, py.value(cues), self.go))]
        events = [line for cue in cues for line in self._event(cue)]
        return py.template(MOMENT, EVENTS=events, JUDGE=self.battle.judge) if events else []

    def _event(self, cue: Cue) -> Iterator[ast.stmt]:
        py = self.py
        engine = self.engine
        things = self.sides if cue.subject else [engine.world.scene]
        alone = [(frozenset({thing}), py.value((thing,))) for thing in things]
        for kin, subjects in self._stretches() if cue.subject == "actor" else alone:
            test = engine.rules.program.body(cue.test, (kin,))
            if test.value != FALSE:
                yield from py.template(
                    EVENT,
                    TEST=self.generator.asked(test, py.name("subject")),
                    SUBJECTS=subjects,
                    IS_ONCE=bool(cue.mark),
                    MARK=cue.mark,
                    CUE=cue,
                    FIRE=engine.fire,
                )

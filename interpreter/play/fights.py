"""The course of a fight: rounds, each with an opening and then goes, each go with its phases.

A round's goes are lined up once, in `waiting`, and each is taken off that list as it begins. So whatever is done to
the order in mid-round, nobody is skipped and nobody goes twice.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ..messages import BadCall, M, Remedy
from ..runtime.state import ABSENT, Thing
from .engine import Engine
from .order import Ordering
from .rules import Cue, Phase, PlayRules
from .world import END_OF_FIGHT, AfterGoes, Fight, Group

Stop = Callable[[Phase, Group | None], bool]
"""Whether to wait in a phase of a go, or in the opening, which is nobody's go."""


class Schedule(NamedTuple):
    """The moments of a fight in their order, each as its events. A phase that is empty still has its events."""

    fight_start: Sequence[Cue]
    round_start: list[Sequence[Cue]]
    opening_end: Sequence[Cue]
    go_start: Sequence[Cue]
    go: list[Sequence[Cue] | Phase]
    round_end: Sequence[Cue]
    fight_end: Sequence[Cue]


def schedule_of(rules: PlayRules) -> Schedule:
    def at(edge: str, part: str) -> Sequence[Cue]:
        return rules.cues.at.get(f"{edge} of {part}", ())

    opening = rules.opening.name if rules.opening else ""
    go: list[Sequence[Cue] | Phase] = []
    for phase in rules.phases:
        # Where a go has no phases, its one phase is the go itself.
        go += [phase] if phase.name == "go" else [at("start", phase.name), phase, at("end", phase.name)]
    return Schedule(
        at("start", "fight"),
        [at("start", "round"), at("start", opening)],
        at("end", opening),
        at("start", "go"),
        [*go, at("end", "go")],
        at("end", "round"),
        at("end", "fight"),
    )


class Fighting:
    """Steps through the schedule of the world's fight. It can stop in any phase, and go on from there later."""

    def __init__(self, engine: Engine) -> None:
        if engine.rules.ruleset.fight is None:
            raise BadCall(M("this game does not say how a fight goes"))
        self.engine = engine
        self.world = engine.world
        self.ordering = Ordering(engine)
        self.schedule = schedule_of(engine.rules)
        self.phases = engine.rules.phases
        self.opening = engine.rules.opening
        self.places = {phase.name: place for place, phase in enumerate(self.phases)}
        self.before_round: Callable[[], None] | None = None

    @property
    def fight(self) -> Fight:
        if self.world.fight is None:
            hint = M("`fight` starts one").coded("what_to_type")
            raise BadCall(M("there is no fight going on").coded("no_fight"), hint).offering(Remedy.FIGHT)
        return self.world.fight

    def start(self, stop: Stop, totals: Mapping[Thing, Any] | None = None, onlookers: Sequence[Thing] = ()) -> None:
        """Begin a fight, and play to its first stop. `totals` stand in for some of the first rolls for the order."""
        world = self.world
        if world.fight:
            hint = M("`end` ends it").coded("what_to_type")
            raise BadCall(M("a fight is already going on").coded("already_fighting"), hint).offering(Remedy.END)
        world.fight = Fight(totals=dict(totals or {}), onlookers=list(onlookers))
        world.put(world.scene, "fighting", True)
        self.engine.uphold()
        self.engine.fire_for(self.schedule.fight_start)
        if not self._begin_round(self.fight, stop):
            self.advance(stop)

    def end(self) -> None:
        """End the fight, and what lasts as long as it. A round passes, unless its last events took time."""
        world = self.world
        clock = world.clock
        self.fight.go = None
        self.engine.fire_for(self.schedule.fight_end)
        if world.clock == clock:
            self.engine.pass_time(clock + 1)
        self.engine.announce(world.expire(END_OF_FIGHT))
        world.fight = None
        world.put(world.scene, "fighting", ABSENT)
        world.put(world.scene, "round", ABSENT)
        self.engine.uphold()

    def is_busy(self, phase: Phase, go: Group | None) -> bool:
        """Return whether someone whose go it is has something to do in a phase. In the opening, anyone might."""
        engine = self.engine
        return go is None or any(
            not engine.is_out(member) and (not phase.busy or phase.busy(member)) for member in go.members
        )

    def at_phase(self, names: Collection[str]) -> Stop:
        """Return the Stop that waits in the named phases, unless all whose go it is are out."""
        is_out = self.engine.is_out
        return lambda phase, go: phase.name in names and (go is None or not all(map(is_out, go.members)))

    def advance(self, stop: Stop) -> None:
        """Play on to the next stop, or to the start of a round if a whole one has none."""
        fight = self.fight
        rounds = 0
        while True:
            if not fight.ordered:
                self._line_up(fight)
            if fight.go and self._play_on(fight, fight.go, stop):
                return
            if fight.waiting:
                go = fight.go = fight.waiting.pop(0)
                fight.phase = go.paused_in or ""
                fight.acted = []
                if go.paused_in is None:
                    self.begin_go(go)
                elif fight.phase in self.places and stop(self.phases[self.places[fight.phase]], go):
                    return
                continue
            self.engine.fire_for(self.schedule.round_end)
            self.engine.pass_round(self.engine.rules.cues.timed)
            rounds += 1
            if self._begin_round(fight, stop) or rounds > 1:
                return

    def _begin_round(self, fight: Fight, stop: Stop) -> bool:
        """Begin the next round, and return whether play stops in its opening."""
        if self.before_round:
            self.before_round()
        scene = self.world.scene
        opening = self.opening
        fight.go = None
        fight.ordered = False
        fight.phase = opening.name if opening else ""
        self.world.put(scene, "round", scene.values.get("round", 0) + 1)
        self.engine.uphold()
        self.engine.end_moment()
        for cues in self.schedule.round_start:
            self.engine.fire_for(cues)
        return opening is not None and stop(opening, None)

    def _line_up(self, fight: Fight) -> None:
        """End the opening, roll for the order if that is due, and line up the round's goes."""
        self.engine.fire_for(self.schedule.opening_end)
        if self.ordering.each_round or not fight.order:
            fight.order = self.ordering.rolled(fight.totals)
            fight.totals = {}
        fight.waiting = self.ordering.lined_up(fight.order)
        fight.ordered = True

    def begin_go(self, go: Group) -> None:
        self.count_go(go)
        self.engine.fire_for(self.schedule.go_start if go.members else (), go)

    def _play_on(self, fight: Fight, go: Group, stop: Stop) -> bool:
        """Play a go on from the phase that it is in, and return whether it stops in a later one."""
        parts = self.schedule.go
        place = self.places.get(fight.phase)
        played = 0 if place is None else parts.index(self.phases[place]) + 1
        for part in parts[played:]:
            if not isinstance(part, Phase):
                self.engine.fire_for(part if go.members else (), go)
            elif stop(part, go):
                fight.phase = part.name
                return True
        self.expire_goes(go)
        fight.go = None
        return False

    def count_go(self, go: Group) -> None:
        """Take one go off each timer that counts the goes of those whose go begins."""
        for (thing, key), timer in self._go_timers(go):
            self.world.timers[thing, key] = AfterGoes.at(timer, timer.goes - 1)

    def expire_goes(self, go: Group) -> None:
        """End what was to last through this go."""
        ended = [place for place, timer in self._go_timers(go) if timer.goes <= 0]
        for thing, key in ended:
            self.world.put(thing, key, ABSENT)
        self.engine.announce(ended)
        if ended:
            self.engine.uphold()
            self.engine.end_moment()

    def _go_timers(self, go: Group) -> list[tuple[tuple[Thing, str], AfterGoes]]:
        if not self.world.counts_goes:
            return []
        has_side = self.ordering.by_side and go.for_side
        return self.world.go_timers({*go.members, *(member.values["side"] for member in go.members if has_side)})

"""The course of a fight: rounds, each with an opening and then goes, each go with its phases.

A round's goes are lined up once, in `waiting`, and each is taken off that list as it begins. So whatever is done to
the order in mid-round, nobody is skipped and nobody goes twice.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..messages import BadCall, M
from ..runtime.state import ABSENT, Thing
from .engine import Engine
from .order import Ordering
from .rules import Cue, Phase
from .world import END_OF_FIGHT, AfterGoes, Fight, Group

Stop = Callable[[Phase, Group | None], bool]
"""Whether to wait in a phase of a go, or in the opening, which is nobody's go."""


class Fighting:
    def __init__(self, engine: Engine) -> None:
        if engine.rules.ruleset.fight is None:
            raise BadCall(M("this game does not say how a fight goes"))
        self.engine = engine
        self.world = engine.world
        self.at = engine.rules.at
        self.phases = engine.rules.phases
        self.places = {phase.name: place for place, phase in enumerate(self.phases)}
        self.ordering = Ordering(engine)
        self.before_round: Callable[[], None] | None = None

    def overlook(self, is_idle: Callable[[Phase], bool]) -> None:
        """Forgets the phases in which neither an event nor anything else will happen."""
        self.phases = [phase for phase in self.phases if phase.starting or phase.ending or not is_idle(phase)]
        self.places = {phase.name: place for place, phase in enumerate(self.phases)}

    @property
    def fight(self) -> Fight:
        if self.world.fight is None:
            raise BadCall(M("there is no fight going on"), M("`fight` starts one"))
        return self.world.fight

    def start(self, stop: Stop, totals: Mapping[Thing, Any] | None = None) -> None:
        world = self.world
        if world.fight:
            raise BadCall(M("a fight is already going on"), M("`end` ends it"))
        world.fight = Fight(totals=dict(totals or {}))
        world.put(world.scene, "fighting", True)
        self._everyone("start of fight")
        if not self._begin_round(self.fight, stop):
            self.advance(stop)

    def end(self) -> None:
        world, clock = self.world, self.world.clock
        self.fight.go = None
        self._everyone("end of fight")
        if world.clock == clock:
            self.engine.pass_time(clock + 1)
        self.engine.announce(world.expire(END_OF_FIGHT))
        world.fight = None
        world.put(world.scene, "fighting", ABSENT)
        world.put(world.scene, "round", ABSENT)

    def is_busy(self, phase: Phase, go: Group | None) -> bool:
        """Whether someone whose go it is has something to do. In the opening, anyone might."""
        engine = self.engine
        return go is None or any(
            not engine.is_out(each) and (not phase.busy or phase.busy(each)) for each in go.members
        )

    def at_phase(self, names: Collection[str]) -> Stop:
        is_out = self.engine.is_out
        return lambda phase, go: phase.name in names and (go is None or not all(map(is_out, go.members)))

    def advance(self, stop: Stop) -> None:
        """Plays on to the next stop, or to the start of a round if a whole one has none."""
        fight, rounds = self.fight, 0
        while True:
            if not fight.ordered:
                self._line_up(fight)
            if fight.go and self._play_phases(fight, fight.go, stop):
                return
            if fight.waiting:
                go = fight.go = fight.waiting.pop(0)
                fight.phase, fight.acted = go.paused_in or "", []
                if go.paused_in is None:
                    self.begin_go(go)
                elif fight.phase in self.places and stop(self.phases[self.places[fight.phase]], go):
                    return
                continue
            self._everyone("end of round")
            self.engine.pass_time(self.world.clock + 1)
            rounds += 1
            if self._begin_round(fight, stop) or rounds > 1:
                return

    def begin_go(self, go: Group) -> None:
        world = self.world
        for (thing, key), timer in world.go_timers(self._bearers(go)) if world.counts_goes else ():
            world.timers[thing, key] = AfterGoes.at(timer, timer.goes - 1)
        if "start of go" in self.at:
            self._for_go(self.at["start of go"], go)

    def _end_go(self, go: Group) -> None:
        world = self.world
        if "end of go" in self.at:
            self._for_go(self.at["end of go"], go)
        if world.counts_goes:
            ended = [place for place, timer in world.go_timers(self._bearers(go)) if timer.goes <= 0]
            for thing, key in ended:
                world.put(thing, key, ABSENT)
            self.engine.announce(ended)

    def _bearers(self, go: Group) -> set[Thing]:
        has_side = self.ordering.by_side and go.for_side
        return {*go.members, *(each.values["side"] for each in go.members if has_side)}

    def _begin_round(self, fight: Fight, stop: Stop) -> bool:
        if self.before_round:
            self.before_round()
        scene, opening = self.world.scene, self.engine.rules.opening
        fight.go, fight.ordered, fight.phase = None, False, opening.name if opening else ""
        self.world.put(scene, "round", scene.values.get("round", 0) + 1)
        self._everyone("start of round")
        if opening and opening.starting:
            self.engine.fire_for_all(opening.starting)
        return opening is not None and stop(opening, None)

    def _line_up(self, fight: Fight) -> None:
        if (opening := self.engine.rules.opening) and opening.ending:
            self.engine.fire_for_all(opening.ending)
        if not fight.order or self.ordering.rules.each == "round":
            fight.order, fight.totals = self.ordering.rolled(fight.totals), {}
        fight.waiting, fight.ordered = self.ordering.lined_up(fight.order), True

    def _play_phases(self, fight: Fight, go: Group, stop: Stop) -> bool:
        """An empty phase is not waited in, but its events happen."""
        place = self.places.get(fight.phase, -1)
        if place >= 0 and self.phases[place].ending:
            self._for_go(self.phases[place].ending, go)
        for phase in self.phases[place + 1 :]:
            if phase.starting:
                self._for_go(phase.starting, go)
            if stop(phase, go):
                fight.phase = phase.name
                return True
            if phase.ending:
                self._for_go(phase.ending, go)
        self._end_go(go)
        fight.go = None
        return False

    def _everyone(self, moment: str) -> None:
        if cues := self.at.get(moment):
            self.engine.fire_for_all(cues)

    def _for_go(self, cues: Sequence[Cue] | None, go: Group) -> None:
        if cues and go.members:
            self.engine.fire_for(cues, go.members, (go.members[0].values["side"],) if go.for_side else ())

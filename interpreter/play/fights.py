"""The course of a fight: rounds, each with an opening and then goes, each go with its phases.

A round's goes are lined up once, in `waiting`, and each is taken off that list as it begins. So whatever is done to
the order in mid-round, nobody is skipped and nobody goes twice.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ..messages import BadCall, M, Refused
from ..rolling.state import ABSENT, Thing
from ..ruleset.model import Action
from .engine import Engine
from .order import Ordering
from .rules import Cue, Phase
from .world import END_OF_FIGHT, Fight, Group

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

    def start(self, stop: Stop) -> None:
        world = self.world
        if world.fight:
            raise BadCall(M("a fight is already going on"), M("`end` ends it"))
        world.fight = Fight()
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
                fight.go = fight.waiting.pop(0)
                fight.phase = ""
                if "start of go" in self.at:
                    self._for_go(self.at["start of go"], fight.go)
                continue
            self._everyone("end of round")
            self.engine.pass_time(self.world.clock + 1)
            rounds += 1
            if self._begin_round(fight, stop) or rounds > 1:
                return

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
            fight.order = self.ordering.rolled()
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
        if "end of go" in self.at:
            self._for_go(self.at["end of go"], go)
        fight.go = None
        return False

    def _everyone(self, moment: str) -> None:
        if cues := self.at.get(moment):
            self.engine.fire_for_all(cues)

    def _for_go(self, cues: Sequence[Cue] | None, go: Group) -> None:
        if cues and go.members:
            self.engine.fire_for(cues, go.members, (go.members[0].values["side"],) if go.for_side else ())

    def reach(self, action: Action, actors: Sequence[Thing]) -> None:
        """Moves on to the phase and the go that an action needs, if that is the very next and no dice lie between."""
        fight, engine, opening = self.fight, self.engine, self.engine.rules.opening
        glossary = engine.rules.program.glossary
        if opening and action.phase == opening.name:
            if fight.ordered:
                raise Refused(M("That belongs at the start of the round, before the order is rolled."))
            return
        if not fight.ordered:
            raise Refused(M("The order comes first: `next` rolls it."))
        goes = [go for go in (fight.go, *fight.waiting) if go and not all(map(engine.is_out, go.members))][:2]
        if (go := next((each for each in goes if not set(actors).isdisjoint(each.members)), None)) is None:
            raise Refused(M("It is not their go. `next` moves on."))
        if go is fight.go and self.places.get(fight.phase, -1) >= self.places[action.phase]:
            if fight.phase != action.phase and self.is_busy(
                self.phases[self.places[action.phase]], Group(list(actors))
            ):
                raise Refused(M("The {phase} phase is over.", phase=glossary.text(action.phase)))
            return
        run, rolled, faces = engine.run, len(engine.run), engine.run.faces
        run.faces = None
        self.advance(lambda phase, group: group is None or (group is go and phase.name == action.phase))
        run.faces = faces
        if len(run) > rolled:
            raise Refused(M("Something is rolled before that. `next` moves on."))

    def bring_forward(self, creatures: Collection[Thing]) -> None:
        """Those who have yet to go this round join the present go."""
        fight = self.fight
        if fight.go is None or self.ordering.by_side:
            return
        early = [group for group in fight.waiting if group.members and group.members[0] in creatures]
        fight.waiting = [group for group in fight.waiting if group not in early]
        fight.go = Group([each for group in (fight.go, *early) for each in group.members], fight.go.total)
        for group in early:
            self._for_go(self.at.get("start of go"), group)

    def admit(self, creature: Thing, has_gone: bool = False) -> None:
        """A newcomer goes in this round, unless they or their side have had their go."""
        fight, side, by_side = self.fight, creature.values["side"], self.ordering.by_side
        if not fight.order:
            return

        def is_theirs(group: Group) -> bool:
            return by_side and group.for_side and any(each.values["side"] is side for each in group.members)

        total = None if by_side else self.ordering.roll(Group([creature]))
        is_new = not any(map(is_theirs, fight.order))
        if fight.go and is_theirs(fight.go) and not has_gone:
            fight.go = replace(fight.go, members=[*fight.go.members, creature])
        for goes in (fight.order, fight.waiting) if fight.ordered and not has_gone else (fight.order,):
            goes[:] = [replace(each, members=[*each.members, creature]) if is_theirs(each) else each for each in goes]
            slower = (at for at, each in enumerate(goes) if None not in (each.total, total) and each.total < total)
            if is_new:
                goes.insert(next(slower, len(goes)), Group([creature], total))

    def dismiss(self, creatures: Collection[Thing]) -> None:
        fight = self.fight
        for group in (*fight.order, *fight.waiting, *filter(None, [fight.go])):
            group.members = [each for each in group.members if each not in creatures]
        fight.order, fight.waiting = ([each for each in goes if each.members] for goes in (fight.order, fight.waiting))

    def reorder(self, moved: Sequence[Collection[Thing]], anchor: Collection[Thing] = (), after: bool = False) -> None:
        """Puts the goes of some creatures first, or beside the go of others."""
        fight = self.fight
        if not fight.order:
            raise BadCall(M("The order comes first: `next` rolls it."))
        chosen = [group for creatures in moved for group in fight.order if not set(creatures).isdisjoint(group.members)]
        chosen = list({id(group): group for group in chosen}.values())
        rest = [group for group in fight.order if group not in chosen]
        places = [at + after for at, group in enumerate(rest) if not set(anchor).isdisjoint(group.members)] or [0]
        place = places[-1 if after else 0]
        fight.order = [*rest[:place], *chosen, *rest[place:]]
        ranks = {member: rank for rank, group in enumerate(fight.order) for member in group.members}
        fight.waiting.sort(key=lambda group: ranks.get(group.members[0], len(ranks)))

"""Runs actions in a world, and then whatever follows from them: events, and the passing of time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..expressions.tree import FLAG
from ..messages import BadCall, Json, M, Text, stored
from ..rolling.plan import REFUSED, Plan, unless_refused
from ..rolling.run import Frame
from ..rolling.state import Cast, Span, Thing
from ..ruleset.model import OUTCOME, Rule
from .rules import Cue, PlayRules
from .world import World


class Engine:
    """With traced rules, `run.trace` receives each action, each event worth telling, and each `moment`."""

    def __init__(self, rules: PlayRules, world: World) -> None:
        self.rules = rules
        self.world = world
        self.run = run = rules.run
        self.traced = rules.program.traced
        self.chain: list[Cue] = []
        """The events that are being played out. None of them happens again inside itself."""
        self.interrupted = False
        self.happenings = 0
        self.held_time: list[Span] | None = None
        self.held_since = 0
        self.after_moment: Callable[[], None] | None = None
        """Is called when the events of a moment are over, if any happened."""
        self.is_out = rules.asks.get("out", lambda creature: False)
        run.state, run.scene, run.trace, run.wait = world, world.scene, [], self._wait

    def perform(self, plan: Plan, cast: Cast, given: Sequence[Any]) -> Frame:
        frame = plan.run(self.run, cast, given)
        if self.world.pending:
            self.settle()
        return frame

    def tell(self, message: M) -> None:
        if self.traced:
            self.run.trace.append({"kind": "moment", "say": stored(message)})

    def settle(self) -> None:
        world = self.world
        pending, world.pending, stopped_short_of = world.pending, [], None
        for entry in pending:
            if isinstance(entry, list):
                self.run.trace += entry
            elif not isinstance(entry[0], str):
                self._after_action(*entry)
            elif self.held_time is not None and not self.chain:
                self.held_time.append(entry)
            elif stopped_short_of is None:
                until = world.end_of(entry)
                stopped_short_of = until if self._pass_time(until, self._may_stop()) else None
            else:
                stopped_short_of = world.end_of(entry, stopped_short_of)
        self._tell_time_left(stopped_short_of or 0)

    def _may_stop(self) -> bool:
        return not (self.chain or self.world.fight)

    @contextmanager
    def at_the_same_time(self) -> Iterator[None]:
        """The actions taken inside this share their time, which passes once, afterwards."""
        with self.leaving_time_aside() as spans:
            yield
        if spans:
            self.pass_time(max(map(self.world.end_of, spans)), self._may_stop())

    @contextmanager
    def leaving_time_aside(self) -> Iterator[list[Span]]:
        self.held_time, self.held_since, self.interrupted = [], self.world.clock, False
        try:
            yield self.held_time
        finally:
            self.held_time = None

    def _wait(self, span: Span, now: bool) -> tuple[int, int]:
        """With `now`, the last round is still left until after the action, so that the action ends within its time."""
        world, run = self.world, self.run
        in_group = self.held_time is not None and not self.chain
        owed = [entry[1] for entry in world.pending if entry and entry[0] == "until"]
        start = max(owed, default=self.held_since if in_group else world.clock)
        until = world.end_of(span, start)
        if not now:
            world.pending.append(span)
            return until - start, 0
        stopped = in_group and self.interrupted
        pending, trace, world.pending, run.trace = world.pending, run.trace, [], []
        try:
            if not stopped and (stopped := self._pass_time(until - 1, self._may_stop())):
                self._tell_time_left(until)
            pending += [run.trace, *[("until", until)] * (not stopped)]
        finally:
            world.pending, run.trace = pending, trace
        passed = max(0, world.clock - start) if stopped else until - start
        return passed, until - start - passed

    def _after_action(self, plan: Plan, cast: Cast, frame: Frame) -> None:
        for cue, outcomes in self.rules.after.get(plan.action.name, ()):
            if "" in outcomes or frame[OUTCOME] in outcomes:
                action, players = cue.event.action, dict(zip(plan.action.roles, cast, strict=True))
                given = [plan.results[each.name](frame) for each in action.inputs]
                self.fire(cue, tuple([players.get(role) for role in action.roles]), given)

    def fire(self, cue: Cue, cast: Cast, given: Sequence[Any] = ()) -> None:
        event, site, subject, mark, period, guard = cue
        holder = self.world.scene if subject is None else cast[subject]
        if holder is None or (mark and mark in holder.values) or (self.chain and cue in self.chain):
            return
        run = self.run
        if (guard and not guard(holder)) or not (plan := site(cast)).outcomes:
            return
        told, rolled = len(run.trace), len(run)
        frame = unless_refused(run, plan.run, run, cast, given)
        happened = frame is not REFUSED and frame[OUTCOME] is not None
        stops = (
            happened
            and event.stop_on
            and ("anything" in event.stop_on or plan.results["outcome"](frame) in event.stop_on)
        )
        if self.traced and not (happened and (stops or len(run) > rolled or _says(run.trace[-1]))):
            del run.trace[told:]
        elif self.traced:
            run.trace[-1] |= {"subject": str(holder) if subject is not None else None, "clock": self.world.clock}
        if not happened:
            return
        self.interrupted |= bool(stops)
        self.happenings += 1
        if mark:
            self.world.put(holder, mark, True, period)
        if self.world.pending:
            self.chain.append(cue)
            self.settle()
            self.chain.pop()

    def fire_for(
        self, cues: Iterable[Cue], creatures: Sequence[Thing], sides: Sequence[Thing], everything: bool = False
    ) -> None:
        """Events of a moment or a period, once for each of those whom they are about."""
        before = self.happenings
        for cue in cues:
            for cast in self._casts(cue, creatures, sides, everything):
                self.fire(cue, cast)
        if self.after_moment and self.happenings > before and not self.chain:
            self.after_moment()

    def _casts(self, cue: Cue, creatures: Sequence[Thing], sides: Sequence[Thing], everything: bool) -> Iterator[Cast]:
        subject = cue.event.subject
        if subject == "actor":
            yield from ((each, each.values.get("side"), None) for each in filter(cue.guard, tuple(creatures)))
        elif subject == "side":
            yield from ((None, side, None) for side in filter(cue.guard, sides))
        elif subject == "item":
            for item in self.world.all("item"):
                if everything or item.values.get("owner") in creatures:
                    yield item.values.get("owner"), item.values.get("side"), item
        else:
            yield None, None, None

    def fire_for_all(self, cues: Iterable[Cue]) -> None:
        self.fire_for(cues, self.world.all("creature"), self.world.all("side"), everything=True)

    def pass_time(self, until: int, may_stop: bool = False) -> None:
        self._pass_time(until, may_stop)
        self._tell_time_left(until)

    def _pass_time(self, until: int, may_stop: bool) -> bool:
        """Says whether it was stopped.

        A period's events happen in its last round, before what lasts to its end expires. An event's test reads only
        the state, so until something changes the clock can jump over every event whose test is false now.
        """
        world, timed, self.interrupted = self.world, self.rules.timed, False
        live, changes = timed, -1
        while world.clock < until and not (may_stop and self.interrupted):
            self.run.spend(1 + len(world.timers) // 16)
            if until > world.clock + 1:
                if changes != len(world.journal):
                    live, changes = [*filter(self._could_happen, timed)], len(world.journal)
                ends = [world.end_of(("end", cue.event.every)) for cue in live]
                world.clock = max(world.clock, min([until, *ends, *world.timers.values()]) - 1)
            end = world.clock + 1
            for cue in timed:
                if end % cue.event.every == 0 and (changes != len(world.journal) or cue in live):
                    self.fire_for_all([cue])
            world.clock = max(world.clock, end)
            if ended := world.expire(world.clock):
                self.announce(ended)
        return may_stop and self.interrupted

    def _could_happen(self, cue: Cue) -> bool:
        event, run, world = cue.event, self.run, self.world
        when = event.action.outcomes[0].when
        test = when and self.rules.program.compile.rule(
            Rule(event.name, event.action.origin, when, FLAG, len(event.action.frame))
        )
        for cast in self._casts(cue, world.all("creature"), world.all("side"), everything=True):
            holder = world.scene if cue.subject is None else cast[cue.subject]
            try:
                if holder and cue.mark not in holder.values and (not test or test([run, run.scene, None, *cast])):
                    return True
            except BadCall:  # It may work out by the time that the event is due.
                return True
        return False

    def _tell_time_left(self, until: int) -> None:
        if (rounds := until - self.world.clock) > 0:
            self.tell(M("The clock stops here. Still to pass: {span}.", span=self.spelled(rounds)))

    def spelled(self, rounds: int) -> Text:
        """In the largest unit that is exact."""
        units = self.rules.ruleset.units
        unit = max((name for name in units if rounds % units[name] == 0), key=units.__getitem__)
        return self.rules.program.glossary.counted(rounds // units[unit], unit)

    def announce(self, ended: Iterable[tuple[Thing, str]]) -> None:
        """What the referee made up has no rule to act on it, so its end is an event of its own."""
        for thing, key in ended:
            if key[0] == "+" and key[1:].partition("/")[0] not in self.rules.ruleset.conditions:
                name = key[1:] if thing.kind == "scene" else f"{thing}, {key[1:]}"
                self.tell(M("Time is up: {name}", name=name))
                self.interrupted = True


def _says(entry: Json) -> bool:
    return bool(entry.get("say")) or any(map(_says, entry.get("trace", ())))

"""Runs actions in a world, and then whatever follows from them: events, and the passing of time."""

from collections.abc import Callable, Iterable
from typing import Protocol

from ..expressions.types import Span, Value
from ..messages import BadCall, M, Refused, Text, stored
from ..ruleset.model.records import sheet_of
from ..runtime.records import MomentRecord, Record
from ..runtime.run import Routine
from ..runtime.state import ConditionKey, Ending, Finished, Pending, Thing, Waited
from .calendar import begin_month, date_of, end_of_month
from .rules import Cue, PlayRules, Question
from .upholding import Upholder
from .world import Group, World


class SharedTime(Protocol):
    """What keeps the time while a group acts. `group_time.GroupTime` provides it."""

    def pause_until(self, time: int) -> bool: ...

    def pass_after_action(self, time: int) -> None: ...


def _with_what_is_left_of_the_waits(pending: list[Pending]) -> list[Pending]:
    """Return what is pending, with each wait and the spans before it replaced by the time that it has left."""
    left: list[Pending] = []
    for entry in pending:
        if isinstance(entry, Waited):
            left = [earlier for earlier in left if not isinstance(earlier, Span)]
            left.append(Span("until", entry.until))
        else:
            left.append(entry)
    return left


class Engine:
    """Plays a ruleset's actions, events and time in one world.

    With traced rules, `run.trace` receives each action, each event worth telling, and each `moment`.
    """

    def __init__(self, rules: PlayRules, world: World) -> None:
        self.rules = rules
        self.world = world
        self.run = run = rules.run
        self.traced = rules.program.traced
        self.chain: list[Cue] = []
        """The events that are being played out. None of them happens again inside itself."""
        self.interrupted = False
        """Whether something has happened that stops the clock."""
        self.shared_time: SharedTime | None = None
        """It is set while a group acts."""
        self._is_apart = False
        """Whether an event is running that follows no action. Its time is its own: not shared, and never stopped."""
        self.busy_until = 0
        """The reading that the running action, and the events after it, have asked the clock to get to."""
        self._was_stopped = False
        """Whether the clock was stopped short of that. A group keeps this for all its members."""
        self._begun: set[tuple[Cue, Thing]] = set()
        """The events `once_per` some time that are under way. Another of a group may get there before they end."""
        self.is_offstage = False
        """Whether the players do not see the action. Then one of a round happens meanwhile, or the clock would tell."""
        self.after_moment: Callable[[], None] | None = None
        """Is called when a moment is over in which something changed."""
        self.is_out: Question = rules.asks.get("out", lambda creature: False)
        self.are_out: Callable[[Iterable[Thing]], bool] = lambda creatures: all(map(self.is_out, creatures))
        self.upholder = Upholder(rules.triggers, world, self.fire)
        run.state = world
        run.scene = world.scene
        run.trace = []
        run.wait = self._wait

    def perform(self, routine: Routine, *args: Value) -> Ending:
        """Run a compiled action and all that follows from it, and return its ending."""
        ending = routine(self.run, *args)
        if self.world.pending or self.world.stirred:
            self.settle()
        return ending

    def uphold(self) -> None:
        """Play out what the standing rules make of the changes so far."""
        if self.world.stirred and self.upholder.uphold():
            self.end_moment()

    def tell(self, message: M) -> MomentRecord:
        """Add a moment to the trace, if there is one, and return its record."""
        moment: MomentRecord = {"kind": "moment", "say": stored(message)}
        if self.traced:
            self.run.trace.append(moment)
        return moment

    def settle(self) -> None:
        """Play out what actions have left pending: the standing rules, their events, and the time that they take."""
        try:
            self._play_out_pending()
            if self._was_stopped and not self.shared_time:
                self.tell_time_left(self.busy_until)
        finally:
            self.busy_until, self._was_stopped = 0, False

    def _play_out_pending(self) -> None:
        world = self.world
        pending = world.pending
        world.pending = []
        if world.stirred:
            self.upholder.uphold()
        for entry in pending:
            if isinstance(entry, Waited) and not self._is_apart:
                self.busy_until = max(self.busy_until, entry.until)
                self._was_stopped |= entry.was_stopped
        for entry in _with_what_is_left_of_the_waits(pending):
            if isinstance(entry, list):
                self.run.trace += entry
            elif isinstance(entry, Finished):
                self._after_action(entry)
            elif isinstance(entry, Span):
                self._pass_after_the_steps(world.end_of(entry, self._start_of_own_time()))

    def _pass_after_the_steps(self, until: int) -> None:
        if self._is_apart:
            self.pass_time_of_action(until)
            return
        self.busy_until = max(self.busy_until, until)
        if self.shared_time:
            self.shared_time.pass_after_action(until)
        elif not self._was_stopped:
            self._was_stopped = self.pass_time_of_action(until)

    def settle_without_time(self) -> None:
        """Play out the standing rules and the events that an action has left pending, and let no more time pass."""
        self.world.pending = [entry for entry in self.world.pending if isinstance(entry, Finished)]
        self.settle()

    def _start_of_own_time(self) -> int:
        """Return when the next span of what is running begins. It is ahead of a clock that has time to make up."""
        return self.world.clock if self._is_apart else max(self.world.clock, self.busy_until)

    def _is_stopped(self) -> bool:
        """Return whether the clock has been stopped for what is running, or for the action that it comes after."""
        has_stopped_in_its_midst = any(isinstance(entry, Waited) and entry.was_stopped for entry in self.world.pending)
        return has_stopped_in_its_midst or (self._was_stopped and not self._is_apart)

    def _wait(self, span: Span, now: bool) -> tuple[int, int]:
        """Let a span pass, now or after the action. Return the rounds that pass, and those left if it was stopped.

        With `now`, the last round is still left until after the action, so that the action ends within its time.
        """
        world = self.world
        start = self._when_all_pending_has_passed()
        until = world.end_of(span, start)
        if self.is_offstage and not self.chain and until - start <= 1:
            return until - start, 0
        if not now:
            has_waited = any(isinstance(entry, Waited) for entry in world.pending)
            # The clock is a round behind after a wait, so a length would be counted from too early.
            world.pending.append(Span("until", until) if has_waited else span)
            return until - start, 0
        stopped = self._is_stopped() or self._pass_in_the_midst(until - 1)
        world.pending.append(Waited(until, stopped))
        passed = max(0, world.clock - start) if stopped else until - start
        return passed, until - start - passed

    def _when_all_pending_has_passed(self) -> int:
        """Return the reading of the clock once the running action has had all the time that it has asked for."""
        start = self._start_of_own_time()
        for entry in self.world.pending:
            if isinstance(entry, Span):
                start = self.world.end_of(entry, start)
            elif isinstance(entry, Waited):
                start = entry.until
        return start

    def _pass_in_the_midst(self, until: int) -> bool:
        """Have the clock get to a reading before the running action goes on, and return whether it was stopped.

        What happens meanwhile has a trace of its own, which is told after the action's.
        """
        world = self.world
        run = self.run
        pending = world.pending
        trace = run.trace
        world.pending = []
        run.trace = []
        shared = None if self._is_apart else self.shared_time
        try:
            stopped = shared.pause_until(until) if shared else self.pass_time_of_action(until)
            pending.append(run.trace)
        finally:
            world.pending = pending
            run.trace = trace
        return stopped

    def _after_action(self, finished: Finished) -> None:
        """Fire the events that come after an action with that outcome, or with any."""
        cause = self.rules.ruleset.actions[finished.action]
        for cue, outcomes in self.rules.cues.after.get(cause.name, ()):
            if "" in outcomes or finished.ending[0] in outcomes:
                action = cue.event.action
                players = dict(zip(cause.roles, finished.cast, strict=True))
                results = {result.name: value for result, value in zip(cause.results, finished.ending[1:], strict=True)}
                subject = players.get(cue.subject) if cue.subject else self.world.scene
                if subject and cue.mark not in subject.values and (cue, subject) not in self._begun:
                    cast = tuple([players.get(role) for role in action.roles])
                    self._play_event(cue, subject, (*cast, *[results[input_.name] for input_ in action.inputs]))

    def fire(self, cue: Cue, subject: Thing) -> bool:
        """Try on its subject an event that follows no action, and return whether it happened."""
        was_apart, self._is_apart = self._is_apart, True
        try:
            return self._play_event(cue, subject, cue.cast_for(subject))
        finally:
            self._is_apart = was_apart

    def _play_event(self, cue: Cue, subject: Thing, args: Iterable[Value]) -> bool:
        """Try an event with its cast and inputs, and return whether it happened.

        It stays in the trace only if it stops the clock, rolls dice, says something or is cut short.
        """
        if cue in self.chain and not cue.event.becomes:
            return False
        event = cue.event
        run = self.run
        told = len(run.trace)
        rolled = len(run)
        ending = self._attempt(cue, subject, args)
        if ending is None:
            self._tell_refusal(cue, subject)
            return False
        happened, outcome = ending
        stops = happened and ("anything" in event.stop_on or outcome in event.stop_on)
        if self.traced and not (happened and (stops or len(run) > rolled or _is_worth_telling(run.trace[-1]))):
            del run.trace[told:]
        elif self.traced:
            record = run.trace[-1]
            if record["kind"] == "call":
                record["subject"] = str(subject) if cue.subject else None
                record["clock"] = self.world.clock
                record["stops"] = bool(stops)
        if not happened:
            return False
        self.interrupted |= bool(stops)
        if cue.mark:
            self.world.put(subject, cue.mark, True, cue.period)
        if self.world.pending:
            self.chain.append(cue)
            try:
                self._play_out_pending()
            finally:
                self.chain.pop()
        elif self.world.stirred:
            self.upholder.uphold()
        return True

    def _attempt(self, cue: Cue, subject: Thing, args: Iterable[Value]) -> Ending | None:
        """Run an event's step, and return its ending, or None if it is refused and has been taken back."""
        self.chain.append(cue)
        if cue.mark:
            self._begun.add((cue, subject))
        try:
            return self.run.attempt(self.rules.routines[cue, subject], *args)
        except Refused as refusal:  # Its time has been shared with a group, so it cannot be taken back alone.
            event = self._name_of(cue)
            named = Refused(M("{name}: {problem}", name=event, problem=stored(refusal.message)).coded(refusal.code))
            named.remedies = ()  # Force does not reach an event.
            raise named from refusal
        finally:
            if cue.mark:
                self._begun.discard((cue, subject))
            self.chain.pop()

    def _name_of(self, cue: Cue) -> Text:
        return self.rules.program.glossary.text(cue.event.name, cue.event.action.origin.path)

    def _tell_refusal(self, cue: Cue, subject: Thing) -> None:
        if self.traced:
            event = self._name_of(cue)
            what = {lang: f"{subject}, {label}" for lang, label in event.items()} if cue.subject else event
            self.tell(M("{event}: it does not happen. {reason}", event=what, reason=self.run.refusal))

    def fire_for(self, cues: Iterable[Cue], go: Group | None = None) -> None:
        """Fire the events of a moment or a period, for each of those in a go whom they are about, or for everyone."""
        happened = [
            self.fire(cue, subject) for cue in cues for subject in self._subjects(cue, go) if self._is_due(cue, subject)
        ]
        if any(happened):
            self.end_moment()

    def end_moment(self) -> None:
        if self.after_moment and not self.chain:
            self.after_moment()

    def _is_due(self, cue: Cue, subject: Thing) -> bool:
        return cue.mark not in subject.values and self.rules.about(subject, cue.test)

    def _subjects(self, cue: Cue, go: Group | None) -> Iterable[Thing]:
        """Return whom an event may be about: in one go, or in the whole world if that is None."""
        kind = cue.subject
        if not kind:
            return (self.world.scene,)
        if go is None:
            return self.world.all(sheet_of(kind))
        if kind == "actor":
            return go.members
        if kind == "side":
            return (go.members[0].values["side"],) if go.for_side else ()
        return (item for item in self.world.all("item") if item.values.get("owner") in go.members)

    def pass_time_of_action(self, until: int) -> bool:
        """Move the clock on for an action, and return whether it was stopped. In a fight it cannot be."""
        return self._run_the_clock(until, may_stop=not (self._is_apart or self.world.fight))

    def pass_time(self, until: int, may_stop: bool = False) -> None:
        """Move the clock on to a reading. If it may stop and an event stops it, tell how much time is left."""
        self._run_the_clock(until, may_stop)
        self.tell_time_left(until)

    def _run_the_clock(self, until: int, may_stop: bool) -> bool:
        """Move the clock on to a reading, and return whether it was stopped.

        A period's events happen in its last round, before what lasts to its end expires. An event's test reads only the
        state, so until something changes the clock can jump over every event whose test is false now.
        """
        world = self.world
        timed = self.rules.cues.timed
        calendar = self.rules.ruleset.calendar
        self.interrupted = False
        self.uphold()
        live = timed  # The events that could happen, when the journal had so many `changes`.
        changes = -1
        while world.clock < until and not (may_stop and self.interrupted):
            self.run.spend(1 + len(world.timers) // 16)
            if until > world.clock + 1:
                if changes != len(world.journal):
                    live = [*filter(self.could_happen, timed)]
                    changes = len(world.journal)
                ends = [world.end_of(Span("end", cue.event.every)) for cue in live]
                date = date_of(calendar, world) if calendar else None
                if calendar and date:
                    ends.append(end_of_month(calendar, world, date))
                world.clock = max(world.clock, min([until, *ends, *world.timers.values()]) - 1)
            # The cues are picked as they are reached, since one event may bring another to life.
            self.pass_round(cue for cue in timed if changes != len(world.journal) or cue in live)  # noqa: B023
        return may_stop and self.interrupted

    def pass_round(self, cues: Iterable[Cue]) -> None:
        """End the present round: fire the cues whose period ends with it, move the clock, and expire timers."""
        world = self.world
        end = world.clock + 1
        for cue in cues:
            if end % cue.event.every == 0:
                self.fire_for([cue])
        if end > world.clock:
            world.clock = end
            if world.epoch is not None:
                self._turn_the_calendar()
        if world.timers:
            ended = world.expire(world.clock)
            if ended:
                self.announce(ended)
        if world.stirred:
            self.uphold()

    def _turn_the_calendar(self) -> None:
        calendar = self.rules.ruleset.calendar
        world = self.world
        if calendar and world.clock % calendar.day == 0:
            date = date_of(calendar, world)
            if date and date.day == 1:
                begin_month(world, date.month)

    def could_happen(self, cue: Cue) -> bool:
        """Return whether the test of an event of a moment or a period is true of anyone, as things stand."""
        try:
            return any(self._is_due(cue, subject) for subject in self._subjects(cue, None))
        except BadCall:  # It may work out by the time that the event is due.
            return True

    def tell_time_left(self, until: int) -> None:
        """Tell how far the clock is from a reading, if it stopped short of that."""
        rounds = until - self.world.clock
        if rounds > 0:
            moment = self.tell(M("The clock stops here. Still to pass: {span}.", span=self.spelled(rounds)))
            moment["until"] = until

    def spelled(self, rounds: int) -> Text:
        """Return a number of rounds in words, exactly, from the largest unit down."""
        parts = []
        for unit, size in sorted(self.rules.ruleset.units.items(), key=lambda pair: -pair[1]):
            count, rounds = divmod(rounds, size)
            if count:
                parts.append(self.rules.program.glossary.counted(count, unit))
        parts = parts or [self.rules.program.glossary.counted(0, "round")]
        return {lang: ", ".join(part[lang] for part in parts) for lang in parts[0]}

    def announce(self, ended: Iterable[tuple[Thing, str]]) -> None:
        """Tell of the end of each condition that the referee made up, and stop the clock for it.

        No rule acts on one, so its end is an event of its own.
        """
        for thing, key in ended:
            if isinstance(key, ConditionKey) and key.name not in self.rules.ruleset.conditions:
                name = key.name if thing.kind == "scene" else f"{thing}, {key.name}"
                moment = self.tell(M("Time is up: {name}", name=name))
                moment["stops"] = True
                self.interrupted = True


def _is_worth_telling(entry: Record) -> bool:
    """Return whether a record, or any inside it, has a text to tell or was cut short."""
    if entry.get("say") or entry.get("cut_short"):
        return True
    return entry["kind"] == "call" and any(map(_is_worth_telling, entry["trace"]))

"""Lets the members of a group act at the same time.

Each acts as they would alone, in a coroutine that pauses wherever their time is to pass. When all have paused or ended,
the clock goes on to the earliest reading that anyone waits for, and those who waited for it go on, one after another.

The group's first round is like a round of a fight: all that fits into it is done at once, and it passes after that.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from greenlet import getcurrent, greenlet

from ..runtime.records import Record
from .engine import Engine


class GroupTime:
    """The time of one group's action."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.first_round_ends = engine.world.clock + 1
        self.goal = engine.world.clock
        """The latest reading that any member has asked for."""
        self.was_stopped = False
        self._paused: dict[greenlet, int] = {}
        """The members who have yet to end, each with the reading that they wait for."""

    def play(self, members: Iterable[Callable[[], None]]) -> None:
        """Run what each member does, and the clock. Their actions are told first, and then what happened meanwhile."""
        engine = self.engine
        run = engine.run
        trace = run.trace
        own_traces: list[list[Record]] = []
        engine.group = self
        try:
            for member in members:
                run.trace = []
                own_traces.append(run.trace)
                self._resume(greenlet(member))
            run.trace = []
            self._run_the_clock()
        finally:
            engine.group = None
            for paused in self._paused:  # An error has ended the command, and nothing else would free them.
                paused.throw()
        for told in (*own_traces, run.trace):
            trace += told
        run.trace = trace

    def _run_the_clock(self) -> None:
        engine = self.engine
        meanwhile = engine.run.trace
        while self._paused:
            reading = min(self._paused.values())
            self.was_stopped = engine.move_clock(reading)
            for member in [member for member, until in self._paused.items() if until == reading or self.was_stopped]:
                self._resume(member)
                engine.run.trace = meanwhile
        if not self.was_stopped:
            engine.move_clock(self.goal)
        engine.tell_time_left(self.goal)

    def _resume(self, member: greenlet) -> None:
        """Let a member go on until they pause or end."""
        with self._keeping_our_place():
            member.switch()
        if member.dead:
            self._paused.pop(member, None)

    def pause_until(self, reading: int) -> bool:
        """Hold the running member until the clock has got to a reading, and return whether it was stopped instead."""
        if not self.was_stopped:
            self.engine.uphold()
            self.engine.run.pauses += 1
            member = getcurrent()
            assert member.parent
            self._paused[member] = reading
            with self._keeping_our_place():
                member.parent.switch()
        return self.was_stopped

    def end_at(self, reading: int) -> None:
        """Give the running member the time that is to pass after their action."""
        self.goal = max(self.goal, reading)
        if reading > self.first_round_ends:
            self.pause_until(reading)

    @contextmanager
    def _keeping_our_place(self) -> Iterator[None]:
        """Put back, afterwards, what the run and the engine know of who is acting."""
        engine = self.engine
        run = engine.run
        place = run.call, run.member, run.seat, run.attempt_number, run.force, engine.is_offstage
        yield
        run.call, run.member, run.seat, run.attempt_number, run.force, engine.is_offstage = place

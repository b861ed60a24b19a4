"""Lets the members of a group act at the same time.

Each acts as they would alone, in a coroutine that pauses wherever their time is to pass. When all have paused or ended,
the clock goes on to the earliest time that anyone waits for, and those who waited for it go on, one after another.
A time is a reading of the clock, in rounds.

An action of a single round does not pause. As in a fight, a creature's two attacks and the events after each all happen
within the round, which passes once the whole group has acted.

The events after a member's action are part of their coroutine, so the time of those is shared too.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from greenlet import getcurrent, greenlet

from ..runtime.purposes import OpenCall
from ..runtime.records import Record
from ..runtime.state import Thing
from .engine import Engine
from .rules import Cue


class _Focus(NamedTuple):
    """What the run and the engine know of whoever is acting. It is swapped as the members take turns."""

    trace: list[Record]
    call: OpenCall | None
    member: str
    seat: int
    attempt_number: int
    force: bool
    is_offstage: bool
    chain: list[Cue]
    busy_until: int


@dataclass(eq=False)
class _Member:
    coroutine: greenlet
    focus: _Focus
    waits_until: int = 0


class GroupTime:
    """The time of one group's action."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.was_stopped = False
        self._first_round_ends = engine.world.clock + 1
        self._latest = engine.world.clock
        """The latest time that any member has asked for."""
        self._under_way: dict[greenlet, _Member] = {}
        self._traces: list[list[Record]] = []
        """In the order in which they are told: each member's action, and then whatever came later."""
        self._stirred: list[tuple[Thing, str]] = []
        """What paused members have changed. The standing rules act on it when the clock is about to move."""

    def play(self, actions: Iterable[Callable[[], None]]) -> None:
        """Run each member's action, and the clock."""
        engine = self.engine
        focus_before = self._focus()
        engine.shared_time = self
        try:
            for action in actions:
                self._begin_a_trace()
                member = _Member(greenlet(action), self._focus()._replace(chain=[]))
                self._under_way[member.coroutine] = member
                self._resume(member)
            while self._under_way:
                self._move_the_clock(min(member.waits_until for member in self._under_way.values()))
            if not self.was_stopped:
                self._move_the_clock(self._latest)
            self._begin_a_trace()
            engine.tell_time_left(self._latest)
        finally:
            engine.shared_time = None
            for member in self._under_way.values():  # An error has ended the command, and nothing else would free them.
                self._turn_to(member.focus)
                member.coroutine.throw()
            self._turn_to(focus_before)
            engine.run.trace += chain(*self._traces)

    def pause_until(self, time: int) -> bool:
        """Hold the running member until the clock has got to a time, and return whether it was stopped instead."""
        if not self.was_stopped:
            world = self.engine.world
            self._stirred += world.stirred
            world.stirred.clear()
            self.engine.run.pauses += 1
            coroutine = getcurrent()
            self._under_way[coroutine].waits_until = time
            assert coroutine.parent
            coroutine.parent.switch()
        return self.was_stopped

    def pass_after_action(self, time: int) -> None:
        """Hold a member whose steps are all taken until their time has passed, unless that is the first round."""
        self._latest = max(self._latest, time)
        if time > self._first_round_ends:
            self.pause_until(time)
            self._begin_a_trace()

    def _move_the_clock(self, time: int) -> None:
        """Let time pass, and resume the members who waited for that. If the clock is stopped, resume them all."""
        self._begin_a_trace()
        self.engine.world.stirred += self._stirred
        self._stirred.clear()
        self.was_stopped = self.engine.pass_time_of_action(time)
        for member in [*self._under_way.values()]:
            if member.waits_until == time or self.was_stopped:
                self._resume(member)

    def _resume(self, member: _Member) -> None:
        """Let a member go on until they pause or end."""
        focus_of_the_clock = self._focus()
        self._turn_to(member.focus)
        member.coroutine.switch()
        member.focus = self._focus()
        self._turn_to(focus_of_the_clock)
        if member.coroutine.dead:
            del self._under_way[member.coroutine]

    def _begin_a_trace(self) -> None:
        self.engine.run.trace = []
        self._traces.append(self.engine.run.trace)

    def _focus(self) -> _Focus:
        engine, run = self.engine, self.engine.run
        of_the_run = run.trace, run.call, run.member, run.seat, run.attempt_number, run.force
        return _Focus(*of_the_run, engine.is_offstage, engine.chain, engine.busy_until)

    def _turn_to(self, focus: _Focus) -> None:
        engine, run = self.engine, self.engine.run
        run.trace, run.call, run.member, run.seat = focus.trace, focus.call, focus.member, focus.seat
        run.attempt_number, run.force = focus.attempt_number, focus.force
        engine.is_offstage, engine.chain, engine.busy_until = focus.is_offstage, focus.chain, focus.busy_until

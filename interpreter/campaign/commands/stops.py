"""Reads in an entry's record what stopped the clock, and finds the entry that carried on from there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...messages import Json
from ...ruleset.model.records import Action, Effect, Ruleset
from ...ruleset.model.walks import all_steps
from ...runtime.records import calls_in, was_cut_short
from ..history import LogEntry
from ..records import CommandRecord


class Stop(NamedTuple):
    """What came in the way of one command."""

    reasons: list[Any]
    """The records of the events and moments that stopped the clock, and of actions that had creatures turn up."""
    has_arrivals: bool
    until: int
    """The reading that the clock fell short of, or 0."""
    came_before_any_time: bool
    broke_off_an_action: bool
    """If not, any time that is left comes after the action's steps, which are not to be taken again."""


def stop_in(record: CommandRecord, ruleset: Ruleset) -> Stop:
    trace: list[Any] = record["trace"]
    stops = [part for part in trace if part.get("stops")]
    arrivals = [
        call for call in calls_at_any_depth(trace) if (call.get("action"), call["outcome"]) in ruleset.screen.arrivals
    ]
    told = list(calls_at_any_depth(stops))
    reasons = [*stops, *(call for call in arrivals if call not in told)]
    until = max((part.get("until", 0) for part in trace), default=0)
    came_first = bool(reasons) and not record.get("clock")
    is_cut_short = any(was_cut_short(call) for call in calls_in(trace) if call.get("of") == "action")
    return Stop(reasons, bool(arrivals), until, came_first, broke_off_an_action=came_first or is_cut_short)


def entry_that_would_repeat_time(
    old: CommandRecord, new: CommandRecord, later: Iterable[LogEntry], ruleset: Ruleset
) -> LogEntry | None:
    """Return the later entry that carried on from a command's stop, if that command now has some of the time itself."""
    stop = stop_in(old, ruleset)
    was_at, is_at = _reading_after(old), _reading_after(new)
    if stop.came_before_any_time:
        gets_further = bool(new.get("clock"))
    elif stop.until:
        left_then, left_now = stop.until - was_at, stop_in(new, ruleset).until - is_at
        gets_further = left_now < left_then and is_at > was_at
    else:
        return None
    action = ruleset.actions.get(action_in(old)) if stop.broke_off_an_action else None
    goes_on = bool(action and goes_on_from_a_stop(action))
    return _carried_on_in(old, stop.until or is_at, later, goes_on) if gets_further else None


def _carried_on_in(stopped: CommandRecord, until: int, later: Iterable[LogEntry], goes_on: bool) -> LogEntry | None:
    """Return the entry that may have gone on from a stop, whose time was to pass until a reading.

    That is a `pass`, or the same action, before the clock got there. One that `goes_on` does so at any time.
    """
    clock = _reading_after(stopped)
    for entry in later:
        is_the_same_action = _is_the_same_action(entry.record, stopped)
        if clock < until and (is_the_same_action or entry.record.get("command") == "pass"):
            return entry
        if is_the_same_action and goes_on:
            return entry
        clock = max(clock, _reading_after(entry.record))
    return None


def waits_of(action: Action) -> list[Effect]:
    """Return the steps of an action that let time pass in its midst, so that an event can cut it short."""
    return [step.effect for step in all_steps(action) if step.effect and step.effect.now]


def goes_on_from_a_stop(action: Action) -> bool:
    """Return whether an action counts its time `so_far` or waits for the end of a unit, and so does not begin anew."""
    waits = waits_of(action)
    return any(wait.so_far or any(length and length.style == "end" for length in wait.until) for wait in waits)


def _reading_after(record: CommandRecord) -> int:
    """Return the reading of the clock after an entry, or 0 if it passed no time."""
    clock = record.get("clock")
    return clock["rounds"] if clock else 0


def _is_the_same_action(one: CommandRecord, other: CommandRecord) -> bool:
    """Return whether two entries took one action, and not with wholly different takers."""
    if not action_in(one) or action_in(one) != action_in(other):
        return False
    first, second = (
        set(record["replay"].get("takers", ())) if "replay" in record else set() for record in (one, other)
    )
    return not (first and second and first.isdisjoint(second))


def action_in(record: CommandRecord) -> str:
    """Return the name of the action that an entry took, or "" if it took none."""
    return next((call["action"] for call in calls_in(record["trace"]) if call.get("of") == "action"), "")


def calls_at_any_depth(trace: Sequence[Any]) -> Iterator[Json]:
    for record in trace:
        if record["kind"] == "call":
            yield record
            yield from calls_at_any_depth(record["trace"])

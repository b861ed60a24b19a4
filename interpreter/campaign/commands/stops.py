"""Reads in an entry's record what stopped the clock, and finds the entry that carried on from there."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...messages import Json
from ...ruleset.model.records import Ruleset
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


def stop_in(record: CommandRecord, ruleset: Ruleset) -> Stop:
    trace: list[Any] = record["trace"]
    stops = [part for part in trace if part.get("stops")]
    arrivals = [
        call for call in calls_at_any_depth(trace) if (call.get("action"), call["outcome"]) in ruleset.screen.arrivals
    ]
    told = list(calls_at_any_depth(stops))
    reasons = [*stops, *(call for call in arrivals if call not in told)]
    until = max((part.get("until", 0) for part in trace), default=0)
    return Stop(reasons, bool(arrivals), until, came_before_any_time=bool(reasons) and not record.get("clock"))


def gets_further(new: CommandRecord, old: CommandRecord, ruleset: Ruleset) -> bool:
    """Return whether a command that was stopped now has some of the time that it had left then."""
    old_stop, new_stop = stop_in(old, ruleset), stop_in(new, ruleset)
    was_at, is_at = old.get("clock"), new.get("clock")
    if not (is_at and (old_stop.until or old_stop.came_before_any_time)):
        return False
    if not was_at:
        return True
    has_less_left = new_stop.until - is_at["rounds"] < old_stop.until - was_at["rounds"]
    return has_less_left and is_at["rounds"] > was_at["rounds"]


def carried_on_in(stopped: CommandRecord, later: Iterable[LogEntry]) -> LogEntry | None:
    """Return the entry that may have gone on from a stop: the same action again, or a `pass` before any other time."""
    has_moved_on = False
    for entry in later:
        record = entry.record
        if _is_the_same_action(record, stopped) or (record.get("command") == "pass" and not has_moved_on):
            return entry
        has_moved_on |= bool(action_in(record) and record.get("clock") and not record["fight"])
    return None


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
    trace: list[Any] = record["trace"]
    return next((part["action"] for part in trace if part["kind"] == "call" and part.get("of") == "action"), "")


def calls_at_any_depth(trace: Sequence[Any]) -> Iterator[Json]:
    for record in trace:
        if record["kind"] == "call":
            yield record
            yield from calls_at_any_depth(record["trace"])

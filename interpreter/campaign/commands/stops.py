"""Reads in an entry's record what stopped the clock, and whether that left something to carry on with."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...messages import Json
from ...ruleset.model.records import Ruleset
from ..records import CommandRecord


class Stop(NamedTuple):
    """What came in the way of one command."""

    reasons: list[Any]
    """The records of the events and moments that stopped the clock, and of actions that had creatures turn up."""
    has_arrivals: bool
    until: int
    """The reading that the clock fell short of, or 0."""
    came_before_any_time: bool

    @property
    def left_something(self) -> bool:
        return bool(self.until) or self.came_before_any_time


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


def action_in(record: CommandRecord) -> str:
    """Return the name of the action that an entry took, or "" if it took none."""
    trace: list[Any] = record["trace"]
    return next((part["action"] for part in trace if part["kind"] == "call" and part.get("of") == "action"), "")


def calls_at_any_depth(trace: Sequence[Any]) -> Iterator[Json]:
    for record in trace:
        if record["kind"] == "call":
            yield record
            yield from calls_at_any_depth(record["trace"])

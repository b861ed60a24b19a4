"""The log as the referee reads it: its entries, and what has stopped the clock."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Any, NamedTuple

from ...messages import Json, Text
from ...ruleset.model.records import Headline
from ...runtime.records import calls_in
from ..commands.amending import can_be_amended
from ..commands.definitions import TakeAction
from ..commands.mentions import table_rolls
from ..commands.stops import action_in, calls_at_any_depth, goes_on_from_a_stop, stop_in, waits_of
from ..commands.stored_commands import MOST_LOOKED_BACK, stored_command
from ..history import LogEntry
from ..records import CommandRecord, is_of_an_action
from ..seen import seen_rolls
from ..session import Session
from ..store.log import FOLLOWS
from ..verbs import verbs_starting


class ShownEntry(NamedTuple):
    """An entry of the log, and what can be done with it."""

    number: int
    line: str
    record: CommandRecord
    was_shown: bool = False
    """Whether the referee has shown its rolls to the players."""
    fingerprint: int = 0
    """It is the same for as long as the entry is, for whoever keeps what they have made of it."""

    @property
    def verb(self) -> str:
        return verb_of(self.record, self.line)

    @property
    def is_action(self) -> bool:
        return is_of_an_action(self.record)

    @property
    def can_be_amended(self) -> bool:
        return can_be_amended(self.record)

    @property
    def is_unseen_roll(self) -> bool:
        """Whether it rolled for an action or a table, of which the players have seen nothing."""
        calls = calls_in(self.record["trace"])
        has_rolls = any(call.get("name") != "order" and call.get("of") != "input" for call in calls)
        is_unseen = not (self.was_shown or seen_rolls(self.record))
        return "replay" in self.record and bool(self.record["dice"]) and has_rolls and is_unseen


class BrokenOff(NamedTuple):
    """An action that was cut short in its own time, and can be taken again."""

    command: TakeAction
    starts_again: bool
    """Whether its time then begins anew."""


class Halt(NamedTuple):
    """What needs the referee, and the time that was still to pass."""

    reasons: list[Any]
    """As in `Stop`."""
    has_arrivals: bool
    rows: list[Json]
    """What was rolled on tables."""
    rounds_left: int
    time_left: Text
    broken_off: BrokenOff | None


class LastRolls(NamedTuple):
    """The latest rolls on tables, and the names of the creatures that have been added since."""

    rolls: list[Json]
    met: list[str]


def verb_of(record: CommandRecord, line: str) -> str:
    """Return an entry's verb. In formats 1 and 2 only its line has that, perhaps cut short or after `secretly`."""
    if "command" in record:
        return record["command"]
    if is_of_an_action(record):
        return "do"
    words = line.split()[1:] if "secret" in record else line.split()
    verbs = verbs_starting(words[0]) if words else []
    return verbs[0] if verbs else "roll"


class LogView:
    """Reads the log for one page."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._history = session.history

    def entries(self) -> Iterator[ShownEntry]:
        """Yield the entries that stand and have not been amended, newest first."""
        for entry in self._history.current(brief=True):
            fingerprint = hash((entry.number, entry.line, entry.record_text, entry.patch_text, entry.was_shown))
            yield ShownEntry(entry.number, entry.line, entry.record, entry.was_shown, fingerprint)

    def left_to_the_referee(self, since: int) -> Iterator[tuple[int, str]]:
        """Yield the number and the player of each later action that passed time, or of which players saw nothing.

        Anything may have turned up in that time. Whether it did has no bearing here, since that may be a secret.
        """
        for entry in takewhile(lambda entry: entry.number > since, self.entries()):
            record = entry.record
            if "by" in record and entry.is_action and (record["clock"] or not seen_rolls(record)):
                yield entry.number, record["by"]

    def commands_since(self, number: int) -> int:
        """Return how many commands must be undone to take back an entry."""
        later = takewhile(lambda entry: entry.number > number, self._history.entries(brief=True))
        return 1 + sum(FOLLOWS not in entry.record for entry in later)

    def undone(self) -> tuple[ShownEntry, int] | None:
        """Return the entry that would be put back first, and how many commands could be."""
        undone = self._history.undone()
        if undone is None:
            return None
        return ShownEntry(undone.first.number, undone.first.line, undone.first.record), undone.count

    def _recent(self) -> Iterator[LogEntry]:
        return islice(self._history.current(brief=True), MOST_LOOKED_BACK)

    def halt(self) -> Halt | None:
        """Return what the latest command stopped for; or what is left to do, which stays until other time is passed."""
        has_met = False
        for place, entry in enumerate(self._recent()):
            record = entry.record
            halt = self._halt(entry)
            if place == 0 and (halt.reasons or halt.rows):
                return halt
            if self._session.engine.world.fight:
                return None
            if halt.has_arrivals and not has_met:
                return halt
            has_met |= bool(_newcomers(record))
            if halt.rounds_left or halt.broken_off:
                return halt._replace(reasons=[], has_arrivals=False, rows=[])
            if record.get("clock") and verb_of(record, entry.line) in ("pass", "do"):
                return None
        return None

    def broken_off(self) -> TakeAction | None:
        """Return the action that was cut short, for as long as it can be taken again."""
        halt = self.halt()
        return halt.broken_off.command if halt and halt.broken_off else None

    def _halt(self, entry: LogEntry) -> Halt:
        engine = self._session.engine
        stop = stop_in(entry.record, self._session.ruleset)
        left = max(0, stop.until - engine.world.clock)
        is_unfinished = stop.broke_off_an_action and (left or stop.came_before_any_time)
        broken_off = self._broken_off_in(entry) if is_unfinished else None
        time_left = engine.spelled(left) if left else {}
        rows = list(table_rolls(entry.record["trace"]))
        return Halt(stop.reasons, stop.has_arrivals, rows, left, time_left, broken_off)

    def _broken_off_in(self, entry: LogEntry) -> BrokenOff | None:
        """Return an entry's action, if it lets time pass in its midst, so that an event can cut it short."""
        name = action_in(entry.record)
        action = self._session.ruleset.actions.get(name)
        command = stored_command(self._session, entry) if action and waits_of(action) else None
        if not (action and isinstance(command, TakeAction)):
            return None
        return BrokenOff(replace(command, action=name), starts_again=not goes_on_from_a_stop(action))

    def headlines(self) -> list[Text]:
        """Return the game's headlines for what the latest command came to."""
        latest = next(self._recent(), None)
        calls = list(calls_at_any_depth(latest.record["trace"])) if latest else []
        headlines = self._session.ruleset.screen.headlines.values()
        return [headline.say for headline in headlines if any(_makes(headline, call) for call in calls)]

    @cached_property
    def last_rolls(self) -> LastRolls:
        """The latest rolls on tables, unless play has moved on from them."""
        met: list[str] = []
        for entry in self._recent():
            record = entry.record
            if rolls := list(table_rolls(record["trace"])):
                return LastRolls(rolls, met)
            if record.get("clock") or record["fight"] or is_of_an_action(record):
                break
            met += _newcomers(record)
        return LastRolls([], [])


def _makes(headline: Headline, call: Json) -> bool:
    if call.get("action") != headline.action:
        return False
    came_to = {call["outcome"], *(name for name, value in call["results"].items() if value)}
    return came_to.issuperset(headline.has) and came_to.isdisjoint(headline.lacks)


def _newcomers(record: CommandRecord) -> list[str]:
    return [change["name"] for change in record["changes"] if "added" in change and change["kind"] == "creature"]

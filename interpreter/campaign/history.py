"""Reads the log, newest entry first, a few at a time. No lock is held in between, so a long look holds nobody up."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..messages import Json, M, stored
from .records import CommandRecord, is_of_an_action, public
from .store.database import CampaignStore, RawEntry, transaction, trusting
from .store.log import FOLLOWS, TURN, turn_of_row
from .store.patches import BEFORE, Patch, restored

FIRST_READ, LATER_READS, MOST_UNDONE = 40, 500, 200
LONG_RECORD = 100_000
"""Characters of JSON, above which a record is cut short for a screen."""
KEPT_AT_EACH_END = 50


@dataclass(frozen=True)
class LogEntry:
    """An entry that stands."""

    number: int
    at: str
    line: str
    record: CommandRecord
    amended_by: int | None
    """The later entry that has taken its place, if one has."""
    was_shown: bool
    """Whether the referee has shown its rolls to the players."""
    record_text: str
    patch_text: str

    def patch(self) -> Patch:
        patch: Patch = json.loads(self.patch_text)
        return patch

    def json(self) -> Json:
        """Return the entry as `log` gives it."""
        data = {"number": self.number, "at": self.at, "line": self.line, **public(self.record)}
        if self.amended_by or is_of_an_action(self.record):
            data["amended_by"] = self.amended_by
        return data


@dataclass(frozen=True)
class Undone:
    """What `redo` would put back: the first entry, and how many commands there are."""

    first: LogEntry
    count: int


class History:
    """The log as it stood when a campaign was opened."""

    def __init__(self, path: str, store: CampaignStore, turn_row: Json | None) -> None:
        self._path = path
        self._store: CampaignStore | None = store
        self._turn_row = turn_row
        self._latest: list[RawEntry] = []
        self._undone: list[RawEntry] = []

    def let_go_of_the_file(self) -> None:
        """Read the latest entries now, so that they fit the state. Earlier ones are read when they are wanted."""
        assert self._store
        self._latest, self._undone = self._store.raw_latest(FIRST_READ), self._store.raw_undone(MOST_UNDONE)
        self._store = None

    def entries(self, brief: bool = False) -> Iterator[LogEntry]:
        """Yield the entries that stand, newest first. `brief` records are for screens: shared, and never very long."""
        turn_row = self._turn_row
        successors: dict[int, int] = {}
        shown: set[int] = set()
        former_amendment = None
        with trusting(self._path):
            for raw in self._raw_entries():
                record = _brief(raw.reply) if brief else json.loads(raw.reply)
                if record["fight"] is True:
                    record = record | {"fight": turn_of_row(turn_row or {})}
                if "amends" in record:
                    successors[record["amends"]] = raw.number
                if "call" in record:  # In formats 1 and 2, an amendment is of the action before it.
                    if former_amendment:
                        successors[raw.number] = former_amendment
                    former_amendment = raw.number if record["call"]["amends"] else None
                if "shows" in record:
                    shown.add(record["shows"])
                # An entry that was shown and then played again has its own copy of what was shown.
                was_shown = raw.number in shown or ("shown" in record and "shows" not in record)
                amended_by = successors.get(raw.number)
                yield LogEntry(raw.number, raw.at, raw.line, record, amended_by, was_shown, raw.reply, raw.patch)
                if f'"{TURN}":' in raw.patch and TURN in (patch := json.loads(raw.patch)):
                    turn_row = restored(patch[TURN][BEFORE], turn_row)

    def current(self, brief: bool = False) -> Iterator[LogEntry]:
        """Yield the entries that stand and have not been amended, newest first."""
        return (entry for entry in self.entries(brief) if not entry.amended_by)

    def undone(self) -> Undone | None:
        if not self._undone:
            return None
        with trusting(self._path):
            first = self._undone[0]
            record = _brief(first.reply) | {"fight": None}
            count = sum(FOLLOWS not in _brief(raw.reply) for raw in self._undone)
            entry = LogEntry(first.number, first.at, first.line, record, None, False, first.reply, first.patch)
            return Undone(entry, count)

    def _raw_entries(self) -> Iterator[RawEntry]:
        batch = self._store.raw_latest(FIRST_READ) if self._store else self._latest
        yield from batch
        has_more = len(batch) == FIRST_READ
        while has_more:
            batch = self._read_before(batch[-1].number)
            yield from batch
            has_more = len(batch) == LATER_READS

    def _read_before(self, number: int) -> list[RawEntry]:
        if self._store:
            return self._store.raw_before(number, LATER_READS)
        with transaction(self._path, writes=False) as store:
            return store.raw_before(number, LATER_READS)


def _brief(text: str) -> Any:
    return _cut_short(text) if len(text) > LONG_RECORD else _decoded(text)


_decoded = lru_cache(maxsize=256)(json.loads)


@lru_cache(maxsize=16)
def _cut_short(text: str) -> Any:
    """Return a very long record, as of `roll 99999d6`, with only the two ends of each of its long lists."""
    whole = json.loads(text)
    record = _with_short_lists(whole)
    if record != whole:
        record["trace"].append({"kind": "moment", "say": stored(M("This is too long to show whole."))})
    return record


def _with_short_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: inner if key == "replay" else _with_short_lists(inner) for key, inner in value.items()}
    if isinstance(value, list):
        is_long = len(value) > 2 * KEPT_AT_EACH_END
        kept = value[:KEPT_AT_EACH_END] + value[-KEPT_AT_EACH_END:] if is_long else value
        return [_with_short_lists(inner) for inner in kept]
    return value

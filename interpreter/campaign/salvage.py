"""Makes a sound campaign of what can still be read in a damaged one.

The present state has to be whole. Rules that cannot be read are taken from their files. Every entry of the log that
can be read is kept, but undo stops at the latest gap, since the changes before it no longer lead to the present.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ..messages import BadFile, Error, M
from ..play.rows import world_of
from .active_rules import ActiveRules
from .history import SEALED
from .patches import Rows, patched
from .store import NOT_AS_WRITTEN, CampaignStore, Entry, connect, creation

UNREADABLE = (sqlite3.Error, *NOT_AS_WRITTEN)
WAYS_THROUGH_THE_LOG = (
    "SELECT number FROM log INDEXED BY log_by_status ORDER BY status, number",
    "SELECT number FROM log NOT INDEXED ORDER BY number",
    "SELECT number FROM log NOT INDEXED ORDER BY number DESC",
)
"""Each stops at the first damaged page that it meets."""


class Salvaged(NamedTuple):
    entries_kept: int
    entries_lost: int


def salvage(damaged: str, target: str, cached: bool) -> Salvaged:
    """Write what can be read of one campaign as a new one."""
    try:
        with closing(connect(damaged)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Or a file that was cut short is not read at all.
            old = CampaignStore(connection)
            rows, latest_rules = old.rows(), old.latest_rules()
            world_of(rows)
            editions, entries = _readable_rules(old), _readable_entries(old)
        reference, digest = rows["rules"]["ruleset"], rows["rules"]["digest"]
        if digest not in editions:
            editions[digest] = ActiveRules(damaged, cached).live(reference).sources()
    except (*UNREADABLE, Error):
        hint = M("go back to a backup: rules campaign restore-backup {file}", file=damaged)
        raise BadFile.whole(damaged, M("too much of the campaign is damaged to repair or export it"), hint) from None
    with creation(target) as new:
        new.write({key: [None, row] for key, row in rows.items()}, 1)
        for digest, sources in editions.items():
            new.keep_rules(digest, sources)
        for reference, digest in latest_rules.items():
            if digest in editions:
                new.set_latest_rules(reference, digest)
        for entry in _with_sound_undo(entries, rows):
            new.insert(entry)
    lost = entries.count(None)
    return Salvaged(len(entries) - lost, lost)


def _readable_rules(store: CampaignStore) -> dict[str, Any]:
    """Return the rule files that can be read, by their digest."""
    editions = {}
    for digest in _first_column(store, "SELECT digest FROM rules ORDER BY digest"):
        with suppress(*UNREADABLE):
            editions[digest] = store.rules(digest)
    with suppress(*UNREADABLE):  # For when it is their index that is damaged.
        for digest, sources in store.execute("SELECT digest, sources FROM rules NOT INDEXED"):
            editions[digest] = json.loads(sources)
    return editions


def _first_column(store: CampaignStore, query: str) -> Iterator[Any]:
    with suppress(sqlite3.Error):
        for (value,) in store.execute(query):
            yield value


def _readable_entries(store: CampaignStore) -> list[Entry | None]:
    """Return the whole log, oldest first, with None for each entry that cannot be read."""
    numbers = [number for query in WAYS_THROUGH_THE_LOG for number in _first_column(store, query)]
    last = max((number for number in numbers if isinstance(number, int)), default=0)
    entries: list[Entry | None] = []
    for number in range(1, last + 1):
        try:
            entries.append(store.entry(number))
        except UNREADABLE:
            entries.append(None)
    return entries


def _with_sound_undo(entries: list[Entry | None], present: Rows) -> Iterator[Entry]:
    """Yield the readable entries. Those beyond a gap can no longer be undone or redone."""
    rows: Rows | None = present
    for entry in reversed(entries):
        if entry is None:
            rows = None
        elif entry.status == "done":
            rows = _rows_before(entry, rows)
            yield entry if rows else _sealed(entry)
    last_done = max((entry.number for entry in entries if entry and entry.status == "done"), default=0)
    can_redo = None not in entries[last_done:]
    for entry in entries:
        if entry and entry.status != "done":
            yield entry if can_redo else entry._replace(status="dropped")


def _rows_before(entry: Entry, after: Rows | None) -> Rows | None:
    """Return the rows as an entry found them, or None if it does not lead to those `after`."""
    with suppress(*NOT_AS_WRITTEN):
        if after:
            before = patched(after, entry.patch, 0)
            if patched(before, entry.patch, 1) == after:
                return before
    return None


def _sealed(entry: Entry) -> Entry:
    reply = {key: value for key, value in entry.reply.items() if key != "call"}
    return entry._replace(reply=reply | {"fight": None, SEALED: True}, patch={})

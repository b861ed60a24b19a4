"""Makes a sound campaign of what can still be read in a damaged one, and in its backups.

The present state has to be whole. Every entry of the log that can be found is kept, but undo stops at the latest gap,
since the changes before it no longer lead to the present.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from ...messages import BadFile, Error, M
from ...play.rows import world_of
from .active_rules import ActiveRules, digest_of
from .backups import backups_of
from .database import NOT_AS_WRITTEN, SPENT_IDS, CampaignStore, Entry, connect, creation, go_back_hint
from .log import SEALED
from .patches import AFTER, BEFORE, Rows, patched
from .rule_texts import StoredSources, whole_sources

UNREADABLE = (sqlite3.Error, *NOT_AS_WRITTEN)
LAST_NUMBER = "SELECT number FROM log NOT INDEXED ORDER BY number DESC LIMIT 1"
WAYS_THROUGH_THE_LOG = (
    "SELECT number FROM log INDEXED BY log_by_status ORDER BY status, number",
    "SELECT number FROM log NOT INDEXED ORDER BY number",
    LAST_NUMBER,
)
"""Each stops at the first damaged page that it meets."""


class Remains(NamedTuple):
    """What can be read of a file's log."""

    entries: dict[int, Entry]
    last_number: int
    """The highest that was seen, though its entry may be lost."""
    has_its_end: bool


class Salvaged(NamedTuple):
    """How much of the log a repair kept."""

    entries_kept: int
    entries_lost: int
    may_lack_its_end: bool
    """Whether more entries may have come after the last that is known of."""


def salvage(damaged: str, target: str, cached: bool) -> Salvaged:
    """Write what can be read of one campaign as a new one."""
    try:
        with closing(connect(damaged)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Or a file that was cut short is not read at all.
            old = CampaignStore(connection)
            rows, latest_rules, remains = old.rows(), old.latest_rules(), _remains(old)
            rules = _rules_that_remain(old, _rules_in_backups(damaged))
            spent_ids = old.row(SPENT_IDS)
        world_of(rows)
        for backup in backups_of(damaged):
            with suppress(sqlite3.Error), closing(connect(backup.path)) as connection:
                remains = _filled_in(remains, _remains(CampaignStore(connection)))
        reference, digest = rows["rules"]["ruleset"], rows["rules"]["digest"]
        if digest not in rules:  # The file's rules are those that play would go on under anyway.
            rules[digest] = ActiveRules(damaged, cached).live(reference).sources()
    except (*UNREADABLE, Error):
        message = M("too much of the campaign is damaged to repair or export it")
        raise BadFile.whole(damaged, message, go_back_hint(damaged)) from None
    log = [remains.entries.get(number) for number in range(1, remains.last_number + 1)]
    with creation(target) as new:
        new.write({key: [None, row] for key, row in rows.items()}, AFTER)
        if spent_ids or None in log or not remains.has_its_end:  # What is lost may have used ids.
            new.spend_ids()
        for digest, sources in rules.items():
            new.keep_rules(digest, sources)
        for reference, digest in latest_rules.items():
            if digest in rules:
                new.set_latest_rules(reference, digest)
        for entry in _with_sound_undo(log, rows):
            new.insert(entry)
    return Salvaged(len(remains.entries), log.count(None), not remains.has_its_end)


def _rules_in_backups(path: str) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for backup in backups_of(path):
        with suppress(sqlite3.Error), closing(connect(backup.path)) as connection:
            rules |= _sound_rules(_readable_rules(CampaignStore(connection)))
    return rules


def _rules_that_remain(store: CampaignStore, in_backups: dict[str, Any]) -> dict[str, Any]:
    """Return the text of rule files, by its digest. A file's own may be stored as edits of those `in_backups`."""
    return _sound_rules(_readable_rules(store) | in_backups) | in_backups


def _remains(store: CampaignStore) -> Remains:
    numbers = [number for query in WAYS_THROUGH_THE_LOG for number in _first_column(store, query)]
    last_number = max((number for number in numbers if isinstance(number, int)), default=0)
    entries = {}
    for number in range(1, last_number + 1):
        with suppress(*UNREADABLE):
            if entry := store.entry(number):
                entries[number] = entry
    has_its_end = any(_is_read_through(store, query) for query in (WAYS_THROUGH_THE_LOG[0], LAST_NUMBER))
    return Remains(entries, last_number, has_its_end)


def _readable_rules(store: CampaignStore) -> dict[str, Any]:
    stored = {}
    for digest in _first_column(store, "SELECT digest FROM rules ORDER BY digest"):
        with suppress(*UNREADABLE):
            (text,) = store.execute("SELECT sources FROM rules WHERE digest = ?", [digest]).fetchone()
            stored[digest] = json.loads(text)
    with suppress(*UNREADABLE):  # For when it is their index that is damaged.
        for digest, text in store.execute("SELECT digest, sources FROM rules NOT INDEXED"):
            stored[digest] = json.loads(text)
    return stored


def _sound_rules(stored: dict[str, Any]) -> dict[str, StoredSources]:
    """Return the whole text of those rules that still have their digest."""
    sound = {}
    for digest, sources in stored.items():
        with suppress(*UNREADABLE):
            whole = whole_sources(sources, stored.__getitem__)
            if digest_of(whole) == digest:
                sound[digest] = whole
    return sound


def _first_column(store: CampaignStore, query: str) -> Iterator[Any]:
    with suppress(sqlite3.Error):
        for (value,) in store.execute(query):
            yield value


def _is_read_through(store: CampaignStore, query: str) -> bool:
    try:
        store.execute(query).fetchall()
    except sqlite3.Error:
        return False
    return True


def _filled_in(remains: Remains, backup: Remains) -> Remains:
    """Return the remains with what a backup has of their gaps. Its log is used only if it tells the same story."""
    pairs = [(entry, remains.entries[number]) for number, entry in backup.entries.items() if number in remains.entries]
    if any((earlier.at, earlier.line) != (later.at, later.line) for earlier, later in pairs):
        return remains
    last_number = remains.last_number if remains.has_its_end else max(remains.last_number, backup.last_number)
    found = {number: entry for number, entry in backup.entries.items() if number <= last_number}
    return remains._replace(entries=found | remains.entries, last_number=last_number)


def _with_sound_undo(log: list[Entry | None], present: Rows) -> Iterator[Entry]:
    """Yield the entries that were found. Those beyond a gap can no longer be undone or redone."""
    rows: Rows | None = present
    for entry in reversed(log):
        if entry is None:
            rows = None
        elif entry.status == "done":
            rows = _rows_before(entry, rows)
            yield entry if rows else _sealed(entry)
    last_done = max((entry.number for entry in log if entry and entry.status == "done"), default=0)
    can_redo = None not in log[last_done:]
    for entry in log:
        if entry and entry.status != "done":
            yield entry if can_redo and entry.number > last_done else entry._replace(status="dropped")


def _rows_before(entry: Entry, after: Rows | None) -> Rows | None:
    """Return the rows as an entry found them, or None if it does not lead to those `after`."""
    with suppress(*NOT_AS_WRITTEN):
        if after:
            before = patched(after, entry.patch, BEFORE)
            if patched(before, entry.patch, AFTER) == after:
                return before
    return None


def _sealed(entry: Entry) -> Entry:
    """Return an entry that can only be read. Amending it, or showing its order of fight, would need its patch."""
    reply = {key: value for key, value in entry.reply.items() if key not in ("call", "replay")}
    return entry._replace(reply=reply | {"fight": None, SEALED: True}, patch={})

"""A whole campaign as YAML, and back.

Each row and each entry is one line of JSON, which is YAML too. So a campaign of any size is quick to write and read.
A file that another tool has laid out anew is still read, by the general parser.
"""

import json
import sqlite3
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Any

from ...files.text import decode, read_bytes
from ...files.yaml_reader import yaml_events
from ...messages import BadFile, M, Position, Problem
from ...play.rows import world_of
from .active_rules import ActiveRules, latest_digest
from .database import (
    FORMAT,
    LATEST_RULES,
    NOT_AS_WRITTEN,
    SPENT_IDS,
    STATUSES,
    CampaignStore,
    Entry,
    creation,
    too_new,
    transaction,
    trusting,
)
from .patches import patched

HEADER = "# An arbitro campaign. To play it: rules campaign import NEW.campaign THIS.yaml"
SECTIONS = ("state", "rules", "log")
Item = tuple[int, str, Any]
"""A line number, a section, and a value."""


def exported(path: str) -> Iterator[str]:
    """Yield the lines of a campaign's export, from a temporary file, so that a slow reader does not hold up play."""
    with tempfile.TemporaryFile("w+", encoding="ascii", newline="\n") as spool:
        with closing(_lines(path)) as lines:
            spool.writelines(line + "\n" for line in lines)
        spool.seek(0)
        yield from (line[:-1] for line in spool)


def _lines(path: str) -> Generator[str, None, None]:
    with transaction(path, writes=False) as store, trusting(path):
        yield from (HEADER, f"format: {FORMAT}", "state:")
        yield from (_line({"key": key, "row": row}) for key, row in store.rows().items())
        if latest := store.latest_rules():
            yield _line({"key": LATEST_RULES, "row": latest})
        if spent_ids := store.row(SPENT_IDS):
            yield _line({"key": SPENT_IDS, "row": spent_ids})
        yield "rules:"
        yield from (_line({"digest": digest, "sources": sources}) for digest, sources in store.all_rules())
        yield "log:"
        yield from (_line(entry._asdict()) for entry in store.everything())
        yield "complete: true"


def _line(data: Any) -> str:
    """Return one item of a list. It is ASCII, so that no shell or editor can spoil it on the way."""
    return "  - " + json.dumps(data).replace("\x7f", "\\u007f")


def import_into(path: str, source: str, cached: bool) -> None:
    text = decode(read_bytes(source, source, None))
    try:
        _fill(path, source, _items(text.split("\n")), cached)
    except _OtherLayout:
        _fill(path, source, _parsed(source, text), cached)


class _OtherLayout(Exception):
    """The export is not one line of JSON for each item, so it needs the general parser."""


def _items(lines: Iterable[str]) -> Iterator[Item]:
    section = ""
    try:
        for number, line in enumerate(lines, 1):
            key, _, value = line.partition(":")
            if line.startswith("  - ") and section:
                yield number, section, json.loads(line[4:])
            elif key in SECTIONS and not value.strip():
                section = key
            elif key in ("format", "complete"):
                yield number, key, json.loads(value)
            elif line.strip() and not line.startswith("#"):
                raise _OtherLayout
    except json.JSONDecodeError:
        raise _OtherLayout from None


def _parsed(source: str, text: str) -> list[Item]:
    from ...files.yaml_dialect import python_parser

    try:
        for event in yaml_events(text):
            if type(event).__name__ == "AliasEvent":  # An export has none, and they can multiply without end.
                raise ValueError(event.anchor)
        data = python_parser().load(text)
        items: list[Item] = []
        for key, value in data.items():
            members = (value or ()) if key in SECTIONS else [value]
            items += [(1, key, member) for member in members]
        return items
    except Exception as error:  # The parser raises several kinds.
        raise _not_an_export(source, getattr(getattr(error, "problem_mark", None), "line", 0) + 1) from None


def _fill(path: str, source: str, items: Iterable[Item], cached: bool) -> None:
    with creation(path) as store:
        seen, line = set(), 1
        try:
            for line, section, value in items:  # noqa: B007
                seen.add(section)
                _take(store, source, section, value)
            if not seen >= {"format", "complete"}:
                message = M("this is not the whole of an exported campaign")
                raise BadFile([Problem(Position(source, line), message, M("export it again"))])
            _verify(store, ActiveRules(path, cached))
        except (*NOT_AS_WRITTEN, sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise _not_an_export(source, line) from None


def _take(store: CampaignStore, source: str, section: str, value: Any) -> None:
    if section == "format" and value > FORMAT:
        raise too_new(source, value)
    if section == "state":
        store.write({value["key"]: [None, value["row"]]}, 1)
    elif section == "rules":
        store.keep_rules(value["digest"], value["sources"])
    elif section == "log":
        entry = Entry(**value)
        if entry.status not in STATUSES or not {"trace", "changes", "dice"} <= entry.reply.keys():
            raise ValueError(entry.number)
        store.insert(entry._replace(at=str(entry.at)))
    elif section not in ("format", "complete"):
        raise KeyError(section)


def _verify(store: CampaignStore, active_rules: ActiveRules) -> None:
    """Check an import: the state must load, and undo and redo must lead from it through every entry without a seam."""
    present = store.rows()
    world_of(present)
    for digest in {present["rules"]["digest"], latest_digest(store, present["rules"])}:
        active_rules.carried(store, digest)
    for entries, side in ((store.latest(), 1), (store.undone(), 0)):
        rows = present
        for entry in entries:
            beyond = patched(rows, entry.patch, 1 - side)
            if patched(beyond, entry.patch, side) != rows:
                raise ValueError(entry.number)
            rows = beyond


def _not_an_export(source: str, line: int) -> BadFile:
    return BadFile(
        [Problem(Position(source, line), M("this is not a campaign as `export` wrote it"), M("export it again"))]
    )

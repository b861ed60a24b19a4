"""Writes the log: a new entry, and undo and redo."""

from datetime import datetime
from typing import Any, TypedDict

from ...messages import BadCall, Json, M
from ...play.descriptions import Turn
from .database import CampaignStore, Entry
from .patches import AFTER, Rows, patch_between

TURN = "turn"
"""The row with the order of the fight as it was last shown. A logged reply points to it, rather than repeat it."""
SEALED = "sealed"
"""Marks the reply of an entry that cannot be undone, since a repair found a gap in the log after it."""
FOLLOWS = "follows"
"""Marks the reply of an entry that was played again after an amendment. It is undone and redone with that one."""


class TurnedLine(TypedDict):
    """An entry that was undone or redone."""

    number: int
    line: str


def append(store: CampaignStore, line: str, reply: Json, before: Rows, after: Rows) -> tuple[int, Rows]:
    """Log a command that took the world from one state to another. Return its number, and the rows as stored."""
    reply = reply | {"trace": [_abridged(record) for record in reply["trace"]]}
    if reply["fight"]:
        after = after | {TURN: _turn_row(reply["fight"])}
        reply["fight"] = True
    elif after["world"]["fight"] and TURN in before:
        after = after | {TURN: before[TURN]}
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    return store.append(now, line, reply, patch_between(before, after)), after


def _turn_row(turn: Turn) -> Json:
    """Return a turn with the states of its goes apart, since they change at every go and the rest seldom does."""
    order = [{key: value for key, value in go.items() if key != "state"} for go in turn["order"]]
    return {**turn, "order": order, "states": [go["state"] for go in turn["order"]]}


def turn_of_row(row: Json) -> Json:
    order = [go | {"state": state} for go, state in zip(row["order"], row["states"], strict=True)]
    return {key: value for key, value in row.items() if key != "states"} | {"order": order}


def _abridged(record: Any) -> Any:
    """Return a record of a trace without the modifiers and steps that did not happen."""
    if record["kind"] == "step":
        return record | {key: [part for part in record[key] if part["applied"]] for key in ("modifiers", "then")}
    if "trace" in record:
        return record | {"trace": [_abridged(inner) for inner in record["trace"] if inner["kind"] != "skipped"]}
    return record


def last_serial(store: CampaignStore, present: Rows) -> int:
    """Return the highest number that an id has had, counting the entries that are undone.

    Every command starts from it and stores it, so it is not lost when those entries are dropped.
    """
    undone_worlds = (patch["world"][AFTER] for patch in store.undone_patches() if "world" in patch)
    last_undone = next(undone_worlds, None) or present["world"]
    return max(int(present["world"]["serial"]), int(last_undone["serial"]), store.spent_serial())


def undo(store: CampaignStore, count: int) -> list[TurnedLine]:
    """Take back up to so many commands, and return them."""
    lines: list[TurnedLine] = []
    while len(lines) < count and (entry := next(store.latest(), None)):
        if SEALED in entry.reply:
            if lines:
                break
            raise BadCall(M("undo stops here, since the file was repaired and part of its log was lost"))
        store.turn_over(entry)
        if FOLLOWS not in entry.reply:
            lines.append(_line_of(entry))
    if not lines:
        raise BadCall(M("there is nothing to undo").coded("nothing_to_undo"))
    return lines


def redo(store: CampaignStore, count: int) -> list[TurnedLine]:
    """Put back up to so many commands that were undone, and return them."""
    lines: list[TurnedLine] = []
    while entry := next(store.undone(), None):
        if FOLLOWS not in entry.reply:
            if len(lines) == count:
                break
            lines.append(_line_of(entry))
        store.turn_over(entry)
    if not lines:
        raise BadCall(M("there is nothing to redo").coded("nothing_to_redo"))
    return lines


def _line_of(entry: Entry) -> TurnedLine:
    return {"number": entry.number, "line": entry.line}

"""Reads an entry's command and dice back from the log, in whichever format it was written."""

import re
from itertools import islice
from typing import Any, NamedTuple

from ...messages import BadCall, Json, M
from ...ruleset.names.arguments import find_action
from ..history import LogEntry
from ..records import CommandRecord
from ..session import Session
from ..store.database import trusting
from .definitions import Command, Id, TakeAction
from .dice import MEANWHILE, Box, KeptDie, Purpose
from .encoding import decoded
from .values import read_typed, unbounded

MOST_LOOKED_BACK, MOST_SUCCESSORS_SOUGHT = 200, 1000
FORMER_PURPOSE = re.compile(r"(?:(?P<seat>after|\d+)(?:\.(?P<attempt>\d+))?\|)?(?P<rule>[^@]*)(?:@(?P<member>.*))?")
"""As formats 1 and 2 have it, such as `1.0|actions.attack.total@creature4`."""


class StoredDice(NamedTuple):
    """All the chance in an entry."""

    used: list[KeptDie]
    spare: list[KeptDie]
    loose: list[int]
    boxes: dict[Box, list[int]]
    picks: int | None
    takers: list[Id]


def no_such_entry(session: Session, number: int) -> BadCall:
    """Return the error for an entry that does not stand. If it was amended, say which has its place now."""
    successors = {entry.number: entry.amended_by for entry in islice(session.history.entries(), MOST_SUCCESSORS_SOUGHT)}
    latest = number
    while successor := successors.get(latest):
        latest = successor
    message = M("the log has no entry {number}, or it has been amended or undone", number=number)
    hint = M("it is now entry {number}", number=latest) if latest != number else None
    return BadCall(message.coded("no_such_entry"), hint, input="entry")


def from_an_earlier_version(number: int) -> BadCall:
    message = M("entry {number} was written by an earlier version of arbitro, which kept too little", number=number)
    return BadCall(message.coded("too_old"), input="entry")


def stored_command(session: Session, entry: LogEntry) -> Command | None:
    """Return the command of an entry. Formats 1 and 2 kept only actions, and a repair may have lost any."""
    record = entry.record
    with trusting(session.path):
        if "replay" in record:
            command: Command = decoded(record["replay"]["command"])
            return command
        if "call" in record:
            return _former_action(session, record, record["call"])
    return None


def _former_action(session: Session, record: CommandRecord, call: Json) -> TakeAction:
    """Return the command of an action in format 1 or 2, which has its inputs as they were typed."""
    program = session.program
    action = find_action(program.ruleset, program.glossary, call["action"], call["inputs"])
    inputs = {input_.name: input_ for input_ in action.inputs}
    given = {name: text for name, text in call["inputs"].items() if name in inputs}
    added = {name: text for name, text in call.get("added", {}).items() if name in inputs}
    return TakeAction(
        action.name,
        {role: tuple(ids) for role, ids in call["players"].items()},
        {name: read_typed(text, inputs[name], program) for name, text in given.items()},
        {name: (read_typed(text, unbounded(inputs[name]), program),) for name, text in added.items()},
        force=record["forced"],
        is_secret=record.get("secret", False),
    )


def stored_dice(session: Session, record: CommandRecord) -> StoredDice:
    with trusting(session.path):
        return _dice_of_format_3(record) if "replay" in record else _former_dice(record, record["call"])


def _dice_of_format_3(record: CommandRecord) -> StoredDice:
    replay = record["replay"]
    purposes = [Purpose(*members) for count, *members in replay.get("purposes", ()) for _ in range(count)]
    used = [_kept(die, purpose) for die, purpose in zip(record["dice"], purposes, strict=True)]
    spare = [KeptDie(Purpose(*purpose), *rest) for purpose, *rest in replay.get("spare", ())]
    boxes = {Box(*box): faces for box, faces in replay.get("left_in_boxes", ())}
    in_boxes = sum(len(faces) for faces in boxes.values())
    loose = record["unused"][: len(record["unused"]) - in_boxes]
    return StoredDice(used, spare, loose, boxes, replay.get("picks"), replay.get("takers", []))


def _former_dice(record: CommandRecord, call: Json) -> StoredDice:
    knows_seats = "takers" in call
    purposes = call.get("purposes") or [""] * len(record["dice"])
    used = [_kept(die, _former_purpose(text, knows_seats)) for die, text in zip(record["dice"], purposes, strict=True)]
    spare = [_kept(die, _former_purpose(die.get("for") or "", knows_seats)) for die in call["spare"]]
    return StoredDice(used, spare, record["unused"], {}, call["picks"], call.get("takers", []))


def _kept(die: Any, purpose: Purpose) -> KeptDie:
    return KeptDie(purpose, die["sides"], die["face"], die["given"])


def _former_purpose(text: str, knows_seats: bool) -> Purpose:
    found = FORMER_PURPOSE.fullmatch(text)
    assert found
    seat = MEANWHILE if found["seat"] == "after" else int(found["seat"] or 0)
    is_known = knows_seats and found["rule"]
    return Purpose(found["rule"], found["member"] or "", seat if is_known else None, int(found["attempt"] or 0))

"""Amends an entry of the log.

The patches are walked back to the state before the entry. It is played again, and then so is each later entry, from
its stored command and on its own dice. The new entries take the places of the old ones, which stay in the log, so one
undo brings the old ones back. If a later entry cannot be played again, nothing is changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from ...messages import BadCall, Error, M, Refused, stored
from ...runtime.records import Record, SayingRecord
from ..history import LogEntry
from ..parties import REFEREE
from ..records import CommandRecord, is_of_an_action
from ..session import Session
from ..store.database import trusting
from ..store.log import SEALED, TURN
from ..store.patches import BEFORE, patched
from .definitions import Amend, BringCreatures, Command, DiceToKeep, TakeAction
from .dice import DiceSource, EarlierDice
from .encoding import RECORDS
from .log_commands import rolls_to_show
from .mentions import table_rolls
from .playing import FirstTime, Played, play
from .stops import entry_that_would_repeat_time
from .stored_commands import MOST_LOOKED_BACK, from_an_earlier_version, no_such_entry, stored_command, stored_dice

UNDO_INSTEAD = M("`undo` takes it back").coded("what_to_type")


class Rewound(NamedTuple):
    """The campaign as an entry found it."""

    session: Session
    entry: LogEntry
    command: Command
    later: list[LogEntry]
    """The entries to play again after it, oldest first."""


def can_be_amended(record: CommandRecord) -> bool:
    """Return whether an entry has something to amend: it is an action, or it rolled dice and has its command."""
    return is_of_an_action(record) or ("replay" in record and bool(record["dice"]))


def entry_to_amend(session: Session, only_dice: bool) -> int:
    """Return the number of the entry that `amend` means: the latest action, if nothing has changed the world since.

    If `only_dice` are to be corrected, whatever else last changed the world will do, if it rolled any.
    """
    for entry in islice(session.history.current(), MOST_LOOKED_BACK):
        if is_of_an_action(entry.record):
            return entry.number
        # A mere note changes rows too, if it is the first command to store an upgrade.
        if _changes_the_world(entry) and _is_played_again(entry):
            if only_dice and can_be_amended(entry.record):
                return entry.number
            break
    hint = M("`amend --entry N` amends an earlier one, and `undo` takes it back").coded("what_to_type")
    raise BadCall(M("the last command was not an action, so there is nothing to amend").coded("nothing_to_amend"), hint)


def _changes_the_world(entry: LogEntry) -> bool:
    return bool(entry.patch().keys() - {"rules", TURN})


def rewound(session: Session, number: int) -> Rewound:
    """Return the campaign as it was before an entry, and before any that this entry was itself an amendment of."""
    rows = session.rows
    later: list[LogEntry] = []
    target: LogEntry | None = None
    sought = number
    for entry in session.history.entries():
        if (target is None and entry.number < number) or SEALED in entry.record:
            break
        with trusting(session.path):
            rows = patched(rows, entry.patch(), BEFORE)
        if entry.number > number and not entry.amended_by and _is_played_again(entry):
            later.insert(0, entry)
        if len(later) > MOST_LOOKED_BACK:
            raise BadCall(M("entry {number} is too far back to amend", number=number).coded("too_far_back"))
        if entry.number == number and not entry.amended_by:
            target = entry
        if target and sought in (entry.number, entry.amended_by):
            if not _is_an_amendment(entry):
                return _from(session, target, session.at(rows), later)
            sought = entry.number
    raise no_such_entry(session, number)


def _is_an_amendment(entry: LogEntry) -> bool:
    """Return whether an entry began from the state before another. One that follows an amendment began from its own."""
    record = entry.record
    return bool(record["call"]["amends"]) if "call" in record else "amends" in record and "follows" not in record


def _is_played_again(entry: LogEntry) -> bool:
    """Return whether an entry depends on the state. Notes, bare rolls and a mere change of rules stay as they are."""
    if "replay" not in entry.record or entry.record["command"] == "ruleset":
        return is_of_an_action(entry.record) or _changes_the_world(entry)
    return bool(RECORDS[entry.record["replay"]["command"]["is"]].reads_the_world)


def _from(present: Session, entry: LogEntry, before: Session, later: list[LogEntry]) -> Rewound:
    command = stored_command(present, entry)
    if command is None and entry.record["dice"]:
        raise from_an_earlier_version(entry.number)
    if command is None or not can_be_amended(entry.record):
        message = M("entry {number} has no action and no dice to amend", number=entry.number)
        raise BadCall(message.coded("nothing_to_amend"), UNDO_INSTEAD, input="entry")
    return Rewound(before, entry, command, later) if _is_played_again(entry) else Rewound(present, entry, command, [])


def amend(session: Session, amendment: Amend, source: DiceSource) -> list[Played]:
    """Play an entry again as amended, and then the later ones. Return them all, for the log."""
    start = rewound(session, amendment.entry)
    if not isinstance(start.command, TakeAction):
        _check_same_rules(session, start.entry)
    command = replace(
        amendment.action or start.command,
        force=start.command.force or amendment.force,
        is_secret=start.command.is_secret or amendment.is_secret,
        remarks=amendment.remarks,
    )
    first = play(start.session, command, REFEREE, source, _as_amended(start, amendment.keeps, len(source.given.loose)))
    first.record["amends"] = start.entry.number
    if spare := [face for _, _, face, is_given in first.record["replay"].get("spare", ()) if is_given]:
        first.record["trace"].append(
            {"kind": "moment", "say": stored(M("unused dice: {faces}, typed before the amendment", faces=spare))}
        )
    all_played = [first]
    state = start.session
    entries = [start.entry, *start.later]
    for place, (previous, entry) in enumerate(pairwise(entries)):
        state = state.at(all_played[-1].rows)
        if not amendment.force:
            _check_no_time_passes_twice(state, previous, all_played[-1], start.later[place:])
        all_played.append(_play_again(state, entry, source, amendment.force, all_played))
    _carry_over(session, entries, all_played)
    return all_played


def _check_no_time_passes_twice(state: Session, old: LogEntry, new: Played, later: Sequence[LogEntry]) -> None:
    """Refuse a later entry that would have time pass twice, now that an earlier one has been played anew."""
    if entry := entry_that_would_repeat_time(old.record, new.record, later, state.ruleset):
        reason = M(
            "it carried on from where entry {number} stopped, and that time would now pass twice. Undo it first.",
            number=old.number,
        )
        raise _in_the_way(entry, reason, can_be_forced=True)


def _carry_over(session: Session, entries: Sequence[LogEntry], all_played: Sequence[Played]) -> None:
    """Give each new record what its old entry had besides its command: whose it was, and whether it was shown."""
    for entry, played in zip(entries, all_played, strict=True):
        if "by" in entry.record:
            played.record["by"] = entry.record["by"]
        if entry.was_shown:
            played.record["shown"] = rolls_to_show(session.at(played.rows).engine, played.record)


def _as_amended(start: Rewound, keeps: DiceToKeep, typed: int) -> FirstTime:
    """Return what the amended command takes over. Its old dice count as given, so that none is told as rolled now."""
    chance = stored_dice(start.session, start.entry.record)
    corrections = typed if keeps is DiceToKeep.LATER_ONES else 0
    kept = [die._replace(is_given=True) for die in chance.used[corrections:]] + chance.spare
    loose = chance.loose[max(0, corrections - len(chance.used)) :]
    dice = EarlierDice(kept, loose, chance.boxes, corrections, may_change_hands=True)
    changes = start.entry.record["changes"]
    return FirstTime(0, EarlierDice() if keeps is DiceToKeep.NONE else dice, chance.picks, chance.takers, changes)


def _play_again(state: Session, entry: LogEntry, source: DiceSource, force: bool, so_far: Sequence[Played]) -> Played:
    record = entry.record
    command = stored_command(state, entry)
    if command is None or "replay" not in record:
        raise _in_the_way(entry, M("an earlier version of arbitro wrote it"))
    _check_same_rules(state, entry)
    if command.verb == "ruleset":
        raise _in_the_way(entry, M("it changed the rules"))
    if isinstance(command, BringCreatures) and any(next(table_rolls(one.record["trace"]), None) for one in so_far):
        raise _in_the_way(entry, M("it brought in those whom a table named"))
    chance = stored_dice(state, record)
    dice = EarlierDice([*chance.used, *chance.spare], chance.loose, chance.boxes)
    first_time = FirstTime(entry.number, dice, chance.picks, chance.takers, record["changes"])
    try:
        played = play(state, replace(command, force=command.force or force), REFEREE, source, first_time)
    except Error as error:
        if error.input == "dice":
            raise
        raise _in_the_way(entry, error.message, isinstance(error, Refused)) from None
    overruled_before = {refusal["rule"] for refusal in _overruled(record["trace"])}
    for refusal in _overruled(played.record["trace"]):
        if refusal["rule"] not in overruled_before and not force:
            raise _in_the_way(entry, refusal["say"], can_be_forced=True)
    played.record["forced"] = command.force or any(_overruled(played.record["trace"]))
    played.record["amends"], played.record["follows"] = entry.number, True
    return played._replace(line=entry.line)


def _overruled(trace: Sequence[Record]) -> Iterator[SayingRecord]:
    for record in trace:
        if record["kind"] == "forced":
            yield record
        elif record["kind"] == "call":
            yield from _overruled(record["trace"])


def _check_same_rules(session: Session, entry: LogEntry) -> None:
    if entry.record["replay"]["rules"] != session.edition.digest:
        raise _in_the_way(entry, M("the rules have changed since"))


def _in_the_way(entry: LogEntry, reason: object, can_be_forced: bool = False) -> Error:
    message = M(
        "Entry {number} ({line}) cannot be played again, so nothing was changed: {reason}",
        number=entry.number,
        line=entry.line,
        reason=reason,
    ).coded("in_the_way")
    return Refused(message) if can_be_forced else BadCall(message)

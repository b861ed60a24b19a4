"""Dated copies of a campaign, made unasked in a folder beside it.

Each backup is a folder with the campaign and its house rules. A copy is checked before it counts as one, so a damaged
campaign never pushes a sound backup out.
"""

import os
import re
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from ..files.writing import blaming, create_file, drafted
from ..messages import BadFile
from .active_rules import carried_sources
from .rule_files import own_rule_files
from .store import Damaged, backups_folder, check_whole, transaction

TIME_BETWEEN = timedelta(minutes=10)
FEWEST_COMMANDS_BETWEEN = 10
LATEST_KEPT = 3
DAYS_KEPT = 5
MOMENT = "%Y-%m-%d %Hh%Mm%S"
NAME = re.compile(r"(?P<moment>\d{4}-\d\d-\d\d \d\dh\d\dm\d\d) r(?P<revision>\d+)(?P<replaced> replaced)?")


class Backup(NamedTuple):
    made: datetime
    revision: int
    was_replaced: bool
    """It is the campaign as it stood when another took its place. It may be damaged, and is never deleted."""
    path: str

    @property
    def name(self) -> str:
        return os.path.basename(os.path.dirname(self.path))


def backups_of(campaign: str) -> list[Backup]:
    """Return a campaign's backups, newest first."""
    folder = backups_folder(campaign)
    found = []
    with suppress(OSError):
        for name in os.listdir(folder):
            parts = NAME.fullmatch(name)
            path = os.path.join(folder, name, os.path.basename(campaign))
            if parts and os.path.isfile(path):
                made = datetime.strptime(parts["moment"], MOMENT)
                found.append(Backup(made, int(parts["revision"]), bool(parts["replaced"]), path))
    return sorted(found, reverse=True)


def back_up(campaign: str, only_if_due: bool) -> None:
    """Make a backup, unless nothing has been played since the last. Raises Damaged if the campaign is."""
    with transaction(campaign, writes=False) as store:
        revision = store.revision()
        if store.is_empty():
            return
    last = next((backup for backup in backups_of(campaign) if not backup.was_replaced), None)
    if last and (last.revision == revision or (only_if_due and not _is_due(last, revision))):
        return
    _copy(campaign, _new_path(campaign, f"r{revision}"))
    _delete_old(campaign)


def _is_due(last: Backup, revision: int) -> bool:
    """A backup costs by the length of the log, so a long campaign waits for more commands."""
    commands = max(FEWEST_COMMANDS_BETWEEN, revision // 10)
    return abs(datetime.now() - last.made) >= TIME_BETWEEN or abs(revision - last.revision) >= commands


def _new_path(campaign: str, ending: str) -> str:
    name = f"{datetime.now().strftime(MOMENT)} {ending}"
    return os.path.join(backups_folder(campaign), name, os.path.basename(campaign))


def _copy(campaign: str, path: str) -> None:
    folder = os.path.dirname(path)
    with blaming(folder):
        try:
            os.makedirs(folder)
        except FileExistsError:  # Another program is making this very backup.
            return
        try:
            with drafted(path) as draft:
                with transaction(campaign, writes=False) as store:
                    store.copy_to(draft)
                _check_copy(draft, campaign)
                with transaction(draft, writes=False) as store:
                    rule_files = own_rule_files(*carried_sources(store))
                for rule_file in rule_files:
                    create_file(os.path.join(folder, os.path.basename(rule_file.path)), rule_file.text)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def _check_copy(copy: str, campaign: str) -> None:
    try:
        check_whole(copy)
    except Damaged:
        raise Damaged.of(campaign) from None


def _delete_old(campaign: str) -> None:
    """Keep the latest few, and the last of each of the latest days."""
    backups = [backup for backup in backups_of(campaign) if not backup.was_replaced]
    last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
    kept = {*backups[:LATEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in backups:
        if backup not in kept and not _was_played(backup):
            shutil.rmtree(os.path.dirname(backup.path), ignore_errors=True)


def _was_played(backup: Backup) -> bool:
    """Return whether someone has opened the backup where it stands, and played on."""
    return os.path.isdir(backups_folder(backup.path))


def replace_campaign(campaign: str, replacement: str) -> str | None:
    """Put a copy of another file in a campaign's place. Return where the campaign was set aside, if it was there."""
    aside, revision = None, 0
    with suppress(BadFile), transaction(campaign, writes=False) as store:
        revision = store.revision()
    with blaming(campaign), drafted(campaign) as draft:
        shutil.copyfile(replacement, draft)
        with transaction(draft, writes=True) as store:
            # A page that is still open must not take the new state for the one that it shows.
            store.set_revision(max(revision, store.revision()) + 1)
        if os.path.exists(campaign):
            aside = _set_aside(campaign, revision)
    return aside


def _set_aside(campaign: str, revision: int) -> str:
    paths = (_new_path(campaign, f"r{number} replaced") for number in count(revision))
    aside = next(path for path in paths if not os.path.exists(os.path.dirname(path)))
    os.makedirs(os.path.dirname(aside))
    shutil.copyfile(campaign, aside)
    with suppress(FileNotFoundError):  # SQLite would roll it back into the new file.
        os.replace(f"{campaign}-journal", f"{aside}-journal")
    return aside

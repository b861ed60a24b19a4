"""What is done to a campaign's file as a whole, and so has to work when the campaign does not open."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from glob import escape, glob
from typing import NamedTuple

from ..campaign.store import backups, exports
from ..campaign.store.active_rules import carried_sources
from ..campaign.store.backups import Backup
from ..campaign.store.database import Damaged, backups_folder, check_whole, transaction
from ..campaign.store.rule_files import RuleFile, own_rule_files
from ..campaign.store.salvage import Salvaged, salvage
from ..files.locations import is_path
from ..files.writing import blaming, create_file
from ..messages import BadCall, BadFile, Error, M, Plural, Refused, Text
from .campaigns import Campaign
from .gateway import Gateway

MOMENT_FORMATS = {"en": "%Y-%m-%d %H:%M", "pt": "%d/%m/%Y %H:%M"}


class SoundBackup(NamedTuple):
    backup: Backup
    commands: int
    last_line: str

    @property
    def moment(self) -> Text:
        return {lang: self.backup.made.strftime(form) for lang, form in MOMENT_FORMATS.items()}

    @property
    def description(self) -> M:
        return (
            M("{backup} (from before a restoring)", backup=self._contents)
            if self.backup.was_replaced
            else self._contents
        )

    @property
    def _contents(self) -> M:
        return Plural(
            "{moment}: {count} command, ending with: {line}",
            "{moment}: {count} commands, ending with: {line}",
            self.commands,
            moment=self.moment,
            line=self.last_line[:60],
        )


class Export(NamedTuple):
    lines: Iterator[str]
    warnings: list[M]


class CampaignFile:
    """A campaign's file as a whole. Each method that changes something returns what to tell the referee."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.backups_folder = os.path.abspath(backups_folder(path))

    @property
    def export_name(self) -> str:
        return os.path.splitext(self.path)[0] + "-export.yaml"

    def back_up(self) -> list[M]:
        """Take in any edited rules, and make a backup if anything has changed since the last."""
        try:
            return Gateway(self.path, cache=True).back_up()
        except Error:  # A campaign that does not open says so to whoever opens it.
            return []

    def is_sound(self) -> bool:
        try:
            Campaign(self.path, cache=True)
        except Damaged:
            return False
        return True

    def sound_backups(self) -> list[SoundBackup]:
        """Return those that could be restored, newest first."""
        found = []
        for backup in backups.backups_of(self.path):
            with suppress(BadFile):
                check_whole(backup.path)
                with transaction(backup.path, writes=False) as store:
                    last = next(store.latest(), None)
                    found.append(SoundBackup(backup, store.count_done(), last.line if last else ""))
        return found

    def restore(self, chosen: SoundBackup) -> list[M]:
        """Go back to a backup. A rule file that is gone comes back with it, and one that is there is left alone."""
        said = [M("The campaign is back to {backup}", backup=chosen.description), *self._replace(chosen.backup.path)]
        with transaction(self.path, writes=True) as store:
            store.spend_ids()
            reference, sources = carried_sources(store)
        said.append(M("The rules are now {name}.", name=reference))
        if own_rule_files(reference, sources) and not chosen.backup.was_replaced:
            said.append(M("The rule files of that moment are in {folder}.", folder=os.path.dirname(chosen.backup.path)))
        with suppress(BadCall, Refused):
            said += self.write_rules(self.is_beside)
        return said

    def repair(self) -> list[M]:
        """Put what can be read of a damaged campaign in its place."""
        if self.is_sound():
            raise BadCall(M("the campaign is not damaged, so nothing was done"))
        with self._salvaged() as (sound, kept):
            return [M("The campaign is repaired."), *kept, *self._replace(sound)]

    def export(self) -> Export:
        """Return the campaign as YAML; of a damaged one, all that can be read."""
        with suppress(Damaged):
            return Export(Campaign(self.path, cache=True).export(), [])
        with self._salvaged() as (sound, kept):
            lines = list(exports.exported(sound))
        return Export(iter(lines), [M("The campaign is damaged, and this is all that can be read of it."), *kept])

    @contextmanager
    def _salvaged(self) -> Iterator[tuple[str, list[M]]]:
        """Give the path of a sound copy, and some sentences on what it has."""
        with tempfile.TemporaryDirectory() as folder:
            sound = os.path.join(folder, "salvaged.campaign")
            yield sound, _what_was_kept(salvage(self.path, sound, cached=True))

    def _replace(self, replacement: str) -> list[M]:
        aside = backups.replace_campaign(self.path, replacement, self.is_sound())
        return [M("The file as it was is kept as {file}.", file=aside)] if aside else []

    def missing_rule_files(self) -> list[RuleFile]:
        """Return the files that the campaign carries and cannot find, each with the path where it looks."""
        with transaction(self.path, writes=False) as store:
            carried = own_rule_files(*carried_sources(store))
        folder = os.path.dirname(self.path)
        placed = [file._replace(path=os.path.normpath(os.path.join(folder, file.path))) for file in carried]
        return [file for file in placed if not os.path.lexists(file.path)]

    def is_beside(self, path: str) -> bool:
        """Return whether a path is within the campaign's folder."""
        folder = os.path.realpath(os.path.dirname(self.path))
        return os.path.realpath(path).startswith(os.path.join(folder, ""))

    def write_rules(self, may_write: Callable[[str], bool]) -> list[M]:
        """Write out the rule files that are gone. None is ever overwritten."""
        missing = self.missing_rule_files()
        if not missing:
            hint = M("to get the last good rules back in place of a broken file, rename that file first")
            raise BadCall(M("no rule file of this campaign is missing"), hint)
        for file in missing:
            if not may_write(file.path):
                raise Refused(M("{file} would be written outside the campaign's folder.", file=file.path))
        said = []
        for file in missing:
            with blaming(file.path):
                os.makedirs(os.path.dirname(file.path) or os.curdir, exist_ok=True)
            if create_file(file.path, file.text):
                said.append(M("Wrote {file}.", file=file.path))
        return said


def _what_was_kept(salvaged: Salvaged) -> list[M]:
    kept, lost, may_lack_its_end = salvaged
    if not (lost or may_lack_its_end):
        return [M("The sheets, the clock and the whole log were kept.")]
    said = [M("The sheets and the clock were kept.")]
    if lost:
        said.append(
            M(
                "The log lost {lost} of its {count} entries, and undo stops at the last of those.",
                lost=lost,
                count=lost + kept,
            )
        )
    if may_lack_its_end:
        said.append(M("Any entries of the log after number {number} were lost.", number=lost + kept))
    return said


def update_campaigns_near(rule_file: str, but_for: str = "") -> None:
    """Have the campaigns that may play by a rule file take it in as it is now, so that a copy of any has it too."""
    for campaign in _campaigns_near(rule_file):
        if os.path.realpath(campaign.path) != os.path.realpath(but_for):
            campaign.back_up()


def check_is_not_missed(rule_file: str) -> None:
    """Raise an error if a campaign has lost this rule file, since a new one of that name would replace its rules."""
    for campaign in _campaigns_near(rule_file):
        with suppress(BadFile):
            missing = [os.path.realpath(file.path) for file in campaign.missing_rule_files()]
            if os.path.realpath(rule_file) in missing:
                message = M("{campaign} plays by {file}, which is gone", campaign=campaign.path, file=rule_file)
                raise BadCall(message, M("get it back first: rules campaign write-rules {file}", file=campaign.path))


def _campaigns_near(rule_file: str) -> Iterator[CampaignFile]:
    """Yield those that play by some file, from the rule file's folder, the folder above, and the working folder."""
    own = os.path.dirname(os.path.abspath(rule_file))
    for folder in {own, os.path.dirname(own), os.getcwd()}:
        for path in glob(os.path.join(escape(folder), "*.campaign")):
            if _plays_by_a_file(path):
                yield CampaignFile(path)


def _plays_by_a_file(campaign: str) -> bool:
    with suppress(BadFile, LookupError), transaction(campaign, writes=False) as store:
        rules_row = store.row("rules") or {}
        return is_path(rules_row["ruleset"])
    return False

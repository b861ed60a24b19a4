"""What is being served: a ruleset, or a campaign and the rules in force in it."""

import os
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from ...api.calls import Calls
from ...api.campaign_files import CampaignFile
from ...api.campaigns import Campaign, session_of
from ...api.comparisons import compare
from ...api.games import Game
from ...campaign.session import Session
from ...files.locations import ENDINGS, is_path
from ...files.text import MissingFile
from ...messages import LANGUAGES, BadCall, Error, M, Wording, say
from ...report.results.comparison import Comparison
from ...report.rulebook.additions import AdditionProse
from ...report.rulebook.search import Index
from ...ruleset.check.sheets import Sheets, read_sheets
from ...ruleset.house import differences
from ...ruleset.house.topics import Topics
from ...ruleset.load import loader
from ...ruleset.load.watch import Watch
from ...ruleset.model.records import Ruleset
from ...ruleset.names.glossary import Glossary
from ...runtime.state import Thing
from .background_simulation import BackgroundSimulation

Typed = Mapping[str, Sequence[int]]
"""The faces of real dice, by `Run.taker`."""


def labelled(ruleset: Ruleset) -> Ruleset:
    """The same rules, in the screen's own words."""
    words = {lang: {**ruleset.words.get(lang, {}), **ruleset.screen.words.get(lang, {})} for lang in LANGUAGES}
    return ruleset._replace(words=words)


class ServedRules:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.calls = Calls(ruleset)
        self.game = Game(self.calls)
        self.is_house_rule = len(ruleset.sources) > 1
        self.version = zlib.crc32("\0".join(source.text for source in ruleset.files).encode())
        self.labelled, self.topics = labelled(ruleset), Topics(ruleset)
        self.books = {lang: AdditionProse(self.labelled, lang) for lang in LANGUAGES}
        for book in self.books.values():
            book.topics = self.topics
        self._sheets: dict[tuple[str, int], Sheets | None] = {}

    @cached_property
    def base(self) -> Calls:
        return Calls(loader.restore(self.ruleset.base_files, cached=True))

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self.base, self.calls)._replace(after=self.labelled)

    @cached_property
    def changes(self) -> list[differences.Change]:
        return differences.changes(self.base.ruleset, self.ruleset) if self.is_house_rule else []

    @cached_property
    def index(self) -> Index:
        return Index(self.topics, self.calls.glossary, Glossary(self.labelled.words))

    def sheets_in(self, path: str) -> Sheets | None:
        """None unless the file fits these rules."""
        if (key := (path, os.stat(path).st_mtime_ns)) not in self._sheets:
            try:
                self._sheets[key] = read_sheets(path, path, self.ruleset)
            except Error:
                self._sheets[key] = None
        return self._sheets[key]


class Look(NamedTuple):
    """How things stand at one moment."""

    rules: ServedRules
    error: Error | None
    session: Session | None = None
    revision: int | None = None

    @property
    def playing(self) -> Session:
        if self.session is None:
            raise no_campaign()
        return self.session

    def thing(self, id: str) -> Thing | None:
        present = self.session.engine.world.present() if self.session else ()
        return next((each for each in present if each.id == id), None)

    def troubles(self, lang: str) -> list[Wording]:
        can_be_written_out = self.session and isinstance(self.error, MissingFile)
        if self.error and not can_be_written_out:
            return [self.error.text(lang), say(M("The last good rules are still running."), lang)]
        return self.session.warnings if self.session else []


def no_campaign() -> BadCall:
    usage = M("write rules {command} {usage}", command="serve", usage=M("CAMPAIGN"))
    return BadCall(M("no campaign is being served"), usage)


class ServedGame:
    def __init__(self, target: str) -> None:
        is_a_file = os.path.isfile(target) or (not is_path(target) and "." in target)
        self.is_campaign = target.endswith(".campaign") or (is_a_file and not target.lower().endswith(ENDINGS))
        self.target = target
        self.simulation: BackgroundSimulation | None = None
        self.spare_faces: dict[int | None, Typed] = {}
        """What a group's last action did not need, for an amendment of it. It is under the revision that it made."""
        self._watch = Watch(target, cached=True)
        self._rules = None if self.is_campaign else ServedRules(self._watch.current())
        # One that is damaged is served all the same, since its page offers to mend it.
        if self.is_campaign and CampaignFile(target).is_sound():
            CampaignFile(target).back_up()

    @cached_property
    def campaign(self) -> Campaign | None:
        return Campaign(self.target, cache=True) if self.is_campaign else None

    @contextmanager
    def looking(self) -> Iterator[Look]:
        """The campaign's file is open meanwhile, which holds up whoever would write to it."""
        if self.campaign:
            with session_of(self.campaign) as session:
                rules = self._of(session.program.ruleset)
                yield Look(rules, session.active_rules.watch.error, session, session.store.revision())
            return
        with suppress(Error):
            self._watch.current()
        assert self._watch.good
        yield Look(self._of(self._watch.good), self._watch.error)

    def look(self) -> Look:
        """With the file closed again, so the log is out of reach."""
        with self.looking() as look:
            return look

    def _of(self, ruleset: Ruleset) -> ServedRules:
        rules = self._rules
        if not (rules and rules.ruleset is ruleset):
            rules = self._rules = ServedRules(ruleset)
        return rules

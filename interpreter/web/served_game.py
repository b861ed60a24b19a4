"""What is being served: a ruleset, or a campaign and the rules in force in it."""

import os
import zlib
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ..api.calls import Calls
from ..api.campaigns import Campaign, session_of
from ..api.comparisons import compare
from ..api.games import Game
from ..campaign.session import Session
from ..files.locations import ENDINGS, is_path
from ..messages import Error, M, say
from ..report.comparison import Comparison
from ..ruleset import loader
from ..ruleset.model import Ruleset
from ..ruleset.watch import Watch

MOST_FOLDERS = 200


class ServedRules:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.calls = Calls(ruleset)
        self.game = Game(self.calls)
        self.is_house_rule = len(ruleset.sources) > 1
        self.version = zlib.crc32("\0".join(source.text for source in ruleset.files).encode())

    @cached_property
    def base(self) -> Calls:
        return Calls(loader.restore(self.ruleset.base_files, cached=True))

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self.base, self.calls)


class Look(NamedTuple):
    """How things stand at one moment. The campaign's file is already closed."""

    rules: ServedRules
    error: Error | None
    session: Session | None = None
    revision: int | None = None

    def troubles(self, lang: str) -> list[str]:
        if self.error:
            return [self.error.text(lang), say(M("The last good rules are still running."), lang)]
        return [say(each, lang) for each in self.session.warnings] if self.session else []


class ServedGame:
    def __init__(self, target: str) -> None:
        is_campaign = os.path.isfile(target) and not target.lower().endswith(ENDINGS)
        is_campaign |= not is_path(target) and "." in target or target.endswith(".campaign")
        self.campaign = Campaign(target, cache=True) if is_campaign else None
        self.folders = {os.path.realpath(each) for each in (os.curdir, os.path.dirname(target) or os.curdir)}
        self._watch = Watch(target, cached=True)
        self._rules = None if self.campaign else ServedRules(self._watch.current())

    def look(self) -> Look:
        if self.campaign:
            with session_of(self.campaign) as session:
                return Look(
                    self._of(session.program.ruleset),
                    session.active_rules.watch.error,
                    session,
                    session.store.revision(),
                )
        with suppress(Error):
            self._watch.current()
        assert self._watch.good
        return Look(self._of(self._watch.good), self._watch.error)

    def _of(self, ruleset: Ruleset) -> ServedRules:
        rules = self._rules
        if not (rules and rules.ruleset is ruleset):
            rules = self._rules = ServedRules(ruleset)
        return rules

    def may_read(self, path: str) -> bool:
        """A browser may name only YAML files below the campaign's folder or the one that the server started in."""
        real = os.path.realpath(os.path.expanduser(path.replace("\0", "")))
        return real.lower().endswith(ENDINGS) and any(real.startswith(os.path.join(each, "")) for each in self.folders)

    def sheet_files(self) -> list[str]:
        found = set()
        for top in self.folders:
            for _, (folder, inner, files) in zip(range(MOST_FOLDERS), os.walk(top), strict=False):
                inner[:] = sorted(name for name in inner if name[0] not in "._")
                for path in (os.path.join(folder, name) for name in files if name.lower().endswith(ENDINGS)):
                    with (
                        suppress(OSError, ValueError),
                        open(path if os.path.isfile(path) else os.devnull, "rb") as file,
                    ):
                        if b"\ncreatures:" in b"\n" + file.read(2000):
                            found.add(os.path.relpath(path))
        return sorted(found)

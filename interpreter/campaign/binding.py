"""Which rules a campaign plays by: its rule files as they are now, or else the last good ones, which it carries."""

import hashlib
import os
from typing import Any, NamedTuple

from ..messages import BadFile, Error, Json, M, Wording
from ..play.rules import PlayRules
from ..play.saving import misfits
from ..play.world import World
from ..rolling.program import Program
from ..ruleset import loader
from ..ruleset.files import is_path, locate
from ..ruleset.model import Ruleset, Source
from .store import Store, dumped


class Edition(NamedTuple):
    digest: str
    rules: PlayRules

    def sources(self) -> list[Any]:
        return portable(self.rules.ruleset)


def portable(ruleset: Ruleset) -> list[Any]:
    """The rule files without where they were, so that a campaign is the same on any machine."""
    return [[os.path.basename(each.name), each.text, list(each.parents)] for each in ruleset.sources]


def edition_of(ruleset: Ruleset) -> Edition:
    digest = hashlib.sha256(dumped(portable(ruleset)).encode()).hexdigest()[:32]
    return Edition(digest, PlayRules(Program(ruleset, traced=True, stateful=True)))


def reference_from(campaign: str, reference: str) -> str:
    """A path is kept as seen from the campaign, so that the two can move together."""
    if not is_path(reference):
        return locate(reference)[0].removesuffix(".yaml")
    try:
        relative = os.path.relpath(reference, os.path.dirname(campaign) or ".").replace(os.sep, "/")
    except ValueError:  # Windows has no path from one drive to another.
        return os.path.abspath(reference)
    return relative if is_path(relative) else f"./{relative}"


class Binding:
    def __init__(self, path: str, cached: bool) -> None:
        self.path = path
        self.cached = cached
        self._live: tuple[str, Edition] | None = None
        self._carried: Edition | None = None

    def in_force(self, store: Store, row: Json, world: World) -> tuple[Edition, list[Wording]]:
        """The rules, and a warning if they are not those in the files."""
        try:
            live = self.live(row["ruleset"])
        except Error as error:
            problem = error.problems[0] if isinstance(error, BadFile) else None
            reason = (
                M("{name}: {problem}", name=f"{problem.position.file}:{problem.position.line}", problem=problem.message)
                if problem
                else error.message
            )
            warning = M(
                "The rules cannot be read ({reason}), so the last good ones are in force. Mend the file, or name another with `ruleset`.",
                reason=reason,
            )
            return self.carried(store, row["digest"]), [warning]
        if live.digest == row["digest"] or not (
            lost := list(dict.fromkeys(key for _, key in misfits(world, live.rules.ruleset)))
        ):
            return live, []
        warning = M(
            "The rules no longer fit the stored {fields}, so the last good ones are in force. Mend the file, or let those values go with `ruleset --force`.",
            fields=lost,
        )
        return self.carried(store, row["digest"]), [warning]

    def live(self, reference: str) -> Edition:
        known = self._live
        if not (known and known[0] == reference and loader.is_current(known[1].rules.ruleset.sources)):
            known = self._live = reference, edition_of(loader.load(reference, self.cached, beside=self.path))
        return known[1]

    def carried(self, store: Store, digest: str) -> Edition:
        known = self._carried
        if not (known and known.digest == digest):
            sources = tuple(Source(name, "", text, tuple(parents)) for name, text, parents in store.rules(digest))
            known = self._carried = edition_of(loader.restore(sources, self.cached))._replace(digest=digest)
        return known

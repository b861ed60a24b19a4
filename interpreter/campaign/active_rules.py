"""Which rules a campaign plays by: its rule files as they are now, or else the last good ones, which it carries."""

import hashlib
import os
from typing import Any, NamedTuple

from ..compiler.program import Program
from ..files.locations import is_path, locate, reference_from
from ..messages import BadFile, Error, Json, M, Wording
from ..play.rows import misfits
from ..play.world import World
from ..ruleset import loader
from ..ruleset.model import Ruleset, Source
from ..ruleset.watch import Watch
from .store import CampaignStore, dumped


class Edition(NamedTuple):
    digest: str
    program: Program

    def sources(self) -> list[Any]:
        return portable(self.program.ruleset)


def portable(ruleset: Ruleset) -> list[Any]:
    """The rule files without where they were, so that a campaign is the same on any machine."""
    return [[os.path.basename(each.name), each.text, list(each.parents)] for each in ruleset.files]


def edition_of(ruleset: Ruleset) -> Edition:
    digest = hashlib.sha256(dumped(portable(ruleset)).encode()).hexdigest()[:32]
    return Edition(digest, Program(ruleset, traced=True, stateful=True))


def kept_reference(campaign: str, reference: str) -> str:
    """A path is kept as seen from the campaign, so that the two can move together."""
    if not is_path(reference):
        return locate(reference)[0].removesuffix(".yaml")
    return relative if is_path(relative := reference_from(reference, campaign)) else f"./{relative}"


class ActiveRules:
    def __init__(self, path: str, cached: bool) -> None:
        self.path = path
        self.cached = cached
        self.watch = Watch("", cached)
        self._live: Edition | None = None
        self._carried: Edition | None = None

    def in_force(self, store: CampaignStore, row: Json, world: World) -> tuple[Edition, list[Wording]]:
        """The rules, and a warning if they are not those in the files."""
        warnings: list[Wording] = []
        try:
            live: Edition | None = self.live(row["ruleset"])
        except Error as error:
            place = error.problems[0].position if isinstance(error, BadFile) else None
            reason = (
                M("{name}: {problem}", name=f"{place.file}:{place.line}", problem=error.message)
                if place
                else error.message
            )
            warnings.append(
                M(
                    "The rules cannot be read ({reason}), so the last good ones are in force. "
                    "Mend the file, or name another with `ruleset`.",
                    reason=reason,
                )
            )
            live = self._live
        if live and (live.digest == row["digest"] or not (lost := misfit_fields(world, live.program.ruleset))):
            return live, warnings
        if not warnings:
            warnings.append(
                M(
                    "The rules no longer fit the stored {fields}, so the last good ones are in force. "
                    "Mend the file, or let those values go with `ruleset --force`.",
                    fields=lost,
                )
            )
        return self.carried(store, row["digest"]), warnings

    def live(self, reference: str) -> Edition:
        if self.watch.reference != reference:
            self.watch, self._live = Watch(reference, self.cached, self.path), None
        ruleset, known = self.watch.current(), self._live
        if not (known and known.program.ruleset is ruleset):
            known = self._live = edition_of(ruleset)
        return known

    def carried(self, store: CampaignStore, digest: str) -> Edition:
        known = self._carried
        if not (known and known.digest == digest):
            sources = tuple(Source(name, "", text, tuple(parents)) for name, text, parents in store.rules(digest))
            known = self._carried = edition_of(loader.restore(sources, self.cached))._replace(digest=digest)
        return known


def misfit_fields(world: World, ruleset: Ruleset) -> list[str]:
    return list(dict.fromkeys(key for _, key in misfits(world, ruleset)))

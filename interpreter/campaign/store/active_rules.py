"""Which rules a campaign plays by: its rule files as they are now, or else the last good ones, which it carries."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ...compiler.program import Program
from ...files.locations import is_path, locate, reference_from
from ...files.remembered import Remembered
from ...files.text import MissingFile
from ...messages import BadFile, Error, Json, M, Wording
from ...play.rows import misfits, world_of
from ...play.upgrading import Upgraded, upgraded
from ...play.world import World
from ...ruleset.load import loader
from ...ruleset.load.watch import Watch
from ...ruleset.model.records import Ruleset, Source
from .bounds import beyond_bounds
from .database import CampaignStore, Damaged, dumped

MOST_WARNINGS = 10
MOST_EDITIONS_KEPT = 16
PART = "part"
"""Among the stored files: what a part of the game has in place of its parents."""


class Edition(NamedTuple):
    """Some rules as they were at one time, compiled, with the digest of their files."""

    digest: str
    program: Program

    def sources(self) -> list[Any]:
        return portable(self.program.ruleset)

    def row(self, reference: str) -> Json:
        """Return the row which says that a campaign is played under these rules."""
        row: Json = {"ruleset": reference, "digest": self.digest}
        if self.program.ruleset.edition > 1:
            row["edition"] = self.program.ruleset.edition
        return row

    def world_of(self, rows: Mapping[str, Json]) -> Upgraded:
        """Return the world of a campaign's rows, brought up to date if they were played under other rules."""
        if rows["rules"]["digest"] == self.digest:
            return Upgraded(world_of(rows), [])
        return upgraded(rows, self.program)


_editions = Remembered[tuple[Source, ...], Edition](MOST_EDITIONS_KEPT)


def portable(ruleset: Ruleset) -> list[Any]:
    """Return the rule files without where they were, so that a campaign is the same on any machine.

    A game's parts follow it. An earlier edition has its file's name, and so the digest that it had when it was current.
    """
    files: list[Any] = []
    for file in ruleset.files:
        files.append([os.path.basename(file.file_name), file.text, list(file.parents)])
        files += [[part.named_as, part.text, PART] for part in file.parts]
    return files


def digest_of(sources: list[Any]) -> str:
    return hashlib.sha256(dumped(sources).encode()).hexdigest()[:32]


def edition_of(ruleset: Ruleset) -> Edition:
    """Return some rules compiled. Campaigns that play by the same files share them."""
    edition = _editions.get(ruleset.files)
    if edition is None:
        program = Program(ruleset, traced=True, stateful=True)
        edition = _editions.keep(ruleset.files, Edition(digest_of(portable(ruleset)), program))
    return edition


def kept_reference(campaign: str, reference: str) -> str:
    """Return the name to store for some rules. A path is as seen from the campaign, so the two can move together."""
    if not is_path(reference):
        return locate(reference)[0].removesuffix(".yaml")
    relative = reference_from(reference, campaign)
    return relative if is_path(relative) else f"./{relative}"


def latest_digest(store: CampaignStore, rules_row: Json) -> str:
    """Return the digest of the last good rules that a campaign has seen in its rule file."""
    return store.latest_rules().get(rules_row["ruleset"]) or str(rules_row["digest"])


def carried_sources(store: CampaignStore) -> tuple[str, tuple[Source, ...]]:
    """Return the name of a campaign's rules, and the last good text of their files."""
    rules_row = store.row("rules") or {}
    return rules_row["ruleset"], _sources(store, latest_digest(store, rules_row))


def _sources(store: CampaignStore, digest: str) -> tuple[Source, ...]:
    sources: list[Source] = []
    for name, text, parents in store.rules(digest):
        if parents == PART:
            game = sources.pop()
            sources.append(game._replace(parts=(*game.parts, Source(name, "", text, named_as=name))))
        else:
            sources.append(Source(name, "", text, tuple(parents)))
    return tuple(sources)


def carry(store: CampaignStore, reference: str, edition: Edition) -> None:
    """Keep some rules in the campaign, as the last good ones of their file."""
    store.keep_rules(edition.digest, edition.sources())
    if is_path(reference):
        store.set_latest_rules(reference, edition.digest)


class RulesInForce(NamedTuple):
    """The rules that a campaign plays by just now."""

    edition: Edition
    world: World
    """As those rules take it over."""
    warnings: list[Wording]
    """Why they are not those in the files, or what they no longer allow."""
    is_carried: bool
    """Whether a copy of the campaign alone would play by them too."""


class ActiveRules:
    """Finds the rules in force in one campaign, and keeps them compiled from one command to the next."""

    def __init__(self, path: str, cached: bool) -> None:
        self.path = path
        self.cached = cached
        self.watch = Watch("", cached)
        self._carried: dict[str, Edition] = {}

    def in_force(self, store: CampaignStore, rows: Mapping[str, Json]) -> RulesInForce:
        """Return the rules in the files if they load and fit the world, and else the last that did.

        The campaign knows two digests: of the rules that its last command was played under, and of the latest that
        it has seen in the files. They differ from an edit until the next command.
        """
        rules_row = rows["rules"]
        reference, played_digest = rules_row["ruleset"], rules_row["digest"]
        latest = latest_digest(store, rules_row)
        try:
            live = self.live(reference)
        except Error as error:
            warning = _unreadable(error)
        else:
            world, homeless = live.world_of(rows)
            if not homeless:
                warnings: list[Wording] = [*self.outgrown(store, played_digest, live, world)]
                return RulesInForce(live, world, warnings, is_carried=live.digest == latest or not is_path(reference))
            warning = M(
                "The rules no longer fit the stored {fields}, so the last good ones are in force. "
                "Mend the file, or let those values go with `ruleset --force`.",
                fields=homeless,
            ).coded("rules_do_not_fit")
        edition = self.carried(store, latest)
        world, homeless = edition.world_of(rows)
        if homeless:  # As after an undo.
            edition, world = self.carried(store, played_digest), world_of(rows)
        return RulesInForce(edition, world, [warning], is_carried=True)

    def outgrown(self, store: CampaignStore, played_digest: str, edition: Edition, world: World) -> list[M]:
        """Return a warning for each bound that the world is beyond under some rules, and was not as it was played."""
        if edition.digest == played_digest:
            return []
        with suppress(Error):  # A limit that cannot be worked out fails the next command, with its line.
            now = beyond_bounds(world, edition.program)
            before = beyond_bounds(world, self.carried(store, played_digest).program) if now else {}
            return [warning for place, warning in now.items() if place not in before][:MOST_WARNINGS]
        return []

    def live(self, reference: str) -> Edition:
        """Return some rules as their files have them now."""
        if self.watch.reference != reference:
            self.watch = Watch(reference, self.cached, self.path)
        return edition_of(self.watch.current())

    def carried(self, store: CampaignStore, digest: str) -> Edition:
        """Return some rules that the campaign has a copy of."""
        edition = self._carried.get(digest)
        if edition is None:
            try:
                edition = edition_of(loader.restore(_sources(store, digest), self.cached))._replace(digest=digest)
            except BadFile:
                if digest_of(store.rules(digest)) != digest:
                    raise Damaged.of(self.path) from None
                raise
            self._carried[digest] = edition
        return edition


def _unreadable(error: Error) -> M:
    reason = error.message
    if isinstance(error, BadFile):
        place = error.problems[0].position
        reason = M("{name}: {problem}", name=f"{place.file}:{place.line}", problem=error.message)
    if isinstance(error, MissingFile):
        return M(
            "A rule file is gone ({reason}), so the last good rules are in force. "
            "`write-rules` writes it out again, and `ruleset` names another.",
            reason=reason,
        ).coded("rule_file_gone")
    return M(
        "The rules cannot be read ({reason}), so the last good ones are in force. "
        "Mend the file, or name another with `ruleset`.",
        reason=reason,
    ).coded("rules_unreadable")


def misfit_fields(world: World, ruleset: Ruleset) -> list[str]:
    return list(dict.fromkeys(key for _, key in misfits(world, ruleset)))

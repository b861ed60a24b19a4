"""The ways into a checked ruleset. The parsers are imported only when the cache cannot answer."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING

from ...files.locations import locate
from ...files.text import normalise, read_bytes, stamp_of, text_from
from ...messages import BadFile, M, Position, Problem
from ..model.records import NO_FILE, Ruleset, Source
from . import cache

if TYPE_CHECKING:
    from ...files.yaml_tree import Yaml
    from .merging import Merger

MOST_MERGED = 4
"""Enough for a game, its house rule and a draft of that."""
LISTENER = ContextVar[Callable[[list[Problem]], None] | None]("listener", default=None)
"""A function that is told of the warnings that insist, whenever rules are loaded."""


def load(reference: str, cached: bool = False, beside: str = "") -> Ruleset:
    """Return the checked ruleset of a bundled game or a file. A relative path is taken from the file `beside`."""
    name, path = locate(reference, beside)
    data = read_bytes(path, name)
    stamp = stamp_of(data)
    key = _cache_key(name, path, stamp)
    ruleset = cache.read(key) if cached else None
    # The main file has just been read, so only the others are read again.
    if not (ruleset and ruleset.sources[-1].stamp == stamp and is_current(ruleset.files, but_for=path)):
        ruleset = _check(name, path, text_from(data), stamp, cached=cached)
        if cached:
            cache.write(key, ruleset)
    _tell_listener(ruleset)
    return ruleset


def _cache_key(name: str, path: str, stamp: str) -> str:
    return "\0".join([name, path, os.path.realpath(os.path.dirname(path)), stamp])


def _tell_listener(ruleset: Ruleset) -> None:
    if listen := LISTENER.get():
        listen([warning for warning in warnings_of(ruleset) if warning.insists])


def loads(text: str) -> Ruleset:
    """Return the checked ruleset of a text, which can extend only a bundled game."""
    return _check("<text>", "", normalise(text))


def draft(path: str, text: str, bestiaries: Mapping[str, str] = {}) -> Ruleset:
    """Return the ruleset that a file would give, if it were saved with this text, and some bestiaries with theirs."""
    unsaved = {os.path.realpath(file): bestiary.encode() for file, bestiary in bestiaries.items()}
    ruleset = _check(path, os.path.abspath(path), normalise(text), stamp_of(text.encode()), unsaved)
    _tell_listener(ruleset)
    return ruleset


def keep_draft(ruleset: Ruleset) -> None:
    """Put in the cache a draft that has been saved, so that it is not checked again."""
    top = ruleset.sources[-1]
    cache.write(_cache_key(top.name, top.path, top.stamp), ruleset)


def _check(
    name: str, path: str, text: str, stamp: str = "", unsaved: Mapping[str, bytes] = {}, cached: bool = False
) -> Ruleset:
    from . import groundwork
    from .editions import check_on_its_edition
    from .parts import game_that_has
    from .sources import Gathering

    gathering = Gathering(bundled_only=not path, unsaved=unsaved, cached=cached)
    gathering.add(name, path, text, stamp)
    first = gathering.sources[0]
    if first.path and not gathering.documents[0].get("name") and (whole := game_that_has(first.name)):
        raise BadFile.whole(first.name, M("this is only a part of the game {file}", file=whole), M("name that file"))
    ruleset = check_on_its_edition(gathering)
    if cached:
        game = gathering.sources[0]  # By now it has its parts.
        groundwork.keep(game.path, [game.text, *(part.text for part in game.parts), *gathering.earlier_editions])
    return ruleset


def restore(sources: tuple[Source, ...], cached: bool = False) -> Ruleset:
    """Return the ruleset of files that were read before and may be gone now."""
    key = repr(sources)
    ruleset = cache.read(key) if cached else None
    if ruleset and ruleset.files == sources:
        return ruleset
    from .checker import check
    from .sources import gathered

    ruleset = check(gathered(sources))
    if cached:
        cache.write(key, ruleset)
    return ruleset


def is_current(sources: Iterable[Source], but_for: str = "") -> bool:
    """Return whether every file still reads as it did, and those that were missing still are."""
    stamps = [(path, stamp) for source in sources for path, stamp in source.stamps if path and path != but_for]
    try:
        return all(_stamp_now(path) == stamp for path, stamp in stamps)
    except BadFile:
        return False


def _stamp_now(path: str) -> str:
    return stamp_of(read_bytes(path, path)) if os.path.exists(path) else NO_FILE


def on_the_edition_of(other: Ruleset, ruleset: Ruleset, cached: bool) -> Ruleset:
    """Return some rules to compare with others. If they are the others' game alone, it is on the others' edition."""
    game, others_game = ruleset.sources[0], other.sources[0]
    if len(ruleset.sources) > 1 or not others_game.earlier_edition:
        return ruleset
    is_the_same_game = os.path.realpath(game.path) == os.path.realpath(others_game.path)
    return restore(other.base_files, cached) if is_the_same_game else ruleset


@lru_cache(maxsize=MOST_MERGED)
def merged(sources: tuple[Source, ...]) -> "Merger":
    """Return the merging of some files, for showing rules as they were written. It is shared, so nobody changes it."""
    from .merging import Merger
    from .sources import gathered

    return Merger(sources, gathered(sources).documents)


def merged_document(sources: tuple[Source, ...]) -> "Yaml":
    """Return the game's tree with its house rules applied."""
    return merged(sources).root


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """Return a ruleset's warnings as problems again, from the flat form in which it stores them."""
    return [
        Problem(Position(*position), message, hint, "warning", insists)
        for *position, message, hint, insists in ruleset.warnings
    ]

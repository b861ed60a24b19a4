"""The ways into a checked ruleset. The parsers are imported only when the cache cannot answer."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING

from ...files.locations import locate
from ...files.text import normalise, read_bytes, stamp_of, text_from
from ...messages import BadFile, Position, Problem
from ..model.records import Ruleset, Source
from . import cache

if TYPE_CHECKING:
    from ...files.yaml_tree import Yaml

LISTENER = ContextVar[Callable[[list[Problem]], None] | None]("listener", default=None)
"""A function that is told of the warnings that insist, whenever rules are loaded."""


def load(reference: str, cached: bool = False, beside: str = "") -> Ruleset:
    """Return the checked ruleset of a bundled game or a file. A relative path is taken from the file `beside`."""
    name, path = locate(reference, beside)
    data = read_bytes(path, name)
    stamp = stamp_of(data)
    key = "\0".join([name, path, os.path.realpath(os.path.dirname(path)), stamp])
    ruleset = cache.read(key) if cached else None
    # The main file is the last, and has just been read, so only the others are read again.
    if not (ruleset and ruleset.sources[-1].stamp == stamp and is_current(ruleset.files[:-1])):
        ruleset = _check(name, path, text_from(data), stamp)
        if cached:
            cache.write(key, ruleset)
    _tell_listener(ruleset)
    return ruleset


def _tell_listener(ruleset: Ruleset) -> None:
    if listen := LISTENER.get():
        listen([warning for warning in warnings_of(ruleset) if warning.insists])


def loads(text: str) -> Ruleset:
    """Return the checked ruleset of a text, which can extend only a bundled game."""
    return _check("<text>", "", normalise(text))


def draft(path: str, text: str) -> Ruleset:
    """Return the ruleset that a file would give, if it were saved with this text."""
    ruleset = _check(path, os.path.abspath(path), normalise(text))
    _tell_listener(ruleset)
    return ruleset


def _check(name: str, path: str, text: str, stamp: str = "") -> Ruleset:
    from .checker import check
    from .sources import Gathering

    gathering = Gathering(bundled_only=not path)
    gathering.add(name, path, text, stamp)
    return check(gathering)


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


def is_current(sources: tuple[Source, ...]) -> bool:
    """Return whether every file still reads as it did."""
    try:
        return all(stamp_of(read_bytes(source.path, source.name)) == source.stamp for source in sources if source.path)
    except BadFile:
        return False


def merged_document(sources: tuple[Source, ...]) -> "Yaml":
    """Return the game's tree with its house rules applied, for showing rules as they were written."""
    from .merging import Merger
    from .sources import gathered

    return Merger(sources, gathered(sources).documents).root


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """Return a ruleset's warnings as problems again, from the flat form in which it stores them."""
    return [
        Problem(Position(*position), message, hint, "warning", insists)
        for *position, message, hint, insists in ruleset.warnings
    ]

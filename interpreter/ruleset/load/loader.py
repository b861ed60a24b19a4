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
"""Is told of the warnings that insist, whenever rules are loaded."""


def load(reference: str, cached: bool = False, beside: str = "") -> Ruleset:
    name, path = locate(reference, beside)
    stamp = stamp_of(data := read_bytes(path, name))
    key = "\0".join([name, path, os.path.realpath(os.path.dirname(path)), stamp])
    if (
        cached
        and (ruleset := cache.read(key))
        and ruleset.sources[-1].stamp == stamp
        and is_current(ruleset.files[:-1])
    ):
        return _heard(ruleset)
    ruleset = _check(name, path, text_from(data), stamp)
    if cached:
        cache.write(key, ruleset)
    return _heard(ruleset)


def _heard(ruleset: Ruleset) -> Ruleset:
    if listen := LISTENER.get():
        listen([each for each in warnings_of(ruleset) if each.insists])
    return ruleset


def loads(text: str) -> Ruleset:
    return _check("<text>", "", normalise(text))


def draft(path: str, text: str) -> Ruleset:
    """What a file would be, if it were saved with this text."""
    return _heard(_check(path, os.path.abspath(path), normalise(text)))


def _check(name: str, path: str, text: str, stamp: str = "") -> Ruleset:
    from .checker import check
    from .sources import Gathering

    gathering = Gathering(bundled_only=not path)
    gathering.add(name, path, text, stamp)
    return check(gathering)


def restore(sources: tuple[Source, ...], cached: bool = False) -> Ruleset:
    """The ruleset of files that were read before and may be gone now."""
    key = repr(sources)
    if cached and (ruleset := cache.read(key)) and ruleset.files == sources:
        return ruleset
    from .checker import check
    from .sources import gathered

    ruleset = check(gathered(sources))
    if cached:
        cache.write(key, ruleset)
    return ruleset


def is_current(sources: tuple[Source, ...]) -> bool:
    """Whether every file still reads as it did."""
    try:
        return all(not each.path or stamp_of(read_bytes(each.path, each.name)) == each.stamp for each in sources)
    except BadFile:
        return False


def merged_document(sources: tuple[Source, ...]) -> "Yaml":
    """The game's tree with its house rules applied, for showing rules as they were written."""
    from .merging import Merger
    from .sources import gathered

    return Merger(sources, gathered(sources).documents).root


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    return [Problem(Position(*stored[:5]), stored[5], stored[6], "warning", stored[7]) for stored in ruleset.warnings]

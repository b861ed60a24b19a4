"""Matching names as people type them."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .text import M


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Return the form in which names are compared: no case, no accents, and `_` for a space or a hyphen."""
    if not name.isascii():
        name = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return name.strip().casefold().replace("-", "_").replace(" ", "_")


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib

    folded: dict[str, str] = {}
    for candidate in candidates:
        folded.setdefault(fold(candidate), candidate)
    word = fold(word[:200])
    matches = difflib.get_close_matches(word, folded, n=1, cutoff=cutoff)
    if matches and matches[0][:1] != word[:1]:
        # People mostly get the start of a word right.
        alike = [name for name in folded if name[:3] == word[:3]]
        matches = difflib.get_close_matches(word, alike, n=1, cutoff=cutoff - 0.1) or matches
    return folded[matches[0]] if matches else None


def did_you_mean(word: str, names: Iterable[str], aliases: Iterable[str] = ()) -> M | None:
    """Return a hint with the nearest name or alias; failing that, with the names themselves if they are few."""
    names = list(dict.fromkeys(names))
    if match := nearest(word, [*names, *aliases]):
        return M('did you mean "{name}"?', name=match)
    return M("choose from: {names}", names=names) if 0 < len(names) <= 16 else None


def nothing_called(word: str) -> M:
    return M('nothing here is called "{name}"', name=word).coded("unknown_name")

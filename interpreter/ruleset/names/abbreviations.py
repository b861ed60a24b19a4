"""Words that may be cut short, as they can be in play."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from ...messages import BadCall, M, fold, nothing_called
from .glossary import Glossary

T = TypeVar("T")
DIGITS = "0123456789"


def matching(word: str, spellings: Iterable[tuple[str, T]]) -> list[T]:
    """Return the meanings that a word spells, or else that it starts. `wo2` starts `wolf2`, and not `wolf12`."""
    typed = fold(word)
    stem = typed.rstrip(DIGITS)
    number = typed[len(stem) :]
    folded = [(fold(spelling), meaning) for spelling, meaning in spellings]
    found = [meaning for spelling, meaning in folded if spelling == typed]
    if not found and stem:
        pattern = re.compile(rf"{re.escape(stem)}\D*{number}" if number else rf"{re.escape(stem)}.*", re.S)
        found = [meaning for spelling, meaning in folded if pattern.fullmatch(spelling)]
    return list(dict.fromkeys(found))


def ambiguous(word: str, meanings: Iterable[str]) -> BadCall:
    message = M('"{word}" could be {names}', word=word, names=list(meanings)[:12])
    return BadCall(message.coded("ambiguous"), M("type more of it"))


def choose(word: str, names: Iterable[str], glossary: Glossary) -> str | None:
    """Return the one of a game's names that a word spells or starts, in either language."""
    found = matching(word, [(spelling, name) for name in names for spelling in (name, *glossary.aliases([name]))])
    if len(found) > 1:
        raise ambiguous(word, found)
    return found[0] if found else None


def one_of(word: str, names: Collection[str], glossary: Glossary) -> str:
    """Return the one of a game's names that a word spells or starts, or raise an error with a hint."""
    name = choose(word, names, glossary)
    if name is None:
        raise unknown_name(word, glossary.hint(word, names))
    return name


def unknown_name(word: str, hint: M | None) -> BadCall:
    return BadCall(nothing_called(word), hint)

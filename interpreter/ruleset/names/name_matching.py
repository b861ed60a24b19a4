"""Where people may make up a name: whether one is really the game's own in another form, or looks like one."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import repeat

from ...messages import fold, nearest
from .glossary import Glossary

PLURALS = (
    ("s$", ""), ("es$", ""), ("[oa]es$", "ao"), ("(?<=[aeou])is$", "l"), ("ns$", "m"), ("ies$", "y"),
    ("ves$", "f"), ("ves$", "fe"), ("men$", "man"), ("eis$", "il"), ("is$", "il"),
)  # fmt: skip
SHORT_WORD = 3
"""A word of so few letters, such as "of" or "dos", makes no two names alike."""


def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(name)))


@lru_cache(maxsize=4096)
def _forms(word: str, gendered: bool) -> frozenset[str]:
    """What a word may be in the singular, and perhaps in the masculine, in English or Portuguese."""
    singulars = {word, *(re.sub(ending, singular, word) for ending, singular in PLURALS)}
    return frozenset(re.sub("a$", "o", each) if gendered else each for each in singulars)


def _alike(first: str, second: str, gendered: bool = False) -> bool:
    return not _forms(first, gendered).isdisjoint(_forms(second, gendered))


def _holds(name: str, part: str) -> bool:
    return all(any(_alike(each, other, True) for other in words_of(name)) for each in words_of(part))


def _spellings(names: Collection[str], glossary: Glossary) -> dict[str, str]:
    """Return the name that each spelling stands for. A name of its own beats another's translation."""
    return {alias: name for name in names for alias in glossary.aliases([name])} | {name: name for name in names}


def same_word(word: str, names: Collection[str], glossary: Glossary, gendered: bool = False) -> str | None:
    """The one name that a word is, in either language and number. Only what describes someone is `gendered`."""
    if name := glossary.find(word, names):
        return name
    typed = words_of(word)
    matching = {
        spelling: name
        for spelling, name in _spellings(names, glossary).items()
        if len(own := words_of(spelling)) == len(typed) and all(map(_alike, own, typed, repeat(gendered)))
    }
    found = {name for spelling, name in matching.items() if spelling == name} or set(matching.values())
    return found.pop() if len(found) == 1 else None


def look_alikes(word: str, names: Collection[str], glossary: Glossary, loosely: bool = True) -> list[str]:
    """Return a spelling of each name that holds all of a word's words, or that it holds.

    `loosely`, and failing those: of several that share one of its words, or else of one that it misspells.
    """
    spellings = _spellings(names, glossary)
    found = [
        spelling for spelling in spellings if words_of(word) and (_holds(spelling, word) or _holds(word, spelling))
    ]
    for part in words_of(word):
        if loosely and not found and len(part) > SHORT_WORD:
            family = [spelling for spelling in spellings if _holds(spelling, part)]
            if len({spellings[spelling] for spelling in family}) > 1:
                found = family
    if loosely and not found and (misspelt := nearest(word, spellings, 0.8)):
        found = [misspelt]
    return list({spellings[spelling]: spelling for spelling in found}.values())

"""Tells whether a name that people made up is really one of the game's in another form, or only looks like one."""

import re
from collections.abc import Collection
from functools import lru_cache

from ...messages import fold, nearest
from .glossary import Glossary

PLURALS = (
    ("s$", ""), ("es$", ""), ("[oa]es$", "ao"), ("(?<=[aeou])is$", "l"), ("ns$", "m"), ("ies$", "y"),
    ("ves$", "f"), ("ves$", "fe"), ("men$", "man"), ("eis$", "il"), ("is$", "il"),
)  # fmt: skip
"""Each ending that a plural can have, in English or Portuguese, with the ending of its singular."""
SHORT_WORD = 3
"""A word of so few letters, such as "of" or "dos", makes no two names alike."""


def words_of(name: str) -> tuple[str, ...]:
    """Return the words of a name, folded."""
    return tuple(re.findall(r"[^\W_]+", fold(name)))


@lru_cache(maxsize=4096)
def _base_forms(word: str, gendered: bool) -> frozenset[str]:
    """Return what a word may be in the singular, and if `gendered` in the masculine, in English or Portuguese."""
    singulars = {word, *(re.sub(ending, singular, word) for ending, singular in PLURALS)}
    if gendered:
        return frozenset(re.sub("a$", "o", singular) for singular in singulars)
    return frozenset(singulars)


def _share_a_form(first: str, second: str, gendered: bool) -> bool:
    return not _base_forms(first, gendered).isdisjoint(_base_forms(second, gendered))


def _match_word_for_word(first: tuple[str, ...], second: tuple[str, ...], gendered: bool) -> bool:
    return len(first) == len(second) and all(
        _share_a_form(left, right, gendered) for left, right in zip(first, second, strict=True)
    )


def _holds(name: str, part: str) -> bool:
    """Return whether every word of a part is in a name, in any order, number or gender."""
    return all(any(_share_a_form(wanted, word, gendered=True) for word in words_of(name)) for wanted in words_of(part))


def _spellings(names: Collection[str], glossary: Glossary) -> dict[str, str]:
    """Return the name that each spelling stands for. A name of its own beats another's translation."""
    return {alias: name for name in names for alias in glossary.aliases([name])} | {name: name for name in names}


def same_word(word: str, names: Collection[str], glossary: Glossary, gendered: bool = False) -> str | None:
    """Return the one name that a word is, in either language and number, or None if it is none or several.

    Only a word that describes someone is `gendered`, and so matches in either gender too.
    """
    if name := glossary.find(word, names):
        return name
    typed = words_of(word)
    matching = {
        spelling: name
        for spelling, name in _spellings(names, glossary).items()
        if _match_word_for_word(words_of(spelling), typed, gendered)
    }
    untranslated = {name for spelling, name in matching.items() if spelling == name}
    found = untranslated or set(matching.values())
    return found.pop() if len(found) == 1 else None


def look_alikes(word: str, names: Collection[str], glossary: Glossary, loosely: bool = True) -> list[str]:
    """Return a spelling of each name that holds all of a word's words, or whose words the word holds.

    If there are none, `loosely` falls back on several names that share one of its words, or on one that it misspells.
    """
    spellings = _spellings(names, glossary)
    found = []
    if words_of(word):
        found = [spelling for spelling in spellings if _holds(spelling, word) or _holds(word, spelling)]
    if loosely and not found:
        found = _loose_matches(word, spellings)
    one_for_each_name = {spellings[spelling]: spelling for spelling in found}
    return list(one_for_each_name.values())


def _loose_matches(word: str, spellings: dict[str, str]) -> list[str]:
    """Return the spellings of several names that share one of a word's words, or else the one that it misspells."""
    for part in words_of(word):
        if len(part) > SHORT_WORD:
            family = [spelling for spelling in spellings if _holds(spelling, part)]
            if len({spellings[spelling] for spelling in family}) > 1:
                return family
    misspelt = nearest(word, spellings, 0.8)
    return [misspelt] if misspelt else []

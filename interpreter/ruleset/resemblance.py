"""Where people may make up a name: whether one is really the game's own in another form, or looks like one."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import repeat
from typing import Any

from ..messages import fold, nearest
from .model import Ruleset
from .words import Glossary

PLURALS = (
    ("s$", ""), ("es$", ""), ("[oa]es$", "ao"), ("(?<=[aeou])is$", "l"), ("ns$", "m"), ("ies$", "y"),
    ("ves$", "f"), ("ves$", "fe"), ("men$", "man"), ("eis$", "il"), ("is$", "il"),
)  # fmt: skip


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
    return {spelling: name for name in names for spelling in (name, *glossary.aliases([name]))}


def same_word(word: str, names: Collection[str], glossary: Glossary, gendered: bool = False) -> str | None:
    """The one name that a word is, in either language and number. Only what describes someone is `gendered`."""
    if name := glossary.find(word, names):
        return name
    typed = words_of(word)
    found = {
        name
        for spelling, name in _spellings(names, glossary).items()
        if len(own := words_of(spelling)) == len(typed) and all(map(_alike, own, typed, repeat(gendered)))
    }
    return found.pop() if len(found) == 1 else None


def look_alikes(word: str, names: Collection[str], glossary: Glossary) -> list[str]:
    """A spelling of each name that holds all of a word's words, or that it holds.

    Failing those, of several that share one of its words; failing those, of one that it misspells.
    """
    spellings = _spellings(names, glossary)
    found = [each for each in spellings if words_of(word) and (_holds(each, word) or _holds(word, each))]
    for part in (each for each in words_of(word) if len(each) > 3 and not found):
        family = [each for each in spellings if _holds(each, part)]
        found = family if len({spellings[each] for each in family}) > 1 else []
    return [*{spellings[each]: each for each in found or filter(None, [nearest(word, spellings, 0.8)])}.values()]


def sorts_of_item(ruleset: Ruleset) -> dict[str, Mapping[str, Any]]:
    """The fields that an item starts with if it is named after one of the game's kinds, or a choice of a field."""
    sheet = ruleset.sheets["item"]
    choices = {member: {field.name: member} for field in sheet.fields.values() for member in field.type.members}
    return {**choices, **sheet.kinds}


def starting_fields(
    word: str, given: Collection[str], ruleset: Ruleset, glossary: Glossary
) -> Mapping[str, Any] | None:
    """Those of the sort that a word names. In another number it is not taken to mean a whole bundle.

    A sample lends nothing to an item for which one of the sheet's choices is `given`, since that says what it is.
    """
    sorts, stacks = sorts_of_item(ruleset), ruleset.sheets["item"].stacks
    if (sort := same_word(word, sorts, glossary)) is None:
        return None
    sheet = ruleset.sheets["item"]
    if sort in sheet.samples and any(field.type.members and name in given for name, field in sheet.fields.items()):
        return {}
    is_exact = stacks is None or glossary.find(word, sorts)
    return {key: value for key, value in sorts[sort].items() if is_exact or (stacks and key != stacks.field)}


def only_samples(meant: Collection[str], ruleset: Ruleset, glossary: Glossary) -> bool:
    """Their figures are not the game's, so an item of a similar name may well be something else."""
    return all(glossary.find(each, ruleset.sheets["item"].samples) for each in meant)


def mistaken_for(word: str, given: Collection[str], ruleset: Ruleset, glossary: Glossary) -> list[str]:
    """The sorts that an item's name suggests, unless some field that is given for it says what it is."""
    sorts, stacks = sorts_of_item(ruleset), ruleset.sheets["item"].stacks
    samples = _spellings(ruleset.sheets["item"].samples, glossary)
    alike = look_alikes(word, sorts, glossary) or [each for each in samples if fold(word).endswith(fold(each))][:1]
    telling = {key for each in alike for key in sorts[glossary.find(each, sorts) or each]} - {stacks and stacks.field}
    telling |= {name for name, field in ruleset.sheets["item"].fields.items() if field.type.members}
    return alike if telling.isdisjoint(given) else []

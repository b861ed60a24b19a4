"""Where people may make up a name: whether one is really the game's own in another form, or looks like one."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from ..messages import fold, nearest
from .model import Ruleset
from .words import Glossary

PLURALS = (("[oa]es$", "ao"), ("(?<=[aeou])is$", "l"), ("ns$", "m"), ("ies$", "y"), ("(?<!s)s$", ""))


def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(name)))


@lru_cache(maxsize=4096)
def stems(name: str) -> tuple[str, ...]:
    """The words of a name without their endings for number and gender, in English or Portuguese."""
    found = []
    for word in words_of(name):
        for ending, singular in PLURALS:
            word = re.sub(ending, singular, word)
        found.append(re.sub("(?<=...)[aeo]$", "", word))
    return tuple(found)


def _spellings(names: Collection[str], glossary: Glossary) -> dict[str, str]:
    return {spelling: name for name in names for spelling in (name, *glossary.aliases([name]))}


def same_word(word: str, names: Collection[str], glossary: Glossary) -> str | None:
    """The one name that a word is, in either language, number or gender."""
    if name := glossary.find(word, names):
        return name
    found = {name for spelling, name in _spellings(names, glossary).items() if stems(spelling) == stems(word)}
    return found.pop() if len(found) == 1 else None


def look_alikes(word: str, names: Collection[str], glossary: Glossary) -> dict[str, str]:
    """By spelling: the names that hold all of a word's words, or that it holds; failing those, one it misspells."""
    own, spellings = set(stems(word)), _spellings(names, glossary)
    found = [each for each in spellings if own and (own <= {*stems(each)} or own >= {*stems(each)})]
    one_each = {spellings[each]: each for each in found or filter(None, [nearest(word, spellings, 0.8)])}
    return {spelling: name for name, spelling in one_each.items()}


def sorts_of_item(ruleset: Ruleset) -> dict[str, Mapping[str, Any]]:
    """The fields that an item starts with if it is named after one of the game's kinds, or a choice of a field."""
    sheet = ruleset.sheets["item"]
    choices = {member: {field.name: member} for field in sheet.fields.values() for member in field.type.members}
    return {**choices, **sheet.kinds}


def mistaken_for(word: str, given: Collection[str], ruleset: Ruleset, glossary: Glossary) -> list[str]:
    """The sorts that an item's name suggests, unless some field that is given for it says what it is."""
    sorts, stacks = sorts_of_item(ruleset), ruleset.sheets["item"].stacks
    alike = look_alikes(word, sorts, glossary)
    telling = {key for name in alike.values() for key in sorts[name]} - {stacks and stacks.field}
    telling |= {name for name, field in ruleset.sheets["item"].fields.items() if field.type.members}
    return list(alike) if telling.isdisjoint(given) else []

"""Lengths of time as they are typed: `3 turn`, `1d4 rounds`, `1 go`, `end of next round`, `fim do combate`."""

import re
from collections.abc import Sequence
from itertools import chain

from ...compiler.program import Program
from ...messages import BadCall, M, fold
from ...play.world import World
from ...ruleset.names.abbreviations import choose
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.name_matching import same_word
from ...ruleset.names.time_words import END_OF, FIGHT, GOES, PLAIN_WORDS
from ..commands.clock import CALENDAR_UNITS, calendar_length
from ..commands.definitions import Length
from ..commands.values import HOW_MANY_UNITS, read_typed
from .lines import is_amount

MOST_WORDS = 7
LEADING = ("for", "por")
GLUED = re.compile(r"([0-9]+)([^\W\d]+)")
"""A number with its unit, as in `3turns`."""


def start_of_length(words: Sequence[str]) -> int:
    """Return where a length at the end of some words begins, or how many the words are if none does."""
    for start in range(max(0, len(words) - MOST_WORDS), len(words) - 1):
        if END_OF.fullmatch(fold(" ".join(words[start:-1]))):
            return start
    if words and GLUED.fullmatch(words[-1]):
        return len(words) - 1
    return len(words) - 2 if len(words) >= 2 and is_amount(words[-2]) else len(words)


def read_length(words: Sequence[str], program: Program, world: World) -> Length | None:
    """Return the length that some words say, or None if they are not shaped like one."""
    if not words:
        return None
    if glued := GLUED.fullmatch(words[-1]):
        words = [*words[:-1], *glued.groups()]
    if len(words) > 1 and fold(words[0]) in LEADING:
        words = words[1:]
    *before, unit = words
    if end := END_OF.fullmatch(fold(" ".join(before))):
        return _end_of(unit, bool(end["next"]), program)
    if len(before) > 1 or not all(looks_numeric(word) for word in before):
        return None
    of_the_calendar = _unit_of_the_calendar(unit, program)
    rounds = 0 if of_the_calendar else _rounds_in(unit, program)
    count = read_typed(before[0], HOW_MANY_UNITS, program) if before else 1
    if of_the_calendar:
        return calendar_length(of_the_calendar, count, program.ruleset, world)
    return Length("for", rounds, count) if rounds else Length("goes", 1, count)


def _unit_of_the_calendar(word: str, program: Program) -> str:
    if any(same_word(word, program.ruleset.units, words) for words in (program.glossary, PLAIN_WORDS)):
        return ""
    return next((unit for unit, spellings in CALENDAR_UNITS.items() if fold(word) in spellings), "")


def _end_of(unit: str, is_next: bool, program: Program) -> Length | None:
    if fold(unit) in FIGHT:
        return None if is_next else Length("fight", 0)
    rounds = _rounds_in(unit, program)
    return Length("next" if is_next else "end", rounds) if rounds else None


def seems_a_unit(word: str, program: Program) -> bool:
    names = [*program.ruleset.units, *GOES]
    spellings = [*names, *program.glossary.aliases(names), *PLAIN_WORDS.aliases(names)]
    spellings += chain(*CALENDAR_UNITS.values()) if program.ruleset.calendar else ()
    return any(fold(spelling).startswith(fold(word).removesuffix("s")) for spelling in spellings)


def _rounds_in(word: str, program: Program) -> int:
    """Return how many rounds a unit is, or 0 for a go."""
    units, glossary = program.ruleset.units, program.glossary
    choices = M("choose from: {names}", names=[*map(glossary.text, units), {"en": "go", "pt": "vez"}])
    if looks_numeric(word):
        raise BadCall(M('"{name}" needs a unit of time', name=word), choices)
    unit = same_word(word, units, glossary) or same_word(word, units, PLAIN_WORDS)
    if not unit and (fold(word) in GOES or same_word(word, ["go"], glossary)):
        return 0
    unit = unit or choose(word, units, glossary) or choose(word.removesuffix("s"), units, glossary)
    if not unit:
        raise BadCall(M('"{name}" is no unit of time in this game', name=word), choices)
    return units[unit]

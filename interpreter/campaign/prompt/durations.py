"""Lengths of time as they are typed: `3 turn`, `1d4 rounds`, `1 go`, `end of next round`, `fim do combate`."""

import re
from collections.abc import Callable, Sequence

from ...compiler.program import Program
from ...expressions.types import Span
from ...messages import BadCall, M, fold
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import same_word
from .lines import choose

END = re.compile(r"((until|ate)_)?((the|o)_)?(end_of(_the)?|(fim|final)_d[aoe])(?P<next>_next|_proxim[ao])?")
LEADING = ("for", "por")
GOES = ("go", "goes", "vez", "vezes")
PLAIN_WORDS = Glossary({"pt": {"round": "rodada"}})
"""For a game that has a word of its own for it."""
GLUED = re.compile(r"([0-9]+)([^\W\d]+)")


def start_of_length(words: Sequence[str]) -> int:
    """Where a length at the end of some words begins; their number, if none does."""
    for start in range(max(0, len(words) - 7), len(words) - 1):
        if END.fullmatch(fold(" ".join(words[start:-1]))):
            return start
    start = len(words) - (1 if words and GLUED.fullmatch(words[-1]) else 2)
    if start < 0 or not looks_numeric(words[start]):
        return len(words)
    return start


def read_length(words: Sequence[str], program: Program, number: Callable[[str], int]) -> Span | None:
    """None if the words are not shaped like a length."""
    if words and (glued := GLUED.fullmatch(words[-1])):
        words = [*words[:-1], *glued.groups()]
    if not words:
        return None
    *before, last = words[fold(words[0]) in LEADING and len(words) > 1 :]
    if end := END.fullmatch(fold(" ".join(before))):
        if fold(last) in ("fight", "combate", "luta"):
            return None if end["next"] else Span("fight", 0)
        return Span("next" if end["next"] else "end", rounds) if (rounds := _unit(last, program)) else None
    if len(before) > 1 or not all(map(looks_numeric, before)):
        return None
    rounds, count = _unit(last, program), number(before[0]) if before else 1
    return Span("for", count * rounds) if rounds else Span("goes", count)


def seems_a_unit(word: str, program: Program) -> bool:
    names = [*program.ruleset.units, *GOES]
    spellings = [*names, *program.glossary.aliases(names), *PLAIN_WORDS.aliases(names)]
    return any(fold(each).startswith(fold(word).removesuffix("s")) for each in spellings)


def _unit(word: str, program: Program) -> int:
    """In rounds; 0 for a go."""
    units, glossary = program.ruleset.units, program.glossary
    unit, names = (
        same_word(word, units, glossary) or same_word(word, units, PLAIN_WORDS),
        [*map(glossary.text, units), {"en": "go", "pt": "vez"}],
    )
    if looks_numeric(word):
        raise BadCall(M('"{name}" needs a unit of time', name=word), M("choose from: {names}", names=names))
    if not unit and (fold(word) in GOES or same_word(word, ["go"], glossary)):
        return 0
    if not (unit := unit or choose(word, units, glossary) or choose(word.removesuffix("s"), units, glossary)):
        raise BadCall(M('"{name}" is no unit of time in this game', name=word), M("choose from: {names}", names=names))
    return units[unit]

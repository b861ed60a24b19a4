"""Reads the lines that give conditions and take them away."""

from collections.abc import Sequence

from ...messages import fold
from ...ruleset.model.records import SHEETS
from ...ruleset.names.name_matching import same_word
from ..commands.conditions import meant_to_hand_over
from ..commands.definitions import Clear, GiveCondition
from .durations import LEADING, seems_a_unit, start_of_length
from .lines import is_amount
from .names import HOLDERS
from .reading import Reading


def read_give(reading: Reading, words: list[str]) -> GiveCondition:
    reading.expect(len(words) >= 2 and not is_amount(words[1]) and not words[1].startswith("--"))
    things = reading.ids(words[:1], SHEETS)
    end_of_name = 1 + _words_in_the_name(reading, words[1:])
    condition, length = " ".join(words[1:end_of_name]), words[end_of_name:]
    reading.expect("=" not in condition and ("," not in condition or end_of_name == 2 and " " in condition))
    if length and reading.names.spells(length[-1], HOLDERS) and reading.names.spells(condition, ["item"]):
        raise meant_to_hand_over(condition, length[-1])
    return GiveCondition(things, condition, reading.length(length) if length else None)


def _words_in_the_name(reading: Reading, words: Sequence[str]) -> int:
    """Return how many words name the condition. Several made-up ones have no number, unit or name among them."""
    most = start_of_length(words)
    if 1 < most < len(words) and fold(words[most - 1]) in LEADING:
        most -= 1
    for size in range(most, 1, -1):
        if same_word(" ".join(words[:size]), reading.ruleset.conditions, reading.glossary, gendered=True):
            return size
    for word in words[1:most]:
        if is_amount(word) or seems_a_unit(word, reading.program) or reading.names.spells(word, SHEETS):
            return 1
    return max(1, most)


def read_clear(reading: Reading, words: list[str]) -> Clear:
    reading.expect(len(words) >= 2)
    return Clear(reading.ids(words[:1], SHEETS), " ".join(words[1:]))

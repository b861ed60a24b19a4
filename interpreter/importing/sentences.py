"""Tells the die that is named above a table from dice that a sentence there only mentions."""

import re

from . import headings
from .dice import named_die, values_of
from .grid import Grid
from .lists import SENTENCE_END
from .names import LONGEST_TITLE
from .numbers import NAMED_DIE, Key, ends, keys_in, zero_as_highest


def believed_titles(grid: Grid) -> list[str]:
    """Return the lines above a table, without their stray dice."""
    titles = []
    for title in grid.titles:
        for die in reversed(_stray_in(title, grid)):
            title = title[: die.start()] + title[die.end() :]
        titles.append(title)
    return titles


def stray_dice(grid: Grid) -> list[str]:
    """Return the dice that sentences above a table mention, and that do not fit its rows."""
    return [die[0] for title in grid.titles for die in _stray_in(title, grid)]


def _stray_in(title: str, grid: Grid) -> list[re.Match[str]]:
    keys = keys_in(grid.column(0))
    if not keys:
        return []
    mentioned = [die for die in NAMED_DIE.finditer(title) if _is_only_mentioned(die, title)]
    return [die for die in mentioned if not _fits(named_die([die[0]]), zero_as_highest(keys))]


def _is_only_mentioned(die: re.Match[str], title: str) -> bool:
    """Return whether dice stand in a sentence, as in "it deals 1d4 damage", unlike "Roll a d6" or "Finds (d6)"."""
    before, after = title[: die.start()], title[die.end() :]
    words_before, words_after = before.split(), after.split()
    if not before and headings.WITH_A_DIE.match(title):
        return False
    if headings.has_word(" ".join(words_after[:1]), headings.TABLE):
        return False
    if headings.has_word(" ".join(words_before[-2:]), headings.DIE):
        return headings.has_word(" ".join(words_after[:2]), headings.HARM) and not headings.has_word(
            after, headings.TABLE
        )
    if headings.has_word(" ".join(words_before[-1:]), headings.HARM) and len(words_before) > 2:
        return True
    is_amid_words = re.search(r"\w $", before) and re.match(r",? [^\W\d]", after) and after.lstrip(", ")[0].islower()
    is_in_brackets = before.endswith("(") and after.startswith(")")
    is_a_sentence = SENTENCE_END.search(title) or len(title) >= LONGEST_TITLE
    return bool(is_amid_words or (is_a_sentence and not is_in_brackets))


def _fits(roll: str, keys: list[Key]) -> bool:
    """Return whether rows start and stop where a roll does. An open end may stop short."""
    values = values_of(roll)
    if not values:
        return False
    low, high = ends(keys)[0], ends(keys)[-1]
    is_open_below = any(bounds[0] is None for key in keys for bounds in key)
    is_open_above = any(bounds[1] is None for key in keys for bounds in key)
    fits_below = min(values) <= low if is_open_below else min(values) == low
    fits_above = max(values) >= high if is_open_above else max(values) == high
    return fits_below and fits_above

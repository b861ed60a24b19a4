"""Reads pasted rows whose numbers stand on one line and whose text stands on the next."""

from collections.abc import Sequence

from . import headings
from .numbers import comes_next, is_key, keys_in, mostly_follow_on
from .source import CellLine, line_of


def with_texts_beside_numbers(lines: list[CellLine], texts: Sequence[str]) -> list[CellLine]:
    """Return the lines with each lone number joined to a text below it that would not pass for its continuation.

    That is a text such as "2 owls" or "d6 rats", or one below an empty line. `texts` are the lines as written.
    """
    filled = [line for line in lines if line.cells]
    lone = [at for at, line in enumerate(filled) if _is_lone_number(line)]
    places = [at for at in lone if at + 1 < len(filled) and _is_text_of(filled[at], filled[at + 1 :])]
    steps = [comes_next(filled[at].cell(0), filled[after].cell(0)) for at, after in zip(lone, lone[1:], strict=False)]
    count_up = 2 * sum(steps) >= len(steps) or mostly_follow_on(keys_in(filled[at].cell(0) for at in lone))
    if len(places) < 2 or not count_up:
        return lines
    usual_distance = min(filled[at + 1].number - filled[at].number for at in places)
    by_number = {line.number: line for line in lines}
    for at in places:
        key, below = filled[at], filled[at + 1]
        is_mistakable = below.cell(0)[:1].isdigit() or is_key(below.cell(0)) or headings.WITH_A_DIE.match(below.cell(0))
        if below.number - key.number == usual_distance and (is_mistakable or usual_distance > 1):
            by_number[key.number] = line_of(key.number, [key.cell(0), texts[below.number]])
            for number in range(key.number + 1, below.number + 1):
                del by_number[number]
    return list(by_number.values())


def _is_lone_number(line: CellLine) -> bool:
    return len(line.cells) == 1 and not line.part and is_key(line.cells[0])


def _is_text_of(key: CellLine, below: Sequence[CellLine]) -> bool:
    """Return whether the first line below a lone number is its text, and not a title or the next row."""
    line = below[0]
    if line.part or _is_lone_number(line):
        return False
    following = next((other.cell(0) for other in below[1:] if is_key(other.cell(0))), "")
    return not (comes_next(key.cell(0), line.cell(0)) and comes_next(line.cell(0), following))

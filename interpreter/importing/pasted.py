"""Reads plain text, as it is typed or pasted from a book: sets each line's numbers apart from its words."""

import re
from collections.abc import Sequence

from ..files.yaml_tree import File
from ..messages import M
from .dice import named_die, values_of
from .numbers import DASH, LEADING_KEY, NAMED_DIE, PERCENTAGE, has_a_range, is_key, keys_in, mostly_follow_on
from .other_files import without_front_matter
from .source import CellLine, Part, SourceFile, line_of, refusal
from .spaced import UNDERLINE, spaced_columns
from .stacked import with_texts_beside_numbers

BULLET = re.compile(r"^\s*[•*·▪-]\s+")
BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9-]+)$")
"""The mark by which Obsidian's links lead to a table. It ends the last row, or stands below it."""
LEADING_CHANCE = re.compile(rf"\(?({PERCENTAGE.pattern})\)?(?::| +{DASH})? +")
TRAILING_NUMBERS = re.compile(rf"(.*?[^\W\d][.!?)]?)(?: {DASH}|[ .:])+\(?({PERCENTAGE.pattern}|\d+(?:{DASH}\d+)?)\)?")
LEADING_DICE = re.compile(r"\d+d\d+\S* +\S", re.I)
SHORTEST_WRAPPED_LINE = 30


def pasted_source(file: File) -> SourceFile:
    texts = without_front_matter(file.lines)
    columns = spaced_columns(texts, file)
    if columns:
        return SourceFile(file, "cells", columns)
    lines: list[CellLine] = []
    for number, text in enumerate(texts):
        if not UNDERLINE.fullmatch(text):
            lines.append(pasted_line(number, BLOCK_ID.sub("", text)))
            continue
        is_alone_above = bool(lines) and len(lines[-1].cells) == 1 and (len(lines) == 1 or not lines[-2].cells)
        if is_alone_above:
            lines[-1] = lines[-1]._replace(part="title")
        lines.append(CellLine(number, ()))
    lines = _with_english_article(lines)
    lines = with_texts_beside_numbers(lines, [BLOCK_ID.sub("", BULLET.sub("", text)) for text in texts])
    if starts_with_counts(lines, file):
        return SourceFile(file, "text", [line._replace(cells=_as_one(line)) for line in lines])
    return SourceFile(file, "text", _with_trailing_numbers(lines))


def pasted_line(number: int, text: str, part: Part = "") -> CellLine:
    """Return a line of plain text, with its leading numbers as a cell of their own."""
    text = BULLET.sub("", text).strip()
    heading = re.fullmatch(r"#+ +(.*)", text)
    if heading:
        return line_of(number, [heading[1]], "title")
    found = LEADING_CHANCE.match(text) or LEADING_KEY.match(text)
    return line_of(number, [found[1], text[found.end() :]] if found else [text], part)


def _as_one(line: CellLine) -> tuple[str, ...]:
    return (" ".join(line.cells),) if line.cells else ()


def _with_english_article(lines: list[CellLine]) -> list[CellLine]:
    """Mend a lone "2 a 10 foot pole", which would be a range in Portuguese."""
    worded = [line for line in lines if len(line.cells) > 1 and " a " in line.cells[0]]
    if len(worded) == 1 and worded[0].cells[1][0].islower():
        number = worded[0].number
        lines[number] = line_of(number, " ".join(worded[0].cells).split(" ", 1))
    return lines


def starts_with_counts(lines: Sequence[CellLine], file: File) -> bool:
    """Return whether the numbers that start lines say how many, as in "3 skeletons". Refuse if they may or may not."""
    filled = [line for line in lines if line.cells]
    numbered = [line for line in filled if is_key(line.cells[0])]
    if len(numbered) < 2 or not all(_may_be_a_count(line, file) for line in numbered):
        return False
    numbers = [int(line.cells[0]) for line in numbered]
    steps = [after - before for before, after in zip(numbers, numbers[1:], strict=False)]
    count_up = 2 * steps.count(1) > len(steps) or (len(steps) > 2 and set(steps) == {-1})
    dice_rows = _rows_led_by_dice(filled)
    if dice_rows and (not count_up or len(dice_rows) >= len(numbered)):
        return True
    names_a_die = any(NAMED_DIE.search(line.cells[0]) for line in filled[: filled.index(numbered[0])])
    if names_a_die or (count_up and not dice_rows and not _has_bare_rows(filled)):
        return False
    message = M("these numbers may be the rows' own, or may say how many there are")
    hint = M('start each line with its row\'s number and a full stop, as in "1. 3 wolves"')
    raise refusal(file, numbered[0].number, message, hint)


def _has_bare_rows(filled: Sequence[CellLine]) -> bool:
    """Return whether a line such as "A witch" stands between two short lines whose numbers count up."""
    for above, line, below in zip(filled, filled[1:], filled[2:], strict=False):
        is_a_name = len(line.cells) == 1 and line.cells[0][0].isupper() and line.cells[0][-1].isalpha()
        count_up = above.cells[0].isdecimal() and below.cells[0] == str(int(above.cells[0]) + 1)
        if is_a_name and count_up and len(above.cell(1)) < SHORTEST_WRAPPED_LINE and above.cell(1).islower():
            return True
    return False


def _may_be_a_count(line: CellLine, file: File) -> bool:
    """Return whether a line is a number, one space and a word, with no sign between them."""
    written = BULLET.sub("", file.lines[line.number]).strip()
    return re.match(r"[1-9]\d{0,5} [^\W\d]", written) is not None and line.cells[0].isdecimal()


def _rows_led_by_dice(filled: Sequence[CellLine]) -> list[CellLine]:
    """Return the lines such as "2d4 rats" that neither head a table nor end a row that was too long for its line."""
    rows = []
    for at, line in enumerate(filled):
        if not LEADING_DICE.match(line.cells[0]):
            continue
        below = [other.cells[0] for other in filled[at + 1 :] if other.cells[0].isdecimal()]
        lowest = min(values_of(named_die(line.cells)), default=1)
        is_heading = below[:2] == [str(lowest), str(lowest + 1)] and filled[at + 1].cells[0] == str(lowest)
        is_wrapped = at > 0 and len(" ".join(filled[at - 1].cells)) >= SHORTEST_WRAPPED_LINE
        if not is_heading and not is_wrapped:
            rows.append(line)
    return rows


def _with_trailing_numbers(lines: list[CellLine]) -> list[CellLine]:
    """Put first the ranges or the percentages that end the lines, as in "Herons 1-3"."""
    filled = [line for line in lines if line.cells]
    turned = {}
    for line in filled:
        found = TRAILING_NUMBERS.fullmatch(line.cells[0]) if len(line.cells) == 1 else None
        if found:
            turned[line.number] = line._replace(cells=(found[2], found[1]))
    if len(turned) < 2 or any(line.number > min(turned) and line.number not in turned for line in filled):
        return lines
    numbers = [line.cells[0] for line in turned.values()]
    keys = keys_in(numbers)
    are_ranges = len(keys) == len(numbers) and has_a_range(keys) and mostly_follow_on(keys)
    if keys and not are_ranges:
        return lines
    return [turned.get(line.number, line) for line in lines]

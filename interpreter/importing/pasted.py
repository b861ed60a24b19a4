"""Reads plain text, as it is typed or pasted from a book: sets each line's numbers apart from its words."""

import re
from collections.abc import Sequence

from ..files.yaml_tree import File
from ..messages import M
from . import headings
from .dice import named_die, values_of
from .numbers import DASH, LEADING_KEY, NAMED_DIE, PERCENTAGE, has_a_range, is_key, keys_in, mostly_follow_on
from .other_files import without_front_matter
from .source import CellLine, Part, SourceFile, line_of, refusal

BULLET = re.compile(r"^\s*[•*·▪-]\s+")
UNDERLINE = re.compile(r"\s*([-=_~*─═] ?){3,}\s*")
LEADING_CHANCE = re.compile(rf"\(?({PERCENTAGE.pattern})\)?(?::| +{DASH})? +")
TRAILING_NUMBERS = re.compile(rf"(.*?[^\W\d][.!?)]?)(?: {DASH}|[ .:])+\(?({PERCENTAGE.pattern}|\d+(?:{DASH}\d+)?)\)?")
LEADING_DICE = re.compile(r"\d+d\d+\S* +\S", re.I)
SHORTEST_WRAPPED_LINE = 30


def pasted_source(file: File) -> SourceFile:
    texts = without_front_matter(file.lines)
    columns = _spaced_columns(texts, file)
    if columns:
        return SourceFile(file, "cells", columns)
    lines: list[CellLine] = []
    for number, text in enumerate(texts):
        if not UNDERLINE.fullmatch(text):
            lines.append(pasted_line(number, text))
            continue
        is_alone_above = bool(lines) and len(lines[-1].cells) == 1 and (len(lines) == 1 or not lines[-2].cells)
        if is_alone_above:
            lines[-1] = lines[-1]._replace(part="title")
        lines.append(CellLine(number, ()))
    lines = _with_english_article(lines)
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
    is_rising = min(steps) >= 0
    if names_a_die or (not dice_rows and (count_up or is_rising)):
        return False
    message = M("these numbers may be the rows' own, or may say how many there are")
    hint = M('start each line with its row\'s number and a full stop, as in "1. 3 wolves"')
    raise refusal(file, numbered[0].number, message, hint)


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
        below = filled[at + 1].cells[0] if at + 1 < len(filled) else ""
        is_heading = below == str(min(values_of(named_die(line.cells)), default=1))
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


def _spaced_columns(texts: list[str], file: File) -> list[CellLine]:
    """Return the cells of a table whose columns are parted by spaces alone, or nothing if the text is not one."""
    filled = [at for at, text in enumerate(texts) if text.strip() and not UNDERLINE.fullmatch(text)]
    for gap in (r" {2,}", " +"):
        lines = [line_of(at, re.split(gap, texts[at].strip())) for at in filled]
        header = next((line for line in lines[:3] if _is_spaced_header(line, is_aligned=gap != " +")), None)
        if header is None:
            continue
        rows = lines[lines.index(header) + 1 :]
        lacks_corner = all(map(is_key, header.cells))
        width = len(header.cells) + 1 if lacks_corner else len(header.cells)
        if rows and all(len(row.cells) == width for row in rows):
            titles = [line._replace(cells=_as_one(line)) for line in lines[: lines.index(header)]]
            return [*titles, header._replace(cells=("", *header.cells)) if lacks_corner else header, *rows]
        if gap == " +" and sum(is_key(row.cell(0)) for row in rows) > 1 and len(header.cells) > 2:
            message = M("spaces do not show where these columns end")
            raise refusal(file, header.number, message, M("put a semicolon between the cells of each line"))
    return []


def _is_spaced_header(line: CellLine, is_aligned: bool) -> bool:
    first, *others = line.cells or ("",)
    if len(others) > 1 and all(map(is_key, others)):
        return bool(NAMED_DIE.match(first)) or (first, others[0]) == ("1", "2")
    if is_aligned:
        return len(others) > 1 and not is_key(first)
    has_numbers = re.search(r"\d", " ".join(others))
    return bool(others) and headings.is_looked_up(first) and not has_numbers

"""Reads CSV and its kin, whichever sign parts the cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..files.yaml_tree import File
from ..messages import fold
from . import headings
from .numbers import is_key_or_chance
from .source import CellLine, line_of

DELIMITERS = "\t;,|"
MOST_LINES_IN_A_CELL = 50
DECIMAL_COMMA = re.compile(r"\s*\d+,\d+( ?% +[^\s,]|( ?%| \w+)? *[;\t])")
"""The start of a line whose first comma is part of a number."""


class Splitting(NamedTuple):
    """What one delimiter makes of a file."""

    delimiter: str
    lines: list[CellLine]
    numbered: float
    """The share of the lines whose numbers it sets apart."""
    split: float
    """The share of the lines that it splits."""


def delimited_lines(file: File, is_spreadsheet: bool) -> list[CellLine]:
    """Return the file's cells, or nothing if it is plain text."""
    declared = re.fullmatch(r'"?sep=(.)"?\s*', file.lines[0])
    delimiters = declared[1] if declared else DELIMITERS
    splittings = {delimiter: _split(file, delimiter, start=1 if declared else 0) for delimiter in delimiters}
    best = max(splittings.values(), key=lambda splitting: (splitting.numbered, splitting.split))
    if best.numbered > 0.3:
        return best.lines
    if best.split > 0.6 and (is_spreadsheet or _has_headings(best) or not _is_punctuation(best.delimiter, file)):
        return best.lines
    if not is_spreadsheet:
        return []
    one_column = splittings.get(",", best).lines
    return [line_of(line.number, [", ".join(line.cells)]) for line in one_column]


def _has_headings(splitting: Splitting) -> bool:
    """Return whether the lines are split alike, and the first has a word that heads columns."""
    split = [line for line in splitting.lines if len(line.cells) > 1]
    known = headings.TEXT | headings.CREATURE | headings.WEIGHT | headings.PRICE | headings.LOOKED_UP
    return len({len(line.cells) for line in split}) == 1 and not known.isdisjoint(map(fold, split[0].cells))


def _is_punctuation(delimiter: str, file: File) -> bool:
    """Return whether a comma or a semicolon is used as in sentences and in numbers."""
    if delimiter in "\t|":
        return False
    tight = re.compile(r"(?<!\d),\S|,[^\s\d]" if delimiter == "," else r";\S")
    filled = [line for line in file.lines if line.strip()]
    return 2 * sum(bool(tight.search(line)) for line in filled) <= len(filled)


def _split(file: File, delimiter: str, start: int) -> Splitting:
    lines = list(_records(file.lines, delimiter, start))
    filled = [line for line in lines if line.cells]
    numbered = split = 0
    for line in filled:
        written = file.lines[line.number]
        if delimiter == "," and DECIMAL_COMMA.match(written):
            continue
        if len(line.cells) > 1 and is_key_or_chance(line.cells[0]):
            numbered += 1
        if len(line.cells) > 1 or written.endswith(delimiter):
            split += 1
    count = max(1, len(filled))
    return Splitting(delimiter, lines, round(numbered / count, 1), split / count)


def _records(lines: list[str], delimiter: str, start: int) -> Iterator[CellLine]:
    while start < len(lines):
        rest = (line + "\n" for line in lines[start : start + MOST_LINES_IN_A_CELL])
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:  # Typed by hand, with quotes that are part of the text.
            cells, length = lines[start].split(delimiter), 1
        yield line_of(start, cells)
        start += length

"""Finds the rows whose numbers are not parted from their text as those of the other rows are.

Such a line has one cell, as a title does. It is a row if its number is in order with its neighbour's.
"""

import re
from collections.abc import Sequence

from ..messages import BadFile, M
from .numbers import LEADING_KEY, SPAN, comes_next, ends, has_a_range, keys_in
from .source import CellLine, SourceFile, line_of

SECTION_NUMBER = re.compile(r"\d+[.)]")
ROW_STARTS = (LEADING_KEY, re.compile(rf"({SPAN}) *[,;| ]"), re.compile(r"(\d+) "))


def with_odd_rows_split(lines: Sequence[CellLine], source: SourceFile, notes: list[M]) -> list[CellLine]:
    """Return the lines with each such row in two cells. Refuse one whose table has more columns than that."""
    mended = list(lines)
    filled = [at for at, line in enumerate(lines) if line.cells]
    pairs = list(zip(filled, filled[1:], strict=False))
    for above, below in reversed(pairs):
        may_be_a_title = below > above + 1 or SECTION_NUMBER.match(lines[above].cells[0]) is not None
        for row in _readings(mended[above]):
            if _are_in_order(row, mended[below], allow_gap=not may_be_a_title):
                mended[above] = _checked(row, mended[below], source)
                break
    for above, below in pairs:
        may_head_a_table = below > above + 1 and below != filled[-1]
        for row in [] if may_head_a_table else _readings(mended[below]):
            if _are_in_order(mended[above], row, allow_gap=has_a_range(keys_in(row.cells[:1]))):
                mended[below] = _checked(row, mended[above], source)
                break
    for line, row in zip(lines, mended, strict=True):
        if row is not line:
            notes.append(
                M("Line {line} was taken for a row, though it is not parted as the others are.", line=row.number + 1)
            )
    return mended


def _are_in_order(first: CellLine, second: CellLine, allow_gap: bool) -> bool:
    """Return whether two lines are rows, of which the second has the next number, or any higher one with a gap."""
    before, after = ends(keys_in(first.cells[:1])), ends(keys_in(second.cells[:1]))
    if len(first.cells) < 2 or len(second.cells) < 2 or not before or not after:
        return False
    return before[-1] < after[0] if allow_gap else comes_next(first.cell(0), second.cell(0))


def _readings(line: CellLine) -> list[CellLine]:
    """Return the ways to cut a line of one cell into numbers and a text."""
    if len(line.cells) != 1 or line.part in ("title", "header"):
        return []
    text = line.cells[0]
    starts = filter(None, (pattern.match(text) for pattern in ROW_STARTS))
    rows = [line_of(line.number, [start[1], text[start.end() :]], line.part) for start in starts]
    return [row for row in rows if len(row.cells) > 1]


def _checked(row: CellLine, neighbour: CellLine, source: SourceFile) -> CellLine:
    """Return the row, unless its text may hold several of its neighbour's columns."""
    if len(neighbour.cells) > 2:
        message = M("the cells of this row are not parted as those of the others are")
        raise BadFile([source.problem(row, message, M("part them as on line {line}", line=neighbour.number + 1))])
    return row

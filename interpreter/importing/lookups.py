"""Writes a table that is looked up and never rolled, such as one of levels or of prices."""

import re
from collections.abc import Sequence

from ..expressions.amounts import THOUSANDS, without_thousands
from ..files.yaml_writer import Data
from ..messages import M, Problem, fold
from ..ruleset.model.row_keys import backwards, gaps_and_overlaps
from . import headings
from .dice import is_expression
from .grid import Grid
from .names import free_name, name_from
from .numbers import NAMED_DIE, Key, key_text, read_key
from .rows import HeadedCell, RowWriter
from .source import CellLine, SourceFile

ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th|\.?[ºª°])", re.I)
NOT_FOR_COLUMNS = ("text", "table", "en", "pt", "total", "steps", "value", "key", "row")
"""Words that mean something else in a row."""


def lookup_key(cell: str) -> Key | None:
    """Return the numbers of a row such as "3", "3rd" or "1.000-1.999"."""
    return read_key(without_thousands(ORDINAL.sub("", cell)))


def value_of(cell: str) -> str | None:
    """Return a cell's number or dice as this language writes them, or None if it has anything else."""
    if NAMED_DIE.fullmatch(cell):
        return cell if is_expression(cell) else None
    found = re.fullmatch(r"([-+−–]?)(?:([1-9]\d{0,2}(?:([., ])\d{3})(?:\3\d{3})*)|(\d+))(?:(?!\3)[.,](\d+))?", cell)
    if not found or len(cell) > 20:
        return None
    sign, grouped, _, plain, decimals = found.groups()
    whole = int(re.sub(r"\D", "", grouped or plain))
    number = f"{whole}.{decimals}" if decimals and int(decimals) else str(whole)
    return number if sign in ("", "+") else f"-{number}"


def is_a_column_of_values(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(value_of, cells))


class LookupWriter:
    """Each column of numbers becomes a column of the table. The others become the row's text."""

    def __init__(self, name: str, grid: Grid, source: SourceFile, writer: RowWriter) -> None:
        self.name = name
        self.grid = grid
        self.source = source
        self.writer = writer
        self.problems: list[Problem] = []
        self.columns: dict[int, str] = {}
        for at in range(1, grid.width):
            column = name_from(re.sub(r" \(.*\)$", "", grid.header.cell(at)), prefix="column")
            if column and is_a_column_of_values(grid.filled(at)):
                self.columns[at] = free_name(column, [*NOT_FOR_COLUMNS, *self.columns.values()])

    def rows(self) -> dict[str, Data]:
        numbered = [cell for cell in self.grid.column(0) if lookup_key(cell)]
        keys = self._numbers() if 2 * len(numbered) > len(self.grid.rows) else self._names()
        return {key: self._row(row) for key, row in zip(keys, self.grid.rows, strict=True)}

    def notes(self) -> list[M]:
        heading = self.grid.header.cell(0)
        notes = [M('{name}: looked up by "{heading}", and never rolled.', name=self.name, heading=heading)]
        grouped = [cell for at in self.columns for cell in self.grid.column(at) if THOUSANDS.fullmatch(cell)]
        if grouped:
            notes.append(
                M("{name}: {cell} was read as {number}.", name=self.name, cell=grouped[0], number=value_of(grouped[0]))
            )
        for at in range(1, self.grid.width):
            cells = self.grid.filled(at)
            other = next((cell for cell in cells if not value_of(cell)), None)
            if other and 2 * sum(cell.lstrip("+-")[:1].isdigit() for cell in cells) >= len(cells):
                note = M('{name}: "{cell}" is not just a number, so its column is text.', name=self.name, cell=other)
                notes.append(note)
        return notes

    def _numbers(self) -> list[str]:
        keys = [lookup_key(row.cell(0)) or () for row in self.grid.rows]
        spans = []
        for key, row in zip(keys, self.grid.rows, strict=True):
            node = self.source.node(row, row.cell(0))
            spans += [(bounds, node) for bounds in key]
            self.problems += backwards(key, node)
            if not key:
                hint = M("start it with its numbers, as in 7 or 3-5, or delete it")
                self.problems.append(self.source.problem(row, M("this line cannot be read as a row"), hint))
        if not self.problems:
            self.problems += gaps_and_overlaps(spans, None)
        return [key_text(key) for key in keys]

    def _names(self) -> list[str]:
        seen: dict[str, CellLine] = {}
        for row in self.grid.rows:
            name = row.cell(0)
            first = seen.setdefault(fold(name), row)
            if not name[:1].isalpha():
                hint = M("start it with a letter")
                self.problems.append(self.source.problem(row, M("this row needs a name to be looked up by"), hint))
            elif first is not row:
                message = M('"{name}" is already given on line {line}', name=name, line=first.number + 1)
                self.problems.append(self.source.problem(row, message, M("keep one of the two, or rename one")))
        return self.grid.column(0)

    def _row(self, row: CellLine) -> Data:
        values: dict[str, Data] = {}
        words = []
        for at, cell in enumerate(row.cells[1:], 1):
            heading = self.grid.header.cell(at)
            if cell in headings.EMPTY:
                continue
            if not heading:
                hint = M("give its column one, or put the text that was split in quotes")
                self.problems.append(self.source.node(row, cell).problem(M("this cell has no heading above it"), hint))
            elif at in self.columns:
                values[self.columns[at]] = value_of(cell)
            else:
                words.append(HeadedCell(heading, cell))
        if not words:
            return values or {"text": "—"}
        text = self.writer.text(words)
        if self.grid.width > 2 and text.startswith(words[0].text) and fold(words[0].heading) not in headings.TEXT:
            text = f"{words[0].heading}: {text}"
        return {"text": text} | values

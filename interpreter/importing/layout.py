"""Finds the tables among a file's lines: where each starts and ends, and what stands above it."""

import re
from collections.abc import Iterator, Sequence

from ..messages import M, fold
from . import headings
from .columns import Grid, arranged, starts_with_key
from .numbers import NAMED_DIE, ends, read_key
from .source import CellLine, SourceFile


class Layout:
    def __init__(self, source: SourceFile) -> None:
        self.source, self.is_text = source, source.form == "text"
        self.notes: list[M] = []

    def grids(self) -> list[Grid]:
        lines = self.source.lines
        if any(line.part == "row" for line in lines):
            grids = self._as_marked(lines)
        else:
            filled = [line for line in lines if line.cells]
            margin = min((next(at for at, cell in enumerate(each.cells) if cell) for each in filled), default=0)
            lines = [line._replace(cells=line.cells[margin:]) for line in lines]
            numbered = sum(starts_with_key(line) and (len(line.cells) > 1 or self.is_text) for line in lines)
            grids = self._with_numbers(lines) if numbered >= max(2, len(filled) / 6) else self._without_numbers(lines)
        return [each for grid in grids if grid.rows for each in arranged(grid, self.is_text)]

    def _leave_out(self, line: CellLine) -> None:
        self.notes.append(M("Line {line} is no row, and was left out.", line=line.number + 1))

    def _as_marked(self, lines: Sequence[CellLine]) -> Iterator[Grid]:
        grid = Grid()
        for line in lines:
            if line.part == "title":
                yield grid
                grid = Grid(list(line.cells))
            elif line.part == "other":
                self.notes.append(
                    M("The list at line {line} was left out: number it to bring it in.", line=line.number + 1)
                )
            elif line.part == "header":
                grid.header = line
            elif line.cells:
                grid.rows.append(line)
        yield grid

    def _with_numbers(self, lines: list[CellLine]) -> Iterator[Grid]:
        grid, between = Grid(), list[CellLine]()
        for line in lines:
            if not starts_with_key(line):
                between.append(line)
                continue
            if grid.rows and _starts_again(grid, between, line):
                between = self._tail(grid, between)
                yield grid
                grid = Grid()
            (self._amid if grid.rows else _above)(grid, between)
            grid.rows.append(line)
            between = []
        for line in self._tail(grid, between):
            if line.cells:
                self._leave_out(line)
        yield grid

    def _tail(self, grid: Grid, below: list[CellLine]) -> list[CellLine]:
        """Takes the lines that belong to a table's end, and gives back the rest."""
        own = next((at for at, line in enumerate(below) if not self._follows(line, grid)), len(below))
        self._amid(grid, below[:own])
        return below[own:]

    def _follows(self, line: CellLine, grid: Grid) -> bool:
        if not line.cells or line.part or _is_header(line):
            return False
        if not self.is_text:
            is_a_row = any(map(str.isdigit, line.cells[0])) or any(map(read_key, line.cells[1:-1]))
            return is_a_row and len(line.cells) > 1 and line.cells[1:] != grid.header.cells[1:]
        last, has_sentences = grid.rows[-1].cells, all(row.cells[-1][-1] in ".!?" for row in grid.rows[:-1])
        is_unfinished = len(last) == 1 or last[-1][-1] in ",;-" or (has_sentences and last[-1][-1].isalnum())
        return is_unfinished or not line.cells[0][0].isupper()

    def _amid(self, grid: Grid, lines: list[CellLine]) -> None:
        """Lines with no number: a pasted row that runs on, or else a row that will be found unreadable."""
        for line in (each for each in lines if each.cells and not _is_repeated(each, grid)):
            if not self.is_text or line.part or re.match(r"\d+[-–?]", line.cells[0]):
                grid.rows.append(line)
                continue
            last = grid.rows[-1]
            text = last.cell(1) + " " * (not re.search(r"\w-$", last.cell(1))) + line.cells[0]
            grid.rows[-1] = last._replace(cells=(last.cells[0], text.strip()))
            if last.cell(1):
                self.notes.append(M("Line {line} was joined to the row above it.", line=line.number + 1))

    def _without_numbers(self, lines: list[CellLine]) -> Iterator[Grid]:
        grid, filled = Grid(), [at for at, line in enumerate(lines) if line.cells]
        is_wide = not self.is_text and any(len(line.cells) > 1 for line in lines)
        before_a_gap = {at for at in filled[:-1] if not lines[at + 1].cells}
        for at in filled:
            line = lines[at]._replace(cells=(" ".join(lines[at].cells),)) if self.is_text else lines[at]
            is_first = not grid.rows and not grid.header.cells
            stands_apart = (
                len(before_a_gap) < len(filled) / 2 and at in before_a_gap and not (at and lines[at - 1].cells)
            )
            is_a_title = (
                line.part or stands_apart or line.cells[0].endswith(":") or (is_first and (is_wide or _is_header(line)))
            )
            if is_a_title and len(line.cells) == 1:
                if grid.rows:
                    yield grid
                    grid = Grid()
                grid.titles.append(line.cells[0])
            elif is_first and is_wide and not any(read_key(cell.removesuffix("%")) for cell in line.cells):
                grid.header = line
                self.notes.append(M("Line {line} was taken for headings.", line=line.number + 1))
            else:
                grid.rows.append(line)
        yield grid


def _above(grid: Grid, lines: list[CellLine]) -> None:
    filled = [line for line in lines if line.cells]
    while (
        filled
        and filled[-1].cells[1:]
        and filled[-1].cells[0][:1].isdigit()
        and not NAMED_DIE.match(filled[-1].cells[0])
    ):
        grid.rows.insert(0, filled.pop())
    if filled and len(filled[-1].cells) > 1:
        grid.header = filled.pop()
    grid.titles = [" ".join(filter(None, line.cells)) for line in filled]


def _is_repeated(line: CellLine, grid: Grid) -> bool:
    """As after a page break."""
    return line.cells == grid.header.cells or " ".join(line.cells) in grid.titles


def _starts_again(grid: Grid, between: list[CellLine], line: CellLine) -> bool:
    """Whether a row begins another table: it has headings above it, or its numbers start over after a break."""
    written = [each for each in between if each.cells]
    if any(each.part or _is_header(each) for each in written if not _is_repeated(each, grid)):
        return True
    if not between or not headings.WEIGHT.isdisjoint(map(fold, grid.header.cells)):
        return False
    first, *_, last, now = (
        ends([key])[0] for row in (grid.rows[0], *grid.rows, line) if (key := read_key(row.cells[0]) or ((0, 0),))
    )
    return now < last and now <= max(first, 3 * bool(written))


def _is_header(line: CellLine) -> bool:
    first = line.cells[0]
    return fold(first) in headings.ROLL | headings.TEXT | headings.WEIGHT or bool(headings.WITH_A_DIE.match(first))

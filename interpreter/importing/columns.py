"""Finds a table's numbers among its columns, wherever they are printed, and puts them first."""

import re
from dataclasses import dataclass, field, replace

from ..messages import fold
from . import headings
from .numbers import NAMED_DIE, SPAN, ends, read_key
from .source import CellLine

DATE = re.compile(r"\d+[-/][^\W\d]{3}\.?([-/]\d+)?|[^\W\d]{3}[-/]\d+|\d+/\d+(/\d+)?|\d{4}-\d\d-\d\d( .*)?")
"""What a spreadsheet makes of a range such as 1-3."""


@dataclass
class Grid:
    """One table. If it `is_numbered`, the first cell of each row is its key, or its weight."""

    titles: list[str] = field(default_factory=list)
    header: CellLine = CellLine(0, ())
    rows: list[CellLine] = field(default_factory=list)
    is_numbered: bool = False
    is_weighed: bool = False

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.rows]

    def only(self, *columns: int) -> "Grid":
        """With those columns, in that order, and the rows that have something in them."""
        header, *rows = (line._replace(cells=tuple(map(line.cell, columns))) for line in (self.header, *self.rows))
        return replace(self, header=header, rows=[row for row in rows if any(row.cells)])


def starts_with_key(line: CellLine) -> bool:
    return line.part != "title" and read_key(line.cell(0)) is not None


def arranged(grid: Grid, is_pasted: bool) -> list[Grid]:
    if starts_with_key(grid.header):
        grid = replace(grid, header=CellLine(0, ()), rows=[grid.header, *grid.rows])
    grid = _numbered(_with_one_range(_upright(grid)))
    if not grid.is_numbered or grid.is_weighed:
        return [grid]
    if is_pasted and all(map(starts_with_key, grid.rows)):
        grid = _split_at_numbers(grid)
    return [part for each in _one_for_each_range(grid) for part in _side_by_side(each)]


def _upright(grid: Grid) -> Grid:
    """For a table whose numbers run across the page, above their results."""
    pairs = list(zip(grid.rows[::2], grid.rows[1::2], strict=False))
    if len(grid.rows) % 2 or not all(
        len(keys.cells) == len(texts.cells) > 1 and all(map(read_key, keys.cells)) and not starts_with_key(texts)
        for keys, texts in pairs
    ):
        return grid
    rows = [keys._replace(cells=cells) for keys, texts in pairs for cells in zip(keys.cells, texts.cells, strict=True)]
    return replace(grid, header=CellLine(0, ()), rows=rows)


def _with_one_range(grid: Grid) -> Grid:
    if tuple(map(fold, grid.header.cells[:2])) not in headings.FROM_AND_TO:
        return grid
    rows = [row._replace(cells=("-".join(filter(None, row.cells[:2])), *row.cells[2:])) for row in grid.rows]
    return replace(grid, header=grid.header._replace(cells=("", *grid.header.cells[2:])), rows=rows)


def _numbered(grid: Grid) -> Grid:
    words = [fold(each) for each in grid.header.cells]
    rolled = [at for at, word in enumerate(words) if word in headings.ROLL or NAMED_DIE.fullmatch(word)]
    weighed = [at for at, word in enumerate(words) if word in headings.WEIGHT]
    for at in [*rolled, *weighed, 0] if grid.width > 1 else []:
        cells = [each for each in grid.column(at) if each not in headings.EMPTY]
        is_weighed = bool(cells) and (
            all(each.endswith("%") for each in cells) or (at in weighed and not re.search(r"\d[-–]\d", " ".join(cells)))
        )
        if is_weighed or sum(bool(read_key(each) or DATE.fullmatch(each)) for each in cells) >= max(1, len(cells) / 2):
            grid = grid.only(at, *(each for each in range(grid.width) if each != at))
            return replace(grid, is_numbered=True, is_weighed=is_weighed)
    return grid


def _one_for_each_range(grid: Grid) -> list[Grid]:
    """For one list of results with a column of ranges for each terrain, or level."""

    def has_ranges(at: int) -> bool:
        cells = [each for each in grid.column(at) if each not in headings.EMPTY]
        numbers = [end for each in cells for end in dict.fromkeys(ends([read_key(each) or ()]))]
        is_rising = all(map(read_key, cells)) and numbers == sorted(set(numbers))
        return bool(grid.header.cell(at)) and is_rising and len(numbers) > len(cells)

    count = next(at for at in range(1, grid.width + 1) if not has_ranges(at))
    if count in (1, grid.width) or fold(grid.header.cell(1)) in headings.HOW_MANY:
        return [grid]
    grids = [
        replace(grid.only(at, *range(count, grid.width)), titles=[grid.header.cell(at), *grid.titles])
        for at in range(count)
    ]
    return [replace(each, rows=[row for row in each.rows if row.cells[0] not in headings.EMPTY]) for each in grids]


def _following(grid: Grid) -> int:
    return max(ends([read_key(each) or () for each in grid.column(0)]), default=0) + 1


def _side_by_side(grid: Grid) -> list[Grid]:
    """A table that is printed in two columns is one table; two that stand beside each other are two."""
    for at in range(2, grid.width - 1):
        left, right = grid.only(*range(at)), grid.only(*range(at, grid.width))
        if not right.rows or not all(map(starts_with_key, right.rows)):
            continue
        first, heading = ends([read_key(right.rows[0].cell(0)) or ()])[0], right.header.cell(0)
        if (NAMED_DIE.fullmatch(heading) or heading == left.header.cell(0)) if heading else first == _following(left):
            rest = _side_by_side(replace(right, titles=[]))
            left.rows += rest.pop(0).rows if first >= _following(left) else []
            return [left, *rest]
    return [grid]


def _split_at_numbers(grid: Grid) -> Grid:
    """For pasted rows in whose text the numbers carry on from the last row's, as in `1 Rats 11 Bats`."""
    split, following = list[CellLine](), _following(grid)
    for row in grid.rows:
        text = row.cell(1)
        keys = ((each, ends([read_key(each[1]) or ()])) for each in re.finditer(rf"(?<= )({SPAN})[.):]? ", text))
        found, numbers = next((each for each in keys if each[1][:1] == [following]), (None, [0]))
        if not found:
            break
        split.append(row._replace(cells=(row.cells[0], text[: found.start()].strip(), found[1], text[found.end() :])))
        following = numbers[-1] + 1
    return replace(grid, rows=[*split, *grid.rows[len(split) :]]) if len(split) >= max(2, len(grid.rows) - 2) else grid

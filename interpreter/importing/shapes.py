"""Rearranges tables that are printed in other shapes than a column of numbers and its results."""

import re
from dataclasses import replace

from ..messages import fold
from . import headings
from .grid import NO_HEADER, Grid, starts_with_key
from .numbers import NAMED_DIE, PERCENTAGE, SPAN, ends, has_a_range, is_key, is_key_or_chance, keys_in, mostly_follow_on
from .pasted import pasted_line
from .source import CellLine


def upright(grid: Grid) -> Grid:
    """Return a table whose numbers run across the page, above their results, with a row for each."""
    header, lines = NO_HEADER, grid.rows
    corner = grid.header.cell(0) or grid.rows[0].cell(0)
    labelled = [grid.header, *grid.rows] if grid.header.cells else grid.rows
    if len(labelled) == 2 and (NAMED_DIE.fullmatch(corner) or fold(corner) in headings.ROLL):
        header = labelled[0]._replace(cells=(corner, labelled[1].cell(0)))
        lines = [line._replace(cells=line.cells[1:]) for line in labelled]
    has_column_headings = not header.cells and len([*filter(None, grid.header.cells)]) > 1
    if len(lines) % 2 or has_column_headings or is_key(header.cell(1)):
        return grid
    rows: list[CellLine] = []
    for keys, texts in zip(lines[::2], lines[1::2], strict=True):
        if not (len(keys.cells) == len(texts.cells) > 1 and all(map(is_key, keys.cells))):
            return grid
        if starts_with_key(texts) and not header.cells:
            return grid
        rows += [keys._replace(cells=cells) for cells in zip(keys.cells, texts.cells, strict=True)]
    return replace(grid, header=header, rows=rows)


def with_numbers_apart(grid: Grid) -> Grid:
    """Return a table whose only column has the ranges or the chances too, as in "1-3 rats", with two columns."""
    if grid.width > 1:
        return grid
    rows = [pasted_line(row.number, row.cell(0), row.part) for row in grid.rows]
    keys = keys_in(row.cell(0) for row in rows)
    are_ranges = 2 * len(keys) > len(rows) and has_a_range(keys) and mostly_follow_on(keys)
    if not are_ranges and not all(PERCENTAGE.fullmatch(row.cell(0)) for row in rows):
        return grid
    above = rows[:1] if not is_key_or_chance(rows[0].cell(0)) else []
    titles = [*grid.titles, *grid.header.cells, *(line.cell(0) for line in above)]
    rows = rows[len(above) :]
    return replace(grid, titles=titles, header=NO_HEADER, rows=rows) if any(row.cells[1:] for row in rows) else grid


def with_one_range(grid: Grid) -> Grid:
    """Return a table that has columns for the lowest and the highest number with one for both, as its first."""
    words = [fold(heading) for heading in grid.header.cells]
    starts = [at for at in range(len(words)) if tuple(words[at : at + 2]) in headings.FROM_AND_TO]
    if not starts or (starts[0] > 0 and is_key(grid.rows[0].cell(0))):
        return grid
    at = starts[0]

    def with_first(line: CellLine, first: str) -> CellLine:
        return line._replace(cells=(first, *line.cells[:at], *line.cells[at + 2 :]))

    rows = [with_first(row, "-".join(filter(None, row.cells[at : at + 2]))) for row in grid.rows]
    return replace(grid, header=with_first(grid.header, "roll"), rows=rows)


def in_pairs(grid: Grid) -> Grid:
    """Return tables that stand side by side, each with its die after its results, with each die first."""
    dice = [at for at, heading in enumerate(grid.header.cells) if NAMED_DIE.fullmatch(heading)]
    if len(dice) < 2 or dice != list(range(1, grid.width, 2)) or grid.width % 2:
        return grid
    return grid.only(*(column for die in dice for column in (die, die - 1)))


def one_for_each(grid: Grid, ranges: list[int]) -> list[Grid]:
    """Return a table for each column of ranges, named after it, with the rows that it does not skip."""
    results = [at for at in range(grid.width) if at not in ranges]
    tables = []
    for column in ranges:
        table = grid.only(column, *results)
        rows = [row for row in table.rows if row.cells[0] not in headings.EMPTY]
        tables.append(replace(table, titles=[grid.header.cell(column), *grid.titles], rows=rows, anchor=""))
    return tables


def one_for_each_of_a_series(grid: Grid) -> list[Grid]:
    """Return a table for each column of results if their headings are a series, or else the table as it is."""
    columns = range(1, grid.width)
    if not headings.are_a_series([grid.header.cell(at) for at in columns]):
        return [grid]
    return [replace(grid.only(0, at), titles=[grid.header.cell(at), *grid.titles], anchor="") for at in columns]


def _following(grid: Grid) -> int:
    """Return the number after a table's highest."""
    return max(ends(keys_in(grid.column(0))), default=0) + 1


def side_by_side(grid: Grid) -> list[Grid]:
    """Return one table for one that is printed in two columns, and two for two that stand beside each other."""
    for at in range(2, grid.width - 1):
        left, right = grid.only(*range(at)), grid.only(*range(at, grid.width))
        if not left.rows or not right.rows or not all(map(starts_with_key, right.rows)):
            continue
        keys = keys_in(right.column(0))
        first = ends(keys[:1])[0]
        heading = right.header.cell(0)
        has_ranges = first == 1 and has_a_range(keys) and mostly_follow_on(keys)
        if heading:
            repeats_a_heading = heading == left.header.cell(0) or right.header.cell(1) == left.header.cell(1)
            starts_a_table = bool(NAMED_DIE.fullmatch(heading)) or repeats_a_heading
        else:
            starts_a_table = first == _following(left) or has_ranges
        if starts_a_table:
            others = side_by_side(replace(right, titles=[], anchor=""))
            if first >= _following(left):
                left.rows += others.pop(0).rows
            return [left, *others]
    return [grid]


def split_at_numbers(grid: Grid) -> Grid:
    """Return pasted rows cut in two where the numbers carry on from the last row's, as in `1 Rats 11 Bats`."""
    split: list[CellLine] = []
    following = _following(grid)
    for row in grid.rows:
        text = row.cell(1)
        candidates = re.finditer(rf"(?<= )({SPAN})[.):]? ", text)
        found = next((match for match in candidates if ends(keys_in([match[1]]))[:1] == [following]), None)
        if not found:
            break
        split.append(row._replace(cells=(row.cells[0], text[: found.start()].strip(), found[1], text[found.end() :])))
        following = ends(keys_in([found[1]]))[-1] + 1
    if len(split) < max(2, len(grid.rows) - 2):
        return grid
    return replace(grid, rows=[*split, *grid.rows[len(split) :]])

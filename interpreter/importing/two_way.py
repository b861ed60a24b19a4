"""Reads a table in which one die picks the row and another the column, as one roll with a die for each digit."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..messages import BadFile, M
from .dice import die_for, values_of
from .grid import Grid
from .numbers import NAMED_DIE, Key, ends, is_key, key_text, keys_in
from .source import CellLine, SourceFile

MOST_FACES = 100


class Crossing(NamedTuple):
    """A result, with the numbers of the first die and of the second that lead to it."""

    line: CellLine
    first: Key
    second: Key
    cells: tuple[str, ...]


def two_way(grid: Grid, source: SourceFile) -> Grid | None:
    """Return the table with a row for each cell, or None if it is not of this kind."""
    if _has_two_dice_columns(grid):
        crossings = _from_two_columns(grid)
        corner, result_headings = " ".join(grid.header.cells[:2]), grid.header.cells[2:]
    elif len(grid.header.cells) > 2 and all(map(is_key, grid.header.cells[1:])) and _rows_have_keys(grid):
        crossings = _from_cells(grid, source)
        corner, result_headings = grid.header.cells[0], ()
    else:
        return None
    crossings = _without_tens(crossings)
    first_die = die_for([crossing.first for crossing in crossings])
    second_die = die_for([crossing.second for crossing in crossings])
    faces = [values_of(first_die), values_of(second_die)]
    fits = all(values and min(values) >= 0 and max(values) <= MOST_FACES for values in faces)
    corner = corner or " ".join(NAMED_DIE.findall(" ".join(grid.titles)))
    if not fits or not _names_both(corner, first_die, second_die, crossings):
        message = M("numbers head both the rows and the columns, and it is not clear that both are rolled")
        hint = M('write both dice in the corner, as in "d6/d4", or head the columns with words')
        raise BadFile([source.problem(grid.header, message, hint)])
    place = 10 ** len(str(max(faces[1])))
    rows = []
    for crossing in crossings:
        tens = [face for face in sorted(faces[0]) if _has(crossing.first, face)]
        units = [face for face in sorted(faces[1]) if _has(crossing.second, face)]
        for span in _runs([ten * place + unit for ten in tens for unit in units]):
            rows.append(crossing.line._replace(cells=(key_text((span,)), *crossing.cells)))
    first = f"({first_die})" if " " in first_die else first_die
    header = grid.header._replace(cells=("", *result_headings))
    rows.sort(key=lambda row: ends(keys_in(row.cells[:1])))
    return replace(grid, header=header, rows=rows, kind="rolled", roll=f"{first} * {place} + {second_die}")


def _rows_have_keys(grid: Grid) -> bool:
    return len(grid.rows) > 1 and 2 * len(keys_in(grid.column(0))) > len(grid.rows)


def _has_two_dice_columns(grid: Grid) -> bool:
    """Return whether the first two columns are dice, of which the second starts over for each face of the first."""
    seconds = grid.column(1)
    are_dice = all(NAMED_DIE.search(grid.header.cell(at)) for at in (0, 1))
    are_keys = is_key(grid.rows[0].cell(0)) and all(map(is_key, [*filter(None, grid.column(0)), *seconds]))
    return are_dice and are_keys and grid.width > 2 and len(set(seconds)) < len(seconds)


def _from_two_columns(grid: Grid) -> list[Crossing]:
    crossings = []
    first = ""
    for row in grid.rows:
        first = row.cell(0) or first
        first_key, second_key = keys_in([first, row.cell(1)])
        crossings.append(Crossing(row, first_key, second_key, row.cells[2:]))
    return crossings


def _from_cells(grid: Grid, source: SourceFile) -> list[Crossing]:
    columns = keys_in(grid.header.cells[1:])
    crossings = []
    for row in grid.rows:
        if not is_key(row.cell(0)) or len(row.cells) > len(grid.header.cells):
            hint = M("give it its number, and one cell for each column")
            raise BadFile([source.problem(row, M("this line cannot be read as a row"), hint)])
        (first,) = keys_in(row.cells[:1])
        crossings += [Crossing(row, first, second, (row.cell(at),)) for at, second in enumerate(columns, 1)]
    return crossings


def _without_tens(crossings: list[Crossing]) -> list[Crossing]:
    """Return the crossings with a side that is numbered 10, 20, 30 as 1, 2, 3."""

    def in_units(keys: list[Key]) -> list[Key]:
        if any(low != high or low is None or low % 10 for key in keys for low, high in key):
            return keys
        digits = [ends([key])[0] % 100 // 10 for key in keys]
        return [((digit, digit),) for digit in digits]

    firsts = in_units([crossing.first for crossing in crossings])
    seconds = in_units([crossing.second for crossing in crossings])
    return [
        old._replace(first=first, second=second) for old, first, second in zip(crossings, firsts, seconds, strict=True)
    ]


def _names_both(corner: str, first_die: str, second_die: str, crossings: list[Crossing]) -> bool:
    """Return whether the corner names the dice of both sides. A square of words needs one, or none."""
    named = [f"{count or 1}d{sides}" for count, sides in re.findall(r"(\d*)d(\d+)", corner.lower().replace("%", "100"))]
    first, second = (die.removesuffix(" - 1") for die in (first_die, second_die))
    if len(named) > 1:
        return sorted(named) == sorted([first, second])
    together = [f"1d{first[2:]}{second[2:]}"]
    if first == second:
        together += [f"2d{first[2:]}", "1d100" if first == "1d10" else ""]
    if named and named[0] in together:
        return True
    has_words = any(re.search(r"[^\W\d]{2}", cell) for crossing in crossings for cell in crossing.cells)
    is_bare = not re.search(r"\w", corner)
    return has_words and first == second and (named == [first] or is_bare)


def _has(key: Key, face: int) -> bool:
    return any((low is None or low <= face) and (high is None or face <= high) for low, high in key)


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    """Return rising numbers as ranges."""
    runs: list[tuple[int, int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1] = (runs[-1][0], number)
        else:
            runs.append((number, number))
    return runs

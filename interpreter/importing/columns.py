"""Works out what kind of table a grid is, from the column that picks its rows, and puts that column first.

In order: a table with numbers on both sides, a column of ranges for each terrain, a column headed by a die, one of
chances, one that is looked up, and one whose numbers speak for themselves. Several columns with none of these are
refused.
"""

import re
from dataclasses import replace

from ..expressions.amounts import USUAL_SIDES
from ..messages import BadFile, M, fold
from . import headings
from .dice import die_for, is_usual, named_die
from .grid import Grid, starts_with_key
from .lists import check_is_a_list
from .lookups import is_a_column_of_values, lookup_key, value_of
from .numbers import DATE, NAMED_DIE, PERCENTAGE, ends, has_a_range, is_key, is_key_or_chance, keys_in, mostly_follow_on
from .sentences import believed_titles
from .shapes import (
    in_pairs,
    one_for_each,
    one_for_each_of_a_series,
    side_by_side,
    split_at_numbers,
    upright,
    with_numbers_apart,
    with_one_range,
)
from .source import SourceFile, left_out, without_text
from .spaced import run_together
from .two_way import two_way

ROLL_OR_LOOK_UP = M('to roll on it, head its numbers with their die, as in "d6"; to look it up, head them "key"')


class ColumnFinder:
    def __init__(self, source: SourceFile) -> None:
        self.source = source
        self.notes: list[M] = []

    def tables(self, grid: Grid) -> list[Grid]:
        """Return the tables that a grid holds, or raise an error that says why it is none."""
        if self.source.form == "foundry":
            return [replace(grid, kind="rolled", roll=grid.header.cell(0))]
        if starts_with_key(grid.header) or PERCENTAGE.fullmatch(grid.header.cell(0)):
            grid = grid.without_header()
        grid = in_pairs(with_one_range(upright(with_numbers_apart(grid))))
        if grid.width == 1 and _has_percentages(grid, 0):
            raise BadFile([without_text(grid.rows[0], self.source)])
        if grid.width == 1:
            check_is_a_list(grid.rows, self.source)
            return [grid]
        key = self._look_up_column(grid)
        if key is not None:
            return [replace(grid.with_first(key), kind="looked up")]
        crossed = two_way(grid, self.source)
        if crossed:
            return [crossed]
        self._check_is_no_matrix_of_chances(grid)
        terrains = self._terrain_columns(grid)
        if terrains:
            skipped = [row for row in grid.rows if all(row.cell(at) in headings.EMPTY for at in terrains)]
            self.notes += [left_out(row.number) for row in skipped]
            return one_for_each(replace(grid, kind="rolled"), terrains)
        percentages = [at for at in range(grid.width) if _has_percentages(grid, at) and grid.header.cell(at)]
        if 1 < len(percentages) < grid.width and not any(_has_keys(grid, at) for at in range(grid.width)):
            return one_for_each(replace(grid, kind="weighed"), percentages)
        return self._tables_picked_by_a_column(grid)

    def _tables_picked_by_a_column(self, grid: Grid) -> list[Grid]:
        """Return a grid with the column that picks its rows, as several tables if it has rolled ones side by side."""
        grid = self._with_picking_column(grid)
        if grid.kind != "rolled":
            return [grid]
        if self.source.form == "text" and all(map(starts_with_key, grid.rows)):
            grid = split_at_numbers(grid)
        return [table for beside in side_by_side(grid) for table in one_for_each_of_a_series(beside)]

    def _refusal(self, grid: Grid, message: M, hint: M) -> BadFile:
        return BadFile([self.source.problem(grid.top, message, hint)])

    def _die_columns(self, grid: Grid) -> list[int]:
        """Return the columns of numbers whose headings say that they are rolled."""
        columns = [at for at in range(grid.width) if _has_keys(grid, at)]
        named = [at for at in columns if _names_a_roll(grid.header.cell(at))]
        return named or [at for at in columns if fold(grid.header.cell(at)) in headings.ROLL - headings.INDEX]

    def _look_up_column(self, grid: Grid) -> int | None:
        """Return the column whose heading says that it is looked up. Past the first, it has to count the rows."""
        if self._die_columns(grid):
            return None
        if headings.is_looked_up(grid.header.cell(0)):
            return 0
        other_kinds = headings.CREATURE | headings.TEXT | headings.WEIGHT | headings.INDEX | headings.OUTCOME | {""}
        for at in range(grid.width):
            if fold(grid.header.cell(at)) in other_kinds or _has_own_ranges(grid, at):
                return None
        levels = (at for at in range(grid.width) if headings.is_looked_up(grid.header.cell(at)))
        return next((at for at in levels if _counts_up(grid, at)), None)

    def _check_is_no_matrix_of_chances(self, grid: Grid) -> None:
        """Raise an error if some columns of ranges share out a die only by luck, as others like them do not."""
        sharing = [at for at in range(grid.width) if _has_own_ranges(grid, at)]
        if not sharing or len(self._die_columns(grid)) == 1:
            return
        top = max(ends(keys_in(cell for at in sharing for cell in grid.column(at))), default=0)
        others = [at for at in range(grid.width) if at not in sharing and _has_ranges_up_to(grid, at, top)]
        if len(others) >= max(2, len(sharing)) or any(sharing[0] < at < sharing[-1] for at in others):
            message = M(
                'these ranges look like separate chances, since those under "{name}" do not share out a die',
                name=grid.header.cell(others[0]),
            )
            raise self._refusal(grid, message, M("to roll on each column, give every face of its die one row"))

    def _terrain_columns(self, grid: Grid) -> list[int]:
        """Return the columns of ranges that share one list of results, if there are several."""
        columns = [at for at in range(grid.width) if _has_own_ranges(grid, at)]
        if columns and not self._die_columns(grid):
            beside = [at for at in (columns[0] - 1, columns[-1] + 1) if at >= 0 and _has_a_face_a_row(grid, at)]
            columns = sorted(columns + beside)
        if len(columns) < 2 or len(columns) == grid.width:
            return []
        are_neighbours = columns[-1] - columns[0] == len(columns) - 1
        each_has_results = all(at + 1 not in columns and at + 1 < grid.width for at in columns)
        has_one_die = sum(_names_a_roll(grid.header.cell(at)) for at in columns) == 1
        if each_has_results or (has_one_die and not are_neighbours):
            return []
        if not all(grid.header.cell(at) for at in columns):
            message = M("there are several columns of ranges, and not all have a heading")
            raise self._refusal(grid, message, M("head each with the name of its table"))
        return columns

    def _with_picking_column(self, grid: Grid) -> Grid:
        dice = self._die_columns(grid)
        if dice:
            has_row_numbers = not grid.header.cell(0) and _counts_rows(grid, 0)
            others = [at for at in range(1 if has_row_numbers else 0, grid.width) if at != min(dice)]
            return replace(grid.only(min(dice), *others), kind="rolled")
        indexes = [at for at in range(grid.width) if fold(grid.header.cell(at)) in headings.INDEX]
        indexes = [at for at in indexes if _counts_up(grid, at) or (at == 0 and _has_keys(grid, at))]
        chances = None if indexes else self._chance_column(grid)
        if chances is not None:
            has_ranges = has_a_range(keys_in(grid.column(chances)))
            return replace(_headed(grid, chances), kind="rolled" if has_ranges else "weighed")
        if indexes or _has_keys(grid, 0):
            return self._rolled_or_looked_up(grid.with_first(min(indexes, default=0)))
        for at in range(1, grid.width):
            whole = grid.without_header() if is_key(grid.header.cell(at)) else grid
            heading = whole.header.cell(at)
            is_plain = not heading or fold(heading) in headings.OUTCOME
            if is_plain and (_has_own_ranges(whole, at) or _counts_up(whole, at)):
                return self._rolled_or_looked_up(whole.with_first(at))
            if _has_own_ranges(whole, at):
                return self._taken_for_a_roll(whole.with_first(at))
        if any(headings.has_word(heading, headings.PRICE) for heading in grid.header.cells[1:]):
            return replace(grid, kind="looked up")
        if grid.header.cell(0) and len(grid.rows) > 1 and all(map(lookup_key, grid.column(0))):
            return replace(grid, kind="looked up")
        raise self._no_die(grid)

    def _no_die(self, grid: Grid) -> BadFile:
        message = M("these columns have no die, so they look like a spreadsheet and not a random table")
        hint = M(
            'to roll on it, add a column of numbers headed "roll"; to look it up, head the first column "key"; '
            "creatures need --ruleset, and the game's fields as headings"
        )
        return self._refusal(grid, message, hint)

    def _chance_column(self, grid: Grid) -> int | None:
        for at in range(grid.width):
            heading = fold(grid.header.cell(at).replace("(%)", ""))
            cells = grid.filled(at)
            if heading in headings.HEAVINESS and not any(re.search(r"[^\W\dx]", cell) for cell in cells) and cells:
                self._check_is_no_heaviness(grid, at)
                return at
            if heading in headings.WEIGHT - headings.HEAVINESS and any(cell[0].isdigit() for cell in cells):
                return at
        percentages = [at for at in range(grid.width) if _has_percentages(grid, at)]
        if len(percentages) == 1 and (percentages == [0] or not _has_keys(grid, 0)):
            return percentages[0]
        return None

    def _check_is_no_heaviness(self, grid: Grid, column: int) -> None:
        has_prices = any(headings.has_word(heading, headings.PRICE) for heading in grid.header.cells)
        weights = [float(value_of(cell) or 0) for cell in grid.filled(column) if "d" not in cell.lower()]
        are_measures = any(weight % 1 for weight in weights) and round(sum(weights), 1) not in (1, 100)
        if has_prices or are_measures or any(at != column for at in _value_columns(grid)):
            heading = grid.header.cell(column)
            message = M('"{name}" may give the chances of the rows, or what each thing weighs', name=heading)
            raise self._refusal(
                grid, message, M('head it "chance", or add its unit, as in "{name} (kg)"', name=heading)
            )

    def _rolled_or_looked_up(self, grid: Grid) -> Grid:
        """Return the kind of a table whose first column is numbers under a heading that names no die."""
        heading = grid.header.cell(0)
        rolled = replace(grid, kind="rolled")
        values = [at for at in _value_columns(grid) if at > 0]
        is_index = not heading or fold(heading) in headings.INDEX
        if named_die(believed_titles(grid)) or fold(heading) in headings.OUTCOME | headings.WEIGHT:
            return rolled
        if self.source.form == "text":
            if all(re.fullmatch(r"[-+\d.,%]+( [-+\d.,%]+)+", cell) for cell in grid.column(1)):
                raise run_together(self.source.file, grid.rows[0].number)
            return rolled
        if is_index:
            if len(values) > 1 and len(side_by_side(rolled)[0].rows) == len(grid.rows):
                raise self._no_die(grid)
            return rolled
        keys = keys_in(grid.column(0))
        if len(grid.rows) < 2 or fold(heading) in headings.HOW_MANY or not mostly_follow_on(keys):
            raise self._no_die(grid)
        has_names = any(fold(other) in headings.CREATURE for other in grid.header.cells)
        if values and has_names and not has_a_range(keys):
            raise self._no_die(grid)
        is_percentile = has_a_range(keys) and ends(keys)[-1] == 100
        if is_percentile or 2 * len(values) <= grid.width - 1:
            return self._taken_for_a_roll(grid)
        return replace(grid, kind="looked up")

    def _taken_for_a_roll(self, grid: Grid) -> Grid:
        """Return a table as rolled if its numbers are those of a usual die, whatever heads them."""
        heading = grid.header.cell(0)
        keys = keys_in(grid.column(0))
        if keys and not (named_die(believed_titles(grid)) or (is_usual(die_for(keys)) and ends(keys)[-1] > 3)):
            raise self._refusal(grid, M('"{name}" does not say whether it is rolled', name=heading), ROLL_OR_LOOK_UP)
        self.notes.append(M('The column "{name}" was taken for a roll. To look it up, head it "key".', name=heading))
        return replace(grid, kind="rolled")


def _headed(grid: Grid, column: int) -> Grid:
    """Return the grid with a column first, and with its header as a row if that has a number in the column."""
    whole = grid.without_header() if is_key_or_chance(grid.header.cell(column)) else grid
    return whole.with_first(column)


def _names_a_roll(heading: str) -> bool:
    return bool(named_die([heading])) or headings.is_about_rolling(heading)


def _has_keys(grid: Grid, column: int) -> bool:
    """Return whether most of a column's cells are numbers or ranges, so that the others are slips."""
    cells = grid.filled(column)
    keys = [cell for cell in cells if is_key(cell) or DATE.fullmatch(cell)]
    return bool(keys) and 2 * len(keys) >= len(cells)


def _has_percentages(grid: Grid, column: int) -> bool:
    cells = grid.filled(column)
    return bool(cells) and all(map(PERCENTAGE.fullmatch, cells))


def _counts_rows(grid: Grid, column: int) -> bool:
    """Return whether a column is only the rows' places, from 0 or from 1, as some programs export them."""
    return any(grid.column(column) == [str(at + start) for at in range(len(grid.rows))] for start in (0, 1))


def _counts_up(grid: Grid, column: int) -> bool:
    keys = keys_in(grid.column(column))
    return len(keys) == len(grid.rows) > 1 and ends(keys)[0] == 1 and mostly_follow_on(keys)


def _has_a_face_a_row(grid: Grid, column: int) -> bool:
    """Return whether a column with a heading of its own numbers the rows as the faces of a die."""
    heading = grid.header.cell(column)
    is_other = not heading or headings.is_looked_up(heading) or fold(heading) in headings.HOW_MANY | headings.INDEX
    return not is_other and _counts_up(grid, column) and len(grid.rows) in USUAL_SIDES


def _has_own_ranges(grid: Grid, column: int) -> bool:
    """Return whether a column's numbers share out the faces of a die, whatever its heading."""
    heading = grid.header.cell(column)
    if not _has_keys(grid, column) or headings.is_looked_up(heading) or (column and fold(heading) in headings.HOW_MANY):
        return False
    cells = grid.filled(column)
    keys = keys_in(cells)
    if any(DATE.fullmatch(cell) and re.search(r"[^\W\d]|\d{4}", cell) for cell in cells):
        return True
    if not keys or not mostly_follow_on(keys) or not 0 <= ends(keys)[0] <= 11:
        return False
    skips_rows = len(cells) < len(grid.rows)
    if len(keys) == 1 and (len(cells) > 1 or not skips_rows):
        return False
    fills_a_die = len(keys) > 1 and ends(keys)[0] == 1 and is_usual(die_for(keys)) and len(set(keys)) == len(keys)
    return has_a_range(keys) or (fills_a_die and (skips_rows or bool(NAMED_DIE.search(heading))))


def _has_ranges_up_to(grid: Grid, column: int, top: int) -> bool:
    """Return whether a column has only faces of a die of that size, under a heading that gives them no other sense."""
    heading = grid.header.cell(column)
    if not heading or headings.is_looked_up(heading) or headings.has_word(heading, headings.HOW_MANY):
        return False
    keys = keys_in(grid.filled(column))
    return len(keys) == len(grid.filled(column)) and has_a_range(keys) and ends(keys)[-1] <= top


def _value_columns(grid: Grid) -> list[int]:
    """Return the columns of plain numbers or dice, apart from one that says how many."""
    columns = [at for at in range(grid.width) if is_a_column_of_values(grid.filled(at))]
    return [at for at in columns if fold(grid.header.cell(at)) not in headings.HOW_MANY]

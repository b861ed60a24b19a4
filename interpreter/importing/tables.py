"""Turns a file's tables into the YAML of tables, and says what it assumed."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..files.yaml_writer import Data
from ..messages import BadFile, M, Plural, Position, Problem, say
from ..ruleset.check.context import in_order
from ..ruleset.model.row_keys import backwards, gaps_and_overlaps
from ..ruleset.names.titles import is_accented_spelling
from .chances import keys_by_weight
from .columns import ColumnFinder
from .dice import die_for, named_die, single_die, values_of
from .grid import Grid
from .layout import Layout
from .links import Links
from .lookups import LookupWriter
from .names import chosen_names, name_from, own_names, title_of, without_asides
from .numbers import DATE, Key, ends, key_text, read_key, zero_as_highest
from .rows import RowWriter
from .sentences import believed_titles, stray_dice
from .source import CellLine, SourceFile, without_text


class TableImport:
    def __init__(self, source: SourceFile, roll_dice: bool) -> None:
        self.source = source
        self.roll_dice = roll_dice
        self.notes: list[M] = list(source.notes)

    def tables(self, name: str | None) -> dict[str, Data]:
        """Return the tables by name. Of several, `name` picks the one that it names, or starts the name of each."""
        try:
            grids = own_names(self._grids(name), self.source.file.name)
        except BadFile as error:  # What was left out of the file may be the cause.
            place = Position(self.source.file.name)
            left_out = [Problem(place, note, severity="warning") for note in self.source.notes]
            raise BadFile([*error.problems, *left_out]) from None
        names = chosen_names(grids, name)
        rolled = {own: called for own, called in names.items() if grids[own].kind != "looked up"}
        anchors = {grids[own].anchor: called for own, called in rolled.items() if grids[own].anchor}
        writer = RowWriter(self.source, Links(self.source.file.name, rolled, anchors, self.notes), self.roll_dice)
        tables = {}
        problems: list[Problem] = []
        for own, called in names.items():
            try:
                tables[called] = self._table(called, grids[own], writer)
            except BadFile as error:
                problems += error.problems
        if problems:
            raise BadFile(in_order(problems, []))
        distinct = {say(note, "en"): note for note in [*self.notes, *writer.notes()]}
        self.notes[:] = distinct.values()
        return tables

    def _grids(self, name: str | None) -> list[Grid]:
        """Return the file's tables. One of no known kind is left out, with a note, if there are others to roll on."""
        layout = Layout(self.source)
        finder = ColumnFinder(self.source)
        grids: list[Grid] = []
        refused: list[Problem] = []
        for grid in layout.grids():
            try:
                grids += finder.tables(grid)
            except BadFile as error:
                if name and name_from(name) == name_from(title_of(grid)):
                    raise
                refused += error.problems
        if refused and all(grid.kind == "list" for grid in grids):
            raise BadFile(refused)
        if not grids:
            raise BadFile.whole(self.source.file.name, M("there is no table in this file"), M("give each row a line"))
        self.notes += layout.notes + finder.notes
        for problem in refused:
            line = problem.position.line
            note = M(
                "The table at line {line} was left out: {why} ({fix}).",
                line=line,
                why=problem.message,
                fix=problem.hint,
            )
            self.notes.append(note)
        return grids

    def _table(self, name: str, grid: Grid, writer: RowWriter) -> dict[str, Data]:
        spellings = [*grid.header.cells, Path(self.source.file.name).stem]
        title = title_of(grid) or next((text for text in spellings if is_accented_spelling(text, name)), "")
        about = {"about": title} if title else {}
        if grid.kind == "list":
            return about | self._list(name, grid, writer)
        if grid.kind == "looked up":
            return about | self._looked_up(name, grid, writer)
        return about | self._rolled(name, grid, writer)

    def _list(self, name: str, grid: Grid, writer: RowWriter) -> dict[str, Data]:
        rows = self._rows(grid, writer)
        named = _die_above(grid)
        faces = len(values_of(named)) if named else len(rows)
        if named and faces == len(rows) and not re.fullmatch(r"1d\d+", named):
            self.notes.append(M("{name}: rolled on {roll}, as the file says.", name=name, roll=named))
            return {"roll": named, "rows": rows}
        if faces != len(rows):
            self.notes.append(M("{name}: its title names {roll}, which does not fit its rows.", name=name, roll=named))
        note = Plural(
            "{name}: {count} row with no number, from line {line}.",
            "{name}: {count} rows with no numbers, from line {line}, each as likely as the next.",
            len(rows),
            name=name,
            line=grid.rows[0].number + 1,
        )
        self.notes.append(note)
        return {"rows": rows}

    def _looked_up(self, name: str, grid: Grid, writer: RowWriter) -> dict[str, Data]:
        lookup = LookupWriter(name, grid, self.source, writer)
        rows = lookup.rows()
        if lookup.problems:
            raise BadFile(lookup.problems)
        self.notes += lookup.notes()
        return {"rows": rows}

    def _rolled(self, name: str, grid: Grid, writer: RowWriter) -> dict[str, Data]:
        is_weighed = grid.kind == "weighed"
        keys = keys_by_weight(name, grid, self.source, self.notes) if is_weighed else self._keys(name, grid)
        rows = self._rows(grid, writer)
        roll = self._roll(name, grid, keys)
        spans = []
        for key, row in zip(keys, grid.rows, strict=True):
            spans += [(bounds, self.source.node(row, row.cells[0])) for bounds in key]
        problems = list(gaps_and_overlaps(spans, values_of(roll)))
        if problems:
            raise BadFile(problems)
        return {"roll": roll, "rows": dict(zip(map(key_text, keys), rows, strict=True))}

    def _rows(self, grid: Grid, writer: RowWriter) -> list[Data]:
        rows = []
        for row in grid.rows:
            cells = writer.cells(row, grid)
            text = writer.text(cells) if cells else ""
            if not text.strip():
                raise BadFile([without_text(row, self.source)])
            rows.append(writer.spoken(text, row))
        return rows

    def _keys(self, name: str, grid: Grid) -> list[Key]:
        keys = [read_key(row.cells[0]) or () for row in grid.rows]
        if not all(keys):
            raise BadFile(self._unreadable(row) for key, row in zip(keys, grid.rows, strict=True) if not key)
        if grid.rows[0].cells[0] == "00" and ends(keys[1:])[-1:] == [99]:
            keys[0] = ((0, 0),)
        problems = []
        for key, row in zip(keys, grid.rows, strict=True):
            problems += backwards(key, self.source.node(row, row.cells[0]))
        if problems:
            raise BadFile(problems)
        moved = keys if grid.roll else zero_as_highest(keys)
        if moved != keys:
            top = ends(moved)[-1]
            self.notes.append(M("{name}: the row for 0 comes up on {top}, as the die is read.", name=name, top=top))
        return moved

    def _unreadable(self, row: CellLine) -> Problem:
        hint = M("start it with its numbers, as in 7 or 3-5, or delete it")
        if DATE.fullmatch(row.cells[0]):
            hint = M("if a spreadsheet made a date of the range, format the column as text and type it again")
        return self.source.problem(row, M("this line cannot be read as a row"), hint)

    def _roll(self, name: str, grid: Grid, keys: Sequence[Key]) -> str:
        """Return the die that the file names, or else the one that its rows are for, and say which."""
        if grid.roll:
            self.notes.append(M("{name}: rolled on {roll}.", name=name, roll=grid.roll))
            return grid.roll
        low, high = ends(keys)[0], ends(keys)[-1]
        if grid.kind == "weighed":
            guess, named = single_die(1, high), ""
        else:
            guess = die_for(keys)
            named = _die_above(grid)
        values = values_of(named) if named else ()
        if not values:
            for dice in stray_dice(grid) if grid.kind == "rolled" else []:
                self.notes.append(
                    M("{name}: {dice}, in the text above it, does not fit its rows.", name=name, dice=dice)
                )
            self.notes.append(M("{name}: the rows were taken to be for {roll}.", name=name, roll=guess))
            return guess
        is_open_above = any(bounds[1] is None for key in keys for bounds in key)
        stops_one_short = not is_open_above and high == max(values) - 1 and guess.startswith("1d") and named[:2] == "1d"
        is_not_by_digits = " * 10 + " in named and "*" not in guess and low == 1
        if guess != named and (stops_one_short or is_not_by_digits):
            note = M(
                "{name}: the file names {named}, but its rows are for {roll}. The rows were trusted.",
                name=name,
                named=named,
                roll=guess,
            )
            self.notes.append(note)
            return guess
        if low < min(values) or high > max(values):
            note = M(
                "{name}: rolled on {roll}, as the file says. Some rows need a modifier to come up.",
                name=name,
                roll=named,
            )
        else:
            note = M("{name}: rolled on {roll}, as the file says.", name=name, roll=named)
        self.notes.append(note)
        return named


def _die_above(grid: Grid) -> str:
    """Return the roll that a table's first heading names, or else its nearest title."""
    return named_die([grid.header.cell(0), *map(without_asides, reversed(believed_titles(grid)))])

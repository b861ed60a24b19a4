"""Turns a file's tables into the YAML of tables, and says what it assumed."""

import os
import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import Any

from ..expressions.amounts import INSERT, dice_in, split_amount
from ..expressions.checker import bare_expression
from ..expressions.lexer import DICE_WORD
from ..expressions.limits import DEFAULT_LIMITS
from ..messages import BadFile, Error, M, Plural, Problem, fold
from ..ruleset.context import RESERVED, in_order
from ..ruleset.row_keys import backwards, gaps_and_overlaps
from . import headings
from .columns import DATE, Grid
from .layout import Layout
from .numbers import NAMED_DIE, Key, die_for, ends, key_text, named_die, read_key, values_of, zero_as_highest
from .source import CellLine, SourceFile

MOST_LISTED = 8


class TableImport:
    def __init__(self, source: SourceFile, roll_dice: bool) -> None:
        self.source, self.roll_dice = source, roll_dice
        layout = Layout(source)
        self.grids, self.notes = layout.grids(), layout.notes
        self.problems: list[Problem] = []
        self.loose_dice: list[M] = []

    def tables(self, name: str | None) -> dict[str, Any]:
        """With several in the file, `name` picks the one that it names, or else starts the name of each."""
        if not self.grids:
            raise BadFile.whole(self.source.file.name, M("there is no table in this file"), M("give each row a line"))
        named, tables = self._named(name), dict[str, Any]()
        for own, grid in named.items():
            tables[own] = self._table(own, grid, named)
        if self.problems:
            raise BadFile(in_order(self.problems, []))
        if self.loose_dice:
            listed = [*self.loose_dice[:MOST_LISTED], *["..."] * (len(self.loose_dice) > MOST_LISTED)]
            self.notes.append(
                M("These dice in mid-text will be rolled: {dice}.", dice=listed)
                if self.roll_dice
                else M("These dice in mid-text stay text, unless you give --roll-dice: {dice}.", dice=listed)
            )
        return tables

    def _named(self, name: str | None) -> dict[str, Grid]:
        stem, named = name_from(os.path.splitext(os.path.basename(self.source.file.name))[0]), dict[str, Grid]()
        for grid in self.grids:
            said = [
                each
                for each in grid.header.cells
                if name_from(each) and fold(each) not in headings.TEXT | headings.ROLL
            ]
            heading = said[0] if len(said) == 1 and len(self.grids) > 1 else ""
            own = name_from(_title(grid) or heading) or stem or "imported"
            named[
                next(each for each in (own, *(f"{own}_{at}" for at in range(2, len(named) + 2))) if each not in named)
            ] = grid
        if name is None:
            return named
        wanted = name if re.fullmatch(r"[^\W\d]\w*", name) else name_from(name) or "imported"
        if len(named) == 1 or name_from(name) in named:
            return {wanted: named.get(name_from(name), self.grids[0])}
        return {f"{wanted}_{own}": grid for own, grid in named.items()}

    def _table(self, name: str, grid: Grid, others: Collection[str]) -> dict[str, Any]:
        table: dict[str, Any] = {"about": title} if (title := _title(grid)) else {}
        before = len(self.problems)
        keys = [] if not grid.is_numbered else self._weighed(name, grid) if grid.is_weighed else self._keys(name, grid)
        rows = [self._row(row, grid, others) for row in grid.rows if len(self.problems) == before]
        if len(self.problems) > before:
            return table
        if not grid.is_numbered and len(grid.header.cells) > 2:
            self.notes.append(M("If these are creatures, give --ruleset to make sheets of them."))
        if not grid.is_numbered:
            self.notes.append(
                Plural(
                    "{name}: {count} row with no number, from line {line}.",
                    "{name}: {count} rows with no numbers, from line {line}, each as likely as the next.",
                    len(rows),
                    name=name,
                    line=grid.rows[0].number + 1,
                )
            )
            return table | {"rows": rows}
        roll = self._roll(name, grid, keys)
        spans = [
            (each, self.source.node(row, row.cells[0]))
            for key, row in zip(keys, grid.rows, strict=True)
            for each in key
        ]
        self.problems += gaps_and_overlaps(spans, values_of(roll))
        return table | {"roll": roll, "rows": dict(zip(map(key_text, keys), rows, strict=True))}

    def _keys(self, name: str, grid: Grid) -> list[Key]:
        keys = [read_key(row.cells[0]) or () for row in grid.rows]
        if not all(keys):
            self.problems += [self._unreadable(row) for key, row in zip(keys, grid.rows, strict=True) if not key]
            return []
        if grid.rows[0].cells[0] == "00" and ends(keys[1:])[-1:] == [99]:
            keys[0] = ((0, 0),)
        for key, row in zip(keys, grid.rows, strict=True):
            self.problems += backwards(key, self.source.node(row, row.cells[0]))
        if (moved := zero_as_highest(keys)) != keys:
            self.notes.append(
                M("{name}: the row for 0 comes up on {top}, as the die is read.", name=name, top=ends(moved)[-1])
            )
        return moved

    def _unreadable(self, row: CellLine) -> Problem:
        hint = M("start it with its numbers, as in 7 or 3-5, or delete it")
        if DATE.fullmatch(row.cells[0]):
            hint = M("if a spreadsheet made a date of the range, format the column as text and type it again")
        return self.source.node(row, next(filter(None, row.cells))).problem(
            M("this line cannot be read as a row"), hint
        )

    def _weighed(self, name: str, grid: Grid) -> list[Key]:
        weights = []
        for row in grid.rows:
            found = re.fullmatch(r"(\d{1,5}(?:[.,]\d{1,2})?) *[%x]?", row.cells[0] or "1")
            weights.append(Fraction(found[1].replace(",", ".")) if found else Fraction(0))
            if not weights[-1]:
                self.problems.append(self.source.node(row, row.cells[0]).problem(M("a weight is a number above 0")))
        scale = lcm(*(each.denominator for each in weights))
        tops = list(accumulate(int(each * scale) for each in weights))
        self.notes.append(M("{name}: the numbers were taken for weights.", name=name))
        return [((below + 1, top),) for below, top in zip([0, *tops], tops, strict=False)]

    def _roll(self, name: str, grid: Grid, keys: Sequence[Key]) -> str:
        guess = f"1d{ends(keys)[-1]}" if grid.is_weighed else die_for(keys)
        named = (
            "" if grid.is_weighed else named_die([grid.header.cell(0), *map(_without_asides, reversed(grid.titles))])
        )
        if not (values := values_of(named) if named else ()):
            self.notes.append(M("{name}: the rows were taken to be for {roll}.", name=name, roll=guess))
            return guess
        spans, low, high = [each for key in keys for each in key], min(values), max(values)
        reaches_down = any(each is None or each <= low for each, _ in spans)
        reaches_up = any(each is None or each >= high for _, each in spans)
        is_wider = ends(keys)[0] < low or ends(keys)[-1] > high
        # Foundry leaves the formula as it was when rows are edited. In a book, a table that stops short has lost rows.
        is_stale = (
            self.source.form == "foundry"
            and re.fullmatch(r"1d\d+", named)
            and (is_wider or not reaches_up or not reaches_down)
        )
        if guess != named and (
            is_stale
            or (not reaches_up and ends(keys)[-1] == high - 1)
            or ("*" in named and "*" not in guess and ends(keys)[0] == 1)
        ):
            self.notes.append(
                M(
                    "{name}: the file names {named}, but its rows are for {roll}. The rows were trusted.",
                    name=name,
                    named=named,
                    roll=guess,
                )
            )
            return guess
        self.notes.append(
            M(
                "{name}: rolled on {roll}, as the file says. Some rows need a modifier to come up.",
                name=name,
                roll=named,
            )
            if is_wider
            else M("{name}: rolled on {roll}, as the file says.", name=name, roll=named)
        )
        return named

    def _row(self, row: CellLine, grid: Grid, tables: Collection[str]) -> Any:
        """Its cells as one text, under their headings if there are several. A column of how many goes first."""
        cells = [(grid.header.cell(at), cell) for at, cell in enumerate(row.cells) if cell and at >= grid.is_numbered]
        if not cells:
            self.problems.append(
                self.source.node(row, row.cells[0]).problem(
                    M("this row has no text"), M("write what it gives, even if that is nothing")
                )
            )
            return ""
        counts = [
            each for each in cells if fold(each[0]) in headings.HOW_MANY and split_amount(each[1]) == (each[1], "")
        ][: len(cells) > 1]
        cells = [each for each in cells if each not in counts]
        text = " ".join([*(cell for _, cell in counts), cells[0][1]])
        for heading, cell in cells[1:]:
            text = f"{text.removesuffix('.')}; {heading}: {cell}" if heading else f"{text}, {cell}"
            text = re.sub(r"(?<=\d), (?=\d{3}\b)", ",", text) if not heading else text
        return self._spoken(
            INSERT.sub(lambda found: self._insert(found[1], tables), re.sub(r"(?<=\]\])\{[^}]*\}", "", text)), row
        )

    def _insert(self, written: str, tables: Collection[str]) -> str:
        """What other programs put in double brackets: dice, a table, or a link of which the words are kept."""
        written = re.sub(r"^/\w+ +| +#.*", "", written.strip())
        if _is_expression(written):
            return f"[[{written}]]"
        if (table := name_from(written)) in tables:
            return f"[[{table}]]"
        self.notes.append(M('"{name}" is no table of this file, so it stays text.', name=written))
        return written.rpartition("|")[2]

    def _spoken(self, text: str, row: CellLine) -> Any:
        amount, rest = split_amount(text)
        is_sound = bool(amount) and _is_expression(amount) and (amount.isdecimal() or "d" in amount.lower())
        if is_sound and not rest:
            return text
        lead = len(text) - len(rest) if is_sound else 0
        for start, end in reversed([each for each in dice_in(text) if each[0] >= lead]):
            self.loose_dice.append(M("{dice} (line {line})", dice=text[start:end], line=row.number + 1))
            if self.roll_dice and _is_expression(text[start:end]):
                text = f"{text[:start]}[[{text[start:end]}]]{text[end:]}"
        return {"text": text} if amount and not is_sound else text


def name_from(title: str) -> str:
    name = "_".join([*dict.fromkeys(re.findall(r"[^\W_]+", fold(NAMED_DIE.sub("", _without_asides(title)))))][:6])
    return f"table_{name}" if name[:1].isdigit() or name in RESERVED or DICE_WORD.match(name) else name


def _title(grid: Grid) -> str:
    """The first, of the lines above a table that are short enough to be one."""
    return next((each.rstrip(":") for each in grid.titles if len(each) < 80 and name_from(each)), "")


def _without_asides(title: str) -> str:
    """Such as "(1d4 hours)", whose die is not the table's."""
    return re.sub(r"\(\S+ [^\W\d][^)]*\)", "", title)


def _is_expression(text: str) -> bool:
    try:
        bare_expression(text, DEFAULT_LIMITS)
    except Error:
        return False
    return True

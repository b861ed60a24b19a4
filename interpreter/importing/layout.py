"""Finds the tables among a file's lines: where each starts, what its headings are, and which cells are its numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..messages import M, Problem, fold
from .forms import Line, Source
from .numbers import NAMED_DIE, SPAN, ends, read_key

ROLL_WORDS = {"roll", "rolagem", "dado", "die", "dice", "range", "faixa", "#", "n", "no", "no.", "nº"}
WEIGHT_WORDS = {
    "weight",
    "weights",
    "peso",
    "pesos",
    "chance",
    "probability",
    "probabilidade",
    "frequency",
    "frequencia",
    "%",
}
TEXT_WORDS = {
    "result",
    "resultado",
    "text",
    "texto",
    "name",
    "nome",
    "item",
    "entry",
    "encounter",
    "encontro",
    "description",
    "descricao",
}
RANGE_WORDS = {("min", "max"), ("from", "to"), ("low", "high"), ("de", "ate"), ("de", "a"), ("minimo", "maximo")}


@dataclass
class Grid:
    """One table. If it `is_numbered`, the first cell of each row is its key."""

    titles: list[str] = field(default_factory=list)
    header: tuple[str, ...] = ()
    rows: list[Line] = field(default_factory=list)
    is_numbered: bool = False
    is_weighed: bool = False


class Layout:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self.notes: list[M] = []

    def grids(self) -> list[Grid]:
        lines = self.source.lines
        if any(line.part == "row" for line in lines):
            grids = list(_as_marked(lines))
        else:
            margin = min(
                (next(at for at, cell in enumerate(each.cells) if cell) for each in lines if each.cells), default=0
            )
            grids = list(self._as_laid_out([line._replace(cells=line.cells[margin:]) for line in lines]))
        return [each for grid in grids if grid.rows for each in self._side_by_side(self._numbered(grid))]

    def _as_laid_out(self, lines: list[Line]) -> Iterator[Grid]:
        filled = [line for line in lines if line.cells]
        if sum(_starts_with_key(line) and (len(line.cells) > 1 or self.source.form == "text") for line in filled) < max(
            2, len(filled) / 6
        ):
            yield from self._without_numbers(lines)
            return
        grid, between = Grid(), list[Line]()
        for line in lines:
            if not _starts_with_key(line):
                between.append(line)
                continue
            if grid.rows and _starts_again(grid, between, line):
                between = self._tail(grid, between)
                yield grid
                grid = Grid()
            if grid.rows:
                self._stray(grid, between)
            else:
                self._head(grid, between)
            grid.rows.append(line)
            between = []
        left = [line for line in self._tail(grid, between) if line.cells]
        self.notes += [M("Line {line} is no row, and was left out.", line=line.number + 1) for line in left]
        yield grid

    def _head(self, grid: Grid, above: list[Line]) -> None:
        filled = [line for line in above if line.cells]
        if filled and sum(map(bool, filled[-1].cells)) + (not filled[-1].cells[0]) > 1:
            if filled[-1].cells[0][:1].isdigit() and not NAMED_DIE.match(filled[-1].cells[0]):
                self._unreadable(filled[-1])
            grid.header = filled.pop().cells
        grid.titles = [" ".join(filter(None, line.cells)) for line in filled]

    def _tail(self, grid: Grid, below: list[Line]) -> list[Line]:
        """Takes the lines that belong to a table's last row, and gives back the rest."""
        own = next((at for at, line in enumerate(below) if not self._follows(line, grid)), len(below))
        self._stray(grid, below[:own])
        return below[own:]

    def _follows(self, line: Line, grid: Grid) -> bool:
        if not line.cells or line.part or _is_header(line):
            return False
        if self.source.form == "cells":
            return len(line.cells) > 1 and line.cells[1:] != grid.header[1:] and any(map(str.isdigit, line.cells[0]))
        last = grid.rows[-1].cells
        return (
            len(last) == 1
            or not line.cells[0][0].isupper()
            or last[-1][-1] in ",;-"
            or _has_sentences(grid)
            and last[-1][-1].isalnum()
        )

    def _stray(self, grid: Grid, lines: list[Line]) -> None:
        """Lines in the midst of a table: its headings again after a page break, or a row that runs on."""
        for line in lines:
            if not line.cells or line.cells == grid.header or " ".join(line.cells) in grid.titles:
                continue
            last = grid.rows[-1]
            if self.source.form == "cells" or line.part or re.match(r"\d+[-–?]", line.cells[0]):
                self._unreadable(line)
            else:
                grid.rows[-1] = last._replace(cells=(last.cells[0], " ".join([*last.cells[1:], *line.cells])))
                self.notes += [M("Line {line} was joined to the row above it.", line=line.number + 1)] * (
                    len(last.cells) > 1
                )

    def _unreadable(self, line: Line) -> None:
        is_date = re.fullmatch(r"\d+[-/]\w+\.?([-/]\d+)?( .*)?|[^\W\d]{3}[-/]\d+", line.cells[0])
        hint = (
            M("if a spreadsheet made a date of the range, format the column as text and type it again")
            if is_date
            else M("start it with its numbers, as in 7 or 3-5, or delete it")
        )
        self.problems.append(
            self.source.node(line, next(filter(None, line.cells))).problem(M("this line cannot be read as a row"), hint)
        )

    def _without_numbers(self, lines: list[Line]) -> Iterator[Grid]:
        if self.source.form == "text":
            lines = [line._replace(cells=(" ".join(line.cells),) * bool(line.cells)) for line in lines]
        grid, width = Grid(), max((len(line.cells) for line in lines), default=0)
        filled = [at for at, line in enumerate(lines) if line.cells]
        gaps = {at for at in filled if at + 1 < len(lines) and not lines[at + 1].cells and at != filled[-1]}
        for at in filled:
            line = lines[at]
            stands_apart = len(gaps) < len(filled) / 2 and at in gaps and (not at or not lines[at - 1].cells)
            is_alone = len(line.cells) == 1
            if is_alone and (
                line.part
                or stands_apart
                or line.cells[0][-1] == ":"
                or (not grid.rows and not grid.header and (width > 1 or _is_header(line)))
            ):
                if grid.rows:
                    yield grid
                    grid = Grid()
                grid.titles.append(line.cells[0])
            elif not is_alone and not grid.header and not grid.rows and not any(map(_is_a_number, line.cells)):
                grid.header = line.cells
                self.notes.append(M("Line {line} was taken for headings.", line=line.number + 1))
            else:
                grid.rows.append(line)
        yield grid

    def _numbered(self, grid: Grid) -> Grid:
        """Puts its numbers, or its weights, in the first column."""
        if grid.header and _starts_with_key(Line(0, grid.header)) and self.source.form != "foundry":
            grid.rows.insert(0, Line(max(0, grid.rows[0].number - 2), grid.header))
            grid.header = ()
        words = [fold(each) for each in grid.header]
        if tuple(words[:2]) in RANGE_WORDS:
            grid.header = ("", *grid.header[2:])
            grid.rows = [
                row._replace(cells=("-".join(filter(None, row.cells[:2])), *row.cells[2:])) for row in grid.rows
            ]
            words = words[1:]
        rolled = [at for at, word in enumerate(words) if word in ROLL_WORDS or NAMED_DIE.fullmatch(word)]
        weighed = [at for at, word in enumerate(words) if word in WEIGHT_WORDS]
        width = max(len(row.cells) for row in grid.rows)
        for at in dict.fromkeys([*rolled, *weighed, 0]):
            cells = [_cell(row.cells, at) for row in grid.rows]
            grid.is_weighed = (at in weighed and at not in rolled and not any("-" in each for each in cells)) or all(
                each[-1:] == "%" for each in cells
            )
            if width > 1 and (grid.is_weighed or sum(read_key(each) is not None for each in cells) >= len(cells) / 2):
                grid.is_numbered, grid.header = True, _to_front(grid.header, at) if grid.header else ()
                grid.rows = [row._replace(cells=_to_front(row.cells, at)) for row in grid.rows]
                break
        for row in grid.rows if grid.is_numbered and not grid.is_weighed else ():
            if row.cells and not _starts_with_key(row):
                self._unreadable(row)
        grid.rows = [row for row in grid.rows if any(row.cells)]
        return grid

    def _side_by_side(self, grid: Grid) -> list[Grid]:
        """A table that is printed in two columns is one table; two that stand beside each other are two."""
        if not grid.is_numbered or grid.is_weighed or self.problems:
            return [grid]
        following = ends([read_key(row.cells[0]) or () for row in grid.rows])[-1] + 1
        if self.source.form == "text":
            grid.rows = _split_where(grid.rows, following)
        for at in range(2, max(len(row.cells) for row in grid.rows) - 1):
            right = [row._replace(cells=row.cells[at:]) for row in grid.rows if any(row.cells[at:])]
            if not all(map(_starts_with_key, right)):
                continue
            first, heading = ends([read_key(right[0].cells[0]) or ()])[0], _cell(grid.header, at)
            is_headed = bool(NAMED_DIE.fullmatch(heading) or (heading and heading == grid.header[0]))
            if is_headed or (first == following and not heading):
                rest = self._side_by_side(Grid([], grid.header[at:], right, True))
                grid.header, grid.rows = grid.header[:at], [row._replace(cells=row.cells[:at]) for row in grid.rows]
                grid.rows += rest.pop(0).rows if first >= following else []
                return [grid, *rest]
        return [grid]


def _as_marked(lines: Sequence[Line]) -> Iterator[Grid]:
    grid = Grid()
    for line in lines:
        if line.part == "title":
            yield grid
            grid = Grid(list(line.cells))
        elif line.part == "header":
            grid.header = line.cells
        elif line.cells:
            grid.rows.append(line)
    yield grid


def _split_where(rows: list[Line], following: int) -> list[Line]:
    """Pasted rows in whose text the numbers carry on from the last row's, as in `1 Rats 11 Bats`."""
    split = list[Line]()
    for row in rows:
        text = _cell(row.cells, 1)
        for found in re.finditer(rf"(?<= )({SPAN})[.):]? ", text):
            if (numbers := ends([read_key(found[1]) or ()])) and numbers[0] == following:
                split.append(
                    row._replace(cells=(row.cells[0], text[: found.start()].strip(), found[1], text[found.end() :]))
                )
                following = numbers[-1] + 1
                break
        else:
            break
    return [*split, *rows[len(split) :]] if len(split) >= max(2, len(rows) - 2) else rows


def _starts_again(grid: Grid, between: list[Line], line: Line) -> bool:
    """Whether a row begins another table: its numbers go back to the start, after a heading or an empty line."""
    first, last, now = (ends([read_key(each.cells[0]) or ()])[0] for each in (grid.rows[0], grid.rows[-1], line))
    has_heading = any(
        each.part or _is_header(each)
        for each in between
        if each.cells and each.cells != grid.header and " ".join(each.cells) not in grid.titles
    )
    return has_heading or (
        bool(between)
        and now <= max(first, 3 * any(each.cells for each in between))
        and now < last
        and not set(map(fold, grid.header)) & WEIGHT_WORDS
    )


def _is_header(line: Line) -> bool:
    first = line.cells[0]
    return fold(first) in ROLL_WORDS | TEXT_WORDS | WEIGHT_WORDS or bool(
        re.match(r"[dD](\d+|%)\b|\d*[dD](\d+|%)$", first) or re.fullmatch(r".*\(\d*[dD](\d+|%)\):?", first)
    )


def _is_a_number(cell: str) -> bool:
    return read_key(cell.removesuffix("%")) is not None


def _has_sentences(grid: Grid) -> bool:
    return all(row.cells[-1][-1] in ".!?" for row in grid.rows[:-1])


def _starts_with_key(line: Line) -> bool:
    return bool(line.cells) and line.part != "title" and read_key(line.cells[0]) is not None


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _to_front(cells: tuple[str, ...], at: int) -> tuple[str, ...]:
    return (_cell(cells, at), *cells[:at], *cells[at + 1 :])

"""One table of a file, as cells."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from . import headings
from .numbers import is_key
from .source import CellLine

NO_HEADER = CellLine(0, ())


@dataclass
class Grid:
    titles: list[str] = field(default_factory=list)
    header: CellLine = NO_HEADER
    rows: list[CellLine] = field(default_factory=list)
    kind: Literal["list", "rolled", "weighed", "looked up"] = "list"
    """Unless it is a list, the first cell of each row is its key, or its weight."""
    roll: str = ""
    """Set where the table's shape leaves no doubt of it."""
    anchor: str = ""
    """The id by which links lead to it."""

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @cached_property
    def usual_width(self) -> int:
        """How many cells a row has when no comma in its text has cut one in two."""
        return len(self.header.cells) or min(len(row.cells) for row in self.rows)

    @property
    def top(self) -> CellLine:
        """The line at which to point for something that is wrong with the whole table."""
        return self.header if any(self.header.cells) else self.rows[0]

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.rows]

    def filled(self, at: int) -> list[str]:
        """Return a column's cells that are neither empty nor a dash."""
        return [cell for cell in self.column(at) if cell not in headings.EMPTY]

    def only(self, *columns: int) -> "Grid":
        """Return the grid with those columns, in that order, and the rows that have something in them."""
        header, *rows = (line._replace(cells=tuple(map(line.cell, columns))) for line in (self.header, *self.rows))
        return replace(self, header=header, rows=[row for row in rows if any(row.cells)])

    def with_first(self, column: int) -> "Grid":
        return self.only(column, *(at for at in range(self.width) if at != column))

    def without_header(self) -> "Grid":
        """Return the grid with what was taken for its header as its first row."""
        return replace(self, header=NO_HEADER, rows=[self.header, *self.rows])


def starts_with_key(line: CellLine) -> bool:
    return line.part != "title" and is_key(line.cell(0))

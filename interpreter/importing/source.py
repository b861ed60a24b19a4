"""A file as lines of cells, each with its place."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..files.yaml_tree import File, Yaml
from ..messages import BadFile, M, Problem, Wording

Part = Literal["", "title", "header", "row"]
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class CellLine(NamedTuple):
    number: int
    """From 0."""
    cells: tuple[str, ...]
    part: Part = ""
    """What the line is, in a form of file that tells."""
    anchor: str = ""
    """On a title: the id by which links lead to its table."""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class SourceFile(NamedTuple):
    file: File
    form: Literal["cells", "text", "foundry"]
    lines: list[CellLine]
    notes: Sequence[M] = ()
    """What was assumed or left out in reading it."""

    def node(self, line: CellLine, cell: str) -> Yaml:
        """Return a cell as YAML that stands where the cell does, so that the usual checks point into this file."""
        column = self.file.lines[line.number].find(cell)
        file = self.file if column >= 0 else File(self.file.name, "\n" * line.number + cell)
        return Yaml(cell, file, line.number, max(0, column))

    def problem(self, line: CellLine, message: Wording, hint: Wording | None = None) -> Problem:
        """Return a problem that points at the first cell of a line that has something in it."""
        return self.node(line, next(filter(None, line.cells), "")).problem(message, hint)


def line_of(number: int, cells: Sequence[str], part: Part = "") -> CellLine:
    """Return a line whose cells have single spaces, without the empty cells at its end."""
    tidy = [" ".join(CONTROL.sub(" ", cell).split()) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return CellLine(number, tuple(tidy), part)


def refusal(file: File, number: int, message: Wording, hint: Wording | None = None) -> BadFile:
    """Return the error that stops an import at a line."""
    return BadFile([Problem(file.position(number, 0), message, hint)])


def without_text(row: CellLine, source: SourceFile) -> Problem:
    return source.problem(row, M("this row has no text"), M("write what it gives, even if that is nothing"))


def left_out(number: int) -> M:
    return M("Line {line} is no row, and was left out.", line=number + 1)


def joined(number: int) -> M:
    return M("Line {line} was joined to the row above it.", line=number + 1)

"""A file as lines of cells, each with its place."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..files.yaml_tree import File, Yaml
from .numbers import LEADING_KEY

Part = Literal["", "title", "header", "row", "other"]
BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|[ou]l|h\d|hr|img|t[dhr]|table|tbody|thead|section|blockquote)\b[^>]*>")
INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)\b[^>]*>")


class CellLine(NamedTuple):
    number: int
    """From 0."""
    cells: tuple[str, ...]
    part: Part = ""
    """What it is, in a form that tells."""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class SourceFile(NamedTuple):
    file: File
    form: Literal["cells", "text", "foundry"]
    lines: list[CellLine]

    def node(self, line: CellLine, cell: str) -> Yaml:
        """A cell as YAML that stands where the cell does, so that the usual checks point into this file."""
        column = self.file.lines[line.number].find(cell)
        file = self.file if column >= 0 else File(self.file.name, "\n" * line.number + cell)
        return Yaml(cell, file, line.number, max(0, column))


def line_of(number: int, cells: Sequence[str], part: Part = "") -> CellLine:
    tidy = [" ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", cell).split()) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return CellLine(number, tuple(tidy), part)


def pasted(number: int, text: str, part: Part = "") -> CellLine:
    """A line of plain text, with its leading numbers as a cell of their own."""
    text = re.sub(r"^\s*[•*·▪-]\s+", "", text).strip()
    if heading := re.fullmatch(r"#+ +(.*)", text):
        return line_of(number, [heading[1]], "title")
    found = LEADING_KEY.match(text)
    return line_of(number, [found[1], text[found.end() :]] if found else [text], part)


def without_tags(text: str) -> str:
    return INLINE_TAG.sub("", BLOCK_TAG.sub(" ", text))

"""Tells which form a file has, and reads the plain ones: CSV and its kin, and pasted text."""

import csv
import re
from collections.abc import Iterator

from ..files.yaml_reader import FENCE
from ..files.yaml_tree import File
from .foundry import foundry_lines
from .numbers import read_key
from .source import CellLine, SourceFile, line_of, pasted

TABLE_RULE = re.compile(r"^ *\|? *:?-+:? *(\| *:?-+:? *)+\|? *$|^ *\| *:?-+:? *\| *$", re.M)
"""The line below the headings of a Markdown table."""
MOST_LINES_IN_A_CELL = 50


def read_source(name: str, text: str) -> SourceFile:
    file, ending = File(name, text := FENCE.sub("", text)), name.lower().rpartition(".")[2]
    if ending == "json" or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return SourceFile(file, "foundry", list(foundry_lines(file)))
    if ending in ("md", "markdown") or TABLE_RULE.search(text):
        from .markdown import markdown_lines

        if lines := list(markdown_lines(file)):
            return SourceFile(file, "cells", lines)
    if lines := _delimited(file, ending in ("csv", "tsv")):
        return SourceFile(file, "cells", lines)
    return SourceFile(file, "text", _plain(file.lines))


def _plain(texts: list[str]) -> list[CellLine]:
    lines = [pasted(at, text) for at, text in enumerate(texts)]
    # "2 a 5" is a range in Portuguese, but one "2 a 10 foot pole" among other rows is English.
    worded = [line for line in lines if len(line.cells) > 1 and " a " in line.cells[0]]
    if len(worded) == 1 and worded[0].cells[1][0].islower():
        lines[worded[0].number] = line_of(worded[0].number, " ".join(worded[0].cells).split(" ", 1))
    return lines


def _delimited(file: File, is_spreadsheet: bool) -> list[CellLine]:
    """Nothing, if this is plain text. The right delimiter sets apart the rows' numbers, or splits most lines."""

    def shares(delimiter: str) -> tuple[float, float]:
        filled = [line for line in readings[delimiter] if line.cells]
        numbered = sum(len(line.cells) > 1 and read_key(line.cells[0]) is not None for line in filled)
        split = sum(len(line.cells) > 1 or file.lines[line.number].endswith(delimiter) for line in filled)
        return round(numbered / max(1, len(filled)), 1), split / max(1, len(filled))

    declared = re.fullmatch(r'"?sep=(.)"?\s*', file.lines[0])
    delimiters = declared[1] if declared else "\t;,|"
    readings = {each: list(_records(file.lines, each, bool(declared))) for each in delimiters}
    numbered, split = shares(delimiter := max(readings, key=shares))
    if numbered > 0.3 or (split > 0.6 and (is_spreadsheet or delimiter == "\t")):
        return readings[delimiter]
    return [line_of(line.number, [", ".join(line.cells)]) for line in readings.get(",", []) if is_spreadsheet]


def _records(lines: list[str], delimiter: str, start: int) -> Iterator[CellLine]:
    while start < len(lines):
        rest = (each + "\n" for each in lines[start : start + MOST_LINES_IN_A_CELL])
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:  # Typed by hand, with quotes that are part of the text.
            cells, length = lines[start].split(delimiter), 1
        yield line_of(start, cells)
        start += length

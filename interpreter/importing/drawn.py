"""Reads tables that are drawn with characters: in boxes of `+---+` or `┌───┐`, or under rules of `=== ===`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..files.yaml_tree import File
from ..messages import M
from .numbers import is_key_or_chance
from .source import CellLine, joined, line_of, refusal

BAR = re.compile(r"(?<!\\)[|│┃║]")
JUNCTION = re.compile(r"[+|\u2502\u2503\u250c-\u254b\u2551-\u2570]")
BORDER = re.compile(r"(?=.*[-=─━═]{2})[-=+|: \u2500-\u257f]+")
DRAWN_CORNER = re.compile(r"[-=:]\+|\+[-=:]|[\u250c-\u254b\u2552-\u2570]")
"""What tells a drawn border from the rule of a Markdown table."""
COLUMN_RULE = re.compile(r" *(={2,}( +=+)+|-{2,}( +-+)+) *")
STRONG = re.compile(r"\*\*(\S.*?)\*\*")
FULL_RULE = re.compile(r" *-{5,} *")


class FoundTable(NamedTuple):
    """A table in a page, and the lines of the file that it takes up."""

    place: range
    lines: list[CellLine]
    notes: Sequence[M] = ()


def has_drawn_table(texts: list[str]) -> bool:
    return any(_boxes(texts)) or any(_ruled(texts))


def drawn_tables(file: File) -> Iterator[FoundTable]:
    for place in _boxes(file.lines):
        yield _table(place, _box_sections(file, place))
    for place in _ruled(file.lines):
        yield _table(place, _ruled_sections(file, place))


def _boxes(texts: list[str]) -> Iterator[range]:
    """Yield each run of lines that have bars or are borders, if it has a drawn border."""
    start = 0
    for end, text in enumerate([*texts, ""]):
        if BAR.search(text) or (BORDER.fullmatch(text) and DRAWN_CORNER.search(text)):
            continue
        borders = [line for line in texts[start:end] if BORDER.fullmatch(line)]
        is_drawn = any(map(DRAWN_CORNER.search, borders)) and len(borders) < end - start
        if is_drawn and not _is_a_diagram(texts[start:end]):
            yield range(start, end)
        start = end + 1


def _is_a_diagram(texts: list[str]) -> bool:
    """Return whether lines are boxes within boxes, or joined by lines, with no numbers of rows in them."""
    has_numbers = any(is_key_or_chance(cell.strip()) for text in texts for cell in BAR.split(text))
    return not has_numbers and any(map(_has_a_broken_border, texts))


def _has_a_broken_border(text: str) -> bool:
    pattern = r"[+|│] {3,}[+├┌└]|[┐┘] " if BORDER.fullmatch(text) else r"[+├┌└][-=─]{2,}|[-─]{2,}[+┤┐┘]"
    return re.search(pattern, text.rstrip()) is not None


def _box_sections(file: File, place: range) -> list[list[CellLine]]:
    """Return the lines of cells between each two borders."""
    borders = [file.lines[at] for at in place if BORDER.fullmatch(file.lines[at])]
    junctions = {found.start() for border in borders for found in JUNCTION.finditer(border)}
    has_frame = any(JUNCTION.match(border.lstrip()) for border in borders)
    sections: list[list[CellLine]] = [[]]
    for number in place:
        text = file.lines[number]
        if _has_a_broken_border(text):
            message = M("a cell here runs over several rows")
            raise refusal(file, number, message, M("draw the line right across, and repeat the cell's text"))
        if BORDER.fullmatch(text):
            sections.append([])
        else:
            sections[-1].append(line_of(number, _box_cells(text, junctions, has_frame)))
    return sections


def _box_cells(text: str, junctions: set[int], has_frame: bool) -> list[str]:
    bars = [found.start() for found in BAR.finditer(text)]
    if junctions <= set(bars):  # Any other bar is part of the text.
        bars = sorted(junctions)
    cells = [text[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(text)], strict=True)]
    return cells[1:] if has_frame and not cells[0].strip() else cells


def _ruled(texts: list[str]) -> Iterator[range]:
    """Yield the lines of each table that has a rule with a stretch for each column."""
    end = 0
    for at, text in enumerate(texts):
        if at < end or not COLUMN_RULE.fullmatch(text):
            continue
        start = at
        if "-" in text and start > end and texts[start - 1].strip():
            start -= 1
            top = next((above for above in range(start, end - 1, -1) if not _is_cells(texts[above])), start)
            start = top if FULL_RULE.fullmatch(texts[top]) else start
        below = [*texts, ""]
        end = next(after for after in range(at, len(below)) if not below[after].strip())
        if not _is_cells(texts[start]):  # A table that opens with a rule may have empty lines, and closes with one.
            rules = (after for after in range(at + 1, len(texts)) if _is_rule(texts[after]))
            end = next((after + 1 for after in rules if not below[after + 1].strip()), end)
        if any(map(_is_cells, texts[at:end])):
            yield range(start, end)


def _is_rule(text: str) -> bool:
    return bool(COLUMN_RULE.fullmatch(text) or FULL_RULE.fullmatch(text))


def _is_cells(text: str) -> bool:
    return bool(text.strip()) and not _is_rule(text)


def _ruled_sections(file: File, place: range) -> list[list[CellLine]]:
    """Return the lines of cells between each two rules or empty lines."""
    rule = next(file.lines[at] for at in place if COLUMN_RULE.fullmatch(file.lines[at]))
    cuts = [found.start() for found in re.finditer(r"\S+", rule)][1:]
    sections: list[list[CellLine]] = [[]]
    for number in place:
        text = file.lines[number].expandtabs()
        if not _is_cells(text):
            sections.append([])
            continue
        if any(re.fullmatch(r"\S\S", text[cut - 1 : cut + 1]) for cut in cuts):
            message = M("spaces do not show where these columns end")
            raise refusal(file, number, message, M("line the cells up with the rule above them"))
        cells = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
        sections[-1].append(line_of(number, cells))
    return sections


def _table(place: range, sections: list[list[CellLine]]) -> FoundTable:
    """Return the rows of a table. A row takes several lines where only its first has numbers."""
    sections = [[line for line in section if line.cells] for section in sections]
    sections = [section for section in sections if section]
    has_a_border_for_each_row = len(sections) > 2
    rows: list[CellLine] = []
    notes = []
    for section in sections:
        is_header = section is sections[0] and len(sections) > 1
        has_numbers = any(map(_has_numbers, section))
        rows.append(section[0])
        for line in section[1:]:
            is_a_row = _has_numbers(line) if has_numbers else not (is_header or has_a_border_for_each_row)
            if is_a_row:
                rows.append(line)
                continue
            rows[-1] = _continued(rows[-1], line)
            if not is_header and not has_a_border_for_each_row:
                notes.append(joined(line.number))
    lines = [line_of(row.number, [STRONG.sub(r"\1", cell) for cell in row.cells], "row") for row in rows]
    if len(sections) > 1:
        lines[0] = lines[0]._replace(part="header")
    return FoundTable(place, lines, notes)


def _has_numbers(line: CellLine) -> bool:
    return any(map(is_key_or_chance, line.cells))


def _continued(row: CellLine, line: CellLine) -> CellLine:
    width = max(len(row.cells), len(line.cells))
    return line_of(row.number, [f"{row.cell(at)} {line.cell(at)}" for at in range(width)])

"""Reads tables whose columns are parted by spaces alone, where it is plain where each column ends."""

import re

from ..files.yaml_tree import File
from ..messages import BadFile, M
from . import headings
from .numbers import NAMED_DIE, has_a_range, is_key, keys_in, mostly_follow_on
from .source import CellLine, line_of, refusal

UNDERLINE = re.compile(r"\s*([-=_~*─═] ?){3,}\s*")
MOST_TITLES = 2


def spaced_columns(texts: list[str], file: File) -> list[CellLine]:
    """Return the cells of such a table, or nothing if the text is not one."""
    filled = [at for at, text in enumerate(texts) if text.strip() and not UNDERLINE.fullmatch(text)]
    aligned = [line_of(at, re.split(" {2,}", texts[at].strip())) for at in filled]
    words = [line_of(at, texts[at].split()) for at in filled]
    for start in range(min(MOST_TITLES + 1, len(filled) - 2)):
        titles = [line_of(at, [texts[at]]) for at in filled[:start]]
        table = _aligned(aligned[start:]) or _a_word_a_cell(words[start:], file) or _ranges(words[start:], file)
        if table:
            return titles + table
    return []


def run_together(file: File, number: int) -> BadFile:
    message = M("spaces do not show where these columns end")
    return refusal(file, number, message, M("put a semicolon between the cells of each line"))


def _aligned(lines: list[CellLine]) -> list[CellLine]:
    """Return lines that wide gaps cut into three or more cells each, under headings."""
    header = lines[0]
    is_even = all(len(line.cells) == len(header.cells) for line in lines)
    return lines if is_even and len(header.cells) > 2 and not is_key(header.cell(0)) else []


def _a_word_a_cell(lines: list[CellLine], file: File) -> list[CellLine]:
    """Return a table with numbers across its top, or one that is looked up, if each of its cells is one word."""
    header, *rows = lines
    if len(header.cells) < 2 or sum(row.cell(0)[:1].isdigit() for row in rows) < len(rows) - 1:
        return []
    if header.cells[:3] == ("1", "2", "3"):
        header = header._replace(cells=("", *header.cells))
    corner, *others = header.cells
    is_two_way = len(others) > 1 and all(map(is_key, others)) and (not corner or NAMED_DIE.match(corner))
    has_values = all(re.search(r"\d", " ".join(row.cells[1:])) for row in rows)
    is_even = all(len(row.cells) == len(header.cells) for row in rows)
    is_looked_up = headings.is_looked_up(corner) and not re.search(r"\d", " ".join(others))
    if not is_two_way and not (is_looked_up and (has_values or len(others) == 1)):
        return []
    if is_even:
        return [header, *rows]
    if len(others) == 1:
        texts = [" ".join(row.cells[1:]).removeprefix("- ") for row in rows]
        return [header, *(line_of(row.number, [row.cell(0), text]) for row, text in zip(rows, texts, strict=True))]
    raise run_together(file, header.number)


def _ranges(lines: list[CellLine], file: File) -> list[CellLine]:
    """Return a table whose lines start, or end, with several columns of ranges."""
    header, *rows = lines
    if is_key(header.cell(0)):
        header, rows = CellLine(header.number, ()), lines
    for step in (1, -1):
        count = 0
        while _are_ranges([row.cells[::step][count] if count + 1 < len(row.cells) else "?" for row in rows]):
            count += 1
        ranges = [word for row in rows for word in row.cells[::step][:count]]
        if count < 2 or not has_a_range(keys_in(ranges)):
            continue
        if len(header.cells) != count + 1:
            raise run_together(file, header.number)
        if step == 1:
            return [line_of(line.number, [*line.cells[:count], " ".join(line.cells[count:])]) for line in lines]
        return [line_of(line.number, [" ".join(line.cells[:-count]), *line.cells[-count:]]) for line in lines]
    return []


def _are_ranges(words: list[str]) -> bool:
    filled = [word for word in words if word not in headings.EMPTY]
    return bool(filled) and all(map(is_key, filled)) and mostly_follow_on(keys_in(filled))

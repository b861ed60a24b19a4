"""Writes the cells of a row as the text of a table's row, so that nothing in it is rolled or summed by mistake."""

import re
from typing import NamedTuple

from ..expressions.amounts import dice_in, split_amount
from ..files.yaml_writer import Data
from ..messages import M, fold
from . import headings
from .dice import is_expression
from .grid import Grid
from .links import Links
from .source import CellLine, SourceFile

MOST_LISTED = 8
BARE_NUMBER = re.compile(r"[-+–—\d.,/½¼⅛*]+")


class HeadedCell(NamedTuple):
    heading: str
    text: str


class RowWriter:
    def __init__(self, source: SourceFile, links: Links, roll_dice: bool) -> None:
        self.source = source
        self.links = links
        self.roll_dice = roll_dice
        self.loose_dice: list[M] = []

    def cells(self, row: CellLine, grid: Grid) -> list[HeadedCell]:
        """Return the cells that a row gives, with a number that a bare comma cut in two put together again."""
        start = 0 if grid.kind == "list" else 1
        cells: list[HeadedCell] = []
        for at, text in enumerate(row.cells[start:], start):
            is_spare = at >= grid.usual_width or (text.startswith("0") and not grid.header.cell(at))
            together = f"{cells[-1].text},{text}" if cells else ""
            is_thousands = re.search(r"\d$", row.cell(at - 1)) and re.match(r"\d{3}\b", text)
            if cells and is_spare and is_thousands and together in self.source.file.lines[row.number]:
                cells[-1] = cells[-1]._replace(text=together)
            elif text:
                cells.append(HeadedCell(grid.header.cell(at), text))
        return cells

    def text(self, cells: list[HeadedCell]) -> str:
        """Return cells as one text, under their headings if there are several. One that says how many goes first."""
        count = next((cell for cell in cells if _is_a_count(cell)), None)
        cells = _with_subject_first(cells, count)
        others = [cell for cell in cells if cell is not count]
        if count and others and _stay_apart(count.text, others[0].text):
            text = f"{count.text} {others[0].text}"
            rest = others[1:]
        elif count is cells[0] and others:
            text, rest = others[0].text, [cells[0], *others[1:]]
        elif headings.are_a_series([cell.heading for cell in cells[:2]]):
            text, rest = f"{cells[0].heading}: {cells[0].text}", cells[1:]
        else:
            text, rest = cells[0].text, cells[1:]
        for cell in rest:
            text = f"{text.removesuffix('.')}; {cell.heading}: {cell.text}" if cell.heading else f"{text}, {cell.text}"
        return self.links.resolved(text)

    def spoken(self, text: str, row: CellLine) -> Data:
        """Return a text as a row. One that only looks like arithmetic is marked as text."""
        amount, rest = split_amount(text)
        is_a_plain_number = re.fullmatch("0|[1-9][0-9]*", amount)
        is_sound = bool(is_a_plain_number or "d" in amount.lower()) and is_expression(amount)
        if is_sound and not rest:
            return text
        lead = len(text) - len(rest) if is_sound else 0
        for start, end in reversed([place for place in dice_in(text) if place[0] >= lead]):
            dice = text[start:end]
            self.loose_dice.append(M("{dice} (line {line})", dice=dice, line=row.number + 1))
            if self.roll_dice and is_expression(dice):
                text = f"{text[:start]}[[{dice}]]{text[end:]}"
        return {"text": text} if amount and not is_sound else text

    def notes(self) -> list[M]:
        """Return what there is to say of the dice in mid-text."""
        if not self.loose_dice:
            return []
        listed: list[M | str] = [*self.loose_dice[:MOST_LISTED]]
        if len(self.loose_dice) > MOST_LISTED:
            listed.append("...")
        if self.roll_dice:
            return [M("These dice in mid-text will be rolled: {dice}.", dice=listed)]
        warning = M("These dice in mid-text stay text, unless you give --roll-dice: {dice}.", dice=listed)
        return [warning.coded("dice_stay_text")]


def _is_a_count(cell: HeadedCell) -> bool:
    return fold(cell.heading) in headings.HOW_MANY and split_amount(cell.text) == (cell.text, "")


def _with_subject_first(cells: list[HeadedCell], count: HeadedCell | None) -> list[HeadedCell]:
    """Return the cells with what the row is about first, if a count or a bare number would hide it."""
    others = [cell for cell in cells if cell is not count]
    if not others or fold(others[0].heading) in headings.TEXT | headings.CREATURE:
        return cells
    starts_with_number = BARE_NUMBER.fullmatch(others[0].text)
    subjects = [cell for cell in others if fold(cell.heading) in headings.MET]
    if count and starts_with_number:
        subjects += [cell for cell in others if not BARE_NUMBER.fullmatch(cell.text)]
    if not subjects or not (count or starts_with_number):
        return cells
    return [subjects[0], *(cell for cell in cells if cell is not subjects[0])]


def _stay_apart(count: str, thing: str) -> bool:
    """Return whether a count and a text are still two when joined, as "2d4" and "+1 arrows" are not."""
    if not re.match(r"[^\W\d]|\[\[", thing):
        return False
    rest = split_amount(f"{count} {thing}")[1]
    return rest in (thing, f"{count} {thing}")

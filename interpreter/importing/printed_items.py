"""Finds a creature's items, such as its attacks, in a line of a stat block. The game says how they are written."""

import re

from ..ruleset.check.importing import BLANK
from ..ruleset.check.sheets import settable
from ..ruleset.model.records import Ruleset
from .source import CellLine
from .stat_block_parts import FieldCalled, PrintedFigure, PrintedItem

NUMBERS = {"integer": r"(?:[+\-−–] ?)?\d+", "number": r"[+\-−–]?[\d.,/]+"}


class ItemFinder:
    """Knows an item in full, as `2 × Claw +3 (1d4)`, and without either what leads its name or a number after it."""

    def __init__(self, ruleset: Ruleset, field_called: FieldCalled) -> None:
        self.field_called = field_called
        self.patterns = _patterns_of_an_item(ruleset)

    def split(self, line: CellLine, text: str) -> tuple[list[PrintedItem], str]:
        """Return the items in a text, and the text with a comma in the place of each."""
        items = []

        def take(found: re.Match[str]) -> str:
            parts = {name: part.strip() for name, part in found.groupdict().items() if part}
            name = parts.pop("name")
            if self.field_called(name):  # As in `Strength +2 (15)`.
                return found[0]
            figures = [PrintedFigure(line, field, re.sub(r"^(\W) ", r"\1", part)) for field, part in parts.items()]
            items.append(PrintedItem(name, figures, line))
            return ", "

        for pattern in self.patterns:
            text = pattern.sub(take, text)
        return sorted(items, key=lambda item: line.cell(0).find(item.name)), text


def _patterns_of_an_item(ruleset: Ruleset) -> list[re.Pattern[str]]:
    template = ruleset.importing.item_in_a_book
    if not template or not ruleset.importing.items_go_to:
        return []
    fields = settable(ruleset, "item")
    literals, blanks = BLANK.split(template)[::2], BLANK.split(template)[1::2]
    in_full = in_short = r"(?<![\w])" + _pattern_of_signs(literals[0])
    for place, (blank, literal) in enumerate(zip(blanks, literals[1:], strict=True)):
        signs = f" *{_pattern_of_signs(literal)}"
        number = "" if blank == "name" else NUMBERS.get(fields[blank].type.kind, "")
        part = r"(?P<name>[^\W\d][^\d(),;:+]*?)" if blank == "name" else f"(?P<{blank}>{number or '[^(),;]+'})"
        if "name" not in blanks[: place + 1]:
            in_full += part + signs
            in_short += f"(?:{part} +)?"
        else:
            in_full += part + ("?" if number else "") + signs
            in_short += (r"(?=[+\-−–])" if number else "") + part + signs
    return [re.compile(in_full), re.compile(in_short)]


def _pattern_of_signs(text: str) -> str:
    """Return a pattern for what stands between two blanks, with any spaces, and with `x` for `×`."""
    return "".join(("[×x]" if sign == "×" else re.escape(sign)) + " *" for sign in text.replace(" ", ""))

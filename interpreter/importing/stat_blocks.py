"""Finds the creatures in text that was pasted from a book: each one's name, labelled figures and items.

A figure starts at a label that the game knows, and runs to the next. So `AC: 13` on a line of its own and
`Wolf: AC 13, HP 9` are read alike. A line of labels alone takes its figures from the line below.
A creature's name is the text before its first figure. The next creature starts where a label comes again.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from ..files.yaml_tree import File
from ..messages import fold
from ..ruleset.check.importing import BLANK
from ..ruleset.check.sheets import settable
from ..ruleset.model.records import Input, Ruleset
from . import headings
from .source import CellLine, line_of

MOST_WORDS_IN_A_LABEL = 5
MOST_WORDS_IN_A_NAME = 8
MARKUP = re.compile(r"\*\*|__|^[#>•*\s]+|^- (?=\D)")
WORD = re.compile(r"[^\W\d_][\w.º']*")
SEPARATORS = " \t,;:|.•—–="
PARTS = re.compile(r"(?:[,;|•]|\.\s)(?![^(\[]*[)\]])(?!\d)")
"""What stands between two figures, unless it is inside brackets or a number."""
PAIRED_LABELS = re.compile(r"(\w+) *[\[(](\w+)[\])]:? *([^\s\[(]+) *[\[(]([^\])]+)[\])]")
"""As in `HD [HP] 2 [9]`."""
ROW_OF_A_TABLE = re.compile(r"\d+(?:[-–]\d+)?[.):]?\s+[^\W\dx]")
PATTERNS = {"integer": r"[+\-−–]?\d+", "number": r"[+\-−–]?[\d.,/]+"}
STARTS_AN_AMOUNT = re.compile(r"[+\-−–]?(\d|d\d|[¼-¾])")
WORD_THAT_STARTS_A_PART = re.compile(r"(?:^|[,;|.] *)[^\W\d]+ $")
"""As `Armour` does before `Bonus: 2`, so that the label is both words."""
UNKNOWN_LABEL = re.compile(r" (?=[A-ZÀ-Ý]\w+:? +\S)(?![^(\[]*[)\]])")
"""The space before a label that the game does not know, as in `7 Treasure B`."""
ENDS_IN_A_WORD = re.compile(r"[^\W\d] +$")
FieldCalled = Callable[[str], Input | None]


class Figure(NamedTuple):
    """A label and its value, as they were written."""

    line: CellLine
    label: str
    text: str


class PrintedItem(NamedTuple):
    """An item, such as an attack. Its figures are labelled by their fields' true names."""

    name: str
    figures: list[Figure]
    line: CellLine


class Loose(NamedTuple):
    """Text that is no figure: a name, or something that the game has no field for."""

    line: CellLine
    text: str
    is_a_title: bool = False
    """Whether it starts its line, and could be a name."""


@dataclass
class StatBlock:
    """One creature. It has no `title` if no name was found."""

    title: Loose | None
    figures: list[Figure] = field(default_factory=list)
    items: list[PrintedItem] = field(default_factory=list)
    left_out: list[Loose] = field(default_factory=list)


Piece = Figure | PrintedItem | Loose | None
"""None is a blank line."""


class StatBlockFinder:
    """Cuts a text into pieces, and gathers those into creatures."""

    def __init__(self, ruleset: Ruleset, field_called: FieldCalled) -> None:
        self.field_called = field_called
        self.item_pattern = _pattern_of_an_item(ruleset)

    def blocks(self, file: File) -> list[StatBlock]:
        """Return the creatures of a text. There are none if it is more like a table, or has no two figures."""
        lines = [line_of(number, [MARKUP.sub("", text)]) for number, text in enumerate(file.lines)]
        pieces = list(self._pieces(lines))
        rows = [piece for piece in pieces if isinstance(piece, Loose) and piece.is_a_title]
        if sum(bool(ROW_OF_A_TABLE.match(row.text)) for row in rows) > 1:
            return []
        blocks = self._gathered(pieces)
        return blocks if any(len(block.figures) > 1 for block in blocks) else []

    def _pieces(self, lines: list[CellLine]) -> Iterator[Piece]:
        used_up = None
        for line, below in zip(lines, [*lines[1:], None], strict=True):
            figures = self._under_headings(line, below) if below else []
            if figures:
                used_up = below
                yield from figures
            elif not line.cells:
                yield None
            elif line is not used_up:
                yield from self._pieces_of(line)

    def _under_headings(self, line: CellLine, below: CellLine) -> list[Figure]:
        """Return the figures of a line of labels with their values on the next, or none if these are no such lines."""
        labels, values = (re.findall(r"[^\s\[\]()|]+", each.cell(0)) for each in (line, below))
        if len(labels) < 2 or len(labels) != len(values) or not all(map(self.field_called, labels)):
            return []
        return [Figure(below, label, value) for label, value in zip(labels, values, strict=True)]

    def _pieces_of(self, line: CellLine) -> Iterator[Piece]:
        text = PAIRED_LABELS.sub(self._unpaired, line.cell(0))
        label, colon, rest = text.partition(":")
        if colon and fold(label.strip()) in headings.CREATURE:
            name, *others = PARTS.split(rest, maxsplit=1)
            yield None
            yield Loose(line, name.strip(), is_a_title=True)
            text = ", " + "".join(others)
        items = list(self._items_in(line, text))
        text = self.item_pattern.sub(", ", text) if self.item_pattern else text
        starts = list(self._labels_in(text))
        if len(starts) == 1 and ENDS_IN_A_WORD.search(text[: starts[0][0]]):  # As in `Their chief has HP 15`.
            starts = []
        ends = [start for start, _ in starts[1:]] + [len(text)]
        is_prose = ":" in text.rstrip(":") or text.endswith(".")
        if opening := text[: starts[0][0] if starts else None].strip(SEPARATORS + "("):
            yield Loose(line, opening, is_a_title=bool(starts) or not (items or is_prose))
        for (start, label_end), end in zip(starts, ends, strict=False):
            yield from self._figure_and_more(line, text[start:label_end], text[label_end:end])
        yield from items

    def _unpaired(self, pair: re.Match[str]) -> str:
        first, second, first_value, second_value = pair.groups()
        are_labels = self.field_called(first) and self.field_called(second)
        return f"{first} {first_value}, {second} {second_value}" if are_labels else pair[0]

    def _items_in(self, line: CellLine, text: str) -> Iterator[PrintedItem]:
        for found in self.item_pattern.finditer(text) if self.item_pattern else ():
            parts = {name: part.strip() for name, part in found.groupdict().items() if part}
            name = parts.pop("name")
            yield PrintedItem(name, [Figure(line, field_name, part) for field_name, part in parts.items()], line)

    def _labels_in(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield where each label starts and ends. A text, once labelled, runs to the end of the line."""
        words = list(WORD.finditer(text))
        end = 0
        for place, word in enumerate(words):
            is_part_of_dice = text[word.start() - 1 : word.start()].isdigit()
            if word.start() < end or is_part_of_dice or (end and _leaves_a_bracket_open(text[end : word.start()])):
                continue
            for last in reversed(words[place : place + MOST_WORDS_IN_A_LABEL]):
                if labelled := self._labelled_field(text, word.start(), last.end()):
                    end = last.end()
                    yield word.start(), end
                    if labelled.type.kind == "text":
                        return
                    break

    def _labelled_field(self, text: str, start: int, end: int) -> Input | None:
        """Return the field that some words label. With no colon after them, a number or dice must follow."""
        label, after = text[start:end].rstrip("."), text[end:].lstrip()
        labelled = self.field_called(label)
        if labelled is None:
            return None
        if after.startswith((":", "=")):
            return None if WORD_THAT_STARTS_A_PART.search(text[:start]) else labelled
        takes_an_amount = labelled.type.kind in (*PATTERNS, "dice", "series")
        return labelled if takes_an_amount and STARTS_AN_AMOUNT.match(after) else None

    def _figure_and_more(self, line: CellLine, label: str, text: str) -> Iterator[Figure | Loose]:
        """Yield a figure, and then whatever stands between it and the next that the game knows."""
        label = label.rstrip(".")
        labelled = self.field_called(label)
        text = text.lstrip(" :=")
        is_whole = labelled and labelled.type.kind in ("text", "series")
        value, *others = [text.rstrip(" ,;|")] if is_whole else PARTS.split(text)
        if not is_whole:
            value, *unknown = UNKNOWN_LABEL.split(value.strip(SEPARATORS), maxsplit=1)
            others = unknown + others
            value = self._without_its_label(value, labelled)
        yield Figure(line, label, value if value.count(")") <= value.count("(") else value.removesuffix(")"))
        yield from (Loose(line, other.strip(SEPARATORS)) for other in others if other.strip(SEPARATORS + ")"))

    def _without_its_label(self, value: str, labelled: Input | None) -> str:
        """Return a value without a last word that only names its field again, as in `15 XP`."""
        number, _, last_word = value.rpartition(" ")
        return number if number and self.field_called(last_word) == labelled else value

    def _gathered(self, pieces: list[Piece]) -> list[StatBlock]:
        """Return the creatures that some pieces make. Loose text waits until it is known whose name it may be."""
        blocks: list[StatBlock] = []
        waiting: list[Loose | None] = []
        for place, piece in enumerate(pieces):
            if piece is None or isinstance(piece, Loose):
                waiting.append(piece)
                continue
            if not blocks or self._starts_another(blocks[-1], pieces[place:], waiting):
                title = _title_among(waiting)
                before = waiting.index(title) if title else len(waiting)
                if blocks:
                    blocks[-1].left_out += filter(None, waiting[:before])
                    waiting = waiting[before:]
                blocks.append(StatBlock(title))
            block = blocks[-1]
            block.left_out += [loose for loose in waiting if loose and loose is not block.title]
            waiting = []
            if isinstance(piece, Figure):
                block.figures.append(piece)
            else:
                block.items.append(piece)
        if blocks:
            blocks[-1].left_out += filter(None, waiting)
        return blocks

    def _starts_another(self, block: StatBlock, coming: list[Piece], waiting: list[Loose | None]) -> bool:
        """Return whether the pieces to come are of the next creature.

        They are if a field comes again, at once or in the figures under a name; or if a name is set apart.
        """
        title = _title_among(waiting)
        figures = list(takewhile(lambda piece: isinstance(piece, Figure), coming))
        if not figures:
            return False
        labels = [figure.label for figure in figures if isinstance(figure, Figure)]
        taken = [self.field_called(figure.label) for figure in block.figures]
        is_repeated = any(self.field_called(label) in taken for label in (labels if title else labels[:1]))
        is_set_apart = None in waiting and title is not None and len(block.figures) > 1
        return is_repeated or is_set_apart


def _leaves_a_bracket_open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _title_among(waiting: list[Loose | None]) -> Loose | None:
    """Return the name in some loose text: the first that could be one, in the last paragraph that has any."""
    paragraphs: list[list[Loose]] = [[]]
    for loose in waiting:
        if loose is None:
            paragraphs.append([])
        elif loose.is_a_title and len(loose.text.split()) <= MOST_WORDS_IN_A_NAME:
            paragraphs[-1].append(loose)
    return next((paragraph[0] for paragraph in reversed(paragraphs) if paragraph), None)


def _pattern_of_an_item(ruleset: Ruleset) -> re.Pattern[str] | None:
    """Return a pattern for an item as the game's books print it. A number after the name may be missing."""
    template = ruleset.importing.item_in_a_book
    if not template or not ruleset.importing.items_go_to:
        return None
    fields = settable(ruleset, "item")
    literals, blanks = BLANK.split(template)[::2], BLANK.split(template)[1::2]
    pattern = _pattern_of_signs(literals[0])
    for place, (blank, literal) in enumerate(zip(blanks, literals[1:], strict=True)):
        if blank == "name":
            pattern += r"(?P<name>[^\W\d][^\d(),;:+]*?)"
        elif number := PATTERNS.get(fields[blank].type.kind):
            may_be_missing = "name" in blanks[:place]
            pattern += f"(?P<{blank}>{number})" + ("?" if may_be_missing else "")
        else:
            pattern += f"(?P<{blank}>[^(),;]+)"
        pattern += f" *{_pattern_of_signs(literal)}"
    return re.compile(pattern)


def _pattern_of_signs(text: str) -> str:
    """Return a pattern for what stands between two blanks, with any spaces, and with `x` for `×`."""
    return "".join(("[×x]" if sign == "×" else re.escape(sign)) + " *" for sign in text.replace(" ", ""))

"""Finds the creatures in text that was pasted from a book: each one's name, labelled figures and items.

A figure starts at a label that the game knows, and runs to the next. So `AC: 13` on a line of its own and
`Wolf: AC 13, HP 9` are read alike. A line of labels alone takes its figures from the line below.
"""

import re
from collections.abc import Iterator

from ..files.yaml_tree import File
from ..messages import fold
from ..ruleset.model.records import Input, Ruleset
from . import headings
from .callouts import MARK as CALLOUT_MARK
from .printed_items import ItemFinder
from .source import CellLine, line_of
from .stat_block_parts import FieldCalled, Loose, Piece, PrintedFigure, StatBlock, gathered

MOST_WORDS_IN_A_LABEL = 5
MARKUP = re.compile(rf"\*\*|__|^[>\s]*{CALLOUT_MARK}|^[#>•*\s]+|^- (?=\D)")
WORD = re.compile(r"[^\W\d_][\w.º']*")
SEPARATORS = " \t,;:|.•—–="
PARTS = re.compile(r"(?:[,;|•]|\.\s)(?![^(\[]*[)\]])(?!\d)")
"""What stands between two figures, unless it is inside brackets or a number."""
PAIRED_LABELS = re.compile(r"(\w+) *[\[(](\w+)[\])]:? *([^\s\[(]+) *[\[(]([^\])]+)[\])]")
"""As in `HD [HP] 2 [9]`."""
ROW_OF_A_TABLE = re.compile(r"\d+(?:[-–]\d+)?[.):]?\s+[^\W\dx]")
STARTS_AN_AMOUNT = re.compile(r"[+\-−–]?(\d|d\d|[¼-¾])")
WORD_THAT_STARTS_A_PART = re.compile(r"(?:^|[,;|.] *)[^\W\d]+ $")
"""As `Shield` does before `Bonus: 2`, so that the label is both words."""
UNKNOWN_LABEL = re.compile(r" (?=[A-ZÀ-Ý]\w+:? +\S)(?![^(\[]*[)\]])")
"""The space before a label that the game does not know, as in `7 Treasure B`."""
ENDS_IN_A_WORD = re.compile(r"[^\W\d] +$")
ENDS_IN_A_HEADING = re.compile(r"[^\W\d]: +$")
"""As `Poison:` does before `Damage 2d6`."""
TABLE_RULE = re.compile(r"[-|: ]*--[-|: ]*")
LABEL_AFTER_ITS_VALUE = re.compile(r"\((?P<value>\d[\dd+]*) ?(?P<label>[^\W\d][^()\d]*)\)")
"""As in `HD 6 (27hp)`."""


class StatBlockFinder:
    """Cuts a text into pieces, and gathers those into creatures."""

    def __init__(self, ruleset: Ruleset, field_called: FieldCalled) -> None:
        self.field_called = field_called
        self.items = ItemFinder(ruleset, field_called)

    def blocks(self, file: File) -> list[StatBlock]:
        """Return the creatures of a text. There are none if it is more like a table, or has no two figures."""
        lines = [line_of(number, [MARKUP.sub("", text)]) for number, text in enumerate(file.lines)]
        pieces = list(self._pieces([line for line in lines if not TABLE_RULE.fullmatch(line.cell(0))]))
        rows = [piece for piece in pieces if isinstance(piece, Loose) and piece.is_a_title]
        if sum(bool(ROW_OF_A_TABLE.match(row.text)) for row in rows) > 1:
            return []
        blocks = gathered(pieces, self.field_called)
        return blocks if any(len(block.figures) > 1 for block in blocks) else []

    def _pieces(self, lines: list[CellLine]) -> Iterator[Piece]:
        used_up, has_figures = None, False
        for line, below in zip(lines, [*lines[1:], None], strict=True):
            if line is used_up:
                continue
            pieces: list[Piece] = [*self._under_headings(line, below)] if below else []
            used_up = below if pieces else None
            pieces = pieces or (list(self._pieces_of(line, has_figures)) if line.cells else [None])
            has_figures = any(isinstance(piece, PrintedFigure) for piece in pieces) or (
                has_figures and None not in pieces
            )
            yield from pieces

    def _under_headings(self, line: CellLine, below: CellLine) -> list[PrintedFigure]:
        """Return the figures of a line of labels with their values on the next, or none if these are no such lines."""
        above, under = line.cell(0), re.sub(r"(?<=\d) ([+-]) (?=\d)", r"\1", below.cell(0))
        if self.field_called(above.rstrip(":")) and STARTS_AN_AMOUNT.match(under):
            return [PrintedFigure(below, above.rstrip(":"), under)]
        cell = r"[^|\s](?:[^|]*[^|\s])?" if "|" in above and "|" in under else r"[^\s\[\]()|]+"
        labels, values = re.findall(cell, above), re.findall(cell, under)
        if len(labels) < 2 or len(labels) != len(values) or not all(map(self.field_called, labels)):
            return []
        return [PrintedFigure(below, label, value) for label, value in zip(labels, values, strict=True)]

    def _pieces_of(self, line: CellLine, follows_figures: bool) -> Iterator[Piece]:
        text = LABEL_AFTER_ITS_VALUE.sub(self._label_first, PAIRED_LABELS.sub(self._unpaired, line.cell(0)))
        label, colon, rest = text.partition(":")
        if colon and fold(label.strip()) in headings.CREATURE:
            name, *others = PARTS.split(rest, maxsplit=1)
            yield None
            yield Loose(line, name.strip(), is_a_title=True)
            text = ", " + "".join(others)
        items, text = self.items.split(line, text)
        starts = list(self._labels_in(text))
        lead = text[: starts[0][0]] if len(starts) == 1 else ""
        if ENDS_IN_A_WORD.search(lead) or (follows_figures and ENDS_IN_A_HEADING.search(lead)):
            starts = []  # One figure in a sentence, as in `Their chief has HP 15`, is not the creature's.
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

    def _label_first(self, aside: re.Match[str]) -> str:
        return f", {aside['label']}: {aside['value']}" if self.field_called(aside["label"]) else aside[0]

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
        is_in_mid_sentence = label.islower() and not text.islower() and re.search(r"\w +$", text[:start])
        if is_in_mid_sentence:
            return None
        if after.startswith((":", "=")):
            return None if WORD_THAT_STARTS_A_PART.search(text[:start]) else labelled
        takes_an_amount = labelled.type.kind in ("integer", "number", "dice", "series")
        return labelled if takes_an_amount and STARTS_AN_AMOUNT.match(after) else None

    def _figure_and_more(self, line: CellLine, label: str, text: str) -> Iterator[PrintedFigure | Loose]:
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
        yield PrintedFigure(line, label, value if value.count(")") <= value.count("(") else value.removesuffix(")"))
        yield from (Loose(line, other.strip(SEPARATORS)) for other in others if other.strip(SEPARATORS + ")"))

    def _without_its_label(self, value: str, labelled: Input | None) -> str:
        """Return a value without a last word that only names its field again, as in `15 XP`."""
        number, _, last_word = value.rpartition(" ")
        return number if number and self.field_called(last_word) == labelled else value


def _leaves_a_bracket_open(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")

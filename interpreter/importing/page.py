"""Gathers the tables and lists of a page under their headings, whatever markup the page is in."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ..files.yaml_tree import File
from ..messages import M
from .drawn import FoundTable
from .headings import in_plain_words
from .numbers import LEADING_KEY, NAMED_DIE
from .pasted import BLOCK_ID, LEADING_CHANCE, pasted_line, starts_with_counts
from .source import CellLine, SourceFile, line_of

LONGEST_LABEL = 60
STEPS_TITLE = re.compile(
    r"\b(procedures?|procedimentos?|step.by.step|passo.a.passo|sequence of play|sequencia de jogo)\b"
    r"|\b(combat|turn|round|encounter) sequence\b|\bsequencia d[eo] (combate|turno|rodada|encontro)\b"
    r"|^(steps|passos|etapas):?$|^how to (roll|use|play|run)\b|^como (rolar|usar|jogar|mestrar)\b"
)
STEPS_LEAD_IN = re.compile(
    r"\b((these|following) steps|(estes|esses|seguintes) passos|passos (a seguir|abaixo))\b[^.]*[:.]$"
)


class ListItem(NamedTuple):
    line: int
    number: str
    text: str


@dataclass
class PageBlock:
    title: CellLine
    lines: list[CellLine]
    is_bulleted: bool
    is_steps: bool = False


class PageContents:
    """Takes a page's parts in order. Lists with no numbers, and lists of steps, count only if there is nothing else."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.title = ""
        self.is_title_used = False
        self.lead_in = ""
        """The paragraph just above what comes next."""
        self.blocks: list[PageBlock] = []
        self.notes: list[M] = []

    def add_heading(self, words: str) -> None:
        self.title = words
        self.lead_in = ""
        self.is_title_used = False

    def add_paragraph(self, words: str) -> None:
        block_id = BLOCK_ID.match(words)
        if block_id:
            if self.blocks and not self.blocks[-1].title.anchor:
                self.blocks[-1].title = self.blocks[-1].title._replace(anchor=block_id[1])
            return
        is_a_label = 0 < len(words) < LONGEST_LABEL and not words.endswith(".") and not words.startswith("[[")
        if is_a_label and (self.is_title_used or not self.title):
            self.add_heading(words)
        self.lead_in = words

    def add_table(self, table: FoundTable) -> None:
        captions = [line.cell(0) for line in table.lines if line.part == "title"]
        self.notes += table.notes
        self._add([line for line in table.lines if line.part != "title"], captions, is_bulleted=False)

    def add_list(self, items: list[ListItem], is_numbered: bool) -> None:
        lines = [line_of(item.line, [item.text], "row") for item in items]
        if len({item.number for item in items}) > 1:
            lines = [line_of(item.line, [item.number, item.text], "row") for item in items]
        elif not is_numbered and all(LEADING_KEY.match(item.text) or LEADING_CHANCE.match(item.text) for item in items):
            keyed = [pasted_line(item.line, item.text, "row") for item in items]
            lines = lines if starts_with_counts(keyed, self.file) else keyed
        self._add(lines, [], is_bulleted=not is_numbered, is_steps=is_numbered and self._announces_steps())

    def _announces_steps(self) -> bool:
        """Return whether the words above a list say that it is steps to follow, and its title names no die."""
        says_so = STEPS_TITLE.search(in_plain_words(self.title)) or STEPS_LEAD_IN.search(in_plain_words(self.lead_in))
        return bool(says_so) and not NAMED_DIE.search(self.title) and not NAMED_DIE.search(self.lead_in)

    def _add(self, lines: list[CellLine], captions: list[str], is_bulleted: bool, is_steps: bool = False) -> None:
        if not lines:
            return
        title = line_of(lines[0].number, [*captions, self.title], "title")
        for at, line in enumerate(lines):
            block_id = BLOCK_ID.search(line.cells[-1]) if line.cells else None
            if block_id:
                title = title._replace(anchor=block_id[1])
                lines[at] = line_of(line.number, [*line.cells[:-1], line.cells[-1][: block_id.start()]], line.part)
        self.blocks.append(PageBlock(title, lines, is_bulleted, is_steps))
        self.lead_in = ""
        self.is_title_used = True
        if not is_bulleted:  # A list of remarks may stand between a heading and its table.
            self.title = ""

    def source(self) -> SourceFile:
        has_only_bullets = all(block.is_bulleted for block in self.blocks)
        has_tables = any(not block.is_bulleted and not block.is_steps for block in self.blocks)
        lines: list[CellLine] = []
        notes = list(self.notes)
        for block in self.blocks:
            if block.is_steps and has_tables:
                note = M(
                    "The list at line {line} was left out as steps to follow: name a die in its title to bring it in.",
                    line=block.title.number + 1,
                )
                notes.append(note)
            elif not block.is_bulleted or has_only_bullets:
                lines += [block.title, *block.lines]
            elif len(block.lines[0].cells) > 1:
                notes.append(rows_left_out(block.title.number))
            else:
                line = block.title.number + 1
                notes.append(M("The list at line {line} was left out: number it to bring it in.", line=line))
        return SourceFile(self.file, "cells", lines, notes)


def rows_left_out(number: int) -> M:
    return M("The rows at line {line} were left out: put them in a file of their own.", line=number + 1)

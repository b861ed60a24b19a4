"""A page of reference, and its forms as text, Markdown and JSON."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..messages import Json
from .writer import columns

WIDTH = 110


class PageRow(NamedTuple):
    """A label and a text, with the path of the rule that they tell of, or "" if it is in no file."""

    label: str
    text: str
    path: str


class Section(NamedTuple):
    """Rows of a label and a text. In a `verbatim` section the texts are lines of YAML."""

    title: str
    rows: Sequence[tuple[str, str]]
    verbatim: bool = False
    paths: Sequence[str] = ()
    """For each row, the part of the rule file that it tells of, if it tells of one."""

    @classmethod
    def of(cls, title: str, rows: Iterable[PageRow]) -> "Section":
        """Return a section of rows that have paths. A repeated row is left out."""
        distinct = list(dict.fromkeys(rows))
        return cls(title, [(row.label, row.text) for row in distinct], paths=[row.path for row in distinct])


class Page(NamedTuple):
    """A title, a description and some sections. A section with no rows is never shown."""

    title: str
    about: str = ""
    sections: Sequence[Section] = ()

    def text(self, width: int = WIDTH) -> str:
        lines = [self.title, *textwrap.wrap(self.about, width)]
        for section in self.filled():
            lines.append("")
            if section.title:
                lines.append(section.title)
            lines += _text_lines(section, width)
        return "\n".join(lines)

    def markdown(self, level: int = 1) -> str:
        """Return the page as Markdown, with its title as a heading of this `level`."""
        blocks = ["#" * level + " " + _escaped(self.title), _escaped(self.about)]
        for section in self.filled():
            if section.title:
                blocks.append(f"**{_escaped(section.title)}**")
            if section.verbatim:
                blocks.append("\n".join("    " + text for _, text in section.rows))
            else:
                blocks.append("\n".join(_items(section.rows)))
        return "\n\n".join(block for block in blocks if block)

    def json(self) -> Json:
        sections = [{"title": section.title, "rows": [list(row) for row in section.rows]} for section in self.filled()]
        return {"title": self.title, "about": self.about, "sections": sections}

    def filled(self) -> list[Section]:
        """Return the sections that have rows."""
        return [section for section in self.sections if section.rows]


def _text_lines(section: Section, width: int) -> list[str]:
    """Return a section's rows as lines, with each text wrapped beside its label."""
    if section.verbatim:
        return [text for _, text in section.rows]
    label_width = max(len(label) for label, _ in section.rows)
    text_width = max(40, width - label_width - 4)  # Two spaces stand on either side of the labels.
    rows = []
    for label, text in section.rows:
        first, *rest = textwrap.wrap(text, text_width, break_on_hyphens=False) or [""]
        rows.append((label, first))
        rows += [("", line) for line in rest]
    return columns(rows, "  " if label_width else "")


def _items(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield rows as the items of a list. One with no label, or an indented one, goes under the last with a label."""
    is_below_a_label = False
    for label, text in rows:
        indent = "  " if is_below_a_label and label[:1] in ("", " ") else ""
        is_below_a_label |= bool(label)
        parts = []
        if label:
            parts.append(f"*{_escaped(label.strip())}*")
        if text:
            parts.append(_escaped(text))
        yield f"{indent}- " + ": ".join(parts)


def _escaped(text: str) -> str:
    """Return a text in which Markdown finds no markup, no HTML, and no start of a list or an underline."""
    text = re.sub(r"([\\`*_\[\]|#~!])", r"\\\1", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"^([-+=])(?= |$)", r"\\\1", text)
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", text)

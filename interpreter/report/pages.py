"""A page of reference, and its forms as text, Markdown and JSON."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..messages import Json
from .writer import columns

WIDTH = 110
Row = tuple[str, str, str]
"""A label, a text, and a path."""


class Section(NamedTuple):
    """Rows of a label and a text. In a `verbatim` section the texts are lines of YAML."""

    title: str
    rows: Sequence[tuple[str, str]]
    verbatim: bool = False
    paths: Sequence[str] = ()
    """For each row, the part of the rule file that it tells of, if it tells of one."""

    @classmethod
    def of(cls, title: str, rows: Iterable[Row]) -> "Section":
        rows = [*dict.fromkeys(rows)]
        return cls(title, [row[:2] for row in rows], paths=[row[2] for row in rows])


class Page(NamedTuple):
    title: str
    about: str = ""
    sections: Sequence[Section] = ()

    def text(self, width: int = WIDTH) -> str:
        lines = [self.title, *textwrap.wrap(self.about, width)]
        for section in self.filled():
            lines += ["", section.title] if section.title else [""]
            if section.verbatim:
                lines += [text for _, text in section.rows]
                continue
            margin = max(len(label) for label, _ in section.rows) + 4
            rows = []
            for label, text in section.rows:
                first, *rest = textwrap.wrap(text, max(40, width - margin), break_on_hyphens=False) or [""]
                rows += [(label, first), *(("", line) for line in rest)]
            lines += columns(rows, "  " if margin > 4 else "")
        return "\n".join(lines)

    def markdown(self, level: int = 1) -> str:
        blocks = ["#" * level + " " + _escaped(self.title), _escaped(self.about)]
        for section in self.filled():
            blocks += [f"**{_escaped(section.title)}**"] if section.title else []
            if section.verbatim:
                blocks.append("\n".join("    " + text for _, text in section.rows))
            else:
                nested = any(label for label, _ in section.rows)
                blocks.append("\n".join(_item(label, text, nested) for label, text in section.rows))
        return "\n\n".join(filter(None, blocks))

    def json(self) -> Json:
        sections = [{"title": each.title, "rows": [list(row) for row in each.rows]} for each in self.filled()]
        return {"title": self.title, "about": self.about, "sections": sections}

    def filled(self) -> list[Section]:
        return [section for section in self.sections if section.rows]


def _item(label: str, text: str, nested: bool) -> str:
    """Among rows with labels, one with none or an indented one belongs to the row above."""
    indent = "  " * (nested and label[:1] in ("", " "))
    return f"{indent}- " + ": ".join(filter(None, [label and f"*{_escaped(label.strip())}*", _escaped(text)]))


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|#~!])", r"\\\1", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^([-+=]|[0-9]+[.)])(?= |$)", lambda start: start[1][:-1] + "\\" + start[1][-1], text)

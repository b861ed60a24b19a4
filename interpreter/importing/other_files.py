"""Refuses files in notations that are not read, and says which each looks like."""

import re
from typing import NamedTuple

from ..files.yaml_tree import File
from ..messages import M
from .source import refusal


class Notation(NamedTuple):
    name: M | str
    sign: str
    """A pattern for the start of a line that only this notation has."""


NOTATIONS = (
    Notation("RTF", r"\{\\rtf"),
    Notation("LaTeX", r"\\(begin|documentclass|(sub)*section|item|hline)\b|.* & .*\\\\ *(\\hline *)?$"),
    Notation("XML", r"<\?xml|<([\w:]+)( [^<>]*)?>\s*<[\w:]+[ />]|<[\w:]+( [\w:]+=\"[^\"]*\")+ */?>"),
    Notation("BBCode", r"\[(table|tr|list)\b[^\]]*\](?!\()"),
    Notation("AsciiDoc", r"\|={3,} *$"),
    Notation("reStructuredText", r"\.\. [\w-]+::"),
    Notation(M("the markup of a wiki"), r"\{\||\{\{[^{}\n]*\n *\||\^ .* \^ *$|\|\|.*\|\|.*\|\| *$|\|_\. "),
    Notation("YAML", r"(- )?[a-z_]\w*:.*\n +(- )?[a-z_]\w*:( |$)"),
    Notation(
        M("a program or its settings"),
        r"#!/|#include\b|<\?php|(def|function) \w+\(|(const|let|var|local) \w+ *=|[\w.$]+ *= *[\[{(\"']"
        r"|\[[\w.]+\]\n\w+ *=|import [\w.]+;?$|from [\w.]+ import |(CREATE TABLE|INSERT INTO) ",
    ),
)
FRONT_MATTER = re.compile(r"\A---\n\w[\w -]*:.*?\n---$", re.S | re.M)
"""The settings at the top of a Markdown page."""


def without_front_matter(lines: list[str]) -> list[str]:
    """Return the lines with those of the front matter emptied."""
    return FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), "\n".join(lines)).split("\n")


def refuse_other_kinds(file: File) -> None:
    text = "\n".join(without_front_matter(file.lines))
    for notation in NOTATIONS:
        found = re.search(rf"^[ \t]*(?:{notation.sign})", text, re.M)
        if found:
            message = M("this looks like {kind}, which cannot be imported", kind=notation.name)
            hint = M("copy the table as it is shown, with a row on each line, or save it as CSV")
            raise refusal(file, text.count("\n", 0, found.start()), message, hint)

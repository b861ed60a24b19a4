"""Takes out of a Markdown page the comments that its readers never see, so that no handout shows them either."""

import re

from ..messages import M

DIAGRAM_OR_COMMENT = re.compile(r"(?P<diagram>```mermaid.*?```)|(?<!\bd)%%.*?%%|<!--.*?-->", re.DOTALL)
"""Obsidian's comment, or HTML's. The signs mean something else in a Mermaid diagram, and in the die `d%%`."""


def without_comments(page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no comments, and a note for each that had words."""
    notes = []

    def blanked(found: re.Match[str]) -> str:
        if found["diagram"]:
            return found[0]
        if re.search(r"\w", found[0]):
            line = page.count("\n", 0, found.start()) + 1
            notes.append(M("The hidden comment at line {line} was left out.", line=line))
        return "\n" * found[0].count("\n")

    return DIAGRAM_OR_COMMENT.sub(blanked, page), notes

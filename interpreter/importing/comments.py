"""Takes out of a page the comments that its readers never see, so that no handout shows them either."""

import re

from ..files.yaml_tree import File
from ..messages import BadFile, M
from .source import refusal

CODE_OR_COMMENT = re.compile(
    r"(?P<code>```mermaid.*?```|`[^`\n]+`)|(?<!\bd)%%.*?%%|<!--.*?-->|(?P<unclosed>(?<!\bd)%%|<!--)", re.DOTALL
)
"""Obsidian's comment, or HTML's. The signs mean something else in code, in a Mermaid diagram, and in the die `d%%`."""
CLOSING = {"%%": "%%", "<!--": "-->"}


def without_comments(name: str, page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no comments, and a note for each that had words."""
    notes = []

    def blanked(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if found["unclosed"]:
            raise unclosed_comment(File(name, page), page.count("\n", 0, found.start()), found[0])
        if re.search(r"\w", found[0]):
            notes.append(comment_left_out(page.count("\n", 0, found.start())))
        return "\n" * found[0].count("\n")

    return CODE_OR_COMMENT.sub(blanked, page), notes


def comment_left_out(number: int) -> M:
    return M("The hidden comment at line {line} was left out.", line=number + 1)


def unclosed_comment(file: File, number: int, opening: str) -> BadFile:
    """Return the error for a comment with no end. What follows may be a secret, or rows, so neither is guessed."""
    message = M("{sign} starts a hidden comment here, which never ends", sign=opening)
    hint = M("write {closing} where it ends, or take {sign} out", closing=CLOSING[opening], sign=opening)
    return refusal(file, number, message, hint)

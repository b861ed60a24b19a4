"""Takes out of a page its hidden comments, so that no handout shows them, and its footnotes, which are no rows."""

import re

from ..files.yaml_tree import File
from ..messages import BadFile, M
from .source import refusal

ASIDE = re.compile(
    r"""
      (?P<code> ```mermaid.*?``` | `[^`\n]+` )          # The signs below mean something else here,
    | (?P<comment> (?<!\bd)%%.*?%%                      # and in the die d%%.
        | <!--.*?-->
        | <span\b[^>]*display:\s*none[^>]*>.*?</span> )
    | (?P<unclosed> (?<!\bd)%% | <!-- )
    | (?P<footnote> ^\[\^[\w-]+\]:[^\n]*(?:\n+[ \t]+\S[^\n]*)*
        | \^\[ (?: [^][\n] | \[[^][\n]*\] | \[\[[^][\n]*\]\] )+ \] )   # One in the line may hold links.
    | (?P<mark_of_a_footnote> (?<!\[)\[\^[\w-]+\] )
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
CLOSING = {"%%": "%%", "<!--": "-->"}


def without_comments(name: str, page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no comments or footnotes, and a note for each."""
    notes = []

    def blanked(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        number = page.count("\n", 0, found.start())
        if found["unclosed"]:
            raise unclosed_comment(File(name, page), number, found[0])
        if found["footnote"]:
            notes.append(M("The footnote at line {line} was left out.", line=number + 1))
        elif found["comment"] and re.search(r"\w", found[0]):
            notes.append(M("The hidden comment at line {line} was left out.", line=number + 1))
        start_of_line = page[page.rfind("\n", 0, found.start()) + 1 : found.start()]
        return f"\n{quote_signs(start_of_line).rstrip()}" * found[0].count("\n")  # A quotation round it goes on.

    return ASIDE.sub(blanked, page), notes


def quote_signs(line: str) -> str:
    """Return the `>` signs and spaces that a line starts with."""
    return line[: len(line) - len(line.lstrip("> \t"))]


def unclosed_comment(file: File, number: int, opening: str) -> BadFile:
    """Return the error for a comment with no end. What follows may be a secret, or rows, so neither is guessed."""
    message = M("{sign} starts a hidden comment here, which never ends", sign=opening)
    hint = M("write {closing} where it ends, or take {sign} out", closing=CLOSING[opening], sign=opening)
    return refusal(file, number, message, hint)

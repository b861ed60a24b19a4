"""Reads a page's callouts, as in `> [!note] Title`. A secret one is left out, and any other loses only its mark."""

import re

from ..messages import M

MARK = re.compile(r"\[!(?P<kind>\w[\w |-]*)\](?![(\[])[-+]? *")
SECRET = r"(?:secrets?|segredos?|secret[oa]|spoilers?|hidden|ocult[oa]|private|privad[oa]|gm|dm|referee|mestre)"
AROUND = r"(?:only|for|the|eyes|notes?|notas?|info|s[óo]|somente|apenas|para|pro|d?o)"
SECRET_KIND = re.compile(rf"(?<![a-z]){SECRET}{AROUND}?(?![a-z])", re.I)
SECRET_TITLE = re.compile(rf"\W*(?:{AROUND} )*{SECRET}(?:['’]s)?(?:[ -](?:{AROUND}|{SECRET}))*(?:\W*$|[*_]*:)", re.I)
"""One that says only whom it is for, as "GM only" does. "Secret doors" is a subject like any other."""
RUNNING_TEXT = re.compile(r"[\s>]*(?![-*+#] |#+ )[^\s\d|>]")
"""A line that starts no row, so that Markdown takes it for more of the quotation above, even with no `>`."""


def without_callouts(page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no marks or secret callouts, and a note for each secret."""
    lines = page.split("\n")
    notes = []
    for number in range(len(lines)):
        while mark := MARK.search(lines[number]):
            before, after = lines[number][: mark.start()], lines[number][mark.end() :]
            title, bar, later_cells = after.partition("|") if "|" in before else (after, "", "")
            if SECRET_KIND.search(mark["kind"]) or SECRET_TITLE.match(title):
                notes.append(M("The secret callout at line {line} was left out.", line=number + 1))
                if not bar:
                    _blank_the_body(lines, number + 1, depth=before.count(">"))
                before, after = re.sub(r"(?:^|(?<=[\s>]))[\s>]+$", "", before), bar + later_cells
            lines[number] = before + after
    return "\n".join(lines), notes


def _blank_the_body(lines: list[str], start: int, depth: int) -> None:
    """Blank the lines that go on with a callout, which stands behind so many `>`."""
    for number in range(start, len(lines)):
        line = lines[number]
        is_quoted = 0 < depth <= line[: len(line) - len(line.lstrip("> \t"))].count(">")
        if not (is_quoted or RUNNING_TEXT.match(line)):
            return
        lines[number] = ""

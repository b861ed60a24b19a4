"""Reads a page's callouts, as in `> [!note] Title`.

One that is an aside to a row, or that may be for the referee alone, is left out, so that no handout shows it.
Any other loses only its mark.
"""

import re

from ..messages import M
from .comments import quote_signs

MARK = re.compile(r"\[!(?P<kind>\w[\w |-]*)\](?![(\[])[-+]? *")
ADMONITION = re.compile(
    r"^(?P<indent> *)(?P<fence>`{3,})ad-(?P<kind>[\w-]+) *\n(?P<body>.*?)^ *(?P=fence) *$", re.M | re.S
)
"""A callout as Obsidian's Admonition writes it."""
SIGN_OF_A_SECRET = re.compile(
    r"""(?<![a-z]) (?: secret(?:[oa]?s?) | segredos? | spoilers? | hidden | ocult[oa]s? | private | privad[oa]s?
        | (?:gm|dm)(?:s|only|notes?)? | referee | keeper | mestr[ea] | narrador(?:a)?
        | (?:not?|never|don['’]t|n[ãa]o|nunca)\ .*(?:players?|jogador(?:es)?) ) (?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
ROW = re.compile(r"[\s>]*(?:\d|[-*+] |\|)")
RUNNING_TEXT = re.compile(r"[\s>]*(?![-*+] |#+ )[^\s\d|>]")
"""A line that starts no row, so that Markdown takes it for more of the quotation above, even with no `>`."""
ONLY_QUOTE_SIGNS = re.compile(r"(?: ?>)* ?")


def without_callouts(page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no callouts, and a note for each that was left out."""
    lines = ADMONITION.sub(_as_a_callout, page).split("\n")
    notes = []
    for number in range(len(lines)):
        while mark := MARK.search(lines[number]):
            if note := _take_out(lines, number, mark):
                notes.append(note)
    return "\n".join(lines), notes


def _as_a_callout(admonition: re.Match[str]) -> str:
    body = [line.strip() for line in admonition["body"].splitlines()]
    title = next((line.removeprefix("title:") for line in body if line.startswith("title:")), "")
    words = ["" if re.match(r"(title|collapse|icon|color):", line) else line for line in body]
    return "".join(f"{admonition['indent']}> {line}\n" for line in [f"[!{admonition['kind']}]{title}", *words])


def _take_out(lines: list[str], number: int, mark: re.Match[str]) -> M | None:
    """Take a callout's mark out of the lines, or else all of it, and then return the note that says so."""
    before, after = lines[number][: mark.start()], lines[number][mark.end() :]
    title, bar, later_cells = after.partition("|") if "|" in before else (after, "", "")
    depth = before.count(">")
    body = [] if bar else _body(lines, number + 1, depth)
    has_rows = sum(bool(ROW.match(line)) for line in body) > 1
    opening = title or "".join(line for line in body[:1] if not ROW.match(line))
    follows_a_row = number > 0 and ROW.match(lines[number - 1]) and not has_rows
    if follows_a_row or not ONLY_QUOTE_SIGNS.fullmatch(before):
        note = M("The callout at line {line} was left out, since it is an aside to a row.", line=number + 1)
    elif SIGN_OF_A_SECRET.search(f"{mark['kind']} {opening}"):
        note = M("The callout at line {line} may be a secret, so it was left out.", line=number + 1)
    else:
        lines[number] = f"{before}# {title}" if title and has_rows else before + title
        return None
    outside = re.sub(r"(?<![^\s>])> *$", "", before)
    lines[number] = outside + bar + later_cells
    # The quotations round it go on.
    lines[number + 1 : number + 1 + len(body)] = [quote_signs(outside)] * len(body)
    return note


def _body(lines: list[str], start: int, depth: int) -> list[str]:
    """Return the lines that go on with a callout, which stands behind so many `>`."""
    end = start
    while end < len(lines) and (0 < depth <= quote_signs(lines[end]).count(">") or RUNNING_TEXT.match(lines[end])):
        end += 1
    return lines[start:end]

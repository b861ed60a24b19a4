"""Reads a page's callouts, as in `> [!note] Title`.

One that is an aside to a row, or that may be for the referee alone, is left out, so that no handout shows it.
Any other loses only its mark.
"""

import re
from typing import NamedTuple

from ..messages import M
from .comments import quote_signs

MARK = r"> *\[!(?P<kind>\w[\w |-]*)\](?![(\[])[-+]? *"
OPENING = re.compile(rf"(?P<outside>(?:[\s>]|(?:\d+[.)]|[-*+]) )*){MARK}(?P<title>.*)")
ADMONITION = re.compile(
    r"^(?P<indent> *)(?P<fence>`{3,})ad-(?P<kind>[\w-]+) *\n(?P<body>.*?)^ *(?P=fence) *$", re.M | re.S
)
"""A callout as Obsidian's Admonition writes it."""
SIGN_OF_A_SECRET = re.compile(
    r"""(?<![a-z]) (?: secret(?:[oa]?s?) | segredos? | spoilers? | hidden | ocult[oa]s? | private | privad[oa]s?
        | (?:gm|dm)(?:s|only|notes?)? | (?:game|dungeon)\ ?master | referee | keeper | mestr[ea] | narrador(?:a)?
        | [áa]rbitr[oa] | ju[íi]za? | (?:players?|jogador(?:es)?)\ .{0,20}(?:not|never|don['’]t|n[ãa]o|nunca)
        | (?:not?|never|don['’]t|n[ãa]o|nunca)\ .{0,40}(?:players?|jogador(?:es)?) ) (?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
MARKED_ROW = re.compile(r"[\s>]*(?:\d|[-*+•] |\|)")
RUNNING_TEXT = re.compile(r"[\s>]*[^\W\d]")
NOT_INDENTED = re.compile(r"(?: ?>)* ?")


class Callout(NamedTuple):
    outside: str
    """What its first line has before its own `>`: an indent, a row's number, or the signs of a quotation round it."""
    kind: str
    title: str
    body: list[str]
    is_below_a_row: bool

    @property
    def has_rows(self) -> bool:
        return sum(bool(MARKED_ROW.match(line)) for line in self.body) > 1

    @property
    def is_an_aside(self) -> bool:
        return not NOT_INDENTED.fullmatch(self.outside) or (self.is_below_a_row and not self.has_rows)

    @property
    def may_be_secret(self) -> bool:
        first_words = self.title or "".join(line for line in self.body[:1] if not MARKED_ROW.match(line))
        return bool(SIGN_OF_A_SECRET.search(f"{self.kind} {first_words}"))


def without_callouts(page: str) -> tuple[str, list[M]]:
    """Return a page with all its lines where they were and no callouts, and notes on what became of them."""
    lines = ADMONITION.sub(_as_a_callout, page).split("\n")
    rows_are_marked = any(map(MARKED_ROW.match, lines))
    notes = []
    for number in range(len(lines)):
        callout = _callout_at(lines, number, rows_are_marked)
        if callout and (note := _why_left_out(callout, number + 1)):
            notes.append(note)
            blanked = [quote_signs(callout.outside)] * len(callout.body)  # A quotation round it goes on.
            lines[number : number + 1 + len(blanked)] = [callout.outside, *blanked]
        elif callout:
            heading = "# " if callout.title and callout.has_rows else ""
            lines[number] = f"{callout.outside}> {heading}{callout.title}"
            if callout.has_rows:
                note = M(
                    "The callout at line {line} was taken to be no secret, so players may read it.", line=number + 1
                )
                notes.append(note)
    return "\n".join(lines), notes


def _as_a_callout(admonition: re.Match[str]) -> str:
    body = [line.strip() for line in admonition["body"].splitlines()]
    title = next((line.removeprefix("title:") for line in body if line.startswith("title:")), "")
    words = ["" if re.match(r"(title|collapse|icon|color):", line) else line for line in body]
    return "".join(f"{admonition['indent']}> {line}\n" for line in [f"[!{admonition['kind']}]{title}", *words])


def _callout_at(lines: list[str], number: int, rows_are_marked: bool) -> Callout | None:
    """Return the callout that a line opens. As in Markdown, words below it need no `>`, unless they may be a row."""
    opening = OPENING.match(lines[number])
    if not opening:
        return None
    depth = opening["outside"].count(">") + 1
    end = number + 1
    while end < len(lines) and (
        quote_signs(lines[end]).count(">") >= depth or (rows_are_marked and RUNNING_TEXT.match(lines[end]))
    ):
        end += 1
    is_below_a_row = number > 0 and bool(MARKED_ROW.match(lines[number - 1]))
    return Callout(opening["outside"], opening["kind"], opening["title"], lines[number + 1 : end], is_below_a_row)


def _why_left_out(callout: Callout, line: int) -> M | None:
    if callout.is_an_aside:
        return M("The callout at line {line} was left out, since it is an aside to a row.", line=line)
    if callout.may_be_secret:
        return M("The callout at line {line} may be a secret, so it was left out.", line=line)
    return None

"""Turns what other programs put in double brackets into dice, a roll on a table, or plain words."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from ..messages import M
from .dice import is_expression
from .foundry import EXPLODING
from .names import name_from, stem_name

BRACKETS = re.compile(r"(?:(?<!\S)!)?\[\[(.*?\]?)\]\](?:\{([^}]*)\})?")
"""With the ! by which Obsidian embeds, and the label that Foundry may put after them."""
ROLL_COMMAND = re.compile(r"/(?:r|roll|gmr|gmroll|br|broll|blindroll|pr|publicroll|sr|selfroll) +")
DAMAGE = re.compile(r"/(?:damage|heal|healing) +(?:formula=)?([\dd +*-]*\d)(.*)")


class Links:
    def __init__(self, path: str, names: Mapping[str, str], anchors: Mapping[str, str], notes: list[M]) -> None:
        """`names` and `anchors` give what each table is called, by its own name and by its id."""
        self.page = stem_name(path)
        self.names = names
        self.anchors = anchors
        self.notes = notes

    def resolved(self, text: str) -> str:
        return BRACKETS.sub(lambda found: self._insert(found[1].strip(), found[2] or ""), text)

    def _insert(self, written: str, label: str) -> str:
        if written.startswith("/"):
            return self._command(written, label)
        times, _, rest = written.partition("#")
        if _can_be_rolled(times.strip()):
            table = self._table(rest) if rest else None
            if table:
                return f"[[{times}#{table}]]"
            if "^" not in rest:
                return f"[[{times.strip()}]]"
        table = self._table(written)
        if table:
            return f"[[{table}]]"
        words = label or written.rpartition("|")[2]
        name = words if written.startswith("^") else written
        self.notes.append(M('"{name}" is no table of this file, so it stays text.', name=name))
        return words

    def _command(self, written: str, label: str) -> str:
        """Return the dice of one of Foundry's commands, or else its words."""
        dice = ROLL_COMMAND.sub("", written).partition("#")[0].strip()
        if _can_be_rolled(dice):
            return f"[[{dice}]]"
        damage = DAMAGE.fullmatch(written)
        if damage and _can_be_rolled(damage[1]) and "@" not in damage[2]:
            words = [word.removeprefix("type=") for word in damage[2].split()]
            return " ".join([f"[[{damage[1]}]]", *(word for word in words if word.isalpha() and word != "average")])
        self.notes.append(M('"{name}" cannot be rolled here, so it stays text.', name=written))
        return label or dice.removeprefix("/")

    def _table(self, link: str) -> str | None:
        """Return the table that `title`, `page#title` or `page#^id` leads to. Words after a bar are its label."""
        target, _, label = unquote(link).partition("|")
        page, sign, place = target.rpartition("^" if "^" in target else "#")
        if sign == "^":
            table = self.anchors.get(place) or (None if page else self.names.get(name_from(label)))
        else:
            table = self.names.get(name_from(place))
        page = page.rstrip("#")
        if table and page and stem_name(page.removesuffix(".md") + ".md") != self.page:
            self.notes.append(M('"{link}" was taken for the table {name} of this file.', link=target, name=table))
        return table


def _can_be_rolled(text: str) -> bool:
    return is_expression(text) and not (EXPLODING.search(text) and not re.search(r"x\d\d", text))

"""What every report needs: labels, numbers and columns in one language."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ..expressions.operators import round_half_away
from ..expressions.types import Series
from ..messages import M, language, printable, say
from ..messages.grammar import plural
from ..ruleset.names.glossary import Glossary

BLOCKS = " ▏▎▍▌▋▊▉"
"""The end of a bar, by eighths of a character."""


class Writer:
    """Puts names, values and messages into one language, in a game's own words, each on one line."""

    def __init__(self, glossary: Glossary, lang: str) -> None:
        self.glossary = glossary
        self.lang = language(lang)

    def say(self, wording: object) -> str:
        return one_line(say(wording, self.lang))

    def label(self, name: str, path: str = "") -> str:
        """Return the game's word for a name. The rule at `path` may have a word of its own for it."""
        return one_line(self.glossary.label(name, self.lang, path))

    def several(self, name: str) -> str:
        """Return the plural of a name's label."""
        return plural(self.label(name), self.lang)

    def labelled(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """Return each name paired with its label."""
        return [(name, self.label(name)) for name in names]

    def decimal(self, text: str) -> str:
        """Return a written number with the language's decimal mark."""
        return text.replace(".", ",") if self.lang == "pt" else text

    def rounded(self, number: Fraction | float, places: int = 2) -> str:
        """Return a number to at most so many decimal places. Halves are rounded away from zero."""
        units = round_half_away(Fraction(number) * 10**places)
        whole, part = divmod(abs(units), 10**places)
        sign = "-" if units < 0 else ""
        return self.decimal(f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip("."))

    def percent(self, chance: Fraction | float, places: int = 2) -> str:
        """Return a chance as a percentage, which is never 0% or 100% for what is only nearly so."""
        least = 10**-places
        if 0 < chance < least / 200:
            return f"<{self.rounded(least, places)}%"
        if 0 < 1 - chance < least / 200:
            return f">{self.rounded(100 - least, places)}%"
        return self.rounded(100 * chance, places) + "%"

    def value(self, value: Any, flag: bool = False) -> str:
        """Return a value, or its JSON form, in words. A `flag` is yes or no, and a fraction is a decimal if exact."""
        if flag or isinstance(value, bool):
            return self.say(M("yes") if value else M("no"))
        if value is None:
            return self.say(M("nothing"))
        if isinstance(value, list | Series):
            return ", ".join(self.value(member) for member in value) or self.say(M("nothing"))
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,200}/[1-9][0-9]{0,200}", value):
            value = Fraction(value)
        if isinstance(value, Fraction) and 10_000 % value.denominator == 0 and abs(value) < 10**9:
            return self.rounded(value, 4)
        return self.label(value) if isinstance(value, str) else one_line(str(value))

    def face(self, number: Any, symbols: Sequence[str] | None) -> str:
        """Return a die's face: its number and its symbols. On a die that has symbols, a 0 is left out."""
        parts = []
        if number or symbols is None:
            parts.append(self.value(number))
        if symbols:
            parts.append(self.symbols(symbols, " "))
        return " + ".join(part for part in parts if part) or self.say(M("blank"))

    def symbols(self, symbols: Sequence[str], joint: str) -> str:
        """Return each symbol with its count. Where only a space joins them, a count of 1 is left out."""
        counted = []
        for name, count in Counter(symbols).items():
            label = self.label(name)
            counted.append(label if count == 1 and joint == " " else f"{count} {label}")
        return joint.join(counted)

    def columns(self, rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
        """Line up rows of cells. This is a method so that the screen can line them up in its own way."""
        return columns(rows, indent)

    def signed(self, value: Any) -> str:
        text = self.value(value)
        return text if text.startswith("-") else "+" + text


def one_line(text: str) -> str:
    """Return a text on one line, with nothing in it that could steer a terminal."""
    return printable(text.replace("\n", " ").replace("\t", " "))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def columns(rows: Iterable[Sequence[str]], indent: str = "", right: Iterable[int] = ()) -> list[str]:
    """Line up rows of cells. The columns at the places in `right` are set to the right.

    A row's last cell does not widen its column unless that is set to the right.
    """
    rows = list(rows)
    right = set(right)
    widths: dict[int, int] = {}
    for row in rows:
        for place, cell in enumerate(row):
            if place in right or place < len(row) - 1:
                widths[place] = max(widths.get(place, 0), len(cell))
    lines = []
    for row in rows:
        padded = []
        for place, cell in enumerate(row):
            width = widths.get(place, 0)
            padded.append(cell.rjust(width) if place in right else cell.ljust(width))
        lines.append((indent + "  ".join(padded)).rstrip())
    return lines


def bar(share: float, width: int = 40) -> str:
    """Return a bar of block characters that fills a share of `width`."""
    whole, part = divmod(round(share * width * 8), 8)
    return ("█" * whole + BLOCKS[part]).rstrip()

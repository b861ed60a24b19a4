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


class Writer:
    def __init__(self, glossary: Glossary, lang: str) -> None:
        self.glossary = glossary
        self.lang = language(lang)

    def say(self, wording: object) -> str:
        return one_line(say(wording, self.lang))

    def label(self, name: str, path: str = "") -> str:
        return one_line(self.glossary.label(name, self.lang, path))

    def several(self, name: str) -> str:
        return plural(self.label(name), self.lang)

    def labelled(self, names: Iterable[str]) -> list[tuple[str, str]]:
        return [(name, self.label(name)) for name in names]

    def decimal(self, text: str) -> str:
        return text.replace(".", ",") if self.lang == "pt" else text

    def rounded(self, number: Fraction | float, places: int = 2) -> str:
        units = round_half_away(Fraction(number) * 10**places)
        whole, part = divmod(abs(units), 10**places)
        return self.decimal(f"{'-' * (units < 0)}{whole}.{part:0{places}}".rstrip("0").rstrip("."))

    def percent(self, chance: Fraction | float, places: int = 2) -> str:
        """Never 0% or 100% for what is only nearly so."""
        least = 10**-places
        if 0 < chance < least / 200:
            return f"<{self.rounded(least, places)}%"
        if 0 < 1 - chance < least / 200:
            return f">{self.rounded(100 - least, places)}%"
        return self.rounded(100 * chance, places) + "%"

    def value(self, value: Any, flag: bool = False) -> str:
        """A value, or its JSON form. A fraction is a decimal if that is exact."""
        if flag or isinstance(value, bool):
            return self.say(M("yes") if value else M("no"))
        if value is None:
            return self.say(M("nothing"))
        if isinstance(value, list | Series):
            return ", ".join(map(self.value, value)) or self.say(M("nothing"))
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,200}/[1-9][0-9]{0,200}", value):
            value = Fraction(value)
        if isinstance(value, Fraction) and 10_000 % value.denominator == 0 and abs(value) < 10**9:
            return self.rounded(value, 4)
        return self.label(value) if isinstance(value, str) else one_line(str(value))

    def face(self, number: Any, symbols: Sequence[str] | None) -> str:
        parts = [self.value(number) if number or symbols is None else "", self.symbols(symbols or (), " ")]
        return " + ".join(filter(None, parts)) or self.say(M("blank"))

    def symbols(self, symbols: Sequence[str], joint: str) -> str:
        counts = Counter(symbols).items()
        return joint.join(f"{count} " * (count > 1 or joint != " ") + self.label(name) for name, count in counts)

    def columns(self, rows: Iterable[Sequence[str]], indent: str = "") -> list[str]:
        return columns(rows, indent)

    def signed(self, value: Any) -> str:
        text = self.value(value)
        return text if text.startswith("-") else "+" + text


def one_line(text: str) -> str:
    return printable(text.replace("\n", " ").replace("\t", " "))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def columns(rows: Iterable[Sequence[str]], indent: str = "", right: Iterable[int] = ()) -> list[str]:
    """Lines up rows of cells. A row's last cell does not widen its column unless that is set to the right."""
    rows, right = list(rows), set(right)
    widths: dict[int, int] = {}
    for row in rows:
        for place, cell in enumerate(row):
            if place in right or place < len(row) - 1:
                widths[place] = max(widths.get(place, 0), len(cell))
    return [
        (
            indent
            + "  ".join((cell.rjust if at in right else cell.ljust)(widths.get(at, 0)) for at, cell in enumerate(row))
        ).rstrip()
        for row in rows
    ]


def bar(share: float, width: int = 40) -> str:
    whole, part = divmod(round(share * width * 8), 8)
    return ("█" * whole + BLOCKS[part]).rstrip()

"""Finds the die that a heading names, and the die that a table's numbers are for."""

import re
from collections.abc import Collection, Sequence

from ..expressions.amounts import USUAL_SIDES
from ..expressions.checker import bare_expression
from ..expressions.limits import DEFAULT_LIMITS
from ..expressions.types import Value
from ..messages import Error
from ..ruleset.check.reachability import possible_values
from .numbers import NAMED_DIE, Key, ends


def is_expression(text: str) -> bool:
    try:
        bare_expression(text, DEFAULT_LIMITS)
    except Error:
        return False
    return True


def values_of(roll: str) -> Collection[int]:
    """Return what a roll can come to: nothing if that is too much to list, or if it is no roll."""
    try:
        values: Collection[Value] = possible_values(bare_expression(roll, DEFAULT_LIMITS)) or ()
    except Error:
        return ()
    return [value for value in values if isinstance(value, int)]


def named_die(texts: Sequence[str]) -> str:
    """Return the first roll that some headings name, as this language writes it, or an empty text."""
    for text in texts:
        found = NAMED_DIE.search(text)
        is_whole_roll = re.match(r"\(?\d*d[\dF]", text, re.I) and not re.search(r"[\[/]", text) and is_expression(text)
        if is_whole_roll and not NAMED_DIE.fullmatch(text):
            return text
        if found:
            die = re.sub(r"(?<![\dhl])d(?=\d)", "1d", found[0].lower().replace("%", "100"))
            return _by_digits(die[2:]) if re.fullmatch(r"1d[468]{2,3}", die) else die
    return ""


def _by_digits(sides: str) -> str:
    """Return the roll for d66 and its kin, which have a die for each digit."""
    places = [" * 100", " * 10", ""][-len(sides) :]
    return " + ".join(f"1d{side}{place}" for side, place in zip(sides, places, strict=True))


def single_die(low: int, high: int) -> str:
    """Return the roll that gives each number from low to high the same chance."""
    sides = high - low + 1
    die = f"1d{sides}" if is_expression(f"1d{sides}") else f"1d({sides})"
    if low == 1:
        return die
    return f"{die} + {low - 1}" if low > 1 else f"{die} - {1 - low}"


def die_for(keys: Sequence[Key]) -> str:
    """Return the likeliest roll, by the table's lowest and highest numbers alone: what is missing between is a gap."""
    numbers = ends(keys)
    low, high = numbers[0], numbers[-1]
    is_open_below = any(bounds[0] is None for key in keys for bounds in key)
    is_open_above = any(bounds[1] is None for key in keys for bounds in key)
    if is_open_below or is_open_above:
        usual = [*((1, sides) for sides in USUAL_SIDES), (2, 6), (2, 8), (2, 10), (3, 6)]
        if is_open_below:  # As for reactions, which are most often on 2d6.
            usual.insert(0, (2, 6))
        for count, sides in usual:
            fits_below = count <= low if is_open_below else count == low
            fits_above = count * sides >= high if is_open_above else count * sides == high
            if fits_below and fits_above:
                return f"{count}d{sides}"
    if low in (11, 111) and re.fullmatch(f"[468]{{{len(str(low))}}}", str(high)):
        return _by_digits(str(high))
    if 1 < low <= 4 and high / low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return single_die(min(low, 1), high)


def is_usual(roll: str) -> bool:
    """Return whether a roll is made with dice that people own."""
    return all(int(sides) in (2, 3, *USUAL_SIDES) for sides in re.findall(r"d\(?(\d+)", roll))

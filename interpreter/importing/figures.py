"""A monster's figures and names as books print them, which may not be one number, or the only one of its name."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction

from ..messages import fold
from ..ruleset.model.records import Input

VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
NUMBER_AND_MORE = re.compile(r"(?P<number>[+-]?\d+)(?P<more> *(?:[/+–-]|a |to |ou |or ) *\d+\**|\*+)")
"""As in `11/13`, `3+1`, `5 a 12` and `2*`."""
FRACTION_OF_ONE = re.compile(r"1/[2-8]")


def first_number(text: str, field: Input) -> tuple[str, str]:
    """Return the value that a figure gives a field, and whatever follows it that is no part of that value."""
    if field.type.kind not in ("integer", "number"):
        return text, ""
    if VULGAR_FRACTION.fullmatch(text):
        return str(Fraction(unicodedata.numeric(text)).limit_denominator(10)), ""
    found = NUMBER_AND_MORE.fullmatch(text)
    if found is None or (field.type.kind == "number" and FRACTION_OF_ONE.fullmatch(text)):
        return text, ""
    return found["number"], found["more"].strip()


def free_name(name: str, taken: Collection[str]) -> str:
    """Return a name, with a prime after it if another has it. A number would look like one of a group."""
    folded = {fold(other) for other in taken}
    while fold(name) in folded:
        name += "'"
    return name

"""Values that can be read, but probably do not mean what they would be read as."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...expressions.amounts import dice_for_range
from ...messages import M, Wording
from ..model.records import Input
from .values import REPEATED_DICE, read_number


class Doubt(NamedTuple):
    """A warning about a value, and how to write what was probably meant."""

    message: Wording
    hint: Wording


def doubts_about(text: str, field: Input) -> Iterator[Doubt]:
    """Yield what is doubtful in the text of a field's value."""
    if "dice" in (field.type.kind, field.type.of):
        for part in re.split("[/;,]", text):
            if dice := dice_for_range(part.strip()):
                yield Doubt(M("this is a subtraction, not a range"), M("write {dice}", dice=dice))
    repeated = REPEATED_DICE.fullmatch(text) if field.type.kind == "dice" else None
    if repeated and "/" not in text:
        hint = M("write {product} to multiply it", product=f"{repeated['times']} * ({repeated['dice']})")
        yield Doubt(M("this is one roll, multiplied, and not several"), hint)
    bounds = field.doubt
    number = read_number(text) if bounds and text.isdecimal() else None
    if bounds and number is not None:
        is_high = bounds.above is not None and number > bounds.above
        is_low = bounds.below is not None and number < bounds.below
        if is_high or is_low:
            yield Doubt(bounds.say, M("if it is right, write it with its sign: {text}", text=f"+{text}"))

"""The types of the language, and the values that have no Python type of their own."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

Number = int | Fraction
Value = Any
"""What a rule works with. The checker has proved its type, which Python's types cannot follow."""
SpanStyle = Literal["for", "until", "end", "next", "fight", "goes"]


class Span(NamedTuple):
    """`for` so many rounds; `until` a reading of the clock; to the `end` of this period of so many, or of the `next`.

    Or to the end of the `fight`, or through so many `goes` of the bearer.
    """

    style: SpanStyle
    rounds: int


class Type(NamedTuple):
    kind: Literal["integer", "number", "flag", "dice", "text", "choice", "thing", "list", "nothing", "unknown"]
    members: tuple[str, ...] = ()
    sheet: str = ""
    """For a `thing` or a `list`: the kind of sheet."""


INTEGER = Type("integer")
NUMBER = Type("number")
FLAG = Type("flag")
DICE = Type("dice")
TEXT = Type("text")
NOTHING = Type("nothing")
UNKNOWN = Type("unknown")
"""The type of what was already reported as wrong: it fits anywhere, so one fault gives one message."""
BLANKS: dict[str, Value] = {"integer": 0, "number": 0, "flag": False, "text": "", "list": ()}


def blank(type_: Type) -> Value:
    """The value of a step that did not run, or of a field that nobody filled in."""
    return BLANKS.get(type_.kind)

"""The types of the language, and the values that have no Python type of their own."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

Number = int | Fraction
Value = Any
"""What a rule works with. The checker has proved its type, which Python's types cannot follow."""
SpanStyle = Literal["for", "until", "end", "next", "fight", "goes"]


class Span(NamedTuple):
    """A stretch of time, whose style says what `rounds` counts.

    It lasts `for` so many rounds; `until` a reading of the clock; to the `end` of this period of so many rounds, or of
    the `next`; to the end of the `fight`; or through so many `goes` of the bearer.
    """

    style: SpanStyle
    rounds: int


class Series(tuple[Value, ...]):
    """A list that a sheet does not own: of words, numbers or dice. A plain tuple on a sheet is of things."""

    def __new__(cls, *members: Value) -> "Series":
        return super().__new__(cls, members)

    def __getnewargs__(self) -> tuple[Value, ...]:
        return tuple(self)

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "nothing"


class OwnDie(NamedTuple):
    """A die that is not numbered from 1. Each face has a `mark` to be typed as: its number, or else its place."""

    name: str
    marks: tuple[int, ...]
    faces: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """If it has symbols: each face's number and symbols."""


FUDGE = OwnDie("F", (-1, 0, 1))


class Die(NamedTuple):
    """A die that has been rolled."""

    face: int
    sides: int
    symbols: tuple[str, ...] = ()
    own: OwnDie | None = None


class Matching(NamedTuple):
    """The dice of a roll that show one face."""

    face: int
    size: int
    symbols: tuple[str, ...] = ()


Kind = Literal[
    "integer", "number", "flag", "dice", "text", "choice", "thing", "list", "series", "die", "set", "nothing", "unknown"
]


class Type(NamedTuple):
    """A type of the language. `members` are the words of a choice, or of a series of choices."""

    kind: Kind
    members: tuple[str, ...] = ()
    sheet: str = ""
    """For a `thing` or a `list`: the kind of sheet."""
    of: Kind = "nothing"
    """For a `series`: the kind of its members."""
    table: str = ""
    """For a choice, or a series of choices: the table whose rows its words are, if they are."""

    @property
    def member(self) -> "Type":
        """The type of a member of this list or series."""
        return Type("thing", (), self.sheet) if self.kind == "list" else Type(self.of, self.members, table=self.table)


INTEGER = Type("integer")
NUMBER = Type("number")
FLAG = Type("flag")
DICE = Type("dice")
TEXT = Type("text")
NOTHING = Type("nothing")
POOL = Type("series", of="die")
SETS = Type("series", of="set")
ANY_LIST = Type("series", of="unknown")
"""Wanted where any list or series will do."""
UNKNOWN = Type("unknown")
"""The type of what was already reported as wrong: it fits anywhere, so one fault gives one message."""
BLANKS: dict[str, Value] = {"integer": 0, "number": 0, "flag": False, "text": "", "list": (), "series": Series()}
BLANKS |= {"die": Die(0, 0), "set": Matching(0, 0)}


def blank(type_: Type) -> Value:
    """Return the value of a step that did not run, or of a field that nobody filled in."""
    return BLANKS.get(type_.kind)

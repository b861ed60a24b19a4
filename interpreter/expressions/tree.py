"""The syntax tree and the types of values.

One node class serves before and after checking. A checked tree has no spans and these kinds:

    const      value                        slot       index into the frame
    ruling     (name, value, other values)  given      whether the input called `value` was given
    sum, neg, and, or, not, if              product    value has one `*` or `/` for each later argument
    compare    the operator                 in         the first argument against the rest
    builtin    its name                     function   its name
    lookup     (table, row keys); the key, then a cell for each row
    dice       "", "%" or "F"; count, sides, then suffix nodes of value (operation, comparison)
    chance     number and sides             rolled     rolls the dice that its argument names
    field      (sheet, name, default)       derived    the same
    has        key; the bearer, then the giver if that matters
    over       (verb, slot of `it`); list, filter, body, value for an empty list
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

Number = int | Fraction


class Node(NamedTuple):
    kind: str
    value: Any = None
    args: tuple["Node", ...] = ()
    start: int = 0
    end: int = 0


class Dice(NamedTuple):
    """Dice as a value, not rolled yet."""

    text: str
    node: Node

    def __str__(self) -> str:
        return self.text


class Type(NamedTuple):
    kind: str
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

TRUE = Node("const", True)
ZERO = Node("const", 0)
COUNTED = "counted"
"""The value of a chance node that stands where a number is wanted, and so gives 1 or 0."""
ROLLING = frozenset({"dice", "chance", "rolled"})


def const(value: Any) -> Node:
    return Node("const", value)


def walk(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack.extend(reversed(node.args))


def rolls(node: Node) -> bool:
    return node.kind in ROLLING or any(map(rolls, node.args))


def slots_read(node: Node) -> set[int]:
    return {each.value for each in walk(node) if each.kind == "slot"}


def blank(type_: Type) -> Any:
    """The value of a step that did not run, or of a field that nobody filled in."""
    return {"integer": 0, "number": 0, "flag": False, "text": "", "list": ()}.get(type_.kind)

"""A checked expression. Names have become slots of a frame, and every operand has the type that it needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .lists import Ranked
from .nodes import Node, walk
from .types import Die, Matching, OwnDie, Span, Value

SCENE, FIRST_ROLE = range(2)
"""The slots that every frame begins with."""
Verb = Literal["sum", "count", "any", "first", "lowest", "highest", "each"]
RowKey = str | tuple[tuple[int | None, int | None], ...]
"""A word; or some pairs of bounds, of which either may be open."""


class Const(Node):
    """A value that is known."""

    value: Value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and (type(other.value), other.value) == (type(self.value), self.value)

    __hash__ = Node.__hash__


class Slot(Node):
    """A role, an input, a step or a parameter."""

    number: int


class RulingValue(Node):
    """The value of a ruling. Its `others` let a trace ask whether the ruling made a difference."""

    name: str
    value: Value
    others: tuple[Value, ...]


class Given(Node):
    """Whether the caller gave an input."""

    name: str


class Operation(Node):
    """One of the OPERATORS. A sum or a product is `whole` if no fraction can come into it.

    Folding finds where it is too `small` to pass the limit on digits.
    """

    name: str
    args: tuple[Expr, ...]
    whole: bool = False
    small: bool = False


class Junction(Node):
    """An `and` or an `or`, which stops at the first argument that decides."""

    word: Literal["and", "or"]
    args: tuple[Expr, ...]


class IfElse(Node):
    """A choice between two branches, of which only one is worked out."""

    test: Expr
    yes: Expr
    no: Expr


class RowOf(Node):
    """The place of the row that a key selects."""

    table: str
    rows: tuple[RowKey, ...]
    key: Expr


class Cell(Node):
    """The cell of a column at the place `row`. Only that cell is worked out, and no cell reads a slot."""

    row: Expr
    cells: tuple[Expr, ...]


class TermSuffix(Node):
    """A suffix of a dice term, such as `kh3` or `!>=5`."""

    operation: str
    comparison: str
    amount: Expr | None


class DiceTerm(Node):
    """A dice term such as `4d6kh3`, whose numbers are expressions.

    Lowering marks each node that rolls: `natural` if it is part of the natural roll, and `shown` if a trace shows it.
    """

    style: str
    count: Expr
    sides: Expr
    suffixes: tuple[TermSuffix, ...] = ()
    own: OwnDie | None = None
    natural: bool = False
    shown: bool = False

    def numbers(self) -> list[Expr]:
        """Return the count, the sides and the suffixes' amounts, in the order that they are worked out."""
        return [self.count, self.sides, *(suffix.amount for suffix in self.suffixes if suffix.amount)]


class Chance(Node):
    """A chance such as `2-in-6`. Where it is `counted` it gives 1 or 0, and not a flag."""

    most: Expr
    sides: Expr
    counted: bool = False
    natural: bool = False
    shown: bool = False


class Throw(Node):
    """A roll of a value of the type dice. `tightness` is that of the operator that it is shown inside."""

    dice: Expr
    natural: bool = False
    shown: bool = False
    tightness: int = 0


class Reroll(Node):
    """Some rolled dice, of which those whose `marks` are true are rolled again."""

    dice: Expr
    marks: Expr
    shown: bool = False


class Times(Node):
    """The sum of so many rolls."""

    count: Expr
    value: Expr
    shown: bool = False


class Label(Node):
    """A labelled value such as `1d6[fire]`. Only the working of a roll shows the label."""

    value: Expr
    text: str


class FieldOf(Node):
    """A field of a thing, or `default` if the owner is nothing or has no value for it.

    Folding finds where the owner is `certain` to be something.
    """

    owner: Expr
    sheet: str
    name: str
    default: Value
    certain: bool = False


class Has(Node):
    """Whether a thing has a condition. One that is kept for each giver also counts if it was given by nobody."""

    bearer: Expr
    sheet: str
    condition: str
    giver: Expr | None = None
    certain: bool = False


class Over(Node):
    """A pass through a list, with each member in the slot `it`. `empty` is the value if no member counts.

    The verb `each` is no word of the language. It gives the list of the values.
    """

    verb: Verb
    it: int
    members: Expr
    where: Expr
    body: Expr
    empty: Expr
    cost: int
    """Operations for each member."""


class Use(Node):
    """A call of a derived field on its one argument or, with no sheet, of a function. `cost` is in operations."""

    sheet: str
    name: str
    args: tuple[Expr, ...]
    cost: int


@dataclass(eq=False, repr=False)
class Body:
    """An expression that becomes a function of its own. An error in it is blamed on `place`, if there is one."""

    parameters: tuple[int, ...]
    value: Expr
    place: str = ""
    cost: int = 0


class Linked(Node):
    """A call of a folded rule: what folding makes of a Use that it does not write out in place."""

    body: Body
    args: tuple[Expr, ...]


class Recalled(Node):
    """A look-up in `answers`: what folding makes of a rule whose answer it knows for everyone."""

    about: Expr
    answers: Mapping[Value, Value]

    def __hash__(self) -> int:
        return hash(self.about)


class Aside(Node):
    """An expression that only a trace works out, if need be `supposing` another value of a ruling."""

    value: Expr
    supposing: tuple[str, Value] | None = None


class Noted(Node):
    """A value that a trace is told of.

    The texts `before` and `after` go into the working on either side of it. Then `write` is called with the run, the
    value, and a function for each of the `asides`.
    """

    before: str
    value: Expr
    write: Callable[..., None] | None = None
    asides: tuple[Aside, ...] = ()
    after: str = ""


Expr = (
    Const | Slot | RulingValue | Given | Operation | Junction | IfElse | RowOf | Cell | DiceTerm | Chance | Throw
    | Reroll | Times | Label | FieldOf | Has | Over | Use | Linked | Recalled | Noted
)  # fmt: skip
ROLLING = DiceTerm, Chance, Throw, Reroll, Times
PARTS = {name: place for kind in (Die, Matching, Ranked, Span) for place, name in enumerate(kind._fields)}
TRUE = Const(True)
FALSE = Const(False)
ZERO = Const(0)
NONE = Const(None)


class Dice(NamedTuple):
    """Dice as a value, not rolled yet."""

    text: str
    node: Expr
    alone: Dice | None = None
    """The same dice without what is added to them, or None if nothing is."""
    bounds: tuple[int | None, int | None] = (None, None)

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)


def is_something(node: Expr) -> Expr:
    """Return the test of whether a value is other than nothing."""
    return Operation("!=", (node, NONE))


def part_of(node: Expr, name: str) -> Expr:
    """Return the expression for a named part of a die, a set, a span, or a member with its rank."""
    return Operation("part", (node, Const(PARTS[name])))


def over(verb: Verb, it: int, members: Expr, body: Expr, empty: Expr = ZERO, where: Expr = TRUE) -> Over:
    """Return an Over, with its cost worked out."""
    return Over(verb, it, members, where, body, empty, size(where) + size(body))


def each_of(it: int, members: Expr, body: Expr) -> Over:
    """Return the expression for the list of what `body` gives for each member."""
    return over("each", it, members, body, Const(()))


def chosen(word: Expr, options: Mapping[str, Expr]) -> Expr:
    """Return the expression for the option that a word names. The word must be sure to name one."""
    *others, (_, node) = options.items()
    for name, option in reversed(others):
        node = IfElse(Operation("==", (word, Const(name))), option, node)
    return node


def stacked(terms: Sequence[tuple[str, Expr]]) -> tuple[Expr, ...]:
    """Return the terms to add for some modifiers, each given with its kind.

    Of one kind, only the best bonus and the worst penalty count. Modifiers of no kind all count.
    """
    counted = [term for kind, term in terms if not kind]
    for kind in dict.fromkeys(kind for kind, _ in terms if kind):
        alike = (ZERO, *(term for other, term in terms if other == kind))
        counted += [Operation("max", alike), Operation("min", alike)]
    return tuple(counted)


def as_stated(sheet: str, name: str, otherwise: Expr) -> Expr:
    """Return the expression for what people gave for a derived field, or for `otherwise` if they gave nothing.

    It is for use inside a derived field, whose owner is in the slot of the first role.
    """
    stated = FieldOf(Slot(FIRST_ROLE), sheet, name, None)
    return IfElse(is_something(stated), stated, otherwise)


def rolls(node: Node) -> bool:
    """Return whether a node, or any inside it, rolls dice."""
    return isinstance(node, ROLLING) or any(map(rolls, node.children()))


def adds_up(node: Expr) -> bool:
    """Return whether a roll comes to its faces and a constant, if the dice that it throws do."""
    match node:
        case DiceTerm(suffixes=suffixes):
            return all(suffix.operation != "cs" for suffix in suffixes)
        case Operation("+", args):
            return all(map(adds_up, args))
        case IfElse(_, yes, no):
            return adds_up(yes) and adds_up(no)
        case Label() | Times():
            return adds_up(node.value)
    return isinstance(node, Throw) or not rolls(node)


def slots_read(*nodes: Node | None) -> set[int]:
    """Return the slots that some nodes read, apart from those that their own loops fill."""
    read: set[int] = set()
    own: set[int] = set()
    for node in walk(*nodes):
        if isinstance(node, Slot):
            read.add(node.number)
        elif isinstance(node, Over):
            own.add(node.it)
    return read - own


def free_slots(*nodes: Node | None) -> tuple[int, ...]:
    """Return, in order, the slots that have to be handed to some nodes. The scene comes with the run."""
    return tuple(sorted(slots_read(*nodes) - {SCENE}))


def substituted(node: Expr, values: Mapping[int, Expr]) -> Expr:
    """Return an expression with other expressions in place of some slots."""
    if isinstance(node, Slot):
        return values.get(node.number, node)
    return node.rebuilt(lambda child: substituted(child, values))


def size(node: Node) -> int:
    """Return the most operations that a node takes, with the rules that it uses, and with one member in each list."""
    if isinstance(node, Cell):
        return size(node.row) + max(map(size, node.cells))
    return (node.cost if isinstance(node, Use) else 1) + sum(map(size, node.children()))


def weight(*nodes: Node) -> int:
    """Return the `size` of some nodes in steps of the budget."""
    return 1 + sum(map(size, nodes)) // 16

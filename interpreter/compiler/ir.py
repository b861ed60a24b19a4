"""The statements that every action is lowered to. Their expressions are those of `expressions/tree.py`.

A `place` is the file and line that is blamed if the statement cannot be worked out. No statement writes the
scene, so where a slot is to be written, 0 stands for none.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..expressions.nodes import Node
from ..expressions.tree import TRUE, Aside, Expr, Junction, Slot, is_something
from ..expressions.types import Value
from ..messages import Error
from ..ruleset.model.records import Action

Possible = frozenset[Value]
"""The values that something may have. ANY among them stands for every value but nothing."""
ANY = object()
SOMETHING = frozenset({ANY})
NONE_AT_ALL = frozenset({None})
ANYTHING = frozenset({ANY, None})
OPERATIONS_IN_A_STEP = 64
"""How many operations of a loop over a list cost one step of the budget."""
Part = Literal["whole", "opening"] | int
"""A part of an action: all of it; its inputs and refusals, which give the inputs; or a row of a table."""
Temporaries = Callable[[], int]
"""Gives a new slot each time that it is called."""


class Assign(Node):
    """Puts a value that rolls nothing into a slot."""

    slot: int
    value: Expr
    place: str = ""


class Roll(Node):
    """Puts a value that rolls dice into a slot.

    `natural` is the slot for the sum of the dice that are marked as natural, and `dice` the slot for their list.
    """

    slot: int
    value: Expr
    place: str = ""
    natural: int = 0
    dice: int = 0


class Branch(Node):
    """A test of an If, and its body.

    Only in an aggregation, which is lowered after folding, can a branch `leave` its loop.
    """

    test: Expr
    body: Block
    place: str = ""
    leave: bool = False


class If(Node):
    """Takes the first branch whose test holds."""

    branches: tuple[Branch, ...]
    otherwise: Block = ()


class ForEach(Node):
    """Runs its body with each member of a list in the slot `it`. `cost` is in operations, for each member."""

    it: int
    members: Expr
    body: Block
    cost: int
    place: str = ""


class Repeat(Node):
    """Runs its body until that leaves the slot `again` false, and counts the runs."""

    body: Block
    again: int
    counter: int
    place: str


class Call(Node):
    """Runs an action, or a row of a table. `args` are the cast, and then the inputs that are `given`.

    `outputs` has a slot for each part of the ending, or 0. With a slot for whether it `happened`, it is an attempt.
    """

    action: Action
    given: tuple[str, ...]
    args: tuple[Expr, ...]
    outputs: tuple[int, ...]
    place: str
    row: Expr | None = None
    happened: int = 0
    known: tuple[Possible, ...] = ()


class Store(Node):
    """Sets or removes a field or a condition."""

    owner: Expr
    key: str
    giver: Expr | None
    value: Expr
    until: Expr
    place: str


class Alter(Node):
    """Calls a function of `runtime/effects.py`, which may change some `keys` of the state."""

    effect: Callable[..., Value]
    args: tuple[Expr, ...]
    outputs: tuple[int, ...] = ()
    keys: frozenset[str] = frozenset()
    place: str = ""


class Refuse(Node):
    """Raises the error that is made from its arguments. If it is `forcible`, --force overrules it."""

    error: Callable[..., Error | None]
    args: tuple[Expr, ...] = ()
    forcible: bool = False


class Note(Node):
    """Tells the trace, by calling `write` with the run, the `args`, and a function for each of the `asides`.

    What that returns goes into `slot`, which only other Notes read.
    """

    write: Callable[..., Value]
    args: tuple[Expr, ...] = ()
    asides: tuple[Aside, ...] = ()
    slot: int = 0


Statement = Assign | Roll | If | ForEach | Repeat | Call | Store | Alter | Refuse | Note
Block = tuple[Statement, ...]


@dataclass(eq=False, repr=False)
class Procedure:
    """Statements, with the slots that they are given and the results that they leave.

    `frame` has the value of each slot before anything has run, and `cost` is in steps of the budget.
    """

    parameters: tuple[int, ...]
    body: Block
    results: tuple[Expr, ...]
    frame: tuple[Value, ...] = ()
    cost: int = 0


def played(needs: Sequence[int]) -> Expr:
    """Return the test of whether all of some roles are played."""
    return Junction("and", tuple(is_something(Slot(slot)) for slot in needs)) if needs else TRUE


def when(test: Expr, body: Block, otherwise: Block = (), place: str = "") -> If:
    """Return an If with one test."""
    return If((Branch(test, body, place),), otherwise)

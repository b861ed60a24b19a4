"""What derived fields and lists mean, said once in terms of simpler things."""

from functools import partial
from typing import assert_never

from ..expressions.tree import (
    FIRST_ROLE,
    NONE,
    TRUE,
    Const,
    Expr,
    IfElse,
    Junction,
    Operation,
    Over,
    Slot,
    as_stated,
    is_something,
)
from ..expressions.types import Value, blank
from ..ruleset.model.records import Rule
from .ir import Assign, Block, Branch, ForEach, If, Procedure, when

# The slots of an aggregation are negative, to keep clear of those of the expression that it is made from.
FOUND = Slot(-1)
"""The answer so far."""
VALUE = Slot(-2)
"""What the present member gives."""
SEEN = Slot(-3)
"""Whether any member has counted."""


def derived(sheet: str, rule: Rule) -> Expr:
    """Return the expression for a derived field, which is blank if its owner is nothing.

    What people give for a derived field is taken as it is, unless another is worked out from that.
    """
    value = rule.value.node if rule.given_to else as_stated(sheet, rule.name, rule.value.node)
    return IfElse(is_something(Slot(FIRST_ROLE)), value, Const(blank(rule.type)))


def aggregation(over: Over) -> Procedure:
    """Return the loop that works out an Over, as a procedure with one result."""
    start: Value = None
    update = partial(Assign, FOUND.number)
    tests = [over.where]
    body: Block
    match over.verb:
        case "first":
            tests.append(over.body)
            body = (update(Slot(over.it)),)
        case "any":
            start = False
            body = (If((Branch(over.body, (update(TRUE),), leave=True),)),)
        case "count":
            start = 0
            body = (when(over.body, (update(Operation("next", (FOUND,))),)),)
        case "sum":
            start = 0
            body = (update(Operation("+", (FOUND, over.body))),)
        case "lowest" | "highest":
            beats = Operation("<" if over.verb == "lowest" else ">", (VALUE, FOUND))
            is_best = Junction("or", (Operation("==", (FOUND, NONE)), beats))
            body = Assign(VALUE.number, over.body), when(is_best, (update(VALUE),))
        case "each":
            body = (update(Operation("append", (FOUND, over.body))),)
        case _:
            assert_never(over.verb)
    opening: Block = (update(Const(start)),)
    closing: Block = ()
    if over.verb == "each":
        closing = (update(Operation("as list", (FOUND,))),)
    elif over.empty != Const(start):
        opening = (*opening, Assign(SEEN.number, NONE))
        body = (Assign(SEEN.number, TRUE), *body)
        closing = (when(SEEN, (), (update(over.empty),)),)
    one_is_enough = over.verb == "first" or (over.verb in ("lowest", "highest") and isinstance(over.body, Const))
    member = If((Branch(Junction("and", tuple(tests)), body, leave=one_is_enough),))
    loop = ForEach(over.it, over.members, (member,), over.cost)
    return Procedure((), (*opening, loop, *closing), (FOUND,))

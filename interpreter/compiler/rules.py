"""What derived fields and lists mean, said once in terms of simpler things."""

from typing import assert_never

from ..expressions.tree import (
    FIRST_ROLE,
    NONE,
    SCENE,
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
    slots_read,
)
from ..expressions.types import Value, blank
from ..ruleset.model import Rule
from .ir import Assign, Block, ForEach, Procedure, when

FOUND, VALUE, SEEN = Slot(-1), Slot(-2), Slot(-3)


def derived(sheet: str, rule: Rule) -> Expr:
    """What people give for a derived field is taken as it is, unless another is worked out from that."""
    value = rule.value.node if rule.given_to else as_stated(sheet, rule.name, rule.value.node)
    return IfElse(is_something(Slot(FIRST_ROLE)), value, Const(blank(rule.type)))


def aggregation(over: Over) -> Procedure:
    """Its parameters are the slots that it reads."""
    start: Value = None
    test, update = over.where, Assign(FOUND.number, VALUE)
    body: Block
    match over.verb:
        case "first":
            test = Junction("and", (Operation("==", (FOUND, NONE)), test, over.body))
            body = (Assign(FOUND.number, Slot(over.it)),)
        case "any":
            start, body = False, (update.but(value=Junction("or", (FOUND, over.body))),)
        case "count":
            start, body = 0, (when(over.body, (update.but(value=Operation("next", (FOUND,))),)),)
        case "sum":
            start, body = 0, (update.but(value=Operation("+", (FOUND, over.body))),)
        case "lowest" | "highest":
            beats = Operation("<" if over.verb == "lowest" else ">", (VALUE, FOUND))
            is_best = Junction("or", (Operation("==", (FOUND, NONE)), beats))
            body = Assign(VALUE.number, over.body), when(is_best, (update,))
        case _:
            assert_never(over.verb)
    opening: Block = (update.but(value=Const(start)),)
    closing: Block = ()
    if over.empty != Const(start):
        opening, body = (*opening, Assign(SEEN.number, NONE)), (*body, Assign(SEEN.number, TRUE))
        closing = (when(SEEN, (), (update.but(value=over.empty),)),)
    loop = ForEach(over.it, over.members, (when(test, body),), over.cost)
    return Procedure(tuple(sorted(slots_read(over) - {SCENE})), (*opening, loop, *closing), (FOUND,))

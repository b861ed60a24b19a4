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

FOUND, VALUE, SEEN = Slot(-1), Slot(-2), Slot(-3)


def derived(sheet: str, rule: Rule) -> Expr:
    """What people give for a derived field is taken as it is, unless another is worked out from that."""
    value = rule.value.node if rule.given_to else as_stated(sheet, rule.name, rule.value.node)
    return IfElse(is_something(Slot(FIRST_ROLE)), value, Const(blank(rule.type)))


def aggregation(over: Over) -> Procedure:
    start: Value = None
    update, tests = partial(Assign, FOUND.number), [over.where]
    body: Block
    match over.verb:
        case "first":
            tests, body = [over.where, over.body], (update(Slot(over.it)),)
        case "any":
            start, body = False, (If((Branch(over.body, (update(TRUE),), leave=True),)),)
        case "count":
            start, body = 0, (when(over.body, (update(Operation("next", (FOUND,))),)),)
        case "sum":
            start, body = 0, (update(Operation("+", (FOUND, over.body))),)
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
        opening, body = (*opening, Assign(SEEN.number, NONE)), (Assign(SEEN.number, TRUE), *body)
        closing = (when(SEEN, (), (update(over.empty),)),)
    one_is_enough = over.verb == "first" or (over.verb in ("lowest", "highest") and isinstance(over.body, Const))
    member = If((Branch(Junction("and", (*tests,)), body, leave=one_is_enough),))
    loop = ForEach(over.it, over.members, (member,), over.cost)
    return Procedure((), (*opening, loop, *closing), (FOUND,))

"""Marks a roll: which of its dice are the natural roll, and how a trace is to write its working."""

from collections.abc import Callable
from functools import partial

from ..expressions.nodes import every
from ..expressions.operators import COMPARISONS
from ..expressions.tree import (
    ROLLING,
    ZERO,
    Cell,
    Chance,
    Dice,
    DiceTerm,
    Expr,
    Has,
    IfElse,
    Junction,
    Label,
    Noted,
    Operation,
    RowOf,
    TermSuffix,
    Throw,
    Times,
    Use,
    rolls,
)
from ..expressions.types import Value
from ..runtime.run import Run

TIGHTNESS = {"or": 1, "and": 2, "not": 3, **dict.fromkeys([*COMPARISONS, "in"], 4), "+": 5, "*": 6, "-": 7}
"""How tightly each operator binds."""
Watch = Callable[[Expr], Expr]
"""Adds to an expression the notes of the rulings that sway it."""


def marked(node: Expr) -> Expr:
    """Return a roll with its dice marked as natural, apart from those that pick a branch or size a term."""
    match node:
        case IfElse(test, yes, no):
            return IfElse(test, marked(yes), marked(no))
        case Cell(row, cells):
            return Cell(row, tuple(map(marked, cells)))
        case Times(count, value):
            return Times(count, marked(value))
    return node.but(natural=True) if isinstance(node, ROLLING) else node.rebuilt(marked)


def unthrown(dice: Dice | None, natural: bool) -> Expr:
    """Return the expression that rolls a value of the type dice. Nothing comes to 0."""
    if not dice:
        return ZERO
    return marked(dice.node) if natural else dice.node


def with_working(node: Expr, watch: Watch, around: int = 0) -> Expr:
    """Return an expression that also writes its working into the trace, as it is worked out.

    A part that does not roll is watched, and written as its value. `around` is the tightness of the operator that the
    expression is inside.
    """
    if not rolls(node):
        return _between("", Noted("", watch(node), _write_value), _labels(node))
    match node:
        case Operation(name, args) | Junction(name, args) if name in TIGHTNESS:
            inner = node.but(args=tuple(_operand(name, place, arg, watch) for place, arg in enumerate(args)))
            whole = _between("", inner, "]" if name == "in" else "")
            return _between("(", whole, ")") if TIGHTNESS[name] <= around else whole
        case Operation(name, args) | Use(_, name, args):
            listed = tuple(_between(", " if place else "", with_working(arg, watch)) for place, arg in enumerate(args))
            return _between(f"{name}(", node.but(args=listed), ")")
        case IfElse(test, yes, no):
            return IfElse(_selector(test, watch), with_working(yes, watch, around), with_working(no, watch, around))
        case Cell(RowOf() as row, cells):
            return Cell(
                row.but(key=_selector(row.key, watch)), tuple(with_working(cell, watch, around) for cell in cells)
            )
        case Label(value, text):
            return _between("", with_working(value, watch, around), f" {text}")
        case Times(count, value):
            return Times(watch(count), with_working(value, watch, TIGHTNESS["+"]), shown=True)
        case Has(bearer):
            return Noted("", node.but(bearer=_selector(bearer, watch)), _write_value)
        case Throw(dice):
            return node.but(dice=_selector(dice, watch), shown=True, tightness=around)
    assert isinstance(node, DiceTerm | Chance)
    pick = partial(_selector, watch=watch)
    return node.rebuilt(lambda part: part.rebuilt(pick) if isinstance(part, TermSuffix) else pick(part)).but(shown=True)


def _operand(name: str, place: int, node: Expr, watch: Watch) -> Expr:
    """Return the operand at a `place` of the operator `name`, with its working and the sign that goes before it."""
    tight = TIGHTNESS[name]
    match name, node:
        case "*", Operation("1/", (divisor,)):
            return node.but(args=(_between(" / ", with_working(divisor, watch, tight)),))
        case _ if not place:
            sign = {"-": "-", "not": "not "}.get(name, "")
        case "+", _ if not rolls(node):
            return _between("", Noted("", watch(node), _write_addend), _labels(node))
        case "+", _:
            sign = " " if isinstance(node, Operation) and node.name == "-" else " +"
        case "in", _:
            sign = " in [" if place == 1 else ", "
        case _:
            sign = " × " if name == "*" else f" {name} "
    return _between(sign, with_working(node, watch, tight))


def _selector(node: Expr, watch: Watch) -> Expr:
    """Return what picks a branch or sizes a term, with its working only if it rolls."""
    return _between("(", with_working(node, watch), ") → ") if rolls(node) else watch(node)


def _labels(node: Expr) -> str:
    return "".join(f" {label.text}" for label in every(Label, node))


def _between(before: str, node: Expr, after: str = "") -> Expr:
    """Return a node with a text written into the working on either side of it."""
    return Noted(before, node, after=after) if before or after else node


def _write_value(run: Run, value: Value) -> None:
    run.step["roll"].append(str(value).lower() if isinstance(value, bool) else str(value))


def _write_addend(run: Run, value: Value) -> None:
    run.step["roll"].append(f" +{value}" if value >= 0 else f" {value}")

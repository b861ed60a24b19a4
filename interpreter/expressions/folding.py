"""Works out beforehand whatever part of an expression depends neither on dice nor on unknown values.

The checker uses it as it is. The compiler's pass extends it with what is known of slots, sheets and statements.
"""

from fractions import Fraction

from ..messages import Error
from .limits import DEFAULT_LIMITS, Limits
from .nodes import Node, walk
from .operators import OPERATORS, function_of, row_finder
from .tree import (
    ROLLING,
    ZERO,
    Cell,
    Const,
    Expr,
    IfElse,
    Junction,
    Label,
    Linked,
    Noted,
    Operation,
    Over,
    RowOf,
    RulingValue,
    Throw,
    Use,
    rolls,
)


class ConstantFolder:
    """A function from an expression to one that does the same, with its constant parts worked out."""

    def __init__(self, limits: Limits = DEFAULT_LIMITS) -> None:
        self.limits = limits

    def __call__(self, node: Expr) -> Expr:
        match node:
            case Const():
                return node
            case Label():
                return self(node.value)
            case RulingValue():
                return Const(node.value)
            case IfElse():
                test = self(node.test)
                if isinstance(test, Const):
                    return self(node.yes if test.value else node.no)
                yes, no = self(node.yes), self(node.no)
                return yes if yes == no and self.is_idle(test) else IfElse(test, yes, no)
            case Junction():
                return self._junction(node)
        node = node.rebuilt(self)
        try:
            return self.simplified(node)
        except Error:
            return node  # The error belongs to the run that gets this far, if one does.

    def simplified(self, node: Expr) -> Expr:
        """Return a simpler form of a node whose children are folded, or else the node itself."""
        match node:
            case Operation("floor", (Operation("*", (value, Const(Fraction(numerator=1) as part))),)):
                return Operation("//", (value, Const(part.denominator)))
            case Operation(name, args):
                known = [arg.value for arg in args if isinstance(arg, Const)]
                if known and len(known) == len(args):
                    return Const(function_of(name, self.limits)(*known))
                if known and name == "+" and all(type(term) is int for term in known):
                    rest = tuple(arg for arg in args if not isinstance(arg, Const))
                    terms = (*rest, Const(sum(known))) if sum(known) or rolls(rest[0]) else rest
                    return node.but(args=terms) if len(terms) > 1 else terms[0]
            case RowOf(key=Const(key)):
                return Const(row_finder(node)(key))
            case Cell(Const(row), cells):
                return cells[row]
            case Throw(Const(dice), natural=False, shown=False):
                return self(dice.node) if dice else ZERO
        return node

    def _junction(self, node: Junction) -> Expr:
        decisive = node.word == "or"  # True decides an `or`, and False an `and`.
        kept: list[Expr] = []
        for arg in map(self, node.args):
            if not isinstance(arg, Const):
                kept += arg.args if isinstance(arg, Junction) and arg.word == node.word else [arg]
            elif arg.value == decisive:
                kept = [arg] if all(map(self.is_idle, kept)) else [*kept, arg]
                break
        if all(map(self.is_idle, kept)):
            kept = list(dict.fromkeys(kept))
            if any(Operation("not", (arg,)) in kept for arg in kept):
                return Const(decisive)
        if not kept:
            return Const(not decisive)
        return Junction(node.word, tuple(kept)) if len(kept) > 1 else kept[0]

    def is_idle(self, node: Node) -> bool:
        """Return whether leaving a node out can skip no die and no note, hide no error, and spare no budget."""
        return not node.inner or (is_silent(node) and not any(map(self.is_metered, walk(node))))

    def is_metered(self, node: Node) -> bool:
        """Return whether this node itself, or a rule that it calls, is held to a budget."""
        if isinstance(node, Linked):
            return any(map(self.is_metered, walk(node.body.value)))
        return isinstance(node, Over) or can_overflow(node)


def is_silent(node: Node) -> bool:
    """Return whether leaving a node out can skip no die and no note, and hide no error."""
    return not any(can_fail(part) or is_felt(part) for part in walk(node))


def can_overflow(node: Node) -> bool:
    """Return whether this node itself may pass the limit on digits."""
    return isinstance(node, Operation) and OPERATORS[node.name].grows and not node.small


def can_fail(node: Node) -> bool:
    """Return whether this node itself, or a rule that it calls, may be unable to give a value."""
    if isinstance(node, Linked):
        return any(map(can_fail, walk(node.body.value)))
    return isinstance(node, RowOf | Use) or (isinstance(node, Operation) and OPERATORS[node.name].fails)


def is_felt(node: Node) -> bool:
    """Return whether this node itself rolls dice or writes to the trace."""
    return isinstance(node, (*ROLLING, Noted))

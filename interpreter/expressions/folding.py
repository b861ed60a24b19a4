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
                if isinstance(test := self(node.test), Const):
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
        """Of a node whose children are folded."""
        match node:
            case Operation(name, args) if len(known := [each.value for each in args if isinstance(each, Const)]):
                if len(known) == len(args):
                    return Const(function_of(name, self.limits)(*known))
                if name == "+" and all(type(each) is int for each in known):
                    rest = tuple(each for each in args if not isinstance(each, Const))
                    terms = (*rest, Const(sum(known))) if sum(known) or rolls(rest[0]) else rest
                    return node.but(args=terms) if len(terms) > 1 else terms[0]
            case Operation("floor", (Operation("*", (value, Const(Fraction(numerator=1) as part))),)):
                return Operation("//", (value, Const(part.denominator)))
            case RowOf(key=Const(key)):
                return Const(row_finder(node)(key))
            case Cell(Const(row), cells):
                return cells[row]
            case Throw(Const(dice), natural=False, shown=False):
                return self(dice.node) if dice else ZERO
        return node

    def _junction(self, node: Junction) -> Expr:
        decisive, kept = node.word == "or", list[Expr]()
        for arg in map(self, node.args):
            if not isinstance(arg, Const):
                kept += arg.args if isinstance(arg, Junction) and arg.word == node.word else [arg]
            elif arg.value == decisive:
                kept = [arg] if all(map(self.is_idle, kept)) else [*kept, arg]
                break
        return Junction(node.word, tuple(kept)) if len(kept) > 1 else kept[0] if kept else Const(not decisive)

    def is_idle(self, node: Node) -> bool:
        """Whether leaving it out can skip no die and no note, hide no error, and spare no budget."""
        return not node.inner or not any(
            can_fail(each) or is_felt(each) or self.is_metered(each) for each in walk(node)
        )

    def is_metered(self, node: Node) -> bool:
        if isinstance(node, Linked):
            return any(map(self.is_metered, walk(node.body.value)))
        return isinstance(node, Over) or can_overflow(node)


def can_overflow(node: Node) -> bool:
    return isinstance(node, Operation) and OPERATORS[node.name].grows and not node.small


def can_fail(node: Node) -> bool:
    """Whether this node itself, or a rule that it calls, may be unable to give a value."""
    if isinstance(node, Linked):
        return any(map(can_fail, walk(node.body.value)))
    return isinstance(node, RowOf | Use) or (isinstance(node, Operation) and OPERATORS[node.name].fails)


def is_felt(node: Node) -> bool:
    return isinstance(node, (*ROLLING, Noted))

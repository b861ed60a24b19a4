"""Gives a syntax tree its types, and resolves its names through a scope.

A fault is reported to the scope and the faulty part becomes UNKNOWN, so checking goes on to find the others.
"""

from collections.abc import Sequence

from ..messages import BadExpression, M, Wording, did_you_mean, fold
from .limits import Limits
from .operators import BUILTINS
from .syntax import Syntax
from .tree import ZERO, Chance, Const, Dice, DiceTerm, Expr, IfElse, Junction, Operation, TermSuffix, Throw
from .types import DICE, FLAG, INTEGER, NOTHING, NUMBER, UNKNOWN, Type

Typed = tuple[Expr, Type]
LITERALS: dict[str, Typed] = {
    **dict.fromkeys(("true", "verdadeiro"), (Const(True), FLAG)),
    **dict.fromkeys(("false", "falso"), (Const(False), FLAG)),
    **dict.fromkeys(("nothing", "nada"), (Const(None), NOTHING)),
}


def fault(node: Syntax, message: Wording, hint: Wording | None = None) -> BadExpression:
    return BadExpression(message, node.start, node.end, hint)


def describe(type_: Type) -> M:
    if type_.kind == "choice":
        return M("one of {members}", members=type_.members)
    if type_.kind == "thing":
        return M('a sheet of the kind "{sheet}"', sheet=type_.sheet)
    names = {"integer": M("a whole number"), "number": M("a number"), "flag": M("true or false"), "dice": M("dice")}
    return {**names, "text": M("text"), "list": M("a list")}.get(type_.kind, M("nothing"))


class Scope:
    """The names that an expression can see. This one, for a bare roll, has none and stops at the first fault."""

    def report(self, error: BadExpression) -> None:
        raise error

    def name(self, node: Syntax) -> Typed:
        raise fault(
            node, M('nothing here is called "{name}"', name=node.value), M("write numbers and dice, as in 2d6+1")
        )

    def knows(self, word: str) -> bool:
        return False

    def member(self, word: str, members: Sequence[str]) -> str | None:
        return None

    def call(self, node: Syntax, checker: "Checker") -> Typed:
        raise fault(node, M('there is no function "{name}"', name=node.value), did_you_mean(node.value, BUILTINS))

    def has(self, typed: Typed, condition: Syntax) -> Expr:
        return self.name(condition)[0]


class Checker:
    def __init__(self, text: str, scope: Scope, may_roll: bool) -> None:
        self.text = text
        self.scope = scope
        self.may_roll = may_roll

    def check(self, node: Syntax, want: Type | None = None) -> Typed:
        """The checked node and its type, which fits `want` if one is given."""
        try:
            return self._fit(node, self._infer(node, want), want)
        except BadExpression as error:
            self.scope.report(error)
            return ZERO, UNKNOWN

    def _infer(self, node: Syntax, want: Type | None) -> Typed:
        if want == DICE and all(each.kind not in ("name", "if") for each in node.parts()):
            rolled, _ = Checker(self.text, self.scope, may_roll=True).check(node, INTEGER)
            return Const(Dice(self.text[node.start : node.end], rolled)), DICE
        if node.kind in ("dice", "chance") and not self.may_roll:
            raise fault(node, M("dice are rolled only by roll: and by tables"), M("roll them in a step of their own"))
        typed: Typed = getattr(self, "_" + node.kind)(node, want)
        return typed

    def _fit(self, node: Syntax, typed: Typed, want: Type | None) -> Typed:
        checked, found = typed
        if found == DICE and self.may_roll and want != DICE:
            checked, found = Throw(checked), INTEGER
        if want is None or found == want or UNKNOWN in (found, want):
            return checked, found
        if found == FLAG and want in (INTEGER, NUMBER) and node.kind != "name":
            return checked.but(counted=True) if node.kind == "chance" else IfElse(checked, Const(1), ZERO), INTEGER
        if (found, want) == (INTEGER, NUMBER) or (found == NOTHING and want.kind in ("thing", "dice")):
            return checked, found
        if found.kind == want.kind == "choice" and set(found.members) <= set(want.members):
            return checked, found
        if (found, want) == (NUMBER, INTEGER):
            hint = M("round it with floor(...), ceil(...) or round(...)")
            raise fault(node, M("this can be a fraction, and a whole number is needed"), hint)
        message = M("this is {found}, but {wanted} is needed", found=describe(found), wanted=describe(want))
        raise fault(node, message, self._conversion(node, found, want))

    def _conversion(self, node: Syntax, found: Type, want: Type) -> M | None:
        text = self.text[node.start : node.end]
        if want == FLAG and found in (INTEGER, NUMBER):
            return M("compare it, as in {text} > 0", text=text)
        if want == FLAG and found.members:
            return M("compare it, as in {text} == {member}", text=text, member=found.members[0])
        if found == FLAG:
            return M("write: if {text} then 1 else 0", text=text)
        return M("roll them in a step of their own") if found == DICE else None

    def _numbers(self, nodes: Sequence[Syntax]) -> tuple[tuple[Expr, ...], Type]:
        typed = [self.check(node, NUMBER) for node in nodes]
        return tuple(node for node, _ in typed), NUMBER if any(type_ == NUMBER for _, type_ in typed) else INTEGER

    def _all(self, nodes: Sequence[Syntax], want: Type) -> tuple[Expr, ...]:
        return tuple([self.check(node, want)[0] for node in nodes])

    def _const(self, node: Syntax, want: Type | None) -> Typed:
        return Const(node.value), INTEGER if isinstance(node.value, int) else NUMBER

    def _name(self, node: Syntax, want: Type | None) -> Typed:
        if want and want.kind == "choice":
            if member := self.scope.member(node.value, want.members):
                return Const(member), Type("choice", (member,))
            if not self.scope.knows(node.value):
                message = M('"{name}" is not one of the choices', name=node.value)
                raise fault(node, message, did_you_mean(node.value, want.members))
        if want == UNKNOWN and not self.scope.knows(node.value):
            return ZERO, UNKNOWN
        return LITERALS.get(fold(node.value)) or self.scope.name(node)

    def _group(self, node: Syntax, want: Type | None) -> Typed:
        return self._infer(node.args[0], want)

    def _plus(self, node: Syntax, want: Type | None) -> Typed:
        return self.check(node.args[0], NUMBER)

    def _neg(self, node: Syntax, want: Type | None) -> Typed:
        (operand,), type_ = self._numbers(node.args)
        return Const(-operand.value) if isinstance(operand, Const) else Operation("-", (operand,)), type_

    def _sum(self, node: Syntax, want: Type | None) -> Typed:
        args, type_ = self._numbers(node.args)
        return Operation("+", args, type_ == INTEGER), type_

    def _product(self, node: Syntax, want: Type | None) -> Typed:
        args, type_ = self._numbers(node.args)
        type_ = NUMBER if "/" in node.value else type_
        signed = zip("*" + node.value, args, strict=True)
        factors = tuple(Operation("1/", (arg,)) if sign == "/" else arg for sign, arg in signed)
        return Operation("*", factors, type_ == INTEGER), type_

    def _and(self, node: Syntax, want: Type | None) -> Typed:
        return Junction("and", self._all(node.args, FLAG)), FLAG

    def _or(self, node: Syntax, want: Type | None) -> Typed:
        return Junction("or", self._all(node.args, FLAG)), FLAG

    def _not(self, node: Syntax, want: Type | None) -> Typed:
        return Operation("not", self._all(node.args, FLAG)), FLAG

    def _conditional(self, node: Syntax, want: Type | None) -> Typed:
        raise fault(node, M('"if" with no "else" is only for a whole modifier'), M("write: if a then b else c"))

    def _if(self, node: Syntax, want: Type | None) -> Typed:
        test, _ = self.check(node.args[0], FLAG)
        (yes, first), (no, second) = self._branches(*node.args[1:], want=want)
        type_ = unify(first, second)
        if type_ is None:
            raise fault(
                node, M("one branch is {first} and the other {second}", first=describe(first), second=describe(second))
            )
        return IfElse(test, yes, no), type_

    def _branches(self, *branches: Syntax, want: Type | None) -> list[Typed]:
        """A bare word in one branch may be a member of the choice in the other."""
        for word, other in (branches, branches[::-1]):
            if (
                want is None
                and word.kind == "name"
                and not self.scope.knows(word.value)
                and fold(word.value) not in LITERALS
            ):
                typed = self.check(other)
                both = [self.check(word, typed[1] if typed[1].members else None), typed]
                return both if word is branches[0] else both[::-1]
        return [self.check(branch, want) for branch in branches]

    def _compare(self, node: Syntax, want: Type | None) -> Typed:
        if node.value not in ("==", "!="):
            return Operation(node.value, self._numbers(node.args)[0]), FLAG
        left, right = node.args
        if left.kind == "name" and not self.scope.knows(left.value) and right.kind == "name":
            left, right = (right, left) if self.scope.knows(right.value) else (left, right)
        return Operation(node.value, self._alike(left, [right])), FLAG

    def _in(self, node: Syntax, want: Type | None) -> Typed:
        return Operation("in", self._alike(node.args[0], node.args[1:])), FLAG

    def _alike(self, first: Syntax, others: Sequence[Syntax]) -> tuple[Expr, ...]:
        checked, type_ = self.check(first)
        return checked, *self._all(others, NUMBER if type_ == INTEGER else UNKNOWN if type_ == NOTHING else type_)

    def _has(self, node: Syntax, want: Type | None) -> Typed:
        bearer, type_ = self.check(node.args[0])
        if type_.kind not in ("thing", "unknown"):
            raise fault(node.args[0], M("only a creature, item, side or scene has conditions"))
        return self.scope.has((bearer, type_), node.args[1]), FLAG

    def _call(self, node: Syntax, want: Type | None) -> Typed:
        name = fold(node.value)
        if name not in BUILTINS:
            return self.scope.call(node, self)
        _, fewest, most, rounds = BUILTINS[name]
        self.count_arguments(node, fewest, most)
        args, type_ = self._numbers(node.args)
        return Operation(name, args), INTEGER if rounds else type_

    def count_arguments(self, node: Syntax, fewest: int, most: int | None) -> None:
        found = len(node.args)
        if found < fewest or (most is not None and found > most):
            tight = any(
                a.end + 1 == b.start and b.kind == "const" for a, b in zip(node.args, node.args[1:], strict=False)
            )
            takes = fewest if most is not None else M("{count} or more", count=fewest)
            message = M(
                "values for {name}: it takes {takes}, and has {found}", name=node.value, takes=takes, found=found
            )
            raise fault(
                node, message, M("write decimals with a point, as in 1.5") if tight and found > fewest else None
            )

    def _dice(self, node: Syntax, want: Type | None) -> Typed:
        suffixes = node.args[2:]
        for earlier, later in zip(suffixes, suffixes[1:], strict=False):
            if earlier.value[0] == "cs":
                raise fault(later, M("nothing can follow cs, which ends a term by counting"), M("put cs last"))
        checked = tuple(
            TermSuffix(each.value[0], each.value[1], next(iter(self._all(each.args, INTEGER)), None))
            for each in suffixes
        )
        count, sides = self._all(node.args[:2], INTEGER)
        return DiceTerm(node.value, count, sides, checked), INTEGER

    def _chance(self, node: Syntax, want: Type | None) -> Typed:
        most, sides = self._all(node.args, INTEGER)
        return Chance(most, sides), FLAG


def unify(first: Type, second: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    if first == second or UNKNOWN in (first, second):
        return second if second == UNKNOWN else first
    if {first, second} == {INTEGER, NUMBER}:
        return NUMBER
    if first.kind == second.kind == "choice":
        return Type("choice", tuple(dict.fromkeys(first.members + second.members)))
    other = second if first == NOTHING else first
    return other if NOTHING in (first, second) and other.kind in ("thing", "dice") else None


def bare_expression(text: str, limits: Limits, want: Type | None = None) -> Expr:
    """Parses and checks an expression that has no names, such as one typed at the command line."""
    from .parser import parse

    try:
        tree = parse(text, limits)
        checked, type_ = Checker(text, Scope(), may_roll=True).check(tree, want)
        if type_ == NOTHING:
            Scope().name(tree._replace(value=text))
        return checked
    except BadExpression as error:
        error.source = text
        raise

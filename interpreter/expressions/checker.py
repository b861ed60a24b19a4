"""Gives a syntax tree its types, and resolves its names through a scope.

A fault is reported to the scope and the faulty part becomes UNKNOWN, so checking goes on to find the others.
"""

from collections.abc import Sequence
from contextlib import suppress

from ..messages import BadExpression, Error, M, Wording, did_you_mean, fold
from .extremes import bounds
from .limits import DEFAULT_LIMITS, Limits
from .operators import BUILTINS
from .syntax import Syntax
from .tree import (
    ZERO,
    Chance,
    Const,
    Dice,
    DiceTerm,
    Expr,
    IfElse,
    Junction,
    Label,
    Operation,
    TermSuffix,
    Throw,
    part_of,
    rolls,
)
from .types import ANY_LIST, DICE, FLAG, FUDGE, INTEGER, NOTHING, NUMBER, POOL, UNKNOWN, OwnDie, Series, Type

Typed = tuple[Expr, Type]
LITERALS: dict[str, Typed] = {
    **dict.fromkeys(("true", "verdadeiro"), (Const(True), FLAG)),
    **dict.fromkeys(("false", "falso"), (Const(False), FLAG)),
    **dict.fromkeys(("nothing", "nada"), (Const(None), NOTHING)),
}
OF_DICE = {"dice_of": DICE, "maximum": INTEGER, "minimum": INTEGER}
"""Built-ins that take dice as a value. They came after the first release, so a game's own function beats them."""


def fault(node: Syntax, message: Wording, hint: Wording | None = None) -> BadExpression:
    return BadExpression(message, node.start, node.end, hint)


def describe(type_: Type) -> M:
    if type_.kind == "choice":
        return M("one of {members}", members=type_.members)
    if type_.kind == "thing":
        return M('a sheet of the kind "{sheet}"', sheet=type_.sheet)
    if type_.kind == "series":
        kinds = {"integer": M("a list of whole numbers"), "dice": M("a list of dice"), "die": M("the dice of a roll")}
        return {**kinds, "choice": M("any of {members}", members=type_.members)}.get(type_.of, M("a list"))
    names = {"integer": M("a whole number"), "number": M("a number"), "flag": M("true or false"), "dice": M("dice")}
    return {**names, "text": M("text"), "list": M("a list"), "die": M("one die")}.get(type_.kind, M("nothing"))


def as_number(typed: Typed) -> Typed:
    """A die or a set stands for its face."""
    return (part_of(typed[0], "face"), INTEGER) if typed[1].kind in ("die", "set") else typed


class Scope:
    """The names that an expression can see. This one, for a bare roll, has none and stops at the first fault."""

    settled: tuple[tuple[Expr, bool], ...] = ()
    """The tests of the `if`s around what is being checked, and whether they hold there."""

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
        raise fault(
            node, M('there is no function "{name}"', name=node.value), did_you_mean(node.value, [*BUILTINS, *OF_DICE])
        )

    def defines(self, word: str) -> bool:
        """Whether the game has a function or a table of that name."""
        return False

    def end_of_step(self, node: Syntax, highest: bool) -> Expr | None:
        """The most or the least that the kept dice of a step could have shown."""
        return None

    def own_die(self, word: str) -> OwnDie | None:
        return None

    def listed(self, typed: Typed) -> Typed:
        """As it is where a list is wanted."""
        return typed

    def reached(self, node: Syntax, checker: "Checker") -> Typed:
        """A name, with whatever is picked from it."""
        return self.reached(node.args[0], checker) if node.args else self.name(node)

    def warn(self, node: Syntax, message: M, hint: M) -> None:
        pass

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
            return Const(self._unrolled(node)), DICE
        if node.kind in ("dice", "chance") and not self.may_roll:
            raise fault(node, M("dice are rolled only by roll: and by tables"), M("roll them in a step of their own"))
        typed: Typed = getattr(self, "_" + node.kind)(node, want)
        return typed

    def _unrolled(self, node: Syntax) -> Dice:
        rolled, _ = Checker(self.text, self.scope, may_roll=True).check(node, INTEGER)
        text, alone = self.text[node.start : node.end], self._without_constants(node).removeprefix("+").strip() or "0"
        with suppress(Error):  # It has been reported.
            return Dice(text, rolled, None if alone == text else bare_dice(alone), bounds(rolled))
        return Dice(text, rolled)

    def _without_constants(self, node: Syntax) -> str:
        text = self.text[node.start : node.end]
        if all(each.kind not in ("dice", "chance") for each in node.parts()):
            return ""
        if node.kind not in ("sum", "group", "plus", "neg", "label", "product"):
            return text
        pieces, at = [], node.start
        for arg in node.args:
            inner = self._without_constants(arg) or self.text[arg.start : arg.end] * (node.kind == "product")
            pieces += [self.text[at : arg.start] * bool(inner), inner]
            at = arg.end
        return "".join([*pieces, self.text[at : node.end]]).strip()

    def _fit(self, node: Syntax, typed: Typed, want: Type | None) -> Typed:
        checked, found = self.scope.listed(typed) if want in (ANY_LIST, POOL) else as_number(typed)
        if want == ANY_LIST and found.kind in ("list", "series"):
            return checked, found
        if want and want.of == "choice" and found.members and set(found.members) <= set(want.members):
            return checked if found.kind == "series" else Operation("as series", (checked,)), want
        if want and want.kind == "series" and want != ANY_LIST and found == NOTHING:
            return Const(Series()), want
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
        if found == POOL:
            return M("count or sum them in a step, or name a symbol, as in {text}.success", text=text)
        return M("roll them in a step of their own") if found == DICE else None

    def _numbers(self, nodes: Sequence[Syntax]) -> tuple[tuple[Expr, ...], Type]:
        typed = [self.check(node, NUMBER) for node in nodes]
        return tuple(node for node, _ in typed), NUMBER if any(type_ == NUMBER for _, type_ in typed) else INTEGER

    def _all(self, nodes: Sequence[Syntax], want: Type) -> tuple[Expr, ...]:
        return tuple([self.check(node, want)[0] for node in nodes])

    def _const(self, node: Syntax, want: Type | None) -> Typed:
        return Const(node.value), INTEGER if isinstance(node.value, int) else NUMBER

    def _name(self, node: Syntax, want: Type | None) -> Typed:
        if want and want.members:
            if member := self.scope.member(node.value, want.members):
                return (
                    (Const(member), Type("choice", (member,)))
                    if want.kind == "choice"
                    else (Const(Series(member)), want)
                )
            if not self.scope.knows(node.value) and (want.kind == "choice" or fold(node.value) not in LITERALS):
                message = M('"{name}" is not one of the choices', name=node.value)
                raise fault(node, message, did_you_mean(node.value, want.members))
        if want == UNKNOWN and not self.scope.knows(node.value):
            return ZERO, UNKNOWN
        return LITERALS.get(fold(node.value)) or self.scope.name(node)

    def _group(self, node: Syntax, want: Type | None) -> Typed:
        return self._infer(node.args[0], want)

    def _pick(self, node: Syntax, want: Type | None) -> Typed:
        return self.scope.reached(node, self)

    _field = _pick

    def _label(self, node: Syntax, want: Type | None) -> Typed:
        checked, type_ = self.check(node.args[0], want if want == DICE else None)
        return Label(checked, " ".join(self.text[node.value + 1 : node.end - 1].split())), type_

    def _plus(self, node: Syntax, want: Type | None) -> Typed:
        return self.check(node.args[0], NUMBER)

    def _neg(self, node: Syntax, want: Type | None) -> Typed:
        (operand,), type_ = self._numbers(node.args)
        return Const(-operand.value) if isinstance(operand, Const) else Operation("-", (operand,)), type_

    def _sum(self, node: Syntax, want: Type | None) -> Typed:
        if want in (ANY_LIST, POOL) and all(each.kind != "neg" for each in node.args):
            return Operation(
                "joined", self._all([each.args[0] if each.kind == "plus" else each for each in node.args], POOL)
            ), POOL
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
        (yes, first), (no, second) = self._branches(*node.args[1:], test=test, want=want)
        type_ = unify(first, second)
        if type_ is None:
            raise fault(
                node, M("one branch is {first} and the other {second}", first=describe(first), second=describe(second))
            )
        return IfElse(test, yes, no), type_

    def _branches(self, *branches: Syntax, test: Expr, want: Type | None) -> list[Typed]:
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
        checked = []
        for branch, holds in zip(branches, (True, False), strict=True):
            self.scope.settled += ((test, holds),)
            checked.append(self.check(branch, want))
            self.scope.settled = self.scope.settled[:-1]
        return checked

    def possible_words(self, node: Syntax, want: Type | None = None) -> Typed:
        """A choice, without the members that the `if`s around it rule out. It may not roll."""
        checked, type_ = Checker(self.text, self.scope, may_roll=False).check(
            node, want if not self._is_known(node) else None
        )
        for test, holds in self.scope.settled:
            match test:
                case Operation("==" | "!=" | "in" as sign, (subject, *words)) if subject == checked and all(
                    isinstance(each, Const) for each in words
                ):
                    left = (each for each in type_.members if (Const(each) in words) == (holds == (sign != "!=")))
                    type_ = type_._replace(members=tuple(left))
        return self._fit(node, (checked, type_), want)

    def _compare(self, node: Syntax, want: Type | None) -> Typed:
        if node.value not in ("==", "!="):
            return self._compared(node, node.value, self._numbers(node.args)[0])
        left, right = node.args
        if left.kind == "name" and not self.scope.knows(left.value) and right.kind == "name":
            left, right = (right, left) if self.scope.knows(right.value) else (left, right)
        return self._compared(node, node.value, self._alike(left, [right]))

    def _in(self, node: Syntax, want: Type | None) -> Typed:
        return self._compared(node, "in", self._alike(node.args[0], node.args[1:]))

    def _compared(self, node: Syntax, sign: str, args: tuple[Expr, ...]) -> Typed:
        if any(isinstance(each, Throw) for each in args) and sum(map(rolls, args)) > 1:
            hint = M("to ask which dice they are, compare maximum(...) of each")
            self.scope.warn(node, M("this rolls both sides, and compares what they come to"), hint)
        return Operation(sign, args), FLAG

    def _among(self, node: Syntax, want: Type | None) -> Typed:
        members, type_ = self.check(node.args[1], ANY_LIST)
        if type_.of in ("die", "set"):
            raise fault(node, M("the dice of a roll are asked in a step"), M("write {any: it == 6, over: pool}"))
        value, found = self.check(node.args[0], None if self._is_known(node.args[0]) else type_.member)
        if type_ != UNKNOWN and not (set(found.members) & set(type_.members)):
            value, _ = self._fit(node.args[0], (value, found), type_.member)
        return Operation("among", (value, members)), FLAG

    def _is_known(self, node: Syntax) -> bool:
        return node.kind != "name" or self.scope.knows(node.value)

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
        if name in OF_DICE and not self.scope.defines(node.value):
            self.count_arguments(node, 1, 1)
            if name != "dice_of" and (end := self.scope.end_of_step(node.args[0], name == "maximum")):
                return end, INTEGER
            return Operation(name, self._all(node.args, DICE)), OF_DICE[name]
        if name not in BUILTINS:
            return self.scope.call(node, self)
        _, fewest, most, rounds = BUILTINS[name]
        if name in ("min", "max") and len(node.args) == 1:
            hint = M(
                "write {name}imum({dice}) for what dice can give, or {dice}k{end} to keep one of them",
                name=name,
                dice=self.text[node.args[0].start : node.args[0].end],
                end="h" if name == "max" else "l",
            )
            if node.args[0].kind == "name":
                verb = "highest" if name == "max" else "lowest"
                hint = M("for a die of a roll, write {step}", step=f"{{{verb}: it, over: {node.args[0].value}}}")
            raise fault(node, M("{name} picks among two or more values", name=node.value), hint)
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
        size = node.args[1]
        own = FUDGE if node.value == "F" else None if self._is_known(size) else self.scope.own_die(size.value)
        if own and own.faces and suffixes:
            raise fault(suffixes[0], M("dice with symbols take no suffixes"), M("use reroll: or best: in a step"))
        count, sides = (
            self.check(node.args[0], INTEGER)[0],
            Const(len(own.marks)) if own else self.check(size, INTEGER)[0],
        )
        return DiceTerm(node.value or (f"({own.name})" if own else ""), count, sides, checked, own), INTEGER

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


def bare_dice(text: str, limits: Limits = DEFAULT_LIMITS) -> Dice:
    node = bare_expression(text, limits, DICE)
    assert isinstance(node, Const)
    dice: Dice = node.value
    return dice


def bare_expression(text: str, limits: Limits, want: Type | None = None, scope: Scope | None = None) -> Expr:
    """Parses and checks an expression that has no names, such as one typed at the command line."""
    from .parser import parse

    try:
        tree = parse(text, limits)
        checked, type_ = Checker(text, scope or Scope(), may_roll=True).check(tree, want)
        if type_ == NOTHING:
            Scope().name(tree._replace(value=text))
        return checked
    except BadExpression as error:
        error.source = text
        raise

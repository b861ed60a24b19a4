"""Gives a syntax tree its types, and resolves its names through a scope.

A fault is reported to the scope and the faulty part becomes UNKNOWN, so checking goes on to find the others.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from ..messages import BadExpression, Error, M, Wording, did_you_mean, fold, nothing_called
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
from .types import ANY_LIST, DICE, FLAG, FUDGE, INTEGER, NOTHING, NUMBER, POOL, TEXT, UNKNOWN, OwnDie, Series, Type

Typed = tuple[Expr, Type]
LITERALS: dict[str, Typed] = {
    **dict.fromkeys(("true", "verdadeiro"), (Const(True), FLAG)),
    **dict.fromkeys(("false", "falso"), (Const(False), FLAG)),
    **dict.fromkeys(("nothing", "nada"), (Const(None), NOTHING)),
}
OF_DICE = {"dice_of": DICE, "maximum": INTEGER, "minimum": INTEGER}
"""Built-ins that take dice as a value. They came after the first release, so a game's own function beats them."""


def fault(node: Syntax, message: Wording, hint: Wording | None = None) -> BadExpression:
    """Return an error that points at a node's text."""
    return BadExpression(message, node.start, node.end, hint)


def describe(type_: Type) -> M:
    """Return the name of a type, as messages put it."""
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
    """Return the face of a die or a set, and any other value as it is."""
    checked, type_ = typed
    if type_.kind in ("die", "set"):
        return part_of(checked, "face"), INTEGER
    return typed


class Scope:
    """The names that an expression can see. This one, for a bare roll, has none and stops at the first fault."""

    settled: tuple[tuple[Expr, bool], ...] = ()
    """The tests of the `if`s around what is being checked, and whether they hold there."""

    def report(self, error: BadExpression) -> None:
        raise error

    def name(self, node: Syntax) -> Typed:
        """Return what a name stands for, or raise a fault."""
        raise fault(node, nothing_called(node.value), M("write numbers and dice, as in 2d6+1"))

    def knows(self, word: str) -> bool:
        """Return whether a word is the name of something here."""
        return False

    def member(self, word: str, members: Sequence[str]) -> str | None:
        """Return the member of a choice that a word names, or None."""
        return None

    def call(self, node: Syntax, checker: "Checker") -> Typed:
        """Check a call of something that is not a built-in."""
        raise fault(
            node, M('there is no function "{name}"', name=node.value), did_you_mean(node.value, [*BUILTINS, *OF_DICE])
        )

    def defines(self, word: str) -> bool:
        """Return whether the game has a function or a table of that name."""
        return False

    def end_of_step(self, node: Syntax, highest: bool) -> Expr | None:
        """Return the expression for the most or the least that a step's kept dice could have shown.

        Return None if the node names no step that has dice.
        """
        return None

    def own_die(self, word: str) -> OwnDie | None:
        """Return the game's own die of that name, or None."""
        return None

    def listed(self, typed: Typed) -> Typed:
        """Return what a value stands for where a list is wanted."""
        return typed

    def reached(self, node: Syntax, checker: "Checker") -> Typed:
        """Check a name, with whatever is picked from it."""
        if node.kind == "call":
            raise fault(node, M('there is no function "{name}"', name=node.value))
        return self.reached(node.args[0], checker) if node.args else self.name(node)

    def warn(self, node: Syntax, message: M, hint: M) -> None:
        pass

    def has(self, typed: Typed, condition: Syntax) -> Expr:
        """Return the test of whether a thing has a condition."""
        return self.name(condition)[0]


class Checker:
    """Checks the syntax tree of one expression's `text`.

    Each kind of node has a method of that name, such as `_sum`. It takes the node and the type that is wanted, if any,
    and returns the checked node and its type. `_fit` then converts that to the wanted type, or raises a fault.
    """

    def __init__(self, text: str, scope: Scope, may_roll: bool) -> None:
        self.text = text
        self.scope = scope
        self.may_roll = may_roll

    def check(self, node: Syntax, want: Type | None = None) -> Typed:
        """Return the checked node and its type, which fits `want` if one is given."""
        try:
            return self._fit(node, self._infer(node, want), want)
        except BadExpression as error:
            self.scope.report(error)
            return ZERO, UNKNOWN

    def _infer(self, node: Syntax, want: Type | None) -> Typed:
        if want == DICE and all(part.kind not in ("name", "if") for part in node.parts()):
            return Const(self._unrolled(node)), DICE
        if node.kind in ("dice", "chance") and not self.may_roll:
            raise fault(
                node,
                M("dice are rolled only by roll: and by tables").coded("no_dice_here"),
                M("roll them in a step of their own").coded("roll_in_a_step"),
            )
        typed: Typed = getattr(self, "_" + node.kind)(node, want)
        return typed

    def _unrolled(self, node: Syntax) -> Dice:
        """Return a node as a value of the type dice, to be rolled later."""
        rolled, _ = Checker(self.text, self.scope, may_roll=True).check(node, INTEGER)
        text = self.text[node.start : node.end]
        alone = self._without_constants(node).removeprefix("+").strip() or "0"
        with suppress(Error):  # The fault has been reported already.
            return Dice(text, rolled, None if alone == text else bare_dice(alone), bounds(rolled))
        return Dice(text, rolled)

    def _without_constants(self, node: Syntax) -> str:
        """Return a node's text without the terms that roll nothing. Factors stay: `2d6 * 10 + 5` gives `2d6 * 10`."""
        if all(part.kind not in ("dice", "chance") for part in node.parts()):
            return ""
        if node.kind not in ("sum", "group", "plus", "neg", "label", "product"):
            return self.text[node.start : node.end]
        pieces = []
        at = node.start
        for arg in node.args:
            inner = self._without_constants(arg)
            if not inner and node.kind == "product":
                inner = self.text[arg.start : arg.end]
            if inner:
                pieces += [self.text[at : arg.start], inner]
            at = arg.end
        return "".join([*pieces, self.text[at : node.end]]).strip()

    def _fit(self, node: Syntax, typed: Typed, want: Type | None) -> Typed:
        """Convert a checked node to the type that is wanted, or raise a fault if it cannot stand for that."""
        checked, found = self.scope.listed(typed) if want in (ANY_LIST, POOL) else as_number(typed)
        if want == ANY_LIST and found.kind in ("list", "series"):
            return checked, found
        if want and want.of == "choice" and found.members and set(found.members) <= set(want.members):
            return checked if found.kind == "series" else Operation("as series", (checked,)), want
        if want and want.kind == "series" and want != ANY_LIST and found == NOTHING:
            return Const(Series()), want
        if found == DICE and self.may_roll and want != DICE:
            checked = Throw(checked)
            found = INTEGER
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
        raise fault(node, message, self._conversion_hint(node, found, want))

    def _conversion_hint(self, node: Syntax, found: Type, want: Type) -> M | None:
        text = self.text[node.start : node.end]
        if want == FLAG and found in (INTEGER, NUMBER):
            return M("compare it, as in {text} > 0", text=text)
        if want == FLAG and found.members:
            return M("compare it, as in {text} == {member}", text=text, member=found.members[0])
        if found == FLAG:
            return M("write: if {text} then 1 else 0", text=text)
        if found == POOL:
            return M("count or sum them in a step, or name a symbol, as in {text}.success", text=text)
        return M("roll them in a step of their own").coded("roll_in_a_step") if found == DICE else None

    def _numbers(self, nodes: Sequence[Syntax]) -> tuple[tuple[Expr, ...], Type]:
        """Check some nodes as numbers. Return them, with the type INTEGER unless one may be a fraction."""
        typed = [self.check(node, NUMBER) for node in nodes]
        return tuple(node for node, _ in typed), NUMBER if any(type_ == NUMBER for _, type_ in typed) else INTEGER

    def _all(self, nodes: Sequence[Syntax], want: Type) -> tuple[Expr, ...]:
        return tuple([self.check(node, want)[0] for node in nodes])

    def _const(self, node: Syntax, want: Type | None) -> Typed:
        return Const(node.value), INTEGER if isinstance(node.value, int) else NUMBER

    def _name(self, node: Syntax, want: Type | None) -> Typed:
        if want and want.members:
            if member := self.scope.member(node.value, want.members):
                if want.kind == "choice":
                    return Const(member), Type("choice", (member,), table=want.table)
                return Const(Series(member)), want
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
        if want in (ANY_LIST, POOL) and all(term.kind != "neg" for term in node.args):
            pools = [term.args[0] if term.kind == "plus" else term for term in node.args]
            return Operation("joined", self._all(pools, POOL)), POOL
        args, type_ = self._numbers(node.args)
        return Operation("+", args, whole=type_ == INTEGER), type_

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
        """Check both branches of an `if`. A bare word in one may be a member of the choice in the other."""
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
        """Check a choice, and leave out of its type the members that the `if`s around it rule out. It may not roll."""
        checker = Checker(self.text, self.scope, may_roll=False)
        checked, type_ = checker.check(node, None if self._is_known(node) else want)
        for test, holds in self.scope.settled:
            match test:
                case Operation("==" | "!=" | "in" as sign, (subject, *words)) if subject == checked:
                    if all(isinstance(word, Const) for word in words):
                        is_among_them = not holds if sign == "!=" else holds
                        left = (member for member in type_.members if (Const(member) in words) == is_among_them)
                        type_ = type_._replace(members=tuple(left))
        return self._fit(node, (checked, type_), want)

    def _compare(self, node: Syntax, want: Type | None) -> Typed:
        if node.value not in ("==", "!="):
            return self._compared(node, node.value, self._numbers(node.args)[0])
        left, right = node.args
        # The first side gives the type, and a bare word can only be read as a member of the other side's choice.
        if not self._is_known(left) and right.kind == "name" and self.scope.knows(right.value):
            left, right = right, left
        return self._compared(node, node.value, self._alike(left, [right]))

    def _in(self, node: Syntax, want: Type | None) -> Typed:
        return self._compared(node, "in", self._alike(node.args[0], node.args[1:]))

    def _compared(self, node: Syntax, sign: str, args: tuple[Expr, ...]) -> Typed:
        if any(isinstance(arg, Throw) for arg in args) and sum(map(rolls, args)) > 1:
            hint = M("to ask which dice they are, compare maximum(...) of each")
            self.scope.warn(node, M("this rolls both sides, and compares what they come to"), hint)
        return Operation(sign, args), FLAG

    def _among(self, node: Syntax, want: Type | None) -> Typed:
        members, type_ = self.check(node.args[1], ANY_LIST)
        if type_.of in ("die", "set"):
            raise fault(node, M("the dice of a roll are asked in a step"), M("write {any: it == 6, over: pool}"))
        value, found = self.check(node.args[0], None if self._is_known(node.args[0]) else type_.member)
        may_be_one = (found == TEXT and type_.of == "choice") or not set(found.members).isdisjoint(type_.members)
        if type_ != UNKNOWN and not may_be_one:
            value, _ = self._fit(node.args[0], (value, found), type_.member)
        return Operation("among", (value, members)), FLAG

    def _is_known(self, node: Syntax) -> bool:
        """Return False for a bare word that names nothing, and so may be a member of a choice."""
        return node.kind != "name" or self.scope.knows(node.value)

    def _alike(self, first: Syntax, others: Sequence[Syntax]) -> tuple[Expr, ...]:
        """Check one node, and then some others as values that it can be compared with."""
        checked, type_ = self.check(first)
        if type_ == INTEGER:
            type_ = NUMBER
        elif type_ == NOTHING:
            type_ = UNKNOWN
        return checked, *[self._comparable(other, type_) for other in others]

    def _comparable(self, node: Syntax, type_: Type) -> Expr:
        """Check a node as a value to compare with one of a type. Two choices need only have a word in common."""
        is_a_word = node.kind == "name" and (self.scope.member(node.value, type_.members) or not self._is_known(node))
        if type_.kind == "choice" and node.kind in ("name", "field") and not is_a_word:
            checked, found = self.check(node)
            if found.kind == "choice" and not set(found.members).isdisjoint(type_.members):
                return checked
            return self.check(node, type_)[0] if found != UNKNOWN else checked
        return self.check(node, type_)[0]

    def _has(self, node: Syntax, want: Type | None) -> Typed:
        bearer, type_ = self.check(node.args[0])
        if type_.kind not in ("thing", "unknown"):
            raise fault(node.args[0], M("only a creature, item, side or scene has conditions"))
        return self.scope.has((bearer, type_), node.args[1]), FLAG

    def _call(self, node: Syntax, want: Type | None) -> Typed:
        name = fold(node.value)
        if name in OF_DICE and not self.scope.defines(node.value):
            self.count_arguments(node, 1, 1)
            end = None if name == "dice_of" else self.scope.end_of_step(node.args[0], name == "maximum")
            if end:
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
        """Raise a fault if a call has too few or too many arguments."""
        found = len(node.args)
        if found < fewest or (most is not None and found > most):
            may_have_decimal_comma = any(
                left.end + 1 == right.start and right.kind == "const" for left, right in pairwise(node.args)
            )
            takes = fewest if most is not None else M("{count} or more", count=fewest)
            message = M(
                "values for {name}: it takes {takes}, and has {found}", name=node.value, takes=takes, found=found
            )
            hint = M("write decimals with a point, as in 1.5") if may_have_decimal_comma and found > fewest else None
            raise fault(node, message, hint)

    def _dice(self, node: Syntax, want: Type | None) -> Typed:
        number, size, *suffixes = node.args
        for earlier, later in pairwise(suffixes):
            if earlier.value[0] == "cs":
                raise fault(later, M("nothing can follow cs, which ends a term by counting"), M("put cs last"))
        checked_suffixes = tuple(map(self._term_suffix, suffixes))
        own: OwnDie | None = None
        if node.value == "F":
            own = FUDGE
        elif not self._is_known(size):
            own = self.scope.own_die(size.value)
        if own and own.faces and suffixes:
            raise fault(suffixes[0], M("dice with symbols take no suffixes"), M("use reroll: or best: in a step"))
        count = self.check(number, INTEGER)[0]
        sides = Const(len(own.marks)) if own else self.check(size, INTEGER)[0]
        style = node.value or (f"({own.name})" if own else "")
        return DiceTerm(style, count, sides, checked_suffixes, own), INTEGER

    def _term_suffix(self, suffix: Syntax) -> TermSuffix:
        operation, comparison = suffix.value
        amount = self.check(suffix.args[0], INTEGER)[0] if suffix.args else None
        return TermSuffix(operation, comparison, amount)

    def _chance(self, node: Syntax, want: Type | None) -> Typed:
        most, sides = self._all(node.args, INTEGER)
        return Chance(most, sides), FLAG


def unify(first: Type, second: Type) -> Type | None:
    """Return the type that holds the values of both, or None if there is none."""
    if first == second or UNKNOWN in (first, second):
        return second if second == UNKNOWN else first
    if {first, second} == {INTEGER, NUMBER}:
        return NUMBER
    if first.kind == second.kind == "choice":
        if set(first.members) < set(second.members):  # A choice keeps its order, since its first member is its default.
            return second
        table = first.table if set(second.members) <= set(first.members) or first.table == second.table else ""
        return Type("choice", tuple(dict.fromkeys(first.members + second.members)), table=table)
    other = second if first == NOTHING else first
    return other if NOTHING in (first, second) and other.kind in ("thing", "dice") else None


def bare_dice(text: str, limits: Limits = DEFAULT_LIMITS) -> Dice:
    """Parse and check a text that has no names as a value of the type dice."""
    node = bare_expression(text, limits, DICE)
    assert isinstance(node, Const)
    dice: Dice = node.value
    return dice


def bare_expression(text: str, limits: Limits, want: Type | None = None, scope: Scope | None = None) -> Expr:
    """Parse and check an expression that has no names, such as one typed at the command line."""
    from .parser import parse

    try:
        tree = parse(text, limits)
        checked, type_ = Checker(text, scope or Scope(), may_roll=True).check(tree, want)
        if type_ == NOTHING:
            Scope().name(tree._replace(value=text))  # Refuses it, as it would an unknown name.
        return checked
    except BadExpression as error:
        error.source = text
        raise

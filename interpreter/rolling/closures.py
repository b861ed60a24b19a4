"""Compiles a checked expression to a closure over a frame. Each kind of node has one method."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from ..expressions.folding import fold_constants
from ..expressions.limits import Limits
from ..expressions.operators import BUILTINS, COMPARISONS, apply, bounded, ceiling, row_finder
from ..expressions.terms import SELECTIONS, Term, check_sides, make_term, numbers_of
from ..expressions.tree import Dice, Node
from ..messages import Error
from ..ruleset.model import FIRST_ROLE, RUN, SCENE, Rule, Ruleset
from .dice import roll_term
from .run import Closure, Frame
from .state import Thing

MOST_REMEMBERED = 2048
AGGREGATES: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "count": sum,
    "any": any,
    "lowest": min,
    "highest": max,
}


def weight(*nodes: Node) -> int:
    """How many steps of the budget it costs to evaluate some expressions."""
    return 1 + sum(map(_size, nodes)) // 16


def _size(node: Node) -> int:
    """Of a look-up's cells, only one is ever worked out."""
    sizes = [*map(_size, node.args)]
    return 1 + (sizes[0] + max(sizes[1:], default=0) if node.kind == "lookup" else sum(sizes))


def is_written_over(derived: Rule, thing: Thing) -> bool:
    return derived.name in thing.values and not derived.given_to


class Compiler:
    def __init__(self, ruleset: Ruleset | None, limits: Limits, tally: bool = False, suppose: Any = None) -> None:
        """With `tally`, dice add themselves to the run's `natural`. `suppose` is a ruling and another value for it."""
        self.ruleset = ruleset
        self.limits = limits
        self.tally = tally
        self.suppose = suppose
        self.plain = Compiler(ruleset, limits) if tally else self
        self._rules: dict[tuple[Any, str], Closure] = {}
        self._dice_values: dict[str, Closure] = {}

    def __call__(self, node: Node) -> Closure:
        closure: Closure = getattr(self, "_" + node.kind)(node)
        return closure

    def _strict(self, node: Node) -> Closure:
        args, limits = [self(arg) for arg in node.args], self.limits
        return lambda f: apply(node, [arg(f) for arg in args], limits)

    _product = _in = _strict

    def _const(self, node: Node) -> Closure:
        value = node.value
        return lambda f: value

    def _ruling(self, node: Node) -> Closure:
        name, value, _ = node.value
        value = self.suppose[1] if self.suppose and self.suppose[0] == name else value
        return lambda f: value

    def _slot(self, node: Node) -> Closure:
        return itemgetter(node.value)

    def _neg(self, node: Node) -> Closure:
        operand = self(node.args[0])
        return lambda f: -operand(f)

    def _not(self, node: Node) -> Closure:
        operand = self(node.args[0])
        return lambda f: not operand(f)

    def _sum(self, node: Node) -> Closure:
        if len(node.args) != 2:
            return self._strict(node)
        left, right = self(node.args[0]), self(node.args[1])
        limits, most = self.limits, ceiling(self.limits.digits)
        least, amount = -most, node.args[1].value

        def add(f: Frame) -> Any:
            total = left(f) + right(f)
            return total if type(total) is int and least < total < most else bounded(total, limits)

        def add_constant(f: Frame) -> Any:
            total = left(f) + amount
            return total if type(total) is int and least < total < most else bounded(total, limits)

        return add_constant if node.args[1].kind == "const" else add

    def _compare(self, node: Node) -> Closure:
        compare, (first, second) = COMPARISONS[node.value], node.args
        left, right, slot, value = self(first), self(second), first.value, second.value
        if first.kind == second.kind == "slot":
            return lambda f: compare(f[slot], f[value])
        if second.kind != "const":
            return lambda f: compare(left(f), right(f))
        return (lambda f: compare(f[slot], value)) if first.kind == "slot" else (lambda f: compare(left(f), value))

    def _halves(self, node: Node) -> tuple[Closure, Closure]:
        """Splitting `and` and `or` in the middle keeps a long chain shallow."""
        middle = len(node.args) // 2
        return self(node._replace(args=node.args[:middle])), self(node._replace(args=node.args[middle:]))

    def _and(self, node: Node) -> Closure:
        if len(node.args) == 1:
            return self(node.args[0])
        left, right = self._halves(node)
        return lambda f: left(f) and right(f)

    def _or(self, node: Node) -> Closure:
        if len(node.args) == 1:
            return self(node.args[0])
        if all(arg.kind == "has" and arg.args == node.args[0].args and len(arg.args) == 1 for arg in node.args):
            bearer, keys = self(node.args[0].args[0]), {arg.value for arg in node.args}
            return lambda f: (thing := bearer(f)) is not None and not thing.values.keys().isdisjoint(keys)
        left, right = self._halves(node)
        return lambda f: left(f) or right(f)

    def _if(self, node: Node) -> Closure:
        test, yes, no = self.plain(node.args[0]), self(node.args[1]), self(node.args[2])
        return lambda f: yes(f) if test(f) else no(f)

    def _builtin(self, node: Node) -> Closure:
        if len(node.args) != 2:
            return self._strict(node)
        function, left, right = BUILTINS[node.value].apply, self(node.args[0]), self(node.args[1])
        return lambda f: function(left(f), right(f))

    def _lookup(self, node: Node) -> Closure:
        key, cells = self.plain(node.args[0]), [self(cell) for cell in node.args[1:]]
        row_of = row_finder(node)
        return lambda f: cells[row_of(key(f))](f)

    def rule(self, rule: Rule) -> Closure:
        """A closure over the start of a frame, up to the rule's last parameter."""
        key = rule.origin, rule.value.text
        if key not in self._rules:
            node = rule.value.node if self.suppose else self.simplify(rule.value.node)
            body, cost, size = self.plain(node), weight(node), rule.size

            def run_rule(frame: Frame) -> Any:
                frame[RUN].spend(cost)
                return body(frame + [None] * (size - len(frame)))

            self._rules[key] = run_rule
        return self._rules[key]

    def simplify(self, node: Node) -> Node:
        return fold_constants(node, lambda _: None)

    def _function(self, node: Node) -> Closure:
        assert self.ruleset
        body, args = self.rule(self.ruleset.functions[node.value]), [self(arg) for arg in node.args]
        return lambda f: body([*f[:FIRST_ROLE], *[arg(f) for arg in args]])

    def _field(self, node: Node) -> Closure:
        _, name, default = node.value
        owner, slot = self(node.args[0]), node.args[0].value
        if node.args[0].kind == "slot":
            return lambda f: default if (thing := f[slot]) is None else thing.values.get(name, default)
        return lambda f: default if (thing := owner(f)) is None else thing.values.get(name, default)

    def _derived(self, node: Node) -> Closure:
        assert self.ruleset
        sheet, name, default = node.value
        rule = self.ruleset.sheets[sheet].derived[name]
        owner, body = self(node.args[0]), self.rule(rule)

        def derive(f: Frame) -> Any:
            if (thing := owner(f)) is None:
                return default
            return thing.values[name] if is_written_over(rule, thing) else body([f[RUN], f[SCENE], None, thing])

        return derive

    def _has(self, node: Node) -> Closure:
        bearer, key, slot = self(node.args[0]), node.value, node.args[0].value
        if len(node.args) > 1:
            giver = self(node.args[1])
            return lambda f: _has_from(bearer(f), key, giver(f))
        if node.args[0].kind == "slot":
            return lambda f: (thing := f[slot]) is not None and key in thing.values
        return lambda f: (thing := bearer(f)) is not None and key in thing.values

    def _over(self, node: Node) -> Closure:
        verb, it = node.value
        members, where, body, empty = map(self, node.args)
        if verb == "first" and (link := _link(node.args[2], it)):
            members = _linked(members, *link)
        cost, limits, everyone = weight(*node.args[1:3]), self.limits, node.args[1].value is True

        def aggregate(f: Frame) -> Any:
            things, values = members(f), []
            f[RUN].spend(cost * len(things))
            for f[it] in things:
                if everyone or where(f):
                    values.append(body(f))
                    if verb == "first" and values.pop():
                        return f[it]
            if not values:
                return empty(f)
            return bounded(sum(values), limits) if verb == "sum" else AGGREGATES[verb](values)

        return aggregate

    def term(self, node: Node, compile: Callable[[Node], Closure]) -> Callable[[Frame], Term]:
        numbers, limits = [compile(number) for number in numbers_of(node)], self.limits
        return lambda f: make_term(node, [number(f) for number in numbers], limits)

    def _dice(self, node: Node) -> Closure:
        term, fixed = self.term(node, self.plain), all(number.kind == "const" for number in numbers_of(node))
        try:
            quick = _quick_roll(term([])) if fixed else None
        except Error:
            quick = None  # A bad term is an error only if it comes to be rolled.
        roll: Closure = quick or (lambda f: roll_term(f[RUN], term(f))[0])
        if not self.tally:
            return roll

        def tallied(f: Frame) -> Any:
            value = roll(f)
            f[RUN].natural += value
            return value

        return tallied

    def _chance(self, node: Node) -> Closure:
        number, sides, tally = self.plain(node.args[0]), self.plain(node.args[1]), self.tally

        kind = int if node.value else bool

        def chance(f: Frame) -> int:
            most, count = number(f), sides(f)
            check_sides(count, self.limits)
            face: int = f[RUN].roll(count)
            f[RUN].natural += face * tally
            return kind(face <= most)

        return chance

    def _rolled(self, node: Node) -> Closure:
        dice, known = self.plain(node.args[0]), self._dice_values

        def roll(f: Frame) -> Any:
            value: Dice | None = dice(f)
            if value is None:
                return 0
            if (closure := known.get(value.text)) is None:
                if len(known) > MOST_REMEMBERED:
                    known.clear()
                closure = known[value.text] = self(value.node)
            return closure(f)

        return roll


def _link(test: Node, it: int) -> tuple[str, int] | None:
    """For the test `it.FIELD == self` or the like: the field, and the slot that it is compared with."""
    if test.kind == "compare" and test.value == "==":
        field, other = test.args
        if field.kind == "field" and field.args == (Node("slot", it),) and field.value[2] is None:
            return (field.value[1], other.value) if other.kind == "slot" and other.value != it else None
    return None


def _linked(members: Closure, key: str, slot: int) -> Closure:
    """Asking each of a crowd who is linked to them is quadratic, so the list is narrowed first, at little cost."""

    def narrowed(f: Frame) -> list[Thing]:
        things, wanted = members(f), f[slot]
        f[RUN].spend(len(things) // 32)
        return [each for each in things if each.values.get(key) == wanted]

    return narrowed


def _has_from(bearer: Thing | None, key: str, giver: Thing | None) -> bool:
    """A condition that the referee gave, with no giver, counts for everyone."""
    return bearer is not None and (key in bearer.values or (giver is not None and f"{key}/{giver.id}" in bearer.values))


def _quick_roll(term: Term) -> Closure | None:
    """The commonest terms, without building a pool."""
    count, sides, style, suffixes = term
    if style == "F" or len(suffixes) > 1:
        return None
    if not suffixes:
        return (lambda f: f[RUN].roll(sides)) if count == 1 else (lambda f: sum(f[RUN].roll_many(count, sides)))
    if suffixes[0].operation not in SELECTIONS:
        return None
    kept = slice(*suffixes[0].window(count))
    return lambda f: sum(sorted(f[RUN].roll_many(count, sides))[kept])

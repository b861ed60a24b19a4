"""Compiles an expression to a function from a frame to its distribution. What does not roll runs as it always does."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from ..expressions.operators import apply, bounded, row_finder
from ..expressions.terms import check_sides, make_term, numbers_of
from ..expressions.tree import Node, rolls
from ..messages import Error
from ..rolling.closures import Compiler, weight
from ..rolling.run import Frame
from ..ruleset.model import FIRST_ROLE
from .pools import term_odds
from .weights import FEW, Budget, Weights, added, bound, certain, crossed, fraction_cost, mapped, sample

Spread = Callable[[Frame, Budget], Weights]


class Spreader:
    """With `tally`, every value is a pair: the value, and the natural roll within it."""

    def __init__(self, compile: Compiler, tally: bool = False) -> None:
        self.compile = compile
        self.limits = compile.limits
        self.tally = tally
        self.plain = Spreader(compile) if tally else self

    def __call__(self, node: Node) -> Spread:
        if rolls(node):
            spread: Spread = getattr(self, "_" + node.kind, self._strict)(node)
            return spread
        value, cost = self.compile(node), weight(node)

        def fixed(f: Frame, budget: Budget) -> Weights:
            budget.spend(cost)
            return certain((value(f), 0) if self.tally else value(f))

        return fixed

    def shifted(self, node: Node, bonus: Node) -> Spread:
        """With a number added that does not roll, and so is worked out only once."""
        spread, amount_of, limits = self(node), self.compile(bonus), self.limits
        from_dice = node.kind == "dice" and limits.digits >= 30

        def shift(f: Frame, budget: Budget) -> Weights:
            rolled, amount = spread(f, budget), amount_of(f)
            values = rolled.of
            if type(amount) is not int or not values:
                return mapped(rolled, lambda value: bounded(value + amount, limits), budget)
            budget.spend(len(values) / 4)
            if not (from_dice and abs(amount) < 10**6):
                bounded(max(max(values) + amount, -min(values) - amount), limits)
            return Weights({value + amount: weight for value, weight in values.items()}, rolled.total)

        return shift

    def _together(self, nodes: Sequence[Node]) -> Spread:
        """The distribution of the tuple of several values."""
        spreads = [self(node) for node in nodes]

        def together(f: Frame, budget: Budget) -> Weights:
            result = certain(())
            for spread in spreads:
                result = crossed(result, spread(f, budget), lambda values, value: (*values, value), budget)
            return result

        return together

    def _applied(self, args: Sequence[Node], function: Callable[[Frame, Sequence[Any]], Any]) -> Spread:
        together = self._together(args)

        def tallied(f: Frame, pairs: Sequence[Any]) -> Any:
            return function(f, [value for value, _ in pairs]), sum(natural for _, natural in pairs)

        chosen = tallied if self.tally else function
        return lambda f, budget: mapped(together(f, budget), lambda values: chosen(f, values), budget)

    def _strict(self, node: Node) -> Spread:
        if len(node.args) > 2 and (node.kind in ("sum", "product") or node.value in ("min", "max")):
            return self._folded(node)
        return self._applied(node.args, lambda f, values: apply(node, values, self.limits))

    def _folded(self, node: Node) -> Spread:
        """Two operands at a time, so that equal partial results merge."""
        first, *others = map(self, node.args)
        pairs = [node._replace(value=node.value[at]) if node.kind == "product" else node for at in range(len(others))]

        def step(pair: Node) -> Callable[[Any, Any], Any]:
            if self.tally:
                return lambda a, b: (apply(pair, (a[0], b[0]), self.limits), a[1] + b[1])
            return lambda a, b: apply(pair, (a, b), self.limits)

        def fold(f: Frame, budget: Budget) -> Weights:
            result = first(f, budget)
            for pair, other in zip(pairs, others, strict=True):
                result = crossed(result, other(f, budget), step(pair), budget)
            return result

        return fold

    def _sum(self, node: Node) -> Spread:
        if self.tally:
            return self._folded(node)
        first, *others = map(self, node.args)

        def add(f: Frame, budget: Budget) -> Weights:
            result = first(f, budget)
            terms = [other(f, budget) for other in others]
            to_come = sum(len(term.of) for term in terms)
            for term in terms:
                if len(result.of) > FEW:  # A sum never has fewer values than its parts.
                    budget.foresee(len(result.of) * to_come * fraction_cost(*sample(result)))
                result, to_come = added(result, term, budget), to_come - len(term.of)
                if not all(type(value) is int for value in result.of):
                    result = mapped(result, lambda value: bounded(value, self.limits), budget)
                bounded(max(map(abs, result.of), default=0), self.limits)
            return result

        return add

    def _compare(self, node: Node) -> Spread:
        if self.tally or node.value in ("==", "!="):
            return self._strict(node)
        left, right = map(self, node.args)
        # Whether the left side is above a value decides `>`, and its opposite `<=`.
        below, truth = bisect_left if node.value in (">", "<=") else bisect_right, node.value[0] == ">"

        def compare(f: Frame, budget: Budget) -> Weights:
            first, second = left(f, budget), right(f, budget)
            budget.multiply(2 * (len(first.of) + len(second.of)), first.total.bit_length(), second.total.bit_length())
            if (size := len(first.of) + len(second.of)) > FEW:
                budget.spend(size * len(second.of).bit_length() * fraction_cost(*sample(first), *sample(second)) / 4)
            values = sorted(second.of)
            sums = [0, *accumulate(second.of[value] for value in values)]
            above = sum(weight * sums[below(values, value)] for value, weight in first.of.items())
            parts = {truth: above, not truth: sum(first.of.values()) * sums[-1] - above}
            return Weights({key: part for key, part in parts.items() if part}, first.total * second.total)

        return compare

    def _and(self, node: Node) -> Spread:
        first, *others = map(self, node.args)
        decisive = node.kind == "or"

        def going_on(other: Spread, f: Frame, budget: Budget) -> Callable[[Any], Weights]:
            def then(value: Any) -> Weights:
                if bool(value[0] if self.tally else value) == decisive:
                    return certain(value)
                later = other(f, budget)
                return mapped(later, lambda pair: (pair[0], pair[1] + value[1]), budget) if self.tally else later

            return then

        def decide(f: Frame, budget: Budget) -> Weights:
            result = first(f, budget)
            for other in others:
                result = bound(result, going_on(other, f, budget), budget)
            return result

        return decide

    _or = _and

    def _if(self, node: Node) -> Spread:
        test, yes, no = self.plain(node.args[0]), self(node.args[1]), self(node.args[2])
        return lambda f, budget: bound(test(f, budget), lambda true: (yes if true else no)(f, budget), budget)

    def _lookup(self, node: Node) -> Spread:
        key, cells = self.plain(node.args[0]), [self(cell) for cell in node.args[1:]]
        row_of = row_finder(node)
        return lambda f, budget: bound(
            mapped(key(f, budget), row_of, budget), lambda row: cells[row](f, budget), budget
        )

    def _function(self, node: Node) -> Spread:
        assert self.compile.ruleset
        body = self.compile.rule(self.compile.ruleset.functions[node.value])
        return self._applied(node.args, lambda f, values: body([*f[:FIRST_ROLE], *values]))

    def _rolled(self, node: Node) -> Spread:
        dice = self.plain(node.args[0])

        def roll(f: Frame, budget: Budget) -> Weights:
            return bound(
                dice(f, budget), lambda value: self(value.node if value else Node("const", 0))(f, budget), budget
            )

        return roll

    def _dice(self, node: Node) -> Spread:
        nodes, limits = numbers_of(node), self.limits
        fixed = [each.value for each in nodes if each.kind == "const"]
        numbers = self.plain._together(nodes) if len(fixed) < len(nodes) else None

        term = None
        with suppress(Error):  # A bad term is an error only if it comes to be rolled.
            term = None if numbers else make_term(node, fixed, limits)

        def roll(f: Frame, budget: Budget) -> Weights:
            if numbers:
                result = bound(
                    numbers(f, budget), lambda given: term_odds(make_term(node, given, limits), budget), budget
                )
            else:
                result = term_odds(term or make_term(node, fixed, limits), budget)
            return (
                Weights({(value, value): w for value, w in result.of.items()}, result.total) if self.tally else result
            )

        return roll

    def _chance(self, node: Node) -> Spread:
        numbers, kind = self.plain._together(node.args), int if node.value else bool

        def roll(most: int, sides: int, budget: Budget) -> Weights:
            check_sides(sides, self.limits)
            if self.tally:
                budget.spend(sides)
                return Weights({(kind(face <= most), face): 1 for face in range(1, sides + 1)}, sides)
            passing = max(0, min(most, sides))
            return Weights(
                {kind(key): part for key, part in ((True, passing), (False, sides - passing)) if part}, sides
            )

        return lambda f, budget: bound(numbers(f, budget), lambda pair: roll(pair[0], pair[1], budget), budget)

"""Compiles an expression to a function from a frame to its distribution. What does not roll runs as it always does."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from itertools import accumulate
from typing import NamedTuple, assert_never

from ..compiler.program import Program
from ..compiler.shown_arithmetic import unthrown
from ..expressions.lists import checked_times
from ..expressions.operators import bounded, function_of, row_finder
from ..expressions.terms import Term, check_sides, fixed_term, make_term
from ..expressions.tree import (
    Cell,
    Chance,
    Const,
    DiceTerm,
    Expr,
    FieldOf,
    Given,
    Has,
    IfElse,
    Junction,
    Label,
    Linked,
    Noted,
    Operation,
    Over,
    Recalled,
    Reroll,
    RowOf,
    RulingValue,
    Slot,
    Throw,
    Times,
    Use,
    rolls,
    weight,
)
from ..expressions.types import Value
from .terms import term_odds
from .weights import (
    FEW,
    Budget,
    Weights,
    added,
    bound,
    certain,
    crossed,
    fraction_cost,
    is_dense,
    mapped,
    repeated,
    sample,
)

Frame = tuple[Value, ...]
"""The values of some slots."""
Spread = Callable[[Frame, Budget], Weights]
"""A function from a frame to a distribution."""


class Tally(NamedTuple):
    """What is kept of the dice of a roll, beside its value."""

    nothing: Value
    join: Callable[[Value, Value], Value]
    of_term: Callable[[Term, Budget], Weights]
    """Gives the distribution of the pairs of a term's value and what is kept of it."""
    exact: "Tally | None" = None
    """If this one spares working out values: the one for where more is done with them than adding."""


def _twice(term: Term, budget: Budget) -> Weights:
    found = term_odds(term, budget)
    return Weights({(value, value): ways for value, ways in found.of.items()}, found.total)


NATURAL = Tally(0, operator.add, _twice)
"""Keeps the natural roll: the sum of the terms that are marked as natural."""


def _is_sum(node: Expr) -> bool:
    return isinstance(node, Operation) and node.name in ("+", "-")


class Spreader:
    """A function from a folded expression to its Spread, whose frames have the values of `slots`.

    With a `tally`, every value is a pair: itself, and what the tally keeps of its dice.
    """

    def __init__(self, program: Program, slots: tuple[int, ...] = (), tally: Tally | None = None) -> None:
        self.program = program
        self.limits = program.limits
        self.slots = slots
        self.tally = tally
        self.plain = Spreader(program, slots) if tally else self
        """The same without the tally, for what picks a branch or sizes a term."""

    def __call__(self, node: Expr) -> Spread:  # noqa: C901, PLR0911, PLR0912 - a flat match over the kinds of node
        match node:
            case DiceTerm():
                return self._dice(node)
            case Const(value):
                return lambda frame, budget: self._certain(value)
            case Label(value):
                return self(value)
            case _ if not rolls(node):
                return self._fixed(node)
            case Operation() | Junction() | Chance() | Linked() if (
                self.tally and self.tally.exact and not _is_sum(node)
            ):
                return Spreader(self.program, self.slots, self.tally.exact)(node)
            case Operation():
                return self._operation(node)
            case Junction():
                return self._junction(node)
            case IfElse(test, yes, no):
                return self._chosen(test, lambda holds: yes if holds else no)
            case Cell(row, cells):
                return self._chosen(row, cells.__getitem__)
            case Throw(dice, natural):
                return self._chosen(dice, lambda thrown: unthrown(thrown, natural))
            case Has(bearer):
                return self._chosen(bearer, lambda thing: node.but(bearer=Const(thing)))
            case Times():
                return self._times(node)
            case Chance():
                return self._chance(node)
            case RowOf(key=key):
                find = row_finder(node)
                return self._applied((key,), lambda budget, values: find(*values))
            case Linked(body, args):
                return self._applied(args, lambda budget, values: self.program.compiled(body)(budget.run, *values))
            case Slot() | FieldOf() | Over() | Recalled() | Noted() | RulingValue() | Given() | Use() | Reroll():
                raise AssertionError("no dice are in these, or earlier passes leave none of them")
        assert_never(node)

    def _certain(self, value: Value) -> Weights:
        return certain((value, self.tally.nothing) if self.tally else value)

    def _paired(self, apply: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
        """Return a function of two values that, with a tally, works on their pairs and joins what is kept."""
        if not self.tally:
            return apply
        join = self.tally.join
        return lambda left, right: (apply(left[0], right[0]), join(left[1], right[1]))

    def _fixed(self, node: Expr) -> Spread:
        """Return the Spread of an expression that rolls nothing."""
        value_of = self.program.expression(node, self.slots)
        cost = weight(node)

        def fixed(frame: Frame, budget: Budget) -> Weights:
            budget.spend(cost)
            return self._certain(value_of(budget.run, *frame))

        return fixed

    def _chosen(self, selector: Expr, choose: Callable[[Value], Expr]) -> Spread:
        """Return the Spread of rolling a selector, and then the expression that `choose` gives for its value."""
        choice = self.plain(selector)
        spread_of = cache(lambda value: self(choose(value)))
        return lambda frame, budget: bound(choice(frame, budget), lambda value: spread_of(value)(frame, budget), budget)

    def _together(self, nodes: Sequence[Expr]) -> Spread:
        """Return the Spread of the tuple of several values."""
        spreads = [self(node) for node in nodes]

        def together(frame: Frame, budget: Budget) -> Weights:
            result = certain(())
            for spread in spreads:
                result = crossed(result, spread(frame, budget), lambda values, value: (*values, value), budget)
            return result

        return together

    def _applied(self, args: Sequence[Expr], function: Callable[[Budget, Sequence[Value]], Value]) -> Spread:
        """Return the Spread of a function of some arguments, which is tried on every combination of their values."""
        together = self._together(args)

        def tallied(budget: Budget, pairs: Sequence[Value]) -> Value:
            assert self.tally
            return function(budget, [value for value, _ in pairs]), reduce(self.tally.join, [kept for _, kept in pairs])

        chosen = tallied if self.tally else function
        return lambda frame, budget: mapped(together(frame, budget), lambda values: chosen(budget, values), budget)

    def _operation(self, node: Operation) -> Spread:
        apply = function_of(node.name, self.limits)
        if node.name == "+" and not self.tally:
            return self._sum(node)
        if node.name in ("<", "<=", ">", ">=") and not self.tally:
            return self._compare(node)
        if node.name in ("+", "*", "min", "max"):
            return self._pairwise(node.args, apply)
        return self._applied(node.args, lambda budget, values: apply(*values))

    def _pairwise(self, args: Sequence[Expr], apply: Callable[..., Value]) -> Spread:
        """Return the Spread of an operator that is applied to two operands at a time, so that equal results merge."""
        first, *others = map(self, args)
        step = self._paired(apply)

        def fold(frame: Frame, budget: Budget) -> Weights:
            result = first(frame, budget)
            for other in others:
                result = crossed(result, other(frame, budget), step, budget)
            return result

        return fold

    def _times(self, node: Times) -> Spread:
        count = self.plain(node.count)
        once = self(node.value)
        step = self._paired(function_of("+", self.limits))

        def total(frame: Frame, budget: Budget, times: int) -> Weights:
            result = self._certain(0)
            if checked_times(times):
                one_roll = once(frame, budget)
                if is_dense(one_roll):
                    return repeated(one_roll, times, budget)
            budget.spend(times**2 / 8)
            for _ in range(times):
                result = crossed(result, one_roll, step, budget)
            return result

        return lambda frame, budget: bound(count(frame, budget), partial(total, frame, budget), budget)

    def _sum(self, node: Operation) -> Spread:
        first, *others = map(self, node.args)

        def add(frame: Frame, budget: Budget) -> Weights:
            result = first(frame, budget)
            terms = [other(frame, budget) for other in others]
            to_come = sum(len(term.of) for term in terms)
            for term in terms:
                if len(result.of) > FEW:  # A sum never has fewer values than its parts.
                    budget.foresee(len(result.of) * to_come * fraction_cost(*sample(result)))
                result = added(result, term, budget)
                to_come -= len(term.of)
                if not all(type(value) is int for value in result.of):
                    result = mapped(result, lambda value: bounded(value, self.limits), budget)
            bounded(max(map(abs, result.of), default=0), self.limits)
            return result

        return add

    def _compare(self, node: Operation) -> Spread:
        """Return the Spread of an ordering, from running sums of the right side and not from every pair."""
        left, right = map(self, node.args)
        # The pairs in which left > right decide `>` and its opposite `<=`. Those with left >= right decide the rest.
        below = bisect_left if node.name in (">", "<=") else bisect_right
        truth = node.name in (">", ">=")

        def compare(frame: Frame, budget: Budget) -> Weights:
            first, second = left(frame, budget), right(frame, budget)
            size = len(first.of) + len(second.of)
            budget.multiply(2 * size, first.total.bit_length(), second.total.bit_length())
            if size > FEW:
                budget.spend(size * len(second.of).bit_length() * fraction_cost(*sample(first), *sample(second)) / 4)
            values = sorted(second.of)
            sums = [0, *accumulate(second.of[value] for value in values)]
            above = sum(weight * sums[below(values, value)] for value, weight in first.of.items())
            parts = {truth: above, not truth: sum(first.of.values()) * sums[-1] - above}
            return Weights({key: part for key, part in parts.items() if part}, first.total * second.total)

        return compare

    def _junction(self, node: Junction) -> Spread:
        first, *others = map(self, node.args)
        decisive = node.word == "or"  # True decides an `or`, and False an `and`.
        latter = self._paired(lambda first, second: second)

        def going_on(other: Spread, frame: Frame, budget: Budget) -> Callable[[Value], Weights]:
            def then(value: Value) -> Weights:
                if bool(value[0] if self.tally else value) == decisive:
                    return certain(value)
                later = other(frame, budget)
                return mapped(later, partial(latter, value), budget) if self.tally else later

            return then

        def decide(frame: Frame, budget: Budget) -> Weights:
            result = first(frame, budget)
            for other in others:
                result = bound(result, going_on(other, frame, budget), budget)
            return result

        return decide

    def _dice(self, node: DiceTerm) -> Spread:
        limits = self.limits
        term = fixed_term(node, limits)
        numbers = None if term else self.plain._together(node.numbers())
        odds = self._of_term(node.natural)

        def roll(frame: Frame, budget: Budget) -> Weights:
            if term:
                return odds(term, budget)
            assert numbers
            return bound(numbers(frame, budget), lambda given: odds(make_term(node, given, limits), budget), budget)

        return roll

    def _of_term(self, is_natural: bool) -> Callable[[Term, Budget], Weights]:
        """Return the function that gives a term's distribution. A tally keeps only the dice of natural terms."""
        tally = self.tally
        if not tally:
            return term_odds
        if is_natural:
            return tally.of_term
        return lambda term, budget: mapped(term_odds(term, budget), lambda value: (value, tally.nothing), budget)

    def _chance(self, node: Chance) -> Spread:
        numbers = self.plain._together((node.most, node.sides))
        kind = int if node.counted else bool

        def roll(most: int, sides: int, budget: Budget) -> Weights:
            check_sides(sides, self.limits)
            if self.tally:
                faces = self._of_term(node.natural)(Term(1, sides, ""), budget)
                return mapped(faces, lambda pair: (kind(pair[0] <= most), pair[1]), budget)
            passing = max(0, min(most, sides))
            return Weights(
                {kind(key): part for key, part in ((True, passing), (False, sides - passing)) if part}, sides
            )

        return lambda frame, budget: bound(numbers(frame, budget), lambda pair: roll(pair[0], pair[1], budget), budget)

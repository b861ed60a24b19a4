"""Tells a trace the target of each roll: what its total has to be, and for which outcomes.

A target is stated only if it is exact: with all else as it fell, the action has one of those outcomes at every total
that meets the target, and at no other. The outcome can change only at a number that the roll is compared with, so it
is enough to try each such number, and a total in each gap between them.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from ..expressions.nodes import every
from ..expressions.operators import COMPARISONS, exact
from ..expressions.tree import ZERO, Aside, Expr, Operation, Slot, each_of, rolls, slots_read
from ..expressions.types import Number
from ..ruleset.model.records import Action, Ruleset, Step
from ..ruleset.model.walks import all_steps
from ..ruleset.names.values import plain
from ..runtime.records import Goal
from ..runtime.run import Run
from .ir import Note, Temporaries
from .notes import FAILED, Query, asked
from .what_if import WhatIf

ORDERINGS = (">=", "<=", ">", "<")
"""If a game writes one boundary in two ways, the earlier of these is told."""
Reached = dict[str, bool]
"""By the name of a roll that is measured against just one number: whether its total passed that comparison."""


class Threshold(NamedTuple):
    """A test of a total, such as `>= 14`."""

    sign: str
    number: Number

    def is_met_by(self, total: Number) -> bool:
        return COMPARISONS[self.sign](total, self.number)

    def for_whole_totals(self) -> "Threshold":
        """Return the same test with a whole number that itself passes it."""
        match self.sign:
            case ">=":
                return Threshold(">=", ceil(self.number))
            case ">":
                return Threshold(">=", floor(self.number) + 1)
            case "<=":
                return Threshold("<=", floor(self.number))
        return Threshold("<=", ceil(self.number) - 1)


class Supposed(NamedTuple):
    """What a roll might have come to."""

    total: Number
    natural: Number


class Target:
    """The notes that find the target of one roll. They run after the action's steps, and before its outcomes."""

    def __init__(self, action: Action, roll: Step, what_if: WhatIf, comparisons: Sequence[Operation]) -> None:
        self.action = action
        self.roll = roll
        self.what_if = what_if
        self.comparisons = comparisons
        self.of_natural = [comparison.args[0] == what_if.natural for comparison in comparisons]
        self.is_whole = bool(roll.dice) if roll.selection else roll.whole and not roll.then

    def notes(self, outcome: Expr, mark: int, reached: int, temporary: Temporaries) -> Iterator[Note]:
        """Yield the notes that find what the roll is compared with, choose totals to try, and state the target."""
        numbers = temporary()
        tries = temporary()
        total = Slot(self.roll.slot)
        natural = Slot(self.roll.natural) if any(self.of_natural) else ZERO
        compared_with = Operation("pair", tuple(comparison.args[1] for comparison in self.comparisons))
        outcomes = each_of(self.what_if.supposed, Slot(tries), outcome)
        yield Note(asked, asides=(Aside(compared_with),), slot=numbers)
        yield Note(self._to_try, (Slot(numbers), total, natural), slot=tries)
        yield Note(self._tell, (Slot(mark), Slot(reached), total, Slot(numbers), Slot(tries)), (Aside(outcomes),))

    def _to_try(self, run: Run, numbers: Sequence[Number], total: Number, natural: int) -> list[Supposed]:
        """Return a total for each stretch over which no comparison changes its answer."""
        if numbers is FAILED or not all(isinstance(number, int | Fraction) for number in (total, *numbers)):
            return []
        added = total - natural
        edges = {
            number + added if is_natural else number
            for number, is_natural in zip(numbers, self.of_natural, strict=True)
        }
        if self.is_whole:
            totals: set[Number] = {floor(edge) + step for edge in edges for step in (-1, 0, 1)}
        else:
            between = (Fraction(low + high, 2) for low, high in pairwise(sorted(edges)))
            totals = {min(edges) - 1, *edges, *between, max(edges) + 1}
        return [Supposed(tried, tried - added) for tried in totals]

    def _tell(
        self,
        run: Run,
        mark: int,
        reached: Reached,
        total: Number,
        numbers: Sequence[Number],
        tries: Sequence[Supposed],
        outcomes: Query,
    ) -> None:
        """Write the target into the roll's record, if exactly one threshold parts the outcomes."""
        records = [entry for entry in run.trace[mark:] if entry["kind"] == "step" and entry["name"] == self.roll.name]
        if not (records and tries):
            return
        totals = [tried.total for tried in tries]
        thresholds = self._thresholds(numbers, totals)
        if len(thresholds) == 1:
            reached[self.roll.name] = thresholds[0].is_met_by(total)

        names = asked(run, outcomes)
        if names is not FAILED:
            outcome_at = dict(zip(totals, names, strict=True))
            candidates = (self._goal(threshold, outcome_at) for threshold in thresholds)
            goals = [goal for goal in candidates if goal]
            if len(goals) == 1:
                records[-1]["needs"] = goals[0]

    def _thresholds(self, numbers: Sequence[Number], totals: Sequence[Number]) -> list[Threshold]:
        """Return the tests of the total, with only one of those that part the totals at the same place."""
        written = [
            Threshold(comparison.name, number)
            for comparison, number, is_natural in zip(self.comparisons, numbers, self.of_natural, strict=True)
            if comparison.name in ORDERINGS and not is_natural
        ]
        by_boundary: dict[int, Threshold] = {}
        for threshold in sorted(written, key=lambda test: ORDERINGS.index(test.sign)):
            passing = sum(map(threshold.is_met_by, totals))
            totals_above = passing if threshold.sign in (">", ">=") else len(totals) - passing
            by_boundary.setdefault(totals_above, threshold.for_whole_totals() if self.is_whole else threshold)
        return list(by_boundary.values())

    def _goal(self, threshold: Threshold, outcome_at: dict[Number, str | None]) -> Goal | None:
        """Return a threshold as a target, unless some outcome falls on both sides of it."""
        if_met = {name for total, name in outcome_at.items() if threshold.is_met_by(total)}
        if_not = {name for total, name in outcome_at.items() if not threshold.is_met_by(total)}
        if None in if_met or not if_met.isdisjoint(if_not):
            return None
        names = [outcome.name for outcome in self.action.outcomes if outcome.name in if_met]
        if threshold.sign in ("<", "<=") and len(names) > 1:  # "critical or miss needs 29 or less" tells nobody much.
            return None
        return {"compare": threshold.sign, "value": plain(exact(threshold.number)), "outcomes": names}


def target_notes(ruleset: Ruleset, action: Action, mark: int, reached: int, temporary: Temporaries) -> Iterator[Note]:
    """Return the notes that give targets to the steps traced since `mark`, and fill the slot `reached`."""
    yield Note(_none_reached, slot=reached)
    contested = _contested_rolls(action)
    totals = [Slot(roll.slot) for roll in contested]
    for roll in contested:
        what_if = WhatIf(ruleset, action, roll, temporary())
        outcome = what_if.outcome()
        orderings = [node.args for node in every(Operation, outcome) if node.name in ORDERINGS]
        is_measured = any(what_if.total in sides for sides in orderings)
        # In `attack > defence`, the first roll has the target, and the second only sets it.
        is_opposing = any(left in totals and right == what_if.total for left, right in orderings)
        if not is_measured or is_opposing:
            continue
        if comparisons := what_if.comparisons(outcome):
            yield from Target(action, roll, what_if, comparisons).notes(outcome, mark, reached, temporary)


def _none_reached(run: Run) -> Reached:
    return {}


def _contested_rolls(action: Action) -> list[Step]:
    """Return the rolls that may have a target.

    One that is reported, or written on a sheet, is an amount: it is not trying to reach anything.
    """
    if action.kind != "action" or not action.outcomes:
        return []
    reported = [result.value.node for result in action.results]
    spent: set[int] = set()
    for step in all_steps(action):
        if step.effect:
            spent |= slots_read(*(node for _, node in step.effect.values))
        elif step.call:
            spent |= slots_read(*(node for _, node in step.call.inputs))

    def is_amount(step: Step) -> bool:
        return step.name != "total" and (Slot(step.slot) in reported or step.slot in spent)

    thrown = [step for step in action.steps if step.selection or (step.value and rolls(step.value.node))]
    return [step for step in thrown if not is_amount(step)]

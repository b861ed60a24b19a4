"""Odds as they are handed out: exact, or counted from many rolls."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise, starmap
from math import fsum, lcm, prod, sqrt
from operator import lt, mul
from typing import Any

from ..compiler.ir import Procedure
from ..compiler.program import bare_program
from ..expressions.limits import Limits
from ..expressions.tree import Expr
from ..expressions.types import blank
from ..messages import LANGUAGES, LimitExceeded, Refused, Text, Wording, say
from ..ruleset.model.records import Action
from ..runtime.run import Run, start
from .actions import Solver
from .expressions import Frame, Spreader
from .loops import ABANDONED
from .weights import Budget, Weights

MOST_CUT_OFF = 1e-9
"""The chance that endless dice may leave uncounted in an exact answer."""
JOINT_WORK = 30_000
"""The work that is spent on solving all of an action's results together, before they are solved one by one."""
SAMPLES = 10_000
MOST_WAYS = 20_000
NUMBERS = {int, bool, Fraction}
FLAGS = {bool}
NEVER = Fraction(0)


class Distribution:
    """The chances of one result's values."""

    def __init__(self, weights: Weights) -> None:
        values = weights.of
        self._total = weights.total
        self._kinds = kinds = set(map(type, values))
        self._numeric = kinds <= NUMBERS
        self._is_flag = kinds == FLAGS
        self._chances: dict[Any, Fraction] | None = None
        if not self._numeric:
            values = {str(value) if value else value: weight for value, weight in values.items()}
        elif bool in kinds:  # Adding 0 makes a flag an int, and leaves a fraction as it is.
            values = {value + 0: weight for value, weight in values.items()}
        self._unsorted = values

    @cached_property
    def _weights(self) -> dict[Any, int]:
        """The weight of each value, lowest first if they are numbers."""
        weights = self._unsorted
        if not self._numeric or all(starmap(lt, pairwise(weights))):
            return weights
        return {value: weights[value] for value in sorted(weights)}

    @property
    def distribution(self) -> dict[Any, Fraction]:
        """Each value that can come up, lowest first, and its chance. True and false are 1 and 0."""
        if self._chances is None:
            weights = self._unsorted
            total = self._total
            reduced = {weight: Fraction(weight, total) for weight in set(weights.values())}
            self._chances = {
                value: reduced[weights[value]] for value in (sorted(weights) if self._numeric else weights)
            }
        return self._chances

    @cached_property
    def mean(self) -> Fraction | None:
        """The average, or None if the result is no number."""
        return Fraction(sum(starmap(mul, self._unsorted.items())), self._total) if self._numeric else None

    @property
    def spread(self) -> float | None:
        """The standard deviation, or None if the result is no number."""
        if not self._numeric or not self._weights:
            return None
        mass = sum(self._weights.values())
        least = next(iter(self._weights))
        pairs = self._weights.items()
        centre = fsum(float(value - least) * (weight / mass) for value, weight in pairs)
        return sqrt(fsum((float(value - least) - centre) ** 2 * (weight / mass) for value, weight in pairs))

    def percentile(self, percent: int) -> int | Fraction | None:
        """Return the lowest value that so many rolls in a hundred do not exceed, or None if the result is no number."""
        if not self._numeric:
            return None
        below = 0
        reached = None
        for value, weight in self._weights.items():
            reached = value
            below += weight
            if 100 * below >= percent * self._total:
                break
        return reached


def weights_of(result: Distribution) -> Weights:
    """Return the weights of a result's values, lowest value first."""
    return Weights(result._weights, result._total)


def is_flag(result: Distribution) -> bool:
    return result._is_flag


def cumulative(result: Distribution, view: str) -> dict[Any, float]:
    """Return rough chances for drawing: of each value `exactly`, or of `at_least` or `at_most` that value."""
    chances = {}
    below = 0
    whole = sum(result._weights.values())
    for value, weight in result._weights.items():
        part = {"at_least": whole - below, "at_most": below + weight}.get(view, weight) if result._numeric else weight
        chances[value] = part / result._total
        below += weight
    return chances


class Answer:
    """The chances of the outcomes and of each result.

    `samples` is None when the odds are exact, and otherwise the number of rolls that they were counted from. `cut_off`
    is the chance that endless dice left uncounted.
    """

    def __init__(self, outcomes: Weights, results: Mapping[str, Weights], samples: int | None = None) -> None:
        self.outcomes = {
            name: Fraction(weight, outcomes.total) for name, weight in outcomes.of.items() if name is not None
        }
        self.results = {name: Distribution(weights) for name, weights in results.items()}
        missing = outcomes.total - sum(outcomes.of.values())
        self.cut_off = Fraction(missing, outcomes.total) if missing else NEVER
        self.samples = samples
        self.refusals: list[Text] = []
        """Why the outcome can be `refused`."""
        self.skipped: list[str] = []
        """The steps that were passed over for lack of a role."""

    def with_refusals(self, reasons: Iterable[Wording]) -> "Answer":
        """Set `refusals` to the different reasons among some, and return this answer."""
        said = dict.fromkeys(tuple(say(reason, lang) for lang in LANGUAGES) for reason in reasons)
        self.refusals = [dict(zip(LANGUAGES, versions, strict=True)) for versions in said]
        return self


def exact_text(number: int | Fraction) -> str:
    """Return a number as `str` writes it, even if it has more digits than `str` allows."""
    numerator, denominator = (str(Decimal(part)) for part in (number.numerator, number.denominator))
    return numerator if denominator == "1" else f"{numerator}/{denominator}"


def _paid_for(answer: Answer, budget: Budget) -> Answer:
    """Return an answer, after paying for reducing and printing its fractions: often the larger part of the job."""
    for result in answer.results.values():
        values = result._unsorted
        bits = result._total.bit_length()
        budget.multiply(8 * len(values), bits, bits)
        if Fraction in result._kinds:
            # The mean of fractions has all their denominators in its own.
            bits = sum(denominator.bit_length() for denominator in {value.denominator for value in values})
            budget.multiply(30 * len(values), bits // 4, 60)
            budget.multiply(8, bits, bits)
    return answer


def _within_cut_off(solve: Callable[[], tuple[Weights, dict[str, Weights]]], budget: Budget) -> Answer:
    """Solve, following endless dice further each time, until they leave less than MOST_CUT_OFF uncounted."""
    while True:
        answer = Answer(*solve())
        if answer.cut_off is NEVER or answer.cut_off < MOST_CUT_OFF:  # Comparing a Fraction is slow, and seldom needed.
            return _paid_for(answer, budget)
        budget.tolerance /= 1000
        budget.known = {}


@lru_cache(maxsize=8)
def _spreader(limits: Limits) -> Spreader:
    return Spreader(bare_program(limits))


def expression_odds(node: Expr, budget: Budget) -> Answer:
    """Return the exact odds of an expression that belongs to no game. Its one result is `total`."""
    spread = _spreader(budget.limits)(node)

    def solve() -> tuple[Weights, dict[str, Weights]]:
        total = spread((), budget)
        return Weights({None: sum(total.of.values())}, total.total), {"total": total}

    return _within_cut_off(solve, budget)


@lru_cache(maxsize=8)
def _with_steps(steps: int) -> Limits:
    return Limits(steps=steps)


def action_odds(solver: Solver, action: Action, procedure: Procedure, args: Frame, run: Run, budget: Budget) -> Answer:
    """Return the exact odds of an action, from its folded procedure and the values of its parameters."""
    run.limits = _with_steps(budget.limits.work)  # The budget of work already covers every step.
    budget.run = run
    names = tuple([result.name for result in action.results])

    def endings(wanted: tuple[str, ...], outcome: int = 0) -> tuple[Weights, dict[str, Weights]]:
        """Return the weights of the outcomes and of the `wanted` results.

        To spare working out the outcome, `outcome` may be the place of another part of the ending.
        """
        joint = solver.of(procedure, (outcome, *[1 + names.index(name) for name in wanted]))(args, budget)
        refused = joint.of.pop(ABANDONED, 0)
        budget.multiply(len(joint.of) * (1 + len(wanted)), joint.total.bit_length())
        return _named(action, wanted, _columns(joint.of, 1 + len(wanted)), refused, joint.total)

    def solve() -> tuple[Weights, dict[str, Weights]]:
        if len(names) < 2:
            return endings(names)
        # All results together take one pass, but their combinations can be far more than their values.
        reserve = budget.left - min(JOINT_WORK, budget.left / 2)
        budget.left -= reserve
        try:
            return endings(names)
        except LimitExceeded:
            pass
        finally:
            budget.left = max(0, budget.left) + reserve
        return endings(())[0], {name: endings((name,), place)[1][name] for place, name in enumerate(names, 1)}

    budget.refusals = []
    return _within_cut_off(solve, budget).with_refusals(budget.refusals)


def _columns(endings: Mapping[Frame, int], width: int) -> list[dict[Any, int]]:
    """Return the weights of each part of the endings by itself."""
    columns: list[dict[Any, int]] = [{} for _ in range(width)]
    for column, values in zip(columns, zip(*endings, strict=True), strict=False):
        for value, weight in zip(values, endings.values(), strict=True):
            column[value] = column[value] + weight if value in column else weight
    return columns


def _named(
    action: Action | None, wanted: Sequence[str], columns: list[dict[Any, int]], refused: int, total: int
) -> tuple[Weights, dict[str, Weights]]:
    """Return the weights of the outcomes and of each result by name, from their columns.

    Where a called action is refused, the outcome is `refused`, and each result is blank since no step has run.
    """
    outcomes = dict.fromkeys(action.outcome_names if action else (), 0) | columns[0]
    results = {name: Weights(column, total) for name, column in zip(wanted, columns[1:], strict=True)}
    if action and refused:
        outcomes["refused"] = refused
        for result in action.results:
            if result.name in results:
                column = results[result.name].of
                column[blank(result.type)] = column.get(blank(result.type), 0) + refused
    return Weights(outcomes, total), results


def estimated(
    once: Callable[[Run], tuple[Any, ...]], action: Action | None, seed: int | None, limits: Limits
) -> Answer:
    """Return odds counted from SAMPLES rolls, or from as many as the budget of work allows.

    `once` makes one roll, and gives the outcome and the results.
    """
    wanted = [result.name for result in action.results] if action else ["total"]
    endings = Counter[Frame]()
    refused: list[Wording] = []
    run = start(None, seed, limits)
    work = samples = 0
    while samples < SAMPLES and work <= limits.work:
        samples += 1
        try:
            endings[once(run)] += 1
        except Refused as refusal:
            refused.append(refusal.message)
        work += 5 + 2 * len(run) + run.steps
        run.clear()
        run.steps = 0
    columns = _columns(endings, 1 + len(wanted))
    return _paid_for(
        Answer(*_named(action, wanted, columns, len(refused), samples), samples).with_refusals(refused),
        Budget(limits._replace(work=4 * limits.work)),
    )


class _Script(Run):
    """Dice that go through every way of falling, as an odometer does."""

    falls: list[tuple[int, int]]
    """For each die so far: its sides, and the place of its face."""

    def roll(self, sides: int) -> int:
        if len(self) == len(self.falls):
            self.falls.append((sides, 1))
        fall = self.falls[len(self)]
        self.append(fall)
        self.spend(1)
        return fall[1]

    roll_place = roll

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def turn(self) -> bool:
        """Move on to the next way for the dice to fall, and return whether there is one."""
        falls = self.falls
        while falls and falls[-1][0] == falls[-1][1]:
            falls.pop()
        if falls:
            sides, place = falls[-1]
            falls[-1] = sides, place + 1
        self.clear()
        return bool(falls)


def enumerated(once: Callable[[Run], tuple[Any, ...]], action: Action, limits: Limits) -> Answer | None:
    """Return exact odds from playing an action out on every fall of its dice, or None if there are too many."""
    run = _Script()
    run.falls = []
    run.limits = limits._replace(steps=limits.work)
    ways: list[tuple[int, Frame]] = []
    refusals: list[Wording] = []
    while not ways or run.turn():
        try:
            ending = once(run)
        except Refused as refusal:
            ending = ()
            refusals.append(refusal.message)
        except LimitExceeded:
            return None
        one_in = prod(sides for sides, _ in run.falls)
        if one_in > MOST_WAYS:
            return None
        ways.append((one_in, ending))
    total = lcm(*{one_in for one_in, _ in ways})
    endings = Counter[Frame]()
    for one_in, ending in ways:
        endings[ending] += total // one_in
    refused = endings.pop((), 0)
    wanted = [result.name for result in action.results]
    return Answer(*_named(action, wanted, _columns(endings, 1 + len(wanted)), refused, total)).with_refusals(refusals)

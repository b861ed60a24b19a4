"""The chances of the answers to some questions about a roll, without going through its dice.

Faces that answer alike are merged, and the tallies of the dice are convolved. Sets and ranks are dealt face by face.
A later question is worked out together with the earlier ones, and held to the answers that they were given.
"""

import operator
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, groupby, repeat
from math import comb, prod
from typing import Literal, NamedTuple

from ..expressions.lists import checked_count, die_showing, marks_of
from ..expressions.terms import Suffix
from ..expressions.types import Die, Matching, Value
from ..messages import BadCall
from ..runtime.run import Evaluator, Run
from .like_dice import Handful, Lot
from .terms import worth
from .weights import Budget, Weights, added, bound, certain, crossed, is_dense, mapped, repeated

History = tuple[Die, ...]
"""A die as it was rolled, and after each reroll."""
Measured = tuple[Value, ...]
"""For each question, what some dice come to; None where they do not count."""
BASE, MOST_PACKED = 10**12 + 39, 10**5
"""Small whole sums are the digits of one integer. With a power of two for a base, their hashes would collide."""
JOINS: dict[str, Callable[[Value, Value], Value]] = {
    "sum": operator.add,
    "lowest": min,
    "highest": max,
}


class View(NamedTuple):
    """Some dice of a roll: as they are after so many `rerolls`, and perhaps as sets, or only the best or the rest."""

    rerolls: int = 0
    part: Literal["", "sets", "best", "rest"] = ""
    rank: "Measure | None" = None
    number: int = 0


class Measure(NamedTuple):
    """Something to be worked out for each member of a view."""

    view: View
    function: Evaluator
    args: tuple[Value, ...]

    def of(self, run: Run, member: Value) -> Value:
        return self.function(run, member, *self.args)


class Question(NamedTuple):
    verb: str
    measure: Measure
    term: int | None = None
    """If it is about the dice of only one."""


class Unseen(NamedTuple):
    """A roll, of which no more is known than some answers."""

    terms: tuple[tuple[Lot, ...], ...]
    rerolls: tuple[Measure, ...] = ()
    asked: tuple[Question, ...] = ()
    answers: Measured = ()


def _joined(verb: str, first: Value, second: Value) -> Value:
    if first is None or (isinstance(second, BadCall) and verb != "first"):
        return second
    return first if second is None or isinstance(first, BadCall) or verb == "first" else JOINS[verb](first, second)


def _worth(run: Run, die: Die, suffixes: Sequence[Suffix]) -> int:
    return worth(suffixes, [die.face])


def unseen(handfuls: Sequence[Handful]) -> Unseen:
    read = [(place, each) for place, each in enumerate(handfuls) if each.value is not None]
    asked = tuple(Question("sum", Measure(View(), _worth, (each.suffixes,)), place) for place, each in read)
    return Unseen(tuple(each.lots for each in handfuls), (), asked, tuple(each.value for _, each in read))


def rolled_again(die: Die, budget: Budget) -> Weights:
    """What a die becomes when it is rolled again."""
    budget.spend(die.sides)
    marks = marks_of(die.sides, die.own)
    return mapped(
        Weights(dict.fromkeys(range(die.sides), 1), die.sides),
        lambda at: die_showing(marks[at], die.sides, die.own),
        budget,
    )


def answers(roll: Unseen, questions: tuple[Question, ...], budget: Budget) -> Weights:
    known, key = budget.known.setdefault(answers, {}), (roll.terms, roll.rerolls, roll.asked + questions)
    if (key, roll.answers) not in known:
        joint, earlier = (inquiry := Inquiry(*key, budget)).joint(), len(roll.asked)
        budget.failures.update(inquiry.failures.values())
        for found, weight in joint.of.items():
            given = known.get((key, found[:earlier])) or known.setdefault((key, found[:earlier]), Weights({}, 0))
            given.of[found[earlier:]] = weight
            given.total += weight
    for found in known[key, roll.answers].of if budget.failures else ():
        for failure in budget.failures.intersection(found):
            raise failure
    return known[key, roll.answers]


class Inquiry:
    """A tally is an integer that packs some sums; or, if there are other questions, that and a tuple for those."""

    def __init__(
        self, terms: Sequence[Sequence[Lot]], rerolls: Sequence[Measure], questions: Sequence[Question], budget: Budget
    ) -> None:
        self.questions, self.budget, self.rerolls = questions, budget, rerolls
        self.failures: dict[str, BadCall] = {}
        self.ranking = next((each.measure.view for each in questions if each.measure.view.part), None)
        lots = [(place, lot) for place, term in enumerate(terms) for lot in term if lot.number]
        self.numbers = tuple(lot.number for _, lot in lots)
        self.dice = [self._measured(place, lot) for place, lot in lots]
        found = [each for die in self.dice for _, *parts in die.of for each in parts]
        self.packed = [
            place
            for place, each in enumerate(questions)
            if each.verb == "sum"
            and each.measure.view.part != "sets"
            and all(
                (value := part[place]) is None or (type(value) is int and abs(value) < MOST_PACKED) for part in found
            )
        ]
        self.others = [place for place in range(len(questions)) if place not in self.packed]
        self.join = self._joiner() if self.others else operator.add
        self.nothing = self._tally((None,) * len(questions))

    def _measured(self, term: int, lot: Lot) -> Weights:
        """One die's rank, and what it comes to if it is among the best, and if it is not."""
        budget, run, ranking = self.budget, self.budget.run, self.ranking
        histories = mapped(lot.one(), lambda die: (die,), budget)
        for test in self.rerolls:
            histories = bound(histories, partial(self._rerolled, test), budget)
        budget.spend(len(histories.of) * 3 * len(self.questions))

        def measured(history: History, part: str) -> Measured:
            return tuple([
                self._tried(measure, history[measure.view.rerolls])
                if measure.view.part in ("", part) and only in (None, term)
                else None
                for _, measure, only in self.questions
            ])  # fmt: skip

        def ranked(history: History) -> Value:
            if ranking is None:
                return None, measured(history, "")
            die = history[ranking.rerolls]
            if ranking.rank is None:
                return (die.face, die.symbols), measured(history, "")
            return ranking.rank.of(run, die).key, measured(history, "best"), measured(history, "rest")

        return mapped(histories, ranked, budget)

    def _tried(self, measure: Measure, member: Value) -> Value:
        """An error is tallied like a value, since the face may be one that the question never meets."""
        try:
            return measure.of(self.budget.run, member)
        except BadCall as error:
            return self.failures.setdefault(str(error), error)

    def _rerolled(self, test: Measure, history: History) -> Weights:
        die = history[test.view.rerolls]
        after = rolled_again(die, self.budget) if test.of(self.budget.run, die) else certain(die)
        return Weights({(*history, each): weight for each, weight in after.of.items()}, after.total)

    def _tally(self, measured: Measured) -> Value:
        sums = sum((measured[place] or 0) * BASE**digit for digit, place in enumerate(self.packed))
        return (sums, tuple([measured[place] for place in self.others])) if self.others else sums

    def _joiner(self) -> Callable[[Value, Value], Value]:
        joins = [partial(_joined, self.questions[place].verb) for place in self.others]

        @cache
        def others(first: Measured, second: Measured) -> Measured:
            self.budget.spend(1 + len(joins) / 2)
            return tuple([join(a, b) for join, a, b in zip(joins, first, second, strict=True)])

        return lambda first, second: (first[0] + second[0], others(first[1], second[1]))

    def _answers(self, tally: Value) -> Measured:
        sums, others = tally if self.others else (tally, ())
        found: list[Value] = [None] * len(self.questions)
        for place in self.packed:
            sums, digit = divmod(sums + BASE // 2, BASE)
            found[place] = digit - BASE // 2
        for place, value in zip(self.others, others, strict=True):
            found[place] = value or 0 if self.questions[place].verb == "sum" else value
        return tuple(found)

    def joint(self) -> Weights:
        tallies = self._dealt(self.ranking) if self.ranking else self._convolved()
        self.budget.spend(len(tallies.of) * len(self.questions) / 2)
        return mapped(tallies, self._answers, self.budget)

    def _convolved(self) -> Weights:
        budget, result = self.budget, certain(self.nothing)
        for die, number in zip(self.dice, self.numbers, strict=True):
            die = mapped(die, lambda found: self._tally(found[1]), budget)
            if is_dense(die):
                result = added(result, repeated(die, number, budget), budget)
                continue
            for left in range(number, 0, -1):
                budget.foresee(left * len(result.of) * len(die.of) / 2)
                result = crossed(result, die, self.join, budget, cost=2 if self.others else 1)
        return result

    def _dealt(self, ranking: View) -> Weights:
        """A state is how many dice of each lot are left, how many are in the set or among the best, and the tally."""
        faces: list[Value] = [
            (*found, lot, weight) for lot, die in enumerate(self.dice) for found, weight in die.of.items()
        ]
        faces.sort(key=lambda face: face[0], reverse=True)
        last = {face[-2]: face for face in faces}
        states: dict[Value, int] = {(self.numbers, 0, self.nothing): 1}
        most = checked_count(ranking.number)
        for rank, alike in groupby(faces, lambda face: face[0]):
            for face in alike:
                _, *parts, lot, weight = face
                room = (most if rank[0] else 0) if ranking.rank else sum(self.numbers)
                states = self._with_face(states, lot, weight, [*map(self._tally, parts)], room, face is last[lot])
            if not ranking.rank:
                states = self._with_set(states, *rank)
        total = prod(die.total**number for die, number in zip(self.dice, self.numbers, strict=True))
        return mapped(Weights(states, total), lambda state: state[2], self.budget)

    def _with_face(
        self, states: dict[Value, int], lot: int, weight: int, tallies: Sequence[Value], room: int, is_last: bool
    ) -> dict[Value, int]:
        """Any number of a lot's dice may show it. They count as the first tally until so many are counted."""
        join, after, number = self.join, dict[Value, int](), self.numbers[lot]
        self.budget.spend(2 * number)
        self.budget.multiply(3 * len(states) * (1 if is_last else 2 + number // 2), *[2 * sum(self.numbers)] * 2)
        inside, outside = (
            [*accumulate(repeat(each, number), join, initial=self.nothing)] for each in (tallies[0], tallies[-1])
        )

        @cache
        def moves(left: tuple[int, ...], counted: int) -> list[Value]:
            self.budget.multiply(6 * left[lot], bits := left[lot] * (1 + weight.bit_length()), bits)
            found = []
            for shown in range(left[lot] * is_last, left[lot] + 1):
                taken = max(0, min(shown, room - counted))
                tally = join(inside[taken], outside[shown - taken])
                rest = (*left[:lot], left[lot] - shown, *left[lot + 1 :])
                found.append(
                    (rest, counted + taken, tally != self.nothing and tally, comb(left[lot], shown) * weight**shown)
                )
            return found

        for (left, counted, tally), ways in states.items():
            for rest, now, more, choices in moves(left, counted):
                state = rest, now, join(tally, more) if more else tally
                after[state] = after.get(state, 0) + ways * choices
        return after

    def _with_set(self, states: dict[Value, int], face: int, symbols: tuple[str, ...]) -> dict[Value, int]:
        @cache
        def tally_of(size: int) -> Value:
            measures = (each.measure for each in self.questions)
            return self._tally(
                tuple(self._tried(each, Matching(face, size, symbols)) if each.view.part else None for each in measures)
            )

        def closed(state: Value) -> Value:
            left, size, tally = state
            return left, 0, self.join(tally, tally_of(size)) if size else tally

        return mapped(Weights(states, 1), closed, self.budget).of

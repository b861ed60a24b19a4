"""The distribution of one dice term, without going through its faces.

Suffixes that treat each die alone change the die, and the sum is a power of it. Keeping and dropping is a window on
the sorted dice, solved face by face. Only a term that mixes the two in another order follows whole sorted pools.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import comb
from operator import add

from ..expressions.terms import SELECTIONS, Suffix, Term
from .weights import Budget, Weights, added, bound, certain, crossed, mapped, mixed, product_cost, repeated, unpacked

Pool = tuple[int, ...]


def term_odds(term: Term, budget: Budget) -> Weights:
    budget.spend(5 + term.sides / 2)
    fresh = fresh_die(term)
    if term.own and term.own.faces:
        fresh = mapped(fresh, lambda mark: term.die(mark).face, budget)
    return SuffixOdds(term, fresh, budget).total() if term.suffixes else repeated(fresh, term.number, budget)


def fresh_die(term: Term) -> Weights:
    return Weights(dict(Counter(term.faces)) if term.own else dict.fromkeys(term.faces, 1), term.sides)


class SuffixOdds:
    def __init__(self, term: Term, fresh: Weights, budget: Budget, in_order: bool = False) -> None:
        """Pools are sorted, unless they are wanted `in_order` as they were rolled."""
        self.term, self.in_order = term, in_order
        self.budget = budget
        self.fresh = fresh

    def one_die(self) -> tuple[Weights, list[Suffix]]:
        """After the first suffixes that leave it one die; and the other suffixes."""
        die, suffixes = self.fresh, list(self.term.suffixes)
        while suffixes and suffixes[0].operation in ("ro", "rr", "!!"):
            die = self._changed(die, suffixes.pop(0))
        return die, suffixes

    def total(self) -> Weights:
        count, budget, (die, suffixes) = self.term.number, self.budget, self.one_die()
        operations = [suffix.operation for suffix in suffixes]
        if operations == ["cs"]:
            return repeated(mapped(die, lambda face: int(suffixes[0].passes(face)), budget), count, budget)
        if SELECTIONS.isdisjoint(operations):
            return repeated(bound(die, self._worth(suffixes), budget) if suffixes else die, count, budget)
        if not SELECTIONS.issuperset(operations[:-1]) or operations[-1] not in (*SELECTIONS, "cs"):
            return mapped(self.pools(die, suffixes), partial(worth, suffixes), budget)
        score: Callable[[int], int] = suffixes.pop().passes if operations[-1] == "cs" else int
        kept = range(count)
        for suffix in suffixes:
            kept = kept[slice(*suffix.window(len(kept)))]
        return window_sum(die, count, kept, score, budget) if kept else certain(0)

    def _changed(self, die: Weights, suffix: Suffix) -> Weights:
        """A die after a suffix that leaves it one die."""
        staying, passing = split(die, suffix)
        if not passing.of:
            return die
        if suffix.operation == "!!":
            return self._either(staying, added(passing, self._chain(suffix, certain), self.budget))
        again, chance = (
            self.fresh.of if suffix.operation == "ro" else split(self.fresh, suffix)[0].of,
            sum(passing.of.values()),
        )
        return self._either(
            staying, Weights({face: chance * each for face, each in again.items()}, die.total * sum(again.values()))
        )

    def _depth(self, suffix: Suffix) -> int:
        """How many more dice an explosion is followed for."""
        again, depth = sum(split(self.fresh, suffix)[1].of.values()) / self.fresh.total, 1
        while again ** (depth + 1) * self.term.number > self.budget.tolerance:
            self.budget.spend(1)
            depth += 1
        return depth

    def _chain(self, suffix: Suffix, worth: Callable[[int], Weights]) -> Weights:
        """What an explosion adds: a fresh die, and another for as long as they pass."""
        budget = self.budget
        stop, go_on = (bound(part, worth, budget) for part in split(self.fresh, suffix))
        chain = stop
        for _ in range(self._depth(suffix) - 1 if go_on.of else 0):
            chain = self._either(stop, added(go_on, chain, budget))
        return chain

    def _either(self, first: Weights, second: Weights) -> Weights:
        return mixed([(1, first), (1, second)], 1, self.budget)

    def _worth(self, suffixes: Sequence[Suffix]) -> Callable[[int], Weights]:
        """What a die that shows a face comes to add to the total, through suffixes that neither keep nor drop."""
        if not suffixes:
            return certain
        suffix, later, budget = suffixes[0], cache(self._worth(suffixes[1:])), self.budget
        if suffix.operation == "cs":
            return lambda face: certain(int(suffix.passes(face)))
        if suffix.operation == "!":
            chain = self._chain(suffix, later)
            return lambda face: added(later(face), chain, budget) if suffix.passes(face) else later(face)
        return lambda face: bound(self._changed(certain(face), suffix), later, budget)

    def pools(self, die: Weights, suffixes: Sequence[Suffix]) -> Weights:
        """The faces that are kept."""
        budget, pools = self.budget, certain(())
        explodes = bool(suffixes) and suffixes[0].operation == "!"
        trim, single = _trimmer(suffixes[explodes:]), mapped(die, lambda face: (face,), budget)
        if explodes:
            single, suffixes = bound(die, self._grown(suffixes[0], trim), budget), suffixes[1:]
        for _ in range(self.term.number):
            pools = self._joined(pools, single, trim)
        for place, suffix in enumerate(suffixes):
            if suffix.operation != "cs":
                pools = self._after(pools, suffix, _trimmer(suffixes[place + 1 :]))
        return pools

    def _after(self, pools: Weights, suffix: Suffix, trim: Callable[[Pool], Pool]) -> Weights:
        if suffix.operation in SELECTIONS:
            return mapped(pools, partial(_selected, suffix), self.budget)
        grown = cache(self._grown(suffix, trim))

        def regrow(pool: Pool) -> Weights:
            result = certain(())
            for face in pool:
                result = self._joined(result, grown(face), trim)
            return result

        return bound(pools, regrow, self.budget)

    def _grown(self, suffix: Suffix, trim: Callable[[Pool], Pool]) -> Callable[[int], Weights]:
        """The dice that one die becomes."""
        if suffix.operation != "!":
            return lambda face: mapped(self._changed(certain(face), suffix), lambda value: (value,), self.budget)
        stop, go_on = (mapped(part, lambda face: (face,), self.budget) for part in split(self.fresh, suffix))
        chain = stop
        for _ in range(self._depth(suffix) - 1 if go_on.of else 0):
            chain = self._either(stop, self._joined(go_on, chain, trim))
        return lambda face: self._joined(certain((face,)), chain, trim) if suffix.passes(face) else certain((face,))

    def _joined(self, first: Weights, second: Weights, trim: Callable[[Pool], Pool]) -> Weights:
        size = max(map(len, first.of), default=0) + max(map(len, second.of), default=0)
        join = add if self.in_order else lambda a, b: trim(tuple(sorted(a + b)))
        return crossed(first, second, join, self.budget, cost=4 + size // 6)


def worth(suffixes: Sequence[Suffix], faces: Iterable[int]) -> int:
    """What the faces that a term keeps come to."""
    return sum(map(suffixes[-1].passes, faces) if suffixes and suffixes[-1].operation == "cs" else faces)


def _selected(suffix: Suffix, pool: Pool) -> Pool:
    places = sorted(range(len(pool)), key=pool.__getitem__)[slice(*suffix.window(len(pool)))]
    return tuple([pool[place] for place in sorted(places)])


def split(die: Weights, suffix: Suffix) -> tuple[Weights, Weights]:
    """The faces that fail a suffix's test, and those that pass it."""
    parts = Weights({}, die.total), Weights({}, die.total)
    for face, weight in die.of.items():
        parts[suffix.passes(face)].of[face] = weight
    return parts


def _trimmer(suffixes: Sequence[Suffix]) -> Callable[[Pool], Pool]:
    """Dice that the next suffix is sure to drop can be forgotten early."""
    if suffixes and suffixes[0].operation in ("kh", "kl"):
        return lambda pool: pool[slice(*suffixes[0].window(len(pool)))]
    return lambda pool: pool


def window_sum(die: Weights, count: int, kept: range, score: Callable[[int], int], budget: Budget) -> Weights:
    """The total score of the dice whose places, lowest first, are in `kept`.

    Faces are dealt out from the end nearer to the window. `dealt[n]` holds the ways in which n dice can show the faces
    so far, by their score, packed into one integer. The face that fills the window ends it: the other dice no longer
    matter, and are only counted.
    """
    downward = count - kept.start < kept.stop
    skipped, filled = (count - kept.stop, count - kept.start) if downward else (kept.start, kept.stop)
    lowest, highest = min(map(score, die.of)), max(map(score, die.of))
    width = count * die.total.bit_length() // 8 + 1
    size = 8 * width * ((highest - lowest) * len(kept) + 1)
    each_face = filled * (filled * (1 + product_cost(size, filled * 4) / 3) + product_cost(size, 8 * width) / 2)
    budget.spend(len(die.of) * each_face + filled * size / 800)
    dealt, result, later = [1] + [0] * (filled - 1), 0, sum(die.of.values())
    # Scores are measured from the end that is dealt first, which keeps the integers short for longer.
    origin, sign = (highest, -1) if downward else (lowest, 1)
    spare = count - filled
    choices = [(used, max(used, skipped), comb(count, used), comb(count - used - 1, spare)) for used in range(filled)]
    for face in sorted(die.of, reverse=downward):
        weight, shift = die.of[face], 8 * width * abs(score(face) - origin)
        remaining, later = later, later - weight
        # The ways in which the dice that are not used can fill the window, from those for one die fewer.
        filling, just_short = remaining**spare, later ** (spare + 1)
        for used, start, of_all, of_the_rest in reversed(choices):
            filling, just_short = remaining * filling - of_the_rest * just_short, just_short * weight
            if ways := dealt[used]:
                result += ways * (of_all * filling) << shift * (filled - start)
                for total in range(used + 1, filled):
                    more = ways * (comb(total, used) * weight ** (total - used))
                    dealt[total] += more << shift * (total - start) if total > start else more
    scores = unpacked(result, width, 0)
    return Weights({origin * len(kept) + sign * each: ways for each, ways in scores.items()}, die.total**count)

"""The distribution of one dice term, without going through its faces.

Suffixes that treat each die alone change the die, and the sum is a power of it. Keeping and dropping is a window on
the sorted dice, solved face by face. Only a term that mixes the two in another order follows whole sorted pools.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import comb, log2
from operator import add

from ..expressions.terms import SELECTIONS, Suffix, Term
from .weights import Budget, Weights, added, bound, certain, crossed, mapped, mixed, product_cost, repeated, unpacked

Pool = tuple[int, ...]
ADDING_DICE = ("!", "xo")


def term_odds(term: Term, budget: Budget) -> Weights:
    """Return the distribution of a term's value."""
    budget.spend(5 + term.sides / 2)
    fresh = fresh_die(term)
    if term.own and term.own.faces:
        fresh = mapped(fresh, lambda mark: term.die(mark).face, budget)
    return SuffixOdds(term, fresh, budget).total() if term.suffixes else repeated(fresh, term.number, budget)


def fresh_die(term: Term) -> Weights:
    """Return the distribution of the marks of one of a term's dice, before any suffix."""
    return Weights(dict(Counter(term.faces)) if term.own else dict.fromkeys(term.faces, 1), term.sides)


class SuffixOdds:
    """Works out what a term's suffixes make of its `fresh` dice.

    Pools are sorted, unless they are wanted `in_order` as they were rolled.
    """

    def __init__(self, term: Term, fresh: Weights, budget: Budget, in_order: bool = False) -> None:
        self.term = term
        self.in_order = in_order
        self.budget = budget
        self.fresh = fresh

    def one_die(self) -> tuple[Weights, list[Suffix]]:
        """Return a die after the first suffixes that leave it one die, and the suffixes that remain."""
        die = self.fresh
        suffixes = list(self.term.suffixes)
        while suffixes and suffixes[0].operation in ("ro", "rr", "!!"):
            die = self._changed(die, suffixes.pop(0))
        return die, suffixes

    def total(self) -> Weights:
        """Return the distribution of the term's value, by the quickest method that its suffixes allow."""
        count = self.term.number
        budget = self.budget
        die, suffixes = self.one_die()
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
        """Return a die after a suffix that leaves it one die."""
        staying, passing = split(die, suffix)
        if not passing.of:
            return die
        if suffix.operation == "!!":
            return self._either(staying, added(passing, self._chain(suffix, certain), self.budget))
        again = self.fresh.of if suffix.operation == "ro" else split(self.fresh, suffix)[0].of
        chance = sum(passing.of.values())
        rerolled = Weights({face: chance * weight for face, weight in again.items()}, die.total * sum(again.values()))
        return self._either(staying, rerolled)

    def _depth(self, suffix: Suffix) -> int:
        """Return how many more dice an explosion is followed for."""
        _, passing = split(self.fresh, suffix)
        again = sum(passing.of.values()) / self.fresh.total
        depth = 1
        while again ** (depth + 1) * self.term.number > self.budget.tolerance:
            self.budget.spend(1)
            depth += 1
        return depth

    def _chain(self, suffix: Suffix, worth: Callable[[int], Weights]) -> Weights:
        """Return what an explosion adds: the `worth` of a fresh die, and of another for as long as they pass."""
        budget = self.budget
        if suffix.operation == "xo":
            return bound(self.fresh, worth, budget)
        stop, go_on = (bound(part, worth, budget) for part in split(self.fresh, suffix))
        chain = stop
        for _ in range(self._depth(suffix) - 1 if go_on.of else 0):
            chain = self._either(stop, added(go_on, chain, budget))
        return chain

    def _either(self, first: Weights, second: Weights) -> Weights:
        """Return two parts of one distribution, put together."""
        return mixed([(1, first), (1, second)], 1, self.budget)

    def _worth(self, suffixes: Sequence[Suffix]) -> Callable[[int], Weights]:
        """Return a function from a face to what it adds to the total, through suffixes that neither keep nor drop."""
        if not suffixes:
            return certain
        suffix = suffixes[0]
        later = cache(self._worth(suffixes[1:]))
        budget = self.budget
        if suffix.operation == "cs":
            return lambda face: certain(int(suffix.passes(face)))
        if suffix.operation in ADDING_DICE:
            chain = self._chain(suffix, later)
            return lambda face: added(later(face), chain, budget) if suffix.passes(face) else later(face)
        return lambda face: bound(self._changed(certain(face), suffix), later, budget)

    def pools(self, die: Weights, suffixes: Sequence[Suffix]) -> Weights:
        """Return the distribution of the tuples of faces that are kept after some suffixes."""
        budget = self.budget
        single = mapped(die, lambda face: (face,), budget)
        if suffixes and suffixes[0].operation in ADDING_DICE:
            explosion, *suffixes = suffixes
            single = bound(die, self._grown(explosion, _trimmer(suffixes)), budget)
        trim = _trimmer(suffixes)
        pools = certain(())
        for _ in range(self.term.number):
            pools = self._joined(pools, single, trim)
        for place, suffix in enumerate(suffixes):
            if suffix.operation != "cs":
                pools = self._after(pools, suffix, _trimmer(suffixes[place + 1 :]))
        return pools

    def _after(self, pools: Weights, suffix: Suffix, trim: Callable[[Pool], Pool]) -> Weights:
        """Return the distribution of the pools after one more suffix."""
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
        """Return a function from a face to the distribution of the pool that a suffix makes of that one die."""
        if suffix.operation not in ADDING_DICE:
            return lambda face: mapped(self._changed(certain(face), suffix), lambda value: (value,), self.budget)
        stop, go_on = (mapped(part, lambda face: (face,), self.budget) for part in split(self.fresh, suffix))
        chain = self._either(stop, go_on) if suffix.operation == "xo" else stop
        for _ in range(self._depth(suffix) - 1 if go_on.of and suffix.operation == "!" else 0):
            chain = self._either(stop, self._joined(go_on, chain, trim))
        return lambda face: self._joined(certain((face,)), chain, trim) if suffix.passes(face) else certain((face,))

    def _joined(self, first: Weights, second: Weights, trim: Callable[[Pool], Pool]) -> Weights:
        """Return the distribution of two pools put together."""
        size = max(map(len, first.of), default=0) + max(map(len, second.of), default=0)
        join = add if self.in_order else lambda a, b: trim(tuple(sorted(a + b)))
        return crossed(first, second, join, self.budget, cost=4 + size // 6)


def worth(suffixes: Sequence[Suffix], faces: Iterable[int]) -> int:
    """Return what the faces that a term keeps come to: their sum, or with `cs` how many pass."""
    return sum(map(suffixes[-1].passes, faces) if suffixes and suffixes[-1].operation == "cs" else faces)


def _selected(suffix: Suffix, pool: Pool) -> Pool:
    """Return the dice of a pool that a keep or a drop leaves, in the order that they were in."""
    places = sorted(range(len(pool)), key=pool.__getitem__)[slice(*suffix.window(len(pool)))]
    return tuple([pool[place] for place in sorted(places)])


def split(die: Weights, suffix: Suffix) -> tuple[Weights, Weights]:
    """Return the faces that fail a suffix's test, and those that pass it."""
    failing = Weights({}, die.total)
    passing = Weights({}, die.total)
    for face, weight in die.of.items():
        part = passing if suffix.passes(face) else failing
        part.of[face] = weight
    return failing, passing


def _trimmer(suffixes: Sequence[Suffix]) -> Callable[[Pool], Pool]:
    """Return a function that forgets early the dice of a sorted pool that the next suffix is sure to drop."""
    if suffixes and suffixes[0].operation in ("kh", "kl"):
        return lambda pool: pool[slice(*suffixes[0].window(len(pool)))]
    return lambda pool: pool


def window_sum(die: Weights, count: int, kept: range, score: Callable[[int], int], budget: Budget) -> Weights:
    """Return the distribution of the total score of the dice whose places, lowest first, are in `kept`.

    Faces are dealt out from the end nearer to the window. `dealt[n]` holds the ways in which n dice can show the faces
    so far, by their score, packed into one integer. The face that fills the window ends it: the other dice no longer
    matter, and are only counted.
    """
    downward = count - kept.start < kept.stop
    skipped, filled = (count - kept.stop, count - kept.start) if downward else (kept.start, kept.stop)
    lowest, highest = min(map(score, die.of)), max(map(score, die.of))
    width = int(count * log2(die.total) + 2) // 8 + 1  # Bytes for all the ways, with bits to spare for rounding.
    size = 8 * width * ((highest - lowest) * len(kept) + 1)
    each_face = filled * (filled * (1 + product_cost(size, filled * 4) / 3) + product_cost(size, 8 * width) / 2)
    budget.spend(len(die.of) * each_face + filled * size / 800)
    dealt = [1] + [0] * (filled - 1)
    result = 0
    later = sum(die.of.values())  # The weight of the faces that have yet to be dealt.
    # Scores are measured from the end that is dealt first, which keeps the integers short for longer.
    origin, sign = (highest, -1) if downward else (lowest, 1)
    spare = count - filled
    choices = [(used, max(used, skipped), comb(count, used), comb(count - used - 1, spare)) for used in range(filled)]
    for face in sorted(die.of, reverse=downward):
        weight = die.of[face]
        shift = 8 * width * abs(score(face) - origin)
        remaining = later
        later -= weight
        # The ways in which the dice that are not used can fill the window, from those for one die fewer.
        filling = remaining**spare
        just_short = later ** (spare + 1)
        for used, start, of_all, of_the_rest in reversed(choices):
            filling = remaining * filling - of_the_rest * just_short
            just_short *= weight
            result += dealt[used] * (of_all * filling) << shift * (filled - start)
        # Any of the n dice may show this face, in comb(n, k) ways for k of them. As in Pascal's triangle, that comes of
        # adding each entry to the next, again and again. Each such step is one more die, which scores unless skipped.
        for first_changed in range(1, filled):
            for used in range(filled - 1, first_changed - 1, -1):
                ways = dealt[used - 1] if weight == 1 else dealt[used - 1] * weight  # Even by 1, it would be copied.
                dealt[used] += ways << shift if used > skipped else ways
    scores = unpacked(result, width, 0)
    return Weights({origin * len(kept) + sign * offset: ways for offset, ways in scores.items()}, die.total**count)

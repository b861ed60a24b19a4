"""Solves `repeat` as a Markov chain, whose states are the values that one run carries to the next.

The states are explored first. If they have no cycle, the chain is run round by round until it has ended. If they have
one, states are eliminated, which is exact too. If there seems to be no end to them, or the runs of a cycle are counted,
it is run until the chance of going on is within the tolerance.
"""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import cache
from graphlib import CycleError, TopologicalSorter
from math import lcm
from typing import Any, NamedTuple

from ..messages import BadCall, M
from .weights import Budget, Weights, mixed

ABANDONED = object()
"""Stands for the ending of an action that was refused on the way."""
MOST_STATES = 5_000
LoopState = tuple[Any, ...]


class Transition(NamedTuple):
    """Where one run can lead: to an ending, or to another state."""

    endings: Weights
    onward: Weights


def looped(
    once: Callable[[LoopState], Weights],
    first: LoopState,
    carried: Sequence[int],
    counted: bool,
    budget: Budget,
) -> Weights:
    """Return the distribution of a loop's outputs, with the number of runs after them if that is `counted`.

    `once` takes a state to the distribution of the tuples of whether to go on, the outputs, and the carried values.
    `carried` has the places in a state to which those values go.
    """

    @cache
    def move(state: LoopState) -> Transition:
        ran = once(state)
        result = Transition(Weights({}, ran.total), Weights({}, ran.total))
        for ending, weight in ran.of.items():
            if ending is ABANDONED:
                side = result.endings.of
                key = ending
            elif ending[0]:
                changes = dict(zip(carried, ending[len(ending) - len(carried) :], strict=True))
                side = result.onward.of
                key = tuple([changes.get(place, value) for place, value in enumerate(state)])
            else:
                side = result.endings.of
                key = ending[1 : len(ending) - len(carried)]
            side[key] = side.get(key, 0) + weight
        return result

    graph = _explored(move, first, min(MOST_STATES, budget.limits.work // 500))
    try:
        TopologicalSorter(graph or {}).prepare()
    except CycleError:
        assert graph
        solved = _eliminated({state: move(state) for state in graph}, first, budget)
        if not counted:
            return solved
        graph = None
    return _round_by_round(move, first, counted, 0 if graph else budget.tolerance, budget)


def _explored(
    move: Callable[[LoopState], Transition], first: LoopState, most: int
) -> dict[LoopState, Collection[LoopState]] | None:
    """Return each state's successors, or None if there seems to be no end to the states."""
    graph: dict[LoopState, Collection[LoopState]] = {}
    waiting = [first]
    for state in waiting:
        if state not in graph:
            graph[state] = move(state).onward.of
            waiting += graph[state]
            if len(graph) > most:
                return None
    return graph


def _round_by_round(
    move: Callable[[LoopState], Transition], first: LoopState, counted: bool, tolerance: float, budget: Budget
) -> Weights:
    """Return the endings from running a chain until the chance of going on is no more than `tolerance`."""
    states = Weights({first: 1}, 1)
    finished = []
    count = 0
    while states.of and (not tolerance or sum(states.of.values()) / states.total > tolerance):
        count += 1
        moves = [(weight, move(state)) for state, weight in states.of.items()]
        ended = mixed([(weight, transition.endings) for weight, transition in moves], states.total, budget)
        if counted:
            with_count = {key if key is ABANDONED else (*key, count): weight for key, weight in ended.of.items()}
            ended = Weights(with_count, ended.total)
        finished.append((1, ended))
        states = mixed([(weight, transition.onward) for weight, transition in moves], states.total, budget)
    return mixed(finished, 1, budget)


def _eliminated(moves: dict[LoopState, Transition], first: LoopState, budget: Budget) -> Weights:
    """Return the endings from removing states one by one, and passing their chances on, until only the first is left.

    A state's row has the chance of each place that it leads to, keyed by whether that is an ending and which it is.
    """
    rows = {
        state: {
            (ends, key): Fraction(weight, part.total)
            for ends, part in ((True, move.endings), (False, move.onward))
            for key, weight in part.of.items()
        }
        for state, move in moves.items()
    }
    for state in reversed(moves):
        row = rows.pop(state)
        leaves = 1 - row.pop((False, state), Fraction(0))
        if not leaves:
            raise BadCall(M("this can repeat for ever"), M("give it an outcome that ends the repeat"))
        row = {key: chance / leaves for key, chance in row.items()}
        budget.spend(len(rows) / 4)
        for other in rows.values():
            if through := other.pop((False, state), None):
                bits = through.denominator.bit_length()
                budget.multiply(20 * len(row), bits, bits)
                for key, chance in row.items():
                    other[key] = other.get(key, 0) + through * chance
    total = lcm(*(chance.denominator for chance in row.values()))
    return Weights({key: int(chance * total) for (_, key), chance in row.items()}, total)

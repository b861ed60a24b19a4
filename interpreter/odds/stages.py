"""Moves a whole set of frames through one part of an action."""

from collections.abc import Callable, Sequence
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple

from ..files.yaml_tree import Origin
from ..messages import BadCall
from ..rolling.run import Closure, Frame
from ..ruleset.model import OUTCOME, RUN
from .expressions import Spread
from .loops import ABANDONED
from .weights import Budget, Weights

Members = list[tuple[Frame, int]]
"""Frames, each with its weight."""


class Stage(NamedTuple):
    """It runs `closure` on each frame, or else splits it by what `spread` gives for `writes`."""

    origin: Origin
    reads: set[int]
    writes: tuple[int, ...]
    cost: int
    closure: Closure | None = None
    spread: Spread | None = None
    may_skip: bool = False
    """Whether it can leave its slot as it was."""
    live: frozenset[int] = frozenset()
    """The slots that are read after it."""


def key_of(slots: Sequence[int] | set[int] | frozenset[int]) -> Callable[[Frame], Any]:
    return itemgetter(OUTCOME, *(slot for slot in slots if slot != RUN))


class Pipeline:
    def __init__(self, stages: Sequence[Stage]) -> None:
        self.stages = []
        waiting = list(stages)
        while waiting:
            stage = _fused(waiting) if waiting[0].spread else waiting.pop(0)
            merges = waiting and not stage.live.issuperset(stage.reads)
            self.stages.append((stage, key_of(stage.reads), key_of(stage.live) if merges else None))

    def advance(self, members: Members, budget: Budget) -> tuple[Members, int, int]:
        """The frames afterwards, the weight of those that were refused, and by how much the denominator has grown."""
        refused, total = 0, 1
        for stage, alike_before, alike_after in self.stages:
            before = len(members)
            budget.spend(before * stage.cost)
            try:
                if closure := stage.closure:
                    for f, _ in members:
                        closure(f)
                else:
                    members, lost, common = _split(members, stage, alike_before, budget, total)
                    refused, total = refused * common + lost, total * common
            except BadCall as error:
                if not error.place and not error.input:
                    error.place = f"{stage.origin.file}:{stage.origin.line}"
                raise
            if alike_after and before > 1:
                members = _merged(members, alike_after)
        return members, refused, total


def _fused(waiting: list[Stage]) -> Stage:
    """Takes a roll off the list, with the steps that use it up, so that its faces never split a frame."""
    first = waiting.pop(0)
    following = next((place for place, each in enumerate(waiting) if each.spread), len(waiting))
    own = sum(each.origin is first.origin for each in waiting[:following])
    ends = (place + 1 for place in range(following) if waiting[place].live.isdisjoint(first.writes))
    length = 0 if first.live.isdisjoint(first.writes) else next(ends, own)
    group, waiting[:] = [first, *waiting[:length]], waiting[length:]
    written = {slot for each in group for slot in each.writes}
    writes, spread, closures = (
        tuple(written & group[-1].live),
        first.spread,
        [each.closure for each in group[1:] if each.closure],
    )
    if set(writes) == set(first.writes) and not closures:
        return first
    assert spread
    skips = any(each.may_skip for each in group[1:])
    pick: Closure = itemgetter(*writes) if writes else lambda f: None
    cost, slot = sum(each.cost for each in group), first.writes[0] if len(first.writes) == 1 else None

    def together(f: Frame, budget: Budget) -> Weights:
        rolled = spread(f, budget)
        values, total = rolled.of, rolled.total
        budget.multiply(len(values) * (1 + cost), total.bit_length())
        result: dict[Any, int] = {}
        scratch = f.copy()
        for value, weight in values.items():
            if value is not ABANDONED:
                if skips:
                    scratch = f.copy()
                if slot:
                    scratch[slot] = value
                else:
                    _assign(scratch, first.writes, value)
                for closure in closures:
                    closure(scratch)
                value = pick(scratch)
            result[value] = result[value] + weight if value in result else weight
        return Weights(result, total)

    reads = set[int]().union(*(each.reads for each in group)) - written
    return Stage(first.origin, reads, writes, first.cost, spread=together, live=group[-1].live)


def _assign(f: Frame, slots: Sequence[int], values: Any) -> None:
    for place, slot in enumerate(slots):
        f[slot] = values[place]


def _split(
    members: Members, stage: Stage, alike: Callable[[Frame], Any], budget: Budget, total: int
) -> tuple[Members, int, int]:
    """Frames that agree on what a stage reads share its distribution, all through one call."""
    assert stage.spread
    known, spreads, common, size = budget.known.setdefault(stage.spread, {}), [], 1, 0
    for f, _ in members:
        if (found := known.get(inputs := alike(f))) is None:
            found = known[inputs] = stage.spread(f, budget)
        spreads.append(found)
        common, size = lcm(common, found.total), size + len(found.of) * (2 + len(f) // 8)
    budget.multiply(size, total.bit_length(), common.bit_length())
    after, refused, writes = [], 0, stage.writes
    slot = writes[0] if len(writes) == 1 else None
    for place, (f, weight) in enumerate(members):
        weight *= common // spreads[place].total
        for value, each in spreads[place].of.items():
            if value is ABANDONED:
                refused += weight * each
                continue
            copy = f.copy()
            if slot:
                copy[slot] = value
            else:
                _assign(copy, writes, value)
            after.append((copy, weight * each))
    return after, refused, common


def _merged(members: Members, alike: Callable[[Frame], Any]) -> Members:
    merged: dict[Any, tuple[Frame, int]] = {}
    for member in members:
        if (known := merged.setdefault(key := alike(member[0]), member)) is not member:
            merged[key] = known[0], known[1] + member[1]
    return list(merged.values())

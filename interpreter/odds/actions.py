"""The distribution of an action's outcome and results.

The action is run forward on every frame that it can be in at once. A step that rolls splits each frame; a step that
does not is the very closure that `eval` runs. Whenever a slot is read for the last time, frames that differ only in
slots that nothing reads later are merged. Creatures are read and never changed.
"""

from collections.abc import Callable, Collection, Sequence
from math import gcd, lcm
from operator import itemgetter
from typing import Any, NamedTuple

from ..expressions.tree import Node, rolls, slots_read
from ..messages import BadCall, Refused
from ..rolling.closures import weight
from ..rolling.plan import Plan
from ..rolling.program import Program
from ..rolling.run import Closure, Frame, Run
from ..rolling.specialise import Facts, split_inputs
from ..rolling.state import Cast
from ..ruleset.model import OUTCOME, RUN, Action, Call, Step, step_nodes
from .expressions import Spread, Spreader
from .loops import REFUSED, looped
from .weights import Budget, Weights, certain, mixed


class Frames(NamedTuple):
    members: list[tuple[Frame, int]]
    total: int


class Stage(NamedTuple):
    """Part of a step. It runs `closure` on each frame, or else splits it by what `spread` gives for `writes`."""

    step: Step | None
    reads: set[int]
    writes: tuple[int, ...]
    cost: int
    closure: Closure | None = None
    spread: Spread | None = None
    merge_by: Callable[[Frame], Any] | None = None
    unread: bool = False


class Solver:
    """Solvers for a program's actions. They hold compiled rules and no results, so a later call starts afresh."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.spread = Spreader(program.compile)
        self.tallied = Spreader(program.compile, tally=True)
        self._passes: dict[tuple[Plan, tuple[str, ...]], ForwardPass] = {}

    def of(
        self, action: Action, cast: Cast, given: tuple[str, ...], wanted: tuple[str, ...], facts: Facts | None = None
    ) -> "ForwardPass":
        plan = self.program.plan(action, cast, given, facts)
        if (plan, wanted) not in self._passes:
            self._passes[plan, wanted] = ForwardPass(self, plan, wanted)
        return self._passes[plan, wanted]


class ForwardPass:
    """Gives the distribution of the tuple of an action's outcome and its `wanted` results."""

    def __init__(self, solver: Solver, plan: Plan, wanted: Sequence[str]) -> None:
        self.solver = solver
        self.plan = plan
        action = plan.action
        self.results = [plan.results[name] for name in wanted]
        at_end = _reads(*(each.value.node for each in action.results if each.name in wanted))
        self.outcomes, live = [], set() if action.outcomes else at_end
        for outcome, (test, *_) in zip(action.outcomes, plan.outcomes, strict=True):
            stages, needed = self._stages(outcome.steps, at_end | {outcome.forwards})
            self.outcomes.append((test, outcome.name, outcome.forwards, _key(needed), stages))
            live |= needed | (_reads(outcome.when.node) if outcome.when else set())
        self.stages = self._stages(action.steps, live | at_end)[0]
        self.cost = weight(*(each.when.node for each in action.outcomes if each.when)) + len(wanted)

    def run(self, run: Run, cast: Cast, given: Sequence[Any], budget: Budget) -> Weights:
        budget.spend(20 + self.plan.cost)
        parts: list[tuple[int, Weights]] = []
        first = self.plan.prepared(run, cast, given)
        waiting, total = self._advance(Frames([(first, 1)], 1), self.stages, budget, parts)
        budget.spend(len(waiting) * self.cost)
        for test, name, forwards, key, stages in self.outcomes:
            matched: list[tuple[Frame, int]] = []
            others: list[tuple[Frame, int]] = []
            for member in waiting:
                (matched if test is None or test(member[0]) else others).append(member)
            waiting = others
            if matched:
                frames = self._advance(
                    Frames(_merged(matched, key) if stages else matched, total), stages, budget, parts
                )
                parts.append((1, self._ending(frames, name, forwards)))
        if waiting:
            parts.append((1, self._ending(Frames(waiting, total), None, 0)))
        return parts[0][1] if len(parts) == 1 else mixed(parts, 1, budget)

    def _ending(self, frames: Frames, name: str | None, forwards: int) -> Weights:
        endings: dict[Any, int] = {}
        for f, chance in frames.members:
            ending = (f[forwards] if forwards else name, *[result(f) for result in self.results])
            endings[ending] = endings.get(ending, 0) + chance
        return Weights(endings, frames.total)

    def _advance(
        self, frames: Frames, stages: Sequence[Stage], budget: Budget, parts: list[tuple[int, Weights]]
    ) -> Frames:
        for stage in stages:
            try:
                budget.spend(len(frames.members) * stage.cost)
                if closure := stage.closure:
                    for f, _ in frames.members:
                        closure(f)
                else:
                    frames = _split(frames, stage, budget, parts)
            except BadCall as error:
                if stage.step and not error.place and not error.input:
                    error.place = f"{stage.step.origin.file}:{stage.step.origin.line}"
                raise
            if stage.merge_by and len(frames.members) > 1:
                frames = Frames(_merged(frames.members, stage.merge_by), frames.total)
        return frames

    def _stages(self, steps: Sequence[Step], live: set[int]) -> tuple[list[Stage], set[int]]:
        """Works backward from the slots that are read afterwards, and gives those that are read from before."""
        stages: list[Stage] = []
        for step in reversed(steps):
            for stage in reversed(self._parts(step, live)):
                before = live | stage.reads
                unread = live.isdisjoint(stage.writes)
                merges = stages and (before != live or not live.issuperset(stage.writes))
                stages.append(stage._replace(merge_by=_key(live) if merges else None, unread=unread))
                live = before
        return stages[::-1], live

    def _parts(self, step: Step, live: Collection[int]) -> list[Stage]:
        plan, nodes = self.plan, step_nodes(step)
        if step.each:
            return []
        if step.effect:
            step = step._replace(effect=None, say={})
        if not step.call and not any(map(rolls, nodes)):
            return [Stage(step, _reads(*nodes) - {step.slot}, (step.slot,), weight(*nodes), plan.step(step))]
        if step.call:
            writes, spread = self._called(step, step.call, live)
            return [self._guarded(Stage(step, _reads(*nodes), writes, weight(*nodes), spread=spread))]
        assert step.value
        node, writes = step.value.node, (step.slot, step.natural) if step.natural else (step.slot,)
        rolled = (self.solver.tallied if step.natural else self.solver.spread)(node)
        guards = [each.node for each in (step.when, step.otherwise) if each]
        stages = [self._guarded(Stage(step, _reads(node, *guards), writes, weight(*guards), spread=rolled))]
        if step.modifiers or step.then:
            # The rest of the step is an ordinary one that starts from what was rolled.
            start = step.value._replace(node=Node("slot", step.slot))
            rest = step._replace(value=start, natural=0, otherwise=None)
            later = step_nodes(rest)
            stages.append(Stage(step, _reads(*later), (step.slot,), weight(*later), plan.step(rest)))
        return stages

    def _guarded(self, stage: Stage) -> Stage:
        step, spread, writes = stage.step, stage.spread, stage.writes
        assert step and spread
        if not step.when:
            return stage
        when, skip, pick = self.plan.formula(step.when), self.plan.skipped(step), itemgetter(*writes)

        def guarded(f: Frame, budget: Budget) -> Weights:
            if when(f):
                return spread(f, budget)
            skip(f)
            return certain(pick(f))

        return stage._replace(spread=guarded)

    def _called(self, step: Step, call: Call, live: Collection[int]) -> tuple[tuple[int, ...], Spread]:
        outputs = [(name, slot) for name, slot in call.outputs if slot in live]
        counted = step.verb == "repeat" and call.counter in live and bool(call.counter)
        writes = (step.slot, *(slot for _, slot in outputs), *[call.counter] * counted)
        program, cast_of = self.solver.program, self.plan.cast_of(step)
        action = program.ruleset.action(call.action)
        varying, facts = (dict(call.inputs), None) if step.verb == "repeat" else split_inputs(action, call.inputs)
        inputs, names = [program.compile(node) for node in varying.values()], tuple(varying)
        wanted = (*(name for name, _ in outputs), *call.carry)

        def call_it(f: Frame, budget: Budget) -> Weights:
            cast = cast_of(f)
            if any(cast[place] is None for place in call.insists):
                return certain(itemgetter(*writes)(f))
            inner = self.solver.of(action, cast, names, wanted, facts)

            def once(given: Sequence[Any]) -> Weights:
                try:
                    return _reduced(inner.run(f[RUN], cast, given, budget))
                except Refused:
                    return certain(REFUSED)

            given = tuple([each(f) for each in inputs])
            if step.verb == "repeat":
                result = looped(once, given, [names.index(name) for name in call.carry], call.repeats, counted, budget)
            else:
                result = once(given)
            if len(writes) > 1:
                return result
            return Weights({key and key[0]: chance for key, chance in result.of.items()}, result.total)

        return writes, call_it


def _split(frames: Frames, stage: Stage, budget: Budget, parts: list[tuple[int, Weights]]) -> Frames:
    """Frames that agree on what a stage reads share its distribution. A refusal ends its frames there."""
    assert stage.spread
    key, known, spreads = _key(stage.reads), dict[Any, Weights](), []
    for f, _ in frames.members:
        if (found := known.get(inputs := key(f))) is None:
            found = known[inputs] = stage.spread(f, budget)
        spreads.append(found)
    common = lcm(*[each.total for each in known.values()])
    size = sum([1 if stage.unread else len(each.of) for each in spreads])
    budget.multiply(
        size * (2 + len(frames.members[0][0]) // 8 if spreads else 0), frames.total.bit_length(), common.bit_length()
    )
    members, refused, slot, single = [], 0, stage.writes[0], len(stage.writes) == 1
    for (f, chance), (values, total) in zip(frames.members, spreads, strict=True):
        chance *= common // total
        if REFUSED in values:
            refused += chance * values[REFUSED]
            values = {value: each for value, each in values.items() if value is not REFUSED}
        if stage.unread:
            members += [(f, chance * sum(values.values()))] * bool(values)
            continue
        for value, each in values.items():
            copy = f.copy()
            if single:
                copy[slot] = value
            else:
                for place, copy[place] in zip(stage.writes, value, strict=True):  # noqa: B007, B020
                    pass
            members.append((copy, chance * each))
    if refused:
        parts.append((1, Weights({REFUSED: refused}, frames.total * common)))
    return Frames(members, frames.total * common)


def _merged(members: list[tuple[Frame, int]], key: Callable[[Frame], Any]) -> list[tuple[Frame, int]]:
    merged: dict[Any, tuple[Frame, int]] = {}
    for member in members:
        if (known := merged.setdefault(alike := key(member[0]), member)) is not member:
            merged[alike] = known[0], known[1] + member[1]
    return list(merged.values())


def _reduced(weights: Weights) -> Weights:
    common = gcd(weights.total, *weights.of.values())
    return Weights({value: each // common for value, each in weights.of.items()}, weights.total // common)


def _reads(*nodes: Node) -> set[int]:
    return set[int]().union(*map(slots_read, nodes))


def _key(slots: set[int]) -> Callable[[Frame], Any]:
    return itemgetter(OUTCOME, *(slots - {RUN}))

"""The distribution of an action's outcome and results.

The action is run forward on every frame that it can be in at once. A step that rolls splits each frame; a step that
does not is the very closure that `eval` runs. Whenever a slot is read for the last time, frames that differ only in
slots that nothing reads later are merged. An outcome's steps run once for all the frames that agree on what they
read. Creatures are read and never changed.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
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
from ..ruleset.model import RUN, Action, Call, Formula, Outcome, Step, step_nodes
from .expressions import Spread, Spreader
from .loops import ABANDONED, looped
from .stages import Members, Pipeline, Stage, key_of
from .weights import Budget, Weights, certain


class Branch(NamedTuple):
    """An outcome. A column is the outcome's name or a wanted result; the `late` ones depend on the outcome's steps."""

    test: Closure | None
    steps: Pipeline
    needs: set[int]
    early: list[tuple[int, Closure]]
    late: list[tuple[int, Closure]]


FRAME, WEIGHT = itemgetter(0), itemgetter(1)
Factor = tuple[Branch, Members, Members, int]
"""Frames before an outcome's steps, those that any one of them becomes, and what brings both to one denominator."""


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
    def __init__(self, solver: Solver, plan: Plan, wanted: Sequence[str]) -> None:
        self.solver, self.plan, self.wanted = solver, plan, wanted
        action = plan.action
        self.nodes = {each.name: each.value.node for each in action.results}
        self.live = _reads(*map(self.nodes.__getitem__, wanted))
        self.live |= _reads(*filter(None, [action.switch]))
        outcomes = [*action.outcomes, Outcome("", action.origin, None)]
        self.branches = [self._branch(each) for each in outcomes]
        self.steps = Pipeline(self._stages(action.steps, self.live)[0])
        self.written = {slot for stage, _, _ in self.steps.stages for slot in stage.writes}
        self.cost = weight(*(each.when.node for each in action.outcomes if each.when and not action.switch)) + len(
            wanted
        )

    def _branch(self, outcome: Outcome) -> Branch:
        written = {
            slot
            for step in outcome.steps
            for slot in (
                step.slot,
                step.natural,
                *(dict(step.call.outputs).values() if step.call else ()),
                step.call and step.call.counter,
            )
            if slot
        }
        columns = list(enumerate(self.wanted, 1))
        late = [(place, name) for place, name in columns if not written.isdisjoint(slots_read(self.nodes[name]))]
        stages, needed = self._stages(
            outcome.steps, _reads(*(self.nodes[name] for _, name in late)) | {outcome.forwards}
        )
        self.live |= needed | (_reads(outcome.when.node) if outcome.when else set())
        name: Closure = itemgetter(outcome.forwards) if outcome.forwards else lambda f: outcome.name or None
        return Branch(
            outcome.when and self.plan.formula(outcome.when),
            Pipeline(stages),
            needed,
            [(place, self.plan.results[name]) for place, name in columns if (place, name) not in late],
            [(0, name), *((place, self.plan.results[name]) for place, name in late)],
        )

    def _factors(self, run: Run, cast: Cast, given: Sequence[Any], budget: Budget) -> tuple[list[Factor], int, int]:
        """Also gives the weight that is refused on the way, and the denominator."""
        waiting, refused, total = self.steps.advance([(self.plan.prepared(run, cast, given), 1)], budget)
        budget.spend(20 + self.plan.cost + len(waiting) * self.cost)
        found: list[tuple[Branch, Members, Members, int, int]] = []
        for branch, matched in self._sorted_out(waiting):
            for group in _grouped(matched, branch.needs & self.written):
                found.append((branch, group, *branch.steps.advance([(group[0][0].copy(), 1)], budget)))
        common = lcm(*[each[4] for each in found])
        factors, refused = [], refused * common
        for branch, group, after, lost, own in found:
            factors.append((branch, group, after, common // own))
            refused += lost and lost * (common // own) * _mass(group)
        return factors, refused, total * common

    def _sorted_out(self, waiting: Members) -> Iterator[tuple[Branch, Members]]:
        """Each outcome, with the frames that come to it."""
        if row_of := self.plan.row_of:
            rows: dict[int, Members] = {}
            try:
                for member in waiting:
                    rows.setdefault(row_of(member[0]), []).append(member)
            except BadCall as error:
                self.plan.blame(error, None)
                raise
            yield from ((self.branches[row], rows[row]) for row in sorted(rows))
            return
        for branch in self.branches:
            if (test := branch.test) is None:
                yield branch, waiting
                return
            matched: Members = []
            others: Members = []
            for member in waiting:
                (matched if test(member[0]) else others).append(member)
            yield branch, matched
            if not (waiting := others):
                return

    def joint(self, run: Run, cast: Cast, given: Sequence[Any], budget: Budget) -> Weights:
        """The distribution of the tuple of the outcome and the wanted results."""
        factors, refused, total = self._factors(run, cast, given, budget)
        endings: dict[Any, int] = {ABANDONED: refused} if refused else {}
        row: list[Any] = [None] * (1 + len(self.wanted))
        for branch, group, after, scale in factors:
            budget.multiply(len(group) * len(after) * self.cost, total.bit_length())
            for before, first in group if branch.early else [(group[0][0], _mass(group))]:
                for place, value in branch.early:
                    row[place] = value(before)
                for f, second in after:
                    for place, value in branch.late:
                        row[place] = value(f)
                    ending = tuple(row)
                    endings[ending] = endings.get(ending, 0) + first * second * scale
        common = gcd(total, *endings.values())
        return Weights({ending: each // common for ending, each in endings.items()}, total // common)

    def apart(
        self, run: Run, cast: Cast, given: Sequence[Any], budget: Budget
    ) -> tuple[list[dict[Any, int]], int, int]:
        """The weights of each column by itself, the weight that is refused on the way, and the denominator."""
        factors, refused, total = self._factors(run, cast, given, budget)
        columns: list[dict[Any, int]] = [{} for _ in range(1 + len(self.wanted))]
        work = 0
        for branch, group, after, scale in factors:
            work += len(group) + len(after)
            for values, members, others in ((branch.early, group, after), (branch.late, after, group)):
                times = scale * _mass(others)
                for place, value in values if times else ():
                    column = columns[place]
                    for f, each in members:
                        key = value(f)
                        column[key] = column[key] + each * times if key in column else each * times
        budget.multiply(work * self.cost, total.bit_length())
        return columns, refused, total

    def _stages(self, steps: Sequence[Step], live: set[int]) -> tuple[list[Stage], set[int]]:
        """Works backward from the slots that are read afterwards, and gives those that are read from before."""
        stages: list[Stage] = []
        for step in reversed(steps):
            for stage in reversed(self._parts(step, live)):
                stages.append(stage._replace(live=frozenset(live)))
                live = live | stage.reads
        return stages[::-1], live

    def _parts(self, step: Step, live: Collection[int]) -> list[Stage]:
        plan, nodes = self.plan, step_nodes(step)
        if step.each:
            return []
        if step.effect:
            step = step._replace(effect=None, say={})
        if not step.call and not any(map(rolls, nodes)):
            return [
                Stage(
                    step.origin,
                    _reads(*nodes) - {step.slot},
                    (step.slot,),
                    weight(*nodes),
                    plan.step(step),
                    may_skip=bool(step.when),
                )
            ]
        if step.call:
            writes, spread = self._called(step, step.call, live)
            return [self._guarded(step, Stage(step.origin, _reads(*nodes), writes, weight(*nodes), spread=spread))]
        assert step.value
        node, writes = step.value.node, (step.slot, step.natural) if step.natural else (step.slot,)
        rolled = (self.solver.tallied if step.natural else self.solver.spread)(node)
        if step.modifiers and not step.natural and step.slot not in _reads(bonus := step.modifiers[0].value.node):
            rolled, node = self.solver.spread.shifted(node, bonus), Node("sum", None, (node, bonus))
            step = step._replace(modifiers=())
        guards = [each.node for each in (step.when, step.otherwise) if each]
        stages = [
            self._guarded(step, Stage(step.origin, _reads(node, *guards), writes, weight(*guards), spread=rolled))
        ]
        if step.modifiers or step.then:
            # The rest of the step is an ordinary one that starts from what was rolled.
            start = Formula(Node("slot", step.slot), "")
            rest = step._replace(value=start, natural=0, otherwise=None)
            later = step_nodes(rest)
            stages.append(Stage(step.origin, _reads(*later), (step.slot,), weight(*later), plan.step(rest)))
        return stages

    def _guarded(self, step: Step, stage: Stage) -> Stage:
        spread, writes = stage.spread, stage.writes
        assert spread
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
                    return inner.joint(f[RUN], cast, given, budget)
                except Refused as refusal:
                    budget.refusals.append(refusal.message)
                    return certain(ABANDONED)

            given = tuple([each(f) for each in inputs])
            if step.verb == "repeat":
                result = looped(once, given, [names.index(name) for name in call.carry], call.repeats, counted, budget)
            else:
                result = once(given)
            if len(writes) > 1:
                return result
            return Weights({key and key[0]: chance for key, chance in result.of.items()}, result.total)

        return writes, call_it


def _grouped(members: Members, slots: set[int]) -> Iterable[Members]:
    if not slots or not members:
        return [members] if members else []
    groups: dict[Any, Members] = {}
    for key, member in zip(map(key_of(slots), map(FRAME, members)), members, strict=True):
        groups.setdefault(key, []).append(member)
    return groups.values()


def _mass(members: Members) -> int:
    return sum(map(WEIGHT, members))


def _reads(*nodes: Node) -> set[int]:
    return set[int]().union(*map(slots_read, nodes))

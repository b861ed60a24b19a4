"""The IR over distributions: a block is run on every frame that it can be in at once.

A frame is the tuple of the slots that are still to be read, so frames merge as slots die. A statement that rolls splits
each frame, and is worked out once for all that agree on what it reads. Those between are generated, as for `eval`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from math import gcd, lcm
from operator import itemgetter
from typing import NamedTuple

from ..compiler.analysis import Live, Liveness, own_writes, slots_written
from ..compiler.ir import Alter, Assign, Block, Call, If, Procedure, Repeat, Roll, Statement
from ..compiler.program import Program
from ..expressions.nodes import walk
from ..expressions.tree import Const, Expr, Slot, slots_read
from ..expressions.types import Value
from ..messages import BadCall, M, Refused, blame
from ..runtime.run import Evaluator
from .changes import WithoutChanges
from .expressions import NATURAL, Frame, Spread, Spreader
from .loops import ABANDONED, looped
from .pools import PoolRewriter
from .weights import Budget, Weights, certain

Slots = tuple[int, ...]
Chancy = Roll | Call | Repeat | If | Alter
MOST_DENOMINATORS = 4
LIVENESS = Liveness(lambda node: False)


class Stage(NamedTuple):
    """`spread` gives the tuples of what a statement writes, or its one value if it `is_single`.

    `onward` takes a frame and one of those to a frame of the next stage.
    """

    reads: Callable[[Frame], Frame]
    spread: Spread
    is_single: bool
    onward: Evaluator
    cost: int
    place: str


def _picker(slots: Sequence[int], wanted: Sequence[int]) -> Callable[[Sequence[Value]], Frame]:
    places = [*map(slots.index, wanted)]
    return itemgetter(*places) if len(places) > 1 else lambda values: (values[places[0]],) if places else ()


def _slots(live: Live) -> Slots:
    return tuple(sorted(map(int, live)))


def _is_chancy(statement: Statement) -> bool:
    return any(isinstance(node, Roll | Call | Alter) for node in walk(statement))


class Solver:
    """It holds compiled rules and no results, so a later call starts afresh."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.spare_slots = count(-1, -1)
        self._passages: dict[tuple[Procedure, Slots], Passage] = {}

    def of(self, procedure: Procedure, wanted: Slots) -> "Passage":
        """From the procedure's parameters to some parts of its ending."""
        if (procedure, wanted) not in self._passages:
            results, pruner = tuple(procedure.results[place] for place in wanted), WithoutChanges()
            body, _ = pruner.block(procedure.body, pruner.reads(*results))
            if pruner.dropped:
                raise BadCall(M("exact odds cannot follow for_each:"), M("--estimate samples them instead"))
            body, results = PoolRewriter(self.program, self.spare_slots).rewritten(body, results)
            self._passages[procedure, wanted] = Passage(self, procedure.parameters, body, results)
        return self._passages[procedure, wanted]

    def generated(self, parameters: Slots, body: Block, results: tuple[Expr, ...]) -> Evaluator:
        if not body and all(isinstance(each, Const) for each in results):
            ending = tuple(each.value for each in results if isinstance(each, Const))
            return lambda *_: ending
        return self.program.generated(Procedure(parameters, body, results))

    def spread(self, statement: Chancy, reads: Slots, writes: Slots) -> Spread:
        match statement:
            case Roll():
                return Spreader(self.program, reads, NATURAL if statement.natural else None)(statement.value)
            case Alter(effect, args, outputs):
                args_of, spread = self.generated(reads, (), args), effect(tuple(map(outputs.index, writes)))
                return lambda f, budget: spread(args_of(budget.run, *f), budget)
            case Call():
                return self._call(statement, reads, writes)
            case Repeat():
                return self._repeat(statement, reads, writes)
            case If(branches, otherwise):
                bodies = [*(each.body for each in branches), otherwise]
                passages = [Passage(self, reads, body, tuple(map(Slot, writes))) for body in bodies]
                chosen = reads.index(*slots_read(branches[0].test))
                return lambda f, budget: passages[f[chosen]](f, budget)

    def _call(self, call: Call, reads: Slots, writes: Slots) -> Spread:
        wanted = tuple(map(call.outputs.index, writes))
        args_of = self.generated(reads, (), (call.row or Const(None), *call.args))
        callees: dict[int | None, Passage] = {}

        def spread(f: Frame, budget: Budget) -> Weights:
            row, *args = args_of(budget.run, *f)
            if row not in callees:
                budget.spend(20)
                callees[row] = self.of(self.program.callee(call, row), wanted)
            try:
                endings = callees[row](tuple(args), budget)
            except Refused as refusal:
                budget.refusals.append(refusal.message)
                return certain(ABANDONED)
            common = gcd(endings.total, *endings.of.values())
            return Weights({ending: each // common for ending, each in endings.of.items()}, endings.total // common)

        return spread

    def _repeat(self, repeat: Repeat, reads: Slots, writes: Slots) -> Spread:
        carried = tuple(sorted(slots_written(*repeat.body).intersection(reads)))
        counted = repeat.counter in writes
        ending = repeat.again, *writes[: len(writes) - counted], *carried
        once, places = Passage(self, reads, repeat.body, tuple(map(Slot, ending))), [*map(reads.index, carried)]
        return lambda f, budget: looped(partial(once, budget=budget), f, places, counted, budget)


class Passage:
    """A block, from a frame of some slots to the distribution of the tuple of some results."""

    def __init__(self, solver: Solver, slots: Slots, block: Block, results: tuple[Expr, ...]) -> None:
        self.stages: list[Stage] = []
        waiting, plain = list(block), list[Statement]()
        while waiting:
            if not _is_chancy(statement := waiting.pop()):
                plain.append(statement)
                continue
            assert isinstance(statement, Chancy)
            before: list[Statement] = []
            if isinstance(statement, If):
                before, statement = _chosen_first(statement, next(solver.spare_slots))
            frame = self._add_stage(solver, statement, tuple(reversed(plain)), results)
            plain, results = before, tuple(map(Slot, frame))
        self.start, self.cost = solver.generated(slots, tuple(reversed(plain)), results), _cost(plain, results)

    def _add_stage(self, solver: Solver, first: Chancy, after: Block, results: tuple[Expr, ...]) -> Slots:
        """Gives the slots of the frames before it."""
        length = _using_up(first, after, results) if isinstance(first, Roll) else 0
        group, after = (first, *after[:length]), after[length:]
        live = LIVENESS.block(after, LIVENESS.reads(*results))[1]
        writes = _slots(live & slots_written(*group))
        if isinstance(first, Roll) and not length:
            writes = (first.slot, first.natural) if first.natural else (first.slot,)
        elif isinstance(first, Alter):
            writes = tuple(sorted(writes, key=first.outputs.index))
        elif isinstance(first, Repeat):
            writes = tuple(sorted(writes, key=first.counter.__eq__))
        reads = _slots(LIVENESS.block(group, frozenset(writes))[1])
        frame = _slots(live.difference(writes).union(reads))
        parameters = *(next(solver.spare_slots) if slot in writes else slot for slot in frame), *writes
        stage = Stage(
            _picker(frame, reads),
            Passage(solver, reads, group, tuple(map(Slot, writes))) if length else solver.spread(first, reads, writes),
            isinstance(first, Roll) and not (first.natural or length),
            solver.generated(parameters, after, results),
            _cost(after, results),
            getattr(first, "place", ""),
        )
        self.stages.insert(0, stage)
        return frame

    def __call__(self, f: Frame, budget: Budget) -> Weights:
        budget.spend(4 + self.cost)
        frames = Weights({self.start(budget.run, *f): 1}, 1)
        for stage in self.stages:
            frames = _advanced(frames, stage, budget)
        return frames


def _using_up(roll: Roll, after: Block, results: Sequence[Expr]) -> int:
    """How many statements it takes for a roll's faces to be of no more use, if that is fewer than all.

    They are worked out with it, once for all the frames that agree on what they read.
    """
    live, length = LIVENESS.reads(*results), 0
    for place in range(len(after) - 1, 0, -1):
        live = LIVENESS.statement(after[place], live)[1]
        length = place if live.isdisjoint(own_writes(roll)) else length
    return length


def _cost(statements: Sequence[Statement], results: Sequence[Expr]) -> int:
    return 2 + len(results) // 4 + sum(1 for _ in walk(*statements)) // 32


def _chosen_first(statement: If, slot: int) -> tuple[list[Statement], If]:
    """The branch's place goes into a slot, so that what only the tests read can die before any branch is worked out."""
    branches, otherwise = statement.branches, statement.otherwise
    numbered = [(Assign(slot, Const(place)),) for place in range(len(branches) + 1)]
    choice = If(tuple(each.but(body=numbered[place]) for place, each in enumerate(branches)), numbered[-1])
    return [choice], If(tuple(each.but(test=Slot(slot)) for each in branches), otherwise)


def _advanced(frames: Weights, stage: Stage, budget: Budget) -> Weights:
    known, run, refused = budget.known.setdefault(stage.spread, {}), budget.run, frames.of.pop(ABANDONED, 0)
    spreads, size = [], 0
    try:
        for reads in map(stage.reads, frames.of):
            if (spread := known.get(reads)) is None:
                spread = known[reads] = stage.spread(reads, budget)
            spreads.append(spread)
            size += len(spread.of)
    except BadCall as error:
        blame(error, stage.place)
        raise
    shares = [*zip(frames.of.values(), [each.total for each in spreads], strict=True)]
    if len(totals := {total for _, total in shares}) > MOST_DENOMINATORS:
        # Chances that are conditional on a frame have its weight in their denominator.
        shares = [(weight // (factor := gcd(weight, total)), total // factor) for weight, total in shares]
        totals = {total for _, total in shares}
    common = lcm(*totals)
    budget.multiply(size * stage.cost, frames.total.bit_length(), common.bit_length())
    after: dict[Value, int] = {}
    refused, onward, is_single = refused * common, stage.onward, stage.is_single
    for f, (weight, total), spread in zip(frames.of, shares, spreads, strict=True):
        weight, args = weight * (common // total), (run, *f)
        for value, each in spread.of.items():
            if value is ABANDONED:
                refused += weight * each
            else:
                frame = onward(*args + ((value,) if is_single else value))
                after[frame] = after.get(frame, 0) + weight * each
    return Weights(after | {ABANDONED: refused} if refused else after, frames.total * common)

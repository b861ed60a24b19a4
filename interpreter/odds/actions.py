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
"""The statements that can split a frame."""
MOST_DENOMINATORS = 4
LIVENESS = Liveness(lambda node: False)
"""It only finds what is live: nothing counts as idle, so no statement is dropped."""


class Stage(NamedTuple):
    """One statement that rolls, and the plain statements that follow it.

    `reads` picks from a frame what the statement reads. From that, `spread` gives the tuples of what it writes, or its
    one value if it `is_single`. `onward` takes a frame and one of those to a frame of the next stage.
    """

    reads: Callable[[Frame], Frame]
    spread: Spread
    is_single: bool
    onward: Evaluator
    cost: int
    place: str


def _picker(slots: Sequence[int], wanted: Sequence[int]) -> Callable[[Sequence[Value]], Frame]:
    """Return a function from a frame of some slots to the tuple of those that are wanted."""
    places = [*map(slots.index, wanted)]
    if not places:
        return lambda values: ()
    if len(places) == 1:  # For one place, `itemgetter` gives no tuple.
        return lambda values: (values[places[0]],)
    return itemgetter(*places)


def _slots(live: Live) -> Slots:
    return tuple(sorted(map(int, live)))


def _is_chancy(statement: Statement) -> bool:
    return any(isinstance(node, Roll | Call | Alter) for node in walk(statement))


class Solver:
    """Compiles a program's procedures to Passages. It keeps no results, so a later call starts afresh."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.spare_slots = count(-1, -1)
        """New slots. They are negative, to keep clear of those of any procedure."""
        self._passages: dict[tuple[Procedure, Slots], Passage] = {}

    def of(self, procedure: Procedure, wanted: Slots) -> "Passage":
        """Return the Passage from a procedure's parameters to the results at the `wanted` places."""
        if (procedure, wanted) not in self._passages:
            results = tuple(procedure.results[place] for place in wanted)
            pruner = WithoutChanges()
            body, _ = pruner.block(procedure.body, pruner.reads(*results))
            if pruner.dropped:
                raise BadCall(
                    M("exact odds cannot follow for_each:"), M("--estimate samples them instead").coded("what_to_type")
                )
            body, results = PoolRewriter(self.program, self.spare_slots).rewritten(body, results)
            self._passages[procedure, wanted] = Passage(self, procedure.parameters, body, results)
        return self._passages[procedure, wanted]

    def generated(self, parameters: Slots, body: Block, results: tuple[Expr, ...]) -> Evaluator:
        """Return the Python function for some statements that roll nothing."""
        if not body and all(isinstance(result, Const) for result in results):
            ending = tuple(result.value for result in results if isinstance(result, Const))
            return lambda *_: ending
        return self.program.generated(Procedure(parameters, body, results))

    def spread(self, statement: Chancy, reads: Slots, writes: Slots) -> Spread:
        """Return the function from the slots that a statement `reads` to the distribution of those it `writes`."""
        match statement:
            case Roll():
                return Spreader(self.program, reads, NATURAL if statement.natural else None)(statement.value)
            case Alter(effect, args, outputs):
                # Changes to the state have been dropped, so this is one of those that `pools.py` makes.
                args_of = self.generated(reads, (), args)
                spread = effect(tuple(map(outputs.index, writes)))
                return lambda frame, budget: spread(args_of(budget.run, *frame), budget)
            case Call():
                return self._call(statement, reads, writes)
            case Repeat():
                return self._repeat(statement, reads, writes)
            case If(branches, otherwise):
                bodies = [*(branch.body for branch in branches), otherwise]
                passages = [Passage(self, reads, body, tuple(map(Slot, writes))) for body in bodies]
                # `_chosen_first` has made each test a slot that holds the place of the branch to take.
                chosen = reads.index(*slots_read(branches[0].test))
                return lambda frame, budget: passages[frame[chosen]](frame, budget)

    def _call(self, call: Call, reads: Slots, writes: Slots) -> Spread:
        wanted = tuple(map(call.outputs.index, writes))
        args_of = self.generated(reads, (), (call.row or Const(None), *call.args))
        callees: dict[int | None, Passage] = {}

        def spread(frame: Frame, budget: Budget) -> Weights:
            row, *args = args_of(budget.run, *frame)
            if row not in callees:
                budget.spend(20)
                callees[row] = self.of(self.program.callee(call, row), wanted)
            try:
                endings = callees[row](tuple(args), budget)
            except Refused as refusal:
                budget.refusals.append(refusal.message)
                return certain(ABANDONED)
            common = gcd(endings.total, *endings.of.values())
            reduced = {ending: weight // common for ending, weight in endings.of.items()}
            return Weights(reduced, endings.total // common)

        return spread

    def _repeat(self, repeat: Repeat, reads: Slots, writes: Slots) -> Spread:
        carried = tuple(sorted(slots_written(*repeat.body).intersection(reads)))
        counted = repeat.counter in writes
        outputs = writes[:-1] if counted else writes  # The counter comes last, and `looped` adds it.
        once = Passage(self, reads, repeat.body, tuple(map(Slot, (repeat.again, *outputs, *carried))))
        places = [*map(reads.index, carried)]
        return lambda frame, budget: looped(partial(once, budget=budget), frame, places, counted, budget)


class Passage:
    """A block as a function, from a frame of some slots to the distribution of the tuple of some results.

    Its stages are built from the last to the first, since each has to know what the next reads.
    """

    def __init__(self, solver: Solver, slots: Slots, block: Block, results: tuple[Expr, ...]) -> None:
        self.stages: list[Stage] = []
        waiting = list(block)
        plain: list[Statement] = []  # Those between here and the next stage, last first.
        while waiting:
            statement = waiting.pop()
            if not _is_chancy(statement):
                plain.append(statement)
                continue
            assert isinstance(statement, Chancy)
            before: list[Statement] = []
            if isinstance(statement, If):
                before, statement = _chosen_first(statement, next(solver.spare_slots))
            frame = self._add_stage(solver, statement, tuple(reversed(plain)), results)
            plain = before
            results = tuple(map(Slot, frame))
        self.start = solver.generated(slots, tuple(reversed(plain)), results)
        self.cost = _cost(plain, results)

    def _add_stage(self, solver: Solver, first: Chancy, after: Block, results: tuple[Expr, ...]) -> Slots:
        """Put a stage in front of the others, and return the slots of the frames that it takes."""
        length = _using_up(first, after, results) if isinstance(first, Roll) else 0
        group = (first, *after[:length])
        after = after[length:]
        _, live = LIVENESS.block(after, LIVENESS.reads(*results))
        writes = _slots(live & slots_written(*group))
        if isinstance(first, Roll) and not length:
            writes = (first.slot, first.natural) if first.natural else (first.slot,)
        elif isinstance(first, Alter):
            writes = tuple(sorted(writes, key=first.outputs.index))
        elif isinstance(first, Repeat):
            writes = tuple(sorted(writes, key=lambda slot: slot == first.counter))  # The counter goes last.
        reads = _slots(LIVENESS.block(group, frozenset(writes))[1])
        frame = _slots(live.difference(writes).union(reads))
        # What a frame has in a slot that is being written goes to a spare parameter, which nothing reads.
        parameters = *(next(solver.spare_slots) if slot in writes else slot for slot in frame), *writes
        spread: Spread
        if length:
            spread = Passage(solver, reads, group, tuple(map(Slot, writes)))
        else:
            spread = solver.spread(first, reads, writes)
        stage = Stage(
            reads=_picker(frame, reads),
            spread=spread,
            is_single=isinstance(first, Roll) and not (first.natural or length),
            onward=solver.generated(parameters, after, results),
            cost=_cost(after, results),
            place=getattr(first, "place", ""),
        )
        self.stages.insert(0, stage)
        return frame

    def __call__(self, frame: Frame, budget: Budget) -> Weights:
        budget.spend(4 + self.cost)
        frames = Weights({self.start(budget.run, *frame): 1}, 1)
        for stage in self.stages:
            frames = _advanced(frames, stage, budget)
        return frames


def _using_up(roll: Roll, after: Block, results: Sequence[Expr]) -> int:
    """Return how many statements it takes for a roll's faces to be of no more use, or 0 unless that is fewer than all.

    They are worked out with the roll, once for all the frames that agree on what they read.
    """
    live = LIVENESS.reads(*results)
    length = 0
    for place in range(len(after) - 1, 0, -1):
        _, live = LIVENESS.statement(after[place], live)
        if live.isdisjoint(own_writes(roll)):
            length = place
    return length


def _cost(statements: Sequence[Statement], results: Sequence[Expr]) -> int:
    """Return the units of work for running some plain statements on one frame."""
    return 2 + len(results) // 4 + sum(1 for _ in walk(*statements)) // 32


def _chosen_first(statement: If, slot: int) -> tuple[list[Statement], If]:
    """Split an If into one that puts the place of its branch into a slot, and one that takes that branch.

    So what only the tests read can die before any branch is worked out.
    """
    branches, otherwise = statement.branches, statement.otherwise
    numbered = [(Assign(slot, Const(place)),) for place in range(len(branches) + 1)]
    choice = If(tuple(branch.but(body=numbered[place]) for place, branch in enumerate(branches)), numbered[-1])
    return [choice], If(tuple(branch.but(test=Slot(slot)) for branch in branches), otherwise)


def _advanced(frames: Weights, stage: Stage, budget: Budget) -> Weights:
    """Return the distribution of the frames after a stage, from that of the frames before it."""
    known = budget.known.setdefault(stage.spread, {})
    refused = frames.of.pop(ABANDONED, 0)
    spreads = []
    size = 0
    try:
        for reads in map(stage.reads, frames.of):
            spread = known.get(reads)
            if spread is None:
                spread = known[reads] = stage.spread(reads, budget)
            spreads.append(spread)
            size += len(spread.of)
    except BadCall as error:
        blame(error, stage.place)
        raise

    shares = [*zip(frames.of.values(), [spread.total for spread in spreads], strict=True)]
    totals = {total for _, total in shares}
    if len(totals) > MOST_DENOMINATORS:
        # Chances that are conditional on a frame have its weight in their denominator.
        for place, (weight, total) in enumerate(shares):
            factor = gcd(weight, total)
            shares[place] = weight // factor, total // factor
        totals = {total for _, total in shares}
    common = lcm(*totals)
    budget.multiply(size * stage.cost, frames.total.bit_length(), common.bit_length())

    after: dict[Value, int] = {}
    refused *= common
    run = budget.run
    onward, is_single = stage.onward, stage.is_single
    for frame, (weight, total), spread in zip(frames.of, shares, spreads, strict=True):
        weight *= common // total
        args = (run, *frame)
        for value, ways in spread.of.items():
            if value is ABANDONED:
                refused += weight * ways
            else:
                next_frame = onward(*args + ((value,) if is_single else value))
                after[next_frame] = after.get(next_frame, 0) + weight * ways
    return Weights(after | {ABANDONED: refused} if refused else after, frames.total * common)

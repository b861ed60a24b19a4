"""Exact odds read the state and never change it. This drops an action's changes, and finds where that would matter."""

from ..compiler.analysis import Footprint, Live, Liveness, callees, keys_read, slots_written
from ..compiler.ir import Alter, Assign, Block, Call, ForEach, Procedure, Roll, Statement, Store
from ..compiler.program import Program
from ..expressions.folding import can_fail, can_overflow
from ..expressions.nodes import Node, walk
from ..runtime import effects


class WithoutChanges(Liveness):
    """Drops an action's changes to the state and its `for_each` loops, with whatever only they needed."""

    def __init__(self) -> None:
        super().__init__(lambda node: not any(can_fail(part) or can_overflow(part) for part in walk(node)))
        self.dropped: Live = frozenset()
        """What is read, though a loop that writes it has gone."""

    def statement(self, statement: Statement, live: Live) -> tuple[Statement | None, Live]:
        if isinstance(statement, Store):
            if not any(map(can_fail, walk(statement.value))):
                return None, live
            statement = Assign(0, statement.value, statement.place)  # It is still worked out, for its error.
        if isinstance(statement, ForEach):
            self.dropped |= live & slots_written(*statement.body)
        if isinstance(statement, Roll) and statement.dice not in live:
            statement = statement.but(dice=0)
        return (None, live) if isinstance(statement, Alter | ForEach) else super().statement(statement, live)


def reads_what_it_changes(program: Program, procedure: Procedure) -> bool:
    """Return whether a procedure's results may depend on a change that exact odds would drop."""
    check = _Staleness(program)
    check.before(procedure, range(len(procedure.results)), frozenset())
    return check.found


class _Staleness(WithoutChanges):
    """Looks for a dropped change that is read later. Keys of the state are live as slots are, and through calls."""

    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program
        self.found = False
        self.known: dict[tuple[Procedure, Live, Live], Live] = {}

    def reads(self, *nodes: Node | None) -> Live:
        return super().reads(*nodes) | keys_read(*nodes)

    def before(self, procedure: Procedure, wanted: range | list[int], keys: Live) -> Live:
        """Return the keys that are live when a procedure starts, given the results and `keys` read after it."""
        case = procedure, frozenset(wanted), keys
        if case not in self.known:
            live = keys | self.reads(*(procedure.results[place] for place in wanted))
            self.known[case] = _keys(self.block(procedure.body, live)[1])
        return self.known[case]

    def statement(self, statement: Statement, live: Live) -> tuple[Statement | None, Live]:
        match statement:
            case Store(key=key):
                self.found |= key in live
            case Alter(effect, _, outputs, keys):
                runs_events = effect is effects.wait and outputs[1]
                self.found |= not live.isdisjoint({*outputs, *keys}) or bool(runs_events and _keys(live))
            case ForEach(body=body):
                self.found |= not live.isdisjoint(slots_written(*body))
                self._look_for_changes(body, live)
            case Call():
                wanted = [place for place, slot in enumerate(statement.outputs) if slot in live]
                kept, before = super().statement(statement, live)
                inside = (
                    self.before(callee, wanted, _keys(live)) for callee in callees(statement, self.program.callee)
                )
                return kept, before.union(*inside)
        return super().statement(statement, live)

    def _look_for_changes(self, body: Block, live: Live) -> None:
        """Check whether a dropped loop changes a key that is live. What it reads is of no account."""
        footprint = Footprint(self.program.callee)
        footprint.add(Procedure((), body, ()))
        self.found |= not live.isdisjoint(footprint.stores) or (footprint.waits and bool(_keys(live)))


def _keys(live: Live) -> Live:
    """Return the keys of the state among what is live, without the slots."""
    return frozenset(key for key in live if isinstance(key, str))

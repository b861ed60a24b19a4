"""What statements read and write, in the frame and in the state, and which of them are needed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import assert_never

from ..expressions.nodes import Node, walk
from ..expressions.tree import Const, Expr, FieldOf, Has, Linked, free_slots
from ..runtime import effects
from ..runtime.state import ABSENT, ConditionKey
from .ir import Alter, Assign, Block, Branch, Call, ForEach, If, Note, Procedure, Refuse, Repeat, Roll, Statement, Store

Live = frozenset[int | str]
"""The slots, and the keys of the state, that will be read."""
Callee = Callable[[Call, int | None], Procedure]


def keys_read(*nodes: Node | None) -> set[str]:
    """Of folded expressions, with the rules that they call."""
    keys, waiting = set[str](), list(nodes)
    seen = set()
    for top in waiting:
        for node in walk(top):
            if isinstance(node, FieldOf | Has):
                keys.add(node.name if isinstance(node, FieldOf) else ConditionKey.of(node.condition))
            elif isinstance(node, Linked) and node.body not in seen:
                seen.add(node.body)
                waiting.append(node.body.value)
    return keys


def callees(call: Call, callee: Callee) -> list[Procedure]:
    """An action, or those rows of a table that may do something."""
    if call.row is None:
        return [callee(call, None)]
    rows = enumerate(call.action.outcomes) if call.action.roles else ()
    return [
        callee(call, place)
        for place, row in rows
        if any(each.call or each.effect or each.inserts for each in row.steps)
    ]


def own_writes(statement: Node) -> tuple[int, ...]:
    """The slots that it fills itself, and not by the statements inside it. 0 among them is none."""
    match statement:
        case Assign(slot) | Note(slot=slot) | ForEach(it=slot) | Repeat(counter=slot):
            return (slot,)
        case Roll():
            return statement.slot, statement.natural, statement.dice
        case Call():
            return *statement.outputs, statement.happened
        case Alter():
            return statement.outputs
    return ()


def slots_written(*statements: Statement) -> set[int]:
    return {slot for node in walk(*statements) for slot in own_writes(node) if slot}


class Liveness:
    """Goes backward through statements, and drops those that nothing needs."""

    def __init__(self, is_idle: Callable[[Node], bool]) -> None:
        self.is_idle = is_idle

    def reads(self, *nodes: Node | None) -> Live:
        return frozenset(free_slots(*nodes))

    def is_needed(self, statement: Statement, live: Live) -> bool:
        """Of one that has no others inside it."""
        return not isinstance(statement, Assign) or statement.slot in live or not self.is_idle(statement.value)

    def block(self, statements: Block, live: Live) -> tuple[Block, Live]:
        """What is left of them, and what is live before them, given what is live afterwards."""
        kept = []
        for statement in reversed(statements):
            needed, live = self.statement(statement, live)
            kept += [needed] if needed else []
        return tuple(reversed(kept)), live

    def statement(self, statement: Statement, live: Live) -> tuple[Statement | None, Live]:
        match statement:
            case If():
                return self._if(statement, live)
            case ForEach(it, members):
                body, before = self._loop(statement.body, live, it)
                return statement.but(body=body), live | before | self.reads(members)
            case Repeat(body, again, counter):
                body, before = self._loop(body, live - {counter} | {again}, counter)
                return statement.but(body=body), before
            case Assign() | Roll() | Call() | Store() | Alter() | Refuse() | Note():
                if not self.is_needed(statement, live):
                    return None, live
                before = live.difference(own_writes(statement)) | self.reads(statement)
                if isinstance(statement, Call):
                    statement = statement.but(outputs=tuple(slot * (slot in live) for slot in statement.outputs))
                return statement, before
        assert_never(statement)

    def _if(self, statement: If, live: Live) -> tuple[If | None, Live]:
        otherwise, before = self.block(statement.otherwise, live)
        branches: list[Branch] = []
        for branch in reversed(statement.branches):
            body, inside = self.block(branch.body, live)
            if body or branches or otherwise or not self.is_idle(branch.test):
                branches.append(branch.but(body=body))
                before |= inside | self.reads(branch.test)
        return If(tuple(reversed(branches)), otherwise) if branches else None, before

    def _loop(self, body: Block, live: Live, own: int) -> tuple[Block, Live]:
        while True:
            kept, before = self.block(body, live)
            if (before := before - {own}) <= live:
                return kept, before
            live |= before


@dataclass(eq=False, repr=False)
class Footprint:
    """What some procedures may do to the state, with those that they call."""

    callee: Callee
    stores: dict[str, set[Expr | None]] = field(default_factory=dict)
    """For each key that is written: for how long, or None where it takes more than a value to store it."""
    finishes: set[str] = field(default_factory=set)
    """The actions after which events come."""
    waits: bool = False
    summons: str = ""
    """The place of a step that brings in creatures, if there is one."""
    refuses_late: bool = False
    """Whether a refusal can come after a change, which then has to be undone."""
    _known: dict[Procedure, tuple[bool, bool]] = field(default_factory=dict)

    def add(self, procedure: Procedure) -> tuple[bool, bool]:
        """Says whether it may change something, and whether it may be refused."""
        if procedure not in self._known:
            self._known[procedure] = False, False  # A table may name itself.
            self._known[procedure] = self._follow(walk(*procedure.body))
        return self._known[procedure]

    def needs_journal(self, limited: set[str]) -> bool:
        """To undo a refusal, to hold changes to the limits that read some keys, or to pass time in jumps."""
        return self.refuses_late or self.waits or not limited.isdisjoint(self.stores)

    def _follow(self, nodes: Iterable[Node]) -> tuple[bool, bool]:
        changed = refusable = False
        for node in nodes:
            changes = refuses = False
            match node:
                case Store(key=key, until=until):
                    lengths = self.stores.setdefault(key, set())
                    if node.value != Const(ABSENT) or node.giver:
                        lengths.add(until if isinstance(until, Const) and not node.giver else None)
                    changes = True
                case Alter(effect, args):
                    self.stores.update({key: {None} for key in node.keys})
                    if effect is effects.finish and isinstance(name := args[0], Const):
                        self.finishes.add(name.value)
                    self.summons = node.place if effect is effects.summon else self.summons
                    self.waits, changes = self.waits or effect is effects.wait, True
                case Refuse(forcible=True):
                    refuses = True
                case Call():
                    found = [*map(self.add, callees(node, self.callee))]
                    changes, refuses = (
                        any(each for each, _ in found),
                        any(each for _, each in found) and not node.happened,
                    )
                case Repeat(body):
                    self.refuses_late |= all(self._follow(walk(*body)))
            self.refuses_late |= changed and refuses
            changed, refusable = changed or changes, refusable or refuses
        return changed, refusable

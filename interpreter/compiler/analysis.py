"""What statements read and write, in the frame and in the state, and which of them are needed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from ..expressions.nodes import Node, walk
from ..expressions.tree import FIRST_ROLE, Const, Expr, FieldOf, Has, Linked, Slot, free_slots
from ..runtime import effects
from ..runtime.state import ABSENT, ConditionKey
from .ir import Alter, Assign, Block, Branch, Call, ForEach, If, Note, Procedure, Refuse, Repeat, Roll, Statement, Store

Live = frozenset[int | str]
"""The slots, and the keys of the state, that will be read."""
Callee = Callable[[Call, int | None], Procedure]
"""Finds the folded procedure that a call runs, given the row if it is a call of a table's row."""


def keys_read(*nodes: Node | None) -> set[str]:
    """Return the keys of the state that some folded expressions read, with the rules that they call."""
    keys: set[str] = set()
    waiting = list(nodes)
    seen = set()
    for top in waiting:
        for node in walk(top):
            if isinstance(node, FieldOf | Has):
                keys.add(node.name if isinstance(node, FieldOf) else ConditionKey.of(node.condition))
            elif isinstance(node, Linked) and node.body not in seen:
                seen.add(node.body)
                waiting.append(node.body.value)
    return keys


def links_followed(node: Expr) -> frozenset[str] | None:
    """Return the fields of its subject that lead to the other sheets which a folded rule about one thing reads.

    A rule that reads only the subject's own sheet has none. Return None if it reads sheets that are further off.
    """
    links: set[str] = set()
    for part in walk(node):
        if isinstance(part, FieldOf | Has) or (isinstance(part, Linked) and keys_read(part.body.value)):
            beyond = links_followed(part.body.value) if isinstance(part, Linked) else frozenset()
            match part.children():
                case [Slot(number)] if number == FIRST_ROLE and beyond is not None:
                    links |= beyond
                case [FieldOf(Slot(number), _, link)] if number == FIRST_ROLE and beyond == frozenset():
                    links.add(link)
                case _:
                    return None
    return frozenset(links)


def callees(call: Call, callee: Callee) -> list[Procedure]:
    """Return what a call may run: its action, or those rows of its table that may do something."""
    if call.row is None:
        return [callee(call, None)]
    rows = enumerate(call.action.outcomes) if call.action.roles else ()
    return [
        callee(call, place)
        for place, row in rows
        if any(step.call or step.effect or step.inserts for step in row.steps)
    ]


def own_writes(statement: Node) -> tuple[int, ...]:
    """Return the slots that a statement fills itself, and not by those inside it. A 0 among them is no slot."""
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
        """Return what is live because some nodes read it."""
        return frozenset(free_slots(*nodes))

    def is_needed(self, statement: Statement, live: Live) -> bool:
        """Return whether to keep a statement that has no others inside it, given what is live after it."""
        return not isinstance(statement, Assign) or statement.slot in live or not self.is_idle(statement.value)

    def block(self, statements: Block, live: Live) -> tuple[Block, Live]:
        """Return what is left of some statements and what is live before them, given what is live after them."""
        kept = []
        for statement in reversed(statements):
            needed, live = self.statement(statement, live)
            if needed:
                kept.append(needed)
        return tuple(reversed(kept)), live

    def statement(self, statement: Statement, live: Live) -> tuple[Statement | None, Live]:
        """Return what is left of a statement, if anything, and what is live before it."""
        match statement:
            case If():
                return self._if(statement, live)
            case ForEach(member_slot, members):
                body, before = self._loop(statement.body, live, member_slot)
                return statement.but(body=body), live | before | self.reads(members)
            case Repeat(body, again, counter):
                body, before = self._loop(body, live - {counter} | {again}, counter)
                return statement.but(body=body), before
            case Assign() | Roll() | Call() | Store() | Alter() | Refuse() | Note():
                if not self.is_needed(statement, live):
                    return None, live
                before = live.difference(own_writes(statement)) | self.reads(statement)
                if isinstance(statement, Call):
                    statement = statement.but(outputs=tuple(slot if slot in live else 0 for slot in statement.outputs))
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
        """Go through a loop's body until nothing more becomes live. `own` is the slot that the loop itself fills."""
        while True:
            kept, before = self.block(body, live)
            before -= {own}
            if before <= live:
                return kept, before
            live |= before


class MayDo(NamedTuple):
    """Whether some statements may change the state, and whether they may be refused."""

    changes: bool
    refuses: bool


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
    """The place of a step that brings in creatures, or moves one or an item to another holder, if there is one."""
    refuses_late: bool = False
    """Whether a refusal can come after a change, which then has to be undone."""
    _known: dict[Procedure, MayDo] = field(default_factory=dict)

    def add(self, procedure: Procedure) -> MayDo:
        """Take in a procedure and those that it calls, and return what it may do."""
        if procedure not in self._known:
            self._known[procedure] = MayDo(changes=False, refuses=False)  # A table may name itself.
            self._known[procedure] = self._follow(walk(*procedure.body))
        return self._known[procedure]

    def needs_journal(self, limited: set[str]) -> bool:
        """Return whether changes have to be recorded.

        They do to undo a refusal, to pass time in jumps, or to hold changes to limits, which read the `limited` keys.
        """
        return self.refuses_late or self.waits or not limited.isdisjoint(self.stores)

    def _follow(self, nodes: Iterable[Node]) -> MayDo:
        changed = refusable = False
        for node in nodes:
            changes = refuses = False
            match node:
                case Store():
                    self._add_store(node)
                    changes = True
                case Alter():
                    self._add_alteration(node)
                    changes = True
                case Refuse(forcible=True):
                    refuses = True
                case Call():
                    called = [self.add(procedure) for procedure in callees(node, self.callee)]
                    changes = any(may_do.changes for may_do in called)
                    refuses = any(may_do.refuses for may_do in called) and not node.happened
                case Repeat(body):  # One time round may change something, and the next be refused.
                    self.refuses_late |= all(self._follow(walk(*body)))
            self.refuses_late |= changed and refuses
            changed = changed or changes
            refusable = refusable or refuses
        return MayDo(changed, refusable)

    def _add_store(self, store: Store) -> None:
        lengths = self.stores.setdefault(store.key, set())
        if store.value != Const(ABSENT) or store.giver:
            lengths.add(store.until if isinstance(store.until, Const) and not store.giver else None)

    def _add_alteration(self, alter: Alter) -> None:
        self.stores.update({key: {None} for key in alter.keys})
        if alter.effect is effects.finish and isinstance(alter.args[0], Const):
            self.finishes.add(alter.args[0].value)
        elif alter.effect in (effects.summon, effects.move):
            self.summons = alter.place
        elif alter.effect is effects.wait:
            self.waits = True

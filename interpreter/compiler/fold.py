"""Narrows rules to what is known: who plays the roles, which inputs are given, and any facts about the world.

For each slot it keeps the values that are possible. Where only one is, that is written in, and what cannot happen goes.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from itertools import product, starmap
from typing import Protocol, assert_never

from ..expressions.folding import ConstantFolder, can_fail
from ..expressions.limits import Limits
from ..expressions.nodes import Node, every, walk
from ..expressions.operators import COMPARISONS
from ..expressions.possibilities import applied, totals
from ..expressions.tree import (
    FALSE,
    ROLLING,
    SCENE,
    Aside,
    Body,
    Const,
    DiceTerm,
    Expr,
    FieldOf,
    Given,
    Has,
    IfElse,
    Linked,
    Noted,
    Operation,
    Over,
    Recalled,
    RulingValue,
    Slot,
    Use,
    is_something,
    rolls,
    size,
    substituted,
)
from ..expressions.types import Value
from ..messages import Error
from ..runtime.run import Evaluator
from ..runtime.state import ConditionKey
from .analysis import Liveness, keys_read, own_writes, slots_written
from .facts import Facts
from .ir import (
    ANY,
    ANYTHING,
    NONE_AT_ALL,
    SOMETHING,
    Alter,
    Assign,
    Block,
    Branch,
    Call,
    ForEach,
    If,
    Note,
    Possible,
    Procedure,
    Refuse,
    Repeat,
    Roll,
    Statement,
    Store,
)

Supposition = tuple[str, Value] | None
"""A ruling, and another value for it."""
MOST_INLINED, MOST_REPEATED, MOST_PAIRS = 40, 6, 64


class Setting(Protocol):
    """What folding needs of the program that it is for."""

    limits: Limits
    traced: bool
    scene: Possible
    facts: Facts | None

    def body_of(self, use: Use, known: tuple[Possible, ...], supposing: Supposition, nesting: int) -> Body: ...

    def compiled(self, body: Body) -> Evaluator: ...


class Folder(ConstantFolder):
    """For expressions. A slot that is not among `known` has its value from `frame`, or else may have any."""

    def __init__(
        self,
        setting: Setting,
        known: Mapping[int, Possible],
        supposing: Supposition = None,
        given: Collection[str] = (),
        frame: tuple[Value, ...] = (),
        nesting: int = 0,
    ) -> None:
        super().__init__(setting.limits)
        self.setting, self.facts, self.supposing, self.given = setting, setting.facts, supposing, given
        self.known, self.frame, self.nesting = {SCENE: setting.scene, **known}, frame, nesting

    def __call__(self, node: Expr) -> Expr:
        match node:
            case Const():
                return node
            case Slot():
                return self._settled(node)
            case Given(name):
                return Const(name in self.given)
            case RulingValue(name) if self.supposing and self.supposing[0] == name:
                return Const(self.supposing[1])
            case Noted() if self.setting.traced:
                return node.but(value=self(node.value), asides=tuple(map(self.aside, node.asides)))
            case Noted():
                return self(node.value)
            case Over():
                return self._over(node)
        if isinstance(node, ROLLING) and not self.setting.traced:
            node = node.but(shown=False)
        return super().__call__(node)

    def aside(self, aside: Aside) -> Aside:
        return Aside(Folder(self.setting, self.known, aside.supposing, self.given, self.frame)(aside.value))

    def simplified(self, node: Expr) -> Expr:
        match node:
            case FieldOf(owner) | Has(owner):
                return self._settled(node.but(certain=None not in self.possible(owner)))
            case Use():
                return self._use(node)
            case Operation(name) if name in COMPARISONS:
                return self._settled(node)
        match node := super().simplified(node):
            case Operation("+" | "*", whole=True) if ANY not in self.possible(node):
                return node.but(small=True)
            case Operation("+", args, whole=True) if self.facts:
                # With one unknown term, a sum cannot run away.
                return node.but(small=sum(ANY in self.possible(each) for each in args) == 1)
            case Operation("max" | "min" as name, (value, Const() as bound)):
                never_binds = self.possible(Operation(">=" if name == "max" else "<=", (value, bound))) == {True}
                return value if never_binds else node
        return node

    def is_metered(self, node: Node) -> bool:
        """A run that there are facts about has budgets only against rules that never end."""
        return not self.facts and super().is_metered(node)

    def _settled(self, node: Expr) -> Expr:
        possible = self.possible(node)
        return Const(*possible) if len(possible) == 1 and ANY not in possible and self.is_idle(node) else node

    def of_slot(self, slot: int) -> Possible:
        return self.known.get(slot) or (frozenset({self.frame[slot]}) if 0 <= slot < len(self.frame) else ANYTHING)

    def possible(self, node: Expr) -> Possible:
        """Of a folded expression."""
        found: Possible | None = None
        match node:
            case Const(value):
                return frozenset({value})
            case Slot(slot):
                return self.of_slot(slot)
            case Noted():
                return self.possible(node.value)
            case IfElse(test, yes, no) if test == is_something(yes):
                return self.possible(yes) - NONE_AT_ALL | self.possible(no)
            case IfElse(_, yes, no):
                return self.possible(yes) | self.possible(no)
            case Recalled(_, answers):
                return frozenset(answers.values())
            case Operation(name, (left, right)) if name in COMPARISONS:
                return _compared(name, self.possible(left), self.possible(right))
            case Operation(name, args):
                parts = [*map(self.possible, args)]
                found = None if any(ANY in each for each in parts) else applied(name, parts, self.limits, MOST_PAIRS)
            case DiceTerm():
                found = totals(node, self.limits, MOST_PAIRS)
            case FieldOf(owner, sheet, name, default):
                found = self._read(owner, sheet, name, lambda values: values.get(name, default))
            case Has(bearer, sheet, condition):  # One that is given by someone is never steady, so needs no giver.
                key = ConditionKey.of(condition)
                found = self._read(bearer, sheet, key, lambda values: key in values)
        return found or ANYTHING

    def _read(self, owner: Expr, sheet: str, key: str, read: Callable[[Mapping[str, Value]], Value]) -> Possible | None:
        if (owners := self.possible(owner)) == NONE_AT_ALL:
            return frozenset({read({})})
        return self.facts.readings(owners, sheet, key, lambda thing: read(thing.values)) if self.facts else None

    def members(self, things: Expr) -> Possible:
        lists = self.possible(things)
        is_unknown = ANY in lists or any(isinstance(held, range) for held in lists)
        return SOMETHING if is_unknown else frozenset(each for held in lists for each in held)

    def _over(self, node: Over) -> Expr:
        things, empty = self(node.members), self(node.empty)
        self.known[node.it] = self.members(things) or SOMETHING
        where, body = self(node.where), self(node.body)
        node = Over(node.verb, node.it, things, where, body, empty, node.cost)
        in_vain = (
            body == FALSE
            and node.verb != "each"
            and (node.verb == "first" or (isinstance(empty, Const) and not empty.value))
        )
        if (in_vain or where == FALSE or not self.members(things)) and self.is_idle(node):
            return empty
        return node.but(cost=0) if self.facts and not every(Linked, node) else node

    def _use(self, use: Use) -> Expr:
        known = tuple(map(self.possible, use.args))
        body = self.setting.body_of(use, known, self.supposing, self.nesting + 1)
        if use.sheet and (answers := self._answers(body, use.sheet, known[0])):
            return self._settled(Recalled(use.args[0], answers))
        return written_out(body, *use.args) if all(map(self._can_be_repeated, use.args)) else Linked(body, use.args)

    def _can_be_repeated(self, node: Expr) -> bool:
        return size(node) <= MOST_REPEATED and self.is_idle(node)

    def _answers(self, body: Body, sheet: str, about: Possible) -> dict[Value, Value] | None:
        """Of a derived field that reads nothing that changes, for everyone that it may be about."""
        if not self.facts or isinstance(body.value, Const) or not keys_read(body.value).isdisjoint(self.facts.changing):
            return None
        with suppress(Error):
            answer = self.setting.compiled(body)
            return {each: answer(self.facts.run, each) for each in self.facts.candidates(about, sheet) or ()}
        return None


def written_out(body: Body, *args: Expr) -> Expr:
    """A rule in place of a call of it, unless it is large, or an error in it would be blamed on its caller."""
    if size(body.value) > MOST_INLINED or any(can_fail(each) or isinstance(each, Over) for each in walk(body.value)):
        return Linked(body, args)
    return substituted(body.value, dict(zip(body.parameters, args, strict=True)))


def _compared(sign: str, left: Possible, right: Possible) -> Possible:
    if ANY not in left and ANY not in right and len(left) * len(right) <= MOST_PAIRS:
        return frozenset(starmap(COMPARISONS[sign], product(left, right)))
    can_be_alike = (
        not left.isdisjoint(right) or (ANY in left and right != NONE_AT_ALL) or (ANY in right and left != NONE_AT_ALL)
    )
    return frozenset({True, False} if can_be_alike or sign not in ("==", "!=") else {sign == "!="})


def fold_procedure(
    setting: Setting, procedure: Procedure, given: Mapping[str, int], known: Collection[Possible]
) -> Procedure:
    """`given` has the slots of the inputs that become parameters, and `known` is for each parameter."""
    parameters = (*procedure.parameters, *given.values())
    folder = Folder(setting, dict(zip(parameters, known, strict=True)), None, given, procedure.frame)
    body, results = BlockFolder(folder).block(procedure.body), tuple(map(folder, procedure.results))
    liveness = Liveness(folder.is_idle)
    body, live = liveness.block(body, liveness.reads(*results))
    unset = (Assign(slot, Const(procedure.frame[slot])) for slot in sorted(map(int, live - {*parameters})))
    # Only where calls branch can the work outgrow the size of the rules.
    is_free = setting.facts and len(every(Call, *body)) < 2
    return Procedure(parameters, (*unset, *body), results, cost=0 if is_free else procedure.cost)


class BlockFolder:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.written: set[int] = set()
        """In the branch that is being folded."""

    def block(self, statements: Block) -> Block:
        return tuple([folded for each in statements for folded in self._statement(each)])

    def _learn(self, slot: int, possible: Possible = ANYTHING) -> None:
        if slot:
            self.folder.known[slot] = possible
            self.written.add(slot)

    def _statement(self, statement: Statement) -> Iterator[Statement]:
        folder = self.folder
        match statement:
            case Assign(slot, value, place) | Roll(slot, value, place, 0, 0):
                if (value := folder(value)) == Slot(slot):
                    return None
                yield (Roll if isinstance(statement, Roll) and rolls(value) else Assign)(slot, value, place)
                return self._learn(slot, folder.possible(value))
            case If():
                yield from self._if(statement)
                return
            case ForEach(it, things, body):
                if members := folder.members(things := folder(things)):
                    yield statement.but(members=things, body=self._loop(body, it, members))
                return
            case Repeat(body, _, counter):
                yield statement.but(body=self._loop(body, counter, ANYTHING))
            case Call():
                call = statement.rebuilt(folder)
                yield call.but(known=tuple(map(folder.possible, call.args)))
            case Note(write, args, asides, slot):
                if folder.setting.traced:
                    yield Note(write, tuple(map(folder, args)), tuple(map(folder.aside, asides)), slot)
            case Roll() | Store() | Alter() | Refuse():
                yield statement.rebuilt(folder)
            case _:
                assert_never(statement)
        for slot in own_writes(statement):
            self._learn(slot)

    def _loop(self, body: Block, own: int, possible: Possible) -> Block:
        """Nothing is known of what a loop writes, whether inside it or after it."""
        for slot in (written := slots_written(*body)):
            self._learn(slot)
        self._learn(own, possible)
        body = self.block(body)
        for slot in written:
            self._learn(slot)
        return body

    def _if(self, statement: If) -> Block:
        folder, otherwise = self.folder, statement.otherwise
        open_branches = []
        for branch in statement.branches:
            if not isinstance(test := folder(branch.test), Const):
                open_branches.append(branch.but(test=test))
            elif test.value:
                otherwise = branch.body
                break
        if not open_branches:
            return self.block(otherwise)
        before, outer, bodies, changes = folder.known, self.written, [], []
        for body in (*(each.body for each in open_branches), otherwise):
            folder.known, self.written = before.copy(), set()
            bodies.append(self.block(body))
            changes.append({slot: folder.known[slot] for slot in self.written})
        folder.known, self.written = before, outer
        for slot in set[int]().union(*changes):
            self._learn(slot, frozenset().union(*(each.get(slot) or folder.of_slot(slot) for each in changes)))
        branches = (Branch(each.test, body, each.place) for each, body in zip(open_branches, bodies, strict=False))
        return (If(tuple(branches), bodies[-1]),)

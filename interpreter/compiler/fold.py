"""Narrows rules to what is known: who plays the roles, which inputs are given, and any facts about the world.

For each slot it keeps the values that are possible. Where only one is, that is written in, and what cannot happen goes.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import product, starmap
from typing import Protocol, assert_never

from ..expressions.folding import ConstantFolder, can_fail
from ..expressions.limits import Limits
from ..expressions.nodes import Node, every, walk
from ..expressions.operators import COMPARISONS, MIRRORED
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
MOST_INLINED = 40
"""Operations in a rule that is written out in place of a call."""
MOST_REPEATED = 6
"""Operations in an argument that is copied to wherever such a rule reads it."""
MOST_PAIRS = 64
"""Combinations of values that are tried to find what an operator can give."""


class Setting(Protocol):
    """What folding needs of the program that it is for."""

    limits: Limits
    traced: bool
    scene: Possible
    facts: Facts | None

    def body_of(self, use: Use, known: tuple[Possible, ...], supposing: Supposition, nesting: int) -> Body:
        """Return the rule that a Use calls, folded for what is `known` of its arguments."""

    def compiled(self, body: Body) -> Evaluator:
        """Return the Python function for a folded expression."""


class Folder(ConstantFolder):
    """Folds expressions with what is known of their slots.

    A slot that is not among `known` has its value from `frame`, or else may have any. `given` names the inputs that the
    caller gave, and `nesting` counts the rules that are being folded around this one.
    """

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
        self.setting = setting
        self.facts = setting.facts
        self.supposing = supposing
        self.given = given
        self.known = {SCENE: setting.scene, **known}
        self.frame = frame
        self.nesting = nesting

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
        """Fold an aside under its own supposition."""
        return Aside(Folder(self.setting, self.known, aside.supposing, self.given, self.frame)(aside.value))

    def simplified(self, node: Expr) -> Expr:
        match node:
            case FieldOf(owner) | Has(owner):
                return self._settled(node.but(certain=None not in self.possible(owner)))
            case Use():
                return self._use(node)
            case Operation(name) if name in COMPARISONS:
                return self._settled(_plainer_comparison(node) if self.facts else node)
        node = super().simplified(node)
        match node:
            case Operation("+" | "*", whole=True) if ANY not in self.possible(node):
                return node.but(small=True)
            case Operation("+", args, whole=True) if self.facts:
                # With one unknown term, a sum cannot run away.
                return node.but(small=sum(ANY in self.possible(arg) for arg in args) == 1)
            case Operation("max" | "min" as name, (value, Const() as bound)):
                never_binds = self.possible(Operation(">=" if name == "max" else "<=", (value, bound))) == {True}
                return value if never_binds else node
        return node

    def is_metered(self, node: Node) -> bool:
        """Return whether a node is held to a budget. With facts, budgets serve only against rules that never end."""
        return not self.facts and super().is_metered(node)

    def _settled(self, node: Expr) -> Expr:
        """Return a node's only possible value, if it has just one and is idle, or else the node itself."""
        possible = self.possible(node)
        return Const(*possible) if len(possible) == 1 and ANY not in possible and self.is_idle(node) else node

    def of_slot(self, slot: int) -> Possible:
        """Return the values that a slot may have."""
        if known := self.known.get(slot):
            return known
        return frozenset({self.frame[slot]}) if 0 <= slot < len(self.frame) else ANYTHING

    def possible(self, node: Expr) -> Possible:  # noqa: C901 - a flat match over the kinds of node
        """Return the values that a folded expression may have."""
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
                found = None if any(ANY in part for part in parts) else applied(name, parts, self.limits, MOST_PAIRS)
            case DiceTerm():
                found = totals(node, self.limits, MOST_PAIRS)
            case FieldOf(owner, sheet, name, default):
                found = self._read(owner, sheet, name, lambda values: values.get(name, default))
            case Has(bearer, sheet, condition):  # One that is given by someone is never steady, so needs no giver.
                key = ConditionKey.of(condition)
                found = self._read(bearer, sheet, key, lambda values: key in values)
        return found or ANYTHING

    def _read(self, owner: Expr, sheet: str, key: str, read: Callable[[Mapping[str, Value]], Value]) -> Possible | None:
        """Return what `read` makes of the values of each possible owner, or None if that is not known."""
        owners = self.possible(owner)
        if owners == NONE_AT_ALL:
            return frozenset({read({})})
        return self.facts.readings(owners, sheet, key, lambda thing: read(thing.values)) if self.facts else None

    def members(self, things: Expr) -> Possible:
        """Return the values that a member of a folded list may have."""
        lists = self.possible(things)
        is_unknown = ANY in lists or any(isinstance(held, range) for held in lists)
        return SOMETHING if is_unknown else frozenset(member for held in lists for member in held)

    def _over(self, node: Over) -> Expr:
        things = self(node.members)
        empty = self(node.empty)
        self.known[node.it] = self.members(things) or SOMETHING
        where = self(node.where)
        body = self(node.body)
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
        """Fold a call of a rule to its known answers, to the rule's own expression, or else to a link to it."""
        known = tuple(map(self.possible, use.args))
        body = self.setting.body_of(use, known, self.supposing, self.nesting + 1)
        answers = self._answers(body, use.sheet, known[0]) if use.sheet else None
        if answers:
            return self._settled(Recalled(use.args[0], answers))
        return written_out(body, *use.args) if all(map(self._can_be_repeated, use.args)) else Linked(body, use.args)

    def _can_be_repeated(self, node: Expr) -> bool:
        return size(node) <= MOST_REPEATED and self.is_idle(node)

    def _answers(self, body: Body, sheet: str, about: Possible) -> dict[Value, Value] | None:
        """Return a derived field's value for everyone that it may be about, or None if it can change or fail."""
        if not self.facts or isinstance(body.value, Const) or not keys_read(body.value).isdisjoint(self.facts.changing):
            return None
        with suppress(Error):
            answer = self.setting.compiled(body)
            return {thing: answer(self.facts.run, thing) for thing in self.facts.candidates(about, sheet) or ()}
        return None


def written_out(body: Body, *args: Expr) -> Expr:
    """Return a rule's expression with its arguments written in, to stand in place of a call of it.

    Return a link to it if it is large, or if an error in it would be blamed on its caller.
    """
    if size(body.value) > MOST_INLINED or any(can_fail(node) or isinstance(node, Over) for node in walk(body.value)):
        return Linked(body, args)
    return substituted(body.value, dict(zip(body.parameters, args, strict=True)))


def _plainer_comparison(node: Operation) -> Operation:
    """Return a comparison with its constant last, and without a floor or a check of digits that cannot matter."""
    sign, (left, right) = node.name, node.args
    if isinstance(left, Const):
        sign, left, right = MIRRORED[sign], right, left
    match left, right:
        case Operation("max", (value, Const(floor))), Const(bound) if sign not in ("==", "!="):
            if COMPARISONS[sign](floor, bound) == (sign in ("<", "<=")):
                left = value
        case Operation("+" | "*", whole=True), _:  # It is not kept, so it cannot run away.
            left = left.but(small=True)
    return Operation(sign, (left, right))


def _compared(sign: str, left: Possible, right: Possible) -> Possible:
    """Return the answers that a comparison can give, from the possible values of its two sides."""
    if ANY not in left and ANY not in right and len(left) * len(right) <= MOST_PAIRS:
        return frozenset(starmap(COMPARISONS[sign], product(left, right)))
    can_be_alike = (
        not left.isdisjoint(right) or (ANY in left and right != NONE_AT_ALL) or (ANY in right and left != NONE_AT_ALL)
    )
    if can_be_alike or sign not in ("==", "!="):
        return frozenset({True, False})
    return frozenset({sign == "!="})


def fold_procedure(
    setting: Setting, procedure: Procedure, given: Mapping[str, int], known: Collection[Possible]
) -> Procedure:
    """Return a procedure narrowed to what is known, without the statements that nothing needs.

    `given` has the slots of the inputs that become parameters, and `known` has the possible values of each parameter.
    """
    parameters = (*procedure.parameters, *given.values())
    folder = Folder(setting, dict(zip(parameters, known, strict=True)), None, given, procedure.frame)
    body = BlockFolder(folder).block(procedure.body)
    results = tuple(map(folder, procedure.results))
    liveness = Liveness(folder.is_idle)
    body, live = liveness.block(body, liveness.reads(*results))
    unset = (Assign(slot, Const(procedure.frame[slot])) for slot in sorted(map(int, live - {*parameters})))
    # Only where calls branch can the work outgrow the size of the rules.
    is_free = setting.facts and len(every(Call, *body)) < 2
    return Procedure(parameters, (*unset, *body), results, cost=0 if is_free else procedure.cost)


class BlockFolder:
    """Folds statements in order, and keeps its folder up to date with what each slot may hold."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.written: set[int] = set()
        """The slots that are written in the branch that is being folded."""

    def block(self, statements: Block) -> Block:
        return tuple([folded for statement in statements for folded in self._statement(statement)])

    def _learn(self, slot: int, possible: Possible = ANYTHING) -> None:
        if slot:
            self.folder.known[slot] = possible
            self.written.add(slot)

    def _statement(self, statement: Statement) -> Block:
        folder = self.folder
        folded: Block
        match statement:
            case Assign() | Roll(natural=0, dice=0):
                return self._assignment(statement)
            case If():
                return self._if(statement)
            case ForEach():
                return self._for_each(statement)
            case Repeat(body, _, counter):
                folded = (statement.but(body=self._loop(body, counter, ANYTHING)),)
            case Call():
                call = statement.rebuilt(folder)
                folded = (call.but(known=tuple(map(folder.possible, call.args))),)
            case Note():
                folded = self._note(statement)
            case Roll() | Store() | Alter() | Refuse():
                folded = (statement.rebuilt(folder),)
            case _:
                assert_never(statement)
        for slot in own_writes(statement):
            self._learn(slot)
        return folded

    def _assignment(self, statement: Assign | Roll) -> Block:
        value = self.folder(statement.value)
        if value == Slot(statement.slot):
            return ()
        self._learn(statement.slot, self.folder.possible(value))
        kind = Roll if isinstance(statement, Roll) and rolls(value) else Assign
        return (kind(statement.slot, value, statement.place),)

    def _for_each(self, loop: ForEach) -> Block:
        things = self.folder(loop.members)
        members = self.folder.members(things)
        if not members:
            return ()
        return (loop.but(members=things, body=self._loop(loop.body, loop.it, members)),)

    def _note(self, note: Note) -> Block:
        folder = self.folder
        if not folder.setting.traced:
            return ()
        return (Note(note.write, tuple(map(folder, note.args)), tuple(map(folder.aside, note.asides)), note.slot),)

    def _loop(self, body: Block, own: int, possible: Possible) -> Block:
        """Fold a loop's body, given the `possible` values of the loop's `own` slot.

        Nothing is known of what the body writes, whether inside the loop or after it.
        """
        written = slots_written(*body)
        for slot in written:
            self._learn(slot)
        self._learn(own, possible)
        body = self.block(body)
        for slot in written:
            self._learn(slot)
        return body

    def _if(self, statement: If) -> Block:
        """Fold the branches that can be taken. Afterwards a slot may hold whatever any of them left in it."""
        folder = self.folder
        otherwise = statement.otherwise
        open_branches = []
        for branch in statement.branches:
            test = folder(branch.test)
            if not isinstance(test, Const):
                open_branches.append(branch.but(test=test))
            elif test.value:
                otherwise = branch.body
                break
        if not open_branches:
            return self.block(otherwise)

        known_before = folder.known
        written_before = self.written
        bodies = []
        changes = []
        for body in (*(branch.body for branch in open_branches), otherwise):
            folder.known = known_before.copy()
            self.written = set()
            bodies.append(self.block(body))
            changes.append({slot: folder.known[slot] for slot in self.written})
        folder.known = known_before
        self.written = written_before

        for slot in set[int]().union(*changes):
            self._learn(slot, frozenset().union(*(changed.get(slot) or folder.of_slot(slot) for changed in changes)))
        branches = (
            Branch(branch.test, body, branch.place) for branch, body in zip(open_branches, bodies, strict=False)
        )
        return (If(tuple(branches), bodies[-1]),)

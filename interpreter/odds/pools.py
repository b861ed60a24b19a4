"""Rewrites what an action does with the dice of its rolls, so that exact odds need not go through them.

A roll and the lists made from it are a family. Their slots come to hold Views, a slot of the family's holds the Unseen
roll, and questions are gathered and asked together. A family that is used in any other way has its dice as in play.
Whatever is left to chance becomes an Alter, whose effect is given the places of the outputs that are wanted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..compiler.analysis import own_writes
from ..compiler.ir import Alter, Assign, Block, Branch, If, Roll, Statement
from ..compiler.program import Program
from ..expressions.folding import can_fail
from ..expressions.lists import checked_count
from ..expressions.nodes import Node, every, walk
from ..expressions.operators import COMPARISONS
from ..expressions.tree import (
    NONE,
    TRUE,
    ZERO,
    Const,
    Expr,
    IfElse,
    Operation,
    Over,
    Reroll,
    Slot,
    free_slots,
    is_something,
    over,
    slots_read,
)
from ..expressions.types import Series, Value
from ..runtime.run import Evaluator
from .expressions import Frame, Spread, Spreader
from .like_dice import arranged, face_by_face, in_lots
from .questions import Measure, Question, Unseen, View, answers, rolled_again, unseen
from .weights import Budget, Weights, certain, crossed, mapped

Places = tuple[int, ...]


class QuestionForm(NamedTuple):
    """What is known of a question before the action runs."""

    verb: str
    of_sets: bool
    function: Evaluator
    arity: int
    """How many values the function takes beside a member."""


@dataclass(eq=False)
class Family:
    """The slots that hold the dice of a roll and the lists made from them. Some rules read those `in_order`."""

    slots: set[int]
    state: int = 0
    """The slot of its Unseen roll; 0 if it has its dice as in play."""
    in_order: bool = False


@dataclass(eq=False)
class Batch:
    """Questions that are asked together, with the slot for each answer."""

    family: Family
    since: int
    """How many slots had been written before it."""
    place: str
    slots: dict[tuple[str, Expr, int, Expr], int] = field(default_factory=dict)
    """By the question's verb, its list, the slot of a member, and what is worked out for each."""


def _source(statement: Node) -> int | None:
    """Return the slot of the list from which a statement makes another, or None if it makes none."""
    match statement:
        case Assign(_, Slot(slot) | Over("each", _, Slot(slot)) | Operation("taken", (Slot(slot), _, _))):
            return slot
        case Roll(_, Reroll(Slot(slot))):
            return slot
    return None


def _asked_of(node: Node) -> int | None:
    """Return the slot of the list that a node asks a question of, or None if it is no question."""
    match node:
        case Over(verb, _, Slot(slot) | Operation("sets", (Slot(slot),))) if verb != "each":
            return slot
    return None


def families_of(body: Block, results: Sequence[Expr], spare: Iterator[int]) -> list[Family]:
    """Return the families of a block. Each that can stay unseen takes a `spare` slot for its state."""
    nodes = [*walk(*body, *results)]
    families: list[Family] = []
    for node in nodes:
        if isinstance(node, Roll) and node.dice:
            linked = {node.dice}
        elif isinstance(node, Assign | Roll) and any(_source(node) in family.slots for family in families):
            linked = {node.slot, _source(node) or 0}
        else:
            continue
        kin = [family for family in families if family.slots & linked]
        families = [family for family in families if family not in kin]
        families.append(Family(linked.union(*(family.slots for family in kin))))
    for family in families:
        _choose_method(family, nodes, spare)
    return families


@dataclass
class _FamilyUses:
    """What a block does with the slots of a family."""

    rolls: int = 0
    strays: int = 0
    """The readings of its slots that neither ask a question nor make another list."""
    orders: set[object] = field(default_factory=set)
    """The ways in which its dice are ranked, or grouped into sets."""
    picked: set[int] = field(default_factory=set)
    """The lists of the best, or of the rest."""
    sources: set[int | None] = field(default_factory=set)
    """The lists that others are made from. None stands for one that is made in a way that is not understood."""
    firsts: set[int] = field(default_factory=set)
    """The lists that are asked for their first member."""


def _uses_of(slots: set[int], nodes: Sequence[Node]) -> _FamilyUses:
    uses = _FamilyUses()
    for node in nodes:
        asked = _asked_of(node) or 0
        match node:
            case Slot(slot) if slot in slots:
                uses.strays += 1  # Each use that is understood takes its slots off again.
            case Roll(dice=dice) if dice in slots:
                uses.rolls += 1
            case Over(verb, members=members) if asked in slots:
                uses.strays -= 1
                if isinstance(members, Operation):
                    uses.orders.add(asked)
                    uses.sources.add(asked)
                elif verb == "first":
                    uses.firsts.add(asked)
            case Assign(slot, value) | Roll(slot, value) if slot in slots and value != Const(Series()):
                uses.sources.add(_source(node))
                uses.strays -= 2 if isinstance(value, Reroll) else 1
                if isinstance(value, Operation):
                    uses.orders.add(value.args[:2])
                    uses.picked.add(slot)
    return uses


def _choose_method(family: Family, nodes: Sequence[Node], spare: Iterator[int]) -> None:
    """Set whether a family's dice are read in order, and give it a state if it can stay unseen.

    It can if it has one roll, nothing but questions and lists are made of it, and they need no more than one order.
    """
    uses = _uses_of(family.slots, nodes)
    if uses.strays or None in uses.sources:
        family.in_order = any(
            getattr(node, "verb", "") == "first" or getattr(node, "name", "") == "at" for node in nodes
        )
        return
    family.in_order = bool(uses.firsts - uses.picked)
    orders = len(uses.orders) + (1 if family.in_order else 0)
    if uses.rolls == 1 and orders <= 1 and uses.picked.isdisjoint(uses.sources):
        family.state = next(spare)


class PoolRewriter:
    """Rewrites one procedure, taking the new slots that it needs from `spare`."""

    def __init__(self, program: Program, spare: Iterator[int]) -> None:
        self.program = program
        self.spare = spare
        self.written: list[int] = []
        """The slots that have been written so far, in order."""

    def rewritten(self, body: Block, results: tuple[Expr, ...]) -> tuple[Block, tuple[Expr, ...]]:
        """Return a body and its results, with every use of a roll's dice rewritten."""
        if not any(roll.dice or isinstance(roll.value, Reroll) for roll in every(Roll, *body)):
            return body, results
        families = families_of(body, results, self.spare)
        self.families = {slot: family for family in families for slot in family.slots}
        self.read = slots_read(*body, *results)
        ending = tuple(Assign(next(self.spare), result) for result in results)
        opening = (Assign(family.state, NONE) for family in families if family.state)
        return (*opening, *self._block((*body, *ending), {})()), tuple(Slot(assignment.slot) for assignment in ending)

    def _block(self, statements: Block, batches: dict[Family, Batch]) -> Callable[[], Block]:
        """Rewrite some statements, and return a function that builds their block.

        It is built last, since later questions join earlier batches. `batches` has the open one of each family.
        """
        parts: list[Callable[[], Block]] = []
        batches = dict(batches)

        def asked(place: str, node: Node) -> Node:
            """Return a node with the slot of an answer in place of each question about an unseen roll."""
            node = _netted(node).rebuilt(partial(asked, place))
            family = self.families.get(_asked_of(node) or 0)
            if not (isinstance(node, Over) and family and family.state):
                return node
            batch = batches.get(family)
            if (
                not batch
                or slots_read(node).intersection(self.written[batch.since :])
                or any(map(can_fail, walk(node)))
            ):
                batch = batches[family] = Batch(family, len(self.written), place)
                parts.append(partial(self._asking, batch))
            return self._answer(node, batch)

        for statement in statements:
            if isinstance(statement, If):
                branches = [branch.but(test=asked(branch.place, branch.test)) for branch in statement.branches]
                bodies = [
                    self._block(body, batches) for body in (*(branch.body for branch in branches), statement.otherwise)
                ]
                parts.append(partial(_rejoined, branches, bodies))
            else:
                plain = statement.rebuilt(partial(asked, getattr(statement, "place", "")))
                parts.append(partial(tuple, self._statement(plain)))
                self.written += [slot for inner in walk(statement) for slot in own_writes(inner)]
        return lambda: tuple(built for part in parts for built in part())

    def _answer(self, node: Over, batch: Batch) -> Expr:
        """Add the questions that an Over needs to a batch, and return its value in terms of their answers."""

        def answer(verb: str, value: Expr, where: Expr = node.where) -> Slot:
            key = verb, node.members, node.it, IfElse(where, value, NONE)
            if key not in batch.slots:
                batch.slots[key] = next(self.spare)
            self.written.append(batch.slots[key])
            return Slot(batch.slots[key])

        if node.verb in ("sum", "count"):
            total = answer("sum", node.body if node.verb == "sum" else IfElse(node.body, Const(1), ZERO))
            return total if node.empty == ZERO else IfElse(is_something(answer("highest", TRUE)), total, node.empty)
        if node.verb == "first":
            found = answer("first", Slot(node.it), IfElse(node.where, node.body, Const(False)))
        else:
            found = answer("highest" if node.verb == "any" else node.verb, node.body)
        return IfElse(is_something(found), found, node.empty)

    def _asking(self, batch: Batch) -> Block:
        """Return the statement that asks a batch's questions, and writes the family's state and the answers."""
        forms = []
        args: list[Expr] = []
        for verb, members, member_slot, value in batch.slots:
            free = [slot for slot in free_slots(value) if slot != member_slot]
            function = self.program.expression(value, (member_slot, *free))
            forms.append(QuestionForm(verb, isinstance(members, Operation), function, len(free)))
            args += map(Slot, (*free_slots(members), *free))
        state = batch.family.state
        return (Alter(partial(_ask, forms), (Slot(state), *args), (state, *batch.slots.values()), place=batch.place),)

    def _statement(self, statement: Statement) -> list[Statement]:
        """Rewrite a statement that rolls a family's dice, or makes a list of them. Any other stays as it is."""
        if not isinstance(statement, Assign | Roll):
            return [statement]
        slot, value, place = statement.slot, statement.value, statement.place
        family = self.families.get(statement.dice if isinstance(statement, Roll) and statement.dice else slot)
        if isinstance(statement, Roll) and statement.dice and family:
            return self._rolling(statement, family)
        if isinstance(value, Reroll) and not (family and family.state):
            return [
                Alter(partial(_reroll, not family or family.in_order), (value.dice, value.marks), (slot,), place=place)
            ]
        match value:
            case _ if not (family and family.state):
                return [statement]
            case Reroll(_, marks):
                state = Slot(family.state)
                return [
                    Assign(state.number, _applied(_with_reroll, state, marks)),
                    Assign(slot, _applied(_latest, state, marks)),
                ]
            case Over(_, member_slot, members, _, body):
                free = [read for read in free_slots(body) if read != member_slot]
                function = Const(self.program.expression(body, (member_slot, *free)))
                return [Assign(slot, _applied(_measure, members, function, *map(Slot, free)), place)]
            case Operation("taken", args):
                return [Assign(slot, _applied(_taken, *args), place)]
        return [statement]

    def _rolling(self, roll: Roll, family: Family) -> list[Statement]:
        reads = free_slots(roll.value)
        spare = next(self.spare)
        is_read = roll.slot in self.read or roll.natural in self.read - {0}
        tally = in_lots(is_read, family.in_order) if family.state else face_by_face(family.in_order)
        effect = partial(_roll, Spreader(self.program, reads, tally)(roll.value), bool(family.state))
        outputs = roll.slot, roll.natural or spare, family.state or roll.dice
        view = [Assign(roll.dice, Const(View()))] if family.state else []
        return [Alter(effect, tuple(map(Slot, reads)), outputs, place=roll.place), *view]


def _rejoined(branches: Sequence[Branch], bodies: Sequence[Callable[[], Block]]) -> Block:
    """Build an If from its branches and their rewritten bodies. The last body is for when no test holds."""
    return (If(tuple(branch.but(body=body()) for branch, body in zip(branches, bodies, strict=False)), bodies[-1]()),)


def _netted(node: Node) -> Node:
    """Merge the sums over one list that are added or compared, since one sum has far fewer tallies than a pair."""
    match node:
        case Operation(sign, (Over("sum") as left, Over("sum") as right)) if sign in COMPARISONS:
            net = _netted(Operation("+", (left, Operation("-", (right,)))))
            return node.but(args=(net, ZERO)) if isinstance(net, Over) else node
        case Operation("+", args):
            sums: dict[tuple[int, Expr], list[Expr]] = {}
            others: list[Expr] = []
            for arg in args:
                match arg:
                    case Over("sum") as added if _is_plain(added):
                        sums.setdefault((added.it, added.members), []).append(added.body)
                    case Operation("-", (Over("sum") as taken,)) if _is_plain(taken):
                        sums.setdefault((taken.it, taken.members), []).append(Operation("-", (taken.body,)))
                    case _:
                        others.append(arg)
            terms = (*others, *(over("sum", *key, Operation("+", tuple(bodies))) for key, bodies in sums.items()))
            if len(terms) < len(args):
                return terms[0] if len(terms) == 1 else node.but(args=terms)
    return node


def _is_plain(total: Over) -> bool:
    """Return whether a sum counts every member, and comes to 0 if there are none."""
    return total.where == TRUE and total.empty == ZERO


def _applied(function: Callable[..., Value], *args: Expr) -> Expr:
    """Return the expression that calls a Python function."""
    return Operation("apply", (Const(function), *args))


# A roll that was skipped has left an empty list in place of a View, and that makes nothing but empty lists.


def _measure(view: View | Series, function: Evaluator, *args: Value) -> Measure | None:
    return Measure(view, function, args) if isinstance(view, View) else None


def _taken(rank: Measure | None, number: int, is_best: bool) -> View | Series:
    checked_count(number)
    return View(rank.view.rerolls, "best" if is_best else "rest", rank, number) if rank else Series()


def _with_reroll(roll: Unseen, test: Measure | None) -> Unseen:
    return roll._replace(rerolls=(*roll.rerolls, test)) if test else roll


def _latest(roll: Unseen, test: Measure | None) -> View | Series:
    return View(len(roll.rerolls)) if test else Series()


def _ask(forms: Sequence[QuestionForm], wanted: Places) -> Spread:
    """Return the Spread of a batch of questions.

    Its frame has the Unseen roll, and then each question's list and other values. Its outputs are the roll with the
    answers added to what is known of it, and then each answer.
    """

    def spread(args: Frame, budget: Budget) -> Weights:
        roll = args[0]
        values = iter(args[1:])
        questions: list[Question] = []
        places: list[int | None] = []  # Of each form among the questions. One about an empty list is not asked.
        for verb, of_sets, function, arity in forms:
            measure = _measure(next(values), function, *islice(values, arity))
            places.append(len(questions) if measure else None)
            if measure:
                view = measure.view._replace(part="sets") if of_sets else measure.view
                questions.append(Question(verb, measure._replace(view=view)))
        found = answers(roll, (*questions,), budget) if questions else certain(())
        if wanted == tuple(range(1, len(questions) + 1)) and len(questions) == len(forms):
            return found

        def outputs(given: Frame) -> Frame:
            after = roll and roll._replace(asked=(*roll.asked, *questions), answers=roll.answers + given)
            blanks = (0 if form.verb == "sum" else None for form in forms)
            whole = after, *(blank if at is None else given[at] for at, blank in zip(places, blanks, strict=True))
            return tuple([whole[place] for place in wanted])

        budget.spend(4 * len(found.of))
        return mapped(found, outputs, budget)

    return spread


def _roll(rolled: Spread, is_unseen: bool, wanted: Places) -> Spread:
    """Return the Spread of a family's roll. Its outputs are the total, the natural roll, and the Unseen or the dice."""

    def outputs(pair: Value) -> Frame:
        value, kept = pair
        whole = (value, sum(handful.value or 0 for handful in kept), unseen(kept)) if is_unseen else (value, *kept)
        return tuple([whole[place] for place in wanted])

    return lambda args, budget: mapped(rolled(args, budget), outputs, budget)


def _reroll(in_order: bool, wanted: Places) -> Spread:
    """Return the Spread of a reroll of dice as in play. Its frame has the dice, and whether to reroll each."""

    def spread(args: Frame, budget: Budget) -> Weights:
        pools = certain(())
        for die, again in zip(*args, strict=True):
            after = rolled_again(die, budget) if again else certain(die)
            pools = crossed(pools, after, lambda dice, new: arranged((*dice, new), in_order), budget, cost=12)
        return mapped(pools, lambda dice: (dice,) * len(wanted), budget)

    return spread

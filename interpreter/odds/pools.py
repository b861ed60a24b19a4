"""Rewrites what an action does with the dice of its rolls, so that exact odds need not go through them.

A roll and the lists made from it are a family. Their slots come to hold Views, a slot of the family's holds the Unseen
roll, and questions are gathered and asked together. A family that is used in any other way has its dice as in play.
Whatever is left to chance becomes an Alter, whose effect is given the places of the outputs that are wanted.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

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
Form = tuple[str, bool, Evaluator, int]
"""Of a question: its verb, whether it is about sets, its function, and how many values that takes beside a member."""


@dataclass(eq=False)
class Family:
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


def _source(statement: Node) -> int | None:
    """The list from which a statement makes another."""
    match statement:
        case Assign(_, Slot(slot) | Over("each", _, Slot(slot)) | Operation("taken", (Slot(slot), _, _))):
            return slot
        case Roll(_, Reroll(Slot(slot))):
            return slot
    return None


def _asked_of(node: Node) -> int | None:
    match node:
        case Over(verb, _, Slot(slot) | Operation("sets", (Slot(slot),))) if verb != "each":
            return slot
    return None


def families_of(body: Block, results: Sequence[Expr], spare: Iterator[int]) -> list[Family]:
    nodes, families = [*walk(*body, *results)], list[Family]()
    for node in nodes:
        if isinstance(node, Roll) and node.dice:
            linked = {node.dice}
        elif isinstance(node, Assign | Roll) and any(_source(node) in each.slots for each in families):
            linked = {node.slot, _source(node) or 0}
        else:
            continue
        kin = [each for each in families if each.slots & linked]
        families = [each for each in families if each not in kin] + [
            Family(linked.union(*(each.slots for each in kin)))
        ]
    for family in families:
        _choose_method(family, nodes, spare)
    return families


def _choose_method(family: Family, nodes: Sequence[Node], spare: Iterator[int]) -> None:
    """It stays unseen if it has one roll, nothing but questions and lists are made of it, and they need one order."""
    slots, roots, strays = family.slots, 0, 0
    orders, picked, sources, firsts = set[object](), set[int](), set[int | None](), set[int | None]()
    for node in nodes:
        match node:
            case Slot(slot):
                strays += slot in slots  # Each use that is understood takes its slots off again.
            case Roll(dice=dice) if dice in slots:
                roots += 1
            case Over(verb, members=members) if (slot := _asked_of(node) or 0) in slots:
                strays -= 1
                if isinstance(members, Operation):
                    orders.add(slot)
                    sources.add(slot)
                elif verb == "first":
                    firsts.add(slot)
            case Assign(slot, value) | Roll(slot, value) if slot in slots and value != Const(Series()):
                sources.add(_source(node))
                strays -= 2 if isinstance(value, Reroll) else 1
                if isinstance(value, Operation):
                    orders.add(value.args[:2])
                    picked.add(slot)
    if strays or None in sources:
        family.in_order = any(
            getattr(each, "verb", "") == "first" or getattr(each, "name", "") == "at" for each in nodes
        )
        return
    family.in_order = bool(firsts - picked)
    if roots == 1 and len(orders) + family.in_order <= 1 and picked.isdisjoint(sources):
        family.state = next(spare)


class PoolRewriter:
    def __init__(self, program: Program, spare: Iterator[int]) -> None:
        self.program, self.spare = program, spare
        self.written: list[int] = []

    def rewritten(self, body: Block, results: tuple[Expr, ...]) -> tuple[Block, tuple[Expr, ...]]:
        if not any(each.dice or isinstance(each.value, Reroll) for each in every(Roll, *body)):
            return body, results
        families = families_of(body, results, self.spare)
        self.families = {slot: family for family in families for slot in family.slots}
        self.read = slots_read(*body, *results)
        ending = tuple(Assign(next(self.spare), each) for each in results)
        opening = (Assign(family.state, NONE) for family in families if family.state)
        return (*opening, *self._block((*body, *ending), {})()), tuple(Slot(each.slot) for each in ending)

    def _block(self, statements: Block, batches: dict[Family, Batch]) -> Callable[[], Block]:
        """It is built last, since later questions join earlier batches."""
        parts: list[Callable[[], Block]] = []
        batches = dict(batches)

        def asked(place: str, node: Node) -> Node:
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
                branches = [each.but(test=asked(each.place, each.test)) for each in statement.branches]
                bodies = [
                    self._block(body, batches) for body in (*(each.body for each in branches), statement.otherwise)
                ]
                parts.append(partial(_rejoined, branches, bodies))
            else:
                plain = statement.rebuilt(partial(asked, getattr(statement, "place", "")))
                parts.append(partial(tuple, self._statement(plain)))
                self.written += [slot for each in walk(statement) for slot in own_writes(each)]
        return lambda: tuple(each for part in parts for each in part())

    def _answer(self, node: Over, batch: Batch) -> Expr:
        def answer(verb: str, value: Expr, where: Expr = node.where) -> Slot:
            key = verb, node.members, node.it, IfElse(where, value, NONE)
            self.written.append(slot := batch.slots.get(key) or batch.slots.setdefault(key, next(self.spare)))
            return Slot(slot)

        if node.verb in ("sum", "count"):
            total = answer("sum", node.body if node.verb == "sum" else IfElse(node.body, Const(1), ZERO))
            return total if node.empty == ZERO else IfElse(is_something(answer("highest", TRUE)), total, node.empty)
        if node.verb == "first":
            found = answer("first", Slot(node.it), IfElse(node.where, node.body, Const(False)))
        else:
            found = answer("highest" if node.verb == "any" else node.verb, node.body)
        return IfElse(is_something(found), found, node.empty)

    def _asking(self, batch: Batch) -> Block:
        forms, args = list[Form](), list[Expr]()
        for verb, members, it, value in batch.slots:
            free = [slot for slot in free_slots(value) if slot != it]
            forms.append((verb, isinstance(members, Operation), self.program.expression(value, (it, *free)), len(free)))
            args += map(Slot, (*free_slots(members), *free))
        state = batch.family.state
        return (Alter(partial(_ask, forms), (Slot(state), *args), (state, *batch.slots.values()), place=batch.place),)

    def _statement(self, statement: Statement) -> list[Statement]:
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
            case Over(_, it, members, _, body):
                free = [each for each in free_slots(body) if each != it]
                function = Const(self.program.expression(body, (it, *free)))
                return [Assign(slot, _applied(_measure, members, function, *map(Slot, free)), place)]
            case Operation("taken", args):
                return [Assign(slot, _applied(_taken, *args), place)]
        return [statement]

    def _rolling(self, roll: Roll, family: Family) -> list[Statement]:
        reads, spare = free_slots(roll.value), next(self.spare)
        is_read = roll.slot in self.read or roll.natural in self.read - {0}
        tally = in_lots(is_read, family.in_order) if family.state else face_by_face(family.in_order)
        effect = partial(_roll, Spreader(self.program, reads, tally)(roll.value), bool(family.state))
        outputs = roll.slot, roll.natural or spare, family.state or roll.dice
        view = [Assign(roll.dice, Const(View()))] * bool(family.state)
        return [Alter(effect, tuple(map(Slot, reads)), outputs, place=roll.place), *view]


def _rejoined(branches: Sequence[Branch], bodies: Sequence[Callable[[], Block]]) -> Block:
    return (If(tuple(each.but(body=body()) for each, body in zip(branches, bodies, strict=False)), bodies[-1]()),)


def _netted(node: Node) -> Node:
    """Sums over one list that are added or compared become one sum, whose tallies are far fewer than their pairs."""
    match node:
        case Operation(sign, (Over("sum") as left, Over("sum") as right)) if sign in COMPARISONS:
            net = _netted(Operation("+", (left, Operation("-", (right,)))))
            return node.but(args=(net, ZERO)) if isinstance(net, Over) else node
        case Operation("+", args):
            sums: dict[tuple[int, Expr], list[Expr]] = {}
            others: list[Expr] = []
            for arg in args:
                match arg:
                    case Over("sum", it, members, where, body, empty) if (where, empty) == (TRUE, ZERO):
                        sums.setdefault((it, members), []).append(body)
                    case Operation("-", (Over("sum", it, members, where, body, empty),)) if (where, empty) == (
                        TRUE,
                        ZERO,
                    ):
                        sums.setdefault((it, members), []).append(Operation("-", (body,)))
                    case _:
                        others.append(arg)
            terms = (*others, *(over("sum", *key, Operation("+", (*bodies,))) for key, bodies in sums.items()))
            return node if len(terms) == len(args) else terms[0] if len(terms) == 1 else node.but(args=terms)
    return node


def _applied(function: Callable[..., Value], *args: Expr) -> Expr:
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


def _ask(forms: Sequence[Form], wanted: Places) -> Spread:
    def spread(args: Frame, budget: Budget) -> Weights:
        roll, values, questions, places = args[0], iter(args[1:]), list[Question](), list[int | None]()
        for verb, of_sets, function, count in forms:
            measure = _measure(next(values), function, *islice(values, count))
            places.append(measure and len(questions))
            if measure:
                view = measure.view._replace(part="sets") if of_sets else measure.view
                questions.append(Question(verb, measure._replace(view=view)))
        found = answers(roll, (*questions,), budget) if questions else certain(())
        if wanted == tuple(range(1, len(questions) + 1)) and len(questions) == len(forms):
            return found

        def outputs(given: Frame) -> Frame:
            after = roll and roll._replace(asked=(*roll.asked, *questions), answers=roll.answers + given)
            blanks = (0 if verb == "sum" else None for verb, *_ in forms)
            whole = after, *(blank if at is None else given[at] for at, blank in zip(places, blanks, strict=True))
            return tuple([whole[place] for place in wanted])

        budget.spend(4 * len(found.of))
        return mapped(found, outputs, budget)

    return spread


def _roll(rolled: Spread, is_unseen: bool, wanted: Places) -> Spread:
    def outputs(pair: Value) -> Frame:
        value, kept = pair
        whole = (value, sum(each.value or 0 for each in kept), unseen(kept)) if is_unseen else (value, *kept)
        return tuple([whole[place] for place in wanted])

    return lambda args, budget: mapped(rolled(args, budget), outputs, budget)


def _reroll(in_order: bool, wanted: Places) -> Spread:
    def spread(args: Frame, budget: Budget) -> Weights:
        pools = certain(())
        for die, again in zip(*args, strict=True):
            after = rolled_again(die, budget) if again else certain(die)
            pools = crossed(pools, after, lambda dice, new: arranged((*dice, new), in_order), budget, cost=12)
        return mapped(pools, lambda dice: (dice,) * len(wanted), budget)

    return spread

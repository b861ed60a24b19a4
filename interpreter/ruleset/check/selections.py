"""Checks the steps that pick among a list: `reroll`, `best` and `worst`."""

from typing import NamedTuple

from ...expressions.checker import as_number
from ...expressions.tree import NONE, TRUE, ZERO, Expr, IfElse, Operation, Slot, each_of, part_of
from ...expressions.types import INTEGER, NUMBER, POOL, UNKNOWN, Type
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Selection
from .bindings import Binding
from .scope import RuleScope


class SelectedStep(NamedTuple):
    """The parts of a step that picks among a list."""

    selection: Selection | None
    """None if the step has a fault."""
    value: Expr
    binding: Binding
    """What the step's name stands for."""


def _sum_of_faces(names: RuleScope, dice_slot: int) -> Expr:
    return names.summed(Slot(dice_slot), lambda die: part_of(die, "face"))


def check_reroll(names: RuleScope, step: Yaml, binding: Binding) -> SelectedStep:
    """Check a step that rolls some of an earlier step's dice again.

    As a number, it is the roll that it came from, moved by as much as the faces have.
    """
    rerolled = step.mapping["reroll"]
    members, die = names.members_of(rerolled)
    source = names.binding_of(members.node)
    if die.type.kind != "die" or not isinstance(members.node, Slot):
        if die.type != UNKNOWN:
            names.context.error(rerolled, M("reroll: takes the name of a step that rolls"))
        return SelectedStep(None, ZERO, binding._replace(type=UNKNOWN))
    with names.with_it(die):
        where = names.test(step.get("where"))
    dice_slot = binding.dice or names.reserve(POOL).slot
    value = _sum_of_faces(names, dice_slot)
    is_total = True
    if source and source.dice:
        is_total = source.adds_up and source.is_total
        if source.adds_up:
            less_old_faces = Operation("-", (_sum_of_faces(names, source.dice),))
            is_whole = source.type == INTEGER
            value = Operation("+", (Slot(source.slot), value, less_old_faces), whole=is_whole, small=is_whole)
    type_ = source.type if source and source.adds_up else INTEGER
    thrown = source.thrown if source else ()
    marks = each_of(die.slot, members.node, where.node if where else TRUE)
    binding = binding._replace(type=type_, dice=dice_slot, is_total=is_total, adds_up=is_total, thrown=thrown)
    return SelectedStep(Selection(members.node, marks, dice_slot, thrown=thrown), value, binding)


def check_best(names: RuleScope, step: Yaml, verb: str, binding: Binding) -> SelectedStep:
    """Check a step that takes the `best` or the `worst` so many of a list, and leaves the others in its `rest`.

    The best of some dice are a roll of their own, whose number is the sum of their faces.
    """
    amount = names.expr(step.mapping[verb], INTEGER)
    members, member = names.members_of(step.mapping["over"])
    ranks = each_of(member.slot, members.node, _rank(names, step, verb, member))
    type_ = _list_of(member.type)
    rest = binding.parts.get("rest") or names.reserve(type_)
    into = binding.dice or names.reserve(type_).slot
    selection = Selection(members.node, ranks, into, amount, rest.slot)
    binding = binding._replace(parts={"rest": rest})
    if type_ != POOL:
        return SelectedStep(selection, Slot(into), binding._replace(type=type_))
    return SelectedStep(selection, _sum_of_faces(names, into), binding._replace(type=INTEGER, dice=into, adds_up=True))


def _rank(names: RuleScope, step: Yaml, verb: str, member: Binding) -> Expr:
    """Return a member with its rank, by which the highest are taken. One that fails the `where` has no rank."""
    by = step.get("by")
    if member.type.kind not in ("die", "set", "integer", "unknown") and not by:
        names.context.error(step, M("this needs {keys}", keys="by:"), M("say what makes one better, as in by: it.hp"))
    with names.with_it(member):
        where = names.test(step.get("where"))
        if by:
            rank = names.expr(by, NUMBER)
        else:
            rank, _ = as_number(member.typed)
    if verb == "worst":
        rank = Operation("-", (rank,))
    if where:
        rank = IfElse(where.node, rank, NONE)
    return Operation("ranked", (rank, Slot(member.slot)))


def _list_of(member: Type) -> Type:
    if member == UNKNOWN:
        return UNKNOWN
    if member.sheet:
        return Type("list", (), member.sheet)
    return Type("series", member.members, of=member.kind, table=member.table)

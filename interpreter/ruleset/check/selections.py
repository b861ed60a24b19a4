"""Checks the steps that pick among a list: `reroll`, `best` and `worst`."""

from ...expressions.checker import as_number
from ...expressions.tree import NONE, TRUE, ZERO, Expr, IfElse, Operation, Slot, each_of, part_of
from ...expressions.types import INTEGER, NUMBER, POOL, UNKNOWN, Type
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Selection
from .bindings import Binding
from .scope import RuleScope

Selected = tuple[Selection | None, Expr, Binding]
"""With the step's value, and what its name stands for."""


def faces_summed(names: RuleScope, dice: int) -> Expr:
    return names.summed(Slot(dice), lambda die: part_of(die, "face"))


def check_reroll(names: RuleScope, step: Yaml, binding: Binding) -> Selected:
    """As a number it is the roll that it came from, moved by as much as the faces have."""
    members, it = names.members_of(given := step.mapping["reroll"])
    source = names.binding_of(members.node)
    if it.type.kind != "die" or not isinstance(members.node, Slot):
        if it.type != UNKNOWN:
            names.context.error(given, M("reroll: takes the name of a step that rolls"))
        return None, ZERO, binding._replace(type=UNKNOWN)
    with names.with_it(it):
        where = names.test(step.get("where"))
    dice = binding.dice or names.reserve(POOL).slot
    value = faces_summed(names, dice)
    if source and source.dice and source.adds_up:
        before = Operation("-", (faces_summed(names, source.dice),))
        value = Operation(
            "+", (Slot(source.slot), value, before), whole=source.type == INTEGER, small=source.type == INTEGER
        )
    is_total = not (source and source.dice) or (source is not None and source.adds_up and source.is_total)
    type_ = source.type if source and source.adds_up else INTEGER
    thrown = source.thrown if source else ()
    selection = Selection(
        members.node, each_of(it.slot, members.node, where.node if where else TRUE), dice, thrown=thrown
    )
    return selection, value, binding._replace(type=type_, dice=dice, is_total=is_total, adds_up=is_total, thrown=thrown)


def check_best(names: RuleScope, step: Yaml, verb: str, binding: Binding) -> Selected:
    """Of dice, it is a roll of its own, whose number is the sum of its faces."""
    amount = names.formula(step.mapping[verb], INTEGER)[0].node
    members, it = names.members_of(step.mapping["over"])
    if it.type.kind not in ("die", "set", "integer", "unknown") and not step.get("by"):
        names.context.error(step, M("this needs {keys}", keys="by:"), M("say what makes one better, as in by: it.hp"))
    with names.with_it(it):
        where = names.test(step.get("where"))
        rank = names.formula(by, NUMBER)[0].node if (by := step.get("by")) else as_number(it.typed)[0]
    rank = Operation("-", (rank,)) if verb == "worst" else rank
    rank = Operation("ranked", (IfElse(where.node, rank, NONE) if where else rank, Slot(it.slot)))
    type_ = Type("list", (), it.type.sheet) if it.type.sheet else Type("series", it.type.members, of=it.type.kind)
    type_ = UNKNOWN if it.type == UNKNOWN else type_
    rest, into = binding.parts.get("rest") or names.reserve(type_), binding.dice or names.reserve(type_).slot
    selection = Selection(members.node, each_of(it.slot, members.node, rank), into, amount, rest.slot)
    binding = binding._replace(parts={"rest": rest})
    if type_ != POOL:
        return selection, Slot(into), binding._replace(type=type_)
    return selection, faces_summed(names, into), binding._replace(type=INTEGER, dice=into, adds_up=True)

"""Checks one input of an action, which may take its type from where it comes from."""

import re

from ...expressions.checker import describe
from ...expressions.nodes import Node, walk
from ...expressions.tree import Expr, FieldOf, Has, Use
from ...expressions.types import UNKNOWN
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Input
from .context import RuleNode
from .declarations import CHOICE_KEYS, PLAIN_TYPES, check_input, declared_type
from .scope import RuleScope

TYPE_KEYS = {"type", *CHOICE_KEYS}


def check_action_input(names: RuleScope, name: str, entry: RuleNode) -> Input:
    """Return an input, complete but for its slot."""
    node = entry.node
    origin = node if is_an_expression(node.text) else node.get("from")
    if origin and node.mapping.keys().isdisjoint(TYPE_KEYS):
        return _typed_by_its_source(names, name, entry, origin)
    input_ = check_input(names.context, name, node, entry.path, declared_type(names.context, node))
    if not origin:
        return input_
    source, _ = names.formula(origin, input_.type)
    return input_._replace(source=source, needs=names.needs(source.node))


def is_an_expression(text: str) -> bool:
    """Return whether an input that is written as one text says where it comes from, and is not a misspelt type."""
    return bool(re.search(r"\w\.\w| (has|tem) ", text))


def _typed_by_its_source(names: RuleScope, name: str, entry: RuleNode, origin: Yaml) -> Input:
    """Return an input of the type of its source. If that is just a field, it has the field's default too."""
    context = names.context
    source, type_ = names.formula(origin)
    if not (type_ in (*PLAIN_TYPES.values(), UNKNOWN) or type_.members):
        message = M("this is {found}, which an input cannot be", found=describe(type_))
        context.error(origin, message, M("make it a role, or read it in a step"))
        type_ = UNKNOWN
    input_ = check_input(context, name, entry.node, entry.path, type_)
    if isinstance(source.node, FieldOf) and not entry.node.get("default"):
        field = context.entry(f"sheets.{source.node.sheet}.fields", source.node.name)
        written = context.sheet_nodes[source.node.sheet].under("fields").get(field.name)
        starts_as_a_copy = written and written.get("from") and not written.get("default")
        has_no_default = field.required or bool(starts_as_a_copy) or field.default is None
        input_ = input_._replace(default=field.default, required=input_.required and has_no_default)
    # A role that is only compared, as in `target == nothing`, does not have to be played.
    owners = [*map(_owner_read, walk(source.node))]
    return input_._replace(source=source, needs=names.needs(*owners))


def _owner_read(node: Node) -> Expr | None:
    """Return whose sheet a node reads, or None if it reads none itself."""
    match node:
        case FieldOf(owner) | Has(owner):
            return owner
        case Use(sheet, _, args) if sheet:
            return args[0]
    return None

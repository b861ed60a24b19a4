"""Checks a sheet's derived fields, with what standing rules add to them; its allowances; and which items are in use."""

from ...expressions.checker import unify
from ...expressions.nodes import every
from ...expressions.tree import (
    FIRST_ROLE,
    NONE,
    TRUE,
    ZERO,
    Const,
    Expr,
    IfElse,
    Junction,
    Operation,
    Slot,
    Use,
    as_stated,
    over,
    stacked,
    substituted,
)
from ...expressions.types import FLAG, INTEGER, NUMBER, UNKNOWN, Type
from ...files.yaml_tree import Yaml
from ...messages import BadCall, M, fold
from ..model.records import WHENEVER, Allowance, Formula, Input, Rule, spent_of
from .bindings import thing
from .context import Context, text_of
from .declarations import doubt_bounds, lasting
from .scope import RuleScope
from .standing import amount_of, reaching_field

SELF = Slot(FIRST_ROLE)


def check_derived(sheet: str, context: Context, name: str, node: Yaml) -> Rule:
    context.check_name(name, node)
    if name in context.names(f"sheets.{sheet}.allowances"):
        return _what_is_left(context, sheet, name, node)
    names = RuleScope(context, own=sheet)
    if sheet == "item" and node is context.sheet_nodes["item"].get("in_use"):
        return _in_use(names, node)
    rule = names.rule(name, node.origin(f"sheets.{sheet}.derived.{name}"), node)
    doubt = doubt_bounds(context, node.get("doubt"), Input(name, rule.type, rule.origin))
    rule = rule._replace(given_to=_taker_of_what_is_given(context, sheet, rule), doubt=doubt)
    stated = rule.value.node if rule.given_to else as_stated(sheet, name, rule.value.node)
    return _with_causes(names, rule, stated, node)


def _taker_of_what_is_given(context: Context, sheet: str, rule: Rule) -> str:
    """Return the derived field that takes what people give for a rule, and that it is worked out from; or ""."""
    section = f"sheets.{sheet}.derived"
    for name, declared in context.sheet_nodes[sheet].under("derived").items():
        given = declared.get("given")
        if given and context.find(section, given.text) == rule.name and _reads(context, rule, sheet, name):
            if rule.type not in (INTEGER, NUMBER, UNKNOWN):
                context.error(given, M("given: is for a derived field that is a number"))
            return name
    return ""


def _reads(context: Context, rule: Rule, sheet: str, name: str) -> bool:
    """Return whether a rule reads one derived field of a sheet, however indirectly."""
    for use in every(Use, rule.value.node):
        if use.sheet == sheet and use.name == name:
            return True
        is_derived = use.sheet and not use.name.startswith(WHENEVER)
        if is_derived and _reads(context, context.entry(f"sheets.{use.sheet}.derived", use.name), sheet, name):
            return True
    return False


def _with_causes(names: RuleScope, rule: Rule, base: Expr, node: Yaml) -> Rule:
    """Return a derived field as its `base` and what standing rules add to that; or as it is, if none do."""
    own_terms = names.terms_of_a_kind
    terms: list[tuple[str, Expr]] = []
    causes = []
    type_ = rule.type
    for reach in reaching_field(names, rule.name, node):
        value, when, amount_type = amount_of(names, reach, may_roll=False)
        if unify(rule.type, NUMBER) is None:
            names.context.error(reach.node.key, M('"{name}" is not a number, so nothing can be added', name=rule.name))
            continue
        type_ = unify(type_, amount_type) or UNKNOWN
        term = IfElse(when.node, value.node, ZERO)
        terms.append((fold(reach.node.word("kind")), term))
        origin = reach.node.origin(reach.path)
        causes.append(names.rule_of(reach.cause.name, origin, reach.node, value._replace(node=term), amount_type))
    if not terms:
        return rule
    # The base has counted the field's own modifiers, which a standing rule of their kind takes the place of.
    rivals = [(kind, term) for kind, term in own_terms if kind in dict(terms)]
    counted_already = [Operation("-", (term,)) for term in stacked(rivals)]
    total = Operation("+", (base, *counted_already, *stacked([*rivals, *terms])), whole=type_ == INTEGER)
    modified = names.rule_of(rule.name, rule.origin, node, rule.value._replace(node=total), type_)
    unmodified = None if rule.given_to else rule._replace(value=rule.value._replace(text=""))
    return modified._replace(
        given_to=rule.given_to or rule.name, causes=tuple(causes), unmodified=unmodified, doubt=rule.doubt
    )


def check_allowance(sheet: str, context: Context, name: str, node: Yaml) -> Allowance:
    each = lasting(context, node.get("each"))
    if each and each.style not in ("end", "fight"):
        context.error(
            node.mapping["each"], M("a unit of time is needed here"), M("write round, fight, or one of time:")
        )
    return Allowance(name, node.origin(f"sheets.{sheet}.allowances.{name}"), each, text_of(node.get("say")))


def spent_field(allowance: Allowance) -> Input:
    """Return the field that counts what has been spent of an allowance, until its period is over."""
    return Input(allowance.spent, INTEGER, allowance.origin, default=0, until=allowance.each, helper=True)


def _what_is_left(context: Context, sheet: str, name: str, node: Yaml) -> Rule:
    names = RuleScope(context, own=sheet)
    origin = node.origin(f"sheets.{sheet}.allowances.{name}")
    most = names.rule(name, origin, node.mapping["most"], INTEGER)
    most = _with_causes(names, most, most.value.node, node)
    if most.type == NUMBER:
        context.error(node, M("an allowance is a whole number, and so is all that modifies it"))
    spent, _ = names.read(SELF, sheet, spent_of(name))
    left = Operation("max", (Operation("+", (most.value.node, Operation("-", (spent,))), whole=True), ZERO))
    rule = names.rule_of(name, origin, node, most.value._replace(node=left), INTEGER)
    return rule._replace(given_to=name, causes=most.causes, about=text_of(node.get("about")))


def _in_use(names: RuleScope, node: Yaml) -> Rule:
    """Return the test of whether an item is in use. Of an owner's items that are worn in one place, the first is."""
    context = names.context
    test, _ = names.formula(node, FLAG)
    if worn := context.sheet_nodes["item"].get("worn"):
        try:
            test = test._replace(node=Junction("and", (test.node, _has_its_place(names, test, worn))))
        except BadCall as error:
            context.error(worn, error.message, error.hint)
    return names.rule_of("in_use", node.origin("sheets.item.in_use"), node, test, FLAG)


def _has_its_place(names: RuleScope, in_use: Formula, worn: Yaml) -> Expr:
    """Return the test that no earlier item is worn where this one is. The first choice of place is none at all."""
    place, type_ = names.formula(worn)
    if type_.kind != "choice":
        if type_ != UNKNOWN:
            names.context.error(worn, M("this needs a choice of places"), M("declare it with one_of: [nowhere, body]"))
        return TRUE
    other = Slot(names.reserve(thing("item")).slot)
    is_a_rival = Junction("and", (Operation("==", (_of(place, other), place.node)), _of(in_use, other)))
    owner, _ = names.read(SELF, "item", "owner")
    tests: list[Expr] = []
    for field in names.context.all("sheets.creature.fields").values():
        if field.type == Type("list", (), "item"):
            items, _ = names.read(owner, "creature", field.name)
            tests.append(Operation("in", (over("first", other.number, items, is_a_rival, NONE), SELF, NONE)))
    is_worn_nowhere = Operation("==", (place.node, Const(type_.members[0])))
    return Junction("or", (is_worn_nowhere, Junction("and", (TRUE, *tests))))


def _of(formula: Formula, item: Expr) -> Expr:
    """Return a formula of the item sheet as it is for another item."""
    return substituted(formula.node, {FIRST_ROLE: item})

"""Checks the entries that declare things: inputs, rulings, functions, units of time, conditions and sheets."""

import re
from typing import Any

from ...expressions.folding import ConstantFolder
from ...expressions.lexer import TYPOGRAPHY, WORD
from ...expressions.nodes import every
from ...expressions.operators import BUILTINS
from ...expressions.tree import Const, Use
from ...expressions.types import DICE, FLAG, INTEGER, NUMBER, TEXT, UNKNOWN, OwnDie, SpanStyle, Type, blank
from ...files.yaml_tree import Origin, Yaml
from ...messages import M, did_you_mean, fold
from ..model.records import SHEETS, Condition, DoubtBounds, Duration, Input, Rule, Ruling, Sheet, Stacking
from ..names.values import FLAGS
from .bindings import thing
from .context import Context, is_set, text_of
from .scope import RuleScope

PLAIN_TYPES = {"integer": INTEGER, "number": NUMBER, "flag": FLAG, "dice": DICE, "text": TEXT}
PLAIN_TYPES |= {"list of integer": Type("series", of="integer"), "list of dice": Type("series", of="dice")}
FIELD_TYPES = {
    **PLAIN_TYPES,
    **{sheet: thing(sheet) for sheet in ("creature", "item", "side")},
    "list of item": Type("list", (), "item"),
}
BLANK = ("blank", "nothing", "branco", "em_branco", "vazio", "vazia", "nada")
STYLES: dict[str, SpanStyle] = {"end_of": "end", "end_of_next": "next", "": "end"}
# The fields that the interpreter itself keeps up to date.
BUILT_IN_FIELDS = {
    "creature": {"name": TEXT, "side": thing("side")},
    "item": {"name": TEXT, "owner": thing("creature"), "side": thing("side")},
    "side": {"name": TEXT, "members": Type("list", (), "creature")},
    "scene": {
        "round": INTEGER,
        "fighting": FLAG,
        **{f"{sheet}s": Type("list", (), sheet) for sheet in ("creature", "item", "side")},
    },
}


def built_in_fields(sheet: str) -> dict[str, Input]:
    return {
        name: Input(name, type_, Origin(f"sheets.{sheet}.fields.{name}", "", 0, False), default=blank(type_))
        for name, type_ in BUILT_IN_FIELDS[sheet].items()
    }


def declared_type(context: Context, node: Yaml, types: dict[str, Type] = PLAIN_TYPES) -> Type:
    if node.get("one_of") and node.get("any_of"):
        context.error(node, M("this needs exactly one of: {keys}", keys=["one_of:", "any_of:"]))
    if using := node.under("any_of").get("using"):
        block, actions = context.choose(using, context.shared, "shared"), context.action_nodes.items()
        users = (
            name
            for name, each in actions
            if block in (context.glossary.find(word.text, context.shared) for word in each.listed("uses"))
        )
        return Type("series", tuple(users), of="choice")
    if members := node.listed("one_of") or node.listed("any_of"):
        context.check_distinct({member.text: member for member in members}, "")
        words = tuple(member.text for member in members)
        return Type("choice", words) if node.get("one_of") else Type("series", words, of="choice")
    named = node.get("type") or node
    if named.text not in types:
        message = M('"{name}" is not a type', name=named.text) if named.text else M("this needs type: or one_of:")
        context.error(named, message, did_you_mean(named.text, types))
    return types.get(named.text, UNKNOWN)


def constant(context: Context, node: Yaml, input_: Input) -> Any:
    """A literal, or an expression of rulings."""
    if not re.search(r"\b(rulings|decis[oõ]es)\.", node.text):
        return context.value(node, input_)
    folded = ConstantFolder()(RuleScope(context, stateless=True).formula(node, input_.type)[0].node)
    if not isinstance(folded, Const):
        context.error(node, M("a single value is needed here"))
    return folded.value if isinstance(folded, Const) else input_.default


def check_input(context: Context, name: str, node: Yaml, path: str, types: dict[str, Type] = PLAIN_TYPES) -> Input:
    """An input or a field, all but its slot and its `from:`."""
    context.check_name(name, node)
    type_ = declared_type(context, node, types)
    default = type_.members[0] if type_.kind == "choice" else blank(type_)
    input_ = Input(name, type_, node.origin(path), default=default, about=text_of(node.get("about")))
    if type_ == UNKNOWN:
        return input_
    input_ = _with_bounds(context, node, input_)
    if given := node.get("default"):
        input_ = input_._replace(default=constant(context, given, input_))
    return input_._replace(
        required=(type_ in (INTEGER, NUMBER, DICE) or is_set(node, "required")) and not node.get("default")
    )


def _with_bounds(context: Context, node: Yaml, input_: Input) -> Input:
    for key, bound in (("min", "low"), ("max", "high")):
        given = node.get(key)
        if given and input_.type not in (INTEGER, NUMBER):
            context.error(given.key, M("only numbers have min: and max:"))
        elif given:
            input_ = input_._replace(**{bound: constant(context, given, input_)})
    return input_


def check_ruling(context: Context, name: str, node: Yaml) -> Ruling:
    context.check_name(name, node)
    value, origin = node.mapping["value"], node.origin(f"rulings.{name}")
    if node.get("type") or node.get("one_of"):
        type_ = declared_type(context, node, {"integer": INTEGER, "number": NUMBER, "flag": FLAG})
    else:
        type_ = implied_type(value.text)
    input_ = _with_bounds(context, node, Input(name, type_, origin))
    input_ = input_._replace(default=type_.members[0] if type_.members else input_.low or 0)
    about = text_of(node.get("about"))
    return Ruling(name, origin, type_, context.value(value, input_), about, input_.low, input_.high)


def implied_type(text: str) -> Type:
    return INTEGER if re.fullmatch(r"[+−–-]?[0-9]+", text) else FLAG if fold(text) in FLAGS else NUMBER


def check_function(context: Context, name: str, node: Yaml) -> Rule:
    context.check_name(name, node)
    if fold(name) in (*BUILTINS, "natural", "given") or context.find("tables", name):
        context.error(node.key, M('"{name}" already means something in expressions', name=name), M("rename it"))
    names = RuleScope(context, stateless=True)
    for parameter, declared in node.under("of").items():
        context.check_name(parameter, declared)
        names.take(parameter, declared_type(context, declared))
    rule = names.rule(name, node.origin(f"functions.{name}"), node.mapping["value"])
    return rule._replace(about=text_of(node.get("about")))


def check_die(context: Context, name: str, node: Yaml) -> OwnDie:
    context.check_name(name, node)
    faces = tuple(_face(context, each) for each in node.items)
    if any(symbols for _, symbols in faces) or any(fold(each.text) in BLANK for each in node.items):
        return OwnDie(name, tuple(range(1, len(faces) + 1)), faces)
    return OwnDie(name, tuple(number for number, _ in faces))


def _face(context: Context, node: Yaml) -> tuple[int, tuple[str, ...]]:
    """A number; or symbols, each perhaps with how many, as in `2 hit shield`; or both, as in `6 + skull`."""
    text = node.text.translate(TYPOGRAPHY)
    if re.fullmatch(r"[+-]?[0-9]{1,6}", text):
        return int(text), ()
    if fold(text) in BLANK:
        return 0, ()
    number, text = re.fullmatch(r"(?:([0-9]{1,6}) *\+ *)?(.*)", text, re.S).groups("0")  # type: ignore[union-attr]
    if not re.fullmatch(rf"((?:[1-9][0-9]? +)?{WORD}(?: +|$))+", text):
        context.error(
            node, M('"{text}" is not a face', text=node.text), M("write a number, blank, or symbols as in 2 hit shield")
        )
        return 0, ()
    symbols = [word for count, word in re.findall(rf"([0-9]*) *({WORD})", text) for _ in range(int(count or 1))]
    if taken := next((word for word in symbols if fold(word) in ("face", "sides", "rest")), None):
        context.error(node, M('"{name}" already means something in expressions', name=taken), M("rename it"))
    spelled = [context.symbols.setdefault(fold(word), word) for word in symbols if fold(word) not in BLANK]
    return int(number), tuple(sorted(spelled, key=[*context.symbols.values()].index))


def check_unit(context: Context, name: str, node: Yaml) -> int:
    duration = check_duration(RuleScope(context, stateless=True), node)
    if duration and (rounds := fixed_rounds(context, duration, node)):
        return rounds
    return 1


def fixed_rounds(context: Context, duration: Duration, node: Yaml) -> int:
    amount = duration.amount and ConstantFolder()(duration.amount)
    if not isinstance(amount, Const) or duration.style == "goes" or amount.value < 1:
        context.error(node, M("a length of time is needed here"), M("write a number and a unit, as in 2 round"))
        return 0
    return int(amount.value) * duration.rounds


def check_duration(names: RuleScope, node: Yaml) -> Duration | None:
    """`3 turn`, `1 go`, `end of turn`, `end of next turn` or `end of fight`."""
    context = names.context
    amount, _, word = node.text.rpartition(" ")
    style = STYLES.get(fold(amount), "for")
    if style == "end" and word == "fight":
        return Duration("fight", 0, None, node.text)
    if style == "for" and word in ("go", "goes") and not context.find("time", "go"):
        return Duration("goes", 1, names.formula(_part(node, amount), INTEGER)[0].node, node.text)
    word = word if context.find("time", word) else re.sub("s$", "", word)
    unit = context.refer("time", _part(node, word))
    if unit is None:
        return None
    return Duration(
        style, unit, names.formula(_part(node, amount), INTEGER)[0].node if style == "for" else None, node.text
    )


def _part(node: Yaml, text: str) -> Yaml:
    position = node.position(node.text.rfind(text) if not node.text.startswith(text) else 0)
    return Yaml(text, node.file, position.line - 1, position.column - 1)


def lasting(context: Context, node: Yaml | None) -> Duration | None:
    return check_duration(RuleScope(context, stateless=True), node) if node else None


def check_condition(context: Context, name: str, node: Yaml) -> Condition:
    context.check_name(name, node)
    until = lasting(context, node.get("until"))
    return Condition(name, node.origin(f"conditions.{name}"), until, bool(node.get("per")), text_of(node.get("about")))


def check_field(sheet: str, context: Context, name: str, node: Yaml) -> Input:
    field = check_input(context, name, node, f"sheets.{sheet}.fields.{name}", FIELD_TYPES)
    required = field.required and field.type != DICE and sheet in SHEETS[:2] and not node.get("from")
    least = (given := node.get("least_rolled")) and constant(context, given, field._replace(type=NUMBER))
    return field._replace(
        required=required,
        until=lasting(context, node.get("until")),
        least_rolled=least,
        helper=is_set(node, "helper"),
        doubt=_doubt_bounds(context, node.get("doubt"), field),
    )


def _doubt_bounds(context: Context, node: Yaml | None, field: Input) -> DoubtBounds | None:
    if node is None:
        return None
    number = Input(field.name, NUMBER, field.origin, default=0)
    above, below = (given and constant(context, given, number) for given in (node.get("above"), node.get("below")))
    return DoubtBounds(above, below, text_of(node.get("say")) or {})


def check_derived(sheet: str, context: Context, name: str, node: Yaml) -> Rule:
    context.check_name(name, node)
    return RuleScope(context, own=sheet).rule(name, node.origin(f"sheets.{sheet}.derived.{name}"), node)


def check_kind(context: Context, name: str, node: Yaml) -> dict[str, Any]:
    values = {}
    for word, value in node.mapping.items():
        key = context.choose(value.key, context.names("sheets.item.fields"), word=word)
        if key and (field := context.entry("sheets.item.fields", key)):
            values[key] = constant(context, value, field)
    return values


def check_sheet(context: Context, sheet: str, node: Yaml) -> Sheet:
    path = f"sheets.{sheet}"
    context.check_distinct({**node.under("fields"), **node.under("derived")}, f"{path}.fields")
    fields, derived = context.all(f"{path}.fields"), context.all(f"{path}.derived")
    for name, declared in [*node.under("fields").items(), *node.under("derived").items()]:
        if name in BUILT_IN_FIELDS[sheet] or (name in fields and name in derived) or name in ("count", "like", "has"):
            context.error(declared.key, M('the sheet already has a "{name}"', name=name), M("rename it"))
        elif (source := declared.get("from")) and name in fields:
            formula = RuleScope(context, own=sheet).formula(source, fields[name].type)[0]
            fields[name] = fields[name]._replace(source=formula)
    limits = {
        name: RuleScope(context, own=sheet)
        .rule(name, limit.origin(f"{path}.limits.{name}"), limit.mapping["when"], FLAG)
        ._replace(about=text_of(limit.get("say")))
        for name, limit in node.under("limits").items()
    }
    card = [
        context.choose(word, [*context.names(f"{path}.fields"), *context.names(f"{path}.derived")])
        for word in node.listed("card")
    ]
    for name, declared in node.under("derived").items():
        given = context.find(f"{path}.derived", declared.word("given"))
        if given in derived and _reads(context, derived[given], (sheet, name)):
            if derived[given].type not in (INTEGER, NUMBER, UNKNOWN):
                context.error(declared.mapping["given"], M("given: is for a derived field that is a number"))
            derived[given] = derived[given]._replace(given_to=name)
    return Sheet(
        fields,
        derived,
        limits,
        context.all(f"{path}.kinds"),
        tuple(filter(None, card)),
        ours=_test(context, sheet, "ours", node.get("ours")),
        container=_field_of_type(context, node.get("container"), thing("item")),
        stacks=_stacking(context, node.get("stacks")),
        samples=tuple(filter(None, (context.find(f"{path}.kinds", each.text) for each in node.listed("samples")))),
        known_as=_known_as(context, sheet, node),
    )


def _known_as(context: Context, sheet: str, node: Yaml) -> dict[str, str]:
    """Return what each everyday name stands for: a kind or a choice if the sheet is the items', and else a field."""
    fields = context.all(f"sheets.{sheet}.fields")
    if sheet == "item":
        choices = (word for field in fields.values() for word in field.type.members)
        names = [*context.names("sheets.item.kinds"), *choices]
    else:
        names = [*fields, *context.names(f"sheets.{sheet}.derived")]
    found: dict[str, str] = {}
    for word, spellings in node.under("known_as").items():
        may_be_removed = context.has_house_rules and not spellings.file.house
        name = context.glossary.find(word, names) if may_be_removed else context.choose(spellings.key, names, word=word)
        if name:
            found |= {spelling.text: name for spelling in spellings.items}
    return found


def _reads(context: Context, rule: Rule, wanted: tuple[str, str]) -> bool:
    """Whether a rule reads a derived field, named by its sheet and its own name, however indirectly."""
    return any(
        (each.sheet, each.name) == wanted
        or _reads(context, context.entry(f"sheets.{each.sheet}.derived", each.name), wanted)
        for each in every(Use, rule.value.node)
        if each.sheet
    )


def _test(context: Context, sheet: str, key: str, node: Yaml | None) -> Rule | None:
    return RuleScope(context, own=sheet).rule(key, node.origin(f"sheets.{sheet}.{key}"), node, FLAG) if node else None


def _field_of_type(context: Context, node: Yaml | None, type_: Type) -> str:
    fitting = [name for name, field in context.all("sheets.item.fields").items() if field.type == type_]
    return (node and context.choose(node, fitting)) or ""


def _stacking(context: Context, node: Yaml | None) -> Stacking | None:
    if node is None or not (field := _field_of_type(context, node.get("by"), INTEGER)):
        return None
    stay = (context.choose(word, context.names("sheets.item.fields")) for word in node.listed("stay"))
    return Stacking(field, _test(context, "item", "stacks.when", node.get("when")), tuple(filter(None, stay)))

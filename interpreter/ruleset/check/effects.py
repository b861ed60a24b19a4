"""Checks the steps that change creatures and items."""

from contextlib import suppress

from ...expressions.checker import Checker, describe
from ...expressions.tree import SCENE, ZERO, Const, Expr, FieldOf, Slot, chosen
from ...expressions.types import INTEGER, UNKNOWN, Type
from ...files.yaml_tree import Yaml
from ...messages import BadExpression, M
from ..model.records import Condition, Duration, Effect
from .bindings import thing
from .declarations import BUILT_IN_FIELDS, check_duration
from .scope import RuleScope

CHANGING_VERBS = ("set", "give", "clear", "make", "discard")


class EffectChecker:
    def __init__(self, names: RuleScope, step: Yaml) -> None:
        self.names, self.context, self.node = names, names.context, step

    def check(self, verb: str) -> Effect | None:
        """None if a fault leaves nothing to go by."""
        effect: Effect | None = getattr(self, "_" + verb)(self.node.mapping[verb])
        return effect

    def _bearer(self, node: Yaml, conditions: list[Condition]) -> Expr:
        formula, type_ = self.names.formula(node)
        if type_.kind not in ("thing", "unknown"):
            self.context.error(node, M("only a creature, item, side or scene has conditions"))
        for condition in conditions:
            self.context.bearers[condition.name].add(type_.sheet)
        return formula.node

    def _stored_field(self, node: Yaml, field: Expr, type_: Type) -> tuple[Expr, str, Type, Duration | None]:
        """The owner, name, type and lifetime of a field that a step may change."""
        match field:
            case FieldOf(owner, sheet, name) if name not in BUILT_IN_FIELDS[sheet]:
                return owner, name, type_, self.context.entry(f"sheets.{sheet}.fields", name).until
        if type_ != UNKNOWN:
            message = M("only a field that the sheet declares can be changed")
            self.context.error(node, message, M("write it as actor.name_of_field"))
        return ZERO, "", UNKNOWN, None

    def _set(self, node: Yaml) -> Effect:
        names, word = self.names, None
        formula, type_ = names.formula(node)
        fields = [(formula.node, type_)]
        if type_ != UNKNOWN and (tree := names.parsed(node)) and tree.kind == "pick":
            with suppress(BadExpression):  # A list's member, which is reported below.
                word, options = names.options(tree, Checker(node.text, names, may_roll=False))
                fields = [*options.values()]
                choices = [*options]
        owners, keys, types, untils = zip(*(self._stored_field(node, *each) for each in fields), strict=True)
        if type_.kind == "list":
            self.context.error(node, M("a list changes only by make: and discard:"))
        value = [names.formula(self.node.mapping["to"], each)[0] for each in dict.fromkeys(types)][0]
        word = word and chosen(word, {name: Const(key) for name, key in zip(choices, keys, strict=True)})
        return Effect(owners[0], keys, tuple((key, value.node) for key in keys), untils, place=value.place, word=word)

    def _give(self, node: Yaml, key: str = "to") -> Effect:
        conditions = list(filter(None, (self.context.refer("conditions", word) for word in node.items)))
        until = check_duration(self.names, given) if (given := self.node.get("until")) else None
        giver = None
        if any(condition.per_giver for condition in conditions):
            if "actor" not in self.names.roles or len(conditions) > 1:
                self.context.error(
                    node,
                    M(
                        '"{name}" is kept for each giver: name it alone, where there is an actor',
                        name=conditions[0].name,
                    ),
                )
            else:
                giver = self.names.bound["actor"].typed[0]
        keys = tuple(condition.name for condition in conditions)
        untils = tuple(until or condition.until for condition in conditions)
        return Effect(self._bearer(self.node.mapping[key], conditions), keys, (), untils, giver)

    def _clear(self, node: Yaml) -> Effect:
        return self._give(node, "from")

    def _make(self, node: Yaml) -> Effect | None:
        kinds, bestiary = self.context.names("sheets.item.kinds"), self.context.names("bestiary")
        kind = self.context.choose(node, [*kinds, *bestiary])
        if kind in bestiary and (kind not in kinds or not self.node.get("to")):
            return self._summon(kind or "")
        if self.node.get("times") or not self.node.get("to"):
            if kind:
                self.context.error(self.node, M("an item is made one at a time, and needs to:"))
            return None
        formula, type_ = self.names.formula(self.node.mapping["to"])
        owner, key, type_, _ = self._stored_field(self.node.mapping["to"], formula.node, type_)
        if type_.kind not in ("list", "unknown"):
            self.context.error(
                self.node.mapping["to"],
                M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=M("a list")),
            )
        return Effect(owner, (key, kind or ""), self._field_values("item"))

    def _summon(self, name: str) -> Effect:
        side = self.names.formula(to, thing("side"))[0].node if (to := self.node.get("to")) else Slot(SCENE)
        number = self.names.formula(times, INTEGER)[0].node if (times := self.node.get("times")) else Const(None)
        return Effect(side, (name,), self._field_values("creature"), number=number)

    def _field_values(self, sheet: str) -> tuple[tuple[str, Expr], ...]:
        fields = (
            (self.context.refer(f"sheets.{sheet}.fields", each.key, word), each)
            for word, each in self.node.under("with").items()
        )
        return tuple((field.name, self.names.formula(value, field.type)[0].node) for field, value in fields if field)

    def _discard(self, node: Yaml) -> Effect:
        return Effect(self.names.formula(node, thing("item"))[0].node)

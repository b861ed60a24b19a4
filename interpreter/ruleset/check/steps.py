"""Checks one step of an action."""

from contextlib import suppress

from ...expressions.checker import as_number, describe, unify
from ...expressions.nodes import every
from ...expressions.operators import row_finder
from ...expressions.tree import (
    FIRST_ROLE,
    SCENE,
    Const,
    DiceTerm,
    Expr,
    Operation,
    Slot,
    Throw,
    Times,
    adds_up,
    rolls,
    slots_read,
)
from ...expressions.types import FLAG, INTEGER, NUMBER, POOL, UNKNOWN, Type, blank
from ...files.yaml_tree import Yaml, flow_text
from ...messages import BadCall, M, fold
from ..model.records import Action, ActionCall, Draw, Effect, Formula, Modifier, Selection, Step, Table
from ..model.walks import action_nodes, all_steps, step_nodes
from .bindings import Binding
from .context import is_set, text_of
from .declarations import check_duration
from .effects import CHANGING_VERBS, EffectChecker
from .reachability import possible_values
from .scope import AGGREGATES, RuleScope
from .selections import check_best, check_reroll
from .text_templates import with_inserts

COMMON_KEYS = ("when", "secret", "about")
LOOP_KEYS = ("for_each", "where")
VALUE_KEYS = ("modifiers", "then", "uses", "else")
LIST_KEYS = ("over", "where", "by")
VERB_KEYS = {
    "roll": (*VALUE_KEYS, "times"),
    "value": VALUE_KEYS,
    **dict.fromkeys(map(str, AGGREGATES), (*LIST_KEYS, *VALUE_KEYS)),
    "reroll": ("where",),
    "best": LIST_KEYS,
    "worst": LIST_KEYS,
    "table": ("key", "times", "different", "with"),
    "do": ("with", *LOOP_KEYS),
    "repeat": ("with", "carry", "while", "count"),
    "set": ("to", *LOOP_KEYS),
    "give": ("to", "until", *LOOP_KEYS),
    "clear": ("from", *LOOP_KEYS),
    "make": ("to", "with", "times"),
    "discard": LOOP_KEYS,
    "pass": ("now",),
    "say": (),
}
REQUIRED_KEYS = {"repeat": "while", "set": "to", "give": "to", "clear": "from"}
REQUIRED_KEYS |= dict.fromkeys((*AGGREGATES, "best", "worst"), "over")


class StepChecker:
    def __init__(self, names: RuleScope, name: str, node: Yaml, path: str, twin: Binding | None = None) -> None:
        """`twin` is a step of the same name under another outcome: they share slots, so a result can read either."""
        self.names = names
        self.context = names.context
        self.node = node
        self.twin = twin
        self.binding = twin or names.reserve(UNKNOWN)
        self.step = Step(name, "value", node.origin(path), self.binding.slot, secret=is_set(node, "secret"))

    def check(self, other_keys: tuple[str, ...] = ()) -> Step:
        node, names = self.node, self.names
        verb = self._verb(other_keys)
        self.step = self.step._replace(verb=verb, when=names.test(node.get("when")))
        if not verb:
            self._typed(UNKNOWN)
        elif each := node.get("for_each"):
            members, it = names.members_of(each)
            if it.type.kind in ("die", "set"):
                self.context.error(
                    each, M("the dice of a roll are asked in a step"), M("write {count: it == 6, over: pool}")
                )
            with names.with_it(it):
                self.step = self.step._replace(each=members, it=it.slot, where=names.test(node.get("where")))
                self._check_verb(verb)
            self.binding = self.binding._replace(parts={})
            self._typed(INTEGER)
        else:
            self._check_verb(verb)
        return self.step._replace(needs=self._needs())

    def _check_verb(self, verb: str) -> None:
        if verb in CHANGING_VERBS:
            self._changes(EffectChecker(self.names, self.node).check(verb))
        else:
            getattr(self, "_aggregate" if verb in AGGREGATES else "_" + verb)(self.node.mapping[verb])

    def _needs(self) -> tuple[int, ...]:
        """A modifier, or a role that is only handed on, does not make the whole step need a role."""
        step = self.step._replace(modifiers=(), then=(), otherwise=None)
        if call := step.call:
            step = step._replace(call=call._replace(cast=tuple(call.cast[place] for place in call.insists)))
        return self.names.needs(*step_nodes(step), Slot(SCENE) if step.effect else None)

    def _verb(self, other_keys: tuple[str, ...]) -> str:
        node = self.node
        verbs = [key for key in node.mapping if key in VERB_KEYS and not (key == "count" and node.get("repeat"))]
        if len(verbs) != 1:
            self.context.error(node, M("this needs exactly one of: {keys}", keys=verbs or list(VERB_KEYS)))
            return ""
        verb = verbs[0]
        allowed = (verb, *COMMON_KEYS, *VERB_KEYS[verb], *other_keys)
        for key, child in node.mapping.items():
            if key not in allowed or (key == "where" and "for_each" in allowed and not node.get("for_each")):
                self.context.error(
                    child.key, M("{key}: does not go with {verb}: here", key=key, verb=verb), M("remove it")
                )
                return ""
        if (required := REQUIRED_KEYS.get(verb)) and not node.get(required):
            self.context.error(node, M("this needs {keys}", keys=f"{required}:"))
            return ""
        return verb

    def _typed(self, type_: Type) -> None:
        joined = unify(type_, self.twin.type) if self.twin else type_
        if joined is None and self.twin:
            message = M(
                "one branch is {first} and the other {second}", first=describe(self.twin.type), second=describe(type_)
            )
            self.context.error(self.node, message, M("rename it"))
        self.binding = self.binding._replace(type=joined or UNKNOWN)
        self.names.frame[self.binding.slot] = blank(type_)

    def _roll(self, node: Yaml) -> None:
        names = self.names
        value, type_ = names.formula(node, NUMBER if self._is_modified() or self.node.get("times") else None, True)
        if times := self.node.get("times"):
            count = names.formula(times, INTEGER)[0].node
            value = value._replace(node=Times(count, value.node), text=flow_text(self._with_only("roll", "times")))
        unclear = any(
            each.name in ("min", "max") and sum(map(rolls, each.args)) > 1 for each in every(Operation, value.node)
        )
        natural = max(self.binding.natural, 0) or self.names.reserve(INTEGER).slot
        dice, terms = self.binding.dice or names.reserve(POOL).slot, every(DiceTerm, value.node)
        added = value.node.args if isinstance(value.node, Operation) and value.node.name == "+" else [value.node]
        joined = tuple(each.dice for each in map(names.binding_of, added) if each and each.dice)
        faces = [face for term in terms for face in (term.own and term.own.faces or [(1, ())])]
        is_total = (
            not terms or any(number for number, _ in faces) or self._is_modified() or bool(every(Throw, value.node))
        )
        self.step = self.step._replace(natural=natural, dice=dice, joined=joined)
        self.binding = self.binding._replace(
            natural=-1 if unclear else natural,
            dice=dice,
            is_total=is_total,
            adds_up=adds_up(value.node) and not self._is_modified("then"),
            thrown=tuple(each.dice for each in every(Throw, value.node)),
        )
        self._finish(value, type_)

    def _blocks(self) -> list[tuple[str, Yaml]]:
        return [(self.step.origin.path, self.node), *self.names.used_blocks(self.node)]

    def _is_modified(self, *keys: str) -> bool:
        return any(block.under(key) for _, block in self._blocks() for key in keys or ("modifiers", "then"))

    def _with_only(self, *keys: str) -> Yaml:
        node = self.node
        part = Yaml({key: each for key, each in node.mapping.items() if key in keys}, node.file, node.line, node.column)
        part.key = node.key
        return part

    def _value(self, node: Yaml) -> None:
        self._finish(*self.names.formula(node, NUMBER if self._is_modified() else None))

    def _aggregate(self, node: Yaml) -> None:
        value, type_, counted = self.names.over_a_list(self._with_only(self.step.verb, "else", *LIST_KEYS))
        self.step = self.step._replace(counted=counted and counted(Slot(self.step.slot)))
        if self._is_modified():
            number, type_ = as_number((value.node, type_))
            value, self.step = value._replace(node=number), self.step._replace(counted=counted and counted(value.node))
            if unify(type_, NUMBER) is None:
                message = M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=describe(NUMBER))
                self.context.error(node, message)
        self._finish(value, type_)

    def _reroll(self, node: Yaml) -> None:
        self._selects(node, *check_reroll(self.names, self.node, self.binding))

    def _best(self, node: Yaml) -> None:
        self._selects(node, *check_best(self.names, self.node, self.step.verb, self.binding))

    _worst = _best

    def _selects(self, node: Yaml, selection: Selection | None, value: Expr, binding: Binding) -> None:
        verb, names = self.step.verb, self.names
        formula = Formula(value, flow_text(self._with_only(verb, *LIST_KEYS)), node.place)
        natural = binding.dice and (max(binding.natural, 0) or names.reserve(INTEGER).slot)
        self.step = self.step._replace(value=formula, selection=selection, dice=binding.dice, natural=natural)
        self.binding = binding._replace(natural=natural)
        self._typed(binding.type)

    def _finish(self, value: Formula, type_: Type) -> None:
        """Adds what a step with a value may have: modifiers, adjustments, and a value for when it is skipped."""
        names, blocks = self.names, self._blocks()
        parts: dict[str, list[Modifier]] = {"modifiers": [], "then": []}
        for key, checked in parts.items():
            for path, block in blocks:
                for name, part in block.under(key).items():
                    if all(name != other.name for other in checked):
                        modifier, type_ = self._modifier(name, part, f"{path}.{key}.{name}", type_, key == "then")
                        checked.append(modifier)
            if key == "modifiers":
                self.step = self.step._replace(whole=type_ == INTEGER)
        otherwise = None
        if given := self.node.get("else"):
            otherwise, other = names.stand_in(given, NUMBER if type_ == INTEGER else type_)
            type_ = unify(type_, other) or type_
        self._typed(type_)
        self.step = self.step._replace(
            value=value, otherwise=otherwise, modifiers=tuple(parts["modifiers"]), then=tuple(parts["then"])
        )

    def _modifier(self, name: str, node: Yaml, path: str, so_far: Type, adjusts: bool) -> tuple[Modifier, Type]:
        names = self.names
        own = self.binding._replace(type=so_far)
        with names.with_it(Binding(own.slot, so_far) if adjusts else None), names.within(self.step.name, own):
            value, when, type_ = names.conditional(node)
        modifier = Modifier(
            name, node.origin(path), value, when, names.needs(value.node, when and when.node), fold(node.word("kind"))
        )
        return modifier, type_ if adjusts and not when else unify(so_far, type_) or UNKNOWN

    def _table(self, node: Yaml) -> None:
        if not (table := self.context.refer("tables", node)):
            return self._typed(UNKNOWN)
        key = self.node.get("key")
        if not key and not table.roll:
            self.context.error(self.node, M("this needs {keys}", keys="key:"))
        read = slots_read(*action_nodes(table.action)) if table.action.roles else set()
        inserts = (
            any(each.table in self.context.acting_tables for step in all_steps(table.action) for each in step.inserts)
            if table.action.roles
            else False
        )
        given: dict[str, Expr] = {
            role: Const(None)
            for slot, role in enumerate(table.action.roles, FIRST_ROLE)
            if not (inserts or slot in read)
        }
        given |= self._given(table.action) | ({"key": self.names.formula(key, table.key)[0].node} if key else {})
        self._call(table.action, [], given)
        self._draw(table)
        if table.type in (INTEGER, NUMBER) and not self.twin:
            self.binding = self.binding.parts["value"]._replace(parts=self.binding.parts)
        return None

    def _draw(self, table: Table) -> None:
        times, rows = self.node.get("times"), 0
        if is_set(self.node, "different"):
            if (
                not times
                or not table.roll
                or self.node.get("key")
                or self.node.under("with").keys() - set(table.action.roles)
            ):
                return self.context.error(
                    self.node.mapping["different"].key, M("different: goes with times:, and a plain roll")
                )
            assert table.action.switch
            values, find = possible_values(table.roll.node), row_finder(table.action.switch)
            rows = len(table.keys)
            with suppress(BadCall):  # A gap, which has been reported.
                rows = len({*map(find, values)}) if values else rows
        if times:
            self.step = self.step._replace(draw=Draw(self.names.formula(times, INTEGER)[0].node, rows))
        return None

    def _given(self, action: Action) -> dict[str, Expr]:
        inputs, given = {each.name: each for each in action.inputs}, {}
        for word, value in self.node.under("with").items():
            if name := self.context.choose(value.key, [*action.roles, *inputs], f"actions.{action.name}.inputs", word):
                want = inputs[name].type if name in inputs else action.type_of(name)
                given[name] = self.names.formula(value, want)[0].node
        return given

    def _do(self, node: Yaml) -> None:
        if not (action := self.context.refer("actions", node)):
            return self._typed(UNKNOWN)
        inputs, given = {each.name: each for each in action.inputs}, self._given(action)
        carry = [name for word in self.node.listed("carry") if (name := self._carried(word, action, given))]
        played = {
            SCENE,
            *(
                FIRST_ROLE + place
                for place, role in enumerate(action.roles)
                if role in (*given, *self._handed_on(action))
            ),
        }
        found = {
            name for name, each in inputs.items() if name in given or (each.source and played.issuperset(each.needs))
        }
        if missing := [name for name, each in inputs.items() if each.required and name not in found]:
            self.context.error(
                node, M('"{action}" needs {names}', action=action.name, names=missing), M("give it under with:")
            )
        return self._call(action, carry, given)

    _repeat = _do

    def _handed_on(self, action: Action) -> dict[str, Expr]:
        shared = {role: self.names.bound[role] for role in self.names.roles if role in action.roles}
        return {role: Slot(each.slot) for role, each in shared.items() if each.type == action.type_of(role)}

    def _carried(self, word: Yaml, action: Action, given: dict[str, Expr]) -> str | None:
        inputs, starts = {each.name: each.type for each in action.inputs}, {each.name: each for each in action.inputs}
        both = [
            each.name
            for each in action.results
            if each.name in inputs and unify(each.type, inputs[each.name]) in (inputs[each.name], UNKNOWN)
        ]
        if (name := self.context.glossary.find(word.text, both)) is None:
            message = M("what is carried must be both an input and a result of the action, of one type")
            self.context.error(word, message, self.context.glossary.hint(word.text, both))
        elif name not in given and not self.names.knows(word.text) and not (first := starts[name]).required:
            given[name] = Const(first.default)
        elif name not in given:
            given[name] = self.names.formula(word, inputs[name])[0].node
        return name

    def _call(self, action: Action, carry: list[str], given: dict[str, Expr]) -> None:
        names = self.names
        handed_on = self._handed_on(action)
        cast = tuple(given.get(role) or handed_on.get(role) or Const(None) for role in action.roles)
        insists = {
            slot - FIRST_ROLE
            for each in action.inputs
            if each.required and each.name not in given
            for slot in each.needs
        }
        parts = dict(self.binding.parts)
        for result in action.results:
            parts[result.name] = parts.get(result.name) or names.reserve(result.type)
        outputs = tuple((result.name, parts[result.name].slot) for result in action.results)
        repeats = [self.context.choose(word, action.outcome_names) for word in self.node.listed("while")]
        count = 0
        if counter := self.node.word("count"):
            parts[counter] = names.reserve(INTEGER)
            count = parts[counter].slot
        inputs = tuple((name, node) for name, node in given.items() if name not in action.roles)
        call = ActionCall(
            action.name,
            cast,
            tuple(sorted(insists - {SCENE - FIRST_ROLE})),
            inputs,
            outputs,
            tuple(carry),
            tuple(filter(None, repeats)),
            count,
        )
        self.step = self.step._replace(call=call)
        self.binding = self.binding._replace(parts=parts)
        self._typed(Type("choice", action.outcome_names))

    def _changes(self, effect: Effect | None) -> None:
        self.step = self.step._replace(effect=effect)
        self._typed(FLAG if effect else UNKNOWN)

    def _pass(self, node: Yaml) -> None:
        duration = check_duration(self.names, node)
        if duration and duration.style in ("fight", "goes"):
            self.context.error(
                node, M("a length of time is needed here"), M("write a number and a unit, as in 2 round")
            )
        parts = {name: self.binding.parts.get(name) or self.names.reserve(INTEGER) for name in ("passed", "left")}
        self.binding = self.binding._replace(parts=parts)
        tallies = tuple(part.slot for part in parts.values())
        self._changes(Effect(None, until=(duration,), tallies=tallies, now=is_set(self.node, "now")))

    def _say(self, node: Yaml) -> None:
        self.step = with_inserts(self.names, self.step, text_of(node) or {}, node)
        self._typed(FLAG)

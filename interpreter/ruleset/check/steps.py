"""Checks one step of an action.

A step has exactly one verb, which decides what other keys it may have. The verb's method fills in two things: the
`step`, which is what runs, and the `binding`, which is what the step's name stands for in later expressions.
"""

from collections.abc import Collection
from contextlib import suppress

from ...expressions.checker import as_number, describe, unify
from ...expressions.extremes import ends_of
from ...expressions.nodes import every
from ...expressions.operators import row_finder
from ...expressions.tree import (
    FIRST_ROLE,
    SCENE,
    TRUE,
    Const,
    DiceTerm,
    Expr,
    IfElse,
    Junction,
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
from ..model.records import Action, ActionCall, Draw, Effect, Formula, Input, Modifier, Step, Table
from ..model.walks import action_nodes, all_steps, step_nodes
from .bindings import UNCLEAR, Binding
from .context import RuleNode, is_set, text_of
from .declarations import check_duration
from .effects import CHANGING_VERBS, EffectChecker, verb_of
from .reachability import possible_values
from .scope import AGGREGATES, RuleScope
from .selections import SelectedStep, check_best, check_reroll
from .spending import allowance_named, amount_in
from .standing import modifier_of, reaching_step
from .text_templates import with_inserts

COMMON_KEYS = ("when", "secret", "about")
LOOP_KEYS = ("for_each", "where")
VALUE_KEYS = ("modifiers", "then", "uses", "else")
LIST_KEYS = ("over", "where", "by")
VERB_KEYS = {
    "roll": (*VALUE_KEYS, "dice", "times", "rolled_by"),
    "value": VALUE_KEYS,
    **dict.fromkeys(map(str, AGGREGATES), (*LIST_KEYS, *VALUE_KEYS)),
    "reroll": ("where",),
    "best": LIST_KEYS,
    "worst": LIST_KEYS,
    "table": ("key", "times", "different", "with"),
    "do": ("with", "times", "rolled_by", *LOOP_KEYS),
    "repeat": ("with", "carry", "while", "count"),
    "set": ("to", *LOOP_KEYS),
    "add": ("to", *LOOP_KEYS),
    "take": ("from", *LOOP_KEYS),
    "give": ("to", "until", *LOOP_KEYS),
    "clear": ("from", *LOOP_KEYS),
    "make": ("to", "with", "times"),
    "discard": LOOP_KEYS,
    "spend": ("amount", *LOOP_KEYS),
    "regain": ("amount", *LOOP_KEYS),
    "pass": ("now", "so_far"),
    "say": (),
}
"""By verb: the keys that may go with it, beside the common ones."""
REQUIRED_KEYS = {"repeat": "while", "set": "to", "add": "to", "take": "from", "give": "to", "clear": "from"}
REQUIRED_KEYS |= dict.fromkeys((*AGGREGATES, "best", "worst"), "over")


def with_only(node: Yaml, keys: Collection[str]) -> Yaml:
    """Return a copy of a mapping, at the same position, that has only some of its keys."""
    part = Yaml({key: value for key, value in node.mapping.items() if key in keys}, node.file, node.line, node.column)
    part.key = node.key
    return part


class StepChecker:
    """Checks one step. Each verb's method takes the node under that verb."""

    def __init__(self, names: RuleScope, name: str, node: Yaml, path: str, twin: Binding | None = None) -> None:
        """Reserve the step's slot, unless it has a `twin`.

        A twin is a step of the same name under another outcome. They share slots, so that a result can read either.
        """
        self.names = names
        self.context = names.context
        self.node = node
        self.twin = twin
        self.binding = twin or names.reserve(UNKNOWN)
        self.step = Step(name, "value", node.origin(path), self.binding.slot, secret=is_set(node, "secret"))
        self.reaches = reaching_step(names, name, node)

    def check(self, other_keys: tuple[str, ...] = ()) -> Step:
        """Return the checked step. `other_keys` are allowed in its node too, and are left to the caller."""
        verb = self._verb(other_keys)
        self.step = self.step._replace(verb=verb, when=self.names.test(self.node.get("when")))
        if roller := self.node.get("rolled_by"):
            self.step = self.step._replace(rolled_by=self.context.choose(roller, self.names.roles) or "")
        if not verb:
            self.context.reached.update(reach.node for reach in self.reaches)
            self._set_type(UNKNOWN)
        elif for_each := self.node.get("for_each"):
            self._check_loop(verb, for_each)
        else:
            self._check_verb(verb)
        return self.step._replace(needs=self._needs())

    def _check_loop(self, verb: str, for_each: Yaml) -> None:
        """Check a step that runs for each member of a list. Its name stands for a whole number, with no results."""
        members, member = self.names.members_of(for_each)
        if member.type.kind in ("die", "set"):
            hint = M("write {count: it == 6, over: pool}")
            self.context.error(for_each, M("the dice of a roll are asked in a step"), hint)
        with self.names.with_it(member):
            self.step = self.step._replace(each=members, it=member.slot, where=self.names.test(self.node.get("where")))
            self._check_verb(verb)
        self.binding = self.binding._replace(parts={})
        self._set_type(INTEGER)

    def _check_verb(self, verb: str) -> None:
        if verb in CHANGING_VERBS:
            effect = EffectChecker(self.names, self.node).check(verb)
            self.step = self.step._replace(verb=verb_of(verb, effect))
            self._set_effect(effect)
            return
        methods = {
            "roll": self._roll,
            "value": self._value,
            "reroll": self._reroll,
            "best": self._best,
            "worst": self._best,
            "table": self._table,
            "do": self._do,
            "repeat": self._do,
            "spend": self._count,
            "regain": self._count,
            "pass": self._pass,
            "say": self._say,
        }
        method = self._aggregate if verb in AGGREGATES else methods[verb]
        method(self.node.mapping[verb])

    def _needs(self) -> tuple[int, ...]:
        """Return the slots of the roles, and of the scene, that the step cannot run without.

        A modifier, or a role that is only handed on, does not make the whole step need a role.
        """
        step = self.step._replace(modifiers=(), then=(), otherwise=None)
        if call := step.call:
            step = step._replace(call=call._replace(cast=tuple(call.cast[place] for place in call.insists)))
        return self.names.needs(*step_nodes(step), Slot(SCENE) if step.effect else None)

    def _verb(self, other_keys: tuple[str, ...]) -> str:
        """Return the step's verb, or "" after reporting that its keys do not go together."""
        node = self.node
        # Beside `repeat`, `count` is no verb: it names the counter.
        verbs = [key for key in node.mapping if key in VERB_KEYS and not (key == "count" and node.get("repeat"))]
        if len(verbs) != 1:
            self.context.error(node, M("this needs exactly one of: {keys}", keys=verbs or list(VERB_KEYS)))
            return ""
        verb = verbs[0]
        allowed = (verb, *COMMON_KEYS, *VERB_KEYS[verb], *other_keys)
        for key, child in node.mapping.items():
            is_where_without_loop = key == "where" and "for_each" in allowed and not node.get("for_each")
            if key not in allowed or is_where_without_loop:
                message = M("{key}: does not go with {verb}: here", key=key, verb=verb)
                self.context.error(child.key, message, M("remove it"))
                return ""
        required = REQUIRED_KEYS.get(verb)
        if required and not node.get(required):
            self.context.error(node, M("this needs {keys}", keys=f"{required}:"))
            return ""
        return verb

    def _set_type(self, type_: Type) -> None:
        """Give the step's name a type, which must go with its twin's, and give its slot a blank value of that type."""
        joined = unify(type_, self.twin.type) if self.twin else type_
        if joined is None and self.twin:
            message = M(
                "one branch is {first} and the other {second}", first=describe(self.twin.type), second=describe(type_)
            )
            self.context.error(self.node, message, M("rename it"))
        self.binding = self.binding._replace(type=joined or UNKNOWN)
        self.names.frame[self.binding.slot] = blank(type_)

    def _natural_slot(self) -> int:
        """Return the slot for what the step's dice alone come to: its twin's if that has one, or else a new one."""
        return self.binding.natural if self.binding.natural > 0 else self.names.reserve(INTEGER).slot

    def _roll(self, node: Yaml) -> None:
        times = self.node.get("times")
        is_modified = self._is_modified()
        value, type_ = self.names.formula(node, NUMBER if is_modified or times else None, may_roll=True)
        if times:
            repeated = Times(self.names.expr(times, INTEGER), value.node)
            value = value._replace(node=repeated, text=flow_text(with_only(self.node, ("roll", "times"))))
        natural = self._natural_slot()
        dice = self.binding.dice or self.names.reserve(POOL).slot
        throws = every(Throw, value.node)
        self.step = self.step._replace(natural=natural, dice=dice, joined=self._dice_of_steps_in(value.node))
        self.binding = self.binding._replace(
            natural=UNCLEAR if _picks_among_rolls(value.node) else natural,
            dice=dice,
            is_total=is_modified or bool(throws) or not _rolls_only_symbols(value.node),
            adds_up=adds_up(value.node) and not self._has_entries_under("then"),
            thrown=tuple(throw.dice for throw in throws),
        )
        self._set_value(value, type_)

    def _dice_of_steps_in(self, roll: Expr) -> tuple[int, ...]:
        """Return the slots of the dice of the earlier steps that a roll adds or subtracts. They count among its own."""
        if isinstance(roll, Operation) and roll.name in ("+", "-"):
            return tuple(slot for term in roll.args for slot in self._dice_of_steps_in(term))
        binding = self.names.binding_of(roll)
        return (binding.dice,) if binding and binding.dice else ()

    def _blocks(self) -> list[RuleNode]:
        """Return the step's own node, and then the shared blocks that it uses."""
        return [RuleNode(self.step.origin.path, self.node), *self.names.used_blocks(self.node)]

    def _has_entries_under(self, *keys: str) -> bool:
        """Return whether the step, or a block that it uses, has anything under one of some keys."""
        return any(block.node.under(key) for block in self._blocks() for key in keys)

    def _is_modified(self) -> bool:
        return bool(self.reaches) or self._has_entries_under("dice", "modifiers", "then")

    def _value(self, node: Yaml) -> None:
        value, type_ = self.names.formula(node, NUMBER if self._is_modified() else None)
        self._set_value(value, type_)

    def _aggregate(self, node: Yaml) -> None:
        calculation = with_only(self.node, (self.step.verb, "else", *LIST_KEYS))
        value, type_, which_counted = self.names.over_a_list(calculation)
        answer: Expr = Slot(self.step.slot)
        if self._is_modified():
            # The slot will hold the modified value, so which members counted is told from the bare one.
            answer, type_ = as_number((value.node, type_))
            value = value._replace(node=answer)
            if unify(type_, NUMBER) is None:
                message = M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=describe(NUMBER))
                self.context.error(node, message)
        if which_counted:
            self.step = self.step._replace(counted=which_counted(answer))
        self._set_value(value, type_)

    def _reroll(self, node: Yaml) -> None:
        self._set_selection(node, check_reroll(self.names, self.node, self.binding))

    def _best(self, node: Yaml) -> None:
        self._set_selection(node, check_best(self.names, self.node, self.step.verb, self.binding))

    def _set_selection(self, node: Yaml, selected: SelectedStep) -> None:
        selection, value, binding = selected
        formula = Formula(value, flow_text(with_only(self.node, (self.step.verb, *LIST_KEYS))), node.place)
        natural = self._natural_slot() if binding.dice else 0
        self.step = self.step._replace(value=formula, selection=selection, dice=binding.dice, natural=natural)
        self.binding = binding._replace(natural=natural)
        self._set_type(binding.type)

    def _set_value(self, value: Formula, type_: Type) -> None:
        """Give the step its value, with its modifiers, its adjustments, and a value for when it is skipped."""
        changes_to_dice, type_ = self._changes_to_dice(value, type_)
        modifiers, type_ = self._modifiers("modifiers", type_)
        standing, type_ = self._standing_modifiers({modifier.name for modifier in modifiers}, type_)
        modifiers = (*changes_to_dice, *modifiers, *standing)
        is_whole = type_ == INTEGER
        adjustments, type_ = self._modifiers("then", type_)
        otherwise = None
        if given := self.node.get("else"):
            otherwise, other_type = self.names.stand_in(given, NUMBER if type_ == INTEGER else type_)
            type_ = unify(type_, other_type) or type_
        self._set_type(type_)
        self.step = self.step._replace(
            value=value, otherwise=otherwise, modifiers=modifiers, then=adjustments, whole=is_whole
        )

    def _entries_under(self, key: str) -> dict[str, RuleNode]:
        """Return what the step and its blocks have under a key. The step's own beats a block's of the same name."""
        entries: dict[str, RuleNode] = {}
        for block in self._blocks():
            for name, node in block.node.under(key).items():
                entries.setdefault(name, RuleNode(f"{block.path}.{key}.{name}", node))
        return entries

    def _changes_to_dice(self, roll: Formula, type_: Type) -> tuple[list[Modifier], Type]:
        """Return each entry under `dice` as a modifier that makes up the difference, and the type after them."""
        names = self.names
        changes = []
        so_far: Expr = Slot(self.step.slot)
        ends = ends_of(roll.node)
        for name, (path, node) in self._entries_under("dice").items() if self.step.verb == "roll" else ():
            with (
                names.with_it(Binding.of(so_far, type_)._replace(ends=ends)),
                names.within(self.step.name, self.binding._replace(type=type_)),
            ):
                value, when, new_type = names.conditional(node)
            difference = value._replace(node=Operation("+", (value.node, Operation("-", (so_far,)))))
            needs = names.needs(value.node, when.node if when else None)
            changes.append(Modifier(name, node.origin(path), difference, when, needs, changes_dice=True))
            so_far = IfElse(when.node, value.node, so_far) if when else value.node
            type_ = unify(type_, new_type) or UNKNOWN
        return changes, type_

    def _standing_modifiers(self, taken: set[str], type_: Type) -> tuple[list[Modifier], Type]:
        """Return the modifiers that conditions and items bring, and the type after them.

        They come after the step's own, so their dice do too. One of its own of the same name takes their place.
        """
        modifiers = []
        for reach in self.reaches:
            with self.names.within(self.step.name, self.binding._replace(type=type_)):
                modifier, amount_type = modifier_of(self.names, reach)
            if modifier.name not in taken:
                modifiers.append(modifier)
                type_ = unify(type_, amount_type) or UNKNOWN
        return modifiers, type_

    def _modifiers(self, key: str, type_: Type) -> tuple[tuple[Modifier, ...], Type]:
        """Return what is under `modifiers` or `then`, and the type that a value has after them."""
        modifiers = []
        for name, (path, node) in self._entries_under(key).items():
            modifier, type_ = self._modifier(name, node, path, type_, adjusts=key == "then")
            modifiers.append(modifier)
        return tuple(modifiers), type_

    def _modifier(self, name: str, node: Yaml, path: str, so_far: Type, adjusts: bool) -> tuple[Modifier, Type]:
        """Return one modifier, and the step's type after it. One that `adjusts` sees the value so far as `it`."""
        names = self.names
        own = self.binding._replace(type=so_far)
        with names.with_it(Binding(own.slot, so_far) if adjusts else None), names.within(self.step.name, own):
            value, when, type_ = names.conditional(node, may_roll=self.step.verb == "roll" and not adjusts)
        needs = names.needs(value.node, when.node if when else None)
        modifier = Modifier(name, node.origin(path), value, when, needs, fold(node.word("kind")))
        if adjusts and not when:  # It always replaces the value.
            return modifier, type_
        return modifier, unify(so_far, type_) or UNKNOWN

    def _table(self, node: Yaml) -> None:
        table = self.context.refer("tables", node)
        if not table:
            self._set_type(UNKNOWN)
            return
        key = self.node.get("key")
        if not key and not table.roll:
            self.context.error(self.node, M("this needs {keys}", keys="key:"))
        given: dict[str, Expr] = {role: Const(None) for role in self._unused_roles(table.action)}
        given |= self._given(table.action)
        if key:
            given["key"] = self.names.expr(key, table.key)
        self._set_call(table.action, [], given)
        self._set_draw(table)
        if table.type in (INTEGER, NUMBER) and not self.twin:
            # The name of a step on a table of numbers stands for the row's number, and not for its outcome.
            self.binding = self.binding.parts["value"]._replace(parts=self.binding.parts)

    def _unused_roles(self, table: Action) -> list[str]:
        """Return the roles of a table that it neither reads nor hands on to a table that is rolled into its text."""
        if not table.roles:
            return []
        inserts = [insert for step in all_steps(table) for insert in step.inserts]
        if any(insert.table in self.context.acting_tables for insert in inserts):
            return []
        read = slots_read(*action_nodes(table))
        return [role for slot, role in enumerate(table.roles, FIRST_ROLE) if slot not in read]

    def _set_draw(self, table: Table) -> None:
        """Check the `times:` and `different:` of a step that rolls on a table."""
        times = self.node.get("times")
        different_rows = 0
        if is_set(self.node, "different"):
            gives_inputs = self.node.get("key") or self.node.under("with").keys() - set(table.action.roles)
            if not times or not table.roll or gives_inputs:
                self.context.error(
                    self.node.mapping["different"].key, M("different: goes with times:, and a plain roll")
                )
                return
            different_rows = _rows_that_can_come_up(table, table.roll)
        if times:
            self.step = self.step._replace(draw=Draw(self.names.expr(times, INTEGER), different_rows))

    def _given(self, action: Action) -> dict[str, Expr]:
        """Return the roles and inputs that the step gives an action under `with:`, by their true names."""
        inputs = {input_.name: input_ for input_ in action.inputs}
        given = {}
        for word, value in self.node.under("with").items():
            if name := self.context.choose(value.key, [*action.roles, *inputs], f"actions.{action.name}.inputs", word):
                want = inputs[name].type if name in inputs else action.type_of(name)
                given[name] = self.names.expr(value, want)
        return given

    def _do(self, node: Yaml) -> None:
        action = self.context.refer("actions", node)
        if not action:
            self._set_type(UNKNOWN)
            return
        given = self._given(action)
        carry = []
        for word in self.node.listed("carry"):
            if carried := self._carried_input(word, action):
                carry.append(carried.name)
                if carried.name not in given:
                    given[carried.name] = self._first_carried_value(word, carried)
        if missing := self._missing_inputs(action, given):
            message = M('"{action}" needs {names}', action=action.name, names=missing)
            self.context.error(node, message, M("give it under with:"))
        elif "side" not in {*given, *self._handed_on(action)} and self._changes_its_side(action):
            # Only a command takes the players' side for granted.
            message = M(
                'nobody plays "{role}" here, so what "{action}" does to them is lost',
                role=action.roles[0],
                action=action.name,
            )
            self.context.insist(node, message, M("give it under with:"))
        self._set_call(action, carry, given)
        if times := self.node.get("times"):
            self.step = self.step._replace(draw=Draw(self.names.expr(times, INTEGER)))

    def _changes_its_side(self, action: Action) -> bool:
        """Return whether an action is a side's, and changes it or its members, itself or through one that it calls."""
        if action.roles[:1] != ("side",):
            return False
        steps = list(all_steps(action))
        targets = [step.effect.target for step in steps if step.effect and step.effect.target]
        lists = [step.each.node for step in steps if step.effect and step.each]
        calls = [step.call for step in steps if step.call and step.verb == "do"]
        called = [self.context.entry("actions", call.action) for call in calls if Slot(FIRST_ROLE) in call.cast[:1]]
        return FIRST_ROLE in slots_read(*targets, *lists) or any(map(self._changes_its_side, called))

    def _missing_inputs(self, action: Action, given: dict[str, Expr]) -> list[str]:
        """Return the required inputs of an action that are neither given nor come from roles that are played."""
        handed_on = self._handed_on(action)
        played = {slot for slot, role in enumerate(action.roles, FIRST_ROLE) if role in given or role in handed_on}
        played.add(SCENE)
        return [
            input_.name
            for input_ in action.inputs
            if input_.required and input_.name not in given and not (input_.source and played.issuperset(input_.needs))
        ]

    def _handed_on(self, action: Action) -> dict[str, Expr]:
        """Return the roles that a called action gets unasked: those that the caller has, of the same name and type."""
        shared = {role: self.names.bound[role] for role in self.names.roles if role in action.roles}
        return {role: Slot(binding.slot) for role, binding in shared.items() if binding.type == action.type_of(role)}

    def _carried_input(self, word: Yaml, action: Action) -> Input | None:
        """Return the input that a word under `carry` names, or None after reporting that no result can feed it."""
        inputs = {input_.name: input_ for input_ in action.inputs}
        can_be_carried = []
        for result in action.results:
            input_ = inputs.get(result.name)
            if input_ and unify(result.type, input_.type) in (input_.type, UNKNOWN):
                can_be_carried.append(result.name)
        name = self.context.glossary.find(word.text, can_be_carried)
        if name is None:
            message = M("what is carried must be both an input and a result of the action, of one type")
            self.context.error(word, message, self.context.glossary.hint(word.text, can_be_carried))
            return None
        return inputs[name]

    def _first_carried_value(self, word: Yaml, input_: Input) -> Expr:
        """Return what a carried input starts at if it is not given: the caller's value of that name, or its default."""
        if self.names.knows(word.text) or input_.required:
            return self.names.expr(word, input_.type)
        return Const(input_.default)

    def _set_call(self, action: Action, carry: list[str], given: dict[str, Expr]) -> None:
        """Make the step call an action. Its name stands for the outcome, and has the action's results as its parts."""
        handed_on = self._handed_on(action)
        parts = dict(self.binding.parts)
        for result in action.results:
            parts[result.name] = parts.get(result.name) or self.names.reserve(result.type)
        outputs = tuple((result.name, parts[result.name].slot) for result in action.results)
        counter_slot = 0
        if counter := self.node.word("count"):
            parts[counter] = self.names.reserve(INTEGER)
            counter_slot = parts[counter].slot
        call = ActionCall(
            action.name,
            cast=tuple(given.get(role) or handed_on.get(role) or Const(None) for role in action.roles),
            insists=_roles_insisted_on(action, given),
            inputs=tuple((name, value) for name, value in given.items() if name not in action.roles),
            outputs=outputs,
            carry=tuple(carry),
            repeats=self.context.choose_all(self.node.listed("while"), action.outcome_names),
            counter=counter_slot,
        )
        self.step = self.step._replace(call=call)
        self.binding = self.binding._replace(parts=parts)
        self._set_type(Type("choice", action.outcome_names))

    def _set_effect(self, effect: Effect | None) -> None:
        self.step = self.step._replace(effect=effect)
        self._set_type(FLAG if effect else UNKNOWN)

    def _count(self, node: Yaml) -> None:
        """Check a step that spends or regains an allowance. It is never refused."""
        owned = allowance_named(self.names, node)
        amount = amount_in(self.names, self.node.get("amount"))
        self._set_effect(owned and owned.effect(self.names, self.step.verb, amount.node, node.place))
        if owned and owned.allowance.is_for_fights:
            when = self.step.when or Formula(TRUE, "scene.fighting", node.place)
            counts = Junction("and", (owned.counts(self.names), when.node))
            self.step = self.step._replace(when=when._replace(node=counts))

    def _pass(self, node: Yaml) -> None:
        duration = check_duration(self.names, node)
        if duration and duration.style in ("fight", "goes"):
            hint = M("write a number and a unit, as in 2 round")
            self.context.error(node, M("a length of time is needed here"), hint)
        parts = {name: self.binding.parts.get(name) or self.names.reserve(INTEGER) for name in ("passed", "left")}
        self.binding = self.binding._replace(parts=parts)
        tallies = tuple(part.slot for part in parts.values())
        effect = Effect(None, until=(duration,), tallies=tallies, now=is_set(self.node, "now"))
        if so_far := self.node.get("so_far"):
            effect = EffectChecker(self.names, self.node).going_on(effect, so_far)
        self._set_effect(effect)

    def _say(self, node: Yaml) -> None:
        self.step = with_inserts(self.names, self.step, text_of(node) or {}, node)
        self._set_type(FLAG)


def _picks_among_rolls(roll: Expr) -> bool:
    """Return whether a roll takes the `min` or `max` of several, so that it is not clear which dice count."""
    for operation in every(Operation, roll):
        if operation.name in ("min", "max") and len([arg for arg in operation.args if rolls(arg)]) > 1:
            return True
    return False


def _rolls_only_symbols(roll: Expr) -> bool:
    """Return whether a roll has dice, and no face of any of them has a number."""
    terms = every(DiceTerm, roll)
    for term in terms:
        symbol_faces = term.own.faces if term.own else ()
        if not symbol_faces or any(number for number, _ in symbol_faces):
            return False
    return bool(terms)


def _rows_that_can_come_up(table: Table, roll: Formula) -> int:
    """Return how many of a table's rows its roll can come to, or the number of all its rows if that is unknown."""
    assert table.action.switch
    if values := possible_values(roll.node):
        find_row = row_finder(table.action.switch)
        with suppress(BadCall):  # A gap, which has been reported.
            return len({find_row(value) for value in values})
    return len(table.keys)


def _roles_insisted_on(action: Action, given: Collection[str]) -> tuple[int, ...]:
    """Return the places in an action's cast from which come required inputs that were not given."""
    wanting = [input_ for input_ in action.inputs if input_.required and input_.name not in given]
    slots = {slot for input_ in wanting for slot in input_.needs if slot != SCENE}
    return tuple(sorted(slot - FIRST_ROLE for slot in slots))

"""Checks what a condition or a kind of item says for itself: when it is had, when it ends, and whom it reaches."""

from collections.abc import Mapping

from ...expressions.tree import FIRST_ROLE, Has, Junction, Operation, Slot, substituted
from ...expressions.types import FLAG
from ...files.yaml_tree import Yaml
from ...messages import M, did_you_mean, fold, nothing_called
from ..model.records import Action, Condition, Effect, Event, Formula, Rule, Step
from ..model.walks import all_steps
from .context import Cause, Context
from .events import TIMED_ROLES, event_action
from .rows import binding_fields
from .scope import RuleScope
from .standing import ANYTHING, STANDING_KEYS

SUBJECTS = {"creature": "actor", "side": "side", "item": "item", "scene": "scene"}
"""By kind of sheet: what an event calls one."""


def causes_in(context: Context) -> list[Cause]:
    """Return the conditions, kinds of item and rows that forbid or modify something. None has been checked yet."""
    keys = set(STANDING_KEYS)
    causes = [
        Cause(name, node, f"conditions.{name}", node.word("of") or "creature")
        for name, node in context.entries["conditions"].items()
        if node and not keys.isdisjoint(node.mapping)
    ]
    for (table, sheet), holders in binding_fields(context).items():
        for name, row in context.table_nodes[table].under("rows").items():
            if context.entries["tables"][table] and not keys.isdisjoint(row.mapping):
                causes.append(Cause(name, row, f"tables.{table}.rows.{name}", sheet, tuple(holders)))
    keys.difference_update(context.names("sheets.item.fields"))  # A game's own field of such a name stays a field.
    for name, node in context.entries["sheets.item.kinds"].items():
        if node and not keys.isdisjoint(node.mapping):
            causes.append(Cause(name, node, f"sheets.item.kinds.{name}", "item"))
    return causes


def check_whenever(context: Context, name: str, condition: Yaml) -> Rule:
    """Return the test of whether one has a condition: it was given, or its `whenever` is true."""
    sheet = context.entry("conditions", name).of
    context.bearers[name].add(sheet)
    node = condition.mapping["whenever"]
    names = RuleScope(context, own=sheet)
    test, _ = names.formula(node, FLAG)
    either = test._replace(node=Junction("or", (Has(Slot(FIRST_ROLE), sheet, name), test.node)))
    rule = names.rule_of(name, node.origin(f"conditions.{name}.whenever"), node, either, FLAG)
    return rule._replace(given_to=name)


def completed(context: Context, condition: Condition, node: Yaml) -> Condition:
    """Return a condition with the rules that say when it is had and when it ends."""
    name = condition.name
    for key in ("whenever", "while"):
        if condition.per_giver and node.get(key):
            message = M("{key}: does not go with {verb}: here", key=key, verb="per")
            context.error(node.mapping[key].key, message, M("remove it"))
    if node.get("of"):
        context.bearers[name].add(condition.of)
    if node.get("whenever"):
        condition = condition._replace(whenever=context.entry("whenever", name))
    if test := node.get("while"):
        context.bearers[name].add(condition.of)
        origin = test.origin(f"conditions.{name}.while")
        lasts_while = RuleScope(context, own=condition.of).rule(name, origin, test, FLAG)
        condition = condition._replace(lasts_while=lasts_while, ending=_ending(context, condition, test))
    return condition


def _ending(context: Context, condition: Condition, node: Yaml) -> Event:
    """Return the event that takes a condition away from whoever has it while a test is false."""
    origin = node.origin(f"conditions.{condition.name}.while")
    names = RuleScope(context, TIMED_ROLES)
    subject = SUBJECTS[condition.of]
    bearer = names.bound[subject].node
    own = RuleScope(context, own=condition.of)
    own.frame = names.frame  # The test's own slots must not be those of the event's roles.
    holds = substituted(own.expr(node, FLAG), {FIRST_ROLE: bearer})
    is_over = Junction("and", (Has(bearer, condition.of, condition.name), Operation("not", (holds,))))
    effect = Effect(bearer, (condition.name,), until=(None,))
    step = Step(condition.name, "clear", origin, names.reserve(FLAG).slot, effect=effect)
    action = event_action(names, step, origin)
    becomes = Formula(is_over, "", node.place)
    return Event(condition.name, action, "", (), 0, "" if subject == "scene" else subject, None, (), becomes)


def check_reaches(context: Context, actions: Mapping[str, Action]) -> None:
    """Report each name under `forbids`, `except`, `modifies` and `against` that reaches nothing.

    This comes last, when every action and field has taken what reaches it.
    """
    for cause in context.causes:
        if cause.node.get("except") and not cause.node.get("forbids"):
            context.error(cause.node.mapping["except"].key, M("this needs {keys}", keys="forbids:"))
        for key in ("forbids", "except"):
            for word in cause.node.listed(key):
                if not _may_be_removed(context, word):
                    _check_action_named(context, word, key, actions)
        for key in ("modifies", "against"):
            if cause.node.get(key) and not isinstance(cause.node.mapping[key].value, dict):
                context.error(cause.node.mapping[key], M("this needs name: value entries"), M("write {aim: +1}"))
            for selector, node in cause.node.under(key).items():
                if node not in context.reached and not _may_be_removed(context, node):
                    _report_unreached(context, cause, key, selector, node.key, actions)


def _may_be_removed(context: Context, node: Yaml) -> bool:
    """Return whether what a standing rule names may have been taken away by a house rule, which is no fault."""
    return context.has_house_rules and not node.file.house


def _check_action_named(context: Context, word: Yaml, key: str, actions: Mapping[str, Action]) -> None:
    if key == "forbids" and fold(word.text) in ANYTHING:
        return
    name = context.choose(
        word, [*context.names("actions"), *context.shared, *(ANYTHING[:1] if key == "forbids" else ())]
    )
    if key != "forbids" or word in context.reached or _is_excepted_too(context, word):
        return
    if name in actions:
        message = M('"{name}" is not taken by whoever has this, so it cannot be forbidden', name=name)
        context.error(
            word, message, M("give it the role actor; or say with of: that a side, an item or the scene has this")
        )
    elif name and context.shared.get(name):
        context.warn(word, M('"{name}" reaches no action here', name=name), M("name a block that an action uses"))


def _is_excepted_too(context: Context, word: Yaml) -> bool:
    return any(word in cause.node.listed("forbids") and cause.node.get("except") for cause in context.causes)


def _report_unreached(
    context: Context, cause: Cause, key: str, word: str, at: Yaml, actions: Mapping[str, Action]
) -> None:
    action_word, dot, step_word = word.partition(".")
    sheet = "creature" if cause.is_item else cause.sheet
    action = context.find("actions", action_word)
    if action and action not in actions:  # It is broken, and has been reported.
        return
    if action and (dot or not context.glossary.find(word, context.shared)):
        steps = [step.name for step in all_steps(actions[action]) if step.verb in ("roll", "value")]
        if dot and context.glossary.find(step_word, steps):
            context.error(at, *_nobody_to_bear(word, key))
        else:
            hint = did_you_mean(word, [f"{action}.{step}" for step in steps])
            context.error(at, M('"{name}" is no roll of that action', name=word), hint)
    elif block := context.glossary.find(action_word, context.shared, "shared"):
        if context.shared[block]:
            message = M('"{name}" reaches no roll here', name=word)
            context.warn(at, message, M("name a block that a roll uses, or one roll, as in attack.total"))
    elif key == "modifies" and context.find(f"sheets.{sheet}.fields", word):
        message = M(
            '"{name}" is a field that people fill in, and only one that is worked out can be modified', name=word
        )
        context.error(at, message, M("modify the rolls and the derived fields that read it"))
    elif key == "against" and context.find(f"sheets.{sheet}.derived", word):
        context.error(at, M('"{name}" is a field, and against: is for rolls', name=word), M("put it under modifies:"))
    elif not context.find(f"sheets.{sheet}.derived", word):
        fields = context.names(f"sheets.{sheet}.derived") if key == "modifies" else ()
        context.error(at, nothing_called(word), context.glossary.hint(word, [*context.shared, *fields]))


def _nobody_to_bear(word: str, key: str) -> tuple[M, M]:
    role = "target" if key == "against" else "actor"
    return M('nobody in "{name}" could have this', name=word), M("give that action the role {role}", role=role)

"""Checks a game's steps of making a character, against rules that have been checked already."""

from ...expressions.types import FLAG
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Making, MakingStep, Rule, Ruleset
from ..model.walks import asked_for, only_required_choice
from .context import Context
from .scope import RuleScope
from .screens import subject_of
from .sheets import settable


def check_making(context: Context, ruleset: Ruleset, node: Yaml) -> Making:
    steps = [_step(context, ruleset, word, test) for word, test in node.under("steps").items()]
    fields = settable(ruleset, "creature")
    starts_with = {}
    for word, value in node.under("with").items():
        if name := context.choose(value.key, fields, word=word):
            starts_with[name] = context.value(value, fields[name])
    test = node.get("characters")
    is_a_character = _test(context, "characters", test) if test else None
    return Making({step.action: step for step in steps if step}, starts_with, is_a_character)


def _test(context: Context, name: str, node: Yaml) -> Rule:
    return RuleScope(context, own="creature").rule(name, node.origin(f"making.{name}"), node, FLAG)


def _step(context: Context, ruleset: Ruleset, word: str, test: Yaml) -> MakingStep | None:
    """Return a step, or None if it is at fault. One whose action a house rule has removed goes with it."""
    before = len(context.problems)
    name = context.choose(test.key, context.names("actions"), "actions", word)
    if name is None or name not in ruleset.actions:
        context.excuse(test, before)
        return None
    action = ruleset.actions[name]
    choice = only_required_choice(action)
    if subject_of(action) != "creature" or (asked_for(action) and not choice):
        message = M('"{name}" cannot be a step of making a character', name=name)
        context.error(test.key, message, M("give it a creature's role first, and at most one required choice"))
    return MakingStep(action.name, _test(context, f"steps.{name}", test), choice)

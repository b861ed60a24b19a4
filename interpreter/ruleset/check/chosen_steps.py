"""Checks a step whose action, table, kind of item or condition is chosen as it runs, as in `do: spell.effect`.

It is checked as one step for each word that may be chosen, so the compiler has nothing new to know.
"""

from collections.abc import Collection, Sequence

from ...expressions.tree import NONE, Const, IfElse, Operation, Slot
from ...expressions.types import UNKNOWN
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Formula, Step
from .bindings import Binding
from .context import RuleNode
from .scope import RuleScope
from .steps import StepChecker, with_only

SECTIONS = {
    "do": ("actions",),
    "table": ("tables",),
    "make": ("sheets.item.kinds", "bestiary"),
    "give": ("conditions",),
}
"""By verb: where the names that it takes are declared."""


def check_step(names: RuleScope, name: str, entry: RuleNode, twin: Binding | None) -> tuple[list[Step], Binding]:
    """Return the steps that one is checked as, and what its name stands for."""
    verb = _verb_with_a_choice(names, entry.node)
    if verb:
        return _check_each_choice(names, name, entry, verb, twin)
    checker = StepChecker(names, name, entry.node, entry.path, twin)
    return [checker.check()], checker.binding


def _verb_with_a_choice(names: RuleScope, step: Yaml) -> str:
    """Return the verb of a step, if what follows that is a value and no name of the game's. Else return ""."""
    for verb, sections in SECTIONS.items():
        word = step.word(verb)
        is_declared = word and any(names.context.find(section, word) for section in sections)
        if is_declared:
            _warn_if_it_hides_a_choice(names, step.mapping[verb], sections)
        elif word:
            is_a_value = names.knows(word) or not word.replace(" ", "_").isidentifier()
            return verb if is_a_value and not step.get("for_each") else ""
    return ""


def _warn_if_it_hides_a_choice(names: RuleScope, node: Yaml, sections: Sequence[str]) -> None:
    """Warn of a declared name that is also an input or a step whose words could each stand in its place."""
    value = names.bound.get(node.text)
    words = value.type.members if value and value.type.kind == "choice" else ()
    if words and all(any(names.context.find(section, word) for section in sections) for word in words):
        message = M('"{name}" is taken for the rule of that name, and not for the choice', name=node.text)
        names.context.warn(node, message, M("rename one of the two"))


def _check_each_choice(
    names: RuleScope, name: str, entry: RuleNode, verb: str, twin: Binding | None
) -> tuple[list[Step], Binding]:
    """Return a step that saves the chosen word, and then one for each word, which runs only if that was chosen.

    They all leave their result in one place, each being the `twin` of the one before.
    """
    step = entry.node
    node = step.mapping[verb]
    choice, type_ = names.formula(node)
    if type_.kind not in ("choice", "unknown"):
        names.context.error(node, M("{verb}: takes a name, or a choice of names", verb=verb))
    # The word is held, since the step that it picks may change what it was read from.
    when = names.test(step.get("when"))
    word = IfElse(when.node, choice.node, NONE) if when else choice.node
    held = names.reserve(type_).slot
    holding = Step(name, "value", node.origin(f"{entry.path}.{verb}"), held, value=choice._replace(node=word))
    steps = [holding._replace(needs=names.needs(word), holds_a_choice=True)]
    members = type_.members if type_.kind == "choice" else ()
    taken = {member: _inputs_taken(names, step, member) for member in members if verb == "do"}
    for member in members:
        only_for_others = set().union(*taken.values()) - taken.get(member, set())
        checker = StepChecker(names, name, _with_word(step, verb, member, only_for_others), entry.path, twin)
        is_chosen = Formula(Operation("==", (Slot(held), Const(member))), f"{choice.text} == {member}", node.place)
        steps.append(checker.check()._replace(when=is_chosen))
        twin = checker.binding
    return steps, twin or names.reserve(UNKNOWN)


def _inputs_taken(names: RuleScope, step: Yaml, member: str) -> set[str]:
    """Return those keys of a step's `with:` that one of the actions which it may choose has a use for."""
    action = names.context.refer("actions", _with_word(step, "do", member).mapping["do"])
    known = [*action.roles, *(input_.name for input_ in action.inputs)] if action else []
    return {word for word in step.under("with") if names.context.glossary.find(word, known, f"actions.{member}.inputs")}


def _with_word(step: Yaml, verb: str, word: str, not_given: Collection[str] = ()) -> Yaml:
    """Return a copy of a step that has a word under its verb, at the place of the choice, and no `when`."""
    choice = step.mapping[verb]
    named = Yaml(word, choice.file, choice.line, choice.column)
    named.key = choice.key
    entries = {key: named if key == verb else child for key, child in step.mapping.items() if key != "when"}
    if not_given:
        entries["with"] = with_only(entries["with"], entries["with"].mapping.keys() - set(not_given))
    copy = Yaml(entries, step.file, step.line, step.column)
    copy.key = step.key
    return copy

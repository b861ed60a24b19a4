"""The menus with which a condition or a kind of item is given a standing rule."""

from ...expressions.types import INTEGER, NUMBER
from ...files.yaml_reader import outline
from ...messages import M, fold
from ...report.rulebook.reference import Reference
from ...ruleset.check.standing import ANYTHING
from ...ruleset.house.topics import Topics
from ...ruleset.model.walks import all_steps
from ..server.controls import Alternative

EVERY_ACTION = ANYTHING[0]


def _by_label(options: list[Alternative]) -> list[Alternative]:
    return sorted(dict.fromkeys(options), key=lambda option: fold(option.label))


def modifiable(book: Reference) -> list[Alternative]:
    """Return what can stand under `modifies`: blocks that rolls use, then rolls, then a creature's derived numbers."""
    ruleset, topics = book.ruleset, book.topics
    used = [
        book.glossary.find(word.text, topics.document.under("shared"), "shared")
        for _, node in outline(topics.document)
        if node.get("roll") or node.get("value")
        for word in [*node.listed("uses"), *node.listed("modifiers")]
    ]
    blocks = [
        Alternative(name, book.label(name, f"shared.{name}"), book.say(M("shared rule"))) for name in used if name
    ]
    rolls = []
    for action in ruleset.actions.values():
        for step in all_steps(action):
            node = topics.node(step.origin.path)
            if node and node.get("roll") and not action.helper:
                label = f"{book.label(action.name, action.origin.path)}, {book.label(step.name, step.origin.path)}"
                rolls.append(Alternative(f"{action.name}.{step.name}", label))
    fields = [
        Alternative(name, book.label(name, field.origin.path), book.say(M("on the sheet")))
        for name, field in ruleset.sheets["creature"].derived.items()
        if field.type in (INTEGER, NUMBER)
    ]
    return [*_by_label(blocks), *_by_label(rolls), *_by_label(fields)]


def forbiddable(book: Reference) -> list[Alternative]:
    """Return what can stand under `forbids`: anything, or one of the actions that a creature takes."""
    actions = [action for action in book.ruleset.actions.values() if "actor" in action.roles and not action.helper]
    options = [Alternative(action.name, book.label(action.name, action.origin.path)) for action in actions]
    return [Alternative(EVERY_ACTION, book.say(M("any action"))), *_by_label(options)]


def usual_exceptions(topics: Topics) -> list[str]:
    """Return what is spared by all the game's conditions that forbid anything and spare something, such as saves."""
    lists = [
        [word.text for word in condition.listed("except")]
        for condition in topics.document.under("conditions").values()
        if condition.get("except") and any(fold(word.text) in ANYTHING for word in condition.listed("forbids"))
    ]
    return [word for word in lists[0] if all(word in others for others in lists)] if lists else []

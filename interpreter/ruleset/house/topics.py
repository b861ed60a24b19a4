"""Every part of a game that has a page of its own, by its path, and which of them use which."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ...expressions.nodes import walk
from ...expressions.tree import DiceTerm, Expr, FieldOf, Has, RowOf, Use
from ...files.yaml_reader import outline
from ...files.yaml_tree import Yaml
from ...messages import M, Text
from ..check.context import text_of
from ..load.loader import merged_document
from ..model.records import Action, Event, FightRules, Input, Rule, Ruleset, Tactic
from ..model.walks import action_nodes, all_steps
from ..names.glossary import Glossary

LISTS = {
    "sheets": M("Sheets"),
    "conditions": M("Conditions"),
    "events": M("Events"),
    "fight": M("Fight"),
    "tactics": M("Tactics"),
    "shared": M("Shared rules"),
    "functions": M("Formulas"),
    "time": M("Time"),
    "calendar": M("Calendar"),
    "bestiary": M("Bestiary"),
}
"""The sections that have a page."""


class Topic(NamedTuple):
    """Those that are not `main` serve others, or belong to sheets. `rule` is the checked form, if there is one."""

    path: str
    rule: Any = None
    about: Text | None = None
    main: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def sort(self) -> str:
        """The mapping that holds it, such as `events` or `fields`."""
        return ["", *self.path.split(".")][-2]


class Topics:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.glossary = ruleset, Glossary(ruleset.words)

    @cached_property
    def document(self) -> Yaml:
        return merged_document(self.ruleset.sources)

    def node(self, path: str) -> Yaml | None:
        return self.document.at(path.split("."))

    @cached_property
    def all(self) -> dict[str, Topic]:
        return {each.path: each for each in self._all()}

    def _all(self) -> Iterator[Topic]:
        ruleset = self.ruleset
        for action in map(ruleset.action, [*ruleset.actions, *ruleset.tables]):
            yield Topic(action.origin.path, action, action.about, not action.helper)
        yield from (Topic(f"notes.{name}", each, each.about, True) for name, each in ruleset.notes.items())
        yield from (Topic(name, getattr(ruleset, name, None)) for name in LISTS if self.document.get(name))
        yield from [Topic("bestiary")] * bool(ruleset.bestiary)
        for section in ("rulings", "dice", "conditions", "functions", "tactics", "bestiary"):
            for name, each in getattr(ruleset, section).items():
                yield Topic(f"{section}.{name}", each, getattr(each, "about", None))
        yield from (Topic(f"events.{name}", each, each.action.about) for name, each in ruleset.events.items())
        for name, block in self.document.under("shared").items():
            yield Topic(f"shared.{name}", None, text_of(block.get("about")))
        for kind, node in self.document.under("sheets").items():
            yield Topic(f"sheets.{kind}", sheet := ruleset.sheets[kind])
            for part in ("fields", "derived", "limits", "kinds"):
                for name, each in getattr(sheet, part).items():
                    if name in node.under(part):
                        yield Topic(f"sheets.{kind}.{part}.{name}", each, getattr(each, "about", None))

    def holding(self, path: str) -> Topic | None:
        """The narrowest that a path is within."""
        while path and path not in self.all:
            path = path.rpartition(".")[0]
        return self.all.get(path)

    def within(self, topic: Topic) -> list[Topic]:
        """Those that it lists."""
        return [each for each in self.all.values() if self.holding(each.path.rpartition(".")[0]) is topic]

    def users(self, path: str) -> list[Topic]:
        return [self.all[user] for user, used in self._uses.items() if path in used and user != path]

    def actions_at(self, path: str) -> list[Action]:
        """Those that the rule at a path is a part of."""
        topic = self.holding(path)
        users = self.users(topic.path) if topic and topic.sort == "shared" else [topic] if topic else []
        return [each for user in users if isinstance(each := getattr(user.rule, "action", user.rule), Action)]

    def reach(self, path: str) -> list[Topic]:
        """The topic of a path, and all that use it, however indirectly."""
        found = [*filter(None, [self.holding(path)])]
        seen = {each.path for each in found}
        for topic in found:
            found += (more := [each for each in self.users(topic.path) if each.path not in seen])
            seen.update(each.path for each in more)
        return found

    def used_by(self, topic: Topic) -> list[Topic]:
        return [each for path, each in self.all.items() if path in self._uses[topic.path]]

    @cached_property
    def _uses(self) -> dict[str, set[str]]:
        return {path: {*self._used(each.rule), *self._named_in(each)} for path, each in self.all.items()}

    def _used(self, rule: Any) -> Iterator[str]:
        match rule:
            case Action():
                yield from _read(*action_nodes(rule), *(each.source.node for each in rule.inputs if each.source))
                for step in all_steps(rule):
                    yield from [self._path_of(step.call.action)] if step.call else []
                    yield from self._changed(step.verb, step.effect.keys) if step.effect else ()
                    yield from (f"tables.{each.table}" for each in step.inserts)
            case Event():
                yield from (*self._used(rule.action), *(f"actions.{name}" for name, _ in rule.after))
            case Tactic():
                yield self._path_of(rule.action)
                yield from _read(*(each.value.node for each in rule.questions.values()))
            case FightRules(_, order, phases, questions):
                rules = [*questions.values(), *order.questions.values(), *(each[-1] for each in (*phases, *order.ties))]
                yield from (path for each in (order.roll, *rules) for path in self._used(each))
            case Rule(value=formula) | Input(source=formula) if formula:
                yield from _read(formula.node)

    def _path_of(self, action: str) -> str:
        return f"{'actions' if action in self.ruleset.actions else 'tables'}.{action}"

    def _changed(self, verb: str, keys: tuple[str, ...]) -> Iterator[str]:
        places = [f"sheets.{kind}.fields" for kind in self.ruleset.sheets] if verb == "set" else ["conditions"]
        places = ["sheets.item.kinds", "bestiary"] if verb == "make" else places
        return (f"{place}.{key}" for place in places for key in keys)

    def _named_in(self, topic: Topic) -> Iterator[str]:
        """Shared blocks and rulings leave no mark on some checked rules, so the file is asked."""
        node, shared = self.node(topic.path), self.document.under("shared")
        if node is None or topic.sort == "sheets" or (topic.path in LISTS and topic.path != "fight"):
            return
        for path, each in [("", node), *outline(node)]:
            words = [word.text for word in each.items] if f".{path}".endswith(".uses") else []
            yield from (f"shared.{self.glossary.find(word, shared)}" for word in words)
            for word in re.findall(r"\b(?:rulings|decis[oõ]es)\.(\w+)", each.text):
                yield f"rulings.{self.glossary.find(word, self.ruleset.rulings)}"
            yield from [self._lenders[id(each)]] if id(each) in self._lenders else []

    @cached_property
    def _lenders(self) -> dict[int, str]:
        shared = self.document.under("shared").items()
        return {id(each): f"shared.{name}" for name, block in shared for each in block.under("modifiers").values()}


def _read(*nodes: Expr) -> Iterator[str]:
    for node in walk(*nodes):
        match node:
            case FieldOf():
                yield from (f"sheets.{node.sheet}.{part}.{node.name}" for part in ("fields", "derived"))
            case Use():
                yield f"sheets.{node.sheet}.derived.{node.name}" if node.sheet else f"functions.{node.name}"
            case Has():
                yield f"conditions.{node.condition}"
            case RowOf():
                yield f"tables.{node.table}"
            case DiceTerm() if node.own:
                yield f"dice.{node.own.name}"

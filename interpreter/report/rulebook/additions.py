"""A modifier that a house rule adds, told as one rule with its tick box and its dice."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...expressions.fragments import all_of, amount_and_test, tests_in
from ...files.yaml_tree import Yaml
from ...messages import M
from ...ruleset.house.differences import Change
from ...ruleset.house.edits import own_dice
from ...ruleset.model.walks import all_steps
from .changes import ChangeProse

ADDED_TO = ("modifiers", "then")


class AdditionProse(ChangeProse):
    def additions(self, changes: Sequence[Change]) -> dict[str, list[str]]:
        """Their sentences, by the path of a change. One that only serves another, as a tick box does, has none."""
        named: dict[tuple[str, str], list[tuple[Change, str, Yaml]]] = {}
        for change in changes:
            for path, node in _added_modifiers(change):
                topic = self.topics.holding(path)
                named.setdefault((topic.path if topic else "", path.rpartition(".")[2]), []).append(
                    (change, path, node)
                )
        told: dict[str, list[str]] = {}
        for (place, name), lines in named.items():
            text, used = self._addition(place, name, lines, changes)
            told = {each.path: [] for each in used} | told
            told[used[0].path].append(text)
        return told

    def summaries(self, changes: Sequence[Change]) -> Iterator[tuple[Change, str]]:
        """A sentence for each rule, with the change that it is mainly about."""
        additions = self.additions(changes)
        for change in changes:
            topic = self.topics.holding(change.path)
            if change.path not in additions:
                yield change, self.change(change)
            for text in additions.get(change.path, ()):
                yield change, f"{self.title(topic)}, {text}" if topic else text

    def _addition(
        self, place: str, name: str, lines: list[tuple[Change, str, Yaml]], changes: Sequence[Change]
    ) -> tuple[str, list[Change]]:
        new = {each.path: (each, each.nodes[1]) for each in changes if each.before is None and each.nodes[1]}
        used, parts = [change for change, _, _ in lines], []
        for _, path, node in lines:
            amount, test = amount_and_test(node.text)
            tests, (dice, step) = tests_in(test), own_dice(self.topics.document, path) or ("", node)
            if dice in new and dice.endswith(f".{amount}"):
                amount, tests = step.word("roll"), [*dict.fromkeys([*tests_in(step.word("when")), *tests])]
                used.append(new[dice][0])
            parts.append((path, amount, tests))
        box, kind = new.get(f"{place}.inputs.{name}", (None, None))
        label = self.label(name, lines[0][1])
        if box and kind and kind.text == "flag" and all(name in tests for _, _, tests in parts):
            parts = [(path, amount, [each for each in tests if each != name]) for path, amount, tests in parts]
            label = self.say(M("{name} (optional)", name=label))
            used.append(box)
        return f"{label}: " + "; ".join(self._effect(*each) for each in parts), used

    def _effect(self, path: str, amount: str, tests: list[str]) -> str:
        owner, part, _ = path.rsplit(".", 2)
        writer, target = self.at(path), self._target(owner)
        writer.adjusted = target * (part == "then")
        told = writer.words(amount)
        if part == "then":
            told = self.say(M("{set} becomes {to}", set=target, to=told))
            if later := self._next_adjustment(path):
                told = self.say(M("{rule} (before {name})", rule=told, name=later))
        else:
            told = f"{target} {told}" if told.startswith(("+", "-")) else f"{target} + {told}"
        return self.say([told, writer.proviso(all_of(tests))] if tests else told)

    def _next_adjustment(self, path: str) -> str:
        steps = (step for action in self.topics.actions_at(path) for step in all_steps(action))
        pairs = (pair for step in steps for pair in pairwise(step.then))
        return next((self.label(later.name, later.origin.path) for own, later in pairs if own.origin.path == path), "")

    def _target(self, path: str) -> str:
        """A step is called by its outcome too where another has its name."""
        topic, name = self.topics.holding(path), path.rpartition(".")[2]
        if topic and topic.sort == "actions" and sum(each.name == name for each in all_steps(topic.rule)) > 1:
            return self.called(path, within=topic.path)
        return self.label(name, path)


def _added_modifiers(change: Change) -> list[tuple[str, Yaml]]:
    """Empty unless each is one expression. The first of a step comes with the mapping that holds it."""
    keys, node = change.path.split("."), change.nodes[1]
    if change.before is not None or node is None or len(keys) < 3:
        return []
    if keys[-2] in ADDED_TO:
        found = [(change.path, node)]
    else:
        found = [(f"{change.path}.{name}", each) for name, each in node.mapping.items() if keys[-1] in ADDED_TO]
    return found if all(each.text for _, each in found) else []

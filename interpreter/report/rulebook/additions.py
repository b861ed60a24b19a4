"""A modifier that a house rule adds, told as one rule with its tick box and its dice."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...expressions.fragments import all_of, amount_and_test, tests_in
from ...files.yaml_tree import Yaml
from ...messages import M
from ...ruleset.house.differences import Change
from ...ruleset.house.edits import own_dice
from ...ruleset.model.walks import all_steps
from .changes import ChangeProse

ADDED_TO = ("modifiers", "then")


class AddedModifier(NamedTuple):
    """A modifier or an adjustment that a change adds. One change may add several."""

    change: Change
    path: str
    node: Yaml


class ModifierEffect(NamedTuple):
    """What the modifier at a path adds or makes of a value, and the tests that must all hold, as they are written."""

    path: str
    amount: str
    tests: list[str]


class AdditionProse(ChangeProse):
    """Puts changes into words, with those that together add one modifier as one sentence."""

    def additions(self, changes: Sequence[Change]) -> dict[str, list[str]]:
        """Return the sentences for added modifiers, by the path of a change.

        Modifiers of one name in one topic share a sentence. A change that only serves one, as its tick box does, is
        there with no sentences. Any other change is not there.
        """
        groups: dict[tuple[str, str], list[AddedModifier]] = {}
        for change in changes:
            for modifier in _added_modifiers(change):
                topic = self.topics.holding(modifier.path)
                place = topic.path if topic else ""
                name = modifier.path.rpartition(".")[2]
                groups.setdefault((place, name), []).append(modifier)
        sentences: dict[str, list[str]] = {}
        for (place, name), modifiers in groups.items():
            text, covered = self._addition(place, name, modifiers, changes)
            for change in covered:
                sentences.setdefault(change.path, [])
            sentences[modifiers[0].change.path].append(text)
        return sentences

    def summaries(self, changes: Sequence[Change]) -> Iterator[tuple[Change, str]]:
        """Yield a sentence for each rule, with the change that it is mainly about."""
        additions = self.additions(changes)
        for change in changes:
            if change.path not in additions:
                yield change, self.change(change)
                continue
            topic = self.topics.holding(change.path)
            for text in additions[change.path]:
                yield change, f"{self.title(topic)}, {text}" if topic else text

    def _addition(
        self, place: str, name: str, modifiers: list[AddedModifier], changes: Sequence[Change]
    ) -> tuple[str, list[Change]]:
        """Return the sentence for the modifiers of one name in the topic at `place`, and the changes that it covers."""
        added = {change.path: change for change in changes if change.before is None and change.nodes[1]}
        covered = [modifier.change for modifier in modifiers]
        effects = []
        for modifier in modifiers:
            amount, test = amount_and_test(modifier.node.text)
            tests = tests_in(test)
            if dice := own_dice(self.topics.document, modifier.path):
                # A modifier rolls nothing, so its amount may only name a new step that rolls for it.
                step_path, step = dice
                if step_path in added and step_path.endswith(f".{amount}"):
                    amount = step.word("roll")
                    tests = list(dict.fromkeys(tests_in(step.word("when")) + tests))
                    covered.append(added[step_path])
            effects.append(ModifierEffect(modifier.path, amount, tests))
        label = self.label(name, modifiers[0].path)
        box = added.get(f"{place}.inputs.{name}")
        if box and _adds_a_flag(box) and all(name in effect.tests for effect in effects):
            effects = [effect._replace(tests=[test for test in effect.tests if test != name]) for effect in effects]
            label = self.say(M("{name} (optional)", name=label))
            covered.append(box)
        return f"{label}: " + "; ".join(self._effect(effect) for effect in effects), covered

    def _effect(self, effect: ModifierEffect) -> str:
        """Return what a modifier adds to its step, or what an adjustment makes of it, and when."""
        step_path, part, _ = effect.path.rsplit(".", 2)
        target = self._target(step_path)
        writer = self.at(effect.path)
        writer.adjusted = target if part == "then" else ""
        amount = writer.words(effect.amount)
        if part == "then":
            text = self.say(M("{set} becomes {to}", set=target, to=amount))
            if later := self._next_adjustment(effect.path):
                text = self.say(M("{rule} (before {name})", rule=text, name=later))
        elif amount.startswith(("+", "-")):
            text = f"{target} {amount}"
        else:
            text = f"{target} + {amount}"
        if effect.tests:
            return self.say([text, writer.proviso(all_of(effect.tests))])
        return self.say(text)

    def _next_adjustment(self, path: str) -> str:
        """Return the label of the adjustment that follows the one at a path, or an empty text if that is the last."""
        for action in self.topics.actions_at(path):
            for step in all_steps(action):
                for adjustment, later in pairwise(step.then):
                    if adjustment.origin.path == path:
                        return self.label(later.name, later.origin.path)
        return ""

    def _target(self, path: str) -> str:
        """Return what the step at a path is called. Where another step has its name, its outcome is named too."""
        topic = self.topics.holding(path)
        name = path.rpartition(".")[2]
        if topic and topic.sort == "actions":
            step_names = [step.name for step in all_steps(topic.rule)]
            if step_names.count(name) > 1:
                return self.called(path, within=topic.path)
        return self.label(name, path)


def _adds_a_flag(change: Change) -> bool:
    _, node = change.nodes
    return node is not None and node.text == "flag"


def _added_modifiers(change: Change) -> list[AddedModifier]:
    """Return the modifiers or adjustments that a change adds, or none unless each is one expression."""
    keys = change.path.split(".")
    _, node = change.nodes
    if change.before is not None or node is None or len(keys) < 3:
        return []
    if keys[-2] in ADDED_TO:
        modifiers = [AddedModifier(change, change.path, node)]
    elif keys[-1] in ADDED_TO:  # A step's first modifier comes with the mapping that holds it.
        modifiers = [AddedModifier(change, f"{change.path}.{name}", child) for name, child in node.mapping.items()]
    else:
        return []
    return modifiers if all(modifier.node.text for modifier in modifiers) else []

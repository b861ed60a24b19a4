"""What differs between two rulesets: which nodes were changed, and which actions that reaches."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...expressions.nodes import every
from ...expressions.tree import Use
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Origin, Yaml, flow_text
from ...messages import LANGUAGES, say
from ..load.loader import merged_document
from ..load.merging import in_full
from ..load.parts import is_by_language
from ..model.records import Action, Rule, Ruleset
from ..model.walks import action_nodes, all_steps
from .standing_lines import CAUSE

UNSEEN = frozenset({"words", "format", "name", "about", "upgrade"})
"""The sections at the top of a game that are not compared."""
NO_EFFECT = frozenset({"about", "examples", "readings", "text", "place"})
"""The parts of a checked rule that make no difference to how it runs."""


class Change(NamedTuple):
    """One path at which two games differ. `before` is None for what was added, and `after` for what was removed."""

    path: str
    before: str | None
    after: str | None
    place: str
    nodes: tuple[Yaml | None, Yaml | None]


def is_same_game(first: Ruleset, second: Ruleset) -> bool:
    """Return whether two rulesets share at least half the actions of the one that has fewer."""
    shared = set(first.actions) & set(second.actions)
    return 2 * len(shared) >= min(len(first.actions), len(second.actions))


def changes(first: Ruleset, second: Ruleset) -> list[Change]:
    """Return every difference between the trees of two rulesets, each with its house rules applied."""
    return list(_compared(_document(first), _document(second), ""))


def _document(ruleset: Ruleset) -> Yaml:
    """Return a ruleset's tree, with the creatures of its bestiary in place of the names of their files."""
    root = merged_document(ruleset.sources)
    bestiaries = [Reader().read_remembered(source.name, source.text) for source in ruleset.bestiary_files]
    creatures = {name: node for bestiary in bestiaries for name, node in bestiary.under("creatures").items()}
    sections = {key: node for key, node in root.mapping.items() if key != "bestiary"}
    if creatures:
        sections["bestiary"] = Yaml(creatures, root.file, 0, 0)
    return Yaml(sections, root.file, 0, 0)


def _compared(old: Yaml, new: Yaml, prefix: str) -> Iterator[Change]:
    """Yield the differences between two mappings. `prefix` is their path and a dot, or "" at the top of the game."""
    for key in dict.fromkeys([*old.mapping, *new.mapping]):
        if not prefix and key in UNSEEN:
            continue
        before = old.get(key)
        after = new.get(key)
        if before and after and isinstance(before.value, str) and before.value == after.value:
            continue
        if key == "examples" and not (before and after):  # They may only be in a file that was left behind.
            continue
        if before and after and (_is_with_translations(before, after) or _is_with_translations(after, before)):
            continue
        if prefix.endswith(".outcomes.") and before and after and before.text and after.mapping:
            before = in_full(before)
        # A condition or a kind of item may be just a name, and still gain a rule or lose its last.
        is_a_cause = before and after and re.fullmatch(CAUSE, prefix + key)
        are_mappings = is_a_cause or all(node.mapping for node in (before, after) if node)
        # A mapping that only one side has is one change, unless it is a whole section.
        if are_mappings and (not prefix or (before and after)):
            empty = Yaml({}, old.file, 0, 0)
            yield from _compared(before or empty, after or empty, f"{prefix}{key}.")
            continue
        old_text = flow_text(before) if before else None
        new_text = flow_text(after) if after else None
        if old_text != new_text:
            yield Change(prefix + key, old_text, new_text, after.place if after else "", (before, after))
    if prefix.endswith((".steps.", ".outcomes.", ".then.")):
        yield from _reordered(old, new, prefix.removesuffix("."))


def _is_with_translations(translated: Yaml, plain: Yaml) -> bool:
    """Return whether a text in several languages has a plain text as its English."""
    return is_by_language(translated) and bool(plain.text) and translated.word("en").split() == plain.text.split()


def _reordered(old: Yaml, new: Yaml, path: str) -> Iterator[Change]:
    """Yield a change if the keys that two mappings share are not in the same order."""
    old_order = [key for key in old.mapping if key in new.mapping]
    new_order = [key for key in new.mapping if key in old.mapping]
    if old_order != new_order:
        before = Yaml([old.mapping[key].key for key in old_order], old.file, 0, 0)
        after = Yaml([old.mapping[key].key for key in new_order], old.file, 0, 0)
        yield Change(path, ", ".join(old_order), ", ".join(new_order), "", (before, after))


def reached(first: Ruleset, second: Ruleset) -> list[str]:
    """Return the names of the actions and tables that both rulesets have, and that would not run alike."""
    names = [name for name in (*second.actions, *second.tables) if name in first.actions or name in first.tables]
    return [name for name in names if not _run_alike(_rules_behind(first, name), _rules_behind(second, name))]


def _run_alike(old: dict[str, Action | Rule], new: dict[str, Action | Rule]) -> bool:
    """Return whether two sets of rules, by path, differ at most in their places and descriptions."""
    if old.keys() != new.keys():
        return False
    return all(rule == new[path] or _stripped(rule) == _stripped(new[path]) for path, rule in old.items())


def _rules_behind(ruleset: Ruleset, name: str) -> dict[str, Action | Rule]:
    """Return the action of some name and all the rules that it uses, by path."""
    found: dict[str, Action | Rule] = {}
    waiting: list[Action | Rule] = [ruleset.action(name)]
    for rule in waiting:  # The list grows as it is walked.
        if rule.origin.path in found:
            continue
        if isinstance(rule, Action):
            nodes = action_nodes(rule) + [input_.source.node for input_ in rule.inputs if input_.source]
            waiting += [ruleset.action(step.call.action) for step in all_steps(rule) if step.call]
        else:
            nodes = [rule.value.node]
        waiting += [ruleset.rule(use.sheet, use.name) for use in every(Use, *nodes)]
        found[rule.origin.path] = rule
    return found


def _stripped(value: object) -> object:
    """Return a record or a tuple as nested lists, without its origins and the parts that have no effect."""
    if isinstance(value, dict) and value and value.keys() <= set(LANGUAGES):
        return say(value, "en")
    if not isinstance(value, tuple):
        return value
    names = getattr(value, "_fields", [""] * len(value))
    parts = zip(names, value, strict=True)
    return [_stripped(part) for name, part in parts if name not in NO_EFFECT and not isinstance(part, Origin)]

"""What differs between two rulesets: which nodes were changed, and which actions that reaches."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...expressions.nodes import every
from ...expressions.tree import Use
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Origin, Yaml, flow_text
from ..load.loader import merged_document
from ..load.merging import in_full
from ..model.records import Action, Rule, Ruleset
from ..model.walks import action_nodes, all_steps

UNSEEN = frozenset({"words", "format", "name", "about"})


class Change(NamedTuple):
    """`before` is None for what was added, and `after` for what was removed."""

    path: str
    before: str | None
    after: str | None
    place: str
    nodes: tuple[Yaml | None, Yaml | None]


def is_same_game(first: Ruleset, second: Ruleset) -> bool:
    shared = set(first.actions) & set(second.actions)
    return 2 * len(shared) >= min(len(first.actions), len(second.actions))


def changes(first: Ruleset, second: Ruleset) -> list[Change]:
    return list(_compared(_document(first), _document(second), ""))


def _document(ruleset: Ruleset) -> Yaml:
    """With the creatures of its bestiary in place of the names of their files."""
    root = merged_document(ruleset.sources)
    files = [Reader().read(each.name, each.text) for each in ruleset.files if each not in ruleset.sources]
    creatures = {name: node for file in files for name, node in file.under("creatures").items()}
    root.mapping.pop("bestiary", None)
    return Yaml(root.mapping | ({"bestiary": Yaml(creatures, root.file, 0, 0)} if creatures else {}), root.file, 0, 0)


def _compared(old: Yaml, new: Yaml, prefix: str) -> Iterator[Change]:
    for key in dict.fromkeys([*old.mapping, *new.mapping]):
        before, after = old.get(key), new.get(key)
        if not prefix and key in UNSEEN:
            continue
        if prefix.endswith(".outcomes.") and before and after and before.text and after.mapping:
            before = in_full(before)
        if (
            (before or after)
            and all(each is None or each.mapping for each in (before, after))
            and (not prefix or (before and after))
        ):
            empty = Yaml({}, old.file, 0, 0)
            yield from _compared(before or empty, after or empty, f"{prefix}{key}.")
        elif (texts := [flow_text(each) if each else None for each in (before, after)])[0] != texts[1]:
            place = after.place if after else ""
            yield Change(prefix + key, texts[0], texts[1], place, (before, after))
    order = [[key for key in one.mapping if key in other.mapping] for one, other in ((old, new), (new, old))]
    if order[0] != order[1] and prefix.endswith((".steps.", ".outcomes.", ".then.")):
        first, second = (Yaml([old.mapping[key].key for key in each], old.file, 0, 0) for each in order)
        yield Change(prefix[:-1], ", ".join(order[0]), ", ".join(order[1]), "", (first, second))


def reached(first: Ruleset, second: Ruleset) -> list[str]:
    """The actions and tables of both that would not run alike."""
    names = [name for name in (*second.actions, *second.tables) if name in first.actions or name in first.tables]
    return [name for name in names if _essence(first, first.action(name)) != _essence(second, second.action(name))]


def _essence(ruleset: Ruleset, action: Action) -> dict[str, Any]:
    """The action and all that it uses, without their places and descriptions."""
    found: dict[str, Any] = {}
    waiting: list[Action | Rule] = [action]
    for rule in waiting:
        if rule.origin.path in found:
            continue
        nodes = action_nodes(rule) if isinstance(rule, Action) else [rule.value.node]
        if isinstance(rule, Action):
            nodes += [each.source.node for each in rule.inputs if each.source]
            waiting += [ruleset.action(step.call.action) for step in all_steps(rule) if step.call]
        waiting += [ruleset.rule(each.sheet, each.name) for each in every(Use, *nodes)]
        found[rule.origin.path] = _bare(rule)
    return found


def _bare(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    names = getattr(value, "_fields", [""] * len(value))
    pairs = zip(names, value, strict=True)
    return [
        _bare(each)
        for name, each in pairs
        if name not in ("about", "examples", "readings", "text", "place") and not isinstance(each, Origin)
    ]

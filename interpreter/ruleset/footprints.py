"""The keys of the state that rules read, and those that they may write."""

from collections.abc import Iterable

from ..expressions.tree import Node, walk
from .model import Action, Ruleset, all_steps


class Footprints:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self._derived: dict[tuple[str, str], set[str]] = {}

    def read_by(self, nodes: Iterable[Node]) -> set[str]:
        return {key for node in nodes for part in walk(node) for key in self._keys(part)}

    def _keys(self, node: Node) -> set[str]:
        if node.kind != "derived":
            return {node.value} if node.kind == "has" else {node.value[1]} if node.kind == "field" else set()
        sheet, name = node.value[:2]
        if (sheet, name) not in self._derived:
            body = self.ruleset.sheets[sheet].derived[name].value.node
            self._derived[sheet, name] = {name, *self.read_by([body])}
        return self._derived[sheet, name]

    def read_by_limits(self) -> set[str]:
        """With the list of items, since a new one may break a limit of its own."""
        sheets = self.ruleset.sheets
        keys = self.read_by(rule.value.node for sheet in sheets.values() for rule in sheet.limits.values())
        return keys | {"items"} if "item" in sheets and sheets["item"].limits else keys

    def written_by(self, action: Action) -> set[str]:
        """By it, the actions that it calls, and the events that come after any of those."""
        ruleset, reached, keys = self.ruleset, [action], set[str]()
        lists = {name for sheet in ruleset.sheets.values() for name, f in sheet.fields.items() if f.type.kind == "list"}
        seen = {action.origin.path}
        for each in reached:
            steps = all_steps(each)
            keys.update(key for step in steps if step.effect for key in step.effect.keys)
            keys |= lists if any(step.verb in ("make", "discard") for step in steps) else set()
            called = [ruleset.action(step.call.action) for step in steps if step.call]
            for other in (*called, *(e.action for e in ruleset.events.values() if each.name in dict(e.after))):
                if other.origin.path not in seen:
                    seen.add(other.origin.path)
                    reached.append(other)
        return keys

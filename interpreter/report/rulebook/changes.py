"""One change to a game in plain words: what it is, what it reaches, and when it counts."""

from textwrap import shorten

from ...expressions.fragments import amount_and_test
from ...files.yaml_tree import Origin, Yaml
from ...messages import M
from ...ruleset.house.differences import Change
from .reference import Reference

PARTS = {
    "rulings": M("ruling"),
    "modifiers": M("modifier"),
    "then": M("adjustment"),
    "inputs": M("input"),
    "outcomes": M("outcome"),
    "refuse": M("refusal"),
    "rows": M("row"),
    "tables": M("table"),
    "events": M("event"),
    "conditions": M("condition"),
    "examples": M("example"),
    "bestiary": M("monster"),
}
SILENT = frozenset({"actions", "steps", "shared", "value", "when", "functions", "sheets", "fields", "derived", "with"})
LABELS = {
    "when": M("Only if"),
    "roll": M("Dice"),
    "value": M("Value"),
    "add": M("Rule"),
    "else": M("Or else"),
    "set": M("What changes"),
    "to": M("To"),
    "from": M("From"),
    "give": M("Gives"),
    "clear": M("Clears"),
    "do": M("Does"),
    "table": M("Table"),
    "times": M("How many times"),
    "for_each": M("For each of"),
    "over": M("For each of"),
    "where": M("Only where"),
    "every": M("Every"),
    "after": M("After"),
    "at": M("At"),
    "once_per": M("Once per"),
    "stop_on": M("Stops the clock for"),
    "until": M("Lasts"),
    "pass": M("Time that passes"),
    "type": M("Type"),
    "one_of": M("Choices"),
    "default": M("If not given"),
    "min": M("At least"),
    "max": M("At most"),
    "say": M("Message"),
    "about": M("Description"),
}
LISTED = ("modifiers", "then", "inputs", "refuse", "after", "steps")
MOST_NAMED = 8


class ChangeProse(Reference):
    def housed(self, origin: Origin) -> str:
        """All that is told here is the house rule's."""
        return ""

    def called(self, path: str, within: str = "") -> str:
        parts = [part for part in path.removeprefix(within).split(".") if part and part not in SILENT]
        names = [self.say(PARTS[part]) + "\0" if part in PARTS else self.label(part) for part in parts]
        if (
            parts
            and parts[-1] in LABELS
            and ["", *path.split(".")][-2] not in (*LISTED, "results", "outcomes", "fields")
        ):
            names[-1] = f'"{self.say(LABELS[parts[-1]]).lower()}"'
        return ", ".join(names).replace("\0,", "").replace("\0", "") or self.say(M("the rule"))

    def change(self, change: Change, within: str = "") -> str:
        name = self.called(change.path, within)
        old, new = (self.worded(change.path, node) if node else "" for node in change.nodes)
        if change.before is None:
            return self.say(
                M("{name} is added: {rule}", name=name, rule=new) if new else M("{name} is added", name=name)
            )
        if change.after is None:
            return self.say(M("{name} is removed", name=name))
        return self.say(M("{name} was {old}, and is now {new}", name=name, old=old, new=new))

    def worded(self, path: str, node: Yaml) -> str:
        sort, topic = ["", *path.split(".")][-2], self.topics.all.get(path)
        if topic and node.place == (self.topics.node(path) or node).place and topic.sort not in ("", "rulings"):
            return self.summary(topic) or (self.deeds(topic.rule) if topic.sort == "actions" else "")
        if sort == "inputs":
            inputs = (each for action in self.ruleset.actions.values() for each in action.inputs)
            return next(
                (self.input(each) for each in inputs if each.origin.path == path),
                "",
            )
        if path.rpartition(".")[2] in LISTED and node.mapping:
            parts = ((self.label(name), self.worded(f"{path}.{name}", each)) for name, each in node.mapping.items())
            return "; ".join(f"{name}: {rule}" for name, rule in parts)
        if sort == "refuse":
            return self.refusal(path)[1] if self.topics.node(path) else ""
        if path.endswith((".say", ".about", ".text")):
            return f'"{self.said(node)}"'
        return (
            self.at(path).step(node)
            if sort in ("steps", "after")
            else shorten(self.at(path).nested(node), 300, placeholder="…")
        )

    def when_it_counts(self, change: Change) -> str:
        reach = self.topics.reach(change.path)
        acting = [each for each in reach if each.sort in ("actions", "tables")]
        acting = acting or [each for each in reach if each.sort in ("events", "tactics") or each.path == "fight"]
        if reach and (acting[:1] == reach[:1] or reach[0].sort == "events"):
            acting = reach[:1] if change.path != reach[0].path or reach[0].sort == "events" else []
        names = [*map(self.title, acting[:MOST_NAMED]), *["…"] * (len(acting) > MOST_NAMED)]
        if not names:
            return ""
        parts: list[object] = [M("in {names}", names=names)]
        if reach[0].sort == "events" and (event := self.topics.node(reach[0].path)):
            parts = [self.trigger(event)]
        return self.say([*parts, *dict.fromkeys(self.at(change.path)._tests(change))])

    def _tests(self, change: Change) -> list[str]:
        """Those of the rules that it is within, and then its own."""
        keys, node = change.path.split("."), change.nodes[1] or change.nodes[0]
        outer = [self.topics.node(".".join(keys[:size])) for size in range(2, len(keys))]
        tests = [
            self.condition(when).strip()
            for each in (*outer, node)
            if each and (when := each.get("when")) and when.text != "otherwise" and keys[-1] != "when"
        ]
        _, own = amount_and_test((node.get("add") or node).text if node else "")
        return [*tests, self.proviso(own)] if own else tests

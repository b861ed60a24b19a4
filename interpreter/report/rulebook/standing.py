"""Standing rules and allowances in plain words, both where they are written and on the pages of what they reach."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...expressions.fragments import amount_and_test
from ...files.yaml_tree import Yaml
from ...messages import M, Wording, fold
from ...ruleset.check.standing import ANYTHING, STANDING_KEYS
from ...ruleset.house.standing_lines import (
    Influence,
    StandingLine,
    all_influences,
    influences_on_action,
    influences_on_field,
    spender_at,
)
from ...ruleset.house.topics import Topic
from ...ruleset.model.records import Action, Event, FightRules, Rule
from ...ruleset.model.walks import all_steps
from ..pages import PageRow, Section
from .prose import Prose

SPENDING_KEYS = {"spends": "spend", "regain": "regain"}
"""By an action's key: the verb of the step that does the same."""
AGAINST = {
    "conditions": M("against whoever has it"),
    "sheets": M("against whoever uses it"),
    "tables": M("against whoever has the row"),
}
BINDS = {"conditions": M("while one has it"), "sheets": M("while it is in use"), "tables": M("while one has the row")}
"""Both are by the section that a cause is in."""


class StandingProse(Prose):
    """Tells what conditions, kinds of item and rows forbid and modify, and what spends an allowance."""

    def title(self, topic: Topic) -> str:
        return self.label(topic.name, topic.path)

    def keys_for_standing_rules(self, cause: str) -> list[str]:
        """Return the keys that mean standing rules under a cause.

        An item's field of such a name is only a field, and in a row that no sheet holds it is a column.
        """
        if cause.startswith("tables."):
            return list(STANDING_KEYS) if self._sheet_holding(cause) else []
        fields = {} if cause.startswith("conditions.") else self.ruleset.sheets["item"].fields
        return [key for key in STANDING_KEYS if key not in fields]

    def _sheet_holding(self, row: str) -> str:
        """Return the kind of sheet that has a field for the row at a path, or else an empty text."""
        table = row.split(".")[1]
        for kind, sheet in self.ruleset.sheets.items():
            if any(field.binds and field.type.table == table for field in sheet.fields.values()):
                return kind
        return ""

    def standing_keys(self, cause: str) -> list[str]:
        """Return those of them that a cause has."""
        return [key for key in self.keys_for_standing_rules(cause) if self.topics.node(f"{cause}.{key}")]

    def in_bare_names(self, cause: str) -> Prose:
        """Return the writer for a cause's expressions, in which the fields of one sheet are bare names."""
        if cause.startswith("conditions."):
            sheet = self.ruleset.conditions[cause.rpartition(".")[2]].of
        else:
            sheet = self._sheet_holding(cause) if cause.startswith("tables.") else "item"
        return self.at(f"sheets.{sheet}")

    def standing_rules_of_rows(self, table: str) -> Section:
        """Return the standing rules of a table's rows, each under its row's name."""
        rows = []
        for key in self.node_at(f"tables.{table}").under("rows"):
            path = f"tables.{table}.rows.{key}"
            rules = self.standing_rules_of_row(path)
            rows += [rule._replace(label=self.label(key, path)) for rule in rules[:1]] + rules[1:]
        return Section.of(self.say(M("For whoever has the row")), rows)

    def standing_rules_of_row(self, path: str) -> list[PageRow]:
        """Return the standing rules of the table's row at a path, and then when they hold."""
        row = self.node_at(path)
        rules = list(self.standing_rules(path)) if row.mapping else []
        if rules and (test := row.get("while")):
            text = M("all that only while {test}", test=self.in_bare_names(path).written(test))
            rules.append(self.row("", text, f"{path}.while"))
        return rules

    def standing_rules(self, cause: str) -> Iterator[PageRow]:
        """Yield a row for each standing rule of the cause at a path."""
        node = self.node_at(cause)
        for key in self.standing_keys(cause):
            path = f"{cause}.{key}"
            if key == "forbids":
                yield self.row("", M("it forbids {actions}", actions=self.actions_named(node.mapping[key])), path)
            elif key == "except":
                yield self.row("", M("it still allows {actions}", actions=self.actions_named(node.mapping[key])), path)
            else:
                for selector, entry in node.under(key).items():
                    line = StandingLine(cause, key, selector)
                    yield self._row_of("", M("it adds {amount}", amount=self.addition(line, entry)), line)
        if cause.startswith("conditions.") and node.get("say"):
            yield self.row("", M('its refusal says "{say}"', say=self.said(node.get("say"))), f"{cause}.say")

    def actions_named(self, names: Yaml) -> str:
        """Return what is listed under `forbids` or `except`."""
        parts: list[Wording] = []
        for word in names.items:
            if action := self.glossary.find(word.text, self.ruleset.actions, "actions"):
                parts.append(self.label(action, f"actions.{action}"))
            elif block := self._block_called(word.text):
                parts.append(M("whatever uses {block}", block=self.label(block, f"shared.{block}")))
            else:
                parts.append(M("any action") if fold(word.text) in ANYTHING else word.text)
        return self.say(parts)

    def _block_called(self, word: str) -> str | None:
        return self.glossary.find(word, self.topics.document.under("shared"), "shared")

    def addition(self, line: StandingLine, entry: Yaml, what: str = "") -> str:
        """Return what an entry under `modifies` or `against` adds, to what and when. `what` replaces its selector."""
        writer = self.in_bare_names(line.cause)
        amount, test = amount_and_test((entry.get("add") or entry).text)
        added = writer.words(amount)
        parts: list[Wording] = [M("{amount} to {what}", amount=added, what=what or self._selected(line.selector))]
        if line.key == "against":
            parts.append(AGAINST[line.cause.partition(".")[0]])
        if test:
            parts.append(writer.proviso(test))
        if kind := entry.word("kind"):
            parts.append(M("of the kind {value}", value=self.label(kind)))
        return self.say(parts)

    def _selected(self, selector: str) -> Wording:
        """Return a key under `modifies` or `against` in words."""
        action, dot, step = selector.partition(".")
        if dot:
            return M('"{step}" in {action}', step=self.label(step), action=self.label(action, f"actions.{action}"))
        if block := self._block_called(selector):
            return M("whatever uses {block}", block=self.label(block, f"shared.{block}"))
        return self.label(selector)

    def _row_of(self, label: str, text: Wording, line: StandingLine) -> PageRow:
        """Return the row of an entry under `modifies` or `against`.

        No path leads to a key that has a dot in it, so a mapping with such a key is changed whole.
        """
        holder = f"{line.cause}.{line.key}"
        entries = self.node_at(holder).mapping
        path = holder if any("." in key for key in entries) else f"{holder}.{line.selector}"
        return PageRow(label, self.say(text) + self.housed(entries[line.selector].origin(path)), path)

    def _cause_label(self, line: StandingLine) -> str:
        return self.label(line.cause.rpartition(".")[2], line.cause)

    def forbidden_by(self, action: Action) -> Section:
        """Return the causes that forbid an action."""
        rows = []
        for line, _, _ in influences_on_action(action):
            if line.key != "forbids":
                continue
            section = line.cause.partition(".")[0]
            text = self.say(BINDS[section])
            if section != "sheets" and (said := self.said(self.topics.node(f"{line.cause}.say"))):
                text += f': "{said}"'
            rows.append(self.row(self._cause_label(line), text, f"{line.cause}.forbids"))
        return Section.of(self.say(M("Forbidden by")), rows)

    def modified_by(self, rule: Action | Rule) -> Section:
        """Return the standing rules that add to a field, or to an action's steps and the fields that it reads."""
        influences = all_influences(self.ruleset, rule) if isinstance(rule, Action) else influences_on_field(rule)
        rows = [self._modifier_row(influence) for influence in influences if influence.line.key != "forbids"]
        return Section.of(self.say(M("Modified by")), rows)

    def _modifier_row(self, influence: Influence) -> PageRow:
        line = influence.line
        entry = self.node_at(line.cause).under(line.key)[line.selector]
        text = self.addition(line, entry, self.label(influence.name, influence.path))
        return self._row_of(self._cause_label(line), text, line)

    @cached_property
    def _actions(self) -> list[tuple[Topic, Action]]:
        """Each topic that runs steps, with the action that has them."""
        found = []
        for topic in self.topics.all.values():
            match topic.rule:
                case Action():
                    found.append((topic, topic.rule))
                case Event(action=action):
                    found.append((topic, action))
                case FightRules(order=order):
                    found.append((topic, order.roll))
        return found

    @cached_property
    def _lines_reaching_actions(self) -> list[tuple[Topic, set[StandingLine]]]:
        return [
            (topic, {line for line, _, _ in all_influences(self.ruleset, action)}) for topic, action in self._actions
        ]

    def reached_by(self, cause: str) -> Section:
        """Return the actions that a cause forbids, and those that it modifies."""
        forbidden = []
        modified = []
        for topic, lines in self._lines_reaching_actions if self.standing_keys(cause) else ():
            keys = {line.key for line in lines if line.cause == cause}
            if "forbids" in keys:
                forbidden.append(topic)
            if keys - {"forbids"}:
                modified.append(topic)
        return self._listing(M("What it reaches"), [(M("Forbids"), forbidden), (M("Modifies"), modified)])

    def _listing(self, title: M, groups: Iterable[tuple[M, list[Topic]]]) -> Section:
        rows = [(self.say(label).lower(), ", ".join(map(self.title, topics))) for label, topics in groups if topics]
        return Section(self.say(title), rows)

    def allowance(self, path: str) -> PageRow:
        """Return the row of an allowance: how many there are, when they are renewed, and what its refusal says."""
        _, sheet, _, name = path.split(".")
        allowance = self.ruleset.sheets[sheet].allowances[name]
        node = self.node_at(path)
        parts = [M("at most {value}", value=self.at(path).enclosed(node.mapping["most"]))]
        if allowance.each:
            parts.append(M("renewed each {unit}", unit=self.label(node.word("each"))))
        else:
            parts.append(M("never renewed"))
        if allowance.is_for_fights:
            parts.append(M("counted only in a fight"))
        if allowance.say:
            parts.append(M('its refusal says "{say}"', say=allowance.say))
        return self.row("", parts, path)

    def counted_by(self, path: str) -> Section:
        """Return the actions and events that spend the allowance at a path, and those that give it back."""
        _, sheet, _, name = path.split(".")
        spent = self.ruleset.sheets[sheet].allowances[name].spent
        users: dict[str, list[Topic]] = {"spend": [], "regain": []}
        for topic, action in self._actions:
            verbs = {step.verb for step in all_steps(action) if step.effect and spent in step.effect.keys}
            for verb in verbs & users.keys():
                users[verb].append(topic)
        groups = [(M("Spent by"), users["spend"]), (M("Given back by"), users["regain"])]
        return self._listing(M("What counts it"), groups)

    def spending(self, path: str) -> Iterator[PageRow]:
        """Yield a row for the `spends` and for the `regain` of the action or the shared block at a path."""
        for key in SPENDING_KEYS:
            if node := self.topics.node(f"{path}.{key}"):
                yield self._spending_row(path, key, self._amounts(node))

    def _amounts(self, node: Yaml) -> list[tuple[Yaml, Yaml | None]]:
        """Return the name of each allowance under `spends` or `regain`, with its amount if it has one."""
        if node.mapping:
            return [(amount.key, amount) for amount in node.mapping.values()]
        return [(name, None) for name in node.items if name.text]

    def _spending_row(self, path: str, key: str, amounts: list[tuple[Yaml, Yaml | None]]) -> PageRow:
        texts = [self.at(path).counting(SPENDING_KEYS[key], name, amount) for name, amount in amounts]
        return self.row("", "; ".join(texts), f"{path}.{key}")

    def spent_in(self, action: Action) -> Section:
        """Return what an action spends and gives back, by its own keys and by those of its blocks."""
        spenders = dict.fromkeys(spender_at(step.origin.path) for step in action.steps)
        counted = {step.origin.path for step in action.steps}
        rows = []
        for spender in filter(None, spenders):
            for key in SPENDING_KEYS:
                path = f"{spender}.{key}"
                node = self.topics.node(path)
                # What a later block says of the same allowance takes the place of an earlier one's amount.
                amounts = [
                    (name, amount)
                    for name, amount in (self._amounts(node) if node else [])
                    if (f"{path}.{name.text}" if amount else path) in counted
                ]
                if amounts:
                    rows.append(self._spending_row(spender, key, amounts))
        return Section.of(self.say(M("Allowances")), rows)

    def settled(self, action: Action) -> Section:
        """Return the values that an action gives to the inputs of its blocks."""
        path = action.origin.path
        rows = [
            self.row(self.label(name), self.at(path).written(value), f"{path}.with.{name}")
            for name, value in self.node_at(path).under("with").items()
        ]
        return Section.of(self.say(M("Fixed values")), rows)

    def use_of_items(self) -> Section:
        """Return the item sheet's `in_use` and `worn`."""
        writer = self.at("sheets.item")
        rows = []
        if test := self.topics.node("sheets.item.in_use"):
            text = M("an item is in use {proviso}", proviso=self.condition(test))
            rows.append(self.row("", text, "sheets.item.in_use"))
        if place := self.topics.node("sheets.item.worn"):
            text = M("of the items that have the same {place}, only the first is in use", place=writer.written(place))
            rows.append(self.row("", text, "sheets.item.worn"))
        return Section.of(self.say(M("In use")), rows)

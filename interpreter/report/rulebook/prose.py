"""Rules in plain words, a row for each line that could be changed."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ...expressions.checker import describe
from ...files.yaml_tree import Origin, Yaml
from ...messages import M
from ...ruleset.check.screens import amount_of
from ...ruleset.house.topics import Topics
from ...ruleset.model.records import Action, Event, Input, Step
from ..pages import Row
from ..writer import one_line
from .formulas import FormulaWriter

VERBS = {
    "set": M("{set} becomes {to}"),
    "give": M("mark {to} as {give}"),
    "clear": M("take {clear} off {from}"),
    "make": M("make {make}"),
    "discard": M("{discard} is gone"),
    "pass": M("time passes: {pass}"),
    "repeat": M("repeat {repeat} while it gives {while}"),
    "do": M("do {do}"),
    "table": M("roll on {table}"),
    "say": M('say "{say}"'),
    "roll": M("roll {roll}"),
    "value": M("{value}"),
}
ASIDES = {
    "key": M("in the row {value}"),
    "with": M("with {value}"),
    "times": M("{value} times"),
    "until": M("lasting: {value}"),
    "lowest": M("the one with the lowest {value}"),
    "highest": M("the one with the highest {value}"),
    "up_to": M("up to {value}"),
}
TRIGGERS = {
    "after": M("after {value}"),
    "at": M("at the {value}"),
    "every": M("every {value}"),
    "once_per": M("once per {value}"),
}
PARTS = ("modifiers", "then", "steps", "uses", "about", "secret", "when", "else")
"""The keys of a step that are told apart from its verb."""


class Prose(FormulaWriter):
    @cached_property
    def topics(self) -> Topics:
        return Topics(self.ruleset)

    def housed(self, origin: Origin) -> str:
        return " [" + self.say(M("house rule {place}", place=origin.place)) + "]" if origin.house else ""

    def row(self, label: str, text: object, path: str) -> Row:
        node = self.topics.node(path)
        return label, self.say(text) + (self.housed(node.origin(path)) if node else ""), path if node else ""

    def option(self, input_: Input) -> str:
        return "--" + one_line(self.glossary.typed(input_.name, self.lang, input_.origin.path))

    def input(self, input_: Input, as_typed: bool = False) -> str:
        kinds = {"integer": M("a whole number"), "number": M("a number"), "flag": M("yes or no"), "dice": M("dice")}
        members = [
            self.glossary.typed(each, self.lang) if as_typed else self.label(each) for each in input_.type.members
        ]
        parts: list[Any] = [" | ".join(members) or kinds.get(input_.type.kind, M("text"))]
        if input_.type.kind in ("series", "list", "thing") and (members or input_.type.of != "choice"):
            parts = [describe(input_.type._replace(members=tuple(members), sheet=self.label(input_.type.sheet)))]
        if input_.low is not None:
            parts.append(M("at least {value}", value=self.value(input_.low)))
        if input_.high is not None:
            parts.append(M("at most {value}", value=self.value(input_.high)))
        if input_.required:
            parts.append(M("required"))
        elif (
            input_.type.kind != "flag"
            and input_.default not in (None, "", ())
            and not (input_.source and input_.origin.path.startswith("sheets."))
        ):
            parts.append(M("{value} if not given", value=self.value(input_.default)))
        text = f"{self.say(input_.about)} ({self.say(parts)})" if input_.about else self.say(parts)
        return text + self.housed(input_.origin)

    def steps(self, steps: tuple[Step, ...], indent: str = "") -> Iterator[Row]:
        for step in steps:
            if node := self.topics.node(path := step.origin.path):
                yield self.row(indent + self.label(step.name, path), self.at(path).step(node), path)
                yield from (self.modifier(each.origin.path) for each in (*step.modifiers, *step.then))

    def deeds(self, action: Action) -> str:
        """Its steps in one line."""
        return "; ".join(text for _, text, _ in self.steps(action.steps))

    def step(self, node: Yaml) -> str:
        own = Yaml({key: each for key, each in node.mapping.items() if key not in PARTS}, node.file, 0, 0)
        verb = next((each for each in VERBS if each in own.mapping), None)
        if verb == "do" and (told := self._harm_or_healing(own)):
            text = self.say(told)
        elif verb is None:
            text = self.written(own if node.mapping else node)
        else:
            words = {key: self.plainly(each) for key, each in own.mapping.items()}
            words |= {verb: self.enclosed(own.mapping[verb])} if node.get("else") else {}
            asides = [M(ASIDES[key].template, value=words[key]) for key in ASIDES if key in words]
            asides += [M("for {value}", value=words["to"])] if verb == "make" and "to" in words else []
            text = self.say(
                [self._setting(node, words) if verb == "set" else M(VERBS[verb].template, **words), *asides]
            )
            if "for_each" in words:
                among = M("for each of {value}", value=words["for_each"])
                text = self.say([among, *filter(None, [self.condition(node.get("where")).strip()])]) + f": {text}"
        when, otherwise = node.get("when"), node.get("else")
        text = f"{self.condition(when).strip()}: {text}" if when else text
        told = M("or else {value}") if when else M("or, for bare numbers, {value}")
        return self.say([text, M(told.template, value=self.written(otherwise))] if otherwise else text)

    def _harm_or_healing(self, node: Yaml) -> M | None:
        """For a step that gives one of the game's two actions only whom and how much."""
        health, given = self.ruleset.screen.health, node.under("with")
        tellings = {
            health.get("harm"): M("{who} takes {amount} damage"),
            health.get("heal"): M("{who} is healed by {amount}"),
        }
        if (told := tellings.get(node.word("do"))) is None or node.mapping.keys() != {"do", "with"}:
            return None
        action = self.ruleset.action(node.word("do"))
        if not (amount := amount_of(action)) or given.keys() != {action.roles[0], amount.name}:
            return None
        return M(told.template, who=self.written(given[action.roles[0]]), amount=self.enclosed(given[amount.name]))

    def _setting(self, node: Yaml, words: dict[str, str]) -> M:
        field, value = node.word("set"), node.word("to")
        if field.rpartition(".")[2] in self.flags:
            if value in ("true", "false"):
                return M("now {fact}", fact=self.words(field if value == "true" else f"not {field}"))
            words = words | {"set": f'"{words["set"]}"'}
        elif step := re.fullmatch(rf"{re.escape(field)} *([-+]) *([\w.]+)", value):
            told = M("{set} goes up by {amount}") if step[1] == "+" else M("{set} goes down by {amount}")
            return M(told.template, set=words["set"], amount=self.words(step[2]))
        return M(VERBS["set"].template, **words)

    def plainly(self, node: Yaml) -> str:
        """A list has no brackets."""
        return ", ".join(map(self.written, node.items))

    def condition(self, when: Yaml | None) -> str:
        if when is None:
            return ""
        return " " + (self.proviso(when.text) if when.text else self.say(M("if {test}", test=self.written(when))))

    def modifier(self, path: str) -> Row:
        """One that is added, or an adjustment."""
        *_, part, name = path.split(".")
        node = self.topics.node(path) or self.topics.document
        label, rule = self.label(name, path), self.at(path).written(node.get("add") or node)
        text: Any = f"+ {rule}" if rule.lower() == label.lower() else f"{label}: {rule}"
        if kind := node.word("kind"):
            text = [text, M("of the kind {value}", value=self.label(kind))]
        return self.row("", M("then {rule}", rule=text) if part == "then" else text, path)

    def modifiers_under(self, path: str) -> Iterator[Row]:
        node = self.topics.node(path)
        for part in ("modifiers", "then") if node else ():
            yield from (self.modifier(f"{path}.{part}.{name}") for name in (node.under(part) if node else ()))

    def refusal(self, path: str) -> Row:
        node = self.topics.node(path) or self.topics.document
        said = self.said(node.get("say"))
        return self.row("", f"{said} ({self.at(path).condition(node.get('when')).strip()})".strip(), path)

    def said(self, node: Yaml | None) -> str:
        return self.say({lang: each.text for lang, each in node.mapping.items()} or node.text) if node else ""

    def outcome(self, path: str, is_only: bool = False) -> Row:
        node = self.topics.node(path) or self.topics.document
        test = node.get("when") if node.mapping else node
        text = (
            self.at(path).condition(test).strip()
            if test and test.text != "otherwise"
            else self.say(M("always") if is_only else M("otherwise"))
        )
        told = f". {said}" if (said := self.said(node.get("say"))) else ""
        return self.row(self.label(path.rpartition(".")[2], path).upper(), text + told, path)

    def outcomes(self, action: Action) -> Iterator[Row]:
        for outcome in action.outcomes:
            yield self.outcome(outcome.origin.path, is_only=len(action.outcomes) == 1)
            yield from self.steps(outcome.steps, "  ")

    def trigger(self, node: Yaml) -> str:
        def told(key: str, each: Yaml) -> str:
            if key == "after":
                causes = ([*map(self.label, cause.text.split("."))] for cause in each.items)
                return ", ".join(name + "".join(f" ({end})" for end in ends) for name, *ends in causes)
            edge, _, part = each.text.partition(" of ")
            return self.edge(edge.lower(), part.strip()) if key == "at" else self.words(each.text)

        return self.say(
            [M(TRIGGERS[key].template, value=told(key, node.mapping[key])) for key in TRIGGERS if node.get(key)]
        )

    def occasion(self, event: Event) -> str:
        node = self.topics.node(event.action.origin.path) or self.topics.document
        return self.say([*filter(None, [self.trigger(node), self.condition(node.get("when")).strip()])])

    def event(self, event: Event) -> str:
        node = self.topics.node(event.action.origin.path) or self.topics.document
        stops = M("The clock stops for: {outcomes}.", outcomes=[*map(self.label, event.stop_on)])
        return (
            f"{self.trigger(node)}{',' if node.get('when') else ':'} {self.step(node)}."
            + f" {self.say(stops)}" * bool(event.stop_on)
        )

    def keyed(self, path: str, labels: Mapping[str, M]) -> Iterator[Row]:
        """A row for each of some keys that a rule has."""
        for key, label in labels.items():
            if node := self.topics.node(f"{path}.{key}"):
                yield self.row(self.say(label), self.plainly(node), f"{path}.{key}")

"""Rules in plain words, a row for each line that could be changed."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from ...expressions.checker import describe
from ...expressions.fragments import amount_and_test
from ...files.yaml_tree import Origin, Yaml
from ...messages import M, Wording
from ...ruleset.check.inputs import TYPE_KEYS
from ...ruleset.check.screens import amount_of
from ...ruleset.house.standing_lines import spender_at, standing_line
from ...ruleset.house.topics import Topics
from ...ruleset.model.records import Action, Event, Input, Step
from ..pages import PageRow
from ..writer import one_line
from .formulas import FormulaWriter

VERBS = {
    "set": M("{set} becomes {to}"),
    "add": M("add {add} to {to}"),
    "take": M("take {take} from {from}"),
    "give": M("mark {to} as {give}"),
    "clear": M("take {clear} off {from}"),
    "make": M("make {make}"),
    "discard": M("{discard} is gone"),
    "spend": M("spend {amount} of {allowance}"),
    "regain": M("give back {amount} of {allowance}"),
    "pass": M("time passes: {pass}"),
    "repeat": M("repeat {repeat} while it gives {while}"),
    "do": M("do {do}"),
    "table": M("roll on {table}"),
    "say": M('say "{say}"'),
    "roll": M("roll {roll}"),
    "value": M("{value}"),
}
"""By a step's verb: its words, whose blanks are named after the step's keys, or are filled by `counting`."""
ASIDES = {
    "key": M("in the row {value}"),
    "with": M("with {value}"),
    "times": M("{value} times"),
    "until": M("lasting: {value}"),
    "lowest": M("the one with the lowest {value}"),
    "highest": M("the one with the highest {value}"),
    "up_to": M("up to {value}"),
    "so_far": M("going on from the rounds counted in {value}"),
}
"""By key: what may follow the verb."""
TRIGGERS = {
    "after": M("after {value}"),
    "at": M("at the {value}"),
    "every": M("every {value}"),
    "becomes": M("as soon as {value}"),
    "once_per": M("once per {value}"),
}
INPUT_KINDS = {"integer": M("a whole number"), "number": M("a number"), "flag": M("yes or no"), "dice": M("dice")}
PARTS = ("dice", "modifiers", "then", "steps", "uses", "about", "secret", "when", "else")
"""The keys of a step that are told apart from its verb."""


class Prose(FormulaWriter):
    """Puts the parts of an action or an event into words, from their YAML: inputs, steps, modifiers and outcomes."""

    @cached_property
    def topics(self) -> Topics:
        return Topics(self.ruleset)

    def node_at(self, path: str) -> Yaml:
        """Return the node at a path that should be in the file. If it is not, the root stands in for it."""
        return self.topics.node(path) or self.topics.document

    def housed(self, origin: Origin) -> str:
        """Return the mark that follows what comes from a house rule, or else an empty text."""
        return " [" + self.say(M("house rule {place}", place=origin.place)) + "]" if origin.house else ""

    def row(self, label: str, text: object, path: str) -> PageRow:
        """Return the row for the rule at a path, marked if it is a house rule. It keeps the path if a file has it."""
        node = self.topics.node(path)
        if node is None:
            return PageRow(label, self.say(text), "")
        return PageRow(label, self.say(text) + self.housed(node.origin(path)), path)

    def option(self, input_: Input) -> str:
        """Return an input's name as it is typed in a command."""
        return "--" + one_line(self.glossary.typed(input_.name, self.lang, input_.origin.path))

    def with_value(self, label: str, value: object) -> str:
        """Return an input's label and its value. A flag that is set is told by its label alone."""
        return label if value is True else f"{label} {self.value(value)}"

    def input(self, input_: Input, as_typed: bool = False) -> str:
        """Return what an input or a field is for, what it takes, its bounds and its default."""
        parts = [self._input_kind(input_, as_typed)]
        if input_.low is not None:
            parts.append(M("at least {value}", value=self.value(input_.low)))
        if input_.high is not None:
            parts.append(M("at most {value}", value=self.value(input_.high)))
        has_default = input_.type.kind != "flag" and input_.default not in (None, "", ())
        is_field_with_formula = input_.source and input_.origin.path.startswith("sheets.")
        if source := self._defining_source(input_):
            parts.append(M("it is taken from {value}", value=source))
        if input_.required:
            parts.append(M("required with nobody to take it from") if source else M("required"))
        elif has_default and not is_field_with_formula:
            parts.append(M("{value} if not given", value=self.value(input_.default)))
        text = f"{self.say(input_.about)} ({self.say(parts)})" if input_.about else self.say(parts)
        return text + self.housed(input_.origin)

    def _defining_source(self, input_: Input) -> str:
        """Return where an input comes from, if that stands in place of its type, or else an empty text."""
        path = input_.origin.path
        node = self.topics.node(path) if input_.source and ".inputs." in path else None
        if node is None or not node.mapping.keys().isdisjoint(TYPE_KEYS):
            return ""
        return self.at(path).written(node.get("from") or node)

    def _input_kind(self, input_: Input, as_typed: bool) -> Wording:
        """Return an input's type in words, or its choices."""
        type_ = input_.type
        members = [self.glossary.typed(name, self.lang) if as_typed else self.label(name) for name in type_.members]
        if type_.kind in ("series", "list", "thing") and (members or type_.of != "choice"):
            return describe(type_._replace(members=tuple(members), sheet=self.label(type_.sheet)))
        return " | ".join(members) or INPUT_KINDS.get(type_.kind, M("text"))

    def steps(self, steps: tuple[Step, ...], indent: str = "") -> Iterator[PageRow]:
        """Yield a row for each step that stands in a file, and for each of its modifiers and adjustments.

        What comes of an action's `spends`, and of standing rules, is told in sections of its own.
        """
        for path, step in {step.origin.path: step for step in steps}.items():  # A chosen action has a step for each.
            node = self.topics.node(path)
            if node and not spender_at(path) and not step.holds_a_choice:
                yield self.row(indent + self.label(step.name, path), self.at(path).step(node), path)
                for modifier in (*step.modifiers, *step.then):
                    if not standing_line(modifier.origin.path):
                        yield self.modifier(modifier.origin.path)

    def deeds(self, action: Action) -> str:
        """Return an action's steps in one line."""
        return "; ".join(row.text for row in self.steps(action.steps))

    def step(self, node: Yaml) -> str:
        """Return a step in words: its test, what it does, and its `else`. Its modifiers are left out."""
        text = self._deed(node)
        when = node.get("when")
        if when:
            text = f"{self.condition(when)}: {text}"
        otherwise = node.get("else")
        if not otherwise:
            return self.say(text)
        told = M("or else {value}") if when else M("or, for bare numbers, {value}")
        return self.say([text, M(told.template, value=self.written(otherwise))])

    def _deed(self, step: Yaml) -> str:
        """Return what a step does: its verb with its asides, and for whom."""
        own = Yaml({key: child for key, child in step.mapping.items() if key not in PARTS}, step.file, 0, 0)
        verb = next((verb for verb in VERBS if verb in own.mapping), None)
        if verb is None:
            return self.written(own if step.mapping else step)
        harm_or_healing = self._harm_or_healing(own) if verb == "do" else None
        if harm_or_healing:
            return self.say(harm_or_healing)
        words = {key: self.plainly(child) for key, child in own.mapping.items()}
        if step.get("else"):
            words[verb] = self.enclosed(own.mapping[verb])
        parts = [self._verb_in_words(verb, step, words)]
        parts += [M(ASIDES[key].template, value=words[key]) for key in ASIDES if key in words]
        if verb == "make" and "to" in words:
            parts.append(M("for {value}", value=words["to"]))
        if "for_each" not in words:
            return self.say(parts)
        among: list[Wording] = [M("for each of {value}", value=words["for_each"])]
        if where := self.condition(step.get("where")):
            among.append(where)
        return f"{self.say(among)}: {self.say(parts)}"

    def _verb_in_words(self, verb: str, step: Yaml, words: dict[str, str]) -> Wording:
        if verb == "set":
            return self._setting(step, words)
        if verb in ("spend", "regain"):
            return self.counting(verb, step.mapping[verb], step.get("amount"))
        return M(VERBS[verb].template, **words)

    def counting(self, verb: str, allowance: Yaml, amount: Yaml | None) -> str:
        """Return the words for `spend` or `regain`. The amount is 1 if there is none, and may end in a test."""
        number, test = amount_and_test(amount.text if amount else "1")
        text = M(VERBS[verb].template, amount=self.words(number), allowance=self.words(allowance.text))
        return self.say([text, self.proviso(test)] if test else text)

    def _harm_or_healing(self, step: Yaml) -> M | None:
        """Return short words for a step that does the game's `harm` or `heal` action, given only whom and how much."""
        health = self.ruleset.screen.health
        tellings = {
            health.get("harm"): M("{who} takes {amount} damage"),
            health.get("heal"): M("{who} is healed by {amount}"),
        }
        told = tellings.get(step.word("do"))
        if told is None or step.mapping.keys() != {"do", "with"}:
            return None
        action = self.ruleset.action(step.word("do"))
        amount = amount_of(action)
        given = step.under("with")
        if not amount or given.keys() != {action.roles[0], amount.name}:
            return None
        return M(told.template, who=self.written(given[action.roles[0]]), amount=self.enclosed(given[amount.name]))

    def _setting(self, step: Yaml, words: dict[str, str]) -> M:
        """Return the words for a `set`, from the `words` of its keys. Flags, rises and falls have their own."""
        field, value = step.word("set"), step.word("to")
        if field.rpartition(".")[2] in self.flags:
            if value in ("true", "false"):
                return M("now {fact}", fact=self.words(field if value == "true" else f"not {field}"))
            words = words | {"set": f'"{words["set"]}"'}
        elif change := re.fullmatch(rf"{re.escape(field)} *(?P<sign>[-+]) *(?P<amount>[\w.]+)", value):
            told = M("{set} goes up by {amount}") if change["sign"] == "+" else M("{set} goes down by {amount}")
            return M(told.template, set=words["set"], amount=self.words(change["amount"]))
        return M(VERBS["set"].template, **words)

    def plainly(self, node: Yaml) -> str:
        """Return a rule in words, with no brackets around it if it is a list."""
        return ", ".join(self.written(item) for item in node.items)

    def condition(self, when: Yaml | None) -> str:
        """Return a test with its `if` or `unless`, or an empty text if there is none."""
        if when is None:
            return ""
        if when.text:
            return self.proviso(when.text).strip()
        return self.say(M("if {test}", test=self.written(when))).strip()

    def modifier(self, path: str) -> PageRow:
        """Return the row for the modifier, or the entry under `then` or `dice`, at a path."""
        *_, part, name = path.split(".")
        node = self.node_at(path)
        label = self.label(name, path)
        rule = self.at(path).written(node.get("add") or node)
        if part == "dice":
            return self.row("", M("{name}: the dice count as {rule}", name=label, rule=rule), path)
        parts: list[Wording] = [f"+ {rule}" if rule.lower() == label.lower() else f"{label}: {rule}"]
        if kind := node.word("kind"):
            parts.append(M("of the kind {value}", value=self.label(kind)))
        return self.row("", M("then {rule}", rule=parts) if part == "then" else parts, path)

    def modifiers_under(self, path: str) -> Iterator[PageRow]:
        """Yield a row for each modifier and adjustment of the rule at a path."""
        if node := self.topics.node(path):
            for part in ("dice", "modifiers", "then"):
                for name in node.under(part):
                    yield self.modifier(f"{path}.{part}.{name}")

    def refusal(self, path: str) -> PageRow:
        """Return the row for a refusal or a limit: what it says, and its test."""
        node = self.node_at(path)
        test = self.at(path).condition(node.get("when"))
        return self.row("", f"{self.said(node.get('say'))} ({test})".strip(), path)

    def said(self, node: Yaml | None) -> str:
        """Return a node's prose, which is one text or a text for each language."""
        if node is None:
            return ""
        by_language = {lang: text.text for lang, text in node.mapping.items()}
        return self.say(by_language or node.text)

    def outcome(self, path: str, is_only: bool = False) -> PageRow:
        """Return the row for an outcome: its test, and what it says. An action's only outcome may come "always"."""
        node = self.node_at(path)
        test = node.get("when") if node.mapping else node
        if test and test.text != "otherwise":
            text = self.at(path).condition(test)
        else:
            text = self.say(M("always") if is_only else M("otherwise"))
        if said := self.said(node.get("say")):
            text += f". {said}"
        return self.row(self.label(path.rpartition(".")[2], path).upper(), text, path)

    def outcomes(self, action: Action) -> Iterator[PageRow]:
        """Yield the row of each of an action's outcomes, with its steps indented below it."""
        for outcome in action.outcomes:
            yield self.outcome(outcome.origin.path, is_only=len(action.outcomes) == 1)
            yield from self.steps(outcome.steps, "  ")

    def trigger(self, event: Yaml) -> str:
        """Return what sets an event off, without its test."""
        keys = [key for key in TRIGGERS if key in event.mapping]
        return self.say([M(TRIGGERS[key].template, value=self._trigger_value(key, event.mapping[key])) for key in keys])

    def _trigger_value(self, key: str, node: Yaml) -> str:
        if key == "after":
            return ", ".join(self._cause(cause.text) for cause in node.items)
        if key == "becomes":
            return self.written(node)
        if key == "at":
            edge, _, part = node.text.partition(" of ")
            return self.edge(edge.lower(), part.strip())
        return self.words(node.text)

    def _cause(self, text: str) -> str:
        """Return `ACTION` or `ACTION.OUTCOME` in words."""
        action, *outcomes = text.split(".")
        return self.label(action) + "".join(f" ({self.label(outcome)})" for outcome in outcomes)

    def occasion(self, event: Event) -> str:
        """Return when an event happens: its trigger and its test."""
        node = self.node_at(event.action.origin.path)
        parts = [self.trigger(node), self.condition(node.get("when"))]
        return self.say([part for part in parts if part])

    def event(self, event: Event) -> str:
        """Return a whole event: when it happens, what it does, and what stops the clock."""
        node = self.node_at(event.action.origin.path)
        joint = "," if node.get("when") else ":"  # A test brings its own colon.
        text = f"{self.trigger(node)}{joint} {self.step(node)}."
        if event.stop_on:
            outcomes = [self.label(name) for name in event.stop_on]
            text += " " + self.say(M("The clock stops for: {outcomes}.", outcomes=outcomes))
        return text

    def keyed(self, path: str, labels: Mapping[str, M]) -> Iterator[PageRow]:
        """Yield a row for each key of `labels` that the rule at a path has."""
        for key, label in labels.items():
            if node := self.topics.node(f"{path}.{key}"):
                yield self.row(self.say(label), self.plainly(node), f"{path}.{key}")

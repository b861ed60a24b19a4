"""Rules in plain words."""

from collections.abc import Iterator
from typing import Any

from ..expressions.checker import describe
from ..files.yaml_tree import Origin
from ..messages import M
from ..ruleset.model import Action, Formula, Input, Modifier, Step
from .formulas import FormulaWriter
from .writer import one_line

Row = tuple[str, str]


class Prose(FormulaWriter):
    def housed(self, origin: Origin) -> str:
        return " [" + self.say(M("house rule {place}", place=origin.place)) + "]" if origin.house else ""

    def option(self, input_: Input) -> str:
        return "--" + one_line(self.glossary.typed(input_.name, self.lang, input_.origin.path))

    def input(self, input_: Input) -> str:
        kinds = {"integer": M("a whole number"), "number": M("a number"), "flag": M("yes or no"), "dice": M("dice")}
        members = [self.glossary.typed(member, self.lang) for member in input_.type.members]
        parts: list[Any] = [" | ".join(members) or kinds.get(input_.type.kind, M("text"))]
        if input_.type.kind == "series":
            parts = [describe(input_.type._replace(members=tuple(members)))]
        if input_.low is not None:
            parts.append(M("at least {value}", value=self.value(input_.low)))
        if input_.high is not None:
            parts.append(M("at most {value}", value=self.value(input_.high)))
        if input_.required:
            parts.append(M("required"))
        elif input_.type.kind != "flag" and input_.default not in (None, "", ()):
            parts.append(M("{value} if not given", value=self.value(input_.default)))
        return f"{self.say(input_.about or '')} ({self.say(parts)})".strip() + self.housed(input_.origin)

    def steps(self, steps: tuple[Step, ...], indent: str = "") -> Iterator[Row]:
        """Steps that only keep a campaign's books are left out."""
        for step in steps:
            if step.effect and step.verb not in ("give", "pass") or (step.effect and step.when):
                continue
            yield indent + self.label(step.name, step.origin.path), self._step(step) + self.housed(step.origin)
            yield from (("", self._modifier(each)) for each in step.modifiers)
            yield from (("", self.say(M("then {rule}", rule=self._modifier(each)))) for each in step.then)

    def _step(self, step: Step) -> str:
        text: Any = self.words(step.value.text) if step.value else step.say or ""
        if step.verb == "roll":
            text = M("roll {dice}", dice=text)
        elif step.call:
            name = self.label(step.call.action)
            text = M("do {action}", action=name)
            if step.draw:
                text = M("roll on {table} several times", table=name)
            if step.verb == "repeat":
                text = M(
                    "repeat {action} while it gives {outcomes}",
                    action=name,
                    outcomes=[*map(self.label, step.call.repeats)],
                )
        elif step.effect and step.verb == "give":
            text = M("gives {conditions}", conditions=[*map(self.label, step.effect.keys)])
        elif step.effect and (until := step.effect.until[0]):
            text = M("time passes: {span}", span=self.words(until.text))
        return self.say(text) + self.condition(step.when)

    def condition(self, when: Formula | None) -> str:
        return " " + self.say(M("if")) + f" {self.words(when.text)}" if when else ""

    def _modifier(self, modifier: Modifier) -> str:
        name, rule = self.label(modifier.name, modifier.origin.path), self.words(modifier.value.text)
        kind = ", " + self.say(M("of the kind {value}", value=self.label(modifier.kind))) if modifier.kind else ""
        return f"{name}: {rule}{self.condition(modifier.when)}{kind}{self.housed(modifier.origin)}"

    def outcomes(self, action: Action) -> Iterator[Row]:
        for outcome in action.outcomes:
            text = self.condition(outcome.when).strip() or self.say(M("otherwise"))
            told = f". {self.say(outcome.say)}" if outcome.say else ""
            yield self.label(outcome.name, outcome.origin.path).upper(), text + told + self.housed(outcome.origin)
            yield from self.steps(outcome.steps, "  ")

"""A ruleset compiled for one way of running it. Plans are made when they are first needed, and kept."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..expressions.limits import DEFAULT_LIMITS, Limits
from ..messages import BadCall, M
from ..ruleset.model import Action, Event, Input, Ruleset
from ..ruleset.values import read_input
from ..ruleset.words import Glossary
from .closures import MOST_REMEMBERED, Compiler
from .plan import Plan
from .specialise import Facts, Specialiser
from .state import Cast
from .tracing import TracedPlan


class Program:
    def __init__(
        self, ruleset: Ruleset, limits: Limits = DEFAULT_LIMITS, traced: bool = False, stateful: bool = False
    ) -> None:
        self.ruleset = ruleset
        self.limits = limits
        self.traced = traced
        self.stateful = stateful
        self.glossary = Glossary(ruleset.words)
        self.compile = Compiler(ruleset, limits)
        self.tallying = Compiler(ruleset, limits, tally=True)
        self._plans: dict[tuple[Any, ...], Plan] = {}

    def is_heard(self, action: Action) -> bool:
        """Whether an event comes after this action."""
        events = self.ruleset.events.values() if self.stateful and action.kind == "action" else ()
        return any(action.name in dict(event.after) and self.can_happen(event) for event in events)

    def can_happen(self, event: Event) -> bool:
        return True

    def site(self, action: Action, given: tuple[str, ...], facts: Facts | None = None) -> Callable[[Cast], Plan]:
        """For a place that calls an action with certain inputs: finds the plan for whoever plays its roles."""
        return lambda cast: self.plan(action, cast, given, facts)

    def plan(self, action: Action, cast: Cast, given: tuple[str, ...], facts: Facts | None = None) -> Plan:
        played = (self.stateful, *[thing is not None for thing in cast])
        key = (action.origin.path, played, given, tuple(facts.items()) if facts else ())
        if (plan := self._plans.get(key)) is None:
            if len(self._plans) > MOST_REMEMBERED:
                self._plans.clear()
            narrowed = Specialiser(self.ruleset, action, played, given, facts or {}, self.traced).run()
            plan = self._plans[key] = (TracedPlan if self.traced else Plan)(self, narrowed, given)
        return plan

    def find_action(self, word: str) -> Action:
        names = [*self.ruleset.actions, *self.ruleset.tables]
        missing = M('the game has no action or table called "{name}"', name=word)
        if (name := self.glossary.find(word, names, "actions")) is None:
            raise BadCall(missing, self.glossary.hint(word, names) or M("`rules show RULESET` lists them"))
        return self.ruleset.action(name)

    def find_input(self, action: Action, word: str) -> Input:
        inputs = {each.name: each for each in action.inputs}
        missing = M('"{action}" has no input called "{name}"', action=self.glossary.text(action.name), name=word)
        return inputs[self.glossary.require(str(word), inputs, missing, f"{action.origin.path}.inputs")]

    def find_inputs(self, action: Action, words: Iterable[str]) -> list[Input]:
        found: dict[str, Input] = {}
        for word in words:
            input_ = self.find_input(action, word)
            if input_.name in found:
                raise BadCall(M('"{name}" is given twice', name=word), input=input_.name)
            found[input_.name] = input_
        return list(found.values())

    def read_inputs(self, action: Action, raw: Mapping[str, Any]) -> dict[str, Any]:
        """Values as typed, under names as typed, become checked values under true names."""
        pairs = zip(self.find_inputs(action, raw), raw.values(), strict=True)
        return {input_.name: read_input(value, input_, self.glossary, self.limits) for input_, value in pairs}

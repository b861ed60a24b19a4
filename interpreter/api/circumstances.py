"""Looks for a case in which a change matters, where the game's examples have none: a condition, a field or an input."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from ..compiler.program import Program
from ..messages import Error, Json
from ..odds.actions import Solver
from ..odds.answers import Answer, action_odds
from ..odds.changes import reads_what_it_changes
from ..odds.weights import Budget
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.rules import PlayRules
from ..play.world import World
from ..report.results.comparison import Circumstance, Trial
from ..report.results.odds import odds_json
from ..ruleset.house.differences import Change
from ..ruleset.house.topics import Topics
from ..ruleset.model.records import Action, Blueprint, Input, Ruleset
from ..runtime.run import start
from ..runtime.state import ConditionKey

PLAIN = 10
"""Every number that a creature must have."""
MOST_TRIED, MOST_FOR_ONE, MOST_TOGETHER, MOST_ACTIONS = 120, 40, 3, 2
INPUT = ""
"""The role of a state that is an input."""


class Bench:
    """Plain creatures under one ruleset."""

    def __init__(self, ruleset: Ruleset, budget: Budget) -> None:
        self.program, self.budget = Program(ruleset, stateful=True), budget
        self.solver = Solver(self.program)
        needed = (each for each in ruleset.sheets["creature"].fields.values() if each.required)
        self.figures = {each.name: PLAIN for each in needed if each.type.kind in ("integer", "number")}

    def odds(self, name: str, given: Mapping[str, Any], states: Sequence[Circumstance]) -> Answer | Error | None:
        """None if they cannot be exact."""
        program, action, run = self.program, self.program.ruleset.action(name), start()
        builder = Builder(Engine(PlayRules(program, run), world := World()))
        players = {"scene": world.scene}
        for role, type_ in zip(action.roles, action.role_types, strict=True):
            side = builder.side("ours" if role in (action.roles[0], "actor") else "theirs")
            (creature,) = builder.creatures([Blueprint(role, self.figures)], side)
            players |= {role: side if type_.sheet == "side" else creature} if type_.sheet != "item" else {}
        given = {**given, **{name: value for role, name, value in states if role == INPUT}}
        given = {each.name: given[each.name] for each in action.inputs if each.name in given}
        cast = [
            (players[role],) if action.type_of(role).kind == "list" and role in players else players.get(role)
            for role in action.roles
        ]
        try:
            builder.finish()
            for role, key, value in (each for each in states if each.role in players):
                world.put(players[role], *((ConditionKey.of(key), True) if value is None else (key, value)))
            procedure = program.procedure(action, program.players(tuple(cast)), tuple(given))
            if reads_what_it_changes(program, procedure):
                return None
            return action_odds(self.solver, action, procedure, (*cast, *given.values()), run, self.budget)
        except Error as error:
            return error


class Circumstances:
    def __init__(self, old: Ruleset, new: Ruleset, budget: Budget) -> None:
        self.benches, self.topics, self.tries_left = [Bench(old, budget), Bench(new, budget)], Topics(new), MOST_TRIED

    def trials(self, change: Change, reached: Sequence[str], shown: Sequence[Trial]) -> Iterator[Trial]:
        """`shown` are the cases that there are already."""
        actions = [
            each.rule for each in self.topics.reach(change.path) if each.sort == "actions" and each.name in reached
        ]
        offered = self.topics.ruleset.screen.offers
        actions.sort(
            key=lambda each: (
                0 if change.path.startswith(each.origin.path + ".") else 1 + [*offered, each.name].index(each.name)
            )
        )
        for action in actions[:MOST_ACTIONS]:
            own = [each for each in shown if each.action == action.name and _differ(*each.answers)]
            choices = [*self._choices(action, f"{change.before or ''} {change.after or ''}")]
            seen = {name for each in own for name in (*each.given, *(state.name for state in each.states or ()))}
            if not own or any(each.name not in seen for each in choices):
                with suppress(Error):
                    found = islice(self._search(action, choices, is_shown=bool(own)), 1)
                    yield from (
                        each for each in found if not any((each.given, each.states) == (o.given, o.states) for o in own)
                    )

    def _search(self, action: Action, choices: Sequence[Circumstance], is_shown: bool) -> Iterator[Trial]:
        example = action.examples[0].given if action.examples else {}
        given = {
            each.name: example[each.name]
            for each in action.inputs
            if each.name in example and each.required and not each.source
        }
        plain: list[Any] = []
        some = (each for size in range(MOST_TOGETHER + 1) for each in combinations(choices, size))
        for states in islice(
            (each for each in some if len({state[:2] for state in each}) == len(each)),
            min(MOST_FOR_ONE, self.tries_left),
        ):
            self.tries_left -= 1
            old, new = answers = [bench.odds(action.name, given, states) for bench in self.benches]
            if old is None or new is None:
                return
            plain = plain or answers
            matters = any(map(_differ, plain, answers)) if states else not is_shown
            if matters and _differ(old, new):
                inputs = {name: value for role, name, value in states if role == INPUT}
                figures = self.benches[1].figures if action.roles else {}
                yield Trial(action.name, given | inputs, [old, new], [each for each in states if each.role], figures)

    def _choices(self, action: Action, text: str) -> Iterator[Circumstance]:
        """What the changed lines name, each with values that it may need."""
        ruleset, find = self.topics.ruleset, self.topics.glossary.find
        numbers = [int(each) + step for each in reversed(re.findall(r"\b\d{1,6}\b", text)) for step in (0, -1, 1)]
        words, inputs = [*dict.fromkeys(re.findall(r"[^\W\d]\w*", text))], {each.name: each for each in action.inputs}
        kinds = {role: action.type_of(role).sheet for role in action.roles} | {"scene": "scene"}
        roles = sorted(kinds, key=lambda role: not any(find(word, [role]) for word in words))

        def values(field: Input) -> list[Any]:
            named = [member for word in words if (member := find(word, field.type.members))]
            usual: dict[str, Sequence[Any]] = {"flag": [True, False], "choice": [*named, *field.type.members]}
            found = [*numbers, 2] if field.type.kind in ("integer", "number") else usual.get(field.type.kind, [])
            found = [each for each in found if field.low is None or each >= field.low]
            found = [each for each in found if field.high is None or each <= field.high]
            return [each for each in dict.fromkeys(found) if each != field.default][:4]

        for word in words:
            if name := find(word, inputs):
                yield from (Circumstance(INPUT, name, value) for value in values(inputs[name]))
                continue
            for role in roles:
                fields = ruleset.sheets[kinds[role]].fields
                if (name := find(word, ruleset.conditions)) and kinds[role] in ruleset.conditions[name].bearers:
                    yield Circumstance(role, name)
                elif name := find(word, fields):
                    yield from (Circumstance(role, name, value) for value in values(fields[name]))


def _differ(first: Answer | Error | None, second: Answer | Error | None) -> bool:
    def essence(answer: Answer | Error | None) -> Json | str:
        return odds_json(answer) if isinstance(answer, Answer) else type(answer).__name__

    return essence(first) != essence(second)

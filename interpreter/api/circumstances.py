"""Looks for a case in which a change matters, where the game's examples have none: a condition, a field or the like."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from ..compiler.program import Program
from ..expressions.fragments import amount_and_test
from ..expressions.types import Type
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
from ..ruleset.house.standing_lines import all_influences, standing_line
from ..ruleset.house.topics import Topics
from ..ruleset.model.records import KIND, Action, Blueprint, Input
from ..runtime.run import start
from ..runtime.state import ConditionKey

PLAIN = 10
"""The value of every number that a creature must have."""
MOST_TRIED = 120
"""Cases in a whole comparison."""
MOST_FOR_ONE = 40
"""Cases for one change and one action."""
MOST_TOGETHER = 3
"""States in one case."""
MOST_ACTIONS = 2
"""Actions for one change."""
INPUT = ""
"""The role of a state that is an input."""


class Bench:
    """Plain creatures under one ruleset."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self.program = program
        self.budget = budget
        self.solver = Solver(self.program)
        needed = (field for field in program.ruleset.sheets["creature"].fields.values() if field.required)
        self.figures = {field.name: PLAIN for field in needed if field.type.kind in ("integer", "number")}

    def odds(self, name: str, given: Mapping[str, Any], states: Sequence[Circumstance]) -> Answer | Error | None:
        """Return an action's odds among plain creatures in some states, or its error, or None if they are not exact."""
        program = self.program
        action = program.ruleset.action(name)
        run = start()
        world = World()
        builder = Builder(Engine(PlayRules(program, run), world))
        players = {"scene": world.scene}
        for role, type_ in zip(action.roles, action.role_types, strict=True):
            side = builder.side("ours" if role in (action.roles[0], "actor") else "theirs")
            kinds = [state.name for state in states if state.is_item and state.role == role]
            (creature,) = builder.creatures([Blueprint(role, self.figures, items=self._gear(kinds))], side)
            if type_.sheet != "item":
                players[role] = side if type_.sheet == "side" else creature
        given = {**given, **_inputs_among(states)}
        given = {input_.name: given[input_.name] for input_ in action.inputs if input_.name in given}
        cast = [
            (players[role],) if action.type_of(role).kind == "list" and role in players else players.get(role)
            for role in action.roles
        ]
        try:
            builder.finish()
            for role, key, value, is_item in states:
                if is_item or role not in players:
                    continue
                if value is None:
                    world.put(players[role], ConditionKey.of(key), True)
                else:
                    world.put(players[role], key, value)
            procedure = program.procedure(action, program.players(tuple(cast)), tuple(given))
            if reads_what_it_changes(program, procedure):
                return None
            return action_odds(self.solver, action, procedure, (*cast, *given.values()), run, self.budget)
        except Error as error:
            return error

    def _gear(self, kinds: Sequence[str]) -> dict[str, tuple[Blueprint, ...]]:
        """Return an item in the hand for each of some kinds that the game has, by the list that holds them."""
        ruleset = self.program.ruleset
        known = ruleset.sheets["item"].kinds
        in_hand = {ruleset.screen.held: True} if ruleset.screen.held else {}
        items = tuple(Blueprint(kind, {**known[kind], **in_hand, KIND: kind}) for kind in kinds if kind in known)
        fields = ruleset.sheets["creature"].fields.values()
        lists = [field.name for field in fields if field.type == Type("list", (), "item")]
        return {lists[0]: items} if lists and items else {}


class Circumstances:
    """Searches for cases in which two rulesets give different odds, within one allowance of tries."""

    def __init__(self, old: Program, new: Program, topics: Topics, budget: Budget) -> None:
        """Take the two as stateful programs, and the topics of the new."""
        self.benches = [Bench(old, budget), Bench(new, budget)]
        self.topics = topics
        self.tries_left = MOST_TRIED

    def trials(self, change: Change, reached: Sequence[str], shown: Sequence[Trial]) -> Iterator[Trial]:
        """Yield at most one new case in which a change matters, for each of the chief actions that it reaches.

        `shown` are the cases that there are already.
        """
        offered = self.topics.ruleset.screen.offers

        def precedence(action: Action) -> int:
            """Put first the action that was changed, and then the others as the screen offers them."""
            if change.path.startswith(action.origin.path + "."):
                return 0
            return 1 + [*offered, action.name].index(action.name)

        topics = self.topics.reach(change.path)
        actions = [topic.rule for topic in topics if topic.sort == "actions" and topic.name in reached]
        for action in sorted(actions, key=precedence)[:MOST_ACTIONS]:
            own = [trial for trial in shown if trial.action == action.name and _differ(*trial.answers)]
            named = self._choices(action, f"{change.before or ''} {change.after or ''}")
            choices = [*dict.fromkeys([*self._ways_to_bear(action, change), *named])]
            seen = {name for trial in own for name in (*trial.given, *(state.name for state in trial.states or ()))}
            if not own or any(choice.name not in seen for choice in choices):
                with suppress(Error):
                    found = self._search(action, choices, is_shown=bool(own))
                    if found and not any((found.given, found.states) == (trial.given, trial.states) for trial in own):
                        yield found

    def _search(self, action: Action, choices: Sequence[Circumstance], is_shown: bool) -> Trial | None:
        """Return the first case, fewest states first, in which the states matter and the rulesets differ, or None.

        The case with no states does not count if the action `is_shown` to differ already.
        """
        example = action.examples[0].given if action.examples else {}
        given = {
            input_.name: example[input_.name]
            for input_ in action.inputs
            if input_.name in example and input_.required and not input_.source
        }
        plain: list[Any] = []  # The answers to the first case, which has no states.
        cases = (states for size in range(MOST_TOGETHER + 1) for states in combinations(choices, size))
        consistent = (states for states in cases if len({(state.role, state.name) for state in states}) == len(states))
        for states in islice(consistent, min(MOST_FOR_ONE, self.tries_left)):
            self.tries_left -= 1
            answers = [bench.odds(action.name, given, states) for bench in self.benches]
            old, new = answers
            if old is None or new is None:
                return None
            plain = plain or answers
            matters = any(map(_differ, plain, answers)) if states else not is_shown
            if matters and _differ(old, new):
                inputs = _inputs_among(states)
                figures = self.benches[1].figures if action.roles else {}
                of_players = [state for state in states if state.role != INPUT]
                return Trial(action.name, given | inputs, [old, new], of_players, figures)
        return None

    def _ways_to_bear(self, action: Action, change: Change) -> Iterator[Circumstance]:
        """Yield the ways for a changed condition or kind of item to bind someone in an action that it reaches."""
        ruleset = self.topics.ruleset
        cause = self.topics.holding(change.path)
        if cause is None or all(line.cause != cause.path for line, _, _ in all_influences(ruleset, action)):
            return
        is_item = cause.sort == "kinds"
        sheet = "creature" if is_item else cause.rule.of
        sheets = {role: action.type_of(role).sheet for role in action.roles} | {"scene": "scene"}
        yield from (Circumstance(role, cause.name, is_item=is_item) for role in sheets if sheets[role] == sheet)
        for input_ in action.inputs:
            line = standing_line(input_.origin.path)
            if line and line.cause == cause.path:
                yield Circumstance(INPUT, input_.name, True)
        # Its test may need more, although that line is not the one that was changed.
        for line, _, _ in all_influences(ruleset, action):
            rules = self.topics.node(f"{line.cause}.{line.key}")
            if rules and line.cause == cause.path and line.selector:
                entry = rules.mapping[line.selector]
                _, test = amount_and_test((entry.get("add") or entry).text)
                yield from self._choices(action, test)

    def _choices(self, action: Action, text: str) -> Iterator[Circumstance]:
        """Yield the inputs, conditions and fields that a changed text names, each with values that it may need."""
        ruleset = self.topics.ruleset
        find = self.topics.glossary.find
        numbers = [int(digits) + step for digits in reversed(re.findall(r"\b\d{1,6}\b", text)) for step in (0, -1, 1)]
        words = [*dict.fromkeys(re.findall(r"[^\W\d]\w*", text))]
        inputs = {input_.name: input_ for input_ in action.inputs}
        kinds = {role: action.type_of(role).sheet for role in action.roles} | {"scene": "scene"}
        roles = sorted(kinds, key=lambda role: not any(find(word, [role]) for word in words))

        def values(field: Input) -> list[Any]:
            named = filter(None, (find(word, field.type.members) for word in words))
            usual: dict[str, Sequence[Any]] = {"flag": [True, False], "choice": [*named, *field.type.members]}
            found = [*numbers, 2] if field.type.kind in ("integer", "number") else usual.get(field.type.kind, [])
            found = [value for value in found if field.low is None or value >= field.low]
            found = [value for value in found if field.high is None or value <= field.high]
            return [value for value in dict.fromkeys(found) if value != field.default][:4]

        for word in words:
            if name := find(word, inputs):
                yield from (Circumstance(INPUT, name, value) for value in values(inputs[name]))
                continue
            for role in roles:
                fields = ruleset.sheets[kinds[role]].fields
                condition = find(word, ruleset.conditions)
                if condition and kinds[role] in ruleset.conditions[condition].bearers:
                    yield Circumstance(role, condition)
                elif name := find(word, fields):
                    yield from (Circumstance(role, name, value) for value in values(fields[name]))


def _inputs_among(states: Sequence[Circumstance]) -> dict[str, Any]:
    return {state.name: state.value for state in states if state.role == INPUT}


def _differ(first: Answer | Error | None, second: Answer | Error | None) -> bool:
    """Return whether two answers have different odds. Errors of one kind count as alike."""

    def essence(answer: Answer | Error | None) -> Json | str:
        return odds_json(answer) if isinstance(answer, Answer) else type(answer).__name__

    return essence(first) != essence(second)

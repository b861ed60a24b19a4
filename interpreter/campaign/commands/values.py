"""Values as they are in play, where any number may be dice or a calculation."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from ...compiler.program import Program, trace_expression
from ...expressions.checker import Scope, bare_expression
from ...expressions.tree import Dice, rolls, weight
from ...expressions.typed_rolls import typed_roll
from ...expressions.types import NUMBER as ANY_NUMBER
from ...expressions.types import OwnDie, Value
from ...messages import BadCall, M, stored
from ...ruleset.check.sheets import COUNT_FIELD, read_field, several_hint
from ...ruleset.model.records import Action, Input, Rolled
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.values import read_input, read_number
from ...runtime.purposes import TYPED, RolledFor
from ...runtime.records import CallRecord
from ...runtime.run import Run
from ...runtime.state import Cast, Thing

HOW_MANY_CREATURES = COUNT_FIELD._replace(name="number", low=1)
HOW_MANY_ITEMS = HOW_MANY_CREATURES._replace(high=None)
HOW_MANY_UNITS = HOW_MANY_CREATURES._replace(high=10**6)
ORDER_TOTAL = HOW_MANY_ITEMS._replace(name="total", type=ANY_NUMBER, low=None)
MOST_IN_A_NAME = 80


def check_name(name: str, input: str = "name") -> str:
    """Return a name that is fit for a creature, a side, an item or a condition."""
    if len(name) > MOST_IN_A_NAME or not any(letter.isalpha() for letter in name):
        message = M('"{name}" cannot be a name', name=name).coded("bad_name")
        raise BadCall(message, M("use at least one letter, and {most} characters at most", most=MOST_IN_A_NAME), input)
    return name


class GameDice(Scope):
    """The scope of a bare roll, which may use the game's own dice."""

    def __init__(self, program: Program) -> None:
        self.dice = program.ruleset.dice
        self.glossary = program.glossary

    def own_die(self, word: str) -> OwnDie | None:
        return self.dice.get(self.glossary.find(word, self.dice) or "")


def roll_expression(text: str, times: int, program: Program, run: Run) -> list[CallRecord]:
    """Roll an expression so many times, add each roll to the trace, and return them."""
    node = typed_roll(text, run.limits, GameDice(program))
    roll = trace_expression(node, run.limits)
    run.spend(weight(node) * times)
    records = [roll(run) for _ in range(times)]
    run.trace += records
    return records


def is_number(input_: Input) -> bool:
    return input_.type.kind in ("integer", "number")


def unbounded(input_: Input) -> Input:
    return input_._replace(low=None, high=None)


def read_typed(text: str, input_: Input, program: Program) -> Any:
    """Return the value that a person typed for an input or a field. Dice for a number are Rolled."""
    is_calculation = is_number(input_) and looks_numeric(text) and read_number(text) is None
    try:
        if not is_calculation:
            return read_field(text, input_, program.glossary)
        node = bare_expression(text, program.limits, input_.type)
    except BadCall as error:
        error.input = input_.name
        if not is_calculation:
            error.hint = several_hint(text, program.ruleset, program.glossary) or error.hint
        raise
    if rolls(node):
        return Rolled(Dice(text, node))
    return read_input(program.expression(node)(Run()), input_, program.glossary)


def settled(value: Any, input_: Input, program: Program, run: Run, roller: Thing | None = None) -> Any:
    """Return a value, rolled if it is Rolled. Real dice are not thrown again, so it is brought within its bounds."""
    if not isinstance(value, Rolled):
        return value
    run.rolled_for = RolledFor(input_.name, TYPED, input_.origin.path, roller)
    roll = trace_expression(value.dice.node, run.limits)(run, input_.name)
    roll["of"] = "input"
    run.trace.append(roll)
    total = within = read_input(roll["results"]["total"], unbounded(input_), program.glossary)
    if input_.low is not None:
        within = max(within, input_.low)
    if input_.high is not None:
        within = min(within, input_.high)
    if within != total:
        run.trace.append({"kind": "moment", "say": stored(M("That counts as {value}.", value=within))})
    return within


class ActionInputs:
    """The inputs of an action: those given outright, and amounts to add to whatever they would be."""

    def __init__(
        self, program: Program, action: Action, given: Mapping[str, Value], added: Mapping[str, Sequence[Value]]
    ) -> None:
        """Check each value against the action. An input that it lacks is left out, for comparing two games."""
        self.program = program
        self.action = action
        self.inputs = {input_.name: input_ for input_ in action.inputs}
        self.given = {name: self._checked(given[name], name) for name in self.inputs if name in given}
        self.added = {name: list(added[name]) for name in self.inputs if name in added}

    def _checked(self, value: Value, name: str) -> Value:
        input_ = self.inputs[name]
        if (isinstance(value, Rolled) and is_number(input_)) or (value is None and input_.type.kind == "dice"):
            return value
        return read_input(value, input_, self.program.glossary)

    @property
    def has_dice(self) -> bool:
        amounts = [amount for amounts in self.added.values() for amount in amounts]
        return any(isinstance(value, Rolled) for value in (*self.given.values(), *amounts))

    def rolled(self, run: Run, roller: Thing | None = None) -> "ActionInputs":
        """Return the same inputs with their dice rolled."""
        other = copy(self)
        other.given = {
            name: settled(value, self.inputs[name], self.program, run, roller) for name, value in self.given.items()
        }
        other.added = {
            name: [settled(amount, unbounded(self.inputs[name]), self.program, run, roller) for amount in amounts]
            for name, amounts in self.added.items()
        }
        return other

    def values(self, run: Run, cast: Cast) -> dict[str, Any]:
        """Return what to give the action for a cast, once the dice are rolled."""
        if not self.added:
            return dict(self.given)
        usual = self._values_before_adding(run, cast)
        return self.given | {name: usual[name] + sum(amounts) for name, amounts in self.added.items()}

    def _values_before_adding(self, run: Run, cast: Cast) -> dict[str, Any]:
        """Return every input as the action would have it. Its refusals are for the real run to make."""
        opening = self.program.routine(self.action, self.program.players(cast), tuple(self.given), "opening")
        told, forced = len(run.trace), run.force
        run.force = True
        values = opening(run, *cast, *self.given.values())
        run.force = forced
        del run.trace[told:]
        return dict(zip(self.inputs, values, strict=True))

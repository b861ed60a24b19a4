"""Numbers as they are typed in play, where any of them may be dice or a calculation."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from ...compiler.program import Program, trace_expression
from ...expressions.checker import Scope, bare_expression
from ...expressions.tree import Dice, rolls, weight
from ...expressions.types import OwnDie
from ...messages import BadCall, M, stored
from ...ruleset.check.sheets import read_field, several_hint
from ...ruleset.model.records import Action, Input, Rolled
from ...ruleset.names.arguments import looks_numeric, repeats
from ...ruleset.names.values import read_input, read_number
from ...runtime.records import CallRecord
from ...runtime.run import Run
from ...runtime.state import Cast


class GameDice(Scope):
    """For a bare roll that may use the game's own dice."""

    def __init__(self, program: Program) -> None:
        self.dice, self.glossary = program.ruleset.dice, program.glossary

    def own_die(self, word: str) -> OwnDie | None:
        return self.dice.get(self.glossary.find(word, self.dice) or "")


def typed_rolls(text: str, program: Program, run: Run) -> tuple[int | None, list[CallRecord]]:
    """Rolls an expression into the trace, as many times as it says."""
    times, text = repeats(text)
    roll = trace_expression(node := bare_expression(text, run.limits, scope=GameDice(program)), run.limits)
    run.spend(weight(node) * (times or 1))
    run.trace += (rolls := [roll(run) for _ in range(times or 1)])
    return times, rolls


def is_number(input_: Input) -> bool:
    return input_.type.kind in ("integer", "number")


def read_typed(text: str, input_: Input, program: Program) -> Any:
    """A value of any type; dice for a number are Rolled."""
    if not (is_number(input_) and looks_numeric(text)) or read_number(text) is not None:
        try:
            return read_field(text, input_, program.glossary)
        except BadCall as error:
            error.hint = several_hint(text, program.ruleset, program.glossary) or error.hint
            raise
    try:
        node = bare_expression(text, program.limits, input_.type)
    except BadCall as error:
        error.input = input_.name
        raise
    return (
        Rolled(Dice(text, node))
        if rolls(node)
        else read_input(program.expression(node)(Run()), input_, program.glossary)
    )


def settled(value: Any, input_: Input, program: Program, run: Run) -> Any:
    """Rolls what is Rolled. Real dice cannot be thrown again, so a result out of bounds becomes the nearest within."""
    if not isinstance(value, Rolled):
        return value
    roll = trace_expression(value.dice.node, run.limits)(run, input_.name)
    roll["of"] = "input"
    run.trace.append(roll)
    total = read_input(roll["results"]["total"], unbounded(input_), program.glossary)
    low, high = (total if bound is None else bound for bound in (input_.low, input_.high))
    if (within := low if total < low else min(total, high)) != total:
        run.trace.append({"kind": "moment", "say": stored(M("That counts as {value}.", value=within))})
    return within


def unbounded(input_: Input) -> Input:
    return input_._replace(low=None, high=None)


class TypedInputs:
    """The inputs of an action: those given outright, and amounts to add to whatever they would be."""

    def __init__(self, program: Program, action: Action, given: Mapping[str, str], added: Mapping[str, str]) -> None:
        """An input that the action lacks is left out, for comparing two games."""
        self.program, self.action = program, action
        self.inputs = {each.name: each for each in action.inputs}
        self.given = {
            name: read_typed(given[name], each, program) for name, each in self.inputs.items() if name in given
        }
        self.added = {
            name: read_typed(added[name], unbounded(each), program)
            for name, each in self.inputs.items()
            if name in added
        }

    @property
    def has_dice(self) -> bool:
        return any(isinstance(each, Rolled) for each in (*self.given.values(), *self.added.values()))

    def rolled(self, run: Run) -> "TypedInputs":
        other, inputs, program = copy(self), self.inputs, self.program
        other.given = {name: settled(each, inputs[name], program, run) for name, each in self.given.items()}
        other.added = {name: settled(each, unbounded(inputs[name]), program, run) for name, each in self.added.items()}
        return other

    def values(self, run: Run, cast: Cast) -> dict[str, Any]:
        """What to give the action for a cast, once the dice are rolled."""
        given = dict(self.given)
        if self.added:
            opening = self.program.routine(self.action, self.program.players(cast), tuple(given), "opening")
            told, forced, run.force = len(run.trace), run.force, True
            usual = dict(zip(self.inputs, opening(run, *cast, *given.values()), strict=True))
            run.trace[told:], run.force = [], forced
            given |= {name: usual[name] + amount for name, amount in self.added.items()}
        return given

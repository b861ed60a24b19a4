"""Runs the worked examples of a ruleset."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compiler.program import Program
from ..messages import Error, M, Refused, Wording
from ..ruleset.model.records import Action, Example, Ruleset
from ..ruleset.names.arguments import read_inputs
from ..ruleset.names.values import plain
from ..runtime.records import Plain
from ..runtime.run import start


class Verdict(NamedTuple):
    """What came of one worked example. `fault` says what is wrong, and is None if it passed."""

    action: str
    example: Example
    fault: Wording | None


def run_examples(ruleset: Ruleset) -> Iterator[Verdict]:
    program = Program(ruleset)
    for action in map(ruleset.action, [*ruleset.actions, *ruleset.tables]):
        for example in action.examples:
            fault: Wording | None
            try:
                fault = _fault(program, action, example)
            except Refused as refusal:
                fault = None if example.outcome == "refused" else M("refused: {reason}", reason=refusal.message)
            except Error as error:
                fault = error.message
            yield Verdict(action.name, example, fault)


def _fault(program: Program, action: Action, example: Example) -> M | None:
    """Run an example, and return the first way in which it differs from what it says, or None."""
    run = start(example.dice, seed=0)
    cast = (None,) * len(action.roles)
    inputs = {name: "nothing" if value is None else value for name, value in example.given.items()}
    given = read_inputs(program.glossary, action, inputs)
    outcome, *values = program.routine(action, program.players(cast), tuple(given))(run, *cast, *given.values())
    if len(run) > len(example.dice):
        return M("dice rolled: {rolled}; faces given: {given}", rolled=len(run), given=len(example.dice))
    found = {"outcome": outcome}
    found |= {result.name: plain(value) for result, value in zip(action.results, values, strict=True)}
    wanted: dict[str, Plain] = {"outcome": example.outcome} if example.outcome else {}
    wanted |= {name: plain(value) for name, value in example.results.items()}
    for name, value in wanted.items():
        if str(found.get(name)) != str(value):
            return M("{name} should be {wanted}, and is {found}", name=name, wanted=value, found=found.get(name))
    return None

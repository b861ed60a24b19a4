"""Runs the worked examples of a ruleset."""

from collections.abc import Iterator
from typing import NamedTuple

from ..compiler.program import Program
from ..messages import Error, M, Refused, Wording
from ..ruleset.model.records import Action, Example, Ruleset
from ..ruleset.names.arguments import read_inputs
from ..ruleset.names.values import plain
from ..runtime.run import start


class Verdict(NamedTuple):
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
    run, cast = start(example.dice, seed=0), (None,) * len(action.roles)
    given = read_inputs(
        program.glossary, action, {name: "nothing" if v is None else v for name, v in example.given.items()}
    )
    outcome, *results = program.routine(action, program.players(cast), tuple(given))(run, *cast, *given.values())
    if len(run) > len(example.dice):
        return M("dice rolled: {rolled}; faces given: {given}", rolled=len(run), given=len(example.dice))
    found = {"outcome": outcome} | {each.name: plain(v) for each, v in zip(action.results, results, strict=True)}
    wanted = ({"outcome": example.outcome} if example.outcome else {}) | {
        name: plain(v) for name, v in example.results.items()
    }
    for name, value in wanted.items():
        if str(found.get(name)) != str(value):
            return M("{name} should be {wanted}, and is {found}", name=name, wanted=value, found=found.get(name))
    return None

"""An action on bare numbers, or bare dice, thrown at a table that has no campaign."""

from ..campaign.commands.definitions import RollDice, TakeAction
from ..campaign.commands.dice import DiceSource, TableRun
from ..campaign.commands.values import roll_expression
from ..expressions.limits import DEFAULT_LIMITS
from ..messages import Json
from ..runtime.run import dice_json
from .calls import Calls


def roll_without_campaign(calls: Calls, command: TakeAction | RollDice, dice: DiceSource) -> Json:
    """Return what a command comes to, as much like a campaign's record as it can be."""
    run = TableRun(dice)
    run.force, run.trace = command.force, []
    if isinstance(command, TakeAction):
        invocation = calls.invocation(command.action, command.inputs, DEFAULT_LIMITS)
        invocation.traced(run, *invocation.cast, *invocation.read(command.inputs.values()))
    else:
        roll_expression(command.expression, command.times or 1, calls.program(), run)
    run.check_percentiles()
    return {"trace": run.trace, "dice": dice_json(run), "unused": run.unused(), "changes": []}

"""`rules eval` and `rules roll`."""

from collections.abc import Callable

from ..api.calls import Calls, compiled
from ..api.expressions import roll_with
from ..api.results import Result
from ..expressions.limits import DEFAULT_LIMITS
from ..messages import M
from ..ruleset.names.arguments import MOST_TIMES, repeats
from ..runtime.run import Run, check_percentile, following, read_faces, start
from .actions import read_call, takes_an_action
from .options import FORCE, JSON, SEED, Option, command, whole_number
from .terminal import Terminal

DICE = Option("--dice", M("The faces of your own dice, in the order that the rules roll them."), "13,4", read_faces)
TIMES = Option("--times", M("Do it several times."), "N", whole_number("--times", 1, MOST_TIMES))
EXPLAIN = Option("--explain", M("Also show what did not apply, and where each rule stands."))


@command(
    "eval",
    M("RULESET ACTION [--INPUT VALUE ...]"),
    M("Resolve an action, or roll on a table."),
    DICE,
    SEED,
    TIMES,
    FORCE,
    EXPLAIN,
    JSON,
)
def eval_command(
    terminal: Terminal,
    words: list[str],
    dice: list[int] | None,
    seed: int | None,
    times: int | None,
    force: bool,
    explain: bool,
) -> None:
    if not words:
        raise eval_command.misused()
    game = Calls.of(words[0])
    action, inputs = read_call(game, words[1:], eval_command)
    call = game.invocation(action.name, inputs, DEFAULT_LIMITS)
    run = start(dice, seed)
    run.force = force
    run.trace = []
    given = call.read(inputs.values())
    _repeat(terminal, lambda run: call.run(run, given, True, call.traced), run, times, explain)


takes_an_action(eval_command)


@command("roll", M("EXPRESSION"), M("Roll dice, such as 1d20+5, or 6#4d6kh3 for six rolls."), DICE, SEED, TIMES, JSON)
def roll_command(
    terminal: Terminal, words: list[str], dice: list[int] | None, seed: int | None, times: int | None
) -> None:
    several, text = repeats(roll_command.expression(words), MOST_TIMES // (times or 1))
    if several:  # As in 6#4d6, which --times multiplies.
        times = several * (times or 1)
    expression = compiled(text, DEFAULT_LIMITS)
    run = start(dice, seed)
    run.spend(expression.size * (times or 1))
    _repeat(terminal, lambda run: roll_with(expression, run), run, times, explain=False)


def _repeat(terminal: Terminal, once: Callable[[Run], Result], run: Run, times: int | None, explain: bool) -> None:
    """Do something so many `times`, or else once, and print the results. Each run takes up the dice of the last."""
    results = [once(run)]
    for _ in range(1, times or 1):
        run = following(run)
        results.append(once(run))
    check_percentile(run)
    terminal.report(
        lambda: {"runs": [result.json() for result in results]} if times else results[0].json(),
        lambda: "\n".join(result.text(terminal.lang, explain) for result in results),
    )

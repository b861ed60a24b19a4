"""`rules simulate`."""

from typing import Any

from ..api.comparisons import read_sweep
from ..messages import BadCall, M
from ..report.results import plots
from .odds import PLOT
from .options import JSON, OUTPUT, Option, command, whole_number
from .terminal import Terminal, show_progress


@command(
    "simulate",
    M("ENCOUNTER.yaml"),
    M("Play a fight many times, and count who wins and who dies."),
    Option(
        "--fights",
        M("How many. By default, until the chance to win is within one point."),
        "N",
        whole_number("--fights", 1, 10**9),
    ),
    Option("--seed", M("Roll the same dice again."), "N", whole_number("--seed", 0)),
    Option("--against", M("Also play it under these rules, and show the differences."), "RULESET"),
    Option("--sweep", M("Vary how many there are of a creature, or one of its fields."), "wolf=2..10", read_sweep),
    Option("--show-fight", M("Print that one fight, blow by blow."), "N", whole_number("--show-fight", 1, 10**9)),
    Option(
        "--workers", M("How many processes. By default, one for each core."), "N", whole_number("--workers", 1, 256)
    ),
    PLOT,
    OUTPUT,
    JSON,
)
def simulate_command(
    terminal: Terminal,
    words: list[str],
    fights: int | None,
    seed: int | None,
    against: str | None,
    sweep: tuple[str, list[Any]] | None,
    show_fight: int | None,
    workers: int | None,
    plot: str | None,
) -> int:
    from ..api.simulations import draw, run_all
    from ..simulation.runs import cores

    (path,) = simulate_command.positional(words, 1, 1)
    if sweep and (against or show_fight):
        other = "--against" if against else "--show-fight"
        raise BadCall(M("choose one of {first} and {second}", first="--sweep", second=other))
    if show_fight:
        _show_fight(terminal, path, against, seed, show_fight)
        return 0
    if plot:
        plots.check_target(plot)
    try:
        simulation = run_all(path, fights, seed, against, sweep, workers or cores(), _progress, cached=True)
    finally:
        show_progress(None)
    terminal.report(simulation.json, lambda: simulation.text(terminal.lang), bold=False)
    if plot:
        draw(simulation, plot, terminal.lang)
    return 130 if simulation.json()["interrupted"] else 0  # The status of a command that Ctrl-C stopped.


def _progress(done: int, expected: int) -> None:
    show_progress(done / expected, f"{done}/{expected}")


def _show_fight(terminal: Terminal, path: str, against: str | None, seed: int | None, number: int) -> None:
    """Print one of a seed's fights, blow by blow. With `against`, it is played under those rules."""
    from ..api.simulations import fresh_seed, parties_of
    from ..report.results.simulation import SimulationWriter
    from ..simulation.replay import tell
    from ..simulation.runs import Job

    encounter = Job(path, {}, against, swapped=True, cached=True).encounter()
    told = tell(encounter, parties_of(encounter), fresh_seed() if seed is None else seed, number)
    terminal.report(lambda: told, lambda: SimulationWriter(encounter.ruleset, terminal.lang).story(told))

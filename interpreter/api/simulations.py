"""Simulated fights."""

import os
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from ..campaign.store.database import transaction, trusting
from ..compiler.program import Program
from ..messages import BadCall, BadFile, Json, M, say
from ..play.rows import world_of
from ..play.upgrading import upgraded
from ..report.results import plots
from ..report.results.simulation import SimulationWriter
from ..ruleset.load.encounters import Encounter, beside, blamed
from ..simulation.batches import Arena
from ..simulation.figures import differences, figures
from ..simulation.runs import Job, Progress, Runner
from ..simulation.setup import Parties
from .games import reference_of


class Simulation:
    """The figures from so many `fights`.

    `sides` has each side's chance to `win`, `rout` and be `wiped_out`, as in the JSON.
    """

    def __init__(self, encounter: Encounter, report: Json) -> None:
        first = report["sweep"][0] if "sweep" in report else report
        self.fights: int = first["fights"]
        self.sides: dict[str, Json] = first["sides"]
        self._encounter = encounter
        self._report = report

    def json(self) -> Json:
        """Return what the command prints with --json."""
        return self._report

    def text(self, lang: str = "en") -> str:
        """Return what the command prints."""
        return SimulationWriter(self._encounter.ruleset, lang).text(say(self._encounter.name, lang), self._report)


def draw(simulation: Simulation, path: str, lang: str) -> None:
    """Write the charts of a simulation to a file."""
    encounter = simulation._encounter
    plots.draw(path, say(encounter.name, lang), SimulationWriter(encounter.ruleset, lang).panels(simulation.json()))


def parties_of(encounter: Encounter) -> Parties:
    """Return the rows of the campaign that each side comes from, if it does. A damaged one raises BadFile."""
    parties = {}
    for force in encounter.sides:
        if node := force.campaign:
            try:
                with transaction(beside(node), writes=False) as store, trusting(node.text):
                    parties[force.name] = store.rows()
                    world_of(parties[force.name])  # Only to find out now if the rows are damaged.
            except BadFile as error:
                raise blamed(error, node) from None
    return parties


def _left_out(encounter: Encounter, parties: Parties) -> list[str]:
    """Return the names on an encounter's sheets, and on those of its parties, that its rules have no place for."""
    kept = [key for rows in parties.values() for key in upgraded(rows, Program(encounter.ruleset, stateful=True)).lost]
    return sorted({*encounter.left_out, *kept})


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(3))


def simulate(
    encounter: str | os.PathLike[str],
    *,
    fights: int | None = None,
    seed: int | None = None,
    against: str | os.PathLike[str] | None = None,
    workers: int = 1,
) -> Simulation:
    """Play an encounter file's fight many times: by default, until the chance to win is within one point.

    `against` is a ruleset to play it under as well. More than one worker starts processes, so the calling script needs
    the guard `if __name__ == "__main__"`.
    """
    for name, number, low in (("fights", fights, 1), ("workers", workers, 1), ("seed", seed, 0)):
        if number is not None and (type(number) is not int or number < low):
            raise BadCall(M("{name} is {value}, and must be at least {low}", name=name, value=number, low=low))
    path = os.fspath(encounter)
    rival = reference_of(against) if against else None
    return run_all(path, fights, seed, rival, sweep=None, workers=workers or 1, progress=None, cached=False)


def run_all(
    path: str,
    fights: int | None,
    seed: int | None,
    against: str | None,
    sweep: tuple[str, Sequence[Any]] | None,
    workers: int,
    progress: Progress | None,
    cached: bool,
) -> Simulation:
    """Simulate an encounter: for each value of a sweep, or under its own rules and those it is played `against`.

    After Ctrl-C it reports the fights so far, or raises KeyboardInterrupt if there were none.
    """
    encounter = Job(path, {}, against, cached=cached).encounter()
    first = Job(path, parties_of(encounter), against, cached=cached)
    if seed is None:
        seed = fresh_seed()
    if sweep:
        swept, values = sweep
        jobs = [first._replace(sweep=(swept, value)) for value in values]
    elif against:
        jobs = [first, first._replace(swapped=True)]
    else:
        jobs = [first]
    encounters = [encounter if job is first else job.encounter() for job in jobs]
    reports = []
    with closing(Runner(workers, progress)) as runner:
        for job, played in zip(jobs, encounters, strict=True):
            arena = Arena(played, job.parties)
            if counts := runner.run(job, arena, seed, fights):
                name = os.path.basename(played.ruleset.sources[-1].name)
                reports.append(figures(arena, counts) | {"ruleset": name, "left_out": _left_out(played, job.parties)})
            if runner.interrupted:
                break
    if not reports:
        raise KeyboardInterrupt
    report = reports[0]
    if sweep:
        report = {
            "input": swept,
            "sweep": [{"value": value} | point for value, point in zip(values, reports, strict=False)],
        }
    elif len(reports) > 1:
        report |= {"against": reports[1], "differences": differences(*reports)}
    return Simulation(encounter, report | {"seed": seed, "interrupted": runner.interrupted})

"""The simulator beside a loop written by hand for one fight.

Usage: python benchmarks/simulation.py [PYTHON]

PYTHON has another release of arbitro, beside which three encounters are then timed.
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import arbitro
from arbitro.ruleset.load.encounters import read_encounter
from arbitro.simulation.batches import BATCH, Arena
from arbitro.simulation.replay import tell
from baseline_fight import party_wins
from timing import ROOT, best_in_turn, machine, run_measured, seconds, shown, table

GOBLINS = ROOT / "examples/goblins.yaml"


def batch_timer(path: Path, batches: int):
    """Specialising is done once for an encounter, and is timed apart."""
    encounter, numbers = read_encounter(str(path)), itertools.count()
    first, arena = seconds(lambda: Arena(encounter, {}).batch(1, 0)), Arena(encounter, {})
    return first, lambda: seconds(lambda: arena.batch(1, next(numbers)), batches) / BATCH


def attacks_per_fight(path: Path) -> float:
    encounter = read_encounter(str(path))
    return (
        sum(entry["words"][0] == "do" for number in range(1, 41) for entry in tell(encounter, {}, 1, number)["entries"])
        / 40
    )


FIGHTS_APART = """
import sys, time, arbitro
def timed(fights):
    start = time.perf_counter()
    arbitro.simulate(sys.argv[1], fights=fights, seed=1, workers=1)
    return time.perf_counter() - start
timed(100)
print((timed(5100) - timed(100)) / 5000)
"""


def beside_another_release(python: str) -> None:
    """Time 5,000 more fights in each release, so that loading and specialising count for neither."""

    def timer(python: str, name: str):
        command = [python, "-c", FIGHTS_APART, str(ROOT / "examples" / name)]
        return lambda: float(subprocess.run(command, capture_output=True, check=True).stdout)

    rows = []
    for name in ("goblins.yaml", "ambush.yaml", "raiders.yaml"):
        ours, theirs = best_in_turn([timer(sys.executable, name), timer(python, name)], 3)
        rows.append((f"`{name}`", f"{1 / ours:,.0f}", f"{1 / theirs:,.0f}", f"{theirs / ours:.1f}"))
    table(["Fights a second", "arbitro", "the other release", "ratio"], rows)


def main() -> None:
    machine()
    first, timer = batch_timer(GOBLINS, 20)
    ours, theirs = best_in_turn([timer, lambda: seconds(party_wins, 12_000)], 30)
    wins = (
        arbitro.simulate(GOBLINS, fights=200_000, seed=1, workers=2).sides["party"]["win"],
        sum(party_wins() for _ in range(200_000)) / 200_000,
    )
    rows = [("arbitro", f"{1 / ours:,.0f}", f"{wins[0]:.1%}"), ("the loop", f"{1 / theirs:,.0f}", f"{wins[1]:.1%}")]
    table(["One core", "fights a second", "the party wins (200,000 fights)"], rows)
    print(
        f"arbitro runs at 1/{ours / theirs:.1f} of the loop. "
        f"Its first batch, which specialises the rules, takes {shown(first)}.\n"
    )

    for python in sys.argv[1:]:
        beside_another_release(python)

    command = [sys.executable, "-m", "arbitro", "simulate", str(GOBLINS), "--seed", "1", "--workers"]
    runs = {
        (workers, fights): run_measured([*command, str(workers), "--fights", str(fights)])
        for workers, fights in ((1, 1000), (1, 100_000), (2, 100_000))
    }
    rows = [
        (str(workers), f"{fights:,}", shown(duration), f"{peak:.0f} MB")
        for (workers, fights), (duration, peak) in runs.items()
    ]
    table(["Workers", "fights", "whole command", "largest process"], rows)
    print(f"A second core gives {runs[1, 100_000][0] / runs[2, 100_000][0]:.2f} times the speed.\n")

    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.yaml")
        large.write_text(
            GOBLINS.read_text(encoding="utf-8").replace("count: 4", "count: 40").replace("count: 6", "count: 60"),
            encoding="utf-8",
        )
        times = best_in_turn([timer, batch_timer(large, 1)[1]], 10)
        attacks = [attacks_per_fight(path) for path in (GOBLINS, large)]
    rows = [
        (name, f"{count:.0f}", shown(each), shown(each / count))
        for name, count, each in zip(("4 against 6", "40 against 60"), attacks, times, strict=True)
    ]
    table(["Fight", "attacks", "time", "for each attack"], rows)


if __name__ == "__main__":
    main()

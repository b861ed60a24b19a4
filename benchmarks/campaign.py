"""Long campaigns, crowds and long waits, each beside a small one.

Usage: python benchmarks/campaign.py
"""

import shutil
import sqlite3
import statistics
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import arbitro
from timing import ROOT, best_in_turn, machine, seconds, shown, table

ENTRIES = 100_000
ATTACK = "attack ana ogre --dice 19,1"
QUIET = [
    "set place=settlement",
    "add 4 monk hp=5 ac=10",
    *(f"give scene {each}_checked 9999 day" for each in ("day", "night")),
]


def lengthen(path: Path) -> None:
    """Repeats the last two entries, an attack and the healing of it, which together change nothing."""
    with closing(sqlite3.connect(path)) as connection, connection:
        pair = connection.execute(
            "SELECT status, at, line, reply, patch FROM log ORDER BY number DESC LIMIT 2"
        ).fetchall()
        connection.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?)", pair[::-1] * (ENTRIES // 2))
        connection.execute("UPDATE revision SET number = number + ?", [ENTRIES])


def stored(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT length(reply) + length(patch) FROM log ORDER BY number DESC").fetchone()[0]


def crowds(folder: str) -> None:
    """Each fight is played for a whole round, so the `next` that begins another is counted too."""
    rows, least = [], None
    for count in (10, 200, 1000):
        campaign = arbitro.Campaign.new(path := Path(folder, f"{count}.campaign"), "hora-do-combate")
        for side in ("elves", "orcs"):
            campaign.run(f"add {count // 2} {side[0]} hp=9 side={side}")
        start, times, sizes = seconds(partial(campaign.run, "fight --seed 1")), [], []
        for _ in range(count):
            times.append(seconds(partial(campaign.run, "next")))
            sizes.append(stored(path))
        least = least or statistics.mean(sizes)
        sizes_shown = f"{statistics.mean(sizes):.0f} B", f"{statistics.mean(sizes) / least:.2f}", f"{max(sizes):,} B"
        rows.append((f"{count:,}", shown(start), shown(statistics.median(times)), *sizes_shown))
    table(["Creatures", "`fight`", "`next`", "it stores, on average", "ratio", "at most"], rows)


def waits(folder: str) -> None:
    campaign = arbitro.Campaign.new(Path(folder, "quiet.campaign"), "resumao")
    for line in QUIET:
        campaign.run(line)
    day, year = best_in_turn([partial(seconds, partial(campaign.run, f"pass {days} day")) for days in (1, 365)], 20)
    table(["Best of 20", "a day", "a year", "ratio"], [("`pass`", shown(day), shown(year), f"{year / day:.2f}")])


def main() -> None:
    machine()
    with tempfile.TemporaryDirectory() as folder:
        crowds(folder)
        waits(folder)
        new, long = Path(folder, "new.campaign"), Path(folder, "long.campaign")
        campaign = arbitro.Campaign.new(new, "resumao")
        campaign.run(["load", str(ROOT / "examples/sheets/resumao-party.yaml")])
        for line in ("add 6 goblin hp=4 ac=12", "add ogre hp=20 ac=14", ATTACK, "heal ogre 2"):
            campaign.run(line)
        lengthen(shutil.copy(new, long))
        campaigns = campaign, arbitro.Campaign(long)
        times: dict[str, list[list[float]]] = {ATTACK: [[], []], "undo": [[], []]}
        for _ in range(200):
            for place, each in enumerate(campaigns):
                for line in times:
                    times[line][place].append(seconds(lambda: each.run(line).text()))  # noqa: B023
        medians = {line.split()[0]: [*map(statistics.median, pair)] for line, pair in times.items()}
        rows = [
            (f"`{name}`", shown(short), shown(longer), f"{longer / short:.2f}")
            for name, (short, longer) in medians.items()
        ]
        table(["Median of 200", "new", f"{ENTRIES:,} entries", "ratio"], rows)
        openings = [min(seconds(partial(arbitro.Campaign, path, cache=True)) for _ in range(5)) for path in (new, long)]
        row = ("opening, which checks the whole file", *map(shown, openings), f"{openings[1] / openings[0]:.0f}")
        table(["Best of 5", "new", f"{ENTRIES:,} entries", "ratio"], [row])
        export = Path(folder, "export.yaml")
        with export.open("w") as file:
            out = seconds(lambda: file.writelines(line + "\n" for line in campaigns[1].export()))
        back = seconds(lambda: arbitro.Campaign.from_export(Path(folder, "copy.campaign"), export))
        same = all(
            a == b
            for a, b in zip(
                campaigns[1].export(), arbitro.Campaign(Path(folder, "copy.campaign")).export(), strict=True
            )
        )
        print(
            f"The long file is {long.stat().st_size / 1e6:.0f} MB. "
            f"Export takes {shown(out)}, import {shown(back)}; identical: {same}."
        )


if __name__ == "__main__":
    main()

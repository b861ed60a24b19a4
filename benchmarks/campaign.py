"""A command and an undo on a long campaign, beside a new one: python benchmarks/campaign.py"""

import shutil
import sqlite3
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

import arbitro
from timing import ROOT, machine, seconds, shown, table

ENTRIES = 100_000
ATTACK = "attack ana ogre --dice 19,1"


def lengthen(path: Path) -> None:
    """Repeats the last two entries, an attack and the healing of it, which together change nothing."""
    with closing(sqlite3.connect(path)) as connection, connection:
        pair = connection.execute(
            "SELECT status, at, line, reply, patch FROM log ORDER BY number DESC LIMIT 2"
        ).fetchall()
        connection.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?)", pair[::-1] * (ENTRIES // 2))


def main() -> None:
    machine()
    with tempfile.TemporaryDirectory() as folder:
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

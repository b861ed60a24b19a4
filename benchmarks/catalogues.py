"""Old Dragon 2, with all its spells and 255 made-up monsters, beside the Resumão. They take turns in one server.

Usage: python benchmarks/catalogues.py
"""

import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from screen import EARLIER_PLAY, FIGHTS, Server
from timing import ROOT, machine, run_measured, shown, table

MONSTERS = 255
NOTES = "It lurks, and bites whoever comes near. " * 10
OLD_DRAGON = [
    "load heroes.yaml",
    "rename Brava Ana",
    "rename Celso Bento",
    "add 6 goblin hp=40",
    "fight ana=9",
]


def write_house_rule(folder: Path) -> None:
    attacks = "{bite: {natural: true, bonus: 2, damage: 1d6}, claws: {natural: true, times: 2, damage: 1d4}}"
    figures = f"hit_dice: 2, hp: 10, ac: 13, base_save: 6, morale: 8, xp: 35, notes: '{NOTES}', gear: {attacks}"
    creatures = [f"  beast of kind {number}x: {{{figures}}}" for number in range(MONSTERS)]
    (folder / "beasts.yaml").write_text("\n".join(["creatures:", *creatures]))
    (folder / "house.yaml").write_text("extends: old-dragon\nbestiary: beasts.yaml\n")
    shutil.copy(ROOT / "examples/sheets/old-dragon-party.yaml", folder / "heroes.yaml")


def whole_command(server: Server, verb: str, *words: str, campaign: str) -> float:
    file = str(server.folder / f"{campaign}.campaign")
    time, _ = run_measured([sys.executable, "-m", "arbitro", "campaign", verb, file, *words])
    if verb != "status":
        server.play(campaign, "undo")
    return time


def row(title: str, job: Callable[..., float], turns: int) -> tuple[str, ...]:
    """Return each game's median. A first turn, which compiles the rules, is left out."""
    times = [[job(campaign=campaign) for campaign in ("dragon", "resumao")] for _ in range(turns + 1)][1:]
    dragon, resumao = (statistics.median(column) for column in zip(*times, strict=True))
    return title, shown(dragon), shown(resumao), f"{dragon / resumao:.2f}"


def main() -> None:
    machine()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(sys.executable, Path(folder, "served"), takes_words=False)
        try:
            write_house_rule(server.folder)
            server.start("resumao", "resumao", [*FIGHTS["resumao"], *EARLIER_PLAY])
            server.start("dragon", "house.yaml", [*OLD_DRAGON, *EARLIER_PLAY])
            attack = partial(whole_command, server, "attack", "Ana", "goblin1")
            rows = [
                row("`rules campaign status`", partial(whole_command, server, "status"), 10),
                row("`rules campaign attack`", attack, 10),
                row("a click on an attack, and the page after it", partial(server.click, button="attack"), 30),
                row("the page of the fight", server.page, 30),
                row("the page that adds a monster", partial(server.page, query="show=add:monster"), 30),
            ]
            table(["Four against six", "Old Dragon 2", "Resumão", "ratio"], rows)
        finally:
            server.process.kill()


if __name__ == "__main__":
    main()

"""Short scenes of play, from cases/play/. A file starts with its game and the lines that set up each of its scenes.

## what the scene shows
a line                          must be accepted
a line -> hit damage=5          its outcome and results; `rolled=N` counts its dice, and `unused=N` those left over
a line -> says some words       the reply has these words; or `never says`
a line -> refused: some words   or `error:`, for a fault that --force cannot overrule
NAME has hp=3 +dead -prone      fields and conditions of a sheet
now 2 party melee               the round, whose go it is and the phase; or, out of a fight, the rounds gone by
"""

import shlex

import arbitro
import pytest
from conftest import ROOT, Table

pytestmark = pytest.mark.usefixtures("folder")


def scenes():
    for file in sorted((ROOT / "tests/cases/play").glob("*.txt")):
        (game, *setup), *scripts = (part.strip().split("\n") for part in file.read_text("utf-8").split("\n## "))
        for title, *lines in scripts:
            yield pytest.param(game, [*setup, *lines], id=f"{file.stem}: {title}")


def check_sheet(table, name, claims):
    sheet = table.sheet(name)
    for claim in shlex.split(claims):
        if claim[0] in "+-":
            assert (claim[1:] in sheet["has"]) == (claim[0] == "+"), claim
        else:
            field, value = claim.split("=")
            assert str(sheet[field]).lower() == value.lower(), claim


def check_failure(table, line, kind, words):
    before = table.state
    with pytest.raises(arbitro.Refused if kind == "refused" else arbitro.BadCall) as caught:
        table.play(line)
    assert words in caught.value.text() and table.state == before


def check_reply(reply, claims):
    data = reply.json()
    if claims.startswith(("says ", "never says ")):
        assert (claims.partition("says ")[2] in reply.text()) == claims.startswith("says"), reply.text()
        return
    found = reply.results | {"rolled": len(data.get("dice", ())), "unused": len(data.get("unused", ()))}
    for claim in claims.split():
        name, _, value = claim.partition("=")
        assert (str(found[name]) if value else reply.outcome) == (value or name), reply.text()


@pytest.mark.parametrize(("game", "lines"), list(scenes()))
def test_scene(game, lines):
    table = Table(game)
    for line in filter(None, lines):
        print(line)
        typed, _, claims = line.partition(" -> ")
        kind, _, words = claims.partition(": ")
        if line.startswith("now "):
            status = table.status
            assert " ".join(map(str, table.turn if status["fight"] else [status["clock"]["rounds"]])) == line[4:]
        elif " has " in typed:
            check_sheet(table, *line.split(" has ", 1))
        elif kind in ("refused", "error"):
            check_failure(table, typed, kind, words)
        else:
            check_reply(table.play(typed), claims)

import pytest
from conftest import EXAMPLES, Table

pytestmark = pytest.mark.usefixtures("folder")


def evening(game, ruleset=None):
    """Return the table, and each line with its reply. No die is left to chance, and none is left over."""
    table, replies = Table(ruleset or game), []
    for line in (EXAMPLES / f"evenings/{game}.txt").read_text(encoding="utf-8").splitlines():
        if line and line[0] != "#":
            replies.append((line, table.play(line)))
            report = replies[-1][1].json()
            assert all(die["given"] for die in report.get("dice", ())) and not report.get("unused"), line
    return table, replies


def test_an_evening_of_the_resumao():
    table, replies = evening("resumao")
    said = dict(replies)
    assert said["explore"].results == {"metres": 27}  # Three times Ana's 9 m: mail, sword and shield are 4 slots.
    assert "One Turn of light is left" in said["pass 2 turn"].text() and "goes out" in said["rest --dice 6"].text()
    assert said["pass 3 turn --dice 1"].json()["clock"]["rounds"] == 8 * 60
    assert said["encounter --dice 4,5,2,3,1,1"].results == {"metres": 15, "reaction": "attacks"}
    assert said["next --dice 3,3,2,5"].text().endswith("Ana · move  (then goblins; Bento, Clara, Davi)")
    outcomes = [reply.outcome for line, reply in replies if line.split()[0] in ("attack", "shoot", "cast")]
    assert outcomes == ["hit", "hit", "hit", "miss", "hit", "spell_lost", "hit", "hit", "miss", "miss"]
    assert "holds" in said["next --dice 3,4"].text() and "breaks" in said["next --dice 4,4"].text()
    assert said["end"].json()["clock"]["rounds"] == 9 * 60
    assert said["travel --dice 5,6"].results["hexes"] == 2
    # Ana took 3 and 1, Davi took 2, and the night heals 1.
    assert [table.sheet(name)["hp"] for name in ("ana", "bento", "clara", "davi")] == [5, 7, 5, 3]
    assert (
        table.sheet("party")["rations"],
        table.sheet("torches")["quantity"],
        table.status["clock"]["parts"]["day"],
    ) == (8 + 3 - 4, 2, 2)


def test_an_evening_in_the_module():
    table, replies = evening("crypt", "examples/module/crypt.yaml")
    said = {line.partition(" --")[0]: reply.text() for line, reply in replies}
    assert "2 ghouls, gnawing" in said["explore"] and "ghoul2  joins foes, HP 8" in said["bring"]
    assert "a crown set with an opal worth 150, and 200 silver and a grey pearl, a salt crystal" in said["hoard"]
    assert [table.sheet(name)["hp"] for name in ("ghoul1", "ghoul2", "salt witch")] == [6 - 8, 8 - 4 - 4, 6 - 8]
    # Iara: three Rounds of poison. Teo: a claw, a bite, and the tide.
    assert [table.sheet(name)["hp"] for name in ("iara", "teo")] == [14 - 3, 10 - 1 - 6 + 5]
    assert "Teo   blessed" in said["bell_song nina iara,teo"] and table.sheet("nina")["spells_left"] == 3
    assert (
        said["pass 1 day"].endswith("tideday, 1 glare, year 312, 06:30") and table.sheet("scene")["season"] == "summer"
    )


def test_an_evening_of_hora_do_combate():
    table, replies = evening("hora-do-combate")
    said = dict(replies)
    assert [go["name"] for go in said["fight --dice 15,14,2,10,5"].json()["fight"]["order"]] == [
        "Joca",
        "Iara, horse",
        "troll",
        "bandit",
        "Lia",
    ]
    assert said["move"].results == {"metres": 15}
    assert (said["attack troll --dice 2,4"].outcome, said["attack iara --dice 9"].outcome) == ("hit", "miss")
    # Lia: 12 - 11 - 4, two rounds of bleeding, 6 healed, and 2 for her level. Iara: 24 - 4, 2 from the fall, and 3.
    assert [table.sheet(name)["hp"] for name in ("lia", "iara")] == [12 - 15 - 2 + 6 + 2, 24 - 6 + 3]
    assert (table.sheet("lia")["has"], table.sheet("iara")["mount"], table.sheet("bandit")["has"]) == (
        set(),
        None,
        {"dead"},
    )


def test_an_evening_of_old_dragon():
    table, replies = evening("old-dragon")
    said = {line.partition(" --")[0]: reply for line, reply in replies}
    assert said["attack Brava goblin1"].results == {"total": 9 + 1 + 2, "damage": 1 + 2 + 1}
    assert said["award treasure=4000"].results == {"share": (4000 + 4 * 15) // 4}
    names = ("lia", "brava", "celso", "mirna")
    assert [table.sheet(name)["xp"] for name in names] == [1015, 1015, 1015 + 101, 1015]
    assert [table.sheet(name)["hp"] for name in names] == [6 + 5, 11 - 5 + 4, 8, 4]
    assert [table.sheet(name)["ac"] for name in names] == [10 + 2 + 2, 10 + 4 + 1, 10 + 4, 10 + 1]
    assert (table.sheet("lia")["level"], table.sheet("mirna")["prepared"]) == (2, ["magic_missiles"])

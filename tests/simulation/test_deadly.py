"""How deadly a fight would be for the party as it stands."""

import time

import arbitro
import pytest
from conftest import Table, write
from screens import PARTY, Screen

pytestmark = pytest.mark.usefixtures("folder")
DUEL = "add Ana hp=1 ac=16 damage=1 player side=party", "add orc hp=1 ac=11 damage=1"


def figures(table, line="deadly"):
    return table.play(f"{line} --seed 1").json()["simulation"]


def death(report, name="Ana"):
    return report["sides"]["party"]["creatures"][name]["death"]


def test_a_duel_agrees_with_arithmetic_and_changes_nothing():
    table = Table("resumao", *DUEL)
    before, report = (table.state, table.status["revision"]), figures(table)
    assert death(report) == pytest.approx((0.25 + 0.5 * 0.25) / 2 / (1 - 0.5 * 0.75), abs=0.02)
    assert (table.state, table.status["revision"]) == before and not report["interrupted"]
    assert "The party against 1 × orc" in table.play("letalidade").text()


def test_wounds_numbers_and_those_who_are_out_all_count():
    table = Table(
        "resumao", PARTY, "add 3 orc hp=6 ac=12 damage=1d8", "add wolf hp=40 ac=20 damage=9", "give wolf fled"
    )
    usual = death(figures(table))
    assert death(figures(table, "deadly 1 orc")) < usual < death(figures(table, "deadly 7"))
    table.play("hurt ana 7", "fight")
    assert death(figures(table)) > usual + 0.1


def test_a_monster_of_the_bestiary_under_a_house_rule_and_without_it():
    write("monsters.yaml", "creatures: {orc: {hp: 1, ac: 11, damage: 1, fierce: true}}")
    write(
        "casa.yaml",
        "extends: resumao\nbestiary: monsters.yaml\nadd:\n  sheets.creature.fields.fierce: flag\n"
        "  actions.attack.steps.total.modifiers.fierce: +15 if actor.fierce",
    )
    report = figures(Table("casa.yaml", DUEL[0]), "deadly 1 orc")
    assert (death(report), death(report["against"])) == pytest.approx((0.75, 0.3), abs=0.02)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([DUEL[0], "deadly"], "no foe"),
        (["deadly"], "nobody of the party"),
        ([*DUEL, "deadly 0"], "at least 1"),
        ([*DUEL, "deadly imp"], '"imp"'),
    ],
)
def test_what_cannot_be_weighed(lines, fault):
    with pytest.raises(arbitro.Error, match=fault):
        Table("resumao", *lines)


def test_on_the_screen_play_goes_on_and_it_can_be_stopped():
    table, screen = Table("resumao", "add Ana hp=9000 ac=16 player side=party", "add orc hp=9000 ac=11"), Screen()
    assert screen.send("weigh", fields={"foes": "*", "count": "200"}, route="weigh")["done"]
    assert screen.line("hurt ana 1")["done"] and table.sheet("ana")["hp"] == 8999
    assert "Stop" in screen.text("show=deadly")
    screen.send("stop", route="weigh")
    assert "Interrupted" in screen.text("show=deadly") and "have changed since" in screen.text("show=deadly")
    screen.send("weigh", fields={"foes": "goblin", "count": "1"}, route="weigh")
    for _ in range(600):
        if "Stop" not in (text := screen.text("show=deadly")):
            break
        time.sleep(0.1)
    assert "1 × goblin The party wins 100%" in text and "Chance to die Ana 0%" in text


def test_players_who_have_split_off_are_no_foes():
    assert "against 1 × orc:" in Table("resumao", PARTY, DUEL[1], "set clara side=scouts").play("deadly").text()


def test_how_many_leaves_the_leader_in():
    table = Table("resumao", DUEL[0], "add 5 rat hp=1 ac=9", "add Baron hp=9 ac=9")
    assert "against 2 × rat, 1 × Baron:" in table.play("deadly 2").text()


def test_a_number_needs_one_kind_to_be_of():
    Table("resumao", PARTY, "add ogre hp=20 ac=12", "add wolf hp=5 ac=12")
    answer = Screen().send("weigh", fields={"foes": "*", "count": "4"}, route="weigh")
    assert "commonest kind" in answer["problems"]["count"]

"""A referee's own monsters and spells, beyond the scenes of cases/play/module.txt."""

import os
from pathlib import Path

import arbitro
import pytest
from conftest import Table, refused, rules, write

pytestmark = pytest.mark.usefixtures("folder")
BEASTS = "creatures:\n  wolf: {hp: 7, ac: 12, damage: 1}\n"


def with_bestiary(more=""):
    write("beasts.yaml", BEASTS)
    return write("casa.yaml", f"extends: resumao\nbestiary: beasts.yaml\n{more}")


def test_a_campaign_follows_its_bestiary_and_outlives_it():
    table = Table(with_bestiary(), "add 1 wolf")
    write("beasts.yaml", BEASTS.replace("7", "9"))
    table.play("add 1 wolf")
    os.remove("beasts.yaml")
    write("out.yaml", rules("campaign export test.campaign").out)
    arbitro.Campaign("test.campaign").run("add 1 wolf")
    assert [table.sheet(f"wolf{each}")["hp"] for each in (1, 2, 3)] == [7, 9, 9]
    assert "HP 9" in arbitro.Campaign.from_export("copy.campaign", "out.yaml").run("add wolf").text()


@pytest.mark.parametrize(("named", "words"), [("notes.txt", ".yaml"), ("gone.yaml", "no such file")])
def test_a_bestiary_is_a_yaml_file_that_exists(named, words):
    write("notes.txt", BEASTS)
    ran = rules("validate", write("casa.yaml", f"extends: resumao\nbestiary: {named}"))
    assert ran.status == 1 and words in ran.err


def test_a_rule_makes_creatures():
    casa = with_bestiary(
        "add:\n  actions.howl:\n    roles: [actor]\n    steps:\n      pack: {make: wolf, times: 2, to: actor.side}"
    )
    table = Table(casa, "add ana hp=3 ac=9 side=party")
    assert "wolf2  joins party, HP 7" in table.play("howl ana").text()


def test_a_count_is_rolled_for_each_fight():
    sides = "a: {creatures: {hero: {hp: 9, ac: 99, bonus: 99, damage: 9}}}, b: {creatures: {wolf: {count: 1d3}}}"
    write("e.yaml", f"ruleset: {with_bestiary()}\nsides: {{{sides}}}")
    report = rules("simulate e.yaml --fights 900 --seed 1 --workers 1 --json").json
    assert report["rounds"] == pytest.approx(2, abs=0.1)


def test_the_module_simulates_with_its_spells():
    report = rules("simulate examples/module/witch.yaml --fights 50 --seed 1 --workers 1 --json").json
    told = "".join(rules(f"simulate examples/module/witch.yaml --seed 1 --show-fight {each}").out for each in (1, 2, 3))
    assert report["refusals"] == [] and "salt storm: SPELL CAST" in told and "brine venom" in told


def test_a_spell_in_hora_do_combate_costs_mana_and_an_action():
    spell = (
        Path("examples/module/crypt.yaml").read_text("utf-8").partition("  actions.salt_storm:")[2].partition("\n\n")[0]
    )
    table = Table(
        write("casa.yaml", f"extends: hora-do-combate\nadd:\n  actions.salt_storm:{spell}"),
        "add lia hp=9 mana=3 known_spells=salt_storm side=party",
        "add 2 orc hp=9",
        "fight --dice 20,1,2",
        "salt_storm lia orc1,orc2 cost=2 --dice 3,4,19,2",
    )
    assert (table.sheet("lia")["mana"], table.sheet("orc1")["hp"], table.sheet("orc2")["hp"]) == (1, 6, 2)
    assert refused(table, "salt_storm lia orc1")


@pytest.mark.parametrize(("ruling", "left"), [("true", 0), ("false", 1)])
def test_arrows_are_counted_only_under_the_ruling(ruling, left):
    casa = write("casa.yaml", f"extends: resumao\nrulings: {{count_ammunition: {ruling}}}")
    table = Table(
        casa, "add teo player hp=3 ac=9 side=party", "add orc hp=99 ac=9", "gear teo bow held", "gear teo bolts"
    )
    table.play("gear teo 1 arrows", "shoot teo orc")
    assert (table.sheet("arrows")["quantity"], table.sheet("bolts")["quantity"]) == (left, 20)
    assert refused(table, "shoot teo orc") == (not left)


def test_long_times_read_as_days_and_hours():
    assert "5 days, 1 hour, 1 Turn" in Table("resumao").play("timer bell 727 turn").text()


def test_a_name_in_the_bestiary_may_have_a_word_like_a_field():
    casa = with_bestiary()
    write("beasts.yaml", "creatures:\n  mula sem cabeça: {hp: 7, ac: 12}")
    assert Table(casa, "add mula sem cabeça ac=15").sheet("mula")["ac"] == 15


def test_diff_compares_bestiaries():
    write("other.yaml", BEASTS.replace("7", "9"))
    said = rules("diff", with_bestiary(), write("b.yaml", "extends: resumao\nbestiary: other.yaml")).out
    assert "was 7, and is now 9" in said


def test_a_sample_lends_nothing_to_an_item_that_says_what_it_is():
    table = Table("resumao", "add ana hp=3 ac=9", "gear ana sword class=one_handed", "gear ana axe")
    assert (table.sheet("sword")["damage"], table.sheet("axe")["damage"]) == (None, "1d6")


@pytest.mark.parametrize("field", ["spells_a_day: text", "routine: flag", "known_spells: text", "xp: dice"])
def test_a_house_rule_keeps_a_field_whose_name_the_game_has_gained(field):
    casa = write("casa.yaml", f"extends: resumao\nadd:\n  sheets.creature.fields.{field}")
    table = Table(casa, "add 2 orc hp=9 ac=9 damage=1d4", "attack orc1 orc2 --dice 19,4")
    assert table.sheet("orc2")["hp"] == 5


def test_a_spell_cannot_drop_the_outcome_of_being_lost():
    casa = write("casa.yaml", "extends: resumao\nadd:\n  actions.zap: {uses: [spell], outcomes: {done: otherwise}}")
    assert "already gives this action its outcomes" in rules("validate", casa).err


def test_claw_claw_bite_given_as_damage_points_to_the_routine():
    sheets = write("s.yaml", "ruleset: resumao\ncreatures:\n  bear: {hp: 9, ac: 9, damage: 1d3/1d3/1d6}")
    assert "use routine" in rules("validate", sheets).err
    with pytest.raises(arbitro.BadCall, match="use routine"):
        Table("resumao", "add bear hp=9 ac=9 damage=1d3/1d3/1d6")


def test_a_command_that_fails_says_that_the_bestiary_is_broken():
    table = Table(with_bestiary())
    write("beasts.yaml", BEASTS + "  bear: {hp: 9, ac: 9}\n  rat: {hp: [}")
    with pytest.raises(arbitro.BadCall, match="beasts.yaml:4"):
        table.play("add bear")


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
def test_a_routine_goes_through_its_attacks_out_of_a_fight_too(game):
    table = Table(game, "add Ana hp=99 ac=1 side=party", "add ghoul hp=9 ac=9 routine=1d3/1d4/1d6")
    for _ in range(2):
        dice = table.play("attack foes ana --dice 15,1,15,1,15,1").json()["dice"]
        assert [die["sides"] for die in dice[1::2]] == [3, 4, 6]

"""The rules of Resumão das Regras that need state and time. Expected values are worked out from the text."""

import re

import pytest
from conftest import Table, faces, order, refused

pytestmark = pytest.mark.usefixtures("folder")

HEROES = [f"add {name} hp=9 max_hp=12 ac=12 damage=1d6 hold=14 player=true side=party" for name in ("ana", "bia")]
ORCS = "add 6 orc hp=4 ac=10 damage=1d6 hold=14 morale=7 side=orcs"
WILDS = ["set place=wilderness", "gear ana preserved_rations quantity=3"]
WE_WIN, THEY_WIN = "next --dice 6,1", "next --dice 1,6"


def table(*lines):
    return Table("resumao", *HEROES, *lines)


def night(t, camp="camp"):
    """Camps until morning, whatever breaks the night."""
    while t.play(camp).outcome != "morning":
        pass
    return t


def test_sides_roll_every_round_and_again_on_a_tie():
    t = table(ORCS, "fight", "next --dice 4,4,2,3")
    assert order(t) == ["orcs", "party"]
    t.play("next", "next")
    assert t.turn == (2, None, "declare")
    t.play(WE_WIN)
    assert order(t) == ["party", "orcs"]


@pytest.mark.parametrize(
    ("change", "dice", "expected"),
    [
        ("note nothing", "3,3,1,6", ["ana", "orcs", "bia"]),
        ("note nothing", "2,3", ["orcs", "party"]),
        ("set orc1 human=true", "3,3,1,6", ["orcs", "party"]),
        ("hurt ana 9", "3,3,1,6", ["orcs", "party"]),
    ],
)
def test_humans_win_ties_and_the_rest_roll_again(change, dice, expected):
    assert order(table(ORCS, "set ana human=true", change, "fight", f"next --dice {dice}")) == expected


def test_a_side_takes_its_phases_in_order_with_one_attack_each():
    t = table(ORCS, "gear ana bow class=missile_weapon damage=1d6 held=true", "add cid hp=4 ac=10 side=party", "fight")
    t.play("charge bia orc1", "incant cid", WE_WIN)
    assert t.turn == (1, "party", "move")
    assert refused(t, "move cid")
    for phase in ("missile", "magic", "melee"):
        t.play("next")
        assert t.turn == (1, "party", phase)
    assert t.play("attack bia orc1 --dice 7").results["total"] == 9
    assert refused(t, "attack bia orc1")
    assert refused(t, "attack cid orc1")
    assert refused(t, "parry ana")


@pytest.mark.parametrize(
    ("surprise", "first_round"), [("3,2", ["party"]), ("2,3", ["orcs"]), ("2,2", ["party", "orcs"])]
)
def test_a_surprised_side_loses_the_first_round_unless_both_are(surprise, first_round):
    t = table(ORCS, f"encounter --dice {surprise}", "fight")
    assert refused(t, "parry ana") == ("party" not in first_round)
    t.play(WE_WIN)
    assert order(t) == first_round
    t.play(*["next"] * len(first_round), WE_WIN)
    assert order(t) == ["party", "orcs"]


def test_waiting_gives_up_surprise_and_initiative_for_a_round():
    t = table(ORCS, "encounter --dice 3,2", "wait", "fight", WE_WIN)
    assert order(t) == ["orcs", "party"]
    t.play("next", "next", WE_WIN)
    assert order(t) == ["party", "orcs"]


def test_a_forced_door_spoils_surprise_and_only_the_surprised_are_avoided():
    t = table(ORCS, "force-door ana --dice 1")
    assert t.play("encounter --dice 3,1,1,1,1").outcome == "no_surprise"
    assert refused(t, "avoid")
    assert t.play("pass 1 turn", "encounter --dice 3,2", "avoid --dice 6").outcome == "avoided"


def test_game_is_surprised_even_if_it_is_brought_in_after_the_hunt():
    t = table(*WILDS, "hunt ana --dice 6,2", "add deer hp=4 ac=10", "fight", THEY_WIN)
    assert order(t) == ["party"]
    t.play("attack ana deer --dice 10,6", "end", "butcher ana deer size=medium")
    assert t.sheet("party")["rations"] == 3 + 8


@pytest.mark.parametrize(("declaration", "ac"), [("charge ana", 11), ("parry ana", 14), ("retreat ana flee", 11)])
def test_a_declaration_changes_armour_class_for_the_whole_round(declaration, ac):
    t = table(ORCS, "set ana str=2", "gear ana shield", "fight", declaration, THEY_WIN)
    assert t.sheet("ana")["defence"] == ac
    assert t.play("attack orc1 ana --dice 2").results["total"] == (4 if "flee" in declaration else 2)
    while t.turn[0] == 1:
        t.play("next")
    assert t.sheet("ana")["defence"] == 12


def test_a_spear_doubles_against_whoever_charged_its_wielder():
    spears = [f"gear {name} spear class=one_handed damage=1d6 spear=true held=true" for name in ("ana", "bia")]
    t = table(ORCS, *spears, "set orc1 hp=20", "fight", "charge orc1 ana", WE_WIN)
    assert t.play("attack ana orc1 --dice 9,3").results["damage"] == 6
    assert t.play("attack bia orc1 --dice 9,3").results["damage"] == 3


def test_two_weapons_strike_once_each_and_the_light_one_is_second():
    dagger = "gear ana dagger class=one_handed damage=1d4 light_weapon=true held=true"
    t = table(ORCS, dagger, "gear ana sword class=one_handed damage=1d8 held=true", "fight", WE_WIN)
    assert refused(t, "attack bia orc1 hand=main")
    assert t.play("attack ana orc1 hand=main --dice 12,8").results == {"total": 10, "damage": 8}
    assert refused(t, "push ana orc2")
    assert t.play("attack ana orc2 hand=off --dice 14,4").results == {"total": 10, "damage": 4}
    assert refused(t, "attack ana orc3 hand=off")


@pytest.mark.parametrize("chore", ["swap axe", "unpack rope"])
def test_changing_weapon_or_unpacking_costs_the_attack(chore):
    t = table(ORCS, "gear ana axe class=one_handed damage=1d6", "gear ana backpack", "gear ana rope inside=backpack")
    t.play("fight", WE_WIN, chore)
    assert refused(t, "attack ana orc1")
    assert t.play("next", "next", WE_WIN, "attack ana orc1 --dice 2").outcome == "miss"


@pytest.mark.parametrize(
    ("before", "outcome"),
    [
        ("attack orc1 ana --dice 12,1", "spell_lost"),
        ("attack orc1 ana --dice 11", "spell_cast"),
        ("push orc1 ana --dice 16,20", "spell_lost"),
        ("hurt ana 1", "spell_lost"),
        ("save ana kind=hold --dice 13", "spell_lost"),
        ("save ana kind=hold --dice 14", "spell_cast"),
    ],
)
def test_a_hit_or_a_failed_save_loses_the_spell(before, outcome):
    t = table(ORCS, "fight", "incant ana", THEY_WIN, before, "next")
    assert refused(t, "cast bia")
    assert t.play("cast ana").outcome == outcome
    assert refused(t, "attack ana orc1")


def test_morale_is_checked_at_the_first_death_and_past_half():
    t = table(ORCS, "fight", WE_WIN, "hurt orc1 4")
    assert faces(t.play("next")) == []
    assert faces(t.play("next --dice 3,4")) == [3, 4]
    assert faces(t.play(WE_WIN, "hurt orc2 4", "hurt orc3 4", "next", "next")) == []
    t.play(WE_WIN, "hurt orc4 4", "next", "next --dice 4,4")
    assert t.sheet("orc5")["has"] == t.sheet("orc6")["has"] == {"fled"}


def test_two_passed_checks_mean_a_fight_to_the_death():
    t = table(ORCS, "set orc6 morale=10", "fight", THEY_WIN, *[f"hurt orc{n} 4" for n in range(1, 5)])
    t.play("next --dice 5,5,4,6")
    assert (t.sheet("orc5")["has"], t.sheet("orc6")["has"]) == ({"fled"}, set())
    assert t.play("morale orcs --dice 6,6").outcome == "holds"


def test_players_and_the_dead_of_an_earlier_fight_call_for_no_morale():
    t = table(ORCS, "hurt orc1 4", "fight", WE_WIN, "hurt bia 9")
    assert faces(t.play("next")) == faces(t.play("next")) == []


def test_a_fight_takes_a_whole_turn():
    assert table(ORCS, "fight", WE_WIN, "next", "next", "end").status["clock"]["rounds"] == 60


def test_the_knocked_out_are_hit_without_a_roll():
    t = table(ORCS, "hurt orc1 4 nonlethal")
    assert (t.sheet("orc1")["hp"], t.sheet("orc1")["has"]) == (4, {"unconscious"})
    assert faces(t.play("attack ana orc1 --dice 4")) == [4]
    assert "dead" in t.sheet("orc1")["has"]


def test_breath_lasts_a_round_for_each_point_and_comes_back():
    t = table("set ana con_score=8", "suffocate ana", "pass 7 round", "clear ana suffocating")
    t.play("suffocate ana", "pass 7 round")
    assert t.sheet("ana")["has"] == {"suffocating"}
    t.play("pass 1 round")
    assert t.sheet("ana")["has"] == {"dead"}
    assert refused(t, "heal ana")


def test_a_torch_burns_six_turns_and_then_it_is_dark():
    t = table("set ambient=dark", "gear ana torches", "kindle torches", "rest turns=5 --dice 6,6")
    assert t.sheet("bia")["speed"] == 12
    t.play("rest --dice 6")
    assert (t.sheet("torches")["quantity"], t.sheet("bia")["speed"], t.sheet("bia")["defence"]) == (2, 3, 8)
    assert t.play("attack ana bia --dice 5").results["total"] == 1
    assert refused(t, "cast ana")


def test_a_lantern_needs_oil():
    t = table("gear ana lantern")
    assert refused(t, "kindle lantern")
    assert t.play("gear ana oil quantity=2", "kindle lantern").results["turns_left"] == 24
    assert t.sheet("oil")["quantity"] == 1


def test_wanderers_are_checked_every_second_turn_and_stop_the_clock():
    t = table()
    assert [len(faces(t.play(line))) for line in ("explore", "rest", "search ana", "listen ana bia")] == [0, 1, 1, 3]
    t.play("pass 9 turn --dice 1")
    assert t.status["clock"]["rounds"] == 6 * 60


def test_six_turns_with_no_rest_exhaust_up_to_four_levels():
    t = table(*["explore"] * 5, "rest", *["explore"] * 5)
    assert t.sheet("ana")["exhaustion"] == 0
    t.play("explore")
    assert t.play("attack ana bia --dice 13,4").results == {"total": 12, "damage": 3}
    t.play(*["explore"] * 24)
    assert t.sheet("ana")["exhaustion"] == 4
    t.play("rest")
    assert t.sheet("ana")["exhaustion"] == 0


def test_a_party_travels_at_its_slowest_and_rolls_once_a_day():
    t = table(*WILDS, "gear ana shield", "set terrain=hard")
    leg = t.play("travel hexes=1 --dice 5,5")
    assert (leg.results["points_left"], faces(leg)) == (2, [5, 5])
    leg = t.play("travel")
    assert (leg.results["hexes"], faces(leg)) == (0, [])
    assert refused(t, "travel")
    t.play("remove preserved_rations")
    assert night(t).play("travel").results["hexes"] == (8 + 2) // 4


def test_the_seventh_day_of_travel_exhausts_until_a_day_of_rest():
    t = table(*WILDS, "gear bia tent")
    for _ in range(6):
        t.play("travel")
        night(t)
    assert t.sheet("ana")["exhaustion"] == 0
    t.play("travel")
    assert night(t).sheet("ana")["exhaustion"] == 1
    assert night(t).sheet("ana")["exhaustion"] == 0


def test_a_whole_day_of_foraging_leaves_no_room_for_travel():
    t = table(*WILDS, "travel")
    assert refused(t, "forage ana all_day")
    assert night(t).play("forage ana all_day --dice 4,2").outcome == "success"
    assert refused(t, "travel")
    assert refused(t, "fish bia")


def test_fresh_food_is_eaten_first_and_spoils_after_a_day():
    t = night(table(*WILDS, "fish ana --dice 6,3,4"))
    assert t.sheet("party")["rations"] == 3 + 7 - 2
    assert night(t).sheet("party")["rations"] == 3
    night(night(t))
    assert sorted(t.sheet(name)["hungry_days"] for name in ("ana", "bia")) == [0, 1]


def test_hunger_costs_attack_and_speed_or_a_fairy_wisdom():
    t = table("set ana hunger=2 hunger_metres=3", "set bia fairy=true hunger=2 hunger_metres=3")
    assert [t.sheet(name)["speed"] for name in ("ana", "bia")] == [9, 12]
    assert t.play("attack ana bia --dice 5").results["total"] == 3
    assert t.play("attack bia ana --dice 5").results["total"] == 5
    assert t.play("save bia need=9 magical --dice 5").results["total"] == 3


def test_camp_heals_those_who_sleep_well_and_exhausts_the_rest():
    t = table("explore", *WILDS)
    # Eight hours of wood, a good meal, no camaraderie, no encounter; then -1 for no shelter and +1 for the meal.
    t.play("camp --dice 4,4,4,3,6,4,3,6")
    assert [(t.sheet(name)["hp"], t.sheet(name)["exhaustion"]) for name in ("ana", "bia")] == [(10, 0), (9, 1)]
    assert [t.play(f"prepare-spell {name} --dice 1").outcome for name in ("ana", "bia")] == ["success", "failure"]
    assert t.sheet("party")["turns_active"] == 0


@pytest.mark.parametrize(("camp", "outcome"), [("camp", "failure"), ("camp no_watch", "success")])
def test_a_watch_disturbs_a_caster(camp, outcome):
    t = night(table(*WILDS, "gear bia bedroll", "set bia middle_watch=true"), camp)
    assert t.play("prepare-spell bia --dice 1").outcome == outcome


def test_a_cold_night_with_no_camp_hurts_and_exhausts():
    t = table(*WILDS, "set freezing=true", "gear bia winter_clothes", "pass 1 day --dice 6,6,3")
    assert [(t.sheet(name)["hp"], t.sheet(name)["exhaustion"]) for name in ("ana", "bia")] == [(6, 1), (9, 1)]


def test_speed_follows_the_load():
    t = table("gear ana plate class=heavy_armour", "gear ana backpack")
    assert t.sheet("ana")["speed"] == 9
    t.play("gear ana coins quantity=1000 inside=backpack")
    assert (t.sheet("ana")["equipped"], t.sheet("ana")["stowed"], t.sheet("ana")["speed"]) == (3, 10, 12)
    t.play("gear ana sack", "gear ana rocks quantity=3 inside=sack")
    assert (t.sheet("ana")["equipped"], t.sheet("ana")["speed"], t.sheet("party")["speed"]) == (3, 6, 6)


@pytest.mark.parametrize(
    "lines",
    [
        ["gear ana rocks quantity=10", "gear ana pebble"],
        ["gear ana backpack", "gear ana rocks quantity=11 inside=backpack"],
        ["gear ana backpack", "gear ana chest class=big inside=backpack"],
        ["gear ana backpack", "gear ana sack", "gear ana rocks quantity=10 inside=backpack"]
        + ["gear ana ore quantity=7 inside=sack"],
        ["gear ana backpack", "gear ana spare like=backpack", "gear ana rope inside=backpack"]
        + ["gear ana ore inside=spare"],
        ["gear ana shield", "gear ana pike class=two_handed held=true"],
        ["gear ana pike class=two_handed held=true", "gear ana sack", "gear ana ore inside=sack"],
    ],
)
def test_slots_containers_and_hands_have_limits(lines):
    t = table(*lines[:-1])
    assert refused(t, lines[-1])
    assert not refused(t, f"{lines[-1]} --force")


def test_those_who_fight_on_when_others_break_are_named():
    told = table(ORCS, "set orc6 morale=10", "fight").play("morale orcs --force --dice 4,4").text()
    assert re.findall(r"(orc\d) +holds", told) == ["orc6"]


def test_the_referee_is_told_of_a_charge_that_does_not_count_and_of_the_last_light():
    t = table(ORCS, "set place=dungeon", "gear ana torches", "kindle ana.torches", "set ana.torches burnt=5")
    assert "Nothing else is lit" in t.play("pass 1 turn --dice 4").text()
    t.play("fight", "charge ana orc1")
    assert ["someone else" in t.play(f"attack ana {foe} --force --dice 1").text() for foe in ("orc1", "orc2")] == [
        False,
        True,
    ]


def test_a_side_shows_that_its_morale_is_due_until_it_is_checked():
    t = table(ORCS, "fight", THEY_WIN)
    lines = ["status", "hurt orc1 4", "morale orcs --dice 1,1", "hurt orc2,orc3,orc4 4"]
    assert [t.play(line) and t.sheet("orcs")["morale_due"] for line in lines] == [False, True, False, True]

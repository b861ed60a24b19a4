"""The rules of Hora do Combate that need state and time. Expected values are worked out from the text."""

import arbitro
import pytest
from conftest import Table, faces, order, refused, rules, write

pytestmark = pytest.mark.usefixtures("folder")

# Everyone has armour class 10 and no bonuses, and FIGHT orders them as they are listed.
CAST = ["add ana hp=20 speed=9 side=party", "add bia hp=20 side=party", "add orc hp=20"]
HORSE = ["add horse hp=20 speed=15 side=party", "mount ana horse"]
FIGHT = "fight --dice 15,10,5"
NEXT_ROUND = ["next"] * 3


def table(*lines, ruling=None):
    game = write("casa.yaml", f"extends: hora-do-combate\nrulings: {{{ruling}}}") if ruling else "hora-do-combate"
    return Table(game, *CAST, *lines)


def state(table, name):
    sheet = table.sheet(name)
    return sheet["hp"], sheet["has"]


def test_armour_class_follows_the_sheet():
    t = table("set ana level=4 dex=3", "gear ana robe armor=1", "gear ana targe shield=2 held=true")
    assert t.sheet("ana")["ac"] == 18
    assert t.play("attack orc ana --dice 18").outcome == "miss"
    t.play("disarm orc ana targe --dice 11,10")
    assert t.sheet("ana")["ac"] == 16


def test_initiative_is_rolled_once_and_ties_go_to_the_bonus():
    t = table("set orc initiative=2", "fight --dice 10,10,8,3,4")
    assert order(t) == ["orc", "bia", "ana"]
    assert faces(t.play(*NEXT_ROUND)) == []
    assert (t.turn[0], order(t)) == (2, ["orc", "bia", "ana"])


def test_surprise_goes_first_in_the_first_round_only():
    t = table("surprise orc", FIGHT)
    assert order(t) == ["orc", "ana", "bia"]
    assert refused(t, "surprise bia")
    t.play(*NEXT_ROUND)
    assert order(t) == ["ana", "bia", "orc"]


MISS = "attack orc --dice 2"


@pytest.mark.parametrize(
    ("ruling", "accelerated", "first", "second", "allowed"),
    [
        (None, False, MISS, MISS, False),
        (None, False, MISS, "move", False),
        (None, False, "move", MISS, False),
        (None, False, "chore task=reload", MISS, False),
        (None, False, "feint orc", MISS, False),
        (None, True, "chore task=reload", MISS, True),
        (None, True, MISS, "move", True),
        (None, True, MISS, "trip orc", False),
        (None, True, "move", "move", False),
        ("action_economy: standard_and_move", False, "chore task=reload", MISS, True),
        ("action_economy: free_walking", False, "move", MISS, True),
        ("action_economy: free_walking", False, "chore task=reload", MISS, False),
    ],
)
def test_what_fits_in_a_turn(ruling, accelerated, first, second, allowed):
    t = table(f"set ana accelerated={accelerated}", FIGHT, first, ruling=ruling)
    assert refused(t, second) != allowed
    t.play(*NEXT_ROUND)
    assert not refused(t, second)


def test_several_attacks_are_one_action_with_no_penalty():
    t = table("set ana attacks=2", FIGHT, MISS)
    assert refused(t, "feint orc")
    assert t.play("attack orc --dice 11,1").outcome == "hit"
    assert refused(t, MISS)


@pytest.mark.parametrize("between", ["move", "mount ana bia"])
def test_nobody_moves_between_attacks(between):
    assert refused(table("set ana attacks=2 accelerated=true", FIGHT, MISS, between), MISS)


def test_changing_weapon_puts_the_other_away_and_a_shield_does_not():
    t = table("gear ana sword", "gear ana axe damage=1d12", "gear ana targe shield=1", "chore ana targe")
    assert (t.sheet("ana")["weapon"], t.sheet("ana")["ac"]) == ("sword", 11)
    t.play("chore ana axe")
    assert (t.sheet("ana")["weapon"], t.sheet("ana")["ac"]) == ("axe", 11)


def test_the_disarmed_fight_with_their_hands():
    t = table("gear orc sword", "gear bia axe damage=1d12 held=true")
    assert refused(t, "disarm ana orc axe")
    t.play("disarm ana orc --dice 11,10")
    assert [die["sides"] for die in t.play("attack orc ana --dice 11,1").json()["dice"]] == [20, 4]


def test_the_tripped_are_unhurt_and_spend_a_turn_to_stand():
    t = table(FIGHT, "trip orc --dice 11,10", "next", "next")
    assert state(t, "orc") == (20, {"prone"})
    t.play("chore task=stand_up")
    assert "prone" not in t.sheet("orc")["has"]
    assert refused(t, "attack ana")


@pytest.mark.parametrize("action", ["attack", "shoot", "touch", "maneuver", "overrun", "trip", "disarm"])
def test_total_cover_stops_every_attack(action):
    assert refused(table("set orc cover=total"), f"{action} ana orc")


def test_a_feint_serves_only_the_feinter_and_only_once():
    t = table("set ana attacks=2", FIGHT, "feint orc --dice 11,10", "next")
    assert t.play(MISS).outcome == "miss"
    assert t.play("next", "next", "attack orc --dice 2,1").outcome == "hit"
    assert t.play(MISS).outcome == "miss"


@pytest.mark.parametrize("attack", ["attack orc --dice 1", "trip orc --dice 2,10"])
def test_a_feint_is_spent_by_an_attack_that_fails(attack):
    assert table(FIGHT, "feint orc --dice 11,10", *NEXT_ROUND, attack).sheet("orc")["has"] == set()


def test_a_feint_lapses_at_the_end_of_the_next_round():
    t = table(FIGHT, "feint orc --dice 11,10", *NEXT_ROUND, "next", "next")
    assert "feinted" in t.sheet("orc")["has"]
    assert t.play("next", MISS).outcome == "miss"


def test_the_fallen_check_at_the_start_of_each_of_their_turns():
    t = table(FIGHT, "hurt bia 20")
    assert state(t, "bia") == (0, {"unconscious", "bleeding"})
    t.play("next --dice 14")
    assert (t.turn[1], t.sheet("bia")["hp"]) == ("orc", -1)
    t.play("next", "next --dice 15")
    assert state(t, "bia") == (-1, {"unconscious"})
    assert faces(t.play("next", "next")) == []
    t.play("hurt bia 1")
    assert state(t, "bia") == (-2, {"unconscious", "bleeding"})


def test_bleeding_goes_on_after_the_fight_until_death():
    t = table("hurt bia 26 severity=high", "pass 1 round --dice 2")
    assert t.sheet("bia")["hp"] == -8
    t.play("pass 9 round --dice 2")
    assert state(t, "bia") == (-10, {"dead"})
    assert refused(t, "heal bia 20")


def test_a_new_fall_does_not_inherit_the_last_one_s_severity():
    t = table("hurt bia 20 severity=high", "heal bia 1", "hurt bia 1", "pass 1 round --dice 2")
    assert t.sheet("bia")["hp"] == -1


def test_first_aid_takes_the_turn_and_does_not_wake():
    t = table(FIGHT, "hurt bia 22", "first-aid bia --dice 15")
    assert state(t, "bia") == (-2, {"unconscious"})
    assert refused(t, MISS)


def test_any_healing_stabilises_and_one_hit_point_wakes():
    t = table(FIGHT, "hurt bia 22", "heal bia 2")
    assert state(t, "bia") == (0, {"unconscious"})
    t.play("heal bia 1", "next")
    assert (t.turn[1], state(t, "bia")) == ("bia", (1, set()))


def test_only_the_infirmary_heals_a_night_s_rest():
    t = table("set ana level=6", "hurt ana 10", "rest ana", "rest ana infirmary interrupted")
    assert t.sheet("ana")["hp"] == 10
    assert [t.play("rest ana infirmary").results["hp"] for _ in range(2)] == [16, 20]


def test_a_mount_rolls_no_initiative_and_moves_with_its_own_action():
    t = table(*HORSE, "set ana hands_free=true", "gear ana bow damage=1d6 ranged=true")
    assert faces(t.play(FIGHT)) == [15, 10, 5]
    assert order(t) == ["ana, horse", "bia", "orc"]
    t.play("chore ana bow")
    assert t.play("move ana").results["metres"] == 15
    assert refused(t, "move ana")
    assert t.play("shoot ana orc --dice 12").results["total"] == 10
    assert t.play(*NEXT_ROUND, "shoot ana orc --dice 9").results["total"] == 9


@pytest.mark.parametrize("trained", [False, True])
def test_riders_check_each_round_and_the_untrained_spend_their_action(trained):
    t = table(*HORSE, f"set ana trained_rider={trained}", f"{FIGHT},9")
    assert refused(t, "move ana")
    assert refused(t, "attack ana orc --dice 2") != trained
    t.play("next", "next", "next --dice 10")
    assert not refused(t, "move ana")


@pytest.mark.parametrize(
    ("lines", "dice", "hp", "mount"),
    [
        (["hurt ana 2"], [10], 18, "horse"),
        (["hurt ana 2"], [9, 5], 13, None),
        (["hurt horse 2"], [9, 5], 15, None),
        (["hurt ana 0"], [], 20, "horse"),
        (["set ana quick_mount=true", "hurt ana 2"], [], 18, "horse"),
        (["hurt ana 20"], [5], -5, None),
        (["hurt horse 20"], [10], 20, None),
    ],
)
def test_a_wound_to_rider_or_mount_may_unseat(lines, dice, hp, mount):
    t = table(*HORSE, *lines[:-1])
    given = f" --dice {','.join(map(str, dice))}" if dice else ""
    assert faces(t.play(lines[-1] + given)) == dice
    assert (t.sheet("ana")["hp"], t.sheet("ana")["mount"]) == (hp, mount)


def test_a_spell_that_fails_on_horseback_still_costs_its_mana():
    t = table(*HORSE, "set ana mana=5")
    assert t.play("cast-mounted ana spell_level=2 cost=3 --dice 16").outcome == "failure"
    assert t.sheet("ana")["mana"] == 2


@pytest.mark.parametrize(("hp", "has"), [(-1, {"unconscious"}), (-9, {"dead"})])
def test_correcting_someone_stable_does_not_open_the_wound(hp, has, folder):
    table = Table("hora-do-combate", "add Ode hp=12 side=party", "hurt ode 14", "clear ode bleeding")
    table.play(f"correct_hit_points ode hp={hp}")
    assert table.sheet("ode")["has"] == has


def test_a_rider_is_told_that_the_reins_took_the_turn():
    t = Table("hora-do-combate", "add Ana hp=9 side=party", "add horse hp=9 side=party", "add orc hp=9")
    t.play("set ana mount=horse", "fight ana=9 orc=1 --dice 20")
    with pytest.raises(arbitro.Refused, match="Guiding the mount"):
        t.play("attack ana orc")


@pytest.mark.parametrize("action", ["shoot --ac 30 --dice 11", "touch --ranged --dice 11,20"])
def test_a_shot_at_a_foe_within_a_melees_distance_is_made_from_the_melee(action):
    def total(more):
        return rules(f"eval hora-do-combate {action} --json {more}").json["results"]["total"]

    assert [*map(total, ["", "--distance 2", "--distance 1.5", "--distance 1 --engaged"])] == [11, 11, 7, 7]

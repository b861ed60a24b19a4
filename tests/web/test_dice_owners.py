"""Each die is someone's, and only those whose dice are real are asked."""

import pytest
from conftest import Table, with_the_same_luck
from screens import Screen, boxes

pytestmark = pytest.mark.usefixtures("folder")
RIDER = (
    "add Ana hp=20 side=party",
    "add horse hp=20 side=party",
    "set ana mount=horse",
    "add 2 bandit hp=9 damage=1d6 bonus=30",
)


def last_dice(table):
    return [(die["face"], die["given"]) for die in table.play("log 1").json()["entries"][0]["dice"]]


def test_a_riders_check_takes_no_face_of_the_foes_initiative():
    table, screen = Table("hora-do-combate", *RIDER), Screen()
    asked = screen.send("fight")
    assert [box for box in boxes(asked) if "bandit" in box] == ["Initiative d20 bandit1 d20 bandit2"]
    asked = screen.throw(asked, "20", "3 2 19")
    assert boxes(asked)[-1].startswith("Ana, ") and "19" not in boxes(asked)[-1] and table.status["fight"] is None
    assert screen.throw(asked, "20", "3 2 19", "4")["done"]
    assert last_dice(table) == [(20, True), (3, True), (2, True), (4, True)]
    assert "balking" in table.sheet("horse")["has"]


def test_a_bandits_attack_is_rolled_and_stays_while_her_die_is_asked_for():
    table, screen = Table("hora-do-combate", *RIDER), Screen()
    screen.set_real_dice("players")
    with with_the_same_luck(2):  # It has to hit, and a 1 misses whatever the bonus.
        asked = screen.line("attack bandit1 ana")
    attack, check = boxes(asked)
    assert attack.count("rolled for you") == 2 and check.startswith("Ana, rider hurt d20")
    shown = [int(word) for word in attack.split() if word.isdecimal()]
    asked = screen.throw(asked, "2")
    assert boxes(asked)[0] == attack
    assert screen.throw(asked, "2 5")["done"]
    assert last_dice(table) == [(shown[0], False), (shown[1], False), (2, True), (5, True)]


@pytest.mark.parametrize(
    ("whose", "line", "asked_of"),
    [
        ("everyone", "trip bandit1 ana", ["Bandit1", "Ana"]),
        ("players", "trip bandit1 ana", ["Ana"]),
        ("players", "trip ana bandit1", ["Ana"]),
        ("players", "attack bandit1 bandit2", []),
        ("players", "roll 2d6", []),
        ("nobody", "trip bandit1 ana", []),
    ],
)
def test_who_is_asked(whose, line, asked_of):
    Table("hora-do-combate", RIDER[0], RIDER[-1])
    screen = Screen()
    screen.set_real_dice(whose)
    answer = screen.line(line)
    asked = [box for box in boxes(answer) if "rolled for you" not in box] if asked_of else []
    assert [box.split()[0].rstrip(",") for box in asked] == asked_of and answer.get("done", False) == (not asked_of)


def test_loose_dice_go_in_the_order_of_the_rules_whoever_owns_them():
    table = Table("hora-do-combate", *RIDER, "attack bandit1 ana --dice 15,3,2,5")
    assert last_dice(table) == [(15, True), (3, True), (2, True), (5, True)] and table.sheet("ana")["hp"] == 12


def test_a_players_faces_are_never_a_foes():
    table = Table("hora-do-combate", RIDER[0], RIDER[-1])
    assert table.campaign.run("trip bandit1 --dice 20,1", player="Ana").json()["unused"] == [1]
    assert [is_given for _, is_given in last_dice(table)] == [True, False]


def test_every_attack_of_a_routine_has_its_box_though_the_first_could_kill():
    Table(
        "resumao",
        "add Davi hp=1 ac=5 side=party",
        "add 2 ghoul hp=9 ac=9 routine=1d3/1d4/1d6",
        "fight",
        "next --dice 1,6",
    )
    listed = boxes(Screen().line("attack foes davi"))
    assert [box.partition(" damage")[0] for box in listed] == [
        f"Ghoul{number} → Davi, attack d20 {dice}" for number in (1, 2) for dice in ("d3", "d4", "d6")
    ]


def test_the_hit_that_calls_for_her_die_is_not_rolled_again():
    table, screen = Table("hora-do-combate", *RIDER, "set bandit1 bonus=0"), Screen()
    screen.set_real_dice("players")
    answers = []
    for seed in range(30):
        answers.append(screen.line("attack bandit1 ana", picks=seed))
        assert answers[-1].get("done") or 'class="wanted"' in answers[-1]["dialog"]
    assert table.sheet("ana")["hp"] == 20 and any("dialog" in answer for answer in answers)

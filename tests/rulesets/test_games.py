"""The two bundled games on bare numbers. Expected values are worked out from the texts."""

import arbitro
import pytest
from conftest import ROOT, rules

HORA = "hora-do-combate"
GAMES = ["resumao", HORA]


def cases():
    for game in GAMES:
        for line in (ROOT / "tests/cases" / f"{game}.txt").read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                command, expected = line.split(" => ")
                yield pytest.param(game, command, expected.split(), id=f"{game} {command}")


@pytest.mark.parametrize(("game", "command", "expected"), list(cases()))
def test_case(game, command, expected):
    ran = rules(f"eval {game} {command} --json")
    assert ran.status == (3 if expected == ["refused"] else 0), ran.err
    answer = ran.json
    for word in expected:
        name, _, value = word.partition("=")
        if value:
            assert str(answer["results"][name]) == value, name
        else:
            assert answer["outcome"] == word
    assert not answer.get("unused")
    assert all(die["given"] for die in answer.get("dice", []))


@pytest.mark.parametrize(
    ("game", "action", "inputs", "dice", "sides"),
    [
        ("resumao", "attack", {"ac": 2}, [9, 1], [20, 6]),
        ("resumao", "attack", {"ac": 2, "unarmed": True}, [9, 1], [20, 2]),
        ("resumao", "splash", {"ac": 12}, [9, 1, 1], [20, 12, 6]),
        ("resumao", "cold", {}, [1], [4]),
        ("resumao", "forage", {"season": "winter"}, [6, 1], [6, 4]),
        ("resumao", "forage", {"season": "spring"}, [6, 1], [6, 6]),
        ("resumao", "forage", {"season": "autumn"}, [6, 1], [6, 8]),
        ("resumao", "hunt", {}, [6, 1], [6, 4]),
        ("resumao", "distance", {"both_surprised": True}, [1], [4]),
        (HORA, "attack", {"ac": 2, "concealment": "partial"}, [9, 1, 1], [20, 10, 6]),
        (HORA, "attack", {"ac": 2, "unarmed": True}, [9, 1], [20, 4]),
        (HORA, "keep_saddle", {}, [1, 1], [20, 6]),
    ],
)
def test_the_right_dice_are_rolled(game, action, inputs, dice, sides):
    result = arbitro.load(game, cache=True).eval(action, inputs, dice=dice)
    assert [die["sides"] for die in result.json()["dice"]] == sides


@pytest.mark.parametrize(
    ("game", "ruling", "action", "inputs", "dice", "expected"),
    [
        ("resumao", "natural_20_hits: true", "attack", {"ac": 30}, [20, 1], "hit"),
        ("resumao", "natural_1_misses: true", "shoot", {"ac": 1}, [1], "miss"),
        ("resumao", "minimum_damage: 0", "attack", {"ac": 2, "str": -3}, [9, 1], {"damage": 0}),
        ("resumao", "speed_column: faster", "speed", {"equipped": 8, "stowed": 11}, [], {"speed": 9}),
        ("resumao", "flight_from_melee: 1", "retreat", {"speed": 9, "flee": True}, [], {"metres": 9}),
        ("resumao", "into_melee_penalty: 1", "shoot", {"ac": 20, "into_melee": True}, [9], {"total": 8}),
        ("resumao", "nonlethal_apart: false", "hurt", {"hp": 2, "amount": 2, "nonlethal": True}, [], "dead"),
        ("resumao", "free_high_jump: 1", "jump", {"metres": 2, "upward": True}, [3], "failure"),
        ("resumao", "turns_to_tire: 7", "tire", {"turns": 5}, [], "rest_due"),
        ("resumao", "sleep_needs_both: true", "sleep", {"bedroll": True}, [4], "exhausted"),
        ("resumao", "winter_needs_both: true", "sleep", {"season": "winter", "fire": True}, [], "exhausted"),
        (HORA, "natural_20_hits: true", "attack", {"ac": 30}, [20, 1], "hit"),
        (HORA, "action_economy: standard_and_move", "chore", {}, [], "standard_kept"),
        (HORA, "ties_pass_checks: false", "keep_saddle", {}, [10, 1], "falls"),
        (HORA, "stabilize_dc: 10", "bleed", {"hp": 0, "max_hp": 9}, [10], "stable"),
        (HORA, "heal_dc: 10", "first_aid", {}, [10], "stable"),
        (HORA, "usual_severity: high", "bleed", {"hp": 0, "max_hp": 9}, [2], {"hp": -2}),
        (HORA, "odd_half_rounds_up: false", "hurt", {"hp": 0, "max_hp": 9, "amount": 4}, [], "dead"),
        (HORA, "minions_bleed: false", "hurt", {"hp": 1, "max_hp": 9, "amount": 1, "minion": True}, [], "dead"),
        (HORA, "infirmary_only: false", "rest", {"hp": 1, "max_hp": 9, "level": 2}, [], {"hp": 3}),
        (HORA, "feint_zeroes_ac: false", "attack", {"ac": 15, "feinted": True}, [15], "miss"),
        (HORA, "shoot_unseen: true", "shoot", {"ac": 2, "concealment": "total"}, [9, 4], "miss"),
    ],
)
def test_a_ruling_can_go_the_other_way(game, ruling, action, inputs, dice, expected):
    house = arbitro.loads(f"extends: {game}\nrulings: {{{ruling}}}")
    result = house.eval(action, inputs, dice=dice)
    if isinstance(expected, str):
        assert result.outcome == expected
    else:
        assert {name: result.results[name] for name in expected} == expected
    assert len(result.dice) == len(dice)


@pytest.mark.parametrize("game", GAMES)
def test_the_worked_examples_pass(game):
    report = rules(f"test {game} --json").json
    assert report["passed"] > 0
    assert report["failed"] == report["changed"] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_source_and_two_examples(game):
    ruleset = arbitro.load(game, cache=True)._calls.ruleset
    actions = [ruleset.action(name) for name in (*ruleset.actions, *ruleset.tables)]
    assert [action.name for action in actions if not action.source] == []
    assert [action.name for action in actions if len(action.examples) < 2] == []

"""Each house rule of examples/ in the four modes. The figures are worked out by hand."""

from fractions import Fraction

import arbitro
import pytest
from conftest import Table, rules, write

pytestmark = pytest.mark.usefixtures("folder")


def path(name):
    return f"examples/house-rules/{name}.yaml"


@pytest.mark.parametrize(
    ("name", "action", "inputs", "dice", "result", "value", "mean"),
    [
        ("maximum-damage", "attack", {"ac": 11, "str": 1}, [20, 2], "damage", 7, (10 * 4.5 + 7) / 20),
        ("maximum-damage", "shoot", {"ac": 11}, [20, 2], "damage", 6, (9 * 3.5 + 6) / 20),
        ("threat-range", "attack", {"ac": 11, "threat": 19, "multiplier": 3}, [19, 2], "damage", 6, (8 + 6) * 3.5 / 20),
        ("resistances", "attack", {"ac": 11, "resisted": True}, [11, 5], "damage", 2, (1 + 1 + 1 + 2 + 2 + 3) / 12),
        ("temporary-hit-points", "hurt", {"hp": 5, "amount": 4, "temporary_hp": 3}, [], "hp", 4, 4),
        ("splintered-shield", "hurt", {"hp": 5, "amount": 9, "splinter": True}, [], "hp", 5, 5),
        ("experience", "level_up", {"xp": 100}, [4], "hit_points", 4, 3.5),
    ],
)
def test_in_eval_and_odds(name, action, inputs, dice, result, value, mean):
    game = arbitro.load(path(name), cache=True)
    assert game.eval(action, inputs, dice=dice).results[result] == value
    assert float(game.odds(action, inputs).results[result].mean) == pytest.approx(mean)


@pytest.mark.parametrize("action", ["attack --ac 2 --str 3", "shoot --ac 2 --dex 3", "splash", "push --ac 2 --hold 9"])
def test_one_line_makes_every_attack_fumble(action):
    assert "Only a stumble" in rules(f"eval {path('fumbles')} {action} --dice 1,2").out
    assert "fumble" not in rules(f"eval {path('fumbles')} {action} --dice 2,2").out


@pytest.mark.parametrize(
    ("name", "lines", "sheets"),
    [
        (
            "splintered-shield",
            ["gear ana shield", "attack orc1 ana hurt.splinter --dice 19,6"],
            {"ana": {"hp": 9, "shield": 0, "ac": 9}},
        ),
        ("splintered-shield", ["gear ana shield", "attack orc1 ana --dice 19,6"], {"ana": {"hp": 3, "shield": 1}}),
        ("fumbles", ["attack ana orc1 --dice 1,6,3"], {"ana": {"hp": 6}, "orc1": {"hp": 4}}),
        ("maximum-damage", ["attack orc1 ana --dice 20,1"], {"ana": {"hp": 3}}),
        (
            "cleave",
            ["fight", "next --dice 6,1", "attack ana orc1 --dice 19,4", "attack ana orc2 --dice 19,1"],
            {"orc2": {"hp": 3}},
        ),
        ("threat-range", ["set orc1 threat=18 multiplier=3", "attack orc1 ana --dice 18,2"], {"ana": {"hp": 3}}),
        (
            "resistances",
            [
                "set ana resists=fire",
                "set orc1 deals=fire",
                "attack orc1 ana --dice 18,5",
                "attack orc2 ana --dice 18,5",
            ],
            {"ana": {"hp": 2}},
        ),
        (
            "temporary-hit-points",
            ["set ana temporary_hp=5", "hurt ana 3", "attack orc1 ana --dice 18,3"],
            {"ana": {"hp": 8, "temporary_hp": 0}},
        ),
        (
            "experience",
            ["attack ana orc1 --dice 19,4", "attack ana orc2 --dice 19,4", "level_up ana --dice 3"],
            {"ana": {"xp": 100, "level": 2, "hp": 12, "max_hp": 12, "bonus": 1}},
        ),
    ],
)
def test_in_play(name, lines, sheets):
    table = Table(
        path(name), "add ana player hp=9 ac=10 damage=1d6 side=party", "add 2 orc hp=4 ac=10 damage=1d6 xp=50", *lines
    )
    assert {who: {field: table.sheet(who)[field] for field in fields} for who, fields in sheets.items()} == sheets


@pytest.mark.parametrize(
    ("name", "hero", "foes", "wins"),
    [
        # A foe with no attacks stands for a round, so the chance to win is that of the hero's one go.
        ("maximum-damage", "damage: 1d100", "hp: 100, ac: 20, attacks: 0", Fraction(1, 20)),
        ("threat-range", "damage: 1, threat: 16, multiplier: 3", "hp: 3, ac: 2, attacks: 0", Fraction(1, 4)),
        ("resistances", "damage: 1d4, deals: fire", "hp: 2, ac: 0, attacks: 0, resists: fire", Fraction(1, 4)),
        ("temporary-hit-points", "damage: 1d4", "hp: 1, ac: 0, attacks: 0, temporary_hp: 2", Fraction(1, 2)),
        ("cleave", "damage: 1", "count: 3, hp: 1, ac: 11, attacks: 0", Fraction(1, 8)),
        (
            "splintered-shield",
            "damage: 1, attacks: 2",
            "hp: 1, ac: 10, attacks: 0, always_splinters: true, gear: [shield]",
            Fraction(11 * 12, 400),
        ),
        ("experience", "damage: 1", "hp: 1, ac: 11, attacks: 0, xp: 9", Fraction(1, 2)),
    ],
)
def test_in_simulation(name, hero, foes, wins):
    assert simulated(name, hero, foes)["party"]["win"] == pytest.approx(float(wins), abs=0.03)


def test_fumbles_hurt_in_simulation():
    sides = simulated("fumbles", "damage: 1, attacks: 20", "hp: 99, ac: 0, attacks: 0")
    assert sides["foes"]["win"] == pytest.approx(1 - (1 - 1 / 60) ** 20, abs=0.03)


def simulated(name, hero, foes):
    party = f"party: {{creatures: {{hero: {{player: true, hp: 1, ac: 9, {hero}}}}}}}"
    sides = f"{party}, foes: {{creatures: {{foe: {{{foes}}}}}}}"
    write("e.yaml", f"ruleset: {path(name)}\nround_limit: 1\nsides: {{{sides}}}")
    return rules("simulate e.yaml --fights 5000 --seed 1 --workers 1 --json").json["sides"]

"""Rolls, traces, odds, play and simulation, held to each other on generated games. Only what is public is used."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from importlib import import_module
from random import Random

import arbitro
import pytest
from conftest import Table, cases, rules
from generated_games import generated, has_standing_rules, setting
from generated_pools import DICE, pool_steps

pytestmark = pytest.mark.usefixtures("folder")
SEEDS = range(32)
FIGHTS = 3
FACES = {"F": [-1, 0, 1], "odd": DICE["odd"], "omen": [1, 2, 3, 4]}


def faces_of(sides):
    return FACES.get(sides) or range(1, sides + 1)


def next_faces(sides, face):
    """Every die has a 1, so the faces are gone through from that."""
    order = sorted(set(faces_of(sides)), key=lambda each: (each != 1, each))
    return order[order.index(face) + 1 :]


def every_way(roll, most):
    """Each report that `roll(faces)` can give, with its chance; None if there are too many, or one fails."""
    ways, script = [], []
    while len(ways) < most:
        report = roll([*script, *[1] * 60])
        if report is None:
            return None
        dice, chance = [(die["sides"], die["face"]) for die in report["dice"]], Fraction(1)
        for sides, face in dice:
            chance *= Fraction(faces_of(sides).count(face), len(faces_of(sides)))
        ways.append((report, chance))
        while dice and not (later := next_faces(*dice[-1])):
            dice.pop()
        if not dice:
            return ways
        script = [*(face for _, face in dice[:-1]), later[0]]
    return None


def assert_are_the_odds(ways, odds):
    outcomes, results = Counter(), defaultdict(Counter)
    for report, chance in ways:
        outcomes[report["outcome"]] += chance
        for name, value in report["results"].items():
            results[name][str(value)] += chance
    assert {name: Fraction(chance) for name, chance in odds["outcomes"].items() if chance != "0"} == outcomes
    for name, found in odds["results"].items():
        assert {value: Fraction(chance) for value, chance in found["distribution"].items()} == results[name]


def unless_it_fails(job):
    try:
        return job().json()
    except (arbitro.Refused, arbitro.BadCall):
        return None


def test_rolls_traces_and_odds_agree_on_bare_numbers():
    compared = 0
    for seed in SEEDS:
        game, inputs = arbitro.loads(generated(seed)[0]), {"amount": seed % 4, "eager": seed % 2 == 0}
        for action in ("nudge", "shove", "smite"):

            def roll(faces, game=game, action=action, inputs=inputs):
                return unless_it_fails(lambda: game.eval(action, inputs, dice=faces))

            if ways := every_way(roll, 120):
                compared += 1
                assert_are_the_odds(ways, game.odds(action, inputs).json())
                for report, _ in ways:
                    (outcome,) = [each["name"] for each in report["trace"] if each["kind"] == "outcome"]
                    values = {each["name"]: each["value"] for each in report["trace"] if each["kind"] == "step"}
                    assert (outcome, values["face"]) == (report["outcome"], report["dice"][0]["face"])
    assert compared > 1.5 * len(SEEDS)


def pool_game(seed):
    random, numbers = Random(seed), []
    steps = pool_steps(random, "", numbers, random.randint(1, 5))
    numbers = numbers or ["1"]
    later = {
        "when": f"{random.choice(numbers)} + size(pool) > 3",
        "steps": {"more": {"count": "it > 1", "over": "pool"}},
    }
    results = {
        "last": numbers[-1],
        "mixed": " + 3 * ".join(random.sample(numbers, min(3, len(numbers)))),
        "more": "more",
    }
    action = {"steps": steps, "outcomes": {"high": later, "low": "otherwise"}, "results": results}
    return json.dumps({"name": "Pools", "dice": DICE, "actions": {"ask": action}}, indent=1)


def test_rolls_and_odds_agree_on_pools():
    compared = 0
    for seed in range(150):
        game = arbitro.loads(pool_game(seed))
        if ways := every_way(lambda faces: game.eval("ask", dice=faces, trace=False).json(), 700):  # noqa: B023
            compared += 1
            assert_are_the_odds(ways, game.odds("ask").json())
            assert game.eval("ask", seed=seed).text("pt", explain=True)
    assert compared > 120


def test_odds_and_play_agree_on_creatures(monkeypatch):
    monkeypatch.setattr(import_module("arbitro.odds.answers"), "SAMPLES", 100)  # Only exact odds are compared.
    compared = Counter()
    for seed in (*SEEDS, *range(len(SEEDS), 2 * len(SEEDS), 2)):
        table = Table("game.yaml", *setting(seed), path=f"{seed}.campaign")
        # With standing rules, an action that calls others nearly always reads what it has changed, and is sampled.
        words = ["nudge" if has_standing_rules(seed) else "shove", "rx", "by"]
        unless_it_fails(lambda: table.play("give rx bold"))  # noqa: B023

        def roll(faces, table=table, words=words):
            report = unless_it_fails(lambda: table.play([*words, "--dice", ",".join(map(str, faces))]))
            return report and table.play("undo") and report

        odds = unless_it_fails(lambda: table.play(["odds", *words]))  # noqa: B023
        if odds and not odds["odds"]["samples"] and (ways := every_way(roll, 40)):
            compared[has_standing_rules(seed)] += 1
            assert_are_the_odds(ways, odds["odds"])
    assert compared[True] >= 2 and compared[False] >= 1


def wholes(status):
    return {each["name"]: each["card"]["whole"] for side in status["sides"] for each in side["creatures"]}


@pytest.mark.parametrize("seed", cases([*range(8), 22, 27], SEEDS))  # The last two have a rule that fails.
def test_simulation_and_its_telling_agree(seed):
    """A later fight is told from where the quick ones left the dice, so this holds how many they roll too."""
    setting(seed)
    told = [rules(f"simulate fight.yaml --seed 1 --json --show-fight {number + 1}") for number in range(FIGHTS)]
    quick = rules(f"simulate fight.yaml --seed 1 --json --workers 1 --fights {FIGHTS}")
    if failed := next((each for each in told if each.status), None):
        assert "amount is" in failed.err and quick.err.partition("amount is")[2] == failed.err.partition("amount is")[2]
        return
    found = {name: each["health"] for side in quick.json["sides"].values() for name, each in side["creatures"].items()}
    assert {name: round(mean * FIGHTS) for name, mean in found.items()} == sum(
        (Counter(wholes(each.json["end"])) for each in told), Counter()
    )
    assert round(quick.json["rounds"] * FIGHTS) == sum(each.json["rounds"] for each in told)
    for side, figures in quick.json["sides"].items():
        assert round(figures["win"] * FIGHTS) == sum(each.json["winner"] == side for each in told)


def test_a_told_fight_replays_in_a_campaign():
    compared = 0
    for seed in SEEDS[::3]:
        lines, told = setting(seed), rules("simulate fight.yaml --seed 2 --json --show-fight 1")
        if told.status:
            continue
        table, entries = Table("game.yaml", *lines, path=f"{seed}.campaign"), told.json["entries"]
        # The last entry stops as soon as the fight is decided, where a campaign goes on.
        for entry in entries[:-1]:
            report = table.play(entry["words"]).json()
            assert [die["face"] for die in report["dice"]] == [die["face"] for die in entry["dice"]], seed
            # `set` only brings the campaign to what was rolled. A simulation upholds that when the fight begins.
            if entry["words"][0] != "set" and not (entry["words"][0] == "fight" and has_standing_rules(seed)):
                assert sorted(map(str, report["changes"])) == sorted(map(str, entry["changes"])), seed
            assert not report["unused"], seed
            compared += 1
    assert compared > 250

"""The target on a roll's line, as in "needs 14": it is true, and it is read against the right outcome."""

import json
import operator
import re
import shutil
from collections import defaultdict
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

import arbitro
import pytest
from conftest import ROOT, Table, rules, write

pytestmark = pytest.mark.usefixtures("folder")
TORCHLIGHT = "examples/games/torchlight.yaml"
LINE = re.compile(
    r"^ +(?P<step>total|other) .*?, (?P<names>[a-z, ]*)needs (?P<strict>more than |less than )?(?P<number>[-\d./]+)"
    r"(?P<or_less> or less)?",
    re.M,
)
SIGNS = {"more than ": operator.gt, "less than ": operator.lt, " or less": operator.le, None: operator.ge}
ROLLS = [("1d8", [8])] * 4 + [("1d8 + 1", [8]), ("2d3", [3, 3]), ("2d4kh1", [4, 4]), ("1d8 / 2", [8]), ("9 - 1d8", [8])]
FUNCTIONS = {
    "beats": {"of": {"score": "number", "bar": "number"}, "value": "score > bar"},
    "lands": {"of": {"face": "integer", "reaches": "flag"}, "value": "face != 1 and (reaches or face == 8)"},
}
COIN = {"steps": {"flip": {"roll": "1d2"}}, "outcomes": {"heads": "flip == 1", "tails": "otherwise"}}


class Claim(NamedTuple):
    """What a reader takes a line to say."""

    step: str
    outcomes: frozenset
    compare: object
    number: Fraction


class Fall(NamedTuple):
    """One way for the dice to fall: the faces and the value of each step, and what was printed."""

    faces: dict
    values: dict
    outcome: str
    claims: list


def claims_in(text, headline):
    claims = []
    for line in LINE.finditer(text):
        names = re.split(", | or ", line["names"].strip()) if line["names"] else [headline]
        compare = SIGNS[line["strict"] or line["or_less"]]
        claims.append(Claim(line["step"], frozenset(names), compare, Fraction(line["number"])))
    return claims


def random_test(random, flags, depth=1):
    if depth and random.random() < 0.4:
        first, second = random_test(random, flags, 0), random_test(random, flags, 0)
        return f"{random.choice(['', 'not '])}({first} {random.choice(['and', 'or'])} {second})"
    sign, bar = random.choice(["<", "<=", ">", ">="]), random.choice(["bar", "bar", "bar", "3", "7 / 2", "other + 3"])
    common = [f"total {sign} {bar}", f"{bar} {sign} total", f"lands(natural(total), total {sign} {bar})"]
    rare = [f"natural(total) == {random.choice([1, 8])}", f"natural(total) {sign} 2", "total in [2, 6]", "other >= 2"]
    rare += [f"beats(total, {bar})", f"total * 2 {sign} 9", "bar > 4", f"total {sign} other"]
    return random.choice(random.choice([common, common, rare, flags or common]))


def random_action(seed):
    """Return an action, and the sides of the dice that its step `total` rolls."""
    random = Random(seed)
    roll, sides = random.choice(ROLLS)
    extras = [{}] * 4 + [{"modifiers": {"skill": random.choice(["2", "-1", "3 if natural(total) == 2"])}}] * 2
    extras += [{"then": {"bent": random.choice(["max(it, 3)", "it / 2", "9 if natural(total) == 1"])}}]
    steps = {"other": {"roll": "1d2"}, "total": {"roll": roll} | random.choice(extras)}
    flags = []
    if random.random() < 0.4:
        steps["made"] = {"value": random_test(random, flags)}
        steps["made"] |= random.choice([{}, {}, {"when": random_test(random, flags, 0), "else": "true"}])
        flags += ["made", "not made"]
    if random.random() < 0.3:
        late, test = random.choice([({"roll": "1d2"}, "late == 1"), ({"do": "coin"}, "late == heads")])
        steps["late"] = late | {"when": random_test(random, flags, 0)}
        flags += [test]
    names = ["red", "green", "blue"][: random.choice([1, 1, 2, 2, 3])]
    outcomes = {name: random_test(random, flags) for name in names} | {"grey": "otherwise"}
    return {"inputs": {"bar": "integer"}, "steps": steps, "outcomes": outcomes}, sides


def every_fall(game, inputs, sides):
    for other, late, *own in product([1, 2], [1, 2], *(range(1, count + 1) for count in sides)):
        result = game.eval("act", inputs, dice=[other, *own, late])
        report = result.json()
        values = {entry["name"]: entry["value"] for entry in report["trace"] if entry["kind"] == "step"}
        faces = {"other": other, "total": tuple(own), "late": late}
        yield Fall(faces, values, report["outcome"], claims_in(result.text(), report["outcome"]))


def is_met(claim, fall):
    return claim.compare(Fraction(fall.values[claim.step]), claim.number)


def other_dice(fall, step):
    return [faces for name, faces in fall.faces.items() if name != step]


def test_every_target_is_true_of_every_fall_and_of_the_odds():
    counts = defaultdict(int)
    for seed in range(160):
        action, sides = random_action(seed)
        try:
            game = arbitro.loads(
                json.dumps({"name": "Targets", "functions": FUNCTIONS, "actions": {"act": action, "coin": COIN}})
            )
        except arbitro.BadFile:  # An outcome that can never match.
            continue
        inputs = {"bar": 1 + seed % 9}
        falls = list(every_fall(game, inputs, sides))
        for fall in falls:
            for claim in fall.claims:
                counts["bare" if claim.outcomes == {fall.outcome} else "named"] += 1
                counts["of several outcomes"] += len(claim.outcomes) > 1
                for alike in falls:
                    if other_dice(alike, claim.step) == other_dice(fall, claim.step):
                        assert is_met(claim, alike) == (alike.outcome in claim.outcomes), (action, claim, alike)

        odds = game.odds("act", inputs).json()["outcomes"]
        for claim in set(falls[0].claims).intersection(*(fall.claims for fall in falls)):
            counts["stated at every fall"] += 1
            chance = Fraction(sum(is_met(claim, fall) for fall in falls), len(falls))
            assert chance == sum(Fraction(odds[name]) for name in claim.outcomes), (action, claim)
    assert len(counts) == 4 and min(counts.values()) > 20, counts


def line_of(outcomes, dice, steps=""):
    """Return the line of the roll `d` in an action that has some outcomes, and perhaps more steps."""
    game = arbitro.loads(f"name: G\nactions:\n  act:\n    steps: {{d: {{roll: 1d20}}, {steps}}}\n    {outcomes}\n")
    return " ".join(game.eval("act", dice=dice).text().splitlines()[1].split())


@pytest.mark.parametrize(
    ("outcomes", "face", "target"),
    [
        ("dies: d > 5, lives: otherwise", 6, ", needs 6"),
        ("dies: d > 5, lives: otherwise", 2, ", dies needs 6"),
        ("holds: d <= 7, breaks: otherwise", 9, ", holds needs 7 or less"),
        ("miss: d < 12, hit: d >= 12", 3, ", hit needs 12"),
        ("miss: not d >= 12, hit: otherwise", 3, ", hit needs 12"),
        ("hit: d >= 23 / 2, miss: otherwise", 12, ", needs 12"),
        ("fumble: d == 1, hit: d >= 12, miss: otherwise", 1, ", hit needs 12"),
        ("crit: natural(d) == 20, hit: d >= 12, miss: otherwise", 13, ", crit or hit needs 12"),
        ("hit: d >= 12 and d != 15, miss: otherwise", 13, ""),
        ("hit: d >= 25 or natural(d) == 20, miss: otherwise", 3, ""),
        ("great: d >= 15, good: d >= 10, poor: otherwise", 12, ""),
    ],
)
def test_a_target_names_its_outcomes_unless_it_is_for_the_one_that_came(outcomes, face, target):
    assert line_of(f"outcomes: {{{outcomes}}}", [face]) == f"d d20 [{face}]{target}"


def test_a_comparison_that_decides_no_outcome_is_no_target():
    bonus = "bonus: {roll: 1d4, when: d >= 15}"
    assert line_of("results: {bonus: bonus}", [3], bonus) == "d d20 [3]"
    assert line_of("outcomes: {odd: d == 1, even: otherwise}", [3], bonus) == "d d20 [3]"
    assert line_of("outcomes: {hit: d >= 9, miss: otherwise}", [3], bonus) == "d d20 [3], hit needs 9"


def test_of_two_opposed_rolls_the_one_on_the_left_has_the_target():
    text = rules("eval hora-do-combate feint --dice 10,10").out
    assert re.findall(r"\].*", text) == ["], success needs 11", "]"]


def test_the_best_of_a_pool_has_no_target_if_the_pool_decides_too():
    steps = {"pool": {"roll": "2d20"}, "ones": {"count": "it == 1", "over": "pool"}, "top": {"best": 1, "over": "pool"}}
    for test, has_target in [("top >= 9", True), ("top >= 9 and ones == 0", False)]:
        action = {"steps": steps, "outcomes": {"win": test, "lose": "otherwise"}}
        game = arbitro.loads(json.dumps({"name": "Pool", "actions": {"act": action}}))
        assert ("needs 9" in game.eval("act", dice=[12, 3]).text()) == has_target


def test_a_target_may_be_out_of_reach():
    assert "[3], success needs 30\n" in rules("eval hora-do-combate check --dc 30 --dice 3").out


def test_a_natural_roll_that_overrules_the_total_is_told_in_place_of_a_target():
    text = rules("eval resumao ability_check --mod 3 --dice 1").out
    assert "natural 1" in text and "needs" not in text


def test_an_older_log_shows_no_target_since_it_does_not_say_whose_it_is(folder):
    campaign = arbitro.Campaign(shutil.copy(ROOT / "tests/fixtures/format-1.campaign", folder))
    log = campaign.run("log 50")
    assert '"needs"' in json.dumps(log.json())
    assert "d20 [" in log.text() and "needs" not in log.text()


def test_torchlight_gives_its_target_to_the_miss():
    assert "[3], miss needs 11 or less\n" in rules(f"eval {TORCHLIGHT} attack --armour 12 --dice 3").out
    assert "needs" not in rules(f"eval {TORCHLIGHT} attack --armour 30 --dice 19").out
    assert "[17], miss needs 11 or less\n" in rules(f"eval {TORCHLIGHT} attack --armour 12 --dice 17,3").out


def test_targets_in_portuguese():
    assert '[3], "acertou" precisa de 14\n' in rules("eval resumao attack --ac 14 --dice 3 --lang pt").out


def test_a_long_chain_of_steps_does_not_double_the_work():
    chain = ", ".join(f"s{place + 1}: {{value: s{place} and s{place}}}" for place in range(60))
    outcomes = "outcomes: {hit: s60, miss: otherwise}"
    assert line_of(outcomes, [3], f"s0: {{value: d >= 9}}, {chain}") == "d d20 [3]"


DUEL = """
name: Duel
sheets: {creature: {fields: {guard: {type: integer, default: 10}}}}
actions:
  wear:
    roles: [target]
    steps: {total: {roll: 1d20}}
    outcomes:
      hit: {when: total >= target.guard, steps: {dent: {set: target.guard, to: target.guard - 3}}}
      miss: otherwise
  press:
    roles: [target]
    steps:
      total: {roll: 1d20}
      dent: {set: target.guard, to: target.guard - 3, when: total >= 6}
    outcomes: {hit: total >= target.guard, miss: otherwise}
  dodge:
    roles: [target]
    steps: {total: {roll: 1d20}}
    outcomes: {success: total >= 12, failure: otherwise}
  burn:
    roles: [target]
    steps: {dodged: {do: dodge}}
    outcomes: {success: dodged == failure, failure: otherwise}
  blast:
    roles: {targets: list of creature}
    steps: {burnt: {do: burn, for_each: targets, with: {target: it}}}
"""


@pytest.fixture
def duel():
    """Plays a line in a campaign of that game, and returns what is printed."""
    write("duel.yaml", DUEL)
    table = Table("duel.yaml", "add ana")
    return lambda line: table.play(line).text()


def test_a_target_is_what_the_sheet_said_before_the_outcome_changed_it(duel):
    assert "[11], needs 10\n" in duel("wear ana --dice 11")


def test_there_is_no_target_where_the_roll_itself_moves_it(duel):
    assert "needs" not in duel("press ana --dice 2")


def test_the_target_of_an_inner_action_stands_beside_its_own_outcome(duel):
    assert "d20 [5], success needs 12 → failure" in duel("burn ana --dice 5")
    assert "success (d20 [5], success needs 12 → failure)" in duel("blast ana --dice 5")

from fractions import Fraction

import arbitro
import pytest
from conftest import rules, write

pytestmark = pytest.mark.usefixtures("folder")
GAME = """
name: T
tables:
  gem: {rows: [opal, ruby, jade]}
  worth: {roll: 1d4, rows: {≤2: 1, "3,4": 10}}
  hoard:
    roll: 1d3
    rows:
      1: Some [[1d6 x 100]] silver, [[1d2#gem]] and a sword that deals 1d8
      2: "[[gem]] and [[hoard]]"
      3: {text: a chest, table: gem}
  endless: {rows: ["again [[endless]]"]}
actions:
  pair:
    steps:
      found: {table: gem, times: 2, different: true}
  find:
    steps:
      word: {say: "You find [[2d4]] of [[gem]]."}
"""


def with_row(row):
    return write("t.yaml", f"name: T\ntables:\n  t:\n    roll: 1\n    rows:\n      1: {row}\n")


@pytest.mark.parametrize(
    ("row", "dice", "shown"),
    [
        ("2d6ro1", "1,3,4", "7"),
        ("5d10cs>=8", "8,9,1,2,3", "2"),
        ("2d6+1d4 rats", "3,4,2", "9 rats"),
        ("1d4–1 guards", "3", "2 guards"),
        ("1d6 x 1.000 moedas", "2", "2000 moedas"),
    ],
)
def test_any_dice_lead_a_row(row, dice, shown):
    ran = rules(f"eval {with_row(row)} t --dice {dice}")
    assert ran.out.split("\n")[0].endswith(shown) and "unused" not in ran.out and not ran.err


@pytest.mark.parametrize(
    "command", ["eval t.yaml t", "odds t.yaml t", "show t.yaml", "campaign new c --ruleset t.yaml"]
)
@pytest.mark.parametrize(
    ("row", "fix"), [("2-3", "1d2+1"), ("Room #3 is flooded", "quotes"), ("a [[gme]]", "not rolled")]
)
def test_a_row_that_is_probably_misread_warns_from_every_command(command, row, fix):
    with_row(row)
    assert "t.yaml:6:" in (err := rules(command).err) and fix in err


@pytest.mark.parametrize(
    ("action", "dice", "text"),
    [
        ("hoard", [1, 3, 2, 1, 3], "Some 300 silver, opal, jade and a sword that deals 1d8"),
        ("hoard", [2, 2, 3, 1], "ruby and a chest"),
        ("find", [1, 2, 3], "You find 3 of jade."),
    ],
)
def test_dice_and_tables_in_a_text_are_rolled_left_to_right(action, dice, text):
    rolled = arbitro.loads(GAME).eval(action, dice=dice)
    assert text in rolled.text() and not rolled.unused and len(rolled.dice) == len(dice)


def test_a_table_that_always_names_itself_meets_a_limit():
    with pytest.raises(arbitro.LimitExceeded):
        arbitro.loads(GAME).eval("endless")


def test_different_rows_never_repeat():
    game = arbitro.loads(GAME)
    for seed in range(20):
        text = game.eval("pair", seed=seed).text()
        assert sum(each in text for each in ("opal", "ruby", "jade")) == 2


@pytest.mark.parametrize(("mod", "chance"), [(0, Fraction(1, 2)), (1, Fraction(3, 4)), (9, 1)])
def test_a_modifier_stays_on_the_end_rows(mod, chance):
    assert arbitro.loads(GAME).odds("worth", {"mod": mod}).results["value"].distribution[10] == chance


@pytest.mark.parametrize(("count", "error"), [("1000000000", arbitro.LimitExceeded), ("1d2-3", arbitro.BadCall)])
def test_how_often_an_insert_is_rolled_has_bounds(count, error):
    with pytest.raises(error):
        arbitro.loads(GAME.replace("1d2#gem", f"{count}#gem")).eval("hoard", dice=[1])


def test_a_look_up_gives_the_whole_text_of_a_row_that_starts_with_dice():
    game = "name: T\ntables:\n  t: {rows: {1: 2d6+1d4 rats, 2: wolves}}\nactions:\n  a: {results: {who: t(1)}}"
    assert arbitro.loads(game).eval("a").results == {"who": "2d6+1d4 rats"}


def test_a_table_with_columns_cannot_lose_them_by_leading_to_itself():
    with pytest.raises(arbitro.BadFile, match="cannot lead to itself"):
        arbitro.loads("name: T\ntables:\n  t: {roll: 1d2, rows: {1: {table: t}, 2: {text: purse, gp: 5}}}")


def test_a_stored_row_whose_dice_cannot_explode_is_still_rolled():
    game = arbitro.loads("name: Lairs\ntables: {lair: {roll: 1d1, rows: {1: 2d6!>=12 goblins}}}")
    assert game.eval("lair", dice=[1, 6, 5]).results["number"] == 11

"""Whatever is skipped, merged or left as it was is told."""

from pathlib import Path

import arbitro
import pytest
from conftest import Table, rules, write
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
TRAPS = """
name: Traps
sheets: {creature: {fields: {hp: integer}}}
conditions: {stuck: }
tables:
  traps:
    rows:
      - {text: A dart, steps: {wound: {set: target.hp, to: target.hp - 1}, glue: {give: stuck, to: actor}}}
actions:
  open: {roles: [actor], steps: {trap: {table: traps}}}
"""


def test_a_rows_steps_say_that_they_lack_a_role():
    assert "wound is skipped" in rules("eval", write("t.yaml", TRAPS), "traps").out
    said = Table("t.yaml", "add ana hp=5").play("open ana").text()
    assert "wound is skipped" in said and "glue is skipped" not in said and "stuck" in said


SPELLS = "name: G\nsheets: {creature: {fields: {spells: {any_of: [sleep, light]}}}}\n"


def test_a_choice_that_is_typed_twice_is_an_error_and_one_that_is_stored_is_warned_of():
    table = Table(write("g.yaml", SPELLS))
    with pytest.raises(arbitro.Error, match='"Sleep" is given twice'):
        table.play("add ana spells=sleep,light,Sleep")
    assert "given twice" in table.play(["load", write("s.yaml", "creatures: {ana: {spells: [sleep, sleep]}}")]).text()
    assert table.sheet("ana")["spells"] == ["sleep"] and "Nothing changes" in table.play("set ana spells+=sleep").text()


@pytest.mark.parametrize("text", ["guards 1/2 way", "and/or", "check 3/4/5", "see a/side"])
def test_an_alarm_keeps_its_text(text):
    table = Table("resumao", ["timer", text, "1", "turn"])
    assert f"Time is up: {text}" in table.play("pass 2 turn").text()


@pytest.mark.parametrize(
    ("rows", "is_warned"),
    [
        ("[010, 020]", True),
        ("[{text: a cell, code: 007}]", True),
        ("[a rat, 1.50]", True),
        ("[a rat, +1]", True),
        ("[a rat, 1/2]", True),
        ("[a rat, 10, 1.5, 1d6 + 1, {text: 010}]", False),
        ("[+1, 1/2, 0.50, 0]", False),
    ],
)
def test_a_row_that_is_not_shown_as_it_is_written_is_warned_of(rows, is_warned):
    ran = rules("eval", write("t.yaml", f"name: T\ntables: {{t: {{rows: {rows}}}}}"), "t")
    assert ran.status == 0 and ("not shown as it is written" in ran.err) == is_warned


def test_the_page_asks_before_saving_a_row_that_is_probably_misread():
    Table(write("casa.yaml", "extends: resumao\nadd: {tables.t: {rows: [a rat, a cat]}}"))
    edit = ("table", "t", {"field:0:": "2-3"}, "save")
    assert "subtraction" in Screen().send(*edit)["dialog"] and "2-3" not in Path("casa.yaml").read_text()
    assert Screen().send(*edit, force=True)["done"]


def sheets(luck="integer", most=9):
    limit = f"{{lucky: {{when: luck > {most}, say: Too lucky.}}}}"
    return f"name: G\nsheets: {{creature: {{fields: {{luck: {luck}}}, limits: {limit}}}}}\n"


@pytest.mark.parametrize(
    ("changed", "told"),
    [(sheets("{type: integer, max: 5}"), "luck is 7, and must be at most 5"), (sheets(most=5), "Too lucky.")],
)
@pytest.mark.parametrize("file", ["g.yaml", "other.yaml"])
def test_a_new_bound_that_a_stored_value_is_beyond_is_told(changed, told, file):
    table = Table(write("g.yaml", sheets()), "add ana luck=7", "add bia luck=1", "add cid luck=20 --force")
    write("g.yaml", sheets() + "# edited")
    assert table.status["warnings"] == []
    write(file, changed)
    said = table.play("status" if file == "g.yaml" else f"ruleset {file}").text()
    assert f"ana stays as it is, against the new rules: {told}" in said and table.sheet("ana")["luck"] == 7
    assert "bia stays" not in said and "cid stays as it is, against the new rules: Too" not in said


def test_what_a_house_rule_adds_is_not_labelled_as_the_games_namesake():
    added = "{tables.room: {rows: [a hall]}, conditions.healed: {}, actions.chop: {results: {wood: 2, damage: 1}}}"
    table = Table(write("casa.yaml", f"extends: resumao\nadd: {added}"), "add ana hp=5 ac=10")
    assert [table.play("room").text(lang).partition(":")[0] for lang in ("en", "pt")] == ["room", "room"]
    assert table.play("give ana healed").text().endswith("ana  healed")
    assert "2 wood, 1 damage" in table.play("chop").text() and "1 de dano" in table.play("chop").text("pt")
    assert "slots of room" in rules("eval casa.yaml containers").out
    write("casa.yaml", f"extends: resumao\nadd: {added}\nwords: {{pt: {{room: sala}}}}")
    assert table.play("room").text("pt").startswith("sala:") and table.play("room").text().startswith("room:")


@pytest.mark.parametrize(
    ("game", "ruling"),
    [("resumao", "torch_turns: -3"), ("resumao", "into_melee_penalty: -4"), ("hora-do-combate", "heal_dc: -1")],
)
def test_a_ruling_has_bounds(game, ruling):
    ran = rules("validate", write("casa.yaml", f"extends: {game}\nrulings:\n  {ruling}"))
    assert ran.status == 1 and "casa.yaml:3:" in ran.out + ran.err and "must be at least" in ran.out + ran.err


def test_a_rulings_bounds_hold_on_the_page():
    Table("resumao")
    assert "at least 1" in Screen().send("ruling", "torch_turns", {"value": "-3"}, "save")["problems"]["value"]


@pytest.mark.parametrize("call", ["roll d100 --dice 40,7", "roll d% --dice 00,7", "roll d100+d6 --dice 40,7"])
def test_percentile_dice_are_one_number(call):
    ran = rules(call)
    assert ran.status == 2 and "percentile dice are typed as one number" in ran.err


def test_percentile_dice_are_one_number_in_play_and_on_the_page():
    table = Table(write("t.yaml", "name: T\ntables: {t: {roll: 1d100, rows: {1-100: a}}}"))
    for call in (lambda: table.play("t --dice 40,7"), lambda: arbitro.load("t.yaml").eval("t", dice=[40, 7])):
        with pytest.raises(arbitro.Error, match="typed as one number"):
            call()
    for screen in (Screen(), Screen("t.yaml")):
        assert "typed as one number" in screen.throw(screen.send("action", "t"), "40 7")["dialog"]
    assert table.play("log").json()["entries"] == []


def test_two_rolls_of_a_d100_are_not_taken_for_one():
    assert rules("roll 2#d100 --dice 40,7").status == 0 and "unused dice: 7" in rules("roll d100 --dice 41,7").out

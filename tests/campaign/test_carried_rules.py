"""The rules that a campaign carries are the latest, and can be written out again."""

import os
import shutil
from pathlib import Path

import arbitro
import pytest
from conftest import Table, rules, write
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")


def game(bonus, fields="{hp: integer}"):
    return f"name: G\nsheets: {{creature: {{fields: {fields}}}}}\nactions: {{hit: {{results: {{bonus: {bonus}}}}}}}\n"


def copied_away():
    os.mkdir("away")
    return Table.at(shutil.copy("test.campaign", "away"))


def test_an_export_has_the_rules_as_they_are_now():
    table = Table(write("g.yaml", game(1)), "hit")
    write("g.yaml", game(2))
    export = write("away/e.yaml", "\n".join(table.campaign.export()))
    assert arbitro.Campaign.from_export("away/a.campaign", export).run("hit").results == {"bonus": 2}


@pytest.mark.parametrize("line", ["status", "nonsense", "undo"])
def test_a_copy_has_the_rules_that_the_campaign_last_saw(line):
    Table(write("g.yaml", game(1)), "hit")
    write("g.yaml", game(2))
    rules("campaign", line, "test.campaign")
    assert copied_away().play("hit").results == {"bonus": 2}


def test_a_copy_has_what_the_screen_has_just_saved():
    Table("resumao")
    screen = Screen()
    for turns in ("4", "9"):
        assert screen.send("ruling", "torch_turns", {"value": turns}, "save")["done"]
    copied_away()
    rules("campaign write-rules away/test.campaign")
    assert Path("away/test-house.yaml").read_text() == Path("test-house.yaml").read_text()
    assert "9" in Path("away/test-house.yaml").read_text()


def test_a_campaign_that_is_not_open_takes_in_what_is_saved_beside_it():
    Table(write("casa.yaml", "extends: resumao"))
    assert Screen("casa.yaml").send("ruling", "torch_turns", {"value": "9"}, "save")["done"]
    copy = copied_away()
    copy.play("add ana hp=1 ac=10", "gear ana torches")
    assert copy.sheet("torches")["burns"] == 9


def test_taking_in_an_edit_is_no_command_and_undo_does_not_take_it_back():
    table = Table(write("g.yaml", game(1)), "hit")
    revision = table.status["revision"]
    write("g.yaml", game(2))
    assert table.status["revision"] == revision
    table.play("hit")
    os.remove("g.yaml")
    assert table.play("undo 2", "hit").results == {"bonus": 2}


def test_undo_to_what_the_latest_rules_have_no_place_for_takes_the_rules_of_then():
    table = Table(write("g.yaml", game(1, "{hp: integer, luck: {type: integer, default: 0}}")), "add ana hp=1 luck=2")
    write("g.yaml", game(2))
    table.play("ruleset --force")
    os.remove("g.yaml")
    assert table.play("undo", "hit").results == {"bonus": 1} and table.sheet("ana")["luck"] == 2


FILES = {
    "regras/casa.yaml": "# Minha, com acentuação\nextends: [../base.yaml, extra.yaml]\nbestiary: bichos/b.yaml\n",
    "regras/extra.yaml": "extends: resumao\nadd: {conditions.wet: {}}\n",
    "regras/bichos/b.yaml": "creatures: {rat: {hp: 1, ac: 9}}\n",
    "base.yaml": "extends: resumao\nadd: {conditions.dry: {}}\n",
}


@pytest.mark.parametrize("gone", [list(FILES), ["regras/bichos/b.yaml"]])
def test_rule_files_that_are_gone_are_written_out_again(gone):
    for name, text in FILES.items():
        write(name, text)
    table = Table("regras/casa.yaml")
    for name in gone:
        os.remove(name)
    assert "`write-rules`" in table.play("status").text()
    assert rules("campaign write-rules test.campaign").out.count("Wrote") == len(gone)
    assert {name: Path(name).read_text("utf-8") for name in FILES} == FILES
    assert Table.at("test.campaign").status["warnings"] == []


def test_writing_the_rules_overwrites_nothing_and_asks_before_leaving_the_folder():
    os.mkdir("mesa")
    Table(write("g.yaml", game(1)), path="mesa/a.campaign")
    write("g.yaml", "broken: [")
    assert "rename that file" in rules("campaign write-rules mesa/a.campaign").err
    assert Path("g.yaml").read_text() == "broken: ["
    os.remove("g.yaml")
    assert rules("campaign write-rules mesa/a.campaign").status == 3 and not Path("g.yaml").exists()
    assert rules("campaign write-rules mesa/a.campaign --force").status == 0 and Path("g.yaml").read_text() == game(1)


def test_the_page_offers_to_write_out_a_rule_file_that_is_gone():
    Table(write("g.yaml", game(1)))
    os.remove("g.yaml")
    screen = Screen()
    assert "Write it out again" in screen.text()
    assert screen.send("write_rules", route="file")["done"] and Path("g.yaml").read_text() == game(1)


def test_an_import_does_not_start_a_file_in_place_of_a_campaigns_lost_rules():
    Table(write("casa.yaml", "extends: resumao\nrulings: {torch_turns: 9}"))
    os.remove("casa.yaml")
    ran = rules("import --into casa.yaml --ruleset resumao", write("t.csv", "1,a\n2,b"))
    assert "write-rules" in ran.err and not Path("casa.yaml").exists()

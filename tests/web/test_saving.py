"""Saving a house rule: it is found again, leaves nothing behind, and gets past a program that holds the file."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from arbitro.files.writing import replace_file
from conftest import Table, write
from screens import Screen

pytestmark = pytest.mark.usefixtures("folder")
KILLED_SAVE = """
import os
from arbitro.files.writing import replace_file
os.replace = lambda *_: os._exit(1)
replace_file("casa.yaml", "new")
"""


def drafts():
    return [name for name in os.listdir() if name.endswith(".draft")]


def change_a_ruling(screen, query, name, value):
    version = screen.web.get(f"/part/stamp?{query}").json["stamp"].split("-")[1]
    body = {"form": "ruling", "about": name, "fields": {"value": value}, "rules": int(version)}
    assert screen.web.post(f"/part/save?{query}", json=body).json["done"]


@pytest.mark.parametrize("game", ["resumao", "rulesets/resumao.yaml"])
@pytest.mark.parametrize("first_language", ["en", "pt"])
def test_a_game_that_is_read_again_has_the_house_rule_made_for_it(game, first_language):
    before = set(Path().rglob("*.yaml"))
    change_a_ruling(Screen("resumao", at_home=True), f"open={game}&lang={first_language}", "torch_turns", "4")
    (made,) = set(Path().rglob("*.yaml")) - before
    write(made, re.sub("(extends: .*)", r"\1  # the game", made.read_text("utf-8")))
    screen = Screen("resumao", at_home=True)
    assert "There are none yet" not in screen.text(f"open={game}&show=changes")
    change_a_ruling(screen, f"open={game}", "torch_turns", "5")
    (made,) = set(Path().rglob("*.yaml")) - before
    assert made.read_text("utf-8").endswith(": 5\n")


def test_the_home_page_starts_a_campaign_under_the_house_rule_made_for_its_game():
    screen = Screen("resumao", at_home=True)
    write("resumao-house.yaml", "extends: hora-do-combate\n")
    change_a_ruling(screen, "open=resumao", "torch_turns", "4")
    assert "With your house rules, in resumao-house-2.yaml" in screen.text()
    assert '<option value="resumao-house-2.yaml" selected' in screen.web.get("/").text


def test_the_draft_of_a_killed_save_goes_with_the_next_save():
    write("casa.yaml", "old")
    subprocess.run([sys.executable, "-c", KILLED_SAVE])
    assert drafts() and Path("casa.yaml").read_text() == "old"
    replace_file("casa.yaml", "newer")
    assert not drafts()


def test_an_old_draft_goes_when_a_campaign_is_opened_and_a_fresh_one_stays():
    Table("resumao")
    os.utime(write("casa.yaml.0123abcd.draft", ""), (0, 0))
    os.utime(write("my novel.draft", ""), (0, 0))
    write("other.yaml.0123abcd.draft", "")
    Table.at("test.campaign")
    assert sorted(drafts()) == ["my novel.draft", "other.yaml.0123abcd.draft"]


def test_a_file_that_another_program_has_open_is_saved(monkeypatch):
    def as_windows_does(*_):
        raise PermissionError(13, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", as_windows_does)
    with open(write("casa.yaml", "a longer old text")):
        replace_file("casa.yaml", "new")
    assert Path("casa.yaml").read_text() == "new" and not drafts()


def test_a_large_pasted_table_is_saved():
    table = Table("resumao")
    results = [{"range": [number, number], "text": f"find {number}", "img": "x" * 5000} for number in range(1, 101)]
    pasted = json.dumps({"name": "Finds", "formula": "1d100", "results": results})
    assert Screen().send("paste", "", {"name": "finds", "pasted": pasted}, "save")["done"]
    assert table.play("finds --dice 77").outcome == "find 77"

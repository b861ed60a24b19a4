"""An earlier entry is amended, and the later ones are played again on their own dice."""

import shutil

import arbitro
import pytest
from conftest import ROOT, Table, faces, write
from screens import Screen, boxes, id_of

pytestmark = pytest.mark.usefixtures("folder")
DUEL = "add Ana hp=20 ac=10 damage=1d8 side=party", "add 2 orc hp=6 ac=10 damage=1d6"


def hit_points(table):
    return [table.sheet(name)["hp"] for name in ("ana", "orc1", "orc2")]


def test_later_entries_keep_their_dice_and_one_undo_takes_all_back():
    table = Table("resumao", *DUEL, "attack ana orc1 --dice 9,4", "note a pause", "attack orc2 ana --dice 15,2")
    rolled = faces(table.play("attack ana orc2 --seed 7"))
    before, orc2 = table.state, table.sheet("orc2")["hp"]
    reply = table.play("amend --entry 3 mod=1")
    assert hit_points(table) == [18, 2, orc2]
    assert [entry["amends"] for entry in reply.json()["replayed"]] == [5, 6]
    assert [die["face"] for die in reply.json()["replayed"][1]["dice"]] == rolled
    after = table.state
    assert table.play("undo") and table.state == before
    assert table.play("redo") and table.state == after


def test_an_amendment_is_as_if_it_had_been_played_so():
    later = (
        "add wolf hp=1d8 ac=9 --dice 5",
        "attack wolf orc2 --dice 15,2",
        "gear wolf rope",
        "hand rope ana",
        "pass 1 turn",
    )
    amended = Table("resumao", *DUEL, "attack ana orc1 --dice 15,3", *later, "amend --entry 3 target=orc2")
    assert amended.state == Table("resumao", *DUEL, "attack ana orc2 --dice 15,3", *later, path="b.campaign").state


def test_what_stands_in_the_way_is_named_and_nothing_changes():
    table = Table("resumao", *DUEL, "attack ana orc1 --dice 9,8", "attack orc1 ana --dice 15,3")
    before = [*table.campaign.export()]
    with pytest.raises(arbitro.Refused, match=r"Entry 4 \(attack orc1 ana --dice 15,3\) cannot be played again"):
        table.play("amend --entry 3 mod=1")
    assert [*table.campaign.export()] == before
    table.play("amend --entry 3 mod=1 --force")
    assert hit_points(table) == [17, -2, 6]


def test_an_entry_under_other_rules_stands_in_the_way():
    table = Table(write("casa.yaml", "extends: resumao"), *DUEL, "attack ana orc1 --dice 9", "hurt ana 1")
    write("casa.yaml", "extends: resumao\nrulings: {torch_turns: 9}")
    with pytest.raises(arbitro.BadCall, match="Entry 4 .* the rules have changed since"):
        table.play("amend --entry 3 mod=1")


def test_an_entry_is_amended_twice_and_so_is_one_that_was_played_again():
    table = Table("resumao", *DUEL, "attack ana orc1 --dice 9,2", "attack ana orc2 --dice 9,3")
    first = table.play("amend --entry 3 mod=1").json()
    table.play(f"amend --entry {first['replayed'][0]['number']} mod=1")
    assert hit_points(table) == [20, 4, 3]
    table.play(f"amend --entry {first['number']} mod=")
    assert hit_points(table) == [20, 6, 3]
    with pytest.raises(arbitro.BadCall, match="amended or undone; it is now entry 8"):
        table.play("amend --entry 3 mod=2")


@pytest.mark.parametrize(
    ("line", "correction", "told"),
    [
        ("next --dice 6,1", ["1", "6"], "Round 1 · foes"),
        ("pass 2 turn --force --dice 4", ["1"], "encounter"),
        ("add 2 rat hp=1d4 ac=9 --dice 1,2", ["3 4"], "rat2 joins foes, HP 4"),
    ],
)
def test_dice_are_corrected_on_the_page_and_until_then_nothing_is_undone(line, correction, told):
    table, screen = Table("resumao", *DUEL, "fight"), Screen()
    number, before = table.play(line).json()["number"], table.state
    asked = screen.send("amend", str(number), {"correct": "true"})
    assert len(boxes(asked)) == len(correction) and table.state == before
    assert screen.throw(asked, *correction, rest=True)["done"]
    assert told in " ".join(table.play("log 1").text().split())


def test_an_earlier_action_is_amended_on_the_page():
    table, screen = Table("resumao", *DUEL, "attack ana orc1 --dice 15,3", "attack orc2 ana --dice 15,2"), Screen()
    assert "show=amend:3" in screen.web.get("/").text
    assert "The entry after it is played again" in screen.panel("show=amend:3")
    roles = {"role:actor": "#" + id_of(table, "ana"), "role:target": "#" + id_of(table, "orc2")}
    assert screen.send("amend", "3", roles)["done"] and hit_points(table) == [18, 6, 3]
    assert screen.send("undo_to", "2", force=True)["done"] and len(table.status["sides"]) == 1


def test_a_new_die_of_a_later_entry_is_asked_for():
    table, screen = Table("resumao", *DUEL, "ability_check ana ability=str --dice 1"), Screen()
    table.play("attack ana orc1 --dice 15,6", "attack ana orc2 --dice 9")
    asked = screen.line("amend --entry 5 mod=1")
    assert boxes(asked) == ["Ana → orc2, attack d8 damage"]
    assert screen.throw(asked, "2")["done"] and hit_points(table) == [20, 0, 4]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_stored_log_shows_undoes_and_redoes(folder, number):
    table = Table.at(shutil.copy(ROOT / f"tests/fixtures/format-{number}.campaign", "test.campaign"))
    shown, before = table.play("log 99").text(), table.status
    assert "Campaign starts here".lower() in Screen().text().lower()
    undone = table.play("undo 99").json()["lines"]
    assert table.status["sides"] == [] and len(undone) > 3
    table.play("redo 99", "undo")  # Each fixture has one command undone.
    assert (table.play("log 99").text(), table.status["sides"]) == (shown, before["sides"])


def test_an_entry_of_format_3_is_amended_from_its_stored_command(folder):
    """The fixture has a group's attack, an amendment with an entry after it, and rules that were edited twice."""
    table = Table.at(shutil.copy(ROOT / "tests/fixtures/format-3.campaign", "test.campaign"))
    assert hit_points(table) == [15, 2, 6]
    assert "Ana → orc1, attack: HIT" in table.campaign.run("log", player="Ana").text()
    table.play("amend --entry 7 target=orc2")
    assert hit_points(table) == [15, 6, 2] and table.play("gear ana torches") and table.sheet("torches")["burns"] == 9


def test_later_newcomers_keep_their_dice_and_their_wounds_under_new_numbers():
    table = Table("resumao", "add 1d4 rat hp=4 ac=9 --dice 2", "add 2 rat hp=1d20 ac=9 --dice 3,20", "hurt rat4 5")
    table.play("conceal rat3 rat4", "amend --entry 1 --dice 3")
    assert [table.sheet(f"rat{number}")["hp"] for number in range(1, 6)] == [4, 4, 4, 3, 15]


def test_no_die_is_asked_for_an_amendment_that_cannot_be_made():
    Table("resumao", *DUEL, "attack ana orc1 --dice 9", "hurt orc1 5", "attack orc1 ana --dice 2")
    asked = Screen().line("amend --entry 3 mod=1")
    assert "Entry 5 of the log cannot be played again" in asked["dialog"] and not boxes(asked)


def test_the_page_says_what_was_amended_and_what_was_shown():
    table, screen = Table("resumao", *DUEL, "reaction --dice 1,1", "hurt ana 1", "amend --entry 3 --dice 6,6"), Screen()
    assert "(amended)" in screen.text() and "(played again)" in screen.text() and "Show the roll" in screen.text()
    assert screen.send("show", "5")["done"]
    assert "(amended, shown to the players)" in screen.text() and "Show the roll" not in screen.text()
    with pytest.raises(arbitro.BadCall, match="shown already"):
        table.play("reveal 5")

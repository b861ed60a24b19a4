"""What a command stores follows what it changed, and a crowd can fight."""

import json
import os
import shutil

import arbitro
import pytest
from arbitro.campaign.store.patches import patch_between, patched
from conftest import ROOT, Table, write
from hypothesis import given
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("folder")


def stored(table):
    return len([*table.campaign.export()][-2])


@pytest.mark.parametrize("line", ["next", "add imp hp=1", "gear orc1 rope", "remove orc9", "order orc3 after orc8"])
def test_a_small_command_stores_as_much_in_a_crowd_as_in_a_band(line):
    sizes = []
    for count in (12, 200):
        table = Table("hora-do-combate", f"add {count} orc hp=5", "fight foes=9", path=f"{count}.campaign")
        table.play(line)
        sizes.append(stored(table))
    assert sizes[1] < 1.5 * sizes[0]


def test_a_thousand_creatures_fight():
    table = Table("hora-do-combate", "add 500 elf hp=9 side=elves", "add 500 orc hp=9", "mount orc1 orc2")
    assert len(table.play("fight --seed 1").json()["fight"]["order"]) == 999
    assert len(table.play("attack elves --force --seed 1").json()["trace"]) >= 500


def test_the_log_has_each_order_as_it_was_shown():
    table = Table("hora-do-combate", "add 12 orc hp=5")
    lines = ["fight", "next", "note x", "order orc3", "remove orc4", *["next"] * 12, "end", "fight", "next"]
    shown = [table.play(line).json()["fight"] for line in lines]
    table.play("undo 4", "redo 3")
    assert [entry["fight"] for entry in table.play("log 99").json()["entries"][1:]] == shown[:-1]


VALUES = st.recursive(
    st.integers(0, 3) | st.none(),
    lambda inner: st.lists(inner, max_size=14) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=40,
)
ROWS = st.dictionaries(st.sampled_from("xy"), st.fixed_dictionaries({"a": VALUES, "b": st.lists(st.integers(0, 9))}))


@given(ROWS, ROWS)
def test_a_patch_leads_both_ways(before, after):
    patch = json.loads(json.dumps(patch_between(before, after)))
    assert (patched(before, patch, 1), patched(after, patch, 0)) == (after, before)


def test_a_campaign_of_format_2(folder):
    """The fixture stops in mid-round, with a go put off, a condition that lasts a go, and one command undone."""
    table = Table("hora-do-combate")
    table.campaign = arbitro.Campaign(shutil.copy(ROOT / "tests/fixtures/format-2.campaign", folder), cache=True)
    assert table.turn == (1, "orc1", "go") and "dazed (1 go)" in table.play("status").text()
    table.play("redo")
    assert table.turn == (1, "Lia", "go")
    copy = arbitro.Campaign.from_export("copy.campaign", write("a.yaml", "\n".join(table.campaign.export())))
    assert copy.run("log").text() == table.play("log").text() and "(then orc1; orc2;" in copy.run("log").text()
    assert table.play("undo 99", "status").json()["sides"] == []


def test_an_edit_of_the_rules_stores_only_what_changed():
    write("beasts.yaml", "creatures:\n" + "".join(f"  beast{number}: {{hp: 3, ac: 9}}\n" for number in range(200)))
    house_rule = "extends: resumao\nbestiary: beasts.yaml\nrulings: {{torch_turns: {}}}"
    table = Table(write("casa.yaml", house_rule.format(1)), "add Ana hp=5 ac=9")
    before = os.path.getsize("test.campaign")
    for turns in (20, 300, 4000, 50000):
        write("casa.yaml", house_rule.format(turns))
        table.play("note edited")
    assert os.path.getsize("test.campaign") - before < 10_000
    export = write("a.yaml", "\n".join(table.campaign.export()))
    os.remove("casa.yaml")
    arbitro.Campaign.from_export("copy.campaign", export)
    for path in ("test.campaign", "copy.campaign"):
        stranded = Table.at(path)
        stranded.play("gear ana torches", "add beast199")
        assert stranded.sheet("torches")["burns"] == 50000

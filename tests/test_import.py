import json
from pathlib import Path

import arbitro
import pytest
from conftest import rules, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

pytestmark = pytest.mark.usefixtures("folder")


def imported(name, text, options=""):
    """The tables, once they are known to load, and what was said of them."""
    ran = rules(f"import {write(name, text)} {options}")
    assert ran.status == 0, ran.err
    arbitro.loads(ran.out)
    return YAML(typ="base").load(ran.out)["tables"], ran.err


def foundry(formula, *results):
    return json.dumps({"name": "T", "formula": formula, "results": results}, indent=1)


ABC = {"1-2": "a", "3": "b", "4-6": "c"}
FORMS = {
    "commas": ("t.csv", "d6,Result\n1-2,a\n3,b\n4-6,c\n", "1d6", ABC),
    "semicolons, a title, empty rows": ("t.csv", "T;\n;\nDado;Texto\n1–2;a\n\n3;b\n4 a 6;c;;\n", "1d6", ABC),
    "tabs, no header": ("t.txt", "1-2\ta\n3\tb\n4-6\tc", "1d6", ABC),
    "an empty first column": ("t.csv", ",1-2,a\n,3.0,b\n,'4-6,c", "1d6", ABC),
    "the numbers last": ("t.csv", "Result,Roll\na,1-2\nb,3\nc,4-6", "1d6", ABC),
    "from and to": ("t.csv", "min,max,text\n1,2,a\n3,3,b\n4,6,c", "1d6", ABC),
    "weights": ("t.csv", "Item;Peso\na;2\nb;1\nc;3", "1d6", ABC),
    "headings again after a page": ("t.csv", "d6,R\n1-2,a\n3,b\nd6,R\n4-6,c", "1d6", ABC),
    "markdown": ("t.md", "Prose.\n\n| d6 | R |\n|--|--|\n| 1-2 | *a* |\n|3|[b](x)|\n|4–6|c|\n\nMore.", "1d6", ABC),
    "pasted": ("t.txt", "d6 R\n1-2. a\n3) b\n4–6 – c", "1d6", ABC),
    "numbers on lines of their own": ("t.txt", "1-2\na\n3\nb\n4-6\nc", "1d6", ABC),
    "percentile": ("t.csv", "01-05,a\n06-95,b\n96-00,c", "1d100", {"1-5": "a", "6-95": "b", "96-100": "c"}),
    "from 00": ("t.csv", "00-49,a\n50-99,b", "1d100", {"1-49,100": "a", "50-99": "b"}),
    "percentages": ("t.csv", "30%,a\n70%,b", "1d100", {"1-30": "a", "31-100": "b"}),
    "open above": ("t.csv", "1-10,a\n11+,b", "1d12", {"1-10": "a", "11 or more": "b"}),
    "open at both ends": ("t.txt", "6- a\n7-9 b\n10+ c", "2d6", {"6 or less": "a", "7-9": "b", "10 or more": "c"}),
    "3d6": ("t.csv", "3-10,a\n11-18,b", "3d6", {"3-10": "a", "11-18": "b"}),
    "a die in the heading": ("t.csv", "d12+d8,R\n2-9,a\n10-20,b", "1d12+1d8", {"2-9": "a", "10-20": "b"}),
    "d66": ("t.csv", "d66,R\n11-36,a\n41-66,b", "1d6 * 10 + 1d6", {"11-36": "a", "41-66": "b"}),
    "printed in two columns": ("t.csv", "d4,R,d4,R\n1,a,3,c\n2,b,4,d", "1d4", dict(zip("1234", "abcd", strict=True))),
    "pasted from two columns": ("t.txt", "1 w 3 y\n2 x 4 z", "1d4", dict(zip("1234", "wxyz", strict=True))),
    "wrapped": ("t.txt", "1 a long\nrow\n2 b and\nmore", "1d2", {"1": "a long row", "2": "b and more"}),
    "several columns": (
        "t.csv",
        "d2,Who,Number,Mood\n1,orcs,2d4,sad\n2,elf,,",
        "1d2",
        {"1": "2d4 orcs; Mood: sad", "2": "elf"},
    ),
    "a product in markdown": (
        "t.md",
        "|d2|R|\n|-|-|\n|1|x 1d6*10, 2d6*5|\n|2|[[a|b]]|\n{.gray}",
        "1d2",
        {"1": "x 1d6*10, 2d6*5", "2": "b"},
    ),
    "across the page": ("t.md", "|1-2|3|4-6|\n|-|-|-|\n|a|b|c|", "1d6", ABC),
    "another die in the title": ("t.txt", "Wanderers (1d4 hours)\n1-2 a\n3 b\n4-6 c", "1d6", ABC),
    "rows that start like ranges": (
        "t.txt",
        "1 -2 to saves\n2 a 10 foot pole",
        "1d2",
        {"1": "-2 to saves", "2": "a 10 foot pole"},
    ),
    "a bare thousands comma": ("t.csv", "1,some 1,000 gp\n2,b", "1d2", {"1": "some 1,000 gp", "2": "b"}),
    "no numbers": ("t.txt", "Names:\nAna, the bold\n\n- Bia\n", None, ["Ana, the bold", "Bia"]),
    "foundry, one side too large": (
        "t.json",
        foundry(
            "1d3", {"range": [1, 1], "text": "<p>A &amp; [[/r 1d6]]</p>"}, {"range": [2, 2], "name": "@UUID[x]{B}"}
        ),
        "1d2",
        {"1": "A & [[1d6]]", "2": "B"},
    ),
}


@pytest.mark.parametrize(("name", "text", "roll", "rows"), FORMS.values(), ids=FORMS)
def test_a_table_as_people_hold_it(name, text, roll, rows):
    tables, said = imported(name, text, "--name x")
    assert (list(tables), tables["x"].get("roll"), tables["x"]["rows"]) == (["x"], roll, rows)
    assert (roll or "no numbers") in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding(encoding):
    Path("t.csv").write_bytes("d2;Ação\r\n1;dragão\r\n2;maçã – podre\r\n".encode(encoding))
    assert arbitro.loads(rules("import t.csv").out).eval("t", dice=[2]).outcome == "maçã – podre"


def test_a_times_sign_is_not_taken_for_another_encoding():
    text = "d2 Loot\n1 a big old chest in the dark corner of the room holds\n2 3d6×100 gp\n"
    assert "3d6×100" in str(imported("t.txt", text)[0])


@pytest.mark.parametrize(
    "text", ["Room #3: flooded", "null", "- no", "*a", '"Run!" he cries', "2-3", "1,000", "a: b:", "{x}", "[y]", "!z"]
)
def test_a_row_stays_the_text_that_it_was(text):
    ran = rules("import", write("t.tsv", f"1\t{text}\n2\tother"))
    assert arbitro.loads(ran.out).eval("t", dice=[1]).outcome == text and "warning" not in ran.err


def test_dice_in_mid_text_are_listed_and_rolled_on_request():
    text = "1,2d4 rats with 1d6 x 10 coins\n2,none"
    assert "1d6 x 10 (line 1)" in imported("t.csv", text)[1]
    assert imported("t.csv", text)[0]["t"]["rows"]["1"] == "2d4 rats with 1d6 x 10 coins"
    assert imported("t.csv", text, "--roll-dice")[0]["t"]["rows"]["1"] == "2d4 rats with [[1d6 x 10]] coins"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.md", "# Loot\n\n|d2|R|\n|-|-|\n|1|[[Old gems]]|\n|2|b|\n\n## Old gems\n\n1. c\n1. d\n"),
        ("p.txt", "Loot\n1 [[Old gems]]\n2 b\n\nOld gems\n1 c\n2 d\n"),
        ("p.csv", "Loot,\n1,[[Old gems]]\n2,b\n,\nOld gems,\n1,c\n2,d\n"),
    ],
)
def test_several_tables_in_a_page(name, text):
    assert arbitro.loads(rules("import", write(name, text)).out).eval("loot", dice=[1, 2]).text().startswith("d\n")
    assert list(imported(name, text, "--name old_gems")[0]) == ["old_gems"]


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("t.csv", "1,a\n2,b\n5-6,c", 3, "no row for 3-4"),
        ("t.csv", "d20,R\n1-5,a\n6-12,b", 3, "no row for 13-20"),
        ("t.csv", "1-3,a\n3-6,b", 2, 'overlaps "1-3", on line 1'),
        ("t.txt", "1 a\n2 b\n2 c\n3 d", 3, "overlaps"),
        ("t.csv", "1,a\n2,b\nx3,c", 3, "cannot be read"),
        ("t.csv", "d6;R\n02/jan;a\n3;b\n4;c", 2, "made a date"),
        ("t.csv", "d6;R\n01/mar;a\n04/jun;b", 2, "made a date"),
        ("t.csv", "1,a\n6-2,b", 2, "backwards"),
        ("t.csv", "1,a\n2,\n3,c", 2, "no text"),
        ("t.md", "|d2|R|\n|-|-|\n|1|a|b|\n|2|c|", 3, "more cells"),
        ("t.json", foundry("1d4", {"range": [1, 1], "text": "a"}, {"range": [3, 4], "text": "b"}), 13, "no row for 2"),
        ("t.json", '{"name":\n', 2, "JSON"),
        ("t.csv", "\n", 1, "no table"),
    ],
)
def test_a_fault_is_named_with_its_line_and_nothing_is_written(name, text, line, words):
    ran = rules("import", write(name, text), "--into", write("casa.yaml", "extends: resumao\n"))
    assert (ran.status, ran.out) == (1, "") and ran.err.startswith(f"{name}:{line}:") and words in ran.err
    assert Path("casa.yaml").read_text() == "extends: resumao\n"


@pytest.mark.parametrize(
    "before",
    [
        "# Mine\r\nextends: resumao  # base\r\nadd:\r\n    conditions.wet:   # why\r\n\r\n# Next\r\nrulings: {}\r\n",
        "extends: resumao\n# The end",
        "extends: resumao\nadd: {}\n",
        "extends: resumao\nadd:\n",
        "name: G\ntables:\n  old:\n    rows: [a]\n# Last\n",
    ],
)
def test_into_adds_to_a_file_and_keeps_the_rest(before):
    Path("casa.yaml").write_bytes(before.encode())
    assert rules("import", write("t.csv", "1,a\n2,b"), "--into", "casa.yaml").status == 0
    after = Path("casa.yaml").read_bytes().decode()
    remaining = iter(after.splitlines())
    assert all(line.removesuffix(" {}") in remaining or line == "rulings: {}" for line in before.splitlines())
    assert after.count("\r\n") == after.count("\n") * ("\r" in before)
    assert arbitro.load("casa.yaml").eval("t", dice=[2]).outcome == "b"
    assert "--name" in rules("import t.csv --into casa.yaml").err and Path("casa.yaml").read_bytes().decode() == after


def test_a_column_of_ranges_for_each_terrain_gives_a_table_each():
    tables = imported("t.csv", "Forest,Swamp,Result\n1-2,1,a\n3-6,-,b\n-,2-4,c")[0]
    assert {name: table["rows"] for name, table in tables.items()} == {
        "forest": {"1-2": "a", "3-6": "b"},
        "swamp": {"1": "a", "2-4": "c"},
    }


def test_a_spreadsheet_warns_of_what_it_leaves_out_or_may_misread():
    ran = rules("import", write("m.csv", "name,hp,ac,damage,alignment\norc,1,2,2-8,evil"), "--ruleset", "resumao")
    assert ran.status == 0 and "write 2d4" in ran.err and '"alignment"' in ran.err and "evil" not in ran.out


@pytest.mark.parametrize("name", ["attack", "ataque", "undead", "it"])
def test_into_never_breaks_or_replaces_a_rule(name):
    base = "examples/house-rules/wandering-monsters.yaml"
    ran = rules("import", write("t.csv", "1,a\n2,b"), "--name", name, "--ruleset", base, "--into", "casa.yaml")
    assert ran.status == 1 and not Path("casa.yaml").exists()


def test_a_spreadsheet_of_creatures_becomes_a_bestiary():
    write(
        "m.csv",
        'Meus\nNome;HP;CA;rotina;equipamento;notas\nOrc;7;13;1d3/1d6;espada, escudo;"odeia: sol #1"\nRato;1;11;-\n',
    )
    assert rules("import m.csv --ruleset resumao --into m.yaml").status == 0
    campaign = arbitro.Campaign.new("c.campaign", write("casa.yaml", "extends: resumao\nbestiary: m.yaml"))
    campaign.run("add orc")
    sheet = campaign.run("sheet orc").json()["sheet"]
    assert (sheet["fields"]["hp"], sheet["fields"]["notes"], sheet["derived"]["attacks_in_all"]) == (
        7,
        "odeia: sol #1",
        2,
    )


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("name,hp,ac,moralee\norc,1,2,3", "1:12", '"morale"'),
        ("name,hp,ac\norc,many,2", "2:5", "many"),
        ("name,hp,ac\norc,1,2\nOrc,1,2", "3:1", "line 2"),
        ("name,hp,ac\norc,1,2,3", "2:9", "no heading"),
    ],
)
def test_a_fault_in_a_spreadsheet_is_shown_in_it(text, place, words):
    ran = rules("import", write("m.csv", text), "--ruleset", "resumao")
    assert ran.status == 1 and ran.err.startswith(f"m.csv:{place}:") and words in ran.err


@settings(max_examples=150, phases=[Phase.generate])
@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 40),
    st.integers(0, 6),
    st.sampled_from(["", "\n", "\n\n", ",", ";", "|", "0", "00", "-", '"', "%", "d6", "\n1 ", "[[", "+", "\t", "# "]),
)
def test_a_damaged_file_gives_a_table_or_a_clean_error(form, at, length, piece):
    name, text, *_ = form
    ran = rules("import", write(name, text[:at] + piece + text[at + length :]))
    assert arbitro.loads(ran.out) if ran.status == 0 else ran.err.startswith(name)

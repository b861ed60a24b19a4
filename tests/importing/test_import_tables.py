"""Tables as people hold them, through `rules import`."""

from pathlib import Path

import arbitro
import pytest
from conftest import rules, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from imports import chances, imported, refused

pytestmark = pytest.mark.usefixtures("folder")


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
    "html": (
        "t.txt",
        "<table><tr><th>d6<th>R<tr><td>1-2<td>a<tr><th>3<td><p>b<tr><td>4&ndash;6<td>c",
        "1d6",
        ABC,
    ),
    "html rows alone": ("t.html", "<tr><td>1-2</td><td>a</td></tr><tr><td>3<td>b<tr><td>4-6<td>c</tr>", "1d6", ABC),
    "html with a footnote": (
        "t.html",
        "<table><tr><td>1<sup>2</sup><td>a<br>b<tr><td>2<td>5<sup>1</sup><tfoot><tr><td colspan=2>1 rare</table>",
        "1d2",
        {"1": "a b", "2": "5¹"},
    ),
    "html with a cell over two rows": (
        "t.md",
        "<table>\n\n    <tr><td>1</td><td rowspan=2>a</td></tr>\n\n<tr><td>2</td></tr></table>",
        "1d2",
        {"1": "a", "2": "a"},
    ),
    "html in a table that lays out the page": (
        "t.html",
        "<table><tr><td>Menu<td><table><tr><td>1-2<td>a<tr><td>3<td>b<tr><td>4-6<td>c</table></table>",
        "1d6",
        ABC,
    ),
    "a spreadsheet saved as html": (
        "t.html",
        "<table><thead><tr><th><th>A<th>B<tbody><tr><th>1<td>Loot<td><tr><th>2<td>d6<td>R"
        "<tr><th>3<td>1-2<td>a<tr><th>4<td>3<td>b<tr><th>5<td>4-6<td>c<tr><th>6<td><td></table>",
        "1d6",
        ABC,
    ),
    "a grid with long cells": (
        "t.rst",
        "+----+------+\n| d2 | R    |\n+====+======+\n| 1  | a    |\n|    | long |\n+----+------+\n"
        "| 2  | b | c|\n+----+------+",
        "1d2",
        {"1": "a long", "2": "b | c"},
    ),
    "a box": ("t.txt", "┌───┬─┐\n│d6 │R│\n├───┼─┤\n│1-2│a│\n│3  │b│\n│4-6│c│\n└───┴─┘", "1d6", ABC),
    "org": ("t.org", "| d6 | R |\n|----+---|\n| 1-2 | a |\n| 3 | b |\n| 4-6 | c |", "1d6", ABC),
    "bars with no rule": ("t.txt", "| 1-2 | a |\n| 3 | b |\n| 4-6 | c |", "1d6", ABC),
    "between rules": ("t.rst", "===  ==\nd6   R\n===  ==\n1-2  a\n3    b\n4-6  c\n===  ==", "1d6", ABC),
    "pandoc with long cells": (
        "t.md",
        "--------\nd2  R\n--  ----\n1   a\n    long\n\n2   b\n--------\n",
        "1d2",
        {"1": "a long", "2": "b"},
    ),
    "headings below an empty header": ("t.md", "| | |\n|-|-|\n|**d6**|R|\n|1-2|a|\n|3|b|\n|4-6|c|", "1d6", ABC),
    "in an item of a list": ("t.md", "- Loot\n\n  |d6|R|\n  |-|-|\n  |1-2|a|\n  |3|b|\n  |4-6|c|", "1d6", ABC),
    "the numbers last, with no header": ("t.csv", "a,1-2\nb,3\nc,4-6", "1d6", ABC),
    "the numbers last, pasted": ("t.txt", "a 1-2\nb 3\nc 4-6", "1d6", ABC),
    "the die in a longer heading": ("t.csv", "Who,Roll (d6)\na,1-2\nb,3\nc,4-6", "1d6", ABC),
    "a column of row numbers": ("t.csv", ",d6,R\n0,1-2,a\n1,3,b\n2,4-6,c", "1d6", ABC),
    "from and to last": ("t.csv", "text,min,max\na,1,2\nb,3,3\nc,4,6", "1d6", ABC),
    "numbers and text in one cell": ("t.csv", "1-2 a\n3 b\n4-6 c", "1d6", ABC),
    "across the page, with labels": ("t.csv", "d6,1-2,3,4-6\nResult,a,b,c", "1d6", ABC),
    "an unknown heading over a usual die": ("t.csv", "Luck,R\n1-2,a\n3,b\n4-6,c", "1d6", ABC),
    "the higher of two dice": ("t.csv", "2d6kh,R\n1-2,a\n3,b\n4-6,c", "2d6kh", ABC),
    "a list under two dice": ("t.txt", "2d2\na\nb\nc", "2d2", ["a", "b", "c"]),
    "decimal commas": ("t.csv", "12,5%;a\n87,5%;b", "1d8", {"1": "a", "2-8": "b"}),
    "percentages last": ("t.txt", "a (20%)\nb (80%)", "1d100", {"1-20": "a", "21-100": "b"}),
    "percentages pasted": ("t.txt", "20,0% a\n80,0% b", "1d100", {"1-20": "a", "21-100": "b"}),
    "counts": ("t.txt", "4 bats\n1d8 newts\n1 hag", None, ["4 bats", "1d8 newts", "1 hag"]),
    "counts after bullets": ("t.md", "- d6 rats\n- 5 bats\n- 2d4 newts", None, ["d6 rats", "5 bats", "2d4 newts"]),
    "sentences under a title": ("t.txt", "Rumours\nHe lies.\nShe knows.", None, ["He lies.", "She knows."]),
    "a list that mentions numbers": (
        "t.txt",
        "Sword +1\nOgre (HD 4, AC 14)\nMago(a)",
        None,
        ["Sword +1", "Ogre (HD 4, AC 14)", "Mago(a)"],
    ),
    "cells that end and start with digits": (
        "t.csv",
        "1,room 5,100\n2,room 6,200",
        "1d2",
        {"1": "room 5, 100", "2": "room 6, 200"},
    ),
    "a count before a sign": (
        "t.csv",
        "d2,Number,What\n1,2d4,+1 arrows\n2,3,100 gp",
        "1d2",
        {"1": "+1 arrows; Number: 2d4", "2": "100 gp; Number: 3"},
    ),
    "a count and a creature after other columns": (
        "t.csv",
        "CR,Lair,Monster,Number,d2\n2,fen,newts,1d3,1\n1/2,,hag,,2",
        "1d2",
        {"1": "1d3 newts; CR: 2; Lair: fen", "2": "hag; CR: 1/2"},
    ),
    "a count after a column of numbers": (
        "t.csv",
        "d2,HD,Who,Number\n1,2,newts,1d3\n2,4,hags,2",
        "1d2",
        {"1": "1d3 newts; HD: 2", "2": "2 hags; HD: 4"},
    ),
    "spaces in the first row, tabs in the others": (
        "t.txt",
        "Fen:\n1   A pit deals 1d2+1 damage.\n2\tb\n3\tc\n4\td",
        "1d4",
        {"1": "A pit deals 1d2+1 damage.", "2": "b", "3": "c", "4": "d"},
    ),
    "spaces in the first two rows": ("t.txt", "1 a\n2 b\n3\tc\n4\td", "1d4", dict(zip("1234", "abcd", strict=True))),
    "spaces in a middle row": ("t.txt", "1-2\ta\n3 b\n4-6\tc", "1d6", ABC),
    "spaces in the last row": ("t.csv", "1-2;a\n3;b\n4-6 c", "1d6", ABC),
    "another sign in the first row": ("t.txt", "1-2;a\n3\tb\n4-6\tc", "1d6", ABC),
    "one cell in the first row of html": (
        "t.html",
        "<table><tr><td>1-2 a<tr><td>3<td>b<tr><td>4-6<td>c</table>",
        "1d6",
        ABC,
    ),
    "spaces in the first and last rows of a d66": (
        "t.txt",
        "11-16 a\n21-36\tb\n41-56\tc\n61-66 d",
        "1d6 * 10 + 1d6",
        {"11-16": "a", "21-36": "b", "41-56": "c", "61-66": "d"},
    ),
    "a section's number above 3d6": ("t.txt", "1. Fen\n3-10\ta\n11-18\tb", "3d6", {"3-10": "a", "11-18": "b"}),
    "a series beside another column": (
        "t.csv",
        "d2,Day 1,Day 2,Sky\n1,a,b,c\n2,d,e,f",
        "1d2",
        {"1": "Day 1: a; Day 2: b; Sky: c", "2": "Day 1: d; Day 2: e; Sky: f"},
    ),
    "a title that starts with a number": ("t.txt", "6 Finds\n1-2\ta\n3\tb\n4-6\tc", "1d6", ABC),
    "dice in a sentence above": ("t.txt", "A fall deals 1d4+1 damage\n1-2 a\n3 b\n4-6 c", "1d6", ABC),
    "a larger die in a sentence above": ("t.csv", "The fog lasts 1d20 hours.\n1-2,a\n3,b\n4-6,c", "1d6", ABC),
    "damage at the end of a line above": ("t.txt", "Whoever falls takes 1d4+1\n1-2 a\n3 b\n4-6 c", "1d6", ABC),
    "a sentence whose die fits": ("t.txt", "Use 2d6kh at night.\n1-2 a\n3 b\n4-6 c", "2d6kh", ABC),
    "a sentence that says what to roll": ("t.txt", "Roll 1d4 and add Luck.\n1-2 a\n3 b\n4-6 c", "1d4", ABC),
    "a die in a title above a sentence": ("t.txt", "Fen (d4)\nIt lasts 1d8 days.\n1-2 a\n3 b\n4-6 c", "1d4", ABC),
    "counts below numbers on lines of their own": (
        "t.txt",
        "Fen\n\n01\n2 owls\n\n02\nd6 rats\n\n03–05\n2-8 newts in\na ditch\n\n06\n1 hag",
        "1d6",
        {"1": "2 owls", "2": "d6 rats", "3-5": "2-8 newts in a ditch", "6": "1 hag"},
    ),
    "empty lines between numbers and their texts": ("t.txt", "1-2\n\na\n\n3\n\nb\n\n4-6\n\nc", "1d6", ABC),
    "columns that a spreadsheet numbered": (
        "t.csv",
        "d2,Column 2,Column 3\n1,a,b\n2,c,d",
        "1d2",
        {"1": "a; Column 3: b", "2": "c; Column 3: d"},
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
    "text",
    ["Room #3: flooded", "null", "- no", "*a", '"Run!" he cries', "2-3", "1,000", "010", "a: b:", "{x}", "[y]", "!z"],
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
        ("t.csv", "Item,Chance\na,50%\nb,70%", 2, "add up to 120"),
        ("t.csv", "Chance;R\n20;a\n55;b\n100;c", 2, "more than a whole"),
        ("t.csv", "Chance;R\n0,2;a\n0,55;b\n1;c", 2, "more than a whole"),
        ("t.csv", "Chance,R\n.20,a\n.55,b\n1,c", 2, "more than a whole"),
        ("t.csv", "Land;Chance;R\nWood;70;a\nWood;30;b\nBog;40;c\nBog;60;d", 2, "more than a whole"),
        ("t.txt", "1. Who (roll 1d2):\n  A hag\n  A monk\n2. Why (roll 1d2):\n  Gold\n  Spite", 1, "list of its own"),
        ("t.csv", "Chance,R\n25,50%,a\n74,50%,b", 2, "cuts this percentage"),
        ("t.csv", "Chance;R\n25%;\n75%;", 2, "no text"),
        ("t.csv", "a,1-3,-\nb,4-6,1-2\nc,-,3-6", 1, "not all have a heading"),
        ("t.csv", "d4,1,2,3\n1,ash,elm,oak\n2-4,fir,yew,box", 1, "both dice in the corner"),
        ("t.txt", "2d3 1 2 3\n1 ash red elm oak\n2 a b c\n3 d e f", 1, "semicolon"),
        ("t.txt", "3 bats\n1 hag\n2 newts", 1, "how many"),
        ("t.txt", "1 hag\n2 bats\n1d6 newts", 1, "how many"),
        ("t.txt", "+---+---+\n| 1 | a |\n+---+   +\n| 2 |   |\n+---+---+", 3, "several rows"),
        ("t.html", "<table><tr><td>1<td>\n<table><tr><td>1<td>a</table></table>", 2, "inside another"),
        ("t.csv", "\n", 1, "no table"),
        ("t.txt", "1 newts 2d4\n2\tbats\t1d6\n3\trats\t1d8", 1, "not parted"),
        ("t.txt", "1\na\n2\nb\n3\n4 d\n5 e", 5, "no text"),
        ("t.txt", "1\n2 owls\n2\n3\n1 hag", 3, "no text"),
        ("t.txt", "d8 things in a fen.\n1-2 a\n3-4 b", 3, "no row for 5-8"),
        ("t.txt", "1 a\n3\tc\n4\td", 2, "no row for 2"),
        ("t.txt", "Roll 1d8 on this table.\n1-2 a\n3-4 b", 3, "no row for 5-8"),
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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Forest,Swamp,Result\n1-2,1,a\n3-6,-,b\n-,2-4,c"),
        ("t.csv", "Who,Forest,Swamp\na,1-2,1\nb,3-6,-\nc,-,2-4"),
        ("t.csv", "Forest,Who,Swamp\n1-2,a,1\n3-6,b,\n,c,2-4"),
        ("t.txt", "Who Forest Swamp\na 1-2 1\nb 3-6 —\nc — 2-4"),
        (
            "t.html",
            "<table><tr><th rowspan=2>Who<th colspan=2><tr><th>Forest<th>Swamp"
            "<tr><td>a<td>1-2<td>1<tr><td>b<td>3-6<td><tr><td>c<td><td>2-4</table>",
        ),
    ],
)
def test_a_column_of_ranges_for_each_terrain_gives_a_table_each(name, text):
    tables = imported(name, text)[0]
    assert {name: table["rows"] for name, table in tables.items()} == {
        "forest": {"1-2": "a", "3-6": "b"},
        "swamp": {"1": "a", "2-4": "c"},
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "d2/d3;1;2-3\n1;ash;elm\n2;fir;oak"),
        ("t.md", "|d2, d3|1|2-3|\n|-|-|-|\n|10|ash|elm|\n|20|fir|oak|"),
        ("t.csv", "d2,d3,Tree\n1,1,ash\n,2-3,elm\n2,1,fir\n,2-3,oak"),
    ],
)
def test_a_die_for_the_row_and_one_for_the_column(name, text):
    assert chances(name, text) == {"ash": "1/6", "elm": "1/3", "fir": "1/6", "oak": "1/3"}


@pytest.mark.parametrize("corner", ["d66", "2d6", "d6", ""])
def test_a_square_of_six_by_six(corner):
    rows = [f"{row}," + ",".join(f"tree {row}{column}" for column in range(1, 7)) for row in range(1, 7)]
    table = imported("t.csv", "\n".join([f"{corner},1,2,3,4,5,6", *rows]))[0]["t"]
    assert (table["roll"], len(table["rows"]), table["rows"]["25"]) == ("1d6 * 10 + 1d6", 36, "tree 25")


def test_a_row_parted_in_another_way_and_dice_that_were_not_believed_are_told_of():
    said = imported("t.txt", "A fall deals 2d8 damage.\n1 a\n2\tb\n3\tc\n4\td")[1]
    assert "Line 2 was taken for a row" in said and "2d8, in the text above it, does not fit" in said


def test_a_numbered_title_below_a_table_is_no_row_of_it():
    tables = imported("t.txt", "2. Fen\n1\ta\n2\tb\n\n3. Hills\n1\tc\n2\td")[0]
    assert [table["rows"] for table in tables.values()] == [{"1": "a", "2": "b"}, {"1": "c", "2": "d"}]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("Nível 1", "Níveis 2 a 3", ["nivel_1", "niveis_2_a_3"]),
        ("Days 1–3", "Day 4+", ["days_1_3", "day_4"]),
        ("1st floor", "2nd floor", ["table_1st_floor", "table_2nd_floor"]),
    ],
)
def test_a_series_of_columns_gives_a_table_each(first, second, names):
    tables = imported("t.csv", f"d4,{first},{second}\n1-3,a,b\n4,c,d")[0]
    assert list(tables) == names
    assert [table["rows"] for table in tables.values()] == [{"1-3": "a", "4": "c"}, {"1-3": "b", "4": "d"}]


@pytest.mark.parametrize("last", ["1-3|4-6", "1-2|6"])
def test_a_matrix_of_chances_is_left_out(last):
    rain, wind = last.split("|")
    matrix = f"# Odds (d6)\n||Fen|Moor|Wood|Sea|\n|-|-|-|-|-|\n|Rain|1-2|1-3|1|{rain}|\n|Wind|5-6|4-6|5-6|{wind}|\n"
    tables, said = imported("p.md", matrix + "\n# Finds\n|d2|R|\n|-|-|\n|1|a|\n|2|b|")
    assert list(tables) == ["finds"] and "line 2 was left out" in said and "separate chances" in said
    assert "separate chances" in refused("p.md", matrix)


@pytest.mark.parametrize(
    ("above", "is_left_out"),
    [
        ("# Encounter procedure", True),
        ("# Como rolar um encontro", True),
        ("# Travel\n\nEach day, follow these steps:", True),
        ("# How to die (d2)", False),
        ("# The Giant's Steps", False),
    ],
)
def test_a_list_that_is_said_to_be_steps_is_left_out(above, is_left_out):
    steps = f"{above}\n\n1. Roll for surprise.\n2. Roll for distance.\n"
    tables, said = imported("p.md", steps + "\n# Finds\n|d2|R|\n|-|-|\n|1|a|\n|2|b|")
    assert (list(tables) == ["finds"], "steps to follow" in said) == (is_left_out, is_left_out)
    assert len(imported("p.md", steps)[0]) == 1


def test_tables_of_every_markup_in_one_page():
    page = (
        "# Keys\n<table><caption>Locks</caption><tr><td>1<td>a<tr><td>2<td>b</table>\n\n"
        "# Doors\n|d2|R|\n|-|-|\n|1|c|\n|2|d|\n\n# Walls\n+---+---+\n| 1 | e |\n| 2 | f |\n+---+---+\n\n"
        "# Guards\n|Name|HP|\n|-|-|\n|Ulf|4|\n\n1-3 loose\n4-6 rows"
    )
    tables, said = imported("p.md", page)
    assert {name: table["rows"]["2"] for name, table in tables.items()} == {"locks": "b", "doors": "d", "walls": "f"}
    assert "table at line 17 was left out" in said and "rows at line 21 were left out" in said
    assert "no die" in refused("p.md", page, "--name guards")


@pytest.mark.parametrize("block_id", [" ^old|", "|\n^old", "|\n\n^old"])
@pytest.mark.parametrize("link", ["`dice: [[p#^old]]`", "`dice: [[p^old]]`", "`dice: [](p.md#^old)`", "[[#Gems|gem]]"])
def test_obsidian_links_lead_to_their_table(link, block_id):
    page = f"# Loot\n|`dice: 1d2`|R|\n|-|-|\n|1|{link}|\n|2|`dice: 1d4` rats|\n\n"
    page += f"# Gems\n|d2|R|\n|-|-|\n|1|a|\n|2|b{block_id}"
    tables = imported("p.md", page, "--name cave")[0]
    assert tables["cave_loot"]["rows"] == {"1": "[[cave_gems]]", "2": "[[1d4]] rats"}
    assert tables["cave_gems"]["rows"] == {"1": "a", "2": "b"}


def test_a_link_to_another_note_is_told_of():
    assert '"Other^x" is no table' in imported("p.md", "1. `dice: [[Other^x]]`\n2. b")[1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Nível;XP;Bônus\n1;0;+1\n2;1.500;-2"),
        ("t.csv", "XP;Nível;Bônus\n0;1;+1\n1.500;2;-2"),
        ("t.csv", "Nível;XP;Bônus\n-;(pontos);-\n1;0;+1\n2;1.500;-2"),
        ("t.md", "|Level|XP|Bonus|\n|-|-|-|\n|1st|0|+1|\n|2nd|1,500|−2|"),
        ("t.txt", "Level XP Bonus\n1 0 1\n2 1,500 -2"),
        ("t.csv", "Might,XP,Bonus\n1,0,1\n2,1500,-2"),
    ],
)
def test_a_table_of_levels_is_looked_up(name, text):
    tables, said = imported(name, text)
    assert tables["t"] == {"rows": {"1": {"xp": "0", "bonus": "1"}, "2": {"xp": "1500", "bonus": "-2"}}}
    assert "never rolled" in said


def test_a_list_of_prices_is_looked_up_by_name():
    tables, said = imported("t.csv", "Item;Preço;Peso\nCorda;1,5;2 kg\nVela;3;-")
    assert tables["t"]["rows"] == {"Corda": {"text": "Peso: 2 kg", "preco": "1.5"}, "Vela": {"preco": "3"}}
    assert '"2 kg" is not just a number' in said


@pytest.mark.parametrize("name", ["attack", "ataque", "undead", "it"])
def test_into_never_breaks_or_replaces_a_rule(name):
    base = "examples/house-rules/wandering-monsters.yaml"
    ran = rules("import", write("t.csv", "1,a\n2,b"), "--name", name, "--ruleset", base, "--into", "casa.yaml")
    assert ran.status == 1 and not Path("casa.yaml").exists()


@settings(max_examples=250, phases=[Phase.generate])
@given(
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 70),
    st.integers(0, 6),
    st.sampled_from(["", "\n", "\n\n", ",", ";", "|", "0", "00", "-", '"', "%", "d6", "\n1 ", "[[", "+", "\t", "# "]),
)
def test_a_damaged_file_gives_a_table_or_a_clean_error(form, at, length, piece):
    name, text, *_ = form
    ran = rules("import", write(name, text[:at] + piece + text[at + length :]))
    assert arbitro.loads(ran.out) if ran.status == 0 else ran.err.startswith(name)

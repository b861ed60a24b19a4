"""Files that are no random table: `rules import` says what each looks like."""

from pathlib import Path

import pytest
from conftest import rules
from imports import refused

pytestmark = pytest.mark.usefixtures("folder")

LOOKS = {
    "stat block": [
        "Bog Newt\nArmor Class: 11\nHit Dice: 1\nMorale: 6",
        "Bog Newt: AC 11, HD 1, ML 6",
        "Tritão\nCA 11, PV 4, Moral 6",
        "Tritão\nAnimal pequeno\nClasse de Armadura 11\nPontos de Vida 4 (1d8)\nAções\nMordida. Um alvo.",
        "Newt\n3 HP, 8 STR, 14 DEX, bite (d4)\nHides in reeds\nFlees from fire",
        "Newt\nArmor Class 11\nHit Points 4\nSpeed 20\nSTR\n8 (-1)\nDEX\n14 (+2)",
        "name: Newt\ntype: beast\nsize: small",
        "<ul><li>Armor Class: 11<li>Hit Dice: 1</ul>",
        "Rope 1 gp\nCandle 2 cp\nLamp 10 gp",
    ],
    "running text": [
        "The ferry leaves at dawn, and nobody on the\nbank will say where it goes. The fare is\na tooth.",
        "The ferry leaves at dawn. Nobody on the bank will say where it goes, or who has ever come back.\n"
        "The fare is a tooth. The ferryman keeps them in a jar, and rattles it when the fog comes down.",
    ],
    "single line": ["The ferry leaves at dawn."],
    "program": ["import os\nprint(1)", "x = 1\ny = 2", "p {\n color: red;\n}", "[dice]\nsides = 6\ncount = 2"],
    "RTF": ["{\\rtf1\\ansi 1 a\\par\n2 b}"],
    "LaTeX": ["1 & a \\\\\n2 & b \\\\"],
    "wiki": ['{| class="wikitable"\n|-\n| 1 || a\n|-\n| 2 || b\n|}', "^ d2 ^ R ^\n| 1 | a |\n| 2 | b |"],
    "XML": ['<?xml version="1.0"?>\n<t>\n<r>a</r>\n</t>', '<rows>\n<row n="1">a</row>\n</rows>'],
    "YAML": ["tables:\n  loot:\n    rows:\n      1: a\n      2: b"],
    "no RollTable": ['["a",\n"b"]', '{"results": [{"name": "a"}, {"name": "b"}]}'],
    "no table": ["<html><body><ul><li><a href=a>Home</a><li><a href=b>Help</a></ul></body></html>"],
    "no die": [
        "Name,HP,AC\nnewt,4,11\nhag,20,14",
        "Name; Job\nUlf; smith\nIda; cook",
        "#\tName\tHP\tAC\n1\tnewt\t4\t11\n2\thag\t20\t14",
        "HD,Name,AC\n1,newt,11\n2,bat,12\n3,hag,14\n4,ogre,15",
        "Name,HP,Damage\nnewt,4,1-4\nhag,20,1d6 claw",
        "|STR|DEX|CON|\n|-|-|-|\n|8|14|10|",
        "Quantidade;Bicho\n1;tritão\n2;sapos\n3;rãs\n4;cobras",
        "1;0;1\n2;1500;2",
    ],
    "what each thing weighs": ["Item;Preço;Peso\nCorda;1;5\nVela;2;1", "Item;Peso\nCorda;2,5\nVela;0,1"],
    "whether it is rolled": ["Circle,Spell\n1,Light\n2,Web\n3,Flight"],
}


@pytest.mark.parametrize(("words", "text"), [(words, text) for words, texts in LOOKS.items() for text in texts])
def test_a_file_that_is_no_table_is_named_for_what_it_is(words, text):
    assert words in refused("t.txt", text)


def test_a_stat_block_in_bullets():
    assert "stat block" in refused("t.md", "## Newt\n- **Armor Class** 11\n- **Hit Points** 4 (1d8)\n- Swims well")


def test_a_spreadsheet_whose_headings_are_no_fields_of_the_game():
    assert "no die" in refused("t.csv", "Who,Vigour,Shell\nnewt,4,11\nhag,20,14", "--ruleset resumao")


def test_utf_16_without_its_mark():
    Path("t.csv").write_bytes("1,a\n2,b\n".encode("utf-16-le"))
    ran = rules("import t.csv")
    assert ran.status == 1 and "UTF-16" in ran.err

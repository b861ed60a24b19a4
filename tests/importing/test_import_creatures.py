"""Spreadsheets of creatures."""

import arbitro
import pytest
from conftest import Table, rules, write
from ruamel.yaml import YAML

pytestmark = pytest.mark.usefixtures("folder")


def run_import(text, game="resumao", options=""):
    return rules(f"import {write('m.csv', text)} --ruleset {game} {options}")


def sheet_of(text, game="resumao", options=""):
    ran = run_import(text, game, options + " --into m.yaml")
    assert ran.status == 0, ran.err
    table = Table(game, "load m.yaml")
    (side,) = table.status["sides"]
    assert side["name"] == "foes"
    return table.sheet(side["creatures"][0]["name"])


def test_a_spreadsheet_of_creatures_becomes_a_bestiary():
    text = 'Meus\nNome;HP;CA;rotina;equipamento;notas\nOrc;7;13;1d3/1d6;espada, escudo;"odeia: sol #1"\nRato;1;11;-\n'
    assert run_import(text, options="--into m.yaml").status == 0
    table = Table(write("casa.yaml", "extends: resumao\nbestiary: m.yaml"), "add orc")
    assert [table.sheet("orc")[name] for name in ("hp", "notes", "attacks_in_all")] == [7, "odeia: sol #1", 2]


@pytest.mark.parametrize("game", ["resumao", "hora-do-combate"])
@pytest.mark.parametrize(
    "headings",
    [
        "Nome;Pontos de Vida;Classe de Armadura;Bônus de Ataque;Força",
        "NAME;Hit Points;Armor Class;To-Hit;Strength",
        "Monstro;PV;Defesa;BA;FOR",
    ],
)
def test_the_usual_headings_in_both_languages(game, headings):
    sheet = sheet_of(f"{headings}\nLobo;9;13;2;-1", game)
    assert [sheet[name] for name in ("hp", "ac", "bonus", "str")] == [9, 13, 2, -1]


@pytest.mark.parametrize(
    ("heading", "cell", "value"),
    [("STR", "+8", 8), ("STR", "15 (+2)", 2), ("STR", "8 (–1)", -1), ("xp", "9 (2d8)", 9), ("morale", "8 (brave)", 8)],
)
def test_a_cell_whose_value_is_sure(heading, cell, value):
    assert sheet_of(f"name,hp,ac,{heading}\nimp,6,12,{cell}")[heading.lower()] == value


@pytest.mark.parametrize(
    ("heading", "cell", "words"),
    [
        ("STR", "8", "looks like an ability score"),
        ("Destreza", "15", "looks like an ability score"),
        ("damage", "2-8", "write 2d4"),
        ("damage", "2x1d4", "one roll, multiplied"),
        ("damage", "2 (1d4)", "keep one"),
        ("damage", "1d6 bite", "as in 1d6"),
        ("speed", "40 ft", "own measure"),
        ("morale", "7 [12]", "keep one: 7 or 12"),
        ("routine", "1d4x2/1d6", "write 2x1d4 for several rolls"),
        ("moralee", "3", '"morale"'),
    ],
)
def test_a_cell_that_is_not_sure_stops_the_import(heading, cell, words):
    ran = run_import(f"name,hp,ac,{heading}\nimp,6,12,{cell}")
    assert (ran.status, ran.out) == (1, "") and words in ran.err and ran.err.count("error:") == 1


def test_a_descending_armour_class_is_asked_about():
    assert "descending" in run_import("name,hp,ac\norc,4,6").err
    assert sheet_of("name,hp,ac\norc,4,6", options="--force")["ac"] == 6


def test_a_column_or_a_line_of_totals_that_is_left_out_is_named():
    ran = run_import("name,hp,ac,alignment\norc,1,12,evil\nTotal,1,12,")
    assert ran.status == 0 and '"alignment"' in ran.err and "sums up" in ran.err
    assert YAML(typ="base").load(ran.out)["creatures"] == {"orc": {"hp": "1", "ac": "12"}}


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("name,hp,ac\norc,many,12", "2:5", "many"),
        ("name,hp,ac\norc,1,12\nOrc,1,12", "3:1", "line 2"),
        ("name,hp,ac\norc,1,12,3", "2:10", "no heading"),
        ("hp,ac,alignment\n1,12,evil", "1:1", "no column has the creatures' names"),
        ("name,hp,ac,Hit Points\norc,1,12,3", "1:12", "twice"),
    ],
)
def test_a_fault_in_a_spreadsheet_is_shown_in_it(text, place, words):
    ran = run_import(text)
    assert ran.status == 1 and ran.err.startswith(f"m.csv:{place}:") and words in ran.err


@pytest.mark.parametrize(("routine", "attacks"), [("2x1d4+4/2d6+4", 3), ("3 × 1d3", 3), ("2*1d4/1d6", 2)])
def test_a_routine_may_count_its_attacks(routine, attacks):
    assert sheet_of(f"name;hp;ac;routine\nbear;9;13;{routine}")["attacks_in_all"] == attacks


def test_a_repeated_attack_keeps_its_bonus():
    table = Table("resumao", "add bear hp=9 ac=13 routine=2x1d4+4/2d6+4")
    assert table.sheet("bear")["routine"] == ["1d4+4", "1d4+4", "2d6+4"]
    with pytest.raises(arbitro.Error, match="more than one way"):
        table.play("set bear routine=1d4x2")
    assert "looks like an ability score" in table.play("set bear str=15").text()


def test_creatures_do_not_join_the_sheets_of_another_game():
    assert run_import("name;hp;ac\norc;7;13", options="--into m.yaml").status == 0
    house = write("casa.yaml", "extends: resumao")
    assert run_import("name;hp;ac\nelf;7;13", house, "--into m.yaml").status == 0
    assert "for another game" in run_import("name;hp\nrat;2", "hora-do-combate", "--into m.yaml").err


def test_the_singular_of_a_field_is_no_misspelling_of_it():
    ran = run_import("Nome;PV;CA;Nota\norc;7;13;feio")
    assert ran.status == 0 and 'no field "Nota"' in ran.err


def test_a_bad_count_is_named_as_it_is_headed():
    assert "quantos vale 5000" in run_import("Nome;PV;CA;quantos\nrato;3;12;5000", options="--lang pt").err

"""What an item is taken for, by its name."""

import arbitro
import pytest
from conftest import Table, rules, write
from screens import Screen, id_of

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def table():
    return Table("resumao", "add ana player hp=8 ac=10 side=party")


@pytest.mark.parametrize(
    ("typed", "kind", "field", "value"),
    [
        ("8 peças de ouro", "coins", "equipped", 1),
        ("150 GP", "coins", "equipped", 2),
        ('"espada de duas mãos"', "greatsword", "equipped", 2),
        ("two-handed sword", "greatsword", "equipped", 2),
        ("roupa de frio", "winter clothes", "warm", True),
        ("chain mail", "mail", "equipped", 2),
    ],
)
def test_an_everyday_name_is_its_kind_and_says_so(table, typed, kind, field, value):
    assert f"is taken for {kind}." in table.play(f"gear ana {typed}").text()
    assert table.sheet("ana")[field] == value


def test_an_item_keeps_its_everyday_name_so_gold_and_silver_stay_apart(table):
    table.play("gear ana 8 peças de ouro", "gear ana 5 peças de prata", "gear ana 2 peças de ouro")
    assert [table.sheet(f"peças de {metal}")["quantity"] for metal in ("ouro", "prata")] == [10, 5]
    assert "Peças de ouro equipped · coins" in Screen().text(f"show=inventory:{id_of(table, 'ana')}")


@pytest.mark.parametrize(
    ("typed", "first", "among"),
    [
        ("8 ouro", "ouro", ""),
        ("machado de guerra", "machado", ""),
        ('"espada élfica de duas mãos"', "espada de duas mãos", '"espada"'),
        ("roupas de neve", "roupas", "roupa_de_inverno"),
        ("roupas de viagem", "roupas", ""),
        ("greataxe", "axe", ""),
    ],
)
def test_whatever_resembles_a_kind_is_asked_about(table, typed, first, among):
    with pytest.raises(arbitro.Error) as asked:
        table.play(f"gear ana {typed}")
    suggested = str(asked.value).partition("did you mean ")[2].partition("?")[0]
    assert first in suggested.split(",")[0] and among in suggested and table.sheet("ana")["equipped"] == 0
    like = str(asked.value).partition("add like=")[2].partition(";")[0]
    assert "plain item" not in table.play(f"gear ana {typed} like={like}").text()


@pytest.mark.parametrize("name", ["corda", "anel de ouro", "iron spikes", "mapa"])
def test_what_resembles_nothing_is_a_plain_item_and_says_so(table, name):
    assert "so it is a plain item" in table.play(["gear", "ana", name]).text()


@pytest.mark.parametrize(
    "typed", ["sword +2", "vara de 3 m", "10 foot pole", "chave da sala 3", "50' rope", "adaga -1"]
)
def test_a_number_that_may_be_part_of_a_name_is_asked_about(table, typed):
    with pytest.raises(arbitro.Error, match="may be how many, or part of the name"):
        table.play(f"gear ana {typed}")


def test_a_count_stands_first_or_after_a_kind_and_a_quoted_name_keeps_its_number(table):
    table.play("gear ana 2 ropes", "gear ana torches 6", 'gear ana "vara de 3 m"', "gear ana 1d4 nails --dice 3")
    assert [table.sheet(name)["quantity"] for name in ("ropes", "torches", "vara de 3 m", "nails")] == [2, 6, 1, 3]
    with pytest.raises(arbitro.Error, match=r'does not count items.*"flechas \(20\)"'):
        Table("hora-do-combate", "add cid hp=5", "gear cid 20 flechas", path="hora.campaign")


def test_a_count_in_a_sheets_item_name_is_warned_of(table):
    sheets = "creatures: {Rui: {hp: 9, ac: 11, gear: {300 moedas: {like: coins}}}}"
    assert "write moedas: {quantity: 300}" in table.play(["load", write("rui.yaml", sheets)]).text()


def test_load_names_the_items_that_took_a_samples_figures():
    sheets = "creatures:\n  Rui: {hp: 9, gear: {plate: {}, mail: {armor: 3, not_worn: true}, rope: {}}}"
    table = Table("hora-do-combate")
    said = table.play(["load", write("rui.yaml", sheets)]).text()
    assert "the game's samples: plate (Rui)." in said and table.sheet("rui")["ac"] == 16


def test_a_sheet_gains_no_made_up_figures_by_an_everyday_name():
    table = Table("hora-do-combate")
    said = table.play(["load", write("rui.yaml", "creatures: {Rui: {hp: 9, gear: [armadura de couro]}}")]).text()
    assert table.sheet("rui")["ac"] == 10 and "add like: leather" in said


def test_a_sheet_has_coins_under_their_everyday_name(table):
    sheets = "creatures: {Rui: {hp: 9, ac: 11, gear: {peças de ouro: {quantity: 8}}}}"
    assert '"peças de ouro" is taken for coins' in table.play(["load", write("rui.yaml", sheets)]).text()
    assert table.sheet("rui")["speed"] == 12


def test_a_house_rule_may_remove_a_kind_that_has_everyday_names_but_not_misspell_one():
    assert rules("validate", write("a.yaml", "extends: resumao\nremove: [sheets.item.kinds.club]")).status == 0
    ran = rules("validate", write("b.yaml", "extends: resumao\nadd: {sheets.item.known_as.maec: [morningstar]}"))
    assert ran.status == 1 and '"mace"' in ran.out + ran.err


@pytest.mark.parametrize("typed", ["tochas x6", "6x tochas", "tochas (6)", "flechas ×6"])
def test_a_marked_count_is_how_many(table, typed):
    table.play(f"gear ana {typed} --force")
    assert table.sheet("tochas" if "tochas" in typed else "flechas")["quantity"] == 6


def test_a_compound_of_a_kind_is_asked_about(table):
    with pytest.raises(arbitro.Error, match='did you mean "shield"'):
        table.play("gear ana towershield")

"""An evening in each game, from the home page on, with no command typed."""

import re

import pytest
from browsing import DESKTOP, PHONE, expect
from conftest import Table, write

SIZES = pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])


def newcomer(ref, sort, button, fields, adding="Add someone"):
    ref.click(adding)
    ref.tile(sort)
    ref.fill(fields)
    ref.click(button)


@SIZES
def test_an_evening_in_the_resumao(visit, size, scheme):
    ref = visit(viewport=size, color_scheme=scheme)
    ref.inspect()
    ref.fill({"Name of the campaign": "Friday night"}, "main")
    ref.click("Start")
    ref.tile("A player's character")
    ref.fill({"Name": "Irmã Rita", "HP": "8", "AC": "14", "Strength": "1"})
    ref.inspect()
    ref.click("Add")
    for item in ("sword", "backpack", "torches", "tent"):
        ref.fill({"New item": item})
        ref.click("Add the item")
    ref.unfold("Tent")
    ref.click("Stow in backpack")
    expect(ref[".load"]).to_have_text(re.compile(r"Equipped 2/10\s*Stowed 1/16\s*Speed 12"))
    expect(ref[".inventory"]).to_contain_text(re.compile(r"Sword\s*in the hand.*Tent\s*in backpack", re.S))
    ref.inspect()
    ref.click("Close")
    newcomer(ref, "A player's character", "Add", {"Name": "Téo", "HP": "5", "AC": "11"})
    ref.click("Close", "Light: torches (Irmã Rita)", "Confirm")

    ref.click("Time")
    ref.fill({"How many": "5"})
    ref.click("Let it pass")
    ref.dice("1")
    expect(ref["#halt"]).to_contain_text(re.compile(r"Wandering monsters: encounter\s*Still to pass: 3 Turns"))
    ref.inspect()
    ref.click("Bring them in", "goblin")
    expect(ref.field("Morale")).to_have_value("7")
    ref.fill({"How many": "2"})
    ref.click("Add")
    expect(ref["#throws li"]).to_have_text(re.compile(r"d6\s+goblin1: HP.*d6\s+goblin2: HP", re.S))
    ref.inspect()
    ref.dice("3 3")

    ref.click("Start a fight", "Next")
    ref.dice("6", "1")
    for shown in ("#offers .button >> nth=0", "#next", ".card >> nth=0", ".card >> nth=3"):
        expect(ref[shown]).to_be_in_viewport(ratio=1)
    ref.inspect()
    ref.click("Attack")
    expect(ref["#panel h2"]).to_be_in_viewport()
    ref.choose("goblin1")
    expect(ref["#panel .preview"]).to_contain_text(re.compile(r"hit\s*50%"))
    ref.inspect()
    ref.click("Roll")
    ref.dice("10")
    expect(ref["#latest"]).to_contain_text("Irmã Rita → goblin1, attack: MISS")
    expect(ref["#latest summary"]).to_be_in_viewport()
    ref.click("Amend")
    ref.fill({"Modifier": "1"})
    ref.click(ref["#panel .send .primary"])
    ref.dice("3")
    expect(ref.card("goblin1")).to_contain_text("dead")
    expect(ref["#panel h2"]).to_have_text("Téo")
    ref.click("Next", "Attack")
    ref.choose("Téo")
    ref.click("Roll")
    ref.dice("15 2")
    ref.click("Next")
    ref.dice("6 6")
    expect(ref.card("goblin2")).to_contain_text("fled")
    ref.click("End the fight", "Clear away")
    ref.wound("Téo", "1", "Heal")
    expect(ref.card("Téo")).to_contain_text("HP 4/5")
    ref.click("Carry on", "Roll for me")

    ref.click("Sheet: Irmã Rita", "Inventory")
    ref.unfold("Tent")
    ref.fill({"To": "Téo"})
    ref.click("Hand over", "Close", ref["a[href*='sheet:scene']"])
    ref.fill({"Place": "wilderness"})
    ref.click("Save", "Close", "Camp")
    expect(ref["#panel .warning"]).to_contain_text("A light is still burning")
    ref.click("Cancel", "Put out: torches (Irmã Rita)", "Confirm", "Camp", "Roll")
    ref.dice("6 6 1", "4", "6")
    expect(ref["#latest"]).to_contain_text("camp: MORNING")
    ref.inspect()
    ref.page.goto(ref.address)
    ref.tile("Friday night")
    expect(ref[".time"].first).to_contain_text("Day 2")
    assert Table.at("Friday night.campaign").sheet("Téo")["has_tent"]


@SIZES
def test_an_evening_in_hora_do_combate(visit, size, scheme):
    ref = visit(viewport=size, color_scheme=scheme, locale="pt-BR")
    ref.fill({"Nome da campanha": "Sábado", "Jogo ou regra da casa": "Hora do Combate"}, "main")
    ref.click("Começar")
    ref.tile("Personagem de jogador")
    ref.fill({"Nome": "Caio", "PV": "10", "Força": "2", "Deslocamento (m)": "9"})
    ref.click("Incluir")
    ref.fill({"Item novo": "espada"})
    ref.click("Incluir o item", "Fechar")
    newcomer(ref, "Personagem de jogador", "Incluir", {"Nome": "Duda", "PV": "6"}, "Incluir alguém")
    ref.click("Fechar")
    newcomer(
        ref,
        "Monstro",
        "Incluir",
        {"Nome": "orc", "Quantos": "2", "PV": "4", "CA": "12", "Dano": "1d8"},
        "Incluir alguém",
    )
    ref.click("Começar combate")
    expect(ref["#throws li"].first).to_contain_text("Caio, iniciativa")
    ref.dice("20", "5", "15 2")
    expect(ref[".card .name b"]).to_have_text(["Caio", "orc1", "Duda", "orc2"])
    ref.inspect()
    ref.click("Ataque")
    ref.choose("orc2")
    ref.fill({"Flanqueando": True})
    ref.click("Rolar")
    ref.dice("9 6")
    expect(ref.card("orc2")).to_contain_text("morto")
    ref.click("Próximo", "Ataque")
    ref.choose("Duda")
    ref.click("Rolar")
    ref.dice("19 6")
    expect(ref.card("Duda")).to_contain_text("sangrando")
    ref.click("Próximo")
    ref.dice("2")
    expect(ref.card("Duda")).to_contain_text("PV -1/6")
    ref.click("Estancar")
    ref.choose("Duda")
    ref.click("Rolar")
    ref.dice("18")
    ref.click("Ficha: orc1")
    ref.fill({"Nome": "Grum"})
    ref.click("Renomear")
    ref.fill({"Lado": "grupo"})
    ref.click("Mudar de lado")
    ref.inspect()
    ref.click("Fechar", "Encerrar combate", "Ficha: orc2")
    ref.fill({"PV": "7"})
    ref.click("Salvar", "Fechar")
    expect(ref.card("orc2")).to_contain_text("PV 7/7")
    table = Table.at("Sábado.campaign")
    assert [table.sheet(name)["has"] for name in ("orc2", "Duda")] == [set(), {"unconscious"}]
    assert [each["name"] for each in table.status["sides"][0]["creatures"]] == ["Caio", "Duda", "Grum"]


def test_the_sample_party_under_a_house_rule_with_a_bestiary(visit):
    write("monsters.yaml", "creatures: {ghoul: {hp: 5, ac: 12, morale: 9}}")
    write(
        "casa.yaml",
        "extends: resumao\nbestiary: monsters.yaml\nadd: {tables.crypt: {rows: [3 ghouls, 3 ghouls]}}",
    )
    ref = visit()
    ref.fill({"Name of the campaign": "crypt", "Game or house rule": "casa.yaml", "The sample party": True}, "main")
    ref.click("Start", "Crypt", "Roll", "Roll for me")
    expect(ref["#halt"]).to_contain_text("3 ghouls")
    ref.click("Bring them in")
    expect(ref[".card .name b"]).to_have_text(["Ana", "Bento", "Clara", "Davi", "ghoul1", "ghoul2", "ghoul3"])
    expect(ref["#halt"]).to_have_count(0)


def test_a_game_that_says_nothing_of_the_screen(visit):
    table = Table(
        "examples/games/torchlight.yaml", "add iara hp=9 armour=9 spells=1 side=party", "add 3 gob hp=9 armour=9"
    )
    ref = visit("test.campaign")
    ref.click("iara")
    ref.unfold("Other actions")
    ref.click("Fireball", "gob1", "gob3", "Roll")
    ref.dice("1 1 1 1", "1 1")
    assert [table.sheet(f"gob{number}")["hp"] for number in (1, 2, 3)] == [5, 9, 5]
    ref.click("gob2", "Hurt")
    ref.fill({"Amount": "8"})
    ref.unfold("More options")
    ref.choose("steel")
    ref.click("Roll")
    assert table.sheet("gob2")["hp"] == 5


def test_reading_a_house_rule_while_it_is_edited(visit):
    charge = "extends: resumao\nchange:\n  actions.attack.steps.total.modifiers.charge: "
    ref = visit(write("casa.yaml", charge + "+3 if charge"))
    ref.inspect()
    ref.click("Attack")
    ref.unfold("More options")
    ref.fill({"AC": "14", "Charge": True})
    hit = ref[".preview tr"].filter(has_text="hit")
    expect(hit).to_contain_text(re.compile(r"50%\s*45%"))
    write("casa.yaml", charge + "+5 if charge")
    expect(hit).to_contain_text(re.compile(r"60%\s*45%"))
    write("casa.yaml", charge + "+9 if charg")
    expect(ref["#troubles"]).to_contain_text("casa.yaml:3:54")
    ref.click("Roll")
    ref.dice("9 1")
    expect(ref["#results"]).to_contain_text("+5 charge = 14")
    ref.inspect()
    write("casa.yaml", charge + "+1 if charge")
    expect(ref["#troubles"]).to_have_count(0)
    ref.click("House rules")
    expect(ref["#panel"]).to_contain_text("and is now +1 if charge")


def test_by_keyboard_alone(visit):
    ref = visit("resumao")
    ref.page.keyboard.type("/morale\n")
    expect(ref["#panel h2"]).to_be_focused()
    ref.page.keyboard.press("Tab")
    ref.page.keyboard.press("Tab")
    ref.page.keyboard.type("seven\n")
    expect(ref[".problem:not(:empty)"]).to_contain_text("takes a whole number")
    ref.page.keyboard.press("Control+a")
    ref.page.keyboard.type("7\n")
    expect(ref["dialog [data-box]"].first).to_be_focused()
    ref.page.keyboard.type("3 4\n")
    expect(ref["#results"]).to_contain_text("Morale: HOLDS")

"""A character is made, fitted out and printed in a browser."""

from browsing import expect
from conftest import Table, write


def test_a_character_is_made_step_by_step_and_goes_shopping(visit):
    table = Table("old-dragon")
    ref = visit("test.campaign", locale="pt-BR")
    ref.tile("Personagem de jogador")
    ref.fill({"Nome": "Bia"})
    ref.click("Passo a passo", "Rolar atributos", "Rolar")
    assert ref["#throws small"].all_inner_texts() == ["FOR", "DES", "CON", "INT", "SAB", "CAR"]
    ref.dice("3 3 3 4 4 5 4 4 4 6 5 4 3 4 3 2 4 5")
    ref.click("Escolher raça")
    ref.fill({"Raça": "elfo"})
    ref.click("Confirmar", "Escolher classe")
    ref.fill({"Classe": "mago"})
    ref.click("Confirmar")
    ref.dice("3 4 4", "11")
    ref.click("Comprar")
    for ware in ("adaga: preço 2", "grimório: preço 25"):
        ref.fill({"Mercadoria": ware})
        ref.click("Confirmar")
    ref.click("Cancelar", "Sortear o resto", "Ficha", "Imprimir")
    expect(ref[".paper"]).to_contain_text("Grimório")
    sheet = table.sheet("Bia")
    assert [sheet[name] for name in ("int", "gold", "hp")] == [15, 110 - 27, 4]
    assert (len(sheet["spellbook"]), len(sheet["prepared"])) == (4, 2)


def test_a_large_bestiary_is_a_menu(visit):
    write("beasts.yaml", "creatures:\n" + "".join(f"  Beast {n}x: {{hp: {n}}}\n" for n in range(1, 40)))
    table = Table(write("house.yaml", "extends: old-dragon\nbestiary: beasts.yaml"))
    ref = visit("test.campaign")
    ref.tile("A monster")
    ref["#known select"].select_option(label="Beast 17x")
    ref.click("Choose", "Add")
    assert table.sheet("Beast")["hp"] == 17

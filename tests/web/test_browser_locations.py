"""An adventure is prepared on the screen, and run after a restart."""

import pytest
from browsing import DESKTOP, PHONE, expect
from conftest import Table
from servers import ServerProcess


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_dungeon_is_prepared_and_then_run(visit, viewport):
    table = Table("old-dragon", "add Rui class=fighter --seed 1")
    ref = visit("test.campaign", server=ServerProcess, locale="pt-BR", viewport=viewport)
    ref.menu("Locais")
    ref.fill({"Novo local": "Portão"})
    ref.click("Incluir", "Portão", within="#panel")
    ref.fill({"Um novo local ao lado": "Cripta funda"})
    ref.click("Criar", "Cripta funda", within="#panel")
    ref.fill({"Para ler em voz alta": "Ossos por toda parte.", "Sem luz própria": True})
    ref.click("Salvar")
    expect(ref.field("Para ler em voz alta")).to_have_value("Ossos por toda parte.")
    ref.fill({"Monstro": "esqueleto", "Quantos": "2", "Item": "adaga"})
    ref.click("Pôr as criaturas aqui", "Pôr o item aqui")
    ref.inspect()
    ref.server.stop()
    ref.server.start()
    ref.page.goto(ref.address)
    ref.menu("Locais")
    ref.click("Ir para lá: Portão")
    expect(ref[".card"]).to_have_count(1)
    ref.click("Cripta funda", within="#whereabouts")
    expect(ref["#latest"]).to_contain_text("Ossos por toda parte.")
    expect(ref[".card .name b"]).to_have_text(["Rui", "esqueleto1", "esqueleto2"])
    ref.inspect()
    ref.click("Cripta funda", within="#whereabouts")
    ref.click("Pega: adaga")
    assert table.sheet("scene")["unlit"] and table.sheet("Rui.dagger")
    ref.menu("Resumo")
    expect(ref["#panel"]).to_contain_text("Portão, Cripta funda")

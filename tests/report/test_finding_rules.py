"""The search of a game's rules, and the pages of a catalogue's rows."""

from functools import cache

import pytest
from arbitro.report.rulebook.search import DETAILS
from arbitro.ruleset.load import loader
from arbitro.web.server.served_game import ServedRules
from conftest import rules
from screens import Screen

HEADINGS = {
    "resumao": {
        "O Jogo": "the_game",
        "Testes de perícia e de habilidade": "skill_check",
        "Tempo": "time",
        "Testes de Resistência": "save",
        "Movimento": "move",
        "peso": "slots",
        "Itens guardados": "slots",
        "Máximo de containers": "containers",
        "Desempacotando": "unpack",
        "Determinando a Velocidade": "speed",
        "Combate": "fight",
        "Declarações": "charge",
        "Iniciativa": "initiative",
        "Projéteis": "shoot",
        "Armas com splash": "splash",
        "Magia": "cast",
        "Melee": "attack",
        "Ir pra cima": "charge",
        "Atacar duas vezes": "attack",
        "Atacar da fila de trás": "attack",
        "Dano não letal": "hurt",
        "Defender": "parry",
        "Empurrar": "push",
        "Ataque desarmado": "attack",
        "Inimigos invisíveis": "invisible",
        "Trocar sua arma": "swap",
        "Moral": "morale",
        "Perigos": "listen",
        "Aventureiros Competentes": "competence",
        "morte": "hurt",
        "death": "hurt",
        "Frio": "cold",
        "Portas": "listen",
        "Trancadas": "break_door",
        "Emperrada": "force_door",
        "Escute": "listen",
        "cair": "fall",
        "Pular": "jump",
        "Nadar": "competence",
        "Sufocar": "suffocate",
        "Comida": "forage",
        "fome": "eat",
        "hunger": "eat",
        "Catar por aí": "forage",
        "Pesca": "fish",
        "Caçar": "hunt",
        "Investigação": "search",
        "Perdidos": "get_lost",
        "Esgueirar-se": "sneak",
        "Esconder-se": "hide",
        "Visão": "kindle",
        "Luz baixa": "sight",
        "Aventuras": "rest",
        "Exaustão e Descanso": "rest",
        "Uma boa noite de sono": "sleep",
        "Dormiu mal": "sleep",
        "Acampando": "camp",
        "Lenha": "firewood",
        "Acender o fogo": "campfire",
        "Vigia": "camp",
        "Encontros": "encounter",
        "Surpresa": "surprise",
        "Distância": "distance",
        "Rolagem de reação": "reaction",
        "Evite um encontro": "avoid",
        "Fuja": "pursuit",
        "Perseguição": "pursuit",
        "Converse": "reaction",
        "Espere": "wait",
        "Encontros Aleatórios": "wandering",
    },
    "hora-do-combate": {
        "Jogada de ataque": "attack",
        "Classe de armadura": "armor_class",
        "Iniciativa": "initiative",
        "Ações padrão": "check",
        "Ataque corpo-a-corpo": "attack",
        "Ataques à distância": "shoot",
        "Atirando em Combate Corpo-a-Corpo": "shoot",
        "Ataques Adicionais": "attack",
        "Ataques de Toque": "touch",
        "Manobras de Combate": "maneuver",
        "Atropelar": "overrun",
        "Derrubar": "trip",
        "Desarmar": "disarm",
        "Fintar": "feint",
        "Ações de movimento": "chore",
        "Cura natural": "rest",
        "Cura mágica": "give_healing",
        "Limite de cura": "heal",
        "Camuflagem": "miss_chance",
        "Cobertura": "what_covers",
        "Flanquear": "what_flanks",
        "Lutar a cavalo": "mount",
    },
}


@cache
def index_of(game):
    return ServedRules(loader.load(game, cached=True)).index


@pytest.mark.parametrize("game", HEADINGS)
def test_each_heading_of_the_text_finds_its_rule_first(game):
    found = {heading: [topic.name for topic in index_of(game).find(heading)[:1]] for heading in HEADINGS[game]}
    assert {heading: names for heading, names in found.items() if names != [HEADINGS[game][heading]]} == {}


def test_a_field_is_found_after_the_rules():
    sorts = [topic.sort for topic in index_of("resumao").find("fome")]
    assert DETAILS.isdisjoint(sorts[:5]) and sorts[5] == "fields"


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("bola de fogo", "tables.spells.rows.fireball"),
        ("anão", "tables.races.rows.dwarf"),
        ("thief", "tables.classes.rows.thief"),
        ("corda", "sheets.item.kinds.rope"),
    ],
)
def test_an_entry_of_a_catalogue_is_found(words, path):
    assert index_of("old-dragon").find(words)[0].path == path


def test_a_row_has_a_page():
    shown = " ".join(rules("show old-dragon fireball").out.split())
    assert shown.startswith("fireball (spells) arcane 3 range 72 m") and "tactics.fireball" in shown
    page = Screen("old-dragon").panel("show=topic:tables.spells.rows.fireball")
    assert "72 m" in page and "change:tables.spells.rows.fireball.range" in page


def test_every_row_has_a_page():
    served = ServedRules(loader.load("old-dragon", cached=True))
    empty = [row.name for row in served.topics.rows.values() if not served.books["pt"].topic(row).filled()]
    assert empty == ["undecided", "none"]  # Nothing is written in them.

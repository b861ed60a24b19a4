"""The headings that say what a column is, in English and Portuguese, as `fold` gives them."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ROLL = _words("roll rolagem dado die dice range faixa # n no no.")
WEIGHT = _words("weight weights peso pesos chance probability probabilidade frequency frequencia %")
TEXT = _words("result resultado text texto name nome item entry encounter encontro description descricao")
HOW_MANY = _words("number no no. # qty quantity count appearing no._appearing numero quantidade qtd quantos")
CREATURE = _words("name nome creature criatura monster monstro character personagem")
FROM_AND_TO = {("min", "max"), ("from", "to"), ("low", "high"), ("de", "ate"), ("de", "a"), ("minimo", "maximo")}
WITH_A_DIE = re.compile(r"[dD](\d+|%)\b|\d*[dD](\d+|%)$|.*\(\d*[dD](\d+|%)\):?$")
EMPTY = frozenset({"", "-", "–", "—"})

"""The headings that say what a column is, in English and Portuguese, as `fold` gives them."""

import re
from collections.abc import Sequence

from ..messages import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DIE = _words("roll rolls rolagem role rolar jogada dado dados die dice")
INDEX = _words("# n no no. n° id index number numero num")
"""These number the rows of any spreadsheet, whether or not it is rolled on."""
ROLL = DIE | _words("range faixa # n no no.")
OUTCOME = _words("result resultado total intervalo")
"""Above numbers, these mean what the dice came to."""
HEAVINESS = _words("weight weights peso pesos")
"""These give either chances or what things weigh."""
CHANCE = _words("chance chances probability probabilidade")
WEIGHT = HEAVINESS | CHANCE | _words("odds frequency frequencia %")
LOOKED_UP = _words("key chave level levels lvl nivel niveis nv rank tier")
PRICE = _words("price cost preco custo")
TEXT = _words("result resultado text texto name nome item entry encounter encontro description descricao")
HOW_MANY = _words(
    "number no no. # qty qty. quantity count appearing no._appearing "
    "numero quantidade quant quant. qtd qtd. qtde qtde. quantos quantas"
)
CREATURE = _words("name nome creature criatura monster monstro character personagem")
MET = _words("creature creatures criatura criaturas monster monsters monstro monstros encounter encontro")
"""These head what a row's count is a count of."""
TABLE = _words("table tables tabela tabelas")
HARM = _words("damage deal deals take takes dano causa causam sofre sofrem")
UNNAMED = _words("column coluna col field campo unnamed")
"""Programs number these to head the columns that have no heading."""
NUMBERING = re.compile(r"\d+(?:st|nd|rd|th|\.?[oa°])?\b(?: (?:to|a|ate|and|e) (?=\d)| (?:or more|ou mais))?")
FROM_AND_TO = {("min", "max"), ("from", "to"), ("low", "high"), ("de", "ate"), ("de", "a"), ("minimo", "maximo")}
WITH_A_DIE = re.compile(r"[dD](\d+|%)\b|\d*[dD](\d+|%)$|.*\(\d*[dD](\d+|%)\):?$")
EMPTY = frozenset({"", "-", "–", "—"})


def _words_of(heading: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", fold(heading)))


def in_plain_words(text: str) -> str:
    """Return a text without capitals or accents, and with its spaces."""
    return fold(text).replace("_", " ")


def has_word(heading: str, words: frozenset[str]) -> bool:
    """Return whether any word of a heading is one of these."""
    return not words.isdisjoint(_words_of(heading))


def is_about_rolling(heading: str) -> bool:
    """Return whether a heading is "Die roll" or the like, and not "Hit Dice"."""
    return has_word(heading, DIE) and _words_of(heading) <= DIE | OUTCOME | _words("de do da dos of the")


def are_a_series(texts: Sequence[str]) -> bool:
    """Return whether headings are the same words with different numbers, as "Level 1" and "Levels 2-3" are."""
    spaced = [in_plain_words(text) for text in texts]
    if len(set(spaced)) < max(2, len(texts)) or not all(map(NUMBERING.search, spaced)):
        return False
    if any(has_word(text, UNNAMED) or WITH_A_DIE.fullmatch(text) for text in spaced):
        return False
    stems = {frozenset(map(_singular, _words_of(NUMBERING.sub(" ", text)))) for text in spaced}
    return len(stems) == 1 and all(stems)


def _singular(word: str) -> str:
    return re.sub(r"(?<=[aeo])is$", "l", word).removesuffix("s")


def is_looked_up(heading: str) -> bool:
    """Return whether a heading says that the numbers below it are not rolled. "Level 2" names a table instead."""
    return has_word(heading, LOOKED_UP) and not has_word(heading, DIE) and not re.search(r"[\d%]", heading)

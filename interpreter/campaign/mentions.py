"""Finds the creatures of a bestiary that a table's row names, as in "3 ghouls, gnawing"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ..messages import BadCall, Json, M, fold, say
from ..ruleset.model import Blueprint
from ..ruleset.resemblance import same_word
from ..ruleset.words import Glossary
from .store import CampaignStore

MOST_LOOKED_BACK, MOST_WORDS_IN_A_NAME, MOST_WORDS_BETWEEN = 200, 4, 2
SPELLED = [
    "nenhum nenhuma sem without", "a an one um uma", "two dois duas pair par", "three tres", "four quatro",
    "five cinco", "six seis", "seven sete", "eight oito", "nine nove", "ten dez", "eleven onze",
    "twelve dozen doze duzia",
]  # fmt: skip
NUMBERS = {word: str(number) for number, words in enumerate(SPELLED) for word in words.split()}
HALF_A_DOZEN = re.compile(r"\b(?:half[ -]a[ -]dozen|(?:a )?half[ -]dozen|meia d[úu]zia)\b", re.I)
DOZENS = re.compile(r"\b(\w+) (?:dozens?|d[úu]zias?)\b", re.I)
TOKEN = re.compile(r"(?:\d*d(?:\d+|%)|\d+)(?: ?[-+–x×*] ?(?:\d*d\d+|\d+))*(?!\w)|\w+|[,;:.()]", re.I)
Mention = tuple[str, str]
"""A name in the bestiary, and how many as it is written, if it is."""


def last_rows(store: CampaignStore) -> Iterator[tuple[bool, list[Json]]]:
    """For each command that rolled on tables, latest first: whether `bring` has come since, and those rolls."""
    brought = False
    for entry in islice(store.latest(), MOST_LOOKED_BACK):
        brought |= "brought" in entry.reply
        if rows := [*table_rolls(entry.reply.get("trace", ()))]:
            yield brought, rows


def table_rolls(trace: Sequence[Json]) -> Iterator[Json]:
    for entry in trace:
        yield from [entry] if entry.get("of") == "table" else table_rolls(entry.get("trace", ()))


def row_text(row: Json, lang: str) -> str:
    number = [str(row["results"]["number"])] if "number" in row["headline"] else []
    return " ".join([*number, say(row["say"] or "", lang)])


def mentioned(row: Json, bestiary: Mapping[str, Blueprint], glossary: Glossary) -> list[Mention]:
    """In whichever of the row's languages names the most."""
    return max(([*_mentions(row_text(row, lang), lang, bestiary, glossary)] for lang in row["say"] or ["en"]), key=len)


def _mentions(text: str, lang: str, bestiary: Mapping[str, Blueprint], glossary: Glossary) -> Iterator[Mention]:
    def dozens(found: re.Match[str]) -> str:
        count = NUMBERS.get(fold(found[1]), found[1])
        return str(12 * int(count)) if count.isdecimal() else found[0]

    words, at, since = TOKEN.findall(DOZENS.sub(dozens, HALF_A_DOZEN.sub("6", text))), 0, 0
    while at < len(words):
        phrases = (words[at : at + size] for size in range(MOST_WORDS_IN_A_NAME, 0, -1))
        names = (
            (len(each), same_word(" ".join(each), bestiary, glossary)) for each in phrases if "".join(each).isalnum()
        )
        size, name = next((each for each in names if each[1]), (1, None))
        if name:
            counts = [NUMBERS.get(fold(word), word) for word in words[max(since, at - 1 - MOST_WORDS_BETWEEN) : at]]
            count = next((each for each in reversed(counts) if re.search(r"\d", each)), "")
            if re.fullmatch(r"\d+ ?[-–] ?\d+", count):
                raise BadCall(
                    M('"{text}" is a range, and no dice', text=count), M("write dice in the row, or use `add`")
                )
            if count != "0" and not (lang == "en" and at and fold(words[at - 1]) == "no"):
                yield name, count
        at += size
        since = at if name or words[at - 1] in ",;:.()" else since

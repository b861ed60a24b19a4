"""Finds the creatures of a bestiary that a table's row names, and tells the sure mentions from the doubtful.

A row is cut into sentences, and each sentence into the items of a list. An item is sure if it is just a name and a
number, as in "2 wolves", "a ghoul", "Wolves x4" or "Wolves (5) gnaw a bone", and the rest of the row casts no doubt on
it. Any other word may change what is meant: "200 wolf pelts", "tracks of 2 wolves", "a wolf, carved in stone".
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ...messages import Json, fold, say
from ...ruleset.model.records import Ruleset
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import same_word

MOST_TOKENS_IN_A_NAME = 6
SPELLED = [
    "no nenhum nenhuma sem without", "a an one um uma", "two dois duas", "three três tres", "four quatro", "five cinco",
    "six seis", "seven sete", "eight oito", "nine nove", "ten dez", "eleven onze", "twelve doze",
]  # fmt: skip
NUMBERS = {word: str(number) for number, words in enumerate(SPELLED) for word in words.split()}
AMOUNT = r"(?:\d*d(?:\d+|%)(?: ?[-+x×*] ?(?:\d*d\d+|\d+))*|\d+)"
IN_FIGURES = (
    (r"\b(?:half[ -]a[ -]dozen|(?:a )?half[ -]dozen|meia d[úu]zia)\b(?: de\b| of\b)?", "6"),
    (r"\b(?:(?:a |um )?(?:pair|par) (?:of|de))\b", "2"),
    (r"\b(\d+) (?:a|to) (\d+)\b", r"\1-\2"),
    (rf"(?<!\w)({AMOUNT}) ?[x×] ", r"\1 "),
    (rf"(?<=[^\W\d]) [x×] ?({AMOUNT})(?!\w)", r" (\1)"),
    (rf"(?<=[^\W\d])(?:[,:]| [-–—]) ({AMOUNT})(?= *$|[,;.](?!\d)| and | e )", r" (\1)"),
)
"""Each way of writing how many, as a figure before the name or in parentheses after it."""
DOZENS = re.compile(r"\b(?:(\w+) )?(?:dozens?|d[úu]zias?)\b(?: de\b| of\b)?", re.I)
SENTENCE_END = re.compile(r"[.;!?](?: |$)(?![^(]*\))")
LIST_JOINT = re.compile(r"(?:,? (?:and|e|&|\+) |, |: | [-–—] )(?![^(]*\))", re.I)
TOKEN = re.compile(rf"\d+(?:[.,–-]\d+)+|{AMOUNT}(?!\w)|\w+(?:[-'’](?!s\b)\w+)*|\S", re.I)
WORDS = r"[^\W\d]+(?:[ -][^\W\d]+)*"
INDEXED_NAME = re.compile(rf"(?P<kind>{WORDS}), (?P<sort>{WORDS})")
MAYBE = re.compile(r"(?<!-)\b(?:or|ou|if|unless|se|caso|chance)\b|(?<![dD])%|\?", re.I)
"""What makes a whole row a matter of choice or of chance."""


class Mention(NamedTuple):
    """Some creatures that a row names, and the `text` that names them."""

    name: str
    """In the bestiary. It is empty for something that is counted among the creatures, but is not there."""
    number: str
    """How many, as a number or dice, if the row says."""
    is_sure: bool
    text: str


class Count(NamedTuple):
    """How many a row says, as a number or dice, and whether that is surely what it means."""

    number: str
    is_sure: bool


def table_rolls(trace: Sequence[Any]) -> Iterator[Json]:
    """Yield the records of the tables that a command rolled on."""
    for entry in trace:
        if entry.get("of") == "table":
            yield entry
        else:
            yield from table_rolls(entry.get("trace", ()))


def row_text(row: Json, lang: str) -> str:
    text = say(row["say"] or "", lang)
    return f"{row['results']['number']} {text}" if "number" in row["headline"] else text


class MentionFinder:
    """Finds some names in the rows of tables."""

    def __init__(self, names: Collection[str], ruleset: Ruleset, glossary: Glossary) -> None:
        self.names, self.conditions, self.glossary = names, ruleset.conditions, glossary

    def in_rolls(self, rolls: Sequence[Json], lang: str) -> list[Mention]:
        """Return the mentions of each roll's row, in whichever of its languages is clearest. `lang` wins a tie."""
        mentions = []
        for roll in rolls:
            languages = sorted(roll["say"] or ["en"], key=lambda language: language != lang)
            readings = [self.in_text(row_text(roll, language)) for language in languages]
            mentions += max(readings, key=lambda found: (sum(mention.is_sure for mention in found), bool(found)))
        return mentions

    def in_text(self, text: str) -> list[Mention]:
        sentences = [
            sentence for sentence in SENTENCE_END.split(self._names_in_order(_in_figures(text))) if sentence.strip()
        ]
        found = [self._in_sentence(sentence) for sentence in sentences]
        mentions = [mention for in_sentence in found for mention in in_sentence]
        if not any(mention.name for mention in mentions):
            return []
        # "2 wolves. They are statues." An imported column, as in "2 wolves; Mood: sad", changes nothing.
        says_more = any(not named and ": " not in sentence for sentence, named in zip(sentences, found, strict=True))
        if says_more or MAYBE.search(text) or self._names_a_condition(text):
            return [mention._replace(is_sure=False) for mention in mentions]
        return mentions

    def _names_in_order(self, text: str) -> str:
        """Return the text with each name that is written as in an index, "Rat, giant", as the bestiary has it."""

        def in_order(found: re.Match[str]) -> str:
            kind, sort = found["kind"], found["sort"]
            phrases = (f"{kind} {sort}", f"{sort} {kind}")
            return next((phrase for phrase in phrases if same_word(phrase, self.names, self.glossary)), found[0])

        return INDEXED_NAME.sub(in_order, text)

    def _names_a_condition(self, text: str) -> bool:
        """Return whether a text has a condition: dead or sleeping wolves are not as the bestiary has them."""
        words = re.findall(r"[^\W\d]+", text)
        return any(same_word(word, self.conditions, self.glossary, gendered=True) for word in words)

    def _in_sentence(self, sentence: str) -> list[Mention]:
        """Return the mentions in a list. Those after anything else are in doubt: "statues of a king and a wolf"."""
        mentions: list[Mention] = []
        is_a_list = True
        for item in filter(None, LIST_JOINT.split(sentence.strip())):
            tokens = TOKEN.findall(item)
            found = list(self._in_item(tokens, item))
            if found:
                # Each of several needs its own number: "a wolf and ghoul statue", "Spider, giant (2)".
                if mentions and not (mentions[-1].number and found[0].number):
                    mentions[-1] = mentions[-1]._replace(is_sure=False)
                    is_a_list = False
                mentions += [mention._replace(is_sure=mention.is_sure and is_a_list) for mention in found]
                is_a_list &= all(mention.is_sure for mention in found)
            elif tokens[1:] and _count_in(tokens[0]):
                mentions.append(Mention("", _count_in(tokens[0]), False, item))
                is_a_list = False
            elif not mentions:
                is_a_list = False
            elif not _is_a_harmless_remark(tokens):
                mentions[-1] = mentions[-1]._replace(is_sure=False)
                is_a_list = False
        return [mention for mention in mentions if mention.number != "0"]

    def _in_item(self, tokens: list[str], item: str) -> Iterator[Mention]:
        start = 0
        while start < len(tokens):
            name, end = self._name_at(tokens, start)
            if name:
                is_singular = bool(self.glossary.find(" ".join(tokens[start:end]), self.names))
                count = _how_many(tokens[:start], tokens[end:], is_singular)
                yield Mention(name, count.number, count.is_sure, item)
            start = end

    def _name_at(self, tokens: list[str], start: int) -> tuple[str | None, int]:
        """Return the longest name that starts at a token, if any does, and where to look next."""
        for end in range(min(len(tokens), start + MOST_TOKENS_IN_A_NAME), start, -1):
            words = tokens[start:end]
            if all(word[0].isalnum() for word in words):
                name = same_word(" ".join(words), self.names, self.glossary)
                if name:
                    return name, end
        return None, start + 1


def _in_figures(text: str) -> str:
    def dozens(found: re.Match[str]) -> str:
        count = _count_in(found[1] or "1")
        return f"{12 * int(count)}" if count.isdecimal() else found[0]

    for written, figures in IN_FIGURES:
        text = re.sub(written, figures, text, flags=re.I)
    return DOZENS.sub(dozens, text)


def _count_in(token: str) -> str:
    """Return the number or dice that a token is, or nothing."""
    return token if re.fullmatch(AMOUNT, token, re.I) else NUMBERS.get(token.lower(), "")


def _how_many(before: list[str], after: list[str], is_singular: bool) -> Count:
    """Return what the tokens around a name say of its number."""
    leading = _leading_count(before)
    if after[:1] == ["("] and after[2:3] == [")"] and re.fullmatch(AMOUNT, after[1], re.I):
        return Count(leading or after[1], is_sure=not before)
    if not before and len(after) == 1 and re.fullmatch(AMOUNT, after[0], re.I):
        may_be_a_label = is_singular and after[0].isdecimal()  # "Guard 2"
        return Count(after[0], is_sure=not may_be_a_label)
    is_one_alone = not before and is_singular
    is_counted = len(before) == 1 and bool(leading)
    has_figures_aside = after[:1] == ["("] and after[-1] == ")" and _gives_figures(after[1:-1])
    return Count(leading, is_sure=(is_one_alone or is_counted) and (not after or has_figures_aside))


def _leading_count(before: list[str]) -> str:
    """Return the count that stands before a name, with at most two words between."""
    for distance, token in enumerate(reversed(before[-3:])):
        if count := _count_in(token):
            is_negative = before[: len(before) - distance - 1][-1:] == ["-"]
            return "" if is_negative else count
        if not token[0].isalpha():
            break
    return ""


def _gives_figures(tokens: list[str]) -> bool:
    """Return whether some words start like "7 HP" or "AC 13"."""
    return any(token[0].isdecimal() for token in tokens[:2])


def _is_a_harmless_remark(tokens: list[str]) -> bool:
    """Return whether words after a comma only say how creatures are or what they do: "hungry", "gnawing a bone"."""
    first = fold(tokens[0])
    is_a_gerund = re.search(r"(ing|ndo|ndo_se)$", first)
    is_a_participle = re.search(r"(ed|[ai]d[oa]s?)$", first)  # "stuffed", "empalhados"
    return bool(is_a_gerund) or _gives_figures(tokens) or (len(tokens) == 1 and not is_a_participle)

"""Reads the lines that give someone a new item, or hand one over."""

import re
from collections.abc import Sequence

from ...messages import BadCall, M, fold
from ...ruleset.check.sheets import LIKE
from ...ruleset.names.item_kinds import ItemKinds
from ..commands.definitions import AddItem, Amount, HandOver
from ..commands.values import HOW_MANY_ITEMS
from .lines import Pairs, is_amount, pairs
from .names import HOLDERS
from .reading import TO, Reading

MEASURES = ("m", "cm", "metro", "metros", "metre", "metres", "meter", "meters", "ft", "foot", "feet", "pes", "kg", "lb")
"""A number before one of these is a size, as in `10 foot pole`."""
MARKED_COUNT = re.compile(r"(?P<count>[x×]\d+|\d+[x×]|\(\d+\))(?P<beside> [^\W\d].*)?", re.I)


def read_gear(reading: Reading, words: list[str]) -> AddItem:
    reading.expect(len(words) >= 2)
    kinds = ItemKinds(reading.ruleset, reading.glossary)
    at = reading.location_named(words[0], HOLDERS)
    holder = None if at else reading.names.require(words[0], HOLDERS)
    rest = _with_count_first(words[1:]) if kinds.count_field else words[1:]
    count = _take_how_many(reading, kinds, rest)
    size = reading.words_in_a_known_name(rest, {**kinds.all, **kinds.everyday})
    name, given = reading.new_name([" ".join(rest[:size]), *rest[size:]], "item", kinds.all)
    like = given.take(*LIKE)
    values = reading.values("item", given, holder)
    return AddItem(holder.id if holder else "", name, count, values, like or "", at=at or "")


def _with_count_first(words: list[str]) -> list[str]:
    """Return an item's words with a count such as `x6` or `(12)` as a plain number before them."""
    for place, word in enumerate(words):
        if found := MARKED_COUNT.fullmatch(word):
            beside = (found["beside"] or "").split()
            return [found["count"].strip("xX×()"), *words[:place], *beside, *words[place + 1 :]]
    return words


def _take_how_many(reading: Reading, kinds: ItemKinds, words: list[str]) -> Amount | None:
    """Remove and return the count among an item's words. A number that may be part of its name is asked about."""
    bare = [word for word in words if "=" not in word and not word.startswith("--")]
    numbers = [word for word in bare if is_amount(word) and " " not in word and not word[0].isalpha()]
    if numbers and not _is_surely_a_count(kinds, bare, numbers):
        hint = M("put a name that has a number in double quotes, and how many before the name")
        raise BadCall(M('"{text}" may be how many, or part of the name', text=numbers[0]), hint)
    count: Amount | None = reading.take_count(words, HOW_MANY_ITEMS) if numbers or kinds.count_field else None
    return count


def _is_surely_a_count(kinds: ItemKinds, bare: Sequence[str], numbers: Sequence[str]) -> bool:
    """Return whether the one number among an item's words leads its name, or follows the name of a kind."""
    number, place = numbers[0], bare.index(numbers[0])
    is_plain = len(numbers) == 1 and number[0].isdecimal() and number[-1].isdecimal()
    leads = place == 0 and len(bare) > 1 and fold(bare[1]) not in MEASURES
    return is_plain and (leads or bool(kinds.named(" ".join(bare[:place]))))


def count_and_name(text: str) -> tuple[str, str]:
    """Split a text such as `6 rations` into how many and the name. `10 foot pole` is all name."""
    number, _, name = text.partition(" ")
    is_counted = number.isdecimal() and name.strip() and fold(name.split()[0]) not in MEASURES
    return (number, name.strip()) if is_counted else ("", text)


def read_hand(reading: Reading, words: list[str]) -> HandOver:
    bare, named = pairs(words)
    count = reading.take_count(bare, HOW_MANY_ITEMS)
    reading.expect(len(bare) == 2 or (len(bare) == 3 and fold(bare[1]) in TO))
    receiver = reading.names.require(bare[-1], HOLDERS)
    treasure = reading.names.loose_item(bare[0])
    items = (treasure.id,) if treasure else reading.ids(bare[:1], ["item"])
    return HandOver(items, receiver.id, count, reading.values("item", Pairs([], named), receiver))

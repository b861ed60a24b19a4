"""Which of a game's kinds of item a name stands for, or only resembles."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ...messages import fold
from ..model.records import KIND, Ruleset
from .glossary import Glossary
from .name_matching import look_alikes, same_word, words_of

NO_WORDS = Glossary({})
SHORTEST_TELLING_ENDING = 5
"""A shorter name ends other words by chance, as "oil" ends "coil"."""


class KindNamed(NamedTuple):
    """The kind of item that a name stands for."""

    kind: str
    fields: Mapping[str, Any]
    """What an item of that name starts with."""
    is_everyday: bool
    """The name is one that the kind is `known_as`. The item keeps it, so that gold and silver stay apart."""

    @property
    def values(self) -> Mapping[str, Any]:
        """The item's first values, with the kind whose standing rules bind it."""
        return {**self.fields, KIND: self.kind}


class ItemKinds:
    """A game's kinds of item, to be found by name.

    A kind is one of the item sheet's `kinds`, or a choice of one of its fields, such as a class.
    """

    def __init__(self, ruleset: Ruleset, glossary: Glossary) -> None:
        self.sheet = ruleset.sheets["item"]
        self.glossary = glossary
        self.choice_fields = [field for field in self.sheet.fields.values() if field.type.members]
        choices = {member: {field.name: member} for field in self.choice_fields for member in field.type.members}
        self.all: dict[str, Mapping[str, Any]] = {**choices, **self.sheet.kinds}
        self.spellings = {spelling: kind for kind in self.all for spelling in (kind, *glossary.aliases([kind]))}
        self.everyday = {name: kind for name, kind in self.sheet.known_as.items() if kind in self.all}
        self.count_field = self.sheet.stacks.field if self.sheet.stacks else None

    def named(self, name: str, given: Collection[str] = ()) -> KindNamed | None:
        """Return the kind that a name is, in either language and number.

        If the kind `candles` is a bundle of three, a `candle` is still just one. A sample or an everyday name lends
        no fields to an item for which one of the sheet's choices is `given`, since that says what it is.
        """
        if kind := same_word(name, self.all, self.glossary):
            is_everyday = False
            is_exact = bool(self.glossary.find(name, self.all))
        elif everyday := same_word(name, self.everyday, NO_WORDS):
            kind = self.everyday[everyday]
            is_everyday = True
            is_exact = fold(name) == fold(everyday)
        else:
            return None
        if (is_everyday or kind in self.sheet.samples) and any(field.name in given for field in self.choice_fields):
            return KindNamed(kind, {}, is_everyday)
        fields = {key: value for key, value in self.all[kind].items() if is_exact or key != self.count_field}
        return KindNamed(kind, fields, is_everyday)

    def resembled(self, name: str, given: Collection[str]) -> list[str]:
        """Return a spelling of each kind that a name suggests, the likeliest first.

        There are none if a field that is `given` says what the item is.
        """
        by_kind: dict[str, str] = {}
        for spelling in self._alike(name):
            by_kind.setdefault(self.spellings.get(spelling) or self.everyday[spelling], spelling)
        telling_fields = {key for kind in by_kind for key in self.all[kind] if key != self.count_field}
        telling_fields |= {field.name for field in self.choice_fields}
        return list(by_kind.values()) if telling_fields.isdisjoint(given) else []

    def _alike(self, name: str) -> list[str]:
        """Return the spellings that a name resembles. Those that share the most words with it come first."""
        alike = look_alikes(name, self.all, self.glossary)
        endings = [
            spelling
            for spelling, kind in self.spellings.items()
            if kind in self.sheet.samples or len(spelling) >= SHORTEST_TELLING_ENDING
        ]
        for ending in endings:
            if fold(name).endswith(fold(ending)):  # As "greataxe" ends in "axe".
                alike.append(ending)
                break
        alike += look_alikes(name, self.everyday, NO_WORDS, loosely=False)
        # "snow clothes" holds "clothes", but "winter clothes" has to be offered too.
        for held in [spelling for spelling in alike if len(words_of(spelling)) == 1]:
            alike += look_alikes(held, self.all, self.glossary, loosely=False)
        return sorted(alike, key=lambda spelling: -len(set(words_of(spelling)) & set(words_of(name))))

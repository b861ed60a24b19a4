"""The referee's commands that give someone a new item, or hand one over."""

import re
from collections.abc import Mapping
from typing import Any

from ...messages import BadCall, M, fold
from ...play.world import holder_of
from ...ruleset.check.sheets import LIKE, check_complete
from ...ruleset.model.records import Blueprint
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.item_kinds import KindNamed
from ...ruleset.names.name_matching import same_word
from ..prompt.lines import pairs
from ..prompt.names import HOLDERS
from ..prompt.numbers import unbounded
from .referee_commands import NUMBER
from .sheet_commands import TO, SheetCommands

HOW_MANY = unbounded(NUMBER)._replace(low=1)
MEASURES = ("m", "cm", "metro", "metros", "metre", "metres", "meter", "meters", "ft", "foot", "feet", "pes", "kg", "lb")
"""A number before one of these is a size, as in `10 foot pole`."""

MARKED_COUNT = re.compile(r"(?P<count>[x×]\d+|\d+[x×]|\(\d+\))(?P<beside> [^\W\d].*)?", re.I)


class ItemCommands(SheetCommands):
    def do_gear(self, words: list[str]) -> None:
        self._expect(len(words) >= 2)
        holder, rest = self.names.require(words[0], HOLDERS), words[1:]
        count_field = self.kinds.count_field
        rest = self._with_count_first(rest)
        count = self._how_many(rest)
        size = self._leading_name(rest, {**self.kinds.all, **self.kinds.everyday})
        name, flags, named = self._name_and_flags([" ".join(rest[:size]), *rest[size:]], "item")
        like = next((named.pop(key) for key in list(named) if fold(key) in LIKE), "")
        if count and count_field and named.setdefault(count_field, str(count)) != str(count):
            raise BadCall(M('"{name}" is given twice', name=count_field))
        given = self._values("item", flags, named, holder)
        values = {**(self._fields_like(like) if like else self._fields_by_name(name, given)), **given}
        check_complete(self.ruleset, self.glossary, "item", name, values)
        name = same_word(name, self.kinds.sheet.kinds, self.glossary) or name
        self.builder.item(Blueprint(name, values), holder, self.inventory.list_of(holder))
        self.builder.finish()

    def _with_count_first(self, words: list[str]) -> list[str]:
        """Return an item's words with a count such as `x6` or `(12)` as a plain number before them."""
        for place, word in enumerate(words):
            if self.kinds.count_field and (found := MARKED_COUNT.fullmatch(word)):
                beside = (found["beside"] or "").split()
                return [found["count"].strip("xX×()"), *words[:place], *beside, *words[place + 1 :]]
        return words

    def _how_many(self, words: list[str]) -> int | None:
        """Take the count out of an item's words. A number that may be part of its name is asked about."""
        bare = [word for word in words if "=" not in word and not word.startswith("--")]
        numbers = [word for word in bare if looks_numeric(word) and " " not in word and not word[0].isalpha()]
        if not numbers:
            return self._count(words, HOW_MANY) if self.kinds.count_field else None
        name = [word for word in bare if word != numbers[0]]
        is_first = bare[0] == numbers[0] and name and fold(name[0]) not in MEASURES
        is_after_a_kind = self.kinds.named(" ".join(bare[: bare.index(numbers[0])]))
        is_plain = numbers[0][0].isdecimal() and numbers[0][-1].isdecimal() and len(numbers) == 1
        if not (is_plain and (is_first or is_after_a_kind)):
            hint = M("put a name that has a number in double quotes, and how many before the name")
            raise BadCall(M('"{text}" may be how many, or part of the name', text=numbers[0]), hint)
        if not self.kinds.count_field:
            hint = M('put the number in the name, as in "{name} ({count})"', name=" ".join(name), count=numbers[0])
            raise BadCall(M("this game does not count items"), hint)
        count: int = self._count(words, HOW_MANY)
        return count

    def _fields_like(self, word: str) -> Mapping[str, Any]:
        kind = self.kinds.named(word)
        if kind is None:
            raise BadCall(M('nothing here is called "{name}"', name=word), self.glossary.hint(word, self.kinds.all))
        return kind.fields

    def _fields_by_name(self, name: str, given: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return the fields of the kind that a name is. One that only resembles a kind is asked about."""
        kind = self.kinds.named(name, given)
        meant = [] if kind or self.engine.run.force else self.kinds.resembled(name, given)
        if meant:
            hint = M(
                "did you mean {names}? Write that, or add like={first}; if not, add --force",
                names=[f'"{spelling}"' for spelling in meant],
                first=meant[0].replace(" ", "_"),
            )
            raise BadCall(M('the game has no "{name}"', name=name), hint)
        self._tell_kind(name, kind, given)
        return kind.fields if kind else {}

    def _tell_kind(self, name: str, kind: KindNamed | None, given: Mapping[str, Any]) -> None:
        """Say what an item was taken for, unless its name or its fields have said so."""
        has_no_figures = given.keys() <= {self.kinds.count_field, self.kinds.sheet.container, self.ruleset.screen.held}
        if kind and kind.is_everyday and kind.fields:
            self._tell_taken_for(name, kind.kind)
        elif kind is None and self.kinds.all and has_no_figures:
            self.engine.tell(M('"{name}" is of no kind that the game knows, so it is a plain item.', name=name))

    def do_hand(self, words: list[str]) -> None:
        words, named = pairs(words)
        count = self._count(words, HOW_MANY)
        self._expect(len(words) == 2 or (len(words) == 3 and fold(words[1]) in TO))
        holder, items = self.names.require(words[-1], HOLDERS), self.names.require_all(words[0], ["item"])
        for item in items:
            if holder_of(item) is holder:
                raise BadCall(M('{who} has "{name}" already', who=str(holder), name=str(item)))
        for item in items:
            if holder_of(item) is not holder:
                self.inventory.hand_over(handed := self.inventory.split(item, count) if count else item, holder)
                self.builder.fill(handed, self._values("item", [], named, holder))

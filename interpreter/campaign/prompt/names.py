"""Finds creatures, sides and items by what the referee calls them."""

import re
from collections.abc import Callable, Iterable, Sequence

from ...messages import BadCall, M, did_you_mean, fold
from ...play.world import World, full_name, held_by
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import words_of
from ...runtime.state import Thing
from .lines import ambiguous, matching

HOLDERS = ("creature", "side")
BREAK = re.compile(r"[,=]|\.(?=\w)")
"""What ends a name inside a word."""


class NameFinder:
    """An item is `rope`, or `ana.rope`; a side is `orcs`, or `side.orcs`; an id such as `#item4` always works."""

    def __init__(self, world: World, glossary: Glossary, tell: Callable[[M], object] = lambda message: None) -> None:
        self.world, self.glossary, self.tell = world, glossary, tell

    def spellings(self, things: Iterable[Thing]) -> list[tuple[str, Thing]]:
        return [
            (spelling, thing) for thing in things for spelling in (str(thing), *self.glossary.aliases([str(thing)]))
        ]

    def of_kinds(self, kinds: Iterable[str]) -> list[Thing]:
        return [thing for kind in kinds for thing in ((self.world.scene,) if kind == "scene" else self.world.all(kind))]

    def spells(self, word: str, kinds: Sequence[str]) -> bool:
        """Whether a word is the whole of some name."""
        return any(fold(word) == fold(spelling) for spelling, _ in self.spellings(self.of_kinds(kinds)))

    def starting(self, word: str, kind: str) -> Thing | None:
        """For where a word that names nothing makes something new: only a whole name or its start will do."""
        if word.startswith("#"):
            return self.require(word, [kind])
        return self._among(word, matching(word, self.spellings(self.of_kinds([kind]))))

    def find(self, word: str, kinds: Sequence[str], near: Thing | None = None) -> Thing | None:
        """Items that `near` holds come before others, and every other kind of thing before items."""
        return self._among(word, self.of_kinds(kinds), near) or self._qualified(word, kinds)

    def _qualified(self, word: str, kinds: Sequence[str]) -> Thing | None:
        for dot in reversed([place for place, letter in enumerate(word[:200]) if letter == "."]):
            holder, rest = word[:dot], word[dot + 1 :]
            if fold(holder) in ("side", "lado") and "side" in kinds and (side := self.find(rest, ["side"])):
                return side
            owners = self._matching(holder, self.of_kinds(HOLDERS)) if "item" in kinds else []
            if item := self._among(rest, [each for owner in owners for each in held_by(owner) if each.kind == "item"]):
                return item
        return None

    def _matching(self, word: str, things: Sequence[Thing]) -> list[Thing]:
        """By the whole name; else by its start, or some of its words; else by the start of a later word."""
        if word.startswith("#"):
            return [thing for thing in things if thing.id == word[1:]]
        spellings, typed = self.spellings(things), words_of(word)
        if not typed:
            return [thing for spelling, thing in spellings if spelling == word]
        parted = [(words_of(spelling), thing) for spelling, thing in spellings]
        return (
            [thing for spelling, thing in spellings if fold(spelling) == fold(word)]
            or [thing for words, thing in parted if words == typed]
            or matching(word, spellings) + [thing for words, thing in parted if _runs_through(typed, words)]
            or matching(word, [("_".join(words[at:]), thing) for words, thing in parted for at in range(1, len(words))])
        )

    def _among(self, word: str, things: Sequence[Thing], near: Thing | None = None) -> Thing | None:
        found, place = self._matching(word, things), 0
        if not found and word[:1] != "#" and (numbered := re.fullmatch(r"(.*\D)([1-9][0-9]?)", word)):
            found, place = (
                [each for each in self._matching(numbered[1], things) if each.kind == "item"],
                int(numbered[2]),
            )
        found = list(dict.fromkeys(found))
        own = [each for each in found if each.kind != "item"] or [
            each for each in found if near and each.values.get("owner") is near
        ]
        found = own or found
        creatures = {fold(str(each)) for each in found if each.kind == "creature"}
        found = [each for each in found if each.kind != "side" or fold(str(each)) not in creatures]
        if len({(thing.kind, full_name(thing)) for thing in found}) > 1:
            raise ambiguous(word, dict.fromkeys(map(full_name, found)))
        if len(found) > 1 and not place:
            self.tell(
                M(
                    'Several are called "{name}". This is the first; "{word}2" is the next.',
                    name=full_name(found[0]),
                    word=word,
                )
            )
        return next(iter(found[max(0, place - 1) :]), None)

    def require(self, word: str, kinds: Sequence[str], near: Thing | None = None) -> Thing:
        if (thing := self.find(word, kinds, near)) is None:
            raise self.unknown(word, kinds)
        return thing

    def parts(self, word: str, kinds: Sequence[str]) -> list[str]:
        """The names in a list such as `gob1,gob2`. A name may have a comma of its own."""
        return [word] if "," in word and self.spells(word, kinds) else [*filter(None, map(str.strip, word.split(",")))]

    def require_all(self, word: str, kinds: Sequence[str]) -> list[Thing]:
        return list(dict.fromkeys(self.require(part, kinds) for part in self.parts(word, kinds) or [word]))

    def unknown(self, word: str, kinds: Sequence[str]) -> BadCall:
        hint = did_you_mean(word.rpartition(".")[2], map(str, self.of_kinds(kinds)))
        return BadCall(M('nothing here is called "{name}"', name=word), hint or M("`status` lists who is here"))

    def grouped(self, words: Sequence[str], others: Iterable[str] = ()) -> list[str]:
        """Joins the words that follow each other in some name, unless they make sense apart.

        `others` are more names, such as those of choices.
        """
        actors, items = (
            {words_of(each) for each, _ in self.spellings(self.of_kinds(kinds))} for kinds in (HOLDERS, ["item"])
        )
        options = {words_of(each) for name in others for each in (name, *self.glossary.aliases([name]))}
        grouped: list[str] = []
        for word in words:
            last, first = words_of(BREAK.split(grouped[-1])[-1]) if grouped else (), words_of(BREAK.split(word)[0])
            if last in actors:
                names = set() if first in actors | items or word.isdecimal() else actors
            else:
                names = set() if {last, first} <= items else actors | items | (set() if "=" in word else options)
            may_join = last and first and not word.startswith(("--", "#"))
            if may_join and any(_runs_through(last + first, each) for each in names):
                grouped[-1] += f" {word}"
            else:
                grouped.append(word)
        return grouped

    def spoken(self, line: Sequence[str]) -> list[str]:
        """A line with names in place of ids."""
        names = {f"#{thing.id}": full_name(thing) for thing in self.world.present()}
        return [re.sub(r"#[a-z]+[0-9]*\b", lambda id: names.get(id[0], id[0]), word) for word in line]


def _runs_through(part: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return any(words[at : at + len(part)] == part for at in range(len(words) - len(part) + 1))

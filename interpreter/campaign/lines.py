"""Reads a line of play: its words and options, and the names in it, which may be cut short."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..messages import BadCall, M, did_you_mean, fold
from ..play.world import World, full_name, held_by
from ..rolling.run import read_faces
from ..rolling.state import Thing
from ..ruleset.words import Glossary

T = TypeVar("T")
OPTIONS = {
    **{name: name for name in ("dice", "seed", "force", "explain")},
    **{"dados": "dice", "semente": "seed", "forcar": "force", "explicar": "explain"},
}
MOST_CHARACTERS = 20_000


class Line(NamedTuple):
    words: list[str]
    dice: list[int] | None = None
    seed: int | None = None
    force: bool = False
    explain: bool = False


def split(text: str) -> list[str]:
    """Only double quotes group words: names have apostrophes, and paths have backslashes."""
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"?|[^\s"])+', re.sub("[“”]", '"', text))]


def is_dice(word: str) -> bool:
    return bool(re.match(r"\(?([0-9]*[dD][0-9%]|[0-9]+([dD]F|-in-|-em-))", word))


def joined(words: Iterable[str]) -> str:
    return " ".join(f'"{word}"' if not word or re.search(r"\s", word) else word for word in words)


def read_line(words: Sequence[str]) -> Line:
    line, waiting = Line([]), list(words)
    while waiting:
        word = waiting.pop(0)
        name, equals, value = word.partition("=")
        option = OPTIONS.get(fold(name[2:])) if name.startswith("--") else None
        if option in ("dice", "seed"):
            while waiting and (not (equals or value) or (option == "dice" and re.fullmatch("[0-9,]+", waiting[0]))):
                value = f"{value} {waiting.pop(0)}".strip()
            numbers = read_faces(value) if option == "dice" or value.removeprefix("-").isdecimal() else []
            if not numbers:
                raise BadCall(M("{option} needs a value", option=name), input=option)
            line = line._replace(dice=numbers) if option == "dice" else line._replace(seed=numbers[0])
        elif option and not equals:
            line = line._replace(force=True) if option == "force" else line._replace(explain=True)
        else:
            line.words.append(word)
    return line


def matching(word: str, spellings: Iterable[tuple[str, T]]) -> list[T]:
    """What a word spells; failing that, what it starts. `wo2` starts `wolf2`, and not `wolf12`."""
    folded, pairs = fold(word), [(fold(spelling), meaning) for spelling, meaning in spellings]
    stem, number = folded.rstrip("0123456789"), folded[len(folded.rstrip("0123456789")) :]
    found = [meaning for spelling, meaning in pairs if spelling == folded]
    if not found and number and stem:
        found = [meaning for spelling, meaning in pairs if re.fullmatch(rf"{re.escape(stem)}\D*{number}", spelling)]
    elif not found and stem:
        found = [meaning for spelling, meaning in pairs if spelling.startswith(folded)]
    return list(dict.fromkeys(found))


def ambiguous(word: str, meanings: Iterable[str]) -> BadCall:
    return BadCall(M('"{word}" could be {names}', word=word, names=list(meanings)[:12]), M("type more of it"))


def choose(word: str, names: Iterable[str], glossary: Glossary, prefix: str = "") -> str | None:
    """Among a game's names, in either language."""
    found = matching(
        word, [(spelling, name) for name in names for spelling in (name, *glossary.aliases([name], prefix))]
    )
    if len(found) > 1:
        raise ambiguous(word, found)
    return found[0] if found else None


class Names:
    """Finds things. An item is `rope`, or `ana.rope`; a thing's id, as in `#item4`, always works."""

    def __init__(self, world: World, glossary: Glossary) -> None:
        self.world = world
        self.glossary = glossary

    def spellings(self, things: Iterable[Thing]) -> list[tuple[str, Thing]]:
        return [
            (spelling, thing) for thing in things for spelling in (str(thing), *self.glossary.aliases([str(thing)]))
        ]

    def of_kinds(self, kinds: Iterable[str]) -> list[Thing]:
        return [thing for kind in kinds for thing in ((self.world.scene,) if kind == "scene" else self.world.all(kind))]

    def find(self, word: str, kinds: Sequence[str], near: Thing | None = None) -> Thing | None:
        """Items that `near` holds come before others, and every other kind of thing before items."""
        things = self.of_kinds(kinds)
        if word.startswith("#"):
            return next((thing for thing in things if thing.id == word[1:]), None)
        holder, dot, rest = word.partition(".")
        if dot and "item" in kinds and (owner := self.find(holder, ("creature", "side"))):
            word, things = rest, [each for each in held_by(owner) if each.kind == "item"]
        found = matching(word, self.spellings(things))
        own = [each for each in found if each.kind != "item"] or [
            each for each in found if near and each.values.get("owner") is near
        ]
        found = own or found
        if len({(thing.kind, full_name(thing)) for thing in found}) > 1:
            raise ambiguous(word, dict.fromkeys(map(full_name, found)))
        return found[0] if found else None

    def require(self, word: str, kinds: Sequence[str], near: Thing | None = None) -> Thing:
        if (thing := self.find(word, kinds, near)) is None:
            raise self.unknown(word, kinds)
        return thing

    def unknown(self, word: str, kinds: Sequence[str]) -> BadCall:
        hint = did_you_mean(word.rpartition(".")[2], map(str, self.of_kinds(kinds)))
        return BadCall(M('nothing here is called "{name}"', name=word), hint or M("`status` lists who is here"))


def pairs(words: Iterable[str]) -> tuple[list[str], Mapping[str, str]]:
    """The bare words, and those written name=value."""
    bare, named = [], {}
    for word in words:
        name, equals, value = word.removeprefix("--").partition("=")
        if equals and name in named:
            raise BadCall(M('"{name}" is given twice', name=name))
        if equals:
            named[name] = value
        else:
            bare.append(word)
    return bare, named

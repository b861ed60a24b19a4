"""Edits to a game, as the entries of the house rule that stands on top of it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...files.yaml_tree import Yaml
from ...files.yaml_writer import Data, data_of
from ...messages import LANGUAGES, M, fold, say
from ..load.loader import merged_document
from ..load.merging import Merger
from ..load.sources import gathered
from ..model.records import Source
from .spelling import Speller

SECTIONS = ("remove", "change", "add", "rulings")
DICE_STEP = M("{name}_dice")
"""The name of the step that rolls a modifier's dice."""


class HouseEntry(NamedTuple):
    section: str
    key: str
    """As it is written."""
    path: tuple[str, ...]
    """The true names, folded."""
    line: int

    def holds(self, path: Sequence[str]) -> bool:
        return tuple(map(fold, path[: len(self.path)])) == self.path

    def is_within(self, path: Sequence[str]) -> bool:
        return self.path[: len(path)] == tuple(map(fold, path))


def entries_of(sources: tuple[Source, ...]) -> list[HouseEntry]:
    """Those of the last file, in its order."""
    documents = gathered(sources).documents
    top = documents[-1]
    written = {id(each): "remove" for each in top.listed("remove")}
    written |= {id(each.key): section for section in SECTIONS[1:] for each in top.under(section).values()}
    touches = (each for each in Merger(sources, documents).touches if id(each.node) in written)
    found = [
        HouseEntry(written[id(node)], node.text, (*path.split(".")[:-1],), node.line + 1) for path, _, node in touches
    ]
    return sorted(found, key=lambda each: each.line)


def _dice_steps(modifier: str) -> list[str]:
    return [fold(say(M(DICE_STEP.template, name=modifier), lang)) for lang in LANGUAGES]


def own_dice(game: Yaml, modifier: str) -> tuple[str, Yaml] | None:
    """The path and the node of the step that only rolls the dice of the modifier at a path."""
    *steps, _, part, name = ["", "", *modifier.split(".")]
    beside = game.at(steps[2:]) if part == "modifiers" else None
    for key, step in beside.mapping.items() if beside else ():
        if fold(key) in _dice_steps(name) and step.word("roll") and step.mapping.keys() <= {"roll", "when"}:
            return ".".join([*steps[2:], key]), step
    return None


def together(entries: Sequence[HouseEntry]) -> list[list[HouseEntry]]:
    """What is added under one name is one house rule: a modifier, its box and its dice; an event and its action."""
    owners = {step: each.path[-1] for each in entries for step in _dice_steps(each.path[-1])}
    found: dict[object, list[HouseEntry]] = {}
    for each in entries:
        is_part = each.section == "add" and each.path[0] in ("actions", "shared", "events")
        key = (each.path[:2] if each.path[2:] else (), owners.get(each.path[-1], each.path[-1])) if is_part else each
        found.setdefault(key, []).append(each)
    return [*found.values()]


class HouseEdits:
    def __init__(self, speller: Speller, data: Data, is_new: bool) -> None:
        """`data` is that of the house rule, and is changed in place. If it `is_new`, it is not among the sources."""
        self.speller, sources = speller, speller.ruleset.sources
        self.data, self.game = data, speller.topics.document
        self.entries = [] if is_new else entries_of(sources)
        self.below = self.game if is_new else merged_document(sources[:-1])

    def change(self, path: Sequence[str], value: Data) -> None:
        """What comes to be as it is without the house rule needs no entry."""
        now, below = self.game.at(path), self.below.at(path)
        if now is None:
            return self.add(path, value)
        if isinstance(value, dict) and [*value] == [*now.mapping] and not any("." in key for key in value):
            for key, each in value.items():
                self.change([*path, key], each)
            return None
        if repr(value) == repr(data_of(now)):
            return None
        is_covered = any(each.holds(path) and not each.is_within(path) for each in self.entries)
        is_as_below = below is not None and repr(data_of(below)) == repr(value) and not is_covered
        self._drop([each for each in self.entries if each.is_within(path) and (is_as_below or not each.holds(path))])
        is_ruling, spelled = path[0] == "rulings" and [*path[2:]] == ["value"], self.speller.path(path)
        value = self.speller.ruled(value) if is_ruling else value
        if place := self._place_of(path):
            place[0][place[1]] = value
        elif not is_as_below:
            self._section("rulings" if is_ruling else "change")[spelled[1] if is_ruling else ".".join(spelled)] = value
        return None

    def add(self, path: Sequence[str], value: Data, before: str = "") -> None:
        key = ".".join(self.speller.path(path))
        if before:
            neighbour = self.speller.path([*path[:-1], before])[-1]
            key = say(M("{path} before {name}", path=key, name=neighbour), self.speller.lang)
        self._section("add")[key] = value

    def remove(self, path: Sequence[str]) -> None:
        self._drop([each for each in self.entries if each.is_within(path)])
        if place := self._place_of(path):
            del place[0][place[1]]
        elif self.below.at(path):
            self.data["remove"] = [*self._removed(), ".".join(self.speller.path(path))]

    def take_back(self, entry: HouseEntry) -> None:
        """With whatever was added to it, or changed in it, that the game has no place for."""
        inner = [each for each in self.entries if entry.section != "remove" and each.is_within(entry.path)]
        self._drop([entry, *(each for each in inner if each.path != entry.path and not self._is_below(each.path[:-1]))])

    def _is_below(self, folded: Sequence[str]) -> bool:
        node: Yaml | None = self.below
        for key in folded:
            node = node and next((each for name, each in node.mapping.items() if fold(name) == key), None)
        return node is not None

    def _place_of(self, path: Sequence[str]) -> tuple[Data, str] | None:
        """The mapping of the house rule's own that has the path's value, and its key."""
        owners = [each for each in self.entries if each.section != "remove" and each.holds(path)]
        for owner in sorted(owners, key=lambda each: SECTIONS.index(each.section))[-1:]:
            holder, keys = self.data[owner.section], [owner.key, *path[len(owner.path) :]]
            for key in keys[:-1]:
                holder = holder.get(key) if isinstance(holder, dict) else None
            if isinstance(holder, dict) and keys[-1] in holder:
                return holder, keys[-1]
        return None

    def _section(self, name: str) -> Data:
        self.data[name] = self.data.get(name) or {}
        return self.data[name]

    def _removed(self) -> list[str]:
        removed = self.data.get("remove") or []
        return [removed] if isinstance(removed, str) else removed

    def _drop(self, entries: Sequence[HouseEntry]) -> None:
        for entry in [each for each in entries if each in self.entries]:
            self.entries.remove(entry)
            if entry.section == "remove":
                self.data["remove"] = [each for each in self._removed() if each.strip() != entry.key]
            else:
                del self.data[entry.section][entry.key]
            if not self.data[entry.section]:
                del self.data[entry.section]

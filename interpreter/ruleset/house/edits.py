"""Edits to a game, as the entries of the house rule that stands on top of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...files.yaml_tree import Yaml
from ...files.yaml_writer import Data, data_of
from ...messages import LANGUAGES, M, fold, say
from ..load.loader import merged, merged_document
from ..load.merging import keys_in
from ..model.records import Source
from .spelling import Speller

SECTIONS = ("remove", "change", "add", "rulings")
"""The sections of a house rule, in the order in which they are applied."""
DICE_STEP = M("{name}_dice")
"""The name of the step that rolls a modifier's dice."""
CALL_STEP = M("{name}_roll")
"""The name of the step that takes the action on which a modifier or an event depends."""


class HouseEntry(NamedTuple):
    """One entry under a house rule's `remove`, `change`, `add` or `rulings`."""

    section: str
    key: str
    """The path as it is written."""
    path: tuple[str, ...]
    """The true names, folded."""
    line: int

    def holds(self, path: Sequence[str]) -> bool:
        """Return whether a path is the entry's own, or lies below it."""
        return tuple(map(fold, path[: len(self.path)])) == self.path

    def is_within(self, path: Sequence[str]) -> bool:
        """Return whether the entry is at a path, or lies below it."""
        return self.path[: len(path)] == tuple(map(fold, path))


def entries_of(sources: tuple[Source, ...]) -> list[HouseEntry]:
    """Return the entries of the last file of a ruleset, in the order of their lines."""
    merger = merged(sources)
    house = merger.documents[-1]
    sections_by_node = {id(node): "remove" for node in house.listed("remove")}
    for section in ("change", "add", "rulings"):
        sections_by_node |= {id(node.key): section for node in house.under(section).values()}
    entries = []
    for touch in merger.touches:
        if section_name := sections_by_node.get(id(touch.node)):
            path = tuple(keys_in(touch.path.removesuffix(".")))
            entries.append(HouseEntry(section_name, touch.node.text, path, touch.node.line + 1))
    return sorted(entries, key=lambda entry: entry.line)


def _step_names(pattern: M, modifier: str) -> list[str]:
    """Return the name that a step which serves a modifier has in each language, folded."""
    return [fold(say(M(pattern.template, name=modifier), lang)) for lang in LANGUAGES]


def _steps_named_after(game: Yaml, modifier: str, pattern: M) -> Iterator[tuple[str, Yaml]]:
    """Yield the path and the node of each step beside that of the modifier at a path, whose name is made from its."""
    keys = modifier.split(".")
    steps_path = keys[:-3]  # The modifier's path ends in STEP.modifiers.NAME.
    steps = game.at(steps_path)
    for name, step in steps.mapping.items() if steps else ():
        if fold(name) in _step_names(pattern, keys[-1]):
            yield ".".join([*steps_path, name]), step


def own_dice(game: Yaml, modifier: str) -> tuple[str, Yaml] | None:
    """Return the path and the node of the step that only rolls the dice of the modifier at a path, or None."""
    if modifier.split(".")[-2:-1] == ["modifiers"]:
        for path, step in _steps_named_after(game, modifier, DICE_STEP):
            if step.word("roll") and step.mapping.keys() <= {"roll", "when"}:
                return path, step
    return None


def own_call(game: Yaml, modifier: str) -> tuple[str, Yaml] | None:
    """Return the path and the node of the step that takes an action for the modifier at a path, or None."""
    if modifier.split(".")[-2:-1] in (["modifiers"], ["then"]):
        for path, step in _steps_named_after(game, modifier, CALL_STEP):
            if step.word("do"):
                return path, step
    return None


def together(entries: Sequence[HouseEntry]) -> list[list[HouseEntry]]:
    """Return entries in groups that each make one house rule, since they were added under one name.

    A modifier goes with its box, its dice and its roll, and an event with its action. Any other entry stands alone.
    """
    modifiers_by_step = {
        step: entry.path[-1]
        for entry in entries
        for pattern in (DICE_STEP, CALL_STEP)
        for step in _step_names(pattern, entry.path[-1])
    }
    groups: dict[object, list[HouseEntry]] = {}
    for entry in entries:
        if entry.section == "add" and entry.path[0] in ("actions", "shared", "events"):
            holder = entry.path[:2] if len(entry.path) > 2 else ()
            name = modifiers_by_step.get(entry.path[-1], entry.path[-1])
            groups.setdefault((holder, name), []).append(entry)
        else:
            groups.setdefault(entry, []).append(entry)
    return list(groups.values())


def _is_written_as(node: Yaml, value: Data) -> bool:
    """Return whether a node has a value. They are compared as text, so that the order of keys counts."""
    return repr(data_of(node)) == repr(value)


class HouseEdits:
    """Turns edits to the game, as it stands with its house rule, into changes to that house rule's data.

    `game` is the tree with the house rule applied, and `below` is the tree without it. Paths are in true names.
    """

    def __init__(self, speller: Speller, data: Data, is_new: bool) -> None:
        """Take the house rule's data, which is changed in place. If it `is_new`, it is not among the sources."""
        sources = speller.ruleset.sources
        self.speller = speller
        self.data = data
        self.game = speller.topics.document
        self.entries = [] if is_new else entries_of(sources)
        self.below = self.game if is_new else merged_document(sources[:-1])
        self.rewritten: dict[tuple[str, ...], Data] = {}
        """By its path: each mapping that is written whole, with the edits so far."""

    def change(self, path: Sequence[str], value: Data) -> None:
        """Give a path a value. A mapping that keeps its keys is changed key by key, so only what differs is written."""
        current = self.game.at(path)
        if self._edit_whole(path, value):
            return
        if current is None:
            self.add(path, value)
        elif isinstance(value, dict) and list(value) == list(current.mapping) and not any("." in key for key in value):
            for key, inner in value.items():
                self.change([*path, key], inner)
        elif not _is_written_as(current, value):
            self._replace_value(path, value)

    def _edit_whole(self, path: Sequence[str], value: Data | None) -> bool:
        """Rewrite the mapping that holds a path, if one of its keys has a dot, which no path can name.

        Return whether there is such a mapping. A value of None removes the path from it.
        """
        for size in range(1, len(path)):
            holder = self.game.at(path[:size])
            if holder and any("." in key for key in holder.mapping):
                whole = self.rewritten.setdefault(tuple(path[:size]), data_of(holder))
                inner: Data = whole
                for key in path[size:-1]:
                    inner = inner[key]
                if value is None:
                    del inner[path[-1]]
                else:
                    inner[path[-1]] = value
                self._replace_value(path[:size], whole)
                return True
        return False

    def _replace_value(self, path: Sequence[str], value: Data) -> None:
        """Write a value into the entry that holds its path, or else as a new entry.

        A value that comes to be as it is without the house rule needs no entry.
        """
        below = self.below.at(path)
        is_in_a_wider_entry = any(entry.holds(path) and not entry.is_within(path) for entry in self.entries)
        needs_no_entry = below is not None and _is_written_as(below, value) and not is_in_a_wider_entry
        within = [entry for entry in self.entries if entry.is_within(path)]
        self._drop(within if needs_no_entry else [entry for entry in within if not entry.holds(path)])
        is_ruling = path[0] == "rulings" and list(path[2:]) == ["value"]
        spelled = self.speller.path(path)
        if is_ruling:
            value = self.speller.ruled(value)
        if place := self._place_of(path):
            holder, key = place
            holder[key] = value
        elif needs_no_entry:
            return
        elif is_ruling:
            self._section("rulings")[spelled[1]] = value
        else:
            self._section("change")[".".join(spelled)] = value

    def add(self, path: Sequence[str], value: Data, before: str = "") -> None:
        """Add a value at a path: last among its neighbours, or `before` the one of that name."""
        key = ".".join(self.speller.path(path))
        if before:
            neighbour = self.speller.path([*path[:-1], before])[-1]
            key = say(M("{path} before {name}", path=key, name=neighbour), self.speller.lang)
        self._section("add")[key] = value

    def remove(self, path: Sequence[str]) -> None:
        """Take a path out of the game: out of the entry that holds it, or else by an entry under `remove`."""
        if self._edit_whole(path, None):
            return
        self._drop([entry for entry in self.entries if entry.is_within(path)])
        if place := self._place_of(path):
            holder, key = place
            del holder[key]
        elif self.below.at(path):
            self.data["remove"] = [*self._removed(), ".".join(self.speller.path(path))]

    def take_back(self, entry: HouseEntry) -> None:
        """Drop an entry, with whatever was added to it, or changed in it, that the game then has no place for."""
        orphans = []
        if entry.section != "remove":
            inner = [other for other in self.entries if other.is_within(entry.path) and other.path != entry.path]
            orphans = [other for other in inner if not self._exists_below(other.path[:-1])]
        self._drop([entry, *orphans])

    def _exists_below(self, folded_path: Sequence[str]) -> bool:
        """Return whether the game has a path even without the house rule."""
        node = self.below
        for key in folded_path:
            children = [child for name, child in node.mapping.items() if fold(name) == key]
            if not children:
                return False
            node = children[0]
        return True

    def _place_of(self, path: Sequence[str]) -> tuple[Data, str] | None:
        """Return the mapping of the house rule's own that has a path's value, and its key, or None."""
        owners = [entry for entry in self.entries if entry.section != "remove" and entry.holds(path)]
        if not owners:
            return None
        owners.sort(key=lambda entry: SECTIONS.index(entry.section))
        owner = owners[-1]  # It is applied last, so its value is the one in force.
        *outer_keys, last_key = [owner.key, *path[len(owner.path) :]]
        holder = self.data[owner.section]
        for key in outer_keys:
            holder = holder.get(key) if isinstance(holder, dict) else None
        if isinstance(holder, dict) and last_key in holder:
            return holder, last_key
        return None

    def _section(self, name: str) -> Data:
        """Return a section of the house rule's data, which is started if it is missing or empty."""
        self.data[name] = self.data.get(name) or {}
        return self.data[name]

    def _removed(self) -> list[str]:
        removed = self.data.get("remove") or []
        return [removed] if isinstance(removed, str) else removed

    def _drop(self, entries: Sequence[HouseEntry]) -> None:
        """Delete entries from the house rule's data, and any section that this leaves empty."""
        remaining = [entry for entry in entries if entry in self.entries]
        for entry in remaining:
            self.entries.remove(entry)
            if entry.section == "remove":
                self.data["remove"] = [path for path in self._removed() if path.strip() != entry.key]
            else:
                del self.data[entry.section][entry.key]
            if not self.data[entry.section]:
                del self.data[entry.section]

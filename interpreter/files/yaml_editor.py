"""Makes a file's text say something else, touching only the lines that differ, so its comments and layout stay.

1. The parser's events give the extent of every value in the text.
2. The old data and the new are compared from the top down, and each difference becomes a splice of the text.
   Comments in what a splice removes are put back above it.
3. The splices are made from last to first, so that the offsets of the others stay right.
4. The result is read back, and is refused unless it is the new data.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from ..messages import BadFile, M
from .text import normalise
from .yaml_reader import FENCE, Reader, yaml_events
from .yaml_writer import Data, block, data_of, inline, scalar, takes_lines


class Splice(NamedTuple):
    """What goes in place of the text between two offsets."""

    start: int
    end: int
    text: str


class DataEntry(NamedTuple):
    """An entry of a mapping, or an item of a list. An item has its `repr` for a key."""

    key: str
    value: Data


class EntryFate(NamedTuple):
    """What becomes of the old entry at a place. An added entry has no place, and a removed one becomes None."""

    place: int | None
    becomes: DataEntry | None


@dataclass
class Extent:
    """The offsets between which a value stands, with the extents of its entries and of its key or dash."""

    start: int
    end: int
    is_flow: bool = False
    """Whether it is written in brackets."""
    inside: list["Extent"] = field(default_factory=list)
    key: "Extent | None" = None


def read_data(name: str, text: str) -> Data:
    return data_of(Reader().read(name, normalise(text)))


def rewritten(name: str, text: str, data: Data) -> str:
    """Return a file's text, changed to say `data`. Raise BadFile if an anchor or the like would make that wrong."""
    clean = FENCE.sub("", normalise(text)).rstrip("\n") + "\n"
    spliced = Splicer(clean).applied(read_data(name, text), data)
    original_lines = re.split("\r\n|\r|\n", text.rstrip("\r\n\x1a"))
    line_end = "\r\n" if "\r\n" in text else "\n"
    changed = line_end.join(_with_originals(clean.split("\n"), spliced.split("\n"), original_lines))
    with suppress(BadFile):
        if read_data(name, changed) == data:
            return changed
    message = M("this cannot be written without changing something else in the file")
    raise BadFile.whole(name, message, M("change it in a text editor"))


def _with_originals(clean: list[str], changed: list[str], original: list[str]) -> Iterator[str]:
    """Yield the `changed` lines, with each that stays taken from the `original`, to keep its spaces and marks."""
    original = original + [""] * (len(clean) - len(original))
    matcher = SequenceMatcher(None, clean, changed, autojunk=len(clean) > 2000)
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind == "equal":
            yield from original[old_start:old_end]
        else:
            yield from changed[new_start:new_end]


class Splicer:
    """A normalised text with the extents of its values, from which it works out the splices for new data."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.scalars: list[range] = []
        """The offsets of each text, in which a `#` starts no comment."""
        self.root = self._longest_document()
        self.step = " " * self._indent_width()

    def _longest_document(self) -> Extent:
        events = yaml_events(self.text)
        documents = []
        for event in events:
            if type(event).__name__ == "DocumentStartEvent":
                documents.append(self._extent(next(events), events))
        return max(documents, key=lambda document: document.end - document.start, default=Extent(0, 0))

    def _indent_width(self) -> int:
        """Return how far the file indents its first section that is indented, or else 2."""
        for section in self.root.inside:
            if section.inside and not section.is_flow:
                width = self._column(section.inside[0]) - self._column(self.root.inside[0])
                if width > 0:
                    return width
        return 2

    def _extent(self, event: Any, events: Iterator[Any]) -> Extent:
        """Return the extent of the value that starts with `event`, taking the rest of it from `events`."""
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        kind = type(event).__name__
        if not kind.endswith("StartEvent"):
            self.scalars.append(range(start, end))
            return Extent(start, start + len(self.text[start:end].rstrip()))
        extent = Extent(start, end, bool(event.flow_style))
        inner = next(events)
        while not type(inner).__name__.endswith("EndEvent"):
            if kind == "MappingStartEvent":
                entry = self._extent_with_key(inner, events)
            else:
                entry = self._extent(inner, events)
                if not extent.is_flow:
                    dash = self.text.rindex("-", 0, entry.start)
                    entry.key = Extent(dash, dash + 1)
            extent.inside.append(entry)
            inner = next(events)
        extent.end = self._offset(inner.end_mark) if extent.is_flow else extent.inside[-1].end
        return extent

    def _extent_with_key(self, key_event: Any, events: Iterator[Any]) -> Extent:
        """Return the extent of a mapping's next value. One that is left out stands just after its colon."""
        key = self._extent(key_event, events)
        value = self._extent(next(events), events)
        value.key = key
        if value.start == value.end:
            value.start = value.end = self.text.find(":", key.end) + 1
        return value

    def applied(self, old: Data, new: Data) -> str:
        """Return the text, which says `old`, changed to say `new`."""
        if not old:
            return self.text.lstrip("\n") + "".join(f"{line}\n" for line in block(new))
        splices: list[Splice] = []
        for splice in self._splices(self.root, old, new, in_flow=False):
            splices += self._rescued_comments(splice)
            splices.append(splice)
        # The sort is stable, so insertions at one offset end up in the order in which they were found.
        splices.sort(key=lambda splice: splice.start)
        text = self.text
        for splice in reversed(splices):
            text = text[: splice.start] + splice.text + text[splice.end :]
        return text

    def _rescued_comments(self, splice: Splice) -> Iterator[Splice]:
        """Yield a splice for each comment that `splice` would remove, to put it on a line of its own above."""
        above = self._line_start_outside_scalars(splice.start)
        below = self.text[above:].lstrip("\n")
        margin = " " * (len(below) - len(below.lstrip(" ")))
        for line in re.compile(".+").finditer(self.text, splice.start, splice.end):
            if comment := self._comment_between(line.start(), line.end()):
                yield Splice(above, above, f"{margin}{comment}\n")

    def _line_start_outside_scalars(self, offset: int) -> int:
        """Return the start of an offset's line or, if that is in the middle of a text, of the text's first line."""
        line_start = self.text.rfind("\n", 0, offset) + 1
        for offsets in self.scalars:
            if offsets.start < line_start < offsets.stop:
                return self._line_start_outside_scalars(offsets.start)
        return line_start

    def _comment_between(self, start: int, end: int) -> str:
        """Return the comment in a stretch of one line, from its `#` on, or "" if there is none."""
        for mark in re.compile("#").finditer(self.text, start, end):
            if not any(mark.start() in offsets for offsets in self.scalars):
                return self.text[mark.start() : end]
        return ""

    def _splices(self, extent: Extent, old: Data, new: Data, in_flow: bool) -> Iterator[Splice]:
        """Yield the splices that turn the value at an extent from `old` to `new`."""
        if old == new and repr(old) == repr(new):  # `==` alone overlooks the order of keys.
            return
        can_keep_entries = type(old) is type(new) and new and extent.inside and len(old) == len(extent.inside)
        if can_keep_entries and not extent.is_flow:
            yield from self._entry_by_entry(extent, old, new)
        elif can_keep_entries and isinstance(old, dict) and list(old) == list(new):
            for entry, key in zip(extent.inside, old, strict=True):
                yield from self._splices(entry, old[key], new[key], in_flow=True)
        elif in_flow or not extent.key or not takes_lines(new) or (extent.is_flow and old) or self._is_item(extent):
            yield self._replaced_inline(extent, inline(new, in_flow))
        else:
            yield Splice(self._after_colon(extent.key), extent.end, "")
            yield self._inserted_below(extent, new, " " * self._column(extent) + self.step)

    def _replaced_inline(self, extent: Extent, text: str) -> Splice:
        """Return the splice that puts a text in a value's place, on the line of its key if it has one."""
        if extent.key and not self._is_item(extent):
            after_colon = self._after_colon(extent.key)
            is_left_out = extent.start == extent.end
            if is_left_out or "\n" in self.text[after_colon : extent.start]:
                return Splice(after_colon, extent.end, " " + text)
        return Splice(extent.start, extent.end, text)

    def _entry_by_entry(self, extent: Extent, old: Data, new: Data) -> Iterator[Splice]:
        """Yield the splices for a mapping or a list whose entries each start a line."""
        old_entries = _entries(old)
        previous = None
        for place, entry in _fates(old_entries, _entries(new)):
            if place is not None:
                previous = extent.inside[place]
                if entry is None:
                    yield self._removed(previous, is_section=extent is self.root)
                    continue
                if previous.key and isinstance(new, dict) and entry.key != old_entries[place].key:
                    yield Splice(previous.key.start, previous.key.end, scalar(entry.key))
                yield from self._splices(previous, old_entries[place].value, entry.value, in_flow=False)
            elif entry is not None:
                added = {entry.key: entry.value} if isinstance(new, dict) else [entry.value]
                yield self._added(extent, added, previous)

    def _removed(self, entry: Extent, is_section: bool) -> Splice:
        """Return the splice that removes an entry's lines. A section takes the blank line above it along."""
        start = self._line_start(entry)
        if is_section and self.text[:start].endswith("\n\n"):
            start -= 1
        return Splice(start, self._line_end(entry) + 1, "")

    def _added(self, holder: Extent, entries: Data, previous: Extent | None) -> Splice:
        """Return the splice that adds entries to a mapping or a list: below `previous`, or else at its top."""
        first = holder.inside[0]
        margin = " " * self._column(first)
        if previous:
            return self._inserted_below(previous, entries, margin, is_section=holder is self.root)
        start = self._line_start(first)
        return Splice(start, start, "".join(f"{margin}{line}\n" for line in block(entries, self.step)))

    def _inserted_below(self, extent: Extent, entries: Data, margin: str, is_section: bool = False) -> Splice:
        """Return the splice that writes entries below a value. A section of several lines gets a blank one above."""
        lines = [margin + line for line in block(entries, self.step)]
        if is_section and len(lines) > 1:
            lines.insert(0, "")
        below = self._line_end(extent) + 1
        return Splice(below, below, "".join(f"{line}\n" for line in lines))

    def _is_item(self, extent: Extent) -> bool:
        """Return whether a value stands after a dash."""
        return extent.key is not None and self.text[extent.key.start : extent.key.end] == "-"

    def _offset(self, mark: Any) -> int:
        offset: int = self.line_starts[mark.line] + mark.column
        return offset

    def _after_colon(self, key: Extent) -> int:
        return self.text.index(":", key.end) + 1

    def _line_start(self, extent: Extent) -> int:
        return self.text.rfind("\n", 0, (extent.key or extent).start) + 1

    def _line_end(self, extent: Extent) -> int:
        return self.text.index("\n", extent.end)

    def _column(self, extent: Extent) -> int:
        """Return the column at which an entry starts, with its key or dash."""
        return (extent.key or extent).start - self._line_start(extent)


def _entries(data: Data) -> list[DataEntry]:
    if isinstance(data, dict):
        return [DataEntry(key, value) for key, value in data.items()]
    return [DataEntry(repr(item), item) for item in data]


def _fates(old: list[DataEntry], new: list[DataEntry]) -> Iterator[EntryFate]:
    """Yield what becomes of each old entry, and each that is added, in order.

    Entries are matched by key, and those that are left over by value. Stretches of equal length pair off in order.
    """
    matcher = SequenceMatcher(None, [entry.key for entry in old], [entry.key for entry in new], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if old_end - old_start == new_end - new_start:
            for place, entry in enumerate(new[new_start:new_end], old_start):
                yield EntryFate(place, entry)
        else:
            yield from _fates_by_value(old[old_start:old_end], new[new_start:new_end], first_place=old_start)


def _fates_by_value(old: list[DataEntry], new: list[DataEntry], first_place: int) -> Iterator[EntryFate]:
    old_values = [repr(entry.value) for entry in old]
    new_values = [repr(entry.value) for entry in new]
    matcher = SequenceMatcher(None, old_values, new_values, autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        places = range(first_place + old_start, first_place + old_end)
        entries = new[new_start:new_end]
        if len(places) == len(entries):
            yield from (EntryFate(place, entry) for place, entry in zip(places, entries, strict=True))
        else:
            yield from (EntryFate(None, entry) for entry in entries)
            yield from (EntryFate(place, None) for place in places)

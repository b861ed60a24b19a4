"""Makes a file's text say something else, touching only the lines that differ, so its comments and layout stay."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from ..messages import BadFile, M
from .text import normalise
from .yaml_reader import FENCE, Reader, yaml_events
from .yaml_writer import Data, block, data_of, inline, scalar, takes_lines

Pair = tuple[str, Data]
Splice = tuple[int, int, str]
"""What goes in place of the text between two offsets."""


@dataclass
class Extent:
    """Where a value stands, and its key or dash. Those `inside` are its entries."""

    start: int
    end: int
    is_flow: bool = False
    inside: list["Extent"] = field(default_factory=list)
    key: "Extent | None" = None


def read_data(name: str, text: str) -> Data:
    return data_of(Reader().read(name, normalise(text)))


def rewritten(name: str, text: str, data: Data) -> str:
    """It is read back, so what an anchor or the like would make wrong is refused."""
    clean = FENCE.sub("", normalise(text)).rstrip("\n") + "\n"
    changed = Splicer(clean).applied(read_data(name, text), data)
    lines = [*_with_originals(clean.split("\n"), changed.split("\n"), re.split("\r\n|\r|\n", text.rstrip("\r\n\x1a")))]
    changed = ("\r\n" if "\r\n" in text else "\n").join(lines)
    with suppress(BadFile):
        if read_data(name, changed) == data:
            return changed
    message = M("this cannot be written without changing something else in the file")
    raise BadFile.whole(name, message, M("change it in a text editor"))


def _with_originals(clean: list[str], changed: list[str], original: list[str]) -> Iterator[str]:
    """A line that stays keeps its own spaces and invisible marks."""
    original += [""] * (len(clean) - len(original))
    for kind, low, high, first, last in SequenceMatcher(None, clean, changed, autojunk=len(clean) > 2000).get_opcodes():
        yield from original[low:high] if kind == "equal" else changed[first:last]


class Splicer:
    def __init__(self, text: str) -> None:
        self.text, self.starts = text, [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.scalars: list[range] = []
        events = yaml_events(text)
        found = (self._extent(next(events), events) for each in events if type(each).__name__ == "DocumentStartEvent")
        self.root = max(found, key=lambda each: each.end - each.start, default=Extent(0, 0))
        nested = (each.inside[0] for each in self.root.inside if each.inside and not each.is_flow)
        margin = self._column(self.root.inside[0]) if self.root.inside else 0
        self.step = " " * next((width for each in nested if (width := self._column(each) - margin) > 0), 2)

    def _extent(self, event: Any, events: Iterator[Any]) -> Extent:
        start, end = (self.starts[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
        kind = type(event).__name__
        if not kind.endswith("StartEvent"):
            self.scalars.append(range(start, end))
            return Extent(start, start + len(self.text[start:end].rstrip()))
        extent = Extent(start, end, bool(event.flow_style))
        while not type(inner := next(events)).__name__.endswith("EndEvent"):
            each = self._extent(inner, events)
            if kind == "MappingStartEvent":
                key, each = each, self._extent(next(events), events)
                each.key = key
                if each.start == each.end:
                    each.start = each.end = self.text.find(":", key.end) + 1
            elif not extent.is_flow:
                dash = self.text.rindex("-", 0, each.start)
                each.key = Extent(dash, dash + 1)
            extent.inside.append(each)
        closing = self.starts[inner.end_mark.line] + inner.end_mark.column
        extent.end = closing if extent.is_flow else extent.inside[-1].end
        return extent

    def applied(self, old: Data, new: Data) -> str:
        if not old:
            return self.text.lstrip("\n") + "".join(f"{line}\n" for line in block(new))
        found = self._splices(self.root, old, new, in_flow=False)
        text, splices = self.text, [*enumerate(each for splice in found for each in (*self._saved(splice), splice))]
        for _, (start, end, written) in sorted(splices, key=lambda each: (each[1][0], each[0]), reverse=True):
            text = text[:start] + written + text[end:]
        return text

    def _saved(self, splice: Splice) -> Iterator[Splice]:
        """The comments in what goes, each on a line of its own above it."""
        start, end, _ = splice
        above = self.text.rfind("\n", 0, start) + 1
        while inside := next((each for each in self.scalars if above in each[1:]), None):
            above = self.text.rfind("\n", 0, inside.start) + 1
        margin = re.match(r"\n*( *)", self.text[above:])[1]  # type: ignore[index]
        for line in re.compile(".+").finditer(self.text, start, end):
            marks = (line.start() + each.start() for each in re.finditer("#", line[0]))
            mark = next((at for at in marks if not any(at in each for each in self.scalars)), None)
            if mark is not None:
                yield above, above, f"{margin}{self.text[mark : line.end()]}\n"

    def _splices(self, extent: Extent, old: Data, new: Data, in_flow: bool) -> Iterator[Splice]:
        if old == new and repr(old) == repr(new):
            return
        is_alike = type(old) is type(new) and new and extent.inside and len(old) == len(extent.inside)
        if is_alike and not extent.is_flow:
            yield from self._entry_by_entry(extent, old, new)
        elif is_alike and isinstance(old, dict) and [*old] == [*new]:
            for each, key in zip(extent.inside, old, strict=True):
                yield from self._splices(each, old[key], new[key], in_flow=True)
        elif in_flow or not extent.key or not takes_lines(new) or (extent.is_flow and old) or self._is_item(extent):
            start = self.text.index(":", extent.key.end) + 1 if extent.key and not self._is_item(extent) else 0
            is_apart = start and (extent.start == extent.end or "\n" in self.text[start : extent.start])
            yield start if is_apart else extent.start, extent.end, " " * bool(is_apart) + inline(new, in_flow)
        else:
            yield self.text.index(":", extent.key.end) + 1, extent.end, ""
            yield self._after(extent, new, " " * self._column(extent) + self.step)

    def _entry_by_entry(self, extent: Extent, old: Data, new: Data) -> Iterator[Splice]:
        was, now = ([*each.items()] if isinstance(each, dict) else [(repr(v), v) for v in each] for each in (old, new))
        margin, last = " " * self._column(extent.inside[0]), None
        for place, entry in _paired(was, now):
            if place is None:
                added = entry and (dict([entry]) if isinstance(new, dict) else [entry[1]])
                start, lines = self._line_start(extent.inside[0]), block(added, self.step)
                first = start, start, "".join(f"{margin}{line}\n" for line in lines)
                yield self._after(last, added, margin, is_section=extent is self.root) if last else first
                continue
            last = extent.inside[place]
            if entry is None:
                start = self._line_start(last)
                yield start - (extent is self.root and self.text[:start].endswith("\n\n")), self._line_end(last) + 1, ""
                continue
            if last.key and isinstance(new, dict) and entry[0] != was[place][0]:
                yield last.key.start, last.key.end, scalar(entry[0])
            yield from self._splices(last, was[place][1], entry[1], in_flow=False)

    def _after(self, extent: Extent, entries: Data, margin: str, is_section: bool = False) -> Splice:
        end, lines = self._line_end(extent) + 1, [margin + line for line in block(entries, self.step)]
        return end, end, "".join(f"{line}\n" for line in [*[""] * (is_section and len(lines) > 1), *lines])

    def _is_item(self, extent: Extent) -> bool:
        return bool(extent.key and self.text[extent.key.start : extent.key.end] == "-")

    def _line_start(self, extent: Extent) -> int:
        return self.text.rfind("\n", 0, (extent.key or extent).start) + 1

    def _line_end(self, extent: Extent) -> int:
        return self.text.index("\n", extent.end)

    def _column(self, extent: Extent) -> int:
        return (extent.key or extent).start - self._line_start(extent)


def _paired(was: list[Pair], now: list[Pair], by: int = 0, start: int = 0) -> Iterator[tuple[int | None, Pair | None]]:
    """Each old place with what it becomes. They are matched by key, and what is left over by value."""
    old, new = ([repr(each[by]) for each in some] for some in (was, now))
    for _, low, high, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if high - low == last - first:
            yield from zip(range(start + low, start + high), now[first:last], strict=True)
        elif by == 0:
            yield from _paired(was[low:high], now[first:last], 1, low)
        else:
            yield from ((None, each) for each in now[first:last])
            yield from ((start + place, None) for place in range(low, high))

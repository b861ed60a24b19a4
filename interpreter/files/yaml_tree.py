"""YAML as a tree that keeps each value's raw text and position."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..messages import Position, Problem, Wording

Packed = Sequence[Any]
"""A node's value, line, column, plainness and key, in a form that JSON can hold. Only this module looks inside."""


class Origin(NamedTuple):
    """Where a rule is written: its dotted path, its file and line, and whether that file is a house rule."""

    path: str
    file: str
    line: int
    house: bool

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class File:
    """The name and the lines of a file that has been read. Whoever loads it marks it if it is a `house` rule."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines = text.split("\n")
        self.house = False
        self.is_optional = False
        """Whether it is a part that its game can run without."""

    def position(self, line: int, column: int, width: int = 1) -> Position:
        """Return the position of a line and a column that count from 0."""
        line = min(line, len(self.lines) - 1)
        return Position(self.name, line + 1, column + 1, width, self.lines[line])


class Yaml:
    """A node, whose `value` is a mapping, a list, a text, or nothing (None).

    A `plain` text had no quotes. Lines and columns count from 0.
    `text`, `mapping` and the like are empty for a value of another shape.
    """

    __slots__ = ("_key", "column", "file", "line", "plain", "value")

    def __init__(self, value: Any, file: File, line: int, column: int, plain: bool = True) -> None:
        self.value = value
        self.file = file
        self.line = line
        self.column = column
        self.plain = plain
        self._key: Yaml | None = None  # Not itself, since such circles would leave each tree to the garbage collector.

    @property
    def key(self) -> "Yaml":
        """The node of the key that it stands under, or else itself."""
        return self._key or self

    @key.setter
    def key(self, key: "Yaml") -> None:
        self._key = key

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def mapping(self) -> dict[str, "Yaml"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Yaml"]:
        """The members of a list; a single value is a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value is None else [self]

    def packed(self) -> Packed:
        """Return this node and all that is under it as plain data, which `unpacked` makes into a new tree."""
        value = self.value
        if isinstance(value, dict):
            value = {name: child.packed() for name, child in value.items()}
        elif isinstance(value, list):
            value = [item.packed() for item in value]
        key = self._key
        packed_key = (key.value, key.line, key.column, key.plain, None) if key else None
        return value, self.line, self.column, self.plain, packed_key

    def get(self, key: str) -> "Yaml | None":
        return self.value.get(key) if isinstance(self.value, dict) else None

    def at(self, path: Sequence[str]) -> "Yaml | None":
        """Return the node that a series of keys leads to, if there is one."""
        node = self
        for key in path:
            child = node.get(key)
            if child is None:
                return None
            node = child
        return node

    def under(self, key: str) -> dict[str, "Yaml"]:
        """Return the mapping under a key, or an empty one."""
        child = self.get(key)
        return child.mapping if child else {}

    def listed(self, key: str) -> list["Yaml"]:
        """Return the list under a key, or an empty one."""
        child = self.get(key)
        return child.items if child else []

    def word(self, key: str) -> str:
        """Return the text under a key, or an empty one."""
        child = self.get(key)
        return child.text if child else ""

    @property
    def place(self) -> str:
        return f"{self.file.name}:{self.line + 1}"

    def origin(self, path: str) -> Origin:
        """Return where this rule stands, which is in a house rule if one gave it or any of its own values."""
        node = self.key
        for child in self.mapping.values():
            if child.file.house and child.text:
                node = child
                break
        return Origin(path, node.file.name, node.line + 1, node.file.house)

    def position(self, start: int = 0, end: int | None = None) -> Position:
        """Return where the offsets `start` to `end` of this text are in the file. With no text, return its key's place.

        Quotes and folded lines make the two differ, so each character up to `start` is looked for in turn.
        """
        text = self.text
        if not text:
            key = self.key
            return key.file.position(key.line, key.column, len(key.text) or 1)
        line, column = self.line, self.column
        lines = self.file.lines
        if lines[line][column : column + 1] in ("|", ">"):
            line, column = line + 1, 0
        for character in text[: start + 1]:
            if character.isspace():
                continue
            while line < len(lines) and lines[line].find(character, column) < 0:
                line, column = line + 1, 0
            if line == len(lines):
                return self.file.position(self.line, self.column)
            column = lines[line].index(character, column) + 1
        if start < len(text):
            column -= 1  # The search has gone just past the character at `start`.
        if end is None:
            end = len(text)
        return self.file.position(line, column, end - start)

    def problem(self, message: Wording, hint: Wording | None = None, severity: str = "error") -> Problem:
        return Problem(self.position(), message, hint, severity)


def unpacked(packed: Packed, file: File) -> Yaml:
    """Return a new tree, in a file, from what `Yaml.packed` gave."""
    value, line, column, plain, key = packed
    if type(value) is dict:
        value = {name: unpacked(child, file) for name, child in value.items()}
    elif type(value) is list:
        value = [unpacked(item, file) for item in value]
    node = Yaml(value, file, line, column, plain)
    if key:
        node._key = unpacked(key, file)
    return node


def texts_in(packed: Packed) -> Iterator[str]:
    """Yield the text of each value in a packed tree."""
    value, *_ = packed
    if isinstance(value, str):
        yield value.strip()
    elif value:
        for child in value.values() if isinstance(value, dict) else value:
            yield from texts_in(child)


def flow_text(node: Yaml, nested: bool = False) -> str:
    """Return a node as one line of YAML. A text that is `nested` in brackets needs quotes more often."""
    if isinstance(node.value, dict):
        entries = (f"{key}: {flow_text(child, nested=True)}" for key, child in node.value.items())
        return "{" + ", ".join(entries) + "}"
    if isinstance(node.value, list):
        return "[" + ", ".join(flow_text(item, nested=True) for item in node.value) + "]"
    text = " ".join(node.text.split())
    needs_quotes = re.search(r": | #|:$|^[!&*%@`|>'\"\[{#]|^- ", text) or (nested and re.search(r"[,\[\]{}]", text))
    return "'" + text.replace("'", "''") + "'" if needs_quotes else text

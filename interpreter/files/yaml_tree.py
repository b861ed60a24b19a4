"""YAML as a tree that keeps each value's raw text and position."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..messages import Position, Problem, Wording


class Origin(NamedTuple):
    path: str
    file: str
    line: int
    house: bool

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class File:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.lines = text.split("\n")
        self.house = False

    def position(self, line: int, column: int, width: int = 1) -> Position:
        """From a line and a column that count from 0."""
        line = min(line, len(self.lines) - 1)
        return Position(self.name, line + 1, column + 1, width, self.lines[line])


class Yaml:
    """A mapping, a list, a text, or nothing (None). `key` is the node of the key that it stands under."""

    __slots__ = ("column", "file", "key", "line", "plain", "value")

    def __init__(self, value: Any, file: File, line: int, column: int, plain: bool = True) -> None:
        self.value = value
        self.file = file
        self.line = line
        self.column = column
        self.plain = plain
        self.key: Yaml = self

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def mapping(self) -> dict[str, "Yaml"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Yaml"]:
        """The members of a list; a single value is a list of one."""
        return self.value if isinstance(self.value, list) else [] if self.value is None else [self]

    def get(self, key: str) -> "Yaml | None":
        return self.mapping.get(key)

    def at(self, path: Sequence[str]) -> "Yaml | None":
        return (node := self.get(path[0])) and node.at(path[1:]) if path else self

    def under(self, key: str) -> dict[str, "Yaml"]:
        return self.mapping[key].mapping if key in self.mapping else {}

    def listed(self, key: str) -> list["Yaml"]:
        return self.mapping[key].items if key in self.mapping else []

    def word(self, key: str) -> str:
        return self.mapping[key].text if key in self.mapping else ""

    @property
    def place(self) -> str:
        return f"{self.file.name}:{self.line + 1}"

    def origin(self, path: str) -> Origin:
        """Where a rule stands: in a house rule, if one gave it or any of its own values."""
        node = next((each for each in self.mapping.values() if each.file.house and each.text), self.key)
        return Origin(path, node.file.name, node.line + 1, node.file.house)

    def position(self, start: int = 0, end: int | None = None) -> Position:
        """Where the offsets `start` to `end` of this text are in the file, through quotes and folded lines."""
        if not self.text:
            node = self.key
            return node.file.position(node.line, node.column, len(node.text) or 1)
        line, column = self.line, self.column
        lines = self.file.lines
        if lines[line][column : column + 1] in ("|", ">"):
            line, column = line + 1, 0
        wanted = [char for char in self.text[: start + 1] if not char.isspace()]
        for char in wanted:
            while line < len(lines) and (found := lines[line].find(char, column)) < 0:
                line, column = line + 1, 0
            if line == len(lines):
                return self.file.position(self.line, self.column)
            column = found + 1
        width = (len(self.text) if end is None else end) - start
        return self.file.position(line, column - (start < len(self.text)), width)

    def problem(self, message: Wording, hint: Wording | None = None, severity: str = "error") -> Problem:
        return Problem(self.position(), message, hint, severity)


def flow_text(node: Yaml, nested: bool = False) -> str:
    """A node as one line of YAML."""
    if isinstance(node.value, dict):
        return "{" + ", ".join(f"{key}: {flow_text(each, True)}" for key, each in node.value.items()) + "}"
    if isinstance(node.value, list):
        return "[" + ", ".join(flow_text(each, True) for each in node.value) + "]"
    text = " ".join(node.text.split())
    risky = re.search(r": | #|:$|^[!&*%@`|>'\"\[{#]|^- ", text) or (nested and re.search(r"[,\[\]{}]", text))
    return "'" + text.replace("'", "''") + "'" if risky else text

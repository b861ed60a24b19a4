"""What an action needs of the world that it runs in."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

Span = tuple[str, int]
"""A length of time: a Duration's style, and its rounds; or `until`, and a reading of the clock."""


class Mark(NamedTuple):
    """A point to which the state can be rolled back."""

    changes: int
    pending: int
    clock: int


class Thing:
    """A creature, an item, a side or the scene. `values` holds its fields and conditions."""

    __slots__ = ("id", "kind", "values")

    def __init__(self, id: str, kind: str, values: dict[str, Any]) -> None:
        self.id = id
        self.kind = kind
        self.values = values

    def __str__(self) -> str:
        return str(self.values.get("name", self.kind))


Cast = tuple[Thing | None, ...]


class State(Protocol):
    def put(self, thing: Thing, key: str, value: Any, until: Span | None = None) -> None:
        """Sets a field or a condition. The value ABSENT removes the key."""

    def make(self, owner: Thing, key: str, kind: str, values: Mapping[str, Any]) -> Thing: ...

    def discard(self, item: Thing) -> None: ...

    def mark(self) -> Mark: ...

    def roll_back(self, mark: Mark) -> None: ...

    pending: list[Any]
    """What is to follow the running action: finished actions that events listen for, spans of time to pass, and
    the trace of time that it waited."""


ABSENT: Any = object()

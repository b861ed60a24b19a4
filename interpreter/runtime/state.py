"""What an action needs of the world that it runs in."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol, Self

from ..expressions.types import Span, Value
from .records import Record


class ConditionKey(str):
    """Where a thing keeps a condition. It is the text that campaigns store, which no field can be called."""

    name: str
    giver: str
    """The id of whoever gave it, if it is kept for each giver."""

    @classmethod
    def of(cls, name: str, giver: str = "") -> Self:
        key = cls(f"+{name}/{giver}" if giver else f"+{name}")
        key.name = name
        key.giver = giver
        return key


class EventKey(str):
    """Where it is noted that an event has happened to a thing, if it happens only once in a period."""

    @classmethod
    def of(cls, event: str) -> Self:
        return cls(f"!{event}")


HIDDEN = EventKey.of("hidden from the players")
"""It is kept as the marks of events are, so no rule reads it and no game has to declare it."""


@lru_cache(maxsize=4096)
def key_of(stored: str) -> str:
    """Return the key that a stored text stands for: a ConditionKey, an EventKey, or the name of a field."""
    if stored.startswith("+"):
        name, _, giver = stored[1:].rpartition("/")
        is_an_id = giver.rstrip("0123456789") in ("creature", "item", "side") and giver[-1].isdecimal()
        return ConditionKey.of(name, giver) if name and is_an_id else ConditionKey.of(stored[1:])
    return EventKey(stored) if stored.startswith("!") else stored


def is_field(key: str) -> bool:
    return not isinstance(key, ConditionKey | EventKey)


def without_giver(key: str) -> str:
    return ConditionKey.of(key.name) if isinstance(key, ConditionKey) and key.giver else key


REGISTERS = tuple(f"r{number}" for number in range(24))
"""Attributes in which a simulation may keep the keys that it changes most."""


class Thing:
    """A creature, an item, a side or the scene. `values` holds its fields and conditions."""

    __slots__ = ("id", "kind", "values", *REGISTERS)

    def __init__(self, id: str, kind: str, values: dict[str, Value]) -> None:
        self.id = id
        self.kind = kind
        self.values = values

    def __str__(self) -> str:
        return str(self.values.get("name", self.kind))

    def conditions(self) -> list[ConditionKey]:
        return [key for key in self.values if isinstance(key, ConditionKey)]


ABSENT = object()
"""The value of a key that a thing does not have."""
NOBODY = Thing("", "", {})
"""Stands in for nothing where a field or a condition is read."""
Cast = tuple[Value, ...]
"""For each role: a thing, a tuple of them, or None."""
Ending = tuple[Value, ...]
"""An action's outcome, and then its results."""


class Finished(NamedTuple):
    """An action that some event comes after."""

    action: str
    cast: Cast
    ending: Ending


class Waited(NamedTuple):
    """Time has passed in the midst of an action, up to the round before a reading, unless the clock was stopped.

    That took in all the time that the action had asked for until then.
    """

    until: int
    was_stopped: bool


Pending = Finished | Span | Waited | list[Record]
Mark = tuple[int, int, int]
"""A point to which the state can be rolled back: how many changes there were, how much was pending, and the clock."""


class State(Protocol):
    """What compiled rules use of the world. `play.world.World` provides it."""

    pending: list[Pending]
    """What is to follow the running action: events, time that is to pass, and the trace of time that it waited."""
    touched: list[Thing]
    """Those on whom a key that is being watched has been written."""
    stirred: list[tuple[Thing, str]]
    """Where a key that a test under `becomes` or `while` reads has been written."""

    def put(self, thing: Thing, key: str, value: Value, until: Span | None = None) -> None:
        """Set a field or a condition. The value ABSENT removes the key."""

    def make(self, owner: Thing, key: str, kind: str, values: Mapping[str, Value]) -> Thing: ...

    def discard(self, item: Thing) -> None: ...

    def mark(self) -> Mark: ...

    def roll_back(self, mark: Mark) -> None: ...

"""What is known beforehand of a world in which the same rules are to run many times."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..expressions.types import Value
from ..ruleset.model.records import Rule
from ..runtime.run import Run
from ..runtime.state import NOBODY, Thing
from .ir import ANY, Possible


class Lookout(NamedTuple):
    """Someone who waits for a test to turn, and has to be told of the writes that may have turned it."""

    told: list[Any]
    """Gets the thing that was written to, or with `names_the_key` the pair of that and the key."""
    names_the_key: bool
    test: Rule | None = None
    """The test, if it is about the thing that is written to alone. A write that does not turn it is then not told."""
    was_true: Callable[[Thing], bool] | None = None
    """What the test last came to. Without this, it was false."""


@dataclass(eq=False, repr=False)
class Facts:
    """The things of one run's world, and which of their keys can change.

    Rules that are compiled with facts serve that run alone, and are compiled for speed. They keep no record of plain
    dice, have calls written out in place, and meet budgets only where they could run away.
    """

    run: Run
    things: Collection[Thing]
    changing: Collection[str]
    """The keys that may be written. Every other key of every thing stays as it is now."""
    registers: Mapping[str, str] = field(default_factory=dict)
    """For a key that needs neither the journal nor a timer: the attribute in which each thing has it."""
    lookouts: Mapping[str, Sequence[Lookout]] = field(default_factory=dict)
    """For a key in a register: who has to be told when it is written."""
    kins: Mapping[Thing, Possible] = field(default_factory=dict)
    """For a thing: those that share their compiled rules with it."""

    def candidates(self, possible: Possible, sheet: str) -> Possible | None:
        """Return `possible` with every thing of a sheet in place of ANY, or None if more may yet be made."""
        if ANY not in possible:
            return possible
        if f"{sheet}s" in self.changing:
            return None
        return possible - {ANY} | {thing for thing in self.things if thing.kind == sheet}

    def readings(self, owners: Possible, sheet: str, key: str, read: Callable[[Thing], Value]) -> Possible | None:
        """Return what a key comes to on each of its possible owners, or None if that can change."""
        if key in self.changing:
            return None
        things = self.candidates(owners, sheet)
        if things is None:
            return None
        return frozenset(read(thing or NOBODY) for thing in things)

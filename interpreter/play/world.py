"""Everything that there is in a game in progress. Changes go through `put`, which keeps a journal.

A simulation bypasses it for the keys that it knows nothing will roll back.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..expressions.types import Span
from ..messages import BadCall, M, Text
from ..runtime.state import ABSENT, ConditionKey, Mark, Pending, Thing

END_OF_FIGHT = 10**120
"""Stands for a time that the clock never reaches."""
MOST_THINGS = 20_000
MOST_LISTED = 12


class AfterGoes(int):
    """A timer that ends with a go of its bearer. As a number, it is when that is with no fight on."""

    goes: int
    """How many of the bearer's goes have yet to begin."""

    @classmethod
    def at(cls, latest: int, goes: int) -> "AfterGoes":
        timer = cls(latest)
        timer.goes = goes
        return timer


@dataclass(slots=True, eq=False)
class Group:
    """Creatures that share a go, and what was rolled for their place."""

    members: list[Thing]
    total: Any = None
    for_side: bool = True
    """Whether their side's events happen in this go. A side that a tie split has them only once."""
    paused_in: str | None = None
    """If the go began and was then put off: the phase that it goes on from."""
    course: Callable[..., None] | None = None
    """In a simulation: the generated function that plays it."""


@dataclass(slots=True, eq=False)
class Fight:
    """Where a fight stands: its order, whose go it is, and in which phase."""

    order: list[Group] = field(default_factory=list)
    waiting: list[Group] = field(default_factory=list)
    """Who has yet to go in this round."""
    go: Group | None = None
    phase: str = ""
    ordered: bool = False
    """Whether this round's goes have been lined up."""
    acted: list[tuple[Thing, str]] = field(default_factory=list)
    """Who has taken an action in the present go, and of which phase."""
    totals: dict[Thing, Any] = field(default_factory=dict)
    """Given in place of the next roll for the order, by creature or side."""
    onlookers: list[Thing] = field(default_factory=list)
    """The sides that take no part."""


class Location(NamedTuple):
    """A room, a hex or a town. What is there stays packed as JSON, so that it costs a command nothing."""

    name: str
    text: Text = {}
    """To be read out."""
    notes: Text = {}
    exits: tuple[str, ...] = ()
    was_visited: bool = False
    kept: str = ""
    """A world of its own, with the scene's local fields and whoever is there. It is blank while it is on the table."""
    plan: str = ""
    """What a file has it start with, until that is rolled."""


class World:
    """The scene, with every side, creature and item; the clock; and the fight, if there is one."""

    def __init__(self) -> None:
        self.scene = Thing("scene", "scene", {})
        self.serial = 0
        """The highest number that an id has had."""
        self.former_ids: dict[tuple[str, str], list[str]] = {}
        """While a command is played again: the ids of what it made the first time, by kind and unnumbered name."""
        self.clock = 0
        """Rounds gone by."""
        self.epoch: int | None = None
        """Where the clock stands in the calendar, once a date has been given."""
        self.timers: dict[tuple[Thing, str], int] = {}
        self.counts_goes = False
        """Whether any timer may be an AfterGoes."""
        self.fight: Fight | None = None
        self.locations: dict[str, Location] = {}
        self.here = ""
        """The location that is on the table, once one has been entered."""
        self.journal: list[tuple[Thing, str, Any, int | None]] = []
        """Each change: the thing, the key, and the value and timer that it had."""
        self.pending: list[Pending] = []
        self.watched: Collection[str] = ()
        self.touched: list[Thing] = []
        self.fallen: set[Thing] = set()
        """In a simulation: who was out of the fight when those who are `touched` were last asked."""
        self.stirring: Collection[str] = ()
        """The keys that the tests under `becomes` and `while` read."""
        self.stirred: list[tuple[Thing, str]] = []
        """Where one of those has been written since the tests were last tried."""
        self.verdicts = Thing("verdicts", "", {})
        """For whom each test under `becomes` was true when it was last tried. It is rolled back, and never stored."""
        self.has_verdicts = False

    def all(self, kind: str) -> tuple[Thing, ...]:
        things: tuple[Thing, ...] = self.scene.values.get(kind + "s", ())
        return things

    def put(self, thing: Thing, key: str, value: Any, until: Span | None = None) -> None:
        values = thing.values
        if value is ABSENT and key not in values:
            return
        self.journal.append((thing, key, values.get(key, ABSENT), self.timers.pop((thing, key), None)))
        if key in self.watched:
            self.touched.append(thing)
        if key in self.stirring:
            self.stirred.append((thing, key))
        if value is ABSENT:
            del values[key]
            return
        values[key] = value
        if until:
            self.timers[thing, key] = self.end_of(until)

    def end_of(self, span: Span, start: int | None = None) -> int:
        """Return the reading of the clock at which a span ends, if it begins at `start` or else now."""
        style, rounds = span
        if start is None:
            start = self.clock
        if style == "for":
            return start + rounds
        if style == "until":
            return rounds
        if style == "goes":
            self.counts_goes = True
            return AfterGoes.at(start + rounds + 1, rounds)
        if style == "fight":
            return END_OF_FIGHT
        periods_ahead = 1 if style == "end" else 2
        return (start // rounds + periods_ahead) * rounds

    def expire(self, time: int) -> list[tuple[Thing, str]]:
        """Remove and return what has run out by a time. At END_OF_FIGHT, only what lasts for the fight has."""
        ended = [place for place, end in self.timers.items() if end <= time and (time == end or time < END_OF_FIGHT)]
        for thing, key in ended:
            self.put(thing, key, ABSENT)
        return ended

    def go_timers(self, bearers: Collection[Thing]) -> list[tuple[tuple[Thing, str], AfterGoes]]:
        """Return the timers that count the goes of some creatures and sides, those on their items included."""
        return [
            (place, timer)
            for place, timer in self.timers.items()
            if isinstance(timer, AfterGoes) and place[0].values.get("owner", place[0]) in bearers
        ]

    def mark(self) -> Mark:
        return len(self.journal), len(self.pending), self.clock

    def roll_back(self, mark: Mark) -> None:
        changes, pending, self.clock = mark
        self._restore(self.journal[changes:])
        del self.journal[changes:], self.pending[pending:]

    def roll_back_all_but(self, spared: Thing, mark: Mark) -> None:
        """Roll back to a mark, and leave one thing's values as they are now."""
        values = dict(spared.values)
        self.roll_back(mark)
        for key in {*values, *spared.values}:
            self.put(spared, key, values.get(key, ABSENT))

    @contextmanager
    def as_it_was(self, changes: int) -> Iterator[None]:
        """Put the sheets back, for a moment, to when the journal had so many changes."""
        size = len(self.journal)
        self._restore(self.journal[changes:])
        try:
            yield
        finally:
            self._restore(self.journal[size:])
            del self.journal[size:]

    def _restore(self, changes: list[tuple[Thing, str, Any, int | None]]) -> None:
        for thing, key, value, timer in reversed(changes):
            self.put(thing, key, value)
            if timer is not None:
                self.timers[thing, key] = timer

    def create(self, kind: str, values: Mapping[str, Any]) -> Thing:
        if len(self.all(kind)) >= MOST_THINGS:
            raise BadCall(M("this passes the limit of {most} values", most=MOST_THINGS))
        thing = Thing(self.new_id(kind, values.get("name", "")), kind, {})
        for key, value in values.items():
            self.put(thing, key, value)
        self.enlist(self.scene, kind + "s", thing)
        return thing

    def takes_part(self, thing: Thing) -> bool:
        """Return whether a creature or a side is no onlooker of a fight."""
        return self.fight is None or side_of(thing) not in self.fight.onlookers

    def new_id(self, kind: str, name: str) -> str:
        if former := self.former_ids.get((kind, without_number(name))):
            return former.pop(0)
        self.serial += 1
        return f"{kind}{self.serial}"

    def enlist(self, holder: Thing, key: str, member: Thing) -> None:
        self.put(holder, key, (*holder.values.get(key, ()), member))

    def delist(self, holder: Thing, member: Thing) -> None:
        for key, value in list(holder.values.items()):
            if type(value) is tuple and member in value:
                self.put(holder, key, tuple(other for other in value if other is not member))

    def make(self, owner: Thing, key: str, kind: str, values: Mapping[str, Any]) -> Thing:
        """Make a new item, named after its kind, in a list of its owner's."""
        item = self.create("item", {"name": kind, **values})
        self.hand(item, owner, key)
        return item

    def hand(self, item: Thing, owner: Thing, key: str) -> None:
        for holder in filter(None, (item.values.get("owner"), item.values.get("side"))):
            self.delist(holder, item)
        self.enlist(owner, key, item)
        self.put(item, "owner", owner if owner.kind == "creature" else ABSENT)
        self.put(item, "side", owner if owner.kind == "side" else owner.values.get("side", ABSENT))

    def let_go_of(self, item: Thing) -> None:
        """Make an item nobody's."""
        if holder := holder_of(item):
            self.delist(holder, item)
        self.put(item, "owner", ABSENT)
        self.put(item, "side", ABSENT)

    def join(self, creature: Thing, side: Thing) -> None:
        if old := creature.values.get("side"):
            self.delist(old, creature)
        self.enlist(side, "members", creature)
        for thing in (creature, *held_by(creature)):
            self.put(thing, "side", side)

    def discard(self, *things: Thing) -> None:
        """Remove anything, with all that it holds and every mention of it."""
        gone = set(with_all_that_they_hold(things))
        ids = {thing.id for thing in gone}
        for thing in self.present():
            for key, value in list(thing.values.items()) if thing not in gone else ():
                if type(value) is tuple and not gone.isdisjoint(value):
                    self.put(thing, key, tuple(member for member in value if member not in gone))
                elif (type(value) is Thing and value in gone) or (isinstance(key, ConditionKey) and key.giver in ids):
                    self.put(thing, key, ABSENT)

    def present(self) -> list[Thing]:
        return [self.scene, *self.all("side"), *self.all("creature"), *self.all("item")]

    def by_id(self) -> dict[str, Thing]:
        return {thing.id: thing for thing in self.present()}


def full_name(thing: Thing) -> str:
    """Return a thing's name, and for an item its holder's before it, as in `Ana.rope`."""
    holder = holder_of(thing) if thing.kind == "item" else None
    return f"{holder}.{thing}" if holder else str(thing)


def listed(things: Iterable[Thing]) -> list[str]:
    """Return names for a message, cut short if they are many."""
    names = [str(thing) for thing in things]
    return names if len(names) <= MOST_LISTED else [*names[:MOST_LISTED], f"+{len(names) - MOST_LISTED}"]


def holder_of(item: Thing) -> Thing | None:
    """Return the creature or side that has an item, or the side of a creature."""
    holder: Thing | None = item.values.get("owner") or item.values.get("side")
    return holder


def held_by(thing: Thing) -> list[Thing]:
    """Return a creature's items, or a side's members and stores."""
    return [member for value in thing.values.values() if type(value) is tuple for member in value]


def with_all_that_they_hold(things: Iterable[Thing]) -> list[Thing]:
    found = list(things)
    for thing in found:  # It grows as it is gone through: a side holds creatures, who hold items.
        found += held_by(thing)
    return found


def loose_items(world: World) -> list[Thing]:
    """Return the items that lie about, and are nobody's."""
    return [item for item in world.all("item") if holder_of(item) is None]


def items_of(holder: Thing) -> list[Thing]:
    return [thing for thing in held_by(holder) if thing.kind == "item"]


def side_of(thing: Thing) -> Thing:
    """Return the side of a creature or an item. A side, and the scene, stand for themselves."""
    side: Thing = thing.values.get("side", thing)
    return side


def members_of(thing: Thing) -> list[Thing]:
    """Return the members of a side. Anything else stands for itself."""
    return list(thing.values.get("members", ())) if thing.kind == "side" else [thing]


def without_number(name: str) -> str:
    """Return a name less the number that ends it. Creatures that were added together have the same."""
    return name.rstrip("0123456789 ")

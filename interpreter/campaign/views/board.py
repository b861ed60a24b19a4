"""The creatures on the table, and where the fight or the clock stands."""

from functools import cached_property
from typing import NamedTuple

from ...play.descriptions import BorneCondition, Clock, Describer, Identity, Turn, identity_of
from ...play.inventory import Inventory
from ...play.world import members_of, side_of
from ...runtime.records import Plain
from ...runtime.state import HIDDEN, Thing
from ..commands.definitions import Id
from ..parties import likely_party
from ..session import Session
from .figures import Figure, figure_of, figures_of
from .offers import Offering


class Card(NamedTuple):
    """What the table shows of a creature, a side, an item or the scene."""

    who: Identity
    health: Figure | None
    figures: list[Figure]
    conditions: list[BorneCondition]
    state: str
    """out, going, acted, or nothing."""
    is_ours: bool
    is_hidden: bool
    """A side is if any of its members is."""
    total: Plain
    """What it rolled for its place in the order."""
    carries: bool
    """Whether it can hold items."""
    given: list[str]
    """The conditions that can be cleared. Any other is had only by its `whenever`."""


class Band(NamedTuple):
    """A side and its members; or, with no side, everyone in the order of the fight."""

    side: Card | None
    cards: list[Card]
    can_be_cleared_away: bool = False


class Board:
    """The table as the referee sees it."""

    def __init__(self, session: Session, offering: Offering) -> None:
        self._session = session
        self._offering = offering
        self._engine = session.engine
        self._world = session.engine.world
        self._describer = Describer(session.engine)
        self._party = likely_party(session.engine)
        fight, rules = self._world.fight, session.ruleset.fight
        self._go = fight.go if fight else None
        self.turn: Turn | None = self._describer.turn()
        self.is_ordered = bool(fight and fight.ordered)
        """Whether this round's order has been rolled."""
        self.is_anyones_go = self._go is not None
        self.is_one_list = bool(fight and rules and rules.order.of != "sides")
        self.has_creatures = bool(self._world.all("creature"))
        self._totals = {id: go["total"] for go in self.turn["order"] for id in go["members"]} if self.turn else {}

    @cached_property
    def clock(self) -> Clock:
        return self._describer.clock()

    @property
    def moment(self) -> str:
        """A mark that changes with each go, and as time passes."""
        going = self._go.members[0].id if self._go and self._go.members else ""
        return f"{self._world.clock}-{bool(self.turn)}-{going}"

    @cached_property
    def has_foes(self) -> bool:
        return len({side_of(creature) for creature in self._offering.standing(self._world.all("creature"))}) > 1

    def side_to_go_with(self, id: Id) -> Identity | None:
        """Return a creature's side, if others of it have yet to act too. The party keep to their own places."""
        creature, fight = self._session.things[id], self._world.fight
        if not (fight and creature in self._offering.yet_to_act):
            return None
        side = side_of(creature)
        later = [] if side is self._party else [member for go in fight.waiting for member in go.members]
        fellows = [other for other in (*self._offering.yet_to_act, *later) if side_of(other) is side]
        return identity_of(side) if len(self._offering.standing(fellows)) > 1 else None

    def bands(self) -> list[Band]:
        sides = self._world.all("side")
        if not self.is_one_list:
            return [self._band(side, members_of(side)) for side in sides]
        places = {id: place for place, id in enumerate(self._totals)}
        ordered = sorted(self._world.all("creature"), key=lambda creature: places.get(creature.id, len(places)))
        return [Band(None, [self._card(creature) for creature in ordered]), *(self._band(side, []) for side in sides)]

    def _band(self, side: Thing, shown: list[Thing]) -> Band:
        members = members_of(side)
        is_done_with = not self._offering.standing(members) and not (members and side is self._party)
        return Band(self._card(side), [self._card(member) for member in shown], is_done_with and not self.turn)

    def card(self, id: Id) -> Card:
        return self._card(self._session.things[id])

    def marked_items(self) -> list[Card]:
        """Return the items that have a condition, such as what is lit."""
        return [self._card(item) for item in self._world.all("item") if self._describer.conditions(item)]

    def _card(self, thing: Thing) -> Card:
        is_creature = thing.kind == "creature"
        health = self._session.ruleset.screen.health.get("field") if is_creature else None
        figures = figures_of(self._engine, thing, self._describer.card_names(thing.kind))
        # A creature's first figure is shown even if it is blank.
        telling = [figure for place, figure in enumerate(figures) if figure["value"] or (is_creature and place == 0)]
        members = members_of(thing)
        has_a_total = members and thing.kind == ("creature" if self.is_one_list else "side")
        return Card(
            identity_of(thing),
            figure_of(self._engine, thing, health) if health else None,
            [figure for figure in telling if figure["name"] != health],
            self._describer.conditions(thing),
            self._state(thing) if is_creature else "",
            side_of(thing) is self._party,
            any(HIDDEN in member.values for member in members),
            self._totals.get(members[0].id) if has_a_total else None,
            Inventory(self._engine).can_hold_items(thing),
            [condition.name for condition in thing.conditions()],
        )

    def _state(self, creature: Thing) -> str:
        if self._engine.is_out(creature):
            return "out"
        if creature in self._offering.yet_to_act:
            return "going"
        return "acted" if self._go and creature in self._go.members else ""

"""The creatures on the table, and where the fight or the clock stands."""

from contextlib import suppress
from typing import Any, NamedTuple

from ...campaign.prompt.roles import players_side
from ...campaign.session import Session
from ...messages import Error, Json
from ...play.world import held_by
from ...runtime.state import HIDDEN, Thing
from ..server.wording import ScreenWriter
from .offers import Offering


class Gauge(NamedTuple):
    """One figure of a sheet. It is drawn as a bar if it has a `most`."""

    label: str
    text: str
    now: float = 0
    most: float = 0


class Card(NamedTuple):
    thing: Thing
    health: Gauge | None
    figures: list[Gauge]
    tags: list[str]
    state: str
    """out, going, acted, or nothing."""
    is_ours: bool
    total: Any
    is_hidden: bool


class Band(NamedTuple):
    """A side and its members; or, with no side, everyone in the order of the fight."""

    side: Thing | None
    cards: list[Card]


class Board:
    def __init__(self, session: Session, writer: ScreenWriter) -> None:
        self.views, self.engine, self.world, self.writer = session.views, session.engine, session.engine.world, writer
        self.ruleset, self.offering = session.program.ruleset, Offering(session)
        self.turn: Json | None = self.views.turn()
        self.ours = players_side(self.engine)
        self.yet_to_act = self.offering.yet_to_act()
        self.is_one_list = bool(self.turn and self.ruleset.fight and self.ruleset.fight.order.of != "sides")
        self.totals = {id: go["total"] for go in (self.turn["order"] if self.turn else ()) for id in go["members"]}

    @property
    def moment(self) -> str:
        """Changes with each go, and as time passes."""
        go = self.world.fight and self.world.fight.go
        return f"{self.world.clock}-{bool(self.turn)}-{go.members[0].id if go and go.members else ''}"

    @property
    def has_foes(self) -> bool:
        return len({each.values["side"] for each in self.offering.standing(self.world.all("creature"))}) > 1

    def can_go_together(self, creature: Thing) -> bool:
        """Whether others of its side have yet to act. The players' characters keep to their own places in the order."""
        fight, side = self.world.fight, creature.values["side"]
        if not (fight and creature in self.yet_to_act):
            return False
        later = [each for go in fight.waiting for each in go.members] if side not in self.ours else []
        fellows = [each for each in (*self.yet_to_act, *later) if each.values["side"] is side]
        return len(self.offering.standing(fellows)) > 1

    def bands(self) -> list[Band]:
        if not self.is_one_list:
            return [Band(side, [*map(self.card, side.values.get("members", ()))]) for side in self.world.all("side")]
        places = {id: place for place, id in enumerate(self.totals)}
        ordered = sorted(self.world.all("creature"), key=lambda each: places.get(each.id, len(places)))
        return [Band(None, [*map(self.card, ordered)]), *(Band(side, []) for side in self.world.all("side"))]

    def card(self, creature: Thing) -> Card:
        field, go = self.ruleset.screen.health.get("field"), self.world.fight and self.world.fight.go
        state = "going" if creature in self.yet_to_act else "acted" if go and creature in go.members else ""
        return Card(
            creature,
            self.gauge(creature, field) if field else None,
            self.figures(creature, but=field),
            self.tags(creature),
            "out" if self.engine.is_out(creature) else state,
            creature.values["side"] in self.ours,
            self.totals.get(creature.id) if self.is_one_list else None,
            self.is_hidden(creature),
        )

    def figures(self, thing: Thing, but: str | None = None) -> list[Gauge]:
        """Those of its card that are not blank. The first is there in any case."""
        card = enumerate(self.views.card(thing).items())
        is_bare = thing.kind == "creature"
        return [
            self.gauge(thing, name) for at, (name, value) in card if name != but and (value or (is_bare and not at))
        ]

    def tags(self, thing: Thing) -> list[str]:
        return self.writer.conditions(self.views.summary(thing))

    def gauge(self, thing: Thing, name: str) -> Gauge:
        sheet, rules = self.ruleset.sheets[thing.kind], self.engine.rules
        label = self.writer.title(name, (sheet.derived.get(name) or sheet.fields[name]).origin.path)
        with suppress(Error, OverflowError):
            value = rules.read(thing, name)
            text = self.writer.called(value) if isinstance(value, Thing) else self.writer.value(value)
            if thing.kind == "creature" and (rule := self.ruleset.screen.bars.get(name)):
                most = rules.about(thing, rule)
                return Gauge(label, f"{text}/{self.writer.value(most)}", float(value), float(most))
            return Gauge(label, "" if value is True else text)
        return Gauge(label, "?")

    def is_hidden(self, thing: Thing) -> bool:
        """A side is if any of its members is."""
        return any(HIDDEN in each.values for each in thing.values.get("members", [thing]))

    def carries(self, thing: Thing) -> bool:
        fields = self.ruleset.sheets[thing.kind].fields.values()
        return thing.kind != "scene" and any(each.type[::2] == ("list", "item") for each in fields)

    def is_one_of(self, sort: str, item: Thing) -> bool:
        """Where the game does not say, anything can hold things, and nothing is a weapon."""
        with suppress(Error):
            test = self.ruleset.screen.item_tests.get(sort)
            return bool(self.engine.rules.about(item, test)) if test else sort == "containers"
        return False

    def weapons_held(self, holder: Thing) -> list[Thing]:
        held = (each for each in held_by(holder) if each.kind == "item" and each.values.get(self.ruleset.screen.held))
        return [each for each in held if self.is_one_of("weapons", each)]

    def marked_items(self) -> list[Thing]:
        """Such as what is lit."""
        return [each for each in self.world.all("item") if each.conditions() and self.tags(each)]

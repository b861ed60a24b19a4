"""All that the players' page is made from. It is put together from what they may see, and holds only texts and bars."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...campaign.prompt.roles import players_side
from ...campaign.session import Session
from ...messages import M
from ...play.world import held_by
from ...report.writer import capitalised
from ...runtime.state import HIDDEN, Thing
from ..play.board import Board, Gauge
from ..play.character_sheet import CharacterSheet
from ..server.wording import ScreenWriter
from .visible_rolls import OpenRoll, VisibleRolls

PLAIN = ("integer", "number", "flag", "dice", "choice", "series")
"""A text may be the referee's note, and a field that names someone may name a secret."""


class OpenCard(NamedTuple):
    name: str
    state: str
    """out, going, or nothing."""
    tags: list[str]
    health: Gauge | None = None
    figures: list[Gauge] = []


class OpenItem(NamedTuple):
    name: str
    place: str
    figures: list[Gauge]


class OpenSheet(NamedTuple):
    name: str
    groups: list[tuple[str, list[Gauge]]]
    items: list[OpenItem]


class PlayerView:
    def __init__(self, session: Session, writer: ScreenWriter) -> None:
        self._session, self._writer, self._board = session, writer, Board(session, writer)
        self._screen, self._sides = session.program.ruleset.screen, players_side(session.engine, may_guess=False)
        self._seen = [each for each in session.engine.world.all("creature") if HIDDEN not in each.values]
        self._party = [each for each in self._seen if each.values["side"] in self._sides]

    def time(self) -> str:
        board = self._board
        return (
            self._writer.moment(board.views.clock()) if board.ruleset.units.keys() - {"round"} or not board.turn else ""
        )

    def position(self) -> str:
        """The phase of someone hidden would give them away."""
        if not ((turn := self._board.turn) and (fight := self._board.world.fight)):
            return ""
        going = [{"name": name, "state": state} for name, state in self.order() if state == "now"]
        phase = turn["phase"] if not fight.go or self._seen_of(fight.go.members) else ""
        return self._writer.position({"round": turn["round"], "order": going, "phase": phase})

    def order(self) -> list[tuple[str, str]]:
        """While someone hidden acts, it still seems to be the go before."""
        found = []
        for go in self._board.turn["order"] if self._board.turn else ():
            if members := self._seen_of(
                [each for each in self._board.world.all("creature") if each.id in go["members"]]
            ):
                is_side = go["name"] == str(members[0].values["side"])
                found.append(
                    (
                        self._writer.name(go["name"]) if is_side else ", ".join(map(self._writer.called, members)),
                        go["state"],
                    )
                )
        done = [place for place, (_, state) in enumerate(found) if state == "done"]
        if done and all(state != "now" for _, state in found) and (fight := self._board.world.fight) and fight.go:
            found[done[-1]] = found[done[-1]][0], "now"
        return found

    def _seen_of(self, group: Sequence[Thing]) -> list[Thing]:
        """Nobody, if its only sign of life would be someone hidden."""
        seen = [each for each in group if each in self._seen]
        return seen if len(seen) == len(group) or not self._board.engine.are_out(seen) else []

    def scene(self) -> list[Gauge]:
        return self._gauges(self._board.world.scene, self._screen.in_view)

    def lights(self) -> list[OpenItem]:
        items = ((holder, each) for holder in self._party for each in held_by(holder) if each.kind == "item")
        card = self._board.ruleset.sheets["item"].card[-1:]
        return [
            OpenItem(capitalised(self._writer.called(item)), self._writer.called(holder), self._gauges(item, card))
            for holder, item in items
            if any(key.name in self._screen.lights for key in item.conditions())
        ]

    def party(self) -> list[OpenCard]:
        cards, field = [], self._screen.health.get("field")
        for creature in self._party:
            names = [name for name, value in self._board.views.card(creature).items() if name != field and value]
            health = self._board.gauge(creature, field) if field else None
            name, tags = self._writer.called(creature), self._board.tags(creature)
            cards.append(OpenCard(name, self._state(creature), tags, health, self._gauges(creature, names)))
        return cards

    def foes(self) -> list[OpenCard]:
        others = (each for each in self._seen if each not in self._party)
        return [OpenCard(self._writer.called(each), self._state(each), self._roughly(each)) for each in others]

    def _state(self, creature: Thing) -> str:
        go = self._board.world.fight and self._board.world.fight.go
        return "out" if self._board.engine.is_out(creature) else "going" if go and creature in go.members else ""

    def _roughly(self, creature: Thing) -> list[str]:
        field = self._screen.health.get("field")
        if self._board.engine.is_out(creature):
            return [self._writer.say(M("out of the fight"))]
        if not field or (gauge := self._board.gauge(creature, field)).most <= 0:
            return []
        state = (
            M("no wounds")
            if gauge.now >= gauge.most
            else M("some wounds")
            if gauge.now > gauge.most / 2
            else M("bad wounds")
        )
        return [self._writer.say(state)]

    def rolls(self) -> list[OpenRoll]:
        sides = [each for each in self._board.world.all("side") if self._seen_of(each.values.get("members", ()))]
        items = [item for each in self._party for item in held_by(each)]
        theirs = {
            str(each)
            for each in (*self._board.world.all("creature"), *sides)
            if each not in (*self._party, *self._sides)
        }
        hidden = {str(each) for each in self._board.world.all("creature") if HIDDEN in each.values}
        seen, ours = (
            {*map(str, (*self._seen, *sides, *items))} - hidden,
            {*map(str, (*self._party, *self._sides))} - theirs,
        )
        return VisibleRolls(self._session, self._writer, seen, ours).latest()

    def characters(self) -> list[Thing]:
        """Those who can have a link of their own."""
        return [each for side in self._sides for each in side.values["members"]]

    def sheet(self, id: str) -> OpenSheet | None:
        if (creature := next((each for each in self.characters() if each.id == id), None)) is None:
            return None
        writer, sheet, fields = (
            self._writer,
            CharacterSheet(self._board, creature),
            self._board.ruleset.sheets["creature"].fields,
        )
        usual = {"": [name for name, field in fields.items() if not (field.helper or field.until)]}
        groups = [
            (writer.title(title), self._gauges(creature, (name for name in names if self._is_filled(creature, name))))
            for title, names in (self._screen.groups.get("creature") or usual).items()
        ]
        items = [
            OpenItem(
                capitalised(writer.called(each.item)),
                writer.say(
                    M("in {container}", container=writer.called(each.inside))
                    if each.inside
                    else M("in the hand")
                    if each.is_held
                    else ""
                ),
                self._gauges(
                    each.item, (name for name, gauge in zip(sheet.columns, each.columns, strict=True) if gauge)
                ),
            )
            for each in sheet.inventory()
        ]
        load = (writer.say(M("Inventory")), self._gauges(creature, self._screen.load))
        return OpenSheet(writer.called(creature), [*(each for each in groups if each[1]), load], items)

    def _is_filled(self, creature: Thing, name: str) -> bool:
        return self._board.gauge(creature, name).text not in (self._writer.value(None), self._writer.value(False))

    def _gauges(self, thing: Thing, names: Iterable[str]) -> list[Gauge]:
        sheet = self._board.ruleset.sheets[thing.kind]
        kinds = {name: each.type.kind for name, each in sheet.fields.items()} | {
            name: each.type.kind for name, each in sheet.derived.items()
        }
        return [self._board.gauge(thing, name) for name in names if kinds.get(name) in PLAIN]

"""A sheet to read and fill in, with what its holder carries; and the form for someone new."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...campaign.prompt.roles import is_party
from ...messages import M
from ...play.world import held_by
from ...ruleset.check.screens import correctable, subject_of
from ...ruleset.check.sheets import Sheets, settable
from ...ruleset.model.records import Action, Blueprint, Input, Ruleset
from ...runtime.state import Thing
from ..server.controls import Control, control_for, typed
from ..server.served_game import ServedRules
from ..server.wording import ScreenWriter
from .board import Board, Gauge


class Heading(NamedTuple):
    title: str
    controls: list[Control]


class Carried(NamedTuple):
    item: Thing
    columns: list[Gauge | None]
    tags: list[str]
    is_held: bool
    inside: Thing | None
    containers: list[Thing]
    classes: list[str]
    """What it is taken for, where its name does not say."""


def fillable(ruleset: Ruleset, kind: str) -> dict[str, Input]:
    """Less the lists of items, and choices among nothing, as of spells in a game that has none."""
    return {
        name: field
        for name, field in settable(ruleset, kind).items()
        if field.type.kind != "list" and not field.helper and (field.type.members or field.type.of != "choice")
    }


def headings(
    writer: ScreenWriter, kind: str, make: Callable[[Input], Control], but: Iterable[str] = ()
) -> list[Heading]:
    """The game's own groups, then what its house rules add. The last, with no title, is the book-keeping."""
    ruleset = writer.ruleset
    groups, own = ruleset.screen.groups.get(kind), ruleset.sheets[kind].fields
    left = {name: field for name, field in fillable(ruleset, kind).items() if name not in set(but)}
    found = [
        Heading(writer.title(title), [make(left.pop(name)) for name in names if name in left])
        for title, names in (groups or {}).items()
    ]
    is_described = bool(ruleset.screen.groups)
    others = [
        n for n, f in left.items() if n in own and (f.required or f.origin.house or not (is_described or f.until))
    ]
    found.append(Heading(writer.say(M("Other") if groups else M("Fields")), [make(left.pop(name)) for name in others]))
    return [*(each for each in found if each.controls), Heading("", [make(f) for n, f in left.items() if n in own])]


class CharacterSheet:
    def __init__(self, board: Board, thing: Thing) -> None:
        self.board, self.thing, self.writer = board, thing, board.writer
        self.ruleset, self.rules, self.screen = board.ruleset, board.engine.rules, board.ruleset.screen

    def corrections(self) -> list[Control]:
        """Of hit points and the like, which go through the game's own action."""
        names = correctable(self.ruleset, self.thing.kind)
        return [self._control(field) for name, field in fillable(self.ruleset, "creature").items() if name in names]

    def headings(self) -> list[Heading]:
        but = [*correctable(self.ruleset, self.thing.kind), self.ruleset.sheets[self.thing.kind].container]
        return headings(self.writer, self.thing.kind, self._control, but)

    def _control(self, field: Input) -> Control:
        """What is worked out is shown as what holds unless it is written over."""
        thing, derived = self.thing, field.name in self.ruleset.sheets[self.thing.kind].derived
        value = typed(thing.values.get(field.name) if derived else self.rules.read(thing, field.name))
        automatic = self.board.gauge(thing, field.name).text if derived else ""
        return control_for(field, self.writer, value, automatic, self.board.world)._replace(is_required=False)

    def load(self) -> list[Gauge]:
        return [self.board.gauge(self.thing, name) for name in self.screen.load if self.thing.kind == "creature"]

    @property
    def columns(self) -> Sequence[str]:
        return self.screen.columns or self.ruleset.sheets["item"].card

    def inventory(self) -> list[Carried]:
        """What is in the hand comes first, and each container is followed by what is in it."""
        items = [each for each in held_by(self.thing) if each.kind == "item"]
        key, held = self.ruleset.sheets["item"].container, self.screen.held
        containers = [each for each in items if key and self.board.is_one_of("containers", each)]

        def within(container: Thing | None) -> Iterator[Thing]:
            for item in sorted(items, key=lambda each: not each.values.get(held)):
                if (inside if (inside := item.values.get(key)) in items else None) is container:
                    yield from (item, *within(item))

        return [
            Carried(
                item,
                [self.board.gauge(item, name) if self._has(item, name) else None for name in self.columns],
                self.board.tags(item),
                bool(item.values.get(held)),
                item.values.get(key),
                [each for each in containers if each not in (item, item.values.get(key))],
                self._classes(item),
            )
            for item in within(None)
        ]

    def _classes(self, item: Thing) -> list[str]:
        fields = self.ruleset.sheets["item"].fields
        chosen = (self.rules.read(item, name) for name, field in fields.items() if field.type.kind == "choice")
        return [self.writer.label(choice) for choice in chosen if choice != str(item)]

    def actions_with(self, item: Thing) -> list[Action]:
        offering = self.board.offering
        actions = (each for each in offering.actions() if each.name != self.screen.draw or not self.drawing(item))
        return [each for each in actions if subject_of(each) == "item" and offering.suits(each, item)]

    def _has(self, item: Thing, name: str) -> bool:
        return name in self.ruleset.sheets["item"].derived or bool(self.rules.read(item, name))

    def drawing(self, item: Thing) -> list[str]:
        """The command that takes a weapon in hand in a fight or in place of another, if the game has one."""
        if not self.screen.draw or item.values.get(self.screen.held) or not self.board.is_one_of("weapons", item):
            return []
        action, players = self.ruleset.action(self.screen.draw), {"creature": self.thing, "item": item}
        cast = {role: players.pop(each.sheet, None) for role, each in zip(action.roles, action.role_types, strict=True)}
        words = ["do", action.name, *(f"{role}=#{each.id}" for role, each in cast.items() if each)]
        is_at_hand = not item.values.get(self.ruleset.sheets["item"].container)
        return words if is_at_hand and (self.board.turn or self.board.weapons_held(self.thing)) else []

    def new_item(self) -> list[Control]:
        """A field that is left alone is that of the item's kind."""
        but, usual = counted_by(self.ruleset), self.writer.say(M("as its kind"))
        found = headings(self.writer, "item", lambda field: control_for(field, self.writer, automatic=usual), but)
        return [control for heading in found[:-1] for control in heading.controls]


def counted_by(ruleset: Ruleset) -> list[str]:
    return [stacks.field] if (stacks := ruleset.sheets["item"].stacks) else []


class Specimen(NamedTuple):
    """A creature to choose: one of the bestiary, or of a `file` of sheets."""

    key: str
    blueprint: Blueprint
    file: str = ""


def is_a_party(sheets: Sheets | None) -> bool:
    return bool(sheets and is_party(sheets.side))


def presets_for(ruleset: Ruleset, sort: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """What a newcomer starts with, where the one that it is like does not say."""
    return {name: value for name, value in ruleset.screen.presets.get(sort, {}).items() if name not in values}


def specimens(rules: ServedRules, files: Iterable[str], of_the_party: bool) -> dict[str, Specimen]:
    """By name. The first of a name is kept."""
    found = {} if of_the_party else {name: Specimen(name, each) for name, each in rules.ruleset.bestiary.items()}
    for file in files:
        if (sheets := rules.sheets_in(file)) and is_a_party(sheets) == of_the_party:
            found = {each.name: Specimen(each.name, each, file) for each in sheets.creatures} | found
    return dict(sorted(found.items(), key=lambda each: bool(each[1].file)))


def newcomer(writer: ScreenWriter, sort: str, values: Mapping[str, Any]) -> tuple[list[Heading], list[Heading]]:
    """What is asked of a new character or monster, and everything else that could be."""
    ruleset, fields = writer.ruleset, fillable(writer.ruleset, "creature")
    own, values = ruleset.sheets["creature"].fields, {**presets_for(ruleset, sort, values), **values}

    def control(field: Input) -> Control:
        is_worked_out = field.name not in own or field.source
        automatic = writer.say(M("automatic")) if is_worked_out else ""
        return control_for(field, writer, typed(values.get(field.name)), automatic)

    usual = ruleset.screen.asks.get(sort) or [name for name in fields if name in own and not own[name].until][:12]
    asked = [*dict.fromkeys(name for name in (*(n for n in fields if fields[n].required), *usual) if name in fields)]
    things = [name for name, field in fields.items() if field.type.kind == "thing"]
    groups = {
        title: [name for name in asked if name in names]
        for title, names in ruleset.screen.groups.get("creature", {}).items()
    }
    apart = {writer.title(title): names for title, names in groups.items() if names[3:] and not {*names} & {*asked[:2]}}
    first = {"": [name for name in asked if not any(name in names for names in apart.values())], **apart}
    return [Heading(title, [control(fields[name]) for name in names]) for title, names in first.items()], headings(
        writer, "creature", control, [*asked, *things]
    )[:-1]

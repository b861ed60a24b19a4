"""A sheet as a form: its fields under their headings."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ...campaign.prompt.spelling import as_typed
from ...campaign.views.referee_view import RefereeView
from ...campaign.views.sheets import SheetView
from ...messages import M
from ...ruleset.check.screens import correctable
from ...ruleset.check.sheets import settable
from ...ruleset.model.records import Input, Ruleset
from ..server.controls import Control, control_for
from ..server.wording import ScreenWriter


class Heading(NamedTuple):
    """Some controls that belong together."""

    title: str
    controls: list[Control]


class Headings(NamedTuple):
    """The controls of a sheet: those that people fill in, and those that the rules keep."""

    groups: list[Heading]
    book_keeping: list[Control]


def fillable(ruleset: Ruleset, kind: str) -> dict[str, Input]:
    """Return the fields that a form can have: no list of items, no allowance, and no choice among nothing."""
    return {
        name: field
        for name, field in settable(ruleset, kind).items()
        if name not in ruleset.sheets[kind].allowances
        if field.type.kind != "list" and not field.helper and (field.type.members or field.type.of != "choice")
    }


def headings(
    writer: ScreenWriter, kind: str, control_of: Callable[[Input], Control], but: Collection[str] = ()
) -> Headings:
    """Sort a sheet's fields into the game's own groups, one for any others that people fill in, and the rest."""
    ruleset = writer.ruleset
    listed = ruleset.screen.groups.get(kind) or {}
    left = {name: field for name, field in fillable(ruleset, kind).items() if name not in but}
    groups = []
    for title, names in listed.items():
        groups.append(Heading(writer.title(title), [control_of(left.pop(name)) for name in names if name in left]))
    others: list[Control] = []
    book_keeping: list[Control] = []
    for name, field in left.items():
        if name not in ruleset.sheets[kind].fields:  # One that is worked out is shown only where the game lists it.
            continue
        if field.required or field.origin.house or not (ruleset.screen.groups or field.until):
            others.append(control_of(field))
        else:
            book_keeping.append(control_of(field))
    groups.append(Heading(writer.say(M("Other") if listed else M("Fields")), others))
    return Headings([group for group in groups if group.controls], book_keeping)


class CharacterSheet:
    """The forms on the sheet of a creature, a side, an item or the scene."""

    def __init__(self, campaign: RefereeView, view: SheetView, writer: ScreenWriter) -> None:
        self.view = view
        self._campaign = campaign
        self._writer = writer
        self._ruleset = campaign.ruleset
        self._kind = view.who["kind"]

    def corrections(self) -> list[Control]:
        """Return the controls of hit points and the like, which go through the game's own action."""
        names = correctable(self._ruleset, self._kind)
        return [self._control(field) for name, field in fillable(self._ruleset, "creature").items() if name in names]

    def headings(self) -> Headings:
        return headings(self._writer, self._kind, self._control, but=correctable(self._ruleset, self._kind))

    def _control(self, field: Input) -> Control:
        """Return a field's control. What is worked out is shown as what holds unless it is written over."""
        is_derived = field.name in self._ruleset.sheets[self._kind].derived
        automatic = self._writer.gauge(self.view.figure(field.name)).text if is_derived else ""
        things = self._campaign.all(field.type.sheet) if field.type.kind == "thing" else []
        if field.name == self._ruleset.sheets[self._kind].container:
            things = self.view.containers_beside()
        control = control_for(field, self._writer, as_typed(self.view.stated(field.name)), automatic, things)
        return control._replace(is_required=False)

    def new_item(self) -> list[Control]:
        """Return the controls for a new item's figures. One that is left alone is that of the item's kind."""
        stacks, usual = self._ruleset.sheets["item"].stacks, self._writer.say(M("as its kind"))
        found = headings(
            self._writer,
            "item",
            lambda field: control_for(field, self._writer, automatic=usual),
            but=[stacks.field] if stacks else [],
        )
        return [control for group in found.groups for control in group.controls]

"""An input of an action, or a field of a sheet, as something to fill in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...campaign.prompt.spelling import as_typed
from ...campaign.views.referee_view import Identity
from ...expressions.types import Value
from ...messages import M
from ...ruleset.model.records import Input
from ...ruleset.names.values import shown
from .wording import ScreenWriter

FIELD, ROLE = "field:", "role:"
"""What the names of controls start with, so that a game's own names clash with none of the screen's."""
NOBODY = "-"


class Alternative(NamedTuple):
    """One option of a menu, or one chip."""

    value: str
    label: str
    remark: str = ""
    is_faint: bool = False
    is_refused: bool = False
    """Whether the rules would refuse it just now. It can still be chosen, to overrule them."""


class Control(NamedTuple):
    """Something to fill in. Its `kind` is text, number, prose, flag, menu, several or chips."""

    name: str
    label: str
    kind: str = "text"
    value: str = ""
    blank: str = ""
    """What holds if it is left empty."""
    options: Sequence[Alternative] = ()
    about: str = ""
    is_required: bool = False


def named(thing: Identity, writer: ScreenWriter) -> Alternative:
    return Alternative(f"#{thing['id']}", writer.who(thing))


def _cells_in_words(cells: Mapping[str, Value], writer: ScreenWriter) -> str:
    return ", ".join(writer.card({column: shown(cell) for column, cell in cells.items()}, "item"))


def control_for(
    input_: Input, writer: ScreenWriter, value: str = "", automatic: str = "", things: Sequence[Identity] = ()
) -> Control:
    """Return the control for an input or a field.

    `automatic` says what takes the place of its default, if something does. `things` are those that it could name.
    """
    type_, default = input_.type, as_typed(input_.default)
    label = writer.title(input_.name, input_.origin.path).replace(".", ": ")
    is_required = input_.required and not automatic
    control = Control(FIELD + input_.name, label, value=value, about=writer.say(input_.about or ""))
    if type_.of == "choice" and type_.table:  # Tick boxes could not hold a row twice.
        listed = ", ".join(writer.label(word) for word in (value or default).split(", ") if word)
        return control._replace(kind="prose", value=listed, blank=automatic)
    catalogue = writer.ruleset.screen.catalogues.get(type_.table, {})
    options = [
        Alternative(name, label, _cells_in_words(catalogue.get(name, {}), writer))
        for name, label in writer.labelled(type_.members)
    ]
    if type_.kind == "flag" and not automatic:
        return control._replace(kind="flag", value=value or default)
    if type_.kind == "flag":
        options = [Alternative("true", writer.value(True)), Alternative("false", writer.value(False))]
    if type_.kind == "thing":
        return control._replace(kind="menu", options=[named(thing, writer) for thing in things], blank="—")
    if type_.of == "choice":
        return control._replace(kind="several", options=options, value=value or default)
    if options:
        blank = writer.say(M("choose")) if is_required else automatic
        chosen = value if value or blank else default
        return control._replace(kind="menu", options=options, blank=blank, value=chosen, is_required=is_required)
    kind = {"integer": "number", "number": "number", "text": "prose"}.get(type_.kind, "text")
    if kind == "number" and "/" in value:
        value = writer.value(value)
    usual = "" if input_.required or input_.default in (None, "", ()) else writer.value(input_.default)
    return control._replace(kind=kind, value=value, blank=automatic or usual, is_required=is_required)

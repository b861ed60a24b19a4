"""An input of an action, or a field of a sheet, as something to fill in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...messages import M
from ...play.world import World, holder_of
from ...ruleset.model.records import Input, Named, Rolled
from ...ruleset.names.values import shown
from ...runtime.state import Thing
from .wording import ScreenWriter

FIELD, ROLE = "field:", "role:"
"""What the names of controls start with, so that a game's own names clash with none of the screen's."""
NOBODY = "-"


class Alternative(NamedTuple):
    value: str
    label: str
    remark: str = ""
    is_faint: bool = False


class Control(NamedTuple):
    """Its `kind` is text, number, prose, flag, menu, several or chips."""

    name: str
    label: str
    kind: str = "text"
    value: str = ""
    blank: str = ""
    """What holds if it is left empty."""
    options: Sequence[Alternative] = ()
    about: str = ""
    is_required: bool = False


def typed(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, Thing | Rolled | Named):
        return f"#{value.id}" if isinstance(value, Thing) else str(value[0])
    if isinstance(plain := shown(value), list):
        return ", ".join(map(str, plain))
    return "" if plain is None else str(plain).lower() if isinstance(plain, bool) else str(plain)


def named(thing: Thing, writer: ScreenWriter) -> Alternative:
    holder = thing.kind == "item" and holder_of(thing)
    return Alternative(f"#{thing.id}", writer.called(thing) + (f" ({writer.called(holder)})" if holder else ""))


def control_for(
    input_: Input, writer: ScreenWriter, value: str = "", automatic: str = "", world: World | None = None
) -> Control:
    """`automatic` says what takes the place of its default, if something does."""
    type_, default = input_.type, typed(input_.default)
    label = writer.title(input_.name, input_.origin.path).replace(".", ": ")
    control = Control(FIELD + input_.name, label, about=writer.say(input_.about or ""), value=value)
    options = [Alternative(*each) for each in writer.labelled(type_.members)]
    if type_.kind == "flag" and not automatic:
        return control._replace(kind="flag", value=value or default)
    if type_.kind == "flag":
        options = [Alternative("true", writer.value(True)), Alternative("false", writer.value(False))]
    if type_.kind == "thing":
        options, automatic = [named(each, writer) for each in (world.all(type_.sheet) if world else ())], "—"
    if type_.of == "choice":
        return control._replace(kind="several", options=options, value=value or default)
    if options or type_.kind == "thing":
        blank = automatic or writer.say(M("choose")) * input_.required
        return control._replace(
            kind="menu",
            options=options,
            blank=blank,
            value=value or default * (not blank),
            is_required=input_.required and not automatic,
        )
    if type_.kind in ("integer", "number") and "/" in value:
        control = control._replace(value=writer.value(value))
    usual = "" if input_.required or input_.default in (None, "", ()) else writer.value(input_.default)
    return control._replace(
        kind={"integer": "number", "number": "number", "text": "prose"}.get(type_.kind, "text"),
        blank=automatic or usual,
        is_required=input_.required and not automatic,
    )

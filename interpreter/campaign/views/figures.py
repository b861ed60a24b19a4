"""One figure of a sheet, to be shown."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from ...messages import Error
from ...play.engine import Engine
from ...ruleset.names.values import shown
from ...runtime.records import Plain
from ...runtime.state import Thing

UNKNOWN = "?"


class Figure(TypedDict):
    """A field's value, which is UNKNOWN if it cannot be worked out. It is drawn as a bar if it has a `most`."""

    name: str
    rule: str
    """With the name: where the game's words for it are."""
    value: Plain
    most: NotRequired[Plain]
    is_name: NotRequired[bool]
    """Whether the value is the name of a thing."""
    causes: NotRequired[dict[str, Plain]]
    """What each condition and item adds to the value."""


def figure_of(engine: Engine, thing: Thing, name: str) -> Figure:
    ruleset = engine.rules.ruleset
    sheet = ruleset.sheets[thing.kind]
    declared = sheet.derived.get(name) or sheet.fields[name]
    figure: Figure = {"name": name, "rule": declared.origin.path, "value": UNKNOWN}
    bar = ruleset.screen.bars.get(name) if thing.kind == "creature" else None
    try:
        with engine.rules.apart_from_the_budget():
            value = engine.rules.read(thing, name)
            if bar:
                figure["most"] = shown(engine.rules.about(thing, bar))
    except Error:
        return figure
    figure["value"] = shown(value)
    if isinstance(value, Thing):
        figure["is_name"] = True
    return figure


def with_causes(figure: Figure, causes: dict[str, Plain]) -> Figure:
    return figure | {"causes": causes} if causes else figure


def figures_of(engine: Engine, thing: Thing, names: Iterable[str]) -> list[Figure]:
    return [figure_of(engine, thing, name) for name in names]

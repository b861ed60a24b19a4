"""A world as rows of JSON, one for each thing and one for the rest, so that a command stores only what it changed."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..expressions.tree import Dice, Type
from ..messages import Json
from ..rolling.state import Thing
from ..ruleset.model import SHEETS, Ruleset
from ..ruleset.values import read_dice
from .world import END_OF_FIGHT, Fight, Group, World

KINDS: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (int, Fraction),
    "flag": (bool,),
    "dice": (Dice, type(None)),
    "text": (str,),
}


def rows_of(world: World) -> dict[str, Json]:
    rows: dict[str, Json] = {}
    things = dict.fromkeys(world.present())
    for thing in things:
        # A rule may have stored something that it had already discarded. That is nothing.
        kept = {key: value for key, value in thing.values.items() if type(value) is not Thing or value in things}
        rows[thing.id] = {"kind": thing.kind, "values": {key: _encoded(value) for key, value in kept.items()}}
    for (thing, key), end in world.timers.items():
        if thing.id in rows and key in rows[thing.id]["values"]:
            rows[thing.id].setdefault("timers", {})[key] = "fight" if end == END_OF_FIGHT else end
    fight = world.fight and {
        "order": [*map(_group_json, world.fight.order)],
        "waiting": [*map(_group_json, world.fight.waiting)],
        "go": world.fight.go and _group_json(world.fight.go),
        "phase": world.fight.phase,
        "ordered": world.fight.ordered,
    }
    return rows | {"world": {"clock": world.clock, "serial": world.serial, "fight": fight}}


def _group_json(group: Group) -> Json:
    return {"members": [each.id for each in group.members], "total": _encoded(group.total), "for_side": group.for_side}


def _encoded(value: Any) -> Any:
    if isinstance(value, Thing):
        return {"thing": value.id}
    if isinstance(value, Dice | Fraction):
        return {"dice" if isinstance(value, Dice) else "fraction": str(value)}
    return [each.id for each in value] if isinstance(value, tuple) else value


def world_of(rows: Mapping[str, Json]) -> World:
    """Raises LookupError, TypeError or ValueError if the rows are damaged."""
    world = World()
    things = {key: Thing(key, row["kind"], {}) for key, row in rows.items() if row.get("kind") in SHEETS[:3]}
    things["scene"] = world.scene

    def decoded(value: Any) -> Any:
        if isinstance(value, dict):
            ((tag, text),) = value.items()
            return things[text] if tag == "thing" else read_dice(text) if tag == "dice" else Fraction(text)
        return tuple(things[each] for each in value) if isinstance(value, list) else value

    def group(data: Json) -> Group:
        return Group([things[each] for each in data["members"]], decoded(data["total"]), data["for_side"])

    for key in sorted(things):
        things[key].values = {name: decoded(value) for name, value in rows[key]["values"].items()}
        for name, end in rows[key].get("timers", {}).items():
            world.timers[things[key], name] = END_OF_FIGHT if end == "fight" else int(end)
    world.clock, world.serial = int(rows["world"]["clock"]), int(rows["world"]["serial"])
    if fight := rows["world"]["fight"]:
        order, waiting = ([*map(group, fight[key])] for key in ("order", "waiting"))
        world.fight = Fight(order, waiting, fight["go"] and group(fight["go"]), fight["phase"], fight["ordered"])
    if not all(isinstance(each.values["side"], Thing) for each in world.all("creature")):
        raise TypeError("a creature has no side")
    return world


def misfits(world: World, ruleset: Ruleset) -> Iterator[tuple[Thing, str]]:
    """The stored values that a ruleset has no field for, or a field of another type."""
    for thing in world.present():
        sheet = ruleset.sheets[thing.kind]
        for key, value in thing.values.items():
            field = sheet.fields.get(key) or sheet.derived.get(key)
            if key[:1] not in ("+", "!") and not (field and _fits(value, field.type)):
                yield thing, key


def _fits(value: Any, type_: Type) -> bool:
    if type_.kind == "thing":
        return value is None or (isinstance(value, Thing) and value.kind == type_.sheet)
    if type_.kind == "list":
        return type(value) is tuple and all(each.kind == type_.sheet for each in value)
    return value in type_.members if type_.kind == "choice" else type(value) in KINDS.get(type_.kind, ())

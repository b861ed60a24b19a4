"""A world as rows of JSON, one for each thing and one for the rest, so that a command stores only what it changed."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..expressions.tree import Dice
from ..expressions.types import Series, Type
from ..messages import Json
from ..ruleset.model.records import SHEETS, Ruleset
from ..ruleset.names.values import read_dice
from ..runtime.state import Thing, is_field, key_of
from .world import END_OF_FIGHT, AfterGoes, Fight, Group, Location, World

LOCATION = "location "
"""With its name, the key of a location's row."""
KINDS: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (int, Fraction),
    "flag": (bool,),
    "dice": (Dice, type(None)),
    "text": (str,),
}


def rows_of(world: World) -> dict[str, Json]:
    """Return a world's rows: each thing's by its id, and the rest as "world"."""
    rows: dict[str, Json] = {}
    things = dict.fromkeys(world.present())
    for thing in things:
        # A rule may have stored something that it had already discarded. That is nothing.
        kept = {key: value for key, value in thing.values.items() if type(value) is not Thing or value in things}
        rows[thing.id] = {"kind": thing.kind, "values": {key: _encoded(value) for key, value in kept.items()}}
    for (thing, key), end in world.timers.items():
        if thing.id in rows and key in rows[thing.id]["values"]:
            rows[thing.id].setdefault("timers", {})[key] = "fight" if end == END_OF_FIGHT else int(end)
            if isinstance(end, AfterGoes):
                rows[thing.id].setdefault("goes", {})[key] = end.goes
    fight = world.fight and _fight_json(world.fight, things)
    dated = {} if world.epoch is None else {"epoch": world.epoch}
    mapped = {"locations": list(world.locations), "here": world.here} if world.locations else {}
    for name, location in world.locations.items():
        rows[LOCATION + name] = location._asdict() | {"exits": list(location.exits)}
    return rows | {"world": {"clock": world.clock, "serial": world.serial, "fight": fight, **dated, **mapped}}


def _fight_json(fight: Fight, present: Collection[Thing]) -> Json:
    order = [*map(_group_json, fight.order)]
    places = {entry["members"][0]: place for place, entry in enumerate(order) if entry["members"]}

    def go_json(group: Group) -> Json | int:
        """Return a go's JSON, or only its place in the order if it is just as it is there."""
        data = _group_json(group)
        place = places.get(group.members[0].id) if group.members else None
        return place if place is not None and order[place] == data else data

    onlookers = [side.id for side in fight.onlookers if side in present]
    return ({"onlookers": onlookers} if onlookers else {}) | {
        "order": order,
        "waiting": [*map(go_json, fight.waiting)],
        "go": fight.go and go_json(fight.go),
        "phase": fight.phase,
        "ordered": fight.ordered,
        "acted": [[actor.id, phase] for actor, phase in fight.acted if actor in present],
        "totals": {whose.id: _encoded(total) for whose, total in fight.totals.items() if whose in present},
    }


def _group_json(group: Group) -> Json:
    data = {
        "members": [member.id for member in group.members],
        "total": _encoded(group.total),
        "for_side": group.for_side,
    }
    return data if group.paused_in is None else data | {"paused_in": group.paused_in}


def _encoded(value: Any) -> Any:
    if isinstance(value, Thing):
        return {"thing": value.id}
    if isinstance(value, Series):
        return {"series": [*map(_encoded, value)]}
    if isinstance(value, Dice | Fraction):
        return {"dice" if isinstance(value, Dice) else "fraction": str(value)}
    return [thing.id for thing in value] if isinstance(value, tuple) else value


def world_of(rows: Mapping[str, Json]) -> World:
    """Return the world that some rows hold. Raise LookupError, TypeError or ValueError if they are damaged."""
    world = World()
    things = {key: Thing(key, row["kind"], {}) for key, row in rows.items() if row.get("kind") in SHEETS[:3]}
    things["scene"] = world.scene
    for key in sorted(things):
        thing = things[key]
        thing.values = {key_of(name): _decoded(value, things) for name, value in rows[key]["values"].items()}
        for name, end in rows[key].get("timers", {}).items():
            world.timers[thing, key_of(name)] = END_OF_FIGHT if end == "fight" else int(end)
        for name, goes in rows[key].get("goes", {}).items():
            world.timers[thing, name] = AfterGoes.at(world.timers[thing, name], int(goes))
            world.counts_goes = True
    world.clock = int(rows["world"]["clock"])
    world.serial = int(rows["world"]["serial"])
    world.epoch = int(rows["world"]["epoch"]) if "epoch" in rows["world"] else None
    for name in rows["world"].get("locations", ()):
        location = Location(**rows[LOCATION + name])
        world.locations[name] = location._replace(exits=tuple(location.exits))
    world.here = str(rows["world"].get("here", ""))
    if fight := rows["world"]["fight"]:
        world.fight = _fight_of(fight, things)
    if not all(isinstance(creature.values["side"], Thing) for creature in world.all("creature")):
        raise TypeError("a creature has no side")
    return world


def _fight_of(fight: Json, things: Mapping[str, Thing]) -> Fight:
    def group(data: Json | int) -> Group:
        if isinstance(data, int):
            return group(fight["order"][data])
        members = [things[member] for member in data["members"]]
        return Group(members, _decoded(data["total"], things), data["for_side"], data.get("paused_in"))

    order = [*map(group, fight["order"])]
    waiting = [*map(group, fight["waiting"])]
    go = None if fight["go"] is None else group(fight["go"])
    acted = [(things[actor], phase) for actor, phase in fight.get("acted", ())]
    totals = {things[whose]: _decoded(total, things) for whose, total in fight.get("totals", {}).items()}
    onlookers = [things[side] for side in fight.get("onlookers", ())]
    return Fight(order, waiting, go, fight["phase"], fight["ordered"], acted, totals, onlookers)


def _decoded(value: Any, things: Mapping[str, Thing]) -> Any:
    """Return the value that `_encoded` made some JSON from, given the things by their ids."""
    if isinstance(value, list):
        return tuple(things[member] for member in value)
    if not isinstance(value, dict):
        return value
    ((tag, content),) = value.items()
    if tag == "series":
        return Series(*(_decoded(member, things) for member in content))
    if tag == "thing":
        return things[content]
    return read_dice(content) if tag == "dice" else Fraction(content)


def misfits(world: World, ruleset: Ruleset) -> Iterator[tuple[Thing, str]]:
    """Yield the thing and the key of each stored value that a ruleset has no field for, or one of another type."""
    for thing in world.present():
        sheet = ruleset.sheets[thing.kind]
        for key, value in thing.values.items():
            field = sheet.fields.get(key) or sheet.derived.get(key)
            if is_field(key) and not (field and _fits(value, field.type)):
                yield thing, key


def _fits(value: Any, type_: Type) -> bool:
    if type_.kind == "thing":
        return value is None or (isinstance(value, Thing) and value.kind == type_.sheet)
    if type_.kind == "list":
        return type(value) is tuple and all(member.kind == type_.sheet for member in value)
    if type_.kind == "series":
        return isinstance(value, Series) and all(_fits(member, type_.member) for member in value)
    return value in type_.members if type_.kind == "choice" else type(value) in KINDS.get(type_.kind, ())

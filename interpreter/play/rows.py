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
from .world import END_OF_FIGHT, AfterGoes, Fight, Group, World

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
            rows[thing.id].setdefault("timers", {})[key] = "fight" if end == END_OF_FIGHT else int(end)
            if isinstance(end, AfterGoes):
                rows[thing.id].setdefault("goes", {})[key] = end.goes
    fight = world.fight and _fight_json(world.fight, things)
    dated = {} if world.epoch is None else {"epoch": world.epoch}
    return rows | {"world": {"clock": world.clock, "serial": world.serial, "fight": fight, **dated}}


def _fight_json(fight: Fight, present: Collection[Thing]) -> Json:
    order = [*map(_group_json, fight.order)]
    places = {each["members"][0]: place for place, each in enumerate(order) if each["members"]}

    def go_json(group: Group) -> Json | int:
        """A go that is just as in the order is its place there."""
        data = _group_json(group)
        place = places.get(group.members[0].id) if group.members else None
        return place if place is not None and order[place] == data else data

    return {
        "order": order,
        "waiting": [*map(go_json, fight.waiting)],
        "go": fight.go and go_json(fight.go),
        "phase": fight.phase,
        "ordered": fight.ordered,
        "acted": [[each.id, phase] for each, phase in fight.acted if each in present],
        "totals": {each.id: _encoded(total) for each, total in fight.totals.items() if each in present},
    }


def _group_json(group: Group) -> Json:
    data = {"members": [each.id for each in group.members], "total": _encoded(group.total), "for_side": group.for_side}
    return data if group.paused_in is None else data | {"paused_in": group.paused_in}


def _encoded(value: Any) -> Any:
    if isinstance(value, Thing):
        return {"thing": value.id}
    if isinstance(value, Series):
        return {"series": [*map(_encoded, value)]}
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
            if tag == "series":
                return Series(*map(decoded, text))
            return things[text] if tag == "thing" else read_dice(text) if tag == "dice" else Fraction(text)
        return tuple(things[each] for each in value) if isinstance(value, list) else value

    def group(data: Json | int) -> Group:
        if isinstance(data, int):
            return group(fight["order"][data])
        members = [things[each] for each in data["members"]]
        return Group(members, decoded(data["total"]), data["for_side"], data.get("paused_in"))

    for key in sorted(things):
        things[key].values = {key_of(name): decoded(value) for name, value in rows[key]["values"].items()}
        for name, end in rows[key].get("timers", {}).items():
            world.timers[things[key], key_of(name)] = END_OF_FIGHT if end == "fight" else int(end)
        for name, goes in rows[key].get("goes", {}).items():
            world.timers[things[key], name] = AfterGoes.at(world.timers[things[key], name], int(goes))
            world.counts_goes = True
    world.clock, world.serial = int(rows["world"]["clock"]), int(rows["world"]["serial"])
    world.epoch = int(rows["world"]["epoch"]) if "epoch" in rows["world"] else None
    if fight := rows["world"]["fight"]:
        order, waiting = ([*map(group, fight[key])] for key in ("order", "waiting"))
        go = None if fight["go"] is None else group(fight["go"])
        acted = [(things[each], phase) for each, phase in fight.get("acted", ())]
        totals = {things[each]: decoded(total) for each, total in fight.get("totals", {}).items()}
        world.fight = Fight(order, waiting, go, fight["phase"], fight["ordered"], acted, totals)
    if not all(isinstance(each.values["side"], Thing) for each in world.all("creature")):
        raise TypeError("a creature has no side")
    return world


def misfits(world: World, ruleset: Ruleset) -> Iterator[tuple[Thing, str]]:
    """The stored values that a ruleset has no field for, or a field of another type."""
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
        return type(value) is tuple and all(each.kind == type_.sheet for each in value)
    if type_.kind == "series":
        return isinstance(value, Series) and all(_fits(each, type_.member) for each in value)
    return value in type_.members if type_.kind == "choice" else type(value) in KINDS.get(type_.kind, ())

"""Brings a world that was played under other rules up to date, as the game's `upgrade` section says."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..compiler.program import Program
from ..expressions.types import Value
from ..messages import Error, Json
from ..ruleset.model.records import KIND, Ruleset
from ..ruleset.names.item_kinds import ItemKinds
from ..runtime.run import start
from ..runtime.state import ABSENT, ConditionKey, EventKey, Thing
from .builder import Builder
from .engine import Engine
from .rows import misfits, world_of
from .rules import PlayRules
from .world import World


class Upgraded(NamedTuple):
    """A world as some rules take it over."""

    world: World
    lost: list[str]
    """The stored fields that those rules have no place for. They are gone from the world."""


def upgraded(rows: Mapping[str, Json], program: Program) -> Upgraded:
    """Return the world of a campaign's rows, brought up to date with some rules."""
    world = world_of(rows)
    lost = upgrade(engine_for(program, world), int(rows.get("rules", {}).get("edition", 1)))
    world.journal.clear()
    return Upgraded(world, lost)


def engine_for(program: Program, world: World) -> Engine:
    """Return an engine to upgrade with. It has a seed, since every look at a campaign must find the same world."""
    return Engine(PlayRules(program, start(seed=0)), world)


def upgrade(engine: Engine, played_edition: int) -> list[str]:
    """Bring an engine's world up to date with its rules. Return the fields that they have no place for, now dropped.

    The journal is left with only that loss, since the rest is the same state in other words.
    """
    world, ruleset = engine.world, engine.rules.ruleset
    is_from_an_earlier_edition = played_edition < ruleset.edition
    for thing in world.present():
        _pass_on_old_keys(engine, thing, is_from_an_earlier_edition)
    world.journal.clear()
    homeless = list(misfits(world, ruleset))
    for thing, key in homeless:
        world.put(thing, key, ABSENT)
    losses = len(world.journal)
    # Only from here on can rules be run, since they trust the types of what is stored.
    if is_from_an_earlier_edition:
        _fill_new_fields(engine)
        _drop_conditions_that_follow(engine)
    _tell_items_their_kinds(engine)
    del world.journal[losses:]
    return list(dict.fromkeys(key for _, key in homeless))


def _pass_on_old_keys(engine: Engine, thing: Thing, is_from_an_earlier_edition: bool) -> None:
    """Give what a thing has under the keys of an earlier edition to the fields and conditions that took them over."""
    world, ruleset = engine.world, engine.rules.ruleset
    formerly = ruleset.upgrade.formerly.get(thing.kind, {})
    for key, value in list(thing.values.items()):
        name = key.name if isinstance(key, ConditionKey) else key.removeprefix("!")
        is_an_old_mark = isinstance(key, EventKey) and is_from_an_earlier_edition
        if name not in formerly or (_is_declared(ruleset, thing, key, name) and not is_an_old_mark):
            continue
        timer = world.timers.get((thing, key))
        world.put(thing, key, ABSENT)
        for heir in formerly[name]:
            if heir in ruleset.sheets[thing.kind].fields:
                _pass_to_field(engine, thing, heir, value, timer)
            elif value:
                giver = key.giver if isinstance(key, ConditionKey) and ruleset.conditions[heir].per_giver else ""
                _put(world, thing, ConditionKey.of(heir, giver), True, timer)


def _is_declared(ruleset: Ruleset, thing: Thing, key: str, name: str) -> bool:
    if isinstance(key, ConditionKey):
        return name in ruleset.conditions
    if isinstance(key, EventKey):
        return name in ruleset.events and ruleset.events[name].once_per is not None
    sheet = ruleset.sheets[thing.kind]
    return name in sheet.fields or name in sheet.derived


def _pass_to_field(engine: Engine, thing: Thing, name: str, value: Value, timer: int | None) -> None:
    if value is False:
        return
    field = engine.rules.ruleset.sheets[thing.kind].fields[name]
    so_far = thing.values.get(name, 0)
    if field.type.kind == "flag":
        value = bool(value or so_far)
    elif field.type.kind in ("integer", "number") and all(isinstance(part, int | Fraction) for part in (so_far, value)):
        value = so_far + value
    if timer is None and (span := engine.rules.span(field.until)):
        timer = engine.world.end_of(span)
    _put(engine.world, thing, name, value, timer)


def _put(world: World, thing: Thing, key: str, value: Value, timer: int | None) -> None:
    """Set a key, with the later of a timer and the one that it has."""
    timers = [end for end in (timer, world.timers.get((thing, key))) if end is not None]
    world.put(thing, key, value)
    if timers:
        world.timers[thing, key] = max(timers)


def _fill_new_fields(engine: Engine) -> None:
    """Give the fields that start as a copy of others, and that the earlier edition lacked, their starting values."""
    ruleset = engine.rules.ruleset
    builder = Builder(engine)
    for thing in engine.world.present():
        absent = set(ruleset.upgrade.filled.get(thing.kind, ())).difference(thing.values)
        if absent:
            with suppress(Error):  # A value that cannot be worked out must not keep the campaign from opening.
                builder.complete(thing, ruleset.sheets[thing.kind].fields.keys() - absent)


def _drop_conditions_that_follow(engine: Engine) -> None:
    """Take away each stored condition that now holds by its `whenever`, so that it ends with its cause."""
    world, rules = engine.world, engine.rules
    for thing in world.present():
        for name, test in rules.tests_of_conditions(thing).items():
            key = ConditionKey.of(name)
            if key in thing.values and (thing, key) not in world.timers:
                world.put(thing, key, ABSENT)
                if not rules.holds(test, thing):
                    world.put(thing, key, True)


def _tell_items_their_kinds(engine: Engine) -> None:
    """Put each item of no kind under the standing rules of the kind that it is named after, if there is one now."""
    kinds = ItemKinds(engine.rules.ruleset, engine.rules.program.glossary)
    for item in engine.world.all("item"):
        if KIND not in item.values and (named := kinds.named(str(item))):
            engine.world.put(item, KIND, named.kind)

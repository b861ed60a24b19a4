"""Holds the sheets to the game's limits. Only a limit that a change breaks is held against that change."""

from ..compiler.analysis import Footprint, keys_read
from ..compiler.ir import SOMETHING, Procedure
from ..compiler.program import Program
from ..messages import Refused, Text
from ..runtime.state import Thing
from .engine import Engine


def keys_limited(program: Program) -> set[str]:
    """Those by which a limit may come to be broken. A new item may break one of its own."""
    sheets = program.ruleset.sheets
    keys = keys_read(
        *(program.body(rule, (SOMETHING,)).value for sheet in sheets.values() for rule in sheet.limits.values())
    )
    return keys | {"items"} if "item" in sheets and sheets["item"].limits else keys


def could_breach(program: Program, procedure: Procedure) -> bool:
    """By itself, or by the events that come after it."""
    footprint, heard = Footprint(program.callee), set[str]()
    footprint.add(procedure)
    while new := footprint.finishes - heard:
        heard |= new
        for event in program.events:
            if not new.isdisjoint(dict(event.after)):
                footprint.add(program.event(event))
    return not footprint.stores.keys().isdisjoint(keys_limited(program))


def broken_limits(engine: Engine) -> dict[tuple[Thing, str], Text]:
    rules = engine.rules
    return {
        (thing, name): rule.about or {"en": name}
        for thing in engine.world.present()
        for name, rule in rules.ruleset.sheets[thing.kind].limits.items()
        if rules.about(thing, rule)
    }


def breaches(engine: Engine, since: int = 0) -> list[tuple[Thing, Text]]:
    """Those made since the journal had so many changes."""
    if len(engine.world.journal) == since or not (broken := broken_limits(engine)):
        return []
    with engine.world.as_it_was(since):
        before = broken_limits(engine)
    return [(place[0], reason) for place, reason in broken.items() if place not in before]


def refuse_breaches(engine: Engine, since: int = 0) -> None:
    for _, reason in breaches(engine, since):
        raise Refused(reason)

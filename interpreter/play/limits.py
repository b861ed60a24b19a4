"""Holds the sheets to the game's limits. Only a limit that a change breaks is held against that change."""

from ..compiler.analysis import Footprint, keys_read
from ..compiler.ir import SOMETHING, Procedure
from ..compiler.program import Program
from ..messages import Refused, Text
from ..runtime.state import Thing
from .engine import Engine


def keys_limited(program: Program) -> set[str]:
    """Return the keys by a change of which a limit may come to be broken. A new item may break one of its own."""
    sheets = program.ruleset.sheets
    keys = keys_read(
        *(program.body(rule, (SOMETHING,)).value for sheet in sheets.values() for rule in sheet.limits.values())
    )
    return keys | {"items"} if "item" in sheets and sheets["item"].limits else keys


def could_breach(program: Program, procedure: Procedure) -> bool:
    """Return whether a procedure could break a limit, by itself or by the events that come after it."""
    footprint = Footprint(program.callee)
    footprint.add(procedure)
    heard: set[str] = set()
    while not footprint.finishes <= heard:
        new = footprint.finishes - heard
        heard |= new
        for event in program.events:
            if not new.isdisjoint(dict(event.after)):
                footprint.add(program.event(event))
    return not footprint.stores.keys().isdisjoint(keys_limited(program))


def broken_limits(engine: Engine) -> dict[tuple[Thing, str], Text]:
    """Return what each limit that is broken now says, by the thing and the limit's name."""
    rules = engine.rules
    return {
        (thing, name): rule.about or {"en": name}
        for thing in engine.world.present()
        for name, rule in rules.ruleset.sheets[thing.kind].limits.items()
        if rules.about(thing, rule)
    }


def breaches(engine: Engine, since: int = 0) -> list[tuple[Thing, Text]]:
    """Return each thing that has broken a limit since the journal had so many changes, with what the limit says."""
    if len(engine.world.journal) == since:
        return []
    broken = broken_limits(engine)
    if not broken:
        return []
    with engine.world.as_it_was(since):
        before = broken_limits(engine)
    return [(thing, reason) for (thing, name), reason in broken.items() if (thing, name) not in before]


def refuse_breaches(engine: Engine, since: int = 0) -> None:
    """Raise Refused for the first of the `breaches`, if there is one."""
    for _, reason in breaches(engine, since):
        raise Refused(reason)

"""Holds the sheets to the game's limits. Only a limit that a change breaks is held against that change."""

from ..messages import Refused, Text
from ..rolling.state import Thing
from .engine import Engine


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

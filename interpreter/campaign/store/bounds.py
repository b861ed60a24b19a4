"""Finds what is stored beyond the bounds and limits of some rules, which bind only what is done from now on."""

from collections.abc import Iterator

from ...compiler.program import Program
from ...messages import M, Wording
from ...play.engine import Engine
from ...play.limits import broken_limits
from ...play.rules import PlayRules
from ...play.world import World, full_name
from ...ruleset.names.values import out_of_bounds
from ...runtime.run import start
from ...runtime.state import Thing


def beyond_bounds(world: World, program: Program) -> dict[tuple[Thing, str], M]:
    """Return a warning for each field that is out of its bounds, and for each limit that is broken."""
    warnings = {}
    for thing, rule, why in _faults(world, program):
        name = full_name(thing)
        warnings[thing, rule] = M("{name} stays as it is, against the new rules: {problem}", name=name, problem=why)
    return warnings


def _faults(world: World, program: Program) -> Iterator[tuple[Thing, str, Wording]]:
    for thing in world.present():
        for name, field in program.ruleset.sheets[thing.kind].fields.items():
            if name in thing.values and (fault := out_of_bounds(field, program.glossary, thing.values[name])):
                yield thing, name, fault.message
    for (thing, limit), reason in broken_limits(Engine(PlayRules(program, start()), world)).items():
        yield thing, limit, reason

"""Sets an encounter's creatures in a world, the same way for every fight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..compiler.analysis import keys_read
from ..compiler.ir import SOMETHING
from ..compiler.program import Program
from ..expressions.types import Span
from ..files.yaml_tree import Origin
from ..messages import BadCall, BadFile, Json, M, did_you_mean, fold, nothing_called
from ..play.builder import Builder, source_of
from ..play.engine import Engine
from ..play.rules import PlayRules, folded_test
from ..play.upgrading import upgraded
from ..play.upholding import Upholder
from ..play.world import World, held_by
from ..ruleset.check.sheets import COUNT, COUNT_FIELD, read_field, settable
from ..ruleset.load.encounters import Encounter, Force
from ..ruleset.model.records import Blueprint, Rolled
from ..ruleset.model.walks import all_steps
from ..ruleset.names.glossary import Glossary
from ..runtime.run import start
from ..runtime.state import Thing, without_giver

ROSTER = ("members", "creatures", "items")
"""The keys that say who is there."""
Parties = Mapping[str, Mapping[str, Json]]
"""For each side that comes from a campaign, that campaign's rows."""


def stage(encounter: Encounter, parties: Parties, world: World) -> list[tuple[Thing, Blueprint]]:
    """Put an encounter's sides into a world, and return the things with a field that each fight rolls anew."""
    builder = Builder(Engine(PlayRules(Program(encounter.ruleset, stateful=True), start(seed=0)), world))
    builder.engine.upholder.take_as_found([world.scene])  # As in a new campaign, the scene does not arrive.
    veterans: list[Thing] = []
    builder.built.append((world.scene, Blueprint("", encounter.scene)))
    for force in encounter.sides:
        try:
            side = builder.side(force.name)
            if force.campaign or force.chosen:
                _bring(force, upgraded(parties[force.name], builder.rules.program).world, encounter, world, side)
                veterans += [thing for member in held_by(side) for thing in (member, *held_by(member))]
            builder.creatures([*map(_at_its_most, force.creatures)], side)
        except BadCall as error:
            raise BadFile([(force.campaign or force.node).problem(error.message, error.hint)]) from None
        for name in force.conditions:
            builder.give(side, name)
    builder.finish()
    rolled = [
        (thing, blueprint)
        for thing, blueprint in builder.built
        if any(isinstance(value, Rolled) for value in blueprint.values.values())
    ]
    builder.engine.upholder.take_as_found(veterans)
    if not has_rolled_counts(encounter):  # Else it is not sure who arrives.
        _uphold_what_is_sure(builder.engine, keys_rerolled(builder.rules.program, rolled))
    return rolled


def keys_rerolled(program: Program, rolled: Sequence[tuple[Thing, Blueprint]]) -> set[str]:
    """Return the fields that each fight rolls anew, and those that start as copies of them."""
    sheets = program.ruleset.sheets
    keys = {key for _, blueprint in rolled for key, value in blueprint.values.items() if isinstance(value, Rolled)}
    keys |= {
        allowance.spent for sheet in sheets.values() for name, allowance in sheet.allowances.items() if name in keys
    }
    return keys | {key for thing, _ in rolled for key in _copies_of(keys, program, thing.kind)}


def _copies_of(keys: set[str], program: Program, sheet: str) -> Iterator[str]:
    """Yield the fields that start as copies of some others, or of such copies."""
    changing = set(keys)
    for key, field in program.ruleset.sheets[sheet].fields.items():
        if field.source and not changing.isdisjoint(
            keys_read(program.body(source_of(field, sheet), (SOMETHING,)).value)
        ):
            changing.add(key)
            yield key


def _uphold_what_is_sure(engine: Engine, rerolled: set[str]) -> None:
    """Play out, once for all fights, what follows from the creatures' arrival and can hang on no dice."""
    sure = [
        trigger
        for trigger in engine.rules.triggers
        if trigger.keys.isdisjoint(rerolled)
        and all(
            step.effect and step.verb != "pass" and not step.effect.number
            for step in all_steps(trigger.cue.event.action)
        )
        and rerolled.isdisjoint(keys_read(*engine.rules.program.event(trigger.cue.event).body))
    ]
    engine.upholder = Upholder(sure, engine.world, engine.fire)
    engine.uphold()


def opening_events(engine: Engine, varying: set[str]) -> set[Origin]:
    """Return the events that may happen as a fight begins in a staged world, in which some keys vary between fights."""
    unsettled = [trigger.cue for trigger, _ in engine.upholder.unsettled()]
    at_the_start = engine.rules.cues.at.get("start of fight", [])
    keys = keys_read(*(folded_test(engine.rules.program, cue.event) for cue in at_the_start))
    has_readers = not varying.isdisjoint(engine.upholder.readers)
    may_be_due = unsettled or has_readers or not varying.isdisjoint(keys) or any(map(engine.could_happen, at_the_start))
    return {cue.event.action.origin for cue in (*unsettled, *(at_the_start if may_be_due else ()))}


def _at_its_most(blueprint: Blueprint) -> Blueprint:
    """Return a blueprint with the most that its number can roll. Each fight leaves out those beyond its own roll."""
    if not isinstance(blueprint.number, Rolled):
        return blueprint
    _, most = blueprint.number.dice.bounds
    return blueprint._replace(number=most)


def has_rolled_counts(encounter: Encounter) -> bool:
    return any(isinstance(blueprint.number, Rolled) for side in encounter.sides for blueprint in side.creatures)


def rolled_counts(encounter: Encounter, world: World) -> Iterator[tuple[Rolled, tuple[Thing, ...]]]:
    """Yield each rolled number of creatures, with those in a staged world whom it may reach."""
    for force, side in zip(encounter.sides, world.all("side"), strict=True):
        members = side.values.get("members", ())
        for blueprint in reversed(force.creatures):
            most = _at_its_most(blueprint).number
            size = 1 if most is None else most
            assert isinstance(size, int)
            first = len(members) - size
            if isinstance(blueprint.number, Rolled):
                yield blueprint.number, members[first:]
            members = members[:first]


def _bring(force: Force, campaign: World, encounter: Encounter, world: World, side: Thing) -> None:
    """Copy a campaign's creatures into a side as they stand, less the dead."""
    sides = {str(stored): stored for stored in campaign.all("side")}
    creatures = {creature.id: creature for creature in campaign.all("creature")}
    if force.chosen:
        members = [creatures[id] for id in force.chosen]
    elif name := Glossary(encounter.ruleset.words).find(force.name, sides):
        members = sides[name].values.get("members", ())
    else:
        raise BadCall(M('the campaign has no side called "{name}"', name=force.name), did_you_mean(force.name, sides))
    rules = PlayRules(Program(encounter.ruleset, stateful=True), start())
    rules.run.scene = campaign.scene
    left = Counter(member for member in members if not ("dead" in rules.asks and rules.asks["dead"](member)))
    while left:  # A creature that is chosen several times is copied that often.
        for copy in _copies([*left], campaign, world):
            world.join(copy, side)
        left -= Counter(left.keys())


def _copies(creatures: list[Thing], campaign: World, world: World) -> list[Thing]:
    """Copy some creatures with their items, and return the copies of the creatures.

    What belongs to a fight that they are in is left out.
    """
    originals = [*creatures, *(item for creature in creatures for item in held_by(creature))]
    copies = {thing: world.create(thing.kind, {}) for thing in originals}
    for original, copy in copies.items():
        for key, value in original.values.items():
            left = campaign.timers.get((original, key), campaign.clock) - campaign.clock
            if key == "side" or key != without_giver(key) or (campaign.fight and left == 1):
                continue
            if type(value) is tuple:
                value = tuple(copies[thing] for thing in value)
            elif isinstance(value, Thing):
                value = copies.get(value)
            world.put(copy, key, value, Span("for", left) if left else None)
    return [copies[creature] for creature in creatures]


def varied(encounter: Encounter, path: str, value: Any) -> Encounter:
    """Return an encounter with one figure changed: `wolf` or `wolf.count` for their number, or else `wolf.FIELD`."""
    name, _, word = path.partition(".")
    glossary = Glossary(encounter.ruleset.words)
    fields = settable(encounter.ruleset, "creature")
    names = [blueprint.name for side in encounter.sides for blueprint in side.creatures]
    name = glossary.require(name, names, nothing_called(name))
    is_count = not word or fold(word) in COUNT
    plain = [key for key, field in fields.items() if field.type.kind not in ("list", "thing")]
    field = (
        COUNT_FIELD
        if is_count
        else fields[glossary.require(word, plain, M('the sheet has no field "{name}"', name=word))]
    )
    value = read_field(str(value), field, glossary)
    if is_count and isinstance(value, Rolled):
        raise BadCall(M('{name} takes a whole number, not "{text}"', name=path, text=value.dice))

    def changed(blueprint: Blueprint) -> Blueprint:
        if blueprint.name != name:
            return blueprint
        if is_count:
            return blueprint._replace(number=value)
        return blueprint._replace(values={**blueprint.values, field.name: value})

    return encounter._replace(
        sides=tuple(side._replace(creatures=tuple(map(changed, side.creatures))) for side in encounter.sides)
    )

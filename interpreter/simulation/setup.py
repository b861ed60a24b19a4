"""Sets an encounter's creatures in a world, the same way for every fight."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ..compiler.program import Program
from ..expressions.types import Span
from ..messages import BadCall, BadFile, Json, M, did_you_mean, fold
from ..play.builder import Builder
from ..play.engine import Engine
from ..play.rows import misfits, world_of
from ..play.rules import PlayRules
from ..play.world import World, held_by
from ..ruleset.check.sheets import COUNT, COUNT_FIELD, read_field, settable
from ..ruleset.load.encounters import Encounter, Force
from ..ruleset.model.records import Blueprint, Rolled
from ..ruleset.names.glossary import Glossary
from ..runtime.run import start
from ..runtime.state import Thing, without_giver

ROSTER = ("members", "creatures", "items")
"""The keys that say who is there."""
Parties = Mapping[str, Mapping[str, Json]]
"""For each side that comes from a campaign, that campaign's rows."""


def stage(encounter: Encounter, parties: Parties, world: World) -> list[tuple[Thing, Blueprint]]:
    """Gives the things that have a rolled field, which each fight rolls anew."""
    builder = Builder(Engine(PlayRules(Program(encounter.ruleset, stateful=True), start(seed=0)), world))
    builder.built.append((world.scene, Blueprint("", encounter.scene)))
    for force in encounter.sides:
        try:
            side = builder.side(force.name)
            if force.campaign or force.chosen:
                _bring(force, world_of(parties[force.name]), encounter, world, side)
            builder.creatures([*map(_at_its_most, force.creatures)], side)
        except BadCall as error:
            raise BadFile([(force.campaign or force.node).problem(error.message, error.hint)]) from None
        for name in force.conditions:
            builder.give(side, name)
    builder.finish()
    return [
        (thing, each)
        for thing, each in builder.built
        if any(isinstance(value, Rolled) for value in each.values.values())
    ]


def _at_its_most(blueprint: Blueprint) -> Blueprint:
    """Each fight leaves out those that its roll does not reach."""
    return (
        blueprint._replace(number=blueprint.number.dice.bounds[1])
        if isinstance(blueprint.number, Rolled)
        else blueprint
    )


def has_rolled_counts(encounter: Encounter) -> bool:
    return any(isinstance(each.number, Rolled) for side in encounter.sides for each in side.creatures)


def rolled_counts(encounter: Encounter, world: World) -> Iterator[tuple[Rolled, tuple[Thing, ...]]]:
    """In a staged world: each count, and those whom it may reach."""
    for force, side in zip(encounter.sides, world.all("side"), strict=True):
        members = side.values.get("members", ())
        for blueprint in reversed(force.creatures):
            size = 1 if (most := _at_its_most(blueprint).number) is None else most
            assert isinstance(size, int)
            members, own = members[: len(members) - size], members[len(members) - size :]
            yield from [(blueprint.number, own)] if isinstance(blueprint.number, Rolled) else []


def _bring(force: Force, campaign: World, encounter: Encounter, world: World, side: Thing) -> None:
    """Copies a campaign's creatures as they stand, less the dead."""
    sides, creatures = (
        {str(each): each for each in campaign.all("side")},
        {each.id: each for each in campaign.all("creature")},
    )
    if force.chosen:
        members = [creatures[id] for id in force.chosen]
    elif name := Glossary(encounter.ruleset.words).find(force.name, sides):
        members = sides[name].values.get("members", ())
    else:
        raise BadCall(M('the campaign has no side called "{name}"', name=force.name), did_you_mean(force.name, sides))
    rules = PlayRules(Program(encounter.ruleset, stateful=True), start())
    rules.run.scene, unknown = campaign.scene, set(misfits(campaign, encounter.ruleset))
    left = Counter(each for each in members if not ("dead" in rules.asks and rules.asks["dead"](each)))
    while left:
        for copy in _copies([*left], campaign, unknown, world):
            world.join(copy, side)
        left -= Counter(left.keys())


def _copies(creatures: list[Thing], campaign: World, unknown: set[tuple[Thing, str]], world: World) -> list[Thing]:
    """With their items, and less what belongs to a fight that they are in."""
    originals = [*creatures, *(item for each in creatures for item in held_by(each))]
    copies = {each: world.create(each.kind, {}) for each in originals}
    for original, copy in copies.items():
        for key, value in original.values.items():
            left = campaign.timers.get((original, key), campaign.clock) - campaign.clock
            if (
                (original, key) in unknown
                or key == "side"
                or key != without_giver(key)
                or (campaign.fight and left == 1)
            ):
                continue
            if type(value) is tuple:
                value = tuple(copies[each] for each in value)
            world.put(
                copy, key, copies.get(value) if isinstance(value, Thing) else value, Span("for", left) if left else None
            )
    return [copies[each] for each in creatures]


def varied(encounter: Encounter, path: str, value: Any) -> Encounter:
    """`wolf` or `wolf.count` is how many there are, and `wolf.FIELD` a field of theirs."""
    name, _, word = path.partition(".")
    glossary, fields = Glossary(encounter.ruleset.words), settable(encounter.ruleset, "creature")
    names = [each.name for side in encounter.sides for each in side.creatures]
    name = glossary.require(name, names, M('nothing here is called "{name}"', name=name))
    is_count = not word or fold(word) in COUNT
    plain = [key for key, field in fields.items() if field.type.kind not in ("list", "thing")]
    field = (
        COUNT_FIELD
        if is_count
        else fields[glossary.require(word, plain, M('the sheet has no field "{name}"', name=word))]
    )
    if isinstance(value := read_field(str(value), field, glossary), Rolled) and is_count:
        raise BadCall(M('{name} takes a whole number, not "{text}"', name=path, text=value.dice))

    def changed(each: Blueprint) -> Blueprint:
        if each.name != name:
            return each
        return each._replace(number=value) if is_count else each._replace(values={**each.values, field.name: value})

    return encounter._replace(
        sides=tuple(side._replace(creatures=tuple(map(changed, side.creatures))) for side in encounter.sides)
    )

"""How deadly a fight would be for a campaign's party as it stands."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, cycle, islice
from typing import Any, NamedTuple

from ..campaign.prompt.names import NameFinder
from ..campaign.prompt.roles import players_side, sides_with_players
from ..campaign.session import Session
from ..files.yaml_tree import File, Yaml
from ..messages import BadCall, BadFile, Error, Json, M, stored
from ..play.rows import misfits, world_of
from ..ruleset.check.sheets import COUNT_FIELD, FOES, PARTY, settable
from ..ruleset.load import loader
from ..ruleset.load.encounters import ROUND_LIMIT, Encounter, Force
from ..ruleset.model.records import Blueprint, Ruleset, Source
from ..ruleset.names.name_matching import same_word
from ..ruleset.names.values import read_input
from ..runtime.state import Thing, is_field
from ..simulation.batches import Arena, Counts
from ..simulation.figures import differences, figures
from ..simulation.runs import fights_needed
from .simulations import fresh_seed

HOW_MANY = COUNT_FIELD._replace(low=1, high=200)


class Matchup(NamedTuple):
    """All that the fights need, and no open file, so they can be played in another process."""

    title: Any
    rules: tuple[Source, ...]
    rows: Mapping[str, Json]
    party: tuple[str, ...]
    foes: tuple[str, ...]
    newcomers: tuple[Blueprint, ...]
    seed: int


def foes_on_the_table(session: Session) -> list[Thing]:
    ours, engine = [*players_side(session.engine), *sides_with_players(session.engine)], session.engine
    return [
        each for each in engine.world.all("creature") if each.values["side"] not in ours and not engine.is_out(each)
    ]


def matchup(
    session: Session, foes: Sequence[Thing] | Blueprint, number: int | None, seed: int | None = None
) -> Matchup:
    """Against some who are on the table, with so many of their commonest kind; or against so many newcomers."""
    ruleset, glossary = session.program.ruleset, session.program.glossary
    party = [each for side in players_side(session.engine) for each in side.values["members"]]
    if ruleset.fight is None or "out" not in ruleset.fight.questions:
        raise BadCall(M("this game does not say how a fight goes"), M("it needs fight:, with out:"))
    if not party or session.engine.are_out(party):
        raise BadCall(M("nobody of the party is standing"))
    if isinstance(foes, Blueprint):
        chosen, newcomers = [], [foes._replace(number=(many := number or foes.number or 1))]
        against = [M("{count} × {name}", count=str(getattr(many, "dice", many)), name=glossary.text(foes.name))]
    elif foes := [each for each in foes if each not in party]:
        (commonest, most), *others = Counter(map(_kind_of, foes)).most_common(2)
        if number and any(times == most for _, times in others):
            message = M("a number is for the commonest kind of foe, and here none is")
            raise BadCall(message, M("leave it out, or choose one kind"), input="count")
        alike = [each for each in foes if _kind_of(each) == commonest]
        chosen, newcomers = (
            [*islice(cycle(alike), number or len(alike)), *(each for each in foes if each not in alike)],
            [],
        )
        names = Counter(map(_kind_of, chosen))
        against = [M("{count} × {name}", count=times, name=name) for name, times in names.items()]
    else:
        raise BadCall(M("no foe is standing"), M("name a monster of the bestiary"))
    ids = [tuple(each.id for each in some) for some in (party, chosen)]
    title = stored(M("The party against {foes}", foes=against))
    return Matchup(
        title, ruleset.files, session.rows, ids[0], ids[1], (*newcomers,), fresh_seed() if seed is None else seed
    )


def _kind_of(creature: Thing) -> str:
    return str(creature).rstrip("0123456789")


def typed_matchup(session: Session, words: Sequence[str], seed: int | None) -> Matchup:
    """From a number and a name, of which either may be left out."""
    ruleset, glossary = session.program.ruleset, session.program.glossary
    numbers = [word for word in words if not word[:1].isalpha() and word[:1] != "#"][:1]
    number = read_input(numbers[0], HOW_MANY, glossary) if numbers else None
    names = NameFinder(session.engine.world, glossary)
    if not (name := " ".join(word for word in words if word not in numbers)):
        return matchup(session, foes_on_the_table(session), number, seed)
    if not names.spells(name, ["creature", "side"]) and (known := same_word(name, ruleset.bestiary, glossary)):
        return matchup(session, ruleset.bestiary[known], number, seed)
    alike = [each for each in foes_on_the_table(session) if same_word(name, [_kind_of(each)], glossary)]
    named = alike or names.require_all(name, ["creature", "side"])
    foes = [each for one in named for each in one.values.get("members", [one]) if not session.engine.is_out(each)]
    return matchup(session, foes, number, seed)


def weighed(fight: Matchup) -> Iterator[Json]:
    """The figures so far, after each batch. Under a house rule, those of the base game are `against` them."""
    ruleset = loader.restore(fight.rules, cached=True)
    arenas = [_arena(fight, ruleset)]
    with suppress(Error):
        arenas += [_arena(fight, loader.restore(ruleset.base_files, cached=True))] if ruleset.sources[1:] else []
    totals: list[Counts] = [Counter() for _ in arenas]
    needed = [1] * len(arenas)
    for number in count():
        if not (behind := [place for place, total in enumerate(totals) if total["fights",] < needed[place]]):
            return
        for place in behind:
            totals[place] += arenas[place].batch(fight.seed, number)
            needed[place] = fights_needed(arenas[place], totals[place])
        first, *others = map(_figures, arenas, totals)
        against = {"against": others[0], "differences": differences(first, others[0])} if others else {}
        progress = sum(each["fights",] for each in totals) / sum(needed)
        yield first | against | {"seed": fight.seed, "interrupted": progress < 1, "progress": progress}


def _figures(arena: Arena, counts: Counts) -> Json:
    report = figures(arena, counts)
    report["sides"][FOES]["creatures"] = {}
    return report | {"ruleset": os.path.basename(arena.encounter.ruleset.sources[-1].name), "left_out": []}


def _arena(fight: Matchup, ruleset: Ruleset) -> Arena:
    world, nowhere, tactics = world_of(fight.rows), Yaml(None, File("", ""), 0, 0), (*ruleset.tactics.values(),)
    unknown, fields = (
        {key for thing, key in misfits(world, ruleset) if thing is world.scene},
        settable(ruleset, "scene"),
    )
    scene = {
        key: value
        for key, value in world.scene.values.items()
        if is_field(key) and key in fields and key not in unknown and not isinstance(value, Thing | tuple)
    }
    sides = (
        Force(PARTY, (), (), tactics, None, nowhere, fight.party),
        Force(
            FOES,
            (*(_fitted(each, "creature", ruleset) for each in fight.newcomers),),
            (),
            tactics,
            None,
            nowhere,
            fight.foes,
        ),
    )
    try:
        return Arena(
            Encounter({}, ruleset, scene, sides, ROUND_LIMIT.default, [], set()),
            dict.fromkeys((PARTY, FOES), fight.rows),
        )
    except BadFile as error:
        raise BadCall(error.message, error.hint) from None


def _fitted(blueprint: Blueprint, kind: str, ruleset: Ruleset) -> Blueprint:
    """Less what only a house rule has."""
    fields = settable(ruleset, kind)
    return blueprint._replace(
        values={key: value for key, value in blueprint.values.items() if key in fields},
        conditions=tuple(each for each in blueprint.conditions if each in ruleset.conditions),
        items={
            key: tuple(_fitted(each, "item", ruleset) for each in some)
            for key, some in blueprint.items.items()
            if key in ruleset.sheets[kind].fields
        },
    )

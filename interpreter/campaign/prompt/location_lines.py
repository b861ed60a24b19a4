"""Reads the lines about locations."""

from ...messages import BadCall, M, fold
from ..commands.definitions import DescribeLocation, Enter, Fetch, Recap
from .creature_lines import ON_THE_TABLE
from .lines import Pairs, pairs, without_switch
from .questions import AskLocations
from .reading import TO, Reading

TEXT, NOTES, EXITS = ("text", "texto"), ("notes", "notas"), ("exits", "saidas")
INTO = (*TO, "em", "no", "na", "the")


def read_location(reading: Reading, words: list[str]) -> AskLocations | DescribeLocation:
    given = pairs(words)
    typed = " ".join(given.bare)
    known = reading.names.location_spelled(typed)
    if not given.named and (known or not typed):
        return AskLocations(known or "")
    name = known or typed or reading.session.engine.world.here
    reading.expect(name)
    text, notes, exits = given.take(*TEXT), given.take(*NOTES), given.take(*EXITS)
    ways = [reading.names.location(way.strip()) for way in (exits or "").split(",") if way.strip()]
    scene = reading.values("scene", Pairs([], given.named))
    for key in scene:
        if not reading.field(key, "scene").local:
            raise BadCall(
                M('"{name}" is the same everywhere', name=reading.glossary.text(key)),
                M("`set` changes it").coded("what_to_type"),
            )
    return DescribeLocation(name, text, notes, None if exits is None else tuple(ways), scene)


def read_enter(reading: Reading, words: list[str]) -> Enter:
    words, party_stays = without_switch(words, "without_party", "sem_grupo")
    reading.expect(words)
    if words[1:] and fold(words[0]) in INTO and not reading.names.location_spelled(" ".join(words)):
        words = words[1:]
    return Enter(reading.names.location(" ".join(words)), party_stays)


def read_fetch(reading: Reading, word: str, to: str) -> Fetch | None:
    """Return the command that moves those whom a word names, if they are all in one other location."""
    for location, names in reading.names.elsewhere():
        found = [names.find(part, ON_THE_TABLE) for part in names.parts(word, ON_THE_TABLE)]
        if found and all(found):
            return Fetch(location, tuple(thing.id for thing in found if thing), to)
    return None


def read_recap(reading: Reading, words: list[str]) -> Recap:
    words, for_players = without_switch(words, "players", "jogadores")
    reading.expect(not words)
    return Recap(for_players)

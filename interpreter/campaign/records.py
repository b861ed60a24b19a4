"""What a command came to. It is JSON from the start, so that the log keeps it as it is."""

from typing import Any, NotRequired, TypedDict

from ..messages import Json, Text
from ..play.descriptions import Clock, Identity, SheetChange, Turn
from ..runtime.records import FaceRecord, Plain, Record, TermRecord


class SeenModifier(TypedDict):
    """A modifier as players see it."""

    name: str
    rule: str
    value: Plain
    roll: NotRequired[list[str | TermRecord]]
    """The working, if it is dice."""


class SeenStep(TypedDict):
    """A roll as players see it. It has no `sum` if that might tell them a number of a foe's."""

    name: str
    rule: str
    """With the name: where the game's words for it are."""
    who: str | None
    """Who rolled it, if that is not the one who acts."""
    roll: list[str | TermRecord]
    modifiers: list[SeenModifier]
    sum: Plain
    then: list[SeenModifier]
    pool: bool
    via: NotRequired[str]
    """If another action rolled it: the path of the step that called for that."""


class SeenRoll(TypedDict):
    """An action, a table or bare dice as players see them. Bare dice have no `action`."""

    action: str | None
    rule: str | None
    who: dict[str, str]
    outcome: str | None
    results: dict[str, Plain]
    steps: list[SeenStep]
    text: Text | None
    """The row of a table, if the referee has shown it."""
    cut_short: NotRequired[bool]


class Replay(TypedDict):
    """All that it takes to play an entry again. It is kept in the log, and shown to nobody."""

    command: Json
    rules: str
    """The digest of those that it was played under."""
    picks: NotRequired[int]
    """The seed of whatever was picked at random, which is no die."""
    takers: NotRequired[list[str]]
    purposes: NotRequired[list[list[Any]]]
    """For each stretch of its dice: how many they are, and then the members of their Purpose."""
    spare: NotRequired[list[list[Any]]]
    """Dice of the entry that it amends, which it had no use for."""
    left_in_boxes: NotRequired[list[list[Any]]]
    revision: NotRequired[int]
    """For a player's command: the revision that it was played on."""


class Loot(TypedDict):
    """So many of an item that one of the party has come by."""

    name: str
    count: int
    of: str
    is_seen: bool
    """Whether the players could see its holder."""


class Extras(TypedDict, total=False):
    """The parts of a record that only some commands have."""

    note: str
    runs: list[Json]
    brought: list[str]
    shown: list[SeenRoll]
    """Rolls that the referee has shown to the players: its own, or those of the entry that it `shows`."""
    shows: int
    location: Json
    """A Survey of the location that was entered or described."""
    foes: list[Identity]
    """At the start of a fight, those who stand against the party; at its end, all who took part against it."""
    fallen: list[str]
    """At the start of a fight, the ids of those who were out already."""
    loot: list[Loot]
    unseen: list[str]
    """The ids of those of its changes and foes who were hidden from the players."""
    recap: list[Json]


class CommandRecord(Extras):
    """What one command did. `outcome` and `results` are those of its action, if it took one."""

    command: NotRequired[str]
    """Its verb. Entries of formats 1 and 2 have none."""
    outcome: str | None
    results: dict[str, Plain]
    dice: list[FaceRecord]
    unused: list[int]
    trace: list[Record]
    changes: list[SheetChange]
    forced: bool
    fight: Turn | None
    clock: Clock | None
    secret: NotRequired[bool]
    by: NotRequired[str]
    """The name of the character whose player gave the command, if the referee did not."""
    amends: NotRequired[int]
    """The number of the entry whose place it takes."""
    follows: NotRequired[bool]
    """It was played again because an entry before it was amended."""
    replay: NotRequired[Replay]
    call: NotRequired[Json]
    """What formats 1 and 2 have in place of `replay`, and only for an action."""


def public(record: CommandRecord) -> Json:
    """Return a record without what is kept only for playing it again, or for a recap."""
    unshown = ("replay", "call", "foes", "fallen", "loot", "unseen")
    return {key: value for key, value in record.items() if key not in unshown}


def is_of_an_action(record: CommandRecord) -> bool:
    return "call" in record or "takers" in record.get("replay", ())

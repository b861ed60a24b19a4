"""The folder's discord.json: who is a referee, which channel plays which campaign, and who plays whom in it.

Users and channels go by their ids.
"""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from jsonschema import Draft202012Validator

from ..files.text import read_text
from ..files.writing import replace_file
from ..messages import LANGUAGES, BadFile, Json, M

FILE = "discord.json"


@dataclass
class Posted:
    """What a channel has been shown of its campaign."""

    since: int = 0
    """The number of the entry of the log after which `rolls` tells of all."""
    rolls: dict[str, str] = field(default_factory=dict)
    """By the number of its entry: the first line of each roll, to name it by if it is undone."""
    order_message: str | None = None
    called: list[str] = field(default_factory=list)
    """The users who are mentioned in that message."""
    round: int = 0


@dataclass
class ChannelBinding:
    """A channel's campaign."""

    campaign: str
    lang: str
    """Of what everyone in the channel reads."""
    players: dict[str, str] = field(default_factory=dict)
    """By user: the id of their character."""
    by_hand: list[str] = field(default_factory=list)
    """The users who throw real dice."""
    posted: Posted = field(default_factory=Posted)


@dataclass
class FolderBindings:
    """All that the file holds."""

    referees: list[str] = field(default_factory=list)
    channels: dict[str, ChannelBinding] = field(default_factory=dict)


def _record(**members: Json) -> Json:
    return {"type": "object", "properties": members, "required": list(members), "additionalProperties": False}


def _by_number(values: Json) -> Json:
    return {"type": "object", "propertyNames": NUMBER, "additionalProperties": values}


NUMBER = {"type": "string", "pattern": "^[0-9]{1,20}$"}
USERS = {"type": "array", "items": NUMBER}
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
POSTED = _record(
    since=WHOLE, rolls=_by_number(TEXT), order_message={"anyOf": [NUMBER, {"type": "null"}]}, called=USERS, round=WHOLE
)
CHANNEL = _record(
    campaign={"type": "string", "pattern": r"^[^/\\]+$"},
    lang={"enum": list(LANGUAGES)},
    players=_by_number(TEXT),
    by_hand=USERS,
    posted=POSTED,
)
SCHEMA = Draft202012Validator(_record(referees=USERS, channels=_by_number(CHANNEL)))


class BindingsFile:
    """The file in the working folder. It is read for every use, so one that has been damaged is never written over."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def read(self) -> FolderBindings:
        with self._lock:
            if not os.path.exists(FILE):
                return FolderBindings()
            text = read_text(FILE, FILE)
        if not _is_sound(text):
            raise _damaged()
        data = json.loads(text)
        channels = {
            channel: ChannelBinding(**members | {"posted": Posted(**members["posted"])})
            for channel, members in data["channels"].items()
        }
        return FolderBindings(data["referees"], channels)

    @contextmanager
    def changing(self) -> Iterator[FolderBindings]:
        with self._lock:
            bindings = self.read()
            before = asdict(bindings)
            yield bindings
            if asdict(bindings) != before:
                replace_file(FILE, json.dumps(asdict(bindings), indent=2) + "\n")


@lru_cache(maxsize=1)
def _is_sound(text: str) -> bool:
    """Return whether a text fits the schema. The file is read for every interaction, and seldom changes."""
    try:
        return bool(SCHEMA.is_valid(json.loads(text)))
    except ValueError:
        return False


def _damaged() -> BadFile:
    hint = M("mend it, or delete it and set the channels up again with /table")
    return BadFile.whole(FILE, M("this file is damaged, and has been left as it is"), hint)

"""What the function that makes a form's command is given."""

from collections.abc import Collection
from typing import Any

from ...campaign.commands.clock import CALENDAR_UNITS
from ...campaign.commands.context import no_longer_here
from ...campaign.commands.definitions import Length
from ...campaign.commands.values import HOW_MANY_UNITS
from ...campaign.prompt.reading import doubts
from ...campaign.views.referee_view import Identity
from ...messages import BadCall, M, Wording
from ...ruleset.model.records import Input
from ..server.controls import FIELD
from ..server.folder import ServedFolder
from ..server.served_game import Look
from ..server.submission import CHOOSE, Submission

MEANT = "meant"
"""The field in which the dialog says which of the game's names was meant."""


def no_such_form() -> BadCall:
    return BadCall(M("there is no such page"))


class SentForm:
    """One form or button. It is `about` an action, a thing's id, an entry's number or the like."""

    def __init__(self, look: Look, folder: ServedFolder, sent: Submission, about: str) -> None:
        self.look = look
        self.folder = folder
        self.sent = sent
        self.about = about
        self.ruleset = look.rules.ruleset
        self.glossary = look.rules.calls.glossary
        self.remarks: list[M] = []
        """To be told with the result."""
        self.warnings: list[Wording] = []
        """About a file that was read."""

    @property
    def thing(self) -> Identity:
        """The thing that it is about."""
        thing = self.look.playing.who(self.about)
        if thing is None:
            raise no_longer_here()
        return thing

    @property
    def number(self) -> int:
        """The entry that it is about, or how many of them."""
        if not (self.about.isdecimal() and len(self.about) < 18 and int(self.about)):
            raise no_such_form()
        return int(self.about)

    def chosen_id(self, name: str) -> str:
        return self.sent.needed(name, CHOOSE).removeprefix("#")

    def sheet_values(self, fields: dict[str, Input], needed: Collection[str] = ()) -> dict[str, Any]:
        """Return the fields of a sheet that were filled in, and remark on any that the game has doubts about."""
        values = self.sent.values(fields.values(), needed)
        for name in values:
            self.remarks += doubts(self.sent.fields[FIELD + name], fields[name], self.glossary)
        return values

    def length(self, is_needed: bool) -> Length | None:
        """Return the length in the fields `count` and `unit`: so many units or goes, or until the fight ends."""
        sent, units = self.sent, self.ruleset.units
        unit = sent.optional("unit")
        if unit == "fight":
            return Length(style="fight", rounds=0)
        count = sent.value("count", HOW_MANY_UNITS, is_needed or bool(unit))
        if count is None:
            return None
        if unit in units:
            return Length(style="for", rounds=units[unit], times=count)
        if unit in CALENDAR_UNITS:
            return self.look.playing.calendar_length(unit, count)
        if unit == "go":
            return Length(style="goes", rounds=1, times=count)
        sent.problems["unit"] = sent.writer.say(CHOOSE)
        return None

"""What a traced run is in the middle of, so that each die can say whose it is and what it is for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..expressions.types import Value
from .state import Thing


class StepName(NamedTuple):
    """A step's name, and where the game's words for it are."""

    name: str
    path: str


@dataclass(slots=True, eq=False)
class OpenCall:
    """An action, a table or an event that has begun and not yet ended."""

    name: str
    rule: str
    kind: str
    cast: Mapping[str, Value]
    caller: "OpenCall | None"
    roller: Thing | None
    """Who throws its dice. None is the referee."""
    is_secret: bool
    called_by: StepName | None
    step: StepName | None = None
    """The step that is running."""
    step_roller: Thing | None = None
    """Who throws that step's dice, and those of an action with no roles that it calls."""
    step_is_secret: bool = False

    @property
    def outermost(self) -> "OpenCall":
        """The action that was taken, or the event that happened, of which this call is a part."""
        call = self
        while call.caller and call.kind != "event":
            call = call.caller
        return call


class RolledFor(NamedTuple):
    """The step or the field that the next dice are for."""

    name: str
    rule: str
    """It is the same in whichever outcome a step stands, so that an amended action keeps its dice."""
    path: str = ""
    """Where the game's words for the name are."""
    roller: Thing | None = None
    call: OpenCall | None = None
    whose: str = ""
    """For a field: the name of the sheet that it is on."""
    formula: str = ""
    """For a field: all that was written, if that is more than dice."""


TYPED = "typed"
"""The rule of dice that a person wrote, as in `roll 2d6` or `mod=1d4`."""

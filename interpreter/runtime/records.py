"""The records of a trace. They are JSON from the start, so that a campaign can keep them as they are."""

from collections.abc import Sequence
from typing import Literal, NotRequired, Required, TypedDict

from ..files.yaml_tree import Origin
from ..messages import Text

Plain = int | str | None | list["Plain"]
"""A value as JSON shows it."""


class Placed(TypedDict):
    """The name of a rule, and where it is written."""

    name: str
    rule: str
    file: str
    line: int
    house: bool


class FaceRecord(TypedDict):
    """One die of a run. It is `given` if a person threw it."""

    sides: int | str
    face: int
    given: bool


class DieRecord(TypedDict):
    """One die of a term. It has several faces if it exploded into itself."""

    faces: list[int]
    kept: bool
    symbols: NotRequired[list[str]]


class MemberRecord(TypedDict):
    """A member of a list that a step went over. A set has a `size`, and a die has `sides` if those were asked about."""

    face: Plain
    counted: bool
    size: NotRequired[int]
    sides: NotRequired[int]
    symbols: NotRequired[list[str]]


class TermRecord(TypedDict):
    """Some like dice, such as `4d6kh3`, as they fell."""

    term: str
    dice: list[DieRecord]
    value: int


class Goal(TypedDict):
    """A roll's target: with all else as it fell, exactly the totals that meet it give one of the `outcomes`."""

    compare: str
    value: Plain
    outcomes: NotRequired[list[str]]
    """Older logs lack them, and their targets are not shown."""


class ModifierRecord(Placed):
    """Something that was added to a step, or done to it afterwards."""

    kind: Literal["modifier"]
    value: Plain
    met: bool
    applied: bool
    text: str
    roll: NotRequired[list[str | TermRecord]]
    """The working, if it is dice."""
    lost_to: NotRequired[str]
    """The modifier of its kind that counts in its place."""
    seen: NotRequired[bool]
    """Whether the players may see it."""


class StepRecord(Placed):
    """A roll or a calculation."""

    kind: Literal["step"]
    roll: list[str | TermRecord]
    """The working: each term's dice, and the arithmetic between them."""
    modifiers: list[ModifierRecord]
    then: list[ModifierRecord]
    secret: NotRequired[bool]
    sum: Plain
    value: Plain
    needs: NotRequired[Goal]
    members: NotRequired[list[MemberRecord]]
    pool: NotRequired[bool]
    """Only its dice are read, and not what they add up to."""
    decides: NotRequired[dict[str, Plain]]
    """For a calculation that the answer hangs on: the values that it was made from."""
    seen: NotRequired[Literal["roll", "sum"]]
    """What the players may see of it: its `roll`, or that and its `sum`."""


class RulingRecord(Placed):
    """A ruling that made a difference."""

    kind: Literal["ruling"]
    value: Plain


class TestRecord(Placed):
    """A step whose test failed, or the outcome whose test held."""

    kind: Literal["skipped", "outcome"]
    when: str | None
    because: NotRequired[dict[str, Plain]]
    """What decided, where no step shows it: inputs by name, and natural rolls as `natural(step)`."""


class SayingRecord(Placed):
    """What a step says, or the refusal that --force overruled."""

    kind: Literal["note", "forced"]
    say: Text


class MomentRecord(TypedDict):
    """What play itself has to tell."""

    kind: Literal["moment"]
    say: Text
    stops: NotRequired[bool]
    """It needs the referee, and stops the clock."""
    until: NotRequired[int]
    """Where the clock would have got to, had it not been stopped."""


class SeenOfCall(TypedDict):
    """What the players may see of a call, besides its name and who took part."""

    outcome: bool
    results: list[str]


class CallRecord(TypedDict, total=False):
    """An action, a table or an event. A bare roll has no place and no name."""

    kind: Required[Literal["call"]]
    name: str
    rule: str
    file: str
    line: int
    house: bool
    action: str
    of: str
    source: str
    who: Required[dict[str, str]]
    ids: dict[str, list[str]]
    """By role: the ids of those whose names are in `who`."""
    seen: SeenOfCall
    """It is missing if the whole call is the referee's."""
    outcome: Required[str | None]
    say: Text | None
    results: Required[dict[str, Plain]]
    flags: Required[list[str]]
    headline: Required[list[str]]
    secret: bool
    cut_short: bool
    """The clock was stopped in its midst."""
    trace: Required[list["Record"]]
    step: str
    """The step that called it, and whether that was for `each` of a list."""
    each: bool
    subject: str | None
    """For an event: whom it was about, and when it happened."""
    clock: int
    stops: bool
    decides: dict[str, Plain]


Record = CallRecord | StepRecord | RulingRecord | TestRecord | SayingRecord | MomentRecord


def calls_in(trace: Sequence[Record]) -> list[CallRecord]:
    """Return the calls of a trace, without those inside them."""
    return [record for record in trace if record["kind"] == "call"]


def was_cut_short(call: CallRecord) -> bool:
    """Return whether the clock was stopped in the midst of a call, or of one that it made."""
    return call.get("cut_short", False) or any(map(was_cut_short, calls_in(call["trace"])))


def placed(name: str, origin: Origin) -> Placed:
    return {"name": name, "rule": origin.path, "file": origin.file, "line": origin.line, "house": origin.house}

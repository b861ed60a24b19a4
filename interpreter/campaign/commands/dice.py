"""The one source of dice at the table.

Every die has a purpose (the rule that it is rolled for) and an owner (a player, or the referee). Its face is the first
of these that there is:

1. the face that it had before, if this run repeats another, as an amendment does;
2. the next face in its owner's box for that action;
3. the next of the loose faces, which `--dice` gives in the order of the rules;
4. none, if its owner's dice are real: the run stops with DiceWanted, and is run again once they have thrown it;
5. a random one.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import groupby
from math import floor
from typing import Any, NamedTuple

from ...expressions.limits import exceeded
from ...expressions.types import OwnDie
from ...messages import BadCall, M
from ...runtime.purposes import RolledFor
from ...runtime.run import Face, Run, Sides, check_is_no_units, seeded, spelled
from ...runtime.state import Thing

MEANWHILE = -1
"""The seat of what is rolled while a group's time passes."""


class RealDice(StrEnum):
    """Whose dice are thrown by hand, so that a run waits for their faces."""

    NOBODY = "nobody"
    THOSE_ASKED = "those asked"
    """Those that a player can be asked for, as when the referee has no dice."""
    PLAYERS = "players"
    EVERYONE = "everyone"


class Purpose(NamedTuple):
    """What a die was rolled for. A blank `rule`, or no `seat`, is not known, as in the logs of format 1."""

    rule: str = ""
    member: str = ""
    """The id of whoever a step was being done for, if it was done for each of several."""
    seat: int | None = 0
    """The place, among a group that acts together, of the one who was acting."""
    attempt: int = 0
    roller: str = ""


class Box(NamedTuple):
    """Where a person's faces for one action are typed. What that action does not need goes to no other."""

    entry: int
    """The entry of the log that is being played again after an amendment, or else 0."""
    owner: str
    """The id of a player's character or of their side. It is blank for the referee."""
    action: str
    seat: int
    attempt: int


class KeptDie(NamedTuple):
    """A die of an earlier run, which is to have the same face again."""

    purpose: Purpose
    sides: Sides
    face: int
    is_given: bool
    entry: int = 0


@dataclass(frozen=True)
class GivenDice:
    """All that is said of a command's dice."""

    loose: tuple[int, ...] = ()
    boxes: Mapping[Box, Sequence[int]] = field(default_factory=dict)
    kept: tuple[KeptDie, ...] = ()
    """What was rolled for others before the run last stopped."""
    real: RealDice = RealDice.NOBODY
    left_to_the_program: frozenset[str] = frozenset()
    """The owners whose dice are rolled for them all the same."""
    seed: int | None = None
    picks: int | None = None
    """The seed of what is picked at random, such as a target, which has to stay while dice are asked for."""


class FaceOrigin(Enum):
    """Where the face of a die came from."""

    EARLIER_ENTRY = auto()
    TYPED = auto()
    ROLLED = auto()
    MISSING = auto()


@dataclass(eq=False)
class TableThrow:
    """Like dice that are thrown together for one thing, and the faces that they had."""

    rolled_for: RolledFor
    purpose: Purpose
    box: Box
    sides: Sides
    is_open: bool
    """Whether its owner is a player who may know of it. It is worked out only if people throw dice in this run."""
    faces: list[int] = field(default_factory=list)
    origins: list[FaceOrigin] = field(default_factory=list)

    @property
    def may_be_asked_for(self) -> bool:
        """Whether a player can be asked for it: it is open, and a rule calls for it."""
        return self.is_open and self.rolled_for.call is not None


class DiceWanted(Exception):
    """A run came to a die that a person is to throw. It is no Error, since no rule may take it for a failure."""

    def __init__(self, throw: TableThrow, rolled: tuple[KeptDie, ...]) -> None:
        self.throw = throw
        self.rolled = rolled
        """What was rolled for others on the way. Give it back as `kept`."""


class WrongFace(BadCall):
    """A face in a box that its die does not have."""

    def __init__(self, box: Box, fault: BadCall) -> None:
        super().__init__(fault.message, fault.hint, input="dice")
        self.box = box


@dataclass(frozen=True)
class EarlierDice:
    """The dice of an entry that is played again."""

    dice: Sequence[KeptDie] = ()
    loose: Sequence[int] = ()
    boxes: Mapping[Box, Sequence[int]] = field(default_factory=dict)
    """With `loose`: the faces that were typed for it and not needed."""
    corrections: int = 0
    """How many of the first dice of the new run take loose faces, whatever they had before."""
    may_change_hands: bool = False
    """Whether a die goes to whoever now makes its roll, as when an action is amended to another actor."""


class DiceSource:
    """The dice of one command, through all the runs that it takes."""

    def __init__(self, given: GivenDice) -> None:
        self.given = given
        self.throws: list[TableThrow] = []
        self.runs: list[TableRun] = []
        self.random = Run.random if given.seed is None else seeded(given.seed)

    def missing_face(self, throw: TableThrow, marks: Sequence[int]) -> int:
        """Stop, since a person has yet to throw a die. A forecast returns a face to go on with instead."""
        raise DiceWanted(throw, tuple(self.rolled()))

    def wrong_face(self, error: WrongFace) -> None:
        """Stop, since a box has a face that its die lacks. A forecast goes on as if the box were empty from there."""
        raise error

    def rolled(self) -> Iterator[KeptDie]:
        """Yield the dice that the program has rolled so far."""
        for throw in self.throws:
            for face, origin in zip(throw.faces, throw.origins, strict=False):
                if origin is FaceOrigin.ROLLED:
                    yield KeptDie(throw.purpose, throw.sides, face, False, throw.box.entry)


class TableRun(Run):
    """A run whose dice come from a DiceSource."""

    def __init__(self, source: DiceSource, entry: int = 0, earlier: EarlierDice | None = None) -> None:
        given, earlier = source.given, earlier or EarlierDice()
        source.runs.append(self)
        self.source = source
        self.entry = entry
        self.earlier = earlier
        self.random = source.random
        self.real = given.real
        self.owner_of: Callable[[Thing], str] = lambda roller: ""
        """Returns the `owner` of the boxes of whoever rolls."""
        self.is_open: Callable[[RolledFor], bool] = lambda rolled_for: False
        """Returns whether a player may know of some dice of theirs."""
        self.players_own: Collection[str] | None = None
        """If a player gave the command, and not the referee: the owners whose dice take the loose faces."""
        self.throws: list[TableThrow] = []
        self.faces_made_up = 0
        """By a forecast, in place of those that people have yet to throw."""
        self._loose = deque([*(() if entry else given.loose), *earlier.loose])
        self._boxes = {box._replace(entry=entry): deque(faces) for box, faces in earlier.boxes.items()}
        for box, faces in given.boxes.items():
            if box.entry == entry:
                self._boxes.setdefault(box, deque()).extendleft(reversed(faces))
        self._of_the_entry = _by_purpose(earlier.dice)
        self._rolled_before = _by_purpose(die for die in given.kept if die.entry == entry)

    def roll(self, sides: int) -> int:
        return self._throw(sides, range(1, sides + 1))

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def roll_own(self, die: OwnDie) -> int:
        return self._throw(die.name, die.marks)

    def _throw(self, sides: Sides, marks: Sequence[int]) -> int:
        if len(self) >= self.most_dice:
            raise exceeded(self.limits, "dice")
        if self.is_looking_ahead:
            return self._add((sides, self._random_face(marks)))
        throw = self._current_throw(sides)
        face, origin = self._face(throw, marks)
        throw.faces.append(face)
        throw.origins.append(origin)
        return face

    def _face(self, throw: TableThrow, marks: Sequence[int]) -> tuple[int, FaceOrigin]:
        """Add the next die to the run, from the first source that has it."""
        sides = throw.sides
        if len(self) >= self.earlier.corrections and (kept := self._die_of_the_entry(throw, marks)):
            return self._add(
                (sides, kept.face, True) if kept.is_given else (sides, kept.face)
            ), FaceOrigin.EARLIER_ENTRY
        typed = self._typed_face(throw, marks)
        if typed is not None:
            return typed, FaceOrigin.TYPED
        if kept := _take_kept(self._rolled_before, throw.purpose, sides, marks, may_change_hands=False):
            return self._add((sides, kept.face)), FaceOrigin.ROLLED
        if self._is_thrown_by_hand(throw):
            self.faces_made_up += 1
            return self._add((sides, self.source.missing_face(throw, marks))), FaceOrigin.MISSING
        return self._add((sides, self._random_face(marks))), FaceOrigin.ROLLED

    def _is_thrown_by_hand(self, throw: TableThrow) -> bool:
        if self.real is RealDice.NOBODY or throw.box.owner in self.source.given.left_to_the_program:
            return False
        if self.real is RealDice.THOSE_ASKED:
            return throw.may_be_asked_for
        return self.real is RealDice.EVERYONE or bool(throw.box.owner)

    def _add(self, die: Face) -> int:
        self.append(die)
        return die[1]

    def _random_face(self, marks: Sequence[int]) -> int:
        return marks[floor(self.random() * len(marks))]

    def _current_throw(self, sides: Sides) -> TableThrow:
        """Return the throw that the next die is part of. Another step, or other sides, start a new one."""
        rolled_for = self.rolled_for
        if self.throws and self.throws[-1].rolled_for is rolled_for and self.throws[-1].sides == sides:
            return self.throws[-1]
        roller = rolled_for.roller
        purpose = Purpose(rolled_for.rule, self.member, self.seat, self.attempt_number, roller.id if roller else "")
        action = rolled_for.call.outermost.rule if rolled_for.call else ""
        box = Box(self.entry, self.owner_of(roller) if roller else "", action, self.seat, self.attempt_number)
        people_throw = self.real is not RealDice.NOBODY or self.players_own is not None or bool(self._boxes)
        throw = TableThrow(
            rolled_for, purpose, box, sides, bool(box.owner) and people_throw and self.is_open(rolled_for)
        )
        self.throws.append(throw)
        self.source.throws.append(throw)
        return throw

    def seat_one_alone(self) -> None:
        """Give the only seat the dice that the clock had, if a group acted before, each in its place in the order."""
        unused = {id(die) for die in self.spare()}
        self._of_the_entry = _by_purpose(
            die._replace(purpose=die.purpose._replace(seat=0)) if die.purpose.seat == MEANWHILE else die
            for die in self.earlier.dice
            if id(die) in unused
        )

    def _die_of_the_entry(self, throw: TableThrow, marks: Sequence[int]) -> KeptDie | None:
        """Take the die that this one was in the entry. Old logs knew less of a purpose, so vaguer ones are tried."""
        if not self._of_the_entry:
            return None
        exact = throw.purpose
        of_no_member = exact._replace(member="")
        vaguer = [purpose._replace(seat=None, attempt=0) for purpose in (exact, of_no_member, Purpose())]
        call = throw.rolled_for.call
        if call and call.outermost.kind == "event" and exact.seat == MEANWHILE:
            vaguer.append(exact._replace(seat=0))  # The group has taken the place of one who acted alone.
        for purpose in (exact, of_no_member, *vaguer):
            if kept := _take_kept(self._of_the_entry, purpose, throw.sides, marks, self.earlier.may_change_hands):
                return kept
        return None

    def _typed_face(self, throw: TableThrow, marks: Sequence[int]) -> int | None:
        """Take the next face of the die's box, or else the next loose one, if there is any."""
        if self.players_own is not None and not throw.is_open:
            return None
        if box := self._boxes.get(throw.box):
            try:
                return self.take(throw.sides, marks, box.popleft())
            except BadCall as fault:
                box.clear()
                self.source.wrong_face(WrongFace(throw.box, fault))
        if self._loose and (self.players_own is None or throw.box.owner in self.players_own):
            return self.take(throw.sides, marks, self._loose.popleft())
        return None

    def wrong_face(self, sides: Sides, face: int) -> BadCall:
        """Return the error for a wrong face. Its place is told only to a referee who gave all the faces in order."""
        error = super().wrong_face(sides, face)
        if self._boxes or self.players_own is not None:
            error.message = M("a d{sides} has no {face}", sides=spelled(sides), face=face).coded(error.code)
        return error

    def check_percentiles(self) -> None:
        """Refuse an unused face that looks like the units of the d100 before it."""
        typed = [throw for throw in self.throws if throw.origins[-1:] == [FaceOrigin.TYPED]]
        if self._loose and typed:
            check_is_no_units((typed[-1].sides, typed[-1].faces[-1], True), self._loose[0])
        for box, throw in {throw.box: throw for throw in typed}.items():
            if self._boxes.get(box):
                try:
                    check_is_no_units((throw.sides, throw.faces[-1], True), self._boxes[box][0])
                except BadCall as fault:
                    self.source.wrong_face(WrongFace(box, fault))

    def unused(self) -> list[int]:
        """Return the faces that were typed and not needed: the loose ones, and then those of each box."""
        return [*self._loose, *(face for faces in self._boxes.values() for face in faces)]

    def left_in_boxes(self) -> dict[Box, list[int]]:
        return {box: list(faces) for box, faces in self._boxes.items() if faces}

    def spare(self) -> list[KeptDie]:
        """Return the dice of the earlier entry that this run had no use for."""
        return [die for dice in self._of_the_entry.values() for die in dice]

    def stored_purposes(self) -> list[list[Any]]:
        """Return the purpose of every die, as the log keeps them: how many dice have each, and its members."""
        stretches = groupby(self.throws, lambda throw: throw.purpose)
        return [[sum(len(throw.faces) for throw in throws), *purpose] for purpose, throws in stretches]


KeptByPurpose = dict[tuple[Purpose, Sides], deque[KeptDie]]
"""The purposes of its keys have no roller."""


def _by_purpose(dice: Iterable[KeptDie]) -> KeptByPurpose:
    kept: KeptByPurpose = {}
    for die in dice:
        kept.setdefault((die.purpose._replace(roller=""), die.sides), deque()).append(die)
    return kept


def _take_kept(
    kept: KeptByPurpose, purpose: Purpose, sides: Sides, marks: Sequence[int], may_change_hands: bool
) -> KeptDie | None:
    """Remove and return the first die that its roller had for a purpose. If dice may change hands, anyone's will do."""
    dice = kept.get((purpose._replace(roller=""), sides)) if kept else None
    if not dice:
        return None
    die = next((die for die in dice if die.purpose.roller == purpose.roller), dice[0] if may_change_hands else None)
    if die is None or die.face not in marks:
        return None
    dice.remove(die)
    return die

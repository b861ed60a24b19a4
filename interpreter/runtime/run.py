"""One call's dice, budgets and trace."""

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import floor
from random import Random
from typing import Literal

from ..expressions.limits import DEFAULT_LIMITS, Limits, exceeded
from ..expressions.terms import Term
from ..expressions.types import OwnDie, Span, Value
from ..messages import BadCall, M, Refused, Wording
from .purposes import TYPED, OpenCall, RolledFor
from .records import FaceRecord, Record, StepRecord
from .state import Ending, State, Thing

Routine = Callable[..., Ending]
"""A compiled action. It takes the run, who plays each role, and the inputs that it was compiled to be given."""
Evaluator = Callable[..., Value]
"""A compiled expression. It takes the run, and the values of its parameters."""
Sides = int | str
"""How many they are, or the name of a die that is not numbered from 1."""
Face = tuple[Sides, int] | tuple[Sides, int, Literal[True]]

Weighed = tuple[int, set[int], bool]
"""A part of an outcome's test: which outcome that is, the slots that the part reads, and whether it held."""

PERCENTILE_DICE = M("percentile dice are typed as one number: 47 for 40 and 7")

# Making a generator costs more than a whole roll, so unseeded calls share one that nobody else can see.
_shared = Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_shared.seed)


class Run(list[Face]):
    """The state of one call. As a list, it is the dice so far: (sides, face), and a third member if the face was given.

    Everything else has a class default, so that a plain roll pays for none of it.
    """

    random: Callable[[], float] = _shared.random
    limits = DEFAULT_LIMITS
    most_dice = DEFAULT_LIMITS.dice
    faces: deque[int] | None = None
    force = False
    steps = 0
    tallied: list[tuple[Term, int, Sequence[int]]]
    """The terms of the roll that is being made, if its dice are wanted: each one's value, and its kept faces."""
    scene: Thing | None = None
    state: State
    wait: Callable[[Span, bool], tuple[int, int]]
    """Lets a Span pass, now or after the action. Gives the rounds that passed, and those left if it was stopped."""
    move: Callable[[Thing, Thing], None]
    summon: Callable[[str, Thing | None, int | None, dict[str, Value]], None]
    """Brings in creatures of the bestiary: their name, their side, how many they are, and fields of their own."""
    call: OpenCall | None = None
    rolled_for = RolledFor("", TYPED)
    member = ""
    """The id of whoever the dice are being rolled for, if a step is being done for each of several."""
    seat = 0
    """The place, among a group that acts together, of the one who is acting."""
    attempt_number = 0
    pauses = 0
    """How often one of a group has paused for the others. To roll back past a pause would undo what they did too."""
    is_looking_ahead = False
    """While it is set, whatever is rolled will be thrown away, so no person's dice may be used up or asked for."""
    trace: list[Record]
    step: StepRecord
    """The one that is being traced."""
    weighed: list[Weighed]
    refusal: Wording
    """Why the last attempt that was refused did not happen."""

    def roll(self, sides: int) -> int:
        if self.faces:
            return self.take(sides, range(1, sides + 1), self.faces.popleft())
        face = floor(self.random() * sides) + 1
        self.append((sides, face))
        if len(self) > self.most_dice:
            raise exceeded(self.limits, "dice")
        return face

    roll_place = roll
    """For a die that is not to be taken for a numbered one."""

    def roll_many(self, count: int, sides: int) -> list[int]:
        if self.faces or len(self) + count > self.most_dice:
            return [self.roll(sides) for _ in range(count)]
        random, faces = self.random, []
        for _ in range(count):
            faces.append(face := floor(random() * sides) + 1)
            self.append((sides, face))
        return faces

    def roll_own(self, die: OwnDie) -> int:
        if self.faces:
            return self.take(die.name, die.marks, self.faces.popleft())
        face = die.marks[self.roll_place(len(die.marks)) - 1]
        self[-1] = die.name, face
        return face

    def take(self, sides: Sides, marks: Sequence[int], face: int) -> int:
        """Take a face of someone's real die as the next die of the run, and return it. The 0 of a d10 is 10."""
        if face == 0 and sides in (10, 100):
            face = marks[-1]
        if face not in marks:
            raise self.wrong_face(sides, face)
        self.append((sides, face, True))
        if len(self) > self.most_dice:
            raise exceeded(self.limits, "dice")
        return face

    def wrong_face(self, sides: Sides, face: int) -> BadCall:
        """Return the error for a face that the next die does not have."""
        place = len(self) + 1
        message = M(
            "die number {place} is a d{sides}, which has no {face}", place=place, sides=spelled(sides), face=face
        )
        in_order = M("give the faces in the order that the rules roll them").coded("order_of_faces")
        is_units = bool(self) and _are_tens_and_units(self[-1], face)
        return BadCall(message.coded("wrong_face"), PERCENTILE_DICE if is_units else in_order, input="dice")

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.limits.steps:
            raise exceeded(self.limits, "steps")

    def attempt(self, routine: Routine, *args: Value) -> Ending | None:
        """Run what happens unasked. A refusal only means that it does not happen, and --force does not reach it."""
        mark, told, forced, call = self.state.mark(), len(self.trace), self.force, self.call
        pauses = self.pauses
        self.force = False
        try:
            return routine(self, *args)
        except Refused as refusal:
            if self.pauses != pauses:  # It cannot be rolled back, so the whole command is refused.
                raise
            self.refusal = refusal.message
            self.state.roll_back(mark)
            del self.trace[told:]
            return None
        finally:
            self.force, self.call = forced, call


def _are_tens_and_units(die: Face, next_face: int) -> bool:
    return die[0] == 100 and len(die) > 2 and die[1] % 10 == 0 and 0 <= next_face <= 10


def check_percentile(run: Run) -> None:
    """Refuse an unused face that looks like the units of the run's last die, as the 7 of `40,7` on a d100."""
    if run and run.faces:
        check_is_no_units(run[-1], run.faces[0])


def check_is_no_units(die: Face, spare: int) -> None:
    if _are_tens_and_units(die, spare):
        message = M("the d100 took {face}, and {spare} is left over", face=die[1], spare=spare)
        raise BadCall(message.coded("wrong_face"), PERCENTILE_DICE, input="dice")


def spelled(sides: Sides) -> str:
    """Return a die's sides as they are written after the d."""
    return str(sides) if isinstance(sides, int) or sides == "F" else f"({sides})"


def _no_faces() -> BadCall:
    return BadCall(
        M("the faces of dice are whole numbers"),
        M("separate them with commas, as in 13,4").coded("commas_between_faces"),
        input="dice",
    )


def start(dice: Iterable[int] | None = None, seed: int | None = None, limits: Limits = DEFAULT_LIMITS) -> Run:
    """Return a new run, which takes the faces in `dice` before it rolls any."""
    run = Run()
    if dice is not None:
        dice = read_faces(dice) if isinstance(dice, str) else dice
        run.faces = deque(dice) if isinstance(dice, Iterable) else deque([dice])
        if not all(type(face) is int and abs(face) < 10**18 for face in run.faces):
            raise _no_faces()
    if seed is not None:
        if not isinstance(seed, int):
            raise BadCall(M('{name} takes a whole number, not "{text}"', name="seed", text=seed))
        run.random = seeded(seed)
    if limits is not DEFAULT_LIMITS:
        run.limits, run.most_dice = limits, limits.dice
    return run


def seeded(seed: int) -> Callable[[], float]:
    """Return the generator of a seed. Python takes -1 for 1, so a negative seed goes in as text."""
    return Random(seed if seed >= 0 else str(seed)).random


def replay(run: Run) -> Run:
    """Return a traced run on the same faces, whose steps were paid for the first time."""
    again = Run()
    again.faces, again.steps = deque([die[1] for die in run]), -sys.maxsize
    again.limits, again.most_dice, again.force, again.trace = run.limits, run.limits.dice, run.force, []
    return again


def following(run: Run) -> Run:
    """Return the next of several runs in one call. They share the generator, the given faces and the budgets."""
    after = Run()
    vars(after).update(vars(run))
    after.most_dice = run.most_dice - len(run)
    after.spend(1)
    run.faces = None
    return after


def read_faces(text: str) -> list[int]:
    words = text.replace("−", "-").replace(",", " ").replace(";", " ").split()
    words = [word + "1" if word in ("+", "-") else word for word in words]  # The faces of a dF.
    if not all(re.fullmatch(r"[+-]?\d+", word) and len(word) < 18 for word in words):
        raise _no_faces()
    return [int(word) for word in words]


def dice_json(dice: Iterable[Face]) -> list[FaceRecord]:
    return [{"sides": die[0], "face": die[1], "given": len(die) > 2} for die in dice]

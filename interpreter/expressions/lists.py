"""What operators do with lists, and with the dice of a roll."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..messages import BadCall, M, Plural
from .types import Die, Matching, Number, OwnDie, Series, Value


class Ranked(NamedTuple):
    """A member of a list, compared by its key alone."""

    key: tuple[Value, ...]
    member: Value

    @property
    def is_eligible(self) -> bool:
        return bool(self.key[0])

    def __lt__(self, other: tuple[Value, ...]) -> bool:
        return bool(self.key < other[0])

    def __gt__(self, other: tuple[Value, ...]) -> bool:
        return bool(self.key > other[0])


def ranked(by: Number | None, member: Value) -> Ranked:
    """Dice and sets never tie, so that the order in which they were rolled makes no difference."""
    tie = standing(member) if isinstance(member, Die) else member if isinstance(member, Matching) else ()
    return Ranked((by is not None, by or 0, tie), member)


def standing(die: Die) -> tuple[Value, ...]:
    """The higher face comes first, and then the smaller die."""
    return die.face, die.symbols, -die.sides, die.own or ()


def checked_count(count: int) -> int:
    if count < 0:
        raise BadCall(Plural("cannot keep or drop {count} die", "cannot keep or drop {count} dice", count=count))
    return count


def checked_times(count: int) -> int:
    if count < 0:
        raise BadCall(M("cannot roll {count} times", count=count), M("use max(0, ...) to stop at none"))
    return count


def taken(ranks: Sequence[Ranked], count: int, best: bool) -> Series:
    """The best so many, best first; or else the rest."""
    members = [each.member for each in sorted(ranks, reverse=True)]
    count = min(checked_count(count), sum(each.is_eligible for each in ranks))
    return Series(*(members[:count] if best else members[count:]))


def sets(dice: Sequence[Die]) -> Series:
    """Highest face first."""
    sizes = Counter((die.face, die.symbols) for die in dice)
    return Series(*(Matching(face[0], sizes[face], face[1]) for face in sorted(sizes, reverse=True)))


def at_place(members: Sequence[Value], place: int, otherwise: Value) -> Value:
    return members[place - 1] if 0 < place <= len(members) else otherwise


def appended(members: list[Value] | None, member: Value) -> list[Value]:
    members = members or []
    members.append(member)
    return members


def die_showing(mark: int, sides: int, own: OwnDie | None) -> Die:
    face, symbols = own.faces[mark - 1] if own and own.faces else (mark, ())
    return Die(face, sides, symbols, own)


def end_of(die: Die, highest: bool) -> int:
    faces = [die_showing(mark, die.sides, die.own).face for mark in die.own.marks] if die.own else (1, die.sides)
    return max(faces) if highest else min(faces)


def marks_of(sides: int, own: OwnDie | None) -> Sequence[int]:
    return own.marks if own else range(1, sides + 1)

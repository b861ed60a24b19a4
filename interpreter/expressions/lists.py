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
    """Return a member with its rank. If `by` is None it ranks last, and is not eligible.

    Dice and sets never tie, so that the order in which they were rolled makes no difference.
    """
    tie_breaker: tuple[Value, ...] = ()
    if isinstance(member, Die):
        tie_breaker = standing(member)
    elif isinstance(member, Matching):
        tie_breaker = member
    return Ranked((by is not None, by or 0, tie_breaker), member)


def standing(die: Die) -> tuple[Value, ...]:
    """Return the key that orders dice: the higher face ranks higher, and then the smaller die."""
    return die.face, die.symbols, -die.sides, die.own or ()


def checked_count(count: int) -> int:
    """Return a number of dice to keep or drop, or raise BadCall if it is negative."""
    if count < 0:
        raise BadCall(Plural("cannot keep or drop {count} die", "cannot keep or drop {count} dice", count=count))
    return count


def checked_times(count: int) -> int:
    """Return a number of times to roll, or raise BadCall if it is negative."""
    if count < 0:
        raise BadCall(M("cannot roll {count} times", count=count), M("use max(0, ...) to stop at none"))
    return count


def taken(ranks: Sequence[Ranked], count: int, best: bool) -> Series:
    """Return the best `count` of the eligible members, best first. If `best` is false, return all the others."""
    members = [rank.member for rank in sorted(ranks, reverse=True)]
    count = min(checked_count(count), sum(rank.is_eligible for rank in ranks))
    return Series(*(members[:count] if best else members[count:]))


def sets(dice: Sequence[Die]) -> Series:
    """Group dice by the face that they show, highest face first."""
    sizes = Counter((die.face, die.symbols) for die in dice)
    return Series(*(Matching(face[0], sizes[face], face[1]) for face in sorted(sizes, reverse=True)))


def at_place(members: Sequence[Value], place: int, otherwise: Value) -> Value:
    """Return the member at a place counted from 1, or `otherwise` if there is none."""
    return members[place - 1] if 0 < place <= len(members) else otherwise


def appended(members: list[Value] | None, member: Value) -> list[Value]:
    """Add a member to a list and return the list. None starts a new one."""
    members = members or []
    members.append(member)
    return members


def die_showing(mark: int, sides: int, own: OwnDie | None) -> Die:
    """Return the die that has fallen on a mark: its number, or the place of its face if it has symbols."""
    face, symbols = own.faces[mark - 1] if own and own.faces else (mark, ())
    return Die(face, sides, symbols, own)


def end_of(die: Die, highest: bool) -> int:
    """Return the highest or the lowest face that a die has."""
    faces = [die_showing(mark, die.sides, die.own).face for mark in die.own.marks] if die.own else (1, die.sides)
    return max(faces) if highest else min(faces)


def marks_of(sides: int, own: OwnDie | None) -> Sequence[int]:
    """Return a die's faces as they are typed."""
    return own.marks if own else range(1, sides + 1)

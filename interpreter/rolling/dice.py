"""Rolls one dice term, suffix by suffix."""

from collections.abc import Callable
from functools import partial

from ..expressions.terms import SELECTIONS, Suffix, Term
from .run import Run


class Die:
    """One die of a pool. It has several faces if it was compounded."""

    __slots__ = ("faces", "kept", "value")

    def __init__(self, face: int) -> None:
        self.faces = [face]
        self.value = face
        self.kept = True


def roll_term(run: Run, term: Term) -> tuple[int, list[Die]]:
    """The term's value, and every die that was rolled for it, dropped ones included."""
    roll = run.roll_fudge if term.style == "F" else partial(run.roll, term.sides)
    pool = [Die(roll()) for _ in range(term.number)]
    for suffix in term.suffixes:
        run.spend(len(pool))
        kept = [die for die in pool if die.kept]
        if suffix.operation == "cs":
            return sum(suffix.passes(die.value) for die in kept), pool
        if suffix.operation in SELECTIONS:
            low, high = suffix.window(len(kept))
            ranked = sorted(kept, key=lambda die: die.value)
            for die in ranked[:low] + ranked[high:]:
                die.kept = False
        else:
            pool = [each for die in pool for each in (_roll_again(die, suffix, roll) if die.kept else [die])]
    return sum(die.value for die in pool if die.kept), pool


def _roll_again(die: Die, suffix: Suffix, roll: Callable[[], int]) -> list[Die]:
    """What one die becomes when it is rerolled or explodes."""
    dice, face = [die], die.value
    while suffix.passes(face):
        face = roll()
        if suffix.operation == "!!":
            die.faces.append(face)
            die.value += face
        else:
            dice[-1].kept = suffix.operation == "!"
            dice.append(Die(face))
        if suffix.operation == "ro":
            break
    return dice

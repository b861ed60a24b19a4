"""Rolls dice terms and chances."""

from collections.abc import Callable
from functools import partial

from ..expressions.terms import SELECTIONS, Suffix, Term, check_sides
from .records import DieRecord
from .run import Run


class Die:
    """One die of a pool. It has several faces if it was compounded."""

    __slots__ = ("faces", "kept", "value")

    def __init__(self, face: int) -> None:
        self.faces = [face]
        self.value = face
        self.kept = True


def roller(term: Term, shown: bool) -> Callable[[Run], int]:
    count, sides, style, suffixes = term
    if shown:
        return partial(_roll_shown, term, str(term))
    if style == "F" or suffixes[1:] or any(each.operation not in SELECTIONS for each in suffixes):
        return lambda run: _roll_pool(run, term)[0]
    kept = slice(*suffixes[0].window(count)) if suffixes else slice(None)
    return lambda run: sum(sorted(run.roll_many(count, sides))[kept])


def roll_chance(run: Run, most: int, sides: int, natural: bool, shown: bool) -> bool:
    check_sides(sides, run.limits)
    face = run.roll(sides)
    run.natural += face * natural
    if shown:
        die: DieRecord = {"faces": [face], "kept": True}
        run.step["roll"].append({"term": f"{most}-in-{sides}", "dice": [die], "value": int(face <= most)})
    return face <= most


def tally(run: Run, value: int) -> int:
    run.natural += value
    return value


def _roll_shown(term: Term, text: str, run: Run) -> int:
    value, pool = _roll_pool(run, term)
    dice: list[DieRecord] = [{"faces": die.faces, "kept": die.kept} for die in pool]
    run.step["roll"].append({"term": text, "dice": dice, "value": value})
    return value


def _roll_pool(run: Run, term: Term) -> tuple[int, list[Die]]:
    """The term's value, and every die that was rolled for it, dropped ones included."""
    roll = run.roll_fudge if term.style == "F" else partial(run.roll, term.sides)
    pool = [Die(roll()) for _ in range(term.number)]
    for suffix in term.suffixes:
        run.spend(len(pool) * (len(term.suffixes) > 1))  # One pass is paid for by the limit on dice.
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

"""Turns a column of weights or percentages into the numbers of rows."""

import re
from fractions import Fraction
from math import gcd, lcm

from ..messages import BadFile, M, fold
from . import headings
from .grid import Grid
from .numbers import Key
from .source import SourceFile

WEIGHT = re.compile(r"(\d{1,5}(?:[.,]\d{1,2})?|0?[.,]\d{1,4}|\d\d?[.,]\d{3,4}(?= ?%)) *[%x]?")


def keys_by_weight(name: str, grid: Grid, source: SourceFile, notes: list[M]) -> list[Key]:
    """Return a range for each row, as wide as its share of the chances."""
    weights = []
    problems = []
    for row in grid.rows:
        found = WEIGHT.fullmatch(row.cells[0] or "1")
        weight = Fraction(found[1].replace(",", ".")) if found else Fraction(0)
        halves = [f"{row.cells[0]},{cell}" for cell in row.cells[1:] if re.fullmatch(r"\d+ ?%", cell)]
        if any(whole in source.file.lines[row.number] for whole in halves):
            hint = M("write it with a point, or put it in quotes")
            problems.append(source.problem(row, M("a comma cuts this percentage in two"), hint))
        elif not weight:
            problems.append(source.node(row, row.cells[0]).problem(M("a weight is a number above 0")))
        elif not row.cells[0]:
            notes.append(M("Line {line} has no weight, and was given 1.", line=row.number + 1))
        weights.append(weight)
    if problems:
        raise BadFile(problems)
    if any("%" in cell for cell in (grid.header.cell(0), *grid.column(0))):
        _check_total(weights, grid, source)
    elif fold(grid.header.cell(0)) in headings.CHANCE:
        _check_is_within_a_whole(weights, grid, source)
    notes.append(M("{name}: the numbers were taken for weights.", name=name))
    scale = _scale(weights)
    keys: list[Key] = []
    reach = 0
    for weight in weights:
        width = int(weight * scale)
        keys.append(((reach + 1, reach + width),))
        reach += width
    return keys


def _scale(weights: list[Fraction]) -> Fraction:
    """Return what makes all weights whole, for the smallest die. Whole ones stay, as percentages on a d100 do."""
    denominator = lcm(*(weight.denominator for weight in weights))
    if denominator == 1:
        return Fraction(1)
    return Fraction(denominator, gcd(*(weight.numerator for weight in weights)))


def _check_total(percentages: list[Fraction], grid: Grid, source: SourceFile) -> None:
    """Raise an error unless they add up to 100, give or take their rounding, or to 1 as a spreadsheet keeps them."""
    total = sum(percentages, Fraction(0))
    if abs(total - 100) > _rounding(percentages) and total != 1:
        message = M("these percentages add up to {total}, not to 100", total=f"{float(total):g}")
        hint = M("add a row for the rest, or mend one; to use them as weights, take the % signs out")
        raise BadFile([source.problem(grid.rows[0], message, hint)])


def _check_is_within_a_whole(chances: list[Fraction], grid: Grid, source: SourceFile) -> None:
    """Raise an error if they pass 100, or 1 as fractions. They may be running totals, or of several tables."""
    total = sum(chances, Fraction(0))
    are_fractions = max(chances) <= 1 and min(chances) < 1
    if total * (100 if are_fractions else 1) > 100 + _rounding(chances):
        message = M("these chances add up to {total}, which is more than a whole", total=f"{float(total):g}")
        hint = M(
            'give each table its own file, and each row its own share; if they are weights, head the column "weight"'
        )
        raise BadFile([source.problem(grid.rows[0], message, hint)])


def _rounding(percentages: list[Fraction]) -> Fraction:
    return Fraction(min(len(percentages), 4), 2)

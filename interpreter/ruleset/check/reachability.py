"""Finds outcomes that can never match.

Each `when` is read as a formula over a few unknowns: what is compared with constants, the sign of the difference of
two other values, and plain flags. Trying the telling values of each shows which outcomes can come first. Unknowns are
taken as independent, and rulings as free, so an outcome may be missed but is never wrongly blamed.
"""

import itertools
import math
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from ...expressions.folding import ConstantFolder
from ...expressions.limits import Limits
from ...expressions.operators import COMPARISONS, MIRRORED
from ...expressions.possibilities import applied, totals
from ...expressions.tree import TRUE, ZERO, Const, DiceTerm, Expr, Junction, Operation, Slot
from ...expressions.types import INTEGER, Type, Value
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Action
from .context import Context

MOST_CASES = 4096
SMALL = Limits(digits=6)
Case = Mapping[Expr, Value]
"""A value for each unknown."""
Marks = dict[Expr, set[Value]]
"""By unknown: the constants that it is compared with."""
Test = Callable[[Case], bool]


def possible_values(node: Expr) -> frozenset[Value] | None:
    """Return every value that an expression of constants and dice can have, or None if unknown or too many."""
    match ConstantFolder(SMALL)(node):
        case Const(value):
            return frozenset({value})
        case DiceTerm() as term:
            return totals(term, SMALL, MOST_CASES)
        case Operation(name, args):
            return applied(name, [possible_values(arg) or () for arg in args], SMALL, MOST_CASES)
    return None


def check_reachable(context: Context, action: Action, node: Yaml, types: Mapping[int, Type]) -> None:
    """Report each outcome that can never match, and warn if perhaps none will.

    `node` has the outcomes as they are written, and `types` is by slot.
    """
    reached = _reached_outcomes(action, types)
    for place, outcome in enumerate(action.outcomes):
        if place not in reached:
            hint = M(
                'check its test, or put it above the outcome that matches first (in a house rule: "PATH before NAME")'
            ).coded("outcome_above")
            name = context.glossary.text(outcome.name) | {"en": outcome.name}
            context.error(node.under("outcomes")[outcome.name].key, M('"{name}" can never match', name=name), hint)
    if None in reached and action.outcomes:
        hint = M("end with an outcome that is `otherwise`")
        context.warn(node.mapping["outcomes"], M("perhaps no outcome will match"), hint)


def _reached_outcomes(action: Action, types: Mapping[int, Type]) -> set[int | None]:
    """Return the places of the outcomes that can be the first to match, with None if there is a case that none does."""
    marks: Marks = {}
    whens = [outcome.when.node if outcome.when else TRUE for outcome in action.outcomes]
    tests = [_as_test(when, marks) for when in whens]
    known = _known_values(action, types)
    domains = [_telling_values(marks[unknown], known.get(unknown), unknown, types) for unknown in marks]
    if math.prod(map(len, domains)) <= MOST_CASES:
        cases = (dict(zip(marks, values, strict=True)) for values in itertools.product(*domains))
        return {_first_match(tests, case) for case in cases}
    # There are too many cases to try, so only a repeated test, or one below `otherwise`, is found out.
    reached: set[int | None] = set()
    for place, outcome in enumerate(action.outcomes):
        if whens[place] not in whens[:place]:
            reached.add(place)
        if not outcome.when:
            break
    return reached


def _first_match(tests: list[Test], case: Case) -> int | None:
    for place, test in enumerate(tests):
        if test(case):
            return place
    return None


def _known_values(action: Action, types: Mapping[int, Type]) -> dict[Expr, Collection[Value] | None]:
    """Return the values that each slot can have by the time that the outcome is chosen, or None where unknown."""
    known: dict[Expr, Collection[Value] | None] = {
        Slot(slot): set(type_.members) or None for slot, type_ in types.items()
    }
    for step in action.steps:
        if_skipped = {0} if step.when or step.needs else set()
        if step.call and if_skipped:
            known[Slot(step.slot)] = None
        if not step.value:
            continue
        if values := possible_values(step.value.node):
            if isinstance(step.value.node, DiceTerm):
                known[Slot(step.natural)] = values | if_skipped
            if not (step.modifiers or step.then or step.otherwise):
                known[Slot(step.slot)] = values | if_skipped
    return known


def _as_test(node: Expr, marks: Marks) -> Test:
    """Return a function that works out a test in a case, and add the test's unknowns to `marks`.

    The test is read as and, or, not, and comparisons of an unknown with a constant. Anything else is an unknown flag.
    """
    match node:
        case Const(value):
            return lambda case: bool(value)
        case Junction(word, args):
            parts = [_as_test(arg, marks) for arg in args]
            decide = all if word == "and" else any
            return lambda case: decide(part(case) for part in parts)
        case Operation("not", (operand,)):
            negated = _as_test(operand, marks)
            return lambda case: not negated(case)
        case Operation("in", (subject, *options)):
            return _as_test(Junction("or", tuple(Operation("==", (subject, option)) for option in options)), marks)
        case Operation(sign, (Const(), Const())) if sign in COMPARISONS:
            return _as_test(ConstantFolder()(node), marks)
        case Operation(sign, (left, right)) if sign in COMPARISONS:
            return _comparison_test(sign, left, right, marks)
    return _marked_test("==", node, TRUE, marks)


def _comparison_test(sign: str, left: Expr, right: Expr, marks: Marks) -> Test:
    """Return a comparison as one of an unknown with a constant. Of two unknown sides, the difference is the unknown."""
    # A constant goes on the right. Other sides are sorted, so that `a < b` and `b > a` have the same unknown.
    if isinstance(left, Const) or (not isinstance(right, Const) and repr(right) < repr(left)):
        sign = MIRRORED[sign]
        left, right = right, left
    if isinstance(right, Const):
        return _marked_test(sign, left, right, marks)
    difference = Operation("+", (left, Operation("-", (right,))))
    return _marked_test(sign, difference, ZERO, marks)


def _marked_test(sign: str, unknown: Expr, mark: Const, marks: Marks) -> Test:
    marks.setdefault(unknown, set()).add(mark.value)
    return lambda case: COMPARISONS[sign](case[unknown], mark.value)


def _telling_values(
    marks: set[Value], known: Collection[Value] | None, unknown: Expr, types: Mapping[int, Type]
) -> list[Value]:
    """Return the values worth trying for an unknown: one for each way in which it can compare with its marks.

    They are taken from those that it is `known` to have, or else from at and just beside each mark.
    """
    if all(isinstance(mark, bool) for mark in marks):
        return [True, False]
    if not all(isinstance(mark, int | Fraction) for mark in marks):
        return list(known or [*marks, "anything else"])
    is_whole = isinstance(unknown, Slot) and types.get(unknown.number, INTEGER).kind == "integer"
    nudge = 1 if is_whole and all(isinstance(mark, int) for mark in marks) else Fraction(1, 10**9)
    values = known or {mark + change for mark in marks for change in (-nudge, 0, nudge)}
    by_standing = {tuple((value < mark, value > mark) for mark in marks): value for value in values}
    return list(by_standing.values())

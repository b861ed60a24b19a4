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
Test = Callable[[Case], bool]


def possible_values(node: Expr) -> frozenset[Value] | None:
    """Every value that an expression of constants and dice can have; None if that is unknown or too many."""
    match ConstantFolder(SMALL)(node):
        case Const(value):
            return frozenset({value})
        case DiceTerm() as term:
            return totals(term, SMALL, MOST_CASES)
        case Operation(name, args):
            return applied(name, [possible_values(arg) or () for arg in args], SMALL, MOST_CASES)
    return None


def check_reachable(context: Context, action: Action, node: Yaml, types: Mapping[int, Type]) -> None:
    unknowns: dict[Expr, set[Value]] = {}
    whens = [outcome.when.node if outcome.when else TRUE for outcome in action.outcomes]
    tests = [_abstract(when, unknowns) for when in whens]
    known = _known_values(action, types)
    domains = [_telling_values(marks, known.get(unknown), unknown, types) for unknown, marks in unknowns.items()]
    if math.prod(map(len, domains)) <= MOST_CASES:
        cases = (dict(zip(unknowns, values, strict=True)) for values in itertools.product(*domains))
        reached = {next((place for place, test in enumerate(tests) if test(case)), -1) for case in cases}
    else:
        last = next((place for place, outcome in enumerate(action.outcomes) if not outcome.when), len(tests))
        reached = {place for place, when in enumerate(whens[: last + 1]) if when not in whens[:place]}
    for place, outcome in enumerate(action.outcomes):
        if place not in reached:
            hint = M(
                'check its test, or put it above the outcome that matches first (in a house rule: "PATH before NAME")'
            )
            name = context.glossary.text(outcome.name) | {"en": outcome.name}
            context.error(node.under("outcomes")[outcome.name].key, M('"{name}" can never match', name=name), hint)
    if -1 in reached and tests:
        hint = M("end with an outcome that is `otherwise`")
        context.problems.append(node.mapping["outcomes"].problem(M("perhaps no outcome will match"), hint, "warning"))


def _known_values(action: Action, types: Mapping[int, Type]) -> dict[Expr, Collection[Value] | None]:
    known: dict[Expr, Collection[Value] | None] = {
        Slot(slot): set(type_.members) or None for slot, type_ in types.items()
    }
    for step in action.steps:
        skipped = {0} if step.when or step.needs else set()
        if step.call and skipped:
            known[Slot(step.slot)] = None
        if step.value and (values := possible_values(step.value.node)):
            if isinstance(step.value.node, DiceTerm):
                known[Slot(step.natural)] = values | skipped
            if not (step.modifiers or step.then or step.otherwise):
                known[Slot(step.slot)] = values | skipped
    return known


def _abstract(node: Expr, unknowns: dict[Expr, set[Value]]) -> Test:
    """The test as and, or, not and comparisons of an unknown with a constant, which go into `unknowns`."""
    sign, unknown, mark = "==", node, TRUE
    match node:
        case Const(value):
            return lambda case: bool(value)
        case Junction(word, args) | Operation("not" as word, args):
            tests = [_abstract(arg, unknowns) for arg in args]
            decide = all if word == "and" else any
            return lambda case: decide(test(case) for test in tests) != (word == "not")
        case Operation("in", (first, *others)):
            return _abstract(Junction("or", tuple(Operation("==", (first, each)) for each in others)), unknowns)
        case Operation(name, (Const(), Const())) if name in COMPARISONS:
            return _abstract(ConstantFolder()(node), unknowns)
        case Operation(name, (left, right)) if name in COMPARISONS:
            sign = name
            if isinstance(left, Const) or (not isinstance(right, Const) and repr(right) < repr(left)):
                sign, left, right = MIRRORED[sign], right, left
            difference = Operation("+", (left, Operation("-", (right,))))
            unknown, mark = (left, right) if isinstance(right, Const) else (difference, ZERO)
    unknowns.setdefault(unknown, set()).add(mark.value)
    return lambda case: COMPARISONS[sign](case[unknown], mark.value)


def _telling_values(
    marks: set[Value], known: Collection[Value] | None, unknown: Expr, types: Mapping[int, Type]
) -> list[Value]:
    if all(isinstance(mark, bool) for mark in marks):
        return [True, False]
    if not all(isinstance(mark, int | Fraction) for mark in marks):
        return list(known or [*marks, "anything else"])
    whole = isinstance(unknown, Slot) and types.get(unknown.number, INTEGER).kind == "integer"
    nudge = 1 if whole and all(isinstance(mark, int) for mark in marks) else Fraction(1, 10**9)
    values = known or {mark + change for mark in marks for change in (-nudge, 0, nudge)}
    return list({tuple((value > mark) - (value < mark) for mark in marks): value for value in values}.values())

"""Finds outcomes that can never match.

Each `when` is read as a formula over a few unknowns: what is compared with constants, the sign of the difference of
two other values, and plain flags. Trying the telling values of each shows which outcomes can come first. Unknowns are
taken as independent, and rulings as free, so an outcome may be missed but is never wrongly blamed.
"""

import itertools
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..expressions.folding import SMALL, fold_constants
from ..expressions.operators import COMPARISONS, MIRRORED, STRICT, apply
from ..expressions.terms import SELECTIONS, make_term, numbers_of
from ..expressions.tree import Node, Type, const
from ..files.yaml_tree import Yaml
from ..messages import Error, M
from .context import Context
from .model import Action

MOST_CASES = 4096


def possible_values(node: Node) -> set[Any] | None:
    """Every value that an expression of constants and dice can have; None if that is unknown or too many."""
    try:
        return _possible(fold_constants(node, lambda _: None))
    except Error:
        return None


def _possible(node: Node) -> set[Any] | None:
    if node.kind == "const":
        return {node.value}
    if node.kind == "dice" and all(each.kind == "const" for each in numbers_of(node)):
        term = make_term(node, [each.value for each in numbers_of(node)], SMALL)
        count = term.number
        for suffix in term.suffixes:
            if suffix.operation not in SELECTIONS:
                return None
            count = len(range(*suffix.window(count)))
        totals = range(count * term.faces[0], count * term.faces[-1] + 1)
        return set(totals) if len(totals) <= MOST_CASES else None
    if node.kind not in STRICT:
        return None
    parts = [_possible(arg) or set() for arg in node.args]
    if not 0 < math.prod(map(len, parts)) <= MOST_CASES:
        return None
    return {apply(node, values, SMALL) for values in itertools.product(*parts)}


def check_reachable(context: Context, action: Action, node: Yaml, types: Mapping[int, Type]) -> None:
    unknowns: dict[Node, set[Any]] = {}
    tests = [_abstract(outcome.when.node, unknowns) if outcome.when else const(True) for outcome in action.outcomes]
    known = _known_values(action, types)
    domains = [_telling_values(marks, known.get(unknown), unknown, types) for unknown, marks in unknowns.items()]
    if math.prod(map(len, domains)) <= MOST_CASES:
        cases = (dict(zip(unknowns, values, strict=True)) for values in itertools.product(*domains))
        reached = {next((place for place, test in enumerate(tests) if _holds(test, case)), -1) for case in cases}
    else:
        last = next((place for place, outcome in enumerate(action.outcomes) if not outcome.when), len(tests))
        reached = {place for place, test in enumerate(tests[: last + 1]) if test not in tests[:place]}
    for place, outcome in enumerate(action.outcomes):
        if place not in reached:
            hint = M(
                'check its test, or put it above the outcome that matches first (in a house rule: "PATH before NAME")'
            )
            context.error(
                node.under("outcomes")[outcome.name].key, M('"{name}" can never match', name=outcome.name), hint
            )
    if -1 in reached and tests:
        hint = M("end with an outcome that is `otherwise`")
        context.problems.append(node.mapping["outcomes"].problem(M("perhaps no outcome will match"), hint, "warning"))


def _known_values(action: Action, types: Mapping[int, Type]) -> dict[Node, set[Any] | None]:
    known: dict[Node, set[Any] | None] = {
        Node("slot", slot): set(type_.members) or None for slot, type_ in types.items()
    }
    for step in action.steps:
        skipped = {0} if step.when or step.needs else set()
        if step.call and skipped:
            known[Node("slot", step.slot)] = None
        if step.value and (values := possible_values(step.value.node)):
            if step.value.node.kind == "dice":
                known[Node("slot", step.natural)] = values | skipped
            if not (step.modifiers or step.then or step.otherwise):
                known[Node("slot", step.slot)] = values | skipped
    return known


def _abstract(node: Node, unknowns: dict[Node, set[Any]]) -> Node:
    """The test as and, or, not and comparisons of an unknown with a constant, which go into `unknowns`."""
    if node.kind == "const":
        return node
    if node.kind in ("and", "or", "not"):
        return Node(node.kind, None, tuple(_abstract(arg, unknowns) for arg in node.args))
    if node.kind == "in":
        return _abstract(
            Node("or", None, tuple(Node("compare", "==", (node.args[0], arg)) for arg in node.args[1:])), unknowns
        )
    mark: Any = True
    operator, unknown = "==", node
    if node.kind == "compare":
        operator, (left, right) = node.value, node.args
        if left.kind == right.kind == "const":
            return const(COMPARISONS[operator](left.value, right.value))
        if left.kind == "const" or (right.kind != "const" and repr(right) < repr(left)):
            operator, left, right = MIRRORED[operator], right, left
        unknown, mark = (left, right.value) if right.kind == "const" else (Node("difference", None, (left, right)), 0)
    unknowns.setdefault(unknown, set()).add(mark)
    return Node("test", (operator, unknown, mark))


def _telling_values(marks: set[Any], known: set[Any] | None, unknown: Node, types: Mapping[int, Type]) -> list[Any]:
    if all(isinstance(mark, bool) for mark in marks):
        return [True, False]
    if not all(isinstance(mark, int | Fraction) for mark in marks):
        return list(known or [*marks, "anything else"])
    whole = unknown.kind == "slot" and types.get(unknown.value, Type("integer")).kind == "integer"
    nudge = 1 if whole and all(isinstance(mark, int) for mark in marks) else Fraction(1, 10**9)
    values = known or {mark + change for mark in marks for change in (-nudge, 0, nudge)}
    return list({tuple((value > mark) - (value < mark) for mark in marks): value for value in values}.values())


def _holds(test: Node, case: Mapping[Node, Any]) -> bool:
    if test.kind == "test":
        operator, unknown, mark = test.value
        return COMPARISONS[operator](case[unknown], mark)
    if test.kind == "const":
        return bool(test.value)
    results = (_holds(arg, case) for arg in test.args)
    return all(results) if test.kind == "and" else any(results) if test.kind == "or" else not any(results)

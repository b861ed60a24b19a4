"""Tells the parts of a checked rule that stand in it from those that were written under a cause, such as a condition.

The checker writes standing rules into each action and field that they reach. Only their paths tell them apart.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...expressions.nodes import every
from ...expressions.tree import Use
from ..model.records import WHENEVER, Action, Rule, Ruleset
from ..model.walks import action_nodes, all_steps

CAUSE = r"(?:conditions|sheets\.item\.kinds)\.[^.]+"
"""The path of a condition or of a kind of item."""
ROW = r"tables\.[^.]+\.rows\.[^.]+"
STANDING_LINE = re.compile(rf"({CAUSE}|{ROW})\.(forbids|modifies|against)(?:\.(.+))?")
SPENDING = re.compile(r"((?:actions|shared)\.[^.]+)\.(?:spends|regain)(?:\..+)?")


class StandingLine(NamedTuple):
    """Where a standing rule is written."""

    cause: str
    """The path of its condition, kind of item or row."""
    key: str
    """`forbids`, `modifies` or `against`."""
    selector: str
    """What it modifies: a field, a shared block or ACTION.STEP."""


class Influence(NamedTuple):
    """A standing rule, with the name and the path of the action, the step or the field that it reaches."""

    line: StandingLine
    name: str
    path: str


def standing_line(path: str) -> StandingLine | None:
    """Return the standing rule at a path, or None if the path is of anything else."""
    found = STANDING_LINE.fullmatch(path)
    return StandingLine(found[1], found[2], found[3] or "") if found else None


def spender_at(path: str) -> str:
    """Return the path of the action or block whose `spends` or `regain` a path is in, or else an empty text."""
    found = SPENDING.fullmatch(path)
    return found[1] if found else ""


def influences_on_action(action: Action) -> Iterator[Influence]:
    """Yield the standing rules that forbid an action or modify its steps."""
    for refusal in action.refusals:
        if line := standing_line(refusal.origin.path):
            yield Influence(line, action.name, action.origin.path)
    for step in all_steps(action):
        for modifier in step.modifiers:
            if line := standing_line(modifier.origin.path):
                yield Influence(line, step.name, step.origin.path)


def influences_on_field(field: Rule) -> Iterator[Influence]:
    """Yield the standing rules that add to a derived field or to an allowance."""
    for cause in field.causes:
        if line := standing_line(cause.origin.path):
            yield Influence(line, field.name, field.origin.path)


def all_influences(ruleset: Ruleset, action: Action) -> Iterator[Influence]:
    """Yield the standing rules that reach an action, and then those that add to a field that it reads."""
    yield from influences_on_action(action)
    nodes = action_nodes(action) + [input_.source.node for input_ in action.inputs if input_.source]
    seen = set()
    for node in nodes:  # The list grows as it is walked.
        for use in every(Use, node):
            if (use.sheet, use.name) not in seen and not use.name.startswith(WHENEVER):
                seen.add((use.sheet, use.name))
                rule = ruleset.rule(use.sheet, use.name)
                nodes.append(rule.value.node)
                yield from influences_on_field(rule)

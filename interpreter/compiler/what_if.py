"""Works out which outcome an action would have had if one of its rolls had come to another total.

All else stays as it fell. The later steps that hang on the roll are written into the outcomes' tests, which gives one
expression of the supposed total. What cannot be known, such as a die that only the other total would have called
for, becomes UNKNOWN, and working that out fails.
"""

from collections.abc import Sequence

from ..expressions.nodes import every, walk
from ..expressions.operators import COMPARISONS, MIRRORED
from ..expressions.tree import (
    FIRST_ROLE,
    NONE,
    ZERO,
    Const,
    DiceTerm,
    Expr,
    FieldOf,
    Has,
    IfElse,
    Junction,
    Label,
    Operation,
    Over,
    Slot,
    Use,
    adds_up,
    rolls,
    size,
    slots_read,
    substituted,
)
from ..ruleset.model.records import Action, Ruleset, Step
from ..ruleset.model.walks import step_nodes
from .ir import played

UNKNOWN = Operation("1/", (ZERO,))
LARGEST_STEP = 400
"""Operations in a step that is written into those that read it. Without a limit, a chain of them doubles each time."""
DEEPEST_FUNCTION = 8


class WhatIf:
    """The outcome of an action as an expression of the slot `supposed`, which holds a total and its natural roll."""

    def __init__(self, ruleset: Ruleset, action: Action, roll: Step, supposed: int) -> None:
        self.ruleset = ruleset
        self.action = action
        self.supposed = supposed
        self.total = Operation("part", (Slot(supposed), Const(0)))
        self.natural = Operation("part", (Slot(supposed), Const(1)))
        self.changed: dict[int, Expr] = {}
        """What each slot that hangs on the roll would have held."""
        self.is_world_unknown = False
        """Whether a step so far might have changed the world otherwise than it did."""

        place = action.steps.index(roll)
        self._suppose(roll, action.steps[:place])
        for later in range(place + 1, len(action.steps)):
            self._follow(action.steps[later], action.steps[later + 1 :])

    def outcome(self) -> Expr:
        """Return an expression for the name of the outcome."""
        name: Expr = NONE
        for outcome in reversed(self.action.outcomes):
            if outcome.when:
                name = IfElse(self._rewritten(outcome.when.node, self.is_world_unknown), Const(outcome.name), name)
            else:
                name = Const(outcome.name)
        return name

    def _suppose(self, roll: Step, earlier: Sequence[Step]) -> None:
        """Record the supposed total in place of the roll's own, and what can no longer be known with it."""
        # A step that picks from earlier dice could only have had another total if those had fallen otherwise.
        for step in [*earlier, roll] if roll.selection else [roll]:
            self.changed.update(dict.fromkeys(_slots_filled(step), UNKNOWN))
        self.changed[roll.slot] = self.total
        if roll.natural and _is_natural_plus_a_constant(roll):
            self.changed[roll.natural] = self.natural

    def _follow(self, step: Step, later: Sequence[Step]) -> None:
        """Record what a step after the roll would have given, if that could differ."""
        is_own_work_changed = self._differs(*step_nodes(step._replace(when=None, otherwise=None)))
        is_own_work_changed |= self.is_world_unknown and _may_change_the_world(step)
        if not (is_own_work_changed or self._differs(*step_nodes(step))):
            return

        # The expression is worked out after all the steps, when the world may no longer be as this one found it.
        is_world_lost = self.is_world_unknown or any(map(_may_change_the_world, [step, *later]))
        test = Junction("and", (played(step.needs), step.when.node)) if step.when else played(step.needs)
        would_run = self._rewritten(test, is_world_lost)
        did_run = self._without_the_world(test) if is_world_lost else test

        values: dict[int, Expr] = {}
        for slot in _slots_filled(step):
            if_run: Expr = UNKNOWN
            if not is_own_work_changed:
                if_run = IfElse(did_run, Slot(slot), UNKNOWN)
            elif slot == step.slot and step.value and _is_plain_value(step):
                if_run = self._rewritten(step.value.node, is_world_lost)

            if_skipped: Expr = UNKNOWN if step.selection else Const(self.action.frame[slot])
            if slot == step.slot and step.otherwise:
                if_skipped = self._rewritten(step.otherwise.node, is_world_lost)

            value = IfElse(would_run, if_run, if_skipped) if step.when or step.needs else if_run
            values[slot] = value if size(value) <= LARGEST_STEP else UNKNOWN
        self.changed.update(values)
        self.is_world_unknown |= _may_change_the_world(step)

    def _differs(self, *nodes: Expr) -> bool:
        """Return whether some expressions might have other values under the supposition."""
        if not slots_read(*nodes).isdisjoint(self.changed):
            return True
        return self.is_world_unknown and any(self._reads_the_world(part) for part in walk(*nodes))

    def _rewritten(self, node: Expr, is_world_lost: bool) -> Expr:
        """Return an expression as it would have been under the supposition."""
        if is_world_lost:
            node = self._without_the_world(node)
        return self._with_functions_opened(substituted(node, self.changed))

    def _without_the_world(self, node: Expr) -> Expr:
        return UNKNOWN if self._reads_the_world(node) else node.rebuilt(self._without_the_world)

    def _reads_the_world(self, node: object) -> bool:
        """Return whether a node itself, or a function that it calls, reads a sheet."""
        waiting = [node]
        seen = set()
        for part in waiting:
            if isinstance(part, FieldOf | Has) or (isinstance(part, Use) and part.sheet):
                return True
            if isinstance(part, Use) and part.name not in seen:
                seen.add(part.name)
                waiting.extend(walk(self.ruleset.functions[part.name].value.node))
        return False

    def _with_functions_opened(self, node: Expr, depth: int = 0) -> Expr:
        """Write out each function that is handed the total or the natural roll, to show what it compares them with."""
        is_handed_the_roll = isinstance(node, Use) and (self.total in node.args or self.natural in node.args)
        if isinstance(node, Use) and is_handed_the_roll and not node.sheet:
            body = self.ruleset.functions[node.name].value.node
            if depth == DEEPEST_FUNCTION or every(Over, body) or size(node) > LARGEST_STEP:
                return UNKNOWN
            return self._with_functions_opened(substituted(body, dict(enumerate(node.args, FIRST_ROLE))), depth + 1)
        return node.rebuilt(lambda part: self._with_functions_opened(part, depth))

    def comparisons(self, outcome: Expr) -> list[Operation] | None:
        """Return each comparison of the total or the natural roll, with that on its left.

        Return None if either is used in any other way, for then the outcome could change at any total.
        """
        bound = {self.supposed, *(loop.it for loop in every(Over, outcome))}
        found = []
        uses_found = 0
        for node in every(Operation, outcome):
            if node.name in COMPARISONS and node.args[1] in (self.total, self.natural):
                node = Operation(MIRRORED[node.name], node.args[::-1])
            if node.name in (*COMPARISONS, "in") and node.args[0] in (self.total, self.natural):
                subject, *others = node.args
                if not bound.isdisjoint(slots_read(*others)):
                    return None
                sign = "==" if node.name == "in" else node.name
                found += [Operation(sign, (subject, other)) for other in others]
                uses_found += 1
        uses = every(Slot, outcome).count(Slot(self.supposed))
        return list(dict.fromkeys(found)) if uses_found == uses else None


def _slots_filled(step: Step) -> list[int]:
    slots = [step.slot, step.natural, step.dice]
    if step.call:
        slots += [step.call.counter, *(slot for _, slot in step.call.outputs)]
    if step.selection:
        slots += [step.selection.into, step.selection.rest]
    if step.effect:
        slots += step.effect.tallies
    return [slot for slot in slots if slot]


def _may_change_the_world(step: Step) -> bool:
    return bool(step.effect or step.call or step.inserts)


def _is_plain_value(step: Step) -> bool:
    """Return whether a step is no more than its formula, and rolls nothing."""
    return bool(step.value and not (rolls(step.value.node) or step.modifiers or step.then or step.selection))


def _is_natural_plus_a_constant(roll: Step) -> bool:
    """Return whether a step's total is the same distance from its natural roll, however its dice fall."""
    if not roll.value or roll.then or roll.selection:
        return False
    modifiers = step_nodes(roll._replace(value=None, when=None, otherwise=None))
    return slots_read(*modifiers).isdisjoint({roll.natural, roll.slot}) and _only_adds_to_its_dice(roll.value.node)


def _only_adds_to_its_dice(node: Expr) -> bool:
    match node:
        case Operation("+", terms):
            return all(map(_only_adds_to_its_dice, terms))
        case IfElse(test, yes, no):
            return not rolls(test) and _only_adds_to_its_dice(yes) and _only_adds_to_its_dice(no)
        case Label(value):
            return _only_adds_to_its_dice(value)
    return adds_up(node) if isinstance(node, DiceTerm) else not rolls(node)

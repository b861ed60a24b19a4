"""Exact odds read creatures and never change them. This finds the actions for which that would matter."""

from collections.abc import Iterable

from ..expressions.tree import slots_read
from ..ruleset.footprints import Footprints
from ..ruleset.model import Action, Formula, Ruleset, Step, step_nodes


def reads_what_it_changes(ruleset: Ruleset, action: Action) -> bool:
    return _Follower(ruleset).follows(action, set())


class _Follower:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.footprints = Footprints(ruleset)
        self.calls_left = 1000

    def follows(self, action: Action, written: set[str]) -> bool:
        """`written` gains the keys that the action may change."""
        self.calls_left -= 1
        loops: set[int] = set()
        first = [*(each.source for each in action.inputs), *(each.when for each in action.refusals)]
        if self.calls_left < 0 or self._reads(first, written, loops) or self._steps(action.steps, written, loops):
            return True
        before = set(written)
        for outcome in action.outcomes:
            own = set(before)
            if self._reads([outcome.when], own, loops) or self._steps(outcome.steps, own, loops):
                return True
            written |= own
        return self._reads([each.value for each in action.results], written, loops)

    def _steps(self, steps: Iterable[Step], written: set[str], loops: set[int]) -> bool:
        for step in steps:
            if step.effect and step.effect.now:
                return True
            matters = not (step.effect or step.each or step.say)
            if matters and self._reads([Formula(node, "") for node in step_nodes(step)], written, loops):
                return True
            for _ in range((1 + (step.verb == "repeat")) * bool(step.call)):
                if step.call and self.follows(self.ruleset.action(step.call.action), written) and matters:
                    return True
            written |= set(step.effect.keys if step.effect else ())
            loops |= {step.slot} if step.each else set()
        return False

    def _reads(self, formulas: Iterable[Formula | None], written: set[str], loops: set[int]) -> bool:
        nodes = [formula.node for formula in formulas if formula]
        reads_a_loop = any(not loops.isdisjoint(slots_read(node)) for node in nodes)
        return reads_a_loop or not written.isdisjoint(self.footprints.read_by(nodes))

"""Tells a trace what decided an action: the steps that its answer hangs on, and what else settled its outcome.

A test stops at the part that decides it, so the last parts to be worked out are the reason.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile

from ..expressions.operators import COMPARISONS
from ..expressions.tree import Expr, Junction, Noted, Operation, Slot, slots_read
from ..expressions.types import Value
from ..ruleset.model.records import Action
from ..ruleset.model.walks import all_steps
from ..ruleset.names.values import shown
from ..runtime.records import CallRecord, Plain, StepRecord
from ..runtime.run import Run, Weighed
from .ir import Note
from .targets import Reached


class Reasons:
    def __init__(self, action: Action) -> None:
        self.action = action
        steps = all_steps(action) if action.kind == "action" else []
        # A table is lowered a row at a time, so reading all its rows here would take the square of their number.
        outcomes = action.outcomes if steps else ()
        self.names = {step.slot: step.name for step in steps if step.value or step.call}
        self.names |= {slot: step.name for step in steps if step.call for _, slot in step.call.outputs}
        self.pools = {step.dice: step.name for step in steps if step.dice}
        self.names |= self.pools
        self.sources = {step.origin.path: slots_read(step.value.node) for step in steps if step.value and not step.dice}
        tested = slots_read(*(each.when.node for each in outcomes if each.when))
        unseen = {each.slot: each.name for each in action.inputs}
        unseen |= {step.natural: f"natural({step.name})" for step in steps if step.natural}
        self.unseen = {slot: name for slot, name in unseen.items() if slot in tested.union(*self.sources.values())}
        """What rules read that has no line of its own."""

    def weighed(self, test: Expr, place: int) -> Expr:
        match test:
            case Noted():
                return test.but(value=self.weighed(test.value, place))
            case Junction() | Operation("not"):
                return test.rebuilt(lambda part: self.weighed(part, place))
        return Noted("", test, partial(_weigh, place, slots_read(test))) if self.names else test

    def notes(self, slot: int, reached: int) -> tuple[tuple[Note, ...], tuple[Note, ...]]:
        """For before the outcomes, and for after the action's record has been made."""
        closing = Note(self._close, tuple(map(Slot, (slot, reached, *self.unseen))))
        return ((Note(_begin, slot=slot),), (closing,)) if self.names else ((), ())

    def _close(self, run: Run, weighed: list[Weighed], reached: Reached, *values: Value) -> None:
        call = run.trace[-1]
        assert call["kind"] == "call"
        known = dict(zip(self.unseen.values(), map(shown, values), strict=True))
        known |= {each["name"]: each["value"] for each in call["trace"] if each["kind"] == "step"}
        named = self._named(known)
        last = [*takewhile(lambda each: each[::2] == weighed[-1][::2], reversed(weighed))]
        is_fallback = any(each["kind"] == "outcome" and not each["when"] for each in call["trace"])
        wanted = {slot for _, slots, _ in (weighed if is_fallback else last) for slot in slots}
        reported = slots_read(
            *(each.value.node for each in self.action.results if each.name in (*call["headline"], "total"))
        )
        goals = {each["name"]: _reaches_goal(each) for each in call["trace"] if each["kind"] == "step"}
        wanted |= reported
        for entry in reversed(call["trace"]):
            if (entry["kind"] == "step" or entry["kind"] == "call") and entry["name"] in map(self.names.get, wanted):
                made_from, value = named(sources := self.sources.get(entry["rule"], set())), entry.get("value")
                is_copy = [*made_from.values()] == [value] and entry["name"] not in map(self.names.get, reported)
                if not any(
                    value is not None and goals.get(name) is value for name in made_from
                ):  # "needs" has said it.
                    wanted |= sources
                    entry.update({} if is_copy else {"decides": made_from})
        if last and (
            because := named(self._unshown(call, {slot for _, slots, _ in last for slot in slots}, last[0][2], reached))
        ):
            next(each for each in call["trace"] if each["kind"] == "outcome")["because"] = because

    def _named(self, known: Mapping[str, Plain]) -> Callable[[Iterable[int]], dict[str, Plain]]:
        names = {slot: name for slot, name in (self.names | self.unseen).items() if slot not in self.pools}
        return lambda slots: {name: known[name] for slot in sorted(slots) if (name := names.get(slot, "")) in known}

    def _unshown(self, call: CallRecord, slots: set[int], held: bool, reached: Reached) -> set[int]:
        """Of the slots that settled the outcome, those to be told because the steps would mislead without them."""
        steps = [each for each in call["trace"] if each["kind"] == "step"]
        if not any(each["kind"] == "outcome" for each in call["trace"]):
            return set()
        if slots.isdisjoint(self.names):
            return slots if any(isinstance(part, dict) for step in steps for part in step["roll"]) else set()
        # One function may weigh both the total and the natural roll.
        overruled = {f"natural({name})" for name, has_passed in reached.items() if has_passed != held}
        return {slot for slot in slots if self.unseen.get(slot) in overruled}


def _reaches_goal(step: StepRecord) -> bool | None:
    goal, value = step.get("needs"), step["value"]
    if goal and isinstance(value, int) and isinstance(goal["value"], int):
        return COMPARISONS[goal["compare"]](value, goal["value"])
    return None


def _begin(run: Run) -> list[Weighed]:
    run.weighed = []
    return run.weighed


def _weigh(place: int, slots: set[int], run: Run, held: bool) -> None:
    run.weighed.append((place, slots, held))

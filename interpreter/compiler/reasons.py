"""Tells a trace what decided an action: the steps that its answer hangs on, and what else settled its outcome.

A test stops at the part that decides it, so the last parts to be worked out are the reason.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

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

Naming = Callable[[Iterable[int]], dict[str, Plain]]


class Reasons:
    """Makes the notes that mark what decided one action. Tables and events get none."""

    def __init__(self, action: Action) -> None:
        self.action = action
        steps = all_steps(action) if action.kind == "action" else []
        # A table is lowered a row at a time, so reading all its rows here would take the square of their number.
        outcomes = action.outcomes if steps else ()
        self.names = {step.slot: step.name for step in steps if step.value or step.call}
        self.names |= {slot: step.name for step in steps if step.call for _, slot in step.call.outputs}
        self.pools = {step.dice: step.name for step in steps if step.dice}
        self.names |= self.pools
        """The name of the step that fills each slot."""
        self.sources = {step.origin.path: slots_read(step.value.node) for step in steps if step.value and not step.dice}
        """The slots that each step reads, by the step's path."""
        tested = slots_read(*(outcome.when.node for outcome in outcomes if outcome.when))
        unseen = {input_.slot: input_.name for input_ in action.inputs}
        unseen |= {step.natural: f"natural({step.name})" for step in steps if step.natural}
        self.unseen = {slot: name for slot, name in unseen.items() if slot in tested.union(*self.sources.values())}
        """The names of the inputs and natural rolls that rules read, which have no line of their own in a trace."""

    def weighed(self, test: Expr, place: int) -> Expr:
        """Return the test of the outcome at `place`, with a note of each part of it that is worked out."""
        match test:
            case Noted():
                return test.but(value=self.weighed(test.value, place))
            case Junction() | Operation("not"):
                return test.rebuilt(lambda part: self.weighed(part, place))
        return Noted("", test, partial(_weigh, place, slots_read(test))) if self.names else test

    def notes(self, slot: int, reached: int) -> tuple[tuple[Note, ...], tuple[Note, ...]]:
        """Return the notes for before the outcomes, and those for after the action's record has been made."""
        closing = Note(self._close, tuple(map(Slot, (slot, reached, *self.unseen))))
        return ((Note(_begin, slot=slot),), (closing,)) if self.names else ((), ())

    def _close(self, run: Run, weighed: list[Weighed], reached: Reached, *values: Value) -> None:
        """Add the reasons to the record of the action that has just ended. `values` are those of `self.unseen`."""
        call = run.trace[-1]
        assert call["kind"] == "call"
        known = dict(zip(self.unseen.values(), map(shown, values), strict=True))
        known |= {entry["name"]: entry["value"] for entry in call["trace"] if entry["kind"] == "step"}
        named = self._named(known)
        deciding = _deciding_parts(weighed)
        is_fallback = any(entry["kind"] == "outcome" and not entry["when"] for entry in call["trace"])
        self._mark_deciding_steps(call, _slots_weighed(weighed if is_fallback else deciding), named)
        if deciding:
            _, _, held = deciding[0]
            if because := named(self._unshown(call, _slots_weighed(deciding), held, reached)):
                outcome = next(entry for entry in call["trace"] if entry["kind"] == "outcome")
                outcome["because"] = because

    def _mark_deciding_steps(self, call: CallRecord, tested: set[int], named: Naming) -> None:
        """Mark the steps that the `tested` slots and the reported results hang on, with what each was made from."""
        reported = slots_read(
            *(result.value.node for result in self.action.results if result.name in (*call["headline"], "total"))
        )
        goals = {entry["name"]: _reaches_goal(entry) for entry in call["trace"] if entry["kind"] == "step"}
        wanted = tested | reported
        for entry in reversed(call["trace"]):
            if (entry["kind"] == "step" or entry["kind"] == "call") and entry["name"] in map(self.names.get, wanted):
                sources = self.sources.get(entry["rule"], set())
                made_from = named(sources)
                value = entry.get("value")
                if value is not None and any(goals.get(name) is value for name in made_from):
                    continue  # The roll's target has said it.
                wanted |= sources
                is_copy = [*made_from.values()] == [value] and entry["name"] not in map(self.names.get, reported)
                if not is_copy:
                    entry["decides"] = made_from

    def _named(self, known: Mapping[str, Plain]) -> Naming:
        """Return a function that gives the names and `known` values of some slots. Pools of dice are left out."""
        names = {slot: name for slot, name in (self.names | self.unseen).items() if slot not in self.pools}

        def named(slots: Iterable[int]) -> dict[str, Plain]:
            wanted = (names.get(slot, "") for slot in sorted(slots))
            return {name: known[name] for name in wanted if name in known}

        return named

    def _unshown(self, call: CallRecord, slots: set[int], held: bool, reached: Reached) -> set[int]:
        """Return those of the slots that settled the outcome without which the steps would mislead."""
        steps = [entry for entry in call["trace"] if entry["kind"] == "step"]
        if not any(entry["kind"] == "outcome" for entry in call["trace"]):
            return set()
        if slots.isdisjoint(self.names):
            return slots if any(isinstance(part, dict) for step in steps for part in step["roll"]) else set()
        # One function may weigh both the total and the natural roll.
        overruled = {f"natural({name})" for name, has_passed in reached.items() if has_passed != held}
        return {slot for slot in slots if self.unseen.get(slot) in overruled}


def _deciding_parts(weighed: list[Weighed]) -> list[Weighed]:
    """Return the last parts to be worked out, as far back as they are of one outcome's test and came out alike."""
    if not weighed:
        return []
    last_place, _, last_held = weighed[-1]
    deciding = []
    for part in reversed(weighed):
        place, _, held = part
        if place != last_place or held != last_held:
            break
        deciding.append(part)
    return deciding


def _slots_weighed(parts: list[Weighed]) -> set[int]:
    return {slot for _, slots, _ in parts for slot in slots}


def _reaches_goal(step: StepRecord) -> bool | None:
    """Return whether a step met its target, or None if it has none in whole numbers."""
    goal = step.get("needs")
    value = step["value"]
    if goal and isinstance(value, int) and isinstance(goal["value"], int):
        return COMPARISONS[goal["compare"]](value, goal["value"])
    return None


def _begin(run: Run) -> list[Weighed]:
    run.weighed = []
    return run.weighed


def _weigh(place: int, slots: set[int], run: Run, held: bool) -> None:
    run.weighed.append((place, slots, held))

"""The one filter between the log and the players. It copies what is marked as seen, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..messages import Json
from ..runtime.records import CallRecord, ModifierRecord, Record, StepRecord, calls_in, was_cut_short
from .records import CommandRecord, SeenModifier, SeenRoll, SeenStep

CHANGE_KEYS = ("kind", "name", "added", "removed", "condition", "field", "before", "after")


def seen_rolls(record: CommandRecord) -> list[SeenRoll]:
    """Return what the players may see of the actions and rolls of a record."""
    rolls = record.get("shown") or list(rolls_in(record["trace"]))
    if "by" in record and record["command"] == "roll":
        return [roll | {"who": {"actor": record["by"]}} for roll in rolls]
    return rolls


def seen_changes(record: CommandRecord, character: str | None) -> list[Json]:
    """Return the changes to one character, and to their items, that their player may see."""
    changes: list[Any] = [change for change in record["changes"] if character and change.get("seen_by") == character]
    return [{key: change[key] for key in CHANGE_KEYS if key in change} for change in changes]


def rolls_in(trace: Sequence[Record]) -> Iterator[SeenRoll]:
    for call in calls_in(trace):
        if call.get("of") == "event":
            yield from (roll for roll in rolls_in(call["trace"]) if roll["steps"])
        elif "seen" in call:
            roll: SeenRoll = {
                "action": call.get("action"),
                "rule": call.get("rule"),
                "who": dict(call["who"]),
                "outcome": call["outcome"] if call["seen"]["outcome"] else None,
                "results": {name: call["results"][name] for name in call["seen"]["results"]},
                "steps": list(_steps(call, call)),
                "text": None,
            }
            if was_cut_short(call) and call["seen"]["outcome"]:
                roll["cut_short"] = True
            yield roll


def _steps(call: CallRecord, outermost: CallRecord) -> Iterator[SeenStep]:
    """Yield the seen rolls of a call and of the calls inside it."""
    for record in call["trace"]:
        if record["kind"] == "call" and "seen" in record:
            for step in _steps(record, outermost):
                yield step | {"via": record["step"]} if call is outermost and "step" in record else step
        elif record["kind"] == "step" and "seen" in record:
            yield _step(record, call, outermost)


def _step(step: StepRecord, call: CallRecord, outermost: CallRecord) -> SeenStep:
    roller = next(iter(call["who"].values()), None)
    is_named_by_its_action = call is not outermost and step["name"] == "total"
    return {
        "name": call["action"] if is_named_by_its_action else step["name"],
        "rule": call["rule"] if is_named_by_its_action else step["rule"],
        "who": None if roller == next(iter(outermost["who"].values()), None) else roller,
        "roll": step["roll"],
        "modifiers": _modifiers(step["modifiers"]),
        "sum": step["sum"] if step["seen"] == "sum" else None,
        "then": _modifiers(step["then"]),
        "pool": step.get("pool", False),
    }


def _modifiers(modifiers: Sequence[ModifierRecord]) -> list[SeenModifier]:
    return [_modifier(modifier) for modifier in modifiers if modifier["applied"] and modifier.get("seen")]


def _modifier(modifier: ModifierRecord) -> SeenModifier:
    seen: SeenModifier = {"name": modifier["name"], "rule": modifier["rule"], "value": modifier["value"]}
    if "roll" in modifier:
        seen["roll"] = modifier["roll"]
    return seen

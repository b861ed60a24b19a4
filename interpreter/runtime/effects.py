"""What rules do to the state, other than store a value."""

from collections.abc import Mapping, Sequence

from ..expressions.types import Span, Value
from .run import Run
from .state import ConditionKey, Finished, Thing


def make(
    run: Run, owner: Thing, key: str, kind: str, usual: Mapping[str, Value], names: Sequence[str], *values: Value
) -> None:
    """Put a new item into its owner's list `key`. It has its kind's `usual` fields, and `values` for the `names`."""
    run.state.make(owner, key, kind, {**usual, **dict(zip(names, values, strict=True))})


def summon(run: Run, side: Thing, name: str, number: int | None, names: Sequence[str], *values: Value) -> None:
    """Bring in creatures of the bestiary, with `values` for the fields in `names`."""
    run.summon(name, side if side.kind == "side" else None, number, dict(zip(names, values, strict=True)))


def move(run: Run, thing: Thing, holder: Thing | None) -> None:
    """Put a creature on another side, or hand an item to another creature. With no holder, nothing happens."""
    if holder is not None:
        run.move(thing, holder)


def discard(run: Run, item: Thing) -> None:
    run.state.discard(item)


def wait(run: Run, span: Span, now: bool) -> tuple[int, int]:
    """Let a span pass, now or after the action. Return the rounds that passed, and those left if it was stopped."""
    return run.wait(span, now)


def finish(run: Run, action: str, roles: int, *values: Value) -> None:
    """Note that an action has ended, for the events that come after it. `values` are its cast, then its ending."""
    run.state.pending.append(Finished(action, values[:roles], values[roles:]))


def given_by(key: ConditionKey, giver: Thing) -> ConditionKey:
    """Return the key of a condition that is kept for one giver."""
    return ConditionKey.of(key.name, giver.id)


def has_from(bearer: Thing, key: ConditionKey, giver: Thing | None) -> bool:
    """Return whether a thing has a condition from that giver, or from nobody."""
    return key in bearer.values or (giver is not None and given_by(key, giver) in bearer.values)

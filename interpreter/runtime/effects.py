"""What rules do to the state, other than store a value."""

from collections.abc import Mapping, Sequence

from ..expressions.types import Span, Value
from .run import Run
from .state import ConditionKey, Finished, Thing


def make(
    run: Run, owner: Thing, key: str, kind: str, usual: Mapping[str, Value], names: Sequence[str], *values: Value
) -> None:
    run.state.make(owner, key, kind, {**usual, **dict(zip(names, values, strict=True))})


def summon(run: Run, side: Thing, name: str, number: int | None, names: Sequence[str], *values: Value) -> None:
    run.summon(name, side if side.kind == "side" else None, number, dict(zip(names, values, strict=True)))


def discard(run: Run, item: Thing) -> None:
    run.state.discard(item)


def wait(run: Run, span: Span, now: bool) -> tuple[int, int]:
    return run.wait(span, now)


def finish(run: Run, action: str, roles: int, *values: Value) -> None:
    run.state.pending.append(Finished(action, values[:roles], values[roles:]))


def given_by(key: ConditionKey, giver: Thing) -> ConditionKey:
    return ConditionKey.of(key.name, giver.id)


def has_from(bearer: Thing, key: ConditionKey, giver: Thing | None) -> bool:
    return key in bearer.values or (giver is not None and given_by(key, giver) in bearer.values)

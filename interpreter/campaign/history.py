"""The log: what it keeps of a command, undo and redo, and the way back to before the last action."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ..messages import BadCall, Json, M
from ..rolling.run import FUDGE, Run
from .store import Rows, Store, patched


def latest(store: Store, count: int) -> list[Json]:
    entries = list(islice(store.latest(), count))[::-1]
    return [{"number": each.number, "at": each.at, "line": each.line, **public(each.reply)} for each in entries]


def public(reply: Json) -> Json:
    """`call` is kept only for `amend`."""
    return {key: value for key, value in reply.items() if key != "call"}


def abridged(entry: Json) -> Json:
    """The log keeps what happened, and not the modifiers and steps that did not."""
    if entry["kind"] == "step":
        return entry | {key: [each for each in entry[key] if each["applied"]] for key in ("modifiers", "then")}
    inner = [abridged(each) for each in entry.get("trace", ()) if each["kind"] != "skipped"]
    return entry | {"trace": inner} if "trace" in entry else entry


def turn_over(store: Store, count: int, redo: bool) -> list[Json]:
    lines: list[Json] = []
    while len(lines) < count and (entry := next(store.undone() if redo else store.latest(), None)):
        store.turn_over(entry)
        lines.append({"number": entry.number, "line": entry.line})
    if not lines:
        raise BadCall(M("there is nothing to redo") if redo else M("there is nothing to undo"))
    return lines


def before_last_action(store: Store, present: Rows) -> tuple[Rows, Json]:
    """The state before it and any amendments of it, under the present rules; and its latest reply."""
    rows, last = present, None
    for entry in store.latest():
        call = entry.reply.get("call")
        if not call and set(entry.patch) - {"rules"}:
            break
        rows, last = patched(rows, entry.patch, 0), last or (entry.reply if call else None)
        if last and call and not call["amends"]:
            return rows | {"rules": present["rules"]}, last
    raise BadCall(M("the last command was not an action, so there is nothing to amend"), M("`undo` takes it back"))


class SameDice(Run):
    """Gives each die the face that a die of its size had before, so a miss that becomes a hit shifts nothing."""

    def __init__(self, fresh: Run, dice: Iterable[Json]) -> None:
        vars(self).update(vars(fresh))
        self.earlier: dict[Any, deque[Json]] = {}
        for die in dice:
            self.earlier.setdefault(die["sides"], deque()).append(die)

    def spare(self) -> list[Json]:
        return [die for dice in self.earlier.values() for die in dice]

    def _again(self, sides: Any) -> int:
        face: int = self.earlier[sides].popleft()["face"]
        self.append((sides, face, True))
        return face

    def roll(self, sides: int) -> int:
        return self._again(sides) if self.earlier.get(sides) else super().roll(sides)

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def roll_fudge(self) -> int:
        return self._again(FUDGE) if self.earlier.get(FUDGE) else super().roll_fudge()

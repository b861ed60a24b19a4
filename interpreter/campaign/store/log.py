"""The log: what it keeps of a command, undo and redo, and the way back to before the last action."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from ...expressions.types import OwnDie
from ...messages import BadCall, Json, M
from ...runtime.run import Run
from .database import CampaignStore
from .patches import AFTER, Rows, patched, restored

TURN = "turn"
"""The row with the order of the fight as it was last shown. A logged reply points to it, rather than repeat it."""
SEALED = "sealed"
"""Marks the reply of an entry that cannot be undone, since a repair found a gap in the log after it."""
NO_DICE: Json = {"dice": [], "unused": [], "call": {"spare": []}}
"""Stands for the action that is amended, if all its dice are replaced."""


def latest(store: CampaignStore, count: int) -> list[Json]:
    return [*islice(backwards(store), count)][::-1]


def backwards(store: CampaignStore) -> Iterator[Json]:
    """The entries that stand, newest first."""
    turn, amendment = store.row(TURN), None
    for each in store.latest():
        entry = {"number": each.number, "at": each.at, "line": each.line, **public(each.reply)}
        if entry.get("fight") is True:
            entry["fight"] = _shown_turn(turn or {})
        if call := each.reply.get("call"):
            entry["amended_by"], amendment = amendment, each.number if call["amends"] else None
        turn = restored(each.patch[TURN][0], turn) if TURN in each.patch else turn
        yield entry


def turn_row(turn: Json) -> Json:
    """The states stand apart, since they change at every go and the rest seldom does."""
    order = [{key: value for key, value in go.items() if key != "state"} for go in turn["order"]]
    return turn | {"order": order, "states": [go["state"] for go in turn["order"]]}


def _shown_turn(row: Json) -> Json:
    order = [go | {"state": state} for go, state in zip(row["order"], row["states"], strict=True)]
    return {key: value for key, value in row.items() if key != "states"} | {"order": order}


def public(reply: Json) -> Json:
    """`call` is kept only for `amend`."""
    return {key: value for key, value in reply.items() if key != "call"}


def abridged(entry: Json) -> Json:
    """The log keeps what happened, and not the modifiers and steps that did not."""
    if entry["kind"] == "step":
        return entry | {key: [each for each in entry[key] if each["applied"]] for key in ("modifiers", "then")}
    inner = [abridged(each) for each in entry.get("trace", ()) if each["kind"] != "skipped"]
    return entry | {"trace": inner} if "trace" in entry else entry


def last_serial(store: CampaignStore, present: Rows) -> int:
    """Return the highest number that an id has had, counting the entries that are undone.

    Every command starts from it and stores it, so it is not lost when those entries are dropped.
    """
    worlds = (entry.patch["world"][AFTER] for entry in store.undone(newest_first=True) if "world" in entry.patch)
    last_undone = next(worlds, None) or present["world"]
    return max(int(present["world"]["serial"]), int(last_undone["serial"]), store.spent_serial())


def turn_over(store: CampaignStore, count: int, redo: bool) -> list[Json]:
    lines: list[Json] = []
    while len(lines) < count and (entry := next(store.undone() if redo else store.latest(), None)):
        if SEALED in entry.reply:
            if lines:
                break
            raise BadCall(M("undo stops here, since the file was repaired and part of its log was lost"))
        store.turn_over(entry)
        lines.append({"number": entry.number, "line": entry.line})
    if not lines:
        raise BadCall(M("there is nothing to redo") if redo else M("there is nothing to undo"))
    return lines


def before_last_action(store: CampaignStore, present: Rows) -> tuple[Rows, Json]:
    """The state before it and any amendments of it, under the present rules; and its latest reply."""
    rows, last = present, None
    for entry in store.latest():
        call = entry.reply.get("call")
        if not call and set(entry.patch) - {"rules", TURN}:
            break
        rows, last = patched(rows, entry.patch, 0), last or (entry.reply if call else None)
        if last and call and not call["amends"]:
            return rows | {"rules": present["rules"]}, last
    raise BadCall(M("the last command was not an action, so there is nothing to amend"), M("`undo` takes it back"))


def purposes_of(run: Run) -> list[str]:
    """The rule that each die was rolled for."""
    starts, rule = run.purposes or {}, ""
    return [rule := starts.get(place, rule) for place in range(len(run))]


def taker_of(purpose: str) -> str:
    return purpose[: purpose.find("|") + 1]


class SameDice(Run):
    """Gives each die the face that it had before in the same roll, so a roll that comes or goes shifts nothing."""

    def __init__(self, fresh: Run, last: Json, corrects: bool) -> None:
        """New faces are for the rolls that are new or, if it `corrects`, in place of the first ones of last time."""
        vars(self).update(vars(fresh))
        self.corrections = len(self.faces or ()) if corrects else 0
        unused = last["unused"][max(0, self.corrections - len(last["dice"])) :]
        self.faces = deque([*(self.faces or ()), *unused])
        self.knows_takers = "takers" in last["call"]
        self.earlier: dict[tuple[str, Any], deque[Json]] = {}
        dice = [die | {"for": rule} for die, rule in zip_longest(last["dice"], last["call"].get("purposes", ()))]
        for die in dice[self.corrections :] + last["call"]["spare"]:
            self.earlier.setdefault((die.get("for") or "", die["sides"]), deque()).append(die)

    def spare(self) -> list[Json]:
        return [die for dice in self.earlier.values() for die in dice]

    def _earlier(self, sides: Any) -> deque[Json] | None:
        """A die with no known purpose, as in a log of format 1, serves any roll."""
        if len(self) < self.corrections:
            return None
        purpose = next(reversed((self.purposes or {}).values()), "")
        purpose = purpose if self.knows_takers else purpose.removeprefix(self.taker)
        found = (self.earlier.get((each, sides)) for each in (purpose, purpose.partition("@")[0], ""))
        return next(filter(None, found), None)

    def _again(self, dice: deque[Json]) -> int:
        die = dice.popleft()
        self.append((die["sides"], die["face"], True))
        return int(die["face"])

    def roll(self, sides: int) -> int:
        return self._again(dice) if (dice := self._earlier(sides)) else super().roll(sides)

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def roll_own(self, die: OwnDie) -> int:
        if dice := self._earlier(die.name):
            return self._again(dice)
        return super().roll_own(die)

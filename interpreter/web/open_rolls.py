"""The rolls that players may see. A part of one is shown only if its rule cannot have read a foe."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..campaign import history
from ..campaign.session import Session
from ..expressions.nodes import walk
from ..expressions.tree import FIRST_ROLE, Expr, FieldOf, Slot, Use, slots_read
from ..messages import Json, M
from ..ruleset.model import Action, all_steps, step_nodes
from ..runtime.state import HIDDEN
from .wording import ScreenWriter, capitalised

MOST_ROLLS, MOST_LOOKED_BACK = 8, 60


class OpenRoll(NamedTuple):
    number: int
    """Counted back from the latest."""
    title: str
    outcome: str
    rows: list[tuple[str, str]]


class Taint:
    """The slots of an action that may hold a foe's number, or one that the referee gave."""

    def __init__(self, action: Action, ours: Collection[str], is_called: bool) -> None:
        self.roles = {slot for slot, role in enumerate(action.roles, FIRST_ROLE) if role in ours}
        self.slots = {*range(FIRST_ROLE, FIRST_ROLE + len(action.roles))} - self.roles
        for each in action.inputs:
            is_own = each.source and not is_called and FIRST_ROLE in self.roles and self.is_clean(each.source.node)
            if not is_own and (each.source or each.type.kind not in ("flag", "choice")):
                self.slots.add(each.slot)
        for step in all_steps(action):
            if step.call or not all(map(self.is_clean, step_nodes(step))):
                outputs = [slot for _, slot in step.call.outputs] if step.call else []
                picked = [step.selection.into, step.selection.rest] if step.selection else []
                self.slots.update(filter(None, [step.slot, step.natural, step.dice, *outputs, *picked]))

    def is_clean(self, node: Expr, but: int = -1) -> bool:
        owners = (
            each.owner if isinstance(each, FieldOf) else each.args[0]
            for each in walk(node)
            if isinstance(each, FieldOf | Use) and each.sheet == "creature"
        )
        is_ours = all(isinstance(each, Slot) and each.number in self.roles for each in owners)
        return is_ours and not (slots_read(node) - {but}) & self.slots


class OpenRolls:
    def __init__(self, session: Session, writer: ScreenWriter, seen: Collection[str], ours: Collection[str]) -> None:
        """By name: who is `seen` now, and which of those are the players'."""
        self.session, self.writer, self.seen, self.ours = session, writer, set(seen), set(ours)
        self.has_same_rules = session.edition.digest == session.rows["rules"]["digest"]

    def latest(self) -> list[OpenRoll]:
        return [each._replace(number=place) for place, each in enumerate(islice(self._backwards(), MOST_ROLLS))]

    def _backwards(self) -> Iterator[OpenRoll]:
        """Before someone came, was renamed or was revealed, their name may have been a secret's."""
        store = self.session.store
        for entry, stored in islice(zip(history.backwards(store), store.latest(), strict=True), MOST_LOOKED_BACK):
            if not (entry.get("amended_by") or entry.get("secret")):
                calls = (each for each in entry["trace"] if each["kind"] == "call" and not _has_secret(each))
                yield from reversed([roll for each in calls for roll in self._rolls(each, is_called=False)])
            for before, after in stored.patch.values():
                old, new = ((each or {}).get("values", {}) for each in (before, after))
                if old.get("name") != new.get("name") or HIDDEN in old:
                    self.seen.discard(new.get("name"))
            self.has_same_rules &= "rules" not in stored.patch

    def _rolls(self, call: Json, is_called: bool) -> Iterator[OpenRoll]:
        names = [*call["who"].values(), *filter(None, [call.get("subject")])]
        if call.get("of") == "input" or call.get("name") == "order" or not all(map(self._is_seen, names)):
            return
        if steps := [
            each for each in call["trace"] if each["kind"] == "step" and any(isinstance(p, dict) for p in each["roll"])
        ]:
            yield from self._roll(call, steps, is_called)
        for inner in (each for each in call["trace"] if each["kind"] == "call"):
            yield from self._rolls(inner, is_called=True)

    def _is_seen(self, names: str) -> bool:
        return names in self.seen or self.seen.issuperset(names.split(", "))

    def _roll(self, call: Json, steps: Sequence[Any], is_called: bool) -> Iterator[OpenRoll]:
        writer, action = self.writer, self.session.program.ruleset.actions.get(call.get("action", ""))
        if "rule" not in call:
            yield OpenRoll(0, writer.say(M("Dice")), "", [("", writer.working(each)) for each in steps])
        elif call.get("of") == "action":
            ours = [role for role, name in call["who"].items() if name in self.ours]
            taint = Taint(action, ours, is_called) if action and self.has_same_rules else None
            rows = [row for each in steps if action and taint for row in self._rows(each, action, taint)]
            who = " → ".join(map(writer.name, call["who"].values()))
            title = capitalised(", ".join(filter(None, [who, writer.label(call["action"], call["rule"])])))
            outcome = call["outcome"] and writer.label(call["outcome"], f"{call['rule']}.outcomes.{call['outcome']}")
            yield OpenRoll(0, title, outcome or "", rows)

    def _rows(self, record: Any, action: Action, taint: Taint) -> Iterator[tuple[str, str]]:
        step = next((each for each in all_steps(action) if each.origin.path == record["rule"]), None)
        if not (step and step.value and step.verb == "roll" and taint.is_clean(step.value.node)):
            return
        clean = {each.origin.path for each in step.modifiers if taint.is_clean(each.value.node)}
        clean |= {each.origin.path for each in step.then if taint.is_clean(each.value.node, but=step.slot)}
        parts = {key: [each | {"house": False} for each in record[key]] for key in ("modifiers", "then")}
        is_whole = FIRST_ROLE in taint.roles and all(each["rule"] in clean for some in parts.values() for each in some)
        shown: Any = {key: record[key] for key in ("name", "rule", "roll", "sum", "pool") if key in record}
        text = self.writer.working(shown | parts | {"house": False}) if is_whole else self.writer.dice_in(shown)
        yield self.writer.label(record["name"], record["rule"]), text


def _has_secret(record: Json) -> bool:
    return bool(record.get("secret")) or record.get("of") == "table" or any(map(_has_secret, record.get("trace", ())))

"""The rolls that players may see. A part of one is shown only if its rule cannot have read a foe."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ...campaign.session import Session
from ...campaign.store import log
from ...expressions.nodes import walk
from ...expressions.tree import FIRST_ROLE, Expr, FieldOf, Slot, Use, rolls, slots_read
from ...messages import Json, M
from ...report.writer import capitalised
from ...ruleset.model.records import Action, Rule, Ruleset
from ...ruleset.model.walks import all_steps, step_nodes
from ...runtime.state import HIDDEN
from ..server.wording import ScreenWriter

MOST_ROLLS, MOST_LOOKED_BACK = 8, 60
WORDS = ("flag", "choice")


class OpenRoll(NamedTuple):
    number: int
    """Counted back from the latest."""
    title: str
    outcome: str
    rows: list[tuple[str, str]]


class Taint:
    """The slots of an action that may hold a foe's number, or one that was given to it."""

    def __init__(self, ruleset: Ruleset, action: Action, ours: Collection[str], given: Collection[str]) -> None:
        self.ruleset, self.roles = ruleset, {slot for slot, role in enumerate(action.roles, FIRST_ROLE) if role in ours}
        self.slots = {*range(FIRST_ROLE, FIRST_ROLE + len(action.roles))} - self.roles
        for each in action.inputs:
            is_theirs = each.source and not (FIRST_ROLE in self.roles and self.is_clean(each.source.node))
            if is_theirs or (each.name in given and each.type.kind not in WORDS):
                self.slots.add(each.slot)
        for step in all_steps(action):
            # That dice were rolled is there to be seen, whatever it was that called for them.
            is_seen = step.verb == "roll" and step.value and rolls(step.value.node)
            if step.call or not all(map(self.is_clean, step_nodes(step._replace(when=None) if is_seen else step))):
                outputs = [slot for _, slot in step.call.outputs] if step.call else []
                picked = [step.selection.into, step.selection.rest] if step.selection else []
                self.slots.update(filter(None, [step.slot, step.natural, step.dice, *outputs, *picked]))

    def is_clean(self, node: Expr, but: int = -1) -> bool:
        return not (slots_read(node) - {but}) & self.slots and self._stays_at_home(node, self.roles)

    def _stays_at_home(self, node: Expr, own: Collection[int]) -> bool:
        """Whether every number that it reads is on one of some creatures, or on an item."""
        for each in (each for each in walk(node) if isinstance(each, FieldOf | Use)):
            sheet = self.ruleset.sheets.get(each.sheet)
            rule = (sheet.fields.get(each.name) if sheet else None) or self.ruleset.rule(each.sheet, each.name)
            if rule.type.kind in WORDS:
                continue
            owner = each.owner if isinstance(each, FieldOf) else each.args[0] if sheet else None
            is_own = each.sheet == "creature" and isinstance(owner, Slot) and owner.number in own
            if each.sheet not in ("", "item") and not is_own:
                return False
            if (
                isinstance(each, Use)
                and isinstance(rule, Rule)
                and not self._stays_at_home(rule.value.node, [FIRST_ROLE] * is_own)
            ):
                return False
        return True


class VisibleRolls:
    def __init__(self, session: Session, writer: ScreenWriter, seen: Collection[str], ours: Collection[str]) -> None:
        """By name: who is `seen` now, and which of those are the players'."""
        self.session, self.writer, self.seen, self.ours = session, writer, set(seen), set(ours)
        self.ruleset = session.program.ruleset
        self.has_same_rules = session.edition.digest == session.rows["rules"]["digest"]

    def latest(self) -> list[OpenRoll]:
        return [each._replace(number=place) for place, each in enumerate(islice(self._backwards(), MOST_ROLLS))]

    def _backwards(self) -> Iterator[OpenRoll]:
        """Before someone came, was renamed or was revealed, their name may have been a secret's."""
        store = self.session.store
        for entry, stored in islice(zip(log.backwards(store), store.latest(), strict=True), MOST_LOOKED_BACK):
            if not (entry.get("amended_by") or entry.get("secret")):
                calls = (each for each in entry["trace"] if each["kind"] == "call" and not _has_secret(each))
                typed = stored.reply.get("call", {})
                given = {*typed.get("inputs", ()), *typed.get("added", ())}
                yield from reversed([roll for each in calls for roll in self._rolls(each, given)])
            for before, after in stored.patch.values():
                self._turn_back(before or {}, after or {})
            self.has_same_rules &= "rules" not in stored.patch

    def _turn_back(self, before: Json, after: Json) -> None:
        was, now = (each.get("values", {}).get("name") for each in (before, after))
        is_hidden, is_ours = HIDDEN in before.get("values", ()), now in self.ours
        if was != now or is_hidden:
            self.seen.discard(now)
            self.ours.discard(now)
            if before.get("kind") == "creature" and not is_hidden:
                self.seen.add(was)
                (self.ours.add if is_ours else self.ours.discard)(was)

    def _rolls(self, call: Json, given: Collection[str] | None) -> Iterator[OpenRoll]:
        """`given` are the inputs that were typed. An action that another calls may have been given any."""
        names = [*call["who"].values(), *filter(None, [call.get("subject")])]
        if call.get("of") == "input" or call.get("name") == "order" or not all(map(self._is_seen, names)):
            return
        steps = (each for each in call["trace"] if each["kind"] == "step")
        if rolled := [each for each in steps if any(isinstance(part, dict) for part in each["roll"])]:
            yield from (each for each in self._roll(call, rolled, given) if each.rows or each.outcome)
        for inner in (each for each in call["trace"] if each["kind"] == "call"):
            yield from self._rolls(inner, None)

    def _is_seen(self, names: str) -> bool:
        return names in self.seen or self.seen.issuperset(names.split(", "))

    def _roll(self, call: Any, steps: Sequence[Any], given: Collection[str] | None) -> Iterator[OpenRoll]:
        writer, action = self.writer, self.ruleset.actions.get(call.get("action", ""))
        if "rule" not in call:
            yield OpenRoll(0, writer.say(M("Dice")), "", [("", writer.working(each)) for each in steps])
        elif call.get("of") == "action":
            ours, rows = [role for role, name in call["who"].items() if name in self.ours], []
            if action and self.has_same_rules:
                taint = Taint(
                    self.ruleset, action, ours, [each.name for each in action.inputs] if given is None else given
                )
                is_alone = given is not None and len(ours) == len(call["who"]) > 0
                lenient = Taint(self.ruleset, action, action.roles, ()) if is_alone else None
                rows = [row for each in steps for row in self._rows(each, action, taint, lenient)]
            title = capitalised(
                ", ".join(filter(None, [writer.cast(call), writer.label(call["action"], call["rule"])]))
            )
            yield OpenRoll(0, title, writer.outcome(call), rows)

    def _rows(self, record: Any, action: Action, taint: Taint, lenient: Taint | None) -> Iterator[tuple[str, str]]:
        """Where no foe takes part, what was typed may choose the dice, and those alone are shown."""
        step = next((each for each in all_steps(action) if each.origin.path == record["rule"]), None)
        if not (step and step.value and step.verb == "roll"):
            return
        label = self.writer.label(record["name"], record["rule"])
        shown: Any = {key: record[key] for key in ("name", "rule", "roll", "sum", "pool") if key in record}
        if taint.is_clean(step.value.node):
            clean = {each.origin.path for each in step.modifiers if taint.is_clean(each.value.node)}
            clean |= {each.origin.path for each in step.then if taint.is_clean(each.value.node, but=step.slot)}
            parts = {key: [each | {"house": False} for each in record[key]] for key in ("modifiers", "then")}
            is_whole = FIRST_ROLE in taint.roles and all(
                each["rule"] in clean for some in parts.values() for each in some
            )
            yield (
                label,
                self.writer.working(shown | parts | {"house": False}) if is_whole else self.writer.dice_in(shown),
            )
        elif lenient and lenient.is_clean(step.value.node):
            terms = (shown | {"roll": [each]} for each in record["roll"] if isinstance(each, dict))
            is_bare = not (record["roll"][1:] or any(each["applied"] for each in record["modifiers"]))
            plain: Any = shown | {"modifiers": [], "then": [], "house": False}
            yield label, self.writer.working(plain) if is_bare else ", ".join(map(self.writer.dice_in, terms))


def _has_secret(record: Json) -> bool:
    return bool(record.get("secret")) or record.get("of") == "table" or any(map(_has_secret, record.get("trace", ())))

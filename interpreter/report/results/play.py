"""A campaign's replies as text."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ...expressions.nodes import every
from ...expressions.tree import Has
from ...messages import Json, M, Plural
from ...ruleset.model.records import Ruleset
from ...ruleset.names.glossary import Glossary
from ...runtime.records import CallRecord, MomentRecord, Record
from ..writer import one_line
from .trace import TraceRow, TraceWriter


class PlayWriter(TraceWriter):
    def __init__(self, ruleset: Ruleset, lang: str, explain: bool = False) -> None:
        super().__init__(Glossary(ruleset.words), lang, explain)
        self.ruleset, self.units = ruleset, ruleset.units

    def reply(self, reply: Json) -> str:
        if "sides" in reply:
            lines = self.status(reply)
        elif "sheet" in reply:
            lines = self.sheet(reply["sheet"])
        elif "entries" in reply:
            lines = [line for entry in reply["entries"] for line in self.entry(entry)] or [
                self.say(M("The log is empty."))
            ]
        elif "lines" in reply:
            verb = self.say(M("Undone") if reply["command"] == "undo" else M("Redone"))
            lines = [f"{verb}: {one_line(each['line'])}" for each in reply["lines"]] + self.turn(reply["fight"])
        else:
            lines = self.happenings(reply) or [self.say(M("Noted.") if "note" in reply else M("Nothing changes."))]
        return "\n".join(
            [*(self.say(M("warning")) + f": {self.say(each)}" for each in reply.get("warnings", ())), *lines]
        )

    def entry(self, entry: Json) -> list[str]:
        head = f"{entry['number']}. {one_line(entry['line'])}"
        if later := entry.get("amended_by"):
            return [f"{head}  (" + self.say(M("amended by {number}", number=later)) + ")"]
        return [head, *("    " + line for line in self.happenings(entry))]

    def happenings(self, reply: Json) -> list[str]:
        return [line for _, lines in self.parts(reply) for line in lines]

    def parts(self, reply: Json) -> Iterator[tuple[str, list[str]]]:
        """What a command came to, a stretch at a time, each with what it tells of."""
        for are_events, entries in groupby(reply["trace"], lambda entry: entry.get("of") == "event"):
            if are_events:
                yield "events", self.columns([row for entry in entries for row in self.event(entry)], "  ")
            else:
                yield from ((entry.get("of") or entry["kind"], self._told(entry)) for entry in entries)
        if reply.get("forced") and not any(
            each["kind"] == "forced" for call in reply["trace"] for each in call.get("trace", ())
        ):
            yield "remarks", ["  " + self.say(M("forced"))]
        yield "remarks", ["  " + self.say(M("secret"))] * ("secret" in reply)
        yield "remarks", self.dice_notes(reply["dice"], reply["unused"])
        yield "changes", self.changes(reply["changes"])
        yield from (("members", self.table(entry)) for entry in reply["trace"] if entry.get("of") == "action")
        yield "time", ([self.clock(reply["clock"])] if reply.get("clock") else []) + self.turn(reply.get("fight"))

    def _told(self, entry: CallRecord | MomentRecord) -> list[str]:
        if entry["kind"] == "moment":
            return [self.say(entry["say"])]
        head, *rest = self.call(entry)
        if entry.get("of") == "input":
            return rest
        title = [self.cast(entry), self.label(entry["action"], entry["rule"])] if "action" in entry else []
        return [": ".join(filter(None, [", ".join(filter(None, title)), head])), *rest]

    def cast(self, call: CallRecord) -> str:
        """Who does it to whom, or who do it together."""
        action = self.ruleset.actions.get(call.get("action", ""))
        return (" + " if action and action.together else " → ").join(map(self.name, call["who"].values()))

    def event(self, event: CallRecord) -> list[TraceRow]:
        """An event is told as the action that it did, under its own name and that of whoever it is about."""
        subject = event.get("subject") or (next(iter(event["who"].values()), "") if event["name"] == "order" else "")
        calls = [each for each in event["trace"] if each["kind"] == "call"]
        name = calls[0]["action"] if calls and event["name"] == "order" else event["name"]
        label = ", ".join(filter(None, [subject and self.name(subject), self.label(name)]))
        inner: list[Record] = [
            each | {"who": {}, "each": False, "secret": each["secret"] or event["secret"]}
            if each["kind"] == "call"
            else each
            for each in event["trace"]
        ]
        rows = self.rows(event | {"trace": inner}) or [("", self.headline(calls[0]) if calls else "")]
        return [(label if place == 0 else "", row[-1]) for place, row in enumerate(rows)]

    def who(self, thing: Json) -> str:
        return self.name(thing["name"]) + (
            f" ({self.name(thing['of'])})" if thing["kind"] == "item" and thing["of"] else ""
        )

    def choices(self, things: Sequence[Json]) -> list[tuple[str, str]]:
        return [(f"#{each['id']}", self.who(each)) for each in things]

    def changes(self, changes: Sequence[Json]) -> list[str]:
        told: dict[str, tuple[str, list[str]]] = {}
        arrived = {
            each["name"] for each in changes if each["kind"] != "item" and ("added" in each or "removed" in each)
        }
        died = {
            each["id"]
            for each in changes
            if "condition" in each and each["after"] and each["condition"] in self._deadly()
        }
        for change in changes:
            if change["id"] in died and "condition" in change and not change["after"]:
                continue  # The dead do not come round.
            implied = (
                change["kind"] == "side" if "added" in change and change["kind"] != "item" else change["of"] in arrived
            )
            if not change.get("passing") and not implied:
                told.setdefault(change["id"], (self.who(change), []))[1].append(self._change(change))
        return self.columns([(f"= {who}", ", ".join(parts)) for who, parts in told.values()], "  ")

    def _deadly(self) -> set[str]:
        """The conditions by which the game tells who is dead."""
        test = self.ruleset.fight and self.ruleset.fight.questions.get("dead")
        return {each.condition for each in every(Has, test.value.node)} if test else set()

    def _change(self, change: Json) -> str:
        if "added" in change:
            news = M("joins {side}", side=self.name(change["of"])) if change["kind"] == "creature" else M("new")
            return ", ".join([self.say(news), *self.card(change["card"])])
        if "condition" in change:
            name = change["condition"]
            label = one_line(self.glossary.describing(name, self.lang, change["name"]))
            phrase = self._phrase(name, "gained" if change["after"] else "lost")
            return phrase or (label if change["after"] else self.say(M("no longer {condition}", condition=label)))
        if "field" in change:
            before, after = change["before"], change["after"]
            is_named = isinstance(after or before, str | bool)
            phrase = self._phrase(change["field"], "gained" if after else "lost", after or before) * is_named
            return phrase or f"{self._field(change, change['field'])} {self.value(before)} → {self.value(after)}"
        return self.say(M("no longer carried") if change["kind"] == "item" else M("removed"))

    def _phrase(self, name: str, form: str, value: Any = None) -> str:
        return one_line(self.glossary.form(name, self.lang, form, value=self.value(value)) or "")

    def _field(self, thing: Json, name: str) -> str:
        return self.label(
            name, f"sheets.{thing['kind']}.{'derived' if name in thing.get('derived', ()) else 'fields'}.{name}"
        )

    def card(self, card: Mapping[str, Any], kind: str = "creature") -> list[str]:
        """The first figure always, and the others when they are not blank."""
        return [
            f"{self.label(name, f'sheets.{kind}.derived.{name}')} {self.value(value)}"
            if value is not True
            else self.label(name)
            for place, (name, value) in enumerate(card.items())
            if value or (place == 0 and kind == "creature")
        ]

    def conditions(self, thing: Json) -> list[str]:
        return [
            *(self.condition(each, thing["name"]) for each in thing["conditions"]),
            *[self.say(M("hidden"))] * ("hidden" in thing),
        ]

    def condition(self, condition: Json, bearer: str = "") -> str:
        label = one_line(self.glossary.describing(condition["name"], self.lang, bearer))
        return label + (f" ({left})" if (left := self._left(condition)) else "")

    def _left(self, condition: Json) -> str:
        if (goes := condition.get("goes_left")) is not None:
            return self.say(Plural("{count} go", "{count} goes", count=goes) if goes else M("this go"))
        return self.span(left) if (left := condition["rounds_left"]) and left > 1 else ""

    def span(self, rounds: int) -> str:
        unit, size = max(
            (
                pair
                for pair in self.units.items()
                if pair[1] <= rounds and (rounds % pair[1] == 0 or rounds > 3 * pair[1])
            ),
            key=lambda pair: pair[1],
        )
        return "~" * bool(rounds % size) + self.say(self.glossary.counted(round(rounds / size), unit))

    def clock(self, clock: Json) -> str:
        if date := clock.get("date"):
            day = M("{day} {month}, year {year}", day=date["day"], month=self.label(date["month"]), year=date["year"])
            return self.say([*filter(None, [self.label(date["weekday"])]), day, date["time"]])
        parts = [
            f"{self.label(unit)} {count}"
            for unit, count in clock["parts"].items()
            if unit != "round" or count > 1 or len(clock["parts"]) == 1
        ]
        return self.say(M("Time: {parts}", parts=parts))

    def position(self, turn: Json) -> str:
        parts = [
            f"{self.label('round').capitalize()} {turn['round']}",
            *(self.name(go["name"]) for go in turn["order"] if go["state"] == "now"),
        ]
        return " · ".join([*parts, *([self.label(turn["phase"])] if turn["phase"] not in ("", "go") else [])])

    def turn(self, turn: Json | None) -> list[str]:
        if not turn:
            return []
        later = [self.name(go["name"]) for go in turn["order"] if go["state"] == "waiting"]
        then = (
            "  (" + self.say(M("then {rule}", rule="; ".join(later[:8]) + "; …" * (len(later) > 8))) + ")"
            if later
            else ""
        )
        return [
            f"▶ {self.position(turn)}{then}",
            *([self.say(M("Only one side is standing. `end` ends the fight."))] * turn["decided"]),
        ]

    def details(self, thing: Json) -> str:
        return ", ".join([*self.card(thing["card"], thing["kind"]), *self.conditions(thing)])

    def status(self, status: Json) -> list[str]:
        lines = [f"{self.say(status['game'])} · {self.clock(status['clock'])}"]
        lines += [f"  {details}"] if (details := self.details(status["scene"])) else []
        for side in status["sides"]:
            lines.append(f"{self.name(side['name'])}  {self.details(side)}".rstrip())
            rows = [
                self._creature(each) for each in side["creatures"] if not each["out"] or len(side["creatures"]) <= 8
            ]
            fallen = (
                [self.name(each["name"]) for each in side["creatures"] if each["out"]]
                if len(side["creatures"]) > 8
                else []
            )
            lines += self.columns(rows, "  ") + ["  " + self.say(M("out: {names}", names=fallen))] * bool(fallen)
        lines += self.columns([(self.who(item), self.details(item)) for item in status["items"]])
        if not status["sides"]:
            lines.append(self.say(M("Nobody is here yet. `load` or `add` brings in creatures.")))
        return lines + self.turn(status["fight"])

    def _creature(self, creature: Json) -> TraceRow:
        card = self.card(creature["card"])
        return (
            self.name(creature["name"]),
            *card[:1],
            ", ".join(([] if creature["out"] else card[1:]) + self.conditions(creature)),
        )

    def sheet(self, sheet: Json) -> list[str]:
        untold = {*sheet["stated"], *self.ruleset.screen.quiet}
        derived = [name for name, value in sheet["derived"].items() if value and name not in untold]
        rows = [("", self._pairs(sheet, sheet["stated"] if sheet["kind"] != "scene" else sheet["fields"]))]
        rows += [
            (self.say(M("worked out")), self._pairs(sheet, derived)),
            (self.say(M("conditions")), ", ".join(self.conditions(sheet))),
        ]
        rows += [
            (
                self.name(item["name"]),
                ", ".join(filter(None, [self._pairs(item, item["stated"]), *self.conditions(item)])) or "-",
            )
            for item in sheet["items"]
        ]
        wrapped = [
            (label if place == 0 else "", line)
            for label, text in rows
            for place, line in enumerate(textwrap.wrap(text, 70))
        ]
        return [
            self.name(sheet["name"]) + (f" ({self.name(sheet['of'])})" if sheet["of"] else ""),
            *self.columns(wrapped, "  "),
        ]

    def _pairs(self, sheet: Json, names: Iterable[str]) -> str:
        values, fields = sheet["fields"] | sheet["derived"], self.ruleset.sheets[sheet["kind"]].fields
        return ", ".join(
            self._field(sheet, name) + ("" if values[name] is True else f" {self.value(values[name])}")
            for name in names
            if not (name in fields and fields[name].helper)
        )

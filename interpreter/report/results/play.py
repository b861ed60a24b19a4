"""A campaign's replies to the referee, as text."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from ...campaign.views.figures import Figure
from ...messages import Json, M, Plural
from ...play.descriptions import BorneCondition
from ...ruleset.model.records import Ruleset
from ...ruleset.model.walks import conditions_of_the_dead
from ...ruleset.names.glossary import Glossary
from ...runtime.records import CallRecord, MomentRecord, Record, was_cut_short
from ..writer import capitalised, one_line
from .locations import LocationWriter
from .trace import TraceRow

MOST_LISTED = 8
"""Goes that are still to come, and members of a side before its fallen are told in one line."""
SHEET_WIDTH = 70
Described = Mapping[str, Any]
"""Any of the records of `play.descriptions`, perhaps as an earlier release logged it."""


class Gauge(NamedTuple):
    """A figure in words. It is drawn as a bar if it has a `most`."""

    label: str
    text: str
    now: float = 0
    most: float = 0


class PlayWriter(LocationWriter):
    """Writes what happened in a campaign, and how things stand."""

    def __init__(self, ruleset: Ruleset, lang: str, explain: bool = False) -> None:
        super().__init__(Glossary(ruleset.words), lang, explain)
        self.ruleset = ruleset
        self.units = ruleset.units

    def reply(self, reply: Json) -> str:
        label = self.say(M("warning"))
        warnings = [f"{label}: {self.say(warning)}" for warning in reply.get("warnings", ())]
        return "\n".join([*warnings, *self._lines_of_reply(reply), *self._still_to_do(reply.get("due", ()))])

    def _lines_of_reply(self, reply: Json) -> list[str]:
        if "sides" in reply:
            return self.status(reply)
        if "sheet" in reply:
            return self.sheet(reply["sheet"])
        if "locations" in reply:
            return self.list_of_locations(reply["locations"])
        if "location" in reply and "trace" not in reply:
            return self._location(reply["location"])
        if "entries" in reply:
            return self._entries(reply["entries"]) or [self.say(M("The log is empty."))]
        if "lines" in reply:
            verb = self.say(M("Undone") if reply["command"] == "undo" else M("Redone"))
            return [f"{verb}: {one_line(entry['line'])}" for entry in reply["lines"]] + self.turn(reply["fight"])
        lines = self.happenings(reply) or [self.say(M("Noted.") if "note" in reply else M("Nothing changes."))]
        if "replayed" in reply:
            lines += [self.say(M("Played again, on their own dice:")), *self._entries(reply["replayed"])]
        return lines

    def _still_to_do(self, due: Iterable[Json]) -> list[str]:
        """Return, for each character, the line to type for each step that is due, with the words that can end it."""
        lines = []
        for who, steps in groupby(due, lambda step: step["who"]):
            name = f'"{who}"' if " " in who else who
            rows = []
            for step in steps:
                action = self.glossary.typed(step["action"], self.lang, f"actions.{step['action']}")
                choices = [self.glossary.typed(word, self.lang) for word in step["choices"]]
                rows.append((one_line(f"{action} {name}"), one_line(" | ".join(choices))))
            heading = M("Still to do, or else `create {name} --random`:", name=one_line(name)).coded("what_to_type")
            lines.append(self.say(heading))
            lines += self.columns(_broken_into_lines(rows, at_hyphens=False), "  ")
        return lines

    def _entries(self, entries: Sequence[Json]) -> list[str]:
        return [line for entry in entries for line in self.entry(entry)]

    def entry(self, entry: Json) -> list[str]:
        head = f"{entry['number']}. {one_line(entry['line'])}"
        if "by" in entry:
            head += f"  ({self.name(entry['by'])})"
        if later := entry.get("amended_by"):
            remark = self.say(M("amended by {number}", number=later))
            return [f"{head}  ({remark})"]
        return [head, *("    " + line for line in self.happenings(entry))]

    def happenings(self, reply: Described) -> list[str]:
        return [line for _, lines in self.parts(reply) for line in lines]

    def parts(self, reply: Described) -> Iterator[tuple[str, list[str]]]:
        """Yield what a command came to, a stretch at a time, each with the kind of thing that it tells of."""
        if "location" in reply:
            yield "location", self._location(reply["location"])
        if "recap" in reply:
            yield "recap", self.wrapped(self.recap_rows(reply["recap"])) or [self.say(M("There is nothing to tell."))]
        trace = reply["trace"]
        for are_events, records in groupby(trace, lambda record: record.get("of") == "event"):
            if are_events:
                yield "events", self.columns([row for record in records for row in self.event(record)], "  ")
            else:
                yield from ((record.get("of") or record["kind"], self._told(record)) for record in records)
        names_what_was_forced = any(inner["kind"] == "forced" for call in trace for inner in call.get("trace", ()))
        if reply.get("forced") and not names_what_was_forced:
            yield "remarks", ["  " + self.say(M("forced"))]
        if "secret" in reply:
            yield "remarks", ["  " + self.say(M("secret"))]
        yield "remarks", self.dice_notes(reply["dice"], reply["unused"])
        yield "changes", self.changes(reply["changes"])
        yield from (("members", self.table(record)) for record in trace if record.get("of") == "action")
        clock = [self.clock(reply["clock"])] if reply.get("clock") else []
        yield "time", clock + self.turn(reply.get("fight"))

    def _location(self, survey: Described) -> list[str]:
        return [self.location_title(survey), *self.wrapped(self.location_rows(survey))]

    def _told(self, record: CallRecord | MomentRecord) -> list[str]:
        """Return the lines of an action, a table, a roll or a moment. An action's first says who did what."""
        if record["kind"] == "moment":
            return [self.say(record["say"])]
        head, *rest = self.call(record)
        if record.get("of") == "input":
            return rest
        if "action" not in record:
            return [head, *rest]
        title = joined_with(", ", self.cast(record), self.label(record["action"], record["rule"]))
        return [joined_with(": ", title, head), *rest]

    def cast(self, call: Described) -> str:
        """Return who does an action to whom, or who do it together."""
        return self.names_in(call.get("action") or "", call["who"].values())

    def names_in(self, action: str, names: Iterable[str]) -> str:
        is_done_together = action in self.ruleset.actions and self.ruleset.actions[action].together
        return (" + " if is_done_together else " → ").join(self.name(name) for name in names)

    def event(self, event: CallRecord) -> list[TraceRow]:
        """Return the rows of an event. It is told as the action that it did, under its own name and its subject's."""
        calls = [record for record in event["trace"] if record["kind"] == "call"]
        subject, name = event.get("subject") or "", event["name"]
        if name == "order":
            subject = subject or next(iter(event["who"].values()), "")
            name = calls[0]["action"] if calls else name
        label = joined_with(", ", self.name(subject) if subject else "", self.label(name))
        inner: list[Record] = [
            record | {"who": {}, "each": False, "secret": record["secret"] or event["secret"]}
            if record["kind"] == "call"
            else record
            for record in event["trace"]
        ]
        rows = self.rows(event | {"trace": inner})
        if was_cut_short(event):
            rows.append(("", self.say(M("cut short"))))
        rows = rows or [("", self.headline(calls[0]) if calls else "")]
        return [(label if place == 0 else "", row[-1]) for place, row in enumerate(rows)]

    def who(self, thing: Described) -> str:
        """Return a thing's name, and for an item its holder's."""
        name = self.name(thing["name"])
        return f"{name} ({self.name(thing['of'])})" if thing["kind"] == "item" and thing.get("of") else name

    def changes(self, changes: Sequence[Described]) -> list[str]:
        """Return a line for each thing that changed."""
        told: dict[str, tuple[str, list[str]]] = {}
        for change in self._worth_telling(changes):
            _, parts = told.setdefault(change["id"], (self.who(change), []))
            parts.append(self.change(change))
        return self.columns([(f"= {who}", ", ".join(parts)) for who, parts in told.values()], "  ")

    def _worth_telling(self, changes: Sequence[Described]) -> Iterator[Described]:
        """Yield the changes that are not passing, nor implied by another."""
        comings = [change for change in changes if "added" in change or "removed" in change]
        came_or_went = {change["name"] for change in comings if change["kind"] != "item"}
        died = {change["id"] for change in changes if change.get("condition") in self._deadly and change["after"]}
        for change in changes:
            comes_round = "condition" in change and not change["after"] and change["id"] in died
            is_new_holder = "added" in change and change["kind"] != "item"
            is_implied = change["kind"] == "side" if is_new_holder else change["of"] in came_or_went
            if not (comes_round or is_implied or change.get("passing")):
                yield change

    @cached_property
    def _deadly(self) -> set[str]:
        return conditions_of_the_dead(self.ruleset)

    def change(self, change: Described) -> str:
        if "added" in change:
            news = M("joins {side}", side=self.name(change["of"])) if change["kind"] == "creature" else M("new")
            is_loose = change["kind"] == "item" and "of" in change and change["of"] is None  # Players get no `of`.
            news = M("lies there") if is_loose else news
            return ", ".join([self.say(news), *self.card(change.get("card", {}))])
        if "condition" in change:
            name = change["condition"]
            label = one_line(self.glossary.describing(name, self.lang, change["name"]))
            phrase = self._phrase(name, "gained" if change["after"] else "lost")
            if phrase or change["after"]:
                return phrase or label
            is_an_alarm = change["kind"] == "scene" and name not in self.ruleset.conditions
            return self.say(
                M("{name} is over", name=label) if is_an_alarm else M("no longer {condition}", condition=label)
            )
        if change.get("field") == "owner" and change["kind"] == "item" and not change["before"]:
            return self.say(M("picked up"))
        if "field" in change:
            before, after = change["before"], change["after"]
            if _is_a_long_list_of_words(before) and isinstance(after, list):
                return f"{self._field(change, change['field'])} {self._words_gained_and_lost(before, after)}"
            is_a_word = isinstance(after or before, str | bool)
            phrase = self._phrase(change["field"], "gained" if after else "lost", after or before) if is_a_word else ""
            return phrase or f"{self._field(change, change['field'])} {self.value(before)} → {self.value(after)}"
        was_carried = change["kind"] == "item" and change.get("of", "") is not None
        return self.say(M("no longer carried") if was_carried else M("removed"))

    def _words_gained_and_lost(self, before: list[str], after: list[str]) -> str:
        gained, lost = Counter(after) - Counter(before), Counter(before) - Counter(after)
        signed = [("+", word) for word in gained.elements()] + [("-", word) for word in lost.elements()]
        return " ".join(f"{sign}{self.value(word)}" for sign, word in signed) or self.value(after)

    def _phrase(self, name: str, form: str, value: Any = None) -> str:
        """Return the game's own phrase for gaining or losing something, if it has one."""
        return one_line(self.glossary.form(name, self.lang, form, value=self.value(value)) or "")

    def _field(self, thing: Described, name: str) -> str:
        section = "derived" if name in thing.get("derived", ()) else "fields"
        return self.label(name, f"sheets.{thing['kind']}.{section}.{name}")

    def card(self, card: Mapping[str, Any], kind: str = "creature") -> list[str]:
        """Return a card's figures that are not blank. A creature's first is there in any case."""
        figures = []
        for place, (name, value) in enumerate(card.items()):
            if value is True:
                figures.append(self.label(name))
            elif value or (place == 0 and kind == "creature"):
                figures.append(f"{self.label(name, f'sheets.{kind}.derived.{name}')} {self.value(value)}")
        return figures

    def gauge(self, figure: Figure) -> Gauge:
        label, value = capitalised(self.label(figure["name"], figure["rule"])), figure["value"]
        text = self.name(str(value)) if figure.get("is_name") else self.value(value)
        causes = self._added_by(figure.get("causes", {}))
        if "most" not in figure:
            return Gauge(label, "" if value is True else text + causes)
        most = figure["most"]
        return Gauge(
            label, f"{text}/{self.value(most)}{causes}", float(Fraction(str(value))), float(Fraction(str(most)))
        )

    def gauges(self, figures: Iterable[Figure]) -> list[Gauge]:
        return [self.gauge(figure) for figure in figures]

    def conditions(self, thing: Described) -> list[str]:
        helpers = {name for name, condition in self.ruleset.conditions.items() if condition.helper}
        told = [condition for condition in thing["conditions"] if condition["name"] not in helpers]
        conditions = [self.condition(condition, thing["name"]) for condition in told]
        return [*conditions, self.say(M("hidden"))] if "hidden" in thing else conditions

    def condition(self, condition: BorneCondition, bearer: str = "") -> str:
        label = one_line(self.glossary.describing(condition["name"], self.lang, bearer))
        remarks = joined_with(", ", self._time_left(condition), self.say(M("secret")) if "secret" in condition else "")
        return f"{label} ({remarks})" if remarks else label

    def _time_left(self, condition: BorneCondition) -> str:
        goes, rounds = condition.get("goes_left"), condition["rounds_left"]
        if goes is not None:
            return self.say(Plural("{count} go", "{count} goes", count=goes) if goes else M("this go"))
        return self.span(rounds) if rounds and rounds > 1 else ""

    def span(self, rounds: int) -> str:
        """Return a length of time in the largest unit that it is a whole number of, or roughly if it is more than 3."""
        fitting = {
            size: unit for unit, size in reversed([*self.units.items()]) if rounds % size == 0 or rounds > 3 * size
        }
        size = max(fitting)
        text = self.say(self.glossary.counted(round(rounds / size), fitting[size]))
        return f"~{text}" if rounds % size else text

    def clock(self, clock: Described) -> str:
        if date := clock.get("date"):
            day = M("{day} {month}, year {year}", day=date["day"], month=self.label(date["month"]), year=date["year"])
            return joined_with(", ", self.label(date["weekday"]), self.say(day), date["time"])
        return self.say(M("Time: {parts}", parts=self.parts_of_the_time(clock)))

    def parts_of_the_time(self, clock: Described) -> list[str]:
        """Return which day, turn and so on it is. The first round is left out, unless there are only rounds."""
        parts = clock["parts"]
        told = {unit: count for unit, count in parts.items() if unit != "round" or count > 1 or len(parts) == 1}
        return [f"{self.label(unit)} {count}" for unit, count in told.items()]

    def position(self, turn: Described) -> str:
        """Return the round, whose go it is, and the phase."""
        going = [self.name(go["name"]) for go in turn["order"] if go["state"] == "now"]
        phase = "" if turn["phase"] in ("", "go") else self.label(turn["phase"])
        return joined_with(" · ", f"{self.label('round').capitalize()} {turn['round']}", *going, phase)

    def turn(self, turn: Described | None) -> list[str]:
        if not turn:
            return []
        line = f"▶ {self.position(turn)}"
        later = [self.name(go["name"]) for go in turn["order"] if go["state"] == "waiting"]
        if later:
            listed = [*later[:MOST_LISTED], "…"] if len(later) > MOST_LISTED else later
            remark = self.say(M("then {rule}", rule="; ".join(listed)))
            line += f"  ({remark})"
        if turn.get("decided"):
            return [line, self.say(M("Only one side is standing. `end` ends the fight.").coded("decided"))]
        return [line]

    def details(self, thing: Described) -> str:
        return ", ".join([*self.card(thing["card"], thing["kind"]), *self.conditions(thing)])

    def status(self, status: Described) -> list[str]:
        lines = [f"{self.say(status['game'])} · {self.clock(status['clock'])}"]
        if scene := self.details(status["scene"]):
            lines.append(f"  {scene}")
        if here := status.get("location"):
            lines += self._location(here | {"text": {}, "notes": {}, "creatures": []})
        for side in status["sides"]:
            lines += self._side(side)
        lines += self.columns([(self.who(item), self.details(item)) for item in status["items"]])
        if not status["sides"]:
            lines.append(self.say(M("Nobody is here yet. `load` or `add` brings in creatures.")))
        return lines + self.turn(status["fight"])

    def _side(self, side: Described) -> list[str]:
        """Return a side's line and one for each member. The fallen of a large side share a line."""
        members = side["creatures"]
        fallen = [member for member in members if member["out"]] if len(members) > MOST_LISTED else []
        rows = [self._creature(member) for member in members if member not in fallen]
        lines = [f"{self.name(side['name'])}  {self.details(side)}".rstrip(), *self.columns(rows, "  ")]
        if fallen:
            lines.append("  " + self.say(M("out: {names}", names=[self.name(member["name"]) for member in fallen])))
        return lines

    def _creature(self, creature: Described) -> TraceRow:
        card = self.card(creature["card"])
        other_figures = [] if creature["out"] else card[1:]
        return self.name(creature["name"]), *card[:1], ", ".join(other_figures + self.conditions(creature))

    def sheet(self, sheet: Described) -> list[str]:
        untold = {*sheet["stated"], *self.ruleset.screen.quiet}
        counted = self.ruleset.sheets[sheet["kind"]].allowances
        derived = [
            name for name, value in sheet["derived"].items() if (value or name in counted) and name not in untold
        ]
        rows = [
            ("", self._pairs(sheet, sheet["fields"] if sheet["kind"] == "scene" else sheet["stated"])),
            (self.say(M("worked out")), self._pairs(sheet, derived)),
            (self.say(M("conditions")), ", ".join(self.conditions(sheet))),
        ]
        for item in sheet["items"]:
            details = joined_with(", ", self._pairs(item, item["stated"]), *self.conditions(item))
            rows.append((self.name(item["name"]), details or "-"))
        name = self.name(sheet["name"])
        return [f"{name} ({self.name(sheet['of'])})" if sheet["of"] else name, *self.wrapped(rows)]

    def wrapped(self, rows: Iterable[tuple[str, str]]) -> list[str]:
        """Return rows of a label and a long text as lines. A row with no text is left out."""
        return self.columns(_broken_into_lines((label, text) for label, text in rows if text.strip()), "  ")

    def _pairs(self, sheet: Described, names: Iterable[str]) -> str:
        """Return some fields of a sheet, each as its label and its value."""
        values, fields = sheet["fields"] | sheet["derived"], self.ruleset.sheets[sheet["kind"]].fields
        told = [name for name in names if not (name in fields and fields[name].helper)]
        return ", ".join(
            self._field(sheet, name)
            if values[name] is True
            else f"{self._field(sheet, name)} {self.value(values[name])}{self.causes(sheet, name)}"
            for name in told
        )

    def causes(self, sheet: Described, field: str) -> str:
        """Return what each condition and item adds to a field, in parentheses, or "" if none does."""
        return self._added_by(sheet.get("modified", {}).get(field, {}))

    def _added_by(self, amounts: Described) -> str:
        added = " ".join(f"{self.signed(amount)} {self.label(cause)}" for cause, amount in amounts.items())
        return f" ({added})" if added else ""


def _broken_into_lines(rows: Iterable[tuple[str, str]], at_hyphens: bool = True) -> list[tuple[str, str]]:
    """Return rows with each long text on several. Its label stands only on the first."""
    return [
        (label if place == 0 else "", line)
        for label, text in rows
        for place, line in enumerate(textwrap.wrap(text, SHEET_WIDTH, break_on_hyphens=at_hyphens) or [""])
    ]


def _is_a_long_list_of_words(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 2 and all(str(word).isidentifier() for word in value)


def joined_with(separator: str, *texts: str) -> str:
    """Return those of some texts that are not blank, with a separator between them."""
    return separator.join(text for text in texts if text)

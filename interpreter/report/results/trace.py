"""The explained roll, written from a trace."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...messages import M
from ...ruleset.names.glossary import BUILT_IN, Glossary
from ...runtime.records import (
    CallRecord,
    DieRecord,
    FaceRecord,
    MemberRecord,
    ModifierRecord,
    Placed,
    Plain,
    Record,
    RulingRecord,
    StepRecord,
    TermRecord,
    was_cut_short,
)
from ...runtime.run import spelled
from ..writer import Writer, one_line

TraceRow = tuple[str, ...]
"""A label and a text, or a sentence alone."""


class TraceWriter(Writer):
    """Writes a call's trace as a headline and rows. `explain` adds what did not apply, and each rule's place."""

    tells_sums = True
    """Whether a calculation with no dice is told, if the answer hangs on it."""

    def __init__(self, glossary: Glossary, lang: str, explain: bool = False) -> None:
        super().__init__(glossary, lang)
        self.explain = explain

    def name(self, name: str) -> str:
        """Return a user's name for something, or several joined. One that the game has a word for is translated."""
        for joint in (", ", " → "):
            if joint in name:
                return joint.join(self.name(part) for part in name.split(joint))
        is_the_games = name in self.glossary.words.get(self.lang, ()) or name in BUILT_IN or "_" in name
        return self.label(name) if is_the_games else one_line(name)

    def table(self, call: CallRecord) -> list[str]:
        """Return what was done for each member of a group: a row for each of them, and a column for each step."""
        member_calls = _calls_for_each(call)
        if not member_calls:
            return []
        cells: dict[str, dict[str, str]] = {}
        for entry in member_calls:
            text = self.headline(entry)
            if rolls := self._rolls_in_brief(entry):
                text += f" ({'; '.join(rolls)})"
            who = self.name(_done_for(entry, member_calls))
            cells.setdefault(who, {})[self.label(entry["action"], entry["rule"])] = text
        steps = list(dict.fromkeys(step for row in cells.values() for step in row))
        rows = [["", *steps]]
        for who, row in cells.items():
            rows.append([who] + [row.get(step, "-") for step in steps])
        sayings = dict.fromkeys(self.say(entry["say"]) for entry in member_calls if entry["say"])
        rows += [[saying] for saying in sayings]
        return self.columns(rows, "  ")

    def _rolls_in_brief(self, call: CallRecord) -> list[str]:
        """Return the working of each roll of a call and of those inside it, or of each step if there is no roll."""
        steps = list(_steps(call))
        thrown = [(step, owner) for step, owner in steps if _dice_terms(step)]
        texts = []
        for step, owner in thrown or steps:
            # The target of an inner action is not to be read against the outer one's outcome.
            ending = f" → {self.outcome(owner)}" if owner is not call and self._target(step, owner) else ""
            if rows := self._step(step, owner):
                _, working = rows[0]
                texts.append(working + ending)
        return texts

    def call(self, call: CallRecord) -> list[str]:
        """Return the lines of a whole call: its headline, its working, the rulings that counted, and what it says."""
        rows = self.rows(call, is_top=True)
        rows += dict.fromkeys(self._ruling(ruling) for ruling in _rulings(call))
        if call.get("say") and call.get("of") != "table":
            rows.append((self.say(call["say"]),))
        if self.explain and call.get("source"):
            rows.append((self.say(M("source")), f"{one_line(call['source'])} ({_place(call)})"))
        return [self.headline(call, loud=True) + self.marks_of_a_headline(call), *self.columns(rows, "  ")]

    def marks_of_a_headline(self, call: CallRecord) -> str:
        return self._marks(call)

    def headline(self, call: CallRecord, loud: bool = False) -> str:
        """Return a call's outcome, in capitals if `loud`, and its main results."""
        if call.get("of") == "table":
            return self._table_row(call)
        parts = []
        if call["outcome"]:
            outcome = self.outcome(call)
            parts.append(outcome.upper() if loud else outcome)
        elif was_cut_short(call):
            parts.append(self.say(M("cut short")))
        parts += [self._headline_result(call, name) for name in call["headline"]]
        return ", ".join(parts) or self.say(M("done"))

    def _headline_result(self, call: CallRecord, name: str) -> str:
        """Return one result: a lone total bare, a number as an amount of something, and any other after its label."""
        value = call["results"][name]
        is_flag = name in call["flags"]
        text = self.value(value, is_flag)
        if name == "total" and len(call["results"]) == 1:
            return text
        path = f"{call.get('rule')}.results.{name}"
        if is_flag or not _is_number(value):
            phrase = None if is_flag else self.glossary.form(name, self.lang, "one", path, text)
            return one_line(phrase) if phrase else f"{self.label(name, path)}: {text}"
        if amount := self.glossary.amount(text, name, self.lang, path):
            return one_line(amount)
        return self.say(M("{value} {name}", value=text, name=self.label(name, path)))

    def outcome(self, call: CallRecord) -> str:
        return self._outcome_named(call["outcome"] or "", call)

    def _outcome_named(self, name: str, call: CallRecord) -> str:
        """Return an outcome's `gained` phrase, which needs no gender as an adjective may, or else its label."""
        path = f"{call.get('rule')}.outcomes.{name}"
        return one_line(self.glossary.form(name, self.lang, "gained", path) or self.label(name, path))

    def _table_row(self, call: CallRecord) -> str:
        """Return the row that a table gave: its value or number, its text, and its other columns."""
        cells = {name: call["results"][name] for name in call["headline"] if name != "total"}
        words = [self.value(cells.pop(name)) for name in ("value", "number") if name in cells]
        if call["say"]:
            words.append(self.say(call["say"]))
        parts = [" ".join(words).strip()]
        parts += [f"{self.label(name)} {self.value(value)}" for name, value in cells.items()]
        return ", ".join(part for part in parts if part) or self.label(call["outcome"] or "")

    def rows(self, call: CallRecord, is_top: bool = False) -> list[TraceRow]:
        """Return the rows of a call's working. What only decides the answer is told for the top call alone."""
        is_marked_once = call.get("house") and not self.explain
        rows = []
        for entry in call["trace"]:
            if _is_for_each(entry) or _is_a_placeholder(entry, call):
                continue
            if is_marked_once and entry.get("file") == call["file"]:
                entry = _unmarked(entry, call["file"])
            decides = is_top and self.tells_sums and "decides" in entry
            rows += self._entry(_unrepeated(entry, call), call, decides)
        return rows

    def _entry(self, entry: Record, owner: CallRecord, decides: bool) -> list[TraceRow]:
        """Return the rows, if any, for an entry of `owner`'s trace. It `decides` if the answer hangs on it."""
        match entry["kind"]:
            case "call" if self.explain or not self._only_says_done(entry, owner):
                return self._call(entry, decides)
            case "step":
                return self._step(entry, owner, decides)
            case "outcome" if self.explain or entry["house"]:
                reason = one_line(entry["when"]) if entry["when"] else self.say(M("otherwise"))
                if "because" in entry:
                    reason += f" ({self._values(entry['because'], entry['rule'])})"
                return [(self._name(entry), reason + (self._marks(entry) or f"  {_place(entry)}"))]
            case "outcome" if "because" in entry:
                return [(self._name(entry), self._values(entry["because"], entry["rule"]))]
            case "skipped" if self.explain:
                reason = self.say(M("skipped, since this is not so: {test}", test=entry["when"]))
                return [(self._name(entry), f"{reason}  {_place(entry)}")]
            case "forced":
                return [(self.say(M("forced")), self.say(entry["say"]) + self._marks(entry))]
            case "note":
                return [(self.say(entry["say"]) + self._marks(entry),)]
        return []

    def _only_says_done(self, call: CallRecord, caller: CallRecord) -> bool:
        """Return whether a called action has nothing to tell: no result, no working, and nobody new."""
        return not (_has_a_result(call) or call["who"] != caller["who"] or self.rows(call) or self.table(call))

    def _marks(self, *entries: Placed | CallRecord) -> str:
        """Return the marks that end a row: that the first entry is secret, and where any is a house rule."""
        marks = []
        if entries[0].get("secret"):
            marks.append(self.say(M("secret")))
        if places := dict.fromkeys(_place(entry) for entry in entries if entry.get("house")):
            marks.append(self.say(M("house rule {place}", place=list(places))))
        return "".join(f"  [{mark}]" for mark in marks)

    def _name(self, entry: Placed) -> str:
        return self.label(entry["name"], entry["rule"])

    def _values(self, values: Mapping[str, Plain], rule: str | None) -> str:
        """Return the inputs and natural rolls that decided the rule at a path, each after its label."""
        action = ".".join((rule or "").split(".")[:2])
        parts = []
        for name, value in values.items():
            if name.startswith("natural("):
                label = self.say(M("natural"))
            else:
                label = self.label(name, f"{action}.inputs.{name}")
            joint = ": " if isinstance(value, bool) else " "
            parts.append(label + joint + self.value(value))
        return ", ".join(parts)

    def _step(self, step: StepRecord, owner: CallRecord | None, decides: bool = False) -> list[TraceRow]:
        """Return a step's row, and any rows that explain it. A bare calculation mostly has none.

        Its target is told only if it has an `owner`. It `decides` if the answer hangs on it.
        """
        applied = _applied(step["modifiers"]) + _applied(step["then"])
        has_working = _dice_terms(step) or step.get("members") or applied
        is_bare_roll = not step["rule"]
        if not (has_working or decides or self.explain or step["house"] or is_bare_roll):
            return []
        text = self._before_modifiers(step, decides) + self._from_modifiers_on(step)
        target = self._target(step, owner) if owner else ""
        if target:
            text += f", {target}"
        text += self._unstacked_modifiers(step)
        rows: list[TraceRow] = [(self._name(step), text + self._marks(step, *applied))]
        if self.explain and step["rule"]:
            rows += self._reasons(step)
        return rows

    def _before_modifiers(self, step: StepRecord, decides: bool) -> str:
        """Return what a step starts from: its dice, the members that it went over, or a value."""
        has_dice = bool(_dice_terms(step))
        text = self.dice_in(step) if has_dice else self.value(_start(step))
        if members := step.get("members"):
            listed = "[" + ", ".join(self._member(member) for member in members) + "]"
            return listed if step.get("pool") else f"{listed} = {text}"
        if decides and not has_dice and not _applied(step["modifiers"]):
            sources = list(step["decides"].values())
            says_more = sources not in ([], [_start(step)], [step["sum"]])
            if says_more:
                text += f" ({self._values(step['decides'], step['rule'])})"
        return text

    def _from_modifiers_on(self, step: StepRecord) -> str:
        """Return the rest of a step's arithmetic: its modifiers, its sum, its symbols and its adjustments."""
        modifiers = _applied(step["modifiers"])
        terms = _dice_terms(step)
        text = "".join(f" {self._signed_modifier(modifier)}" for modifier in modifiers)
        if modifiers or (terms and not _is_one_die(step) and not step.get("pool")):
            text += f" = {self.value(step['sum'])}"
        kept_dice = (die for term in terms for die in term["dice"] if die["kept"])
        if symbols := [symbol for die in kept_dice for symbol in die.get("symbols", ())]:
            text += f" → {self.symbols(symbols, ', ')}"
        for adjustment in _applied(step["then"]):
            text += f" → {self.value(adjustment['value'])} {self._name(adjustment)}"
        return text

    def _unstacked_modifiers(self, step: StepRecord) -> str:
        """Return a clause for each modifier that gave way to another of its kind."""
        text = ""
        for modifier in step["modifiers"]:
            if winner := modifier.get("lost_to"):
                lost = self._signed_modifier(modifier)
                clause = M("{modifier} does not stack with {other}", modifier=lost, other=self.label(winner))
                text += f"; {self.say(clause)}"
        return text

    def _signed_modifier(self, modifier: ModifierRecord) -> str:
        return f"{self.amount_of(modifier)} {self._name(modifier)}"

    def amount_of(self, modifier: ModifierRecord) -> str:
        """Return what a modifier adds, with its sign: its dice if it rolled any, and else its number."""
        if working := "".join(self._part(part) for part in modifier.get("roll", ())):
            return working if working.startswith("-") else f"+{working}"
        return self.signed(modifier["value"])

    def _target(self, step: StepRecord, owner: CallRecord) -> str:
        """Return a roll's target in words, or "". It names its outcomes, unless it is the least for this one."""
        goal = step.get("needs")
        if not goal or "outcomes" not in goal:
            return ""
        needs = _needs(goal["compare"], self.value(goal["value"]))
        # Under MISS, a bare "needs 14 or less" would read as a roll that was passed.
        if goal["outcomes"] == [owner["outcome"]] and goal["compare"] in (">", ">="):
            return self.say(needs)
        *others, last = (self._outcome_named(name, owner) for name in goal["outcomes"])
        names = M("{first} or {second}", first=others, second=last) if others else last
        return self.say(M("{outcomes} {target}", outcomes=names, target=needs))

    def dice_in(self, step: StepRecord) -> str:
        """Return a step's roll, without its modifiers."""
        return "".join(self._part(part) for part in _without_empty_terms(step["roll"]))

    def _reasons(self, step: StepRecord) -> list[TraceRow]:
        """Return the rows that say where a step and each of its modifiers stand, and why each counted or did not."""
        rows: list[TraceRow] = [("", f"· {step['rule']}  {_place(step)}")]
        for modifier in [*step["modifiers"], *step["then"]]:
            rule = f"{self._name(modifier)}: {one_line(modifier['text'])}"
            rows.append(("", f"· {rule} ({self.say(_fate(modifier))})  {_place(modifier)}"))
        return rows

    def _part(self, part: str | TermRecord) -> str:
        """Return one part of a roll: a term with its dice, or the arithmetic between two terms."""
        if not isinstance(part, dict):
            return one_line(part)
        term = part["term"].replace("-in-", "-em-") if self.lang == "pt" else part["term"]
        # A game's own die is written d(name).
        term = re.sub(r"(?<=d\()[^\W\d]\w*", lambda name: self.label(name[0]), term)
        dice = ", ".join(self._die(die) for die in part["dice"])
        return f"{term} [{dice}]".lstrip()

    def _die(self, die: DieRecord) -> str:
        """Return a die's face: in parentheses if it was dropped, and as a sum if it has several."""
        face = self.face(sum(die["faces"]), die.get("symbols"))
        if not die["kept"]:
            return f"({face})"
        if len(die["faces"]) > 1:
            return "+".join(str(number) for number in die["faces"])
        return face

    def _member(self, member: MemberRecord) -> str:
        """Return a member of a list that a step went over, with a star if it counted."""
        text = self.face(member["face"], member.get("symbols"))
        if "size" in member:
            text = f"{member['size']}×{text}"
        elif "sides" in member:
            text = f"d{member['sides']}:{text}"
        return f"{text}*" if member["counted"] else text

    def _call(self, call: CallRecord, decides: bool) -> list[TraceRow]:
        """Return the rows of an action that another called. One row of working shares a line with its outcome."""
        label = self.label(call["name"], call.get("step", ""))
        headline = self.headline(call)
        inner = self.rows(call)
        members = [line.removeprefix("  ") for line in self.table(call)]
        if members and not (inner or _has_a_result(call) or self.explain):
            return [(label if place == 0 else "", line) for place, line in enumerate(members)]
        inner += [("", line) for line in members]
        players = list(call["who"].values())
        if players and not inner:
            headline = f"{self.name(players[0])}: {headline}"
        elif not (inner or call["say"] or call["house"] or decides or self.explain):
            return []
        rows: list[TraceRow]
        if len(inner) == 1 and len(inner[0]) == 2:
            _, working = inner[0]
            ending = f" → {headline}" if call["outcome"] else ""
            rows = [(label, working + ending + self._marks(call))]
        else:
            rows = [(label, headline + self._marks(call))]
            rows += [("", line) for line in self.columns(inner, "  ")]
        if call["say"] and call["of"] != "table":
            rows.append(("", self.say(call["say"])))
        return rows

    def _ruling(self, entry: RulingRecord) -> TraceRow:
        place = f"  {_place(entry)}" if self.explain and not entry["house"] else self._marks(entry)
        return self.say(M("ruling")), f"{self._name(entry)}: {self.value(entry['value'])}{place}"

    def dice_notes(self, dice: Sequence[FaceRecord], unused: Sequence[int]) -> list[str]:
        """Return the lines that tell a referee with real dice which were rolled for them, and which were left over."""
        rolled = [f"d{spelled(die['sides'])} [{die['face']}]" for die in dice if not die["given"]]
        notes = []
        if 0 < len(rolled) < len(dice):
            notes.append(M("rolled for you: {dice}", dice=rolled))
        if unused:
            notes.append(M("unused dice: {faces}", faces=list(unused)))
        return [f"  {self.say(note)}" for note in notes]


def _has_a_result(call: CallRecord) -> bool:
    return bool(call["outcome"] or call["headline"] or call["say"] or call["house"])


def _applied(modifiers: Sequence[ModifierRecord]) -> list[ModifierRecord]:
    return [modifier for modifier in modifiers if modifier["applied"]]


def _dice_terms(step: StepRecord) -> list[TermRecord]:
    return [part for part in step["roll"] if isinstance(part, dict)]


def _fate(modifier: ModifierRecord) -> M:
    """Return why a modifier counted, or did not."""
    if "lost_to" in modifier:
        return M("does not stack")
    if modifier["applied"]:
        return M("applied")
    return M("changes nothing") if modifier["met"] else M("not met")


def _unmarked(entry: Any, file: str) -> Any:
    """Return a copy of an entry in which nothing from `file` is marked as a house rule.

    Inside a house rule's own action or table, its mark is not repeated on every line.
    """
    copy = entry | {"house": entry["house"] and entry["file"] != file}
    for key in ("trace", "modifiers", "then"):
        if key in entry:
            copy[key] = [_unmarked(inner, file) for inner in entry[key]]
    return copy


def _unrepeated(entry: Any, caller: CallRecord) -> Any:
    """Return an entry without the results that its caller's headline gives, if it is a call with several."""
    if entry["kind"] != "call" or len(entry["headline"]) < 2:
        return entry
    told = [(name, caller["results"][name]) for name in caller.get("headline", ())]
    return entry | {"headline": [name for name in entry["headline"] if (name, entry["results"][name]) not in told]}


def _without_empty_terms(roll: Sequence[str | TermRecord]) -> list[str | TermRecord]:
    """Return a roll without the terms such as `0d6` that are only added to it, unless nothing else would be left."""
    parts = [" +", *roll]  # With a plus before it, the first term goes like any other.
    for place in reversed(range(1, len(parts))):
        before, after = parts[place - 1 : place], parts[place + 1 : place + 2]
        if before != [" +"] or after not in ([], [" +"]):
            continue
        term = parts[place]
        if isinstance(term, dict) and not term["dice"] and len(parts) > 2:
            del parts[place - 1 : place + 1]
    return parts[1:]


def _is_for_each(entry: Record) -> bool:
    """Return whether an entry is a call that a step made for one member of a group."""
    return bool(entry.get("each") and entry.get("who"))


def _calls_for_each(call: CallRecord) -> list[CallRecord]:
    return [entry for entry in call.get("trace", ()) if entry["kind"] == "call" and _is_for_each(entry)]


def _done_for(entry: CallRecord, member_calls: Sequence[CallRecord]) -> str:
    """Return whom a step was done for: the player of the first role that is not the same each time, or else all."""
    casts = [call["who"] for call in member_calls if call["step"] == entry["step"]]
    varying = (name for role, name in entry["who"].items() if any(cast.get(role) != name for cast in casts))
    return next(varying, None) or " → ".join(entry["who"].values())


def _steps(call: CallRecord) -> Iterator[tuple[StepRecord, CallRecord]]:
    """Yield each step of a call and of those inside it, with the call that it belongs to."""
    for entry in call["trace"]:
        if entry["kind"] == "step":
            yield entry, call
        elif entry["kind"] == "call":
            yield from _steps(entry)


def _rulings(call: CallRecord) -> Iterator[RulingRecord]:
    """Yield each ruling that counted in a call, or in those inside it."""
    for entry in call["trace"]:
        if entry["kind"] == "ruling":
            yield entry
        elif entry["kind"] == "call":
            yield from _rulings(entry)


def _place(entry: Placed | CallRecord) -> str:
    return one_line(f"{entry['file']}:{entry['line']}")


def _is_number(value: Any) -> bool:
    """Return whether a value of a trace is a whole number, or a fraction, which JSON holds as text."""
    return isinstance(value, int) or (isinstance(value, str) and value.lstrip("-").replace("/", "", 1).isdecimal())


def _start(step: StepRecord) -> Any:
    """Return the value that a step with no dice starts from: its sum, or else the value that its working spells."""
    if not step["modifiers"] and (not step["roll"] or not isinstance(step["sum"], str | bool)):
        return step["sum"]
    text = "".join(str(part) for part in step["roll"])
    return {"true": True, "false": False, "None": None}.get(text, text)


def _is_one_die(step: StepRecord) -> bool:
    """Return whether a step's roll is a single die that says it all, so that no sum need follow."""
    if len(step["roll"]) != 1:
        return False
    (term,) = step["roll"]
    if not isinstance(term, dict) or len(term["dice"]) != 1:
        return False
    is_chance = isinstance(step["sum"], bool) and bool(step["rule"])
    return is_chance or term["dice"][0]["faces"] == [step["sum"]]


def _needs(sign: str, value: str) -> M:
    return {
        ">=": M("needs {value}", value=value),
        "<=": M("needs {value} or less", value=value),
        ">": M("needs more than {value}", value=value),
        "<": M("needs less than {value}", value=value),
    }[sign]


def _is_a_placeholder(entry: Record, call: CallRecord) -> bool:
    """Return whether it is the empty step `row`, which every roll on a table has in the logs of version 0.2."""
    return (
        call.get("of") == "table"
        and entry["kind"] == "step"
        and entry["rule"] == call["rule"]
        and entry["name"] == "row"
    )

"""The explained roll, written from a trace."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...messages import Json, M
from ...ruleset.names.glossary import BUILT_IN, Glossary
from ...runtime.records import (
    CallRecord,
    DieRecord,
    MemberRecord,
    Placed,
    Plain,
    Record,
    RulingRecord,
    StepRecord,
    TermRecord,
)
from ...runtime.run import spelled
from ..writer import Writer, one_line

TraceRow = tuple[str, ...]


class TraceWriter(Writer):
    tells_sums = True
    """Whether a calculation with no dice is told, if the answer hangs on it."""

    def __init__(self, glossary: Glossary, lang: str, explain: bool = False) -> None:
        super().__init__(glossary, lang)
        self.explain = explain

    def name(self, name: str) -> str:
        """Names are the user's own, though one that the game has a word for is translated."""
        if len(parts := re.split("(, | → )", name)) > 1:
            return "".join(self.name(each) if place % 2 == 0 else each for place, each in enumerate(parts))
        is_the_games = name in self.glossary.words.get(self.lang, ()) or name in BUILT_IN or "_" in name
        return self.label(name) if is_the_games else one_line(name)

    def table(self, call: CallRecord) -> list[str]:
        """What was done for each member of a group: a row for each of them, and a column for each step."""
        cells: dict[str, dict[str, str]] = {}
        for entry in (members := _for_each(call)):
            rolls = self._rolls_in_brief(entry)
            text = self.headline(entry) + (f" ({'; '.join(rolls)})" if rolls else "")
            cells.setdefault(self.name(_member(entry, members)), {})[self.label(entry["action"], entry["rule"])] = text
        steps = list(dict.fromkeys(step for row in cells.values() for step in row))
        rows = [("", *steps), *((who, *(row.get(step, "-") for step in steps)) for who, row in cells.items())]
        told = dict.fromkeys(self.say(entry["say"]) for entry in members if entry["say"])
        return self.columns([*rows, *((each,) for each in told)], "  ") if cells else []

    def _rolls_in_brief(self, call: CallRecord) -> list[str]:
        """Return the working of each roll of a call and of those inside it, or of each step if there is no roll."""
        steps = list(_steps(call))
        thrown = [(step, owner) for step, owner in steps if any(isinstance(part, dict) for part in step["roll"])]
        texts = []
        for step, owner in thrown or steps:
            # The target of an inner action is not to be read against the outer one's outcome.
            ending = f" → {self.outcome(owner)}" if owner is not call and self._target(step, owner) else ""
            texts += [row[-1] + ending for row in self._step(step, owner)[:1]]
        return texts

    def call(self, call: CallRecord) -> list[str]:
        rows = [*self.rows(call, is_top=True), *dict.fromkeys(map(self._ruling, _rulings(call)))]
        if (say := call.get("say")) and call.get("of") != "table":
            rows.append((self.say(say),))
        if self.explain and call.get("source"):
            rows.append((self.say(M("source")), f"{one_line(call['source'])} ({_place(call)})"))
        return [self.headline(call, loud=True) + self._marks(call), *self.columns(rows, "  ")]

    def headline(self, call: CallRecord, loud: bool = False) -> str:
        outcome, results = call["outcome"], call["results"]
        if call.get("of") == "table":
            return self._table_row(call)
        parts = [self.outcome(call)] if outcome else []
        parts = [part.upper() if loud else part for part in parts]
        for name in call["headline"]:
            label, value = self.label(name, f"{call.get('rule')}.results.{name}"), results[name]
            if name == "total" and len(results) == 1:
                parts.append(self.value(value, name in call["flags"]))
            elif name in call["flags"] or not _is_number(value):
                parts.append(f"{label}: {self.value(value, name in call['flags'])}")
            else:
                amount = self.glossary.amount(self.value(value), name, self.lang, f"{call.get('rule')}.results.{name}")
                parts.append(
                    one_line(amount) if amount else self.say(M("{value} {name}", value=self.value(value), name=label))
                )
        return ", ".join(parts) or self.say(M("done"))

    def outcome(self, call: CallRecord) -> str:
        """A phrase for what befalls someone needs no gender, as an adjective may."""
        return self._outcome_named(call["outcome"] or "", call)

    def _outcome_named(self, name: str, call: CallRecord) -> str:
        path = f"{call.get('rule')}.outcomes.{name}"
        return one_line(self.glossary.form(name, self.lang, "gained", path) or self.label(name, path))

    def _table_row(self, call: CallRecord) -> str:
        shown = {name: call["results"][name] for name in call["headline"] if name != "total"}
        text = self.say(call["say"]) if call["say"] else ""
        first = [self.value(shown.pop(name)) for name in ("value", "number") if name in shown]
        others = [f"{self.label(name)} {self.value(value)}" for name, value in shown.items()]
        return ", ".join(filter(None, [" ".join([*first, text]).strip(), *others])) or self.label(call["outcome"] or "")

    def rows(self, call: CallRecord, is_top: bool = False) -> list[TraceRow]:
        """A row is a label and a text, or a sentence alone. What only decides a called action is not told."""
        is_own = call.get("house") and not self.explain
        return [
            row
            for entry in call["trace"]
            if not _is_for_each(entry) and not _is_a_placeholder(entry, call)
            for row in self._entry(
                _unrepeated(
                    _unmarked(entry, call["file"]) if is_own and entry.get("file") == call["file"] else entry, call
                ),
                call,
                is_top and self.tells_sums and "decides" in entry,
            )
        ]

    def _entry(self, entry: Record, owner: CallRecord, decides: bool) -> list[TraceRow]:
        match entry["kind"]:
            case "call":
                return self._call(entry, decides)
            case "step":
                return self._step(entry, owner, decides)
            case "outcome" if self.explain or entry["house"]:
                reason = one_line(entry["when"]) if entry["when"] else self.say(M("otherwise"))
                reason += f" ({self._values(entry['because'], entry['rule'])})" if "because" in entry else ""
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

    def _marks(self, *entries: Placed | CallRecord) -> str:
        marks = [self.say(M("secret"))] if entries[0].get("secret") else []
        places = dict.fromkeys(_place(entry) for entry in entries if entry.get("house"))
        marks += [self.say(M("house rule {place}", place=list(places)))] if places else []
        return "".join(f"  [{mark}]" for mark in marks)

    def _name(self, entry: Placed) -> str:
        return self.label(entry["name"], entry["rule"])

    def _values(self, values: Mapping[str, Plain], rule: str | None) -> str:
        inputs = ".".join([*(rule or "").split(".")[:2], "inputs"])
        names = (
            self.say(M("natural")) if name.startswith("natural(") else self.label(name, f"{inputs}.{name}")
            for name in values
        )
        pairs = zip(names, values.values(), strict=True)
        return ", ".join(f"{name}{':' * isinstance(value, bool)} {self.value(value)}" for name, value in pairs)

    def _step(self, step: StepRecord, owner: CallRecord | None, decides: bool = False) -> list[TraceRow]:
        modifiers, then = ([each for each in part if each["applied"]] for part in (step["modifiers"], step["then"]))
        terms = [part for part in step["roll"] if isinstance(part, dict)]
        members = step.get("members")
        if not (terms or members or modifiers or then or decides or self.explain or step["house"] or not step["rule"]):
            return []
        text = self.dice_in(step) if terms else self.value(_start(step))
        if members:
            text = f"[{', '.join(map(self._member, members))}]" + ("" if step.get("pool") else f" = {text}")
        elif (
            decides
            and not terms
            and [*step["decides"].values()] not in ([], [_start(step)], [step["sum"]])
            and not modifiers
        ):
            text += f" ({self._values(step['decides'], step['rule'])})"
        text += "".join(f" {self.signed(each['value'])} {self._name(each)}" for each in modifiers)
        if modifiers or (terms and not _is_one_die(step) and not step.get("pool")):
            text += f" = {self.value(step['sum'])}"
        if symbols := [
            name for term in terms for die in term["dice"] if die["kept"] for name in die.get("symbols", ())
        ]:
            text += f" → {self.symbols(symbols, ', ')}"
        text += "".join(f" → {self.value(each['value'])} {self._name(each)}" for each in then)
        if owner and (target := self._target(step, owner)):
            text += f", {target}"
        for each in step["modifiers"]:
            if winner := each.get("lost_to"):
                lost = f"{self.signed(each['value'])} {self._name(each)}"
                text += "; " + self.say(
                    M("{modifier} does not stack with {other}", modifier=lost, other=self.label(winner))
                )
        rows: list[TraceRow] = [(self._name(step), text + self._marks(step, *modifiers, *then))]
        return rows + self._reasons(step) if self.explain and step["rule"] else rows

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
        """Its roll, with nothing that was added to it."""
        return "".join(map(self._part, _without_empty_terms(step["roll"])))

    def working(self, step: StepRecord) -> str:
        """Return a step's dice and arithmetic, without its target."""
        return self._step(step, None)[0][1]

    def _reasons(self, step: StepRecord) -> list[TraceRow]:
        rows = [("·", step["rule"], _place(step))]
        for each in [*step["modifiers"], *step["then"]]:
            reason = M("applied") if each["applied"] else M("not met") if not each["met"] else M("changes nothing")
            reason = M("does not stack") if "lost_to" in each else reason
            rows.append(("·", f"{self._name(each)}: {one_line(each['text'])} ({self.say(reason)})", _place(each)))
        return [("", f"{dot} {text}  {place}") for dot, text, place in rows]

    def _part(self, part: str | TermRecord) -> str:
        if not isinstance(part, dict):
            return one_line(part)
        term = part["term"].replace("-in-", "-em-") if self.lang == "pt" else part["term"]
        term = re.sub(r"(?<=d\()[^\W\d]\w*", lambda name: self.label(name[0]), term)
        return f"{term} [{', '.join(map(self._die, part['dice']))}]".lstrip()

    def _die(self, die: DieRecord) -> str:
        face = self.face(sum(die["faces"]), die.get("symbols"))
        return f"({face})" if not die["kept"] else "+".join(map(str, die["faces"])) if die["faces"][1:] else face

    def _member(self, member: MemberRecord) -> str:
        size = f"{member['size']}×" if "size" in member else f"d{member['sides']}:" if "sides" in member else ""
        return size + self.face(member["face"], member.get("symbols")) + "*" * member["counted"]

    def _call(self, call: CallRecord, decides: bool) -> list[TraceRow]:
        inner, who = self.rows(call), [*map(self.name, call["who"].values())]
        label, head = self.label(call["name"], call.get("step", "")), self.headline(call)
        inner += [("", line[2:]) for line in self.table(call)]
        if who and not inner:
            head = f"{who[0]}: {head}"
        elif not (inner or call["say"] or call["house"] or decides or self.explain):
            return []
        told: list[TraceRow] = [("", self.say(call["say"]))] if call["say"] and call["of"] != "table" else []
        if len(inner) == 1 and len(inner[0]) == 2:
            ending = f" → {head}" if call["outcome"] else ""
            return [(label, inner[0][1] + ending + self._marks(call)), *told]
        return [(label, head + self._marks(call)), *(("", line) for line in self.columns(inner, "  ")), *told]

    def _ruling(self, entry: RulingRecord) -> TraceRow:
        place = f"  {_place(entry)}" if self.explain and not entry["house"] else self._marks(entry)
        return self.say(M("ruling")), f"{self._name(entry)}: {self.value(entry['value'])}{place}"

    def dice_notes(self, dice: Sequence[Json], unused: Sequence[int]) -> list[str]:
        """What a referee with real dice must know: which were rolled in their place, and which were left over."""
        rolled = [f"d{spelled(die['sides'])} [{die['face']}]" for die in dice if not die["given"]]
        notes = [M("rolled for you: {dice}", dice=rolled)] if 0 < len(rolled) < len(dice) else []
        notes += [M("unused dice: {faces}", faces=list(unused))] if unused else []
        return [f"  {self.say(note)}" for note in notes]


def _unmarked(entry: Any, file: str) -> Any:
    """Inside a house rule's own action or table, its mark is not repeated on every line."""
    inner = {
        key: [_unmarked(each, file) for each in entry[key]] for key in ("trace", "modifiers", "then") if key in entry
    }
    return entry | inner | {"house": entry["house"] and entry["file"] != file}


def _unrepeated(entry: Any, caller: CallRecord) -> Any:
    """A called action that has more to say leaves out a result that its caller's headline gives."""
    if entry["kind"] != "call" or not entry["headline"][1:]:
        return entry
    told = [(name, caller["results"][name]) for name in caller.get("headline", ())]
    return entry | {"headline": [name for name in entry["headline"] if (name, entry["results"][name]) not in told]}


def _without_empty_terms(roll: Sequence[str | TermRecord]) -> list[str | TermRecord]:
    """`0d6` is left out of a sum."""
    parts = [" +", *roll]
    for place in reversed(range(1, len(parts))):
        is_added = parts[place - 1 : place] == [" +"] and parts[place + 1 : place + 2] in ([], [" +"])
        if is_added and isinstance(term := parts[place], dict) and not term["dice"] and len(parts) > 2:
            del parts[place - 1 : place + 1]
    return parts[1:]


def _is_for_each(entry: Record) -> bool:
    return bool(entry.get("each") and entry.get("who"))


def _for_each(call: CallRecord) -> list[CallRecord]:
    return [entry for entry in call.get("trace", ()) if entry["kind"] == "call" and _is_for_each(entry)]


def _member(entry: CallRecord, all_of_them: Sequence[CallRecord]) -> str:
    """Whom a step was done for: the player of the first role that is not the same each time."""
    casts = [each["who"] for each in all_of_them if each["step"] == entry["step"]]
    varying = (name for role, name in entry["who"].items() if any(cast.get(role) != name for cast in casts))
    return next(varying, None) or " → ".join(entry["who"].values())


def _steps(call: CallRecord) -> Iterator[tuple[StepRecord, CallRecord]]:
    """Each step of a call and of those inside it, with the call that it belongs to."""
    for entry in call["trace"]:
        if entry["kind"] == "step":
            yield entry, call
        elif entry["kind"] == "call":
            yield from _steps(entry)


def _rulings(call: CallRecord) -> Iterator[RulingRecord]:
    for entry in call["trace"]:
        yield from [entry] if entry["kind"] == "ruling" else _rulings(entry) if entry["kind"] == "call" else ()


def _place(entry: Placed | CallRecord) -> str:
    return one_line(f"{entry['file']}:{entry['line']}")


def _is_number(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and value.lstrip("-").replace("/", "", 1).isdecimal())


def _start(step: StepRecord) -> Any:
    if not step["modifiers"] and (not step["roll"] or not isinstance(step["sum"], str | bool)):
        return step["sum"]
    text = "".join(map(str, step["roll"]))
    return {"true": True, "false": False, "None": None}.get(text, text)


def _is_one_die(step: StepRecord) -> bool:
    dice = only["dice"] if len(step["roll"]) == 1 and isinstance(only := step["roll"][0], dict) else []
    is_chance = isinstance(step["sum"], bool) and bool(step["rule"])
    return len(dice) == 1 and (is_chance or dice[0]["faces"] == [step["sum"]])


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

"""What the Notes of a traced action write. They are told values, and can change nothing but the trace."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import TypeVar

from ..expressions.nodes import every, walk
from ..expressions.tree import FIRST_ROLE, SCENE, Aside, Expr, Noted, Over, RulingValue, Slot, Use, part_of, slots_read
from ..expressions.types import Die, Matching, Value
from ..files.yaml_tree import Origin
from ..messages import Error, M, Text, say, stored
from ..ruleset.model.records import Action, Modifier, Refusal, Ruleset, Ruling, Step
from ..ruleset.model.walks import action_nodes, all_steps
from ..ruleset.names.glossary import Glossary
from ..ruleset.names.values import plain, shown
from ..runtime.purposes import OpenCall, RolledFor, StepName
from ..runtime.records import CallRecord, MemberRecord, ModifierRecord, Record, StepRecord, placed
from ..runtime.run import Evaluator, Run
from ..runtime.state import Cast, Thing
from .ir import Note
from .unplayed import missed_steps

T = TypeVar("T")
Query = Callable[[], Value]
"""An Aside, ready to be asked."""
FAILED = object()
NOWHERE = Origin("", "", 0, False)


class Narrator:
    """Makes the notes that need to know the whole action."""

    def __init__(self, ruleset: Ruleset, action: Action) -> None:
        self.ruleset = ruleset
        self.action = action
        self._missed = cache(partial(missed_steps, action))

    def watched(self, node: Expr) -> Expr:
        """Return an expression that also notes each ruling with another value of which it would come out otherwise."""
        rulings_read = dict.fromkeys(self._rulings(node, set()))
        suppositions = [(ruling.name, other) for ruling in rulings_read for other in ruling.others]
        if not suppositions:
            return node
        rulings = [self.ruleset.rulings[name] for name, _ in suppositions]
        return Noted("", node, partial(_ruled, rulings), tuple(Aside(node, supposing) for supposing in suppositions))

    def _rulings(self, node: Expr, seen: set[str]) -> Iterator[RulingValue]:
        """Yield the rulings that an expression reads, itself or through functions that are not yet `seen`."""
        for part in walk(node):
            if isinstance(part, RulingValue):
                yield part
            elif isinstance(part, Use) and not part.sheet and part.name not in seen:
                seen.add(part.name)
                yield from self._rulings(self.ruleset.functions[part.name].value.node, seen)

    def unplayed(self, step: Step, run: Run, *cast: Value) -> None:
        """Note that a step was passed over for lack of a role, if that can change the answer."""
        if any(missed is step for missed in self._missed(frozenset(_unplayed(run, cast)))):
            name = Glossary(self.ruleset.words).text(step.name, step.origin.path) | {"en": step.name}
            why = (
                M("{name} is not rolled: it reads a sheet, and there is none here.", name=name)
                if step.verb == "roll"
                else M("{name} is skipped: it reads a sheet, and there is none here.", name=name)
            )
            said(step._replace(say=stored(why)), run)

    def closing(self, args: tuple[Expr, ...]) -> Note:
        """Return the Note that gathers what has been noted since a mark into the record of the action."""
        return Note(self._close, args)

    def _close(self, run: Run, mark: int, matched: int | None, *values: Value) -> None:
        action, roles = self.action, len(self.action.roles)
        cast, outcome, rest = values[:roles], values[roles], values[roles + 1 :]
        results = {each.name: plain(value) for each, value in zip(action.results, rest, strict=True)}
        trace, row = _each_ruling_once(run.trace[mark:]), None if matched is None else action.outcomes[matched]
        unplayed = _unplayed(run, cast)
        unrun = self._unfilled(trace) if action.switch else self._unrun(trace, unplayed)
        filled = [record["say"] for record in trace if record["kind"] == "note" and not record["name"]]
        trace = [record for record in trace if record["kind"] != "note" or record["name"]]
        text, led_to = filled[0] if filled else row and row.say, None
        if row and row.forwards:
            path = next(step.origin.path for step in row.steps if step.slot == row.forwards)
            led_to = next(record for record in trace if record["kind"] == "call" and record.get("step") == path)
            inner = _row_text(led_to)
            text = (
                {lang: f"{own}: {say(inner, lang)}" for lang, own in _in_every_language(text, [inner]).items()}
                if text
                else led_to["say"]
            )
        if row and action.kind != "event":
            trace.append({"kind": "outcome", **placed(row.name, row.origin), "when": row.when and row.when.text})  # type: ignore[typeddict-item]
        # A total beside an outcome, or a value that nothing produced, would only crowd the first line.
        headline = [
            name
            for name, (node, _, _), _ in action.results
            if not action.outcomes
            or (name != "total" and (results[name] or not (isinstance(node, Slot) and node.number in unrun)))
        ]
        if row and row.say and led_to:  # Their amounts are in its text.
            headline = [
                name
                for name in headline
                if name not in ("value", "number") or name in (step.name for step in row.steps)
            ]
        record: CallRecord = {
            "kind": "call",
            **placed(action.name, action.origin),  # type: ignore[typeddict-item]
            "action": action.name,
            "of": action.kind,
            "source": action.source,
            "who": {role: _named(thing) for role, thing in zip(action.roles, cast, strict=True) if thing},
            "outcome": outcome,
            "say": text,
            "results": results,
            "flags": [result.name for result in action.results if result.type.kind == "flag"],
            "headline": headline,
            "secret": action.secret,
            "trace": trace,
        }
        if any(cast):
            record["ids"] = {role: _ids(player) for role, player in zip(action.roles, cast, strict=True) if player}
        run.trace[mark:] = [record]
        run.call = run.call.caller if run.call else None

    def _unrun(self, trace: Sequence[Record], unplayed: set[int]) -> set[int]:
        """Return the slots of the steps that could have run, and left no record."""
        told = {entry.get("name") for entry in trace if entry["kind"] in ("step", "call", "note")}
        steps = [step for step in all_steps(self.action) if step.otherwise or unplayed.isdisjoint(step.needs)]
        return {slot for step in steps if step.name not in told for slot in _slots(step)}

    def _unfilled(self, trace: Sequence[Record]) -> set[int]:
        """Return the slots of a table's columns that neither its row has, nor a row that this led to."""
        filled = {entry["name"] for entry in trace if entry["kind"] == "step"}
        filled.update(*(entry["headline"] for entry in trace if entry["kind"] == "call" and "step" in entry))
        return slots_read(*(result.value.node for result in self.action.results if result.name not in filled))


def _named(player: Value) -> str:
    return ", ".join(map(str, player)) if isinstance(player, tuple) else str(player)


def _slots(step: Step) -> list[int]:
    """Return the slots of a step's value and of the results of what it calls."""
    return [step.slot, *(slot for _, slot in (step.call.outputs if step.call else ()))]


def _unplayed(run: Run, cast: Cast) -> set[int]:
    """Return the slots of the roles that nobody plays, and of the scene if there is none."""
    return {slot for slot, thing in [(SCENE, run.scene), *enumerate(cast, FIRST_ROLE)] if thing is None}


def asked(run: Run, question: Query) -> Value:
    """Return the value of an Aside, or FAILED. The rules may never have come to work it out, so it costs no steps."""
    steps = run.steps
    try:
        return question()
    except Error:
        return FAILED
    finally:
        run.steps = steps


def _ruled(rulings: Sequence[Ruling], run: Run, value: Value, *others: Query) -> None:
    """Note each ruling whose other value would have given something other than `value`."""
    for ruling, other in zip(rulings, others, strict=True):
        if asked(run, other) != value:
            run.trace.append({"kind": "ruling", **placed(ruling.name, ruling.origin), "value": shown(ruling.value)})


def _each_ruling_once(trace: list[Record]) -> list[Record]:
    """Return a trace in which each ruling stands only where it first came up."""
    entries = {entry["name"] if entry["kind"] == "ruling" else place: entry for place, entry in enumerate(trace)}
    return list(entries.values())


def _ids(player: Value) -> list[str]:
    return [thing.id for thing in player] if isinstance(player, tuple) else [player.id]


def length(run: Run) -> int:
    return len(run.trace)


def mark_if_cut_short(run: Run, *rounds_left: int) -> None:
    """Mark the record of the action that has just ended, if the clock was stopped before its time had passed."""
    record = run.trace[-1]
    assert record["kind"] == "call"
    if any(rounds_left):
        record["cut_short"] = True


def begin_call(action: Action, run: Run, *cast: Value) -> int:
    """Open a call, and return the length of the trace, which is where its records will start.

    Its dice are thrown by the first who has a role in it, or else by whoever called it.
    """
    caller = run.call
    called_by = None if action.kind == "event" else caller
    is_secret = action.secret or action.kind == "table" or bool(called_by and called_by.step_is_secret)
    inherited = called_by.step_roller if called_by else None
    roller = next((player for player in cast if isinstance(player, Thing)), inherited)
    players = dict(zip(action.roles, cast, strict=True))
    step = called_by.step if called_by else None
    run.call = OpenCall(action.name, action.origin.path, action.kind, players, caller, roller, is_secret, step)
    return len(run.trace)


def _note_step(step: Step, call: OpenCall) -> None:
    call.step = StepName(step.name, step.origin.path)
    call.step_is_secret = call.is_secret or step.secret
    roller = call.cast[step.rolled_by] if step.rolled_by else call.roller
    call.step_roller = roller if isinstance(roller, Thing) and not call.step_is_secret else None


def begin_calling_step(step: Step, run: Run) -> int:
    """Note that a step is about to call an action, and return the length of the trace."""
    if run.call:
        _note_step(step, run.call)
    return len(run.trace)


def forced(refusal: Refusal, run: Run) -> None:
    """Note a refusal that --force overruled."""
    run.trace.append({"kind": "forced", **placed(refusal.name, refusal.origin), "say": refusal.say})


def skipped(step: Step, run: Run) -> None:
    """Note a step whose test failed."""
    run.trace.append({"kind": "skipped", **placed(step.name, step.origin), "when": step.when and step.when.text})  # type: ignore[typeddict-item]


def said(step: Step, run: Run, *pieces: Text) -> None:
    """Note what a step says, with the `pieces` in place of its inserts."""
    filled = {
        lang: "".join(part if isinstance(part, str) else say(pieces[part], lang) for part in parts)
        for lang, parts in _in_every_language(step.template, pieces).items()
    }
    run.trace.append({"kind": "note", **placed(step.name, step.origin), "say": filled or step.say or {}})


def _in_every_language(own: Mapping[str, T], others: Iterable[Text]) -> Mapping[str, T]:
    """Return a text with its first version standing for each language that only the `others` have.

    So a text in one language does not hide the translations of what is put into it.
    """
    first = next(iter(own.values()), None)
    if first is None:
        return own
    return {**own, **{lang: first for other in others for lang in other if lang not in own}}


def _row_text(call: CallRecord) -> Text:
    """Return the text of the row that a table gave, after its amounts."""
    amounts = [str(call["results"][name]) for name in ("value", "number") if name in call["headline"]]
    return {lang: " ".join(filter(None, [*amounts, text])) for lang, text in (call["say"] or {"en": ""}).items()}


def inserted(glossary: Glossary, is_table: bool, run: Run, mark: int, value: Value) -> Text:
    """Return the text for an insert: the rows that were rolled since `mark` if it is a table, or else its value."""
    rows = [_row_text(entry) for entry in run.trace[mark:] if entry["kind"] == "call"]
    if is_table:
        return {lang: ", ".join(say(row, lang) for row in rows) or "-" for lang in dict.fromkeys(["en", *chain(*rows)])}
    return glossary.text(value) if isinstance(value, str) else {"en": str(plain(value))}


def called(step: Step, run: Run, mark: int) -> None:
    """Mark the calls that were recorded since `mark` as those of a step."""
    for entry in run.trace[mark:]:
        if entry["kind"] == "call":
            secret = entry["secret"] or step.secret
            entry.update({"name": step.name, "step": step.origin.path, "each": bool(step.each), "secret": secret})


def _new_step(name: str, origin: Origin) -> StepRecord:
    place = placed(name, origin)
    return {"kind": "step", **place, "roll": [], "modifiers": [], "then": [], "sum": 0, "value": 0}  # type: ignore[typeddict-item]


def only_dice(action: Action, read: set[int]) -> set[int]:
    """Return the slots of the steps whose dice are read, and whose total is not.

    A total does not count as read if it is only carried through a reroll whose own total is not.
    """
    steps = [step for step in all_steps(action) if step.dice and (step.selection or step.dice in read)]
    totals = [step.value.node for step in steps if step.selection and step.value]
    wanted = slots_read(*(node for node in action_nodes(action) if node not in totals)) if steps else set()
    for step in reversed(steps):
        if step.value and step.slot in wanted:
            wanted |= slots_read(step.value.node)
    return {step.slot for step in steps if not (step.modifiers or step.then)} - wanted


def begin_step(action: Action, step: Step, is_pool: bool, run: Run) -> None:
    run.step = _new_step(step.name, step.origin)
    run.step["secret"] = step.secret
    if is_pool:
        run.step["pool"] = True
    if run.call:
        _note_step(step, run.call)
        rule = f"{action.origin.path}.{step.name}"
        run.rolled_for = RolledFor(step.name, rule, step.origin.path, run.call.step_roller, run.call)


def for_member(run: Run, member: Value) -> None:
    run.member = member.id if isinstance(member, Thing) else ""


def _modifier(modifier: Modifier, value: Value, met: bool, applied: bool) -> ModifierRecord:
    text = modifier.value.text + (f" if {modifier.when.text}" if modifier.when else "")
    place = placed(modifier.name, modifier.origin)
    return {"kind": "modifier", **place, "value": plain(value), "met": met, "applied": applied, "text": text}  # type: ignore[typeddict-item]


def modified(modifier: Modifier, run: Run, met: bool, amount: Value) -> None:
    """Note a modifier of the present step."""
    run.step["modifiers"].append(_modifier(modifier, amount, met, amount != 0))


def length_of_working(run: Run) -> int:
    return len(run.step["roll"])


def modified_by_dice(modifier: Modifier, run: Run, met: bool, amount: Value, mark: int) -> None:
    """Note a modifier that rolls. What has gone into the step's working since `mark` is the modifier's."""
    record = _modifier(modifier, amount, met, met)
    record["roll"] = run.step["roll"][mark:]
    del run.step["roll"][mark:]
    run.step["modifiers"].append(record)


def refused_for(step: Step, run: Run, member: Value) -> None:
    """Note that a step was refused for one member of its list."""
    said(step._replace(say=stored(M("{name}: {problem}", name=str(member), problem=run.refusal))), run)


def unstacked(step: Step, run: Run, *amounts: Value) -> None:
    """Mark each modifier that lost to a larger bonus or penalty of its kind."""
    records = {record["name"]: record for record in run.step["modifiers"]}
    winners: dict[tuple[str, bool], str] = {}
    largest_first = sorted(zip(step.modifiers, amounts, strict=True), key=lambda pair: -abs(pair[1]))
    for modifier, amount in largest_first:
        if modifier.kind and amount:
            winner = winners.setdefault((modifier.kind, amount > 0), modifier.name)
            if winner != modifier.name:
                records[modifier.name].update({"applied": False, "lost_to": winner})


def _member(member: Value, counts: bool, with_sides: bool = False) -> MemberRecord:
    record: MemberRecord = {"face": plain(member), "counted": counts}
    if isinstance(member, Matching):
        record["size"] = member.size
    if isinstance(member, Die) and with_sides:
        record["sides"] = member.sides
    if (isinstance(member, Die) and member.own and member.own.faces) or (
        isinstance(member, Matching) and member.symbols
    ):
        record["symbols"] = list(member.symbols)
    return record


def counted(step: Step, run: Run, pairs: Query) -> None:
    """Note the members of the list that a step went over. `pairs` gives each, with whether it counted."""
    found = asked(run, pairs)
    if found is FAILED:
        return
    first = next((place for place, (_, counts) in enumerate(found) if counts), None)
    loops = every(Over, step.value.node) if step.value else []
    asks_sides = any(part_of(Slot(loop.it), "sides") in walk(loop) for loop in loops)
    run.step["members"] = [
        _member(member, bool(counts) and (step.verb != "first" or place == first), asks_sides)
        for place, (member, counts) in enumerate(found)
    ]


def parted(run: Run, taken: Sequence[Value], rest: Sequence[Value]) -> None:
    """Note which members of a list the present step took, and which it left."""
    run.step["members"] = [_member(member, some is taken) for some in (taken, rest) for member in some]


def summed(run: Run, value: Value) -> None:
    """Note what the present step comes to with its modifiers, before any `then`."""
    run.step["sum"] = shown(value)


def adjusted(modifier: Modifier, run: Run, met: bool, before: Value, after: Value, mark: int) -> None:
    """Note a `then` of the present step.

    If it changed nothing, the rulings that it read made no difference, so their notes since `mark` are dropped.
    """
    run.step["then"].append(_modifier(modifier, after, met, after != before))
    if after == before:
        del run.trace[mark:]


def end_step(run: Run, value: Value) -> None:
    """Note the present step's final value, and add its record to the trace."""
    run.step["value"] = shown(value)
    run.trace.append(run.step)


def traced_roll(roll: Evaluator, run: Run, name: str = "total") -> CallRecord:
    """Roll a bare expression, and return its record, as if it were an action of one step."""
    step = run.step = _new_step(name, NOWHERE)
    value = roll(run)
    step["sum"] = step["value"] = shown(value)
    return {
        "kind": "call",
        "who": {},
        "outcome": None,
        "results": {"total": plain(value)},
        "headline": ["total"],
        "flags": ["total"] * isinstance(value, bool),
        "trace": [step],
    }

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
    """The notes that take a look at the whole action."""

    def __init__(self, ruleset: Ruleset, action: Action) -> None:
        self.ruleset, self.action = ruleset, action
        self._missed = cache(partial(missed_steps, action))

    def watched(self, node: Expr) -> Expr:
        """Notes each ruling with another value of which it would have come out otherwise."""
        others = [(each.name, other) for each in dict.fromkeys(self._rulings(node, set())) for other in each.others]
        if not others:
            return node
        rulings = [self.ruleset.rulings[name] for name, _ in others]
        return Noted("", node, partial(_ruled, rulings), tuple(Aside(node, each) for each in others))

    def _rulings(self, node: Expr, seen: set[str]) -> Iterator[RulingValue]:
        for each in walk(node):
            if isinstance(each, RulingValue):
                yield each
            elif isinstance(each, Use) and not each.sheet and each.name not in seen:
                seen.add(each.name)
                yield from self._rulings(self.ruleset.functions[each.name].value.node, seen)

    def unplayed(self, step: Step, run: Run, *cast: Value) -> None:
        if any(each is step for each in self._missed(frozenset(_unplayed(run, cast)))):
            name = Glossary(self.ruleset.words).text(step.name, step.origin.path) | {"en": step.name}
            why = (
                M("{name} is not rolled: it reads a sheet, and there is none here.", name=name)
                if step.verb == "roll"
                else M("{name} is skipped: it reads a sheet, and there is none here.", name=name)
            )
            said(step._replace(say=stored(why)), run)

    def closing(self, args: tuple[Expr, ...]) -> Note:
        """Gathers what has been noted since a mark into the record of the action."""
        return Note(self._close, args)

    def _close(self, run: Run, mark: int, matched: int | None, *values: Value) -> None:
        action, roles = self.action, len(self.action.roles)
        cast, outcome, rest = values[:roles], values[roles], values[roles + 1 :]
        results = {each.name: plain(value) for each, value in zip(action.results, rest, strict=True)}
        trace, row = _each_ruling_once(run.trace[mark:]), None if matched is None else action.outcomes[matched]
        unplayed = _unplayed(run, cast)
        unrun = self._unfilled(trace) if action.switch else self._unrun(trace, unplayed)
        filled = [each["say"] for each in trace if each["kind"] == "note" and not each["name"]]
        trace = [each for each in trace if each["kind"] != "note" or each["name"]]
        text, led_to = filled[0] if filled else row and row.say, None
        if row and row.forwards:
            path = next(step.origin.path for step in row.steps if step.slot == row.forwards)
            led_to = next(each for each in trace if each["kind"] == "call" and each.get("step") == path)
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
                if name not in ("value", "number") or name in (each.name for each in row.steps)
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
            "flags": [each.name for each in action.results if each.type.kind == "flag"],
            "headline": headline,
            "secret": action.secret,
            "trace": trace,
        }
        run.trace[mark:] = [record]

    def _unrun(self, trace: Sequence[Record], unplayed: set[int]) -> set[int]:
        """The slots of the steps that could have run, and left no record."""
        told = {each.get("name") for each in trace if each["kind"] in ("step", "call", "note")}
        steps = [step for step in all_steps(self.action) if step.otherwise or unplayed.isdisjoint(step.needs)]
        return {slot for step in steps if step.name not in told for slot in _slots(step)}

    def _unfilled(self, trace: Sequence[Record]) -> set[int]:
        """The slots of a table's columns that neither its row has, nor a row that this led to."""
        filled = {each["name"] for each in trace if each["kind"] == "step"}
        filled.update(*(each["headline"] for each in trace if each["kind"] == "call" and "step" in each))
        return slots_read(*(each.value.node for each in self.action.results if each.name not in filled))


def _named(player: Value) -> str:
    return ", ".join(map(str, player)) if isinstance(player, tuple) else str(player)


def _slots(step: Step) -> list[int]:
    return [step.slot, *(slot for _, slot in (step.call.outputs if step.call else ()))]


def _unplayed(run: Run, cast: Cast) -> set[int]:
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
    for ruling, other in zip(rulings, others, strict=True):
        if asked(run, other) != value:
            run.trace.append({"kind": "ruling", **placed(ruling.name, ruling.origin), "value": shown(ruling.value)})


def _each_ruling_once(trace: list[Record]) -> list[Record]:
    return [*{each["name"] if each["kind"] == "ruling" else place: each for place, each in enumerate(trace)}.values()]


def length(run: Run) -> int:
    return len(run.trace)


def forced(refusal: Refusal, run: Run) -> None:
    run.trace.append({"kind": "forced", **placed(refusal.name, refusal.origin), "say": refusal.say})


def skipped(step: Step, run: Run) -> None:
    run.trace.append({"kind": "skipped", **placed(step.name, step.origin), "when": step.when and step.when.text})  # type: ignore[typeddict-item]


def said(step: Step, run: Run, *pieces: Text) -> None:
    filled = {
        lang: "".join(each if isinstance(each, str) else say(pieces[each], lang) for each in parts)
        for lang, parts in _in_every_language(step.template, pieces).items()
    }
    run.trace.append({"kind": "note", **placed(step.name, step.origin), "say": filled or step.say or {}})


def _in_every_language(own: Mapping[str, T], others: Iterable[Text]) -> Mapping[str, T]:
    """So that a text in one language does not hide the translations of what is put into it."""
    first = next(iter(own.values()), None)
    return {**own, **{lang: first for each in others for lang in each if lang not in own and first is not None}}


def _row_text(call: CallRecord) -> Text:
    amounts = [str(call["results"][name]) for name in ("value", "number") if name in call["headline"]]
    return {lang: " ".join(filter(None, [*amounts, text])) for lang, text in (call["say"] or {"en": ""}).items()}


def inserted(glossary: Glossary, is_table: bool, run: Run, mark: int, value: Value) -> Text:
    rows = [_row_text(each) for each in run.trace[mark:] if each["kind"] == "call"]
    if is_table:
        return {lang: ", ".join(say(row, lang) for row in rows) or "-" for lang in dict.fromkeys(["en", *chain(*rows)])}
    return glossary.text(value) if isinstance(value, str) else {"en": str(plain(value))}


def called(step: Step, run: Run, mark: int) -> None:
    for entry in run.trace[mark:]:
        if entry["kind"] == "call":
            secret = entry["secret"] or step.secret
            entry.update({"name": step.name, "step": step.origin.path, "each": bool(step.each), "secret": secret})


def _new_step(name: str, origin: Origin) -> StepRecord:
    place = placed(name, origin)
    return {"kind": "step", **place, "roll": [], "modifiers": [], "then": [], "sum": 0, "value": 0}  # type: ignore[typeddict-item]


def only_dice(action: Action, read: set[int]) -> set[int]:
    """The slots of the steps whose dice are read, and whose total is not. To be carried through a reroll is no use."""
    steps = [step for step in all_steps(action) if step.dice and (step.selection or step.dice in read)]
    totals = [step.value.node for step in steps if step.selection and step.value]
    wanted = slots_read(*(node for node in action_nodes(action) if node not in totals)) if steps else set()
    for step in reversed(steps):
        wanted |= slots_read(step.value.node) if step.value and step.slot in wanted else set()
    return {step.slot for step in steps if not (step.modifiers or step.then)} - wanted


def begin_step(action: Action, step: Step, is_pool: bool, run: Run) -> None:
    run.step = _new_step(step.name, step.origin)
    run.step["secret"] = step.secret
    if is_pool:
        run.step["pool"] = True
    if run.purposes is not None:  # The same in whichever outcome the step stands.
        run.purposes[len(run)] = f"{run.taker}{action.origin.path}.{step.name}{run.member}"
    if run.rolled_for is not None:
        run.rolled_for[len(run)] = run.step


def for_member(run: Run, member: Value) -> None:
    run.member = f"@{member.id}" if isinstance(member, Thing) else ""


def _modifier(modifier: Modifier, value: Value, met: bool, applied: bool) -> ModifierRecord:
    text = modifier.value.text + (f" if {modifier.when.text}" if modifier.when else "")
    place = placed(modifier.name, modifier.origin)
    return {"kind": "modifier", **place, "value": plain(value), "met": met, "applied": applied, "text": text}  # type: ignore[typeddict-item]


def modified(modifier: Modifier, run: Run, met: bool, amount: Value) -> None:
    run.step["modifiers"].append(_modifier(modifier, amount, met, amount != 0))


def unstacked(step: Step, run: Run, *amounts: Value) -> None:
    records, best = {each["name"]: each for each in run.step["modifiers"]}, dict[tuple[str, bool], str]()
    for modifier, amount in sorted(zip(step.modifiers, amounts, strict=True), key=lambda pair: -abs(pair[1])):
        if (
            modifier.kind
            and amount
            and (winner := best.setdefault((modifier.kind, amount > 0), modifier.name)) != modifier.name
        ):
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
    if (found := asked(run, pairs)) is not FAILED:
        first = next((place for place, (_, counts) in enumerate(found) if counts), None)
        asks_sides = any(
            part_of(Slot(each.it), "sides") in walk(each) for each in every(Over, step.value and step.value.node)
        )
        run.step["members"] = [
            _member(member, bool(counts) and (step.verb != "first" or place == first), asks_sides)
            for place, (member, counts) in enumerate(found)
        ]


def parted(run: Run, taken: Sequence[Value], rest: Sequence[Value]) -> None:
    run.step["members"] = [_member(each, some is taken) for some in (taken, rest) for each in some]


def summed(run: Run, value: Value) -> None:
    run.step["sum"] = shown(value)


def adjusted(modifier: Modifier, run: Run, met: bool, before: Value, after: Value, mark: int) -> None:
    """A ruling that it read made no difference, if it changed nothing."""
    run.step["then"].append(_modifier(modifier, after, met, after != before))
    if after == before:
        del run.trace[mark:]


def end_step(run: Run, value: Value) -> None:
    run.step["value"] = shown(value)
    run.trace.append(run.step)


def traced_roll(roll: Evaluator, run: Run, name: str = "total") -> CallRecord:
    """A bare expression is told as if it were an action of one step."""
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

"""A plan that also writes a trace. The trace is JSON from the start, so a campaign can keep it as it is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..expressions.limits import Limits
from ..expressions.operators import MIRRORED, bounded
from ..expressions.tree import Node, rolls, slots_read, walk
from ..files.yaml_tree import Origin
from ..messages import BadCall, Error, Json
from ..ruleset.model import OUTCOME, RUN, Action, Formula, Modifier, Refusal, Step, all_steps
from ..ruleset.values import plain, shown
from .closures import Compiler
from .plan import Host, Plan
from .run import Closure, Frame, Run
from .state import Cast
from .working import Working


def placed(kind: str, name: str, origin: Origin) -> Json:
    return {
        "kind": kind,
        "name": name,
        "rule": origin.path,
        "file": origin.file,
        "line": origin.line,
        "house": origin.house,
    }


class TracedPlan(Plan):
    def __init__(self, host: Host, action: Action, given: Sequence[str]) -> None:
        super().__init__(host, action, given)
        self.step_slots = {step.slot: step.name for step in all_steps(action)}
        self.step_slots |= {
            slot: step.name
            for step in all_steps(action)
            if step.call
            for _, slot in step.call.outputs
            if slot not in self.step_slots
        }
        self.goals = {name: (sign, host.compile(node), slots_read(node)) for name, sign, node in _goals(action)}

    def run(self, run: Run, cast: Cast, given: Sequence[Any]) -> Frame:
        outer, run.trace = run.trace, []
        try:
            f = super().run(run, cast, given)
            outer.append(self._record(f, cast, run.trace))
        finally:
            run.trace = outer
        return f

    def _record(self, f: Frame, cast: Cast, trace: list[Json]) -> Json:
        action = self.action
        results = {name: plain(value(f)) for name, value in self.results.items()}
        skipped = set(self.step_slots.values()) - {
            each["name"] for each in trace if each["kind"] not in ("skipped", "ruling")
        }
        unrun = {slot for slot, name in self.step_slots.items() if name in skipped}
        for entry in trace:
            if entry["kind"] == "step" and (goal := self.goals.get(entry["name"])) and unrun.isdisjoint(goal[2]):
                with suppress(BadCall):  # The rule itself may never have come to work it out.
                    entry["needs"] = _needed(goal[0], goal[1](f), isinstance(entry["value"], int))
        candidates = [action.outcomes[self.row_of(f)]] if self.row_of else action.outcomes
        matched = next(
            (each for each in candidates if each.name == f[OUTCOME] or (each.forwards and f[each.forwards])), None
        )
        if matched and action.kind != "event":
            trace.append(placed("outcome", matched.name, matched.origin) | {"when": matched.when and matched.when.text})
        say = (
            next((each["say"] for each in trace if each["kind"] == "call"), None)
            if matched and matched.forwards
            else matched and matched.say
        )
        # A total beside an outcome, or a value that nothing produced, would only crowd the first line.
        headline = [
            each.name
            for each in action.results
            if (each.name != "total" or not action.outcomes)
            and (results[each.name] or not action.outcomes or not _is_step(each.value.node, unrun))
        ]
        return placed("call", action.name, action.origin) | {
            "action": action.name,
            "of": action.kind,
            "source": action.source,
            "who": {role: str(thing) for role, thing in zip(action.roles, cast, strict=True) if thing},
            "outcome": f[OUTCOME],
            "say": say,
            "results": results,
            "flags": [each.name for each in action.results if each.type.kind == "flag"],
            "headline": headline,
            "secret": action.secret,
            "trace": trace,
        }

    def formula(self, formula: Formula) -> Closure:
        return self._watched(formula.node)

    def _watched(self, node: Node) -> Closure:
        """Evaluates a node, and notes each ruling with another value of which it would have come out otherwise."""
        host = self.host
        value_of = host.compile(node)
        others = [
            (name, [Compiler(host.ruleset, host.limits, suppose=(name, other))(node) for other in values])
            for name, _, values in dict.fromkeys(self._rulings(node, set()))
        ]
        if not others:
            return value_of

        def watch(f: Frame) -> Any:
            value = value_of(f)
            for name, alternatives in others:
                ruling = host.ruleset.rulings[name]
                entry = placed("ruling", name, ruling.origin) | {"value": shown(ruling.value)}
                if entry not in f[RUN].trace and any(_differs(other, f, value) for other in alternatives):
                    f[RUN].trace.append(entry)
            return value

        return watch

    def _rulings(self, node: Node, seen: set[str]) -> Iterator[tuple[str, Any, tuple[Any, ...]]]:
        for each in walk(node):
            if each.kind == "ruling":
                yield each.value
            elif each.kind == "function" and each.value not in seen:
                seen.add(each.value)
                yield from self._rulings(self.host.ruleset.functions[each.value].value.node, seen)

    def overrule(self, run: Run, refusal: Refusal) -> None:
        run.trace.append(placed("forced", refusal.name, refusal.origin) | {"say": refusal.say})

    def skipped(self, step: Step) -> Closure:
        take_else = super().skipped(step)
        if step.effect or step.say or not step.when:
            return take_else
        entry = placed("skipped", step.name, step.origin) | {"when": step.when.text}

        def skip(f: Frame) -> None:
            f[RUN].trace.append(dict(entry))
            take_else(f)

        return skip

    def said(self, step: Step) -> Closure:
        def tell(f: Frame) -> None:
            f[RUN].trace.append(placed("note", step.name, step.origin) | {"say": step.say})
            if step.verb == "say":
                f[step.slot] = True

        return tell

    def body(self, step: Step) -> Closure:
        body = super().body(step)
        if not step.call:
            return body

        def call(f: Frame) -> None:
            trace = f[RUN].trace
            before = len(trace)
            body(f)
            for entry in trace[before:]:
                secret = entry.get("secret") or step.secret
                entry.update(name=step.name, step=step.origin.path, each=bool(step.each), secret=secret)

        return call

    def valued(self, step: Step, node: Node) -> Closure:
        value_of = Working(self.host.compile, self._watched)(node)
        modifiers, then = ([(each, *self._parts(each)) for each in parts] for parts in (step.modifiers, step.then))
        slot, limits = step.slot, self.host.limits
        purpose = f"{self.action.origin.path}.{step.name}"  # The same in whichever outcome the step stands.

        def work(f: Frame) -> None:
            run = f[RUN]
            run.spend(1 + len(modifiers) + len(then))
            run.natural, run.parts = 0, []
            if run.purposes is not None:
                run.purposes[len(run)] = purpose
            entry: Json = placed("step", step.name, step.origin) | {
                "roll": run.parts,
                "modifiers": [],
                "then": [],
                "secret": step.secret,
            }
            f[slot] = value_of(f)
            if step.natural:
                f[step.natural] = run.natural
            for modifier, applies, amount_of in modifiers:
                amount = amount_of(f) if (met := applies(f)) else 0
                f[slot] = bounded(f[slot] + amount, limits)
                entry["modifiers"].append(_modifier_json(modifier, amount, met, amount != 0))
            entry["sum"] = shown(f[slot])
            for modifier, applies, adjust in then:
                before = f[slot]
                if met := applies(f):
                    notes = len(run.trace)
                    f[slot] = adjust(f)
                    if f[slot] == before:
                        del run.trace[notes:]
                entry["then"].append(_modifier_json(modifier, f[slot], met, f[slot] != before))
            run.trace.append(entry | {"value": shown(f[slot])})

        return work

    def _parts(self, modifier: Modifier) -> tuple[Closure, Closure]:
        return self.formula(modifier.when) if modifier.when else (lambda f: True), self.formula(modifier.value)


def trace_expression(node: Node, limits: Limits) -> Callable[[Run], Json]:
    """Rolls a bare expression as if it were an action of one step."""
    value_of, place = Working(Compiler(None, limits))(node), placed("step", "total", Origin("", "", 0, False))

    def trace(run: Run) -> Json:
        run.parts = []
        value = value_of([run])
        step = place | {"roll": run.parts, "modifiers": [], "then": [], "sum": shown(value), "value": shown(value)}
        flags = ["total"] * isinstance(value, bool)
        return {
            "kind": "call",
            "who": {},
            "outcome": None,
            "results": {"total": plain(value)},
            "headline": ["total"],
            "flags": flags,
            "trace": [step],
        }

    return trace


def _is_step(node: Node, slots: set[int]) -> bool:
    return node.kind == "slot" and node.value in slots


def _modifier_json(modifier: Modifier, value: Any, met: bool, applied: bool) -> Json:
    text = modifier.value.text + (f" if {modifier.when.text}" if modifier.when else "")
    return placed("modifier", modifier.name, modifier.origin) | {
        "value": plain(value),
        "met": met,
        "applied": applied,
        "text": text,
    }


def _differs(other: Closure, f: Frame, value: Any) -> bool:
    try:
        return bool(other(f) != value)
    except Error:
        return True


def _goals(action: Action) -> Iterator[tuple[str, str, Node]]:
    """For each roll that is measured against just one thing: its name, the comparison, and that thing."""
    if action.kind == "table":
        return
    steps = all_steps(action)
    rolled = {step.slot: step.name for step in steps if step.verb == "roll"}
    formulas = [*(each.when for each in action.outcomes), *(each for step in steps for each in (step.when, step.value))]
    found: dict[str, set[tuple[str, Node]]] = {}
    for node in (node for formula in formulas if formula for node in walk(formula.node)):
        if node.kind == "compare" and node.value not in ("==", "!="):
            for sign, (side, other) in ((node.value, node.args), (MIRRORED[node.value], node.args[::-1])):
                if side.kind == "slot" and side.value in rolled and not rolls(other):
                    found.setdefault(rolled[side.value], set()).add((sign, other))
                    break
    yield from ((name, *goals.pop()) for name, goals in found.items() if len(goals) == 1)


def _needed(sign: str, value: Any, whole: bool) -> Json:
    if whole and isinstance(value, int) and sign in ("<", ">"):
        sign, value = sign + "=", value + (1 if sign == ">" else -1)
    return {"compare": sign, "value": plain(value)}

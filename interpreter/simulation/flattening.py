"""Joins the closures of a specialised plan or rule into one Python function, which saves a call for every node.

The source is put together from fixed fragments and numbered names alone: every value, key and name of a ruleset is
handed over beside it, as data. A node or a step that has no fragment here keeps the closure that it always has.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import floor
from operator import itemgetter
from typing import Any, Protocol

from ..expressions.operators import BUILTINS, COMPARISONS, apply, bounded, ceiling
from ..expressions.tree import Node, slots_read, walk
from ..messages import BadCall, Refused
from ..rolling.closures import AGGREGATES
from ..rolling.effects import span_of
from ..rolling.plan import Host, Plan
from ..rolling.run import Run
from ..rolling.specialise import split_inputs
from ..rolling.state import ABSENT
from ..ruleset.model import FIRST_ROLE, OUTCOME, RUN, SCENE, Duration, Step, all_steps
from .foresight import Foresight, Memory

MOST_NODES = 400
"""Python's compiler has limits of its own on nesting."""
SIGNS = {sign: sign for sign in COMPARISONS}


class FlatHost(Host, Protocol):
    """What flattening needs of a program that is specialised to one encounter."""

    run: Run
    foresight: Foresight

    def memory(self, derived: Node) -> Memory: ...


class FunctionSource:
    """One function in the making. The frame's slots are its local variables, `s0` and on."""

    def __init__(self, program: FlatHost, frame: Sequence[Any], sure: Sequence[int]) -> None:
        """`sure` are the slots that never hold nothing."""
        self.program = program
        self.frame = frame
        self.sure = {SCENE, *sure}
        self.assigned = {RUN, *self.sure}
        run = program.run
        self.data: dict[str, Any] = {"s0": run, "s1": run.scene, "world": program.foresight.world, "random": run.random}
        self.data |= {"floor": floor, "bounded": bounded, "limits": program.limits}
        self.numbers = count()

    def name(self, value: Any) -> str:
        if type(value) in (int, bool) or value is None:
            return f"({value!r})"
        self.data[name := f"k{next(self.numbers)}"] = value
        return name

    def function(self, parameters: str, lines: Sequence[str]) -> Any:
        exec("\n ".join([f"def flat({parameters}):", *lines]), self.data)
        return self.data["flat"]

    def slot(self, slot: int) -> str:
        return f"s{slot}" if slot in self.assigned else self.name(self.frame[slot])

    def whole_frame(self, read: set[int]) -> str:
        read = {RUN, SCENE, OUTCOME, *read}
        return "[" + ", ".join(self.slot(slot) if slot in read else "None" for slot in range(len(self.frame))) + "]"

    def __call__(self, node: Node) -> str:
        text = getattr(self, "_" + node.kind, lambda _: None)(node)
        return f"({text})" if text else f"{self.name(self.program.compile(node))}({self.whole_frame(slots_read(node))})"

    def _const(self, node: Node) -> str:
        return self.name(node.value)

    def _slot(self, node: Node) -> str:
        return self.slot(node.value)

    def _not(self, node: Node) -> str:
        return f"not {self(node.args[0])}"

    def _neg(self, node: Node) -> str:
        return f"-{self(node.args[0])}"

    def _and(self, node: Node) -> str:
        return " and ".join(map(self, node.args))

    def _or(self, node: Node) -> str:
        return " or ".join(map(self, node.args))

    def _if(self, node: Node) -> str:
        return f"{self(node.args[1])} if {self(node.args[0])} else {self(node.args[2])}"

    def _compare(self, node: Node) -> str:
        return f"{self(node.args[0])} {SIGNS[node.value]} {self(node.args[1])}"

    def _bounded(self, text: str) -> str:
        most = min(2**30 - 1, ceiling(self.program.limits.digits))
        return f"t if type(t := {text}) is int and -{most} < t < {most} else bounded(t, limits)"

    def _sum(self, node: Node) -> str:
        text = " + ".join(map(self, node.args))
        small = (
            arg.kind == "dice" or (arg.kind == "const" and type(arg.value) is int and abs(arg.value) < 10**9)
            for arg in node.args
        )
        return text if all(small) else self._bounded(text)

    def _product(self, node: Node) -> str:
        if tuple(node.value) == ("*",):
            return self._bounded(" * ".join(map(self, node.args)))
        return f"{self.name(apply)}({self.name(node)}, [{', '.join(map(self, node.args))}], limits)"

    def _builtin(self, node: Node) -> str:
        if node.value in ("min", "max") and len(node.args) == 2:
            left, right, sign = (
                f"t{next(self.numbers)}",
                f"t{next(self.numbers)}",
                "<=" if node.value == "min" else ">=",
            )
            return f"{left} if ({left} := {self(node.args[0])}) {sign} ({right} := {self(node.args[1])}) else {right}"
        return f"{self.name(BUILTINS[node.value].apply)}({', '.join(map(self, node.args))})"

    def _dice(self, node: Node) -> str | None:
        number, sides, *suffixes = node.args
        if suffixes or node.value == "F" or (number.kind, sides.kind) != ("const", "const"):
            return None
        if not (1 <= number.value <= 8 and 1 <= sides.value <= self.program.limits.sides):
            return None
        return " + ".join([f"floor(random() * {self.name(sides.value)})"] * number.value + [self.name(number.value)])

    def of_thing(self, owner: Node, use: Callable[[str], str], otherwise: str) -> str:
        if owner.kind == "slot" and owner.value in self.sure:
            return use(f"s{owner.value}")
        thing = f"t{next(self.numbers)}"
        return f"{otherwise} if ({thing} := {self(owner)}) is None else {use(thing)}"

    def _field(self, node: Node) -> str:
        key, default = self.name(node.value[1]), self.name(node.value[2])
        return self.of_thing(node.args[0], lambda thing: f"{thing}.values.get({key}, {default})", default)

    def _has(self, node: Node) -> str | None:
        key = self.name(node.value)
        return (
            self.of_thing(node.args[0], lambda thing: f"{key} in {thing}.values", "False")
            if len(node.args) == 1
            else None
        )

    def _derived(self, node: Node) -> str:
        memory = self.name(self.program.memory(node))
        return f"{memory}[{self(node.args[0])}]"


def is_small(*nodes: Node) -> bool:
    return sum(1 for node in nodes for _ in walk(node)) < MOST_NODES and all(_depth(node) < 20 for node in nodes)


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.args), default=0)


def flat_rule(program: FlatHost, node: Node, size: int, things: int) -> Callable[..., Any]:
    """A function of one thing, which fills the first `things` slots after the scene."""
    slots = range(FIRST_ROLE, FIRST_ROLE + things)
    source = FunctionSource(program, [None] * size, slots)
    lines = [" = ".join([*(f"s{slot}" for slot in slots), "thing"])]
    if node.kind != "over":
        return source.function("thing", [*lines, f"return {source(node)}"])  # type: ignore[no-any-return]
    (verb, it), (members, where, body, empty) = node.value, node.args
    lines += [f"members = {source(members)}", "values = []"]
    source.sure.add(it)
    source.assigned.add(it)
    found = f"if {source(body)}: return s{it}" if verb == "first" else f"values.append({source(body)})"
    lines += [f"for s{it} in members:", f" if {source(where)}:", f"  {found}"]
    source.assigned.remove(it)
    total = "None" if verb == "first" else f"{source.name(AGGREGATES[verb])}(values)"
    lines.append(f"return {f'bounded({total}, limits)' if verb == 'sum' else total} if values else {source(empty)}")
    return source.function("thing", lines)  # type: ignore[no-any-return]


def can_flatten(plan: Plan) -> bool:
    action = plan.action
    return not action.switch and all(
        not (step.verb in ("repeat", "make", "discard", "pass") or (step.each and not step.effect))
        and not (step.effect and step.effect.giver)
        and not (step.natural and step.value and step.value.node.kind != "dice")
        for step in all_steps(action)
    )


class PlanSource(FunctionSource):
    def __init__(self, program: FlatHost, plan: Plan, played: Sequence[bool]) -> None:
        roles = range(FIRST_ROLE, FIRST_ROLE + len(played))
        super().__init__(program, plan.frame, [slot for slot in roles if played[slot - FIRST_ROLE]])
        self.foresight, self.plan, self.roles = program.foresight, plan, roles
        steps = all_steps(plan.action)
        self.written = [
            OUTCOME,
            *(slot for step in steps for slot in (step.slot, step.natural, step.it) if slot),
            *(slot for step in steps if step.call for _, slot in step.call.outputs),
        ]
        self.assigned |= {*roles, *self.written, *(each.slot for each in plan.action.inputs)}

    def flatten(self) -> None:
        """Replaces the plan's `run`, and its `results` if they can be read from a shorter frame."""
        plan, action = self.plan, self.plan.action
        lines = [f"s{slot} = {self.name(plan.frame[slot])}" for slot in dict.fromkeys(self.written)]
        for slots, values in ((self.roles, "cast"), (plan.given, "given")):
            lines += ["".join(f"s{slot}, " for slot in slots) + f"= {values}"] * bool(slots)
        # Only where calls branch can the work outgrow the size of the rules.
        lines += [f"s0.spend({plan.cost})"] * (sum(bool(step.call) for step in all_steps(action)) > 1)
        body = [*self._preparations(), *(line for step in action.steps for line in self._step(step))]
        for place, outcome in enumerate(action.outcomes):
            body.append(f"{'elif' if place else 'if'} {self(outcome.when.node) if outcome.when else 'True'}:")
            body += _indented(line for step in outcome.steps for line in self._step(step))
            body.append(f" s{OUTCOME} = {self.slot(outcome.forwards) if outcome.forwards else self.name(outcome.name)}")
        lines += [
            "try:",
            *_indented(body or ["pass"]),
            f"except {self.name(BadCall)} as error:",
            f" {self.name(plan.blame)}(error, None)",
            " raise",
        ]
        results = [each.value.node for each in action.results]
        if all(node.kind in ("slot", "const") for node in results):
            lines.append(f"f = (s0, s1, s2, {''.join(self(node) + ', ' for node in results)})")
            plan.results = {name: itemgetter(place) for place, name in enumerate(plan.results, FIRST_ROLE)}
        else:
            lines.append(f"f = {self.whole_frame(set[int]().union(*map(slots_read, results)))}")
        lines += [f"world.pending.append(({self.name(plan)}, cast, f))"] * plan.heard
        plan.run = self.function("run, cast, given", [*lines, "return f"])  # type: ignore[method-assign]

    def _preparations(self) -> Iterator[str]:
        for each in self.plan.action.inputs:
            slot = f"s{each.slot}"
            if each.slot not in self.plan.given:
                yield f"{slot} = {self(each.source.node) if each.source else 'None'}"
                missing = (
                    f"raise {self.name(self.plan.missing)}({self.name(each)})"
                    if each.required
                    else f"{slot} = {self.name(each.default)}"
                )
                yield f"if {slot} is None: {missing}"
            for bound, sign in ((each.low, "<"), (each.high, ">")):
                if bound is not None:
                    check = f"{self.name(self.plan.check)}({slot}, {self.name(each)})"
                    yield f"if {slot} {sign} {self.name(bound)}: {check}"
        for refusal in self.plan.action.refusals:
            yield f"if {self(refusal.when.node)}: raise {self.name(Refused)}({self.name(refusal.say)})"

    def _step(self, step: Step) -> list[str]:
        body = [*(self._valued(step) if step.value else self._called(step) if step.call else self._effect(step))]
        if step.each:
            wanted = self(step.where.node) if step.where else "True"
            loop = [
                f"for s{step.it} in {self(step.each.node)}:",
                f" if {wanted}:",
                *_indented(_indented([*body, "done += 1"])),
            ]
            body = ["done = 0", *loop, f"s{step.slot} = done"]
        if not step.when:
            return body
        otherwise = ["else:", f" s{step.slot} = {self(step.otherwise.node)}"] if step.otherwise else []
        return [f"if {self(step.when.node)}:", *_indented(body), *otherwise]

    def _valued(self, step: Step) -> Iterator[str]:
        assert step.value
        first = step.value.node
        if step.natural:
            yield f"s{step.natural} = {self(first)}"
            first = Node("slot", step.natural)
        whole = Node("sum", None, (first, step.modifiers[0].value.node)) if step.modifiers else first
        yield from (f"s{step.slot} = {self(node)}" for node in (whole, *(each.value.node for each in step.then)))

    def _called(self, step: Step) -> list[str]:
        assert step.call
        call, action = step.call, self.program.ruleset.action(step.call.action)
        varying, facts = split_inputs(action, call.inputs)
        lines = [
            f"plan = {self.name(self.program.site(action, tuple(varying), facts))}(players)",
            f"inner = plan.run(s0, players, ({''.join(self(node) + ', ' for node in varying.values())}))",
            f"s{step.slot} = inner[{OUTCOME}]",
            *(f"s{slot} = plan.results[{self.name(name)}](inner)" for name, slot in call.outputs),
        ]
        needed = " and ".join(["True", *(f"players[{place}] is not None" for place in call.insists)])
        return [f"players = ({''.join(self(node) + ', ' for node in call.cast)})", f"if {needed}:", *_indented(lines)]

    def _effect(self, step: Step) -> list[str]:
        if not (effect := step.effect):
            return [f"s{step.slot} = True"]
        assert effect.target
        value, lines = self(effect.values[0][1]) if effect.values else "True", []
        for key, until in zip(effect.keys, effect.until, strict=True):
            if step.verb == "clear":
                lines.append(
                    f"if {self.name(key)} in thing.values: world.put(thing, {self.name(key)}, {self.name(ABSENT)})"
                )
            else:
                lines += self._put(key, value, until)
        return [f"if (thing := {self(effect.target)}) is not None:", *_indented([*lines, f"s{step.slot} = True"])]

    def _put(self, key: str, value: str, until: Duration | None) -> list[str]:
        """What WatchedWorld.put does, less the journal, if no refusal can come after a change."""
        world, name, span = self.foresight.world, self.name(key), span_of(until, self.program.compile)
        lasts = (
            f"{self.name(span)}({self.whole_frame(slots_read(until.amount))})"
            if until and until.amount
            else self.name(span([]))
        )
        if key not in world.watchers or self.foresight.may_roll_back:
            return [f"world.put(thing, {name}, {value}, {lasts})"]
        end = "world.clock + 1" if until and until[:2] == ("end", 1) else f"world.end_of({lasts})"
        timer = f"world.timers[thing, {name}] = {end}" if until else f"world.timers.pop((thing, {name}), None)"
        return [
            f"thing.values[{name}] = {value}",
            *[timer] * (key in self.foresight.timed),
            f"for watcher in {self.name(world.watchers[key])}: watcher(thing)",
        ]


def _indented(lines: Any) -> list[str]:
    return [" " + line for line in lines]

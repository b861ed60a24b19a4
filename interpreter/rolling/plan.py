"""An action compiled to a list of closures, ready to run again and again."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, Protocol

from ..expressions.limits import Limits, exceeded
from ..expressions.operators import row_finder
from ..expressions.tree import Node
from ..messages import LANGUAGES, BadCall, Error, M, Refused
from ..ruleset.model import (
    FIRST_ROLE,
    OUTCOME,
    RUN,
    SCENE,
    Action,
    Formula,
    Input,
    Outcome,
    Refusal,
    Ruleset,
    Step,
    action_nodes,
    all_steps,
    step_nodes,
)
from ..ruleset.values import check_bounds
from ..ruleset.words import Glossary
from .closures import Compiler, weight
from .effects import compile_effect
from .run import Closure, Frame, Run
from .specialise import Facts, split_inputs
from .state import Cast

CompiledOutcome = tuple[Closure | None, str, list[Closure], int]
"""An outcome: its test, its name, its steps, and the slot that it forwards."""


def _cost(action: Action) -> int:
    return len(all_steps(action)) + weight(*action_nodes(action))


class Host(Protocol):
    """What a plan needs of the program that it belongs to."""

    ruleset: Ruleset
    glossary: Glossary
    limits: Limits
    tallying: Compiler

    @property
    def compile(self) -> Compiler: ...

    def site(self, action: Action, given: tuple[str, ...], facts: Facts | None = None) -> Callable[[Cast], "Plan"]: ...

    def is_heard(self, action: Action) -> bool: ...


class Plan:
    def __init__(self, host: Host, action: Action, given: Sequence[str]) -> None:
        """`action` has been specialised. Values for `given` come, in that order, with each call."""
        self.host = host
        self.action = action
        self.frame = list(action.frame)
        self.roles = slice(FIRST_ROLE, FIRST_ROLE + len(action.roles))
        slots = {each.name: each.slot for each in action.inputs}
        self.given = [slots[name] for name in given]
        self.cost = _cost(action._replace(outcomes=()) if action.switch else action)
        self.heard = host.is_heard(action)
        self.inputs = [*filter(None, map(self.input, action.inputs))]
        self.preparations = [*self.inputs, *map(self.refusal, action.refusals)]
        self.steps = [*self.preparations, *map(self.step, action.steps)]
        self.results = {each.name: self.formula(each.value) for each in action.results}
        self.places = dict(zip(self.steps[len(self.preparations) :], action.steps, strict=True))
        self.outcomes = [] if action.switch else [*map(self._outcome, action.outcomes)]
        self.row_of: Closure | None = None
        self._rows: dict[int, tuple[CompiledOutcome, int]] = {}
        if action.switch:
            key, find = host.compile(action.switch.args[0]), row_finder(action.switch)
            self.row_of = lambda f: find(key(f))

    def _outcome(self, outcome: Outcome) -> CompiledOutcome:
        steps = [*map(self.step, outcome.steps)]
        self.places.update(zip(steps, outcome.steps, strict=True))
        return self.formula(outcome.when) if outcome.when else None, outcome.name, steps, outcome.forwards

    def _row(self, run: Run, index: int) -> list[CompiledOutcome]:
        """A table's row is compiled when it first comes up, and paid for when it does."""
        if index not in self._rows:
            row = self.action.outcomes[index]
            self._rows[index] = self._outcome(row), len(row.steps) * weight(*chain(*map(step_nodes, row.steps)))
        branch, cost = self._rows[index]
        run.spend(cost)
        return [branch]

    def run(self, run: Run, cast: Cast, given: Sequence[Any]) -> Frame:
        f = self.frame.copy()
        f[RUN] = run
        f[SCENE] = run.scene
        f[self.roles] = cast
        if given:
            for slot, f[slot] in zip(self.given, given):  # noqa: B007, B020, B905 (this is the hottest loop)
                pass
        run.steps += self.cost
        if run.steps > run.limits.steps:
            raise exceeded(run.limits, "steps")
        step = None
        try:
            for step in self.steps:
                step(f)
            step = None
            for test, name, steps, forwards in self._row(run, self.row_of(f)) if self.row_of else self.outcomes:
                if test is None or test(f):
                    for step in steps:
                        step(f)
                    f[OUTCOME] = f[forwards] if forwards else name
                    break
        except BadCall as error:
            self.blame(error, step)
            raise
        if self.heard:
            run.state.pending.append((self, cast, f))
        return f

    def prepared(self, run: Run, cast: Cast, given: Sequence[Any], refusing: bool = True) -> Frame:
        """The frame once the inputs are in and, if `refusing`, no refusal applies. No step has run yet."""
        f = self.frame.copy()
        f[RUN], f[SCENE], f[self.roles] = run, run.scene, cast
        for slot, value in zip(self.given, given, strict=True):
            f[slot] = value
        for prepare in self.preparations if refusing else self.inputs:
            prepare(f)
        return f

    def blame(self, error: BadCall, step: Closure | None) -> None:
        """A calculation that fails is shown with the line of its rule; a wrong input is the caller's."""
        if not error.place and not error.input:
            origin = self.places[step].origin if step in self.places else self.action.origin
            error.place = f"{origin.file}:{origin.line}"

    def formula(self, formula: Formula) -> Closure:
        return self.host.compile(formula.node)

    def input(self, input_: Input) -> Closure | None:
        slot = input_.slot
        source = self.formula(input_.source) if input_.source else None
        if source is None and not input_.required:
            limited = input_.low is not None or input_.high is not None
            return (lambda f: self.check(f[slot], input_)) if limited else None

        def find(f: Frame) -> None:
            value = source(f) if source else None
            if value is None and input_.required:
                raise self.missing(input_)
            f[slot] = input_.default if value is None else value
            if input_.low is not None or input_.high is not None:
                self.check(f[slot], input_)

        return find

    def check(self, value: Any, input_: Input) -> None:
        check_bounds(value, input_, self.host.glossary)

    def missing(self, input_: Input) -> Error:
        glossary = self.host.glossary
        option = {lang: "--" + glossary.typed(input_.name, lang, input_.origin.path) for lang in LANGUAGES}
        message = M('"{action}" needs {names}', action=glossary.text(self.action.name), names=option)
        return BadCall(message, input_.about, input=input_.name)

    def refusal(self, refusal: Refusal) -> Closure:
        applies = self.host.compile(refusal.when.node)

        def refuse(f: Frame) -> None:
            if applies(f):
                if not f[RUN].force:
                    raise Refused(refusal.say)
                self.overrule(f[RUN], refusal)

        return refuse

    def overrule(self, run: Run, refusal: Refusal) -> None:
        """Only a traced plan has somewhere to say so."""

    def step(self, step: Step) -> Closure:
        body = self.body(step)
        if step.each:
            body = self.for_each(step, body)
        if not step.when:
            return body
        when, otherwise = self.formula(step.when), self.skipped(step)
        return lambda f: body(f) if when(f) else otherwise(f)

    def skipped(self, step: Step) -> Closure:
        value, slot = step.otherwise and self.formula(step.otherwise), step.slot

        def take_else(f: Frame) -> None:
            if value:
                f[slot] = value(f)

        return take_else

    def body(self, step: Step) -> Closure:
        if step.value:
            return self.valued(step, step.value.node)
        if step.call:
            return self.repeated(step) if step.verb == "repeat" else self.called(step)
        return compile_effect(step, self.host.compile) if step.effect else self.said(step)

    def said(self, step: Step) -> Closure:
        return lambda f: f.__setitem__(step.slot, True)

    def valued(self, step: Step, node: Node) -> Closure:
        host, slot, natural = self.host, step.slot, step.natural
        adjustments = [host.compile(each.value.node) for each in step.then]
        whole = Node("sum", None, (node, step.modifiers[0].value.node)) if step.modifiers else node
        value = (host.tallying if natural else host.compile)(whole)

        def plain(f: Frame) -> None:
            f[slot] = value(f)

        def adjusted(f: Frame) -> None:
            if natural:
                f[RUN].natural = 0
            f[slot] = value(f)
            if natural:
                f[natural] = f[RUN].natural
            for adjust in adjustments:
                f[slot] = adjust(f)

        return adjusted if natural or adjustments else plain

    def cast_of(self, step: Step) -> Callable[[Frame], Cast]:
        assert step.call
        nodes = step.call.cast
        if len(nodes) == 1 and nodes[0].kind == "slot":
            slot = nodes[0].value
            return lambda f: (f[slot],)
        players = [self.host.compile(node) for node in nodes]
        return lambda f: tuple([player(f) for player in players])

    def called(self, step: Step) -> Closure:
        assert step.call
        call, host, slot = step.call, self.host, step.slot
        action = host.ruleset.action(call.action)
        varying, fixed = split_inputs(action, call.inputs)
        site = host.site(action, tuple(varying), fixed)
        cast_of, inputs, outputs = (
            self.cast_of(step),
            [self.formula(Formula(node, "")) for node in varying.values()],
            call.outputs,
        )
        only = inputs[0] if len(inputs) == 1 else None

        def do(f: Frame) -> None:
            cast = cast_of(f)
            if None in cast and any(cast[place] is None for place in call.insists):
                return
            plan = site(cast)
            inner = plan.run(f[RUN], cast, (only(f),) if only else [each(f) for each in inputs])
            f[slot] = inner[OUTCOME]
            for name, output in outputs:
                f[output] = plan.results[name](inner)

        return do

    def repeated(self, step: Step) -> Closure:
        assert step.call
        call, host = step.call, self.host
        names = tuple(name for name, _ in call.inputs)
        site = host.site(host.ruleset.action(call.action), names)
        cast_of, inputs = self.cast_of(step), [host.compile(node) for _, node in call.inputs]

        def repeat(f: Frame) -> None:
            cast, given, count = cast_of(f), [each(f) for each in inputs], 1
            if any(cast[place] is None for place in call.insists):
                return
            plan = site(cast)
            while (inner := plan.run(f[RUN], cast, given))[OUTCOME] in call.repeats:
                count += 1
                f[RUN].spend(1)
                for name in call.carry:
                    given[names.index(name)] = plan.results[name](inner)
            f[step.slot] = inner[OUTCOME]
            for name, output in call.outputs:
                f[output] = plan.results[name](inner)
            if call.counter:
                f[call.counter] = count

        return repeat

    def for_each(self, step: Step, body: Closure) -> Closure:
        assert step.each
        members, where = self.formula(step.each), step.where and self.formula(step.where)

        def loop(f: Frame) -> None:
            run, count = f[RUN], 0
            things = members(f)
            run.spend(len(things))
            for f[step.it] in things:
                if not where or where(f):
                    count += unless_refused(run, body, f) is not REFUSED
            f[step.slot] = count

        return loop


REFUSED = object()


def unless_refused(run: Run, function: Callable[..., Any], *args: Any) -> Any:
    """For what happens unasked: a refusal only means that it does not happen, and --force does not reach it."""
    mark, forced, run.force = run.state.mark(), run.force, False
    try:
        return function(*args)
    except Refused:
        run.state.roll_back(mark)
        return REFUSED
    finally:
        run.force = forced

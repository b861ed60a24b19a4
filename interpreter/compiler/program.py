"""A ruleset compiled for one way of running it. Each function is made when it is first needed, and kept."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..expressions.limits import DEFAULT_LIMITS, Limits
from ..expressions.tree import FIRST_ROLE, Body, Dice, Expr, Use, weight
from ..files.remembered import Remembered
from ..ruleset.model.records import NO_RULES, Action, Event, Rule, Ruleset
from ..ruleset.names.glossary import Glossary
from ..runtime.records import CallRecord
from ..runtime.run import Evaluator, Routine
from ..runtime.state import Cast
from . import shown_arithmetic
from .codegen import generate, generate_body
from .derivations import derived
from .facts import Facts
from .fold import Folder, Supposition, fold_procedure
from .ir import ANY, ANYTHING, NONE_AT_ALL, SOMETHING, Call, Part, Possible, Procedure
from .lower import Lowering
from .notes import traced_roll

P = ParamSpec("P")
T = TypeVar("T")
Known = tuple[Possible, ...]
"""The values that each parameter of a rule may have."""
MOST_REMEMBERED = 4096
RULES_TO_A_STACK = 20
"""How many of a chain of rules are folded on one thread. Python's limit on recursion counts each thread apart."""
MOST_VERSIONS = 64
"""How often one rule is folded for all that is known. Later versions know only whether each parameter is something."""


class Program:
    """The rules of a ruleset, each lowered, folded and generated when it is first asked for.

    A `traced` program keeps its notes. A `stateful` one runs in a world, which has a scene and events. If `events` are
    given, no others can happen.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        limits: Limits = DEFAULT_LIMITS,
        traced: bool = False,
        stateful: bool = False,
        facts: Facts | None = None,
        events: Collection[Event] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.limits = limits
        self.traced = traced
        self.facts = facts
        self.scene: Possible = SOMETHING if stateful else NONE_AT_ALL
        if facts:
            self.scene = frozenset({facts.run.scene})
        if events is None:
            events = ruleset.all_events() if stateful else ()
        self.events = events
        self.glossary = Glossary(ruleset.words)
        self._made = Remembered[Hashable, Any](MOST_REMEMBERED)
        self._versions = Counter[Hashable]()

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what is kept under a key, making it first if need be."""
        made: T | None = self._made.get(key)
        if made is None:
            made = self._made.keep(key, make())
        return made

    def _version(self, rule: Hashable, known: Known, make: Callable[[Known], T]) -> T:
        """Return a rule as it is folded for what is known, or for less if it has too many versions already."""
        if (rule, known) not in self._made:
            self._versions[rule] += 1
            if self._versions[rule] > MOST_VERSIONS:
                known = tuple(frozenset(None if value is None else ANY for value in possible) for possible in known)
        return self._once((rule, known), partial(make, known))

    def players(self, cast: Cast) -> Known:
        """Return what is known of a cast: which roles are played and, given facts, by whom or their like."""
        kins = self.facts.kins if self.facts else {}
        return tuple([NONE_AT_ALL if player is None else kins.get(player, SOMETHING) for player in cast])

    def procedure(self, action: Action, known: Known, given: Sequence[str] = (), part: Part = "whole") -> Procedure:
        """Return a part of an action, lowered and folded.

        `known` is for each role, and then for each input that is `given`, or for none of those inputs.
        """

        def lowered() -> Procedure:
            is_heard = action.kind == "action" and any(action.name in dict(event.after) for event in self.events)
            return Lowering(self.ruleset, self.glossary, action).procedure(part, is_heard)

        def folded(known: Known) -> Procedure:
            slots = {input_.name: input_.slot for input_ in action.inputs}
            whole = self._once((action.origin, part, *slots.items()), lowered)
            return fold_procedure(self, whole, {name: slots[name] for name in given}, known)

        known += (ANYTHING,) * (len(action.roles) + len(given) - len(known))
        return self._version((action.origin, part, *given), known, folded)

    def event(self, event: Event, known: Known = ()) -> Procedure:
        """Return the folded procedure of an event, which is given all its inputs."""
        return self.procedure(event.action, known, [input_.name for input_ in event.action.inputs])

    def routine(self, action: Action, known: Known, given: Sequence[str] = (), part: Part = "whole") -> Routine:
        """Return the Python function for a part of an action. The arguments are those of `procedure`."""
        return self.generated(self.procedure(action, known, given, part))

    def generated(self, procedure: Procedure) -> Routine:
        """Return the Python function for a folded procedure."""
        return self._once(procedure, partial(generate, self, procedure))

    def callee(self, call: Call, row: int | None = None) -> Procedure:
        """Return the folded procedure that a call runs: its action, or one row of its table."""
        return self.procedure(call.action, call.known, call.given, "whole" if row is None else row)

    def called(self, call: Call, row: int | None = None) -> Routine:
        """Return the Python function that a call runs."""
        return self.generated(self.callee(call, row))

    def body(self, rule: Rule, known: Known, sheet: str = "", supposing: Supposition = None, nesting: int = 0) -> Body:
        """Return a rule, folded for what is known of its parameters. With a `sheet`, it is a derived field of that."""

        def folded(known: Known) -> Body:
            slots = dict(enumerate(known, FIRST_ROLE))
            value = Folder(self, slots, supposing, nesting=nesting)(derived(sheet, rule) if sheet else rule.value.node)
            return Body(tuple(slots), value, rule.value.place)

        return self._version((rule.origin, rule.value.text, sheet, supposing), known, folded)

    def body_of(self, use: Use, known: Known, supposing: Supposition, nesting: int) -> Body:
        """Return the rule that a Use calls, folded for what is known of its arguments."""
        folded = partial(self.body, self.ruleset.rule(use.sheet, use.name), known, use.sheet, supposing, nesting)
        if nesting % RULES_TO_A_STACK:
            return folded()
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as fresh_stack:
            return fresh_stack.submit(folded).result()

    def compiled(self, body: Body) -> Evaluator:
        """Return the Python function for a folded expression."""
        return self._once(body, partial(generate_body, self, body))

    def rule(self, rule: Rule, known: Known = (), sheet: str = "") -> Evaluator:
        """Return the Python function for a rule that is asked by itself, and so has to pay for itself."""

        def made() -> Evaluator:
            body = self.body(rule, known or (SOMETHING,) * len(rule.parameters), sheet)
            return generate_body(self, replace(body, cost=0 if self.facts else weight(rule.value.node)))

        return self._once((rule.origin, rule.value.text, sheet, known), made)

    def expression(self, node: Expr, parameters: tuple[int, ...] = ()) -> Evaluator:
        """Return a new Python function for an expression, which takes the run and the slots in `parameters`."""
        return generate_body(self, Body(parameters, Folder(self, {})(node)))

    def thrown(self, dice: Dice | None, natural: bool = False, shown: bool = False, tightness: int = 0) -> Evaluator:
        """Return the Python function that rolls a value of the type dice."""

        def made() -> Evaluator:
            node = shown_arithmetic.unthrown(dice, natural)
            return self.expression(shown_arithmetic.with_working(node, _unwatched, tightness) if shown else node)

        return self._once((dice, natural, shown, tightness), made)


def kept_by_the_program(make: Callable[Concatenate[Program, P], T]) -> Callable[Concatenate[Program, P], T]:
    """Wrap a function of a program so that its answers are kept in the program, and go when that does."""

    @wraps(make)
    def kept(program: Program, /, *args: P.args, **named: P.kwargs) -> T:
        return program._once((make, *args, *named.items()), lambda: make(program, *args, **named))

    return kept


@lru_cache(maxsize=8)
def bare_program(limits: Limits, traced: bool = False) -> Program:
    """Return the program for expressions that belong to no game."""
    return Program(NO_RULES, limits, traced)


def trace_expression(node: Expr, limits: Limits) -> Callable[..., CallRecord]:
    """Return a function that rolls an expression and gives its trace. It takes the run, and perhaps a step's name."""
    roll = bare_program(limits, traced=True).expression(shown_arithmetic.with_working(node, _unwatched))
    return partial(traced_roll, roll)


def _unwatched(node: Expr) -> Expr:
    """Stand in for `Narrator.watched`, where no rulings are to be noted."""
    return node

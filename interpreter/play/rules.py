"""The parts of a ruleset that happen unasked, compiled for one run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from types import MethodType
from typing import TypeVar

from ..compiler.ir import ANYTHING, SOMETHING, Possible
from ..compiler.lower import span_of
from ..compiler.program import Program
from ..expressions.tree import FIRST_ROLE, NONE, TRUE, ZERO, Const, Expr, FieldOf, Operation, Slot, substituted
from ..expressions.types import FLAG, Span, Type, Value
from ..ruleset.model.records import Duration, Event, Formula, Rule, sheet_of
from ..runtime.run import Routine, Run
from ..runtime.state import Cast, EventKey, Thing

K = TypeVar("K")
V = TypeVar("V")
Question = Callable[[Thing], Value]
VARIES = object()
ITSELF = ""
CASTS = {"actor": (ITSELF, "side", None), "side": (None, ITSELF, None), "item": ("owner", "side", ITSELF)}
"""For an event of a moment or a period, by whom it is about: the field of theirs that plays actor, side and item."""


class Memo(dict[K, V]):
    def __init__(self, make: Callable[[K], V]) -> None:
        self.make = make

    def __missing__(self, key: K) -> V:
        made = self[key] = self.make(key)
        return made


@dataclass(slots=True, eq=False)
class Cue:
    event: Event
    subject: str
    mark: EventKey | None
    """Where it is noted that the event happened, if it happens only once in a `period`."""
    period: Span | None
    test: Rule
    """At a moment or a period: whether it happens to its subject."""
    routines: Memo[Thing, Routine]
    """By subject."""

    def cast_for(self, subject: Thing) -> Cast:
        cast = []
        for key in CASTS.get(self.subject, (None,) * 3):
            cast.append(None if key is None else subject if key == ITSELF else subject.values.get(key))
        return (*cast,)


@dataclass(slots=True, eq=False)
class Phase:
    name: str
    busy: Question | None
    """Whether a creature has something to do in it."""


def _test_of(event: Event) -> Rule:
    itself, when = Slot(FIRST_ROLE), event.action.outcomes[0].when
    sheet = sheet_of(event.subject) if event.subject else "scene"
    cast: Iterable[Expr] = (
        NONE if key is None else itself if key == ITSELF else FieldOf(itself, sheet, key, None)
        for key in CASTS.get(event.subject, ())
    )
    test = substituted(when.node, dict(enumerate(cast, FIRST_ROLE))) if when and (event.at or event.every) else TRUE
    return Rule(
        event.name,
        event.action.origin,
        Formula(test, "", when.place if when else ""),
        FLAG,
        (Type("thing", (), sheet),),
    )


class PlayRules:
    def __init__(self, program: Program, run: Run) -> None:
        self.program = program
        self.run = run
        self.ruleset = ruleset = program.ruleset
        self.at: dict[str, list[Cue]] = {}
        self.after: dict[str, list[tuple[Cue, set[str]]]] = {}
        self.timed: list[Cue] = []
        for event in program.events:
            self._add(event)
        fight = ruleset.fight
        self.asks = {name: self.question(rule) for name, rule in fight.questions.items()} if fight else {}
        self.phases = [Phase(name, rule and self.question(rule)) for name, rule in fight.phases] if fight else []
        self.opening = Phase(fight.opening, None) if fight and fight.opening else None

    def _add(self, event: Event) -> None:
        mark = EventKey.of(event.name) if event.once_per else None
        routines = Memo(partial(self._routine, event))
        cue = Cue(event, event.subject, mark, self.span(event.once_per), _test_of(event), routines)
        if event.every:
            self.timed.append(cue)
        elif event.at:
            self.at.setdefault(event.at, []).append(cue)
        for name in dict(event.after):
            self.after.setdefault(name, []).append((cue, {outcome for cause, outcome in event.after if cause == name}))

    def _routine(self, event: Event, subject: Thing) -> Routine:
        action, (alike,) = event.action, self.program.players((subject,))
        known = tuple(alike if role == event.subject else ANYTHING for role in action.roles)
        return self.program.generated(self.program.event(event, known))

    def question(self, rule: Rule, *about: Possible) -> Callable[..., Value]:
        """For a rule about some things. It is quicker if told who they may be."""
        return MethodType(self.program.rule(rule, about), self.run)

    def answer(self, rule: Rule, about: Possible = SOMETHING) -> Value:
        """What a question is known always to come to, or VARIES."""
        return value.value if isinstance(value := self.program.body(rule, (about,)).value, Const) else VARIES

    def span(self, duration: Duration | None) -> Span | None:
        """For a duration that reads nothing."""
        if duration and duration.amount:
            duration = duration._replace(amount=Operation("max", (duration.amount, ZERO)))
        span: Span | None = duration and self.program.expression(span_of(duration))(self.run)
        return span

    def read(self, thing: Thing, name: str) -> Value:
        """A field or a derived field."""
        sheet = self.ruleset.sheets[thing.kind]
        if name in sheet.derived:
            return self.program.rule(sheet.derived[name], sheet=thing.kind)(self.run, thing)
        return thing.values.get(name, sheet.fields[name].default if name in sheet.fields else None)

    def about(self, thing: Thing, rule: Rule) -> Value:
        """For one of the rules of a thing's sheet."""
        return self.program.rule(rule)(self.run, thing)

"""The parts of a ruleset that happen unasked, compiled for one run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from types import MethodType
from typing import NamedTuple, TypeVar

from ..compiler.analysis import keys_read, links_followed
from ..compiler.ir import ANYTHING, SOMETHING, Possible
from ..compiler.lower import span_of
from ..compiler.program import Program, kept_by_the_program
from ..expressions.tree import FIRST_ROLE, NONE, TRUE, ZERO, Const, Expr, FieldOf, Operation, Slot, substituted
from ..expressions.types import FLAG, Span, Type, Value
from ..messages import BadCall
from ..ruleset.model.records import Duration, Event, Formula, Rule, sheet_of
from ..runtime.run import Routine, Run
from ..runtime.state import Cast, ConditionKey, EventKey, Thing

K = TypeVar("K")
V = TypeVar("V")
Question = Callable[[Thing], Value]
VARIES = object()
"""Stands for an answer that is not known beforehand."""
ITSELF = ""
CASTS = {"actor": (ITSELF, "side", None), "side": (None, ITSELF, None), "item": ("owner", "side", ITSELF)}
"""For an event of a moment or a period, by whom it is about: the field of theirs that plays actor, side and item."""


class Memo(dict[K, V]):
    """A dict that makes the value of a missing key, and keeps it."""

    def __init__(self, make: Callable[[K], V]) -> None:
        self.make = make

    def __missing__(self, key: K) -> V:
        made = self[key] = self.make(key)
        return made


@dataclass(slots=True, eq=False)
class Cue:
    """An event, ready to be fired. `subject` is the role of whom it is about, or empty if that is the scene."""

    event: Event
    subject: str
    mark: EventKey | None
    """Where it is noted that the event happened, if it happens only once in a `period`."""
    period: Span | None
    test: Rule
    """At a moment or a period: whether it happens to its subject."""

    def cast_for(self, subject: Thing) -> Cast:
        """Return the actor, the side and the item of an event of a moment or a period."""
        if self.subject == "actor":  # By far the commonest, so it is spared the loop.
            return subject, subject.values.get("side"), None
        keys = CASTS.get(self.subject, (None, None, None))
        return tuple([subject if key == ITSELF else key and subject.values.get(key) for key in keys])


@dataclass(slots=True, eq=False)
class Phase:
    """A part of a go, or the opening of a round."""

    name: str
    busy: Question | None
    """Whether a creature has something to do in it."""


@dataclass(slots=True, eq=False)
class Trigger:
    """The test of an event that happens when it `becomes` true, or of a condition's ending, and what it reads."""

    cue: Cue
    sheet: str
    keys: frozenset[str]
    links: frozenset[str] | None
    """The subject's fields that lead to the other sheets that it reads, or None if it may read anyone's."""
    is_an_ending: bool
    holds: Memo[Thing, Question]
    """The compiled test, for each subject."""


class TurningCue(NamedTuple):
    """What a Trigger is made from, which is the same for every run."""

    cue: Cue
    keys: frozenset[str]
    links: frozenset[str] | None


def test_of(event: Event) -> Rule:
    """Return, as a rule about its subject alone, what decides whether an event is due.

    That is its test under `becomes`, or else under `when`. An event that only comes after an action is always due.
    """
    itself = Slot(FIRST_ROLE)
    when = event.becomes or (event.action.outcomes[0].when if event.at or event.every else None)
    sheet = sheet_of(event.subject) if event.subject else "scene"

    def player(key: str | None) -> Expr:
        if key is None:
            return NONE
        return itself if key == ITSELF else FieldOf(itself, sheet, key, None)

    cast = map(player, CASTS.get(event.subject, ()))
    test = substituted(when.node, dict(enumerate(cast, FIRST_ROLE))) if when else TRUE
    return Rule(
        event.name,
        event.action.origin,
        Formula(test, "", when.place if when else ""),
        FLAG,
        (Type("thing", (), sheet),),
    )


def folded_test(program: Program, event: Event) -> Expr:
    return program.body(test_of(event), (SOMETHING,)).value


def keys_stirring(program: Program, event: Event) -> frozenset[str]:
    """Return the keys whose change can turn an event's test true. Whoever arrives is given a name."""
    return frozenset({"name", *keys_read(folded_test(program, event))}) if event.becomes else frozenset()


@kept_by_the_program
def _fixed_span(program: Program, duration: Duration) -> Span | None:
    if duration.amount:
        duration = duration._replace(amount=Operation("max", (duration.amount, ZERO)))
    span: Span | None = program.expression(span_of(duration))(Run())
    return span


class Cues:
    """A program's events, by what sets them off."""

    def __init__(self, program: Program) -> None:
        self.at: dict[str, list[Cue]] = {}
        """The events of each moment of a fight."""
        self.after: dict[str, list[tuple[Cue, set[str]]]] = {}
        """The events that come after each action, with the outcomes that they wait for. "" stands for any."""
        self.timed: list[Cue] = []
        """The events of a period."""
        self.becoming: list[TurningCue] = []
        """The events that happen when a test turns true."""
        for event in program.events:
            self._add(program, event)

    def _add(self, program: Program, event: Event) -> None:
        mark = EventKey.of(event.name) if event.once_per else None
        period = _fixed_span(program, event.once_per) if event.once_per else None
        cue = Cue(event, event.subject, mark, period, test_of(event))
        if event.every:
            self.timed.append(cue)
        elif event.at:
            self.at.setdefault(event.at, []).append(cue)
        for name in dict(event.after):
            self.after.setdefault(name, []).append((cue, {outcome for cause, outcome in event.after if cause == name}))
        if event.becomes:
            links = links_followed(folded_test(program, event))
            self.becoming.append(TurningCue(cue, keys_stirring(program, event), links))


@kept_by_the_program
def _cues_of(program: Program) -> Cues:
    """Return a program's Cues. They are kept, since a page binds the rules to a run for each action that it offers."""
    return Cues(program)


def _test_for(program: Program, run: Run, test: Rule, subject: Thing) -> Question:
    return MethodType(program.rule(test, program.players((subject,))), run)


def _routine_for(program: Program, cue_and_subject: tuple[Cue, Thing]) -> Routine:
    cue, subject = cue_and_subject
    (alike,) = program.players((subject,))
    known = tuple(alike if role == cue.subject else ANYTHING for role in cue.event.action.roles)
    return program.generated(program.event(cue.event, known))


@kept_by_the_program
def _whenever_tests(program: Program, sheet: str) -> dict[str, Rule]:
    conditions = program.ruleset.conditions.values()
    return {
        condition.name: condition.whenever for condition in conditions if condition.whenever and condition.of == sheet
    }


class PlayRules:
    """A program's events, and the questions and phases of its fights, bound to one run."""

    def __init__(self, program: Program, run: Run) -> None:
        self.program = program
        self.run = run
        self.ruleset = ruleset = program.ruleset
        self.cues = _cues_of(program)
        self.routines = Memo(partial(_routine_for, program))
        """By a cue and its subject: the compiled event."""
        self.triggers: list[Trigger] = []
        for cue, keys, links in self.cues.becoming:
            holds = Memo(partial(_test_for, program, run, cue.test))
            self.triggers.append(Trigger(cue, cue.test.parameters[0].sheet, keys, links, cue.event.is_an_ending, holds))
        fight = ruleset.fight
        self.asks = {name: self.question(rule) for name, rule in fight.questions.items()} if fight else {}
        self.phases = [Phase(name, rule and self.question(rule)) for name, rule in fight.phases] if fight else []
        self.opening = Phase(fight.opening, None) if fight and fight.opening else None

    def question(self, rule: Rule, *about: Possible) -> Callable[..., Value]:
        """Return a rule as a function of the things that it is about. It is quicker if told who they may be."""
        return MethodType(self.program.rule(rule, about), self.run)

    def answer(self, rule: Rule, about: Possible = SOMETHING) -> Value:
        """Return what a question is known always to come to, or VARIES."""
        folded = self.program.body(rule, (about,)).value
        return folded.value if isinstance(folded, Const) else VARIES

    def span(self, duration: Duration | None) -> Span | None:
        """Return the Span of a duration that reads nothing, or None if it has no end."""
        return _fixed_span(self.program, duration) if duration else None

    def read(self, thing: Thing, name: str) -> Value:
        """Return a thing's field or derived field."""
        sheet = self.ruleset.sheets[thing.kind]
        if name in sheet.derived:
            return self.program.rule(sheet.derived[name], sheet=thing.kind)(self.run, thing)
        return thing.values.get(name, sheet.fields[name].default if name in sheet.fields else None)

    def tests_of_conditions(self, thing: Thing) -> dict[str, Rule]:
        """Return the test of each condition that a thing can have without being given it."""
        return _whenever_tests(self.program, thing.kind)

    def conditions_that_follow(self, thing: Thing) -> list[str]:
        """Return the conditions with a `whenever` that a thing has, given or not."""
        with self.apart_from_the_budget():
            return [
                name
                for name, test in self.tests_of_conditions(thing).items()
                if self.holds(test, thing) or ConditionKey.of(name) in thing.values
            ]

    def holds(self, test: Rule, thing: Thing) -> bool:
        """Return whether a test is true of a thing. One that cannot be worked out is not."""
        try:
            return bool(self.about(thing, test))
        except BadCall:  # Whatever rule reads it fails with the line to blame. A sheet must still be shown.
            return False

    @contextmanager
    def apart_from_the_budget(self) -> Iterator[None]:
        """Give what only asks about the world a budget of its own, so that a long sheet or list does not run out."""
        spent, self.run.steps = self.run.steps, 0
        try:
            yield
        finally:
            self.run.steps = spent

    def about(self, thing: Thing, rule: Rule) -> Value:
        """Return what a rule about one thing comes to."""
        return self.program.rule(rule)(self.run, thing)

"""The parts of a ruleset that happen unasked, compiled for one run."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..rolling.closures import is_written_over
from ..rolling.plan import Plan
from ..rolling.program import Program
from ..rolling.run import Run
from ..rolling.state import Cast, Span, Thing
from ..ruleset.model import Duration, Event, Rule

Question = Callable[[Thing], Any]


class Cue(NamedTuple):
    event: Event
    site: Callable[[Cast], Plan]
    subject: int | None
    """The place in the cast of whoever the event is about."""
    mark: str
    """Where it is noted that the event happened, if it happens only once in a `period`."""
    period: Span | None
    guard: Question | None


class Phase(NamedTuple):
    name: str
    busy: Question | None
    """Whether a creature has something to do in it."""
    starting: Sequence[Cue]
    ending: Sequence[Cue]


class PlayRules:
    def __init__(self, program: Program, run: Run) -> None:
        self.program = program
        self.run = run
        self.ruleset = ruleset = program.ruleset
        self.at: dict[str, list[Cue]] = {}
        self.after: dict[str, list[tuple[Cue, set[str]]]] = {}
        self.timed: list[Cue] = []
        for event in filter(program.can_happen, ruleset.events.values()):
            self._add(event)
        fight = ruleset.fight
        self.asks = {name: self.question(rule) for name, rule in fight.questions.items()} if fight else {}
        self.order_asks = {name: self.question(rule) for name, rule in fight.order.questions.items()} if fight else {}
        self.phases = [self._phase(name, rule) for name, rule in fight.phases] if fight else []
        self.opening = self._phase(fight.opening, None) if fight and fight.opening else None

    def _add(self, event: Event) -> None:
        action = event.action
        site = self.program.site(action, tuple(each.name for each in action.inputs))
        subject = action.roles.index(event.subject) if event.subject else None
        cue = Cue(
            event,
            site,
            subject,
            f"!{event.name}" if event.once_per else "",
            self.span(event.once_per),
            self.guard(event),
        )
        if event.every:
            self.timed.append(cue)
        elif event.at:
            self.at.setdefault(event.at, []).append(cue)
        for name in dict(event.after):
            self.after.setdefault(name, []).append((cue, {outcome for cause, outcome in event.after if cause == name}))

    def _phase(self, name: str, rule: Rule | None) -> Phase:
        # Where a go has no phases, its one phase is the go, whose events the fight already fires.
        starting, ending = (self.at.get(f"{edge} of {name}", ()) if name != "go" else () for edge in ("start", "end"))
        return Phase(name, rule and self.question(rule), starting, ending)

    def question(self, rule: Rule) -> Question:
        """For a rule about one creature, as `it` or as `actor`."""
        body, run = self.program.compile.rule(rule), self.run
        return lambda thing: body([run, run.scene, None, thing, thing])

    def passing_question(self, rule: Rule) -> Question:
        """For one whose answer has changed whenever it is asked again."""
        return self.question(rule)

    def guard(self, event: Event) -> Question | None:
        """A quicker way to know whether an event happens to its subject, if there is one."""
        return None

    def span(self, duration: Duration | None) -> Span | None:
        """For a duration that reads nothing."""
        if duration is None or duration.style == "campaign":
            return None
        count = max(0, self.program.compile(duration.amount)([self.run, None, None])) if duration.amount else 1
        return duration.style, count * duration.rounds

    def read(self, thing: Thing, name: str) -> Any:
        """A field or a derived field."""
        sheet = self.ruleset.sheets[thing.kind]
        if name not in sheet.derived or is_written_over(sheet.derived[name], thing):
            return thing.values.get(name, sheet.fields[name].default if name in sheet.fields else None)
        return self.about(thing, sheet.derived[name])

    def about(self, thing: Thing, rule: Rule) -> Any:
        """For one of the rules of a thing's sheet."""
        return self.program.compile.rule(rule)([self.run, self.run.scene, None, thing])

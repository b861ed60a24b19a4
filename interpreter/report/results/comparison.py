"""What a house rule changes, and what that does to the odds."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...messages import Error, Json, M, Refused
from ...odds.answers import Answer
from ...ruleset.house.differences import Change
from ...ruleset.model.records import Ruleset
from ...ruleset.names.arguments import find_action
from ...ruleset.names.values import plain
from ..pages import Page, Section
from ..rulebook.additions import AdditionProse
from ..writer import columns, one_line
from .odds import OddsWriter, odds_json, skipped


class Circumstance(NamedTuple):
    """A field of whoever plays a role, or of the scene; or, with no value, a condition."""

    role: str
    name: str
    value: Any = None


class Trial(NamedTuple):
    action: str
    given: Mapping[str, Any]
    answers: Sequence[Answer | Error]
    """Before and after."""
    states: Sequence[Circumstance] | None = None
    """None on bare numbers."""
    figures: Mapping[str, Any] = {}
    """Of the creatures that play its roles."""


class Comparison(NamedTuple):
    """`changes` is None between different games, and `reached` too when one action is compared."""

    before: Ruleset
    after: Ruleset
    changes: Sequence[Change] | None
    reached: Sequence[str] | None
    trials: Sequence[Trial]

    def json(self, lang: str) -> Json:
        def side(answer: Answer | Error) -> Json:
            return {"error": answer.text(lang)} if isinstance(answer, Error) else odds_json(answer)

        trials = [
            {
                "action": name,
                "inputs": {key: plain(value) for key, value in given.items()},
                "before": side(old),
                "after": side(new),
            }
            | ({} if states is None else {"states": [each._asdict() | {"value": plain(each.value)} for each in states]})
            for name, given, (old, new), states, _ in self.trials
        ]
        return {
            "changes": [
                {"path": each.path, "before": each.before, "after": each.after, "place": each.place}
                for each in self.changes or ()
            ],
            "reaches": list(self.reached or ()),
            "odds": trials,
        }

    def page(self, lang: str) -> Page:
        return ComparisonWriter(self, lang).compared()


class ComparisonWriter(AdditionProse):
    def __init__(self, comparison: Comparison, lang: str) -> None:
        super().__init__(comparison.after, lang)
        self.comparison = comparison
        self.odds = OddsWriter(self.glossary, lang)

    def compared(self) -> Page:
        before, after, changes, reached, _ = self.comparison
        title = " → ".join(one_line(each.sources[-1].name) for each in (before, after))
        told = [
            ("", self.change(each) + (f" ({one_line(each.place)})" if each.place else "")) for each in changes or ()
        ]
        counts = [
            ("", f"{self.called(each.path)}: {when}") for each in changes or () if (when := self.when_it_counts(each))
        ]
        sections, shown = [Section(self.say(M("Changes")), told)], self.figures()
        if reached:
            sections.append(Section(self.say(M("It reaches")), [("", ", ".join(map(self.typed, reached)))]))
        sections.append(Section(self.say(M("When it counts")), counts))
        for heading, rows in shown:
            sections.append(Section(heading, [("", line) for line in columns(rows, "  ", [1, 3, 4])], True))
        if reached is None:
            answers = [each for trial in self.comparison.trials for each in trial.answers if isinstance(each, Answer)]
            sections.append(Section("", [("", self.say(each)) for each in skipped(answers)]))
        about: Any = ""
        if changes == []:
            about = M("The rules are the same.")
        elif changes is None and reached is not None:
            about = M("These are different games. Only the actions that they share are compared.")
        elif not shown:
            about = M("No example's odds change. To compare another case, name an action and its inputs.")
        return Page(title, self.say(about), sections)

    def _heading(self, trial: Trial, as_typed: bool) -> str:
        action = find_action(self.ruleset, self.glossary, trial.action, trial.given)
        inputs = {each.name for each in action.inputs}
        given = {key: value for key, value in trial.given.items() if key in inputs}
        states = [
            self.owned(self.label(name), self.label(role), role) + f" {self.value(value)}"
            if value is not None
            else self.marked(self.label(role), name)
            for role, name, value in trial.states or ()
        ]
        figures = [f"{self.label(name)} {self.value(value)}" for name, value in trial.figures.items()]
        among = [M("among creatures with {figures}", figures=figures)] * bool(figures)
        call = [f"{self.typed(trial.action)} {self.options(action, given)}".strip()]
        said = (self.label(name) + ("" if value is True else f" {self.value(value)}") for name, value in given.items())
        return self.say([*(call if as_typed else [self.label(trial.action), *said]), *states, *among])

    def figures(self, as_typed: bool = True) -> list[tuple[str, list[tuple[str, ...]]]]:
        """Each case whose odds differ, with its rows."""
        whole = self.comparison.reached is None
        shown = ((trial, [*self._rows(trial, whole)]) for trial in self.comparison.trials)
        return [(self._heading(trial, as_typed), rows) for trial, rows in shown if rows]

    def _rows(self, trial: Trial, whole: bool) -> Iterator[tuple[str, ...]]:
        old, new = trial.answers
        if isinstance(old, Error) or isinstance(new, Error):
            texts = [self._trouble(each) for each in trial.answers]
            if whole or (texts[0] != texts[1] and (self.comparison.changes is not None)):
                yield (f"{texts[0]} → {texts[1]}",)
            return
        headings, (first, second), chances = self.odds.table([(None, old), (None, new)])
        cells = [self.odds.figures(row, chances) for row in (first, second)]
        for at, heading in enumerate(headings):
            if whole or first[at] != second[at]:
                step = (second[at] or Fraction(0)) - (first[at] or 0)
                moved = "+" * (step > 0) + self.rounded(step * (100 if at < chances else 1)) if step else ""
                yield heading, cells[0][at], "→", cells[1][at], moved

    def _trouble(self, answer: Answer | Error) -> str:
        if isinstance(answer, Error):
            return self.say(M("refused") if isinstance(answer, Refused) else answer.message)
        headings, (row,), chances = self.odds.table([(None, answer)])
        return ", ".join(map(" ".join, zip(headings, self.odds.figures(row, chances), strict=False)))

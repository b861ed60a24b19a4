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
    """A field of whoever plays a role, or of the scene; or, with no value, a condition or an item in use."""

    role: str
    name: str
    value: Any = None
    is_item: bool = False


class Trial(NamedTuple):
    """The odds of one action with some inputs, under each of two rulesets."""

    action: str
    given: Mapping[str, Any]
    answers: Sequence[Answer | Error]
    """Before and after."""
    states: Sequence[Circumstance] | None = None
    """What was so of those who play its roles. None if it was tried on bare numbers."""
    figures: Mapping[str, Any] = {}
    """The fields of the creatures that play its roles."""


class Comparison(NamedTuple):
    """Two rulesets, the changes between them, the actions that those reach, and trials of their odds.

    `changes` is None between different games, and `reached` too when one action is compared.
    """

    before: Ruleset
    after: Ruleset
    changes: Sequence[Change] | None
    reached: Sequence[str] | None
    trials: Sequence[Trial]

    def json(self, lang: str) -> Json:
        changes = [
            {"path": change.path, "before": change.before, "after": change.after, "place": change.place}
            for change in self.changes or ()
        ]
        odds = [_trial_json(trial, lang) for trial in self.trials]
        return {"changes": changes, "reaches": list(self.reached or ()), "odds": odds}

    def page(self, lang: str) -> Page:
        return ComparisonWriter(self, lang).compared()


def _trial_json(trial: Trial, lang: str) -> Json:
    before, after = trial.answers
    entry: Json = {
        "action": trial.action,
        "inputs": {name: plain(value) for name, value in trial.given.items()},
        "before": _answer_json(before, lang),
        "after": _answer_json(after, lang),
    }
    if trial.states is not None:
        entry["states"] = [
            {"role": state.role, "name": state.name, "value": plain(state.value)} for state in trial.states
        ]
    return entry


def _answer_json(answer: Answer | Error, lang: str) -> Json:
    return {"error": answer.text(lang)} if isinstance(answer, Error) else odds_json(answer)


class ComparisonWriter(AdditionProse):
    """Writes a comparison, in the words of the ruleset that comes after."""

    def __init__(self, comparison: Comparison, lang: str) -> None:
        super().__init__(comparison.after, lang)
        self.comparison = comparison
        self.odds = OddsWriter(self.glossary, lang)

    def compared(self) -> Page:
        """Return the page of `rules diff`."""
        comparison = self.comparison
        before, after = comparison.before.sources[-1], comparison.after.sources[-1]
        is_a_namesake = before.name == after.name and before.path != after.path and after.path
        title = f"{one_line(before.name)} → {one_line(after.path if is_a_namesake else after.name)}"
        sections = self._change_sections()
        figures = self.figures()
        for heading, rows in figures:
            lines = columns(rows, "  ", right=[1, 3, 4])
            sections.append(Section(heading, [("", line) for line in lines], verbatim=True))
        if comparison.reached is None:
            answers = [answer for trial in comparison.trials for answer in trial.answers if isinstance(answer, Answer)]
            sections.append(Section("", [("", self.say(note)) for note in skipped(answers, self.glossary)]))
        about: M | str = ""
        if comparison.changes == []:
            about = M("The rules are the same.")
        elif comparison.changes is None and comparison.reached is not None:
            about = M("These are different games. Only the actions that they share are compared.")
        elif not figures and comparison.reached is None:
            about = M("The odds of its outcomes and results do not change.")
        elif not figures:
            about = M("No example's odds change. To compare another case, name an action and its inputs.")
        return Page(title, self.say(about), sections)

    def _change_sections(self) -> list[Section]:
        """Return the sections on what changes, which actions that reaches, and when it counts."""
        changes = []
        occasions = []
        for change in self.comparison.changes or ():
            place = f" ({one_line(change.place)})" if change.place else ""
            changes.append(("", self.change(change) + place))
            if when := self.when_it_counts(change):
                occasions.append(("", f"{self.called(change.path)}: {when}"))
        sections = [Section(self.say(M("Changes")), changes)]
        if self.comparison.reached:
            names = ", ".join(self.typed(name) for name in self.comparison.reached)
            sections.append(Section(self.say(M("It reaches")), [("", names)]))
        sections.append(Section(self.say(M("When it counts")), occasions))
        return sections

    def figures(self, as_typed: bool = True) -> list[tuple[str, list[tuple[str, ...]]]]:
        """Return the heading and the rows of each trial whose odds differ. One action alone is shown in full."""
        in_full = self.comparison.reached is None
        shown = []
        for trial in self.comparison.trials:
            if rows := list(self._rows(trial, in_full)):
                shown.append((self._heading(trial, as_typed), rows))
        return shown

    def _heading(self, trial: Trial, as_typed: bool) -> str:
        """Return a trial's action and inputs, as a command or in words, and its circumstances."""
        action = find_action(self.ruleset, self.glossary, trial.action, trial.given)
        known = {input_.name for input_ in action.inputs}
        given = {name: value for name, value in trial.given.items() if name in known}
        parts: list[M | str]
        if as_typed:
            parts = [f"{self.typed(trial.action)} {self.options(action, given)}".strip()]
        else:
            parts = [self.label(trial.action)]
            parts += [self.with_value(self.label(name), value) for name, value in given.items()]
        parts += [self._circumstance(state) for state in trial.states or ()]
        if trial.figures:
            figures = [f"{self.label(name)} {self.value(value)}" for name, value in trial.figures.items()]
            parts.append(M("among creatures with {figures}", figures=figures))
        return self.say(parts)

    def _circumstance(self, state: Circumstance) -> str:
        role = self.label(state.role)
        if state.is_item:
            return self.say(M("{who} has {item} in use", who=role, item=self.label(state.name)))
        if state.value is None:
            return self.marked(role, state.name)
        return f"{self.owned(self.label(state.name), role, state.role)} {self.value(state.value)}"

    def _rows(self, trial: Trial, in_full: bool) -> Iterator[tuple[str, ...]]:
        """Yield a row for each figure that differs, or for all `in_full`: heading, before, arrow, after, difference.

        If either side is an error, there is at most one row, of one cell.
        """
        old, new = trial.answers
        if isinstance(old, Error) or isinstance(new, Error):
            before, after = self._in_one_line(old), self._in_one_line(new)
            if in_full or (before != after and self.comparison.changes is not None):
                yield (f"{before} → {after}",)
            return
        table = self.odds.table([old, new])
        old_row, new_row = table.rows
        old_cells = self.odds.figures(old_row, table.chance_columns)
        new_cells = self.odds.figures(new_row, table.chance_columns)
        for column, heading in enumerate(table.headings):
            if in_full or old_row[column] != new_row[column]:
                difference = (new_row[column] or Fraction(0)) - (old_row[column] or 0)
                if column < table.chance_columns:
                    difference *= 100
                yield heading, old_cells[column], "→", new_cells[column], self._difference(difference)

    def _difference(self, difference: Fraction) -> str:
        if difference == 0:
            return ""
        sign = "+" if difference > 0 else ""
        return sign + self.rounded(difference)

    def _in_one_line(self, answer: Answer | Error) -> str:
        """Return an error's message, or all the figures of an answer."""
        if isinstance(answer, Error):
            return self.say(
                M("refused: {reason}", reason=answer.message) if isinstance(answer, Refused) else answer.message
            )
        table = self.odds.table([answer])
        cells = self.odds.figures(table.rows[0], table.chance_columns)
        figures = [f"{heading} {cell}" for heading, cell in zip(table.headings, cells, strict=False)]
        return self.say(figures or M("allowed"))

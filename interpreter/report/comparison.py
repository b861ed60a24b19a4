"""What a house rule changes, and what that does to the odds."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..messages import Error, Json, M, Refused
from ..odds.answers import Answer
from ..ruleset.arguments import find_action
from ..ruleset.differences import Change
from ..ruleset.model import Ruleset
from ..ruleset.values import plain
from .odds import OddsWriter, odds_json
from .pages import Page, Section
from .reference import Reference
from .writer import columns, one_line

PARTS = {
    "rulings": M("ruling"),
    "modifiers": M("modifier"),
    "then": M("adjustment"),
    "inputs": M("input"),
    "outcomes": M("outcome"),
    "refuse": M("refusal"),
    "rows": M("row"),
    "tables": M("table"),
    "events": M("event"),
    "conditions": M("condition"),
    "examples": M("example"),
}
SILENT = frozenset({"actions", "steps", "shared", "value", "when", "functions", "sheets", "fields", "derived"})


class Trial(NamedTuple):
    action: str
    given: Mapping[str, Any]
    answers: Sequence[Answer | Error]
    """Before and after."""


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
            for name, given, (old, new) in self.trials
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


class ComparisonWriter(Reference):
    def __init__(self, comparison: Comparison, lang: str) -> None:
        super().__init__(comparison.after, lang)
        self.comparison = comparison
        self.odds = OddsWriter(self.glossary, lang)

    def compared(self) -> Page:
        before, after, changes, reached, trials = self.comparison
        title = " → ".join(one_line(each.sources[-1].name) for each in (before, after))
        shown = [(trial, list(self._rows(trial, whole=reached is None))) for trial in trials]
        sections = [Section(self.say(M("Changes")), [("", self._change(each)) for each in changes or ()])]
        if reached:
            sections.append(Section(self.say(M("It reaches")), [("", ", ".join(map(self.typed, reached)))]))
        for trial, rows in shown:
            action = find_action(after, self.glossary, trial.action, trial.given)
            inputs = {each.name for each in action.inputs}
            call = self.options(action, {key: value for key, value in trial.given.items() if key in inputs})
            lines = columns(rows, "  ", [1, 3, 4])
            sections.append(Section(f"{self.typed(trial.action)} {call}".strip(), [("", line) for line in lines], True))
        about: Any = ""
        if changes == []:
            about = M("The rules are the same.")
        elif changes is None and reached is not None:
            about = M("These are different games. Only the actions that they share are compared.")
        elif not any(rows for _, rows in shown):
            about = M("No example's odds change. To compare another case, name an action and its inputs.")
        return Page(title, self.say(about), sections)

    def _change(self, change: Change) -> str:
        parts = [part for part in change.path.split(".") if part not in SILENT]
        names = [self.say(PARTS[part]) + "\0" if part in PARTS else self.label(part) for part in parts]
        name = ", ".join(names).replace("\0,", "").replace("\0", "")
        old, new = (self.nested(node)[:200] if node else "" for node in change.nodes)
        if change.before is None:
            text = M("{name} is added: {rule}", name=name, rule=new)
        elif change.after is None:
            text = M("{name} is removed", name=name)
        else:
            text = M("{name} was {old}, and is now {new}", name=name, old=old, new=new)
        return self.say(text) + (f" ({one_line(change.place)})" if change.place else "")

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

"""Odds as bars, tables, JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil
from typing import Any, NamedTuple

from ...messages import Json, M, Plural
from ...odds.answers import Answer, Distribution, cumulative, exact_text, is_flag, weights_of
from ...ruleset.names.glossary import Glossary
from ..writer import Writer, bar, columns

MOST_ROWS = 41
PERCENTILES = (5, 25, 50, 75, 95)
SweepOdds = Sequence[tuple[Any, Answer | None]]
"""The odds at each value of one input; None where the rules refuse the action."""
FAR_TAIL = 1e-4
"""The chance up to which the values at either end share one row."""


class OddsTable(NamedTuple):
    """The figures of several answers: first the chance of each outcome, and then the mean of each result."""

    headings: list[str]
    rows: list[list[Fraction | None]]
    """One for each answer. It is empty for a refusal, and has None for a mean that the answer lacks."""
    chance_columns: int


def odds_json(answer: Answer) -> Json:
    outcomes = {name: exact_text(chance) for name, chance in answer.outcomes.items()}
    results = {name: _result_json(result) for name, result in answer.results.items()}
    return {
        "outcomes": outcomes,
        "cut_off": exact_text(answer.cut_off),
        "results": results,
        "samples": answer.samples,
        "refusals": [{"reason": reason} for reason in answer.refusals],
        "skipped": answer.skipped,
    }


def _result_json(result: Distribution) -> Json:
    distribution = {str(value): exact_text(chance) for value, chance in result.distribution.items()}
    if result.mean is None:
        return {"mean": None, "distribution": distribution}
    percentiles = {str(percent): str(result.percentile(percent)) for percent in PERCENTILES}
    return {
        "mean": exact_text(result.mean),
        "distribution": distribution,
        "spread": result.spread,
        "percentiles": percentiles,
    }


def skipped(answers: Iterable[Answer], glossary: Glossary) -> list[M]:
    """Return a note for each rule that some answers left out for want of a sheet."""
    paths = dict.fromkeys(path for answer in answers for path in answer.skipped)
    names = [glossary.text(path.rpartition(".")[2], path) | {"en": path} for path in paths]
    return [M("{name} is skipped: it reads a sheet, and there is none here.", name=name) for name in names]


class OddsWriter(Writer):
    """Writes the odds of the action at `path`. The `view` of its results is `exactly`, `at_least` or `at_most`."""

    def __init__(self, glossary: Glossary, lang: str, path: str = "", view: str = "exactly") -> None:
        super().__init__(glossary, lang)
        self.path = path
        self.view = view

    def outcome(self, name: str) -> str:
        return self.say(M("refused")) if name == "refused" else self.label(name, f"{self.path}.outcomes.{name}")

    def result(self, name: str) -> str:
        return self.label(name, f"{self.path}.results.{name}")

    def view_suffix(self) -> str:
        """Return the view in parentheses, to follow a heading. The ordinary view needs none."""
        if self.view == "exactly":
            return ""
        name = {"at_least": M("at least"), "at_most": M("at most")}.get(self.view, M("exactly"))
        return f" ({self.say(name)})"

    def text(self, answer: Answer) -> str:
        """Return an answer as bars: its outcomes, each of its results, and its caveats."""
        outcomes = [
            (self.outcome(name), self.percent(chance), _short_fraction(chance, answer), bar(float(chance)))
            for name, chance in answer.outcomes.items()
        ]
        blocks = [columns(outcomes, right=[1, 2])]
        for name, result in answer.results.items():
            lines = self._bars(name, result)
            # Beside outcomes, the bars of the roll itself would only push them off the screen.
            is_heading_only = name == "total" and outcomes and self.view == "exactly"
            blocks.append(lines[:1] if is_heading_only else lines)
        if not (outcomes or answer.results):
            blocks.append([self.say(M("It has no outcomes: or results:, so there is nothing to give the odds of."))])
        blocks.append(self.caveats([answer]))
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def caveats(self, answers: Iterable[Answer]) -> list[str]:
        """Return a sentence for each way in which some answers are less than whole or exact."""
        answers = list(answers)
        reasons = dict.fromkeys(self.say(reason) for answer in answers for reason in answer.refusals)
        notes = [M("It can be refused part-way: {reason}", reason=reason) for reason in reasons]
        notes += skipped(answers, self.glossary)
        if samples := min((answer.samples or 0 for answer in answers), default=0):
            margin = self.rounded(98 / samples**0.5, 1)  # 1.96 standard errors of an even chance, in points.
            notes.append(
                Plural(
                    "Estimated from {count} roll: each chance is within {margin} points, 19 times in 20.",
                    "Estimated from {count} rolls: each chance is within {margin} points, 19 times in 20.",
                    count=samples,
                    margin=margin,
                )
            )
        if cut_off := max((answer.cut_off for answer in answers), default=0):
            chance = self.decimal(f"{float(cut_off):.1e}")
            notes.append(M("Endless dice were cut off, leaving a chance of {chance} uncounted.", chance=chance))
        return [self.say(note) for note in notes]

    def summary(self, result: Distribution) -> str:
        """Return a number's mean, spread and usual range, or a flag's chance of yes. Any other result has none."""
        if result.mean is None:
            return ""
        if is_flag(result):
            return f"{self.value(True)} {self.percent(result.mean)}"
        low, middle, high = (self.value(result.percentile(percent)) for percent in (5, 50, 95))
        mean, spread = self.rounded(result.mean), self.rounded(result.spread or 0)
        return self.say(
            M(
                "mean {mean}, spread {spread}, median {middle}, 9 in 10 from {low} to {high}",
                mean=mean,
                spread=spread,
                middle=middle,
                low=low,
                high=high,
            )
        )

    def in_short(self, result: Distribution) -> str:
        """Return only a number's mean, or a flag's chance of yes."""
        return self.summary(result) if is_flag(result) else self.say(M("mean")) + f" {self.rounded(result.mean or 0)}"

    def _bars(self, name: str, result: Distribution) -> list[str]:
        """Return a result's heading and a bar for each row. One that is certain has only the heading."""
        values = weights_of(result).of
        if len(values) == 1:
            (value,) = values
            return [f"{self.result(name)}: {self.value(value, is_flag(result))}"]
        rows = self.binned(result)
        top = max((chance for _, chance in rows), default=1)
        view = "" if result.mean is None else self.view_suffix()
        cells = [(label, self.percent(chance), bar(chance / top)) for label, chance in rows]
        lines = [f"{self.result(name)}{view}: {self.summary(result)}".rstrip(), *columns(cells, "  ", right=[0, 1])]
        if view and len(rows) < len(values):
            lines.append("  " + self.say(M("Some values are left out here. --csv lists them all.")))
        return lines

    def binned(self, result: Distribution, most: int = MOST_ROWS) -> list[tuple[str, float]]:
        """Return a result's labels and chances in this view. Numbers are joined into at most so many rows."""
        ordered = weights_of(result)
        if len(ordered.of) <= most or result.mean is None:
            chances = cumulative(result, self.view)
            return [(self.value(value, is_flag(result)), chance) for value, chance in chances.items()]
        values = list(ordered.of)
        weights = list(ordered.of.values())
        all_weight = sum(weights)
        weight_below = 0
        rows = []
        for start, end in pairwise(_bin_edges(weights, ordered.total, most)):
            low, high = self.value(values[start]), self.value(values[end - 1])
            own_weight = sum(weights[start:end])
            if self.view == "at_least":
                label, weight = low, all_weight - weight_below
            elif self.view == "at_most":
                label, weight = high, weight_below + own_weight
            else:
                label = low if low == high else f"{low}..{high}"
                weight = own_weight
            rows.append((label, weight / ordered.total))
            weight_below += own_weight
        return rows

    def table(self, answers: Sequence[Answer | None]) -> OddsTable:
        """Return the figures of several answers side by side. None stands for a refusal."""
        solved = [answer for answer in answers if answer]
        outcomes = list(dict.fromkeys(name for answer in solved for name in answer.outcomes))
        numbers = dict.fromkeys(
            name for answer in solved for name, result in answer.results.items() if result.mean is not None
        )
        headings = [self.outcome(name) for name in outcomes]
        headings += [self.say(M("mean {name}", name=self.result(name))) for name in numbers]
        rows = []
        for answer in answers:
            row: list[Fraction | None] = []
            if answer:
                row += [answer.outcomes.get(name, Fraction(0)) for name in outcomes]
                row += [answer.results[name].mean if name in answer.results else None for name in numbers]
            rows.append(row)
        return OddsTable(headings, rows, len(outcomes))

    def figures(self, row: Sequence[Fraction | None], chance_columns: int) -> list[str]:
        """Return a row of an `OddsTable` as text."""
        cells = []
        for column, figure in enumerate(row):
            if figure is None:
                cells.append("")
            elif column < chance_columns:
                cells.append(self.percent(figure))
            else:
                cells.append(self.rounded(figure))
        return cells or [self.say(M("refused"))]

    def sweep(self, name: str, series: SweepOdds) -> str:
        """Return a table with a row for each value of the input `name`, and its caveats."""
        table = self.table([answer for _, answer in series])
        rows = [[self.label(name), *table.headings]]
        for (value, _), row in zip(series, table.rows, strict=True):
            rows.append([self.value(value), *self.figures(row, table.chance_columns)])
        lines = columns(rows, right=range(len(table.headings) + 1))
        return "\n".join(lines + self.caveats(answer for _, answer in series if answer))

    def csv(self, answer: Answer) -> str:
        headings = [self.say(M("result")), self.say(M("value")), self.say(M("chance")) + self.view_suffix()]
        rows: list[list[Any]] = [headings]
        rows += [[self.say(M("outcome")), self.outcome(name), chance] for name, chance in answer.outcomes.items()]
        for name, result in answer.results.items():
            rows += [[self.result(name), value, chance] for value, chance in cumulative(result, self.view).items()]
        return self._csv(rows + [[note] for note in self.caveats([answer])])

    def sweep_csv(self, name: str, series: SweepOdds) -> str:
        table = self.table([answer for _, answer in series])
        rows = [[value, *row] for (value, _), row in zip(series, table.rows, strict=True)]
        return self._csv([[self.label(name), *table.headings], *rows])

    def _csv(self, rows: Iterable[Sequence[Any]]) -> str:
        output = io.StringIO()
        delimiter = ";" if self.lang == "pt" else ","  # In Portuguese the comma is the decimal mark.
        writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
        for row in rows:
            writer.writerow([self._cell(value) for value in row])
        return output.getvalue().rstrip("\n")

    def _cell(self, value: Any) -> str:
        """Return a value as a spreadsheet will read it rightly.

        A fraction is a decimal, since 7/20 would be a date. A text that would be a formula or a date gets a `'`.
        """
        if isinstance(value, int):
            return str(value)
        if isinstance(value, float | Fraction):
            return self.decimal(f"{float(value):.15g}")
        text = "" if value is None else self.value(value)
        would_be_misread = text.lstrip().startswith(("=", "+", "-", "@")) or text.replace("-", "").isdecimal()
        return "'" + text if would_be_misread else text


def _short_fraction(chance: Fraction, answer: Answer) -> str:
    """Return a chance as a fraction if it is exact and short, or else an empty text."""
    return str(chance) if chance.denominator < 10**6 and not answer.samples else ""


def _bin_edges(weights: Sequence[int], total: int, most: int) -> list[int]:
    """Return the places that cut some weights into at most so many bins: one for each far tail, the rest even."""
    first = _far_tail_length(weights, total)
    last = len(weights) - _far_tail_length(reversed(weights), total)
    size = ceil((last - first) / (most - 2))
    return list(dict.fromkeys([0, *range(first, last, size), last, len(weights)]))


def _far_tail_length(weights: Iterable[int], total: int) -> int:
    """Return how many of the first weights together have a chance of no more than FAR_TAIL."""
    return next(count for count, so_far in enumerate(accumulate(weights)) if so_far / total > FAR_TAIL)

"""Odds as bars, tables, JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from ...messages import Json, M, Plural
from ...odds.answers import Answer, Distribution, cumulative, exact_text, is_flag, weights_of
from ...ruleset.names.glossary import Glossary
from ..writer import Writer, bar, columns

MOST_ROWS = 41
PERCENTILES = (5, 25, 50, 75, 95)
Series = Sequence[tuple[Any, Answer | None]]
"""The odds at each value of one input; None where the rules refuse the action."""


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


def skipped(answers: Iterable[Answer]) -> list[M]:
    paths = dict.fromkeys(path for each in answers for path in each.skipped)
    return [M("{name} is skipped: it reads a sheet, and there is none here.", name=path) for path in paths]


class OddsWriter(Writer):
    def __init__(self, glossary: Glossary, lang: str, path: str = "", view: str = "exactly") -> None:
        super().__init__(glossary, lang)
        self.path = path
        self.view = view

    def outcome(self, name: str) -> str:
        return self.say(M("refused")) if name == "refused" else self.label(name, f"{self.path}.outcomes.{name}")

    def result(self, name: str) -> str:
        return self.label(name, f"{self.path}.results.{name}")

    def view_name(self) -> str:
        return self.say({"at_least": M("at least"), "at_most": M("at most")}.get(self.view, M("exactly")))

    def text(self, answer: Answer) -> str:
        rows = [
            (self.outcome(name), self.percent(chance), _short(chance, answer), bar(float(chance)))
            for name, chance in answer.outcomes.items()
        ]
        blocks = [columns(rows, right=[1, 2])]
        for name, result in answer.results.items():
            # Beside outcomes, the bars of the roll itself would only push them off the screen.
            brief = name == "total" and rows and self.view == "exactly"
            blocks.append(self._bars(name, result)[: 1 if brief else None])
        return "\n\n".join("\n".join(block) for block in [*blocks, self.caveats([answer])] if block)

    def caveats(self, answers: Iterable[Answer]) -> list[str]:
        answers = list(answers)
        reasons = dict.fromkeys(self.say(reason) for each in answers for reason in each.refusals)
        notes = [M("It can be refused part-way: {reason}", reason=reason) for reason in reasons]
        notes += skipped(answers)
        if samples := min((each.samples or 0 for each in answers), default=0):
            margin = self.rounded(98 / samples**0.5, 1)
            notes.append(
                Plural(
                    "Estimated from {count} roll: each chance is within {margin} points, 19 times in 20.",
                    "Estimated from {count} rolls: each chance is within {margin} points, 19 times in 20.",
                    count=samples,
                    margin=margin,
                )
            )
        if cut_off := max((each.cut_off for each in answers), default=0):
            notes.append(
                M(
                    "Endless dice were cut off, leaving a chance of {chance} uncounted.",
                    chance=self.decimal(f"{float(cut_off):.1e}"),
                )
            )
        return [self.say(note) for note in notes]

    def summary(self, result: Distribution) -> str:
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
        return self.summary(result) if is_flag(result) else self.say(M("mean")) + f" {self.rounded(result.mean or 0)}"

    def _bars(self, name: str, result: Distribution) -> list[str]:
        if len(values := weights_of(result).of) == 1:
            return [f"{self.result(name)}: {self.value(next(iter(values)), is_flag(result))}"]
        rows = self.binned(result)
        top = max((chance for _, chance in rows), default=1)
        view = f" ({self.view_name()})" if self.view != "exactly" and result.mean is not None else ""
        lines = columns([(label, self.percent(chance), bar(chance / top)) for label, chance in rows], "  ", [0, 1])
        return [f"{self.result(name)}{view}: {self.summary(result)}".rstrip(), *lines]

    def binned(self, result: Distribution, most: int = MOST_ROWS) -> list[tuple[str, float]]:
        """At most a screenful of rows: the far tails are joined, and then neighbours."""
        ordered = weights_of(result)
        if len(ordered.of) <= most or result.mean is None:
            return [(self.value(value, is_flag(result)), each) for value, each in cumulative(result, self.view).items()]
        values, weights, total = list(ordered.of), list(ordered.of.values()), ordered.total
        first, from_the_end = (
            next(place for place, part in enumerate(accumulate(order)) if part / total > 1e-4)
            for order in (weights, reversed(weights))
        )
        last = len(values) - from_the_end
        edges = dict.fromkeys([0, *range(first, last, -(-(last - first) // (most - 2))), last, len(values)])
        rows, below, whole = [], 0, sum(weights)
        for start, end in pairwise(edges):
            low, high, own = self.value(values[start]), self.value(values[end - 1]), sum(weights[start:end])
            shown = {"at_least": (low, whole - below), "at_most": (high, below + own)}
            label, part = shown.get(self.view, ("..".join(dict.fromkeys([low, high])), own))
            rows.append((label, part / total))
            below += own
        return rows

    def table(self, series: Series) -> tuple[list[str], list[list[Fraction | None]], int]:
        """Headings, a row of figures for each answer, and how many of the columns are chances and not means."""
        answers = [answer for _, answer in series if answer]
        outcomes = list(dict.fromkeys(name for answer in answers for name in answer.outcomes))
        means = list(
            dict.fromkeys(name for answer in answers for name, each in answer.results.items() if each.mean is not None)
        )
        headings = [
            *map(self.outcome, outcomes),
            *(self.say(M("mean {name}", name=self.result(name))) for name in means),
        ]
        rows: list[list[Fraction | None]] = [
            [
                *(answer.outcomes.get(name, Fraction(0)) for name in outcomes),
                *(answer.results[name].mean if name in answer.results else None for name in means),
            ]
            if answer
            else []
            for _, answer in series
        ]
        return headings, rows, len(outcomes)

    def figures(self, row: Sequence[Fraction | None], chances: int) -> list[str]:
        shown = [
            "" if each is None else self.percent(each) if at < chances else self.rounded(each)
            for at, each in enumerate(row)
        ]
        return shown or [self.say(M("refused"))]

    def sweep(self, name: str, series: Series) -> str:
        headings, rows, chances = self.table(series)
        lines = [[self.value(value), *self.figures(row, chances)] for (value, _), row in zip(series, rows, strict=True)]
        table = columns([[self.label(name), *headings], *lines], right=range(len(headings) + 1))
        return "\n".join([*table, *self.caveats(answer for _, answer in series if answer)])

    def csv(self, answer: Answer) -> str:
        rows: list[list[Any]] = [
            [
                self.say(M("result")),
                self.say(M("value")),
                self.say(M("chance")) + f" ({self.view_name()})" * (self.view != "exactly"),
            ]
        ]
        rows += [[self.say(M("outcome")), self.outcome(name), chance] for name, chance in answer.outcomes.items()]
        for name, result in answer.results.items():
            rows += [[self.result(name), value, chance] for value, chance in cumulative(result, self.view).items()]
        return self._csv(rows + [[note] for note in self.caveats([answer])])

    def sweep_csv(self, name: str, series: Series) -> str:
        headings, rows, _ = self.table(series)
        return self._csv(
            [[self.label(name), *headings], *([value, *row] for (value, _), row in zip(series, rows, strict=True))]
        )

    def _csv(self, rows: Iterable[Sequence[Any]]) -> str:
        output = io.StringIO()
        csv.writer(output, delimiter=";" if self.lang == "pt" else ",", lineterminator="\n").writerows(
            [map(self._cell, row) for row in rows]
        )
        return output.getvalue().rstrip("\n")

    def _cell(self, value: Any) -> str:
        """Decimals, since a spreadsheet takes 7/20 for a date; and no text that reads as a formula or a date."""
        if isinstance(value, int | float | Fraction):
            return str(value) if isinstance(value, int) else self.decimal(f"{float(value):.15g}")
        text = "" if value is None else self.value(value)
        return "'" + text if text.lstrip().startswith(tuple("=+-@")) or text.replace("-", "").isdecimal() else text


def _short(chance: Fraction, answer: Answer) -> str:
    return str(chance) if chance.denominator < 10**6 and not answer.samples else ""

"""A simulation's figures as text and as charts.

A report is the JSON of one simulation. It may also have a second under `against`, with their `differences`, or it may
be a `sweep` of several. A figure's holder is the part of a report that has it: the whole, a side, or a creature.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...messages import Json, M, Plural
from ..writer import bar, columns
from .play import PlayWriter
from .plots import Panel, chance_axis, chance_panel

ENDS = {"win": M("win"), "rout": M("rout"), "wiped_out": M("wiped out")}
MEANS = ("health", "rounds")
"""The figures that are no chances."""
MOST_CREATURES = 24
MOST_LENGTHS = 14


class ReportedFigure(NamedTuple):
    """One figure across several reports: its label, its holder in each report, and its name in the holders."""

    label: str
    holders: Sequence[Json]
    name: str


class PlottedFigure(NamedTuple):
    """A point of a chart: a chance, and the wider side of its interval, both as percentages."""

    value: float
    margin: float


class SimulationWriter(PlayWriter):
    """Writes a simulation's report as text or charts, and tells one of its fights."""

    def _with_interval(self, holder: Json, name: str, is_difference: bool = False) -> tuple[str, str]:
        """Return a figure and its interval. A chance is a percentage, and a difference of chances is in points."""
        value = self._figure_number(holder[name], name, is_difference)
        low, high = (self._figure_number(end, name, is_difference) for end in holder["intervals"][name])
        if name not in MEANS and not is_difference:
            value += "%"
        return value, self.say(M("({low} to {high})", low=low, high=high))

    def _figure_number(self, number: float, name: str, is_difference: bool) -> str:
        text = self.rounded(number, 2) if name in MEANS else self.rounded(100 * number, 1)
        return f"+{text}" if is_difference and number > 0 else text

    def _endings(self, reports: Sequence[Json]) -> Iterator[ReportedFigure]:
        """Yield each side's chance to win, and that of each other ending that came up in some report."""
        for side in reports[0]["sides"]:
            holders = [report["sides"][side] for report in reports]
            for name, label in ENDS.items():
                if name == "win" or any(holder[name] for holder in holders):
                    yield ReportedFigure(f"{self.name(side)}: {self.say(label)}", holders, name)
        if any(report["undecided"] for report in reports):
            limit = self.glossary.counted(reports[0]["round_limit"], "round")
            yield ReportedFigure(self.say(M("undecided after {span}", span=limit)), reports, "undecided")

    def _main_endings(self, reports: Sequence[Json]) -> list[ReportedFigure]:
        """Return the endings that a sweep has room for."""
        return [figure for figure in self._endings(reports) if figure.name in ("win", "undecided")]

    def _mean_length(self, reports: Sequence[Json]) -> ReportedFigure:
        return ReportedFigure(self.several("round"), reports, "rounds")

    def _means(self, reports: Sequence[Json]) -> Iterator[ReportedFigure]:
        """Yield the mean length of the fight, and what each side has left."""
        yield self._mean_length(reports)
        for side, holder in reports[0]["sides"].items():
            if "health" in holder:
                holders = [report["sides"][side] for report in reports]
                yield ReportedFigure(f"{self.name(side)}, {self._health_label()}", holders, "health")

    def _deaths(self, reports: Sequence[Json]) -> Iterator[ReportedFigure]:
        """Yield the chance of death of each creature that is in every report, up to MOST_CREATURES of a side."""
        for side, holder in reports[0]["sides"].items():
            rosters = [report["sides"][side]["creatures"] for report in reports]
            for name in list(holder["creatures"])[:MOST_CREATURES]:
                if all(name in roster for roster in rosters):
                    yield ReportedFigure(self.name(name), [roster[name] for roster in rosters], "death")

    def _health_label(self) -> str:
        """Return the label for what a creature has left, which is named after the fight's `health` rule."""
        fight = self.ruleset.fight
        rule = fight.questions.get("health") if fight else None
        name = self.label(rule.value.text.removeprefix("it.")) if rule else ""
        return self.say(M("{name} left", name=name))

    def text(self, title: str, report: Json) -> str:
        """Return a whole report: its heading, warnings, figures and tactics."""
        if "sweep" in report:
            body = [self._sweep_table(report)]
        elif "against" in report:
            body = [self._against_table(report)]
        else:
            body = self._single_blocks(report)
        runs = _runs(report)
        heading = Plural(
            "{title}: {count} fight, seed {seed}. In brackets, 95% intervals.",
            "{title}: {count} fights, seed {seed}. In brackets, 95% intervals.",
            title=title,
            count=sum(run["fights"] for run in runs),
            seed=report["seed"],
        )
        head = [self.say(heading)]
        if report["interrupted"]:
            head.append(self.say(M("Interrupted: this is what there was so far.")))
        blocks = [head, self.warnings(report), *body, self.tactics(runs[0])]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def warnings(self, report: Json) -> list[str]:
        """Return what a reader must know to trust the figures. Among several runs, each line names its own."""
        lines = []
        for run in _runs(report):
            if "sweep" in report:
                prefix = f"{self.name(report['input'])}={self.value(run['value'])}: "
            elif "against" in report:
                prefix = f"{self.name(run['ruleset'])}: "
            else:
                prefix = ""
            lines += [prefix + line for line in self._run_warnings(run)]
        return lines

    def _run_warnings(self, run: Json) -> Iterator[str]:
        if run["left_out"]:
            message = M("Left out, since these rules do not have it: {names}.", names=run["left_out"])
            yield self.name(self.say(message))
        for exempt in run["exempt"][:MOST_CREATURES]:
            message = M("{name} starts outside a limit, which therefore does not bind them: {reason}", **exempt)
            yield self.name(self.say(message))
        yield from self._refusals(run)

    def _refusals(self, report: Json) -> Iterator[str]:
        for refusal in report["refusals"]:
            values = {"action": self.label(refusal["action"]), "count": refusal["count"], "reason": refusal["reason"]}
            if refusal["part_way"]:
                message = Plural(
                    "REFUSED part-way and undone: {action}, {count} time. {reason}",
                    "REFUSED part-way and undone: {action}, {count} times. {reason}",
                    **values,
                )
            else:
                message = Plural(
                    "REFUSED, so the action was lost: {action}, {count} time. {reason}",
                    "REFUSED, so the action was lost: {action}, {count} times. {reason}",
                    **values,
                )
            yield self.say(message)

    def _single_blocks(self, report: Json) -> list[list[str]]:
        """Return the blocks of lines for one run: its endings, deaths, means and lengths."""
        endings = []
        for label, (holder,), name in self._endings([report]):
            endings.append((label, *self._with_interval(holder, name), bar(holder[name], 30)))
        means = []
        for label, (holder,), name in self._means([report]):
            means.append((label, *self._with_interval(holder, name)))
        return [
            columns(endings, right=[1]),
            self._death_table(report),
            columns(means, right=[1]),
            self._length_bars(report),
        ]

    def _death_table(self, report: Json) -> list[str]:
        rows = [["", self.say(M("dies")), "", self._health_label(), ""]]
        for label, (creature,), name in self._deaths([report]):
            health = self._with_interval(creature, "health") if "health" in creature else ("", "")
            rows.append([label, *self._with_interval(creature, name), *health, bar(creature[name], 20)])
        lines = columns(rows, right=[1, 3])
        if any(len(side["creatures"]) > MOST_CREATURES for side in report["sides"].values()):
            lines.append("…")
        return lines

    def _length_bars(self, report: Json) -> list[str]:
        lengths = self.lengths(report)
        top = max(chance for _, chance in lengths)
        rows = [(label, self.percent(chance, 1), bar(chance / top, 30)) for label, chance in lengths]
        return [self.several("round"), *columns(rows, "  ", right=[0, 1])]

    def lengths(self, report: Json) -> list[tuple[str, float]]:
        """Return the chance of each length of fight, with neighbours joined into at most MOST_LENGTHS rows."""
        chances = {int(length): chance for length, chance in report["lengths"].items()}
        shortest, longest = min(chances), max(chances)
        size = (longest - shortest) // MOST_LENGTHS + 1
        rows = []
        for start in range(shortest, longest + 1, size):
            label = f"{start}..{start + size - 1}" if size > 1 else str(start)
            rows.append((label, sum(chances.get(length, 0) for length in range(start, start + size))))
        return rows

    def _against_table(self, report: Json) -> list[str]:
        """Return each figure under two rulesets, and the difference with its interval."""
        against = report["against"]
        reports = [report, against, report["differences"]]
        figures = [*self._endings(reports), *self._means(reports)]
        for death in self._deaths(reports):
            figures.append(death._replace(label=self.say(M("{name} dies", name=death.label))))
        rows = [["", self.name(report["ruleset"]), self.name(against["ruleset"]), self.say(M("difference")), ""]]
        for label, (first, second, difference), name in figures:
            before, _ = self._with_interval(first, name)
            after, _ = self._with_interval(second, name)
            rows.append([label, before, after, *self._with_interval(difference, name, is_difference=True)])
        return columns(rows, right=[1, 2, 3])

    def _sweep_table(self, report: Json) -> list[str]:
        """Return a row for each run of a sweep, which ends in a bar of the first side's chance to win."""
        runs = report["sweep"]
        figures = [*self._main_endings(runs), self._mean_length(runs)]
        first_side = figures[0]
        rows = [[self.name(report["input"]), *(figure.label for figure in figures), ""]]
        for place, run in enumerate(runs):
            cells = [" ".join(self._with_interval(figure.holders[place], figure.name)) for figure in figures]
            rows.append([self.value(run["value"]), *cells, bar(first_side.holders[place]["win"], 20)])
        return columns(rows)

    def tactics(self, report: Json) -> list[str]:
        """Return a heading, and a line for each tactic. One that not every side has names those that do."""
        users: dict[tuple[str, str], list[str]] = {}
        for side, holder in report["sides"].items():
            for tactic in holder["tactics"]:
                about = self.say(tactic["about"]) if tactic["about"] else self.label(tactic["action"])
                users.setdefault((self.label(tactic["name"]), about), []).append(self.name(side))
        if not users:
            return [self.say(M("There are no tactics, so nobody acts."))]
        rows = []
        for (name, about), sides in users.items():
            if len(sides) < len(report["sides"]):
                about += f" ({', '.join(sides)})"
            rows.append((name, about))
        return [self.say(M("Tactics assumed, the first that is allowed:")), *columns(rows, "  ")]

    def panels(self, report: Json) -> list[Panel]:
        """Return a report's charts: one of lines for a sweep, or else bars of its endings, deaths and lengths."""
        runs = _runs(report)
        if "sweep" in report:
            lines = {}
            for figure in self._main_endings(runs):
                lines[figure.label] = [_plotted(holder, figure.name) for holder in figure.holders]
            labels = [self.value(run["value"]) for run in runs]
            return [self._panel_with_margins(self.name(report["input"]), labels, lines, joined=True)]
        return [
            self._bars_by_ruleset(M("outcome"), list(self._endings(runs)), runs),
            self._bars_by_ruleset(M("dies"), list(self._deaths(runs)), runs),
            chance_panel(self, self.several("round"), self.lengths(report)),
        ]

    def _bars_by_ruleset(self, across: M, figures: Sequence[ReportedFigure], runs: Sequence[Json]) -> Panel:
        series = {}
        for place, run in enumerate(runs):
            name = self.name(run["ruleset"]) + " " * place  # The space keeps two rulesets of one name apart.
            series[name] = [_plotted(figure.holders[place], figure.name) for figure in figures]
        return self._panel_with_margins(self.say(across), [figure.label for figure in figures], series, joined=False)

    def _panel_with_margins(
        self, across: str, labels: Sequence[str], series: Mapping[str, Sequence[PlottedFigure]], joined: bool
    ) -> Panel:
        values = {name: [point.value for point in points] for name, points in series.items()}
        margins = {name: [point.margin for point in points] for name, points in series.items()}
        return Panel(across, chance_axis(self), labels, values, joined, margins)

    def story(self, told: Json) -> str:
        """Return one fight, blow by blow, with who won and how everyone stands at the end."""
        head = M("Fight {number} of seed {seed}", number=told["fight"], seed=told["seed"])
        lines = [line for entry in told["entries"] for line in self.happenings(entry)]
        if told["winner"]:
            span = self.glossary.counted(told["rounds"], "round")
            end = M("{name} wins in {span}.", name=self.name(told["winner"]), span=span)
        else:
            end = M("Nobody wins.")
        standing = self.status(told["end"] | {"fight": None})[1:]  # The first line is the clock.
        return "\n".join([self.say(head), *self._refusals(told), *lines, "", self.say(end), *standing])


def _runs(report: Json) -> list[Json]:
    """Return the simulations in a report: those of its sweep, or else itself and any that it was set against."""
    if "sweep" in report:
        return list(report["sweep"])
    if "against" in report:
        return [report, report["against"]]
    return [report]


def _plotted(holder: Json, name: str) -> PlottedFigure:
    margin = max(abs(end - holder[name]) for end in holder["intervals"][name])
    return PlottedFigure(100 * holder[name], 100 * margin)

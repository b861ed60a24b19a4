"""A simulation's figures as text and as charts."""

from collections.abc import Iterator, Sequence

from ...messages import Json, M, Plural
from ..writer import bar, columns
from .play import PlayWriter
from .plots import Panel

ENDS = {"win": M("win"), "rout": M("rout"), "wiped_out": M("wiped out")}
MEANS = ("health", "rounds")
MOST_CREATURES = 24
MOST_LENGTHS = 14
Figure = tuple[str, Sequence[Json], str]
"""A label, the holders of a figure in each of several reports, and its name."""


class SimulationWriter(PlayWriter):
    def figure(self, holder: Json, name: str, signed: bool = False) -> tuple[str, str]:
        """A figure, and its interval."""
        scale, places = (1, 2) if name in MEANS else (100, 1)
        value, low, high = (
            "+" * (signed and each > 0) + self.rounded(scale * each, places)
            for each in (holder[name], *holder["intervals"][name])
        )
        return value + "%" * (scale > 1 and not signed), self.say(M("({low} to {high})", low=low, high=high))

    def _figures(self, *reports: Json) -> Iterator[Figure]:
        for side in reports[0]["sides"]:
            holders = [each["sides"][side] for each in reports]
            for name, label in ENDS.items():
                if name == "win" or any(each[name] for each in holders):
                    yield f"{self.name(side)}: {self.say(label)}", holders, name
        if any(each["undecided"] for each in reports):
            limit = self.glossary.counted(reports[0]["round_limit"], "round")
            yield self.say(M("undecided after {span}", span=limit)), reports, "undecided"

    def _means(self, *reports: Json) -> Iterator[Figure]:
        yield self.several("round"), reports, "rounds"
        for side, holder in reports[0]["sides"].items():
            if "health" in holder:
                yield f"{self.name(side)}, {self.health}", [each["sides"][side] for each in reports], "health"

    def _deaths(self, *reports: Json) -> Iterator[Figure]:
        for side, holder in reports[0]["sides"].items():
            for name in list(holder["creatures"])[:MOST_CREATURES]:
                if all(name in each["sides"][side]["creatures"] for each in reports):
                    yield self.name(name), [each["sides"][side]["creatures"][name] for each in reports], "death"

    @property
    def health(self) -> str:
        rule = self.ruleset.fight and self.ruleset.fight.questions.get("health")
        return self.say(M("{name} left", name=self.label(rule.value.text.removeprefix("it.")) if rule else ""))

    def text(self, title: str, report: Json) -> str:
        body = (
            self._sweep(report)
            if "sweep" in report
            else self._against(report)
            if "against" in report
            else self._single(report)
        )
        first = report["sweep"][0] if "sweep" in report else report
        fights = sum(each["fights"] for each in report.get("sweep") or [report, *filter(None, [report.get("against")])])
        head = Plural(
            "{title}: {count} fight, seed {seed}. In brackets, 95% intervals.",
            "{title}: {count} fights, seed {seed}. In brackets, 95% intervals.",
            title=title,
            count=fights,
            seed=report["seed"],
        )
        notes = [self.say(M("Interrupted: this is what there was so far."))] * report["interrupted"]
        return "\n\n".join(
            "\n".join(block)
            for block in [[self.say(head), *notes], self.warnings(report), *body, self.tactics(first)]
            if block
        )

    def warnings(self, report: Json) -> list[str]:
        """What the figures cannot be trusted without."""
        if runs := report.get("sweep"):
            named = [(f"{self.name(report['input'])}={self.value(each['value'])}: ", each) for each in runs]
        elif "against" in report:
            named = [(f"{self.name(each['ruleset'])}: ", each) for each in (report, report["against"])]
        else:
            named = [("", report)]
        lines = []
        for name, each in named:
            if each["left_out"]:
                left_out = M("Left out, since these rules do not have it: {names}.", names=each["left_out"])
                lines.append(name + self.name(self.say(left_out)))
            for exempt in each["exempt"][:MOST_CREATURES]:
                message = M("{name} starts outside a limit, which therefore does not bind them: {reason}", **exempt)
                lines.append(name + self.name(self.say(message)))
            lines += [name + line for line in self._refusals(each)]
        return lines

    def _refusals(self, report: Json) -> Iterator[str]:
        for each in report["refusals"]:
            values = {"action": self.label(each["action"]), "count": each["count"], "reason": each["reason"]}
            yield self.say(
                Plural(
                    "REFUSED part-way and undone: {action}, {count} time. {reason}",
                    "REFUSED part-way and undone: {action}, {count} times. {reason}",
                    **values,
                )
                if each["part_way"]
                else Plural(
                    "REFUSED, so the action was lost: {action}, {count} time. {reason}",
                    "REFUSED, so the action was lost: {action}, {count} times. {reason}",
                    **values,
                )
            )

    def _single(self, report: Json) -> list[list[str]]:
        ends = [
            (label, *self.figure(each, name), bar(each[name], 30)) for label, (each,), name in self._figures(report)
        ]
        means = [(label, *self.figure(each, name)) for label, (each,), name in self._means(report)]
        deaths = [
            (
                label,
                *self.figure(each, name),
                *(self.figure(each, "health") if "health" in each else ("", "")),
                bar(each[name], 20),
            )
            for label, (each,), name in self._deaths(report)
        ]
        more = ["…"] * any(len(side["creatures"]) > MOST_CREATURES for side in report["sides"].values())
        lengths = self.lengths(report)
        top = max(chance for _, chance in lengths)
        return [
            columns(ends, right=[1]),
            columns([("", self.say(M("dies")), "", self.health, ""), *deaths], right=[1, 3]) + more,
            columns(means, right=[1]),
            [
                self.several("round"),
                *columns(
                    [(label, self.percent(chance, 1), bar(chance / top, 30)) for label, chance in lengths], "  ", [0, 1]
                ),
            ],
        ]

    def lengths(self, report: Json) -> list[tuple[str, float]]:
        lengths = {int(length): chance for length, chance in report["lengths"].items()}
        low = min(lengths)
        size = (max(lengths) - low) // MOST_LENGTHS + 1
        return [
            (
                f"{start}..{start + size - 1}" if size > 1 else str(start),
                sum(lengths.get(start + step, 0) for step in range(size)),
            )
            for start in range(low, max(lengths) + 1, size)
        ]

    def _against(self, report: Json) -> list[list[str]]:
        reports = report, report["against"], report["differences"]
        dying = [
            (self.say(M("{name} dies", name=label)), holders, name) for label, holders, name in self._deaths(*reports)
        ]
        rows = [
            (label, self.figure(old, name)[0], self.figure(new, name)[0], *self.figure(step, name, signed=True))
            for label, (old, new, step), name in [*self._figures(*reports), *self._means(*reports), *dying]
        ]
        head = ("", self.name(report["ruleset"]), self.name(reports[1]["ruleset"]), self.say(M("difference")), "")
        return [columns([head, *rows], right=[1, 2, 3])]

    def _sweep(self, report: Json) -> list[list[str]]:
        figures = [each for each in self._figures(*report["sweep"]) if each[2] in ("win", "undecided")] + [
            next(self._means(*report["sweep"]))
        ]
        rows = [
            (
                self.value(run["value"]),
                *(" ".join(self.figure(holders[at], name)) for _, holders, name in figures),
                bar(figures[0][1][at]["win"], 20),
            )
            for at, run in enumerate(report["sweep"])
        ]
        return [columns([(self.name(report["input"]), *(label for label, _, _ in figures), ""), *rows])]

    def tactics(self, report: Json) -> list[str]:
        users: dict[tuple[str, str], list[str]] = {}
        for side, holder in report["sides"].items():
            for tactic in holder["tactics"]:
                about = self.say(tactic["about"]) if tactic["about"] else self.label(tactic["action"])
                users.setdefault((self.label(tactic["name"]), about), []).append(self.name(side))
        rows = [
            (name, about + (f" ({', '.join(sides)})" if len(sides) < len(report["sides"]) else ""))
            for (name, about), sides in users.items()
        ]
        return [
            self.say(
                M("Tactics assumed, the first that is allowed:") if rows else M("There are no tactics, so nobody acts.")
            ),
            *columns(rows, "  "),
        ]

    def panels(self, report: Json) -> list[Panel]:
        chance = self.say(M("chance")) + " (%)"

        def panel(
            across: str, labels: Sequence[str], series: dict[str, list[tuple[Json, str]]], joined: bool = False
        ) -> Panel:
            values = {key: [100 * each[name] for each, name in points] for key, points in series.items()}
            margins = {
                key: [100 * max(abs(end - each[name]) for end in each["intervals"][name]) for each, name in points]
                for key, points in series.items()
            }
            return Panel(across, chance, labels, values, joined, margins)

        if runs := report.get("sweep"):
            lines = {
                label: [(each, name) for each in holders]
                for label, holders, name in self._figures(*runs)
                if name in ("win", "undecided")
            }
            return [panel(self.name(report["input"]), [self.value(run["value"]) for run in runs], lines, joined=True)]
        reports, panels = [report, *filter(None, [report.get("against")])], []
        for across, figures in (
            (M("outcome"), list(self._figures(*reports))),
            (M("dies"), list(self._deaths(*reports))),
        ):
            series = {
                self.name(each["ruleset"]) + " " * at: [(holders[at], name) for _, holders, name in figures]
                for at, each in enumerate(reports)
            }
            panels.append(panel(self.say(across), [label for label, _, _ in figures], series))
        lengths = self.lengths(report)
        return [
            *panels,
            Panel(
                self.several("round"),
                chance,
                [label for label, _ in lengths],
                {"": [100 * each for _, each in lengths]},
            ),
        ]

    def story(self, told: Json) -> str:
        lines = [line for entry in told["entries"] for line in self.happenings(entry)]
        end = (
            M(
                "{name} wins in {span}.",
                name=self.name(told["winner"]),
                span=self.glossary.counted(told["rounds"], "round"),
            )
            if told["winner"]
            else M("Nobody wins.")
        )
        standing = self.status(told["end"] | {"fight": None})[1:]
        head = M("Fight {number} of seed {seed}", number=told["fight"], seed=told["seed"])
        return "\n".join([self.say(head), *self._refusals(told), *lines, "", self.say(end), *standing])

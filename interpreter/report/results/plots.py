"""Charts as SVG or PNG files."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from ...messages import BadCall, M
from ...odds.answers import Answer
from ..writer import Writer
from .odds import OddsTable, OddsWriter, SweepOdds

MOST_LABELS = 32
MOST_RANGE_LABELS = 8
"""Labels such as `10..14` are wider, so fewer fit under a chart."""


class Panel(NamedTuple):
    """One chart, of bars or of `joined` lines. Each series has a value for each label, and may have a margin for each.

    `across` and `upward` are the titles of its axes.
    """

    across: str
    upward: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]
    joined: bool = False
    margins: Mapping[str, Sequence[float]] = {}


def check_target(path: str) -> None:
    """Raise BadCall unless a plot can be drawn to this path, so as to fail before the work and not after it."""
    if not path.lower().endswith((".svg", ".png")):
        raise BadCall(M("a plot is written to a .svg or .png file"), M("write --plot odds.svg"))
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        if getattr(sys, "frozen", False):
            raise BadCall(
                M("this download draws no plots"), M("the screen has charts, and --csv the figures")
            ) from None
        hint = M('in the clone, install it again with ".[plot]" in place of ".", and with --force for pipx or uv')
        raise BadCall(M("plots need matplotlib"), hint) from None


def draw(path: str, title: str, panels: Sequence[Panel]) -> None:
    """Write a file with the panels one below another."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A glyph that the font lacks is not worth a warning.
        figure = Figure(figsize=(8, 0.6 + 2.8 * max(1, len(panels))), layout="constrained")
        figure.suptitle(title)
        for place, panel in enumerate(panels, 1):
            _draw_panel(figure.add_subplot(len(panels), 1, place), panel)
        try:
            figure.savefig(path, dpi=130)
        except OSError as error:
            raise BadCall(M("{file} cannot be written: {reason}", file=path, reason=error.strerror)) from None


def _draw_panel(axes: Any, panel: Panel) -> None:
    places = range(len(panel.labels))
    count = len(panel.series)
    for index, (name, values) in enumerate(panel.series.items()):
        if panel.joined:
            axes.errorbar(places, values, yerr=panel.margins.get(name), marker="o", markersize=4, label=name)
        else:
            # The bars of one label stand side by side, centred on it, and together fill 0.8 of its room.
            shift = (index - (count - 1) / 2) * 0.8 / count
            axes.bar([place + shift for place in places], values, 0.8 / count, yerr=panel.margins.get(name), label=name)
    _draw_labels(axes, panel.labels)
    axes.set(xlabel=panel.across, ylabel=panel.upward, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    if count > 1 or panel.joined:
        axes.legend()


def _draw_labels(axes: Any, labels: Sequence[str]) -> None:
    """Write as many of the labels under a chart as fit, slanted if they are long."""
    most = MOST_RANGE_LABELS if ".." in "".join(labels) else MOST_LABELS
    every = max(1, ceil(len(labels) / most))
    shown = labels[::every]
    axes.set_xticks(range(0, len(labels), every), [label[:24] for label in shown])
    if sum(len(label) for label in shown) > 80:
        axes.tick_params(axis="x", labelrotation=45)


def chance_axis(writer: Writer) -> str:
    """Return the title of an axis of percentages."""
    return writer.say(M("chance")) + " (%)"


def chance_panel(writer: Writer, across: str, chances: Sequence[tuple[str, float]]) -> Panel:
    """Return a chart with a bar for each label and chance."""
    labels = [label for label, _ in chances]
    percentages = [100 * chance for _, chance in chances]
    return Panel(across, chance_axis(writer), labels, {"": percentages})


def odds_panels(writer: OddsWriter, answer: Answer) -> list[Panel]:
    """Return a chart of an answer's outcomes, and one of each result."""
    outcomes = [(writer.outcome(name), float(chance)) for name, chance in answer.outcomes.items()]
    charts = {writer.say(M("outcome")): outcomes}
    for name, result in answer.results.items():
        charts[writer.result(name) + writer.view_suffix()] = writer.binned(result, 120)
    return [chance_panel(writer, title, chances) for title, chances in charts.items() if chances]


def sweep_panels(writer: OddsWriter, name: str, series: SweepOdds) -> list[Panel]:
    """Return a chart of the outcomes' chances and one of the results' means, across the values of the input `name`."""
    table = writer.table([answer for _, answer in series])
    labels = [writer.value(value) for value, _ in series]
    charts = {
        chance_axis(writer): _lines(table, range(table.chance_columns), scale=100),
        writer.say(M("mean")): _lines(table, range(table.chance_columns, len(table.headings)), scale=1),
    }
    return [Panel(writer.label(name), upward, labels, lines, joined=True) for upward, lines in charts.items() if lines]


def _lines(table: OddsTable, columns: range, scale: int) -> dict[str, list[float]]:
    """Return the points of some columns, by heading. A refusal leaves a gap in each line."""
    gap = float("nan")
    return {
        table.headings[column]: [scale * float(row[column] or 0) if row else gap for row in table.rows]
        for column in columns
    }

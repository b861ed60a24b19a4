"""Charts as SVG or PNG files."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...messages import BadCall, M
from ...odds.answers import Answer
from .odds import OddsWriter, Series

MOST_LABELS = 16


class Panel(NamedTuple):
    """Bars, or lines if `joined`. Each series has a value for each label, and may have a margin for each."""

    across: str
    upward: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]
    joined: bool = False
    margins: Mapping[str, Sequence[float]] = {}


def check_target(path: str) -> None:
    """For failing before the work, not after it."""
    if not path.lower().endswith((".svg", ".png")):
        raise BadCall(M("a plot is written to a .svg or .png file"), M("write --plot odds.svg"))
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        hint = M('in the clone, install it again with ".[plot]" in place of ".", and with --force for pipx or uv')
        raise BadCall(M("plots need matplotlib"), hint) from None


def draw(path: str, title: str, panels: Sequence[Panel]) -> None:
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
    places, count = range(len(panel.labels)), len(panel.series)
    for index, (name, values) in enumerate(panel.series.items()):
        if panel.joined:
            axes.errorbar(places, values, yerr=panel.margins.get(name), marker="o", markersize=4, label=name)
        else:
            shifted = [place + (index - (count - 1) / 2) * 0.8 / count for place in places]
            axes.bar(shifted, values, 0.8 / count, yerr=panel.margins.get(name), label=name)
    every = -(-len(places) // (MOST_LABELS // 2 if ".." in "".join(panel.labels) else 2 * MOST_LABELS)) or 1
    axes.set_xticks(places[::every], [label[:24] for label in panel.labels[::every]])
    if sum(map(len, panel.labels[::every])) > 80:
        axes.tick_params(axis="x", labelrotation=45)
    axes.set(xlabel=panel.across, ylabel=panel.upward, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    if count > 1 or panel.joined:
        axes.legend()


def odds_panels(writer: OddsWriter, answer: Answer) -> list[Panel]:
    chance = writer.say(M("chance")) + " (%)"
    rows = {writer.say(M("outcome")): [(writer.outcome(name), float(each)) for name, each in answer.outcomes.items()]}
    view = "" if writer.view == "exactly" else f" ({writer.view_name()})"
    rows |= {writer.result(name) + view: writer.binned(result, 120) for name, result in answer.results.items()}
    return [
        Panel(name, chance, [label for label, _ in pairs], {"": [100 * each for _, each in pairs]})
        for name, pairs in rows.items()
        if pairs
    ]


def sweep_panels(writer: OddsWriter, name: str, series: Series) -> list[Panel]:
    headings, rows, chances = writer.table(series)
    labels = [writer.value(value) for value, _ in series]

    def lines(places: range, scale: int) -> dict[str, list[float]]:
        return {headings[at]: [scale * float(row[at] or 0) if row else float("nan") for row in rows] for at in places}

    groups = {
        writer.say(M("chance")) + " (%)": lines(range(chances), 100),
        writer.say(M("mean")): lines(range(chances, len(headings)), 1),
    }
    return [Panel(writer.label(name), upward, labels, group, joined=True) for upward, group in groups.items() if group]

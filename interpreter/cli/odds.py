"""`rules odds` and `rules diff`."""

import os
from typing import Any, NamedTuple

from ..api import comparisons
from ..api.calls import Calls
from ..api.chances import Odds, answer_of, inputs_of, writer_for
from ..api.expressions import odds
from ..api.games import Game
from ..files.locations import ENDINGS, bundled_names, is_path
from ..messages import BadCall, Json, M, nearest
from ..report.results import plots
from ..report.results.odds import OddsWriter, SweepOdds, odds_json
from ..ruleset.load import loader
from ..ruleset.names.arguments import find_input
from ..ruleset.names.values import plain
from .actions import read_call, takes_an_action
from .options import FORCE, JSON, OUTPUT, SEED, Option, command
from .terminal import Terminal

PLOT = Option("--plot", M("Draw a chart into an SVG or PNG file."), M("FILE"))


class OddsDisplay(NamedTuple):
    """How odds are to be shown. `plot` is the file for a chart with this `title`, if one is wanted."""

    title: str
    view: str
    csv: bool
    plot: str | None


@command(
    "odds",
    M("EXPRESSION | RULESET ACTION [--INPUT VALUE ...]"),
    M("Exact odds of dice, or of an action."),
    Option("--at-least", M("Show the chance of each value or more.")),
    Option("--at-most", M("Show the chance of each value or less.")),
    Option("--sweep", M("Vary one input, as a table."), "ac=10..20", comparisons.read_sweep),
    Option("--csv", M("Print a table for a spreadsheet.")),
    PLOT,
    Option("--estimate", M("Count many rolls, when exact odds would take too long.")),
    SEED,
    FORCE,
    OUTPUT,
    JSON,
)
def odds_command(
    terminal: Terminal,
    words: list[str],
    at_least: bool,
    at_most: bool,
    sweep: tuple[str, list[Any]] | None,
    csv: bool,
    plot: str | None,
    force: bool,
    estimate: bool,
    seed: int | None,
) -> None:
    if not words:
        raise odds_command.misused()
    view = _view(at_least, at_most)
    if csv and terminal.wants_json:
        raise BadCall(M("choose one of {first} and {second}", first="--csv", second="--json"))
    if plot:
        plots.check_target(plot)
    display = OddsDisplay(" ".join(words), view, csv, plot)
    if not _is_ruleset(words[0]):
        if sweep:
            raise BadCall(M("--sweep varies an input of an action, and an expression has none"))
        _show_odds(terminal, display, odds(odds_command.expression(words), estimate=estimate, seed=seed))
        return
    game = Calls.of(words[0])
    action, inputs = read_call(game, words[1:], odds_command)
    if sweep:
        typed_name, values = sweep
        name = find_input(game.glossary, action, typed_name).name
        series = comparisons.sweep(game, action.name, inputs, name, values, force, estimate=estimate, seed=seed)
        _show_sweep(terminal, display, OddsWriter(game.glossary, terminal.lang, action.origin.path), name, series)
    else:
        _show_odds(terminal, display, Game(game).odds(action.name, inputs, force=force, estimate=estimate, seed=seed))


takes_an_action(odds_command)


def _view(at_least: bool, at_most: bool) -> str:
    if at_least and at_most:
        raise BadCall(M("choose one of {first} and {second}", first="--at-least", second="--at-most"))
    if at_least:
        return "at_least"
    return "at_most" if at_most else "exactly"


def _show_odds(terminal: Terminal, display: OddsDisplay, found: Odds) -> None:
    writer = writer_for(found, terminal.lang, display.view)
    answer = answer_of(found)
    if display.plot:
        title = display.title
        if found.samples:  # So that the chart of an estimate is not taken for exact.
            title += " " + writer.caveats([answer])[0]
        plots.draw(display.plot, title, plots.odds_panels(writer, answer))
    as_text = writer.csv if display.csv else writer.text
    terminal.report(found.json, lambda: as_text(answer), bold=False)


def _show_sweep(terminal: Terminal, display: OddsDisplay, writer: OddsWriter, name: str, series: SweepOdds) -> None:
    if display.plot:
        plots.draw(display.plot, display.title, plots.sweep_panels(writer, name, series))
    as_text = writer.sweep_csv if display.csv else writer.sweep
    terminal.report(lambda: _sweep_json(name, series), lambda: as_text(name, series), bold=False)


def _sweep_json(name: str, series: SweepOdds) -> Json:
    rows = []
    for value, answer in series:
        figures = odds_json(answer) if answer else {"outcome": "refused"}
        rows.append({"value": plain(value), **figures})
    return {"input": name, "sweep": rows}


def _is_ruleset(word: str) -> bool:
    """Return whether the first word means a rule file, or is close to a bundled game's name, and so is no expression.

    A slash divides in an expression, so here it does not mark a path by itself.
    """
    if word.lower().endswith(ENDINGS) or (is_path(word) and os.path.isfile(word)):
        return True
    has_digit = any(character.isdigit() for character in word)
    return not has_digit and bool(nearest(word, bundled_names()))


@command(
    "diff",
    M("RULESET RULESET [ACTION --INPUT VALUE ...]"),
    M("What a house rule changes, with odds before and after."),
    FORCE,
    OUTPUT,
    JSON,
)
def diff_command(terminal: Terminal, words: list[str], force: bool) -> None:
    old, new = (loader.load(word, cached=True) for word in diff_command.positional(words[:2], 2, 2))
    first = Calls(loader.on_the_edition_of(new, old, cached=True))
    second = Calls(loader.on_the_edition_of(old, new, cached=True))
    if call := words[2:]:
        first_name, first_inputs = _call_in(first, second, call)
        second_name, second_inputs = _call_in(second, first, call)
        names = [first_name, second_name]
        inputs = [first_inputs, second_inputs]
        comparison = comparisons.compare_action(first, second, names, inputs, force)
    else:
        comparison = comparisons.compare(first, second)
    terminal.report(lambda: comparison.json(terminal.lang), lambda: comparison.page(terminal.lang).text())


takes_an_action(diff_command, rulesets=2)


def _call_in(game: Calls, other: Calls, words: list[str]) -> tuple[str, dict[str, Any]]:
    """Return the action that some words name in a game, and its inputs.

    If this game cannot read the inputs, as when only a house rule has one of them, the `other` game reads them.
    """
    try:
        action, inputs = read_call(game, words, diff_command)
    except BadCall:
        action = game.find_action(words[0])
        _, inputs = read_call(other, words, diff_command)
    return action.name, inputs_of(action, inputs)

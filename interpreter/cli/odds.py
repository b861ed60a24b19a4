"""`rules odds` and `rules diff`."""

import os
from typing import Any

from ..api import comparisons
from ..api.calls import Calls
from ..api.chances import answer_of, inputs_of, writer_for
from ..api.expressions import odds
from ..api.games import Game
from ..files.locations import ENDINGS, bundled_names, is_path
from ..messages import BadCall, M, nearest
from ..odds.answers import Answer
from ..report.results import plots
from ..report.results.odds import OddsWriter, odds_json
from ..ruleset.names.arguments import find_input
from ..ruleset.names.values import plain
from .actions import read_call, takes_an_action
from .options import FORCE, JSON, OUTPUT, SEED, Option, command
from .terminal import Terminal

PLOT = Option("--plot", M("Draw a chart into an SVG or PNG file."), "FILE")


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
    sweep: Any,
    csv: bool,
    plot: str | None,
    force: bool,
    **how: Any,
) -> None:
    if not words:
        raise odds_command.misused()
    for pair, both in (
        (("--at-least", "--at-most"), at_least and at_most),
        (("--csv", "--json"), csv and terminal.wants_json),
    ):
        if both:
            raise BadCall(M("choose one of {first} and {second}", first=pair[0], second=pair[1]))
    if plot:
        plots.check_target(plot)
    view, title = "at_least" if at_least else "at_most" if at_most else "exactly", " ".join(words)
    if not _is_ruleset(words):
        if sweep:
            raise BadCall(M("--sweep varies an input of an action, and an expression has none"))
        found = odds(odds_command.expression(words), **how)
    else:
        game = Calls.of(words[0])
        action, inputs = read_call(game, words[1:], odds_command)
        if sweep:
            name = find_input(game.glossary, action, sweep[0]).name
            series = comparisons.sweep(game, action.name, inputs, name, sweep[1], force, **how)
            writer = OddsWriter(game.glossary, terminal.lang, action.origin.path)
            if plot:
                plots.draw(plot, title, plots.sweep_panels(writer, name, series))
            as_text = writer.sweep_csv if csv else writer.sweep
            rows = ({"value": plain(value), **_json(answer)} for value, answer in series)
            terminal.report(lambda: {"input": name, "sweep": list(rows)}, lambda: as_text(name, series), bold=False)
            return
        found = Game(game).odds(action.name, inputs, force=force, **how)
    writer, answer = writer_for(found, terminal.lang, view), answer_of(found)
    if plot:
        plots.draw(
            plot,
            " ".join([title, *writer.caveats([answer])[: bool(found.samples)]]),
            plots.odds_panels(writer, answer),
        )
    terminal.report(found.json, lambda: (writer.csv if csv else writer.text)(answer), bold=False)


takes_an_action(odds_command)


def _json(answer: Answer | None) -> dict[str, Any]:
    return odds_json(answer) if answer else {"outcome": "refused"}


def _is_ruleset(words: list[str]) -> bool:
    """A slash divides in an expression, so here it does not mark a path by itself."""
    first = words[0]
    is_file = first.lower().endswith(ENDINGS) or (is_path(first) and os.path.isfile(first))
    return is_file or (not any(map(str.isdigit, first)) and bool(nearest(first, bundled_names())))


@command(
    "diff",
    M("RULESET RULESET [ACTION --INPUT VALUE ...]"),
    M("What a house rule changes, with odds before and after."),
    FORCE,
    OUTPUT,
    JSON,
)
def diff_command(terminal: Terminal, words: list[str], force: bool) -> None:
    first, second = (Calls.of(word) for word in diff_command.positional(words[:2], 2, 2))
    if words[2:]:
        names, inputs = zip(
            *(_call_in(game, other, words[2:]) for game, other in ((first, second), (second, first))), strict=True
        )
        comparison = comparisons.compare_action(first, second, names, inputs, force)
    else:
        comparison = comparisons.compare(first, second)
    terminal.report(lambda: comparison.json(terminal.lang), lambda: comparison.page(terminal.lang).text())


takes_an_action(diff_command, rulesets=2)


def _call_in(game: Calls, other: Calls, words: list[str]) -> tuple[str, dict[str, Any]]:
    try:
        action, inputs = read_call(game, words, diff_command)
    except BadCall:
        action = game.find_action(words[0])
        inputs = read_call(other, words, diff_command)[1]
    return action.name, inputs_of(action, inputs)

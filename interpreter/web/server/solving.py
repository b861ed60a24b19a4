"""Odds for a request: within a small budget, a few at a time, and with those of the base game beside them."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from ...api.chances import Odds, inputs_of, odds_in_play
from ...api.expressions import odds as expression_odds
from ...api.games import Game
from ...expressions.limits import DEFAULT_LIMITS
from ...messages import Error, M
from ...ruleset.names.arguments import find_inputs
from .served_game import Look, ServedRules

ODDS_LIMITS = DEFAULT_LIMITS._replace(work=1_000_000)
"""About a second. With only two at a time, the other threads stay free for play."""
_solving = threading.BoundedSemaphore(2)
Beside = tuple[Odds, Odds | None]
"""Under a house rule, the second are those of the base game, if it has the action and allows it."""


class Busy(Error):
    pass


@contextmanager
def solving() -> Iterator[None]:
    if not _solving.acquire(blocking=False):
        raise Busy(M("other odds are being worked out"), M("try again in a moment"))
    try:
        yield
    finally:
        _solving.release()


def solved(
    look: Look,
    expression: str = "",
    words: Sequence[str] = (),
    action: str = "",
    inputs: Mapping[str, Any] = {},
    force: bool = False,
) -> Beside:
    """Of an expression, of the words of an action in play, or of an action on bare numbers."""
    with solving():
        if expression:
            return expression_odds(expression, limits=ODDS_LIMITS), None
        return _in_play(look, words) if words else _on_numbers(look.rules, action, inputs, force)


def _in_play(look: Look, words: Sequence[str]) -> Beside:
    """Two estimates from so few rolls would differ where the rules do not, so an estimate stands alone."""
    found = odds_in_play(look.playing, words, ODDS_LIMITS)
    if look.rules.is_house_rule and not found.samples:
        with suppress(Error):
            return found, odds_in_play(look.playing, words, ODDS_LIMITS, look.rules.base.ruleset)
    return found, None


def _on_numbers(rules: ServedRules, name: str, inputs: Mapping[str, Any], force: bool) -> Beside:
    found = rules.game.odds(name, inputs, force=force, limits=ODDS_LIMITS)
    if rules.is_house_rule:
        known = find_inputs(rules.calls.glossary, rules.calls.find_action(name, inputs), inputs)
        given = {each.name: value for each, value in zip(known, inputs.values(), strict=True)}
        with suppress(Error):
            shared = inputs_of(rules.base.find_action(name, given), given)
            return found, Game(rules.base).odds(name, shared, force=force, limits=ODDS_LIMITS)
    return found, None

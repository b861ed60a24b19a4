"""Odds for a request: within a small budget, a few at a time, and with those of the base game beside them."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ...api.chances import Odds, inputs_of
from ...api.expressions import odds as expression_odds
from ...api.games import Game
from ...campaign.prompt.questions import AskOdds
from ...expressions.limits import DEFAULT_LIMITS
from ...messages import Error, M
from ...ruleset.names.arguments import find_inputs
from .served_game import Look, ServedRules

ODDS_LIMITS = DEFAULT_LIMITS._replace(work=1_000_000)
"""About a second. With only two at a time, the other threads stay free for play."""
_solving = threading.BoundedSemaphore(2)


class Solved(NamedTuple):
    """Some odds; and under a house rule those of the base game, if that has the action and allows it."""

    odds: Odds
    base: Odds | None = None


class Busy(Error):
    """Too many odds are being worked out at once."""

    usual_code = "busy"


@contextmanager
def solving() -> Iterator[None]:
    if not _solving.acquire(blocking=False):
        raise Busy(M("other odds are being worked out"), M("try again in a moment"))
    try:
        yield
    finally:
        _solving.release()


@solving()
def solve_expression(expression: str) -> Solved:
    return Solved(expression_odds(expression, limits=ODDS_LIMITS))


@solving()
def solve_in_play(look: Look, question: AskOdds) -> Solved:
    """Return the odds of an action in a campaign. An estimate stands alone, since two would differ by chance."""
    found = look.playing.odds(question, ODDS_LIMITS)
    if look.rules.is_house_rule and not found.samples:
        with suppress(Error):
            return Solved(found, look.playing.odds(question, ODDS_LIMITS, look.rules.base.ruleset))
    return Solved(found)


@solving()
def solve_on_numbers(rules: ServedRules, action: str, inputs: Mapping[str, Any], force: bool = False) -> Solved:
    found = rules.game.odds(action, inputs, force=force, limits=ODDS_LIMITS)
    if rules.is_house_rule:
        known = find_inputs(rules.calls.glossary, rules.calls.find_action(action, inputs), inputs)
        given = {input_.name: value for input_, value in zip(known, inputs.values(), strict=True)}
        with suppress(Error):
            shared = inputs_of(rules.base.find_action(action, given), given)
            return Solved(found, Game(rules.base).odds(action, shared, force=force, limits=ODDS_LIMITS))
    return Solved(found)

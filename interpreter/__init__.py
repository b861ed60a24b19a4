"""Tabletop role-playing rules as YAML: explained rolls, exact odds, campaigns and simulated fights.

Only what is named in `__all__` is public.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# The `odds` folder is imported first, so that the function of the same name is the one that stays.
import_module(".odds", __name__)

from .api.expressions import odds, roll  # noqa: E402
from .api.games import Game, load, loads  # noqa: E402
from .api.results import Result  # noqa: E402
from .expressions.limits import CHAT_LIMITS, Limits  # noqa: E402
from .messages import BadCall, BadFile, Error, LimitExceeded, Refused  # noqa: E402

if TYPE_CHECKING:
    from .api.campaigns import Campaign, Reply
    from .api.chances import Odds
    from .api.simulations import Simulation, simulate
    from .odds.answers import Distribution

__all__ = [
    "CHAT_LIMITS",
    "BadCall",
    "BadFile",
    "Campaign",
    "Distribution",
    "Error",
    "Game",
    "LimitExceeded",
    "Limits",
    "Odds",
    "Refused",
    "Reply",
    "Result",
    "Simulation",
    "load",
    "loads",
    "odds",
    "roll",
    "simulate",
]
_IMPORTED_ON_USE = {
    "Campaign": ".api.campaigns",
    "Reply": ".api.campaigns",
    "Odds": ".api.chances",
    "Simulation": ".api.simulations",
    "simulate": ".api.simulations",
    "Distribution": ".odds.answers",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)

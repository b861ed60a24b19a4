"""Tabletop role-playing rules as YAML: explained rolls, exact odds, campaigns and simulated fights.

Only what is named in `__all__` is public. Each name is imported when it is first used, so that commands start quickly.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .api.campaigns import Campaign, Reply, Stale
    from .api.chances import Odds
    from .api.expressions import odds, roll
    from .api.games import Game, load, loads
    from .api.results import Result
    from .api.simulations import Simulation, simulate
    from .expressions.limits import CHAT_LIMITS, Limits
    from .messages import BadCall, BadFile, Error, LimitExceeded, Refused
    from .odds.answers import Distribution
else:
    # Importing the `odds` folder binds its name here. That is done now and undone, to leave it to the function.
    import_module(".odds", __name__)
    del globals()["odds"]

    def __getattr__(name: str) -> object:
        home = next((home for home, names in _HOMES.items() if name in names), None)
        if home is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(home, __name__), name))

    def __dir__() -> list[str]:
        return __all__


_HOMES = {
    ".api.campaigns": ("Campaign", "Reply", "Stale"),
    ".api.chances": ("Odds",),
    ".api.expressions": ("odds", "roll"),
    ".api.games": ("Game", "load", "loads"),
    ".api.results": ("Result",),
    ".api.simulations": ("Simulation", "simulate"),
    ".expressions.limits": ("CHAT_LIMITS", "Limits"),
    ".messages": ("BadCall", "BadFile", "Error", "LimitExceeded", "Refused"),
    ".odds.answers": ("Distribution",),
}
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
    "Stale",
    "load",
    "loads",
    "odds",
    "roll",
    "simulate",
]

"""How often a tactic is taken in one go."""

from ..messages import LimitExceeded, M
from ..ruleset.model.records import Tactic

MOST_EARNED = 1000


def may_go_on(tactic: Tactic, earned: int) -> bool:
    """Return True if a tactic's `while` may earn another time after so many, and otherwise raise LimitExceeded."""
    if earned < MOST_EARNED:
        return True
    message = M('the tactic "{name}" never ends: its while: stays true', name=tactic.name)
    error = LimitExceeded("steps", message, M("look for a rule that gives an attack back every time"))
    error.place = tactic.questions["while"].origin.place
    raise error

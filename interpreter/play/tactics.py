"""How often a tactic is taken in one go."""

from ..messages import LimitExceeded, M
from ..ruleset.model.records import Tactic

MOST_EARNED = 1000


def may_go_on(tactic: Tactic, earned: int) -> bool:
    """For a time that `while` earns, after so many others."""
    if earned < MOST_EARNED:
        return True
    message = M('the tactic "{name}" never ends: its while: stays true', name=tactic.name)
    error = LimitExceeded("steps", message, M("look for a rule that gives an attack back every time"))
    error.place = tactic.questions["while"].origin.place
    raise error

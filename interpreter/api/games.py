"""A loaded game."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..expressions.limits import DEFAULT_LIMITS, Limits, shallow
from ..messages import BadCall, M, say
from ..ruleset.load import loader
from ..runtime.run import check_percentile, start
from .calls import Calls
from .expressions import chances
from .results import Result

if TYPE_CHECKING:
    from .chances import Odds


class Game:
    """A checked ruleset, from `load` or `loads`. It never changes, and threads can share it."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    @property
    def name(self) -> str:
        return say(self._calls.ruleset.name, "en")

    @property
    def actions(self) -> list[str]:
        """The names that `eval` and `odds` take: the actions, then the tables."""
        return [*self._calls.ruleset.actions, *self._calls.ruleset.tables]

    @shallow
    def eval(
        self,
        action: str,
        inputs: Mapping[str, Any] | None = None,
        *,
        dice: Iterable[int] | None = None,
        seed: int | None = None,
        force: bool = False,
        limits: Limits = DEFAULT_LIMITS,
        trace: bool = True,
    ) -> Result:
        """Resolve an action or roll on a table. `dice` are the faces of real dice; `force` overrules refusals."""
        invocation = self._calls.invocation(action, inputs, limits)
        run = start(dice, seed, limits)
        if force:
            run.force = True
        result = invocation.run(run, invocation.read(inputs.values()) if inputs else (), trace)
        if dice is not None:
            check_percentile(run)
        return result

    @shallow
    def odds(
        self,
        action: str,
        inputs: Mapping[str, Any] | None = None,
        *,
        force: bool = False,
        limits: Limits = DEFAULT_LIMITS,
        estimate: bool = False,
        seed: int | None = None,
    ) -> "Odds":
        """Return the exact odds of an action or a table or, with `estimate`, odds counted from many rolls."""
        found: Odds = chances().odds_of_action(
            self._calls.invocation(action, inputs, limits), inputs or {}, force, estimate, seed
        )
        return found

    def __repr__(self) -> str:
        return f"Game({self.name!r})"


def load(ruleset: str | os.PathLike[str], *, cache: bool = False) -> Game:
    """Load a bundled game by name, or a rule file by path. With `cache`, it may read and write the user's cache."""
    return Game(Calls(loader.load(reference_of(ruleset), cache)))


def reference_of(ruleset: object) -> str:
    """Return a game's name or path as text. A path object is written so that it cannot pass for a name."""
    if not isinstance(ruleset, str | os.PathLike):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="ruleset"))
    return ruleset if isinstance(ruleset, str) else os.path.join(os.curdir, ruleset)


def loads(text: str) -> Game:
    """Load rules from text. They can extend a bundled game, and no file."""
    if not isinstance(text, str):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="text"))
    return Game(Calls(loader.loads(text)))

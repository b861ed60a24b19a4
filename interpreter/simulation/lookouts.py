"""Says which writes a simulated fight has to hear of: those that may put someone out, or set off a standing rule."""

from collections.abc import Callable, Iterator, Sequence

from ..compiler.analysis import keys_read, links_followed
from ..compiler.facts import Lookout
from ..compiler.ir import SOMETHING
from ..compiler.program import Program
from ..expressions.folding import can_fail
from ..expressions.nodes import walk
from ..expressions.tree import Over
from ..play.rules import keys_stirring, test_of
from ..play.upholding import verdict_key
from ..play.world import World
from ..ruleset.model.records import SHEETS, Event, Rule
from ..runtime.state import Thing
from .registers import may_have


def lookouts_for(program: Program, events: Sequence[Event], world: World) -> dict[str, list[Lookout]]:
    """Return, by key, the lookouts for the fight's test of who is `out` and for the tests of some events."""
    by_key: dict[str, list[Lookout]] = {}
    for key, lookout in _all_lookouts(program, events, world):
        is_told_anyway = lookout._replace(test=None, was_true=None)
        by_key.setdefault(key, []).append(
            lookout if _can_be_tried_at_once(program, lookout.test, key) else is_told_anyway
        )
    return by_key


def _all_lookouts(program: Program, events: Sequence[Event], world: World) -> Iterator[tuple[str, Lookout]]:
    assert program.ruleset.fight
    out = program.ruleset.fight.questions["out"]
    for key in keys_read(program.body(out, (SOMETHING,)).value):
        yield key, Lookout(world.touched, False, out, world.fallen.__contains__)
    for event in events:
        lookout = Lookout(
            world.stirred, True, test_of(event), None if event.is_an_ending else _last_verdict(event, world)
        )
        for key in keys_stirring(program, event):
            yield key, lookout


def _last_verdict(event: Event, world: World) -> Callable[[Thing], bool]:
    return lambda subject: verdict_key(event, subject) in world.verdicts.values


def _can_be_tried_at_once(program: Program, test: Rule | None, key: str) -> bool:
    """Return whether a test is about whoever has a key, reads no other sheet, and can be tried in mid-action."""
    assert test is not None
    folded = program.body(test, (SOMETHING,)).value
    is_safe = not any(can_fail(node) or isinstance(node, Over) for node in walk(folded))
    bearers = [sheet for sheet in SHEETS if may_have(program.ruleset, sheet, key)]
    return is_safe and links_followed(folded) == frozenset() and bearers == [test.parameters[0].sheet]

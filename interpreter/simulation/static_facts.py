"""Finds what can change in one encounter, and so what its rules can be folded to.

Nothing is taken to change at first. The rules that can then run are folded, and what they may write is added, until
that adds no more.
"""

from collections.abc import Collection, Iterator
from itertools import groupby

from ..compiler.analysis import Footprint, keys_read
from ..compiler.facts import Facts
from ..compiler.ir import NONE_AT_ALL, SOMETHING, Possible, Procedure
from ..compiler.program import Program
from ..expressions.tree import FALSE, NONE, Const
from ..expressions.types import Span
from ..messages import BadCall, M
from ..play.limits import keys_limited
from ..play.world import World, held_by
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import Action, Event, Tactic
from ..ruleset.model.walks import aimed_role
from ..runtime.run import Run
from ..runtime.state import REGISTERS, Thing, without_giver
from .registers import may_have
from .setup import ROSTER, has_rolled_counts
from .survivors import out_test

LASTING, FOR_THE_ROUND = {NONE, Const(Span("fight", 0))}, {Const(Span("end", 1))}
MOST_KINS = 32


class StaticFacts:
    def __init__(self, encounter: Encounter, world: World, run: Run, rerolled: set[str], rounds: int) -> None:
        """It holds for fights of no more than so many `rounds`, and each fight rolls the keys `rerolled` anew."""
        assert encounter.ruleset.fight
        self.encounter, self.ruleset, self.fight = encounter, encounter.ruleset, encounter.ruleset.fight
        self.world, self.rounds, self.rerolled = world, rounds, rerolled
        timed = {without_giver(key) for _, key in world.timers}
        changing = {"round", *rerolled, *timed, *ROSTER * has_rolled_counts(encounter)}
        while True:
            program = Program(self.ruleset, stateful=True, facts=Facts(run, world.present(), changing))
            footprint, events = self._footprint(program)
            if footprint.summons:
                error = BadCall(
                    M("a simulated fight cannot bring in more creatures"),
                    M("put them in the encounter, and leave this rule out"),
                )
                error.place = footprint.summons
                raise error
            if footprint.stores.keys() <= changing:
                break
            changing = changing | footprint.stores.keys()
        watched = keys_read(out_test(program))
        self.needs_journal = footprint.needs_journal(keys_limited(program))
        lasting, swept = (set(), set()) if self.needs_journal else self._untimed(footprint, timed, watched)
        registers = dict(zip(sorted(lasting | swept), REGISTERS, strict=False))
        self.swept = swept & registers.keys()
        """The registers that last only to the end of the round, when the battle puts them back."""
        self.facts = facts = Facts(run, world.present(), changing, registers, watched, kins(world, changing))
        self.program = Program(self.ruleset, stateful=True, facts=facts, events=events)

    def _footprint(self, program: Program) -> tuple[Footprint, list[Event]]:
        footprint, reached, count = Footprint(program.callee), set[str](), -1
        for procedure in (*self._tactics(program), program.procedure(self.fight.order.roll, (SOMETHING,))):
            footprint.add(procedure)
        while count < len(reached):
            count = len(reached)
            for event in self.ruleset.events.values():
                if event.name not in reached and self._is_cued(event, footprint):
                    procedure = program.event(event)
                    if procedure.body or procedure.results[0] != NONE:
                        reached.add(event.name)
                        footprint.add(procedure)
        return footprint, [event for event in self.ruleset.events.values() if event.name in reached]

    def _tactics(self, program: Program) -> Iterator[Procedure]:
        for side, force in zip(self.world.all("side"), self.encounter.sides, strict=True):
            actors = frozenset(side.values.get("members", ()))
            for tactic in force.tactics if actors else ():
                if not (when := tactic.questions.get("when")) or program.body(when, (actors,)).value != FALSE:
                    action = self.ruleset.actions[tactic.action]
                    known = known_for(tactic, action, actors, targets_of(tactic, side, self.world))
                    yield program.procedure(action, known, tuple(tactic.given))

    def _is_cued(self, event: Event, footprint: Footprint) -> bool:
        """A simulated fight is left where it is decided, so its end never comes."""
        is_due = event.every > 0 and (event.every <= self.rounds or footprint.waits)
        return is_due or event.at not in ("", "end of fight") or not footprint.finishes.isdisjoint(dict(event.after))

    def _untimed(self, footprint: Footprint, timed: set[str], watched: set[str]) -> tuple[set[str], set[str]]:
        """The keys that can do without a timer: those that last, and those that last a round."""
        makes_items, held = "items" in footprint.stores, {key for thing in self.world.present() for key in thing.values}
        lengths = {
            key: each
            for key, each in (dict.fromkeys(self.rerolled, LASTING) | footprint.stores).items()
            if key not in timed and not (makes_items and may_have(self.ruleset, "item", key))
        }
        return (
            {key for key, each in lengths.items() if each <= LASTING},
            {key for key, each in lengths.items() if each == FOR_THE_ROUND and key not in held | watched},
        )


def kins(world: World, changing: Collection[str]) -> dict[Thing, Possible]:
    """Those who share their compiled rules. Any grouping is right; one of like with like folds best."""

    def likeness(thing: Thing) -> str:
        steady = (pair for pair in thing.values.items() if pair[0] != "name" and pair[0] not in changing)
        return str(
            [*((key, str(value)) for key, value in steady if type(value) is not tuple), *map(str, held_by(thing))]
        )

    groups = [frozenset({side}) for side in world.all("side")]
    for side in world.all("side"):
        members = side.values.get("members", ())
        kins = [frozenset(kin) for _, kin in groupby(sorted(members, key=likeness), likeness)]
        groups += kins if len(kins) <= MOST_KINS else [frozenset(members)]
    return {thing: group for group in groups for thing in group}


def targets_of(tactic: Tactic, side: Thing, world: World) -> Possible:
    sides = [each for each in world.all("side") if (each is side) == (tactic.target == "allies")]
    return frozenset(member for each in sides for member in each.values.get("members", ())) or SOMETHING


def known_for(tactic: Tactic, action: Action, actors: Possible, targets: Possible) -> tuple[Possible, ...]:
    """Who may play each role when a tactic is taken, and the value of each input that it gives."""
    aimed, targets = aimed_role(action), targets if "target" in action.roles else SOMETHING
    others = (targets if role == aimed and tactic.target else NONE_AT_ALL for role in action.roles[1:])
    return actors, *others, *(frozenset({value}) for value in tactic.given.values())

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
from ..files.yaml_tree import Origin
from ..messages import BadCall, M
from ..play.limits import keys_limited
from ..play.rules import folded_test
from ..play.world import World, held_by
from ..ruleset.load.encounters import Encounter
from ..ruleset.model.records import REMOVAL, Action, Event, Tactic
from ..ruleset.model.walks import aimed_role
from ..runtime.run import Run
from ..runtime.state import REGISTERS, Thing, without_giver
from .lookouts import lookouts_for
from .registers import may_have
from .setup import ROSTER, has_rolled_counts

LASTING = {NONE, Const(Span("fight", 0))}
"""The durations that no fight outlasts."""
FOR_THE_ROUND = {Const(Span("end", 1))}
MOST_KINS = 32


class StaticFacts:
    """The `facts` of an encounter, and its `program` folded to them.

    They hold for fights of no more than so many `rounds`, each of which rolls the keys `rerolled` anew.
    """

    def __init__(
        self, encounter: Encounter, world: World, run: Run, rerolled: set[str], rounds: int, opening: set[Origin]
    ) -> None:
        """Work them out. `opening` has the events that may happen as a fight begins."""
        assert encounter.ruleset.fight
        self.opening = opening
        self.encounter = encounter
        self.ruleset = encounter.ruleset
        self.fight = encounter.ruleset.fight
        self.world = world
        self.rounds = rounds
        self.rerolled = rerolled
        timed = {without_giver(key) for _, key in world.timers}
        changing = {"round", *rerolled, *timed}
        if has_rolled_counts(encounter):
            changing.update(ROSTER)
        while True:
            program = Program(self.ruleset, stateful=True, facts=Facts(run, world.present(), changing))
            footprint, events = self._footprint(program)
            if footprint.summons:
                error = BadCall(
                    M("a simulated fight cannot bring in more creatures, change their sides or hand items over"),
                    M("put them in the encounter, and leave this rule out"),
                )
                error.place = footprint.summons
                raise error
            if footprint.stores.keys() <= changing:
                break
            changing = changing | footprint.stores.keys()
        lookouts = lookouts_for(program, events, world)
        self.needs_journal = footprint.needs_journal(keys_limited(program))
        lasting, swept = (set(), set()) if self.needs_journal else self._untimed(footprint, timed, set(lookouts))
        registers = dict(zip(sorted(lasting | swept), REGISTERS, strict=False))
        self.swept = swept & registers.keys()
        """The registers that last only to the end of the round, when the battle puts them back."""
        self.facts = facts = Facts(run, world.present(), changing, registers, lookouts, kins(world, changing))
        self.program = Program(self.ruleset, stateful=True, facts=facts, events=events)

    def _footprint(self, program: Program) -> tuple[Footprint, list[Event]]:
        """Return what the tactics, the roll for order and the events that they lead to may do, and those events."""
        footprint = Footprint(program.callee)
        for procedure in (*self._tactics(program), program.procedure(self.fight.order.roll, (SOMETHING,))):
            footprint.add(procedure)
        all_events = self.ruleset.all_events()
        reached: set[Origin] = set()
        has_grown = True
        while has_grown:
            has_grown = False
            for event in all_events:
                if event.action.origin not in reached and self._is_cued(program, event, footprint):
                    procedure = program.event(event)
                    if procedure.body or procedure.results[0] != NONE:
                        reached.add(event.action.origin)
                        footprint.add(procedure)
                        has_grown = True
        return footprint, [event for event in all_events if event.action.origin in reached]

    def _tactics(self, program: Program) -> Iterator[Procedure]:
        """Yield the folded action of each tactic that someone may take."""
        for side, force in zip(self.world.all("side"), self.encounter.sides, strict=True):
            actors = frozenset(side.values.get("members", ()))
            if not actors:
                continue
            for tactic in force.tactics:
                when = tactic.questions.get("when")
                if not when or program.body(when, (actors,)).value != FALSE:
                    action = self.ruleset.actions[tactic.action]
                    known = known_for(tactic, action, actors, targets_of(tactic, side, self.world))
                    yield program.procedure(action, known, tuple(tactic.given))

    def _is_cued(self, program: Program, event: Event, footprint: Footprint) -> bool:
        """Return whether an event's time can come. A simulated fight is left where it is decided, so has no end."""
        if event.becomes:
            assert program.facts
            can_turn = not keys_read(folded_test(program, event)).isdisjoint(program.facts.changing)
            return can_turn or event.action.origin in self.opening or "items" in footprint.stores
        is_due = event.every > 0 and (event.every <= self.rounds or footprint.waits)
        return (
            is_due
            or event.action.origin in self.opening
            or event.at not in ("", "start of fight", "end of fight", REMOVAL)
            or not footprint.finishes.isdisjoint(dict(event.after))
        )

    def _untimed(self, footprint: Footprint, timed: set[str], watched: set[str]) -> tuple[set[str], set[str]]:
        """Return the keys that can do without a timer: those that last, and those that last a round."""
        makes_items = "items" in footprint.stores
        held = {key for thing in self.world.present() for key in thing.values}
        lengths = {
            key: spans
            for key, spans in (dict.fromkeys(self.rerolled, LASTING) | footprint.stores).items()
            if key not in timed and not (makes_items and may_have(self.ruleset, "item", key))
        }
        return (
            {key for key, spans in lengths.items() if spans <= LASTING},
            {key for key, spans in lengths.items() if spans == FOR_THE_ROUND and key not in held | watched},
        )


def kins(world: World, changing: Collection[str]) -> dict[Thing, Possible]:
    """Return, for each side and creature, those who share their compiled rules with it.

    Any grouping is right, but one of like with like folds best.
    """

    def likeness(thing: Thing) -> str:
        steady = ((key, value) for key, value in thing.values.items() if key != "name" and key not in changing)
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
    """Return everyone at whom a side's tactic may be aimed."""
    sides = [other for other in world.all("side") if (other is side) == (tactic.target == "allies")]
    return frozenset(member for aimed_at in sides for member in aimed_at.values.get("members", ())) or SOMETHING


def known_for(tactic: Tactic, action: Action, actors: Possible, targets: Possible) -> tuple[Possible, ...]:
    """Return who may play each role when a tactic is taken, and the value of each input that it gives."""
    aimed = aimed_role(action)
    if "target" not in action.roles:  # It is aimed at a list, which may be any.
        targets = SOMETHING
    others = (targets if role == aimed and tactic.target else NONE_AT_ALL for role in action.roles[1:])
    return actors, *others, *(frozenset({value}) for value in tactic.given.values())

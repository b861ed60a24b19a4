"""Runs actions in a world, and then whatever follows from them: events, and the passing of time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..messages import Json, M, stored
from ..rolling.plan import REFUSED, Plan, unless_refused
from ..rolling.run import Frame
from ..rolling.state import Cast, Thing
from ..ruleset.model import OUTCOME
from .rules import Cue, PlayRules
from .world import World


class Engine:
    """With traced rules, `run.trace` receives each action, each event worth telling, and each `moment`."""

    def __init__(self, rules: PlayRules, world: World) -> None:
        self.rules = rules
        self.world = world
        self.run = run = rules.run
        self.traced = rules.program.traced
        self.chain: list[Cue] = []
        """The events that are being played out. None of them happens again inside itself."""
        self.interrupted = False
        self.happenings = 0
        self.after_moment: Callable[[], None] | None = None
        """Is called when the events of a moment are over, if any happened."""
        self.is_out = rules.asks.get("out", lambda creature: False)
        run.state, run.scene, run.trace = world, world.scene, []

    def perform(self, plan: Plan, cast: Cast, given: Sequence[Any]) -> Frame:
        frame = plan.run(self.run, cast, given)
        if self.world.pending:
            self.settle()
        return frame

    def tell(self, message: M) -> None:
        if self.traced:
            self.run.trace.append({"kind": "moment", "say": stored(message)})

    def settle(self) -> None:
        pending, self.world.pending = self.world.pending, []
        for entry in pending:
            if isinstance(entry[0], str):
                self.pass_time(self.world.end_of(entry), may_stop=self.traced and not (self.chain or self.world.fight))
                continue
            plan, cast, frame = entry
            for cue, outcomes in self.rules.after.get(plan.action.name, ()):
                if "" in outcomes or frame[OUTCOME] in outcomes:
                    action, players = cue.event.action, dict(zip(plan.action.roles, cast, strict=True))
                    given = [plan.results[each.name](frame) for each in action.inputs]
                    self.fire(cue, tuple([players[role] for role in action.roles]), given)

    def fire(self, cue: Cue, cast: Cast, given: Sequence[Any] = ()) -> None:
        event, site, subject, mark, period, guard = cue
        holder = self.world.scene if subject is None else cast[subject]
        if holder is None or (mark and mark in holder.values) or (self.chain and cue in self.chain):
            return
        run = self.run
        if (guard and not guard(holder)) or not (plan := site(cast)).outcomes:
            return
        told, rolled = len(run.trace), len(run)
        frame = unless_refused(run, plan.run, run, cast, given)
        happened = frame is not REFUSED and frame[OUTCOME] is not None
        stops = (
            happened
            and event.stop_on
            and ("anything" in event.stop_on or plan.results["outcome"](frame) in event.stop_on)
        )
        if self.traced and not (happened and (stops or len(run) > rolled or _says(run.trace[-1]))):
            del run.trace[told:]
        elif self.traced:
            run.trace[-1] |= {"subject": str(holder) if subject is not None else None, "clock": self.world.clock}
        if not happened:
            return
        self.interrupted |= bool(stops)
        self.happenings += 1
        if mark:
            self.world.put(holder, mark, True, period)
        if self.world.pending:
            self.chain.append(cue)
            self.settle()
            self.chain.pop()

    def fire_for(
        self, cues: Iterable[Cue], creatures: Sequence[Thing], sides: Sequence[Thing], everything: bool = False
    ) -> None:
        """Events of a moment or a period, once for each of those whom they are about."""
        before = self.happenings
        for cue in cues:
            subject = cue.event.subject
            if subject == "actor":
                for creature in filter(cue.guard, tuple(creatures)):
                    self.fire(cue, (creature, creature.values.get("side"), None))
            elif subject == "side":
                for side in filter(cue.guard, sides):
                    self.fire(cue, (None, side, None))
            elif subject == "item":
                for item in self.world.all("item"):
                    if (owner := item.values.get("owner")) in creatures or everything:
                        self.fire(cue, (owner, item.values.get("side"), item))
            else:
                self.fire(cue, (None, None, None))
        if self.after_moment and self.happenings > before and not self.chain:
            self.after_moment()

    def fire_for_all(self, cues: Iterable[Cue]) -> None:
        self.fire_for(cues, self.world.all("creature"), self.world.all("side"), everything=True)

    def pass_time(self, until: int, may_stop: bool = False) -> None:
        """A period's events happen in its last round, before what lasts to its end expires."""
        world, self.interrupted = self.world, False
        while world.clock < until and not (may_stop and self.interrupted):
            self.run.spend(1 + len(world.timers) // 16)
            cues = self.rules.timed
            if until > world.clock + 1:
                keys = {key.partition("/")[0] for thing in world.present() for key in thing.values}
                cues = [cue for cue in cues if not cue.event.bearer or cue.event.bearer in keys]
                ends = [world.end_of(("end", cue.event.every)) for cue in cues]
                world.clock = max(world.clock, min([until, *ends, *world.timers.values()]) - 1)
            end = world.clock + 1
            for cue in self.rules.timed:
                if end % cue.event.every == 0:
                    self.fire_for_all([cue])
            world.clock = max(world.clock, end)
            if ended := world.expire(world.clock):
                self.announce(ended)
        if world.clock < until:
            self._tell_time_left(until - world.clock)

    def _tell_time_left(self, rounds: int) -> None:
        units = self.rules.ruleset.units
        unit = max((name for name in units if rounds % units[name] == 0), key=units.__getitem__)
        self.tell(
            M(
                "The clock stops here. Still to pass: {span}.",
                span=self.rules.program.glossary.counted(rounds // units[unit], unit),
            )
        )

    def announce(self, ended: Iterable[tuple[Thing, str]]) -> None:
        """What the referee made up has no rule to act on it, so its end is an event of its own."""
        for thing, key in ended:
            if key[0] == "+" and key[1:].partition("/")[0] not in self.rules.ruleset.conditions:
                name = key[1:] if thing.kind == "scene" else f"{thing}, {key[1:]}"
                self.tell(M("Time is up: {name}", name=name))
                self.interrupted = True


def _says(entry: Json) -> bool:
    return bool(entry.get("say")) or any(map(_says, entry.get("trace", ())))

"""Upholds the rules under `becomes` and `while`, whatever it was that changed the world.

Each write to a key that such a test reads is noted in the world's `stirred`. Only the tests that read those keys are
tried again. They are tried for the things written to and for those whose fields name them, or for everyone if a test
reads sheets that are further off.

First the conditions end whose `while` is false. Then an event is due if its test is true and the last verdict was
false. Of those that are due, the first in the game's order happens, and all begins again, so no turn of a test is
missed between two events.

The first verdicts are those of the world as it was found, so opening a campaign, undoing and changing the rules set
nothing off.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress

from ..messages import BadCall, M, Refused
from ..runtime.state import ABSENT, Thing
from .rules import Cue, Trigger
from .world import World

MOST_TURNS = 100
"""How often one test may turn true for one subject before things come to rest."""
Stirred = list[tuple[Thing, str]]


class Upholder:
    """Tries the triggers of one world, and has `fire` play out the events of those that have turned true."""

    def __init__(self, triggers: Sequence[Trigger], world: World, fire: Callable[[Cue, Thing], bool]) -> None:
        self.endings = [trigger for trigger in triggers if trigger.is_an_ending]
        self.turns = [trigger for trigger in triggers if not trigger.is_an_ending]
        self.world = world
        self.fire = fire
        self.due: dict[Trigger, dict[Thing, None]] = {}
        """For whom each test has turned true, while the event waits for those before it."""
        self.is_firing = False
        self.is_ending = False
        world.stirring = frozenset().union(*(trigger.keys for trigger in triggers))

    def take_as_found(self, things: Iterable[Thing]) -> None:
        """Note for which of some things each test is true now, so that no event happens for that."""
        self.world.has_verdicts = True
        for thing in things:
            for trigger in self.turns:
                with suppress(BadCall):  # It may work out once the command has mended the sheet.
                    if trigger.sheet == thing.kind and trigger.holds[thing](thing):
                        self.world.verdicts.values[_verdict(trigger, thing)] = True

    def stir_what_should_have_ended(self) -> None:
        """Stir whoever has a condition whose `while` is false, as may be after the rules have changed."""
        for trigger in self.endings:
            for thing in self._everyone(trigger):
                with suppress(BadCall):
                    if trigger.holds[thing](thing):
                        self.world.stirred.append((thing, "name"))

    def unsettled(self) -> list[tuple[Trigger, Thing]]:
        """Return each ending that is due and each test that differs from its last verdict, and for whom."""
        verdicts = self.world.verdicts.values
        return [
            (trigger, thing)
            for trigger in (*self.endings, *self.turns)
            for thing in self._everyone(trigger)
            if bool(trigger.holds[thing](thing)) != (not trigger.is_an_ending and _verdict(trigger, thing) in verdicts)
        ]

    def uphold(self) -> bool:
        """End conditions and fire events until no test turns true any more, and return whether any did.

        Inside one of those events, which may take time, conditions still end. Other events wait until it is over.
        """
        world = self.world
        if self.is_ending:
            return False
        if not world.has_verdicts:
            with world.as_it_was(0):
                self.take_as_found(world.present())
        has_ended_any = self._take_in()
        if self.is_firing or not self.due:
            return has_ended_any
        fired: Counter[tuple[Trigger, Thing]] = Counter()
        self.is_firing = True
        try:
            while turn := self._next_due():
                trigger, subject = turn
                world.put(world.verdicts, _verdict(trigger, subject), True)
                if trigger.cue.mark not in subject.values:
                    fired[turn] += 1
                    if fired[turn] > MOST_TURNS:
                        raise _without_end(fired)
                    self.fire(trigger.cue, subject)
                    self._take_in()
        finally:
            self.is_firing = False
            self.due.clear()
        return has_ended_any or bool(fired)

    def _take_in(self) -> bool:
        """End conditions, and then try the other tests that were stirred. Return whether any condition ended."""
        world = self.world
        stirred: Stirred = []
        has_ended_any = False
        self.is_ending = True
        try:
            while world.stirred:
                latest = world.stirred.copy()
                world.stirred.clear()
                stirred += latest
                for trigger in self.endings:
                    for subject in self._subjects(trigger, latest):
                        if trigger.holds[subject](subject):
                            has_ended_any |= self.fire(trigger.cue, subject)
        finally:
            self.is_ending = False
        for trigger in self.turns:
            for subject in self._subjects(trigger, stirred):
                verdict = _verdict(trigger, subject)
                if not trigger.holds[subject](subject):
                    world.put(world.verdicts, verdict, ABSENT)
                elif verdict not in world.verdicts.values:
                    self.due.setdefault(trigger, {})[subject] = None
        return has_ended_any

    def _next_due(self) -> tuple[Trigger, Thing] | None:
        """Take the first event that is due. An earlier one may have removed its subject, or made its test false."""
        for trigger in self.turns:
            subjects = self.due.get(trigger)
            while subjects:
                subject = next(iter(subjects))
                del subjects[subject]
                if subject in self._everyone(trigger) and trigger.holds[subject](subject):
                    return trigger, subject
        return None

    def _everyone(self, trigger: Trigger) -> Collection[Thing]:
        return (self.world.scene,) if trigger.sheet == "scene" else self.world.all(trigger.sheet)

    def _subjects(self, trigger: Trigger, stirred: Stirred) -> Collection[Thing]:
        """Return those for whom a trigger's test may have changed."""
        written = {thing for thing, key in stirred if key in trigger.keys}
        if not written:
            return ()
        everyone = self._everyone(trigger)
        links = trigger.links
        if links is None:
            return everyone
        return [thing for thing in everyone if thing in written or not written.isdisjoint(map(thing.values.get, links))]


def _verdict(trigger: Trigger, subject: Thing) -> str:
    return f"{trigger.cue.event.name}/{subject.id}"


def _without_end(fired: Counter[tuple[Trigger, Thing]]) -> Refused:
    """Return the refusal that names the rules which have been set off too often for one subject."""
    origins = [trigger.cue.event.action.origin for (trigger, _), count in fired.items() if count > MOST_TURNS // 4]
    names = list(dict.fromkeys(f"{origin.path} ({origin.place})" for origin in origins))
    return Refused(M("These rules set each other off without end: {names}.", names=names))

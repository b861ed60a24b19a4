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

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from ..messages import BadCall, M, Refused
from ..ruleset.model.records import Event
from ..runtime.state import ABSENT, Thing
from .rules import Cue, Trigger
from .world import World

MOST_TURNS = 100
"""How often one test may turn true for one subject before things come to rest."""


class Upholder:
    """Tries the triggers of one world, and has `fire` play out the events of those that have turned true."""

    def __init__(self, triggers: Sequence[Trigger], world: World, fire: Callable[[Cue, Thing], bool]) -> None:
        self.endings = [trigger for trigger in triggers if trigger.is_an_ending]
        self.turns = [trigger for trigger in triggers if not trigger.is_an_ending]
        self.readers: dict[str, list[Trigger]] = {}
        """By key: the triggers whose tests read it."""
        for trigger in triggers:
            for key in trigger.keys:
                self.readers.setdefault(key, []).append(trigger)
        self.world = world
        self.fire = fire
        self.due: dict[Trigger, set[Thing]] = {}
        """For whom each test has turned true, while the event waits for those before it."""
        self.is_firing = False
        self.is_ending = False
        world.stirring = self.readers.keys()

    def take_as_found(self, things: Iterable[Thing]) -> None:
        """Note for which of some things each test is true now, so that no event happens for that."""
        self.world.has_verdicts = True
        for thing in things:
            for trigger in self.turns:
                with suppress(BadCall):  # It may work out once the command has mended the sheet.
                    if trigger.sheet == thing.kind and trigger.holds[thing](thing):
                        self.world.verdicts.values[verdict_key(trigger.cue.event, thing)] = True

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
            if bool(trigger.holds[thing](thing))
            != (not trigger.is_an_ending and verdict_key(trigger.cue.event, thing) in verdicts)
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
        fired: dict[tuple[Trigger, Thing], int] = {}
        self.is_firing = True
        try:
            while turn := self._next_due():
                trigger, subject = turn
                world.put(world.verdicts, verdict_key(trigger.cue.event, subject), True)
                if trigger.cue.mark not in subject.values:
                    fired[turn] = fired.get(turn, 0) + 1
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
        to_try: list[tuple[Trigger, Thing]] = []
        has_ended_any = False
        self.is_ending = True
        try:
            while world.stirred:
                for trigger, subject in self._take_stirred():
                    if not trigger.is_an_ending:
                        to_try.append((trigger, subject))
                    elif trigger.holds[subject](subject):
                        has_ended_any |= self.fire(trigger.cue, subject)
        finally:
            self.is_ending = False
        for trigger, subject in to_try:
            verdict = verdict_key(trigger.cue.event, subject)
            if not trigger.holds[subject](subject):
                world.put(world.verdicts, verdict, ABSENT)
            elif verdict not in world.verdicts.values:
                self.due.setdefault(trigger, set()).add(subject)
        return has_ended_any

    def _take_stirred(self) -> list[tuple[Trigger, Thing]]:
        """Empty the world's `stirred`, and return each trigger with each subject for whom its test may have changed."""
        written: dict[Trigger, list[Thing]] = {}
        for thing, key in self.world.stirred:
            for trigger in self.readers.get(key, ()):
                written.setdefault(trigger, []).append(thing)
        self.world.stirred.clear()
        found = []
        for trigger, things in written.items():
            for subject in self._reached(trigger, things):
                found.append((trigger, subject))
        return found

    def _reached(self, trigger: Trigger, written: list[Thing]) -> Collection[Thing]:
        """Return those whose test reads a sheet that was written to."""
        everyone = self._everyone(trigger)
        links = trigger.links
        if links is None:
            return everyone
        if not links and len(written) == 1:
            return written if written[0] in everyone else ()
        sheets = set(written)
        return [thing for thing in everyone if thing in sheets or not sheets.isdisjoint(map(thing.values.get, links))]

    def _next_due(self) -> tuple[Trigger, Thing] | None:
        """Take the first event that is due. An earlier one may have removed its subject, or made its test false."""
        for trigger in self.turns:
            if subjects := self.due.get(trigger):
                for subject in filter(subjects.__contains__, self._everyone(trigger)):
                    subjects.remove(subject)
                    if trigger.holds[subject](subject):
                        return trigger, subject
        return None

    def _everyone(self, trigger: Trigger) -> Collection[Thing]:
        return (self.world.scene,) if trigger.sheet == "scene" else self.world.all(trigger.sheet)


def verdict_key(event: Event, subject: Thing) -> str:
    """Return the key under which the world's `verdicts` note that an event's test was true of a subject."""
    return f"{event.name}/{subject.id}"


def _without_end(fired: Mapping[tuple[Trigger, Thing], int]) -> Refused:
    """Return the refusal that names the rules which have been set off too often for one subject."""
    origins = [trigger.cue.event.action.origin for (trigger, _), count in fired.items() if count > MOST_TURNS // 4]
    names = list(dict.fromkeys(f"{origin.path} ({origin.place})" for origin in origins))
    return Refused(M("These rules set each other off without end: {names}.", names=names))

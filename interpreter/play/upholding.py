"""Upholds the rules under `becomes` and `while`, whatever it was that changed the world.

Each write to a key that such a test reads is noted in the world's `stirred`. Only the tests that read those keys are
tried again, and only for the things written to, unless a test reads other sheets too. An event happens when its test
is true and the last verdict was false. The first verdicts are those of the world as it was found, so opening a
campaign, undoing and changing the rules set nothing off.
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


class Upholder:
    """Tries the triggers of one world, and has `fire` play out the events of those that have turned true."""

    def __init__(self, triggers: Sequence[Trigger], world: World, fire: Callable[[Cue, Thing], bool]) -> None:
        self.triggers = triggers
        self.world = world
        self.fire = fire
        self.is_at_work = False
        world.stirring = frozenset().union(*(trigger.keys for trigger in triggers))

    def take_as_found(self, things: Iterable[Thing]) -> None:
        """Note for which of some things each test is true now, so that no event happens for that."""
        self.world.has_verdicts = True
        for thing in things:
            for trigger in self.triggers:
                with suppress(BadCall):  # It may work out once the command has mended the sheet.
                    if trigger.sheet == thing.kind and not trigger.is_an_ending and trigger.holds[thing](thing):
                        self.world.verdicts.values[_verdict(trigger, thing)] = True

    def waiting(self) -> list[tuple[Trigger, Thing]]:
        """Return each test that has turned true, and for whom, if its event has not been fired yet."""
        return [
            (trigger, thing)
            for thing in self.world.present()
            for trigger in self.triggers
            if trigger.sheet == thing.kind
            and _verdict(trigger, thing) not in self.world.verdicts.values
            and trigger.holds[thing](thing)
        ]

    def uphold(self) -> bool:
        """Fire events until no test turns true any more, and return whether any happened."""
        world = self.world
        if self.is_at_work:  # The loop below will come to what is stirred.
            return False
        if not world.has_verdicts:
            with world.as_it_was(0):
                self.take_as_found(world.present())
        fired: list[tuple[Trigger, Thing]] = []
        self.is_at_work = True
        try:
            while world.stirred:
                stirred = world.stirred.copy()
                world.stirred.clear()
                for trigger in self.triggers:
                    for subject in self._subjects(trigger, stirred):
                        if self._has_turned_true(trigger, subject):
                            fired.append((trigger, subject))
                            self.fire(trigger.cue, subject)
                if len(fired) > MOST_TURNS:
                    _check_comes_to_rest(fired)
        finally:
            self.is_at_work = False
        return bool(fired)

    def _subjects(self, trigger: Trigger, stirred: list[tuple[Thing, str]]) -> Collection[Thing]:
        """Return those for whom a trigger's test may have changed."""
        written = {thing: None for thing, key in stirred if key in trigger.keys}
        if not written:
            return ()
        everyone = (self.world.scene,) if trigger.sheet == "scene" else self.world.all(trigger.sheet)
        return [thing for thing in everyone if thing in written] if trigger.is_personal else everyone

    def _has_turned_true(self, trigger: Trigger, subject: Thing) -> bool:
        holds = bool(trigger.holds[subject](subject))
        if trigger.is_an_ending:  # It makes its own test false.
            return holds
        verdicts = self.world.verdicts
        key = _verdict(trigger, subject)
        if holds == (key in verdicts.values):
            return False
        self.world.put(verdicts, key, True if holds else ABSENT)
        return holds and trigger.cue.mark not in subject.values


def _verdict(trigger: Trigger, subject: Thing) -> str:
    return f"{trigger.cue.event.name}/{subject.id}"


def _check_comes_to_rest(fired: list[tuple[Trigger, Thing]]) -> None:
    """Raise Refused, naming the rules, if one of them has been set off too often for one subject."""
    counts = Counter(fired)
    if max(counts.values()) > MOST_TURNS:
        origins = [trigger.cue.event.action.origin for (trigger, _), count in counts.items() if count > MOST_TURNS // 4]
        names = list(dict.fromkeys(f"{origin.path} ({origin.place})" for origin in origins))
        raise Refused(M("These rules set each other off without end: {names}.", names=names))

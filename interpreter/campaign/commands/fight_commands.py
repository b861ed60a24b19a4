"""The referee's commands for time and fights."""

from collections.abc import Sequence
from typing import Any

from ...expressions.types import NUMBER as ANY_NUMBER
from ...messages import BadCall, M, Refused, fold
from ...play.fights import Fighting, Stop
from ...play.lineup import Lineup
from ...runtime.state import ConditionKey, Thing
from ..prompt.durations import seems_a_unit, start_of_length
from ..prompt.lines import pairs
from ..prompt.numbers import unbounded
from .referee_commands import NUMBER, RefereeCommands

BEFORE, AFTER = ("before", "antes"), ("after", "depois")
TOTAL = unbounded(NUMBER)._replace(name="total", type=ANY_NUMBER)


class FightCommands(RefereeCommands):
    def do_timer(self, words: list[str]) -> None:
        start = start_of_length(words)
        if start > 2 and fold(words[start - 1]) in ("and", "e") and seems_a_unit(words[start - 2], self.program):
            raise BadCall(M("a length of time has one unit"), M("write it all in the smaller one"))
        self._expect(start and (span := self._length(words[start:]))[0] != "goes")
        if (key := ConditionKey.of(" ".join(words[:start]))) in self.world.scene.values:
            self.engine.tell(M('This moves the alarm "{name}".', name=key.name))
        self.world.put(self.world.scene, key, True, span)
        if span[0] != "fight":
            self._tell_wait(self.world.end_of(span) - self.world.clock)

    def do_pass(self, words: list[str]) -> None:
        span, world = self._length(words), self.world
        self._expect(span[0] not in ("fight", "goes"))
        if world.fight and not self.engine.run.force:
            raise Refused(M("A fight is going on: `next` moves it on, and `end` ends it."))
        self.engine.pass_time(world.end_of(span), may_stop=True)

    def do_fight(self, words: list[str]) -> None:
        if not self.world.all("creature"):
            raise BadCall(M("there is nobody to fight"), M("`load` or `add` brings in creatures"))
        fighting = Fighting(self.engine)
        fighting.start(*self._course(fighting, words))

    def do_next(self, words: list[str]) -> None:
        fighting = Fighting(self.engine)
        fight, (stop, totals) = fighting.fight, self._course(fighting, words)
        fight.totals |= totals
        fighting.advance(stop)
        if totals and fight.totals and (fight.ordered or fighting.ordering.rules.each == "fight"):
            raise BadCall(M("the order is not rolled at this point, so it takes no totals"), M("`order` changes it"))

    def _course(self, fighting: Fighting, words: Sequence[str]) -> tuple[Stop, dict[Thing, Any]]:
        """Where to stop, and the totals that are given for the order."""
        (bare, named), opening, totals = pairs(words), self.engine.rules.opening, {}
        phases = [*([opening.name] if opening else []), *fighting.places]
        chosen = [self._one_of(word, phases) for word in bare]
        for word, text in named.items():
            total = self._number(text, TOTAL)
            for thing in self.names.require_all(word, ("creature", "side")):
                if (thing := thing.values.get("side", thing) if fighting.ordering.by_side else thing) in totals:
                    raise BadCall(M('"{name}" is given twice', name=str(thing)))
                totals[thing] = total
        return fighting.at_phase(chosen) if chosen else fighting.is_busy, totals

    def do_end(self, words: list[str]) -> None:
        self._expect(not words)
        Fighting(self.engine).end()

    def do_order(self, words: list[str]) -> None:
        words = [word for word in words if word not in ("de", "do", "da")]
        placed = len(words) > 2 and fold(words[-2]) in (*BEFORE, *AFTER)
        self._expect(words)
        moved = [group for word in (words[:-2] if placed else words) for group in self._groups(word)]
        anchor = set[Thing]().union(*self._groups(words[-1])) if placed else set()
        Lineup(self.engine).reorder(moved, anchor, placed and fold(words[-2]) in AFTER)

    def _groups(self, word: str) -> list[set[Thing]]:
        things = self.names.require_all(word, ("creature", "side"))
        return [set(thing.values.get("members", ())) if thing.kind == "side" else {thing} for thing in things]

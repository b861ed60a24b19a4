"""The referee's commands for time and fights."""

from ..messages import BadCall, M, Refused, fold
from ..play.fights import Fighting, Stop
from ..ruleset.model import condition_key
from .orders import Orders

BEFORE, AFTER = ("before", "antes"), ("after", "depois")


class Conducting(Orders):
    def do_timer(self, words: list[str]) -> None:
        self._expect(len(words) >= 3 and words[-2].isdecimal())
        self.world.put(
            self.world.scene, condition_key(" ".join(words[:-2]).replace("/", "-")), True, self._span(words[-2:])
        )

    def do_pass(self, words: list[str]) -> None:
        span, world = self._span(words), self.world
        self._expect(span[0] != "fight")
        if world.fight and not self.engine.run.force:
            raise Refused(M("A fight is going on: `next` moves it on, and `end` ends it."))
        self.engine.pass_time(world.end_of(span), may_stop=True)

    def do_fight(self, words: list[str]) -> None:
        if not self.world.all("creature"):
            raise BadCall(M("there is nobody to fight"), M("`load` or `add` brings in creatures"))
        fighting = Fighting(self.engine)
        fighting.start(self._stop(fighting, words))

    def do_next(self, words: list[str]) -> None:
        fighting = Fighting(self.engine)
        fighting.advance(self._stop(fighting, words))

    def _stop(self, fighting: Fighting, words: list[str]) -> Stop:
        opening = self.engine.rules.opening
        phases = [*([opening.name] if opening else []), *fighting.places]
        chosen = [self._one_of(word, phases) for word in words]
        return fighting.at_phase(chosen) if chosen else fighting.is_busy

    def do_end(self, words: list[str]) -> None:
        self._expect(not words)
        Fighting(self.engine).end()

    def do_order(self, words: list[str]) -> None:
        words = [word for word in words if word not in ("de", "do", "da")]
        placed = len(words) > 2 and fold(words[-2]) in (*BEFORE, *AFTER)
        self._expect(words)
        things = [
            self.names.require(word, ("creature", "side")) for word in (words[:-2] + words[-1:] if placed else words)
        ]
        groups = [thing.values.get("members", ()) if thing.kind == "side" else (thing,) for thing in things]
        anchor = groups.pop() if placed else ()
        Fighting(self.engine).reorder(groups, anchor, placed and fold(words[-2]) in AFTER)

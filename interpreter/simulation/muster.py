"""Who is still up on each side of a battle. It follows the journal, so that nobody is asked twice."""

from itertools import filterfalse

from ..compiler.analysis import keys_read
from ..compiler.ir import SOMETHING
from ..expressions.nodes import walk
from ..expressions.tree import FIRST_ROLE, FieldOf, Has, Linked, Over, Slot
from ..play.engine import Engine
from ..runtime.state import Thing


class Muster:
    def __init__(self, engine: Engine) -> None:
        rules, self.world, self.is_out = engine.rules, engine.world, engine.is_out
        assert rules.ruleset.fight
        out = rules.program.body(rules.ruleset.fight.questions["out"], (SOMETHING,)).value
        self.keys = keys_read(out)
        self.is_personal = all(
            isinstance(node, FieldOf | Has) and node.children() == [Slot(FIRST_ROLE)]
            for node in walk(out)
            if isinstance(node, FieldOf | Has | Linked | Over)
        )
        """Whether a creature can fall only by a change to its own sheet."""
        self.up: dict[Thing, list[Thing]] = {side: [] for side in self.world.all("side")}
        """The lists themselves stay, so that they can be held on to."""
        self.seen = 0
        """How much of the journal has been taken in."""

    def recount(self) -> None:
        for side, up in self.up.items():
            up[:] = filterfalse(self.is_out, side.values.get("members", ()))
        self.seen = len(self.world.journal)

    def catch_up(self) -> None:
        journal = self.world.journal
        for thing, key, _, _ in journal[self.seen :]:
            if key in self.keys:
                if not self.is_personal or thing.kind != "creature":
                    return self.recount()
                up = self.up[thing.values["side"]]
                if self.is_out(thing) == (thing in up):
                    if thing not in up:
                        return self.recount()
                    up.remove(thing)
        self.seen = len(journal)
        return None

    def turn_page(self) -> None:
        """Empties the journal, so that it comes to hold only what the next action changes."""
        self.catch_up()
        self.world.journal.clear()
        self.seen = 0

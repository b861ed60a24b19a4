"""Who is still up on each side of a battle. Only those whose sheets have been touched are asked again."""

from itertools import filterfalse

from ..compiler.analysis import keys_read, links_followed
from ..compiler.ir import SOMETHING
from ..compiler.program import Program
from ..expressions.tree import Expr
from ..play.engine import Engine
from ..runtime.state import Thing


def out_test(program: Program) -> Expr:
    """Return the folded test of whether a creature is out of the fight."""
    assert program.ruleset.fight
    return program.body(program.ruleset.fight.questions["out"], (SOMETHING,)).value


class Survivors:
    """Who is `up` on each side, and who has `fallen`.

    Its lists and sets stay the same objects, so that generated code can hold on to them.
    """

    def __init__(self, engine: Engine) -> None:
        out = out_test(engine.rules.program)
        world = engine.world
        world.watched = keys_read(out)
        self.touched = world.touched
        self.is_out = engine.is_out
        is_personal = links_followed(out) == frozenset()
        self.up: dict[Thing, list[Thing]] = {side: [] for side in world.all("side")}
        self.company = {creature: self.up[creature.values["side"]] for creature in world.all("creature") if is_personal}
        """Who is up on each creature's side, if a creature can fall only by a change to its own sheet."""
        self.fallen = world.fallen
        self.thinned = False
        """Whether the fight may have been decided."""
        self.recount()
        self.first = [(up, up.copy()) for up in self.up.values()], self.fallen.copy(), self.thinned

    def recount(self) -> None:
        """Ask of every creature whether it is out."""
        self.touched.clear()
        self.fallen.clear()
        for side, up in self.up.items():
            members = side.values.get("members", ())
            self.fallen.update(filter(self.is_out, members))
            up[:] = filterfalse(self.fallen.__contains__, members)
        self.thinned |= sum(map(bool, self.up.values())) < 2

    def restore(self) -> None:
        """Go back to the first count, for a world that has been put back as it first was."""
        sides, fallen, self.thinned = self.first
        for up, first in sides:
            up[:] = first
        self.touched.clear()
        self.fallen.clear()
        self.fallen |= fallen

    def catch_up(self) -> None:
        """Ask again of those who have been touched. If that may not be enough, or one has got up, recount all."""
        touched = self.touched
        fallen = self.fallen
        while touched:
            thing = touched.pop()
            up = self.company.get(thing)
            if up is None:
                self.recount()
            elif not self.is_out(thing):
                if thing in fallen:
                    self.recount()
            elif thing not in fallen:
                fallen.add(thing)
                up.remove(thing)
                if not up:
                    self.thinned = True

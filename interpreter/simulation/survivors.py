"""Who is still up on each side of a battle. Only those whose sheets have been touched are asked again."""

from itertools import filterfalse

from ..compiler.analysis import keys_read
from ..compiler.ir import SOMETHING
from ..compiler.program import Program
from ..expressions.nodes import walk
from ..expressions.tree import FIRST_ROLE, Expr, FieldOf, Has, Linked, Over, Slot
from ..play.engine import Engine
from ..runtime.state import Thing


def out_test(program: Program) -> Expr:
    assert program.ruleset.fight
    return program.body(program.ruleset.fight.questions["out"], (SOMETHING,)).value


class Survivors:
    """Its lists and sets stay the same objects, so that they can be held on to."""

    def __init__(self, engine: Engine) -> None:
        out, world = out_test(engine.rules.program), engine.world
        world.watched, self.touched, self.is_out = keys_read(out), world.touched, engine.is_out
        is_personal = all(
            isinstance(node, FieldOf | Has) and node.children() == [Slot(FIRST_ROLE)]
            for node in walk(out)
            if isinstance(node, FieldOf | Has | Linked | Over)
        )
        self.up: dict[Thing, list[Thing]] = {side: [] for side in world.all("side")}
        self.company = {each: self.up[each.values["side"]] for each in world.all("creature") if is_personal}
        """Who is up on each creature's side, if a creature can fall only by a change to its own sheet."""
        self.fallen: set[Thing] = set()
        self.thinned = False
        """Whether the fight may have been decided."""
        self.recount()
        self.first = [(up, up.copy()) for up in self.up.values()], self.fallen.copy(), self.thinned

    def recount(self) -> None:
        self.touched.clear()
        self.fallen.clear()
        for side, up in self.up.items():
            self.fallen.update(filter(self.is_out, members := side.values.get("members", ())))
            up[:] = filterfalse(self.fallen.__contains__, members)
        self.thinned |= sum(map(bool, self.up.values())) < 2

    def restore(self) -> None:
        """For a world that has been put back as it first was."""
        sides, fallen, self.thinned = self.first
        for up, first in sides:
            up[:] = first
        self.touched.clear()
        self.fallen.clear()
        self.fallen |= fallen

    def catch_up(self) -> None:
        touched, fallen = self.touched, self.fallen
        while touched:
            if (up := self.company.get(thing := touched.pop())) is None:
                self.recount()
            elif not self.is_out(thing):
                if thing in fallen:
                    self.recount()
            elif thing not in fallen:
                fallen.add(thing)
                up.remove(thing)
                if not up:
                    self.thinned = True

"""Takes an action at the table: in its turn, and for a whole group at once."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..messages import M, Refused, stored
from ..play.fights import Fighting
from ..rolling.state import Cast, Thing
from ..rolling.tracing import trace_expression
from ..ruleset.sheets import Rolled, read_field
from .casting import Casting


class Acting:
    def __init__(self, casting: Casting, picks: Random) -> None:
        """`picks` chooses among a group of targets. Its choices are no dice."""
        self.casting, self.picks = casting, picks
        self.engine, self.action, self.program = casting.engine, casting.action, casting.program
        self.first = next(iter(self.action.roles), "")
        self.given: dict[str, Any] = {}

    def take(self) -> None:
        casting, first = self.casting, self.first
        casting.check_complete(excused=["target"] * casting.is_group("actor"))
        actors = casting.members(first)
        if self.engine.world.fight and self.action.phase and first == "actor" and actors and not self.engine.run.force:
            actors = self._in_turn(actors)
        self.given = self.program.read_inputs(self.action, self._with_dice_rolled())
        if casting.is_group(first):
            actors = casting.standing(actors) if first == "actor" else actors
            refusals = [refusal for actor in actors for refusal in self._attempts(actor)]
            if all(refusals):
                raise next(filter(None, refusals), Refused(M("Nobody in that group can act.")))
        elif (cast := self._cast_for(next(iter(actors), None))) is None:
            raise Refused(M("Nobody is left to aim at."))
        else:
            self._perform(cast)

    def _with_dice_rolled(self) -> dict[str, Any]:
        """Dice typed where a number is wanted are rolled."""
        inputs, run = dict[str, Any](self.casting.inputs), self.engine.run
        for input_ in self.action.inputs:
            if input_.name in inputs and isinstance(
                value := read_field(inputs[input_.name], input_, self.program.glossary), Rolled
            ):
                roll = trace_expression(value.dice.node, run.limits)(run)
                run.trace.append(roll | {"of": "input"})
                inputs[input_.name] = roll["results"]["total"]
        return inputs

    def _perform(self, cast: Cast) -> None:
        self.engine.perform(self.program.plan(self.action, cast, tuple(self.given)), cast, tuple(self.given.values()))

    def _in_turn(self, actors: list[Thing]) -> list[Thing]:
        fighting = Fighting(self.engine)
        fighting.reach(self.action, actors)
        if self.casting.is_group("actor"):
            fighting.bring_forward(actors)
        return [each for each in actors if not fighting.fight.go or each in fighting.fight.go.members]

    def _attempts(self, actor: Thing) -> Iterator[Refused | None]:
        """A member of a group acts as many times as the game's tactic for that action says."""
        engine, rules = self.engine, self.engine.rules
        tactics = [each for each in rules.ruleset.tactics.values() if each.action == self.action.name]
        times = next((each.questions["times"] for each in tactics if "times" in each.questions), None)
        for attempt in range(rules.question(times)(actor) if times else 1):
            if (cast := self._cast_for(actor)) is None:
                return
            mark = engine.world.mark()
            try:
                self._perform(cast)
            except Refused as refusal:
                engine.world.roll_back(mark)
                if not attempt:
                    engine.tell(M("{name}: {problem}", name=str(actor), problem=stored(refusal.message)))
                yield refusal
                return
            yield None

    def _cast_for(self, first: Thing | None) -> Cast | None:
        """In a later role, a group gives one of its members at random. None if it has nobody left."""
        casting, cast = self.casting, [first][: len(self.action.roles)]
        for role in self.action.roles[1:]:
            members = casting.members(role)
            if first and role in casting.wanted_roles():
                members = [
                    each for each in casting.world.all("creature") if each.values["side"] is not first.values["side"]
                ]
            elif not casting.is_group(role):
                cast.append(next(iter(members), None))
                continue
            if not (standing := casting.standing(members)):
                return None
            cast.append(standing[int(self.picks.random() * len(standing))])
        return tuple(cast)

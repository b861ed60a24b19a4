"""Takes an action at the table: in its turn, and for a whole group at once."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from random import Random

from ...expressions.types import Value
from ...messages import M, Refused, stored
from ...play.lineup import Lineup
from ...play.tactics import may_go_on
from ...play.world import listed
from ...ruleset.model.records import Tactic
from ...runtime.state import Cast, Thing
from ..prompt.action_parser import ActionParser
from ..prompt.numbers import TypedInputs


class TableAction:
    def __init__(self, parser: ActionParser, picks: Random, takers: Sequence[str] = ()) -> None:
        """`picks` chooses among a group of targets. Its choices are no dice. `takers` are those of what is amended."""
        self.parser, self.picks, self.takers = parser, picks, [*takers]
        self.engine, self.action, self.program = parser.engine, parser.action, parser.program
        self.first = next(iter(self.action.roles), "")
        self.inputs = TypedInputs(self.program, self.action, parser.inputs, parser.added)
        in_turn = self.engine.world.fight and self.action.phase and self.first == "actor"
        self.lineup = Lineup(self.engine) if in_turn else None

    def take(self) -> None:
        parser, first = self.parser, self.first
        parser.check_complete(excused=["target"] * parser.is_group("actor"))
        parser.check_nobody_is_missed()
        actors = parser.members(first)
        if self.lineup and actors and not self.engine.run.force:
            actors = self._in_turn(self.lineup, actors)
        self.inputs = self.inputs.rolled(self.engine.run)
        if parser.is_group(first):
            actors = parser.standing(actors) if first == "actor" else actors
            self._seat(actors)
            plans = [(actor, self._plan(actor)) for actor in actors]
            with self.engine.at_the_same_time():
                refusals = [refusal for actor, plan in plans for refusal in self._attempts(actor, plan)]
                self._roll_for("after|")
            if all(refusals):
                reason = M("Nobody is left to aim at.") if actors else M("Nobody in that group can act.")
                raise next(filter(None, refusals), Refused(reason))
        elif (cast := self._cast_for(next(iter(actors), None))) is None:
            raise Refused(M("Nobody is left to aim at."))
        else:
            self._seat(actors[:1])
            self._tell_picks(cast)
            self._perform(cast)

    def _seat(self, actors: list[Thing]) -> None:
        """Dice go with a place among the takers. Each keeps theirs, and a newcomer has that of one who has left."""
        ids = dict.fromkeys(each.id for each in actors)
        earlier = set(self.takers)
        newcomers = (each for each in ids if each not in earlier)
        self.takers = [*(each if each in ids else next(newcomers, each) for each in self.takers), *newcomers]

    def _roll_for(self, taker: str) -> None:
        run = self.engine.run
        run.taker = taker
        if run.purposes is not None:
            run.purposes[len(run)] = f"{taker}typed"

    def _tell_picks(self, cast: Cast) -> None:
        for role, thing in zip(self.action.roles, cast, strict=True):
            if len(group := self.parser.members(role)) > 1 and self.parser.is_group(role):
                name = self.program.glossary.text(role)
                self.engine.tell(
                    M(
                        "One {role} is picked at random from {names}: {name}.",
                        role=name,
                        names=listed(group),
                        name=str(thing),
                    )
                )

    def _perform(self, cast: Cast, attempt: int = 0) -> None:
        place = self.takers.index(first.id) if cast and isinstance(first := cast[0], Thing) else 0
        self._roll_for(f"{place}.{attempt}|" if place or attempt else "")
        given = self.inputs.values(self.engine.run, cast)
        self.engine.perform(
            self.program.routine(self.action, self.program.players(cast), tuple(given)), *cast, *given.values()
        )
        if self.lineup and cast[0]:
            self.lineup.note_action(cast[0], self.action.phase)

    def _in_turn(self, lineup: Lineup, actors: list[Thing]) -> list[Thing]:
        lineup.reach(self.action, actors)
        if self.parser.is_group("actor"):
            lineup.bring_forward(actors)
        going = set(lineup.fight.go.members if lineup.fight.go else actors)
        if others := self.parser.standing([each for each in actors if each not in going]):
            self.engine.tell(M("Left out, since it is not their go: {names}.", names=listed(others)))
        return [each for each in actors if each in going]

    def _tactic_with(self, key: str) -> Tactic | None:
        tactics = self.program.ruleset.tactics_for(self.action.name)
        return next((each for each in tactics if key in each.questions), None)

    def _plan(self, actor: Thing) -> list[Cast | None]:
        """As many attempts as the game's tactic says. Targets are picked first, so that no die can change them."""
        tactic = self._tactic_with("times")
        times = self.engine.rules.question(tactic.questions["times"])(actor) if tactic else 1
        return [self._cast_for(actor) for _ in range(ceil(times))]

    def _fallen(self, cast: Cast) -> list[Thing]:
        """Those who were picked at random, and have since been put out."""
        picked = [thing for role, thing in zip(self.action.roles[1:], cast[1:], strict=True) if self._is_picked(role)]
        return [each for each in picked if isinstance(each, Thing) and not self.parser.standing([each])]

    def _is_picked(self, role: str) -> bool:
        return not self.parser.is_list(role) and (role in self.parser.wanted_roles() or self.parser.is_group(role))

    def _attempts(self, actor: Thing, plan: Sequence[Cast | None]) -> Iterator[Refused | None]:
        engine, again = self.engine, self._tactic_with("while")
        for attempt in count():
            if attempt >= len(plan):
                if not (attempt and again and engine.rules.question(again.questions["while"])(actor)):
                    return
                may_go_on(again, attempt - len(plan))
            cast = plan[attempt] if attempt < len(plan) else None
            fallen = self._fallen(cast) if cast else []
            if fallen or not cast:
                cast = self._cast_for(actor)
            if cast is None:
                return
            mark, told = engine.world.mark(), len(engine.run.trace)
            if fallen:
                engine.tell(M("{name} turns from {fallen} to another.", name=str(actor), fallen=listed(fallen)))
            try:
                self._perform(cast, attempt)
            except Refused as refusal:
                engine.world.roll_back(mark)
                del engine.run.trace[told:]
                if not attempt:
                    engine.tell(M("{name}: {problem}", name=str(actor), problem=stored(refusal.message)))
                yield refusal
                return
            yield None

    def _cast_for(self, first: Thing | None) -> Cast | None:
        """In a later role, a group gives one of its members at random. None if it has nobody left."""
        parser, cast = self.parser, list[Value]()
        for role in self.action.roles:
            members = parser.members(role)
            if parser.is_list(role) or not cast:
                cast.append(parser.whole_list(role) if parser.is_list(role) else first)
                continue
            if not self._is_picked(role):
                cast.append(next(iter(members), None))
                continue
            if first and role in parser.wanted_roles():
                members = [
                    each for each in parser.world.all("creature") if each.values["side"] is not first.values["side"]
                ]
            if not (standing := parser.standing(members)):
                return None
            cast.append(standing[int(self.picks.random() * len(standing))])
        return tuple(cast)

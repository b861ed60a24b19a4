"""Takes an action that was typed with names: who plays each role, whose go it is, and whole groups at once."""

from collections import deque
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from ..messages import BadCall, Json, M, Refused, stored
from ..play.engine import Engine
from ..play.fights import Fighting
from ..rolling.arguments import read_arguments
from ..rolling.run import FUDGE, Run
from ..rolling.state import Cast, Thing
from ..ruleset.model import Action, sheet_of
from .lines import Names


class SameDice(Run):
    """Gives each die the face that a die of its size had before, so a miss that becomes a hit shifts nothing."""

    def remember(self, dice: Iterable[Json]) -> None:
        self.earlier: dict[Any, deque[Json]] = {}
        for die in dice:
            self.earlier.setdefault(die["sides"], deque()).append(die)

    def _again(self, sides: Any) -> int:
        face: int = self.earlier[sides].popleft()["face"]
        self.append((sides, face, True))
        return face

    def roll(self, sides: int) -> int:
        return self._again(sides) if self.earlier.get(sides) else super().roll(sides)

    def roll_many(self, count: int, sides: int) -> list[int]:
        return [self.roll(sides) for _ in range(count)]

    def roll_fudge(self) -> int:
        return self._again(FUDGE) if self.earlier.get(FUDGE) else super().roll_fudge()


class Acting:
    def __init__(self, engine: Engine, action: Action, words: Sequence[str]) -> None:
        self.engine, self.world, self.action = engine, engine.world, action
        self.program = engine.rules.program
        self.names = Names(self.world, self.program.glossary)
        self.players: dict[str, list[Thing]] = {}
        """A side, or several creatures, in a creature's role are a group."""
        self.inputs: dict[str, Any] = {}
        self.read(words)
        self._fill_in()

    def read(self, words: Sequence[str]) -> None:
        """Later words replace earlier ones."""
        glossary, rest, waiting = self.program.glossary, [], list(words)
        while waiting:
            word = waiting.pop(0)
            name, equals, value = word.removeprefix("--").partition("=")
            named = (equals or (word.startswith("--") and waiting)) and glossary.find(name, self.action.roles)
            if named and not glossary.find(name, [each.name for each in self.action.inputs]):
                value = value if equals else waiting.pop(0)
                self.players[named] = [self.names.require(part, self._kinds(named)) for part in value.split(",")]
            else:
                rest.append(word)
        try:
            self.inputs |= read_arguments(self.program, self.action, rest, self._claim, ("dice", "force"))
        except BadCall as error:
            unclear = isinstance(error.message, M) and str(error.message.values.get("word", "0"))
            free = [role for role in self.action.roles if role not in self.players]
            if unclear and free and unclear[:1].isalpha() and not error.input:
                raise self.names.unknown(unclear, [sheet_of(role) for role in free]) from None
            raise

    def _kinds(self, role: str) -> tuple[str, ...]:
        return ("creature", "side") if sheet_of(role) == "creature" else (sheet_of(role),)

    def _claim(self, word: str) -> bool:
        near = next((things[0] for things in self.players.values()), None) or self._whose_go()
        for role in self.action.roles:
            if role not in self.players and not word.lstrip("+-")[:1].isdigit():
                found = [self.names.find(part, self._kinds(role), near) for part in word.split(",") if part]
                if found and all(found):
                    self.players[role] = [each for each in found if each]
                    return True
        return False

    def _whose_go(self) -> Thing | None:
        fight, rules = self.world.fight, self.engine.rules.ruleset.fight
        return (
            fight.go.members[0]
            if fight and rules and rules.order.of != "sides" and fight.go and fight.go.members
            else None
        )

    def _fill_in(self) -> None:
        """What goes without saying: whose go it is, an item's owner, the first side, and the one that it faces."""
        players, roles, current = self.players, self.action.roles, self._whose_go()
        if (
            "actor" in roles
            and "item" in players
            and "actor" not in players
            and (owner := players["item"][0].values.get("owner"))
        ):
            players["actor"] = [owner]
        if current and "actor" in roles and self.action.phase:
            named = players.setdefault("actor", [current])
            if "target" in roles and "target" not in players and named != [current] and not self._is_group("actor"):
                players["actor"], players["target"] = [current], named
        sides = [
            side for side in self.world.all("side") if not all(map(self.engine.is_out, side.values.get("members", ())))
        ]
        own = players.get("side") or [each.values.get("side", each) for each in players.get("actor", ())] or sides[:1]
        if "side" in roles and own:
            players["side"] = own
        others = [side for side in sides if side not in own]
        if "other_side" in roles and others:
            players.setdefault("other_side", others[-1:])

    def _is_group(self, role: str) -> bool:
        things = self.players.get(role, ())
        return len(things) > 1 or any(thing.kind != sheet_of(role) for thing in things)

    def _members(self, role: str) -> list[Thing]:
        things = self.players[role]
        if not self._is_group(role) or sheet_of(role) != "creature":
            return things
        return [
            member
            for thing in things
            for member in (thing.values.get("members", ()) if thing.kind == "side" else [thing])
        ]

    def cast(self) -> Cast:
        """With one of each group standing for it."""
        members = (self._members(role) if role in self.players else [] for role in self.action.roles)
        return tuple(
            next(
                (each for each in group if each.kind != "creature" or not self.engine.is_out(each)),
                next(iter(group), None),
            )
            for group in members
        )

    def take(self, picks: Random) -> None:
        action, engine = self.action, self.engine
        given, first = self.program.read_inputs(action, self.inputs), next(iter(action.roles), "")
        if (
            first
            and first not in self.players
            and not (self.inputs or all(not each.required for each in action.inputs))
        ):
            raise BadCall(
                M(
                    '"{action}" needs {names}',
                    action=self.program.glossary.text(action.name),
                    names=[*map(self.program.glossary.text, action.roles)],
                )
            )
        actors = self._members(first) if first in self.players else []
        if self.world.fight and action.phase and first == "actor" and actors:
            actors = self._in_turn(actors)
        if not self._is_group(first):
            cast = self._cast_for(actors[0] if actors else None, picks)
            if cast is None:
                raise Refused(M("Nobody is left to aim at."))
            engine.perform(self.program.plan(action, cast, tuple(given)), cast, tuple(given.values()))
            return
        actors = [each for each in actors if each.kind != "creature" or first != "actor" or not engine.is_out(each)]
        refusals = [refusal for actor in actors for refusal in self._take_for(actor, given, picks)]
        if all(refusals):
            raise next(filter(None, refusals), Refused(M("Nobody in that group can act.")))

    def _in_turn(self, actors: list[Thing]) -> list[Thing]:
        fighting, engine = Fighting(self.engine), self.engine
        if engine.run.force:
            return actors
        fighting.reach(self.action, actors)
        if self._is_group("actor"):
            fighting.bring_forward(actors)
        return [each for each in actors if not fighting.fight.go or each in fighting.fight.go.members]

    def _take_for(self, actor: Thing, given: dict[str, Any], picks: Random) -> Iterable[Refused | None]:
        engine, tactics = self.engine, self.engine.rules.ruleset.tactics.values()
        times = next(
            (
                each.questions["times"]
                for each in tactics
                if each.action == self.action.name and "times" in each.questions
            ),
            None,
        )
        for attempt in range(engine.rules.question(times)(actor) if times else 1):
            if (cast := self._cast_for(actor, picks)) is None:
                return
            mark = self.world.mark()
            try:
                engine.perform(self.program.plan(self.action, cast, tuple(given)), cast, tuple(given.values()))
                yield None
            except Refused as refusal:
                self.world.roll_back(mark)
                if not attempt:
                    engine.tell(M("{name}: {problem}", name=str(actor), problem=stored(refusal.message)))
                yield refusal
                return

    def _cast_for(self, first: Thing | None, picks: Random) -> Cast | None:
        """In a later role, a group gives one of its members at random. None if it has nobody left."""
        cast = [first][: len(self.action.roles)]
        for role in self.action.roles[1:]:
            members = self._members(role) if role in self.players else None
            if members is None and role == "target" and first and self._is_group("actor") and self._needs_target():
                members = [
                    each for each in self.world.all("creature") if each.values["side"] is not first.values["side"]
                ]
            elif not self._is_group(role):
                cast.append(members[0] if members else None)
                continue
            standing = [each for each in members or () if each.kind != "creature" or not self.engine.is_out(each)]
            if not standing:
                return None
            cast.append(standing[int(picks.random() * len(standing))])
        return tuple(cast)

    def _needs_target(self) -> bool:
        return any(each.required and each.needs and each.name not in self.inputs for each in self.action.inputs)

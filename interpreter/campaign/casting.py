"""Reads an action that was typed with names: who plays each role, and the inputs."""

from collections.abc import Sequence

from ..messages import BadCall, Json, M
from ..play.engine import Engine
from ..rolling.arguments import Unclear, read_arguments
from ..rolling.state import Cast, Thing
from ..ruleset.model import FIRST_ROLE, Action, sheet_of
from .lines import Names


class Casting:
    def __init__(self, engine: Engine, action: Action) -> None:
        self.engine, self.world, self.action = engine, engine.world, action
        self.program = engine.rules.program
        self.names = Names(self.world, self.program.glossary)
        self.players: dict[str, list[Thing]] = {}
        """A side, or several creatures, in a creature's role are a group."""
        self.inputs: dict[str, str] = {}

    def stored(self) -> Json:
        """By ids and true names, so that it means the same however words come to be matched."""
        players = {role: [each.id for each in things] for role, things in self.players.items()}
        return {"action": self.action.name, "players": players, "inputs": self.inputs}

    @classmethod
    def restored(cls, engine: Engine, stored: Json) -> "Casting":
        casting = cls(engine, engine.rules.program.find_action(stored["action"]))
        things = {each.id: each for each in engine.world.present()}
        casting.players = {role: [things[each] for each in ids] for role, ids in stored["players"].items()}
        casting.inputs = dict(stored["inputs"])
        return casting

    def read(self, words: Sequence[str]) -> "Casting":
        """These words replace what was said before."""
        glossary, rest, waiting, is_new = self.program.glossary, [], list(words), not self.players
        while waiting:
            word = waiting.pop(0)
            name, equals, value = word.removeprefix("--").partition("=")
            role = (equals or (word.startswith("--") and waiting)) and glossary.find(name, self.action.roles)
            if role and not glossary.find(name, [each.name for each in self.action.inputs]):
                value = value if equals else waiting.pop(0)
                self.players[role] = [self.names.require(part, _kinds(role)) for part in value.split(",")]
            else:
                rest.append(word)
        try:
            self.inputs |= read_arguments(self.program, self.action, rest, self._claim, ("dice", "force"))
        except Unclear as error:
            raise self._clearer(error) from None
        if is_new:
            self._assume_creatures()
            self._assume_sides()
        return self

    def _clearer(self, error: "Unclear") -> BadCall:
        word, roles = error.word, self.action.roles
        if not (roles and word[:1].isalpha()):
            return error
        if free := [role for role in roles if role not in self.players]:
            return self.names.unknown(word, [sheet_of(role) for role in free])
        if self.names.find(word, _kinds(roles[-1])):
            role = self.program.glossary.text(roles[-1])
            return BadCall(error.message, M("name the input, as in {name}={value}", name=role, value=word))
        return error

    def _claim(self, word: str) -> bool:
        near = next((things[0] for things in self.players.values()), None) or self._whose_go()
        for role in self.action.roles:
            if role not in self.players and not word.lstrip("+-")[:1].isdigit():
                found = [self.names.find(part, _kinds(role), near) for part in word.split(",") if part]
                if found and all(found):
                    self.players[role] = [each for each in found if each]
                    return True
        return False

    def _whose_go(self) -> Thing | None:
        fight, rules = self.world.fight, self.engine.rules.ruleset.fight
        go = fight.go if fight and rules and rules.order.of != "sides" else None
        return go.members[0] if go and go.members else None

    def _assume_creatures(self) -> None:
        """The actor is the item's owner, or whoever has the go; and then a lone name is the target."""
        players, roles, current = self.players, self.action.roles, self._whose_go()
        owner = players["item"][0].values.get("owner") if "item" in players else None
        if owner and "actor" in roles:
            players.setdefault("actor", [owner])
        if current and "actor" in roles and self.action.phase:
            named = players.setdefault("actor", [current])
            if "target" in roles and "target" not in players and named != [current] and not self.is_group("actor"):
                players["actor"], players["target"] = [current], named

    def _assume_sides(self) -> None:
        """The side is the actor's, or the first; the other side is the latest to come."""
        players, roles, is_out = self.players, self.action.roles, self.engine.is_out
        sides = [side for side in self.world.all("side") if not all(map(is_out, side.values.get("members", ())))]
        own = players.get("side") or [each.values.get("side", each) for each in players.get("actor", ())] or sides[:1]
        if "side" in roles and own:
            players["side"] = own
        if "other_side" in roles and (others := [side for side in sides if side not in own]):
            players.setdefault("other_side", others[-1:])

    def is_group(self, role: str) -> bool:
        things = self.players.get(role, ())
        return len(things) > 1 or any(thing.kind != sheet_of(role) for thing in things)

    def members(self, role: str) -> list[Thing]:
        things = self.players.get(role, [])
        if sheet_of(role) != "creature":
            return things
        return [
            each for thing in things for each in (thing.values.get("members", ()) if thing.kind == "side" else [thing])
        ]

    def standing(self, things: Sequence[Thing]) -> list[Thing]:
        return [each for each in things if each.kind != "creature" or not self.engine.is_out(each)]

    def wanted_roles(self) -> list[str]:
        """Those that nobody plays, though a required input has to come from them."""
        needs = {
            slot for each in self.action.inputs if each.required and each.name not in self.inputs for slot in each.needs
        }
        return [
            role
            for slot, role in enumerate(self.action.roles, FIRST_ROLE)
            if slot in needs and role not in self.players
        ]

    def check_complete(self, excused: Sequence[str] = ()) -> None:
        if missing := [role for role in self.wanted_roles() if role not in excused]:
            text = self.program.glossary.text
            raise BadCall(
                M('"{action}" needs {names}', action=text(self.action.name), names=[*map(text, missing)]),
                input=missing[0],
            )

    def cast(self) -> Cast:
        """With one of each group standing for it."""
        self.check_complete()
        return tuple(next(iter(self.standing(group) or group), None) for group in map(self.members, self.action.roles))


def _kinds(role: str) -> tuple[str, ...]:
    return ("creature", "side") if sheet_of(role) == "creature" else (sheet_of(role),)

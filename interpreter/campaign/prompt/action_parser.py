"""Reads an action that was typed with names: who plays each role, and the inputs."""

import re
from collections.abc import Sequence

from ...expressions.tree import FIRST_ROLE
from ...messages import BadCall, Json, M
from ...play.engine import Engine
from ...ruleset.model.records import Action
from ...ruleset.model.walks import aimed_role
from ...ruleset.names.arguments import Unclear, bare_words, find_action, find_input, looks_numeric, read_arguments
from ...ruleset.names.values import read_number
from ...runtime.state import Cast, Thing
from .names import NameFinder
from .numbers import is_number
from .roles import RoleChanges, players_side


class ActionParser:
    def __init__(self, engine: Engine, action: Action) -> None:
        self.engine, self.world, self.action = engine, engine.world, action
        self.program = engine.rules.program
        self.names = NameFinder(self.world, self.program.glossary, engine.tell)
        self.players: dict[str, list[Thing]] = {}
        """A side, or several creatures, in a creature's role are a group."""
        self._begun: set[str] = set()
        self.options = bare_words(action.inputs)
        self.inputs: dict[str, str] = {}
        self.added: dict[str, str] = {}
        """By input: what `+=` and `-=` come to, as an expression."""

    def stored(self) -> Json:
        """By ids and true names, so that it means the same however words come to be matched."""
        players = {role: [each.id for each in things] for role, things in self.players.items()}
        return {"action": self.action.name, "players": players, "inputs": self.inputs, "added": self.added}

    @classmethod
    def restored(cls, engine: Engine, stored: Json) -> "ActionParser":
        parser = cls(
            engine,
            find_action(
                engine.rules.ruleset,
                engine.rules.program.glossary,
                stored["action"],
                stored["inputs"],
            ),
        )
        things = {each.id: each for each in engine.world.present()}
        parser.players = {role: [things[each] for each in ids] for role, ids in stored["players"].items()}
        parser.inputs, parser.added = dict(stored["inputs"]), dict(stored.get("added", {}))
        return parser

    def read(self, words: Sequence[str]) -> "ActionParser":
        """These words replace what was said before."""
        glossary, waiting, is_new = (
            self.program.glossary,
            self.names.grouped(words, self.options),
            not (self.players or self.inputs),
        )
        rest, changes = [], []
        self.action = find_action(self.program.ruleset, glossary, self.action.name, [*self.inputs, *words])
        while waiting:
            word = waiting.pop(0)
            name, equals, value = word.removeprefix("--").partition("=")
            role = (equals or (word.startswith("--") and waiting)) and glossary.find(name, self.action.roles)
            if role and not glossary.find(name, [each.name for each in self.action.inputs]):
                value = value if equals else waiting.pop(0)
                self.players[role] = self.names.require_all(value, self._kinds(role))
            elif change := re.fullmatch(r"(?:--)?(\w[\w.-]*?)([+-])=(.+)", word):
                changes.append(change.groups())
            else:
                rest.append(word)
        try:
            given = read_arguments(self.program.glossary, self.action, rest, self._claim, ("dice", "force"))
        except Unclear as error:
            raise self._clearer(error) from None
        self.inputs = {name: text for name, text in (self.inputs | given).items() if text or is_new}
        self.added = {name: text for name, text in self.added.items() if name not in given}
        for name, sign, text in changes:
            self._add_to(name, sign, text)
        self._spread_group()
        if is_new:
            self._assume_creatures()
            self._assume_sides()
        return self

    def _add_to(self, word: str, sign: str, text: str) -> None:
        input_ = find_input(self.program.glossary, self.action, word)
        if "." in input_.name:
            message = M("nothing can be added to an input of a called action")
            raise BadCall(message, M("write {name}=VALUE", name=word), input=input_.name)
        if not (is_number(input_) and looks_numeric(text)):
            raise BadCall(M("only a number can be added, and only to a number"), input=input_.name)
        amount = text if (number := read_number(text)) is None else number
        self.added[input_.name] = f"{self.added.get(input_.name, '')}{sign}({amount})".removeprefix("+")

    def _spread_group(self) -> None:
        roles = self.action.together
        if roles and self.is_group(roles[0]) and (members := self.standing(self.members(roles[0]))):
            free = [roles[0], *(role for role in roles[1:] if role not in self.players)]
            if len(members) > len(free):
                raise BadCall(M("at most {most} can do this together", most=len(roles)), M("name them"), input=roles[0])
            self.players |= {role: [member] for role, member in zip(free, members, strict=False)}

    def _clearer(self, error: "Unclear") -> BadCall:
        word, roles = error.word, self.action.roles
        if not (roles and word[:1].isalpha()) or self.program.glossary.find(
            word, [each.name for each in self.action.inputs]
        ):
            return error
        if free := [role for role in roles if role not in self.players]:
            kinds = self._kinds(free[0])
            word = next((each for each in self.names.parts(word, kinds) if not self.names.find(each, kinds)), word)
            return self.names.unknown(word, [self.action.type_of(role).sheet for role in free])
        if self.names.find(word, self._kinds(roles[-1])):
            role = self.program.glossary.text(roles[-1])
            return BadCall(error.message, M("name the input, as in {name}={value}", name=role, value=word))
        return error

    def _claim(self, word: str) -> bool:
        near = next((things[0] for things in self.players.values()), None) or self._whose_go()
        is_value = looks_numeric(word) or self.program.glossary.find(word, self.options)
        free = [role for role in self.action.roles if role not in self.players]
        free = free or [role for role in self.action.roles[-1:] if self.is_list(role) and role in self._begun]
        if is_value:
            wanted = [] if looks_numeric(word) else self.wanted_roles()
            free = [role for role in free if role in wanted or self.names.spells(word, self._kinds(role))]
        for role in free:
            found = [
                self.names.find(part, self._kinds(role), near) for part in self.names.parts(word, self._kinds(role))
            ]
            if found and all(found):
                self.players[role] = list(dict.fromkeys([*self.players.get(role, ()), *filter(None, found)]))
                self._begun.add(role)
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
            if (aimed := aimed_role(self.action)) and self.is_list(aimed) and named != [current]:
                players["actor"], players[aimed] = (
                    ([current], named) if aimed not in players else (named, players[aimed])
                )
            elif aimed and aimed not in players and named != [current] and not self.is_group("actor"):
                players["actor"], players[aimed] = [current], named

    def _assume_sides(self) -> None:
        """The side is the actor's, or the players'; the other side is the latest to come."""
        players, roles, is_out = self.players, self.action.roles, self.engine.is_out
        sides = [side for side in self.world.all("side") if not all(map(is_out, side.values.get("members", ())))]
        own = players.get("side") or [*{each.values.get("side", each): 1 for each in players.get("actor", ())}]
        own = own or players_side(self.engine, players.get("other_side", ()))
        if "side" in roles and own:
            players["side"] = own
        if "other_side" in roles and (others := [side for side in sides if side not in own]):
            players.setdefault("other_side", others[-1:])

    def _kinds(self, role: str) -> tuple[str, ...]:
        return ("creature", "side") if (sheet := self.action.type_of(role).sheet) == "creature" else (sheet,)

    def is_list(self, role: str) -> bool:
        return role in self.action.roles and self.action.type_of(role).kind == "list"

    def is_group(self, role: str) -> bool:
        """Whether several are named where the action takes one."""
        things = () if self.is_list(role) else self.players.get(role, ())
        return len(things) > 1 or any(thing.kind != self.action.type_of(role).sheet for thing in things)

    def whole_list(self, role: str) -> tuple[Thing, ...] | None:
        """A side stands for those of its members who are not out."""
        if role not in self.players:
            return None
        parts = (
            self.standing(each.values.get("members", ())) if each.kind == "side" else [each]
            for each in self.players[role]
        )
        return tuple(dict.fromkeys(each for part in parts for each in part))

    def members(self, role: str) -> list[Thing]:
        things = self.players.get(role, [])
        if not things or self.action.type_of(role).sheet != "creature":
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

    def check_nobody_is_missed(self) -> None:
        """A role that nobody plays cannot be changed. That is taken as meant if numbers were typed in its place."""
        roles, text = self.action.roles, self.program.glossary.text
        changed = RoleChanges(self.program.ruleset).of(self.action)
        missed = [
            role
            for role in roles
            if role in changed and role not in self.players and role in (roles[0], aimed_role(self.action))
        ]
        replaced = any(
            each.required and each.name in self.inputs and FIRST_ROLE in each.needs for each in self.action.inputs
        )
        if missed[:1] == list(roles[:1]) != [] and changed[roles[0]] and not (replaced or self.engine.run.force):
            message = M('"{action}" needs {names}', action=text(self.action.name), names=[text(roles[0])])
            raise BadCall(message, M("name one, or it would change nobody"), input=roles[0])
        if self.is_group("actor") and "target" in self.wanted_roles():
            missed = [role for role in missed if role != "target"]
        if missed:
            self.engine.tell(
                M("Nobody is named as {roles}, so only the numbers are worked out.", roles=[*map(text, missed)])
            )

    def cast(self) -> Cast:
        """With one of each group standing for it."""
        self.check_complete()
        return tuple(
            self.whole_list(role)
            if self.is_list(role)
            else next(iter(self.standing(group := self.members(role)) or group), None)
            for role in self.action.roles
        )

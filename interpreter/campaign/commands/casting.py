"""Who plays each role of an action."""

from collections.abc import Collection, Mapping, Sequence

from ...expressions.tree import FIRST_ROLE
from ...messages import BadCall, M
from ...play.engine import Engine
from ...play.world import members_of, side_of
from ...ruleset.model.records import Action
from ...ruleset.model.walks import aimed_role
from ...runtime.state import Cast, Thing
from ..parties import REFEREE, Viewer, likely_party
from .definitions import Id
from .role_changes import role_changes_in


class Casting:
    """The players of an action's roles. A side, or several creatures, in a creature's role are a group."""

    def __init__(
        self,
        engine: Engine,
        action: Action,
        players: Mapping[str, Sequence[Thing]],
        given: Collection[str] = (),
        by: Viewer = REFEREE,
    ) -> None:
        """Start from the players that were named. `given` are the names of the inputs that were."""
        self.engine = engine
        self.action = action
        self.players = {role: list(things) for role, things in players.items() if things}
        self.given = given
        self.by = by

    def ids(self) -> dict[str, tuple[Id, ...]]:
        return {role: tuple(thing.id for thing in things) for role, things in self.players.items()}

    def kinds(self, role: str) -> tuple[str, ...]:
        """Return the kinds of thing that can be named for a role."""
        sheet = self.action.type_of(role).sheet
        return ("creature", "side") if sheet == "creature" else (sheet,)

    def is_list(self, role: str) -> bool:
        return role in self.action.roles and self.action.type_of(role).kind == "list"

    def is_group(self, role: str) -> bool:
        """Return whether several are named where the action takes one."""
        things = () if self.is_list(role) else self.players.get(role, ())
        return len(things) > 1 or any(thing.kind != self.action.type_of(role).sheet for thing in things)

    def members(self, role: str) -> list[Thing]:
        """Return the players of a role. In a creature's role, a side stands for its members."""
        things = self.players.get(role, [])
        if not things or self.action.type_of(role).sheet != "creature":
            return things
        return [member for thing in things for member in members_of(thing) if self.by.sees(member)]

    def whole_list(self, role: str) -> tuple[Thing, ...] | None:
        """Return the players of a role that is a list. A side stands for those of its members who are not out.

        A list that nobody is named for is empty, unless the action is taken for nobody at all.
        """
        if role not in self.players:
            return () if self.action.roles[0] in self.players else None
        found: list[Thing] = []
        for thing in self.players[role]:
            found += self.standing(members_of(thing)) if thing.kind == "side" else [thing]
        return tuple(thing for thing in dict.fromkeys(found) if self.by.sees(thing))

    def standing(self, things: Sequence[Thing]) -> list[Thing]:
        with self.engine.rules.apart_from_the_budget():  # Each of a large group asks this of all their foes.
            return [thing for thing in things if thing.kind != "creature" or not self.engine.is_out(thing)]

    def wanted_roles(self) -> list[str]:
        """Return the roles that nobody plays, though a required input has to come from them."""
        missing = [input_ for input_ in self.action.inputs if input_.required and input_.name not in self.given]
        needed_slots = {slot for input_ in missing for slot in input_.needs}
        roles = enumerate(self.action.roles, FIRST_ROLE)
        return [role for slot, role in roles if slot in needed_slots and role not in self.players]

    def whose_go(self) -> Thing | None:
        """Return the creature whose go it is, in a game where creatures go one by one."""
        fight, rules = self.engine.world.fight, self.engine.rules.ruleset.fight
        if fight and rules and rules.order.of != "sides" and fight.go and fight.go.members:
            return fight.go.members[0]
        return None

    def fill_in(self) -> None:
        """Name those whom nobody needs to name: the actor, if it is plain who that is, and the sides."""
        self.spread_group()
        self.assume_actor()
        self.assume_sides()

    def spread_group(self) -> None:
        """Share a group out among the roles that the action has for those who do it together."""
        roles = self.action.together
        members = self.standing(self.members(roles[0])) if roles and self.is_group(roles[0]) else []
        if not members:
            return
        free = [roles[0], *(role for role in roles[1:] if role not in self.players)]
        if len(members) > len(free):
            raise BadCall(M("at most {most} can do this together", most=len(roles)), M("name them"), input=roles[0])
        self.players |= {role: [member] for role, member in zip(free, members, strict=False)}

    def assume_actor(self) -> None:
        """Take the item's owner for the actor, if none is named, or else whoever has the go."""
        if "actor" not in self.action.roles or "actor" in self.players:
            return
        owner = self.players["item"][0].values.get("owner") if "item" in self.players else None
        actor = owner or (self.whose_go() if self.action.phase else None)
        if actor:
            self.players["actor"] = [actor]

    def assume_sides(self) -> None:
        """Take the actor's side, or the players', for `side`; and the latest other to come for `other_side`."""
        players, roles = self.players, self.action.roles
        if "side" not in roles and "other_side" not in roles:
            return
        own = players.get("side") or list(dict.fromkeys(side_of(actor) for actor in players.get("actor", ())))
        if not own and (party := likely_party(self.engine, but=players.get("other_side", ()))):
            own = [party]
        if "side" in roles and own:
            players["side"] = own
        others = [side for side in self.engine.world.all("side") if side not in own and self._is_standing(side)]
        if "other_side" in roles and others:
            players.setdefault("other_side", others[-1:])

    def _is_standing(self, side: Thing) -> bool:
        is_seen = any(self.by.sees(member) for member in self.standing(members_of(side)))
        return is_seen and self.engine.world.takes_part(side)

    def check_complete(self, excused: Collection[str] = ()) -> None:
        """Refuse a cast that lacks someone whose sheet is needed."""
        if missing := [role for role in self.wanted_roles() if role not in excused]:
            raise self._needs(missing)

    def check_named(self, role: str) -> None:
        if role not in self.players:
            raise self._needs([role])

    def _needs(self, roles: Sequence[str], hint: M | None = None) -> BadCall:
        text = self.engine.rules.program.glossary.text
        message = M('"{action}" needs {names}', action=text(self.action.name), names=[text(role) for role in roles])
        return BadCall(message.coded("needs_role"), hint, input=roles[0])

    def check_nobody_is_missed(self) -> None:
        """Refuse an action that would change nobody, unless numbers were given in place of its first role.

        If only its target is missing, or it might have changed nothing anyway, say that it is only worked out.
        """
        roles = self.action.roles
        if not roles:
            return
        changed = role_changes_in(self.engine.rules.program).of(self.action)
        main_roles = dict.fromkeys([roles[0], aimed_role(self.action)])
        missed = [role for role in main_roles if role in changed and role not in self.players]
        has_numbers_instead = any(
            input_.required and input_.name in self.given and FIRST_ROLE in input_.needs
            for input_ in self.action.inputs
        )
        if roles[0] in missed and changed[roles[0]] and not (has_numbers_instead or self.engine.run.force):
            raise self._needs(roles[:1], M("name one, or it would change nobody"))
        if self.is_group("actor") and "target" in self.wanted_roles():
            missed = [role for role in missed if role != "target"]
        if empty := [role for role in missed if self.is_list(role) and roles[0] in self.players]:
            self.engine.tell(M("No {role} were named.", role=self.engine.rules.program.glossary.text(empty[0])))
        elif missed:
            names = [self.engine.rules.program.glossary.text(role) for role in missed]
            self.engine.tell(M("Nobody is named as {roles}, so only the numbers are worked out.", roles=names))

    def one_of_each(self) -> Cast:
        """Return a cast in which one member of each group stands for it."""
        self.check_complete()
        return tuple(self.whole_list(role) if self.is_list(role) else self._first(role) for role in self.action.roles)

    def _first(self, role: str) -> Thing | None:
        members = self.members(role)
        return next(iter(self.standing(members) or members), None)

"""Who could play each role of an action, with the likely ones first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...play.descriptions import Identity, identity_of
from ...play.world import members_of, side_of
from ...ruleset.model.records import Action
from ...ruleset.model.walks import aimed_role, called_by
from ...runtime.state import Thing
from ..commands.casting import Casting
from ..commands.definitions import Id
from ..parties import kind_of
from .figures import Figure, figure_of
from .offers import Offering


class Candidate(NamedTuple):
    """One thing, a whole side, or all of a side who are of one kind."""

    ids: list[Id]
    who: Identity
    is_group: bool
    is_unlikely: bool
    health: Figure | None = None


class RoleChoice(NamedTuple):
    """A role, who is chosen for it so far, and who could be."""

    role: str
    chosen: list[Id]
    candidates: list[Candidate]


class Candidates:
    """Lists the choices for the roles of one action."""

    def __init__(self, offering: Offering, action: Action, players: Mapping[str, Sequence[Thing]]) -> None:
        self.offering = offering
        self.engine = offering.engine
        self.action = action
        casting = Casting(self.engine, action, {role: things[:1] for role, things in players.items()})
        casting.assume_actor()
        casting.assume_sides()
        self.players = casting.players | {role: list(things) for role, things in players.items() if things}
        first_players = self.players.get(action.roles[0]) if action.roles else None
        self.actor = first_players[0] if first_players else None
        tactics = offering.ruleset.tactics_for(action.name)
        self.tests_of_need = [tactic.questions["where"] for tactic in tactics if "where" in tactic.questions]
        aims = {tactic.target for tactic in tactics}
        self.is_friendly = aims == {"allies"} or (not aims and self._only_heals())
        aimed = aimed_role(action)
        if self.actor and len(aims) == 1 and aimed and aimed not in self.players:
            likely = offering.likely_aims(action, self.actor, self.is_friendly)
            if len(likely) == 1:
                self.players[aimed] = likely

    def _only_heals(self) -> bool:
        ruleset = self.offering.ruleset
        called, health = called_by(ruleset, self.action), ruleset.screen.health
        return health.get("heal") in called and health.get("harm") not in called

    def choices(self) -> list[RoleChoice]:
        return [
            RoleChoice(role, [thing.id for thing in self.players.get(role, ())], self._candidates(role))
            for role in self.action.roles
        ]

    def _candidates(self, role: str) -> list[Candidate]:
        kind, is_first = self.action.type_of(role).sheet, role == self.action.roles[0]
        things = list(self.engine.world.all(kind))
        if kind == "creature":
            things.sort(key=lambda creature: creature is self.actor and not is_first)
            candidates = [self._creature(creature, is_first) for creature in things]
            candidates += self._groups(is_first)
        elif kind == "item" and is_first:
            candidates = [_alone(item, not self.offering.suits(self.action, item)) for item in things]
        else:
            own = [item for item in things if self.actor and item.values.get("owner") is self.actor]
            candidates = [_alone(thing, False) for thing in own or things]
        return sorted(candidates, key=lambda candidate: candidate.is_unlikely)

    def _creature(self, creature: Thing, is_first: bool) -> Candidate:
        field = self.offering.ruleset.screen.health.get("field")
        health = figure_of(self.engine, creature, field) if field and not is_first else None
        return Candidate([creature.id], identity_of(creature), False, self._is_unlikely(creature, is_first), health)

    def _groups(self, is_first: bool) -> list[Candidate]:
        """Return each side of several who are standing, and each kind of creature of which it has several."""
        groups = []
        for side in self.engine.world.all("side"):
            standing = self.offering.standing(members_of(side))
            if len(members_of(side)) < 2 or not standing:
                continue
            is_unlikely = self._is_unlikely(standing[0], is_first)
            groups.append(Candidate([side.id], identity_of(side), True, is_unlikely))
            for kind in dict.fromkeys(kind_of(member) for member in standing):
                alike = [member.id for member in standing if kind_of(member) == kind]
                if 1 < len(alike) < len(standing):
                    groups.append(Candidate(alike, {**identity_of(side), "name": kind}, True, is_unlikely))
        return groups

    def _is_unlikely(self, creature: Thing, is_first: bool) -> bool:
        if self.is_friendly and self.tests_of_need and not is_first:
            question = self.engine.rules.question
            return not any(question(test)(self.actor or creature, creature) for test in self.tests_of_need)
        if is_first or self.actor is None:
            return bool(self.engine.is_out(creature))
        is_friend = side_of(creature) is side_of(self.actor)
        if self.is_friendly:
            return not is_friend or creature is self.actor
        return bool(self.engine.is_out(creature)) or (is_friend and bool(self.offering.foes_of(self.actor)))


def _alone(thing: Thing, is_unlikely: bool) -> Candidate:
    return Candidate([thing.id], identity_of(thing), False, is_unlikely)

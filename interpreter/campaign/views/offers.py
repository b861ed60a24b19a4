"""What can be done now, and by whom."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...expressions.types import INTEGER, NUMBER, Value
from ...messages import Error, Refused
from ...play.descriptions import Identity, identity_of
from ...play.world import items_of, members_of, side_of
from ...ruleset.check.screens import subject_of
from ...ruleset.model.records import Action
from ...ruleset.model.walks import aimed_role, asked_for
from ...runtime.state import Thing
from ..commands.definitions import Id, TakeAction
from ..parties import likely_party
from ..session import Session
from .dry_run import objection_to

MOST_TRIED, MOST_ITEMS, MOST_FRIENDS = 3, 4, 12


class Offer(NamedTuple):
    """An action, and why the rules would refuse it just now, if they would."""

    action: Action
    who: Identity | None
    """Who plays its first role, unless its form is to ask."""
    refusal: Refused | None


class Offering:
    """Works out the offers of one moment."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.engine = session.engine
        self.world = session.engine.world
        self.ruleset = session.ruleset
        self._refusals: dict[tuple[str, Thing], Refused | None] = {}

    def standing(self, things: Sequence[Thing]) -> list[Thing]:
        return [thing for thing in things if not self.engine.is_out(thing)]

    def foes_of(self, thing: Thing) -> list[Thing]:
        fighters = filter(self.world.takes_part, self.standing(self.world.all("creature")))
        return [other for other in fighters if side_of(other) is not side_of(thing)]

    def _friends_of(self, thing: Thing) -> list[Thing]:
        return [member for member in members_of(side_of(thing)) if member is not thing]

    def likely_aims(self, action: Action, taker: Thing, is_friendly: bool) -> list[Thing]:
        """Return the friends for whom an action is allowed; or the foes that the taker's sheet names, or else all."""
        if is_friendly:
            friends = self._friends_of(taker)[:MOST_FRIENDS]
            return [friend for friend in friends if not objection_to(self.session, _aimed(action, taker, friend))]
        foes = self.foes_of(taker)
        fields = self.ruleset.sheets[taker.kind].fields.values()
        named_for_a_while = [taker.values.get(field.name) for field in fields if field.until]
        return [foe for foe in foes if foe in named_for_a_while] or foes

    def offers(self, who: Thing | None) -> list[Offer]:
        """Return the offers to a creature, a side or an item; or, with nobody chosen, to the table."""
        return [offer for action in self.actions for offer in self._offers(action, who)]

    @cached_property
    def actions(self) -> list[Action]:
        """The actions that the game lists and those of its house rules; if it lists none, all that it has."""
        listed = self.ruleset.screen.offers
        unlisted = [self.ruleset.action(name) for name in self.ruleset.offered() if name not in listed]
        others = [action for action in unlisted if action.origin.house or not listed]
        in_season = [action for action in others if self.world.fight or not action.phase]
        return [*(self.ruleset.action(name) for name in listed), *in_season]

    def _offers(self, action: Action, who: Thing | None) -> Iterator[Offer]:
        subject = subject_of(action)
        takers = [taker for taker in self._takers(subject, who) if self.suits(action, taker)]
        names_each_item = action.name in self.ruleset.screen.offers or (who is not None and who.kind == "item")
        if subject == "item" and names_each_item:
            yield from (Offer(action, identity_of(item), self.refusal(action, item)) for item in takers[:MOST_ITEMS])
        elif takers:
            is_theirs = who is not None and subject in ("creature", who.kind)
            yield Offer(action, identity_of(who) if who and is_theirs else None, self._refusal_of_all(action, takers))
        elif who is None and subject == "creature" and not self.world.fight:
            yield from self._offer_to_the_fallen(action)

    def _offer_to_the_fallen(self, action: Action) -> Iterator[Offer]:
        """Yield an offer to the first who is out and could take an action that nobody standing would."""
        fallen = [creature for creature in self.world.all("creature") if self.engine.is_out(creature)]
        for creature in [creature for creature in fallen if self.suits(action, creature)][:MOST_FRIENDS]:
            if not self.refusal(action, creature):
                yield Offer(action, identity_of(creature), None)
                return

    def _takers(self, kind: str, who: Thing | None) -> list[Thing]:
        """Return the things of a kind that might take an action for someone who was chosen, or for the table."""
        fight = self.world.fight
        if kind == "scene":
            return [self.world.scene] if who is None or fight else []
        if who and who.kind == kind:
            return [who]
        if who is None and fight:
            creatures = self.standing(fight.go.members if fight.go else self.world.all("creature"))
            sides = list(dict.fromkeys(side_of(creature) for creature in creatures))
            return {"creature": creatures, "side": sides}.get(kind, [])
        chosen = who or likely_party(self.engine)
        if chosen is None:
            return []
        holders = [chosen, *self.standing(members_of(chosen))] if chosen.kind == "side" else [chosen]
        if kind == "item":
            return [item for holder in holders for item in items_of(holder)]
        return [holder for holder in holders if holder.kind == kind]

    def suits(self, action: Action, thing: Thing) -> bool:
        """Return whether a thing passes the game's test for being offered an action. A test that fails bars nobody."""
        test = self.ruleset.screen.offers.get(action.name)
        try:
            return test is None or bool(self.engine.rules.about(thing, test))
        except Error:
            return True

    def _refusal_of_all(self, action: Action, takers: Sequence[Thing]) -> Refused | None:
        """Return the first taker's refusal, if the first few are all refused. Those who are due to act come first."""
        if len(takers) > MOST_TRIED and self.world.fight:
            have_acted = {creature for creature, _ in self.world.fight.acted}
            takers = sorted(takers, key=lambda taker: taker in have_acted)
        first = self.refusal(action, takers[0])
        return first if first and all(self.refusal(action, taker) for taker in takers[1:MOST_TRIED]) else None

    def _aims_to_try(self, action: Action, taker: Thing) -> list[Thing]:
        """Return a foe; and a friend too, unless the game's tactics use the action only on foes."""
        if aimed_role(action) in ("", *action.roles[:1]) or taker.kind != "creature":
            return []
        foes = self.foes_of(taker)[:1]
        if foes and {tactic.target for tactic in self.ruleset.tactics_for(action.name)} == {"foes"}:
            return foes
        fallen_first = sorted(self._friends_of(taker), key=self.engine.is_out, reverse=True)
        return foes + fallen_first[:1]

    def refusal(self, action: Action, taker: Thing) -> Refused | None:
        """Return an action's refusal, if it is refused on each of those whom it is tried on."""
        if (action.name, taker) not in self._refusals:
            self._refusals[action.name, taker] = self._try_out(action, taker)
        return self._refusals[action.name, taker]

    def _try_out(self, action: Action, taker: Thing) -> Refused | None:
        aims: Sequence[Thing | None] = self._aims_to_try(action, taker) or (None,)
        refusals = []
        for numbers in _stand_ins(action):
            for aim in aims:
                objection = objection_to(self.session, _aimed(action, taker, aim, numbers))
                if not isinstance(objection, Refused):
                    return None
                refusals.append(objection)
        return refusals[0]


def _aimed(action: Action, taker: Thing, aim: Thing | None, inputs: dict[str, Value] | None = None) -> TakeAction:
    cast: dict[str, tuple[Id, ...]] = {action.roles[0]: (taker.id,)} if action.roles else {}
    if aim:
        cast[aimed_role(action)] = (aim.id,)
    return TakeAction(action.name, cast, inputs or {})


def _stand_ins(action: Action) -> list[dict[str, Value]]:
    """Return small and large values for the numbers that a form will ask for, without which no refusal is reached."""
    numbers = [input_ for input_ in asked_for(action) if input_.type in (INTEGER, NUMBER)]
    small = {input_.name: 1 if input_.low is None else input_.low for input_ in numbers}
    large = {input_.name: 100 if input_.high is None else input_.high for input_ in numbers}
    return [small, large] if numbers else [{}]

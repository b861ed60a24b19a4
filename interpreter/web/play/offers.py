"""What can be done now, and by whom."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...campaign.prompt.roles import players_side
from ...campaign.session import Session
from ...expressions.types import INTEGER, NUMBER
from ...messages import Error, Refused
from ...play.fights import Fighting
from ...play.world import Group, held_by
from ...ruleset.check.screens import subject_of
from ...ruleset.model.records import Action
from ...ruleset.model.walks import aimed_role
from ...runtime.state import Thing
from .dry_run import in_campaign, up_to_the_dice

MOST_TRIED, MOST_ITEMS, MOST_FRIENDS = 3, 4, 12


class Offer(NamedTuple):
    action: Action
    who: Thing | None
    """Who plays its first role, unless its form is to ask."""
    refusal: Refused | None


class Offering:
    def __init__(self, session: Session) -> None:
        self.session, self.engine, self.world = session, session.engine, session.engine.world
        self.ruleset = session.program.ruleset

    def standing(self, things: Sequence[Thing]) -> list[Thing]:
        return [each for each in things if not self.engine.is_out(each)]

    def foes_of(self, thing: Thing) -> list[Thing]:
        side = thing.values.get("side", thing)
        return [each for each in self.standing(self.world.all("creature")) if each.values["side"] is not side]

    def likely_aims(self, action: Action, taker: Thing, is_friendly: bool) -> list[Thing]:
        """The foes that their sheet names for a while, or else all; or the friends for whom it would not be refused."""
        if not is_friendly:
            fields, foes = self.ruleset.sheets[taker.kind].fields.values(), self.foes_of(taker)
            named = [taker.values.get(each.name) for each in fields if each.until]
            return [each for each in foes if each in named] or foes
        words = ["do", action.name, f"{action.roles[0]}=#{taker.id}"]
        friends = [each for each in taker.values.get("side", taker).values["members"] if each is not taker]
        tried = ((each, [*words, f"{aimed_role(action)}=#{each.id}"]) for each in friends[:MOST_FRIENDS])
        return [each for each, line in tried if not up_to_the_dice(in_campaign(self.session, line)).error]

    def yet_to_act(self) -> list[Thing]:
        """Those whose go it is, and who still have something to do in this phase."""
        if not ((fight := self.world.fight) and fight.go):
            return []
        fighting, rules = Fighting(self.engine), self.engine.rules
        phase = fighting.phases[fighting.places.get(fight.phase, 0)]
        tactics = [
            each for each in self.ruleset.tactics.values() if self.ruleset.action(each.action).phase == phase.name
        ]
        again = [rules.question(each.questions["while"]) for each in tactics if "while" in each.questions]
        return [
            each
            for each in fight.go.members
            if fighting.is_busy(phase, Group([each]))
            and ((each, phase.name) not in fight.acted or (fight.go.members[1:] and any(test(each) for test in again)))
        ]

    def next_to_act(self) -> Thing | None:
        go = self.world.fight and self.world.fight.go
        return next(iter(self.yet_to_act() or (go.members[:1] if go and not go.members[1:] else ())), None)

    def offers(self, who: Thing | None) -> list[Offer]:
        """To a creature, side or item; or, with nobody chosen, to the table."""
        return [offer for action in self.actions() for offer in self._offers(action, who)]

    def actions(self) -> list[Action]:
        """Those that the game lists and those of its house rules; if it lists none, all that it has."""
        listed, actions = self.ruleset.screen.offers, map(self.ruleset.action, self.ruleset.offered())
        others = [each for each in actions if each.name not in listed and (each.origin.house or not listed)]
        return [*map(self.ruleset.action, listed), *(each for each in others if self.world.fight or not each.phase)]

    def _offers(self, action: Action, who: Thing | None) -> Iterator[Offer]:
        takers = [each for each in self._takers(subject_of(action), who) if self.suits(action, each)]
        if subject_of(action) == "item":
            is_named = action.name in self.ruleset.screen.offers or (who and who.kind == "item")
            yield from (Offer(action, each, self._refusal(action, each)) for each in takers[:MOST_ITEMS] if is_named)
            if is_named:
                return
        if takers:
            due = set(self.yet_to_act() if takers[MOST_TRIED:] else ())
            takers.sort(key=lambda each: each not in due)
            refusals = (self._refusal(action, each) for each in takers[:MOST_TRIED])
            first = next(refusals)
            is_theirs = who and subject_of(action) in ("creature", who.kind)
            yield Offer(action, who if is_theirs else None, first if first and all(refusals) else None)
        elif who is None and not self.world.fight and subject_of(action) == "creature":
            fallen = [
                each for each in self.world.all("creature") if self.engine.is_out(each) and self.suits(action, each)
            ]
            able = (each for each in fallen[:MOST_FRIENDS] if not self._refusal(action, each))
            yield from (Offer(action, each, None) for each in islice(able, 1))

    def _takers(self, kind: str, who: Thing | None) -> list[Thing]:
        if kind == "scene":
            return [self.world.scene] if who is None or self.world.fight else []
        if who and who.kind == kind:
            return [who]
        if who is None and self.world.fight:
            go = self.world.fight.go
            creatures = self.standing(go.members if go else self.world.all("creature"))
            return {"creature": creatures, "side": [*dict.fromkeys(c.values["side"] for c in creatures)]}.get(kind, [])
        holders = [who] if who else players_side(self.engine)
        holders += self.standing([each for side in holders for each in side.values.get("members", ())])
        if kind == "item":
            holders = [each for holder in holders for each in held_by(holder)]
        return [each for each in holders if each.kind == kind]

    def suits(self, action: Action, thing: Thing) -> bool:
        test = self.ruleset.screen.offers.get(action.name)
        with suppress(Error):
            return test is None or bool(self.engine.rules.about(thing, test))
        return True

    def _refusal(self, action: Action, taker: Thing) -> Refused | None:
        """It is tried on a foe and on a friend, since only the referee knows whom it is for."""
        words = ["do", action.name, *(f"{role}=#{taker.id}" for role in action.roles[:1])]
        aims: list[list[str]] = [[]]
        if (aimed := aimed_role(action)) and aimed != action.roles[0] and taker.kind == "creature":
            friends = [each for each in taker.values["side"].values["members"] if each is not taker]
            friends.sort(key=self.engine.is_out, reverse=True)
            aims = [[f"{aimed}=#{each.id}"] for each in (*self.foes_of(taker)[:1], *friends[:1])] or aims
        lines = (words + aim + numbers for numbers in _stand_ins(action) for aim in aims)
        errors = (up_to_the_dice(in_campaign(self.session, line)).error for line in lines)
        first = next(errors)
        return first if isinstance(first, Refused) and all(isinstance(each, Refused) for each in errors) else None


def _stand_ins(action: Action) -> list[list[str]]:
    """Small and large values for the numbers that its form will ask for, without which no refusal is reached."""
    asked = [each for each in action.inputs if each.required and not each.source and each.type in (INTEGER, NUMBER)]
    small = [f"{each.name}={1 if each.low is None else each.low}" for each in asked]
    large = [f"{each.name}={100 if each.high is None else each.high}" for each in asked]
    return [small, large] if asked else [[]]

"""Who goes before whom."""

from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from ..messages import M
from ..runtime.run import Routine
from ..runtime.state import Thing
from .engine import Engine
from .rules import VARIES, Memo
from .world import Group

AGAIN = M("A tie: they roll again.")
BY_TOTAL = attrgetter("total")


def _tiers(groups: Sequence[Group], rank: Callable[[Group], Any]) -> list[list[Group]]:
    """Return some groups in lists of equal rank, highest first."""
    tiers: dict[Any, list[Group]] = {}
    for group in groups:
        tiers.setdefault(rank(group), []).append(group)
    return [*map(tiers.__getitem__, sorted(tiers, reverse=True))]


class Ordering:
    """Rolls for the order of a fight, settles its ties, and lines up each round's goes."""

    def __init__(self, engine: Engine) -> None:
        assert engine.rules.ruleset.fight
        self.engine = engine
        self.world = engine.world
        self.run = engine.run
        self.rules = order = engine.rules.ruleset.fight.order
        self.by_side = order.of == "sides"
        self.each_round = order.each == "round"
        rules = engine.rules
        self.asks: dict[str, Callable[..., Any]] = {}
        """The order's questions, less those that never make a difference."""
        for name, rule in order.questions.items():
            answer = rules.answer(rule)
            usual = name == "where"  # Without rules, everyone has a go, and nobody is first, last or following.
            if answer is VARIES or bool(answer) != usual:
                self.asks[name] = rules.question(rule)
        self.where = self.asks.get("where") if self.by_side else None
        self.follows = None if self.by_side else self.asks.get("follows")
        self.everyone: list[tuple[Thing, Group]] = []
        """Each side or creature, and the go that is theirs round after round."""
        self.rollers = Memo(self._roller)
        self.totals: Mapping[Thing, Any] = {}
        self.ties = [
            (name, kind, rules.question(rule) if rule else None)
            for name, kind, rule in order.ties
            if not rule or rules.answer(rule) is VARIES
        ]
        """The ways to settle a tie, in order. One that has no question is to roll again."""

    def rolled(self, totals: Mapping[Thing, Any]) -> list[Group]:
        """Return a new order. `totals` stand in for the rolls of some creatures or sides.

        Those who are out, or who follow another, do not roll, and nobody rolls against nobody.
        """
        self.totals = totals
        follows = self.follows
        are_out = self.engine.are_out
        rolling: list[Group] = []
        idle: list[Group] = []
        for whose, group in self._chosen() if self.where else (self.everyone or self._everyone()):
            group.total = None
            if (are_out(group.members) and whose not in totals) or (follows and follows(whose)):
                idle.append(group)
            else:
                rolling.append(group)
        if totals:
            self._take_totals(rolling)
        order = self._ranked(rolling) if len(rolling) > 1 else rolling
        order += idle
        return self._behind_their_leaders(order, idle) if follows else order

    def _behind_their_leaders(self, order: list[Group], idle: Sequence[Group]) -> list[Group]:
        for group in idle:
            if leader := self.leader(group.members[0]):
                order.remove(group)
                place = next((at + 1 for at, other in enumerate(order) if leader in other.members), len(order))
                order.insert(place, group)
        return order

    def _everyone(self) -> list[tuple[Thing, Group]]:
        """Find `everyone` afresh, and return it."""
        things = filter(self.world.takes_part, self.world.all("side" if self.by_side else "creature"))
        goes = [(whose, Group([*whose.values.get("members", ())] if self.by_side else [whose])) for whose in things]
        self.everyone = [(whose, go) for whose, go in goes if go.members]
        return self.everyone

    def _chosen(self) -> list[tuple[Thing, Group]]:
        """Return each side, with a go for those of its members who pass the order's `where`."""
        goes = [(side, Group([*filter(self.where, go.members)])) for side, go in self._everyone()]
        return [(side, go) for side, go in goes if go.members]

    def _take_totals(self, groups: Sequence[Group]) -> None:
        for group in groups:
            group.total = self.totals.get(self._named(group))
        unused = [str(whose) for whose in self.totals.keys() - {*map(self._named, groups)}]
        if unused:
            self.engine.tell(M("Not rolling for the order, so the total is not used: {names}.", names=sorted(unused)))

    def _roller(self, member: Thing) -> tuple[Routine, Thing]:
        """Return the compiled roll for a creature's place, and who makes it: the creature or its side."""
        roller = member.values["side"] if self.by_side else member
        program = self.engine.rules.program
        return program.routine(self.rules.roll, program.players((roller,))), roller

    def roll(self, group: Group) -> Any:
        routine, roller = self.rollers[group.members[0]]
        _, total = routine(self.run, roller)
        if self.world.pending:
            self.engine.settle()
        return total

    def _named(self, group: Group) -> Thing:
        """Return whose total a group takes: a creature's own, if it has one, or else its side's."""
        return group.members[0] if group.members[0] in self.totals else group.members[0].values["side"]

    def _ranked(self, groups: list[Group]) -> list[Group]:
        """Roll for the groups that have no total yet, and return them all in order, with ties settled."""
        totals = set()
        for group in groups:
            if group.total is None:
                group.total = self.roll(group)
            totals.add(group.total)
        if len(totals) == len(groups):
            groups.sort(key=BY_TOTAL, reverse=True)
            return groups
        return self._each_untied(_tiers(groups, BY_TOTAL), 0) if len(totals) > 1 else self._untied(groups)

    def _each_untied(self, tiers: list[list[Group]], start: int) -> list[Group]:
        return [group for tier in tiers for group in (self._untied(tier, start) if tier[1:] else tier)]

    def _untied(self, groups: list[Group], start: int = 0) -> list[Group]:
        """Return some tied groups in order, by the ways to settle a tie from the one at `start` on."""
        if self.totals:
            named = {*map(self._named, groups)}
            if len(named) == 1 and named <= self.totals.keys():
                return groups  # One total for a whole side is no tie.
        for place, (name, kind, ask) in enumerate(self.ties[start:], start):
            if ask is None:
                self.engine.tell(AGAIN)
                return self._rerolled(groups)
            if kind == "highest":
                parts = _tiers(groups, lambda group: max(map(ask, group.members)))  # noqa: B023
            else:
                parts = self._favoured(groups, place, name)
            if len(parts) > 1:
                return self._each_untied(parts, place + 1)
        return groups

    def _rerolled(self, groups: list[Group]) -> list[Group]:
        """Return some tied groups in the order of new rolls."""
        tiers = _tiers(groups, self.roll)
        while len(tiers) == 1:  # All of them may tie again and again, so this is no recursion.
            self.engine.run.spend(100)
            tiers = _tiers(groups, self.roll)
        order = []
        for tier in tiers:
            order += self._rerolled(tier) if tier[1:] else tier
        return order

    def _favoured(self, groups: list[Group], place: int, name: str) -> list[list[Group]]:
        """Return tied groups as tiers, by the way to settle a tie that is at `place`.

        Those whom it favours step out of their groups and go first, unless every group has some.
        """
        engine = self.engine
        _, _, ask = self.ties[place]
        assert ask
        chosen = [[*filterfalse(engine.is_out, filter(ask, group.members))] for group in groups]
        if all(chosen) or not any(chosen):
            return [groups]
        if engine.traced:
            engine.tell(M("A tie: {rule} first.", rule=engine.rules.program.glossary.text(name)))
        ahead = []
        behind = []
        for group, members in zip(groups, chosen, strict=True):
            rest = Group([member for member in group.members if member not in members], group.total)
            if not members:
                behind.append(rest)
            elif all(map(engine.is_out, rest.members)):
                ahead.append(group)
            else:
                ahead.append(Group(members, group.total, for_side=False))
                behind.append(rest)
        return [ahead, behind]

    def lined_up(self, order: Sequence[Group]) -> list[Group]:
        """Return this round's goes: the order, with those who go first or last moved, and followers beside leaders."""
        asks = self.asks
        goes = list(order)
        if "where" in asks and not (self.by_side and self.each_round):
            goes = []
            for go in order:
                if members := list(filter(asks["where"], go.members)):
                    goes.append(Group(members, go.total, go.for_side))
        if "follows" in asks:
            goes = self._with_followers(goes)
        for name in ("first", "last"):
            ask = asks.get(name)
            if ask and any(map(ask, self.world.all("creature"))):
                goes.sort(key=lambda group: any(map(ask, group.members)) == (name == "last"))
        return goes

    def _with_followers(self, goes: list[Group]) -> list[Group]:
        """Return copies of some goes, in which each follower has moved to its leader's."""
        goes = [Group(list(go.members), go.total, go.for_side) for go in goes]
        places = {member: group for group in goes for member in group.members}
        for member, group in list(places.items()):
            leader = self.leader(member)
            if leader and leader in places and places[leader] is not group:
                group.members.remove(member)
                places[leader].members.append(member)
                places[member] = places[leader]
        return [group for group in goes if group.members]

    def leader(self, creature: Thing) -> Thing | None:
        return self.asks["follows"](creature) if "follows" in self.asks else None

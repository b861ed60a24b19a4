"""Who goes before whom."""

from collections.abc import Mapping, Sequence
from itertools import filterfalse, groupby
from operator import attrgetter
from typing import Any

from ..messages import M
from ..runtime.state import Thing
from .engine import Engine
from .rules import VARIES
from .world import Group

AGAIN = M("A tie: they roll again.")
BY_TOTAL = attrgetter("total")


class Ordering:
    def __init__(self, engine: Engine) -> None:
        assert engine.rules.ruleset.fight
        self.engine = engine
        self.rules = order = engine.rules.ruleset.fight.order
        self.by_side = order.of == "sides"
        rules = engine.rules
        self.asks = {
            name: rules.question(rule)
            for name, rule in order.questions.items()
            if (answer := rules.answer(rule)) is VARIES or bool(answer) != (name == "where")
        }
        """Less those that never make a difference."""
        self.routines = rules.routines(order.roll)
        self.totals: Mapping[Thing, Any] = {}
        self.ties = [
            (name, kind, rule and rules.question(rule))
            for name, kind, rule in order.ties
            if not rule or rules.answer(rule) is VARIES
        ]

    def rolled(self, totals: Mapping[Thing, Any]) -> list[Group]:
        """A new order. Those who are out, or who follow another, do not roll, and nobody rolls against nobody.

        `totals` stand in for the rolls of some creatures or sides.
        """
        self.totals = totals
        world, is_out, where = self.engine.world, self.engine.is_out, self.asks.get("where")
        rolling: list[Group] = []
        idle: list[Group] = []
        for each in world.all("side" if self.by_side else "creature"):
            if members := list(filter(where, each.values.get("members", ()))) if self.by_side else [each]:
                is_idle = (all(map(is_out, members)) and each not in totals) or (not self.by_side and self.leader(each))
                (idle if is_idle else rolling).append(Group(members))
        for group in rolling if totals else ():
            group.total = totals.get(self._named(group))
        if totals and (unused := [str(each) for each in totals.keys() - {*map(self._named, rolling)}]):
            self.engine.tell(M("Not rolling for the order, so the total is not used: {names}.", names=sorted(unused)))
        order = (self._ranked(rolling) if len(rolling) > 1 else rolling) + idle
        for group in idle if "follows" in self.asks and not self.by_side else ():
            if leader := self.leader(group.members[0]):
                order.remove(group)
                order.insert(
                    next((at + 1 for at, each in enumerate(order) if leader in each.members), len(order)), group
                )
        return order

    def roll(self, group: Group) -> Any:
        cast = (group.members[0].values["side"] if self.by_side else group.members[0],)
        return self.engine.perform(self.routines[cast], *cast)[1]

    def _named(self, group: Group) -> Thing:
        """Whose total a group takes: a creature's own, if it has one, or else its side's."""
        return group.members[0] if group.members[0] in self.totals else group.members[0].values["side"]

    def _ranked(self, groups: list[Group]) -> list[Group]:
        totals = set()
        for group in groups:
            if group.total is None:
                group.total = self.roll(group)
            totals.add(group.total)
        groups.sort(key=BY_TOTAL, reverse=True)
        if len(totals) == len(groups):
            return groups
        tiers = [list(tier) for _, tier in groupby(groups, BY_TOTAL)]
        return [group for tier in tiers for group in (self._untied(tier) if len(tier) > 1 else tier)]

    def _untied(self, groups: list[Group], start: int = 0) -> list[Group]:
        if self.totals and len(named := {*map(self._named, groups)}) == 1 and named <= self.totals.keys():
            return groups  # One total for a whole side is no tie.
        for place, (name, kind, ask) in enumerate(self.ties[start:], start):
            if ask is None:
                self.engine.tell(AGAIN)
                return self._rerolled(groups)
            if kind == "highest":
                tiers: dict[Any, list[Group]] = {}
                for group in groups:
                    tiers.setdefault(max([ask(each) for each in group.members]), []).append(group)
                parts = [tiers[value] for value in sorted(tiers, reverse=True)]
            else:
                parts = self._favoured(groups, place, name)
            if len(parts) > 1:
                return [each for part in parts for each in (self._untied(part, place + 1) if len(part) > 1 else part)]
        return groups

    def _rerolled(self, groups: list[Group]) -> list[Group]:
        """A loop, not recursion, for as long as all of them tie again."""
        while len({*(totals := [self.roll(group) for group in groups])}) == 1:
            self.engine.run.spend(100)
        pairs = list(zip(totals, groups, strict=True))
        tiers = [[group for each, group in pairs if each == total] for total in sorted({*totals}, reverse=True)]
        return [group for tier in tiers for group in (self._rerolled(tier) if len(tier) > 1 else tier)]

    def _favoured(self, groups: list[Group], place: int, name: str) -> list[list[Group]]:
        """Those whom a tie favours step out of their groups and go first, unless every group has some."""
        engine, ask = self.engine, self.ties[place][2]
        assert ask
        chosen = [[*filterfalse(engine.is_out, filter(ask, group.members))] for group in groups]
        if all(chosen) or not any(chosen):
            return [groups]
        engine.tell(M("A tie: {rule} first.", rule=engine.rules.program.glossary.text(name)))
        ahead, behind = [], []
        for group, members in zip(groups, chosen, strict=True):
            rest = Group([each for each in group.members if each not in members], group.total)
            whole = bool(members) and all(map(engine.is_out, rest.members))
            ahead += [group] if whole else [Group(members, group.total, False)] * bool(members)
            behind += [rest] * (not whole)
        return [ahead, behind]

    def lined_up(self, order: Sequence[Group]) -> list[Group]:
        """This round's goes: the order, with those who go first or last moved, and followers beside their leaders."""
        asks, goes = self.asks, list(order)
        if not asks:
            return goes
        if "where" in asks and not (self.by_side and self.rules.each == "round"):
            goes = [
                Group(members, each.total, each.for_side)
                for each in goes
                if (members := list(filter(asks["where"], each.members)))
            ]
        if "follows" in asks:
            goes = self._with_followers(goes)
        for name in ("first", "last"):
            if ask := asks.get(name):
                goes.sort(key=lambda group: any(map(ask, group.members)) == (name == "last"))
        return goes

    def _with_followers(self, goes: list[Group]) -> list[Group]:
        goes = [Group(list(each.members), each.total, each.for_side) for each in goes]
        places = {member: group for group in goes for member in group.members}
        for member, group in list(places.items()):
            if (leader := self.leader(member)) and leader in places and places[leader] is not group:
                group.members.remove(member)
                places[leader].members.append(member)
                places[member] = places[leader]
        return [group for group in goes if group.members]

    def leader(self, creature: Thing) -> Thing | None:
        return self.asks["follows"](creature) if "follows" in self.asks else None

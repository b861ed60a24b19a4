"""What a referee does to the goes of a round that is under way: reaching one, and adding, removing and moving them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..messages import BadCall, M, Refused
from ..ruleset.model.records import Action
from ..runtime.state import Thing
from .engine import Engine
from .fights import Fighting
from .rules import Phase
from .world import Group, listed


class Lineup:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.fighting = fighting = Fighting(engine)
        self.fight, self.ordering, self.places = fighting.fight, fighting.ordering, fighting.places

    def reach(self, action: Action, actors: Sequence[Thing]) -> None:
        """Moves on to the phase and the go that an action needs, if that is the very next and no dice lie between."""
        fight, engine, opening = self.fight, self.engine, self.engine.rules.opening
        if opening and action.phase == opening.name:
            if fight.ordered:
                raise Refused(M("That belongs at the start of the round, before the order is rolled."))
            return
        if not fight.ordered:
            raise Refused(M("The order comes first: `next` rolls it."))
        goes = [go for go in (fight.go, *fight.waiting) if go and not all(map(engine.is_out, go.members))][:2]
        if (go := next((each for each in goes if not set(actors).isdisjoint(each.members)), None)) is None:
            raise Refused(M("It is not their go. `next` moves on."))
        place = self.places[action.phase]
        if self.places.get(fight.phase if go is fight.go else go.paused_in or "", -1) > place:
            if self.fighting.is_busy(self.fighting.phases[place], Group(list(actors))):
                raise Refused(M("The {phase} phase is over.", phase=engine.rules.program.glossary.text(action.phase)))
            place = self.places[fight.phase if go is fight.go else go.paused_in or ""]
        if go is fight.go and self.places.get(fight.phase) == place:
            return
        for message in list(self._losses(go, place, actors)):
            engine.tell(message)
        run, rolled, faces = engine.run, len(engine.run), engine.run.faces
        run.faces = None
        self.fighting.advance(lambda phase, group: group is None or (group is go and self.places[phase.name] == place))
        run.faces = faces
        if len(run) > rolled:
            raise Refused(M("Something is rolled before that. `next` moves on."))

    def _losses(self, go: Group, place: int, actors: Sequence[Thing]) -> Iterator[M]:
        """Who had something to do on the way to a phase of a go, and has not done it."""
        fight, phases = self.fight, self.fighting.phases
        now = self.places.get(fight.phase, 0)
        stretches = [(go, phases[now if go is fight.go else self.places.get(go.paused_in or "", 0) : place])]
        if fight.go and go is not fight.go:
            stretches.insert(0, (fight.go, phases[now:]))
        for group, skipped in stretches:
            for phase in skipped:
                if not (names := listed(each for each in self._yet_to_act(group, phase) if each not in actors)):
                    continue
                if len(phases) == 1:
                    yield M("This ends the go of {names}, with no action taken.", names=names)
                else:
                    name = self.engine.rules.program.glossary.text(phase.name)
                    yield M("This skips the {phase} phase of {names}, with no action taken.", phase=name, names=names)

    def _yet_to_act(self, go: Group, phase: Phase) -> list[Thing]:
        """A follower's action is taken to be its leader's to use."""
        acted = {each for each, name in self.fight.acted if name == phase.name}
        return [
            each
            for each in go.members
            if each not in acted
            and self.fighting.is_busy(phase, Group([each]))
            and self.ordering.leader(each) not in go.members
        ]

    def note_action(self, actor: Thing, phase: str) -> None:
        fight = self.fight
        if fight.go and actor in fight.go.members and (actor, phase) not in fight.acted:
            fight.acted.append((actor, phase))

    def bring_forward(self, creatures: Collection[Thing]) -> None:
        """Those who have yet to go this round join the present go."""
        fight, wanted = self.fight, set(creatures)
        if fight.go is None or self.ordering.by_side:
            return
        early = [group for group in fight.waiting if group.members and group.members[0] in wanted]
        fight.waiting = [group for group in fight.waiting if group not in early]
        fight.go = Group([each for group in (fight.go, *early) for each in group.members], fight.go.total)
        if names := listed(each for group in early for each in group.members if not self.engine.is_out(each)):
            self.engine.tell(M("They go now, ahead of their place in the order: {names}.", names=names))
        for group in early:
            if group.paused_in is None:
                self.fighting.begin_go(group)

    def admit(self, creature: Thing, has_gone: bool = False) -> None:
        """A newcomer goes in this round, unless they or their side have had their go, or the game leaves them out."""
        fight, side, ordering = self.fight, creature.values["side"], self.ordering
        if not fight.order:
            return

        def is_theirs(group: Group) -> bool:
            return ordering.by_side and group.for_side and any(each.values["side"] is side for each in group.members)

        goes_now = fight.ordered and not has_gone and ordering.asks.get("where", bool)(creature)
        if not goes_now and ordering.rules.each == "round" and not has_gone:
            return
        total = None if ordering.by_side or ordering.leader(creature) else ordering.roll(Group([creature]))
        is_new = not any(map(is_theirs, fight.order))
        if fight.go and is_theirs(fight.go) and goes_now:
            fight.go = replace(fight.go, members=[*fight.go.members, creature])
        for goes in (fight.order, fight.waiting) if goes_now else (fight.order,):
            goes[:] = [replace(each, members=[*each.members, creature]) if is_theirs(each) else each for each in goes]
            slower = (at for at, each in enumerate(goes) if None not in (each.total, total) and each.total < total)
            if is_new:
                goes.insert(next(slower, len(goes)), Group([creature], total))

    def dismiss(self, creatures: Collection[Thing]) -> None:
        fight = self.fight
        for group in (*fight.order, *fight.waiting, *filter(None, [fight.go])):
            group.members = [each for each in group.members if each not in creatures]
        fight.order, fight.waiting = ([each for each in goes if each.members] for goes in (fight.order, fight.waiting))

    def regroup(self) -> None:
        """Whoever has come to follow another gives up the go that they were waiting for, and shares the leader's."""
        fight = self.fight
        for follower in [each for group in fight.waiting for each in group.members]:
            if (leader := self.ordering.leader(follower)) is None:
                continue
            own = next(group for group in fight.waiting if follower in group.members)
            if leader not in own.members:
                goes = [group and _shared(group, follower, leader) for group in (fight.go, *fight.waiting)]
                fight.go, fight.waiting = goes[0], [group for group in goes[1:] if group and group.members]

    def reorder(self, moved: Sequence[Collection[Thing]], anchor: Collection[Thing] = (), after: bool = False) -> None:
        """Puts the goes of some creatures first, or beside the go of others.

        The present go is put off if it is named, or is the round's first, and nobody has acted in it.
        """
        fight, engine, lasts = self.fight, self.engine, self.ordering.rules.each == "fight"
        anchor, *moved = ({self.ordering.leader(each) or each for each in some} for some in (anchor, *moved))
        if not (fight.order and (fight.ordered or lasts)):
            raise BadCall(M("The order comes first: `next` rolls it."))
        for creatures in (*moved, *filter(None, [anchor])):
            if not any(_has_any(group, creatures) for group in fight.order):
                raise BadCall(M("{names}: no place in this round's order", names=listed(creatures) or "-"))
        go, named = fight.go, {each for creatures in (*moved, anchor) for each in creatures}
        coming = [group for group in (go, *fight.waiting) if group]
        if any(
            _has_any(each, anchor) and any(_has_any(each, some) for some in moved) for each in (*coming, *fight.order)
        ):
            raise BadCall(M("those two share one go, so neither can come before the other"))
        yet_to_go = {each for group in coming for each in group.members}
        is_first = all(_has_any(group, yet_to_go) or all(map(engine.is_out, group.members)) for group in fight.order)
        yields = go and (_has_any(go, named) or is_first) and (engine.run.force or not fight.acted)
        order, goes = _placed(fight.order, moved, anchor, after), _placed(coming, moved, anchor, after)
        if go and not yields:
            goes = [go, *(group for group in goes if group is not go)]
        if goes == coming and fight.ordered:
            if order != fight.order and not lasts:
                raise Refused(M("It is too late in this round: someone whom that would move has acted."))
            engine.tell(
                M("That is the order already.") if order == fight.order else M("That holds from the next round.")
            )
        fight.order, fight.waiting = order, goes[go is not None :]
        if go and goes[0] is not go:
            fight.waiting = [replace(go, paused_in=fight.phase) if group is go else group for group in goes]
            fight.go = None
            self.fighting.advance(self.fighting.is_busy)


def _has_any(group: Group, creatures: Collection[Thing]) -> bool:
    return any(each in creatures for each in group.members)


def _shared(group: Group, follower: Thing, leader: Thing) -> Group:
    members = [each for each in group.members if each is not follower]
    return replace(group, members=[*members, follower] if leader in members else members)


def _placed(
    goes: Sequence[Group], moved: Sequence[Collection[Thing]], anchor: Collection[Thing], after: bool
) -> list[Group]:
    """With no anchor among the goes, the moved ones come first."""
    chosen = list(dict.fromkeys(group for creatures in moved for group in goes if _has_any(group, creatures)))
    rest = [group for group in goes if group not in chosen]
    places = [at + after for at, group in enumerate(rest) if _has_any(group, anchor)] or [0]
    place = places[-1 if after else 0]
    return [*rest[:place], *chosen, *rest[place:]]

"""Who plays a role unnamed, and which of its roles an action changes, so that none is taken on behalf of nobody."""

from collections.abc import Collection

from ...expressions.tree import FIRST_ROLE, SCENE, slots_read
from ...messages import fold
from ...play.engine import Engine
from ...ruleset.check.sheets import FOES, PARTY
from ...ruleset.model.records import Action, Ruleset
from ...ruleset.model.walks import all_steps
from ...ruleset.names.glossary import BUILT_IN
from ...runtime.state import Thing


def is_party(name: str) -> bool:
    return fold(name) in (PARTY, BUILT_IN[PARTY])


def sides_with_players(engine: Engine) -> list[Thing]:
    """By the game's test. A player who has gone over to the foes does not make them such a side."""
    test = engine.rules.ruleset.sheets["side"].ours
    sides = (side for side in engine.world.all("side") if side.values.get("members"))
    return [
        side
        for side in sides
        if test and engine.rules.about(side, test) and fold(str(side)) not in (FOES, BUILT_IN[FOES])
    ]


def players_side(engine: Engine, taken: Collection[Thing] = (), may_guess: bool = True) -> list[Thing]:
    """The side that the game says; else the one called the party, even if it is down; else the first that stands."""
    rules, find = engine.rules, engine.rules.program.glossary.find
    test = rules.ruleset.sheets["side"].ours
    everyone = [side for side in engine.world.all("side") if side.values.get("members") and side not in taken]
    ours = [side for side in sides_with_players(engine) if side not in taken]
    party = [side for side in ours or everyone if find(str(side), [PARTY]) or is_party(str(side))]
    if not may_guess:
        return party[:1] or ours * (len(ours) == 1)
    ours = ours or [side for side in everyone if test and rules.about(side, test)]
    return (party or ours or [side for side in everyone if not engine.are_out(side.values["members"])])[:1]


class RoleChanges:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.known: dict[str, dict[str, bool]] = {}

    def of(self, action: Action) -> dict[str, bool]:
        """For each role that may change: whether some change to it has no `when`.

        One that depends on the scene is book-keeping, such as counting attacks in a fight, and is left out.
        """
        if action.origin.path in self.known:
            return self.known[action.origin.path]
        roles, found = dict(enumerate(action.roles, FIRST_ROLE)), dict[str, bool]()
        for step in all_steps(action):
            changed = []
            if step.effect and step.effect.target and not (step.when and SCENE in slots_read(step.when.node)):
                changed = [(step.effect.target, step.when is None)]
            elif step.call:
                called = self.ruleset.action(step.call.action)
                changed = [(step.call.cast[called.roles.index(role)], sure) for role, sure in self.of(called).items()]
            for node, sure in changed:
                slots = slots_read(node)
                for slot in roles.keys() & (slots_read(step.each.node) if step.each and step.it in slots else slots):
                    found[roles[slot]] = sure or found.get(roles[slot], False)
        return self.known.setdefault(action.origin.path, found)

"""Finds the steps that are passed over for lack of a role, where that can change the answer."""

from collections.abc import Collection, Sequence

from ..expressions.tree import FIRST_ROLE, NONE, SCENE, Expr, slots_read
from ..ruleset.model.records import Action, Ruleset, Step
from ..ruleset.model.walks import all_steps, step_nodes


def _unplayed_slots(played: Sequence[bool]) -> set[int]:
    """Return the slots that nobody fills. `played` has a flag for the scene, and then one for each role."""
    slots = [SCENE, *range(FIRST_ROLE, FIRST_ROLE + len(played) - 1)]
    return {slot for slot, is_played in zip(slots, played, strict=True) if not is_played}


def missed_steps(action: Action, unplayed: Collection[int]) -> list[Step]:
    """Return the steps that need one of the `unplayed` slots, and that will be missed.

    Those are the ones that roll, that an outcome or a result depends on, or that a table's row is there to do. A step
    with `else` has said what to do instead.
    """
    formulas = [*(outcome.when for outcome in action.outcomes), *(result.value for result in action.results)]
    wanted = slots_read(*(formula.node for formula in formulas if formula))
    missed = []
    for step in reversed(all_steps(action)):
        matters = not wanted.isdisjoint({step.slot, *(dict(step.call.outputs).values() if step.call else ())})
        if not any(slot in unplayed for slot in step.needs):
            if matters:
                wanted.update(*map(slots_read, step_nodes(step)))
        elif step.otherwise:
            continue
        elif action.kind == "table" or step.verb == "roll" or (matters and (step.value or step.call)):
            missed.append(step)
    return missed[::-1]


def skipped_steps(ruleset: Ruleset, action: Action, played: Sequence[bool]) -> list[str]:
    """Return the paths of the missed steps of an action, and of the actions that it calls.

    `played` has a flag for the scene, and then one for each role.
    """
    calls = [(action.name, tuple(played))]
    paths: list[str] = []
    for name, roles in calls:  # The list grows as more calls are found.
        caller = ruleset.action(name)
        unplayed = _unplayed_slots(roles)
        paths += [step.origin.path for step in missed_steps(caller, unplayed)]
        for step in all_steps(caller):
            if step.call and unplayed.isdisjoint(step.needs):
                call = step.call.action, (roles[0], *(_is_played(node, unplayed) for node in step.call.cast))
                if call not in calls:
                    calls.append(call)
    return list(dict.fromkeys(paths))


def _is_played(player: Expr, unplayed: set[int]) -> bool:
    return player != NONE and unplayed.isdisjoint(slots_read(player))

"""Which of its roles an action changes, so that none is taken on behalf of nobody."""

from collections.abc import Iterator

from ...compiler.program import Program, kept_by_the_program
from ...expressions.tree import FIRST_ROLE, SCENE, Expr, slots_read
from ...ruleset.model.records import Action, Ruleset, Step
from ...ruleset.model.walks import all_steps


@kept_by_the_program
def role_changes_in(program: Program) -> "RoleChanges":
    return RoleChanges(program.ruleset)


class RoleChanges:
    """Works out, and remembers, what the actions of one game change."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.known: dict[str, dict[str, bool]] = {}

    def of(self, action: Action) -> dict[str, bool]:
        """Return each role that may change, with whether it surely does: some change to it has no `when`."""
        if action.origin.path not in self.known:
            roles = dict(enumerate(action.roles, FIRST_ROLE))
            found: dict[str, bool] = {}
            for step in all_steps(action):
                for changed, is_sure in self._changed_by(step):
                    slots = slots_read(changed)
                    if step.each and step.it in slots:
                        slots = slots_read(step.each.node)
                    for slot in roles.keys() & slots:
                        found[roles[slot]] = is_sure or found.get(roles[slot], False)
            self.known[action.origin.path] = found
        return self.known[action.origin.path]

    def _changed_by(self, step: Step) -> Iterator[tuple[Expr, bool]]:
        """Yield the expression of each thing that a step changes, and whether it surely does.

        A change that depends on the scene is book-keeping, such as counting attacks in a fight, and is left out.
        """
        depends_on_the_scene = step.when is not None and SCENE in slots_read(step.when.node)
        if step.effect and step.effect.target and not depends_on_the_scene:
            yield step.effect.target, step.when is None
        elif step.call:
            called = self.ruleset.action(step.call.action)
            for role, is_sure in self.of(called).items():
                yield step.call.cast[called.roles.index(role)], is_sure

"""Works out, from an action's rules alone, which parts of it cannot tell the players a secret.

A slot of the action's frame is tainted if a number that is not the party's may have gone into it: a foe's, the scene's,
or one that the referee gave. A flag or a choice is a circumstance that anyone at the table can see, and taints nothing.
No value is looked at, so what is shown does not depend on what the secrets are.
"""

from collections.abc import Collection, Iterator

from ...expressions.nodes import walk
from ...expressions.tree import FIRST_ROLE, Expr, FieldOf, Slot, Use, rolls, slots_read
from ...ruleset.model.records import Action, Input, Modifier, Ruleset, Step
from ...ruleset.model.walks import all_steps, step_nodes

CIRCUMSTANCES = ("flag", "choice")


class Taint:
    """The tainted slots of one action, for one way of casting it and of giving it inputs."""

    def __init__(
        self, ruleset: Ruleset, action: Action, own_roles: Collection[str], given: Collection[tuple[str, bool]]
    ):
        """Follow an action's steps. `given` has the name of each input that was given, and whether that is clean."""
        self.ruleset = ruleset
        self.action = action
        self.steps = {step.origin.path: step for step in all_steps(action)}
        role_slots = dict(enumerate(action.roles, FIRST_ROLE))
        self.own_slots = {slot for slot, role in role_slots.items() if role in own_roles}
        self.other_slots = role_slots.keys() - self.own_slots
        self.tainted: set[int] = set()
        self.secret: set[int] = set()
        """The slots that hang on a secret step or a table. Not even an outcome that reads them is shown."""
        is_given_clean = dict(given)
        for input_ in action.inputs:
            if not self._is_clean_input(input_, is_given_clean):
                self.tainted.add(input_.slot)
        for step in all_steps(action):
            self._follow(step)

    def _is_clean_input(self, input_: Input, is_given_clean: dict[str, bool]) -> bool:
        if input_.type.kind in CIRCUMSTANCES:
            return True
        if input_.name in is_given_clean:
            return is_given_clean[input_.name]
        return input_.source is None or self.is_clean(input_.source.node)

    def _follow(self, step: Step) -> None:
        """Taint the slots that a step fills, if it may read anything that is tainted."""
        # That dice were rolled is there to be seen, whatever it was that called for them.
        is_a_roll = step.verb == "roll" and step.value is not None and rolls(step.value.node)
        nodes = step_nodes(step._replace(when=None) if is_a_roll else step)
        if self._is_secret(step) or slots_read(*step_nodes(step)) & self.secret:
            self.secret.update(_slots_filled(step))
            self.tainted.update(_slots_filled(step))
        elif step.call or not all(self.is_clean(node) for node in nodes):
            are_dice_clean = is_a_roll and step.value is not None and self.is_clean(step.value.node)
            self.tainted.update([step.slot] if are_dice_clean else _slots_filled(step))

    def _is_secret(self, step: Step) -> bool:
        if step.secret or step.call is None:
            return step.secret
        called = self.ruleset.action(step.call.action)
        return called.kind == "table" or not Taint(self.ruleset, called, (), ()).shows_outcome

    @property
    def shows_outcome(self) -> bool:
        tests = [outcome.when.node for outcome in self.action.outcomes if outcome.when]
        return not self.action.secret and not slots_read(*tests) & self.secret

    def is_clean(self, node: Expr, but: int | None = None) -> bool:
        """Return whether an expression cannot read a number that is not the party's, leaving one slot aside."""
        reads_a_tainted_slot = (slots_read(node) - {but}) & self.tainted
        return not reads_a_tainted_slot and self._reads_only_own(node, self.own_slots, self.other_slots)

    def has_clean_dice(self, step: Step) -> bool:
        """Return whether the number of a step's dice, and their sides, can tell of nothing secret."""
        formulas = [formula for formula in (step.value, step.each, step.where) if formula]
        rolled = [modifier for modifier in step.modifiers if rolls(modifier.value.node)]
        formulas += [formula for modifier in rolled for formula in (modifier.value, modifier.when) if formula]
        return step.verb in ("roll", "reroll") and all(self.is_clean(formula.node) for formula in formulas)

    def passed_by(self, step: Step) -> set[tuple[str, bool]]:
        """Return the name of each input that a step gives to an action, and whether that is clean."""
        return {(name, self.is_clean(node)) for name, node in step.call.inputs} if step.call else set()

    def is_clean_modifier(self, modifier: Modifier, step: Step) -> bool:
        """Return whether a modifier is clean. One under `then` reads its own step, which the caller answers for."""
        formulas = [formula for formula in (modifier.value, modifier.when) if formula]
        return all(self.is_clean(formula.node, but=step.slot) for formula in formulas)

    def _reads_only_own(self, node: Expr, own: Collection[int], others: Collection[int]) -> bool:
        """Return whether each number that an expression reads is on the sheet in one of the `own` slots, or on an item.

        An item that is not the party's is reached only through `others`, or through a field that is not clean.
        """
        for part in walk(node):
            if not isinstance(part, FieldOf | Use) or self._type_of(part) in CIRCUMSTANCES:
                continue
            arguments = (part.owner,) if isinstance(part, FieldOf) else part.args
            own_arguments = [
                slot
                for slot, argument in enumerate(arguments, FIRST_ROLE)
                if _is_own(argument, part.sheet, own, others)
            ]
            if part.sheet and FIRST_ROLE not in own_arguments:
                return False
            if isinstance(part, Use):
                body = self.ruleset.rule(part.sheet, part.name).value.node
                other_arguments = set(range(FIRST_ROLE, FIRST_ROLE + len(arguments))) - set(own_arguments)
                if not self._reads_only_own(body, own_arguments, other_arguments):
                    return False
        return True

    def _type_of(self, part: FieldOf | Use) -> str:
        fields = self.ruleset.sheets[part.sheet].fields if part.sheet else {}
        declared = fields.get(part.name) or self.ruleset.rule(part.sheet, part.name)
        return declared.type.kind


def _is_own(argument: Expr, sheet: str, own: Collection[int], others: Collection[int]) -> bool:
    """Return whether what a field of some sheet is read from is surely the party's."""
    if isinstance(argument, Slot) and argument.number in own:
        return True
    if isinstance(argument, FieldOf) and (argument.sheet, argument.name) == ("item", "owner"):
        return _is_own(argument.owner, "item", own, others)
    return sheet == "item" and not slots_read(argument) & set(others)


def _slots_filled(step: Step) -> Iterator[int]:
    outputs = [slot for _, slot in step.call.outputs] if step.call else []
    selected = [step.selection.into, step.selection.rest] if step.selection else []
    tallies = step.effect.tallies if step.effect else ()
    return (slot for slot in (step.slot, step.natural, step.dice, *outputs, *selected, *tallies) if slot)

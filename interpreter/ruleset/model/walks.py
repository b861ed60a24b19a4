"""What is found by going through a checked ruleset: an action's steps, calls, inputs and expressions."""

from ...expressions.nodes import every
from ...expressions.tree import Expr, Has, Use
from ...expressions.types import Type
from .records import WHENEVER, Action, Input, Ruleset, Step


def asked_for(action: Action) -> list[Input]:
    """Return the inputs that a person has to give, since neither a default nor a sheet does."""
    return [input_ for input_ in action.inputs if input_.required and not input_.source]


def only_required_choice(action: Action) -> Input | None:
    """Return the choice that an action asks for, if it asks for nothing else."""
    asked = asked_for(action)
    return asked[0] if len(asked) == 1 and asked[0].type.kind == "choice" else None


def aimed_role(action: Action) -> str:
    """Return the role that an action is aimed at: `target`, or else the first list of creatures, or else ""."""
    if "target" in action.roles:
        return "target"
    for role in action.roles:
        if action.type_of(role) == Type("list", (), "creature"):
            return role
    return ""


def all_steps(action: Action) -> list[Step]:
    """Return an action's own steps, and then those of each of its outcomes."""
    return [*action.steps, *(step for outcome in action.outcomes for step in outcome.steps)]


def called_by(ruleset: Ruleset, action: Action) -> list[str]:
    """Return the names of the actions that an action runs, however indirectly, the nearest first."""
    called: dict[str, None] = {}
    callers = [action]
    for caller in callers:  # The list grows as it is walked.
        for step in all_steps(caller):
            if step.call and step.call.action not in called and step.call.action in ruleset.actions:
                called[step.call.action] = None
                callers.append(ruleset.actions[step.call.action])
    return list(called)


def open_inputs(ruleset: Ruleset, action: Action) -> list[Input]:
    """Return the inputs of the actions that an action calls which neither a rule nor a sheet fills.

    Each is named as it is typed: `action.input`.
    """
    called = [ruleset.actions[name] for name in called_by(ruleset, action)]
    calls = [step.call for caller in (action, *called) for step in all_steps(caller) if step.call]
    filled = {(call.action, name) for call in calls for name, _ in call.inputs}
    return [
        input_._replace(name=f"{callee.name}.{input_.name}")
        for callee in called
        for input_ in callee.inputs
        if not input_.source and (callee.name, input_.name) not in filled
    ]


def taking(action: Action, inner: Input) -> Action:
    """Return an action that also takes an input of an action that it calls, and is then always given it.

    The input is named as it is typed, as in `hurt.splinter`.
    """
    if any(input_.name == inner.name for input_ in action.inputs):
        return action
    inner = inner._replace(slot=len(action.frame), source=None, needs=(), required=False)
    return action._replace(inputs=(*action.inputs, inner), frame=(*action.frame, None))


def step_nodes(step: Step) -> list[Expr]:
    """Return every expression of a step."""
    formulas = [step.when, step.otherwise, step.value, step.each, step.where]
    for modifier in (*step.modifiers, *step.then):
        formulas += [modifier.value, modifier.when]
    nodes: list[Expr | None] = [formula.node for formula in formulas if formula]
    if step.call:
        nodes += step.call.cast
        nodes += [node for _, node in step.call.inputs]
    if selection := step.selection:
        nodes += [selection.members, selection.marks, selection.amount]
    if step.draw:
        nodes.append(step.draw.times)
    nodes += [insert.value.node for insert in step.inserts]
    if effect := step.effect:
        nodes += [effect.target, effect.giver, effect.word, effect.number, effect.so_far and effect.so_far.target]
        nodes += [node for _, node in effect.values]
        nodes += [until.amount for until in effect.until if until]
    return [node for node in nodes if node]


def action_nodes(action: Action) -> list[Expr]:
    """Return every expression of an action, apart from those that its inputs come from."""
    nodes = [refusal.when.node for refusal in action.refusals]
    nodes += [outcome.when.node for outcome in action.outcomes if outcome.when]
    nodes += [result.value.node for result in action.results]
    for step in all_steps(action):
        nodes += step_nodes(step)
    return nodes


def flags_of(ruleset: Ruleset) -> list[str]:
    """Return the names of every sheet's fields that are flags: the stored ones, and then the derived."""
    sheets = ruleset.sheets.values()
    stored = [name for sheet in sheets for name, field in sheet.fields.items() if field.type.kind == "flag"]
    derived = [name for sheet in sheets for name, rule in sheet.derived.items() if rule.type.kind == "flag"]
    return stored + derived


def conditions_tested(node: Expr) -> set[str]:
    """Return the conditions that an expression asks about with `has`, whether or not they have a `whenever`."""
    following = [use.name for use in every(Use, node) if use.name.startswith(WHENEVER)]
    return {has.condition for has in every(Has, node)} | {name.removeprefix(WHENEVER) for name in following}


def conditions_of_the_dead(ruleset: Ruleset) -> set[str]:
    """Return the conditions by which a game tells who is dead."""
    test = ruleset.fight.questions.get("dead") if ruleset.fight else None
    return conditions_tested(test.value.node) if test else set()

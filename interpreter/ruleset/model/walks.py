"""What is found by going through a checked ruleset: an action's steps, calls, inputs and expressions."""

from ...expressions.tree import Expr
from ...expressions.types import Type
from .records import Action, Input, Ruleset, Step


def aimed_role(action: Action) -> str:
    """`target`, or else the first role that is a list of creatures."""
    lists = (role for role in action.roles if action.type_of(role) == Type("list", (), "creature"))
    return "target" if "target" in action.roles else next(lists, "")


def all_steps(action: Action) -> list[Step]:
    return [*action.steps, *(step for outcome in action.outcomes for step in outcome.steps)]


def called_by(ruleset: Ruleset, action: Action) -> list[str]:
    """The actions that it runs, however indirectly."""
    found, waiting = dict[str, None](), [action]
    for caller in waiting:
        for name in (step.call.action for step in all_steps(caller) if step.call):
            if name not in found and name in ruleset.actions:
                found[name] = None
                waiting.append(ruleset.actions[name])
    return list(found)


def open_inputs(ruleset: Ruleset, action: Action) -> list[Input]:
    """The inputs of the actions that it calls which neither a rule nor a sheet fills, named as they are typed."""
    called = [ruleset.actions[name] for name in called_by(ruleset, action)]
    calls = [step.call for caller in (action, *called) for step in all_steps(caller) if step.call]
    filled = {(call.action, name) for call in calls for name, _ in call.inputs}
    inputs = [(each.name, input_) for each in called for input_ in each.inputs if not input_.source]
    return [each._replace(name=f"{name}.{each.name}") for name, each in inputs if (name, each.name) not in filled]


def taking(action: Action, inner: Input) -> Action:
    """With an input of an action that it calls, named as in `hurt.splinter`, which it is then always given."""
    if any(each.name == inner.name for each in action.inputs):
        return action
    inner = inner._replace(slot=len(action.frame), source=None, needs=(), required=False)
    return action._replace(inputs=(*action.inputs, inner), frame=(*action.frame, None))


def step_nodes(step: Step) -> list[Expr]:
    """Every expression of a step."""
    parts = [*step.modifiers, *step.then]
    formulas = [step.when, step.otherwise, step.value, step.each, step.where]
    formulas += [formula for part in parts for formula in (part.value, part.when)]
    nodes: list[Expr | None] = [formula.node for formula in formulas if formula]
    if step.call:
        nodes += [*step.call.cast, *(node for _, node in step.call.inputs)]
    if selection := step.selection:
        nodes += [selection.members, selection.marks, selection.amount]
    nodes += [step.draw and step.draw.times, *(each.value.node for each in step.inserts)]
    if effect := step.effect:
        nodes += [effect.target, effect.giver, effect.word, effect.number, *(node for _, node in effect.values)]
        nodes += [until.amount for until in effect.until if until]
    return [node for node in nodes if node]


def action_nodes(action: Action) -> list[Expr]:
    """Every expression of an action, apart from where its inputs come from."""
    formulas = [*(each.when for each in action.refusals), *(each.when for each in action.outcomes)]
    nodes = [formula.node for formula in formulas if formula] + [result.value.node for result in action.results]
    return nodes + [node for step in all_steps(action) for node in step_nodes(step)]


def flags_of(ruleset: Ruleset) -> list[str]:
    """The names of those of every sheet, stored or derived."""
    sheets = ruleset.sheets.values()
    stored = [name for sheet in sheets for name, each in sheet.fields.items() if each.type.kind == "flag"]
    return stored + [name for sheet in sheets for name, each in sheet.derived.items() if each.type.kind == "flag"]

"""Checks an action: its inputs, refusals, steps, outcomes, results and examples.

An action is put together from the shared blocks that it `uses`, and last from its own node. Inputs, refusals and steps
are gathered from all of them. The roles, the phase and the outcomes come from the last one that has them. Where a block
has the outcomes, it frames the action: the action's own steps are what the last of those outcomes does.

The parts are checked in the order in which they run, so each sees only the names that have a value by then.
"""

from typing import NamedTuple

from ...expressions.checker import describe
from ...expressions.types import FLAG, INTEGER, UNKNOWN, Type, Value
from ...files.yaml_tree import Yaml
from ...messages import M, Text, fold
from ..model.records import Action, Example, Input, Outcome, Output, Refusal, Step, sheet_of
from .bindings import Binding, thing
from .chosen_steps import check_step
from .context import Context, RuleNode, is_set, text_of
from .declarations import declared_type
from .inputs import check_action_input
from .reachability import check_reachable
from .scope import RuleScope
from .spending import AllowanceUse, check_spending
from .standing import block_names, flags_for, reaching_step, refusals_by_causes
from .text_templates import filling_steps

Entries = dict[str, RuleNode]
"""The unchecked inputs, refusals, steps or outcomes of an action, by name."""
ROLE_TYPES = {sheet: thing(sheet) for sheet in ("creature", "item", "side")}
ROLE_TYPES |= {f"list of {sheet}": Type("list", (), sheet) for sheet in ("creature", "item")}


class _Ending(NamedTuple):
    """An outcome that has yet to be checked, with all the steps that it runs."""

    path: str
    node: Yaml
    steps: Entries


def check_action(context: Context, name: str, node: Yaml) -> Action:
    context.check_name(name, node)
    own = RuleNode(f"actions.{name}", node)
    blocks = [*RuleScope(context).used_blocks(node), own]
    names = RuleScope(context, _roles(context, _last_with("roles", blocks).node))
    names.action = name
    steps, endings = _steps_and_endings(names, blocks)
    every_step = [*steps.items(), *(step for ending in endings.values() for step in ending.steps.items())]
    names.blocks = block_names(blocks)
    names.later = {step_name for step_name, _ in every_step}
    blocks_of_steps = [block for _, step in every_step for block in names.used_blocks(step.node)]
    # The action's own inputs come first in order, and beat those of a block.
    inputs = _gather([own], "inputs") | _gather([*blocks_of_steps, *blocks], "inputs")
    context.check_distinct({key: entry.node for key, entry in inputs.items()}, f"{own.path}.inputs")
    checked_inputs = _inputs(names, inputs, node.under("with"))
    reaches = [reach for step_name, step in every_step for reach in reaching_step(names, step_name, step.node)]
    checked_inputs += list(flags_for(names, reaches, checked_inputs))
    spending = check_spending(names, _gather_uses(blocks, "spends"), _gather_uses(blocks, "regain"))
    own_refusals = [_refusal(names, key, entry) for key, entry in _gather(blocks, "refuse").items()]
    action = Action(
        name,
        node.origin(own.path),
        frame=(),
        roles=names.roles,
        role_types=tuple(names.parameters),
        helper=is_set(node, "helper"),
        inputs=tuple(checked_inputs),
        refusals=(*refusals_by_causes(names, [*blocks, *blocks_of_steps]), *own_refusals, *spending.refusals),
        steps=(*spending.steps, *check_steps(names, steps, {})),
        about=text_of(node.get("about")),
        source=node.word("source"),
        secret=is_set(node, "secret"),
        readings=_readings([*reversed(blocks), *blocks_of_steps]),
        phase=_phase(context, _last_with("phase", blocks).node),
    )
    action = action._replace(together=_together(context, action, node))
    action = _with_outcomes(names, action, _last_with("outcomes", blocks), endings)
    results = tuple(_result(names, key, result) for key, result in node.under("results").items())
    action = action._replace(results=results, frame=tuple(names.frame))
    return action._replace(examples=check_examples(context, action, node))


def _last_with(key: str, blocks: list[RuleNode]) -> RuleNode:
    """Return the last block that has a key, or else the last of all, which is the action's own."""
    for block in reversed(blocks):
        if block.node.get(key):
            return block
    return blocks[-1]


def _gather(blocks: list[RuleNode], key: str) -> Entries:
    """Return the entries that some blocks have under a key. One of a later block replaces one of the same name."""
    return {
        name: RuleNode(f"{block.path}.{key}.{name}", node)
        for block in blocks
        for name, node in block.node.under(key).items()
    }


def _roles(context: Context, node: Yaml) -> dict[str, Type]:
    """Return the type of each role. `roles:` is either a list of names, or a mapping of names to types."""
    typed_roles = node.under("roles")
    bare_roles = [(role.text, role) for role in node.listed("roles") if not isinstance(role.value, dict)]
    roles = {}
    for name, role in typed_roles.items() or bare_roles:
        context.check_name(name, role)
        usual = thing(sheet_of(name))
        declared = declared_type(context, role, ROLE_TYPES) if typed_roles else usual
        roles[name] = usual if declared == UNKNOWN else declared
        is_fixed_by_its_name = name in ("actor", "target") or usual.sheet != "creature"
        if roles[name] != usual and is_fixed_by_its_name:
            message = M('a role called "{name}" is {type}', name=name, type=describe(usual))
            context.error(role.key, message, M("rename it"))
    return {name: type_ for name, type_ in roles.items() if name != "scene"}


def _phase(context: Context, node: Yaml) -> str:
    phase = node.get("phase")
    if phase is None:
        return ""
    return context.choose(phase, context.names("fight.phases")) or ""


def _readings(blocks: list[RuleNode]) -> dict[str, Text]:
    """Return the `reading:` of each block that has one, by the block's name."""
    readings = {}
    for block in blocks:
        if reading := text_of(block.node.get("reading")):
            readings[block.path.rpartition(".")[2]] = reading
    return readings


def _together(context: Context, action: Action, node: Yaml) -> tuple[str, ...]:
    """Return the roles that a group fills, one member each, so as to take the action once."""
    roles = context.choose_all(node.listed("together"), action.roles)
    are_creatures = all(action.type_of(role) == thing("creature") for role in roles)
    if roles and (roles[0] != action.roles[0] or not are_creatures):
        context.error(node.mapping["together"], M("these must be roles of creatures, starting with the first role"))
    return roles


def _steps_and_endings(names: RuleScope, blocks: list[RuleNode]) -> tuple[Entries, dict[str, _Ending]]:
    """Return the steps that run before an action's outcome is known, and its outcomes with their own steps."""
    *shared, own = blocks
    frames = [block for block in shared if block.node.get("outcomes")]
    own_outcomes = own.node.get("outcomes")
    if frames and own_outcomes:
        hint = M("move the steps and outcomes to an action of their own, and do: that")
        message = M("{name} already gives this action its outcomes", name=frames[0].path)
        names.context.error(own_outcomes.key, message, hint)
    is_framed = bool(frames) and not own_outcomes
    steps = _with_followers(names, _gather(shared if is_framed else blocks, "steps"))
    outcomes = _gather([_last_with("outcomes", blocks)], "outcomes")
    endings = {}
    for number, (name, outcome) in enumerate(outcomes.items(), 1):
        holders = [outcome, own] if is_framed and number == len(outcomes) else [outcome]
        endings[name] = _Ending(outcome.path, outcome.node, _with_followers(names, _gather(holders, "steps")))
    return steps, endings


def _with_followers(names: RuleScope, steps: Entries) -> Entries:
    """Return each step, followed by those that come `after` it in the blocks that it uses."""
    entries = {}
    for name, step in steps.items():
        entries[name] = step
        for follower_name, follower in _gather(names.used_blocks(step.node), "after").items():
            if follower_name not in steps:
                entries[follower_name] = follower
    return entries


def _check_unused(names: RuleScope, name: str, node: Yaml) -> None:
    """Report a name that a role, an input or an earlier step already has."""
    if taken := next((other for other in names.bound if fold(other) == fold(name)), None):
        names.context.error(node.key, M('this action already has a "{name}"', name=taken), M("rename it"))


def _gather_uses(blocks: list[RuleNode], key: str) -> list[AllowanceUse]:
    """Return the allowances that some blocks have under `spends` or `regain`, in the order of the blocks."""
    uses = []
    for block in blocks:
        path = f"{block.path}.{key}"
        if amounts := block.node.under(key):
            for name, node in amounts.items():  # The key of a house rule's entry is its whole path.
                word = Yaml(name, node.file, node.key.line, node.key.column)
                uses.append(AllowanceUse(f"{path}.{name}", word, node))
        else:
            uses += [AllowanceUse(path, word, None) for word in block.node.listed(key) if word.text]
    return uses


def _inputs(names: RuleScope, entries: Entries, settled: dict[str, Yaml]) -> list[Input]:
    """Check an action's inputs, and bind their names. One that the action gives a value `with` is no input of its."""
    values = {names.context.choose(node.key, entries, word=word): node for word, node in settled.items()}
    inputs = []
    for name, entry in entries.items():
        _check_unused(names, name, entry.node)
        input_ = check_action_input(names, name, entry)
        if name in values:
            names.bound[name] = Binding.of(names.expr(values[name], input_.type), input_.type)
        else:
            inputs.append(input_._replace(slot=names.bind(name, input_.type).slot))
        names.inputs.append(name)
    return inputs


def _refusal(names: RuleScope, name: str, entry: RuleNode) -> Refusal:
    when, _ = names.formula(entry.node.mapping["when"], FLAG)
    say = text_of(entry.node.get("say")) or {}
    return Refusal(name, entry.node.origin(entry.path), when, say, names.needs(when.node))


def check_steps(names: RuleScope, entries: Entries, twins: dict[str, Binding]) -> tuple[Step, ...]:
    """Check steps in order, and bind the name of each for those after it.

    `twins` has the steps of the earlier outcomes, and gains these. Steps of one name share their slots.
    """
    steps = []
    for name, (path, node) in entries.items():
        names.context.check_name(name, node)
        _check_unused(names, name, node)
        checked, twins[name] = check_step(names, name, RuleNode(path, node), twins.get(name))
        steps += checked
        names.bound[name] = twins[name]
    return tuple(steps)


def _with_outcomes(names: RuleScope, action: Action, holder: RuleNode, endings: dict[str, _Ending]) -> Action:
    """Return an action with its outcomes checked. `holder` is the block in which they are written."""
    context = names.context
    problems_before = len(context.problems)
    context.check_distinct(holder.node.under("outcomes"), f"{holder.path}.outcomes")
    common = names.bound
    twins: dict[str, Binding] = {}
    outcomes = []
    for name, ending in endings.items():
        names.bound = dict(common)  # An outcome does not see the steps of another.
        outcomes.append(_outcome(names, name, ending, twins))
    names.bound = {**common, **twins}  # The results see them all.
    action = action._replace(outcomes=tuple(outcomes), outcome_names=tuple(endings))
    bindings = names.bound.values()
    if len(context.problems) == problems_before and all(binding.type != UNKNOWN for binding in bindings):
        check_reachable(context, action, holder.node, {binding.slot: binding.type for binding in bindings})
    return action


def _outcome(names: RuleScope, name: str, ending: _Ending, twins: dict[str, Binding]) -> Outcome:
    node = ending.node
    if name == "refused":
        names.context.error(node.key, M('"refused" is the outcome of a refusal'), M("rename it"))
    test = node if node.text else node.get("when")
    is_otherwise = test is not None and fold(test.text) in ("otherwise", "senao")
    when = None if is_otherwise else names.test(test)
    steps = check_steps(names, ending.steps, twins)
    outcome = Outcome(name, node.origin(ending.path), when, steps, text_of(node.get("say")))
    return outcome._replace(steps=(*steps, *filling_steps(names, outcome, node.get("say") or node)))


def _result(names: RuleScope, name: str, node: Yaml) -> Output:
    formula, type_ = names.formula(node)
    if type_.kind in ("thing", "list", "nothing") or type_.of in ("die", "set"):
        message = M("a result is a number, a flag, a choice, dice or text")
        hint = M("symbols have no total, nor has a reroll of more than a plain sum: count or sum the dice in a step")
        names.context.error(node, message, hint if type_.of == "die" else None)
    return Output(name, formula, type_)


def check_examples(context: Context, action: Action, node: Yaml) -> tuple[Example, ...]:
    """Return the examples under the node of an action or a table."""
    return tuple(_example(context, action, name, example) for name, example in node.under("examples").items())


def _example(context: Context, action: Action, name: str, node: Yaml) -> Example:
    origin = node.origin(f"{action.origin.path}.examples.{name}")
    inputs = {input_.name: input_ for input_ in action.inputs}
    results = {result.name: Input(result.name, result.type, action.origin) for result in action.results}
    problems_before = len(context.problems)
    given = _literal_values(context, node.under("given"), inputs)
    word = node.get("outcome")
    outcome = context.choose(word, [*action.outcome_names, "refused"]) if word else None
    dice = tuple(context.value(face, Input("dice", INTEGER, origin, default=1)) for face in node.listed("dice"))
    wanted = _literal_values(context, node.under("results"), results)
    if not word and not node.under("results"):
        context.error(node, M("an example needs an outcome: or results: to check"))
    if len(context.problems) > problems_before and not origin.house and context.excuse(node, problems_before):
        # A house rule may remove what the game's own examples use. That is no error, so the example is kept as
        # it is written, for `rules test` to tell.
        given = {key: value.text for key, value in node.under("given").items()}
        wanted = {key: value.text for key, value in node.under("results").items()}
        outcome = node.word("outcome")
    return Example(name, origin, given, dice, outcome or None, wanted)


def _literal_values(context: Context, given: dict[str, Yaml], inputs: dict[str, Input]) -> dict[str, Value]:
    """Return the values that are written for some inputs, by their true names."""
    values = {}
    for word, node in given.items():
        name = context.choose(node.key, inputs, word=word)
        if name and inputs[name].type != UNKNOWN:
            values[name] = context.value(node, inputs[name])
    return values

"""Checks an action: its inputs, refusals, steps, outcomes, results and examples."""

from typing import Any

from ...expressions.checker import describe
from ...expressions.types import FLAG, INTEGER, UNKNOWN, Type
from ...files.yaml_tree import Yaml
from ...messages import M, fold
from ..model.records import Action, Example, Input, Outcome, Output, Refusal, Step, sheet_of
from .bindings import Binding, thing
from .context import Context, is_set, text_of
from .declarations import check_input, declared_type
from .reachability import check_reachable
from .scope import RuleScope
from .steps import StepChecker
from .text_templates import filling

Entries = dict[str, tuple[str, Yaml]]
Endings = dict[str, tuple[str, Yaml, Entries]]
ROLE_TYPES = {sheet: thing(sheet) for sheet in ("creature", "item", "side")}
ROLE_TYPES |= {f"list of {sheet}": Type("list", (), sheet) for sheet in ("creature", "item")}


def check_action(context: Context, name: str, node: Yaml) -> Action:
    context.check_name(name, node)
    path = f"actions.{name}"
    blocks = [*RuleScope(context).used_blocks(node), (path, node)]

    def last_with(key: str) -> tuple[str, Yaml]:
        return next((each for each in reversed(blocks) if each[1].get(key)), blocks[-1])

    names = RuleScope(context, _roles(context, last_with("roles")[1]))
    names.action, ending = name, last_with("outcomes")
    # Where a block has the outcomes, the action's own steps are what the last of them does.
    is_framed = ending is not blocks[-1]
    if not is_framed and (frame := next((name for name, block in blocks[:-1] if block.get("outcomes")), None)):
        hint = M("move the steps and outcomes to an action of their own, and do: that")
        context.error(
            node.mapping["outcomes"].key, M("{name} already gives this action its outcomes", name=frame), hint
        )
    steps = _followed(names, _gather(blocks[: -1 if is_framed else None], "steps"))
    endings = _endings(names, ending, blocks[-1:] if is_framed else [])
    later = [(name, step) for _, _, own in endings.values() for name, (_, step) in own.items()]
    names.later = {*steps, *(step for step, _ in later)}
    every_step = [*(step for _, step in steps.values()), *(step for _, step in later)]
    lent = [block for step in every_step for block in names.used_blocks(step)]
    own = _gather([(path, node)], "inputs")
    declared = {**own, **_gather([*lent, *blocks], "inputs"), **own}
    context.check_distinct({name: input_ for name, (_, input_) in declared.items()}, f"{path}.inputs")
    action = Action(
        name,
        node.origin(path),
        frame=(),
        roles=names.roles,
        role_types=tuple(names.parameters),
        helper=is_set(node, "helper"),
        inputs=tuple(_input(names, name, *entry) for name, entry in declared.items()),
        refusals=tuple(_refusal(names, name, *entry) for name, entry in _gather(blocks, "refuse").items()),
        steps=check_steps(names, steps, {}),
        about=text_of(node.get("about")),
        source=node.word("source"),
        secret=is_set(node, "secret"),
        readings={
            place.rpartition(".")[2]: reading
            for place, block in [*reversed(blocks), *lent]
            if (reading := text_of(block.get("reading")))
        },
        phase=(phase := last_with("phase")[1].get("phase"))
        and context.choose(phase, context.names("fight.phases"))
        or "",
    )
    action = action._replace(together=_together(context, action, node))
    problems = len(context.problems)
    context.check_distinct(ending[1].under("outcomes"), f"{ending[0]}.outcomes")
    outcomes = _outcomes(names, endings)
    action = action._replace(outcomes=outcomes, outcome_names=tuple(outcome.name for outcome in outcomes))
    if len(context.problems) == problems and all(each.type != UNKNOWN for each in names.bound.values()):
        check_reachable(context, action, ending[1], {binding.slot: binding.type for binding in names.bound.values()})
    results = tuple(_result(names, name, result) for name, result in node.under("results").items())
    action = action._replace(results=results, frame=tuple(names.frame))
    return action._replace(examples=check_examples(context, action, node))


def _roles(context: Context, node: Yaml) -> dict[str, Type]:
    roles = {}
    for name, role in node.under("roles").items() or [
        (each.text, each) for each in node.listed("roles") if not each.mapping and each.value != {}
    ]:
        context.check_name(name, role)
        usual = roles[name] = thing(sheet_of(name))
        if node.under("roles") and (declared := declared_type(context, role, ROLE_TYPES)) != UNKNOWN:
            roles[name] = declared
            if declared != usual and (name in ("actor", "target") or usual.sheet != "creature"):
                message = M('a role called "{name}" is {type}', name=name, type=describe(usual))
                context.error(role.key, message, M("rename it"))
    return {name: type_ for name, type_ in roles.items() if name != "scene"}


def _together(context: Context, action: Action, node: Yaml) -> tuple[str, ...]:
    roles = tuple(filter(None, (context.choose(word, action.roles) for word in node.listed("together"))))
    if roles and (roles[0] != action.roles[0] or {*map(action.type_of, roles)} != {thing("creature")}):
        context.error(node.mapping["together"], M("these must be roles of creatures, starting with the first role"))
    return roles


def _gather(blocks: list[tuple[str, Yaml]], key: str) -> Entries:
    return {name: (f"{path}.{key}.{name}", node) for path, block in blocks for name, node in block.under(key).items()}


def _endings(names: RuleScope, holder: tuple[str, Yaml], inside_last: list[tuple[str, Yaml]]) -> Endings:
    """The outcomes of an action or a block, each with its steps. The last also has those of `inside_last`."""
    outcomes, endings = _gather([holder], "outcomes"), Endings()
    for place, (name, outcome) in enumerate(outcomes.items(), 1):
        holders = [outcome, *inside_last] if place == len(outcomes) else [outcome]
        endings[name] = (*outcome, _followed(names, _gather(holders, "steps")))
    return endings


def _followed(names: RuleScope, steps: Entries) -> Entries:
    """Each step, and then those that come `after` it in the blocks that it uses."""
    entries: Entries = {}
    for name, entry in steps.items():
        entries |= {name: entry} | {
            key: each for key, each in _gather(names.used_blocks(entry[1]), "after").items() if key not in steps
        }
    return entries


def _check_unused(names: RuleScope, name: str, node: Yaml) -> None:
    if taken := next((other for other in names.bound if fold(other) == fold(name)), None):
        names.context.error(node.key, M('this action already has a "{name}"', name=taken), M("rename it"))


def _input(names: RuleScope, name: str, path: str, node: Yaml) -> Input:
    _check_unused(names, name, node)
    input_ = check_input(names.context, name, node, path)
    if given := node.get("from"):
        source = names.formula(given, input_.type)[0]
        input_ = input_._replace(source=source, needs=names.needs(source.node))
    names.inputs.append(name)
    return input_._replace(slot=names.bind(name, input_.type).slot)


def _refusal(names: RuleScope, name: str, path: str, node: Yaml) -> Refusal:
    when = names.formula(node.mapping["when"], FLAG)[0]
    return Refusal(name, node.origin(path), when, text_of(node.get("say")) or {}, names.needs(when.node))


def check_steps(names: RuleScope, entries: Entries, twins: dict[str, Binding]) -> tuple[Step, ...]:
    steps = []
    for name, (path, node) in entries.items():
        names.context.check_name(name, node)
        _check_unused(names, name, node)
        checker = StepChecker(names, name, node, path, twins.get(name))
        steps.append(checker.check())
        names.bound[name] = twins[name] = checker.binding
    return tuple(steps)


def _outcomes(names: RuleScope, endings: Endings) -> tuple[Outcome, ...]:
    outcomes, before, twins = [], names.bound, dict[str, Binding]()
    for name, (inner, node, entries) in endings.items():
        if name == "refused":
            names.context.error(node.key, M('"refused" is the outcome of a refusal'), M("rename it"))
        names.bound = dict(before)
        given = node if node.text else node.get("when")
        when = names.test(None if given and fold(given.text) in ("otherwise", "senao") else given)
        outcome = Outcome(name, node.origin(inner), when, check_steps(names, entries, twins), text_of(node.get("say")))
        outcomes.append(outcome._replace(steps=(*outcome.steps, *filling(names, outcome, node.get("say") or node))))
    names.bound = {**before, **twins}
    return tuple(outcomes)


def _result(names: RuleScope, name: str, node: Yaml) -> Output:
    formula, type_ = names.formula(node)
    if type_.kind in ("thing", "list", "nothing") or type_.of in ("die", "set"):
        hint = M("symbols have no total, nor has a reroll of more than a plain sum: count or sum the dice in a step")
        names.context.error(
            node, M("a result is a number, a flag, a choice, dice or text"), hint if type_.of == "die" else None
        )
    return Output(name, formula, type_)


def check_examples(context: Context, action: Action, node: Yaml) -> tuple[Example, ...]:
    inputs = {each.name: each for each in action.inputs}
    results = {each.name: Input(each.name, each.type, action.origin) for each in action.results}
    examples = []
    for name, example in node.under("examples").items():
        origin = example.origin(f"{action.origin.path}.examples.{name}")
        # A house rule may remove what the game's own examples use; `rules test` tells, and that is no error.
        foreign = context.has_house_rules and not origin.house
        before = len(context.problems)
        given = _values(context, example.under("given"), inputs)
        outcome = (word := example.get("outcome")) and context.choose(word, [*action.outcome_names, "refused"])
        dice = tuple(context.value(face, Input("dice", INTEGER, origin, default=1)) for face in example.listed("dice"))
        wanted = _values(context, example.under("results"), results)
        if not example.get("outcome") and not example.under("results"):
            context.error(example, M("an example needs an outcome: or results: to check"))
        if foreign and len(context.problems) > before:
            del context.problems[before:]
            given, wanted = (
                {key: each.text for key, each in example.under(part).items()} for part in ("given", "results")
            )
            outcome = example.word("outcome")
        examples.append(Example(name, origin, given, dice, outcome or None, wanted))
    return tuple(examples)


def _values(context: Context, given: dict[str, Yaml], inputs: dict[str, Input]) -> dict[str, Any]:
    named = ((context.choose(node.key, inputs, word=word), node) for word, node in given.items())
    return {name: context.value(node, inputs[name]) for name, node in named if name and inputs[name].type != UNKNOWN}

"""Checks what happens unasked: events, the order of a fight, and tactics."""

from typing import NamedTuple

from ...expressions.tree import Const, Slot, slots_read
from ...expressions.types import FLAG, INTEGER, NUMBER, Type
from ...files.yaml_tree import Origin, Yaml
from ...messages import M, fold
from ..model.records import (
    Action,
    Duration,
    Event,
    FightRules,
    Formula,
    Input,
    Order,
    Outcome,
    Output,
    Rule,
    Step,
    Tactic,
)
from ..model.walks import action_nodes, aimed_role
from .bindings import thing
from .context import Context, text_of
from .declarations import fixed_rounds, lasting
from .scope import RuleScope
from .steps import StepChecker, with_only

TRIGGERS = ("at", "after", "every")
TIMED_ROLES = ("actor", "side", "item")
"""The roles of an event that no action hands any to."""
ORDER_SETTINGS = ("of", "each", "ties", "where", "first", "last", "follows")
"""The keys of a fight's `order` that are no part of the step that rolls it."""


class _EventCause(NamedTuple):
    """An action that an event comes `after`, and the outcome that it must have, or "" if any will do."""

    action: Action
    outcome: str


def check_event(context: Context, name: str, node: Yaml) -> Event | None:
    """Return an event, whose action has its one step, or None if what sets it off has a fault.

    An event that only comes `after` actions sees the roles and the results that they all have.
    """
    is_timed = "at" in node.mapping or "every" in node.mapping
    if node.mapping.keys() >= {"at", "every"} or not (is_timed or "after" in node.mapping):
        context.error(node, M("this needs exactly one of: {keys}", keys=TRIGGERS))
        return None
    named_causes = [_cause(context, word) for word in node.listed("after")]
    causes = [cause for cause in named_causes if cause]
    if len(causes) < len(named_causes):
        return None
    path = f"events.{name}"
    origin = node.origin(path)
    if is_timed or not causes:
        names = RuleScope(context, TIMED_ROLES)
        inputs: tuple[Input, ...] = ()
    else:
        actions = [cause.action for cause in causes]
        names = RuleScope(context, _common_roles(actions))
        inputs = _bind_common_results(names, actions, origin)
    step = StepChecker(names, name, node, path).check((*TRIGGERS, "once_per", "stop_on"))
    action = Action(
        name,
        origin,
        tuple(names.frame),
        kind="event",
        roles=names.roles,
        role_types=tuple(names.parameters),
        inputs=inputs,
        outcomes=(Outcome("happens", origin, step.when, (step._replace(when=None),)),),
        results=(Output("outcome", Formula(Slot(step.slot), ""), Type("text")),),
        about=text_of(node.get("about")),
        secret=step.secret,
    )
    return Event(
        name,
        action,
        at=_moment(context, node.get("at")),
        after=tuple((cause.action.name, cause.outcome) for cause in causes),
        every=_period(context, node.get("every")),
        subject=_subject(names, action),
        once_per=_once_per(context, node.get("once_per")),
        stop_on=context.choose_all(node.listed("stop_on"), [*_outcomes_of(context, step), "anything"]),
    )


def _cause(context: Context, node: Yaml) -> _EventCause | None:
    """Return what `ACTION` or `ACTION.OUTCOME` names, or None if it has a fault."""
    action_word, _, outcome_word = node.text.partition(".")
    name = context.choose(node, context.names("actions"), "actions", action_word)
    action = context.entry("actions", name) if name else None
    if not action:
        return None
    if not outcome_word:
        return _EventCause(action, "")
    outcome = context.choose(node, action.outcome_names, word=outcome_word)
    return _EventCause(action, outcome) if outcome else None


def _common_roles(actions: list[Action]) -> dict[str, Type]:
    """Return the roles that all the actions have, with the same type."""
    casts = [dict(zip(action.roles, action.role_types, strict=True)) for action in actions]
    return {role: type_ for role, type_ in casts[0].items() if all(cast.get(role) == type_ for cast in casts)}


def _bind_common_results(names: RuleScope, actions: list[Action], origin: Origin) -> tuple[Input, ...]:
    """Bind each result that all the actions have, with the same type, and return them as an event's inputs."""
    by_action = [{result.name: result.type for result in action.results} for action in actions]
    inputs = []
    for name, type_ in by_action[0].items():
        if all(results.get(name) == type_ for results in by_action):
            inputs.append(Input(name, type_, origin, names.bind(name, type_).slot))
    return tuple(inputs)


def _subject(names: RuleScope, action: Action) -> str:
    """Return the narrowest role that an event reads, for each of whose players it runs, or "" if it reads none."""
    read = slots_read(*action_nodes(action))
    for role in ("item", "actor", "side"):
        if role in names.roles and names.bound[role].slot in read:
            return role
    return ""


def _outcomes_of(context: Context, step: Step) -> tuple[str, ...]:
    """Return the outcomes that a step can have: those of the action that it does, or of the table that it rolls on."""
    if step.call and step.verb == "do":
        return tuple(context.entry("actions", step.call.action).outcome_names)
    if step.call and step.verb == "table":
        return tuple(context.entry("tables", step.call.action).action.outcome_names)
    return ()


def _moment(context: Context, node: Yaml | None) -> str:
    """Return a moment of a fight, such as `end of round`, with its true names, or "" if there is none."""
    if node is None:
        return ""
    edge, _, word = node.text.partition(" of ")
    if fold(edge) not in ("start", "end"):
        context.error(node, M("this is not a moment of a fight"), M("write start of round, end of go, and so on"))
        return ""
    parts = dict.fromkeys(["fight", "round", "go", *context.names("fight.phases")])
    part = context.choose(node, parts, word=word.strip())
    return f"{fold(edge)} of {part}"


def _period(context: Context, node: Yaml | None) -> int:
    """Return an event's `every` in rounds, or 0 if it has none. A unit with no amount counts as one of them."""
    duration = lasting(context, node)
    if node is None or duration is None:
        return 0
    return fixed_rounds(context, duration._replace(amount=duration.amount or Const(1)), node)


def _once_per(context: Context, node: Yaml | None) -> Duration | None:
    if node and node.text == "campaign" and not context.find("time", node.text):
        return Duration("campaign", 0, None, node.text)
    return lasting(context, node)


def _question(
    context: Context, name: str, path: str, node: Yaml, want: Type, visible: tuple[str, ...] = ("it",)
) -> Rule:
    """Return a rule that asks something of creatures, which it knows by the `visible` names."""
    names = RuleScope(context)
    for role in visible:
        names.take(role, thing("creature"))
    return names.rule(name, node.origin(f"{path}.{name}"), node, want)


def _questions(
    context: Context, node: Yaml, path: str, wanted: dict[str, Type], visible: tuple[str, ...] = ("it",)
) -> dict[str, Rule]:
    """Return a question for each of the `wanted` keys that a node has. `wanted` gives the type of each answer."""
    return {
        key: _question(context, key, path, node.mapping[key], want, visible)
        for key, want in wanted.items()
        if key in node.mapping
    }


def check_fight(context: Context, node: Yaml) -> FightRules:
    phases = _phases(context, node)
    wanted = {"out": FLAG, "dead": FLAG, "routed": FLAG, "lingers": FLAG, "health": NUMBER}
    questions = _questions(context, node, "fight", wanted)
    return FightRules(node.word("opening"), _order(context, node.mapping["order"]), phases, questions)


def _phases(context: Context, fight: Yaml) -> tuple[tuple[str, Rule | None], ...]:
    """Return each phase of a round, with its test if they are given as a mapping. By default there is one, `go`."""
    if tests := fight.under("phases"):
        return tuple((name, _question(context, name, "fight.phases", test, FLAG)) for name, test in tests.items())
    names = [word.text for word in fight.listed("phases") if word.text] or ["go"]
    return tuple((name, None) for name in names)


def phase_names(fight: Yaml | None) -> list[str]:
    """Return the names of a fight's opening and its phases, as they are written, without checking them."""
    if fight is None:
        return []
    phases = list(fight.under("phases")) or [word.text for word in fight.listed("phases")] or ["go"]
    opening = fight.word("opening")
    return [opening, *phases] if opening else phases


def _order(context: Context, node: Yaml) -> Order:
    path = "fight.order"
    roll = _order_roll(context, node, path)
    ties = tuple(_tie_break(context, name, tie, f"{path}.ties.{name}") for name, tie in node.under("ties").items())
    wanted = {"where": FLAG, "first": FLAG, "last": FLAG, "follows": thing("creature")}
    return Order(node.word("of"), node.word("each"), roll, ties, _questions(context, node, path, wanted))


def _order_roll(context: Context, node: Yaml, path: str) -> Action:
    """Return the action that rolls a creature's or a side's place in the order, as its result `total`."""
    names = RuleScope(context, ["side" if node.word("of") == "sides" else "actor"])
    step_keys = [key for key in node.mapping if key not in ORDER_SETTINGS]
    checker = StepChecker(names, "total", with_only(node, step_keys), path)
    step = checker.check()
    total = checker.binding.parts.get("total", checker.binding)
    if total.type.kind not in ("integer", "number", "unknown"):
        context.error(node, M("the order needs a roll:, or do: with an action that has the result total"))
    result = Output("total", Formula(total.node, "total"), total.type)
    return Action(
        "order", node.origin(path), tuple(names.frame), "event", names.roles, steps=(step,), results=(result,)
    )


def _tie_break(context: Context, name: str, node: Yaml, path: str) -> tuple[str, str, Rule | None]:
    """Return a tie-break's name, its kind (`first`, `highest` or `reroll`), and its rule if it has one."""
    rules = _questions(context, node, path, {"first": FLAG, "highest": NUMBER})
    if len(rules) != 1 and node.text != "reroll":
        context.error(node, M("this needs exactly one of: {keys}", keys=["first:", "highest:", "reroll"]))
    if not rules:
        return name, "reroll", None
    kind = list(rules)[0]
    return name, kind, rules[kind]


def check_tactic(context: Context, name: str, node: Yaml) -> Tactic | None:
    """Return a tactic, or None if the action that it does is missing or broken."""
    action = context.refer("actions", node.mapping["do"])
    if not action:
        return None
    _check_aim(context, action, node)
    path = f"tactics.{name}"
    of_the_actor = {"when": FLAG, "times": INTEGER, "up_to": INTEGER, "while": FLAG}
    of_each_target = {"where": FLAG, "lowest": NUMBER, "highest": NUMBER}
    questions = _questions(context, node, path, of_the_actor, ("actor",))
    questions |= _questions(context, node, path, of_each_target, ("actor", "it"))
    inputs = {input_.name: input_ for input_ in action.inputs}
    given = {}
    for word, value in node.under("with").items():
        if key := context.choose(value.key, inputs, word=word):
            given[key] = context.value(value, inputs[key])
    return Tactic(name, action.name, node.word("target"), questions, given, text_of(node.get("about")))


def _check_aim(context: Context, action: Action, tactic: Yaml) -> None:
    """Report a tactic whose `target:` or `up_to:` does not fit the roles of its action."""
    target = tactic.word("target")
    aimed = aimed_role(action)
    if action.roles[:1] != ("actor",) or (target and not aimed):
        context.error(tactic.mapping["do"], M("a tactic's action needs the role actor first, and target if it has one"))
    elif aimed and not target:
        context.error(tactic, M("this needs {keys}", keys="target:"))
    up_to = tactic.get("up_to")
    if up_to and aimed in ("", "target"):
        context.error(up_to.key, M("up_to: is for an action with a role that is a list of creature"))

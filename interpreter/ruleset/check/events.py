"""Checks events: what sets each off, whom it is about, and its one step."""

from typing import NamedTuple

from ...expressions.tree import Const, Slot, slots_read
from ...expressions.types import Type
from ...files.yaml_tree import Origin, Yaml
from ...messages import M, fold
from ..model.records import (
    REMOVAL,
    Action,
    Duration,
    Event,
    Formula,
    Input,
    Outcome,
    Output,
    Step,
)
from ..model.walks import action_nodes
from ..names.time_words import END_OF, FIGHT, GOES, START_OF
from .context import Context, text_of
from .declarations import fixed_rounds, lasting
from .scope import RuleScope
from .steps import StepChecker

TRIGGERS = ("at", "after", "every", "becomes")
MOMENT_WORDS = {"rodada": "round", **dict.fromkeys(FIGHT, "fight"), **dict.fromkeys(GOES, "go")}
TIMED_ROLES = ("actor", "side", "item")
"""The roles of an event that no action hands any to."""
WIDEST_FIRST = ("", "side", "actor", "item")
"""Whom an event may be about. The scene has no role."""


class _EventCause(NamedTuple):
    """An action that an event comes `after`, and the outcome that it must have, or "" if any will do."""

    action: Action
    outcome: str


def check_event(context: Context, name: str, node: Yaml) -> Event | None:
    """Return an event, whose action has its one step, or None if what sets it off has a fault.

    An event that only comes `after` actions sees the roles and the results that they all have.
    """
    triggers = node.mapping.keys() & TRIGGERS
    is_timed = bool(triggers - {"after"})
    if len(triggers) != 1 and triggers not in ({"at", "after"}, {"every", "after"}):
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
    known_problems = len(context.problems)
    step = StepChecker(names, name, node, path).check((*TRIGGERS, "once_per", "stop_on"))
    becomes = names.test(node.get("becomes"))
    action = event_action(names, step, origin)._replace(inputs=inputs, about=text_of(node.get("about")))
    subject = _subject(names, action, becomes)
    if becomes and not step.call and len(context.problems) == known_problems:
        _check_roles_are_played(names, node.mapping["becomes"], action, subject)
    return Event(
        name,
        action,
        at=_moment(context, node.get("at")),
        after=tuple((cause.action.name, cause.outcome) for cause in causes),
        every=_period(context, node.get("every")),
        subject=subject,
        once_per=_once_per(context, node.get("once_per")),
        stop_on=context.choose_all(node.listed("stop_on"), [*_outcomes_of(context, step), "anything"]),
        becomes=becomes,
    )


def event_action(names: RuleScope, step: Step, origin: Origin) -> Action:
    """Return the action of an event that has this one step. It has an outcome only if the step's test holds."""
    return Action(
        step.name,
        origin,
        tuple(names.frame),
        kind="event",
        roles=names.roles,
        role_types=tuple(names.parameters),
        outcomes=(Outcome("happens", origin, step.when, (step._replace(when=None),)),),
        results=(Output("outcome", Formula(Slot(step.slot), ""), Type("text")),),
        secret=step.secret,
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


def _subject(names: RuleScope, action: Action, becomes: Formula | None) -> str:
    """Return the narrowest role that an event reads, for each of whose players it runs, or "" if it reads none."""
    read = slots_read(becomes.node) if becomes else slots_read(*action_nodes(action))
    for role in ("item", "actor", "side"):
        if role in names.roles and names.bound[role].slot in read:
            return role
    return ""


def _check_roles_are_played(names: RuleScope, becomes: Yaml, action: Action, subject: str) -> None:
    """Report a step that reads a narrower role than its `becomes` does, since nobody would play that."""
    needed = _subject(names, action, None)
    if WIDEST_FIRST.index(needed) > WIDEST_FIRST.index(subject):
        message = M('this test does not read "{role}", so nobody plays it in the event', role=needed)
        names.context.error(becomes, message, M("read it here too, or go through a list with for_each:"))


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
    if node.text == REMOVAL:
        return REMOVAL
    words = node.text.split()
    edge_text, word = " ".join(words[:2]), " ".join(words[2:])
    edge = "start" if START_OF.fullmatch(fold(edge_text)) else "end" if END_OF.fullmatch(fold(edge_text)) else ""
    if not edge:
        context.error(node, M("this is not a moment of a fight"), M("write start of round, end of go, and so on"))
        return ""
    parts = dict.fromkeys(["fight", "round", "go", *context.names("fight.phases")])
    built_in = None if context.glossary.find(word, parts) else MOMENT_WORDS.get(fold(word))
    return f"{edge} of {built_in or context.choose(node, parts, word=word)}"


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

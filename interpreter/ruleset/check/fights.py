"""Checks what happens unasked: events, the order of a fight, and tactics."""

from ...expressions.tree import Const, Slot, slots_read
from ...expressions.types import FLAG, INTEGER, NUMBER, Type
from ...files.yaml_tree import Yaml
from ...messages import M, fold
from ..model.records import Action, Duration, Event, FightRules, Formula, Input, Order, Outcome, Output, Rule, Tactic
from ..model.walks import action_nodes, aimed_role
from .bindings import thing
from .context import Context, text_of
from .declarations import check_duration, fixed_rounds, lasting
from .scope import RuleScope
from .steps import StepChecker

TRIGGERS = ("at", "after", "every")
TIMED_ROLES = ("actor", "side", "item")


def check_event(context: Context, name: str, node: Yaml) -> Event | None:
    is_timed = "at" in node.mapping or "every" in node.mapping
    if node.mapping.keys() >= {"at", "every"} or not (is_timed or "after" in node.mapping):
        context.error(node, M("this needs exactly one of: {keys}", keys=TRIGGERS))
        return None
    path = f"events.{name}"
    causes = [_cause(context, word) for word in node.listed("after")]
    actions = [cause[0] for cause in causes if cause]
    if len(actions) < len(causes):
        return None
    actions = [] if is_timed else actions
    casts = [dict(zip(each.roles, each.role_types, strict=True)).items() for each in actions]
    roles = dict(pair for pair in casts[0] if all(pair in each for each in casts)) if actions else TIMED_ROLES
    names = RuleScope(context, roles)
    origin = node.origin(path)
    inputs = tuple(
        Input(result.name, result.type, origin, names.bind(result.name, result.type).slot)
        for result in (actions[0].results if actions else ())
        if all((result.name, result.type) in [(other.name, other.type) for other in each.results] for each in actions)
    )
    step = StepChecker(names, name, node, path).check((*TRIGGERS, "once_per", "stop_on"))
    happens = Outcome("happens", origin, step.when, (step._replace(when=None),))
    result = Output("outcome", Formula(Slot(step.slot), ""), Type("text"))
    action = Action(
        name, origin, tuple(names.frame), "event", names.roles, inputs, outcomes=(happens,), results=(result,)
    )
    action = action._replace(about=text_of(node.get("about")), secret=step.secret, role_types=tuple(names.parameters))
    read = slots_read(*action_nodes(action))
    subject = next((role for role in ("item", "actor", "side") if role in roles and names.bound[role].slot in read), "")
    every = (period := node.get("every")) and check_duration(RuleScope(context, stateless=True), period)
    outcomes = context.entry("actions", step.call.action).outcome_names if step.verb == "do" and step.call else ()
    if step.verb == "table" and step.call:
        outcomes = context.entry("tables", step.call.action).action.outcome_names
    stop_on = [context.choose(word, [*outcomes, "anything"]) for word in node.listed("stop_on")]
    return Event(
        name,
        action,
        at=_moment(context, at) if (at := node.get("at")) else "",
        after=tuple((cause[0].name, cause[1]) for cause in causes if cause),
        every=fixed_rounds(context, every._replace(amount=every.amount or Const(1)), period) if period and every else 0,
        subject=subject,
        once_per=_once_per(context, node.get("once_per")),
        stop_on=tuple(filter(None, stop_on)),
    )


def _cause(context: Context, node: Yaml) -> tuple[Action, str] | None:
    word, _, outcome = node.text.partition(".")
    action = (name := context.choose(node, context.names("actions"), "actions", word)) and context.entry(
        "actions", name
    )
    if not action or not outcome:
        return (action, "") if action else None
    found = context.choose(node, action.outcome_names, word=outcome)
    return (action, found) if found else None


def _moment(context: Context, node: Yaml) -> str:
    edge, _, word = node.text.partition(" of ")
    if fold(edge) not in ("start", "end"):
        context.error(node, M("this is not a moment of a fight"), M("write start of round, end of go, and so on"))
        return ""
    part = context.choose(
        node, dict.fromkeys(["fight", "round", "go", *context.names("fight.phases")]), word=word.strip()
    )
    return f"{fold(edge)} of {part}"


def _once_per(context: Context, node: Yaml | None) -> Duration | None:
    if node and node.text == "campaign" and not context.find("time", node.text):
        return Duration("campaign", 0, None, node.text)
    return lasting(context, node)


def _question(
    context: Context, name: str, path: str, node: Yaml, want: Type, visible: tuple[str, ...] = ("it",)
) -> Rule:
    names = RuleScope(context)
    for role in visible:
        names.take(role, thing("creature"))
    return names.rule(name, node.origin(f"{path}.{name}"), node, want)


def _questions(
    context: Context, node: Yaml, path: str, wanted: dict[str, Type], visible: tuple[str, ...] = ("it",)
) -> dict[str, Rule]:
    return {
        key: _question(context, key, path, given, want, visible)
        for key, want in wanted.items()
        if (given := node.get(key))
    }


def check_fight(context: Context, node: Yaml) -> FightRules | None:
    phases: list[tuple[str, Rule | None]] = [(word.text, None) for word in node.listed("phases") if word.text] or [
        (name, _question(context, name, "fight.phases", phase, FLAG)) for name, phase in node.under("phases").items()
    ]
    wanted = {"out": FLAG, "dead": FLAG, "routed": FLAG, "lingers": FLAG, "health": NUMBER}
    questions = _questions(context, node, "fight", wanted)
    order = _order(context, node.mapping["order"])
    return order and FightRules(node.word("opening"), order, tuple(phases) or (("go", None),), questions)


def phase_names(fight: Yaml | None) -> list[str]:
    if fight is None:
        return []
    phases = list(fight.under("phases")) or [word.text for word in fight.listed("phases")] or ["go"]
    return [*filter(None, [fight.word("opening")]), *phases]


def _order(context: Context, node: Yaml) -> Order | None:
    path = "fight.order"
    names = RuleScope(context, ["side" if node.word("of") == "sides" else "actor"])
    settings = ("of", "each", "ties", "where", "first", "last", "follows")
    roll = Yaml(
        {key: each for key, each in node.mapping.items() if key not in settings}, node.file, node.line, node.column
    )
    roll.key = node.key
    checker = StepChecker(names, "total", roll, path)
    step = checker.check()
    total = checker.binding.parts.get("total", checker.binding)
    if total.type.kind not in ("integer", "number", "unknown"):
        context.error(node, M("the order needs a roll:, or do: with an action that has the result total"))
    result = Output("total", Formula(total.typed[0], "total"), total.type)
    action = Action(
        "order", node.origin(path), tuple(names.frame), "event", names.roles, steps=(step,), results=(result,)
    )
    ties: list[tuple[str, str, Rule | None]] = []
    for name, tie in node.under("ties").items():
        rules = _questions(context, tie, f"{path}.ties.{name}", {"first": FLAG, "highest": NUMBER})
        if len(rules) + (tie.text == "reroll") != 1:
            context.error(tie, M("this needs exactly one of: {keys}", keys=["first:", "highest:", "reroll"]))
        ties.append((name, next(iter(rules), "reroll"), next(iter(rules.values()), None)))
    questions = _questions(
        context, node, path, {"where": FLAG, "first": FLAG, "last": FLAG, "follows": thing("creature")}
    )
    return Order(node.word("of"), node.word("each"), action, tuple(ties), questions)


def check_tactic(context: Context, name: str, node: Yaml) -> Tactic | None:
    if not (action := context.refer("actions", node.mapping["do"])):
        return None
    path, target = f"tactics.{name}", node.word("target")
    if action.roles[:1] != ("actor",) or (target and not aimed_role(action)):
        context.error(node.mapping["do"], M("a tactic's action needs the role actor first, and target if it has one"))
    elif aimed_role(action) and not target:
        context.error(node, M("this needs {keys}", keys="target:"))
    if (most := node.get("up_to")) and aimed_role(action) in ("", "target"):
        context.error(most.key, M("up_to: is for an action with a role that is a list of creature"))
    questions = _questions(
        context, node, path, {"when": FLAG, "times": INTEGER, "up_to": INTEGER, "while": FLAG}, ("actor",)
    )
    questions |= _questions(context, node, path, {"where": FLAG, "lowest": NUMBER, "highest": NUMBER}, ("actor", "it"))
    inputs = {each.name: each for each in action.inputs}
    named = ((context.choose(value.key, inputs, word=word), value) for word, value in node.under("with").items())
    given = {key: context.value(value, inputs[key]) for key, value in named if key}
    return Tactic(name, action.name, target, questions, given, text_of(node.get("about")))

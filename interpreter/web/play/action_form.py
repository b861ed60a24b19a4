"""The form of an action: who takes part, what the referee may want to say, and what is seldom needed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...campaign.prompt.action_parser import ActionParser
from ...campaign.session import Session
from ...expressions.tree import rolls
from ...messages import M
from ...ruleset.model.records import Action, Input, Ruleset
from ...ruleset.model.walks import action_nodes, aimed_role, all_steps, called_by, open_inputs
from ...runtime.state import Thing
from ..server.controls import NOBODY, ROLE, Alternative, Control, control_for, named
from ..server.wording import ScreenWriter
from .offers import Offering

MOST_UP_FRONT = 8


class ActionForm(NamedTuple):
    action: Action
    roles: list[Control]
    first: list[Control]
    rest: list[Control]
    may_roll: bool


def needed_roles(action: Action) -> set[str]:
    """Those that may be left unplayed only by saying so."""
    return {*action.roles[:1], aimed_role(action)} - {""}


def is_supplied(input_: Input, session: Session | None) -> bool:
    return bool(input_.source and (session or not input_.needs))


def form_for(
    action: Action,
    writer: ScreenWriter,
    session: Session | None,
    players: Mapping[str, Sequence[Thing]],
    given: Mapping[str, str],
) -> ActionForm:
    def control(input_: Input) -> Control:
        automatic = writer.say(M("automatic")) * is_supplied(input_, session)
        made = control_for(input_, writer, given.get(input_.name, ""), automatic)
        if action.kind != "table" or input_.name != "key":
            return made
        if writer.ruleset.tables[action.name].roll:
            return made._replace(label=writer.say(M("Row, in place of a roll")), blank="")
        return made._replace(label=writer.title("key", f"{action.origin.path}.key"))

    on_a_sheet = {each.name for each in action.inputs if each.needs and is_supplied(each, session)}
    own = [each for each in action.inputs if each.name in given or each.name not in on_a_sheet]
    own.sort(key=lambda each: (not each.required, each.type.kind == "flag"))
    first = own[: max(MOST_UP_FRONT, sum(each.required for each in own))]
    inner = [each for each in open_inputs(writer.ruleset, action) if each.name not in {e.name for e in action.inputs}]
    rest = [*(each for each in action.inputs if each not in first), *(each._replace(required=False) for each in inner)]
    roles = Casting(session, action, writer, players).controls() if session else []
    return ActionForm(action, roles, [*map(control, first)], [*map(control, rest)], _may_roll(writer.ruleset, action))


def _may_roll(ruleset: Ruleset, action: Action) -> bool:
    actions = [action, *map(ruleset.action, called_by(ruleset, action))]
    draws = (step.verb in ("reroll", "table") or step.inserts for each in actions for step in all_steps(each))
    return any(draws) or any(rolls(node) for each in actions for node in action_nodes(each))


def _by_kind(creatures: Sequence[Thing]) -> dict[str, list[Thing]]:
    """Those that were added together have one name, and a number each."""
    kinds: dict[str, list[Thing]] = {}
    for each in creatures:
        kinds.setdefault(str(each).rstrip("0123456789 "), []).append(each)
    return kinds


class Casting:
    def __init__(
        self, session: Session, action: Action, writer: ScreenWriter, players: Mapping[str, Sequence[Thing]]
    ) -> None:
        self.action, self.writer, self.offering = action, writer, Offering(session)
        self.engine, self.world = session.engine, session.engine.world
        parser = ActionParser(session.engine, action)
        self.players = parser.read([f"{role}=#{each.id}" for role, (each, *_) in players.items()]).players | {
            role: list(things) for role, things in players.items()
        }
        self.actor = next(iter(self.players.get(action.roles[0], ())), None) if action.roles else None
        tactics = session.program.ruleset.tactics_for(action.name)
        self.needs = [each.questions["where"] for each in tactics if "where" in each.questions]
        aims = {each.target for each in tactics}
        called, health = called_by(writer.ruleset, action), writer.ruleset.screen.health
        only_heals = health.get("heal") in called and health.get("harm") not in called
        self.is_friendly = aims == {"allies"} or (only_heals and not aims)
        if self.actor and len(aims) == 1 and (aimed := aimed_role(action)) and aimed not in self.players:
            likely = self.offering.likely_aims(action, self.actor, self.is_friendly)
            self.players |= {aimed: likely} if len(likely) == 1 else {}

    def controls(self) -> list[Control]:
        return [*map(self._control, self.action.roles)]

    def _control(self, role: str) -> Control:
        action, say = self.action, self.writer.say
        value, is_needed = ",".join(f"#{each.id}" for each in self.players.get(role, ())), role in needed_roles(action)
        options = self._options(role)
        if action.type_of(role).kind == "list" or "," in value:
            kind = "several"
        else:
            kind = "chips" if is_needed and (role != action.roles[0] or not value) else "menu"
        if is_needed and kind != "several":
            options.append(Alternative(NOBODY, say(M("nobody")), say(M("only the numbers")), True))
        label = self.writer.title(role)
        return Control(ROLE + role, label, kind, value, "—" * (not is_needed), options, is_required=is_needed)

    def _options(self, role: str) -> list[Alternative]:
        action, writer, kind = self.action, self.writer, self.action.type_of(role).sheet
        things, is_first = list(self.world.all(kind)), role == action.roles[0]
        if kind == "item" and is_first:
            things.sort(key=lambda each: not self.offering.suits(action, each))
            return [named(each, writer)._replace(is_faint=not self.offering.suits(action, each)) for each in things]
        if kind == "item" and self.actor and self.actor.kind == "creature":
            things = [each for each in things if each.values.get("owner") is self.actor] or things
        if kind != "creature":
            return [named(each, writer) for each in things]
        things.sort(key=lambda each: (self._is_unlikely(each, is_first), each is self.actor and not is_first))
        options = [named(each, writer)._replace(is_faint=self._is_unlikely(each, is_first)) for each in things]
        whole = M("all of them") if is_first or action.type_of(role).kind == "list" else M("one at random")
        for side in self.world.all("side"):
            if side.values.get("members", ())[1:] and (members := self.offering.standing(side.values["members"])):
                is_faint = self._is_unlikely(members[0], is_first)
                options.append(Alternative(f"#{side.id}", writer.called(side), writer.say(whole), is_faint))
                options += [
                    Alternative(",".join(f"#{each.id}" for each in alike), name, writer.say(whole), is_faint)
                    for name, alike in _by_kind(members).items()
                    if 1 < len(alike) < len(members)
                ]
        return sorted(options, key=lambda each: each.is_faint)

    def _is_unlikely(self, creature: Thing, is_first: bool) -> bool:
        if self.is_friendly and self.needs and not is_first:
            return not any(self.engine.rules.question(each)(self.actor or creature, creature) for each in self.needs)
        if is_first or self.actor is None:
            return bool(self.engine.is_out(creature))
        is_friend = creature.values["side"] is self.actor.values.get("side", self.actor)
        if self.is_friendly:
            return not is_friend or creature is self.actor
        return bool(self.engine.is_out(creature)) or (is_friend and bool(self.offering.foes_of(self.actor)))

"""Makes the commands of the forms that take an action, take one again, or amend one."""

from ...campaign.commands.definitions import Amend, DiceToKeep, Id, RollDice, TakeAction
from ...expressions.tree import FIRST_ROLE
from ...expressions.types import Value
from ...ruleset.check.screens import amount_of
from ...ruleset.model.records import Action, Input
from ...ruleset.model.walks import open_inputs
from ...ruleset.names.arguments import find_action, repeats
from ..server.controls import NOBODY, ROLE
from ..server.submission import CHOOSE
from .action_form import is_supplied, needed_roles
from .sent_form import SentForm, no_such_form


def take_action(form: SentForm) -> TakeAction:
    action = find_action(form.ruleset, form.glossary, form.about)
    cast = _cast(form, action) if form.look.campaign else {}
    return TakeAction(action.name, cast, _inputs(form, action))


def _cast(form: SentForm, action: Action) -> dict[str, tuple[Id, ...]]:
    cast = {}
    for role in action.roles:
        control = ROLE + role
        chosen = form.sent.needed(control, CHOOSE) if role in needed_roles(action) else form.sent.optional(control)
        if chosen not in ("", NOBODY):
            cast[role] = tuple(dict.fromkeys(id.strip().removeprefix("#") for id in chosen.split(",")))
    return cast


def _all_inputs(form: SentForm, action: Action) -> list[Input]:
    """Return an action's own inputs, and those of the actions that it calls."""
    return [*action.inputs, *open_inputs(form.ruleset, action)]


def _inputs(form: SentForm, action: Action) -> dict[str, Value]:
    """Return the inputs that were filled in. One is needed if it is required, and no sheet can supply it."""
    roles = enumerate(action.roles, FIRST_ROLE)
    unplayed = {slot for slot, role in roles if form.sent.fields.get(ROLE + role) == NOBODY}
    needed = [
        input_.name
        for input_ in action.inputs
        if input_.required and not (is_supplied(input_, bool(form.look.campaign)) and unplayed.isdisjoint(input_.needs))
    ]
    return form.sent.values(_all_inputs(form, action), needed)


def amend(form: SentForm) -> Amend:
    keeps = DiceToKeep.NONE if form.sent.optional("correct") else DiceToKeep.ALL
    earlier = form.look.playing.amendable(form.number).command
    if not isinstance(earlier, TakeAction):
        return Amend(form.number, None, keeps)
    return Amend(form.number, _edited(form, earlier), keeps)


def take_again(form: SentForm) -> TakeAction:
    broken_off = form.look.playing.log.broken_off()
    if broken_off is None:
        raise no_such_form()
    return _edited(form, broken_off)


def _edited(form: SentForm, earlier: TakeAction) -> TakeAction:
    """Return an earlier action as its form now has it. What was not touched stays, and what was emptied is default."""
    action = find_action(form.ruleset, form.glossary, earlier.action)
    inputs = _all_inputs(form, action)
    filled = form.sent.values(inputs)
    touched = {*filled, *form.sent.emptied(inputs)}
    untouched = {name: value for name, value in earlier.inputs.items() if name not in touched}
    added = {name: amounts for name, amounts in earlier.added.items() if name not in touched}
    return TakeAction(action.name, _cast(form, action), untouched | filled, added)


def harm_or_heal(form: SentForm) -> TakeAction:
    how = form.sent.optional("how") or "harm"
    health = form.ruleset.screen.health
    action = form.ruleset.action(health[how]) if how in ("harm", "heal") and how in health else None
    amount = amount_of(action) if action else None
    if action is None or amount is None:
        raise no_such_form()
    inputs = {amount.name: form.sent.value("amount", amount, is_needed=True)}
    return TakeAction(action.name, {action.roles[0]: (form.thing["id"],)}, inputs)


def draw(form: SentForm) -> TakeAction:
    """Return the game's action for taking an item in hand, by its holder."""
    sheet = form.look.playing.sheet(form.thing["id"])
    if not (form.ruleset.screen.draw and sheet and sheet.holder):
        raise no_such_form()
    action = form.ruleset.action(form.ruleset.screen.draw)
    uncast = {"creature": sheet.holder["id"], "item": sheet.who["id"]}
    cast: dict[str, tuple[Id, ...]] = {}
    for role in action.roles:
        if id := uncast.pop(action.type_of(role).sheet, None):
            cast[role] = (id,)
    return TakeAction(action.name, cast)


def roll(form: SentForm) -> RollDice:
    times, expression = form.sent.read("roll", repeats, is_needed=True) or (None, "")
    return RollDice(expression, times)

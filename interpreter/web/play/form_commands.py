"""Turns each of the screen's forms and buttons into a command."""

from collections.abc import Callable
from dataclasses import replace

from ...campaign.commands import definitions as commands
from ...campaign.commands.definitions import Command, Id, Length
from ...campaign.commands.values import HOW_MANY_UNITS, ORDER_TOTAL
from ...expressions.types import Value
from ...files.locations import is_path
from ...ruleset.names.values import read_input
from ..server.submission import CHOOSE
from . import action_commands, locations, newcomer_commands, sheet_commands
from .sent_form import SentForm, no_such_form


def _needed_length(form: SentForm) -> Length:
    length = form.length(is_needed=True)
    form.sent.finish()
    assert length
    return length


def _set_date(form: SentForm) -> commands.SetDate:
    def number(name: str) -> int:
        field = HOW_MANY_UNITS._replace(name=name)
        return form.sent.read(name, lambda text: read_input(text, field, form.glossary), is_needed=True) or 1

    return commands.SetDate(number("day"), form.sent.needed("month", CHOOSE), number("year"))


def _totals(form: SentForm) -> dict[Id, Value]:
    """Return the totals that were typed for the order of a fight. Each one's control is named for its id."""
    filled = [control for control, text in form.sent.fields.items() if control.startswith("#") and text]
    return {control[1:]: form.sent.value(control, ORDER_TOTAL) for control in filled}


def _sides(form: SentForm) -> tuple[Id, ...]:
    return tuple(side.removeprefix("#") for side in form.sent.optional("sides").split(",") if side)


def _advance(form: SentForm) -> commands.Advance:
    """Return the next step of a fight, or the step to the phase that the form is about."""
    phases = form.ruleset.fight.phases if form.ruleset.fight else ()
    if form.about and form.about not in [name for name, _ in phases]:
        raise no_such_form()
    return commands.Advance((form.about,) if form.about else (), _totals(form))


def _reorder(form: SentForm) -> commands.Reorder:
    moved, anchor = form.chosen_id("moved"), form.chosen_id("anchor")
    return commands.Reorder((moved,), (anchor,), after=form.sent.needed("place", CHOOSE) == "after")


def _change_rules(form: SentForm) -> commands.ChangeRules:
    reference = form.sent.needed("ruleset", CHOOSE)
    if reference and is_path(reference):
        form.folder.check_readable(reference)
    return commands.ChangeRules(reference)


FORMS: dict[str, Callable[[SentForm], Command]] = {
    "action": action_commands.take_action,
    "again": action_commands.take_again,
    "amend": action_commands.amend,
    "health": action_commands.harm_or_heal,
    "draw": action_commands.draw,
    "roll": action_commands.roll,
    "add": newcomer_commands.add,
    "create": newcomer_commands.create,
    "finish": lambda form: commands.FinishAtRandom(form.thing["id"]),
    "stat_block": newcomer_commands.paste,
    "load": newcomer_commands.load,
    "bring": lambda form: commands.BringCreatures(form.sent.writer.lang),
    "sheet": sheet_commands.save_sheet,
    "rename": sheet_commands.rename,
    "side": sheet_commands.change_side,
    "gear": sheet_commands.add_item,
    "hand": sheet_commands.hand_over,
    "place": sheet_commands.place_item,
    "drop": sheet_commands.drop_item,
    "count": sheet_commands.count_item,
    "give": sheet_commands.give_condition,
    "clear": lambda form: commands.Clear((form.thing["id"],), form.sent.needed("condition")),
    "remove": lambda form: commands.Remove((form.thing["id"],)),
    "conceal": lambda form: commands.Conceal((form.thing["id"],)),
    "reveal": lambda form: commands.Reveal((form.thing["id"],)),
    "pass": lambda form: commands.PassTime(_needed_length(form)),
    "timer": lambda form: commands.SetTimer(form.sent.needed("text"), _needed_length(form)),
    "date": _set_date,
    "fight": lambda form: commands.StartFight(totals=_totals(form), sides=_sides(form)),
    "next": _advance,
    "order": _reorder,
    "end": lambda form: commands.EndFight(),
    "join_in": lambda form: commands.StartFight(sides=(form.thing["id"],)),
    "new_location": locations.make,
    "location": locations.describe,
    "remove_location": lambda form: commands.RemoveLocation(form.about),
    "enter": locations.enter,
    "fetch": locations.fetch,
    "remove_from": locations.remove_from,
    "monster_at": locations.add_monster,
    "item_at": locations.add_item,
    "put_at": locations.put_at,
    "recap": lambda form: commands.Recap(),
    "note": lambda form: commands.WriteNote(form.sent.needed("text")),
    "show": lambda form: commands.ShowEntry(form.number),
    "undo": lambda form: commands.Undo(form.number),
    "undo_to": lambda form: commands.Undo(form.look.playing.log.commands_since(form.number)),
    "redo": lambda form: commands.Redo(form.number),
    "ruleset": _change_rules,
    "refit": lambda form: commands.ChangeRules(force=True),
}


def command_of(kind: str, form: SentForm, force: bool) -> Command:
    """Return the command of a form, or raise all that is wrong with it."""
    if kind not in FORMS:
        raise no_such_form()
    command = FORMS[kind](form)
    is_secret = form.sent.optional("secretly") == "true"
    form.sent.finish()
    return replace(command, force=command.force or force, is_secret=is_secret, remarks=tuple(form.remarks))

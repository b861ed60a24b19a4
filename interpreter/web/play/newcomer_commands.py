"""Makes the commands of the forms that bring creatures in."""

import os

from ...campaign.commands.definitions import AddCreatures, LoadCreatures, SideChoice
from ...campaign.commands.values import HOW_MANY_CREATURES, check_name
from ...ruleset.check.sheets import Sheets, read_sheets
from ..server.submission import CHOOSE
from .character_sheet import fillable
from .newcomers import presets_for, specimens
from .sent_form import SentForm


def side_choice(form: SentForm) -> SideChoice:
    """Return the new side that was named, or else the one that was chosen."""
    if name := form.sent.checked("new_side", check_name):
        return SideChoice(name=name)
    chosen = form.sent.needed("side", CHOOSE)
    return SideChoice(id=chosen[1:]) if chosen.startswith("#") else SideChoice(name=chosen)


def add(form: SentForm) -> AddCreatures | LoadCreatures:
    """Return the command of a form that is about `character` or `monster`, and after a colon any that it is like."""
    sent = form.sent
    sort, _, like = form.about.partition(":")
    specimen = specimens(form.look.rules, form.folder.collections(), sort == "character").get(like)
    usual = specimen.blueprint.values if specimen else {}
    name = sent.checked("name", check_name, is_needed=True)
    count = sent.value("count", HOW_MANY_CREATURES)
    if count in (None, 1):  # One alone has no number, unless it would then be as many as is usual for its kind.
        count = 1 if specimen and specimen.blueprint.number else None
    fields = fillable(form.ruleset, "creature")
    emptied = sent.emptied(fields.values())
    presets = {field: value for field, value in presets_for(form.ruleset, sort, usual).items() if field not in emptied}
    needed = [field.name for field in fields.values() if field.required and field.name not in usual]
    values = presets | form.sheet_values(fields, needed)
    if specimen and specimen.file:
        sheet = specimen.blueprint._replace(name=name, values={**usual, **values})
        return LoadCreatures(specimen.file, (sheet,), side_choice(form), count)
    return AddCreatures(name, count, values, side_choice(form), like if specimen else "")


def load(form: SentForm) -> LoadCreatures:
    file = form.sent.needed("file", CHOOSE)
    form.sent.finish()
    form.folder.check_readable(file)
    sheets = read_sheets(os.path.expanduser(file), file, form.ruleset)
    form.warnings += [warning.brief() for warning in sheets.warnings]
    return load_command(file, sheets)


def load_command(file: str, sheets: Sheets) -> LoadCreatures:
    """Return the command that brings in everyone in a file of sheets."""
    return LoadCreatures(file, tuple(sheets.creatures), SideChoice(name=sheets.side))

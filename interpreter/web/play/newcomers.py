"""The form for a new character or monster, and the ready-made ones that it offers."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...campaign.parties import is_party
from ...campaign.prompt.spelling import as_typed
from ...messages import M
from ...ruleset.model.records import Blueprint, Input, Ruleset
from ..server.controls import Control, control_for
from ..server.served_game import ServedRules
from ..server.wording import ScreenWriter
from .character_sheet import Heading, fillable, headings

MOST_ASKED = 12
"""Fields, where the game does not say which to ask for."""
FEWEST_UNDER_A_HEADING = 4


class Specimen(NamedTuple):
    """A creature to choose: one of the bestiary, or of a `file` of sheets."""

    key: str
    blueprint: Blueprint
    file: str = ""


def specimens(rules: ServedRules, files: Iterable[str], of_the_party: bool) -> dict[str, Specimen]:
    """Return the ready-made characters, or else monsters, by name. Of two that have one name, the first is kept."""
    bestiary = {} if of_the_party else rules.ruleset.bestiary
    found = {name: Specimen(name, blueprint) for name, blueprint in bestiary.items()}
    for file in files:
        sheets = rules.sheets_in(file)
        if sheets and is_party(sheets.side) == of_the_party:
            for blueprint in sheets.creatures:
                found.setdefault(blueprint.name, Specimen(blueprint.name, blueprint, file))
    return found


def presets_for(ruleset: Ruleset, sort: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return what a newcomer starts with, where the `values` of the one that it is like do not say."""
    return {name: value for name, value in ruleset.screen.presets.get(sort, {}).items() if name not in values}


def newcomer_headings(
    writer: ScreenWriter, sort: str, values: Mapping[str, Any]
) -> tuple[list[Heading], list[Heading]]:
    """Return what is asked of a new character or monster, and everything else that could be. The first has no title."""
    ruleset = writer.ruleset
    fields = fillable(ruleset, "creature")
    shown = {**presets_for(ruleset, sort, values), **values}

    def control_of(field: Input) -> Control:
        is_worked_out = field.name not in ruleset.sheets["creature"].fields or field.source
        automatic = writer.say(M("automatic")) if is_worked_out else ""
        return control_for(field, writer, as_typed(shown.get(field.name)), automatic)

    asked = _names_asked(ruleset, sort, fields)
    up_front = [
        Heading(writer.title(title) if title else "", [control_of(fields[name]) for name in names])
        for title, names in _under_headings(ruleset, asked).items()
    ]
    naming_things = [name for name, field in fields.items() if field.type.kind == "thing"]
    return up_front, headings(writer, "creature", control_of, but=[*asked, *naming_things]).groups


def _names_asked(ruleset: Ruleset, sort: str, fields: Mapping[str, Input]) -> list[str]:
    stored = ruleset.sheets["creature"].fields
    lasting = [name for name in fields if name in stored and not stored[name].until]
    required = [name for name, field in fields.items() if field.required]
    usual = ruleset.screen.asks.get(sort) or lasting[:MOST_ASKED]
    return [name for name in dict.fromkeys([*required, *usual]) if name in fields]


def _under_headings(ruleset: Ruleset, asked: list[str]) -> dict[str, list[str]]:
    """Set apart each large group of the sheet, such as the abilities, unless the form opens with one of its fields."""
    apart = {}
    for title, members in ruleset.screen.groups.get("creature", {}).items():
        names = [name for name in asked if name in members]
        if len(names) >= FEWEST_UNDER_A_HEADING and not set(names) & set(asked[:2]):
            apart[title] = names
    set_apart = {name for names in apart.values() for name in names}
    return {"": [name for name in asked if name not in set_apart], **apart}

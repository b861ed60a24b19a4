"""Checks what a game says of how its monsters are written in other programs' records, and in books."""

import re

from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Importing, RecordField, RecordShape, Ruleset
from .context import Context, is_set
from .sheets import settable

BLANK = re.compile(r"\{([^{}]*)\}")
"""In an item as a book prints it: where its name or a field stands."""


def check_importing(context: Context, ruleset: Ruleset, node: Yaml) -> Importing:
    fields = _plain_fields(ruleset, "creature")
    counts = [_name_unless_removed(context, name, fields, name.text) for name in node.listed("counts_of_dice")]
    importing = Importing(
        creature=_shape(context, ruleset, "creature", node.get("records")),
        units=tuple(unit.text for unit in node.listed("units")),
        counts_of_dice=tuple(filter(None, counts)),
    )
    items = node.get("items")
    if items is None:
        return importing
    lists = [name for name, field in ruleset.sheets["creature"].fields.items() if field.type.kind == "list"]
    presets = {_field(context, ruleset, "item", value): value.text for value in items.under("with").values()}
    return importing._replace(
        item=_shape(context, ruleset, "item", items.get("records")),
        items_go_to=_name_unless_removed(context, items.mapping["to"], lists, items.word("to")),
        items_start_with={name: text for name, text in presets.items() if name},
        item_in_a_book=_template(context, ruleset, items.get("written")),
    )


def _name_unless_removed(context: Context, node: Yaml, names: list[str], word: str) -> str:
    """Return the name that a word spells. If a house rule has removed it, return "" and report nothing."""
    before = len(context.problems)
    name = context.choose(node, names, word=word)
    if name is None:
        context.excuse(node, before)
    return name or ""


def _field(context: Context, ruleset: Ruleset, sheet: str, entry: Yaml) -> str:
    """Return the field that an entry's key names, or ""."""
    return _name_unless_removed(context, entry.key, _plain_fields(ruleset, sheet), entry.key.text.rpartition(".")[2])


def _plain_fields(ruleset: Ruleset, sheet: str) -> list[str]:
    return [name for name, field in settable(ruleset, sheet).items() if field.type.kind not in ("list", "thing")]


def _shape(context: Context, ruleset: Ruleset, sheet: str, node: Yaml | None) -> RecordShape | None:
    if node is None:
        return None
    fields = {}
    for entry in node.under("fields").values():
        if name := _field(context, ruleset, sheet, entry):
            paths = tuple(path.text for path in (entry.get("from") or entry).items)
            true_for = tuple(value.text for value in entry.listed("is"))
            fields[name] = RecordField(paths, true_for, is_set(entry, "expected"))
    only = {path: value.text for path, value in node.under("only").items()}
    return RecordShape(only, node.word("name") or "name", fields, node.word("each"))


def _template(context: Context, ruleset: Ruleset, node: Yaml | None) -> str:
    """Return how a book prints an item, with the true name of each field in its braces; or "" if it is at fault."""
    if node is None:
        return ""
    known = ["name", *_plain_fields(ruleset, "item")]
    names = {word: _name_unless_removed(context, node, known, word) for word in BLANK.findall(node.text)}
    if "name" not in names.values() or len(set(names.values())) < len(BLANK.findall(node.text)):
        context.error(node, M("this needs {blank}, and each field at most once", blank="{name}"))
        return ""
    return BLANK.sub(lambda blank: f"{{{names[blank[1]]}}}", node.text) if all(names.values()) else ""

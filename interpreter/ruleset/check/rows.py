"""Rows as values. A row is a word of a choice whose type names its table, so a column is a look-up by that word.

The kinds of item serve as one more table, whose columns are the fields of the item sheet.
"""

import re
from collections.abc import Sequence

from ...expressions.checker import Typed
from ...expressions.tree import Cell, Const, Expr, RowOf
from ...expressions.types import DICE, UNKNOWN, Type, Value
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import KINDS, Formula, Ruleset, Table
from ..model.row_keys import key_bounds
from .context import Context, is_set

LABEL = re.compile(r"[0-9]{3,}")


def is_keyed_by_words(table: Yaml) -> bool:
    """Return whether a table's keys are words. Hexes like `0710` and `0810` are, and any if the table says so."""
    keys = table.under("rows")
    if table.get("roll") or not keys:
        return False
    if table.get("keys"):
        return True
    if all(map(LABEL.fullmatch, keys)) and any(key.startswith("0") for key in keys):
        numbers = sorted(map(int, keys))
        return numbers != list(range(numbers[0], numbers[0] + len(numbers)))
    return not (any(re.match(r"[-+−]?\d", key) for key in keys) or all(map(key_bounds, keys)))


def row_type(context: Context, node: Yaml) -> Type:
    """Return the type of a row of the table that a node names, or UNKNOWN after reporting a fault.

    The table need not have been checked, so its cells may read the fields that hold its rows.
    """
    name = context.choose(node, [*context.table_nodes, KINDS], "tables")
    if name is None:
        return UNKNOWN
    table = context.table_nodes.get(name)
    keys = tuple(table.under("rows") if table else context.names("sheets.item.kinds"))
    if not keys or (table and not is_keyed_by_words(table)):
        context.error(
            node, M('the rows of "{name}" have no names', name=name), M("key each row by a word, or add keys: words")
        )
        return UNKNOWN
    return Type("choice", keys, table=name)


def binding_fields(context: Context) -> dict[tuple[str, str], list[str]]:
    """Return, by table and kind of sheet, the fields whose rows of that table bind whoever has the sheet."""
    holders: dict[tuple[str, str], list[str]] = {}
    for sheet, node in context.sheet_nodes.items():
        for name, field in node.under("fields").items():
            word = field.word("row_of") or field.word("rows_of")
            table = context.glossary.find(word, context.table_nodes, "tables") if is_set(field, "binds") else None
            if table:
                holders.setdefault((table, sheet), []).append(name)
    return holders


def column_names(context: Context, table: Table | None) -> Sequence[str]:
    """Return the columns that a row has: of a table, or with None of the kinds of item."""
    if table:
        return list(table.columns)
    fields = context.all("sheets.item.fields").values()
    return [field.name for field in fields if field.origin.file and field.type.kind not in ("thing", "list")]


def cell_of(table: Table, key: Expr, column: str) -> Typed:
    """Return a column of the row that has a key. One of dice gives the dice themselves, to be rolled or handed on."""
    row = RowOf(table.action.name, table.keys, key)
    if column in table.dice:
        return Cell(row, table.dice[column]), DICE
    cells, type_ = table.columns[column]
    return Cell(row, cells), type_


def field_of_kind(context: Context, kind: Expr, name: str) -> Typed:
    """Return what a field starts as, on an item of a kind."""
    field = context.entry("sheets.item.fields", name)
    kinds = context.all("sheets.item.kinds")
    cells = tuple(Const(values.get(name, field.default)) for values in kinds.values())
    return Cell(RowOf(KINDS, tuple(kinds), kind), cells), field.type


def cells_to_show(ruleset: Ruleset, table: Table | None, columns: Sequence[str]) -> dict[str, dict[str, Value]]:
    """Return some cells of each row of a table, or with None of each kind of item. A formula is its text."""
    if table is None:
        sheet = ruleset.sheets["item"]
        return {
            kind: {column: values.get(column, sheet.fields[column].default) for column in columns}
            for kind, values in sheet.kinds.items()
        }
    shown = {}
    for (key, _, _), row in zip(table.rows, table.action.outcomes, strict=True):
        cells = {step.name: step.value for step in row.steps if step.value}
        shown[key] = {column: _value_or_text(cells[column]) for column in columns}
    return shown


def _value_or_text(cell: Formula) -> Value:
    return cell.node.value if isinstance(cell.node, Const) else cell.text

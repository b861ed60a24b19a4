"""The forms that write a table: its grid, and pasted text."""

from collections.abc import Sequence

from ...files.yaml_tree import Yaml
from ...files.yaml_writer import Data, data_of
from ...importing.forms import read_source
from ...importing.tables import TableImport
from ...messages import Error, M, fold
from ..server.controls import FIELD
from ..server.wording import explained_by_line
from .form_edit import FormEdit
from .rule_forms import KEY_COLUMN, TableGrid
from .wandering import WanderingTables


def change_table(edit: FormEdit, name: str) -> None:
    """Write a table's roll and rows from its grid. A row that was emptied is left out."""
    grid = TableGrid(edit.node(f"tables.{name}"), edit.book)
    keys: list[str] = []
    rows = []
    for place in grid.places:
        cells = {}
        for column in grid.columns:
            cell = grid.cell(place, column)
            cells[column] = _text_if_touched(edit, cell.control, cell.text)
        if not any(cells.values()):
            continue
        typed_key = cells.pop(KEY_COLUMN, "")
        if grid.has_keys:
            keys.append(_row_key(edit, grid, place, typed_key, earlier=keys))
        rows.append(_row_with_cells(grid, place, cells))
    roll = _text_if_touched(edit, FIELD + "roll", grid.roll)
    _set_table(edit, name, roll, dict(zip(keys, rows, strict=True)) if grid.has_keys else rows)


def _text_if_touched(edit: FormEdit, control: str, otherwise: str) -> str:
    return edit.sent.optional(control) if control in edit.sent.fields else otherwise


def _row_key(edit: FormEdit, grid: TableGrid, place: int, typed_key: str, earlier: list[str]) -> str:
    """Return the key to write for a row, and mark its cell if that is missing or repeats an earlier one."""
    cell = grid.cell(place, KEY_COLUMN)
    old_key, node = grid.row_at(place)
    key = old_key if node and typed_key == cell.text else typed_key  # The cell shows the old key's label.
    if not key:
        edit.sent.problems[cell.control] = edit.book.say(M("Fill this in."))
    elif any(fold(key) == fold(other) for other in earlier):
        edit.sent.problems[cell.control] = edit.book.say(M('"{name}" is given twice', name=key))
    return key


def _row_with_cells(grid: TableGrid, place: int, cells: dict[str, str]) -> Data:
    """Return the data of a table's row, with the text of each cell that differs from what the grid showed."""
    _, node = grid.row_at(place)
    row = data_of(node) if node else ""
    for column, text in cells.items():
        if text != grid.cell(place, column).text:
            row = _with_cell(row, grid.keys_of(node, column), text)
    return row


def _with_cell(row: Data, keys: Sequence[str], text: str) -> Data:
    """Return a row with a text at some keys. An empty text removes its key, and a bare row moves under `text`."""
    if not keys:
        return text
    if not isinstance(row, dict):
        row = {"text": row} if row else {}
    key, *inner_keys = keys
    if not text and not inner_keys:
        return {other: value for other, value in row.items() if other != key}
    return row | {key: _with_cell(row.get(key), inner_keys, text)}


def _set_table(edit: FormEdit, name: str, roll: str, rows: Data) -> None:
    if roll:
        edit.edits.change(["tables", name, "roll"], roll)
    elif edit.topics.document.at(["tables", name, "roll"]):
        edit.edits.remove(["tables", name, "roll"])
    edit.edits.change(["tables", name, "rows"], rows)


def paste_tables(edit: FormEdit, name: str) -> None:
    """Import pasted text into the table of this name or, with no name, as new tables."""
    sent = edit.sent
    taken = edit.topics.document.under("tables") | edit.topics.document.under("actions")
    called = name or edit.free_name(taken)
    text = sent.needed("pasted")
    sent.finish()
    try:
        source = read_source(called, text, is_for_tables=True)
        imported = TableImport(source, sent.optional("roll_dice") == "true")
        tables = imported.tables(called)
    except Error as error:
        sent.problems["pasted"] = explained_by_line(error, sent.writer.lang)
        return
    edit.notes = imported.notes
    for table_name, table in tables.items():
        if table_name == name and name in edit.topics.ruleset.tables:
            _set_table(edit, name, table.get("roll", ""), table["rows"])
        else:
            _add_table(edit, table_name, table, taken)
    first = called if called in tables else list(tables)[0]
    is_everywhere = sent.optional("wandering") == "true"
    if is_everywhere or sent.optional("local_wandering") == "true":
        WanderingTables(edit.edits, edit.topics, edit.book).take(first, is_everywhere)


def _add_table(edit: FormEdit, name: str, table: Data, taken: dict[str, Yaml]) -> None:
    """Add an imported table. If its name is taken, that is a fault of the control `name`."""
    edit.sent.checked("name", lambda _: edit.check_free(name, taken))
    secrecy = {"secret": "true"} if edit.sent.optional("secret") == "true" else {}
    edit.edits.add(["tables", name], table | secrecy)

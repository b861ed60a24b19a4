"""Reads the columns of a table as they are written: which each row has, and which hold words, flags, texts or dice."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from ...expressions.checker import LITERALS, bare_dice
from ...expressions.tree import Const, Expr, rolls
from ...expressions.types import FLAG, Type, Value
from ...files.yaml_tree import Yaml
from ...messages import Error, M, fold, nearest
from .context import Context, text_of
from .standing import STANDING_KEYS, STANDING_KEYS_OF_A_ROW

NOT_COLUMNS = ("text", "table", "en", "pt")
TEXT_KEYS = {"text", "en", "pt"}
WORD = re.compile(r"[^\W\d]\w*")


class Columns:
    """The cells of one table, with its `defaults` filled in. Nothing has been checked."""

    def __init__(self, context: Context, table: Yaml, rows: Sequence[Yaml], binds: bool) -> None:
        """Read a table. If a field `binds` its holder to a row, the rows may have standing rules beside their cells."""
        self.context = context
        self.standing_keys = STANDING_KEYS_OF_A_ROW if binds else ()
        self.defaults = table.under("defaults")
        self.cells: dict[str, list[Yaml]] = {}
        """By column: the cell of each row that has it."""
        for row in rows:
            self._check_standing_rules_have_a_bearer(row)
            for name, cell in self.cells_of(row).items():
                self.cells.setdefault(name, []).append(cell)
        self._warn_of_misspelt_columns()
        self.types = {name: _type_of_words(cells, self.defaults.get(name)) for name, cells in self.cells.items()}

    def _warn_of_misspelt_columns(self) -> None:
        """Warn of a column that is nearly one of the defaults, since its row would get the default in silence."""
        for name, cells in self.cells.items():
            meant = nearest(name, self.defaults) if len(cells) == 1 and name not in self.defaults else None
            if meant:
                message = M('only this row has "{name}"', name=name)
                self.context.warn(cells[0].key, message, M('did you mean "{name}"?', name=meant))

    def _check_standing_rules_have_a_bearer(self, row: Yaml) -> None:
        for key in () if self.standing_keys else STANDING_KEYS:
            node = row.get(key)
            if node and not node.text and not _is_a_text(node):
                message = M("no field binds its holder to a row of this table, so this reaches nobody")
                self.context.error(node.key, message, M("add binds: true to a field with row_of: or rows_of:"))

    def cells_of(self, row: Yaml) -> dict[str, Yaml]:
        """Return a row's cells by column."""
        own = {
            name: cell
            for name, cell in row.mapping.items()
            if name not in (*NOT_COLUMNS, *self.standing_keys) and (not cell.mapping or _is_a_text(cell))
        }
        return own | {name: cell for name, cell in self.defaults.items() if name not in own}

    def constant_in(self, column: str, cell: Yaml) -> tuple[Value, Type] | None:
        """Return a cell's value and its column's type, if the column holds words, texts or flags; or else None.

        A text's translations are added to the game's words.
        """
        type_ = self.types.get(column)
        if type_ is None:
            return None
        if type_ == FLAG:
            return LITERALS[fold(cell.text)][0] == Const(True), type_
        word = _word_in(cell)
        if _is_a_text(cell):
            self.context.made_up_words[word] = text_of(cell.get("text") or cell) or {}
        return word, type_

    def dice_among(self, columns: Collection[str]) -> dict[str, tuple[Expr, ...]]:
        """Return, for each of some columns that has dice and names nothing, its cells as values of the type dice."""
        found: dict[str, tuple[Expr, ...]] = {}
        for name in columns:
            if name in self.cells and self.types[name] is None:
                with suppress(Error):
                    dice = [bare_dice(cell.text) for cell in self.cells[name]]
                    if any(rolls(one.node) for one in dice):
                        found[name] = tuple([Const(one) for one in dice])
        return found


def _is_a_text(cell: Yaml) -> bool:
    return bool(cell.mapping) and cell.mapping.keys() <= TEXT_KEYS


def _is_true_or_false(cell: Yaml) -> bool:
    return fold(cell.text) in LITERALS and LITERALS[fold(cell.text)][1] == FLAG


def _is_a_word(cell: Yaml) -> bool:
    """Return whether a cell is a bare word. One such as `d6` is dice."""
    if not WORD.fullmatch(cell.text):
        return False
    try:
        bare_dice(cell.text)
    except Error:
        return True
    return False


def _word_in(cell: Yaml) -> str:
    """Return the word that a cell stands for. That of a text is the text itself, in its first language."""
    text = text_of(cell.get("text") or cell) or {}
    return text.get("en") or next(iter(text.values()), "")


def _type_of_words(cells: Sequence[Yaml], default: Yaml | None) -> Type | None:
    """Return the type of a column of words, texts or flags, or None if it is one of numbers or dice."""
    if all(map(_is_true_or_false, cells)):
        return FLAG
    if any(map(_is_a_text, cells)) or (default and _is_a_text(default)) or all(map(_is_a_word, cells)):
        return Type("choice", tuple(dict.fromkeys(map(_word_in, cells))))
    return None

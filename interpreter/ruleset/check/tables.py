"""Checks a table, and builds the action that rolls on it: each row is an outcome, each column a result.

The action takes a `key`, or rolls one and adds its `mod`. That selects a row, whose steps work out its columns, fill in
its text, roll on the table that it leads to, and last do whatever the row's own `steps` say.

A table whose every row is one plain value can also be looked up in an expression, and so can a column that every row
has. The cells for that are kept beside the action.
"""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ...expressions.amounts import INSERT, dice_for_range, dice_in, split_amount
from ...expressions.checker import Typed, bare_expression, unify
from ...expressions.limits import DEFAULT_LIMITS
from ...expressions.tree import TRUE, Const, DiceTerm, Expr, Given, IfElse, Operation, RowOf, Slot
from ...expressions.types import INTEGER, NUMBER, UNKNOWN, Type
from ...files.yaml_tree import Origin, Yaml, flow_text
from ...messages import Error, M, Text, fold
from ..model.records import Action, ActionCall, Formula, Input, Outcome, Output, Step, Table
from ..model.row_keys import Bounds, backwards, gaps_and_overlaps, key_bounds
from .actions import check_examples, check_steps
from .bindings import Binding
from .columns import Columns
from .context import Context, RuleNode, is_set, text_of
from .reachability import possible_values
from .rows import binding_fields, is_keyed_by_words
from .scope import RuleScope
from .text_templates import filling_steps

ROLES = ("actor", "target")
LEADING_ZERO = re.compile(r"0[0-9x]")
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]*[1-9])?")
NOT_AS_WRITTEN = M("this is worked out as a number, and is not shown as it is written")
LOOSE_DICE = "loose_dice"
"""The code of the warning about dice in the middle of a row's text."""


def survey(context: Context, tables: Mapping[str, Yaml]) -> None:
    """Note in the context which tables have a roll, and which act, before any is checked.

    This cannot wait until they are checked, since they may name each other in a circle.
    """
    leads_to = {}
    for name, table in tables.items():
        rows = _row_nodes(table)
        leads_to[name] = {context.find("tables", word) for row in rows for word in _table_words(row)}
        if table.get("roll") or not table.under("rows"):  # A plain list of rows implies a roll.
            context.rolled_tables.add(name)
        if any(row.under("steps") for row in rows):
            context.acting_tables.add(name)
    while True:
        leading_to_acting = {name for name in tables if leads_to[name] & context.acting_tables}
        if leading_to_acting <= context.acting_tables:
            break
        context.acting_tables |= leading_to_acting


def _row_nodes(table: Yaml) -> list[Yaml]:
    """Return a table's rows, whether they have keys or are a plain list."""
    return list(table.under("rows").values()) or table.listed("rows")


def _table_words(row: Yaml) -> set[str]:
    """Return the words by which a row may name other tables: under `table:`, and in the inserts of its texts."""
    words = {row.word("table")}
    for node in (row, *row.mapping.values(), *row.under("text").values()):
        if "[[" in node.text:
            words.update(insert.rpartition("#")[2].strip() for insert in INSERT.findall(node.text))
    return words - {""}


class _CheckedRow(NamedTuple):
    """A row as an outcome, and what a look-up gives for it, if it is a single value."""

    outcome: Outcome
    cell: Typed | None


class _RowChoice(NamedTuple):
    """The inputs and steps by which a table's action comes to a key, and the expression for that key."""

    inputs: tuple[Input, ...]
    steps: tuple[Step, ...]
    key: Expr


class TableChecker:
    """Checks one table. The columns and the names of the outcomes are gathered as the rows are checked."""

    def __init__(self, context: Context, name: str, node: Yaml) -> None:
        self.context = context
        self.node = node
        self.name = name
        self.path = f"tables.{name}"
        self.names = RuleScope(context, ROLES) if name in context.acting_tables else RuleScope(context, stateless=True)
        self.in_play = self.names.bound
        """What a row's steps can see. Its values see nothing, so that they can be looked up."""
        self.names.bound = {}
        self.columns: dict[str, Binding] = {}
        binds = any(table == name for table, _ in binding_fields(context))
        self.written = Columns(context, node, _row_nodes(node), binds)
        self.outcome_names: list[str] = []
        self.has_loose_dice = False
        self.rolls_again: Yaml | None = None
        """The `table:` of a row that leads back to this table."""

    def check(self) -> Table | None:
        """Return the table, or None if one of its keys cannot be read."""
        self.context.check_name(self.name, self.node)
        roll, rows = self._roll_and_rows()
        key_type, keys = self._keys(roll, rows)
        origin = self.node.origin(self.path)
        key_input = Input("key", key_type, origin, self.names.reserve(key_type).slot, required=not roll)
        checked = [self._row(key, row, is_rolled=bool(roll)) for key, row in rows.items()]
        if self.rolls_again and self.columns.keys() - {"number"}:
            message = M("a table that has values or columns cannot lead to itself")
            self.context.error(self.rolls_again, message, M("leave this row out, and roll a smaller die"))
        if None in keys:
            return None
        choice = (
            self._rolled_choice(roll, key_input, keys) if roll else _RowChoice((key_input,), (), Slot(key_input.slot))
        )
        action = self._action(origin, choice, keys, tuple(row.outcome for row in checked))
        cells, type_ = _look_up_cells(checked)
        shown = tuple(
            (key, outcome.say or {}, _other_columns(outcome, row, self.written.standing_keys))
            for (key, row), outcome in zip(rows.items(), action.outcomes, strict=True)
        )
        columns = self._full_columns(action)
        return Table(
            action, roll, shown, key_type, tuple(keys), cells, type_, columns, self.written.dice_among(columns)
        )

    def _roll_and_rows(self) -> tuple[Formula | None, dict[str, Yaml]]:
        """Return the table's roll, if it has one, and its rows by their keys as they are written."""
        roll = None
        if given := self.node.get("roll"):
            roll, _ = self.names.formula(given, INTEGER, may_roll=True)
        if rows := self.node.under("rows"):
            return roll, rows
        return self._numbered(roll, self.node.listed("rows"))

    def _numbered(self, roll: Formula | None, rows: list[Yaml]) -> tuple[Formula, dict[str, Yaml]]:
        """Give a plain list a roll if it has none, and give each of its rows one number that the roll can come to."""
        roll = roll or Formula(DiceTerm("", Const(1), Const(len(rows))), f"1d{len(rows)}", self.node.place)
        values = sorted(possible_values(roll.node) or range(1, len(rows) + 1))
        if len(values) != len(rows):
            message = M(
                "rows in the list: {rows}; numbers that the roll can give: {values}", rows=len(rows), values=len(values)
            )
            self.context.error(self.node.mapping["rows"], message, M("leave out roll:, or give each row its numbers"))
        return roll, {str(value): row for value, row in zip(values, rows, strict=False)}

    def _keys(self, roll: Formula | None, rows: dict[str, Yaml]) -> tuple[Type, list[Any]]:
        """Return the type of the table's key, and each row's key: a word, its bounds, or None if it has a fault."""
        if is_keyed_by_words(self.node):
            return Type("choice", tuple(rows), table=self.name), list(rows)
        keys = [self._bounds(key, row) for key, row in rows.items()]
        if None not in keys:
            ranges = [(bounds, row.key) for key, row in zip(keys, rows.values(), strict=True) if key for bounds in key]
            self.context.problems += gaps_and_overlaps(ranges, possible_values(roll.node) if roll else None)
        return INTEGER, keys

    def _bounds(self, key: str, row: Yaml) -> tuple[Bounds, ...] | None:
        """Return the ranges in a row's key, or None after reporting a fault."""
        bounds = key_bounds(key)
        if bounds is None:
            hint = M("write 7, 3-5, 2 or less, or 12 or more")
            self.context.error(row.key, M('"{name}" is not a row of numbers', name=key), hint)
            return None
        if problems := backwards(bounds, row.key):
            self.context.problems += problems
            return None
        return bounds

    def _rolled_choice(self, roll: Formula, key_input: Input, keys: list[tuple[Bounds, ...]]) -> _RowChoice:
        """Return the choice of a row by the step `total`: the key if one is given, or else the roll, plus any `mod`."""
        origin = key_input.origin
        total = self.names.reserve(INTEGER)
        self.columns = {"total": total, **self.columns}
        mod = Input("mod", INTEGER, origin, self.names.reserve(INTEGER).slot, default=0)
        unmodified = IfElse(Given("key"), Slot(key_input.slot), roll.node)
        modified = IfElse(Given("mod"), Operation("+", (unmodified, Slot(mod.slot)), whole=True), unmodified)
        step = Step("total", "roll", origin, total.slot, value=roll._replace(node=modified))
        clamped = _clamped(Slot(total.slot), [bounds for key in keys for bounds in key])
        return _RowChoice((key_input, mod), (step,), IfElse(Given("mod"), clamped, Slot(total.slot)))

    def _action(self, origin: Origin, choice: _RowChoice, keys: list[Any], outcomes: tuple[Outcome, ...]) -> Action:
        results = [Output(name, Formula(column.node, name), column.type) for name, column in self.columns.items()]
        action = Action(
            self.name,
            origin,
            tuple(self.names.frame),
            kind="table",
            roles=self.names.roles,
            role_types=tuple(self.names.parameters),
            inputs=choice.inputs,
            steps=choice.steps,
            outcomes=outcomes,
            outcome_names=tuple(dict.fromkeys(self.outcome_names)),
            results=tuple(results),
            about=text_of(self.node.get("about")),
            source=self.node.word("source"),
            secret=is_set(self.node, "secret"),
            helper=is_set(self.node, "helper"),
            switch=RowOf(self.name, tuple(keys), choice.key),
        )
        return action._replace(examples=check_examples(self.context, action, self.node))

    def _full_columns(self, action: Action) -> dict[str, tuple[tuple[Expr, ...], Type]]:
        """Return the cells and the type of each column that every row has."""
        rows = [{step.slot: step.value.node for step in row.steps if step.value} for row in action.outcomes]
        return {
            name: (tuple(row[column.slot] for row in rows), column.type)
            for name, column in self.columns.items()
            if name != "value" and all(column.slot in row for row in rows)
        }

    def _row(self, key: str, row: Yaml, is_rolled: bool) -> _CheckedRow:
        path = f"{self.path}.rows.{key}"
        columns, say = self._columns_and_text(row)
        steps = tuple(self._column(name, column, path) for name, column in columns.items())
        name = list(say.values())[0] if say else key
        next_table = row.get("table")
        if next_table and is_rolled and self.context.find("tables", next_table.text) == self.name:
            # No action may call itself, so a row that rolls again does so by an insert in its text.
            self.rolls_again = next_table
            next_table = None
            say = {lang: f"{text} [[{self.name}]]".strip() for lang, text in (say or {"en": ""}).items()}
        outcome = Outcome(name, row.origin(path), Formula(TRUE, key), steps, say or None)
        if say:
            text_node = row.get("text") or row
            outcome = outcome._replace(steps=(*steps, *filling_steps(self.names, outcome, text_node)))
            self._warn_of_loose_dice(say, text_node)
        table = self.context.refer("tables", next_table) if next_table else None
        if next_table and table:
            outcome = self._leading_to(table, outcome, next_table)
        else:
            self.outcome_names.append(name)
        if row.under("steps"):
            outcome = outcome._replace(steps=(*outcome.steps, *self._own_steps(row, path, columns)))
        is_more_than_a_value = next_table or row.under("steps")
        return _CheckedRow(outcome, None if is_more_than_a_value else self._cell(row, columns, outcome))

    def _own_steps(self, row: Yaml, path: str, columns: dict[str, Yaml]) -> tuple[Step, ...]:
        """Check what is under a row's `steps`, which can see the roles and the row's own columns."""
        entries = {name: RuleNode(f"{path}.steps.{name}", step) for name, step in row.under("steps").items()}
        with self.names.having(self.in_play | {name: self.columns[name] for name in columns}):
            return check_steps(self.names, entries, {})

    def _cell(self, row: Yaml, columns: dict[str, Yaml], outcome: Outcome) -> Typed | None:
        """Return what a look-up gives for a row: its one value, or its text as a choice. If it has more, None."""
        if list(columns) == ["value"] and not outcome.say:
            value = outcome.steps[0].value
            return (value.node, self.columns["value"].type) if value else None
        if list(columns) == ["number"] and not row.get("number") and outcome.say:
            # The number is dice that lead the text. A look-up rolls nothing, so it gives the whole text.
            first_language = list(outcome.say)[0]
            word = row.text or row.word(first_language)
        elif columns:
            return None
        else:
            word = outcome.name
        return Const(word), Type("choice", (word,))

    def _columns_and_text(self, row: Yaml) -> tuple[dict[str, Yaml], Text]:
        """Return a row's columns by name, and its text by language."""
        columns = self.written.cells_of(row)
        say = text_of(row.get("text")) or {lang: row.word(lang) for lang in row.mapping if lang in ("en", "pt")}
        if row.get("text") or columns:
            return columns, say or ({"en": row.text} if row.text else {})
        if not say and row.text:
            say = {"en": row.text}
        return self._without_leading_amount(row, say) if say else ({}, say)

    def _without_leading_amount(self, row: Yaml, say: Text) -> tuple[dict[str, Yaml], Text]:
        """Return the column and the text that a row's bare text stands for.

        A text that is only an amount is the column `value`. Dice that lead it, in every language, are `number`.
        """
        amounts, rests = zip(*map(split_amount, say.values()), strict=True)
        amount = amounts[0]
        languages_differ = len({other.replace(" ", "") for other in amounts}) > 1
        if not amount or languages_differ or (row.mapping and not all(rests)):
            return {}, say
        if not rests[0]:
            self._check_is_a_value(row)
            return {"value": row}, {}
        at = row.get("en") or row.get("pt") or row
        try:
            bare_expression(re.sub(r"rulings\.\w+", "1", amount), DEFAULT_LIMITS)
        except Error as error:
            self.context.insist(at, M("this is not rolled: {problem}", problem=error.message), error.hint)
            return {}, say
        return {"number": Yaml(amount, at.file, at.line, at.column)}, dict(zip(say, rests, strict=True))

    def _check_is_a_value(self, row: Yaml) -> None:
        """Warn of a row that is worked out, and was probably meant to be shown as it is written."""
        as_text = f"{{text: {row.text}}}"
        has_dice_or_names = re.search(r"[^\W\dx]", row.text)
        is_changed = not (PLAIN_NUMBER.fullmatch(row.text) or has_dice_or_names)
        if dice := dice_for_range(row.text):
            hint = M("for a range write {dice}, or {text} to keep it as text", dice=dice, text=as_text)
            self.context.insist(row, M("this is a subtraction, not a range"), hint)
        elif LEADING_ZERO.match(row.text) or (is_changed and self.has_rows_of_text):
            self.context.insist(row, NOT_AS_WRITTEN, M("write {text} to keep it as text", text=as_text))

    @cached_property
    def has_rows_of_text(self) -> bool:
        return any(row.get("text") or split_amount(row.text)[1] for row in _row_nodes(self.node))

    def _warn_of_loose_dice(self, say: Text, node: Yaml) -> None:
        """Warn of dice in the middle of a row's text, which are not rolled. A table gets one such warning at most."""
        if self.has_loose_dice:
            return
        for text in say.values():
            if found := next(dice_in(text), None):
                start, end = found
                dice = text[start:end]
                hint = M("write {marked} to roll them; other rows may have more", marked=f"[[{dice}]]")
                message = M("{dice} in this row is text, and is not rolled", dice=dice).coded(LOOSE_DICE)
                self.context.warn(node, message, hint)
                self.has_loose_dice = True
                return

    def _column_slot(self, name: str, type_: Type) -> int:
        """Return the slot that every row uses for a column, and widen the column's type to take this one too."""
        binding = self.columns.get(name) or self.names.reserve(type_)
        self.columns[name] = binding._replace(type=unify(binding.type, type_) or UNKNOWN)
        return binding.slot

    def _column(self, name: str, node: Yaml, path: str) -> Step:
        """Return the step that works out one column of the row at a path."""
        self.context.check_name(name, node)
        if fold(name) == "total":
            self.context.error(node.key, M('this action already has a "{name}"', name=name), M("rename it"))
        if word := self.written.constant_in(name, node):
            value, type_ = word
            formula = Formula(Const(value), node.text or str(value), node.place)
            return Step(name, "value", node.origin(f"{path}.{name}"), self._column_slot(name, type_), value=formula)
        if name != "value" and LEADING_ZERO.match(node.text):
            self.context.insist(node, NOT_AS_WRITTEN, M("leave out the zero, or put it in the row's text"))
        formula, type_ = self.names.formula(node, NUMBER, may_roll=True)
        return Step(name, "roll", node.origin(f"{path}.{name}"), self._column_slot(name, type_), value=formula)

    def _leading_to(self, table: Table, outcome: Outcome, node: Yaml) -> Outcome:
        """Return a row's outcome with a step that rolls on another table, whose outcome then replaces the row's.

        The other table's columns become this one's too, apart from those that the row has itself.
        """
        if not table.roll:
            self.context.error(node, M("a row can lead only to a table that has a roll:"))
        called = table.action
        own = {"total", *(step.name for step in outcome.steps)}
        results = [result for result in called.results if result.name not in own]
        outputs = tuple((result.name, self._column_slot(result.name, result.type)) for result in results)
        slot = self.names.reserve(UNKNOWN).slot
        cast = tuple(self.in_play[role].node for role in called.roles)
        call = ActionCall(called.name, cast, insists=(), inputs=(), outputs=outputs)
        step = Step(called.name, "table", outcome.origin, slot, call=call)
        self.outcome_names += called.outcome_names
        return outcome._replace(steps=(*outcome.steps, step), forwards=slot)


def _clamped(total: Expr, ranges: list[Bounds]) -> Expr:
    """Return a total held between a table's first and last row, which a modifier could take it past."""
    lows = [low for low, _ in ranges if low is not None]
    highs = [high for _, high in ranges if high is not None]
    if len(lows) == len(ranges):  # No row is open at that end.
        total = Operation("max", (total, Const(min(lows))))
    if len(highs) == len(ranges):
        total = Operation("min", (total, Const(max(highs))))
    return total


def _look_up_cells(rows: list[_CheckedRow]) -> tuple[tuple[Expr, ...], Type]:
    """Return each row's value in a look-up, and their type. There are none unless all are values of one kind."""
    cells = [row.cell for row in rows if row.cell]
    if len(cells) < len(rows):
        return (), UNKNOWN
    type_ = _type_of_all([cell_type for _, cell_type in cells])
    if type_ == UNKNOWN:
        return (), UNKNOWN
    return tuple(node for node, _ in cells), type_


def _type_of_all(types: list[Type]) -> Type:
    """Return the type that takes values of all these types, or UNKNOWN if there is none."""
    if all(type_.kind == "choice" for type_ in types):
        return Type("choice", tuple(dict.fromkeys(member for type_ in types for member in type_.members)))
    joined = types[0]
    for type_ in types[1:]:
        joined = unify(joined, type_) or UNKNOWN
    return joined


def _other_columns(outcome: Outcome, row: Yaml, standing_keys: Collection[str]) -> str:
    """Return what a row has beside its text, as one line for showing."""
    if outcome.steps and outcome.steps[0].value and row.mapping.keys() <= {"en", "pt"}:
        return outcome.steps[0].value.text
    left_out = ("text", "en", "pt", *standing_keys)
    return ", ".join(f"{name} {flow_text(node)}" for name, node in row.mapping.items() if name not in left_out)


def check_table(context: Context, name: str, node: Yaml) -> Table | None:
    return TableChecker(context, name, node).check()

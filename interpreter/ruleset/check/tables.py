"""Checks a table, and builds the action that rolls on it: each row is an outcome, each column a result."""

import re
from collections.abc import Mapping
from functools import cached_property, reduce
from typing import Any

from ...expressions.amounts import INSERT, dice_for_range, dice_in, split_amount
from ...expressions.checker import bare_expression, unify
from ...expressions.limits import DEFAULT_LIMITS
from ...expressions.tree import TRUE, Const, DiceTerm, Expr, Given, IfElse, Operation, RowOf, Slot
from ...expressions.types import INTEGER, NUMBER, UNKNOWN, Type
from ...files.yaml_tree import Yaml, flow_text
from ...messages import Error, M, Text, fold
from ..model.records import Action, ActionCall, Formula, Input, Outcome, Output, Step, Table
from ..model.row_keys import Bounds, backwards, gaps_and_overlaps, key_bounds
from .actions import check_examples, check_steps
from .bindings import Binding
from .context import Context, is_set, text_of
from .reachability import possible_values
from .scope import RuleScope
from .text_templates import filling

NOT_COLUMNS = ("text", "table", "en", "pt")
ROLES = ("actor", "target")
LEADING_ZERO = re.compile(r"0[0-9x]")
PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]*[1-9])?")
NOT_AS_WRITTEN = M("this is worked out as a number, and is not shown as it is written")
LOOSE_DICE = M("{dice} in this row is text, and is not rolled")


def survey(context: Context, tables: Mapping[str, Yaml]) -> None:
    """Finds what has to be known of tables before any is checked, since they may name each other in a circle."""
    named: dict[str, set[str | None]] = {}
    for name, table in tables.items():
        rows = [*table.under("rows").values(), *table.listed("rows") * (not table.under("rows"))]
        texts = [each.text for row in rows for each in (row, *row.mapping.values(), *row.under("text").values())]
        words = [each.rpartition("#")[2].strip() for text in texts if "[[" in text for each in INSERT.findall(text)]
        named[name] = {context.find("tables", word) for word in {*words, *(row.word("table") for row in rows)} if word}
        context.rolled_tables.update([name] * bool(table.get("roll") or not table.under("rows")))
        context.acting_tables.update([name] * any(row.under("steps") for row in rows))
    while more := {name for name in named if named[name] & context.acting_tables} - context.acting_tables:
        context.acting_tables |= more


class TableChecker:
    def __init__(self, context: Context, name: str, node: Yaml) -> None:
        self.context = context
        self.node = node
        self.name = name
        self.path = f"tables.{name}"
        self.names = RuleScope(context, ROLES) if name in context.acting_tables else RuleScope(context, stateless=True)
        self.in_play, self.names.bound = self.names.bound, {}
        """What a row's steps can see. Its values see nothing, so that they can be looked up."""
        self.columns: dict[str, Binding] = {}
        self.outcome_names: list[str] = []
        self.has_loose_dice = False
        self.rolls_again: Yaml | None = None

    def check(self) -> Table | None:
        node, names, context = self.node, self.names, self.context
        context.check_name(self.name, node)
        roll = names.formula(given, INTEGER, may_roll=True)[0] if (given := node.get("roll")) else None
        if not (rows := node.under("rows")):
            roll, rows = self._numbered(roll, node.listed("rows"))
        numeric = bool(roll) or any(re.match(r"[-+−]?\d", key) for key in rows) or all(map(key_bounds, rows))
        keys: list[Any] = [self._bounds(key, row) if numeric else key for key, row in rows.items()]
        if numeric and None not in keys:
            spans = [(each, row.key) for key, row in zip(keys, rows.values(), strict=True) for each in key]
            context.problems += gaps_and_overlaps(spans, possible_values(roll.node) if roll else None)
        key_type = INTEGER if numeric else Type("choice", tuple(rows))
        origin = node.origin(self.path)
        inputs = [Input("key", key_type, origin, names.reserve(key_type).slot, required=not roll)]
        checked = [self._row(text, row, bool(roll)) for text, row in rows.items()]
        if self.rolls_again and self.columns.keys() - {"number"}:
            message = M("a table that has values or columns cannot lead to itself")
            context.error(self.rolls_again, message, M("leave this row out, and roll a smaller die"))
        if None in keys:
            return None
        selector: Expr = Slot(inputs[0].slot)
        steps = []
        if roll:
            self.columns = {"total": (total := names.reserve(INTEGER)), **self.columns}
            inputs.append(mod := Input("mod", INTEGER, origin, names.reserve(INTEGER).slot, default=0))
            rolled = IfElse(Given("key"), selector, roll.node)
            rolled = IfElse(Given("mod"), Operation("+", (rolled, Slot(mod.slot)), whole=True), rolled)
            steps.append(Step("total", "roll", origin, total.slot, value=roll._replace(node=rolled)))
            selector = IfElse(
                Given("mod"), _within(Slot(total.slot), [each for key in keys for each in key]), Slot(total.slot)
            )
        action = Action(
            self.name,
            origin,
            tuple(names.frame),
            kind="table",
            roles=names.roles,
            role_types=tuple(names.parameters),
            inputs=tuple(inputs),
            steps=tuple(steps),
            outcomes=tuple(outcome for outcome, _ in checked),
            outcome_names=tuple(dict.fromkeys(self.outcome_names)),
            results=tuple(Output(name, Formula(each.typed[0], name), each.type) for name, each in self.columns.items()),
            about=text_of(node.get("about")),
            source=node.word("source"),
            secret=is_set(node, "secret"),
            helper=is_set(node, "helper"),
            switch=RowOf(self.name, tuple(keys), selector),
        )
        action = action._replace(examples=check_examples(context, action, node))
        cells = [cell for _, cell in checked if cell]
        type_ = _type_of_all([type_ for _, type_ in cells]) if len(cells) == len(rows) else UNKNOWN
        shown = tuple(
            (key, outcome.say or {}, _other_columns(outcome, row))
            for (key, row), (outcome, _) in zip(rows.items(), checked, strict=True)
        )
        nodes = () if type_ == UNKNOWN else tuple(cell for cell, _ in cells)
        return Table(action, roll, shown, key_type, tuple(keys), nodes, type_, self._filled(action))

    def _numbered(self, roll: Formula | None, rows: list[Yaml]) -> tuple[Formula, dict[str, Yaml]]:
        """A plain list has a row for each thing that its roll can come to."""
        roll = roll or Formula(DiceTerm("", Const(1), Const(len(rows))), f"1d{len(rows)}", self.node.place)
        values = sorted(possible_values(roll.node) or range(1, len(rows) + 1))
        if len(values) != len(rows):
            message = M(
                "rows in the list: {rows}; numbers that the roll can give: {values}", rows=len(rows), values=len(values)
            )
            self.context.error(self.node.mapping["rows"], message, M("leave out roll:, or give each row its numbers"))
        return roll, dict(zip(map(str, values), rows, strict=False))

    def _filled(self, action: Action) -> dict[str, tuple[tuple[Expr, ...], Type]]:
        """The columns that every row has."""
        rows = [{step.slot: step.value.node for step in row.steps if step.value} for row in action.outcomes]
        return {
            name: (tuple(row[column.slot] for row in rows), column.type)
            for name, column in self.columns.items()
            if name != "value" and all(column.slot in row for row in rows)
        }

    def _bounds(self, key: str, row: Yaml) -> tuple[Bounds, ...] | None:
        if (found := key_bounds(key)) is None:
            self.context.error(
                row.key, M('"{name}" is not a row of numbers', name=key), M("write 7, 3-5, 2 or less, or 12 or more")
            )
            return None
        self.context.problems += (wrong := backwards(found, row.key))
        return None if wrong else found

    def _row(self, key: str, row: Yaml, is_rolled: bool) -> tuple[Outcome, tuple[Expr, Type] | None]:
        """A row's outcome, and its value in a look-up if it is a single value."""
        path, names, inner = f"{self.path}.rows.{key}", self.names, row.get("table")
        columns, say = self._parts(row)
        steps = [self._column(name, column, path) for name, column in columns.items()]
        name = next(iter(say.values())) if say else key
        if inner and self.context.find("tables", inner.text) == self.name and is_rolled:
            self.rolls_again = inner
            say, inner = {lang: f"{text} [[{self.name}]]".strip() for lang, text in (say or {"en": ""}).items()}, None
        outcome = Outcome(name, row.origin(path), Formula(TRUE, key), tuple(steps), say or None)
        if say:
            outcome = outcome._replace(steps=(*steps, *filling(names, outcome, row.get("text") or row)))
            self._mention_dice(say, row.get("text") or row)
        table = inner and self.context.refer("tables", inner)
        outcome = self._leads_to(table, outcome, inner) if inner and table else outcome
        if entries := {each: (f"{path}.steps.{each}", step) for each, step in row.under("steps").items()}:
            with names.having(self.in_play | {each: self.columns[each] for each in columns}):
                outcome = outcome._replace(steps=(*outcome.steps, *check_steps(names, entries, {})))
        self.outcome_names += [name] * (not table)
        if list(columns) == ["value"] and not (say or inner or entries) and steps[0].value:
            return outcome, (steps[0].value.node, self.columns["value"].type)
        if columns and not row.get("text") and not row.get("number") and list(columns) == ["number"]:
            name, columns = row.text or row.word(next(iter(say))), {}  # A look-up rolls nothing.
        return outcome, None if columns or inner or entries else (Const(name), Type("choice", (name,)))

    def _parts(self, row: Yaml) -> tuple[dict[str, Yaml], Text]:
        """Its columns, and its text. Dice that lead the text, in every language, are the column `number`."""
        columns = {name: each for name, each in row.mapping.items() if name not in NOT_COLUMNS and not each.mapping}
        say = text_of(row.get("text")) or {lang: row.word(lang) for lang in row.mapping if lang in ("en", "pt")}
        if row.get("text") or columns:
            return columns, say
        say = say or ({"en": row.text} if row.text else {})
        amounts, rests = zip(*map(split_amount, say.values()), strict=True) if say else ([""], [""])
        if not amounts[0] or len({each.replace(" ", "") for each in amounts}) > 1 or (row.mapping and not all(rests)):
            return {}, say
        if not rests[0]:
            self._check_is_a_value(row)
            return {"value": row}, {}
        at = row.get("en") or row.get("pt") or row
        try:
            bare_expression(re.sub(r"rulings\.\w+", "1", amounts[0]), DEFAULT_LIMITS)
        except Error as error:
            self.context.insist(at, M("this is not rolled: {problem}", problem=error.message), error.hint)
            return {}, say
        return {"number": Yaml(amounts[0], at.file, at.line, at.column)}, dict(zip(say, rests, strict=True))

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
        rows = self.node.under("rows").values() or self.node.listed("rows")
        return any(row.get("text") or split_amount(row.text)[1] for row in rows)

    def _mention_dice(self, say: Text, node: Yaml) -> None:
        for text in () if self.has_loose_dice else say.values():
            if found := next(dice_in(text), None):
                self.has_loose_dice, dice = True, text[slice(*found)]
                hint = M("write {marked} to roll them; other rows may have more", marked=f"[[{dice}]]")
                self.context.problems.append(node.problem(M(LOOSE_DICE.template, dice=dice), hint, "warning"))
                return

    def _slot(self, name: str, type_: Type) -> int:
        binding = self.columns.get(name) or self.names.reserve(type_)
        self.columns[name] = binding._replace(type=unify(binding.type, type_) or UNKNOWN)
        return binding.slot

    def _column(self, name: str, node: Yaml, path: str) -> Step:
        self.context.check_name(name, node)
        if fold(name) == "total":
            self.context.error(node.key, M('this action already has a "{name}"', name=name), M("rename it"))
        if name != "value" and LEADING_ZERO.match(node.text):
            self.context.insist(node, NOT_AS_WRITTEN, M("leave out the zero, or put it in the row's text"))
        formula, type_ = self.names.formula(node, NUMBER, may_roll=True)
        return Step(name, "roll", node.origin(f"{path}.{name}"), self._slot(name, type_), value=formula)

    def _leads_to(self, table: Table, outcome: Outcome, node: Yaml) -> Outcome:
        if not table.roll:
            self.context.error(node, M("a row can lead only to a table that has a roll:"))
        own = {"total", *(step.name for step in outcome.steps)}
        outputs = tuple(
            (each.name, self._slot(each.name, each.type)) for each in table.action.results if each.name not in own
        )
        slot = self.names.reserve(UNKNOWN).slot
        cast = tuple(self.in_play[role].typed[0] for role in table.action.roles)
        step = Step(
            table.action.name, "table", outcome.origin, slot, call=ActionCall(table.action.name, cast, (), (), outputs)
        )
        self.outcome_names += table.action.outcome_names
        return outcome._replace(steps=(*outcome.steps, step), forwards=slot)


def _within(total: Expr, rows: list[Bounds]) -> Expr:
    """A roll with a modifier stays on the rows at the ends."""
    for name, ends in (("max", [low for low, _ in rows]), ("min", [high for _, high in rows])):
        if None not in ends:
            total = Operation(name, (total, Const((min if name == "max" else max)(each or 0 for each in ends))))
    return total


def _type_of_all(types: list[Type]) -> Type:
    if all(each.kind == "choice" for each in types):
        return Type("choice", tuple(dict.fromkeys(member for each in types for member in each.members)))
    return reduce(lambda a, b: unify(a, b) or UNKNOWN, types)


def _other_columns(outcome: Outcome, row: Yaml) -> str:
    if outcome.steps and outcome.steps[0].value and row.mapping.keys() <= {"en", "pt"}:
        return outcome.steps[0].value.text
    return ", ".join(
        f"{name} {flow_text(each)}" for name, each in row.mapping.items() if name not in ("text", "en", "pt")
    )


def check_table(context: Context, name: str, node: Yaml) -> Table | None:
    return TableChecker(context, name, node).check()

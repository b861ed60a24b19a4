"""Checks a table, and builds the action that rolls on it: each row is an outcome, each column a result."""

import re
from functools import reduce
from typing import Any

from ..expressions.amounts import split_amount
from ..expressions.checker import unify
from ..expressions.tree import TRUE, ZERO, Const, Expr, Given, IfElse, RowOf, Slot
from ..expressions.types import INTEGER, NUMBER, UNKNOWN, Type
from ..files.yaml_tree import Yaml, flow_text
from ..messages import M, Text, fold
from .actions import check_examples
from .bindings import Binding
from .context import Context, is_set, text_of
from .model import Action, ActionCall, Formula, Input, Outcome, Output, Step, Table
from .reachability import possible_values
from .scope import RuleScope

Bounds = tuple[int | None, int | None]
KEY = re.compile(r"([+-]?\d{1,9})(?: *(?:-|\.\.|to|a) *([+-]?\d{1,9})| *(\+|or more|ou mais)| +(or less|ou menos))?")


class TableChecker:
    def __init__(self, context: Context, name: str, node: Yaml) -> None:
        self.context = context
        self.node = node
        self.name = name
        self.path = f"tables.{name}"
        self.names = RuleScope(context, stateless=True)
        self.columns: dict[str, Binding] = {}
        self.outcome_names: list[str] = []

    def check(self) -> Table | None:
        node, names, context = self.node, self.names, self.context
        context.check_name(self.name, node)
        rows = node.under("rows")
        roll = names.formula(given, INTEGER, may_roll=True)[0] if (given := node.get("roll")) else None
        numeric = bool(roll) or any(re.match(r"[-+−]?\d", key) for key in rows)
        keys: list[Any] = [self._bounds(key, row) if numeric else key for key, row in rows.items()]
        if numeric and None not in keys:
            self._check_coverage(list(zip(keys, rows.values(), strict=True)), roll)
        key_type = INTEGER if numeric else Type("choice", tuple(rows))
        origin = node.origin(self.path)
        key = Input("key", key_type, origin, names.reserve(key_type).slot, required=not roll)
        selector = Slot(key.slot)
        steps: tuple[Step, ...] = ()
        if roll:
            self.columns["total"] = total = names.reserve(INTEGER)
            chosen = IfElse(Given("key"), selector, roll.node)
            steps = (Step("total", "roll", origin, total.slot, value=roll._replace(node=chosen)),)
            selector = Slot(total.slot)
        checked = [self._row(text, row) for text, row in rows.items()]
        if None in keys:
            return None
        # It does nothing, but the JSON of a table's trace is released with it.
        steps += (Step("row", "value", origin, names.reserve(INTEGER).slot, value=Formula(ZERO, "")),)
        action = Action(
            self.name,
            origin,
            tuple(names.frame),
            kind="table",
            inputs=(key,),
            steps=steps,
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
        return Table(
            action, roll.text if roll else "", shown, key_type, tuple(keys), nodes, type_, self._filled(action)
        )

    def _filled(self, action: Action) -> dict[str, tuple[tuple[Expr, ...], Type]]:
        """The columns that every row has."""
        rows = [{step.name: step.value.node for step in row.steps if step.value} for row in action.outcomes]
        return {
            name: (tuple(row[name] for row in rows), column.type)
            for name, column in self.columns.items()
            if name != "value" and all(name in row for row in rows)
        }

    def _bounds(self, key: str, row: Yaml) -> Bounds | None:
        match = KEY.fullmatch(re.sub("[−–—]", "-", key.lower()))
        if not match:
            self.context.error(
                row.key, M('"{name}" is not a row of numbers', name=key), M("write 7, 3-5, 2 or less, or 12 or more")
            )
            return None
        low, high = (100 if text == "00" else int(text) for text in (match[1], match[2] or match[1]))
        if low > high:
            self.context.error(row.key, M("this row runs backwards"), M("write the lower number first"))
            return None
        return None if match[4] else low, None if match[3] else high

    def _check_coverage(self, rows: list[tuple[Bounds, Yaml]], roll: Formula | None) -> None:
        endless = 10**10
        spans = sorted(
            ((-endless if low is None else low, endless if high is None else high, row) for (low, high), row in rows),
            key=lambda span: span[:2],
        )
        rollable = possible_values(roll.node) if roll else None
        gaps = [(-endless, spans[0][0] - 1, spans[0][2])] if rollable else []
        reach, last = spans[0][1:]
        for low, high, row in spans[1:]:
            if low <= reach:
                message = M(
                    'this row overlaps "{other}", on line {line}',
                    other=last.key.text.rpartition(".")[2],
                    line=last.key.line + 1,
                )
                self.context.error(row.key, message, M("give each number one row"))
            gaps.append((reach + 1, low - 1, row))
            reach, last = max((reach, last), (high, row), key=lambda pair: pair[0])
        for low, high, row in [*gaps, *([(reach + 1, endless, last)] if rollable else [])]:
            if low > high:
                continue
            if missed := [value for value in rollable if low <= value <= high] if rollable else [low, high]:
                numbers = str(min(missed)) if min(missed) == max(missed) else f"{min(missed)}-{max(missed)}"
                self.context.error(
                    row.key, M("the table has no row for {key}", key=numbers), M("add a row, or widen this one")
                )

    def _row(self, key: str, row: Yaml) -> tuple[Outcome, tuple[Expr, Type] | None]:
        """A row's outcome, and its value in a look-up if it is a single value."""
        path = f"{self.path}.rows.{key}"
        columns = {name: each for name, each in row.mapping.items() if name not in ("text", "table", "en", "pt")}
        say: Text | None = text_of(row.get("text")) or {
            lang: row.word(lang) for lang in row.mapping if lang in ("en", "pt")
        }
        amount, rest = split_amount(row.text)
        if amount and rest:
            columns, say = {"number": Yaml(amount, row.file, row.line, row.column)}, {"en": rest}
        elif amount:
            columns = {"value": row}
        elif row.text:
            say = text_of(row)
        steps = [self._column(name, column, path) for name, column in columns.items()]
        name = next(iter(say.values())) if say else key
        outcome = Outcome(name, row.origin(path), Formula(TRUE, key), tuple(steps), say or None)
        if (inner := row.get("table")) and (table := self.context.refer("tables", inner)):
            return self._leads_to(table, outcome, inner), None
        self.outcome_names.append(name)
        if list(columns) == ["value"] and not say and steps[0].value:
            return outcome, (steps[0].value.node, self.columns["value"].type)
        return outcome, None if columns or inner else (Const(name), Type("choice", (name,)))

    def _slot(self, name: str, type_: Type) -> int:
        binding = self.columns.get(name) or self.names.reserve(type_)
        self.columns[name] = binding._replace(type=unify(binding.type, type_) or UNKNOWN)
        return binding.slot

    def _column(self, name: str, node: Yaml, path: str) -> Step:
        self.context.check_name(name, node)
        if fold(name) == "total":
            self.context.error(node.key, M('this action already has a "{name}"', name=name), M("rename it"))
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
        step = Step(
            table.action.name, "table", outcome.origin, slot, call=ActionCall(table.action.name, (), (), (), outputs)
        )
        self.outcome_names += table.action.outcome_names
        return outcome._replace(steps=(*outcome.steps, step), forwards=slot)


def _type_of_all(types: list[Type]) -> Type:
    if all(each.kind == "choice" for each in types):
        return Type("choice", tuple(dict.fromkeys(member for each in types for member in each.members)))
    return reduce(lambda a, b: unify(a, b) or UNKNOWN, types)


def _other_columns(outcome: Outcome, row: Yaml) -> str:
    if len(outcome.steps) == 1 and outcome.steps[0].value and not row.mapping:
        return outcome.steps[0].value.text
    return ", ".join(
        f"{name} {flow_text(each)}" for name, each in row.mapping.items() if name not in ("text", "en", "pt")
    )


def check_table(context: Context, name: str, node: Yaml) -> Table | None:
    return TableChecker(context, name, node).check()

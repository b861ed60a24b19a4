"""Turns each form that changes a rule into edits of the house rule. Each `do_` method takes what it is about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...expressions.fragments import all_of, amount_and_test, has_dice
from ...files.text import normalise
from ...files.yaml_tree import Yaml
from ...files.yaml_writer import Data, data_of
from ...importing.forms import read_source
from ...importing.tables import TableImport
from ...messages import BadCall, Error, M, Problem, check_text, fold
from ...report.rulebook.reference import Reference
from ...ruleset.check.bindings import WHOSE
from ...ruleset.check.screens import amount_of
from ...ruleset.house.edits import DICE_STEP, HouseEdits, own_dice, together
from ...ruleset.house.spelling import is_expression
from ...ruleset.model.records import Input, Rule
from ...ruleset.model.walks import all_steps
from ...ruleset.names.values import read_input
from ..play.form_commands import CHOOSE
from ..server.controls import FIELD, typed
from ..server.submission import Submission
from .rule_forms import TableGrid, leaves

NEW = "new:"
KINDS: dict[str, Data] = {"flag": "flag", "integer": {"type": "integer", "default": "0"}, "condition": {}}
KEPT = "kept"
"""A number on the form, which is taken from the sheet of whoever acts."""
KINDS[KEPT] = KINDS["integer"]
GONE = M("That rule is no longer there.")


class NewName(NamedTuple):
    """A word that the game lacks, and the mapping that could take it."""

    place: str
    name: str

    @property
    def control(self) -> str:
        return f"{NEW}{self.place}.{self.name}"


class RuleEdits:
    def __init__(self, edits: HouseEdits, book: Reference, sent: Submission) -> None:
        self.edits, self.book, self.sent, self.topics = edits, book, sent, book.topics
        sent.fields = {name: normalise(text) for name, text in sent.fields.items()}
        self.path, self.notes = "", list[M]()
        """Where the typed expressions stand, and what an import assumed."""
        self.declared: dict[NewName, str] = {}
        self.expressions: list[str] = []
        """The controls in which one was typed."""
        self.speller = edits.speller

    def make(self, form: str, about: str) -> None:
        if (method := getattr(self, f"do_{form}", None)) is None:
            raise BadCall(M("there is no such page"))
        check_text([*self.sent.fields, *self.sent.fields.values()])
        words = {word for name, text in self.sent.fields.items() for word in re.findall(r"\w+", text)}
        for control, kind in self.sent.fields.items():
            place, _, name = control.removeprefix(NEW).rpartition(".")
            if control.startswith(NEW) and kind in KINDS and name in words and not self.topics.node(f"{place}.{name}"):
                self.declared[NewName(place, name)] = kind
                is_kept = kind == KEPT
                self.edits.add(
                    [*place.split("."), name], KINDS[kind] | {"from": f"actor.{name}"} if is_kept else KINDS[kind]
                )
                if is_kept:
                    self.edits.add(["sheets", "creature", "fields", name], KINDS[kind])
        method(about)
        self.sent.finish()

    def _node(self, path: str) -> Yaml:
        if (node := self.topics.node(path)) is None:
            raise BadCall(GONE)
        return node

    def _expression(self, name: str) -> str:
        text = self.sent.optional(name)
        if text:
            self.expressions.append(name)
        return text

    def do_change(self, path: str) -> None:
        self.path = path
        for leaf in leaves(self._node(path), path, self.book.lang):
            if leaf.name not in self.sent.fields:
                continue
            keys, text = (
                [*path.split("."), *leaf.keys],
                self.sent.optional(leaf.name) if leaf.keys else self.sent.needed(leaf.name),
            )
            is_list = (
                leaf.node
                and isinstance(leaf.node.value, list)
                or (keys[-1] in ("give", "clear", "after", "stop_on") and "," in text)
            )
            if not text and leaf.node and leaf.keys:
                self.edits.remove(keys)
            elif text and text not in (leaf.text, leaf.shown(path, self.speller)):
                text = self._expression(leaf.name) if is_expression(keys) else text
                if keys[-2:-1] == ["modifiers"] and not leaf.keys:
                    amount, test = amount_and_test(text)
                    text = text.replace(amount, self._without_dice(path, amount, test), 1)
                self.edits.change(keys, [each.strip() for each in text.split(",")] if is_list else text)

    def do_remove(self, path: str) -> None:
        self._node(path)
        self.edits.remove(path.split("."))
        if dice := own_dice(self.topics.document, path):
            self.edits.remove(dice[0].split("."))

    def do_ruling(self, name: str) -> None:
        if (ruling := self.topics.ruleset.rulings.get(name)) is None:
            raise BadCall(GONE)
        field = ruling.as_input
        text = self.sent.checked("value", lambda text: read_input(text, field, self.book.glossary), is_needed=True)
        self.sent.finish()
        if (value := read_input(text, field, self.book.glossary)) != ruling.value:
            self.edits.change(
                ["rulings", name, "value"], text.replace(",", ".") if field.type.kind == "number" else typed(value)
            )

    def do_modifier(self, path: str) -> None:
        sent, node, speller = self.sent, self._node(path), self.speller
        part = "then" if sent.optional("part") == "then" else "modifiers"
        name = name_for(sent.checked("name", lambda text: self._check_free(name_for(text), node.under(part)), True))
        self.path, tests = f"{path}.{part}.{name}", [self._expression("test")]
        if sent.optional("ticked") == "true" and name and (place := place_for_names(self.path)):
            known = {each.name: each for each in self._inputs_at(self.path)}
            if (own := self.book.glossary.find(name, known)) is None:
                self.edits.add([*place.split("."), name], KINDS["flag"])
            elif known[own].type.kind != "flag":
                sent.problems["name"] = self.book.say(M('there is already a "{name}"', name=name))
            tests.insert(0, name)
        test = self._all_of(*tests)
        amount = sent.needed("amount") and self._expression("amount")
        amount = self._without_dice(self.path, amount, test) if part == "modifiers" else amount
        rule = f"{amount} {speller.word('if')} {test}" if test else amount
        self.edits.add(self.path.split("."), rule, sent.optional("before") if part == "then" else "")

    def _all_of(self, *tests: str) -> str:
        return all_of(tests, f" {self.speller.word('and')} ")

    def _without_dice(self, modifier: str, amount: str, test: str) -> str:
        """A modifier rolls nothing, so its dice get a step of their own, which happens only if they will count."""
        *steps, step, _, name = modifier.split(".")
        if steps[-1:] != ["steps"]:
            return amount
        when = self._all_of(self.speller.typed(self._node(".".join([*steps, step])).word("when")), test)
        only, is_rolled = {"when": when} if when else {}, has_dice(amount)
        if own := own_dice(self.topics.document, modifier):
            path = own[0].split(".")
            if is_rolled or fold(path[-1]) in map(fold, re.findall(r"\w+", amount)):
                self.edits.change(path, {"roll": amount if is_rolled else own[1].word("roll"), **only})
            else:
                self.edits.remove(path)
        else:
            path = [*steps, self.book.say(M(DICE_STEP.template, name=name))]
            if is_rolled:
                self.edits.add(path, {"roll": amount, **only}, before=step)
        return path[-1] if is_rolled else amount

    def _inputs_at(self, path: str) -> list[Input | Rule]:
        """The bare names that a new tick box there could clash with."""
        if path.startswith("sheets."):
            sheet = self.topics.ruleset.sheets[path.split(".")[1]]
            return [*sheet.fields.values(), *sheet.derived.values()]
        return [each for action in self.topics.actions_at(path) for each in action.inputs]

    def _check_free(self, name: str, taken: dict[str, Yaml]) -> None:
        if not re.fullmatch(r"[^\W\d]\w*", name):
            raise BadCall(M('"{name}" cannot be a name', name=name), M("start with a letter, and use 80 at most"))
        if self.book.glossary.find(name, taken):
            raise BadCall(M('there is already a "{name}"', name=name), M("choose another name"))

    def do_event(self, _: str) -> None:
        """An event cannot roll, so it runs an action of its own."""
        sent, document = self.sent, self.topics.document
        taken = {**document.under("events"), **document.under("actions"), **document.under("tables")}
        name = name_for(sent.checked("name", lambda text: self._check_free(name_for(text), taken), True))
        (key, _, trigger), effect = sent.needed("trigger", CHOOSE).partition(":"), sent.needed("effect", CHOOSE)
        who, what, self.path = sent.needed("who", CHOOSE), sent.needed("what"), f"events.{name}.when"
        test = self._expression("test")
        outcomes = self._outcomes_within(trigger, test) if key == "after" else []
        self.path = f"{outcomes[0]}.steps.{name}.when" if outcomes else self.path
        sent.finish()
        rolled = self.book.say(M(DICE_STEP.template, name=name)) if outcomes else "total"
        steps = self._steps(name, effect, who, what, rolled)
        if rolled in steps and (outcomes or has_dice(what)) and (key, who) != ("after", "actor"):
            test = self._all_of(test, self._is_alive(who))
        when = {"when": test} if test else {}
        for outcome in outcomes:
            for own, step in steps.items():
                self.edits.add([*outcome.split("."), "steps", own], when | step)
        if not outcomes:
            if effect in ("give", "clear"):  # Or the log would not say why.
                said = what if effect == "give" else M("no longer {condition}", condition=what)
                steps[self.book.say(M("{name}_notice", name=name))] = {"say": self.book.say(said)}
            self.edits.add(["actions", name], {"helper": "true", "roles": [who], "steps": steps})
            self.edits.add(["events", name], {key: trigger, **when, "do": name})

    def _outcomes_within(self, trigger: str, test: str) -> list[str]:
        """An event sees only an action's results. What asks for more, such as its die, goes inside its outcomes."""
        name, _, outcome = trigger.partition(".")
        if (action := self.topics.ruleset.actions.get(name)) is None:
            return []
        inner = {each.name for each in action.inputs} | {each.name for each in all_steps(action)}
        inner -= {each.name for each in action.results}
        words = re.findall(r"(?<![\w.])\w+", test)
        if not any(word == "natural" or self.book.glossary.find(word, inner) for word in words):
            return []
        return [f"actions.{name}.outcomes.{each}" for each in action.outcome_names if outcome in ("", each)]

    def _is_alive(self, who: str) -> str:
        """So that the dead ask for no dice, and refuse no action."""
        dead = self.topics.node("fight.dead")
        marked = dead and re.fullmatch(r"it has (\w+)", dead.text)
        return self.speller.typed(f"not {who} has {marked[1]}") if marked else ""

    def _steps(self, name: str, effect: str, who: str, what: str, rolled: str) -> dict[str, Data]:
        ruleset = self.topics.ruleset
        if effect in ("give", "clear"):
            condition = self.book.glossary.find(what, ruleset.conditions) or name_for(what)
            if condition not in ruleset.conditions and NewName("conditions", condition) not in self.declared:
                self.edits.add(["conditions", condition], {})
            return {name: {effect: condition, "to" if effect == "give" else "from": who}}
        if (action := ruleset.actions.get(ruleset.screen.health.get(effect, ""))) and (amount := amount_of(action)):
            given = {action.roles[0]: who, amount.name: rolled}
            return {rolled: {"roll": self._expression("what")}, name: {"do": action.name, "with": given}}
        return {name: {"say": what}}

    def do_table(self, name: str) -> None:
        path, sent = ["tables", name], self.sent
        grid, rows = TableGrid(self._node(f"tables.{name}"), self.book), list[tuple[str, Data]]()
        for place in grid.places:
            cells = {
                column: sent.optional(control) if control in sent.fields else text
                for column in grid.columns
                for control, text in [grid.cell(place, column)]
            }
            if not any(cells.values()):
                continue
            key, node = cells.pop("#", ""), grid.rows[place][1] if place < len(grid.rows) else None
            key = grid.rows[place][0] if node and key == grid.cell(place, "#")[1] else key
            if grid.has_keys and (not key or fold(key) in [fold(each) for each, _ in rows]):
                sent.problems[grid.cell(place, "#")[0]] = self.book.say(
                    M('"{name}" is given twice', name=key) if key else M("Fill this in.")
                )
            row = data_of(node) if node else ""
            for column, text in cells.items():
                if text != grid.cell(place, column)[1]:
                    row = _with_cell(row, grid.keys_of(node, column), text)
            rows.append((key, row))
        self._set_table(
            path,
            sent.optional(FIELD + "roll") if FIELD + "roll" in sent.fields else grid.roll,
            dict(rows) if grid.has_keys else [row for _, row in rows],
        )

    def _set_table(self, path: list[str], roll: str, rows: Data) -> None:
        if roll:
            self.edits.change([*path, "roll"], roll)
        elif self.topics.document.at([*path, "roll"]):
            self.edits.remove([*path, "roll"])
        self.edits.change([*path, "rows"], rows)

    def do_paste(self, name: str) -> None:
        """Into a table that there is, or else as new ones."""
        sent, ruleset = self.sent, self.topics.ruleset
        taken = {**self.topics.document.under("tables"), **self.topics.document.under("actions")}
        called = name or name_for(sent.checked("name", lambda text: self._check_free(name_for(text), taken), True))
        text = sent.needed("pasted")
        sent.finish()
        try:
            tables = (read := TableImport(read_source(called, text), sent.optional("roll_dice") == "true")).tables(
                called
            )
        except Error as error:
            found: list[Problem] = [*getattr(error, "problems", ())]
            lines = [
                M("Line {line}: {problem}", line=each.position.line, problem=[*filter(None, (each.message, each.hint))])
                for each in found
            ]
            sent.problems["pasted"] = "\n".join(map(sent.writer.say, lines)) or sent.writer.say(error.message)
            return
        self.notes = read.notes
        for own, table in tables.items():
            if own in ruleset.tables and own == name:
                self._set_table(["tables", own], table.get("roll", ""), table["rows"])
            else:
                sent.checked("name", lambda _, own=own: self._check_free(own, taken))  # type: ignore[misc]
                self.edits.add(
                    ["tables", own], table | ({"secret": "true"} if sent.optional("secret") == "true" else {})
                )

    def do_take_back(self, entry: str) -> None:
        found = next((each for each in self.edits.entries if f"{each.section}:{each.key}" == entry), None)
        if found is None:
            raise BadCall(GONE)
        for each in next(some for some in together(self.edits.entries) if found in some):
            self.edits.take_back(each)

    def new_name(self, problem: Problem) -> NewName | None:
        """What could be declared to mend a problem."""
        message = problem.message
        if not (isinstance(message, M) and self.path and isinstance(name := message.values.get("name"), str)):
            return None
        if isinstance(problem.hint, M) and problem.hint.template == WHOSE.template:
            return None
        sheet = message.values.get("sheet")
        kinds = [
            kind
            for kind in self.topics.ruleset.sheets
            if self.book.topics.glossary.text(kind) == sheet
            or kind == (sheet if isinstance(sheet, dict) else {}).get("en")
        ]
        places = {
            'nothing here is called "{name}"': place_for_names(self.path),
            'the game has no condition called "{name}"': "conditions",
            'the {sheet} sheet has no field called "{name}"': "".join(f"sheets.{each}.fields" for each in kinds[:1]),
        }
        return NewName(place, name) if (place := places.get(message.template)) else None


def name_for(text: str) -> str:
    return "_".join(re.findall(r"\w+", text.lower()))


def place_for_names(path: str) -> str:
    """The mapping whose entries are bare names to the rule at a path, if one can take more."""
    section, name, *_ = [*path.split("."), ""]
    return {
        "actions": f"actions.{name}.inputs",
        "shared": f"shared.{name}.inputs",
        "sheets": f"sheets.{name}.fields",
    }.get(section, "")


def _with_cell(row: Data, keys: Sequence[str], text: str) -> Data:
    if not keys:
        return text
    row = row if isinstance(row, dict) else {"text": row} if row else {}
    if not text and not keys[1:]:
        return {key: each for key, each in row.items() if key != keys[0]}
    return row | {keys[0]: _with_cell(row.get(keys[0]), keys[1:], text)}

"""Turns each form that changes a rule into edits of the house rule.

The form called NAME is taken by the method `do_NAME`, which is given what the form is about: a path, or a name.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...campaign.commands.values import HOW_MANY_CREATURES
from ...campaign.prompt.spelling import as_typed
from ...expressions.fragments import all_of, amount_and_test, has_dice
from ...expressions.types import Value
from ...files.text import normalise
from ...files.yaml_tree import Yaml
from ...files.yaml_writer import Data, data_of
from ...importing.forms import read_source
from ...importing.tables import TableImport
from ...messages import BadCall, BadFile, Error, M, Problem, check_text, fold
from ...report.rulebook.changes import sort_of
from ...report.rulebook.reference import Reference
from ...ruleset.check.screens import amount_of
from ...ruleset.house.edits import CALL_STEP, DICE_STEP, own_call, own_dice, together
from ...ruleset.house.spelling import is_expression
from ...ruleset.model.records import Input, Rule
from ...ruleset.model.walks import all_steps
from ...ruleset.names.values import read_input
from ..play.character_sheet import fillable
from ..server.controls import FIELD
from ..server.submission import CHOOSE, Submission
from .house_file import HouseFile
from .roll_calls import ROLES_OF_AN_EVENT, RollCall, read_call, roles_at_step
from .rule_forms import KEY_COLUMN, Leaf, TableGrid, leaves
from .standing_forms import EVERY_ACTION, usual_exceptions
from .wandering import WanderingTables

NEW = "new:"
"""The start of the name of a control that says what to declare an unknown word as."""
KEPT = "kept"
"""A number on the form, which is taken from the sheet of whoever acts."""
WHOLE_NUMBER = {"type": "integer", "default": "0"}
KINDS: dict[str, Data] = {"flag": "flag", "integer": WHOLE_NUMBER, KEPT: WHOLE_NUMBER, "condition": {}}
"""By the value of such a control: the declaration to write."""
MAY_BE_LISTS = ("give", "clear", "after", "stop_on", "forbids", "except", "spends", "regain")
SECTIONS_OF_CAUSES = {"conditions": ("until", "about"), "sheets.item.kinds": ()}
"""Where a condition or a kind of item is declared, with the keys that its form asks for."""
GONE = M("That rule is no longer there.")


class NewName(NamedTuple):
    """A word that the game lacks, and the mapping that could take it."""

    place: str
    name: str

    @property
    def control(self) -> str:
        return f"{NEW}{self.place}.{self.name}"


class EventForm(NamedTuple):
    """What was filled in for a new event."""

    name: str
    trigger_key: str
    """`at`, `every`, `after` or `becomes`."""
    trigger: str
    test: str
    effect: str
    """`give`, `clear`, `harm`, `heal`, or `nothing` but its roll. Any other only says something."""
    who: str
    what: str
    """The condition, the amount or the message."""
    call: RollCall | None


class RuleEdits:
    """Makes the `edits` that one form asks for. Faults in its controls are gathered in `sent`, and raised together."""

    def __init__(self, house: HouseFile, book: Reference, sent: Submission) -> None:
        self.house = house
        self.edits = house.edits
        self.speller = house.edits.speller
        self.book = book
        self.topics = book.topics
        self.sent = sent
        self.path = ""
        """The path, in the rules, of the node that the typed expressions are part of."""
        self.notes: list[M] = []
        """What an import assumed."""
        self.declared: dict[NewName, str] = {}
        """The new names, each with its kind."""
        self.expressions: list[str] = []
        """The controls in which an expression was typed."""
        self.leads_to = ""
        """The panel of what was made, if there is more to do there."""

    def make(self, form: str, about: str) -> None:
        """Make the edits of the form of this name. Raise Faults if any of its controls is wrong."""
        method = getattr(self, f"do_{form}", None)
        if method is None:
            raise BadCall(M("there is no such page"))
        self.sent.fields = {name: normalise(text) for name, text in self.sent.fields.items()}
        check_text([*self.sent.fields, *self.sent.fields.values()])
        self._declare_new_names()
        method(about)
        self.sent.finish()

    def _declare_new_names(self) -> None:
        """Declare each word that the referee has chosen a kind for, if it is still typed and still unknown."""
        typed_words = {word for text in self.sent.fields.values() for word in re.findall(r"\w+", text)}
        for control, kind in self.sent.fields.items():
            if not control.startswith(NEW) or kind not in KINDS:
                continue
            place, _, name = control.removeprefix(NEW).rpartition(".")
            if name not in typed_words or self.topics.node(f"{place}.{name}"):
                continue
            self.declared[NewName(place, name)] = kind
            keys = [*place.split("."), name]
            if kind == KEPT:
                self.edits.add(keys, KINDS[kind] | {"from": f"actor.{name}"})
                self.edits.add(["sheets", "creature", "fields", name], KINDS[kind])
            else:
                self.edits.add(keys, KINDS[kind])

    def _node(self, path: str) -> Yaml:
        node = self.topics.node(path)
        if node is None:
            raise BadCall(GONE)
        return node

    def _expression(self, control: str) -> str:
        """Return a control's text, and remember that it is an expression."""
        text = self.sent.optional(control)
        if text:
            self.expressions.append(control)
        return text

    def _text_if_touched(self, control: str, otherwise: str) -> str:
        return self.sent.optional(control) if control in self.sent.fields else otherwise

    def do_change(self, path: str) -> None:
        """Change each value of a rule whose control was touched."""
        self.path = path
        for leaf in leaves(self._node(path), path, self.book.lang):
            if leaf.name in self.sent.fields:
                self._change_leaf(path, leaf)

    def _change_leaf(self, path: str, leaf: Leaf) -> None:
        """Write one value as it was typed. One that was emptied is removed, unless it is the whole rule."""
        keys = [*path.split("."), *leaf.keys]
        is_whole_rule = not leaf.keys
        text = self.sent.needed(leaf.name) if is_whole_rule else self.sent.optional(leaf.name)
        if not text:
            if leaf.node and not is_whole_rule:
                self.edits.remove(keys)
            return
        if text in (leaf.text, leaf.shown(path, self.speller)):
            return
        was_a_list = leaf.node and isinstance(leaf.node.value, list)
        is_list = was_a_list or (keys[-1] in MAY_BE_LISTS and "," in text)
        if is_expression(keys):
            text = self._expression(leaf.name)
        rolls_itself = has_dice(amount_and_test(leaf.text)[0])
        if is_whole_rule and sort_of(path) == "modifiers" and not rolls_itself:
            amount, test = amount_and_test(text)
            text = text.replace(amount, self._without_dice(path, amount, test), 1)
        self.edits.change(keys, [item.strip() for item in text.split(",")] if is_list else text)

    def do_remove(self, path: str) -> None:
        """Remove a rule and, if it is a modifier, the steps that only roll for it."""
        self._node(path)  # Raises if it is gone already.
        self.edits.remove(path.split("."))
        for step in (own_dice(self.topics.document, path), own_call(self.topics.document, path)):
            if step:
                step_path, _ = step
                self.edits.remove(step_path.split("."))

    def do_ruling(self, name: str) -> None:
        """Set a ruling's value."""
        ruling = self.topics.ruleset.rulings.get(name)
        if ruling is None:
            raise BadCall(GONE)
        field = ruling.as_input
        text = self.sent.checked("value", lambda text: read_input(text, field, self.book.glossary), is_needed=True)
        self.sent.finish()
        value = read_input(text, field, self.book.glossary)
        if value != ruling.value:
            written = text.replace(",", ".") if field.type.kind == "number" else as_typed(value)
            self.edits.change(["rulings", name, "value"], written)

    def do_modifier(self, path: str) -> None:
        """Add a modifier or an adjustment to the rule at a path, with its tick box and its dice if it has them."""
        sent = self.sent
        node = self._node(path)
        part = "then" if sent.optional("part") == "then" else "modifiers"
        name = self._free_name(node.under(part))
        self.path = f"{path}.{part}.{name}"
        tests = [self._expression("test")]
        place = place_for_names(self.path)
        if sent.optional("ticked") == "true" and name and place:
            self._add_tick_box(place, name)
            tests.insert(0, name)
        test = self._all_of(*tests)
        if call := read_call(sent, self.topics.ruleset, roles_at_step(self.topics, path), needs_outcome=True):
            test = self._call_before(path, name, call, test)
        sent.needed("amount")
        amount = self._expression("amount")
        if part == "modifiers":
            amount = self._without_dice(self.path, amount, test)
        rule = f"{amount} {self.speller.word('if')} {test}" if test else amount
        self.edits.add(self.path.split("."), rule, sent.optional("before") if part == "then" else "")

    def _call_before(self, path: str, name: str, call: RollCall, test: str) -> str:
        """Add the step that takes an action for a modifier, before the step at a path. Return the modifier's test."""
        *holder, step = path.split(".")
        node = self._node(path)
        if re.search(r"(?<![\w.])(it|isso)\b", test):
            message = M("The roll comes before this line, so its test cannot read the result. Use the names below.")
            self.sent.problems["test"] = self.book.say(message)
        call_step = self._call_step_name(name)
        when = self._all_of(self.speller.typed(node.word("when")), test)
        self.edits.add([*holder, call_step], self._step_of(call, when), before=step)
        return self._test_of_outcome(call_step, call)

    def _call_step_name(self, name: str) -> str:
        return self.book.say(M(CALL_STEP.template, name=name))

    def _step_of(self, call: RollCall, test: str) -> Data:
        """Return the step of a call. A number that was given to it may be an expression."""
        action = self.topics.ruleset.actions[call.action]
        numbers = [input_.name for input_ in action.inputs if input_.type.kind in ("integer", "number")]
        self.expressions += [FIELD + name for name in call.inputs if name in numbers]
        return call.step(test)

    def _test_of_outcome(self, step: str, call: RollCall) -> str:
        return f"{step} == {self.speller.word(call.outcome)}" if call.outcome else ""

    def _add_tick_box(self, place: str, name: str) -> None:
        """Add a flag to the mapping at `place`, unless one of this name is there to be used."""
        known = {input_.name: input_ for input_ in self._inputs_at(self.path)}
        existing = self.book.glossary.find(name, known)
        if existing is None:
            self.edits.add([*place.split("."), name], KINDS["flag"])
        elif known[existing].type.kind != "flag":
            self.sent.problems["name"] = self.book.say(M('there is already a "{name}"', name=name))

    def _inputs_at(self, path: str) -> list[Input | Rule]:
        """Return what has a bare name in the rule at a path, and so could clash with a new tick box."""
        if path.startswith("sheets."):
            sheet = self.topics.ruleset.sheets[path.split(".")[1]]
            return [*sheet.fields.values(), *sheet.derived.values()]
        return [input_ for action in self.topics.actions_at(path) for input_ in action.inputs]

    def _all_of(self, *tests: str) -> str:
        """Return one test that needs all of these, in the house rule's language."""
        return all_of(tests, f" {self.speller.word('and')} ")

    def _without_dice(self, modifier: str, amount: str, test: str) -> str:
        """Return the amount to write for the modifier at a path: as it is, or the name of a step that rolls it.

        A modifier rolls nothing, so its dice get a step of their own, which happens only if they will count.
        That step is added, changed or removed here.
        """
        *holder, step, _, name = modifier.split(".")
        if holder[-1:] != ["steps"]:
            return amount
        step_test = self._node(".".join([*holder, step])).word("when")
        when = self._all_of(self.speller.typed(step_test), test)
        only_when = {"when": when} if when else {}
        is_rolled = has_dice(amount)
        if dice := own_dice(self.topics.document, modifier):
            dice_path, dice_step = dice
            keys = dice_path.split(".")
            if is_rolled:
                self.edits.change(keys, {"roll": amount, **only_when})
            elif any(fold(word) == fold(keys[-1]) for word in re.findall(r"\w+", amount)):
                self.edits.change(keys, {"roll": dice_step.word("roll"), **only_when})
            else:
                self.edits.remove(keys)
        else:
            keys = [*holder, self._dice_step_name(name)]
            if is_rolled:
                self.edits.add(keys, {"roll": amount, **only_when}, before=step)
        return keys[-1] if is_rolled else amount

    def _dice_step_name(self, name: str) -> str:
        return self.book.say(M(DICE_STEP.template, name=name))

    def _free_name(self, taken: Collection[str]) -> str:
        """Return what the control `name` holds, as a name. The control is marked if that is missing, bad or taken."""
        text = self.sent.checked("name", lambda text: self._check_free(name_for(text), taken), is_needed=True)
        return name_for(text)

    def _check_free(self, name: str, taken: Collection[str]) -> None:
        if not re.fullmatch(r"[^\W\d]\w*", name):
            raise BadCall(M('"{name}" cannot be a name', name=name), M("start with a letter, and use 80 at most"))
        if self.book.glossary.find(name, taken):
            raise BadCall(M('there is already a "{name}"', name=name), M("choose another name"))

    def do_event(self, _: str) -> None:
        """Add an event with an action of its own, since an event cannot roll.

        An event sees only the results of the action that it follows. If its test asks for more, such as that action's
        die, its steps go inside that action's outcomes and no event is added.
        """
        form = self._event_form()
        outcomes = self._outcomes_to_enter(form)
        self.path = f"{outcomes[0]}.steps.{form.name}.when" if outcomes else f"events.{form.name}.when"
        self.sent.finish()
        roll_name = self._dice_step_name(form.name) if outcomes else "total"
        steps = self._event_steps(form, roll_name)
        rolls = form.call or (roll_name in steps and (outcomes or has_dice(form.what)))
        if form.effect in ("give", "clear") and not outcomes:  # Or the log would not say why.
            notice = form.what if form.effect == "give" else M("no longer {condition}", condition=form.what)
            steps[self.book.say(M("{name}_notice", name=form.name))] = {"say": self.book.say(notice)}
        if form.call:
            steps = self._after_a_call(form.name, form.call, steps)
        test = form.test
        has_just_acted = form.trigger_key == "after" and form.who == "actor"
        if rolls and not has_just_acted:
            test = self._all_of(test, self._test_of_life(form.who))
        when = {"when": test} if test else {}
        if outcomes:
            for outcome in outcomes:
                for name, step in steps.items():
                    self.edits.add([*outcome.split("."), "steps", name], when | step)
            return
        roles = dict.fromkeys([form.who, *(form.call.cast.values() if form.call else ())])
        self.edits.add(["actions", form.name], {"helper": "true", "roles": list(roles), "steps": steps})
        trigger = {"becomes": test} if form.trigger_key == "becomes" else {form.trigger_key: form.trigger, **when}
        self.edits.add(["events", form.name], {**trigger, "do": form.name})

    def _after_a_call(self, name: str, call: RollCall, steps: dict[str, Data]) -> dict[str, Data]:
        """Return the step that takes an action, and then some steps that wait for its outcome."""
        call_step = self._call_step_name(name)
        test = self._test_of_outcome(call_step, call)
        when = {"when": test} if test else {}
        return {call_step: self._step_of(call, ""), **{later: when | step for later, step in steps.items()}}

    def _event_form(self) -> EventForm:
        sent, document = self.sent, self.topics.document
        name = self._free_name(document.under("events") | document.under("actions") | document.under("tables"))
        trigger_key, _, trigger = sent.needed("trigger", CHOOSE).partition(":")
        call = read_call(sent, self.topics.ruleset, ROLES_OF_AN_EVENT, needs_outcome=False)
        effect = sent.needed("effect", CHOOSE)
        who = sent.needed("who", CHOOSE)
        what = "" if call and effect == "nothing" else sent.needed("what")
        if trigger_key == "becomes":
            sent.needed("test")
        test = self._expression("test")
        return EventForm(name, trigger_key, trigger, test, effect, who, what, call)

    def _outcomes_to_enter(self, form: EventForm) -> list[str]:
        """Return the paths of the outcomes that an event follows, if its test reads what is inside their action."""
        name, _, only_outcome = form.trigger.partition(".")
        action = self.topics.ruleset.actions.get(name)
        if form.trigger_key != "after" or action is None:
            return []
        inner = {input_.name for input_ in action.inputs} | {step.name for step in all_steps(action)}
        inner -= {result.name for result in action.results}
        bare_words = re.findall(r"(?<![\w.])\w+", form.test)
        if not any(word == "natural" or self.book.glossary.find(word, inner) for word in bare_words):
            return []
        outcomes = [outcome for outcome in action.outcome_names if only_outcome in ("", outcome)]
        return [f"actions.{name}.outcomes.{outcome}" for outcome in outcomes]

    def _test_of_life(self, who: str) -> str:
        """Return a test that a role is not dead, so that the dead ask for no dice and refuse no action.

        It is empty unless the game marks its dead with one condition.
        """
        dead = self.topics.node("fight.dead")
        marked = re.fullmatch(r"it has (\w+)", dead.text) if dead else None
        return self.speller.typed(f"not {who} has {marked[1]}") if marked else ""

    def _event_steps(self, form: EventForm, roll_name: str) -> dict[str, Data]:
        """Return the steps for an event's effect, and declare its condition if that is new.

        An amount is rolled by a step called `roll_name`.
        """
        ruleset = self.topics.ruleset
        if not form.what:
            return {}
        if form.effect in ("give", "clear"):
            condition = self.book.glossary.find(form.what, ruleset.conditions) or name_for(form.what)
            if condition not in ruleset.conditions and NewName("conditions", condition) not in self.declared:
                self.edits.add(["conditions", condition], {})
            bearer_key = "to" if form.effect == "give" else "from"
            return {form.name: {form.effect: condition, bearer_key: form.who}}
        action = ruleset.actions.get(ruleset.screen.health.get(form.effect, ""))
        amount = amount_of(action) if action else None
        if action and amount:
            given = {action.roles[0]: form.who, amount.name: roll_name}
            return {roll_name: {"roll": self._expression("what")}, form.name: {"do": action.name, "with": given}}
        return {form.name: {"say": form.what}}

    def do_cause(self, section: str) -> None:
        """Add a condition or a kind of item, which has no standing rules yet."""
        if section not in SECTIONS_OF_CAUSES:
            raise BadCall(GONE)
        holder = self.topics.node(section)
        name = self._free_name(holder.mapping if holder else {})
        written = {key: text for key in SECTIONS_OF_CAUSES[section] if (text := self.sent.optional(key))}
        self.edits.add([*section.split("."), name], written)
        self.leads_to = f"standing:{section}.{name}"

    def do_addition(self, cause: str) -> None:
        """Have a condition or a kind of item add to a roll or a field: its bearer's, or one made against them."""
        sent = self.sent
        key = "against" if sent.optional("whose") == "against" else "modifies"
        selector = sent.needed("reach", CHOOSE)
        self.path = f"{cause}.{key}.{selector}"
        sent.needed("amount")
        amount, test = self._expression("amount"), self._expression("test")
        entries = {word: data_of(entry) for word, entry in self._node(cause).under(key).items()}
        if selector in entries:
            sent.problems["reach"] = self.book.say(M("It already adds to that. Change that line instead."))
        entries[selector] = f"{amount} {self.speller.word('if')} {test}" if test else amount
        self.edits.change([*cause.split("."), key], entries)

    def do_ban(self, cause: str) -> None:
        """Have a condition or a kind of item forbid an action. To forbid all spares what the game's own do."""
        node = self._node(cause)
        action = self.sent.needed("action", CHOOSE)
        forbidden = dict.fromkeys([*(word.text for word in node.listed("forbids")), action])
        self.edits.change([*cause.split("."), "forbids"], list(forbidden))
        if action == EVERY_ACTION and not node.get("except") and (spared := usual_exceptions(self.topics)):
            self.edits.change([*cause.split("."), "except"], spared)

    def do_monster(self, like: str) -> None:
        """Keep a monster in the house rule's bestiary. It may be like one that is there."""
        sent, ruleset = self.sent, self.topics.ruleset
        if like and like not in ruleset.bestiary:
            raise BadCall(GONE)
        name = self._free_name(ruleset.bestiary)
        fields = fillable(ruleset, "creature").values()
        values = sent.values(fields, needed=[] if like else [field.name for field in fields if field.required])
        if count := sent.value("count", HOW_MANY_CREATURES):
            values["count"] = count
        sent.finish()
        sheet = {field: _as_written(value) for field, value in values.items()}
        self.house.add_monster(name, {"like": like, **sheet} if like else sheet)
        self.leads_to = f"add:monster::{name}"

    def do_table(self, name: str) -> None:
        """Write a table's roll and rows from its grid. A row that was emptied is left out."""
        grid = TableGrid(self._node(f"tables.{name}"), self.book)
        keys: list[str] = []
        rows = []
        for place in grid.places:
            cells = {}
            for column in grid.columns:
                cell = grid.cell(place, column)
                cells[column] = self._text_if_touched(cell.control, cell.text)
            if not any(cells.values()):
                continue
            typed_key = cells.pop(KEY_COLUMN, "")
            if grid.has_keys:
                keys.append(self._row_key(grid, place, typed_key, earlier=keys))
            rows.append(_row_with_cells(grid, place, cells))
        roll = self._text_if_touched(FIELD + "roll", grid.roll)
        self._set_table(name, roll, dict(zip(keys, rows, strict=True)) if grid.has_keys else rows)

    def _row_key(self, grid: TableGrid, place: int, typed_key: str, earlier: list[str]) -> str:
        """Return the key to write for a row, and mark its cell if that is missing or repeats an earlier one."""
        cell = grid.cell(place, KEY_COLUMN)
        old_key, node = grid.row_at(place)
        key = old_key if node and typed_key == cell.text else typed_key  # The cell shows the old key's label.
        if not key:
            self.sent.problems[cell.control] = self.book.say(M("Fill this in."))
        elif any(fold(key) == fold(other) for other in earlier):
            self.sent.problems[cell.control] = self.book.say(M('"{name}" is given twice', name=key))
        return key

    def _set_table(self, name: str, roll: str, rows: Data) -> None:
        if roll:
            self.edits.change(["tables", name, "roll"], roll)
        elif self.topics.document.at(["tables", name, "roll"]):
            self.edits.remove(["tables", name, "roll"])
        self.edits.change(["tables", name, "rows"], rows)

    def do_paste(self, name: str) -> None:
        """Import pasted text into the table of this name or, with no name, as new tables."""
        sent = self.sent
        taken = self.topics.document.under("tables") | self.topics.document.under("actions")
        called = name or self._free_name(taken)
        text = sent.needed("pasted")
        sent.finish()
        try:
            imported = TableImport(read_source(called, text), sent.optional("roll_dice") == "true")
            tables = imported.tables(called)
        except Error as error:
            sent.problems["pasted"] = self._import_failure(error)
            return
        self.notes = imported.notes
        for table_name, table in tables.items():
            if table_name == name and name in self.topics.ruleset.tables:
                self._set_table(name, table.get("roll", ""), table["rows"])
            else:
                self._add_table(table_name, table, taken)
        first = called if called in tables else list(tables)[0]
        is_everywhere = sent.optional("wandering") == "true"
        if is_everywhere or sent.optional("local_wandering") == "true":
            WanderingTables(self.edits, self.topics, self.book).take(first, is_everywhere)

    def _import_failure(self, error: Error) -> str:
        """Return each problem of a pasted text on a line of its own, or else the error's one message."""
        say = self.sent.writer.say
        problems = error.problems if isinstance(error, BadFile) else ()
        lines = []
        for problem in problems:
            parts = [part for part in (problem.message, problem.hint) if part]
            lines.append(say(M("Line {line}: {problem}", line=problem.position.line, problem=parts)))
        return "\n".join(lines) or say(error.message)

    def _add_table(self, name: str, table: Data, taken: dict[str, Yaml]) -> None:
        """Add an imported table. If its name is taken, that is a fault of the control `name`."""
        self.sent.checked("name", lambda _: self._check_free(name, taken))
        secrecy = {"secret": "true"} if self.sent.optional("secret") == "true" else {}
        self.edits.add(["tables", name], table | secrecy)

    def do_take_back(self, about: str) -> None:
        """Take the entry `SECTION:KEY` out of the house rule, with those that were added along with it."""
        entries = self.edits.entries
        named = next((entry for entry in entries if f"{entry.section}:{entry.key}" == about), None)
        if named is None:
            raise BadCall(GONE)
        group = next(group for group in together(entries) if named in group)
        for entry in group:
            self.edits.take_back(entry)

    def new_name(self, problem: Problem) -> NewName | None:
        """Return the name that could be declared to mend a problem, if there is one."""
        message = problem.message
        if not self.path or not isinstance(message, M):
            return None
        name = message.values.get("name")
        lacks_only_an_owner = isinstance(problem.hint, M) and problem.hint.code == "say_whose"
        if not isinstance(name, str) or lacks_only_an_owner:
            return None
        place = self._place_that_lacks(message)
        return NewName(place, name) if place else None

    def _place_that_lacks(self, message: M) -> str:
        """Return the path of the mapping in which a message says that a name is missing, or else an empty text."""
        if message.code == "unknown_name":
            return place_for_names(self.path)
        if message.code == "unknown_condition":
            return "conditions"
        if message.code == "unknown_field":
            sheet = message.values.get("sheet")  # The sheet's label in each language.
            for kind in self.topics.ruleset.sheets:
                if self.topics.glossary.text(kind) == sheet or (isinstance(sheet, dict) and sheet.get("en") == kind):
                    return f"sheets.{kind}.fields"
        return ""


def _as_written(value: Value) -> Data:
    """Return a field's value as a file of sheets has it."""
    return [as_typed(member) for member in value] if type(value) is tuple else as_typed(value)


def name_for(text: str) -> str:
    """Return a typed title as a name: in lower case, with `_` between its words."""
    return "_".join(re.findall(r"\w+", text.lower()))


def place_for_names(path: str) -> str:
    """Return the path of the mapping whose entries are bare names to the rule at a path, or else an empty text."""
    section, _, rest = path.partition(".")
    name = rest.partition(".")[0]
    if section in ("actions", "shared"):
        return f"{section}.{name}.inputs"
    if section == "sheets":
        return f"sheets.{name}.fields"
    return ""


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

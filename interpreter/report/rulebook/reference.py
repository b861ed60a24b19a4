"""A game as pages to read: its index, one rule, its rulings, and a search."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from ...expressions.nodes import every
from ...expressions.tree import Const, DiceTerm
from ...expressions.types import OwnDie
from ...files.yaml_tree import Yaml, flow_text
from ...messages import LANGUAGES, BadCall, M, Wording, fold, say
from ...ruleset.house.spelling import Speller
from ...ruleset.house.standing_lines import CAUSE, spender_at, standing_line
from ...ruleset.house.topics import LISTS, Topic
from ...ruleset.model.records import Action, Example, Guidance, Input, Insert, Outcome, Ruling, Table
from ...ruleset.model.walks import action_nodes, open_inputs
from ..pages import Page, PageRow, Section
from ..writer import capitalised, one_line
from .search import Index
from .topic_pages import CAUSES, TopicProse

RULINGS = ("rulings", "decisoes")
MOST_FOUND = 30
PROSE_KEYS = frozenset({"about", "reading", "source", "say", "examples"})
OWN_ROWS = frozenset({"modifiers", "then", "steps"})
"""The keys of a rule whose entries each have a row of their own on its page."""
CAUSE_KEYS = frozenset({"whenever", "while", "forbids", "modifies", "against"})
"""A condition or a kind of item with one of these has a line to paste for each of its keys."""
MAIN_SORTS = ("actions", "tables", "notes")


class Reference(TopicProse):
    """Writes the pages of `rules show`, which the screen also draws on."""

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.topics, self.lang)

    def chapters(self, with_helpers: bool = False) -> dict[str, list[str]]:
        """Return the names of actions, tables and notes, by the part of their `source` before the comma."""
        ruleset = self.ruleset
        names = [*ruleset.actions, *ruleset.tables] if with_helpers else ruleset.offered()
        entries: list[Action | Guidance] = [ruleset.action(name) for name in names]
        entries += ruleset.notes.values()
        chapters: dict[str, list[str]] = {}
        for entry in entries:
            chapter = entry.source.partition(",")[0].strip()
            title = self.label(chapter) if chapter else self.say(M("Other"))
            chapters.setdefault(title, []).append(entry.name)
        return chapters

    def typed(self, name: str) -> str:
        """Return the name of an action, or of another topic, as it is typed in this language."""
        return one_line(self.glossary.typed(name, self.lang, f"actions.{name}"))

    def lists(self) -> list[Topic]:
        """Return the game's sections that have a page, such as its conditions and its events."""
        return [self.topics.all[path] for path in LISTS if path in self.topics.all]

    def index(self) -> Page:
        """Return the game's first page: its chapters, and how to read on."""
        chapters = [
            (chapter, ", ".join(self.typed(name) for name in names)) for chapter, names in self.chapters().items()
        ]
        hints = [M("Add a name to read that rule, any word to search, or `rulings` for what the text leaves open.")]
        if lists := [self.title(topic).lower() if self.lang == "pt" else topic.path for topic in self.lists()]:
            hints.append(M("There are also: {names}.", names=lists))
        sections = [Section("", chapters), Section("", [("", self.say(hint)) for hint in hints])]
        return Page(self.say(self.ruleset.name), self.say(self.ruleset.about or ""), sections)

    def page(self, word: str) -> Page:
        """Return the page of the topic that a word names, with its users and lines to paste, or else a search."""
        if fold(word) in RULINGS:
            return self.rulings()
        found = self._topics_called(word)
        if not found:
            return self.search(word)
        topic, *namesakes = found
        page = self.topic(topic)
        others = Section(self.say(M("Others of this name")), [(other.path, self.sort(other)) for other in namesakes])
        return page._replace(sections=[*page.sections, self.users(topic), others, self._lines_to_paste(topic, page)])

    def _topics_called(self, word: str) -> list[Topic]:
        """Return the topics that a word may mean, the closest of the actions, tables and notes first, and then rows.

        The word is a path, or its last name with any of those before it, as in `creature.speed`.
        """
        *outer, last = word.split(".")
        found = []
        for path, topic in (self.topics.all | self.topics.rows).items():
            holders = path.split(".")[:-1]
            if not self._spells(last, topic.name, ".".join(holders)):
                continue
            if all(any(self._spells(part, holder) for holder in holders) for part in outer):
                found.append(topic)
        closest = set()
        for sort in MAIN_SORTS:
            names = [topic.name for topic in found if topic.sort == sort]
            closest.add(self.glossary.find(last, names, sort))
        found.sort(key=lambda topic: (topic.sort not in MAIN_SORTS, topic.sort != "rows", topic.name not in closest))
        return found

    def _spells(self, word: str, name: str, prefix: str = "") -> bool:
        """Return whether a word is a name in either language. `prefix` is the path of the mapping that holds it."""
        if name in LISTS and not prefix and any(fold(word) == fold(say(LISTS[name], lang)) for lang in LANGUAGES):
            return True
        return self.glossary.find(word, [name], prefix) is not None

    def topic(self, topic: Topic) -> Page:
        """Return the page of any topic."""
        if topic.sort in MAIN_SORTS:
            return self.rule(topic.name)
        if topic.sort == "rulings":
            return self.rulings([topic.name])
        sections = [Section("", self._dice([topic.rule]))] if topic.sort == "dice" else self.sections_of(topic)
        title = self.title(topic)
        if topic.sort not in ("", "dice"):
            title += f" ({self.sort(topic)})"
        about = "" if topic.sort == "fields" else self.say(topic.about or "")  # A field's row has its description.
        return Page(title, about, sections)

    def sections_of(self, topic: Topic) -> list[Section]:
        if topic.sort != "rows":
            return super().sections_of(topic)
        cells = [row._replace(text=row.text or self.value(True)) for row in self._cells(topic.rule)]
        steps = [row for row in self.steps(topic.rule.steps) if ".steps." in row.path]
        return [
            Section.of("", cells),
            Section.of(self.say(M("Steps")), steps),
            Section.of(self.say(M("For whoever has the row")), self.standing_rules_of_row(topic.path)),
        ]

    def summary(self, topic: Topic) -> str:
        if topic.sort == "rows" and not topic.about:
            return self._cells_in_a_line(topic.rule)
        return super().summary(topic)

    def users(self, topic: Topic) -> Section:
        """Return the topics that use this one, in a row for each sort."""
        sorts: dict[str, list[str]] = {}
        for user in self.topics.users(topic.path):
            sorts.setdefault(self.sort(user), []).append(self.title(user))
        return Section(self.say(M("Used by")), [(sort, ", ".join(titles)) for sort, titles in sorts.items()])

    def rule(self, name: str) -> Page:
        """Return the page of an action, a table or a note."""
        entry: Action | Guidance
        if name in self.ruleset.tables:
            entry = self.ruleset.action(name)
            sections = self._table(name)
        elif name in self.ruleset.actions:
            entry = self.ruleset.actions[name]
            sections = self._action(entry)
        else:
            entry = self.ruleset.notes[name]
            sections = []
        title = self.label(name, entry.origin.path)
        about = self.say(entry.about or "")
        if about == title:
            about = ""
        if entry.source:
            title += f" ({one_line(entry.source)})"
        return Page(title + self.housed(entry.origin), about, sections)

    def inputs(self, action: Action) -> Section:
        return Section(self.say(M("Inputs")), self._option_rows(action.inputs))

    def _option_rows(self, inputs: Iterable[Input]) -> list[tuple[str, str]]:
        return [(self.option(input_), self.input(input_, as_typed=True)) for input_ in inputs]

    def reading(self, action: Action) -> Section:
        """Return how an action fills the gaps in the game's text. A reading from a shared rule has that rule's name."""
        rows = []
        for name, text in action.readings.items():
            source = "" if name == action.name else f"{capitalised(self.label(name))}: "
            rows.append(("", source + self.say(text)))
        return Section(self.say(M("Our reading")), rows)

    def _action(self, action: Action) -> list[Section]:
        """Return all the sections of an action's page."""
        inner_inputs = self._option_rows(open_inputs(self.ruleset, action))
        return [
            self.inputs(action),
            self.reading(action),
            *self.working(action),
            Section(self.say(M("Inputs of the actions that it calls")), inner_inputs),
            self._examples(action),
        ]

    def working(self, action: Action) -> list[Section]:
        """Return the sections on how an action works. The first two are its dice and its own refusals."""
        dice = [term.own for term in every(DiceTerm, *action_nodes(action))]
        paths = [refusal.origin.path for refusal in action.refusals]
        refusals = [self.refusal(path) for path in paths if not (standing_line(path) or spender_at(path))]
        results = []
        for result in action.results:
            if result.name != result.value.text:
                path = f"{action.origin.path}.results.{result.name}"
                text = self.at(action.origin.path).words(result.value.text)
                results.append(self.row(self.label(result.name, path), text, path))
        return [
            Section(self.say(M("Dice")), self._dice(dice)),
            Section.of(self.say(M("Refusals")), refusals),
            self.spent_in(action),
            self.settled(action),
            Section.of(self.say(M("Steps")), self.steps(action.steps)),
            Section.of(self.say(M("Outcomes")), self.outcomes(action)),
            Section.of(self.say(M("Results")), results),
            self.modified_by(action),
            self.forbidden_by(action),
        ]

    def _dice(self, dice: Iterable[OwnDie | None]) -> list[tuple[str, str]]:
        """Return a row for each of the game's own dice among these. Symbols follow the numbers that type them."""
        rows = []
        for die in dict.fromkeys(dice):
            if die is None or die.name not in self.ruleset.dice:
                continue
            if die.faces:
                faces = [f"{mark}: {self.face(*face)}" for mark, face in zip(die.marks, die.faces, strict=False)]
            else:
                faces = [str(mark) for mark in die.marks]
            rows.append((f"d({self.label(die.name)})", "; ".join(faces)))
        return rows

    def headings(self, table: Table) -> tuple[str, str]:
        """Return the headings of a table's keys and of its results."""
        path = table.action.origin.path
        key = self.words(table.roll.text) if table.roll else capitalised(self.label("key", f"{path}.key"))
        if any(result.name == "value" for result in table.action.results):
            return key, capitalised(self.label("value", f"{path}.results.value"))
        return key, self.say(M("Result"))

    def _table(self, name: str) -> list[Section]:
        """Return the sections of a table's page: its rows under its roll, and the steps that its rows spell out."""
        table = self.ruleset.tables[name]
        rows = []
        steps = []
        is_an_amount = any(result.name in ("value", "number") for result in table.action.results)
        has_named_columns = table.columns and (table.key.table or not is_an_amount)
        for (key, _, other_columns), outcome in zip(table.rows, table.action.outcomes, strict=True):
            columns = self._cells_in_a_line(outcome) if has_named_columns else self.words(other_columns)
            cells = [columns, self._row_text(outcome)]
            rows.append((self.label(key), " ".join(cell for cell in cells if cell) + self.housed(outcome.origin)))
            steps += [row for row in self.steps(outcome.steps) if ".steps." in row.path]
        title = self.say(M("roll {roll}", roll=self.words(table.roll.text))) if table.roll else ""
        return [Section(title, rows), Section.of(self.say(M("Steps")), steps), self.standing_rules_of_rows(name)]

    def _row_text(self, row: Outcome) -> str:
        """Return what a row says, with whatever is rolled into it in words."""
        filling = next((step for step in row.steps if step.inserts and not step.name), None)
        if filling is None:
            return self.say(row.say or {})
        inserts = [self._insert(insert) for insert in filling.inserts]
        texts = {}
        for lang, pieces in filling.template.items():
            texts[lang] = "".join(piece if isinstance(piece, str) else inserts[piece] for piece in pieces)
        return self.say(texts)

    def _insert(self, insert: Insert) -> str:
        amount = self.words(insert.value.text)
        if not insert.table:
            return amount
        roll = self.say(M("roll on {table}", table=self.label(insert.table, f"tables.{insert.table}")))
        return f"({roll})" if amount == "1" else f"({amount} × {roll})"

    def _cells(self, row: Outcome) -> Iterator[PageRow]:
        """Yield the cells of a catalogue's row, without the table's defaults. A flag that is true has no text."""
        table = row.origin.path.rpartition(".rows.")[0]
        written = self.node_at(row.origin.path).mapping
        for step in row.steps:
            if step.value is None or step.name not in written or step.origin.path != f"{row.origin.path}.{step.name}":
                continue
            label = self.label(step.name, f"{table}.results.{step.name}")
            word = step.value.node.value if isinstance(step.value.node, Const) else None
            cell = self.value(word) if isinstance(word, str | bool) else self.words(step.value.text)
            yield PageRow(label, "" if word is True else cell, step.origin.path)

    def _cells_in_a_line(self, row: Outcome) -> str:
        return ", ".join(f"{cell.label} {cell.text}".strip() for cell in self._cells(row))

    def options(self, action: Action, given: Mapping[str, Any]) -> str:
        """Return some inputs as they would be typed."""
        inputs = {input_.name: input_ for input_ in action.inputs}
        words = []
        for name, value in given.items():
            words.append(self.option(inputs[name]))
            if isinstance(value, str):
                words.append(self.glossary.typed(value, self.lang))
            elif value is not True:
                words.append(self.value(value))
        return one_line(" ".join(words))

    def _examples(self, action: Action) -> Section:
        rows = [("", f"{self._call(action, example)} → {self._example_end(example)}") for example in action.examples]
        return Section(self.say(M("Examples")), rows)

    def _example_end(self, example: Example) -> str:
        """Return the outcome and the results that an example expects."""
        ends: list[Wording] = []
        if example.outcome == "refused":
            ends.append(M("refused"))
        elif example.outcome:
            ends.append(self.label(example.outcome))
        ends += [f"{self.label(name)} {self.value(value)}" for name, value in example.results.items()]
        return self.say([end for end in ends if end])

    def _call(self, action: Action, example: Example) -> str:
        """Return an example's action, inputs and dice, as they would be typed."""
        words = [self.typed(action.name), self.options(action, example.given)]
        if example.dice:
            words.append("--dice " + ",".join(str(face) for face in example.dice))
        return " ".join(word for word in words if word)

    def _lines_to_paste(self, topic: Topic, page: Page) -> Section:
        """Return the lines of a house rule that would set each part of a topic to what it is now."""
        lines = dict.fromkeys(line for path in self._changeable_paths(topic, page) for line in self._pasted(path))
        rows = [("", line) for line in ["change:", *lines]] if lines else []
        return Section(self.say(M("To change it, paste a line into a house rule and edit it")), rows, verbatim=True)

    def _changeable_paths(self, topic: Topic, page: Page) -> list[str]:
        if topic.sort == "tables":
            rows = [row.origin.path for row in topic.rule.outcomes if self.topics.node(row.origin.path)]
            return [f"{topic.path}.roll", *(rows or [f"{topic.path}.rows"])]
        if topic.sort == "rulings":
            return [f"{topic.path}.value"]
        if topic.sort == "notes":
            return [f"{topic.path}.about"]
        if topic.sort in ("dice", *CAUSES):
            return [topic.path]
        if topic.path in ("sheets", "shared"):
            return []
        return [path for section in page.sections for path in section.paths if path]

    def _pasted(self, path: str) -> Iterator[str]:
        """Yield the lines under `change:` for the rule at a path, spelled in this language."""
        if node := self.topics.node(path):
            for place, part in _pasted_parts(path, node).items():
                keys = place.split(".")
                value = flow_text(self.speller.value(keys, part)) or "{}"
                yield one_line(f"  {'.'.join(self.speller.path(keys))}: {value}")

    def rulings(self, names: list[str] | None = None) -> Page:
        """Return the page of some rulings. With no names it has them all, and the readings too."""
        rows = [self._ruling_row(self.ruleset.rulings[name]) for name in names or self.ruleset.rulings]
        sections = [Section("", rows)]
        if not names:
            sections.append(self.readings())
        about = M("What the text leaves open, and what is in force. A house rule can set each of these.")
        return Page(self.say(M("Rulings")), self.say(about), sections)

    def _ruling_row(self, ruling: Ruling) -> tuple[str, str]:
        """Return a ruling and its value, then its description and choices. English spells them as the file does."""
        if self.lang == "en":
            name = ruling.name
            value = str(ruling.value).lower() if isinstance(ruling.value, bool) else str(ruling.value)
            members = list(ruling.type.members)
        else:
            name = self.label(ruling.name)
            value = self.value(ruling.value)
            members = [self.label(member) for member in ruling.type.members]
        about = self.say(ruling.about or "")
        if members:
            about += one_line(f" ({' | '.join(members)})")
        return one_line(f"{name}: {value}"), about + self.housed(ruling.origin)

    def readings(self) -> Section:
        """Return how all the actions fill the gaps in the game's text."""
        actions = self.ruleset.actions.values()
        readings = {name: text for action in actions for name, text in action.readings.items()}
        rows = [(self.label(name, f"actions.{name}"), self.say(text)) for name, text in readings.items()]
        return Section(self.say(M("Our reading")), rows)

    def search(self, word: str) -> Page:
        """Return a page of the topics that mention a word. Raise BadCall if there are none."""
        found = Index(self.topics, self.glossary).find(word)
        if not found:
            hint = self.glossary.hint(word, [topic.name for topic in self.topics.all.values()])
            raise BadCall(M('nothing in the game mentions "{name}"', name=word), hint)
        rows = [(self.typed(topic.name), self.summary(topic)) for topic in found[:MOST_FOUND]]
        return Page(self.say(M('Rules that mention "{name}"', name=word)), "", [Section("", rows)])


def _pasted_parts(path: str, node: Yaml) -> dict[str, Yaml]:
    """Return the parts of a rule that each get a line to paste, by path.

    A rule is one line, unless it has parts with lines of their own, or prose that need not be repeated.
    """
    is_split = node.mapping.keys() & {*OWN_ROWS, *PROSE_KEYS, "roll", "value"} and ".rows." not in path
    has_standing_rules = re.fullmatch(CAUSE, path) and node.mapping.keys() & CAUSE_KEYS
    keys = [key for key in node.mapping if key not in {*OWN_ROWS, *PROSE_KEYS, "uses", "of"}]
    if node.get("roll") and node.under("dice"):  # These have rows of their own, too.
        keys.remove("dice")
    can_be_named = not any("." in key for key in keys)
    if (is_split or has_standing_rules) and keys and can_be_named:
        return {f"{path}.{key}": node.mapping[key] for key in keys}
    return {path: node}

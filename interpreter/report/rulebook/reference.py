"""A game as pages to read: its index, one rule, its rulings, and a search."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from ...expressions.nodes import every
from ...expressions.tree import DiceTerm
from ...expressions.types import OwnDie
from ...files.yaml_tree import flow_text
from ...messages import LANGUAGES, BadCall, M, fold, say
from ...ruleset.house.spelling import Speller
from ...ruleset.house.topics import LISTS, Topic
from ...ruleset.model.records import Action, Example, Input, Table
from ...ruleset.model.walks import action_nodes, open_inputs
from ..pages import Page, Section
from ..writer import capitalised, one_line
from .search import Index
from .topic_pages import TopicProse

RULINGS = ("rulings", "decisoes")
MOST_FOUND = 30
PROSE_KEYS = frozenset({"about", "reading", "source", "say", "examples"})
OWN_ROWS = frozenset({"modifiers", "then", "steps"})


class Reference(TopicProse):
    @cached_property
    def speller(self) -> Speller:
        return Speller(self.topics, self.lang)

    def chapters(self, with_helpers: bool = False) -> dict[str, list[str]]:
        """The names of actions, tables and notes, by the part of their `source` before the comma."""
        ruleset = self.ruleset
        names = [*ruleset.actions, *ruleset.tables] if with_helpers else ruleset.offered()
        entries: list[Any] = [*map(ruleset.action, names), *ruleset.notes.values()]
        chapters: dict[str, list[str]] = {}
        for entry in entries:
            chapter = entry.source.partition(",")[0].strip()
            chapters.setdefault(self.label(chapter) if chapter else self.say(M("Other")), []).append(entry.name)
        return chapters

    def typed(self, name: str) -> str:
        return one_line(self.glossary.typed(name, self.lang, f"actions.{name}"))

    def lists(self) -> list[Topic]:
        return [self.topics.all[path] for path in LISTS if path in self.topics.all]

    def index(self) -> Page:
        rows = [(chapter, ", ".join(map(self.typed, names))) for chapter, names in self.chapters().items()]
        hint = M("Add a name to read that rule, any word to search, or `rulings` for what the text leaves open.")
        lists = [self.title(each).lower() if self.lang == "pt" else each.path for each in self.lists()]
        more = [("", self.say(M("There are also: {names}.", names=lists)))] * bool(lists)
        return Page(
            self.say(self.ruleset.name),
            self.say(self.ruleset.about or ""),
            [Section("", rows), Section("", [("", self.say(hint)), *more])],
        )

    def page(self, word: str) -> Page:
        if fold(word) in RULINGS:
            return self.rulings()
        if not (found := self._called(word)):
            return self.search(word)
        page, others = self.topic(found[0]), [(each.path, self.sort(each)) for each in found[1:]]
        more = [self.users(found[0]), Section(self.say(M("Others of this name")), others), self._lines(found[0], page)]
        return page._replace(sections=[*page.sections, *more])

    def _called(self, word: str) -> list[Topic]:
        """A path, or its last name with any of those before it, as in `creature.speed`."""
        *outer, last = word.split(".")

        def spells(part: str, name: str, prefix: str = "") -> bool:
            titles = [fold(say(LISTS[name], lang)) for lang in LANGUAGES] if name in LISTS and not prefix else []
            return fold(part) in titles or self.glossary.find(part, [name], prefix) is not None

        found = [
            each
            for path, each in self.topics.all.items()
            if spells(last, each.name, path.rpartition(".")[0])
            and all(any(spells(part, name) for name in path.split(".")[:-1]) for part in outer)
        ]
        exact = {
            self.glossary.find(last, [each.name for each in found if each.sort == sort], sort)
            for sort in ("actions", "tables", "notes")
        }
        return sorted(found, key=lambda each: (each.sort not in ("actions", "tables", "notes"), each.name not in exact))

    def topic(self, topic: Topic) -> Page:
        if topic.sort in ("actions", "tables", "notes"):
            return self.rule(topic.name)
        if topic.sort == "rulings":
            return self.rulings([topic.name])
        sections = [Section("", self._dice([topic.rule]))] if topic.sort == "dice" else self.sections_of(topic)
        title = self.title(topic) + (f" ({self.sort(topic)})" if topic.sort not in ("", "dice") else "")
        return Page(title, "" if topic.sort == "fields" else self.say(topic.about or ""), sections)

    def users(self, topic: Topic) -> Section:
        sorts: dict[str, list[str]] = {}
        for each in self.topics.users(topic.path):
            sorts.setdefault(self.sort(each), []).append(self.title(each))
        return Section(self.say(M("Used by")), [(sort, ", ".join(titles)) for sort, titles in sorts.items()])

    def rule(self, name: str) -> Page:
        ruleset = self.ruleset
        entry: Any = ruleset.action(name) if name in ruleset.actions or name in ruleset.tables else ruleset.notes[name]
        title = self.label(name, entry.origin.path) + (f" ({one_line(entry.source)})" if entry.source else "")
        sections = (
            self._table(name) if name in ruleset.tables else self._action(entry) if name in ruleset.actions else []
        )
        return Page(title + self.housed(entry.origin), self.say(entry.about or ""), sections)

    def inputs(self, action: Action) -> Section:
        return Section(self.say(M("Inputs")), [*map(self._as_option, action.inputs)])

    def _as_option(self, input_: Input) -> tuple[str, str]:
        return self.option(input_), self.input(input_, as_typed=True)

    def reading(self, action: Action) -> Section:
        """Those of the shared rules that it uses are called by them."""
        told = (
            f"{capitalised(self.label(name))}: " * (name != action.name) + self.say(text)
            for name, text in action.readings.items()
        )
        return Section(self.say(M("Our reading")), [("", each) for each in told])

    def _action(self, action: Action) -> list[Section]:
        return [
            self.inputs(action),
            self.reading(action),
            *self.working(action),
            Section(
                self.say(M("Inputs of the actions that it calls")),
                [*map(self._as_option, open_inputs(self.ruleset, action))],
            ),
            Section(self.say(M("Examples")), [("", self._example(action, each)) for each in action.examples]),
        ]

    def working(self, action: Action) -> list[Section]:
        results = [
            self.row(
                self.label(each.name, f"{action.origin.path}.results.{each.name}"),
                self.at(action.origin.path).words(each.value.text),
                f"{action.origin.path}.results.{each.name}",
            )
            for each in action.results
            if each.name != each.value.text
        ]
        return [
            Section(self.say(M("Dice")), self._dice(term.own for term in every(DiceTerm, *action_nodes(action)))),
            Section.of(self.say(M("Refusals")), (self.refusal(each.origin.path) for each in action.refusals)),
            Section.of(self.say(M("Steps")), self.steps(action.steps)),
            Section.of(self.say(M("Outcomes")), self.outcomes(action)),
            Section.of(self.say(M("Results")), results),
        ]

    def _dice(self, dice: Iterable[OwnDie | None]) -> list[tuple[str, str]]:
        """Symbols are listed with the numbers by which they are typed."""
        rows = []
        for die in dict.fromkeys(each for each in dice if each and each.name in self.ruleset.dice):
            faces = [f"{mark}: {self.face(*face)}" for mark, face in zip(die.marks, die.faces, strict=False)]
            rows.append((f"d({self.label(die.name)})", "; ".join(faces or map(str, die.marks))))
        return rows

    def headings(self, table: Table) -> tuple[str, str]:
        """For its keys and its results."""
        path, has_value = table.action.origin.path, any(each.name == "value" for each in table.action.results)
        key = self.words(table.roll.text) if table.roll else capitalised(self.label("key", f"{path}.key"))
        return key, capitalised(self.label("value", f"{path}.results.value")) if has_value else self.say(M("Result"))

    def _table(self, name: str) -> list[Section]:
        table = self.ruleset.tables[name]
        rows = [
            (self.label(key), " ".join(filter(None, [self.words(other), self.say(text)])) + self.housed(outcome.origin))
            for (key, text, other), outcome in zip(table.rows, table.action.outcomes, strict=True)
        ]
        done = (row for each in table.action.outcomes for row in self.steps(each.steps) if ".steps." in row[2])
        title = self.say(M("roll {roll}", roll=self.words(table.roll.text))) if table.roll else ""
        return [Section(title, rows), Section.of(self.say(M("Steps")), done)]

    def options(self, action: Action, given: Mapping[str, Any]) -> str:
        """Inputs as they would be typed."""
        inputs = {each.name: each for each in action.inputs}
        words = []
        for name, value in given.items():
            text = self.glossary.typed(value, self.lang) if isinstance(value, str) else self.value(value)
            words.append(self.option(inputs[name]) + ("" if value is True else f" {text}"))
        return one_line(" ".join(words))

    def _example(self, action: Action, example: Example) -> str:
        outcome = M("refused") if example.outcome == "refused" else example.outcome and self.label(example.outcome)
        ends = [outcome, *(f"{self.label(name)} {self.value(value)}" for name, value in example.results.items())]
        return f"{self._call(action, example)} → {self.say([end for end in ends if end])}"

    def _call(self, action: Action, example: Example) -> str:
        dice = f"--dice {','.join(map(str, example.dice))}" if example.dice else ""
        return " ".join(filter(None, [self.typed(action.name), self.options(action, example.given), dice]))

    def _lines(self, topic: Topic, page: Page) -> Section:
        paths = [path for section in page.sections for path in section.paths if path]
        if topic.sort == "tables":
            rows = [each.origin.path for each in topic.rule.outcomes if self.topics.node(each.origin.path)]
            paths = [f"{topic.path}.roll", *(rows or [f"{topic.path}.rows"])]
        if topic.sort in ("rulings", "dice", "notes"):
            paths = [topic.path + {"rulings": ".value", "notes": ".about"}.get(topic.sort, "")]
        if topic.path in ("sheets", "shared"):
            paths = []
        lines = [("", line) for line in dict.fromkeys(line for path in paths for line in self._pasted(path))]
        title = self.say(M("To change it, paste a line into a house rule and edit it"))
        return Section(title, [("", "change:"), *lines] if lines else [], verbatim=True)

    def _pasted(self, path: str) -> Iterator[str]:
        """A rule is one line, unless it has parts with lines of their own, or prose that need not be repeated."""
        if node := self.topics.node(path):
            is_split = node.mapping.keys() & {*OWN_ROWS, *PROSE_KEYS, "roll", "value"} and ".rows." not in path
            keys = [key for key in node.mapping if key not in {*OWN_ROWS, *PROSE_KEYS, "uses", "of"}]
            parts = {f"{path}.{key}": node.mapping[key] for key in keys} if is_split and keys else {path: node}
            for place, each in parts.items():
                spelled, value = self.speller.path(place.split(".")), self.speller.value(place.split("."), each)
                yield one_line(f"  {'.'.join(spelled)}: {flow_text(value) or '{}'}")

    def rulings(self, names: list[str] | None = None) -> Page:
        rows = []
        for ruling in map(self.ruleset.rulings.__getitem__, names or self.ruleset.rulings):
            name, value = self.label(ruling.name), self.value(ruling.value)
            if self.lang == "en":
                name, value = (
                    ruling.name,
                    str(ruling.value).lower() if isinstance(ruling.value, bool) else str(ruling.value),
                )
            members = [each if self.lang == "en" else self.label(each) for each in ruling.type.members]
            choices = f" ({' | '.join(members)})" if members else ""
            rows.append(
                (
                    one_line(f"{name}: {value}"),
                    self.say(ruling.about or "") + one_line(choices) + self.housed(ruling.origin),
                )
            )
        about = M("What the text leaves open, and what is in force. A house rule can set each of these.")
        return Page(self.say(M("Rulings")), self.say(about), [Section("", rows), *([] if names else [self.readings()])])

    def readings(self) -> Section:
        actions = self.ruleset.actions.values()
        found = {name: text for action in actions for name, text in action.readings.items()}
        rows = [(self.label(name, f"actions.{name}"), self.say(text)) for name, text in found.items()]
        return Section(self.say(M("Our reading")), rows)

    def search(self, word: str) -> Page:
        found = Index(self.topics, self.glossary).find(word)
        if not found:
            hint = self.glossary.hint(word, [each.name for each in self.topics.all.values()])
            raise BadCall(M('nothing in the game mentions "{name}"', name=word), hint)
        rows = [(self.typed(each.name), self.summary(each)) for each in found[:MOST_FOUND]]
        return Page(self.say(M('Rules that mention "{name}"', name=word)), "", [Section("", rows)])

"""A game as pages to read: its index, one rule, its rulings, a search, and a handout of it all."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..expressions.nodes import every
from ..expressions.tree import DiceTerm
from ..expressions.types import OwnDie
from ..files.yaml_tree import Origin
from ..messages import BadCall, M, fold
from ..ruleset.loader import merged_document
from ..ruleset.model import Action, Example, action_nodes, all_steps, open_inputs
from .pages import Page, Section
from .prose import Prose
from .search import Index, Topic, topics
from .writer import one_line

if TYPE_CHECKING:
    from ..files.yaml_tree import Yaml

RULINGS = ("rulings", "decisoes")
MOST_FOUND = 30


class Reference(Prose):
    @cached_property
    def document(self) -> "Yaml":
        return merged_document(self.ruleset.sources)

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

    def index(self) -> Page:
        rows = [(chapter, ", ".join(map(self.typed, names))) for chapter, names in self.chapters().items()]
        hint = M("Add a name to read that rule, any word to search, or `rulings` for what the text leaves open.")
        return Page(
            self.say(self.ruleset.name),
            self.say(self.ruleset.about or ""),
            [Section("", rows), Section("", [("", self.say(hint))])],
        )

    def page(self, word: str) -> Page:
        ruleset = self.ruleset
        if fold(word) in RULINGS:
            return self.rulings()
        if name := self.glossary.find(word, [*ruleset.actions, *ruleset.tables, *ruleset.notes], "actions"):
            page = self.rule(name)
            return page._replace(sections=[*page.sections, self._changes(name)])
        if name := self.glossary.find(word, ruleset.rulings, "rulings"):
            return self.rulings([name])
        if name := self.glossary.find(word, ruleset.dice, "dice"):
            return Page(self.label(name), "", [Section("", self._dice([ruleset.dice[name]]))])
        return self.search(word)

    def rule(self, name: str) -> Page:
        ruleset = self.ruleset
        entry: Any = ruleset.action(name) if name in ruleset.actions or name in ruleset.tables else ruleset.notes[name]
        title = self.label(name, entry.origin.path) + (f" ({one_line(entry.source)})" if entry.source else "")
        sections = (
            self._table(name) if name in ruleset.tables else self._action(entry) if name in ruleset.actions else []
        )
        return Page(title + self.housed(entry.origin), self.say(entry.about or ""), sections)

    def _action(self, action: Action) -> list[Section]:
        return [
            Section(self.say(M("Inputs")), [(self.option(each), self.input(each)) for each in action.inputs]),
            Section(self.say(M("Our reading")), [("", self.say(each)) for each in action.readings.values()]),
            *self.working(action),
            Section(
                self.say(M("Inputs of the actions that it calls")),
                [(self.option(each), self.input(each)) for each in open_inputs(self.ruleset, action)],
            ),
            Section(self.say(M("Examples")), [("", self._example(action, each)) for each in action.examples]),
        ]

    def working(self, action: Action) -> list[Section]:
        refusals = [("", self.say(each.say) + self.housed(each.origin)) for each in action.refusals if not each.needs]
        results = [(self.label(each.name), self.words(each.value.text)) for each in action.results]
        return [
            Section(self.say(M("Dice")), self._dice(term.own for term in every(DiceTerm, *action_nodes(action)))),
            Section(self.say(M("Refusals")), list(dict.fromkeys(refusals))),
            Section(self.say(M("Steps")), list(self.steps(action.steps))),
            Section(self.say(M("Outcomes")), list(self.outcomes(action))),
            Section(self.say(M("Results")), [row for row in results if row[0] != row[1]]),
        ]

    def _dice(self, dice: Iterable[OwnDie | None]) -> list[tuple[str, str]]:
        """Symbols are listed with the numbers by which they are typed."""
        rows = []
        for die in dict.fromkeys(each for each in dice if each and each.name in self.ruleset.dice):
            faces = [f"{mark}: {self.face(*face)}" for mark, face in zip(die.marks, die.faces, strict=False)]
            rows.append((f"d({self.label(die.name)})", "; ".join(faces or map(str, die.marks))))
        return rows

    def _table(self, name: str) -> list[Section]:
        table = self.ruleset.tables[name]
        rows = [
            (self.label(key), " ".join(filter(None, [self.words(other), self.say(text)])) + self.housed(outcome.origin))
            for (key, text, other), outcome in zip(table.rows, table.action.outcomes, strict=True)
        ]
        return [Section(self.say(M("roll {dice}", dice=self.words(table.roll.text))) if table.roll else "", rows)]

    def options(self, action: Action, given: Mapping[str, Any]) -> str:
        """Inputs as they would be typed."""
        inputs = {each.name: each for each in action.inputs}
        words = []
        for name, value in given.items():
            text = self.glossary.typed(value, self.lang) if isinstance(value, str) else self.value(value)
            words.append(self.option(inputs[name]) + ("" if value is True else f" {text}"))
        return one_line(" ".join(words))

    def _example(self, action: Action, example: Example) -> str:
        dice = f"--dice {','.join(map(str, example.dice))}" if example.dice else ""
        outcome = M("refused") if example.outcome == "refused" else example.outcome and self.label(example.outcome)
        ends = [outcome, *(f"{self.label(name)} {self.value(value)}" for name, value in example.results.items())]
        call = " ".join(filter(None, [self.typed(action.name), self.options(action, example.given), dice]))
        return f"{call} → {self.say([end for end in ends if end])}"

    def _changes(self, name: str) -> Section:
        from ..files.yaml_tree import flow_text

        lines = []
        for path in dict.fromkeys(self._paths(name)):
            node: Yaml | None = self.document
            for key in path.split("."):
                node = node and node.get(key)
            if node:
                lines.append(("", one_line(f"  {path}: {flow_text(node)}")))
        title = self.say(M("To change it, paste a line into a house rule and edit it"))
        return Section(title, [("", "change:"), *lines] if lines else [], verbatim=True)

    def _paths(self, name: str) -> Iterator[str]:
        if name in self.ruleset.tables:
            yield from (f"tables.{name}.roll", *(each.origin.path for each in self.ruleset.action(name).outcomes))
        if (action := self.ruleset.actions.get(name)) is None:
            return
        for step in all_steps(action):
            is_one_key = step.verb in ("roll", "value") and step.value and not step.value.text.startswith("{roll")
            yield from [step.origin.path + f".{step.verb}" * bool(is_one_key)] if step.value else []
            yield from (each.origin.path for each in (*step.modifiers, *step.then))
        for outcome in action.outcomes:
            if outcome.when:
                yield outcome.origin.path + (".when" if outcome.steps or outcome.say else "")
        yield from (
            f"{action.origin.path}.results.{each.name}" for each in action.results if each.name != each.value.text
        )

    def rulings(self, names: list[str] | None = None) -> Page:
        rows = []
        for ruling in map(self.ruleset.rulings.__getitem__, names or self.ruleset.rulings):
            name = self.glossary.typed(ruling.name, self.lang).replace("-", "_")
            value = str(ruling.value).lower() if isinstance(ruling.value, bool) else str(ruling.value)
            choices = f" ({' | '.join(ruling.type.members)})" if ruling.type.members else ""
            rows.append(
                (
                    one_line(f"{name}: {value}"),
                    self.say(ruling.about or "") + one_line(choices) + self.housed(ruling.origin),
                )
            )
        about = M("What the text leaves open, and what is in force. A house rule sets these under rulings:")
        return Page(self.say(M("Rulings")), self.say(about), [Section("", rows), *([] if names else [self.readings()])])

    def readings(self) -> Section:
        actions = self.ruleset.actions.values()
        found = {name: text for action in actions for name, text in action.readings.items()}
        rows = [(self.label(name, f"actions.{name}"), self.say(text)) for name, text in found.items()]
        return Section(self.say(M("Our reading")), rows)

    def search(self, word: str) -> Page:
        found = Index(self.ruleset, self.glossary).find(word)
        if not found:
            hint = self.glossary.hint(word, [each.name for each in topics(self.ruleset)])
            raise BadCall(M('nothing in the game mentions "{name}"', name=word), hint)
        rows = [(self.typed(each.name), self.summary(each)) for each in found[:MOST_FOUND]]
        return Page(self.say(M('Rules that mention "{name}"', name=word)), "", [Section("", rows)])

    def summary(self, topic: Topic) -> str:
        return self.say(topic.about or "") or ("" if topic.main else self._entry(topic.origin, None)[1])

    def topic(self, topic: Topic) -> Page:
        """For one that is no action, table or note."""
        if topic.origin.path.startswith("rulings."):
            return self.rulings([topic.name])
        users = [each for each in topics(self.ruleset) if each.main and topic.name in each.mentions]
        sections = [
            Section("", [("", self._entry(topic.origin, topic.about)[1])]),
            Section(self.say(M("Used by")), [(self.label(each.name), self.summary(each)) for each in users]),
        ]
        return Page(self.label(topic.name, topic.origin.path), "", sections)

    def handout(self) -> str:
        blocks = [Page(self.say(self.ruleset.name), self.say(self.ruleset.about or "")).markdown()]
        for chapter, names in self.chapters(with_helpers=True).items():
            pages = [self.rule(name) for name in names]
            blocks += [Page(chapter).markdown(2), *(page.markdown(3) for page in pages)]
        return "\n\n".join(
            [
                *blocks,
                self._formulas().markdown(2),
                self._upkeep().markdown(2),
                self.rulings([*self.ruleset.rulings]).markdown(2),
            ]
        )

    def _formulas(self) -> Page:
        rows = [self._entry(each.origin, each.about) for each in self.ruleset.functions.values()]
        return Page(self.say(M("Formulas")), "", [Section("", rows)])

    def _upkeep(self) -> Page:
        """The parts that only a campaign uses, as they are written."""
        ruleset = self.ruleset
        derived = [
            rule for sheet in ruleset.sheets.values() for rule in (*sheet.derived.values(), *sheet.limits.values())
        ]
        fight = [self._entry(Origin(f"fight.{key}", "", 0, False), None) for key in self.document.under("fight")]
        sections = [
            Section(self.say(M("Sheets")), [self._entry(each.origin, each.about) for each in derived]),
            Section(self.say(M("Events")), [self._entry(each.action.origin, None) for each in ruleset.events.values()]),
            Section(self.say(M("Fight")), fight),
        ]
        return Page(self.say(M("In a campaign")), "", sections)

    def _entry(self, origin: Origin, about: Any) -> tuple[str, str]:
        node = self.document
        for key in origin.path.split("."):
            node = node.mapping[key]
        node = (about and (node.get("value") or node.get("when"))) or node
        rule = self.written(node)
        return self.label(key), f"{self.say(about or '')} {rule}".strip() + self.housed(origin)

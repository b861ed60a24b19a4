"""What the checker knows about a ruleset while it reads it.

Entries are checked when they are first needed, so that their order in the file does not matter; needing one
that is still being checked is a cycle.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from ...expressions.lexer import DICE_WORD, KEYWORDS, WORD
from ...expressions.syntax import Syntax
from ...files.yaml_tree import Yaml
from ...messages import BadCall, Error, M, Position, Problem, Text, Wording, fold
from ..model.records import Input, Ruleset
from ..names.glossary import Glossary
from ..names.values import FLAGS, UnclearList, read_input

MOST_NESTING = 30
RESERVED = frozenset({*KEYWORDS, "true", "false", "nothing", "verdadeiro", "falso", "nada", "it", "self", "rulings"})
EntryChecker = Callable[["Context", str, Yaml], Any]


class Context:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        self.problems: list[Problem] = []
        self.entries: dict[str, dict[str, Any]] = {}
        """By section, then name: a checked entry, a Yaml node that waits its turn, or None for a broken one."""
        self.builders: dict[str, EntryChecker] = {}
        self.shared: dict[str, Yaml | None] = {}
        self.action_nodes: Mapping[str, Yaml] = {}
        self.trees: dict[str, Syntax] = {}
        self.open: list[tuple[str, str]] = []
        self.has_house_rules = False
        self.rolled_tables: set[str] = set()
        self.acting_tables: set[str] = set()
        """Those with steps in their rows, or in those that they lead to."""
        self.shadowed: dict[str, str] = {}
        """By the path of a field that a house rule took for something else: what the game's own is now called."""
        self.symbols: dict[str, str] = {}
        """Those of the dice that have been checked, each as it was first spelled."""
        self.bearers: defaultdict[str, set[str]] = defaultdict(set)
        """By condition: the kinds of sheet on which a rule reads or changes it."""

    @classmethod
    def over(cls, ruleset: Ruleset) -> "Context":
        """For checking more expressions, such as an encounter's tactics, against a finished ruleset."""
        context = cls(Glossary(ruleset.words))
        for section in ("rulings", "functions", "tables", "actions", "conditions"):
            context.entries[section] = dict(getattr(ruleset, section))
        context.entries["time"] = dict(ruleset.units)
        for kind, sheet in ruleset.sheets.items():
            context.entries[f"sheets.{kind}.fields"] = dict(sheet.fields)
            context.entries[f"sheets.{kind}.derived"] = dict(sheet.derived)
        return context

    def error(self, node: Yaml, message: Wording, hint: Wording | None = None) -> None:
        self.problems.append(node.problem(message, hint))

    def insist(self, node: Yaml, message: Wording, hint: Wording | None) -> None:
        """Warn of something that is probably misread, at every command."""
        self.problems.append(node.problem(message, hint, "warning")._replace(insists=True))

    def names(self, section: str) -> Collection[str]:
        return self.entries.get(section, {})

    def find(self, section: str, word: str) -> str | None:
        return self.glossary.find(word, self.names(section), section)

    def entry(self, section: str, name: str) -> Any:
        """The checked entry, or None if it is too broken to use. Raises BadCall on a cycle."""
        found = self.entries[section][name]
        if not isinstance(found, Yaml):
            return found
        if (section, name) in self.open:
            circle = [each for _, each in self.open[self.open.index((section, name)) :]]
            message = M("these rules use each other in a circle: {names}", names=[*circle, name])
            raise BadCall(message, M("a rule cannot use itself; repeat: runs an action again"))
        if len(self.open) >= MOST_NESTING:
            raise BadCall(M("rules use one another more than {most} deep", most=MOST_NESTING))
        self.open.append((section, name))
        try:
            self.entries[section][name] = self.builders[section](self, name, found)
        finally:
            self.open.pop()
        return self.entries[section][name]

    def all(self, section: str) -> dict[str, Any]:
        checked = {name: self.entry(section, name) for name in self.names(section)}
        return {name: entry for name, entry in checked.items() if entry is not None}

    def refer(self, section: str, node: Yaml, word: str | None = None) -> Any:
        """The entry that a node names; None, after reporting it, if there is none."""
        name = self.choose(node, self.names(section), section, word)
        try:
            return self.entry(section, name) if name else None
        except BadCall as error:
            self.error(node, error.message, error.hint)
            return None

    def choose(self, node: Yaml, names: Collection[str], prefix: str = "", word: str | None = None) -> str | None:
        word = node.text if word is None else word
        if (name := self.glossary.find(word, names, prefix)) is None:
            self.error(node, M('nothing here is called "{name}"', name=word), self.glossary.hint(word, names, prefix))
        return name

    def check_name(self, name: str, node: Yaml) -> None:
        """For a name that expressions will use."""
        if not re.fullmatch(WORD, name):
            self.error(
                node.key, M('"{name}" cannot be a name', name=name), M("start with a letter, and join words with _")
            )
        elif fold(name) in RESERVED or DICE_WORD.match(name):
            self.error(node.key, M('"{name}" already means something in expressions', name=name), M("rename it"))

    def check_distinct(self, named: Mapping[str, Yaml], prefix: str) -> None:
        """No two names of one kind may be spelled, or translated, alike.

        A word that has forms gives way instead, so a game can gain one without breaking a house rule.
        """
        owners: dict[str, str] = {}
        for name, node in named.items():
            aliases = [] if self.glossary.has_forms(name, prefix) else self.glossary.aliases([name], prefix)
            for spelling in map(fold, [name, *aliases]):
                if (other := owners.setdefault(spelling, name)) != name:
                    message = M(
                        '"{name}" and "{other}" can both be typed "{word}"', name=name, other=other, word=spelling
                    )
                    self.error(node.key, message, M("rename one, or translate it differently under words:"))

    def value(self, node: Yaml, input_: Input) -> Any:
        """A literal value for an input or a field."""
        try:
            return read_input(written(node, input_), input_, self.glossary)
        except UnclearList as unclear:
            self.insist(node, unclear.message, unclear.hint)
            return unclear.value
        except Error as error:
            self.error(node, error.message, error.hint)
            return input_.default


def in_order(problems: Iterable[Problem], files: list[str]) -> list[Problem]:
    """Sorted by file and line. A shared rule is checked wherever it is used, but its fault is told once."""
    unique = {(problem.position[:3], str(problem.message)): problem for problem in problems}

    def place(position: Position) -> tuple[int, int, int]:
        return files.index(position.file) if position.file in files else 0, position.line, position.column

    return sorted(unique.values(), key=lambda problem: place(problem.position))


def written(node: Yaml, input_: Input) -> str | list[str]:
    if input_.type.kind == "series" and isinstance(node.value, list):
        return [each.text for each in node.items]
    if not node.text and (input_.type.kind != "text" or isinstance(node.value, list)):
        raise BadCall(M("a single value is needed here"))
    return node.text


def text_of(node: Yaml | None) -> Text | None:
    if node is None:
        return None
    return {lang: each.text for lang, each in node.mapping.items()} or {"en": node.text}


def is_set(node: Yaml, key: str) -> bool:
    return FLAGS.get(fold(node.word(key)), False)

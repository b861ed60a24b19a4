"""Expressions and paths as they can be typed in a language, and the names that can stand at some place."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...expressions.fragments import tree_of
from ...expressions.lexer import DICE_WORD, KEYWORDS, WORD
from ...expressions.syntax import Syntax
from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, M, fold
from ..load.merging import PORTUGUESE as SECTION_WORDS
from ..load.merging import key_called
from ..model.records import Action
from ..model.walks import all_steps
from .topics import Topics

PORTUGUESE = {"if": "se", "then": "então", "else": "senão", "and": "e", "or": "ou", "not": "não", "has": "tem"}
PORTUGUESE |= {"in": "em", "rulings": "decisões", "it": "isso"}
FLAGS = {"true": "sim", "false": "não"}
UNTRANSLATED = frozenset({"it", "self", "true", "false", "nothing", "otherwise", "natural", "given", "reroll", "sets"})
WORDED = frozenset({"name", "field", "if", "conditional", "and", "or", "not", "has", "in", "among"})
"""The nodes whose own text is names and keywords. Dice, labels and built-in functions are the same in any language."""
SECTIONS = {name: word for word, name in SECTION_WORDS.items()}
PROSE = frozenset({"say", "about", "text", *LANGUAGES})
NO_EXPRESSIONS = PROSE | {"type", "at", "every", "until", "pass", "once_per", "of", "each", "per", "target", "kind"}
NO_EXPRESSIONS |= {"one_of", "any_of", "default", "make", "opening", "count", "carry"}
BUILT_IN = ("floor( )", "ceil( )", "min( , )", "max( , )")


class Speller:
    def __init__(self, topics: Topics, lang: str) -> None:
        self.topics, self.ruleset, self.lang = topics, topics.ruleset, lang

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Only those that can mean nothing else."""
        if self.lang != "pt":
            return {}
        words, glossary, spelled = self.ruleset.words.get("pt", {}), self.topics.glossary, dict[str, str | None]()
        for names in self._scopes():
            for name in names:
                alias = re.sub("[ -]", "_", words.get(name, name))
                is_sure = re.fullmatch(WORD, alias) and fold(alias) not in KEYWORDS and not DICE_WORD.match(alias)
                is_sure = is_sure and name not in UNTRANSLATED and glossary.find(alias, names) == name
                spelled[name] = alias if is_sure and spelled.get(name, alias) else None
        return {name: alias for name, alias in spelled.items() if alias} | PORTUGUESE

    def _scopes(self) -> Iterator[list[str]]:
        """Each lot of names among which a word is looked for."""
        ruleset = self.ruleset
        yield from ([*each] for each in (ruleset.conditions, ruleset.rulings, ruleset.actions, ruleset.units))
        yield [*ruleset.functions, *ruleset.tables]
        fields = [each for sheet in ruleset.sheets.values() for each in sheet.fields.values()]
        yield from ([*sheet.fields, *sheet.derived, "scene"] for sheet in ruleset.sheets.values())
        for action in ruleset.actions.values():
            fields += action.inputs
            yield [
                "scene",
                *action.roles,
                *(each.name for each in action.inputs),
                *(each.name for each in all_steps(action)),
            ]
            yield from ([*action.outcome_names], [each.name for each in action.results])
        yield from ([*each.type.members] for each in fields)
        yield from ([*each.type.members] for each in ruleset.rulings.values())

    def word(self, name: str) -> str:
        """Return a name or a keyword as it is typed in the language."""
        return self.aliases.get(name, name)

    def typed(self, text: str) -> str:
        """Return an expression in the language, printed from its tree. Text that does not parse stays as it is."""
        tree = tree_of(text) if self.aliases else None
        if tree is None:
            return text
        return text[: tree.start] + self._printed(tree, text) + text[tree.end :]

    def _printed(self, node: Syntax, source: str) -> str:
        """Return a node's own words in the language, around those of its parts. Spaces and signs are kept."""
        pieces, at = [], node.start
        for part in node.args:
            pieces += [self._own_words(node, source[at : part.start]), self._printed(part, source)]
            at = part.end
        return "".join([*pieces, self._own_words(node, source[at : node.end])])

    def _own_words(self, node: Syntax, text: str) -> str:
        if node.kind == "call":
            is_worded = node.value in self.ruleset.functions or node.value in self.ruleset.tables
        else:
            is_worded = node.kind in WORDED
        return re.sub(WORD, lambda found: self.word(found[0]), text) if is_worded else text

    def length(self, text: str) -> str:
        """Return a length of time, such as `3 turn`, in the language."""
        amount, _, unit = text.rpartition(" ")
        return f"{self.typed(amount)} {self.word(unit)}".strip()

    def path(self, keys: Sequence[str]) -> list[str]:
        """A key stays as it is unless its word leads to it alone. Those that are new are their author's own."""
        if self.lang != "pt":
            return [*keys]
        glossary, spelled = self.topics.glossary, list[str]()
        words = self.ruleset.words.get("pt", {})
        for place, key in enumerate(keys):
            node, prefix = self.topics.document.at(keys[:place]), ".".join(keys[:place])
            if node is None or key not in node.mapping:
                spelled.append(SECTIONS.get(key, key) if keys[place + 1 :] else key)
                continue
            own = [SECTIONS.get(key), words.get(f"{prefix}.{key}"), words.get(key)]
            tried = (each.replace(" ", "_") for each in own if each and re.fullmatch(r"[\w -]+", each))
            spelled.append(next((each for each in tried if key_called(each, node, prefix, glossary) == key), key))
        return spelled

    def value(self, keys: list[str], node: Yaml) -> Yaml:
        """The value at a path, with its expression or its ruling in the language."""
        if keys[0] == "rulings":
            return Yaml(self.ruled(node.text), node.file, 0, 0)
        return Yaml(self.typed(node.text), node.file, 0, 0) if node.text and is_expression(keys) else node

    def ruled(self, value: str) -> str:
        return (self.aliases | FLAGS).get(value, value) if self.lang == "pt" and value not in PORTUGUESE else value

    def names_at(self, path: str) -> list[tuple[M, list[str]]]:
        """By sort, the nearest first."""
        topic, ruleset = self.topics.holding(path), self.ruleset
        actions = self.topics.actions_at(path)
        own = [[*_names_before(action, path)] for action in actions]
        near = [name for name in (own[0] if own else ()) if all(name in others for others in own)]
        roles = {
            role: each.type_of(role).sheet
            for each in actions[:1]
            for role in each.roles
            if each.type_of(role).kind == "thing"
        }
        if path.startswith("sheets."):
            sheet = ruleset.sheets[kind := path.split(".")[1]]
            near, roles = [*sheet.fields, *sheet.derived], {"self": kind}
        elif path.startswith(("fight.", "tactics.")) or (path.startswith("events") and not roles):
            roles = {"it": "creature"} if path.startswith("fight.") else {"actor": "creature"}
        roles |= {} if path.startswith(("functions.", "tables.")) else {"scene": "scene"}
        if topic and topic.sort == "functions" and (node := self.topics.node(topic.path)):
            near = [*node.under("of")]
        sheets = {role: ruleset.sheets[kind] for role, kind in roles.items() if role != "self"}
        marks = [
            f"{role} has {name}"
            for role, kind in roles.items()
            for name, each in ruleset.conditions.items()
            if kind in (each.bearers or ["creature"])
        ]
        fields = [f"{role}.{name}" for role, sheet in sheets.items() for name in (*sheet.fields, *sheet.derived)]
        named = [
            (M("In this rule"), ["it", *near] if ".then." in path else near),
            (M("Conditions"), marks),
            (M("Sheets"), fields),
            (M("Rulings"), [f"rulings.{name}" for name in ruleset.rulings]),
        ]
        groups = [(title, [self.typed(name) for name in dict.fromkeys(names)]) for title, names in named if names]
        calls = [_blank_call(self.word(name), len(rule.parameters)) for name, rule in ruleset.functions.items()]
        return [*groups, (M("Formulas"), [*BUILT_IN, *calls])]


def _blank_call(function: str, arguments: int) -> str:
    """Return a call with a gap for each argument, such as `max( , )`."""
    commas = ", " * (arguments - 1)
    return f"{function}( {commas})"


def is_expression(keys: list[str]) -> bool:
    """Whether the text at a path is one."""
    return not (
        keys[-1] in NO_EXPRESSIONS
        or keys[-2:-1] in (["inputs"], ["fields"])
        or keys[0] in ("tables", "time", "calendar", "dice", "rulings")
        or "kinds" in keys
    )


def _names_before(action: Action, path: str) -> Iterator[str]:
    """Its inputs, and the steps that have a value by the time that the rule at a path is reached."""
    yield from (each.name for each in action.inputs)
    for step in all_steps(action) if ".refuse." not in path and ".inputs." not in path else ():
        is_here = any(
            f"{path}.".startswith(f"{each}.")
            for each in (
                step.origin.path,
                *(part.origin.path.rpartition(".")[0] for part in (*step.modifiers, *step.then)),
            )
        )
        yield from [f"natural({step.name})"] * bool(step.natural and (not is_here or path != step.origin.path))
        if is_here:
            return
        yield from [step.name] * bool(step.value or step.call)

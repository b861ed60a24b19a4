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
from ..model.records import KIND, Action, Sheet, Step
from ..model.walks import all_steps
from .standing_lines import standing_line
from .topics import Topics

PORTUGUESE = {"if": "se", "then": "então", "else": "senão", "and": "e", "or": "ou", "not": "não", "has": "tem"}
PORTUGUESE |= {"in": "em", "rulings": "decisões", "it": "isso"}
"""The keywords of expressions."""
FLAGS = {"true": "sim", "false": "não"}
UNTRANSLATED = frozenset({"it", "self", "true", "false", "nothing", "otherwise", "natural", "given", "reroll", "sets"})
WORDED = frozenset({"name", "field", "if", "conditional", "and", "or", "not", "has", "in", "among"})
"""The nodes whose own text is names and keywords. Dice, labels and built-in functions are the same in any language."""
SECTIONS = {name: word for word, name in SECTION_WORDS.items()}
"""The Portuguese for each of the format's own words in a path."""
PROSE = frozenset({"say", "about", "text", *LANGUAGES})
NO_EXPRESSIONS = PROSE | {"type", "at", "every", "until", "pass", "once_per", "of", "each", "per", "target", "kind"}
NO_EXPRESSIONS |= {"one_of", "any_of", "row_of", "rows_of", "default", "make", "opening", "count", "carry"}
"""The keys whose text is no expression."""
BUILT_IN = ("floor( )", "ceil( )", "min( , )", "max( , )")


class Speller:
    """Writes one game's names, expressions and paths in one language, such that they are read back as the same."""

    def __init__(self, topics: Topics, lang: str) -> None:
        self.topics = topics
        self.ruleset = topics.ruleset
        self.lang = lang

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The word for each keyword, and for each name whose word can mean nothing else wherever the name stands."""
        if self.lang != "pt":
            return {}
        words = self.ruleset.words.get("pt", {})
        aliases = {}
        unsure = set(UNTRANSLATED)
        for names in self._scopes():
            for name in names:
                alias = re.sub("[ -]", "_", words.get(name, name))
                aliases[name] = alias
                if not _can_be_a_name(alias) or self.topics.glossary.find(alias, names) != name:
                    unsure.add(name)
        return {name: alias for name, alias in aliases.items() if name not in unsure} | PORTUGUESE

    def _scopes(self) -> Iterator[list[str]]:
        """Yield each set of names among which a word is looked for."""
        ruleset = self.ruleset
        for section in (ruleset.conditions, ruleset.rulings, ruleset.actions, ruleset.units):
            yield list(section)
        yield [*ruleset.functions, *ruleset.tables]
        types = []
        for sheet in ruleset.sheets.values():
            yield [*sheet.fields, *sheet.derived, "scene"]
            types += [field.type for field in sheet.fields.values()]
        for action in ruleset.actions.values():
            inputs = [input_.name for input_ in action.inputs]
            steps = [step.name for step in all_steps(action)]
            yield ["scene", *action.roles, *inputs, *steps]
            yield list(action.outcome_names)
            yield [result.name for result in action.results]
            types += [input_.type for input_ in action.inputs]
        types += [ruling.type for ruling in ruleset.rulings.values()]
        for type_ in types:
            yield list(type_.members)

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
        pieces = []
        at = node.start
        for part in node.args:
            pieces += [self._own_words(node, source[at : part.start]), self._printed(part, source)]
            at = part.end
        return "".join([*pieces, self._own_words(node, source[at : node.end])])

    def _own_words(self, node: Syntax, text: str) -> str:
        """Return a stretch of a node's own text in the language, if it is a node whose words are translated."""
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
        """Return the keys of a path in the language.

        A key stays as it is unless its word leads to it alone. A new last key is its author's own, and stays too.
        """
        if self.lang != "pt":
            return list(keys)
        spelled = []
        for place, key in enumerate(keys):
            parent = self.topics.document.at(keys[:place])
            if parent and key in parent.mapping:
                spelled.append(self._portuguese_key(key, parent, ".".join(keys[:place])))
            elif place < len(keys) - 1:
                spelled.append(SECTIONS.get(key, key))
            else:
                spelled.append(key)
        return spelled

    def _portuguese_key(self, key: str, parent: Yaml, prefix: str) -> str:
        """Return the first of a key's words that leads back to it, or else the key. `prefix` is its parent's path."""
        words = self.ruleset.words.get("pt", {})
        for word in (SECTIONS.get(key), words.get(f"{prefix}.{key}"), words.get(key)):
            if word and re.fullmatch(r"[\w -]+", word):
                spelling = word.replace(" ", "_")
                if key_called(spelling, parent, prefix, self.topics.glossary) == key:
                    return spelling
        return key

    def value(self, keys: list[str], node: Yaml) -> Yaml:
        """Return the node at a path, with its expression or its ruling's value in the language."""
        if keys[0] == "rulings":
            return Yaml(self.ruled(node.text), node.file, 0, 0)
        if node.text and is_expression(keys):
            return Yaml(self.typed(node.text), node.file, 0, 0)
        return node

    def ruled(self, value: str) -> str:
        """Return a ruling's value in the language. A choice that is spelled like a keyword stays as it is."""
        if self.lang != "pt" or value in PORTUGUESE:
            return value
        return (self.aliases | FLAGS).get(value, value)

    def names_at(self, path: str) -> list[tuple[M, list[str]]]:
        """Return what an expression at a path can name, in groups that each have a title, the nearest first."""
        ruleset = self.ruleset
        roles = self._roles_at(path)
        own_names = self._own_names_at(path)
        if ".then." in path:
            own_names = ["it", *own_names]
        conditions = [
            f"{role} has {name}"
            for role, kind in roles.items()
            for name, condition in ruleset.conditions.items()
            if kind in (condition.bearers or ["creature"])
        ]
        sheets = {role: ruleset.sheets[kind] for role, kind in roles.items() if role != "self"}
        fields = [f"{role}.{name}" for role, sheet in sheets.items() for name in _offered_fields(sheet)]
        named = [
            (M("In this rule"), own_names),
            (M("Conditions"), conditions),
            (M("Sheets"), fields),
            (M("Rulings"), [f"rulings.{name}" for name in ruleset.rulings]),
        ]
        groups = [(title, [self.typed(name) for name in dict.fromkeys(names)]) for title, names in named if names]
        calls = [_blank_call(self.word(name), len(rule.parameters)) for name, rule in ruleset.functions.items()]
        return [*groups, (M("Formulas"), [*BUILT_IN, *calls])]

    def _own_names_at(self, path: str) -> list[str]:
        """Return the bare names at a path: a function's parameters, a sheet's fields, or inputs and earlier steps."""
        topic = self.topics.holding(path)
        function = self.topics.node(topic.path) if topic and topic.sort == "functions" else None
        if function:
            return list(function.under("of"))
        if sheet := self._own_sheet_at(path):
            return _offered_fields(self.ruleset.sheets[sheet])
        by_action = [list(_names_before(action, path)) for action in self.topics.actions_at(path)]
        if not by_action:
            return []
        # A shared block can count only on what every action that uses it has.
        return [name for name in by_action[0] if all(name in names for names in by_action)]

    def _own_sheet_at(self, path: str) -> str:
        """Return the kind of sheet whose fields are bare names at a path, or else an empty text."""
        section, name, *_ = f"{path}.".split(".")
        if section == "conditions" and name in self.ruleset.conditions:
            return self.ruleset.conditions[name].of
        return name if section == "sheets" else ""

    def _roles_at(self, path: str) -> dict[str, str]:
        """Return the kind of sheet of each role that an expression at a path can see."""
        roles = {}
        if actions := self.topics.actions_at(path):
            types = zip(actions[0].roles, actions[0].role_types, strict=True)
            roles = {role: type_.sheet for role, type_ in types if type_.kind == "thing"}
        if sheet := self._own_sheet_at(path):
            roles = {"self": sheet}
        elif path.startswith("fight."):
            roles = {"it": "creature"}
        elif path.startswith("tactics.") or (path.startswith("events") and not roles):
            roles = {"actor": "creature"}
        if not path.startswith(("functions.", "tables.")):
            roles["scene"] = "scene"
        return roles


def _offered_fields(sheet: Sheet) -> list[str]:
    """Return a sheet's fields, stored and derived, without those that the interpreter keeps for itself."""
    kept = {allowance.spent for allowance in sheet.allowances.values()}
    if KIND in sheet.fields and not sheet.fields[KIND].origin.file:
        kept.add(KIND)
    return [name for name in (*sheet.fields, *sheet.derived) if name not in kept]


def _can_be_a_name(word: str) -> bool:
    """Return whether an expression would read a word as a name, and not as a keyword or dice."""
    return bool(re.fullmatch(WORD, word)) and fold(word) not in KEYWORDS and not DICE_WORD.match(word)


def _blank_call(function: str, arguments: int) -> str:
    """Return a call with a gap for each argument, such as `max( , )`."""
    commas = ", " * (arguments - 1)
    return f"{function}( {commas})"


def is_expression(keys: list[str]) -> bool:
    """Return whether the text at a path is an expression."""
    line = standing_line(".".join(keys))
    if line and line.selector:
        return keys[-1] != "kind"
    return not (
        keys[-1] in NO_EXPRESSIONS
        or keys[-2:-1] in (["inputs"], ["fields"])
        or keys[0] in ("tables", "time", "calendar", "dice", "rulings")
        or "kinds" in keys
    )


def _names_before(action: Action, path: str) -> Iterator[str]:
    """Yield an action's inputs, and the steps that have a value by the time that the rule at a path is reached."""
    yield from (input_.name for input_ in action.inputs)
    if ".refuse." in path or ".inputs." in path:
        return
    for step in all_steps(action):
        if step.natural and path != step.origin.path:  # A step's own modifiers can read its natural roll.
            yield f"natural({step.name})"
        if _is_in_step(path, step):
            return
        if step.value or step.call:
            yield step.name


def _is_in_step(path: str, step: Step) -> bool:
    """Return whether a path is within a step, or among the modifiers that it takes from a shared block."""
    modifier_lists = [modifier.origin.path.rpartition(".")[0] for modifier in (*step.modifiers, *step.then)]
    return any(f"{path}.".startswith(f"{holder}.") for holder in (step.origin.path, *modifier_lists))

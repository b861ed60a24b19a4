"""Expressions and paths as they can be typed in a language, and the names that can stand at some place."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from ..expressions.lexer import DICE_WORD, KEYWORDS, WORD
from ..files.yaml_tree import Yaml
from ..messages import LANGUAGES, M, fold
from ..messages.grammar import predicate
from .house import PORTUGUESE as SECTION_WORDS
from .house import key_called
from .model import Action
from .topics import Topics
from .walks import all_steps, flags_of

PORTUGUESE = {"if": "se", "then": "então", "else": "senão", "and": "e", "or": "ou", "not": "não", "has": "tem"}
PORTUGUESE |= {"in": "em", "rulings": "decisões", "it": "isso"}
FLAGS = {"true": "sim", "false": "não"}
UNTRANSLATED = frozenset({"it", "self", "true", "false", "nothing", "otherwise", "natural", "given", "reroll", "sets"})
ENCLOSED = r"\((?:[^()]|\([^()]*\))*\)"
ATOM = rf"({ENCLOSED}|[\w.]+)"
ROUNDED = rf"({ENCLOSED}|(?:^|(?<=\())[^()]+?),? (?:arredondad[oa]|rounded)"
FUNCTIONS_READ_OUT = (
    (rf"{ROUNDED} (?:para baixo|down)", r"floor(\1)"),
    (rf"{ROUNDED} (?:para cima|up)", r"ceil(\1)"),
    (rf"(?:o maior entre|the higher of) {ATOM} (?:e|and) {ATOM}", r"max(\1, \2)"),
    (rf"(?:o menor entre|the lower of) {ATOM} (?:e|and) {ATOM}", r"min(\1, \2)"),
    (r"\b(floor|ceil)\(\(([^()]*)\)\)", r"\1(\2)"),
)
READ_OUT = (
    (r"\bthe natural (\w+)|\b(\w+) natural\b(?! *\()", r"natural(\1\2)"),
    (r"(\w)['’]s (\w)", r"\1.\2"),
    (r"(\w+) d[aeo] (quem_age|alvo|cena)\b", r"\2.\1"),
    (r"([\w.]+) n[aã]o est[aá] (\w+)", r"não \1 tem \2"),
    (r"([\w.]+) est[aá] (\w+)", r"\1 tem \2"),
    (r"([\w.]+) is not marked (\w+)", r"not \1 has \2"),
    (r"([\w.]+) is marked (\w+)", r"\1 has \2"),
    (r" (não é|is not) ", " != "),
    (r" (é|is) ", " == "),
)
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

    def typed(self, text: str) -> str:
        """A function keeps its name unless it is the game's."""

        def word(found: re.Match[str]) -> str:
            is_call = text[found.end() :].startswith("(") and found[0] not in {
                *self.ruleset.functions,
                *self.ruleset.tables,
            }
            return found[0] if is_call else self.aliases.get(found[0], found[0])

        return re.sub(rf"(?<![\w\[]){WORD}|(?<=\[){WORD}(?![\w ]*\])", word, text)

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

    def meant(self, text: str) -> str:
        """An expression that was typed as rules are read out: `alvo está caído`, `target's max HP`."""
        text = _rewritten(text, FUNCTIONS_READ_OUT)
        for said, written in self._predicates():
            text = re.sub(rf"\b((?:quem age|[^\W\d][\w.]*)) {re.escape(said)}\b", partial(_about, written), text)
        labels = {
            each
            for words in self.ruleset.words.values()
            for key, each in words.items()
            if "/" not in key and " " in each and (f"{each}(" in text or not each.startswith(("está ", "is ")))
        }
        spaced = (name.split("_") for names in self._scopes() for name in names if "_" in name)
        labels |= {" ".join(words) for words in spaced if KEYWORDS.keys().isdisjoint(map(fold, words))}
        for label in sorted(labels, key=len, reverse=True):
            if label.lower() in text.lower() and KEYWORDS.keys().isdisjoint({fold(label).split("_")[0]} - {"em"}):
                text = re.sub(rf"\b{re.escape(label)}\b", lambda found: found[0].replace(" ", "_"), text, flags=re.I)
        return _rewritten(text, READ_OUT)

    def _predicates(self) -> list[tuple[str, str]]:
        """Each flag and condition as it is said of someone, and as it is written of {}. The longest come first."""
        glossary, flags = self.topics.glossary, {name: f"{{}}.{name}" for name in flags_of(self.ruleset)}
        marks = {name: f"{{}} has {name}" for name in self.ruleset.conditions if glossary.form(name, self.lang, "said")}
        found = [
            (predicate(said, holds, self.lang), self.typed(written if holds else f"not {written}"))
            for name, written in (flags | marks).items()
            for said in [glossary.form(name, self.lang, "said") or glossary.label(name, self.lang)]
            for holds in (True, False)
        ]
        return sorted(found, key=lambda each: -len(each[0]))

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
        groups = [
            (M("In this rule"), [*["it"] * (".then." in path), *near]),
            (M("Conditions"), marks),
            (
                M("Sheets"),
                [f"{role}.{name}" for role, each in sheets.items() for name in (*each.fields, *each.derived)],
            ),
            (M("Rulings"), [f"rulings.{name}" for name in ruleset.rulings]),
            (
                M("Formulas"),
                [
                    *BUILT_IN,
                    *(f"{name}({' ,'.join([' '] * len(each.parameters))})" for name, each in ruleset.functions.items()),
                ],
            ),
        ]
        return [(title, [*map(self.typed, dict.fromkeys(names))]) for title, names in groups if names]


def _rewritten(text: str, rewrites: Sequence[tuple[str, str]]) -> str:
    for said, written in rewrites:
        text = re.sub(said, written, text)
    return text


def _about(written: str, found: re.Match[str]) -> str:
    """A keyword is nobody, as in `se humano`."""
    return found[0] if fold(found[1]) in KEYWORDS else written.replace("{}", found[1])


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

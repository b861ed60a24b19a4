"""Reads creatures, from a file of sheets or an encounter, as blueprints that can be built any number of times."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ...expressions.tree import rolls
from ...expressions.types import INTEGER
from ...files.schema_check import format_problems, validate
from ...files.text import read_text
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Origin, Yaml
from ...messages import BadCall, BadFile, Error, M, Problem, fold
from ..model.records import Blueprint, Input, Named, Rolled, Ruleset
from ..names.doubts import doubts_about
from ..names.glossary import Glossary
from ..names.item_kinds import ItemKinds
from ..names.name_matching import same_word
from ..names.values import NOTHING, read_dice, read_input, read_number
from .context import Context, in_order
from .declarations import BUILT_IN_FIELDS

MOST_CREATURES = 1000
FOES, PARTY = "foes", "party"
COUNT_FIELD = Input("count", INTEGER, Origin("", "", 0, False), default=1, low=0, high=MOST_CREATURES)
COUNT, LIKE, HAS = ("count", "quantos"), ("like", "como"), ("has", "tem")


class Sheets(NamedTuple):
    side: str
    creatures: tuple[Blueprint, ...]
    warnings: list[Problem]
    left_out: set[str]


def settable(ruleset: Ruleset, sheet: str) -> dict[str, Input]:
    """The fields that a person may fill in, with the derived ones that they may write over."""
    parts = ruleset.sheets[sheet]
    own = {name: field for name, field in parts.fields.items() if name not in BUILT_IN_FIELDS[sheet]}
    return own | {
        name: Input(name, rule.type, rule.origin) for name, rule in parts.derived.items() if rule.type.kind != "list"
    }


def read_field(text: str, field: Input, glossary: Glossary) -> Any:
    kind = field.type.kind
    if kind == "thing":
        return None if fold(text) in NOTHING else Named(text)
    if (
        kind in ("integer", "number")
        and read_number(text) is None
        and "d" in text.lower()
        and any(map(str.isdigit, text))
    ):
        dice = read_dice(text)
        return Rolled(dice) if rolls(dice.node) else read_input(text, field, glossary)
    return read_input(text, field, glossary)


def several_hint(text: str, ruleset: Ruleset, glossary: Glossary) -> M | None:
    """For `1d3/1d3/1d6` that was given to a field for one roll, and so read as a division."""
    lists = [name for name, field in ruleset.sheets["creature"].fields.items() if field.type.of == "dice"]
    is_several = "/" in text and all("d" in part.lower() for part in text.split("/"))
    return M("for several in a row, use {name}", name=glossary.text(lists[0])) if lists and is_several else None


def check_complete(ruleset: Ruleset, glossary: Glossary, sheet: str, name: str, values: Mapping[str, Any]) -> None:
    missing = [key for key, field in ruleset.sheets[sheet].fields.items() if field.required and key not in values]
    if missing:
        raise BadCall(M('"{action}" needs {names}', action=name, names=[glossary.text(key) for key in missing]))


def read_document(path: str, name: str, kind: str) -> tuple[Yaml, list[Problem]]:
    """A file that has the shape of its schema, and the problems so far."""
    reader = Reader()
    root = reader.read(name, read_text(path, name))
    if problems := format_problems(root):
        raise BadFile(problems)
    problems, malformed = validate(root, kind)
    if malformed:
        raise BadFile(in_order([*reader.problems, *problems], [name]))
    return root, [*reader.problems, *problems]


class SheetReader:
    def __init__(self, ruleset: Ruleset, problems: list[Problem], rival: Ruleset | None = None) -> None:
        """What only the `rival` of a comparison knows is no error, and is `left_out`."""
        self.ruleset, self.rival = ruleset, rival
        self.left_out: set[str] = set()
        self.context = Context.over(ruleset)
        self.context.problems = problems
        self.kinds = ItemKinds(ruleset, self.context.glossary)
        self.references: list[Yaml] = []
        self.names: set[str] = set()
        self.bestiary: Mapping[str, Blueprint] = ruleset.bestiary

    def finish(self) -> list[Problem]:
        """Raises the errors, if there are any, and gives the warnings."""
        for node in self.references:
            self.context.choose(node, self.names)
        problems = in_order(self.context.problems, [])
        if any(problem.severity == "error" for problem in problems):
            raise BadFile(problems)
        return problems

    def _leaves_out(self, word: str, names: Callable[[Ruleset], Collection[str]]) -> bool:
        if not self.rival or self.context.glossary.find(word, names(self.ruleset)):
            return False
        if is_the_rivals := bool(Glossary(self.rival.words).find(word, names(self.rival))):
            self.left_out.add(word)
        return is_the_rivals

    def creatures(self, holder: Yaml) -> tuple[Blueprint, ...]:
        creatures = tuple(self.blueprint("creature", name, node) for name, node in holder.under("creatures").items())
        for each, node in zip(creatures, holder.under("creatures").values(), strict=True):
            if each.number is None and each.name in self.names:
                self.context.error(node.key, M('there is already a "{name}"', name=each.name), M("rename it"))
            self.names.add(each.name)
        return creatures

    def conditions(self, node: Yaml | None) -> tuple[str, ...]:
        names, context = self.ruleset.conditions, self.context
        listed = node.items if node else ()
        words = [each for each in listed if not self._leaves_out(each.text, lambda rules: rules.conditions)]
        chosen = (
            same_word(each.text, names, context.glossary, gendered=True) or context.choose(each, names)
            for each in words
        )
        return tuple(filter(None, chosen))

    def _kind(self, name: str, node: Yaml, like: Yaml | None, given: Collection[str]) -> tuple[Mapping[str, Any], str]:
        """Return the fields that an item starts with, and the kind to tell of if its sheet does not say."""
        kinds, word = self.kinds, like.text if like else name
        named = kinds.named(word, () if like else given)
        counted = re.fullmatch(r"(\d+) +(.+)", name)
        if counted and kinds.count_field and kinds.count_field not in given:
            hint = M("if it is, write {line}", line=f"{counted[2]}: {{{kinds.count_field}: {counted[1]}}}")
            self.context.insist(node.key, M("the number in this name is not taken for how many"), hint)
        if named and like:
            return named.fields, ""
        is_sample = bool(named and named.kind in kinds.sheet.samples)
        # A sheet that was stored before its game had the everyday name must not gain made-up figures by it.
        if named and not (named.is_everyday and is_sample):
            has_lent = named.fields.keys() - set(given)
            return named.fields, named.kind if has_lent and (is_sample or named.is_everyday) else ""
        if self._leaves_out(word, lambda rules: ItemKinds(rules, Glossary(rules.words)).all):
            return {}, ""
        if like:
            self.context.choose(like, kinds.all)
        elif named and named.fields and named.fields.keys().isdisjoint(given):
            hint = M("to give it those of the sample, add like: {kind}", kind=self.context.glossary.text(named.kind))
            self.context.problems.append(
                node.key.problem(M('"{name}" gets no figures by its name', name=name), hint, "warning")
            )
        elif not (named or counted) and (meant := kinds.resembled(name, given)):
            hint = M("if it is one of these, say so with like: {names}", names=meant)
            message = M('the game has no "{name}"', name=name)
            self.context.problems.append(node.key.problem(message, hint, "warning"))
        return {}, ""

    def values(self, sheet: str, entries: Mapping[str, Yaml], siblings: Yaml | None = None) -> dict[str, Any]:
        """Lists of items come out as tuples of blueprints."""
        fields, values = settable(self.ruleset, sheet), dict[str, Any]()
        for word, node in entries.items():
            if self._leaves_out(word, lambda rules: settable(rules, sheet)):
                continue
            if (key := self.context.choose(node.key, fields, f"sheets.{sheet}.fields", word)) is None:
                continue
            if key in values:
                self.context.error(node.key, M('"{name}" is given twice', name=word))
            values[key] = (
                self._items(node) if fields[key].type.kind == "list" else self._value(node, fields[key], siblings)
            )
        return values

    def _value(self, node: Yaml, field: Input, siblings: Yaml | None) -> Any:
        for written in node.items:
            for doubt in doubts_about(written.text, field):
                self.context.insist(written, *doubt)
        if field.type.kind == "series":
            return self.context.value(node, field)
        try:
            if not node.text:
                raise BadCall(M("a single value is needed here"))
            value = read_field(node.text, field, self.context.glossary)
        except Error as error:
            self.context.error(
                node, error.message, several_hint(node.text, self.ruleset, self.context.glossary) or error.hint
            )
            return field.default
        if isinstance(value, Named) and field.type.sheet == "item":
            self.context.choose(
                node, (siblings.mapping or [each.text for each in siblings.items]) if siblings else [value.name]
            )
        elif isinstance(value, Named) and field.type.sheet == "creature":
            self.references.append(node)
        return value

    def _items(self, node: Yaml) -> tuple[Blueprint, ...]:
        entries = node.mapping.items() if isinstance(node.value, dict) else [(each.text, each) for each in node.items]
        return tuple(self.blueprint("item", name, each, node) for name, each in entries)

    def _count(self, node: Yaml) -> int | Rolled:
        count: int | Rolled = self._value(node, COUNT_FIELD._replace(name=node.key.text), None)
        if isinstance(count, Rolled) and (count.dice.bounds[1] or MOST_CREATURES + 1) > MOST_CREATURES:
            self.context.error(
                node, M("{dice} can pass the limit of {most} creatures", dice=count.dice.text, most=MOST_CREATURES)
            )
        return count

    def _usual(self, name: str, like: Yaml | None) -> Blueprint | None:
        """The creature of the bestiary that one is named after, or is `like`."""
        found = same_word(like.text if like else name, self.bestiary, self.context.glossary)
        found = found or (self.context.choose(like, self.bestiary) if like else None)
        return self.bestiary[found] if found else None

    def blueprint(self, sheet: str, name: str, node: Yaml, siblings: Yaml | None = None) -> Blueprint:
        context, entries = self.context, dict(node.mapping)

        def taken(words: tuple[str, ...]) -> Yaml | None:
            return next((entries.pop(key) for key in list(entries) if fold(key) in words), None)

        conditions, number = self.conditions(taken(HAS)), None
        like = (
            taken(LIKE) if sheet == "item" or not context.glossary.find("como", settable(self.ruleset, sheet)) else None
        )
        if sheet != "item" and (count := taken(COUNT)):
            number = self._count(count)
        values = self.values(sheet, entries, siblings)
        if sheet != "item" and (usual := self._usual(name, like)):
            values, conditions = {**usual.values, **usual.items, **values}, (*usual.conditions, *conditions)
            number = usual.number if number is None else number
        taken_for = ""
        if sheet == "item":
            usual_fields, taken_for = self._kind(name, node, like, values)
            values = {**usual_fields, **values}
        try:
            check_complete(self.ruleset, context.glossary, sheet, name, values)
        except BadCall as error:
            context.error(node.key, error.message)
        lists = [key for key, field in self.ruleset.sheets[sheet].fields.items() if field.type.kind == "list"]
        items = {key: values.pop(key) for key in lists if key in values}
        return Blueprint(name, values, conditions, items, number, taken_for)


def read_bestiary(documents: Sequence[Yaml], ruleset: Ruleset, problems: list[Problem]) -> dict[str, Blueprint]:
    """A creature may be `like` one above it, and is replaced by one of its name in a later file."""
    reader, bestiary = SheetReader(ruleset, problems), dict[str, Blueprint]()
    for document in documents:
        faults, malformed = validate(document, "sheets")
        problems += faults
        for name, node in () if malformed else document.under("creatures").items():
            bestiary.pop(name, None)
            reader.bestiary = bestiary if node.mapping.keys() & LIKE else {}
            bestiary[name] = reader.blueprint("creature", name, node)
    return bestiary


def read_sheets(path: str, name: str, ruleset: Ruleset, rival: Ruleset | None = None) -> Sheets:
    root, problems = read_document(path, name, "sheets")
    reader = SheetReader(ruleset, problems, rival)
    is_bestiary = any(source.text.split("\n") == root.file.lines for source in ruleset.bestiary_files)
    side = root.word("side") or (FOES if is_bestiary else PARTY)
    return Sheets(side, reader.creatures(root), reader.finish(), reader.left_out)

"""Applies house rules to the tree of the game that they extend. Every node keeps its own file and line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...files.schema_check import validate
from ...files.yaml_reader import outline
from ...files.yaml_tree import Yaml
from ...messages import M, Problem, fold, nearest
from ..model.records import Source
from ..names.glossary import Glossary, words_in

MOST_GUESSES = 10
FITTING = {("integer", "number"), ("number", "integer"), ("dice", "integer")}
"""A field's type, and another that the rules which read it can take in its place."""
PLACED = re.compile(r"(.+?)\s+(before|after|antes de|depois de)\s+(.+)")
# The format's own words in a path. A game's names are translated by its `words`.
PORTUGUESE = {
    "ações": "actions",
    "ajustes": "then",
    "calculados": "derived",
    "campos": "fields",
    "compartilhado": "shared",
    "condições": "conditions",
    "decisões": "rulings",
    "desfechos": "outcomes",
    "entradas": "inputs",
    "eventos": "events",
    "fichas": "sheets",
    "fórmulas": "functions",
    "limites": "limits",
    "linhas": "rows",
    "modificadores": "modifiers",
    "passos": "steps",
    "quando": "when",
    "recusas": "refuse",
    "resultados": "results",
    "rolagem": "roll",
    "tabelas": "tables",
    "táticas": "tactics",
    "tipos": "kinds",
}
STRUCTURAL = {fold(word): name for word, name in PORTUGUESE.items()}
ONLY_WITHIN = dict.fromkeys(("sheets", "functions", "tactics"), "")
ONLY_WITHIN |= dict.fromkeys(("fields", "derived", "limits", "kinds"), r"sheets\.[^.]+")
"""The paths under which these are the format's. Elsewhere a game may have both `kinds` and `tipos` of its own."""
SECTIONS = frozenset(
    {*PORTUGUESE.values(), "notes", "time", "examples", "dice", "after", "screen", "offers", "bars"} - {"when", "roll"}
)
"""The mappings that `add` starts when they are not there yet."""


class Touch(NamedTuple):
    path: str
    place: int
    node: Yaml


class Merger:
    def __init__(self, sources: Sequence[Source], documents: Sequence[Yaml]) -> None:
        self.sources = sources
        self.root = documents[0]
        self.problems: list[Problem] = []
        self.touches: list[Touch] = []
        self.shadowed: dict[str, str] = {}
        self.removed: dict[str, Yaml] = {}
        self.replaced: list[tuple[str, str, Yaml, Yaml]] = []
        """Each `change`: its path as written, its last name, the node that was there, and the new one."""
        self.ancestors: list[set[int]] = []
        for self.place, document in enumerate(documents):
            parents = sources[self.place].parents
            self.ancestors.append({self.place}.union(*(self.ancestors[parent] for parent in parents)))
            if parents:
                self._apply(document)
        for _, node in [*outline(self.root)]:
            self._copy_named_modifiers(node)

    def _copy_named_modifiers(self, rule: Yaml) -> None:
        """`modifiers: NAME` stands for those of a shared block, until a house rule reaches into this use of them."""
        if (named := rule.get("modifiers")) and named.text and (rule.get("roll") or rule.get("value")):
            shared, glossary = self.root.under("shared"), glossary_of(self.root)
            if (name := glossary.find(named.text, shared)) is None:
                hint = glossary.hint(named.text, shared) or M("write name: value")
                self.problems.append(named.problem(M('nothing here is called "{name}"', name=named.text), hint))
            named.value = dict(shared[name].under("modifiers")) if name else {}

    def _apply(self, house: Yaml) -> None:
        problems, malformed = validate(house, "ruleset", "house_rule")
        self.problems += [_with_house_hint(problem) for problem in problems]
        if malformed:
            return
        for key in ("name", "about", "calendar"):
            if node := house.get(key):
                self.root.mapping[key] = node
        for lang, words in house.under("words").items():
            section = self.root.mapping.setdefault("words", _empty(words))
            section.value = section.mapping
            section.value.setdefault(lang, _empty(words)).mapping.update(words.mapping)
        self.glossary = glossary_of(self.root)
        for node in house.listed("remove"):
            if found := self._follow(node.text, node):
                del found[0].mapping[found[1]]
                self.removed[found[1]] = node
        for path, node in house.under("change").items():
            if found := self._follow(path, node.key):
                self.replaced.append((path, found[1], found[0].mapping[found[1]], node))
                found[0].mapping[found[1]] = node
        for path, node in house.under("add").items():
            self._add(path, node)
        for name, node in house.under("rulings").items():
            self._rule(name, node)

    def explained(self, problem: Problem) -> Problem:
        """A rule that misses what a house rule removed points to that line."""
        name = problem.message.values.get("name") if isinstance(problem.message, M) else None
        if not isinstance(name, str) or name not in self.removed:
            return problem
        place = f"{self.removed[name].file.name}:{self.removed[name].line + 1}"
        return problem._replace(hint=M("{place} removes it; remove or change this too", place=place))

    def put_back(self, problems: Iterable[Problem]) -> bool:
        """Keeps the entries that the game's own rules miss in a block that was replaced whole. Says if there were any.

        The game may have gained them since the house rule was written.
        """
        messages = (
            each.message for each in problems if each.severity == "error" and each.position.file == self.sources[0].name
        )
        missed = {str(each.values.get("name")) for each in messages if isinstance(each, M)}
        before = len(self.problems)
        for path, key, old, new in self.replaced:
            for name in _put_back(missed, key, old, new):
                message = M('"{path}" leaves out "{name}", which the game needs, so that is kept', path=path, name=name)
                self.problems.append(new.key.problem(message, M("change only the lines that differ"), "warning"))
        return len(self.problems) > before

    def _walk(self, path: str) -> tuple[Yaml, list[str], list[str]]:
        """The deepest node that a path reaches, the true names that lead to it, and the parts left over."""
        node, names, parts = self.root, list[str](), [part.strip() for part in path.split(".")]
        while parts and (name := key_called(parts[0], node, ".".join(names), self.glossary)) is not None:
            if name == "modifiers":
                self._copy_named_modifiers(node)
            node, names, parts = node.mapping[name], [*names, name], parts[1:]
        return node, names, parts

    def _follow(self, path: str, at: Yaml) -> tuple[Yaml, str] | None:
        """The parent and the key of a node that must exist."""
        _, names, rest = self._walk(path)
        if not self._touch([*names, *rest], at):
            return None
        if rest:
            self._missing(names, rest, at)
            return None
        return self._walk(".".join(names[:-1]))[0], names[-1]

    def _missing(self, names: list[str], rest: list[str], at: Yaml, tail: str = "") -> None:
        message = M('the game has nothing at "{path}"', path=".".join([*names, *rest]))
        guess = self._nearest_path(names, rest) if len(self.problems) < MOST_GUESSES else None
        self.problems.append(at.problem(message, M('did you mean "{name}"?', name=guess + tail) if guess else None))

    def _nearest_path(self, names: list[str], rest: list[str]) -> str | None:
        parent = self._walk(".".join(names))[0]
        paths = [path for path, _ in outline(self.root) if not path.startswith("words.")]
        siblings = [*parent.mapping, *self.glossary.aliases(parent.mapping)]
        match = nearest(rest[0], siblings, 0.7)
        guess = ".".join([*names, match, *rest[1:]]) if match else None
        if guess is None or self._walk(guess)[2]:
            same_name = [path for path in paths if fold(path.rpartition(".")[2]) == fold(rest[-1])]
            below = [path for path, _ in outline(parent, ".".join(names))] or paths
            guess = nearest(".".join([*names, *rest]), same_name or below[:500], 0.3)
        return guess

    def _add(self, key: str, node: Yaml) -> None:
        placed = PLACED.fullmatch(key)
        parent, names, rest = self._walk(path := placed[1] if placed else key)
        word = path.rpartition(".")[2].strip()
        if not rest and fold(word) != fold(names[-1]) and self.glossary.has_forms(names[-1], ".".join(names[:-1])):
            parent, names, rest = self._walk(".".join(names[:-1]))[0], names[:-1], [word]
        for place, part in enumerate(rest[:-1]):
            rest[place] = _structural(part, ".".join([*names, *rest[:place]])) or part
        if not self._touch([*names, *rest], node.key):
            return
        if rest == ["bestiary"] and not names:
            self.problems.append(
                node.key.problem(
                    M('"{name}" does not belong here', name="bestiary"), M("put it at the top, beside extends:")
                )
            )
            return
        if not rest:
            self._warn_of_replacing(names, node)
            self._shadow(names, parent, node)
            self._walk(".".join(names[:-1]))[0].mapping[names[-1]] = node
            return
        if any(part not in SECTIONS for part in rest[:-1]):
            self._missing(names, rest[:-1], node.key, "." + rest[-1])
            return
        if names[-2:-1] == ["outcomes"] and parent.text and rest[0] in ("steps", "say"):
            parent.value = in_full(parent).value
        if parent.value is not None and not isinstance(parent.value, dict):
            message = M('"{path}" is a single value, so nothing can be added inside it', path=".".join(names))
            self.problems.append(node.key.problem(message, M("put it under change: to replace it")))
            return
        self._drop_namesake([*names, *rest], node)
        parent.value = parent.mapping
        for part in rest[:-1]:
            parent = parent.mapping.setdefault(part, _empty(node))
        entries = list(parent.mapping.items())
        index = len(entries)
        if placed:
            if (neighbour := key_called(placed[3], parent, ".".join(names), self.glossary)) is None:
                hint = self.glossary.hint(placed[3], parent.mapping)
                self.problems.append(node.key.problem(M('nothing here is called "{name}"', name=placed[3]), hint))
                return
            index = list(parent.mapping).index(neighbour) + (placed[2] in ("after", "depois de"))
        parent.value = dict([*entries[:index], (rest[-1], node), *entries[index:]])

    def _warn_of_replacing(self, names: list[str], node: Yaml) -> None:
        """Not an error: the game may have gained the path since the house rule was written."""
        message = M('"{path}" is already there, and this replaces it', path=".".join(names))
        self.problems.append(node.key.problem(message, M("put it under change:, or rename it"), "warning"))

    def _shadow(self, names: list[str], old: Yaml, new: Yaml) -> None:
        """If a house rule's field is not like the game's of that name, the game's rules keep theirs under another."""
        is_field = len(names) == 4 and names[0] == "sheets" and names[2] == "fields" and not old.file.house
        was, now = (
            (each.get("type") or each).text or str(each.mapping.keys() & {"one_of", "any_of"}) for each in (old, new)
        )
        if is_field and was != now and (was, now) not in FITTING:
            self.shadowed[".".join(names)] = name = f"{names[3]}_of_the_game"
            self._walk(".".join(names[:3]))[0].mapping[name] = old

    def _drop_namesake(self, names: list[str], node: Yaml) -> None:
        """A sheet's fields and its derived fields share their names."""
        if (
            len(names) == 4
            and names[0] == "sheets"
            and (other := {"fields": "derived", "derived": "fields"}.get(names[2]))
        ):
            section = self._walk(".".join(names[:2]))[0].under(other)
            if names[3] in section and not section[names[3]].file.house:
                self._warn_of_replacing([*names[:2], other, names[3]], node)
                del section[names[3]]

    def _rule(self, word: str, node: Yaml) -> None:
        rulings = self.root.under("rulings")
        if (name := self.glossary.find(word, rulings, "rulings")) is None:
            hint = self.glossary.hint(word, rulings) or M("`rules show RULESET rulings` lists them")
            self.problems.append(node.key.problem(M('the game has no ruling called "{name}"', name=word), hint))
        elif self._touch(["rulings", name, "value"], node.key):
            rulings[name].mapping["value"] = node

    def _touch(self, names: list[str], at: Yaml) -> bool:
        """Notes that this file touches a node. Says no if a file that it does not extend touched it too."""
        path = ".".join(map(fold, names)) + "."
        for other in self.touches:
            if other.place not in self.ancestors[self.place] and (
                path.startswith(other.path) or other.path.startswith(path)
            ):
                place = f"{other.node.file.name}:{other.node.line + 1}"
                message = M('this and {place} both touch "{path}"', place=place, path=".".join(names))
                self.problems.append(at.problem(message, M("keep one of them, or make one file extend the other")))
                return False
        self.touches.append(Touch(path, self.place, at))
        return True


def in_full(outcome: Yaml) -> Yaml:
    """An outcome that is written as its test alone."""
    place = outcome.file, outcome.line, outcome.column
    test = Yaml(outcome.value, *place, outcome.plain)
    return Yaml({"when": test}, *place)


def key_called(word: str, node: Yaml, path: str, glossary: Glossary) -> str | None:
    """The key of the node at a path that a word spells or translates."""
    structural = _structural(word, path)
    return structural if structural in node.mapping else glossary.find(word, node.mapping, path)


def _structural(word: str, path: str) -> str | None:
    name = STRUCTURAL.get(fold(word))
    return name if name and re.fullmatch(ONLY_WITHIN.get(name, ".*"), path) else None


def _put_back(missed: set[str], key: str, old: Yaml, new: Yaml) -> Iterator[str]:
    if key in ("inputs", "steps", "fields", "derived") and isinstance(new.value, dict):
        order = list(old.mapping)
        for name in (each for each in order if each in missed and each not in new.mapping):
            entries, earlier = list(new.mapping.items()), order[: order.index(name)]
            place = max((at for at, (each, _) in enumerate(entries, 1) if each in earlier), default=0)
            new.value = dict([*entries[:place], (name, old.mapping[name]), *entries[place:]])
            yield name
    else:
        for inner in old.mapping.keys() & new.mapping.keys():
            yield from _put_back(missed, inner, old.mapping[inner], new.mapping[inner])


def _empty(at: Yaml) -> Yaml:
    return Yaml({}, at.file, at.key.line, at.key.column)


def _with_house_hint(problem: Problem) -> Problem:
    """A game's section at the top of a house rule is the commonest slip."""
    name = problem.message.values.get("name") if isinstance(problem.message, M) else None
    if isinstance(name, str) and problem.position.column == 1 and (name in SECTIONS or "." in name):
        return problem._replace(hint=M("in a house rule, write its path under add: or change:, indented"))
    return problem


def glossary_of(root: Yaml) -> Glossary:
    return Glossary(words_in(root.get("words")))

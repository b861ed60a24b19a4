"""Reads YAML text into a tree.

The tree is built from parser events, never from constructed values, so YAML's guesses (`no` as false, `010` as
eight, dates) do not happen: what a text means is decided by the place where it stands.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..messages import BadFile, M, Problem, Wording, fold
from .remembered import Remembered
from .yaml_errors import explain
from .yaml_tree import File, Packed, Yaml, unpacked

MOST_NODES = 150_000
MOST_DEPTH = 50
MOST_REMEMBERED = 32
"""Files. While a house rule is edited, its game is read again for each draft."""
SHORTEST_REMEMBERED = 2_000
"""Characters. Shorter files are quick to read, and drafts would crowd out their game."""
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
FENCE = re.compile(r"^```\w* *$", re.M)
"""What comes along when rules are copied from a chat or a forum."""
CURLY_QUOTED = re.compile("[“”‘’]([^“”‘]*)[“”‘’]")
READ_OTHERWISE_IN_C = re.compile(r"^%|(?<![^\s\[{,:])\?|[&*][\w-]+\s*[?:%@`]", re.M | re.ASCII)
"""What may be a directive, a key marked with "?", or an anchor whose end the parsers disagree on."""
NESTING = {"MappingStartEvent": 1, "SequenceStartEvent": 1, "MappingEndEvent": -1, "SequenceEndEvent": -1}
"""How each kind of event changes the depth."""


class KnownFile(NamedTuple):
    """The tree of a file that has nothing wrong with its YAML, and how many nodes that took."""

    root: Packed
    nodes: int


known_files = Remembered[str, KnownFile](MOST_REMEMBERED)
"""By their texts."""


class Reader:
    """Reads the files of one ruleset, which share a budget of nodes."""

    def __init__(self) -> None:
        self.nodes_left = MOST_NODES
        self.problems: list[Problem] = []

    def read(self, name: str, text: str) -> Yaml:
        """Return a file's tree. Faults that leave the tree usable go to `problems`; the others are raised."""
        from ruamel.yaml.error import YAMLError

        text = FENCE.sub("", text)
        self.file = File(name, text)
        self.anchors: dict[str, Yaml] = {}
        if control := CONTROL.search(text):
            lines_so_far = text[: control.start()].split("\n")
            line, column = len(lines_so_far) - 1, len(lines_so_far[-1])
            hint = M("delete it, or save the file as UTF-8")
            raise self._fatal(line, column, M("there is an invisible control character here"), hint)
        try:
            return self._only_document(yaml_events(text))
        except YAMLError as error:
            raise BadFile([*self.problems, explain(error, self.file)]) from None

    def read_remembered(self, name: str, text: str) -> Yaml:
        """Return what `read` does, without parsing a file that was read lately. The tree is the caller's to change."""
        known = known_files.get(text)
        if known and known.nodes <= self.nodes_left:
            self.nodes_left -= known.nodes
            return unpacked(known.root, File(name, FENCE.sub("", text)))
        nodes_before, problems_before = self.nodes_left, len(self.problems)
        root = self.read(name, text)
        if len(text) >= SHORTEST_REMEMBERED and len(self.problems) == problems_before:
            known_files.keep(text, KnownFile(root.packed(), nodes_before - self.nodes_left))
        return root

    def _fatal(self, line: int, column: int, message: Wording, hint: Wording | None = None) -> BadFile:
        return BadFile([*self.problems, Problem(self.file.position(line, column), message, hint)])

    def _only_document(self, events: Iterator[Any]) -> Yaml:
        """Return the root of the one document that is not empty."""
        root = Yaml(None, self.file, 0, 0)
        for event in events:
            if type(event).__name__ != "DocumentStartEvent":
                continue
            node = self._node(next(events), events, 0)
            if node.value is None:
                continue
            if root.value is not None:
                raise self._fatal(event.start_mark.line, 0, M("a second document starts here"), M('remove the "---"'))
            root = node
        return root

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Yaml:
        """Return the node that starts with `event`, taking the rest of it from `events`."""
        kind = type(event).__name__
        node = Yaml(None, self.file, event.start_mark.line, event.start_mark.column)
        self._spend(node, depth)
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                message = M('nothing above is marked "&{name}"', name=event.anchor)
                hint = M("if this is text or an expression, put it in quotes")
                raise self._fatal(node.line, node.column, message, hint)
            return self._copy(self.anchors[event.anchor], node, depth)
        if event.tag is not None:
            message = M('YAML drops a "!" at the start of a value')
            hint = M('write "not", or put the value in quotes')
            self.problems.append(Problem(self.file.position(node.line, node.column), message, hint))
        if kind == "ScalarEvent":
            self._fill_scalar(node, event)
        elif kind == "SequenceStartEvent":
            self._fill_list(node, events, depth)
        else:
            self._fill_mapping(node, events, depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _spend(self, node: Yaml, depth: int) -> None:
        """Count a node against the limits on their number and their depth."""
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise self._fatal(node.line, node.column, M("this passes the limit of {most} values", most=MOST_NODES))
        if depth > MOST_DEPTH:
            raise self._fatal(node.line, node.column, M("this passes the limit of {most} levels", most=MOST_DEPTH))

    def _copy(self, original: Yaml, alias: Yaml, depth: int) -> Yaml:
        """Return a deep copy of what an alias names, so that a house rule can change one use and not the others."""
        self._spend(alias, depth)
        twin = Yaml(original.value, original.file, original.line, original.column, original.plain)
        if original.key is not original:
            twin.key = original.key
        if isinstance(original.value, dict):
            twin.value = {key: self._copy(child, alias, depth + 1) for key, child in original.value.items()}
        elif isinstance(original.value, list):
            twin.value = [self._copy(item, alias, depth + 1) for item in original.value]
        return twin

    def _fill_scalar(self, node: Yaml, event: Any) -> None:
        """Give a node its text, and warn if what looks like the rest of it was taken for a comment."""
        node.value = event.value
        node.plain = not event.style
        if not node.plain:
            return
        if node.value in ("", "~", "null"):
            node.value = None
        elif quoted := CURLY_QUOTED.fullmatch(node.value):
            node.value = quoted[1]
            node.plain = False
        line, column = event.end_mark.line, event.end_mark.column
        if line < len(self.file.lines) and re.match(r" #[^\s#]", self.file.lines[line][column:]):
            message = M('YAML drops everything from this "#" on')
            hint = M('put the value in quotes to keep it, or a space after the "#" if it is a comment')
            self.problems.append(Problem(self.file.position(line, column + 1), message, hint, "warning", insists=True))

    def _fill_list(self, node: Yaml, events: Iterator[Any], depth: int) -> None:
        node.value = []
        for event in events:
            if type(event).__name__ == "SequenceEndEvent":
                break
            node.value.append(self._node(event, events, depth + 1))

    def _fill_mapping(self, node: Yaml, events: Iterator[Any], depth: int, in_braces: bool) -> None:
        """Give a node its entries. Those that `<<` brings in give way to its own, and to earlier ones of the list."""
        node.value = {}
        seen: dict[str, Yaml] = {}
        for event in events:
            if type(event).__name__ == "MappingEndEvent":
                break
            key = self._node(event, events, depth + 1)
            value = self._node(next(events), events, depth + 1)
            value.key = key
            name = key.text
            line = self.file.lines[key.line]
            if not name:
                self.problems.append(key.problem(M("a name is needed before the colon"), M("put it in quotes")))
            elif in_braces and value.value is None and not line[event.end_mark.column :].lstrip().startswith(":"):
                raise BadFile([*self.problems, _key_without_colon(node, key, line)])
            elif name == "<<":
                inherited = [entry for parent in value.items for entry in parent.mapping.items()]
                node.value.update({other: child for other, child in reversed(inherited) if fold(other) not in seen})
            else:
                first = seen.setdefault(_identity(name), key)
                if first is key:
                    node.value[name] = value
                else:
                    message = M('"{name}" is already given on line {line}', name=name, line=first.line + 1)
                    is_a_section = key.column == 0 and bool(value.mapping)
                    hint = (
                        M("move its lines up, under the first")
                        if is_a_section
                        else M("keep one of the two, or rename one")
                    )
                    self.problems.append(key.problem(message, hint))


def _key_without_colon(mapping: Yaml, key: Yaml, line: str) -> Problem:
    """Return the problem of a bare key inside braces. Mostly it is the rest of a value that a comma cut short."""
    if re.fullmatch(r"[0-9],[0-9]", line[max(0, key.column - 2) : key.column + 1]) and ")" not in key.text:
        return key.problem(M("inside { } a comma ends the value"), M("write decimals with a point, as in 1.5"))
    if ":" in key.text:
        return key.problem(M("a colon needs a space after it"), M("write name: value"))
    if mapping.value:
        return key.problem(M("inside { } a comma ends the value"), M("put the whole value in quotes"))
    return key.problem(M('"{name}" has no value', name=key.text), M("write name: value"))


def _identity(key: str) -> str:
    """Return the form in which keys count as the same. Only names are folded, and not keys such as `1-3`."""
    return fold(key) if key[0].isalpha() else key


def yaml_events(text: str) -> Iterator[Any]:
    """Return the parser's events for a text. They, and any error, are the same with or without the C extension.

    The Python parser of `yaml_dialect.py` decides. The C parser is a short cut for the texts that it reads alike.
    """
    with suppress(ImportError):
        from _ruamel_yaml import CParser  # type: ignore[import-not-found, unused-ignore]

        if not READ_OTHERWISE_IN_C.search(text) and (plain := _if_plain(iter(CParser(text).get_event, None))):
            return iter(plain)
    from .yaml_dialect import python_parser

    events: Iterator[Any] = python_parser().parse(text)
    return events


def _if_plain(events: Iterator[Any]) -> list[Any]:
    """Return all of a parser's events; or none, if it meets an error, a tag, a lone value or nesting past the limit."""
    from ruamel.yaml.error import YAMLError

    plain = []
    depth = 0
    try:
        for event in events:
            kind = type(event).__name__
            depth += NESTING.get(kind, 0)
            is_lone_value = kind == "ScalarEvent" and depth == 0
            if is_lone_value or depth > MOST_DEPTH or getattr(event, "tag", None) is not None:
                return []
            plain.append(event)
    except (YAMLError, UnicodeError):
        return []
    return plain


def outline(node: Yaml, path: str = "") -> list[tuple[str, Yaml]]:
    """Return every node that has a dotted path, with that path, parents first."""
    found = []
    for key, child in node.mapping.items():
        inner = f"{path}.{key}" if path else key
        found.append((inner, child))
        if isinstance(child.value, dict):
            found += outline(child, inner)
    return found

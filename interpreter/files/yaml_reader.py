"""Reads YAML text into a tree.

The tree is built from parser events, never from constructed values, so YAML's guesses (`no` as false, `010` as
eight, dates) do not happen: what a text means is decided by the place where it stands.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..messages import BadFile, M, Problem, Wording, fold
from .yaml_errors import explain
from .yaml_tree import File, Yaml

MOST_NODES = 150_000
MOST_DEPTH = 50
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
FENCE = re.compile(r"^```\w* *$", re.M)
"""What comes along when rules are copied from a chat or a forum."""
CURLY_QUOTED = re.compile("[“”‘’]([^“”‘]*)[“”‘’]")
READ_OTHERWISE_IN_C = re.compile(r"^%|(?<![^\s\[{,:])\?|[&*][\w-]+\s*[?:%@`]", re.M | re.ASCII)
"""What may be a directive, a key marked with "?", or an anchor whose end the parsers disagree on."""
NESTING = {"MappingStartEvent": 1, "SequenceStartEvent": 1, "MappingEndEvent": -1, "SequenceEndEvent": -1}


class Reader:
    """Reads the files of one ruleset, which share a budget of nodes."""

    def __init__(self) -> None:
        self.nodes_left = MOST_NODES
        self.problems: list[Problem] = []

    def read(self, name: str, text: str) -> Yaml:
        """The file's tree. Faults that leave the tree usable go to `problems`; the others are raised."""
        from ruamel.yaml.error import YAMLError

        text = FENCE.sub("", text)
        self.file = File(name, text)
        self.anchors: dict[str, Yaml] = {}
        if found := CONTROL.search(text):
            line, column = text.count("\n", 0, found.start()), found.start() - text.rfind("\n", 0, found.start()) - 1
            hint = M("delete it, or save the file as UTF-8")
            raise self._fatal(line, column, M("there is an invisible control character here"), hint)
        try:
            return self._documents(yaml_events(text))
        except YAMLError as error:
            raise BadFile([*self.problems, explain(error, self.file)]) from None

    def _fatal(self, line: int, column: int, message: Wording, hint: Wording | None = None) -> BadFile:
        return BadFile([*self.problems, Problem(self.file.position(line, column), message, hint)])

    def _documents(self, events: Iterator[Any]) -> Yaml:
        root = Yaml(None, self.file, 0, 0)
        for event in events:
            if type(event).__name__ == "DocumentStartEvent":
                node = self._node(next(events), events, 0)
                if node.value is not None and root.value is not None:
                    raise self._fatal(
                        event.start_mark.line, 0, M("a second document starts here"), M('remove the "---"')
                    )
                root = root if node.value is None else node
        return root

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Yaml:
        kind = type(event).__name__
        node = Yaml(None, self.file, event.start_mark.line, event.start_mark.column)
        self._spend(node, depth)
        if kind == "AliasEvent":
            if event.anchor not in self.anchors:
                hint = M("if this is text or an expression, put it in quotes")
                raise self._fatal(
                    node.line, node.column, M('nothing above is marked "&{name}"', name=event.anchor), hint
                )
            return self._copy(self.anchors[event.anchor], node, depth)
        if event.tag is not None:
            problem = M('YAML drops a "!" at the start of a value'), M('write "not", or put the value in quotes')
            self.problems.append(Problem(self.file.position(node.line, node.column), *problem))
        if kind == "ScalarEvent":
            self._scalar(node, event)
        elif kind == "SequenceStartEvent":
            node.value = []
            while type(inner := next(events)).__name__ != "SequenceEndEvent":
                node.value.append(self._node(inner, events, depth + 1))
        else:
            self._mapping(node, events, depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _spend(self, node: Yaml, depth: int) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise self._fatal(node.line, node.column, M("this passes the limit of {most} values", most=MOST_NODES))
        if depth > MOST_DEPTH:
            raise self._fatal(node.line, node.column, M("this passes the limit of {most} levels", most=MOST_DEPTH))

    def _copy(self, original: Yaml, alias: Yaml, depth: int) -> Yaml:
        """Aliases are copied, so that a house rule can change one use and not the others."""
        self._spend(alias, depth)
        copy = Yaml(original.value, original.file, original.line, original.column, original.plain)
        copy.key = copy if original.key is original else original.key
        if isinstance(original.value, dict):
            copy.value = {key: self._copy(each, alias, depth + 1) for key, each in original.value.items()}
        elif isinstance(original.value, list):
            copy.value = [self._copy(each, alias, depth + 1) for each in original.value]
        return copy

    def _scalar(self, node: Yaml, event: Any) -> None:
        node.value, node.plain = event.value, not event.style
        if not node.plain:
            return
        if node.value in ("", "~", "null"):
            node.value = None
        elif quoted := CURLY_QUOTED.fullmatch(node.value):
            node.value, node.plain = quoted[1], False
        line, column = event.end_mark.line, event.end_mark.column
        if line < len(self.file.lines) and re.match(r" #[^\s#]", self.file.lines[line][column:]):
            hint = M('put the value in quotes to keep it, or a space after the "#" if it is a comment')
            position = self.file.position(line, column + 1)
            self.problems.append(Problem(position, M('YAML drops everything from this "#" on'), hint, "warning", True))

    def _mapping(self, node: Yaml, events: Iterator[Any], depth: int, flow: bool) -> None:
        node.value = {}
        seen: dict[str, Yaml] = {}
        while type(event := next(events)).__name__ != "MappingEndEvent":
            key = self._node(event, events, depth + 1)
            value = self._node(next(events), events, depth + 1)
            value.key = key
            line = self.file.lines[key.line]
            if not key.text:
                self.problems.append(key.problem(M("a name is needed before the colon"), M("put it in quotes")))
            elif flow and value.value is None and not line[event.end_mark.column :].lstrip().startswith(":"):
                self._split_at_comma(node, key, line)
            elif key.text == "<<":
                inherited = [pair for each in value.items for pair in each.mapping.items()]
                node.value.update({name: each for name, each in reversed(inherited) if fold(name) not in seen})
            elif (first := seen.setdefault(_identity(key.text), key)) is not key:
                message = M('"{name}" is already given on line {line}', name=key.text, line=first.line + 1)
                self.problems.append(key.problem(message, M("keep one of the two, or rename one")))
            else:
                node.value[key.text] = value

    def _split_at_comma(self, mapping: Yaml, key: Yaml, line: str) -> None:
        if re.fullmatch(r"[0-9],[0-9]", line[max(0, key.column - 2) : key.column + 1]) and ")" not in key.text:
            problem = M("inside { } a comma ends the value"), M("write decimals with a point, as in 1.5")
        elif ":" in key.text:
            problem = M("a colon needs a space after it"), M("write name: value")
        elif mapping.value:
            problem = M("inside { } a comma ends the value"), M("put the whole value in quotes")
        else:
            problem = M('"{name}" has no value', name=key.text), M("write name: value")
        raise BadFile([*self.problems, key.problem(*problem)])


def _identity(key: str) -> str:
    return fold(key) if key[0].isalpha() else key


def yaml_events(text: str) -> Iterator[Any]:
    """Return the parser's events for a text. They, and any error, are the same with or without the C extension.

    The Python parser of `yaml_dialect.py` decides. The C parser is a short cut for the texts that it reads alike.
    """
    with suppress(ImportError):
        from _ruamel_yaml import CParser  # type: ignore[import-not-found, unused-ignore]

        if not READ_OTHERWISE_IN_C.search(text) and _is_plain_to_its_end(iter(CParser(text).get_event, None)):
            return iter(CParser(text).get_event, None)
    from .yaml_dialect import python_parser

    events: Iterator[Any] = python_parser().parse(text)
    return events


def _is_plain_to_its_end(events: Iterator[Any]) -> bool:
    """Whether a parser gets through a text with no error, no tag, no lone value, and no nesting past the limit."""
    from ruamel.yaml.error import YAMLError

    depth = 0
    try:
        for event in events:
            kind = type(event).__name__
            depth += NESTING.get(kind, 0)
            is_lone_value = kind == "ScalarEvent" and depth == 0
            if is_lone_value or depth > MOST_DEPTH or getattr(event, "tag", None) is not None:
                return False
    except (YAMLError, UnicodeError):
        return False
    return True


def outline(node: Yaml, path: str = "") -> Iterator[tuple[str, Yaml]]:
    """Every node that has a path, parents first."""
    for key, child in node.mapping.items():
        inner = f"{path}.{key}" if path else key
        yield inner, child
        yield from outline(child, inner)

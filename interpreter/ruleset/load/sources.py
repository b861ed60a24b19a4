"""Gathers a rule file and all that it extends, bases first."""

import os

from ...files.locations import ENDINGS, is_path, locate
from ...files.schema_check import format_problems
from ...files.text import MOST_BYTES, read_bytes, stamp_of, text_from, too_large
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadFile, M, Problem
from ..model.records import Source

MOST_FILES = 50


class Gathering:
    def __init__(self, bundled_only: bool = False) -> None:
        self.bundled_only = bundled_only
        self.reader = Reader()
        self.sources: list[Source] = []
        self.documents: list[Yaml] = []
        self.bestiary_files: list[Source] = []
        self.bestiaries: list[Yaml] = []
        self.places: dict[str, int] = {}
        self.open: dict[str, str] = {}
        self.size = 0

    def add(self, name: str, path: str, text: str, stamp: str) -> int:
        """Adds a file after those that it extends, and gives its place."""
        document = self.read(name, text)
        identity = os.path.realpath(path) if path else ""
        self.open[identity] = name
        parents = tuple(self._parent(node, name) for node in document.listed("extends"))
        del self.open[identity]
        if not parents and (empty := document.get("extends")):
            raise BadFile([empty.problem(M("a house rule extends exactly one game"), M("write extends: resumao"))])
        self.places[identity] = len(self.sources)
        for node in document.listed("bestiary"):
            file = self._source(node, *self._located(node, name))
            self.keep(file._replace(parents=(~len(self.sources),)), self.read(file.name, file.text))
        self.keep(Source(name, path, text, parents, stamp), document)
        return self.places[identity]

    def read(self, name: str, text: str) -> Yaml:
        self.size += len(text.encode(errors="replace"))
        if self.size > MOST_BYTES:
            raise too_large(name)
        document = self.reader.read(name, text)
        if problems := format_problems(document):
            raise BadFile(problems)
        return document

    def keep(self, source: Source, document: Yaml) -> None:
        if source.is_bestiary:
            self.bestiary_files.append(source)
            self.bestiaries.append(document)
        else:
            document.file.house = bool(source.parents)
            self.sources.append(source)
            self.documents.append(document)

    def _located(self, node: Yaml, naming: str) -> tuple[str, str]:
        if is_path(node.text) and self.bundled_only:
            raise BadFile([node.problem(M("rules given as text can extend only a bundled game, and name no file"))])
        try:
            name, path = locate(node.text, naming)
        except BadCall as error:
            raise BadFile([node.problem(error.message, error.hint)]) from None
        if not (path.lower().endswith(ENDINGS) and os.path.realpath(path).lower().endswith(ENDINGS)):
            raise BadFile([node.problem(M("only .yaml and .yml files can be named here"))])
        return name, path

    def _source(self, node: Yaml, name: str, path: str) -> Source:
        if len(self.open) + len(self.sources) + len(self.bestiaries) >= MOST_FILES:
            raise BadFile([node.problem(M("this passes the limit of {most} files", most=MOST_FILES))])
        try:
            return Source(name, path, text_from(data := read_bytes(path, name)), (), stamp_of(data))
        except BadFile as error:
            problem = error.problems[0]
            here = Problem(node.position(), M("{name}: {problem}", name=name, problem=problem.message), problem.hint)
            raise type(error)([here]) from None

    def _parent(self, node: Yaml, child: str) -> int:
        name, path = self._located(node, child)
        if (identity := os.path.realpath(path)) in self.open:
            message = M("these files extend each other in a circle: {files}", files=[*self.open.values(), name])
            raise BadFile([node.problem(message, M("make one of them extend the game"))])
        if identity in self.places:
            return self.places[identity]
        source = self._source(node, name, path)
        place = self.add(name, path, source.text, source.stamp)
        if sum(not source.parents for source in self.sources) > 1:
            raise BadFile([node.problem(M("a house rule extends exactly one game"))])
        return place


def gathered(sources: tuple[Source, ...]) -> Gathering:
    """A gathering of files that were read before, such as those that a campaign carries."""
    gathering = Gathering()
    for source in sources:
        gathering.keep(source, gathering.read(source.name, source.text))
    return gathering

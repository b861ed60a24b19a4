"""Gathers a rule file and all that it extends, bases first."""

import os
import re
from collections.abc import Mapping

from ...files.locations import ENDINGS, is_bundled, is_path, locate
from ...files.schema_check import format_problems
from ...files.text import MOST_BYTES, MissingFile, read_bytes, stamp_of, text_from, too_large
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadFile, M, Problem
from ..model.records import NO_FILE, Source
from . import groundwork
from .parts import LISTS_OF_PARTS, assemble, path_of_part

MOST_FILES = 50


class Gathering:
    """The files of one ruleset, each as a source and as a YAML tree. A file comes after those that it extends."""

    def __init__(self, bundled_only: bool = False, unsaved: Mapping[str, bytes] = {}, cached: bool = False) -> None:
        self.bundled_only = bundled_only
        self.cached = cached
        self.unsaved = unsaved
        """By real path: what is to be taken for a file's contents, though it has yet to be written."""
        self.reader = Reader()
        self.sources: list[Source] = []
        self.documents: list[Yaml] = []
        self.bestiary_files: list[Source] = []
        self.bestiaries: list[Yaml] = []
        self.places: dict[str, int] = {}
        """By real path: the place among the sources of each file that has been added."""
        self.open: dict[str, str] = {}
        """By real path: the name of each file whose parents are being added. To meet one again is a circle."""
        self.bytes_read = 0
        self.edition = 1
        """That of the game."""
        self.earlier_editions: list[str] = []
        """The text of each earlier edition of the game that has been looked at."""

    @property
    def files(self) -> tuple[Source, ...]:
        return *self.bestiary_files, *self.sources

    def add(self, name: str, path: str, text: str, stamp: str) -> int:
        """Add a file after those that it extends, and return its place."""
        if self.cached:
            groundwork.recall(path)
        document = self.read(name, text)
        real_path = os.path.realpath(path) if path else ""
        self.open[real_path] = name
        parents = tuple(self._add_parent(node, name) for node in document.listed("extends"))
        del self.open[real_path]
        extends = document.get("extends")
        if extends and not parents:
            raise BadFile([extends.problem(M("a house rule extends exactly one game"), M("write extends: resumao"))])
        place = len(self.sources)
        self.places[real_path] = place
        self.add_bestiaries(document, name, path, place)
        self.keep(Source(name, path, text, parents, stamp), document)
        return place

    def add_bestiaries(self, document: Yaml, name: str, path: str, place: int) -> None:
        """Add the files of sheets that a rule file names."""
        for node in document.listed("bestiary"):
            if path and is_bundled(path):  # Its name is no path to start from.
                bestiary_name, bestiary_path = path_of_part(name, node.text), path_of_part(path, node.text)
            else:
                bestiary_name, bestiary_path = self._located(node, name)
            bestiary = self._read_source(node, bestiary_name, bestiary_path)
            # The complement of a place marks a source as a bestiary, and says which file names it.
            self.keep(bestiary._replace(parents=(~place,)), self.read(bestiary.name, bestiary.text))

    def add_parts(self) -> None:
        """Read the files that the game names as its parts, and put it together. An earlier edition needs none."""
        game = self.sources[0]
        parts: list[Source] = []
        missing = []
        seen = {os.path.realpath(game.path)}
        for key in LISTS_OF_PARTS:
            for node in self.documents[0].listed(key):
                if not game.path:
                    raise _text_names_a_file(node)
                path = path_of_part(game.path, node.text)
                _check_ending(node, path)
                if os.path.realpath(path) in seen:
                    message = M("{file} is already one of the game's files", file=node.text)
                    raise BadFile([node.problem(message, M("name each file once"))])
                try:
                    part = self._read_source(node, path_of_part(game.name, node.text), path, len(seen) - 1)
                    parts.append(part._replace(named_as=node.text))
                except MissingFile:
                    if key == "chapters":
                        raise
                    missing.append((path, NO_FILE))
                seen.add(os.path.realpath(path))
        self.sources[0] = game._replace(parts=tuple(parts), consulted=tuple(missing))
        self.assemble()

    def assemble(self) -> None:
        """Merge the parts that the game's source holds into its tree."""
        parts = {part.named_as: self.read(part.name, part.text) for part in self.sources[0].parts}
        self.reader.problems += assemble(self.documents[0], parts)

    def read(self, name: str, text: str) -> Yaml:
        """Return the tree of a file's text, which counts towards the limit on the size of all the files."""
        self.bytes_read += len(text.encode(errors="replace"))
        if self.bytes_read > MOST_BYTES:
            raise too_large(name)
        document = self.reader.read_remembered(name, text)
        if problems := format_problems(document):
            raise BadFile(problems)
        return document

    def keep(self, source: Source, document: Yaml) -> None:
        if source.is_bestiary:
            self.bestiary_files.append(source)
            self.bestiaries.append(document)
        else:
            document.file.house = bool(source.parents)
            if not source.parents:
                self.edition = edition_in(document)
            self.sources.append(source)
            self.documents.append(document)

    def _located(self, node: Yaml, naming: str) -> tuple[str, str]:
        """Return the name and the path of the file that a node names. `naming` is the file that the node is in."""
        if is_path(node.text) and self.bundled_only:
            raise _text_names_a_file(node)
        try:
            name, path = locate(node.text, naming)
        except BadCall as error:
            raise BadFile([node.problem(error.message, error.hint)]) from None
        _check_ending(node, path)
        return name, path

    def _read_source(self, node: Yaml, name: str, path: str, parts_so_far: int = 0) -> Source:
        """Read the file that a node names. If it cannot be read, that is reported at the node."""
        if len(self.open) + len(self.sources) + len(self.bestiaries) + parts_so_far >= MOST_FILES:
            raise BadFile([node.problem(M("this passes the limit of {most} files", most=MOST_FILES))])
        try:
            data = self.unsaved.get(os.path.realpath(path)) or read_bytes(path, name)
            return Source(name, path, text_from(data), (), stamp_of(data))
        except BadFile as error:
            problem = error.problems[0]
            here = Problem(node.position(), M("{name}: {problem}", name=name, problem=problem.message), problem.hint)
            raise type(error)([here]) from None

    def _add_parent(self, node: Yaml, child: str) -> int:
        """Add the file that a node under `extends` names, unless it is there already, and return its place."""
        name, path = self._located(node, child)
        real_path = os.path.realpath(path)
        if real_path in self.open:
            message = M("these files extend each other in a circle: {files}", files=[*self.open.values(), name])
            raise BadFile([node.problem(message, M("make one of them extend the game"))])
        if real_path in self.places:
            return self.places[real_path]
        source = self._read_source(node, name, path)
        place = self.add(name, path, source.text, source.stamp)
        games = [source for source in self.sources if not source.parents]
        if len(games) > 1:
            raise BadFile([node.problem(M("a house rule extends exactly one game"))])
        return place


def _text_names_a_file(node: Yaml) -> BadFile:
    return BadFile([node.problem(M("rules given as text can extend only a bundled game, and name no file"))])


def _check_ending(node: Yaml, path: str) -> None:
    if "\0" in path or not (path.lower().endswith(ENDINGS) and os.path.realpath(path).lower().endswith(ENDINGS)):
        raise BadFile([node.problem(M("only .yaml and .yml files can be named here"))])


def edition_in(document: Yaml) -> int:
    """Return the edition that a file says, or 1 if it says none."""
    node = document.get("edition")
    if node is None:
        return 1
    if not re.fullmatch("[1-9][0-9]{0,5}", node.text):
        raise BadFile([node.problem(M("an edition is a whole number, from 1 up"), M("write `edition: 1`"))])
    return int(node.text)


def gathered(sources: tuple[Source, ...]) -> Gathering:
    """Return a gathering of files that were read before, such as those that a campaign carries."""
    gathering = Gathering()
    for source in sources:
        gathering.keep(source, gathering.read(source.name, source.text))
    gathering.assemble()
    return gathering

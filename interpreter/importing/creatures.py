"""Turns a spreadsheet whose headings are a game's fields into the YAML of creatures."""

import re
from typing import Any

from ..files.yaml_tree import Yaml
from ..messages import BadFile, M, Problem, fold
from ..ruleset.model import Ruleset
from ..ruleset.sheets import COUNT, HAS, LIKE, SheetReader, settable
from ..ruleset.words import Glossary
from .forms import Line, Source
from .numbers import NAMED_DIE

NAME_WORDS = {"name", "nome", "creature", "criatura", "monster", "monstro", "character", "personagem"}
EMPTY = {"", "-", "–", "—"}


class CreatureImport:
    def __init__(self, source: Source, ruleset: Ruleset) -> None:
        self.source, self.ruleset, self.glossary = source, ruleset, Glossary(ruleset.words)
        self.fields = settable(ruleset, "creature") if "creature" in ruleset.sheets else {}
        self.header = next(filter(self._is_header, source.lines), None)
        """None if this is no spreadsheet of creatures."""
        self.problems: list[Problem] = []

    def _field(self, heading: str) -> str | None:
        return self.glossary.find(heading, self.fields, "sheets.creature.fields")

    def _is_header(self, line: Line) -> bool:
        if len(line.cells) < 2 or NAMED_DIE.fullmatch(line.cells[0]):
            return False
        known = sum(self._field(cell) is not None for cell in line.cells)
        return known > 1 or (known == 1 and any(fold(cell) in NAME_WORDS for cell in line.cells))

    def creatures(self, header: Line) -> tuple[dict[str, Any], list[Problem]]:
        """With the warnings."""
        headings, creatures = header.cells, dict[str, Yaml]()
        unknown = [
            at
            for at, each in enumerate(headings)
            if not self._field(each)
            and fold(each) not in (*COUNT, *HAS, *LIKE)
            and any(any(line.cells[at : at + 1]) for line in self.source.lines)
        ]
        named = [at for at, each in enumerate(headings) if fold(each) in NAME_WORDS] or unknown
        if not named:
            raise BadFile(
                [
                    self.source.node(header, headings[0]).problem(
                        M("no column has the creatures' names"), M('head one with "name"')
                    )
                ]
            )
        for line in self.source.lines:
            if line.number > header.number and line.cells and line.cells != headings and line.part != "title":
                self._add(creatures, header, line, named[0])
        if not creatures and not self.problems:
            self.problems.append(
                self.source.node(header, headings[0]).problem(M("there are no creatures below these headings"))
            )
        reader = SheetReader(self.ruleset, self.problems)
        reader.creatures(Yaml({"creatures": Yaml(creatures, self.source.file, 0, 0)}, self.source.file, 0, 0))
        return {
            name: {
                key: [each.text for each in node.value] if isinstance(node.value, list) else node.text
                for key, node in creature.mapping.items()
            }
            for name, creature in creatures.items()
        }, reader.finish()

    def _add(self, creatures: dict[str, Yaml], header: Line, line: Line, name_at: int) -> None:
        source, name = self.source, "".join(line.cells[name_at : name_at + 1])
        key, values = source.node(line, name or next(filter(None, line.cells))), dict[str, Yaml]()
        if not name:
            self.problems.append(key.problem(M("this creature has no name")))
        elif first := next((each for known, each in creatures.items() if fold(known) == fold(name)), None):
            self.problems.append(
                key.problem(
                    M('"{name}" is already given on line {line}', name=name, line=first.line + 1),
                    M("keep one of the two, or rename one"),
                )
            )
        for at, cell in enumerate(line.cells):
            if at == name_at or cell in EMPTY:
                continue
            node, heading = source.node(line, cell), "".join(header.cells[at : at + 1])
            if not heading:
                self.problems.append(
                    node.problem(
                        M("this cell has no heading above it"),
                        M("give its column one, or put the text that was split in quotes"),
                    )
                )
                continue
            node.key, field = source.node(header, heading), self.fields.get(self._field(heading) or "")
            if heading in values:
                self.problems.append(node.key.problem(M('"{name}" is given twice', name=heading)))
            if (
                fold(heading) in HAS
                or (field and field.type.kind in ("list", "series") and re.search("[,;]", cell))
                or (field and field.type.kind == "list")
            ):
                node.value = [source.node(line, each.strip()) for each in re.split("[,;]", cell) if each.strip()]
            values[heading] = node
        creatures[name] = Yaml(values, source.file, line.number, key.column)
        creatures[name].key = key

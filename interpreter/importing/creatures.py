"""Turns a spreadsheet whose headings are a game's fields into the YAML of creatures."""

import re
from typing import Any

from ..files.yaml_tree import Yaml
from ..messages import BadFile, M, Problem, fold, nearest
from ..ruleset.model import Ruleset
from ..ruleset.sheets import COUNT, HAS, LIKE, SheetReader, settable
from ..ruleset.words import Glossary
from . import headings
from .numbers import NAMED_DIE
from .source import CellLine, SourceFile

PATH = "sheets.creature.fields"
MOST_OFFERED = 14


class CreatureImport:
    def __init__(self, source: SourceFile, ruleset: Ruleset) -> None:
        self.source, self.ruleset, self.glossary = source, ruleset, Glossary(ruleset.words)
        self.fields = settable(ruleset, "creature") if "creature" in ruleset.sheets else {}
        self.headers = [*filter(self._is_header, source.lines)]
        """Empty if this is no spreadsheet of creatures."""
        self.problems: list[Problem] = []
        self.found: dict[str, Yaml] = {}

    def _field(self, heading: str) -> str | None:
        return self.glossary.find(heading, self.fields, PATH)

    def _is_known(self, heading: str) -> bool:
        return bool(self._field(heading)) or fold(heading) in (*COUNT, *HAS, *LIKE)

    def _is_header(self, line: CellLine) -> bool:
        if len(line.cells) < 2 or NAMED_DIE.fullmatch(line.cells[0]) or any(each[:1].isdigit() for each in line.cells):
            return False
        return sum(self._is_known(cell) or fold(cell) in headings.CREATURE for cell in line.cells) > 1

    def creatures(self) -> tuple[dict[str, Any], list[Problem]]:
        """With the warnings."""
        lines, file = self.source.lines, self.source.file
        starts = [lines.index(each) for each in self.headers]
        for header, start, end in zip(self.headers, starts, [*starts[1:], len(lines)], strict=True):
            self._table(header, [line for line in lines[start + 1 : end] if line.cells and line.part != "title"])
        if not self.found:
            raise BadFile([self._at(self.headers[0]).problem(M("there are no creatures below these headings"))])
        reader = SheetReader(self.ruleset, self.problems)
        reader.creatures(Yaml({"creatures": Yaml(self.found, file, 0, 0)}, file, 0, 0))
        return {name: _as_written(node) for name, node in self.found.items()}, reader.finish()

    def _at(self, line: CellLine, cell: str = "") -> Yaml:
        return self.source.node(line, cell or next(filter(None, line.cells)))

    def _table(self, header: CellLine, rows: list[CellLine]) -> None:
        others = [
            at for at, each in enumerate(header.cells) if not self._is_known(each) and any(row.cell(at) for row in rows)
        ]
        named = [at for at, each in enumerate(header.cells) if fold(each) in headings.CREATURE] or others
        if not named:
            raise BadFile(
                [self._at(header).problem(M("no column has the creatures' names"), M('head one with "name"'))]
            )
        left_out = [
            at for at in others if at != named[0] and header.cell(at) and not self._is_misspelt(header.cell(at))
        ]
        for at in left_out:
            usual = [self.glossary.text(name, f"{PATH}.{name}") for name in self.fields][:MOST_OFFERED]
            message = M('the game has no field "{name}", so this column was left out', name=header.cell(at))
            hint = M("its first fields are: {names}", names=usual)
            self.problems.append(self._at(header, header.cell(at)).problem(message, hint, "warning"))
        for row in rows:
            cells = {at: cell for at, cell in enumerate(row.cells) if at not in (named[0], *left_out)}
            self._add(header, row, row.cell(named[0]), cells)

    def _is_misspelt(self, heading: str) -> bool:
        return bool(nearest(heading, [*self.fields, *self.glossary.aliases(self.fields, PATH)], 0.85))

    def _add(self, header: CellLine, row: CellLine, name: str, cells: dict[int, str]) -> None:
        key, values = self._at(row, name), dict[str, Yaml]()
        if not name:
            self.problems.append(key.problem(M("this creature has no name")))
        elif first := next((each for known, each in self.found.items() if fold(known) == fold(name)), None):
            message = M('"{name}" is already given on line {line}', name=name, line=first.line + 1)
            self.problems.append(key.problem(message, M("keep one of the two, or rename one")))
        for heading, cell in ((header.cell(at), cell) for at, cell in cells.items() if cell not in headings.EMPTY):
            node = self._at(row, cell)
            if not heading:
                hint = M("give its column one, or put the text that was split in quotes")
                self.problems.append(node.problem(M("this cell has no heading above it"), hint))
                continue
            node.key, field = self._at(header, heading), self.fields.get(self._field(heading) or "")
            if heading in values:
                self.problems.append(node.key.problem(M('"{name}" is given twice', name=heading)))
            kind = "list" if fold(heading) in HAS else field and field.type.kind
            if kind == "list" or (kind == "series" and re.search("[,;]", cell)):
                node.value = [self._at(row, each.strip()) for each in re.split("[,;]", cell) if each.strip()]
            values[heading] = node
        self.found[name] = Yaml(values, self.source.file, row.number, key.column)
        self.found[name].key = key


def _as_written(creature: Yaml) -> dict[str, Any]:
    return {key: node.text or [each.text for each in node.items] for key, node in creature.mapping.items()}

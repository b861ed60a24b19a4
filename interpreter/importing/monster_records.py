"""Turns another program's JSON records, such as Foundry's, into the YAML of creatures. The game says where things are.

A folder has hundreds of them, so a figure that cannot be taken stops nothing. It is named in a warning.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..files.text import read_text
from ..files.yaml_tree import File
from ..files.yaml_writer import Data
from ..messages import BadFile, Error, M, Problem, Wording, fold
from ..ruleset.check.sheets import read_field, settable
from ..ruleset.model.records import Input, RecordField, RecordShape, Ruleset
from ..ruleset.names.glossary import Glossary
from .figures import first_figure, free_name
from .foundry import ENRICHER
from .json_files import json_documents

ENDINGS = (".json", ".db")
EXPORT_AGAIN = M("export it again, or take it out of the folder")


class Record(NamedTuple):
    """One record, and the file that it is in."""

    data: Data
    file: File


def records_in(path: str) -> list[Record]:
    """Return the records of a file, or of all the JSON files in a folder and below it."""
    paths = [Path(path)]
    if os.path.isdir(path):
        paths = sorted(found for found in Path(path).rglob("*") if found.suffix.lower() in ENDINGS and found.is_file())
    records = []
    for found in map(str, paths):
        file = File(found, read_text(found, found))
        for document in json_documents(file, EXPORT_AGAIN):
            records += [Record(data, file) for data in (document if isinstance(document, list) else [document])]
    return records


def _at(record: Data, path: str) -> Data:
    """Return what is at a dotted path in a record, or None."""
    for key in path.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def _text_at(record: Data, path: str) -> str:
    """Return the single value at a path, on one line and without markup, or "" if there is none."""
    value = _at(record, path)
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return ""
    if re.search(r"</\w+>", value):
        from bs4 import BeautifulSoup

        value = BeautifulSoup(re.sub(r"</(p|li|td|th|h\d)>", r" \g<0>", value), "html.parser").get_text()
    return " ".join(ENRICHER.sub(lambda link: link[3] or link[2], value).split())


def fits(record: Data, shape: RecordShape) -> bool:
    """Return whether a record is one of those that a shape describes."""
    return bool(_text_at(record, shape.name)) and all(_text_at(record, at) == mark for at, mark in shape.only.items())


class RecordImport:
    """Reads the creatures of some records, and gathers a warning for each figure that is not taken whole."""

    def __init__(self, ruleset: Ruleset, shape: RecordShape) -> None:
        self.ruleset = ruleset
        self.shape = shape
        self.glossary = Glossary(ruleset.words)
        self.warnings: list[Problem] = []

    def creatures(self, records: Sequence[Record], path: str) -> dict[str, Data]:
        """Return the fields of each creature by its name, as they are to be written."""
        creatures: dict[str, Data] = {}
        for record in records:
            if fits(record.data, self.shape):
                name = self._free_name(record, _text_at(record.data, self.shape.name), creatures)
                creatures[name] = self._fields(record, "creature", self.shape, name) | self._items(record, name)
        if not creatures:
            marks = [f"{at}: {mark}" for at, mark in self.shape.only.items()]
            hint = M("the game takes JSON records that have a name, and {marks}", marks=marks) if marks else None
            raise BadFile.whole(path, M("there are no monsters here"), hint)
        return creatures

    def _free_name(self, record: Record, name: str, taken: dict[str, Data]) -> str:
        free = free_name(name, taken)
        if free != name:
            self._warn(record, "name", M('there is already a "{name}", so this is "{other}"', name=name, other=free))
        return free

    def _items(self, owner: Record, whose: str) -> dict[str, Data]:
        """Return the creature's list of items under its field, or nothing if it has none."""
        importing = self.ruleset.importing
        shape = importing.item
        if shape is None or not importing.items_go_to:
            return {}
        items: dict[str, Data] = {}
        for record in self._item_records(owner, shape, whose):
            name = self._free_name(record, _text_at(record.data, shape.name), items)
            items[name] = {**importing.items_start_with, **self._fields(record, "item", shape, f"{whose}, {name}")}
        if not items:
            self._warn(owner, shape.each, M("{name}: the record has no {field}", name=whose, field=shape.each))
        return {importing.items_go_to: items} if items else {}

    def _item_records(self, owner: Record, shape: RecordShape, whose: str) -> Iterator[Record]:
        listed = _at(owner.data, shape.each)
        for data in listed if isinstance(listed, list) else ():
            if fits(data, shape):
                yield Record(data, owner.file)
            else:
                what = _text_at(data, "name") or shape.each
                self._warn(owner, shape.each, M('{name}: "{text}" was left out', name=whose, text=what))

    def _fields(self, record: Record, sheet: str, shape: RecordShape, whose: str) -> dict[str, str]:
        fields = settable(self.ruleset, sheet)
        values = {name: self._figure(record, fields[name], place, whose) for name, place in shape.fields.items()}
        return {name: value for name, value in values.items() if value}

    def _figure(self, record: Record, field: Input, place: RecordField, whose: str) -> str:
        """Return what is to be written for a field, or "" if nothing is."""
        path = next((path for path in place.paths if _text_at(record.data, path)), place.paths[0])
        text = _text_at(record.data, path)
        about: dict[str, Wording] = {"name": whose, "field": self.glossary.text(field.name), "text": text}
        if not text:
            if place.is_expected:
                self._warn(record, path, M("{name}: the record has no {field}", **about))
            return ""
        if place.true_for:
            return "true" if fold(text) in map(fold, place.true_for) else ""
        value, more = first_figure(text, field, self.ruleset.importing)
        try:
            is_false = read_field(value, field, self.glossary) is False
        except Error:
            self._warn(record, path, M('{name}: {field} is "{text}", which was left out', **about))
            return ""
        if more:
            self._warn(record, path, M('{name}: {field} is "{text}", and {value} was taken', **about, value=value))
        return "" if is_false and field.default is False else value  # A flag that is false anyway is left out.

    def _warn(self, record: Record, path: str, message: M) -> None:
        """Add a warning that points at the first line of the record's file that has the last key of a path."""
        key = f'"{path.rpartition(".")[2]}"'
        number = next((number for number, line in enumerate(record.file.lines) if key in line), 0)
        position = record.file.position(number, max(0, record.file.lines[number].find(key)))
        self.warnings.append(Problem(position, message, severity="warning"))

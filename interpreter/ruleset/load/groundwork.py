"""Keeps in the cache the work on a game's own files that no house rule changes, for the first command after an edit.

That is each file's YAML tree, the syntax of the formulas, and the schema's verdict on each part. The modules that do
this work remember it by the text that it was done on, so none of it can be out of date. Here it is only carried from
one process to the next. The merged rules are always checked whole.
"""

import json
from typing import NamedTuple

from ...expressions.parser import known_syntax
from ...expressions.syntax import Syntax
from ...files.schema_check import known_verdicts
from ...files.yaml_reader import KnownFile, known_files
from ...files.yaml_tree import texts_in
from . import cache


class Groundwork(NamedTuple):
    """A game's part of `known_files` and `known_syntax`, with all the `known_verdicts` that there were."""

    files: dict[str, KnownFile]
    syntax: dict[str, Syntax]
    verdicts: dict[str, bool]


def recall(path: str) -> None:
    """Make known the work that was kept for a file. There is some only if the file is a game's own."""
    if kept := _kept_for(path):
        known_files.update(kept.files)
        known_syntax.update(kept.syntax)
        known_verdicts.update(kept.verdicts)


def keep(path: str, texts: list[str]) -> None:
    """Store the work on the texts of a game that has just been checked, unless it is stored already."""
    files = {text: known for text in texts if (known := known_files.get(text))}
    kept = _kept_for(path)
    if not files or (kept and files.keys() <= kept.files.keys()):
        return
    values = {value for file in files.values() for value in texts_in(file.root)}
    syntax = {value: tree for value in values if (tree := known_syntax.get(value))}
    verdicts = known_verdicts.copy()  # Another thread may be adding to them.
    cache.write_entry(_key(path), lambda: [json.dumps(files), cache.line_of(syntax), json.dumps(verdicts)])


def _key(path: str) -> str:
    return f"groundwork\0{path}"


def _kept_for(path: str) -> Groundwork | None:
    return cache.read_entry(_key(path), _groundwork_in)


def _groundwork_in(lines: list[bytes]) -> Groundwork:
    files, syntax, verdicts = lines
    known = {text: KnownFile(*fields) for text, fields in json.loads(files).items()}
    return Groundwork(known, cache.decode(syntax), json.loads(verdicts))

"""The command `import`, for random tables and creatures."""

import os
import sys
from typing import Any, NamedTuple

from ..api.campaign_files import check_is_not_missed, update_campaigns_near
from ..files.text import read_bytes, text_from
from ..files.writing import replace_file
from ..importing.creatures import CreatureImport
from ..importing.destination import Destination
from ..importing.forms import read_source
from ..importing.monster_records import ENDINGS, RecordImport, fits, records_in
from ..importing.tables import TableImport
from ..messages import BadCall, BadFile, M, Plural, Problem, check_text, say
from ..ruleset.load import loader
from ..ruleset.model.records import Ruleset
from .options import JSON, OUTPUT, Option, command
from .terminal import Terminal

MOST_NAMED = 40
OFFICE_FILES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")
"""The first bytes of a zipped office file, an older one, and a PDF."""


class Imported(NamedTuple):
    """What was read: the names of the entries, what there is to say of them, and the file's text with them."""

    names: list[str]
    notes: list[M]
    text: str


@command(
    "import",
    M("FILE|FOLDER [--name NAME] [--into FILE.yaml]"),
    M("Bring in a random table; or monsters, from a spreadsheet, stat blocks or Foundry."),
    Option("--name", M("The table's name; of several, the one to take."), "NAME"),
    Option("--into", M("Add to this file, or start it, in place of printing."), "FILE.yaml"),
    Option("--roll-dice", M("Mark the dice in mid-text to be rolled.")),
    Option("--ruleset", M("The game whose fields the headings are, or that the table is for."), "RULESET"),
    Option("--force", M("Take a creature's numbers though the game doubts them.")),
    OUTPUT,
    JSON,
)
def import_command(
    terminal: Terminal,
    words: list[str],
    name: str | None,
    into: str | None,
    roll_dice: bool,
    ruleset: str | None,
    force: bool,
) -> None:
    (path,) = import_command.positional(words, 1, 1)
    check_text([path, name or "", into or "", ruleset or ""])
    game = loader.load(ruleset, cached=True) if ruleset else None
    destination = Destination(into or "", ruleset or "")
    imported = _monster_records(terminal, path, game, destination)
    if imported is None:
        written = _text_of(path)
        sheets = CreatureImport(read_source(path, written), game, force) if game and not name else None
        if sheets and (sheets.headers or sheets.blocks):
            imported = _creatures(terminal, *sheets.creatures(), destination)
            imported.notes.extend(sheets.source.notes)
        else:
            tables = TableImport(read_source(path, written, is_for_tables=True), roll_dice)
            entries = tables.tables(name)
            imported = Imported(list(entries), tables.notes, destination.with_tables(entries))
    names, notes, text = imported
    if into:
        check_is_not_missed(into)
        replace_file(into, text)
        update_campaigns_near(into)
        listed = [*names[:MOST_NAMED], "…"] if len(names) > MOST_NAMED else names
        notes.append(M("Added to {file}: {names}.", file=into, names=listed))
    _report(terminal, names, notes, text, is_written=bool(into))


def _text_of(file: str) -> str:
    data = read_bytes(file, file)
    if data.startswith(OFFICE_FILES):
        hint = M("save it as CSV, or paste it into a text file")
        raise BadFile.whole(file, M("this kind of file cannot be read"), hint)
    return text_from(data)


def _monster_records(terminal: Terminal, path: str, game: Ruleset | None, destination: Destination) -> Imported | None:
    """Import a folder of records, or a file of them. Return None if the path is a file of anything else."""
    shape = game.importing.creature if game else None
    is_folder = os.path.isdir(path)
    if game is None or shape is None:
        if is_folder:
            hint = M("give as --ruleset a game that has importing:, such as old-dragon; or name one file")
            raise BadFile.whole(path, M("a folder is read only as a game's records of monsters"), hint)
        return None
    records = records_in(path) if is_folder or path.lower().endswith(ENDINGS) else []
    others = sum(not fits(record.data, shape) for record in records)
    if not is_folder and others == len(records):
        return None
    reader = RecordImport(game, shape)
    imported = _creatures(terminal, reader.creatures(records, path), reader.warnings, destination)
    if others:
        imported.notes.append(Plural("{count} record is no monster.", "{count} records are no monsters.", others))
    return imported


def _creatures(
    terminal: Terminal, entries: dict[str, Any], warnings: list[Problem], destination: Destination
) -> Imported:
    terminal.warn(warnings)
    notes: list[M] = [Plural("Read {count} creature.", "Read {count} creatures.", len(entries))]
    text = destination.with_creatures(entries)
    if not destination.sections:
        notes.append(M("They are foes. For characters, change that to side: party in the file."))
    return Imported(list(entries), notes, text)


def _report(terminal: Terminal, names: list[str], notes: list[M], text: str, is_written: bool) -> None:
    """Print what was imported. Unless the YAML `text` is written to a file, it is printed, and notes go to stderr."""
    said = [say(note, terminal.lang) for note in notes]
    if terminal.wants_json:
        terminal.report(lambda: {"names": names, "notes": said, "yaml": text}, str)
        return
    if is_written:
        terminal.print("\n".join(said))
        return
    encoding = sys.stdout.encoding or "utf-8"
    if text.encode(encoding, "ignore").decode(encoding) != text:
        raise BadCall(M("this terminal would lose some of the letters"), M("write to a file, with --into FILE.yaml"))
    terminal.print("\n".join(said), sys.stderr)
    terminal.print(text.rstrip("\n"))

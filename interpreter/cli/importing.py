"""The command `import`, for random tables and spreadsheets of creatures."""

import sys

from ..api.campaign_files import check_is_not_missed, update_campaigns_near
from ..files.text import read_bytes, text_from
from ..files.writing import replace_file
from ..importing.creatures import CreatureImport
from ..importing.destination import Destination
from ..importing.forms import read_source
from ..importing.tables import TableImport
from ..messages import BadCall, BadFile, M, Plural, check_text, say
from ..ruleset.load import loader
from .options import JSON, OUTPUT, Option, command
from .terminal import Terminal

OFFICE_FILES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")
"""The first bytes of a zipped office file, an older one, and a PDF."""


@command(
    "import",
    M("FILE [--name NAME] [--into FILE.yaml]"),
    M("Bring in a random table, or a spreadsheet of creatures."),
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
    (file,) = import_command.positional(words, 1, 1)
    check_text([file, name or "", into or "", ruleset or ""])
    data = read_bytes(file, file)
    if data.startswith(OFFICE_FILES):
        hint = M("save it as CSV, or paste it into a text file")
        raise BadFile.whole(file, M("this kind of file cannot be read"), hint)
    source = read_source(file, text_from(data))
    destination = Destination(into or "", ruleset or "")
    sheets = CreatureImport(source, loader.load(ruleset, cached=True), force) if ruleset else None
    if sheets and sheets.headers:
        entries, warnings = sheets.creatures()
        terminal.warn(warnings)
        notes: list[M] = [Plural("Read {count} creature.", "Read {count} creatures.", len(entries))]
        text = destination.with_creatures(entries)
        if not destination.sections:
            notes.append(M("They are foes. For characters, change that to side: party in the file."))
    else:
        tables = TableImport(source, roll_dice)
        entries = tables.tables(name)
        notes = tables.notes
        text = destination.with_tables(entries)
    names = list(entries)
    if into:
        check_is_not_missed(into)
        replace_file(into, text)
        update_campaigns_near(into)
        notes.append(M("Added to {file}: {names}.", file=into, names=names))
    _report(terminal, names, notes, text, is_written=bool(into))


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

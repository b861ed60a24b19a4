"""The command `import`, for random tables and spreadsheets of creatures."""

import os
import sys
from typing import Any

from ..files.locations import ENDINGS, data_folder, reference_from
from ..files.text import decode, normalise, read_bytes, text_from
from ..files.yaml_reader import Reader
from ..files.yaml_writer import block, replace_file, with_entries
from ..importing.creatures import CreatureImport
from ..importing.forms import read_source
from ..importing.tables import TableImport
from ..messages import BadCall, BadFile, M, Plural, Wording, check_text, fold, say
from ..ruleset import loader
from .parts import JSON, Option, command
from .terminal import Terminal


@command(
    "import",
    M("FILE [--name NAME] [--into FILE.yaml]"),
    M("Bring in a random table, or a spreadsheet of creatures."),
    Option("--name", M("The table's name; of several, the one to take."), "NAME"),
    Option("--into", M("Add to this file, or start it, in place of printing."), "FILE.yaml"),
    Option("--roll-dice", M("Mark the dice in mid-text to be rolled.")),
    Option("--ruleset", M("The game whose fields the headings are, or that the table is for."), "RULESET"),
    JSON,
)
def import_command(
    terminal: Terminal, words: list[str], name: str | None, into: str | None, roll_dice: bool, ruleset: str | None
) -> None:
    (file,) = import_command.positional(words, 1, 1)
    check_text([file, name or "", into or "", ruleset or ""])
    if (data := read_bytes(file, file)).startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise BadFile.whole(
            file, M("this kind of file cannot be read"), M("save it as CSV, or paste it into a text file")
        )
    source, before = read_source(file, text_from(data, file)), _text_of(into) if into else ""
    keys = Reader().read(into or "", normalise(before)).mapping
    game = ruleset and reference_from(ruleset, into or "")
    sheets = CreatureImport(source, loader.load(ruleset, cached=True)) if ruleset else None
    notes: list[Wording]
    start: dict[str, Any] = {"format": "1"}
    if sheets and sheets.headers:
        entries, warnings = sheets.creatures()
        terminal.warn(warnings)
        section, start["ruleset"] = "creatures", game
        notes = [Plural("Read {count} creature.", "Read {count} creatures.", len(entries))]
    else:
        tables = TableImport(source, roll_dice)
        section, entries, notes = "tables", tables.tables(name), [*tables.notes]
        start |= {"extends": game} if game else {"name": next(iter(entries))}
    if keys and (section == "creatures") != ("creatures" in keys or "side" in keys):
        raise BadFile.whole(
            into or "",
            M("creatures go into a file of sheets, and tables into a game or a house rule"),
            M("name another file") if ruleset else M("for a spreadsheet of creatures, give --ruleset"),
        )
    names = list(entries)
    if section == "tables" and "extends" in (keys or start):
        section, entries = "add", {f"tables.{own}": table for own, table in entries.items()}
    for taken in keys[section].mapping.values() if section in keys else ():
        if fold(taken.key.text) in map(fold, entries):
            hint = M("rename it") if section == "creatures" else M("choose another name, with --name")
            raise BadFile([taken.key.problem(M('there is already a "{name}"', name=taken.key.text), hint)])
    text = (
        with_entries(into or "", before, section, entries)
        if keys
        else before + "\n".join([*block(start | {section: entries}), ""])
    )
    if section != "creatures":
        _check(text, into or "imported.yaml")
    if into:
        replace_file(into, text)
        notes.append(M("Added to {file}: {names}.", file=into, names=names))
    said = [say(each, terminal.lang) for each in notes]
    if terminal.wants_json:
        terminal.report(lambda: {"names": names, "notes": said, "yaml": text}, str)
        return
    if not into and text.encode(encoding := sys.stdout.encoding or "utf-8", "ignore").decode(encoding) != text:
        raise BadCall(M("this terminal would lose some of the letters"), M("write to a file, with --into FILE.yaml"))
    terminal.print("\n".join(said), sys.stdout if into else sys.stderr)
    if not into:
        terminal.print(text.rstrip("\n"))


def _text_of(path: str) -> str:
    """Empty for a file that is yet to be written."""
    if not path.lower().endswith(ENDINGS):
        raise BadCall(M("a rule file's name ends in .yaml"), M('did you mean "{name}"?', name=path + ".yaml"))
    if os.path.dirname(os.path.realpath(path)) == os.path.realpath(data_folder("rulesets")):
        raise BadCall(
            M("a bundled game is never written"), M("name a file of your own, and give the game as --ruleset")
        )
    return decode(read_bytes(path, path), path) if os.path.exists(path) else ""


def _check(text: str, path: str) -> None:
    try:
        loader.draft(path, text)
    except BadFile as error:
        hint = M("mend that, or choose another name with --name; nothing was written")
        raise BadFile([error.problems[0]._replace(hint=hint), *error.problems[1:]]) from None

"""The commands on a campaign's file as a whole, which `rules campaign` and the prompt of `rules play` share."""

import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..messages import BadCall, BadFile, M, fold, say
from .terminal import Terminal

if TYPE_CHECKING:
    from ..api.campaign_files import CampaignFile, SoundBackup


class FileCommand(NamedTuple):
    """A command's name in Portuguese, its help, and the function that takes its words."""

    portuguese: str
    usage: str
    about: M
    run: Callable[[Terminal, "CampaignFile", list[str]], None]


def _expect_at_most(most: int, words: list[str]) -> None:
    if len(words) > most:
        raise BadCall(M('it is not clear what "{word}" is for', word=words[most]))


def _tell(terminal: Terminal, sentences: list[M]) -> None:
    said = [say(sentence, terminal.lang) for sentence in sentences]
    terminal.report(lambda: {"notes": said}, lambda: "\n".join(said), bold=False)


def export(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    """Print the whole campaign as YAML."""
    _expect_at_most(0, words)
    lines, warnings = file.export()
    for warning in warnings:
        terminal.print(warning, sys.stderr)
    if terminal.wants_json:
        terminal.report(lambda: {"yaml": "\n".join(lines) + "\n"}, str)
    else:
        sys.stdout.writelines(line + "\n" for line in lines)


def list_backups(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    _expect_at_most(0, words)
    backups = file.sound_backups()
    lines = [say(M("Backups are kept in {folder}", folder=file.backups_folder), terminal.lang)]
    for number, backup in enumerate(backups, 1):
        lines.append(f"  {number}  {say(backup.description, terminal.lang)}")
    if not backups:
        lines.append(say(M("There is none yet."), terminal.lang))
    listed = [
        {"path": sound.backup.path, "made": sound.backup.made.isoformat(), "commands": sound.commands}
        for sound in backups
    ]
    terminal.report(lambda: {"folder": file.backups_folder, "backups": listed}, lambda: "\n".join(lines), bold=False)


def restore_backup(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    """Go back to the backup whose number is given, or else to the latest that no earlier restore set aside."""
    _expect_at_most(1, words)
    numbered = {str(number): backup for number, backup in enumerate(file.sound_backups(), 1)}
    if not numbered:
        raise BadCall(M("there is no sound backup in {folder}", folder=file.backups_folder))
    latest = next((number for number, sound in numbered.items() if not sound.backup.was_replaced), "1")
    number = words[0] if words else latest
    if number not in numbered:
        raise BadCall(M('there is no backup "{name}"', name=number), M("choose from: {names}", names=list(numbered)))
    _go_back(terminal, file, numbered[number])


def _go_back(terminal: Terminal, file: "CampaignFile", backup: "SoundBackup") -> None:
    _tell(terminal, file.restore(backup))


def repair(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    _expect_at_most(0, words)
    _tell(terminal, file.repair())


def write_rules(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    """Write out the rule files that are gone: only those beside the campaign, unless `--force` is given."""
    others = [word for word in words if fold(word) not in (fold("--force"), fold("--forçar"))]
    _expect_at_most(0, others)
    is_forced = bool(words)
    _tell(terminal, file.write_rules(lambda path: is_forced or file.is_beside(path)))


FILE_COMMANDS = {
    "export": FileCommand("exportar", "", M("Print the whole campaign, log included, as YAML."), export),
    "backups": FileCommand("cópias", "", M("List the backups, and say where they are kept."), list_backups),
    "restore-backup": FileCommand(
        "restaurar-cópia", "[N]", M("Go back to the latest backup, or to the Nth of the list."), restore_backup
    ),
    "repair-file": FileCommand("reparar-arquivo", "", M("Keep all that can be read of a damaged campaign."), repair),
    "write-rules": FileCommand("gravar-regras", "", M("Write out again the rule files that are gone."), write_rules),
}


def file_command(word: str) -> FileCommand | None:
    """Return the command that a word spells in full, in either language."""
    for name, command in FILE_COMMANDS.items():
        if fold(word) in (fold(name), fold(command.portuguese)):
            return command
    return None


def file_command_starting(word: str) -> str | None:
    """Return the spelling of the command whose first word this is, as `restore` is of `restore-backup`."""
    for name, command in FILE_COMMANDS.items():
        for spelling in (name, command.portuguese):
            if fold(spelling).startswith(fold(word) + "_"):
                return spelling
    return None


def export_beside(terminal: Terminal, file: "CampaignFile", words: list[str]) -> None:
    """Export to a file, since a prompt has nowhere else to send it. Unless it is named, it is beside the campaign."""
    from .output import written_to

    named = [word for word in words if word != "--output"]
    _expect_at_most(1, named)
    _expect_at_most(0, [word for word in named if word.startswith("-")])
    # An earlier export may have what this one lacks, so nothing is overwritten.
    target = named[0] if named else _free_name_like(file.export_name)
    if os.path.lexists(target):
        raise BadFile.whole(target, M("the file is already there, and was left as it is"), M("choose another name"))
    with written_to(target, [file.path], is_csv=False, terminal=terminal):
        export(Terminal(terminal.lang, wants_json=False), file, [])


def _free_name_like(path: str) -> str:
    """Return a path if it is free, or else the first that is of NAME-2, NAME-3 and so on."""
    stem, ending = os.path.splitext(path)
    number = 1
    while os.path.lexists(path):
        number += 1
        path = f"{stem}-{number}{ending}"
    return path


def offer_recovery(terminal: Terminal, file: "CampaignFile") -> bool:
    """Ask what to do about a damaged campaign and do it. Return False if the referee would rather leave."""
    choices: list[tuple[M, Callable[[], None]]] = [
        (M("Repair it, keeping all that can be read"), lambda: repair(terminal, file, [])),
        (M("Export all that can be read"), lambda: export_beside(terminal, file, [])),
    ]
    for backup in file.sound_backups():
        label = M("Go back to {backup}", backup=backup.description)
        choices.append((label, partial(_go_back, terminal, file, backup)))
    terminal.print(M("Backups are kept in {folder}", folder=file.backups_folder))
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
    for number, (label, _) in numbered.items():
        terminal.print(f"  {number}  {say(label, terminal.lang)}")
    try:
        answer = input(say(M("Type a number, or just Enter to leave:"), terminal.lang) + " ").strip()
    except EOFError:
        return False
    if answer in numbered:
        _, recover = numbered[answer]
        recover()
    return bool(answer)

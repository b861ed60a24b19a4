"""The prompt of `rules play`."""

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, BinaryIO

from ..api.campaign_files import CampaignFile
from ..api.gateway import WATCHER, CampaignView, Damaged, Gateway
from ..campaign.prompt.lines import split
from ..files.text import text_from
from ..messages import BadCall, Error, M, fold
from ..report.results.play import PlayWriter
from .campaign_files import FILE_COMMANDS, export_beside, file_command, file_command_starting, offer_recovery
from .terminal import Terminal, show_progress

LEAVING = ("quit", "exit", "sair")
HISTORY = 500


class Prompt:
    """Plays the lines that are typed, or piped, for one campaign."""

    def __init__(self, path: str, terminal: Terminal) -> None:
        self.file = CampaignFile(path)
        self.terminal = terminal
        WATCHER.set(show_progress)

    @cached_property
    def campaign(self) -> Gateway:
        return Gateway(self.file.path, cache=True)

    def answer(self, line: str) -> int:
        """Play one line, print what came of it, and return the exit status."""
        terminal = self.terminal
        try:
            words = split(line)
            if not (self._run_on_the_file(words) or self._explain_a_file_command(words)):
                reply = self.campaign.run(line)
                terminal.report(lambda: reply.json(terminal.lang), lambda: reply.text(terminal.lang))
        except Error as error:
            return terminal.fail(error)
        return 0

    def _run_on_the_file(self, words: list[str]) -> bool:
        """Run a command on the whole file, and return whether the words were one. A game's action comes first."""
        first = words[0] if words else ""
        command, meant = file_command(first), file_command_starting(first)
        if not (command or meant):
            return False
        if self.campaign.view().starts_a_command(first):
            return False
        if command is None:
            raise BadCall(M('there is no command "{name}"', name=first), M('did you mean "{name}"?', name=meant))
        run = export_beside if command is FILE_COMMANDS["export"] else command.run
        run(self.terminal, self.file, words[1:])
        return True

    def _explain_a_file_command(self, words: list[str]) -> bool:
        command = file_command(words[1]) if len(words) == 2 and fold(words[0]) in ("help", "ajuda") else None
        if command:
            self.terminal.print(command.about)
        return bool(command)

    def follow(self, lines: Iterable[str]) -> int:
        """Play lines, up to the first that fails: the later ones were written for another state."""
        self._look()
        for number, line in enumerate(map(str.strip, lines), 1):
            if fold(line) in LEAVING:
                break
            if line and not line.startswith("#"):
                if not self.terminal.wants_json:
                    self.terminal.print(f"> {line}")
                if status := self.answer(line):
                    self.terminal.print(M("Stopped at line {line}.", line=number), sys.stderr)
                    return status
        return 0

    def converse(self) -> int:
        """Ask for lines until the referee leaves, and return the exit status."""
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import Completer, Completion
        from prompt_toolkit.history import InMemoryHistory

        prompt = self

        class Offers(Completer):
            def get_completions(self, document: Any, complete_event: Any) -> Iterator[Completion]:
                *before, last = (document.text_before_cursor).split(" ")
                for offer in offers(prompt.seen, split(" ".join(before)), last, prompt.terminal.lang):
                    yield Completion(offer, -len(last))

        if not self._is_playable():
            return Damaged.exit_status
        self.answer("status")
        self.terminal.print(
            M("`help` lists the commands, Tab completes, and `quit` leaves. Everything is saved as you go.")
        )
        self.terminal.print(M("`export` writes the campaign out, and `backups` lists its backups."))
        past = [entry["line"] for entry in self.campaign.run(["log", str(HISTORY)]).json()["entries"]]
        reader: PromptSession[str] = PromptSession(
            history=InMemoryHistory(past), completer=Offers(), complete_while_typing=False
        )
        while self._is_playable():
            try:
                line = reader.prompt(self._label()).strip()
                if fold(line) in LEAVING:
                    return 0
                if line:
                    self.answer(line)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return 0
        return Damaged.exit_status

    def _look(self) -> None:
        self.seen = self.campaign.view()

    def _is_playable(self) -> bool:
        """Look at the campaign. While it is damaged, offer the ways out, until the referee would rather leave."""
        while True:
            try:
                self._look()
                return True
            except Damaged as damage:
                self.terminal.fail(Error(damage.message))
            try:
                if not offer_recovery(self.terminal, self.file):
                    return False
            except Error as error:
                self.terminal.fail(error)

    def _label(self) -> str:
        turn = self.seen.board.turn
        return f"{PlayWriter(self.seen.ruleset, self.terminal.lang).position(turn)} > " if turn else "> "


def piped_lines(script: BinaryIO) -> Iterator[str]:
    """Yield the lines of a file, or those of a pipe as they come, since a program may be waiting for each reply."""
    for data in [script.read()] if script.seekable() else script:
        yield from text_from(data).removesuffix("\n").split("\n")


def offers(view: CampaignView, words: list[str], start: str, lang: str) -> list[str]:
    """Return what could finish the word that is being typed."""
    on_the_file = [command.portuguese if lang == "pt" else name for name, command in FILE_COMMANDS.items()]
    own = [] if words else [name for name in on_the_file if fold(name).startswith(fold(start))]
    return view.completions(words, start, lang) + own

"""Writes to the terminal, or to whatever stands in for one."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from ..messages import BadFile, Error, M, Position, Problem, Refused, Wording, printable, say

PLAIN = str.maketrans({"█": "#", "→": "->", "≥": ">=", "≤": "<=", "▶": ">", "−": "-"} | dict.fromkeys("▏▎▍▌▋▊▉", ""))


class Terminal:
    def __init__(self, lang: str, wants_json: bool) -> None:
        self.lang = lang
        self.wants_json = wants_json
        self._warned: set[Position] = set()

    def warn(self, problems: Iterable[Problem]) -> None:
        """Of each once, however often the rules are loaded."""
        for problem in problems:
            if problem.position not in self._warned:
                self._warned.add(problem.position)
                self.print(problem.text(self.lang), sys.stderr)

    def print(self, text: Wording, stream: TextIO | None = None, bold: bool = False) -> None:
        """With `bold`, the lines that start at the margin stand out."""
        stream, text = stream or sys.stdout, printable(say(text, self.lang))
        if stream is None:
            return
        if not _is_unicode(stream):
            text = re.sub(r"[^\x00-\x7f]", lambda char: _nearest_in(stream.encoding, char[0]), text.translate(PLAIN))
        if bold and stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            import click

            if sys.platform == "win32":
                import colorama

                colorama.just_fix_windows_console()
            colour = "red" if stream is sys.stderr else "cyan"
            click.echo(re.sub(r"(?m)^\S.*", lambda line: click.style(line[0], colour, bold=True), text), stream)
        else:
            stream.write(text + "\n")

    def report(self, as_json: Callable[[], Any], as_text: Callable[[], str], bold: bool = True) -> None:
        if self.wants_json:
            sys.stdout.write(json.dumps(as_json()) + "\n")
        else:
            self.print(as_text(), bold=bold)

    def complain(self, message: Wording) -> None:
        self.fail(Error(message))

    def fail(self, error: Error) -> int:
        """Tell of an error, and return the exit status."""
        if isinstance(error, Refused):
            self._refuse(error)
            return error.exit_status
        text = error.text(self.lang)
        self.print(
            text if isinstance(error, BadFile) else say(M("error"), self.lang) + f": {text}", sys.stderr, bold=True
        )
        return error.exit_status

    def _refuse(self, refusal: Refused) -> None:
        reason = say(refusal.message, self.lang)
        if refusal.remedies:
            text = M("REFUSED: {reason}\n  --force overrules this.", reason=reason)
        else:
            text = M("REFUSED: {reason}", reason=refusal.text(self.lang))
        self.report(
            lambda: {"outcome": "refused", "reason": reason, "code": refusal.code}, lambda: say(text, self.lang)
        )


def _nearest_in(encoding: str, char: str) -> str:
    """Return the letter itself if an encoding has it, or else the letter without its accent."""
    fitting = char.encode(encoding, "ignore") or unicodedata.normalize("NFKD", char).encode(encoding, "ignore")
    return fitting.decode(encoding) or {"·": "-", "×": "x"}.get(char, "?")


def _is_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf").lower().startswith("utf")


def show_progress(share: float | None, remark: str = "") -> None:
    """On one line of a terminal, which None clears."""
    if sys.stderr.isatty():
        line = "" if share is None else f"[{'#' * round(30 * share):30}] {remark or f'{share:.0%}'}"
        sys.stderr.write(f"\r{line:60}\r")
        sys.stderr.flush()

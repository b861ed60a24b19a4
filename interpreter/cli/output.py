"""`--output`, since PowerShell's `>` writes UTF-16, or garbles accents."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from ..files.locations import ENDINGS
from ..files.writing import blaming, drafted
from ..messages import BadCall, BadFile, M, check_text
from .terminal import Terminal

START_OF_EXPORT = b"# An arbitro campaign"
START_OF_CAMPAIGN = b"SQLite format 3"


@contextmanager
def written_to(path: str, words: Sequence[str], is_csv: bool, terminal: Terminal) -> Iterator[None]:
    """Send what a command prints to a file, which appears only if the command succeeds. `words` are its words."""
    check_text([path])
    if not path:
        raise BadCall(M("{option} needs a value", option="--output"))
    with blaming(path):
        if os.path.isfile(path) and _is_precious(path, words):
            raise BadFile.whole(path, M("the file is already there, and was left as it is"), M("choose another name"))
        encoding = "utf-8-sig" if is_csv else "utf-8"  # Excel takes a CSV for UTF-8 only with a byte-order mark.
        with drafted(path) as draft, open(draft, "w", encoding=encoding, newline="") as file, redirect_stdout(file):
            yield
    terminal.print(M("Wrote {file}.", file=path), sys.stderr)


def _is_precious(path: str, words: Sequence[str]) -> bool:
    """Return whether a file must not be overwritten: rules, sheets, a campaign, or whatever the command reads."""
    with open(path, "rb") as file:
        start = file.read(64)
    is_read = any(os.path.isfile(word) and os.path.samefile(word, path) for word in words)
    is_own_yaml = path.lower().endswith(ENDINGS) and not start.startswith(START_OF_EXPORT)
    return is_read or is_own_yaml or start.startswith(START_OF_CAMPAIGN)

"""`--output`, since PowerShell's `>` writes UTF-16, or garbles accents."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from ..files.locations import ENDINGS
from ..files.writing import blaming, drafted
from ..messages import BadCall, BadFile, M, check_text
from .terminal import Terminal

EXPORT, CAMPAIGN = b"# An arbitro campaign", b"SQLite format 3"


@contextmanager
def written_to(path: str, words: Sequence[str], is_csv: bool, terminal: Terminal) -> Iterator[None]:
    """Excel takes a CSV for UTF-8 only if it has a byte-order mark."""
    check_text([path])
    if not path:
        raise BadCall(M("{option} needs a value", option="--output"))
    with blaming(path):
        if os.path.isfile(path) and _is_precious(path, words):
            raise BadFile.whole(path, M("the file is already there, and was left as it is"), M("choose another name"))
        encoding = "utf-8-sig" if is_csv else "utf-8"
        with drafted(path) as draft, open(draft, "w", encoding=encoding, newline="") as file, redirect_stdout(file):
            yield
    terminal.print(M("Wrote {file}.", file=path), sys.stderr)


def _is_precious(path: str, words: Sequence[str]) -> bool:
    """Rules, sheets, a campaign, or whatever the command reads."""
    with open(path, "rb") as file:
        start = file.read(64)
    is_read = any(os.path.isfile(word) and os.path.samefile(word, path) for word in words)
    return is_read or start.startswith(CAMPAIGN) or (path.lower().endswith(ENDINGS) and not start.startswith(EXPORT))

"""Files that appear whole or not at all: each is written as a draft beside its place, which it then takes."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..messages import BadFile, M

DRAFT = re.compile(r"(?P<target>.+)\.[0-9a-f]{8}\.draft(-journal)?")
SECONDS_TO_ABANDON_A_DRAFT = 600
PAUSES_BETWEEN_RENAMES = (0.02, 0.05, 0.1, 0.3)


@contextmanager
def drafted(path: str, is_new: bool = False) -> Iterator[str]:
    """Yield an empty file beside `path`, which then takes its place. If it `is_new`, the name must be free.

    This avoids `tempfile`, which in a protected folder on Windows tries name after name, almost for ever.
    """
    real = os.path.realpath(path)
    remove_abandoned_drafts(os.path.dirname(real), rewritten=os.path.basename(real))
    draft = f"{real}.{os.urandom(4).hex()}.draft"
    leftovers = [draft]
    try:
        open(draft, "x").close()
        yield draft
        if is_new:
            open(path, "x").close()  # Claims the name, or raises FileExistsError.
            leftovers.append(path)
        with open(draft, "r+b") as written:  # Or a power cut could leave the name on an empty file.
            os.fsync(written.fileno())
        if os.path.exists(real):
            open(real, "r+b").close()  # A rename would get past a file's being read-only.
            os.chmod(draft, os.stat(real).st_mode)
        _put_in_place(draft, real)
        leftovers = [draft]
    finally:
        for leftover in leftovers:
            with suppress(OSError):
                os.remove(leftover)


def _put_in_place(draft: str, target: str) -> None:
    """Rename the draft, or else copy it over the target.

    Windows renames nothing onto a file that is open. A virus scanner soon lets go, but an editor may not.
    """
    for pause in PAUSES_BETWEEN_RENAMES:
        try:
            os.replace(draft, target)
            return
        except PermissionError:
            time.sleep(pause)
    with open(draft, "rb") as new, open(target, "r+b") as old:
        old.write(new.read())
        old.truncate()


def remove_abandoned_drafts(folder: str, rewritten: str = "") -> None:
    """Remove the drafts that killed saves left: the old ones, and any of the file that is being `rewritten`."""
    with suppress(OSError), os.scandir(folder or os.curdir) as entries:
        for entry in entries:
            draft = DRAFT.fullmatch(entry.name)
            if draft is None:
                continue
            with suppress(OSError):
                if draft["target"] == rewritten or time.time() - entry.stat().st_mtime > SECONDS_TO_ABANDON_A_DRAFT:
                    os.remove(entry.path)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Turn a failure to write into an error that names the file."""
    try:
        yield
    except OSError as error:
        message = M("{file} cannot be written: {reason}", file=path, reason=error.strerror)
        hint = None
        if isinstance(error, PermissionError):
            hint = M("close any program that has it open, and see that it is not read-only")
        raise BadFile.whole(path, message, hint) from None


def replace_file(path: str, text: str) -> None:
    with blaming(path):
        _write(path, text, is_new=False)


def create_file(path: str, text: str) -> bool:
    """Write a file unless its name is taken, and return whether it was written."""
    with blaming(path), suppress(FileExistsError):
        _write(path, text, is_new=True)
        return True
    return False


def _write(path: str, text: str, is_new: bool) -> None:
    with drafted(path, is_new) as draft, open(draft, "w", encoding="utf-8", newline="") as file:
        file.write(text)

"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..messages import BadFile, M


@contextmanager
def drafted(path: str, is_new: bool = False) -> Iterator[str]:
    """An empty file beside `path`, which then takes its place. If it `is_new`, the name must be free.

    Not `tempfile`: in a protected folder on Windows that tries name after name, almost for ever.
    """
    real = os.path.realpath(path)
    leftovers = [draft := f"{real}.{os.urandom(4).hex()}.draft"]
    try:
        open(draft, "x").close()
        yield draft
        if is_new:
            open(path, "x").close()
            leftovers.append(path)
        if os.path.exists(real):
            open(real, "r+b").close()  # A rename would get past a file's being read-only.
            os.chmod(draft, os.stat(real).st_mode)
        os.replace(draft, real)
        leftovers.clear()
    finally:
        for each in leftovers:
            with suppress(OSError):
                os.remove(each)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFile.whole(path, M("{file} cannot be written: {reason}", file=path, reason=error.strerror)) from None


def replace_file(path: str, text: str) -> None:
    with blaming(path):
        _write(path, text, is_new=False)


def create_file(path: str, text: str) -> bool:
    """Never in place of another: it says whether the name was free."""
    with blaming(path), suppress(FileExistsError):
        _write(path, text, is_new=True)
        return True
    return False


def _write(path: str, text: str, is_new: bool) -> None:
    with drafted(path, is_new) as draft, open(draft, "w", encoding="utf-8", newline="") as file:
        file.write(text)

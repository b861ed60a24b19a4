"""Follows rule files while they are being edited."""

import threading
import time

from ...files.locations import locate
from ...files.text import read_bytes
from ...messages import BadFile, Error
from ..model.records import Ruleset
from . import loader

RETRY = 3
"""Seconds after which broken rules are read again unchanged, since a file that they miss may have come."""


class Watch:
    """`good` is the last ruleset that loaded, and `error` says why the files do not load now."""

    def __init__(self, reference: str, cached: bool, beside: str = "") -> None:
        self.reference, self.cached, self.beside = reference, cached, beside
        self.good: Ruleset | None = None
        self.error: Error | None = None
        self._failed: tuple[float, dict[str, bytes | None]] = 0, {}
        self._lock = threading.Lock()

    def current(self) -> Ruleset:
        """Raises the error, if there is one."""
        with self._lock:
            if self._is_stale():
                self._read()
            if self.error or not self.good:
                raise (self.error or AssertionError()).with_traceback(None)
            return self.good

    def _is_stale(self) -> bool:
        if self.error:
            when, contents = self._failed
            return time.monotonic() > when + RETRY or any(_content(path) != old for path, old in contents.items())
        return self.good is None or not loader.is_current(self.good.files)

    def _read(self) -> None:
        paths = [source.path for source in self.good.files] if self.good else []
        try:
            contents = {path: _content(path) for path in (locate(self.reference, self.beside)[1], *paths)}
            self._failed = time.monotonic(), contents
            self.good, self.error = loader.load(self.reference, self.cached, self.beside), None
        except Error as error:
            self.error = error


def _content(path: str) -> bytes | None:
    try:
        return read_bytes(path, path)
    except BadFile:
        return None

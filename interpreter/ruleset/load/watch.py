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
    """A ruleset that is loaded again whenever its files change.

    `good` is the last ruleset that loaded, and `error` says why the files do not load now.
    """

    def __init__(self, reference: str, cached: bool, beside: str = "") -> None:
        self.reference = reference
        self.cached = cached
        self.beside = beside
        self.good: Ruleset | None = None
        self.error: Error | None = None
        self._tried_at = 0.0
        self._tried_contents: dict[str, bytes | None] = {}
        """By path: what each known file held when the rules were last read."""
        self._lock = threading.Lock()

    def current(self) -> Ruleset:
        """Return the ruleset as its files are now, or raise the error that keeps them from loading."""
        with self._lock:
            if self._is_stale():
                self._read()
            if self.error:
                raise self.error.with_traceback(None)
            assert self.good
            return self.good

    def _is_stale(self) -> bool:
        if self.error:
            is_time_to_retry = time.monotonic() > self._tried_at + RETRY
            return is_time_to_retry or any(_content(path) != old for path, old in self._tried_contents.items())
        return self.good is None or not loader.is_current(self.good.files)

    def _read(self) -> None:
        paths = [path for source in self.good.files for path, _ in source.stamps] if self.good else []
        try:
            _, main_path = locate(self.reference, self.beside)
            self._tried_contents = {path: _content(path) for path in (main_path, *paths)}
            self._tried_at = time.monotonic()
            self.good = loader.load(self.reference, self.cached, self.beside)
            self.error = None
        except Error as error:
            self.error = error


def _content(path: str) -> bytes | None:
    try:
        return read_bytes(path, path)
    except BadFile:
        return None

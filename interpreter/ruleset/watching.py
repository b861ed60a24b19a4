"""Follows rule files while they are being edited."""

import threading
import time

from ..messages import BadFile, Error
from . import loader
from .files import locate, read_text
from .model import Ruleset

RETRY = 3
"""Seconds after which broken rules are read again unchanged, since a file that they miss may have come."""


class Watch:
    """`good` is the last ruleset that loaded, and `error` says why the files do not load now."""

    def __init__(self, reference: str, cached: bool, beside: str = "") -> None:
        self.reference, self.cached, self.beside = reference, cached, beside
        self.good: Ruleset | None = None
        self.error: Error | None = None
        self._failed: tuple[float, dict[str, str | None]] = 0, {}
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
            when, texts = self._failed
            return time.monotonic() > when + RETRY or any(_text(path) != text for path, text in texts.items())
        return self.good is None or not loader.is_current(self.good.sources)

    def _read(self) -> None:
        paths = [source.path for source in self.good.sources] if self.good else []
        try:
            texts = {path: _text(path) for path in (locate(self.reference, self.beside)[1], *paths)}
            self._failed = time.monotonic(), texts
            self.good, self.error = loader.load(self.reference, self.cached, self.beside), None
        except Error as error:
            self.error = error


def _text(path: str) -> str | None:
    try:
        return read_text(path, path)
    except BadFile:
        return None

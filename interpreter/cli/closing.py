"""Lets a long-running command finish its work when its window is closed."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

CLOSING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def unwinding_on_close() -> Iterator[None]:
    """Make being told to stop an ordinary exit, so that `finally` clauses run."""
    before = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in CLOSING_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

"""Lets a long-running command finish its work when its window is closed."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

CLOSING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def unwinding_on_close() -> Iterator[None]:
    """Make being told to stop an ordinary exit, so that `finally` clauses run."""
    earlier_handlers = {}
    for number in CLOSING_SIGNALS:
        earlier_handlers[number] = signal.signal(number, _exit)
    try:
        yield
    finally:
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)


def _exit(number: int, _frame: object) -> None:
    sys.exit(128 + number)  # The status that a shell gives for this signal.

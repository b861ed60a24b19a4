"""Work that is remembered for next time, within a limit."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Remembered(dict[K, V]):
    """Values by their keys. When it has the `most` that it may, it forgets them all, which is safe among threads."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, key: K, value: V) -> V:
        """Store a value, and return it."""
        if len(self) >= self.most:
            self.clear()
        self[key] = value
        return value

"""Work that is remembered for next time, within a limit."""

from typing import TypeVar

V = TypeVar("V")


class Remembered(dict[str, V]):
    """Values by a text. When it has the `most` that it may, it forgets them all, which is safe among threads."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, text: str, value: V) -> None:
        if len(self) >= self.most:
            self.clear()
        self[text] = value

"""An expression as it is written, before its names and types are checked."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

SyntaxKind = Literal[
    "const", "name", "call", "group", "plus", "neg", "sum", "product", "compare", "in", "has",
    "and", "or", "not", "if", "conditional", "dice", "suffix", "chance", "label", "pick", "field", "among",
]  # fmt: skip


class Syntax(NamedTuple):
    kind: SyntaxKind
    value: Any = None
    """What its own token says: a number, a name, a product's signs, a label's start, or a suffix and its test."""
    args: tuple["Syntax", ...] = ()
    start: int = 0
    end: int = 0

    def parts(self) -> Iterator["Syntax"]:
        """Itself, and all that is inside it."""
        stack = [self]
        while stack:
            yield (part := stack.pop())
            stack.extend(reversed(part.args))

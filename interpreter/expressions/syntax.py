"""An expression as it is written, before its names and types are checked."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

SyntaxKind = Literal[
    "const", "name", "call", "group", "plus", "neg", "sum", "product", "compare", "in", "has",
    "and", "or", "not", "if", "conditional", "dice", "suffix", "chance", "label", "pick", "field", "among",
]  # fmt: skip


class Syntax(NamedTuple):
    """A node of the tree that the parser builds. `start` and `end` are offsets in the expression's text."""

    kind: SyntaxKind
    value: Any = None
    """What its own token says: a number, a name, a product's signs, a label's start, or a suffix and its test."""
    args: tuple["Syntax", ...] = ()
    start: int = 0
    end: int = 0

    def parts(self) -> Iterator["Syntax"]:
        """Yield this node, and all that are inside it."""
        stack = [self]
        while stack:
            part = stack.pop()
            yield part
            stack.extend(reversed(part.args))

"""What the nodes of expressions and of statements have in common: they can be compared, walked and rebuilt."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

N = TypeVar("N", bound="Node")
HOLDERS = ("Expr", "Block", "Branch", "TermSuffix", "Aside")
"""A field holds nodes if its annotation names one of these."""


@dataclass_transform(eq_default=False)
class Node:
    """A node of an expression or a statement. No node changes once it is built.

    Each subclass is written and used as a dataclass. They share every method but their constructor, since to have
    `dataclass` generate them all makes a short command a tenth slower.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    inner: ClassVar[tuple[str, ...]]
    """The names of the fields that hold other nodes."""

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[misc]
        cls.inner = tuple(
            name for name, kind in cls.__annotations__.items() if any(holder in kind for holder in HOLDERS)
        )
        cls.__init__ = _constructor_of(cls)  # type: ignore[method-assign]

    def fields(self) -> tuple[Any, ...]:
        return tuple(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.fields())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.fields()}"

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        return type(self)(**(vars(self) | changes))

    def children(self) -> list["Node"]:
        found: list[Node] = []
        for name in self.inner:
            held = getattr(self, name)
            if type(held) is tuple:
                found += held
            elif held is not None:
                found.append(held)
        return found

    def rebuilt(self, change: Callable[[Any], "Node"]) -> Self:
        """Return a copy in which each child is replaced by `change(child)`."""
        if not self.inner:
            return self
        fields = vars(self).copy()
        for name in self.inner:
            held = fields[name]
            if type(held) is tuple:
                fields[name] = tuple([change(child) for child in held])
            elif held is not None:
                fields[name] = change(held)
        return type(self)(*fields.values())


def _constructor_of(kind: type[Node]) -> Callable[..., None]:
    """Return an `__init__` that takes a class's fields and sets them in order, as that of a dataclass does.

    mypy sees to it that the fields which have defaults come last.
    """
    names = kind.__match_args__
    assignments = "; ".join(f"self.{name} = {name}" for name in names)
    defined: dict[str, Any] = {}
    exec(f"def __init__(self, {', '.join(names)}): {assignments}", defined)
    constructor: Callable[..., None] = defined["__init__"]
    constructor.__defaults__ = tuple(getattr(kind, name) for name in names if hasattr(kind, name))
    return constructor


def walk(*nodes: Node | None) -> Iterator[Node]:
    """Yield some nodes and all that are inside them, each before its children."""
    stack = [node for node in reversed(nodes) if node]
    while stack:
        node = stack.pop()
        yield node
        if node.inner:
            stack += node.children()[::-1]


def every(kind: type[N], *nodes: Node | None) -> list[N]:
    """Return the nodes of one kind, among some nodes and inside them."""
    return [node for node in walk(*nodes) if isinstance(node, kind)]

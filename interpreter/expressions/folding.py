"""Constant folding: works out beforehand whatever does not depend on dice or on unknown values."""

from collections.abc import Callable

from ..messages import Error
from .limits import Limits
from .operators import STRICT, apply, row_finder
from .tree import ZERO, Node, const

# Larger values are left to run time, where the caller's own limit on digits applies.
SMALL = Limits(digits=6)

Known = Callable[[Node], Node | None]
"""Gives the node that stands for another, or None if nothing is known about it."""


def fold_constants(node: Node, known: Known) -> Node:
    if node.kind == "const":
        return node
    if (replacement := known(node)) is not None:
        return replacement
    if node.kind == "ruling":
        return const(node.value[1])
    if not node.args:
        return node
    first = fold_constants(node.args[0], known)
    if node.kind == "if" and first.kind == "const":
        return fold_constants(node.args[1 if first.value else 2], known)
    args = (first, *[fold_constants(arg, known) for arg in node.args[1:]])
    try:
        return _simplify(Node(node.kind, node.value, args))
    except Error:
        return Node(node.kind, node.value, args)  # The error belongs to the run that gets this far, if one does.


def _simplify(node: Node) -> Node:
    kind, args = node.kind, node.args
    constants = [arg.value for arg in args if arg.kind == "const"]
    if kind in STRICT and len(constants) == len(args):
        return const(apply(node, constants, SMALL))
    if kind in ("and", "or"):
        return _short_circuit(node)
    if kind == "sum" and constants:
        rest = [arg for arg in args if arg.kind != "const"]
        total = apply(node, constants, SMALL)
        return rest[0] if not total and len(rest) == 1 else Node("sum", None, (*rest, const(total)))
    if kind == "lookup" and args[0].kind == "const":
        return args[1 + row_finder(node)(args[0].value)]
    if kind == "rolled" and constants:
        return constants[0].node if constants[0] else ZERO
    return node


def _short_circuit(node: Node) -> Node:
    decisive = node.kind == "or"
    kept = []
    for arg in node.args:
        if arg.kind != "const":
            kept.append(arg)
        elif arg.value == decisive:
            if all(map(harmless, kept)):
                return arg
            kept.append(arg)
            break
    return Node(node.kind, None, tuple(kept)) if len(kept) > 1 else kept[0] if kept else const(not decisive)


def harmless(node: Node) -> bool:
    """Whether leaving a node out can neither skip a die nor hide an error."""
    return node.kind in ("const", "slot", "field", "has", "compare", "not", "and", "or") and all(
        map(harmless, node.args)
    )

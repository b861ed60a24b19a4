"""Takes apart and joins the text of expressions, which may be half typed. What does not parse is one piece."""

from collections.abc import Iterable
from contextlib import suppress

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .syntax import Syntax


def tree_of(text: str) -> Syntax | None:
    from .parser import parse

    with suppress(Error):
        return parse(text, DEFAULT_LIMITS)
    return None


def has_dice(text: str) -> bool:
    return (tree := tree_of(text)) is not None and any(each.kind == "dice" for each in tree.parts())


def amount_and_test(rule: str) -> tuple[str, str]:
    tree = tree_of(rule)
    if tree is None or tree.kind != "conditional":
        return rule, ""
    amount, test = (rule[each.start : each.end] for each in tree.args)
    return amount, test


def tests_in(text: str) -> list[str]:
    """Those that must all hold."""
    tree = tree_of(text)
    if tree is None or tree.kind != "and":
        return [text] * bool(text)
    parts = (each.args[0] if each.kind == "group" else each for each in tree.args)
    return [text[each.start : each.end] for each in parts]


def all_of(tests: Iterable[str], joint: str = " and ") -> str:
    given = [*filter(None, tests)]
    return joint.join(f"({each})" if given[1:] and _binds_loosely(each) else each for each in given)


def _binds_loosely(test: str) -> bool:
    return (tree := tree_of(test)) is not None and tree.kind in ("or", "if")

"""Takes apart and joins the text of expressions, which may be half typed. What does not parse is one piece."""

from collections.abc import Iterable
from contextlib import suppress

from ..messages import Error
from .limits import DEFAULT_LIMITS
from .syntax import Syntax


def tree_of(text: str) -> Syntax | None:
    """Return the syntax tree of a text, or None if it does not parse."""
    from .parser import parse

    with suppress(Error):
        return parse(text, DEFAULT_LIMITS)
    return None


def has_dice(text: str) -> bool:
    tree = tree_of(text)
    return tree is not None and any(part.kind == "dice" for part in tree.parts())


def amount_and_test(rule: str) -> tuple[str, str]:
    """Split a modifier such as `2 if a > b` at its `if`. The test is empty if it has none."""
    tree = tree_of(rule)
    if tree is None or tree.kind != "conditional":
        return rule, ""
    amount, test = (rule[arg.start : arg.end] for arg in tree.args)
    return amount, test


def tests_in(text: str) -> list[str]:
    """Split a test at each `and`, into the tests that must all hold."""
    tree = tree_of(text)
    if tree is None or tree.kind != "and":
        return [text] if text else []
    parts = (arg.args[0] if arg.kind == "group" else arg for arg in tree.args)
    return [text[part.start : part.end] for part in parts]


def all_of(tests: Iterable[str], joint: str = " and ") -> str:
    """Join the tests that are not empty into one, with parentheses where they are needed."""
    given = [test for test in tests if test]
    return joint.join(f"({test})" if len(given) > 1 and _binds_loosely(test) else test for test in given)


def _binds_loosely(test: str) -> bool:
    tree = tree_of(test)
    return tree is not None and tree.kind in ("or", "if")

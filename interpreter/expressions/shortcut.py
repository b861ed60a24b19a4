"""The commonest dice, such as `4d6kh3+2`, read without the parser, which takes longer to import than a command to run.

Anything else, every mistake included, is left to the parser. A test holds the two to the same trees.
"""

import re

from .limits import Limits
from .tree import Node

PLAIN = r"([1-9][0-9]{0,2})?d([2-9]|10|12|20|100)(!!?)?(?:(kh|kl|dh|dl|cs>=)([1-9][0-9]?))?(?: ?([+-]) ?([1-9][0-9]?))?"


def plain_dice(text: str, limits: Limits) -> Node | None:
    if not (found := re.fullmatch(PLAIN, text)) or limits.length < 30 or limits.depth < 5 or limits.digits < 5:
        return None
    count, sides, explodes, operation, amount, sign, bonus = found.groups()
    parts = [Node("const", int(count or 1)), Node("const", int(sides))]
    if explodes:
        parts.append(Node("suffix", (explodes, "==")))
    if operation:
        parts.append(Node("suffix", (operation[:2], operation[2:] or "=="), (Node("const", int(amount)),)))
    dice = Node("dice", "", tuple(parts))
    return Node("sum", None, (dice, Node("const", int(sign + bonus)))) if sign else dice


def checked(text: str, limits: Limits) -> Node:
    """An expression that has no names."""
    if node := plain_dice(text, limits):
        return node
    from .checker import bare_expression

    return bare_expression(text, limits)

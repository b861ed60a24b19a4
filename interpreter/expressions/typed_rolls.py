"""A roll that someone has just typed. Unlike one that is stored, it can be refused for what was probably a slip."""

from ..messages import BadExpression, M
from .checker import Scope, bare_expression, fault
from .limits import Limits
from .operators import COMPARISONS
from .syntax import Syntax
from .terms import EXPLOSIONS
from .tree import Expr


def typed_roll(text: str, limits: Limits, scope: Scope | None = None) -> Expr:
    """Return the checked expression of a roll, or raise BadExpression."""
    from .parser import parse

    checked = bare_expression(text, limits, scope=scope)
    try:
        _check_that_dice_can_explode(parse(text, limits))
    except BadExpression as error:
        error.source = text
        raise
    return checked


def _check_that_dice_can_explode(tree: Syntax) -> None:
    """Raise a fault at a test such as that of `3d6!>=12`, which no face passes, and which was meant for the total."""
    for term in tree.parts():
        if term.kind != "dice" or len(term.args) < 3:
            continue
        _, sides, suffix, *_ = term.args
        operation, comparison = suffix.value
        is_plain = sides.kind == "const" and suffix.args and suffix.args[0].kind == "const"
        if operation in EXPLOSIONS and comparison in (">", ">=") and is_plain:
            amount = suffix.args[0].value
            if not COMPARISONS[comparison](sides.value, amount):
                hint = M("to compare the total, put a space before {test}", test=f"{comparison}{amount}")
                raise fault(suffix, M("no face passes this test, so nothing would explode"), hint)

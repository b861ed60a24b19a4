"""Turns what a person typed, or a program passed, into a value of an input's type."""

import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ...expressions.limits import DEFAULT_LIMITS, Limits, exceeded
from ...expressions.operators import bounded
from ...expressions.tree import Dice
from ...expressions.types import Die, Matching, Number, Series, Type
from ...messages import LANGUAGES, BadCall, M, Wording, fold
from ..model.records import Action, Input
from .glossary import Glossary

FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1", "sim", "verdadeiro"), True),
    **dict.fromkeys(("false", "no", "off", "0", "nao", "falso"), False),
}
NOTHING = frozenset({"nothing", "none", "nada", "nenhum"})
REPEATED_DICE = re.compile(r"\s*(?P<times>[0-9]{1,3}) *[x×] *(?P<dice>\(?[0-9]*d[0-9%].*)", re.I)
"""As in `2x1d4+4`, which in a list of dice is that roll twice."""
DICE_TIMES = re.compile(r"\s*(?P<dice>.*d[0-9%].*?) *[x×] *(?P<times>[2-9])\s*", re.I)
"""As in `1d4x2`, which one book has for two rolls and another for one that is doubled."""


class UnclearList(BadCall):
    """A list that people mean differently. A stored file is only warned, and gets the `value` that it always had."""

    value: Series


def read_number(text: str, limits: Limits = DEFAULT_LIMITS) -> Number | None:
    """A number written as 4, -4, 4.5, 4,5 or 9/2; None if the text is something else."""
    text = re.sub("[−–]", "-", text.strip())
    if not re.fullmatch(r"[+-]?([0-9]+([.,][0-9]+|/0*[1-9][0-9]*)?|[.,][0-9]+)", text):
        return None
    if len(text) > limits.digits + 2:
        raise exceeded(limits, "digits")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        from ...expressions.lexer import thousands_or_decimals

        raise BadCall(*thousands_or_decimals(text))
    return bounded(Fraction(text.replace(",", ".")), limits)


@lru_cache(maxsize=512)
def read_dice(text: str, limits: Limits = DEFAULT_LIMITS) -> Dice:
    from ...expressions.checker import bare_dice

    return bare_dice(text, limits)


def _read_series(raw: Any, type_: Type, name: Wording, glossary: Glossary, limits: Limits) -> Series:
    """Typed with commas, semicolons or slashes between its members."""
    if not isinstance(raw, list | tuple | set | frozenset) or isinstance(raw, Dice):
        text = str(raw).strip()
        is_empty = fold(text) in NOTHING and not glossary.find(text, type_.members)
        raw = (
            []
            if is_empty
            else re.split(r"[,;/](?![^(]*\)|[^\[]*\])", text[1:-1] if text[:1] + text[-1:] == "[]" else text)
        )
        raw = [each for each in raw if each.strip()]
    if type_.of == "dice":
        raw = [dice for written in raw for dice in _repeated(written)]
    if len(raw) > limits.length:
        raise exceeded(limits, "length")
    members = [convert(each, type_.member, name, glossary, limits) for each in raw]
    series = Series(*([each for each in type_.members if each in members] if type_.of == "choice" else members))
    if unclear := _unclear(raw, members, type_):
        unclear.value = series
        raise unclear
    return series


def _repeated(written: Any) -> list[Any]:
    found = REPEATED_DICE.fullmatch(written) if isinstance(written, str) else None
    return [found["dice"]] * int(found["times"]) if found else [written]


def _unclear(written: Collection[Any], members: list[Any], type_: Type) -> UnclearList | None:
    for place, (text, member) in enumerate(zip(written, members, strict=True)):
        if type_.of == "choice" and member in members[:place]:
            return UnclearList(
                M('"{name}" is given twice', name=text), M("each counts only once here, so leave one out")
            )
        if type_.of == "dice" and isinstance(text, str) and (found := DICE_TIMES.fullmatch(text)):
            several, product = f"{found['times']}x{found['dice']}", f"({found['dice']})*{found['times']}"
            hint = M(
                "write {several} for several rolls, or {product} to multiply one", several=several, product=product
            )
            return UnclearList(M('"{text}" can be read in more than one way', text=text.strip()), hint)
    return None


def convert(raw: Any, type_: Type, name: Wording, glossary: Glossary, limits: Limits = DEFAULT_LIMITS) -> Any:
    if (kind := type_.kind) == "series":
        return _read_series(raw, type_, name, glossary, limits)
    if isinstance(raw, int | Fraction) and not isinstance(raw, bool):
        raw = bounded(raw, limits)
    text = raw.strip() if isinstance(raw, str) else str(raw)
    plain = isinstance(raw, str | int | float | Fraction | Decimal | Dice)
    shown = text[:60]
    if kind in ("integer", "number"):
        number = read_number(text, limits) if isinstance(raw, str) else _exact_number(raw, limits)
        if number is not None and (kind == "number" or isinstance(number, int)):
            return number
        if kind == "integer":
            raise BadCall(M('{name} takes a whole number, not "{text}"', name=name, text=shown))
        raise BadCall(M('{name} takes a number, not "{text}"', name=name, text=shown))
    if kind == "flag":
        if plain and fold(text) in FLAGS:
            return FLAGS[fold(text)]
        raise BadCall(M('{name} is true or false, not "{text}"', name=name, text=shown))
    if kind == "choice":
        if member := glossary.find(text, type_.members):
            return member
        raise BadCall(M('{name} cannot be "{text}"', name=name, text=shown), glossary.hint(text, type_.members))
    if kind == "dice" and plain and not isinstance(raw, bool):
        return raw if isinstance(raw, Dice) else None if fold(text) in NOTHING else read_dice(text, limits)
    if kind == "text" and plain:
        return text
    raise BadCall(M('{name} cannot be "{text}"', name=name, text=shown))


def _exact_number(raw: object, limits: Limits) -> Number | None:
    if isinstance(raw, float | Decimal) and Decimal(raw).is_finite():
        if abs(Decimal(raw).adjusted()) > limits.digits:
            raise exceeded(limits, "digits")
        return bounded(Fraction(str(raw)), limits)
    return raw if isinstance(raw, int | Fraction) and not isinstance(raw, bool) else None


def missing_input(action: Action, input_: Input, glossary: Glossary) -> BadCall:
    option = {lang: "--" + glossary.typed(input_.name, lang, input_.origin.path) for lang in LANGUAGES}
    message = M('"{action}" needs {names}', action=glossary.text(action.name), names=option)
    return BadCall(message, input_.about, input=input_.name)


def out_of_bounds(input_: Input, glossary: Glossary, value: Number) -> BadCall | None:
    if input_.low is not None and value < input_.low:
        name = glossary.text(input_.name, input_.origin.path)
        message = M("{name} is {value}, and must be at least {low}", name=name, value=value, low=input_.low)
        return BadCall(message, input=input_.name)
    if input_.high is not None and value > input_.high:
        name = glossary.text(input_.name, input_.origin.path)
        message = M("{name} is {value}, and must be at most {high}", name=name, value=value, high=input_.high)
        return BadCall(message, input=input_.name)
    return None


def read_input(raw: Any, input_: Input, glossary: Glossary, limits: Limits = DEFAULT_LIMITS) -> Any:
    try:
        value = convert(raw, input_.type, glossary.text(input_.name, input_.origin.path), glossary, limits)
    except BadCall as error:
        error.input = input_.name
        raise
    if fault := out_of_bounds(input_, glossary, value):
        raise fault
    return value


def plain(value: Any) -> Any:
    """A value as JSON shows it: whole numbers as they are, flags as 1 and 0, the rest as exact text."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Die | Matching):
        return value.face
    if isinstance(value, tuple) and not isinstance(value, Dice):
        return [plain(each) for each in value]
    return None if value is None else str(value)


def shown(value: Any) -> Any:
    """As `plain`, but a flag stays true or false."""
    return value if isinstance(value, bool) else plain(value)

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
from ..model.records import KINDS, Action, Input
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
SEPARATOR = re.compile(r"[,;/](?![^(]*\)|[^\[]*\])")
"""A comma, semicolon or slash between the members of a list. One inside brackets does not count."""
LONGEST_QUOTE = 60
"""How much of a wrong value a message repeats."""


class UnclearList(BadCall):
    """A list that people mean differently. A stored file is only warned, and gets the `value` that it always had."""

    value: Series


def read_number(text: str, limits: Limits = DEFAULT_LIMITS) -> Number | None:
    """Return the number that is written as 4, -4, 4.5, 4,5 or 9/2, or None if the text is something else."""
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
    """Return the dice that a text describes, not yet rolled."""
    from ...expressions.checker import bare_dice

    return bare_dice(text, limits)


def _read_series(raw: Any, type_: Type, name: Wording, glossary: Glossary, limits: Limits) -> Series:
    """Return a list from a collection, or from a text. A list of choices comes out in its type's own order."""
    is_collection = isinstance(raw, list | tuple | set | frozenset) and not isinstance(raw, Dice)
    written = raw if is_collection else _split_members(str(raw).strip(), type_, glossary)
    if type_.of == "dice":
        written = [dice for member in written for dice in _with_repeats_written_out(member)]
    if len(written) > limits.length:
        raise exceeded(limits, "length")
    members = [convert(member, type_.member, name, glossary, limits) for member in written]
    if type_.of == "choice":
        series = Series(*sorted(members if type_.table else set(members), key=type_.members.index))
    else:
        series = Series(*members)
    if unclear := _unclear_list(written, members, type_):
        unclear.value = series
        raise unclear
    return series


def _split_members(text: str, type_: Type, glossary: Glossary) -> list[str]:
    """Return the members of a typed list. A word such as `none` is an empty list, unless it is one of the choices."""
    if fold(text) in NOTHING and not glossary.find(text, type_.members):
        return []
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    return [member for member in SEPARATOR.split(text) if member.strip()]


def _with_repeats_written_out(written: Any) -> list[Any]:
    """Return `2x1d4` as `1d4` twice, and anything else once."""
    found = REPEATED_DICE.fullmatch(written) if isinstance(written, str) else None
    return [found["dice"]] * int(found["times"]) if found else [written]


def _unclear_list(written: Collection[Any], members: list[Any], type_: Type) -> UnclearList | None:
    """Return the error for a list that repeats a choice, or has dice such as `1d4x2`. Return None if it is clear."""
    for place, (text, member) in enumerate(zip(written, members, strict=True)):
        if type_.of == "choice" and not type_.table and member in members[:place]:
            message = M('"{name}" is given twice', name=text)
            return UnclearList(message, M("each counts only once here, so leave one out"))
        found = DICE_TIMES.fullmatch(text) if type_.of == "dice" and isinstance(text, str) else None
        if found:
            hint = M(
                "write {several} for several rolls, or {product} to multiply one",
                several=f"{found['times']}x{found['dice']}",
                product=f"({found['dice']})*{found['times']}",
            )
            return UnclearList(M('"{text}" can be read in more than one way', text=text.strip()), hint)
    return None


def convert(raw: Any, type_: Type, name: Wording, glossary: Glossary, limits: Limits = DEFAULT_LIMITS) -> Any:
    """Return a text or a Python value as a value of a type, or raise an error that says what `name` takes."""
    kind = type_.kind
    if kind == "series":
        return _read_series(raw, type_, name, glossary, limits)
    if isinstance(raw, int | Fraction) and not isinstance(raw, bool):
        raw = bounded(raw, limits)
    text = raw.strip() if isinstance(raw, str) else str(raw)
    is_single_value = isinstance(raw, str | int | float | Fraction | Decimal | Dice)
    if kind in ("integer", "number"):
        number = read_number(text, limits) if isinstance(raw, str) else _exact_number(raw, limits)
        if number is not None and (kind == "number" or isinstance(number, int)):
            return number
    elif kind == "flag" and is_single_value and fold(text) in FLAGS:
        return FLAGS[fold(text)]
    elif kind == "choice":
        if member := glossary.find(text, type_.members):
            return member
    elif kind == "dice" and is_single_value and not isinstance(raw, bool):
        return _as_dice(raw, text, limits)
    elif kind == "text" and is_single_value:
        return text
    raise _wrong_value(text, type_, name, glossary)


def _as_dice(raw: object, text: str, limits: Limits) -> Dice | None:
    if isinstance(raw, Dice):
        return raw
    return None if fold(text) in NOTHING else read_dice(text, limits)


def _wrong_value(text: str, type_: Type, name: Wording, glossary: Glossary) -> BadCall:
    quoted = text[:LONGEST_QUOTE]
    if type_.kind == "integer":
        return BadCall(M('{name} takes a whole number, not "{text}"', name=name, text=quoted))
    if type_.kind == "number":
        return BadCall(M('{name} takes a number, not "{text}"', name=name, text=quoted))
    if type_.kind == "flag":
        return BadCall(M('{name} is true or false, not "{text}"', name=name, text=quoted))
    hint = glossary.hint(text, type_.members) if type_.kind == "choice" else None
    return BadCall(M('{name} cannot be "{text}"', name=name, text=quoted), hint)


def _exact_number(raw: object, limits: Limits) -> Number | None:
    """Return a Python number as an int or a fraction, or None if it is no finite number. A float counts as printed."""
    if isinstance(raw, float | Decimal) and Decimal(raw).is_finite():
        if abs(Decimal(raw).adjusted()) > limits.digits:
            raise exceeded(limits, "digits")
        return bounded(Fraction(str(raw)), limits)
    return raw if isinstance(raw, int | Fraction) and not isinstance(raw, bool) else None


def missing_input(action: Action, input_: Input, glossary: Glossary) -> BadCall:
    """Return the error for a required input that was not given."""
    option = {lang: "--" + glossary.typed(input_.name, lang, input_.origin.path) for lang in LANGUAGES}
    message = M('"{action}" needs {names}', action=glossary.text(action.name), names=option).coded("needs_input")
    return BadCall(message, input_.about or _where_the_choices_are(input_, glossary), input=input_.name)


def _where_the_choices_are(input_: Input, glossary: Glossary) -> M | None:
    if not input_.type.table:
        return None
    page = "item" if input_.type.table == KINDS else input_.type.table
    return M("the rule {name} lists them", name={lang: glossary.typed(page, lang) for lang in LANGUAGES})


def out_of_bounds(input_: Input, glossary: Glossary, value: Number) -> BadCall | None:
    """Return the error for a value beyond an input's `min` or `max`, or None if it is within them."""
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
    """Return a value of an input's type and within its bounds, or raise an error that names the input."""
    try:
        value = convert(raw, input_.type, glossary.text(input_.name, input_.origin.path), glossary, limits)
    except BadCall as error:
        error.input = input_.name
        raise
    if fault := out_of_bounds(input_, glossary, value):
        raise fault
    return value


def plain(value: Any) -> Any:
    """Return a value as JSON shows it: whole numbers as they are, flags as 1 and 0, the rest as exact text."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Die | Matching):
        return value.face
    if isinstance(value, tuple) and not isinstance(value, Dice):
        return [plain(member) for member in value]
    return None if value is None else str(value)


def shown(value: Any) -> Any:
    """Return a value as JSON shows it, like `plain`, except that a flag stays true or false."""
    return value if isinstance(value, bool) else plain(value)

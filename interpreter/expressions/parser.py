"""Text to syntax tree. This module imports lark, so import it only when there is text to parse."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import lark

from ..files.remembered import Remembered
from ..messages import BadExpression, Error, M
from .foreign import equivalents
from .lexer import OPERAND_ENDS, Lexeme, Lexer
from .limits import DEFAULT_LIMITS, Limits, exceeded
from .syntax import Syntax, SyntaxKind

MOST_REMEMBERED = 4096
"""Expressions. Those of a game are parsed again for each draft of a house rule."""
Parts = list[Any]
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
known_syntax = Remembered[str, Syntax](MOST_REMEMBERED)
"""By their texts: the trees that have been parsed under the usual limits."""


class Tokens(lark.lexer.Lexer):
    """Our lexer, in the form that lark asks for."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, text: str) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, value, start, end in Lexer(text).run():
            yield lark.Token(kind, value, start, None, None, None, None, end)


def _joined(kind: SyntaxKind, args: Parts, value: object = None) -> Syntax:
    """Return a node whose text runs from its first argument to its last."""
    return Syntax(kind, value, tuple(args), args[0].start, args[-1].end)


class TreeBuilder:
    """One method for each rule of the grammar. The parser calls them as it reduces, so nothing recurses."""

    def conditional(self, parts: Parts) -> Syntax:
        return _joined("conditional", parts)

    def branch(self, parts: Parts) -> Syntax:
        return Syntax("if", None, tuple(parts[1:]), parts[0].start_pos, parts[-1].end)

    def disjunction(self, parts: Parts) -> Syntax:
        return _joined("or", parts)

    def conjunction(self, parts: Parts) -> Syntax:
        return _joined("and", parts)

    def negation(self, parts: Parts) -> Syntax:
        return Syntax("not", None, (parts[1],), parts[0].start_pos, parts[1].end)

    def comparison(self, parts: Parts) -> Syntax:
        return _joined("compare", parts[::2], parts[1].value)

    def membership(self, parts: Parts) -> Syntax:
        return Syntax("in", None, (parts[0], *parts[1]), parts[0].start, parts[2].end_pos)

    def among(self, parts: Parts) -> Syntax:
        return _joined("among", parts)

    def label(self, parts: Parts) -> Syntax:
        return Syntax("label", parts[1].start_pos, (parts[0],), parts[0].start, parts[1].end_pos)

    def pick(self, parts: Parts) -> Syntax:
        return Syntax("pick", None, tuple(parts[:2]), parts[0].start, parts[2].end_pos)

    def field(self, parts: Parts) -> Syntax:
        return Syntax("field", parts[1].value, (parts[0],), parts[0].start, parts[1].end_pos)

    def has(self, parts: Parts) -> Syntax:
        return _joined("has", [parts[0], self.name(parts[1:])])

    def sum(self, parts: Parts) -> Syntax:
        return _joined("sum", [parts[0], *(self.signed(parts[i : i + 2]) for i in range(1, len(parts), 2))])

    def product(self, parts: Parts) -> Syntax:
        return _joined("product", parts[::2], "".join(sign.value for sign in parts[1::2]))

    def signed(self, parts: Parts) -> Syntax:
        sign, operand = parts
        return Syntax("neg" if sign.value == "-" else "plus", None, (operand,), sign.start_pos, operand.end)

    def dice(self, parts: Parts) -> Syntax:
        count, letter, *rest = parts
        return _joined(
            "dice", [count or Syntax("const", 1, (), letter.start_pos, letter.start_pos), *rest], letter.value
        )

    def chance(self, parts: Parts) -> Syntax:
        return _joined("chance", parts)

    def suffix(self, parts: Parts) -> Syntax:
        token, amount = parts
        operation, comparison = token.value
        value = (operation, "==" if comparison == "=" else comparison)
        return Syntax(
            "suffix", value, (amount,) if amount else (), token.start_pos, amount.end if amount else token.end_pos
        )

    def amount(self, parts: Parts) -> Syntax:
        return self.number(parts) if len(parts) == 1 else parts[0]._replace(end=parts[1].end_pos)

    def number(self, parts: Parts) -> Syntax:
        return Syntax("const", parts[0].value, (), parts[0].start_pos, parts[0].end_pos)

    def name(self, parts: Parts) -> Syntax:
        return Syntax("name", parts[0].value, (), parts[0].start_pos, parts[0].end_pos)

    def call(self, parts: Parts) -> Syntax:
        return Syntax("call", parts[0].value, tuple(parts[2] or ()), parts[0].start_pos, parts[3].end_pos)

    def group(self, parts: Parts) -> Syntax:
        return Syntax("group", None, (parts[1],), parts[0].start_pos, parts[2].end_pos)

    def arguments(self, parts: Parts) -> Parts:
        return parts


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer=Tokens, transformer=TreeBuilder())


def parse(text: str, limits: Limits) -> Syntax:
    """Return the syntax tree of a text, or raise BadExpression or LimitExceeded.

    If the text is in the spelling of another dice roller, the error's hint gives ours.
    """
    is_remembered = limits == DEFAULT_LIMITS
    if is_remembered and (known := known_syntax.get(text)):
        return known
    try:
        tree = _parsed(text, limits)
    except BadExpression as error:
        for rewritten in equivalents(text):
            with suppress(Error):
                _parsed(rewritten, limits)
                error.hint = M("here that is written {text}", text=rewritten)
                break
        raise
    if is_remembered:
        known_syntax.keep(text, tree)
    return tree


def _parsed(text: str, limits: Limits) -> Syntax:
    if len(text) > limits.length:
        raise exceeded(limits, "length")
    if len(text) > limits.digits and re.search(rf"[0-9.]{{{limits.digits + 1}}}", text):
        raise exceeded(limits, "digits")
    comma = _stray_decimal_comma(text) if ", " in text else None
    if comma:
        raise BadExpression(M("this comma could be a decimal comma"), *comma.span(), M("write 1.5, or 1, 5 for two"))
    try:
        tree: Syntax = _parser().parse(text)  # type: ignore[assignment]
    except lark.UnexpectedToken as error:
        raise _explain(text, None if error.token.type == "$END" else error.token.start_pos) from None
    if len(text) > limits.depth and _depth(tree) > limits.depth:
        raise exceeded(limits, "depth")
    return tree


def _stray_decimal_comma(text: str) -> re.Match[str] | None:
    """Find a comma that may be a decimal comma.

    In `max(it, 1,5)` the commas of one list are spaced differently, so the tight one is suspect.
    """
    for comma in DECIMAL_COMMA.finditer(text):
        before = re.split(r"[(\[]", text[: comma.start()])[-1]
        after = re.split(r"[)\]]", text[comma.end() :])[0]
        if ", " in re.sub(r".*[)\]]", "", before) + re.sub(r"[(\[].*", "", after):
            return comma
    return None


def _depth(tree: Syntax) -> int:
    level = list(tree.args)
    depth = 0
    while level:
        level = [arg for node in level for arg in node.args]
        depth += 1
    return depth


def _explain(text: str, offset: int | None) -> BadExpression:
    """Return the error for the unexpected token at `offset`, or for the end, judged by the tokens before it."""
    lexemes = Lexer(text).run()
    kinds = [kind for kind, _, start, _ in lexemes if offset is None or start < offset]
    if not lexemes:
        return BadExpression(M("the expression is empty"), 0, 1, M("write a number or dice, such as 1d6"))
    if offset is None:
        return BadExpression(M("the expression stops too soon"), len(text), len(text) + 1, _what_is_missing(kinds))
    found = lexemes[len(kinds)]
    _, _, start, end = found
    return BadExpression(
        M('"{text}" was not expected here', text=text[start:end]), start, end, _fix(text, found, kinds)
    )


def _what_is_missing(kinds: list[str]) -> M:
    """Return the hint for an expression that stops too soon, given the kinds of its tokens."""
    if kinds[-1] not in OPERAND_ENDS:
        return M("a value is missing")
    if kinds.count("OPEN") + kinds.count("_AMOUNT_OPEN") + kinds.count("_PICK") > kinds.count("CLOSE"):
        return M('close the "{bracket}"', bracket="(")
    if kinds.count("_LEFT") > kinds.count("RIGHT"):
        return M('close the "{bracket}"', bracket="[")
    return M("write: if a then b else c")


def _fix(text: str, found: Lexeme, kinds: list[str]) -> M:
    """Return the hint for an unexpected token, given the kinds of those before it."""
    kind, _, start, _ = found
    previous = kinds[-1] if kinds else ""
    if DECIMAL_COMMA.match(text, start):
        return M("write decimals with a point, as in 1.5")
    if previous == "_IN":
        return M("write x in [2, 7] for a list, or 2-in-6 for a chance")
    if kind == "_LEFT" and previous in ("NAME", "FIELD"):
        return M("a list is read by place as in routine.(2)")
    if kind == "IF":
        return M("put the whole if ... then ... else in parentheses")
    if kind in ("_IF", "_THEN", "_ELSE"):
        return M("write: if a then b else c")
    if previous not in OPERAND_ENDS:
        return M("a value is missing")
    if kind in ("COMPARE", "_IN", "_HAS"):
        return M("compare two things at a time, and join comparisons with and")
    if kind == "NAME" and previous == "NAME":
        return M("join the words of a name with _")
    return M("remove it, or put an operator such as + before it")

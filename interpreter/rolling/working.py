"""Compiles a roll so that it also writes down its working: each term's dice, and the arithmetic between them."""

from collections.abc import Callable
from typing import Any

from ..expressions.operators import apply, row_finder
from ..expressions.terms import Term, check_sides, numbers_of
from ..expressions.tree import Node, rolls
from ..ruleset.model import RUN
from .closures import Compiler
from .dice import roll_term
from .run import Closure, Frame

TIGHTNESS = {"or": 1, "and": 2, "not": 3, "compare": 4, "in": 4, "sum": 5, "product": 6, "neg": 7}


class Working:
    """The closures append to the run's `parts`: texts, and a mapping for each dice term."""

    def __init__(self, compile: Compiler, pure: Callable[[Node], Closure] | None = None) -> None:
        self.compile = compile
        self.pure = pure or compile

    def __call__(self, node: Node, around: int = 0) -> Closure:
        if not rolls(node):
            return _writing(self.pure(node))
        if node.kind not in TIGHTNESS:
            closure: Closure = getattr(self, "_" + node.kind)(node, around)
            return closure
        inner = self._operator(node)
        return _between("(", inner, ")") if TIGHTNESS[node.kind] <= around else inner

    def _operator(self, node: Node) -> Closure:
        kind, args, tight = node.kind, node.args, TIGHTNESS[node.kind]
        if kind == "sum":
            operands = [self(args[0], tight), *(self._addend(arg) for arg in args[1:])]
        else:
            signs = {
                "product": [f" {sign} ".replace("*", "×") for sign in node.value or ""],
                "compare": [f" {node.value} "],
                "in": [" in [", *[", "] * (len(args) - 2)],
            }.get(kind, [f" {kind} "] * (len(args) - 1))
            first = {"neg": "-", "not": "not "}.get(kind, "")
            operands = [_between(sign, self(arg, tight)) for sign, arg in zip([first, *signs], args, strict=True)]
        if kind in ("and", "or"):
            decide = all if kind == "and" else any
            return lambda f: decide(operand(f) for operand in operands)
        limits = self.compile.limits

        def operate(f: Frame) -> Any:
            return apply(node, [operand(f) for operand in operands], limits)

        return _between("", operate, "]") if kind == "in" else operate

    def _addend(self, node: Node) -> Closure:
        if rolls(node):
            return _between(" ", self(node, 5)) if node.kind == "neg" else _between(" +", self(node, 5))
        return _writing(self.pure(node), signed=True)

    def _builtin(self, node: Node, around: int) -> Closure:
        args = [_between(", " if place else "", self(arg)) for place, arg in enumerate(node.args)]
        return _between(f"{node.value}(", lambda f: apply(node, [arg(f) for arg in args], self.compile.limits), ")")

    def _function(self, node: Node, around: int) -> Closure:
        assert self.compile.ruleset
        body = self.compile.rule(self.compile.ruleset.functions[node.value])
        args = [_between(", " if place else "", self(arg)) for place, arg in enumerate(node.args)]
        return _between(f"{node.value}(", lambda f: body([*f[:3], *[arg(f) for arg in args]]), ")")

    def _selector(self, node: Node) -> Closure:
        """What picks a branch or sizes a term is shown only if it rolls, and is no part of the natural roll."""
        if not rolls(node):
            return self.pure(node)
        shown = _between("(", self(node), ") → ")

        def select(f: Frame) -> Any:
            natural, value = f[RUN].natural, shown(f)
            f[RUN].natural = natural
            return value

        return select

    def _if(self, node: Node, around: int) -> Closure:
        test, yes, no = self._selector(node.args[0]), self(node.args[1], around), self(node.args[2], around)
        return lambda f: yes(f) if test(f) else no(f)

    def _lookup(self, node: Node, around: int) -> Closure:
        key, cells = self._selector(node.args[0]), [self(cell, around) for cell in node.args[1:]]
        row_of = row_finder(node)
        return lambda f: cells[row_of(key(f))](f)

    def _rolled(self, node: Node, around: int) -> Closure:
        dice = self._selector(node.args[0])
        return lambda f: self(value.node if (value := dice(f)) else Node("const", 0), around)(f)

    def _dice(self, node: Node, around: int) -> Closure:
        term_of, known = self.compile.term(node, self._selector), list[tuple[Term, str]]()
        is_fixed = all(number.kind == "const" for number in numbers_of(node))

        def roll(f: Frame) -> int:
            run, (term, text) = f[RUN], known[0] if known else (found := term_of(f), str(found))
            if is_fixed and not known:
                known.append((term, text))
            value, pool = roll_term(run, term)
            run.natural += value
            dice = [{"faces": die.faces, "kept": die.kept} for die in pool]
            run.parts.append({"term": text, "dice": dice, "value": value})
            return value

        return roll

    def _chance(self, node: Node, around: int) -> Closure:
        number, sides = map(self._selector, node.args)

        def roll(f: Frame) -> int:
            run, most, count = f[RUN], number(f), sides(f)
            check_sides(count, self.compile.limits)
            face = run.roll(count)
            run.natural += face
            run.parts.append(
                {"term": f"{most}-in-{count}", "dice": [{"faces": [face], "kept": True}], "value": int(face <= most)}
            )
            return (int if node.value else bool)(face <= most)

        return roll


def _writing(value_of: Closure, signed: bool = False) -> Closure:
    def write(f: Frame) -> Any:
        value = value_of(f)
        f[RUN].parts.append(
            f" {'+' * (value >= 0)}{value}" if signed else str(value).lower() if isinstance(value, bool) else str(value)
        )
        return value

    return write


def _between(before: str, inner: Closure, after: str = "") -> Closure:
    if not before and not after:
        return inner

    def write(f: Frame) -> Any:
        if before:
            f[RUN].parts.append(before)
        value = inner(f)
        if after:
            f[RUN].parts.append(after)
        return value

    return write

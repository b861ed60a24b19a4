"""The half of the generator that is for expressions."""

import ast
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count
from math import floor
from typing import Protocol, assert_never

from ..expressions.folding import is_felt
from ..expressions.limits import Limits
from ..expressions.nodes import walk
from ..expressions.operators import bounded, ceiling, function_of, row_finder
from ..expressions.terms import fixed_term, make_term
from ..expressions.tree import (
    NONE,
    SCENE,
    Aside,
    Body,
    Cell,
    Chance,
    Const,
    Dice,
    DiceTerm,
    Expr,
    FieldOf,
    Given,
    Has,
    IfElse,
    Junction,
    Label,
    Linked,
    Noted,
    Operation,
    Over,
    Recalled,
    Reroll,
    RowOf,
    RulingValue,
    Slot,
    Throw,
    Times,
    Use,
    free_slots,
    weight,
)
from ..expressions.types import Value
from ..runtime import dice, effects
from ..runtime.run import Evaluator, Routine, Run
from ..runtime.state import NOBODY, ConditionKey
from .facts import Facts
from .ir import Call, Procedure
from .python import Code, Python

SIGNS = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}
MOST_CHAINED = 8
"""A longer chain of `+` is a call, since Python's compiler recurses along it."""


class Linker(Protocol):
    """What generated code needs of the program that it belongs to. Each of these is asked for when first run."""

    limits: Limits
    facts: Facts | None

    def compiled(self, body: Body) -> Evaluator: ...

    def callee(self, call: Call) -> Procedure: ...

    def called(self, call: Call, row: int | None = None) -> Routine: ...

    def thrown(self, dice: Dice | None, natural: bool, shown: bool, tightness: int) -> Evaluator: ...


class ExpressionGenerator:
    def __init__(self, linker: Linker, place: str) -> None:
        self.linker, self.limits, self.py, self.place = linker, linker.limits, Python(), place
        self.temporaries = map("t{}".format, count())
        self.depth = 0
        """Of calls that are written out in place."""
        self.worked_out: dict[Linked, str] = {}
        """The rules that the present statement is sure to have called already, and where their answers are."""

    def run(self, *names: str) -> Code:
        return self.py.get(self.py.name("run"), *names)

    def local(self, slot: int) -> str:
        return f"{'inner_' * self.depth}s{slot}" if slot else "_"

    def __call__(self, node: Expr) -> Code:
        py, linker = self.py, self.linker
        match node:
            case Const(value):
                return py.value(value)
            case Slot(slot):
                return self.run("scene") if slot == SCENE else py.name(self.local(slot))
            case Operation():
                return self._operation(node)
            case Junction(word, args):
                return py.junction(word, self(args[0]), *self._perhaps(*args[1:]))
            case IfElse(test, yes, no):
                return py.choose(self(test), *self._perhaps(yes), *self._perhaps(no))
            case FieldOf(owner, _, name, default, certain):
                return self._register(owner, certain, name, default) or py.call(
                    py.get(self._thing(owner, certain), "values", "get"), py.value(name), py.value(default)
                )
            case Has(bearer, _, condition, giver, certain):
                if register := self._register(bearer, certain, key := ConditionKey.of(condition), False):
                    return register
                if giver:
                    return py.call(effects.has_from, self._thing(bearer, certain), py.value(key), self(giver))
                return py.compare(py.value(key), ast.In(), py.get(self._thing(bearer, certain), "values"))
            case Linked(body, args):
                if node not in self.worked_out:
                    value = py.call(py.lazy(partial(linker.compiled, body)), self.run(), *map(self, args))
                    name = next(self.temporaries)
                    self.worked_out = self.worked_out | ({} if any(map(is_felt, walk(node))) else {node: name})
                    return py.keep(name, value)
                return py.name(self.worked_out[node])
            case Recalled(about, answers):
                return py.item(py.value(answers), self(about))
            case Over():
                slots = free_slots(node)
                return self(Linked(Body(slots, node), tuple(map(Slot, slots))))
            case RowOf(key=key):
                return py.call(row_finder(node), self(key))
            case Cell(row, cells):
                cell = cache(lambda place: linker.compiled(Body((), cells[place])))
                return py.call(py.call(cell, self(row)), self.run())
            case DiceTerm():
                return self._dice(node)
            case Reroll(members, marks, shown):
                return py.call(dice.reroll, self.run(), self(members), self(marks), py.value(shown))
            case Times(count, value, shown):
                parts = self(count), py.later(*self._perhaps(value)), py.value(weight(value)), py.value(shown)
                return py.call(dice.roll_times, self.run(), *parts)
            case Chance(most, sides, counted, natural, shown):
                passes = py.call(
                    dice.roll_chance, self.run(), self(most), self(sides), *map(py.value, (natural, shown))
                )
                return py.call(int, passes) if counted else passes
            case Throw(value, natural, shown, tightness):
                roll = py.call(linker.thrown, self(value), *map(py.value, (natural, shown, tightness)))
                return py.call(roll, self.run())
            case Noted(before, value, write, asides, after):
                inner = py.junction("or", *[py.call(_show, self.run(), py.value(before))] * bool(before), self(value))
                inner = py.call(_shown_after, self.run(), inner, py.value(after)) if after else inner
                return py.call(partial(_noted, write), self.run(), inner, *self._later(asides)) if write else inner
            case RulingValue() | Given() | Use() | Label():
                raise AssertionError("folding leaves none of these")
        assert_never(node)

    def _perhaps(self, *nodes: Expr) -> list[Code]:
        """For a row of expressions of which only the first few may come to be worked out, or none."""
        sure, codes = self.worked_out, [*map(self, nodes)]
        self.worked_out = sure
        return codes

    def _later(self, asides: Sequence[Aside]) -> list[Code]:
        return [self.py.later(*self._perhaps(each.value)) for each in asides]

    def _register(self, owner: Expr, certain: bool, key: str, default: Value) -> Code | None:
        py, facts = self.py, self.linker.facts
        if not facts or key not in facts.registers:
            return None
        if certain:
            return py.get(self(owner), facts.registers[key])
        return py.choose(
            py.keep("owner", self(owner)), py.get(py.name("owner"), facts.registers[key]), py.value(default)
        )

    def _thing(self, node: Expr, certain: bool) -> Code:
        return self(node) if certain else self.py.junction("or", self(node), self.py.value(NOBODY))

    def _operation(self, node: Operation) -> Code:
        """The commonest are Python's own operators. Any other is a call of what OPERATORS has for it."""
        py, args = self.py, [*map(self, node.args)]
        match node.name, args:
            case "==" | "!=", [left, right] if node.args[1] == NONE:
                return py.compare(left, ast.Is() if node.name == "==" else ast.IsNot(), right)
            case sign, [left, right] if sign in SIGNS:
                return py.compare(left, SIGNS[sign], right)
            case "not" | "-", [operand]:
                return py.unary(ast.Not() if node.name == "not" else ast.USub(), operand)
            case "next", [operand]:
                return py.binary(ast.Add(), operand, py.value(1))
            case "part", [whole, place]:
                return py.item(whole, place)
            case "in", [value, *members]:
                return py.compare(value, ast.In(), py.several(*members))
            case "min" | "max", [left, right]:
                first, second = next(self.temporaries), next(self.temporaries)
                test = py.compare(
                    py.keep(first, left), SIGNS["<=" if node.name == "min" else ">="], py.keep(second, right)
                )
                return py.choose(test, py.name(first), py.name(second))
            case "+" | "*", _ if len(args) <= (MOST_CHAINED if node.whole and node.name == "+" else 2):
                number = py.binary(ast.Add() if node.name == "+" else ast.Mult(), *args)
                return number if node.small else self._bounded(number, node.whole)
        return py.call(function_of(node.name, self.limits), *args)

    def _bounded(self, number: Code, whole: bool) -> Code:
        """Python compares numbers of one machine word fastest, so only larger ones are held to the true limit."""
        py, most = self.py, min(2**30 - 1, ceiling(self.limits.digits))
        kept, total = py.keep("total", number), py.name("total")
        test = py.compare(py.value(-most), ast.Lt(), kept if whole else total, py.value(most))
        if not whole:
            test = py.junction("and", py.compare(py.call(type, kept), ast.Is(), py.value(int)), test)
        return py.choose(test, total, py.call(bounded, total, py.value(self.limits)))

    def _dice(self, node: DiceTerm) -> Code:
        py, limits, facts = self.py, self.limits, self.linker.facts
        if not (term := fixed_term(node, limits)):
            return py.call(partial(_roll_sized, node, limits), self.run(), *map(self, node.numbers()))
        if node.shown or node.natural or term.suffixes or term.own or not 0 < term.number <= MOST_CHAINED:
            return py.call(dice.roller(term, node.shown, node.natural), self.run())
        sides = py.value(term.sides)
        if not facts:
            return py.binary(ast.Add(), *[py.call(self.run("roll"), sides)] * term.number)
        face = py.call(floor, py.binary(ast.Mult(), py.call(facts.run.random), py.value(float(term.sides))))
        return py.binary(ast.Add(), *[face] * term.number, py.value(term.number))


def _roll_sized(node: DiceTerm, limits: Limits, run: Run, *numbers: int) -> int:
    return dice.roller(make_term(node, numbers, limits), node.shown, node.natural)(run)


def _show(run: Run, text: str) -> None:
    run.step["roll"].append(text)


def _shown_after(run: Run, value: Value, text: str) -> Value:
    _show(run, text)
    return value


def _noted(write: Callable[..., None], run: Run, value: Value, *questions: Callable[[], Value]) -> Value:
    write(run, value, *questions)
    return value

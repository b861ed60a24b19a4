"""Turns folded expressions into Python expressions. `codegen.py` adds the statements."""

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
from ..ruleset.model.records import Rule
from ..runtime import dice, effects
from ..runtime.run import Evaluator, Routine, Run
from ..runtime.state import NOBODY, ConditionKey
from .facts import Facts
from .ir import Call, Possible, Procedure
from .python import Code, Python

SIGNS = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}
MOST_CHAINED = 8
"""A longer chain of `+` is a call, since Python's compiler recurses along it."""


class Linker(Protocol):
    """What generated code needs of the program that it belongs to. Each of these is asked for when first run."""

    limits: Limits
    facts: Facts | None

    def compiled(self, body: Body) -> Evaluator:
        """Return the Python function for a folded expression."""

    def body(self, rule: Rule, known: tuple[Possible, ...]) -> Body:
        """Return a rule's expression, folded for what is known of its arguments."""

    def callee(self, call: Call) -> Procedure:
        """Return the folded procedure that a call runs."""

    def called(self, call: Call, row: int | None = None) -> Routine:
        """Return the Python function that a call runs."""

    def thrown(self, dice: Dice | None, natural: bool, shown: bool, tightness: int) -> Evaluator:
        """Return the Python function that rolls a value of the type dice."""


class ExpressionGenerator:
    """A function from a folded expression to its code, within one Python function that `py` builds."""

    def __init__(self, linker: Linker, place: str) -> None:
        self.linker = linker
        self.limits = linker.limits
        self.py = Python()
        self.place = place
        self.temporaries = map("t{}".format, count())
        self.depth = 0
        """How many calls that are written out in place surround the present code."""
        self.worked_out: dict[Linked, str] = {}
        """The rules that the present statement is sure to have called already, and where their answers are."""

    def run(self, *names: str) -> Code:
        """Return the code for the run, or for a path of its attributes such as `run.state.put`."""
        return self.py.get(self.py.name("run"), *names)

    def local(self, slot: int) -> str:
        """Return the name of the variable that holds a slot. What is written to slot 0 is thrown away."""
        return f"{'inner_' * self.depth}s{slot}" if slot else "_"

    def __call__(self, node: Expr) -> Code:  # noqa: C901, PLR0911, PLR0912 - a flat match over the kinds of node
        py = self.py
        linker = self.linker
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
            case FieldOf():
                return self._field(node)
            case Has():
                return self._has(node)
            case Linked():
                return self._linked(node)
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
            case Noted():
                return self._with_notes(node)
            case RulingValue() | Given() | Use() | Label():
                raise AssertionError("folding leaves none of these")
        assert_never(node)

    def _field(self, node: FieldOf) -> Code:
        py = self.py
        if register := self._register(node.owner, node.certain, node.name, node.default):
            return register
        get = py.get(self._thing(node.owner, node.certain), "values", "get")
        return py.call(get, py.value(node.name), py.value(node.default))

    def _has(self, node: Has) -> Code:
        py = self.py
        key = ConditionKey.of(node.condition)
        if register := self._register(node.bearer, node.certain, key, False):
            return register
        bearer = self._thing(node.bearer, node.certain)
        if node.giver:
            return py.call(effects.has_from, bearer, py.value(key), self(node.giver))
        return py.compare(py.value(key), ast.In(), py.get(bearer, "values"))

    def _linked(self, node: Linked) -> Code:
        """Return a call of a rule, or the answer of the same call earlier in this statement."""
        py = self.py
        if node in self.worked_out:
            return py.name(self.worked_out[node])
        value = py.call(py.lazy(partial(self.linker.compiled, node.body)), self.run(), *map(self, node.args))
        name = next(self.temporaries)
        if not any(map(is_felt, walk(node))):
            self.worked_out = self.worked_out | {node: name}  # A new dict, since `_perhaps` may go back to the old.
        return py.keep(name, value)

    def _with_notes(self, node: Noted) -> Code:
        py = self.py
        code = self(node.value)
        if node.before:  # `_show` returns None, so the `or` goes on to the value.
            code = py.junction("or", py.call(_show, self.run(), py.value(node.before)), code)
        if node.after:
            code = py.call(_shown_after, self.run(), code, py.value(node.after))
        if node.write:
            code = py.call(partial(_noted, node.write), self.run(), code, *self._later(node.asides))
        return code

    def _perhaps(self, *nodes: Expr) -> list[Code]:
        """Return the code for a row of expressions of which only the first few, or none, may be worked out.

        Later code cannot count on the rules that they call having been called.
        """
        sure = self.worked_out
        codes = [*map(self, nodes)]
        self.worked_out = sure
        return codes

    def _later(self, asides: Sequence[Aside]) -> list[Code]:
        """Return a lambda for each aside, for the trace to call if it wants to."""
        return [self.py.later(*self._perhaps(aside.value)) for aside in asides]

    def _register(self, owner: Expr, certain: bool, key: str, default: Value) -> Code | None:
        """Return the code that reads a key from its register, or None if it is not kept in one."""
        py = self.py
        facts = self.linker.facts
        if not facts or key not in facts.registers:
            return None
        if certain:
            return py.get(self(owner), facts.registers[key])
        return py.choose(
            py.keep("owner", self(owner)), py.get(py.name("owner"), facts.registers[key]), py.value(default)
        )

    def _thing(self, node: Expr, certain: bool) -> Code:
        """Return the code for a thing, with NOBODY in place of nothing."""
        return self(node) if certain else self.py.junction("or", self(node), self.py.value(NOBODY))

    def _operation(self, node: Operation) -> Code:
        """Return Python's own operator for the commonest, and otherwise a call of what OPERATORS has."""
        py = self.py
        args = [*map(self, node.args)]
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
        """Return the code that holds a number to the limit on digits.

        Python compares numbers of one machine word fastest, so only larger ones are held to the true limit.
        """
        py = self.py
        most = min(2**30 - 1, ceiling(self.limits.digits))
        kept = py.keep("total", number)
        total = py.name("total")
        test = py.compare(py.value(-most), ast.Lt(), kept if whole else total, py.value(most))
        if not whole:
            test = py.junction("and", py.compare(py.call(type, kept), ast.Is(), py.value(int)), test)
        return py.choose(test, total, py.call(bounded, total, py.value(self.limits)))

    def _dice(self, node: DiceTerm) -> Code:
        """Return the code that rolls a term. A few plain dice are written out one by one, for speed."""
        py = self.py
        limits = self.limits
        facts = self.linker.facts
        term = fixed_term(node, limits)
        if not term:
            return py.call(partial(_roll_sized, node, limits), self.run(), *map(self, node.numbers()))
        if node.shown or node.natural or term.suffixes or term.own or not 0 < term.number <= MOST_CHAINED:
            return py.call(dice.roller(term, node.shown, node.natural), self.run())
        sides = py.value(term.sides)
        if not facts:
            return py.binary(ast.Add(), *[py.call(self.run("roll"), sides)] * term.number)
        # With facts, plain dice leave no record. Each face counts from 0 here, so the number of dice is added.
        face = py.call(floor, py.binary(ast.Mult(), py.call(facts.run.random), py.value(float(term.sides))))
        return py.binary(ast.Add(), *[face] * term.number, py.value(term.number))


def _roll_sized(node: DiceTerm, limits: Limits, run: Run, *numbers: int) -> int:
    """Roll a term whose numbers are known only now."""
    return dice.roller(make_term(node, numbers, limits), node.shown, node.natural)(run)


def _show(run: Run, text: str) -> None:
    run.step["roll"].append(text)


def _shown_after(run: Run, value: Value, text: str) -> Value:
    _show(run, text)
    return value


def _noted(write: Callable[..., None], run: Run, value: Value, *questions: Callable[[], Value]) -> Value:
    write(run, value, *questions)
    return value

"""Turns folded IR into Python functions. Each takes the run first, and keeps its slots in local variables."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count
from math import floor
from typing import Protocol, assert_never

from ..expressions.limits import Limits
from ..expressions.operators import bounded, ceiling, function_of, row_finder
from ..expressions.terms import known_numbers, make_term
from ..expressions.tree import (
    NONE,
    SCENE,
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
    Linked,
    Noted,
    Operation,
    Over,
    Recalled,
    RowOf,
    RulingValue,
    Slot,
    Throw,
    Use,
)
from ..expressions.types import Value
from ..messages import Error
from ..runtime import dice, effects
from ..runtime.run import Evaluator, Routine, Run
from ..runtime.state import ABSENT, NOBODY, ConditionKey
from .facts import Facts
from .ir import Alter, Assign, Block, Call, ForEach, If, Note, Procedure, Refuse, Repeat, Roll, Statement, Store
from .python import STORE, Code, Lines, Python
from .rules import aggregation

SIGNS = {"==": ast.Eq(), "!=": ast.NotEq(), "<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()}
MOST_CHAINED = 8
"""A longer chain of `+` is a call, since Python's compiler recurses along it."""
OPERATIONS_IN_A_STEP = 64


class Linker(Protocol):
    """What generated code needs of the program that it belongs to. Each of these is asked for when first run."""

    limits: Limits
    facts: Facts | None

    def compiled(self, body: Body) -> Evaluator: ...

    def called(self, call: Call, row: int | None = None) -> Routine: ...

    def thrown(self, dice: Dice | None, natural: bool, shown: bool, tightness: int) -> Evaluator: ...


def generate(linker: Linker, procedure: Procedure, single: bool = False, place: str = "") -> Routine:
    """It returns a tuple of the results or, if `single`, the only one. `place` is for statements that have none."""
    generator = Generator(linker, place)
    py = generator.py
    charge = [py.do(generator.spend(py.value(procedure.cost)))] if procedure.cost else []
    lines = [*charge, *generator.block(procedure.body)]
    py.move_to(place)
    results = [*map(generator, procedure.results)]
    return py.function(
        ["run", *map(_local, procedure.parameters)], lines, results[0] if single else py.several(*results)
    )


def generate_body(linker: Linker, body: Body) -> Evaluator:
    if isinstance(value := body.value, Const):
        return lambda *_: value.value
    inner = aggregation(value) if isinstance(value, Over) else Procedure((), (), (value,))
    return generate(linker, replace(inner, parameters=body.parameters, cost=body.cost), True, body.place)


def _local(slot: int) -> str:
    return f"s{slot}" if slot else "_"


class Generator:
    def __init__(self, linker: Linker, place: str) -> None:
        self.linker, self.limits, self.py, self.place = linker, linker.limits, Python(), place
        self.temporaries = map("t{}".format, count())

    def run(self, *names: str) -> Code:
        return self.py.get(self.py.name("run"), *names)

    def spend(self, steps: Code) -> Code:
        return self.py.call(self.run("spend"), steps)

    def block(self, statements: Block) -> Lines:
        return [line for each in statements for line in self._statement(each)]

    def _statement(self, statement: Statement) -> Lines:
        py = self.py
        py.move_to(getattr(statement, "place", "") or self.place)
        match statement:
            case Assign(slot, value) | Roll(slot, value, _, 0):
                return [py.assign(_local(slot), self(value))]
            case Roll(slot, value, _, natural):
                start = py.do(py.call(setattr, self.run(), py.value("natural"), py.value(0)))
                return [start, py.assign(_local(slot), self(value)), py.assign(_local(natural), self.run("natural"))]
            case If(branches, otherwise):
                built = []
                for each in branches:
                    py.move_to(each.place or self.place)
                    built.append((self(each.test), self.block(each.body)))
                return [py.branch(built, self.block(otherwise))]
            case ForEach(it, members, body, cost):
                lines = [py.assign(name := next(self.temporaries), self(members))]
                if cost:
                    operations = py.binary(ast.Mult(), py.call(len, py.name(name)), py.value(cost))
                    lines.append(
                        py.do(self.spend(py.binary(ast.FloorDiv(), operations, py.value(OPERATIONS_IN_A_STEP))))
                    )
                return [*lines, py.for_each(_local(it), py.name(name), self.block(body))]
            case Repeat(body, again, counter):
                start = py.assign([_local(again), _local(counter)], py.value((True, 0)))
                counted = self.block((Assign(counter, Operation("next", (Slot(counter),))), *body))
                return [start, py.repeat(py.name(_local(again)), [py.do(self.spend(py.value(1))), *counted])]
            case Call():
                return [self._call(statement)]
            case Store():
                return [self._store(statement)]
            case Alter(effect, args, outputs):
                return [self._unpacked(outputs, py.call(effect, self.run(), *map(self, args)))]
            case Refuse(error, args, forcible):
                fail = py.fail(py.call(error, *map(self, args)))
                return [py.branch([(self.run("force"), [])], [fail]) if forcible else fail]
            case Note(write, args, asides, slot):
                questions = [py.later(self(each.value)) for each in asides]
                return [py.assign(_local(slot), py.call(write, self.run(), *map(self, args), *questions))]
        assert_never(statement)

    def _unpacked(self, slots: Sequence[int], values: Code) -> ast.stmt:
        return self.py.assign([*map(_local, slots)], values) if any(slots) else self.py.do(values)

    def _call(self, call: Call) -> ast.stmt:
        py, find = self.py, partial(self.linker.called, call)
        routine = py.call(cache(find), self(call.row)) if call.row else py.lazy(find)
        if not call.happened:
            return self._unpacked(call.outputs, py.call(routine, self.run(), *map(self, call.args)))
        ending = py.call(self.run("attempt"), routine, *map(self, call.args))
        return py.assign(_local(call.happened), py.compare(ending, ast.IsNot(), py.value(None)))

    def _store(self, store: Store) -> ast.stmt:
        py, owner, key = self.py, self(store.owner), self.py.value(store.key)
        if not store.direct:
            key = py.call(effects.given_by, key, self(store.giver)) if store.giver else key
            return py.do(py.call(self.run("state", "put"), owner, key, self(store.value), self(store.until)))
        if store.value == Const(ABSENT):
            return py.do(py.call(py.get(owner, "values", "pop"), key, py.value(None)))
        return py.assign(py.item(py.get(owner, "values"), key, STORE), self(store.value))

    def __call__(self, node: Expr) -> Code:
        py, linker = self.py, self.linker
        match node:
            case Const(value):
                return py.value(value)
            case Slot(slot):
                return self.run("scene") if slot == SCENE else py.name(_local(slot))
            case Operation():
                return self._operation(node)
            case Junction(word, args):
                return py.junction(word, *map(self, args))
            case IfElse(test, yes, no):
                return py.choose(self(test), self(yes), self(no))
            case FieldOf(owner, _, name, default, certain):
                values = py.get(self._thing(owner, certain), "values", "get")
                return py.call(values, py.value(name), py.value(default))
            case Has(bearer, _, condition, giver, certain):
                key, thing = py.value(ConditionKey.of(condition)), self._thing(bearer, certain)
                if giver:
                    return py.call(effects.has_from, thing, key, self(giver))
                return py.compare(key, ast.In(), py.get(thing, "values"))
            case Linked(body, args):
                return py.call(py.lazy(partial(linker.compiled, body)), self.run(), *map(self, args))
            case Recalled(about, answers):
                return py.item(py.value(answers), self(about))
            case Over():
                loop = aggregation(node)
                return py.call(generate(linker, loop, single=True), self.run(), *map(self, map(Slot, loop.parameters)))
            case RowOf(key=key):
                return py.call(row_finder(node), self(key))
            case Cell(row, cells):
                cell = cache(lambda place: generate_body(linker, Body((), cells[place])))
                return py.call(py.call(cell, self(row)), self.run())
            case DiceTerm():
                return py.call(dice.tally, self.run(), self._dice(node)) if node.natural else self._dice(node)
            case Chance(most, sides, counted, natural, shown):
                passes = py.call(
                    dice.roll_chance, self.run(), self(most), self(sides), *map(py.value, (natural, shown))
                )
                return py.call(int, passes) if counted else passes
            case Throw(value, natural, shown, tightness):
                roll = py.call(linker.thrown, self(value), *map(py.value, (natural, shown, tightness)))
                return py.call(roll, self.run())
            case Noted(before, value, write, asides):
                inner = py.junction("or", *[py.call(_show, self.run(), py.value(before))] * bool(before), self(value))
                questions = [py.later(self(each.value)) for each in asides]
                return py.call(partial(_noted, write), self.run(), inner, *questions) if write else inner
            case RulingValue() | Given() | Use():
                raise AssertionError("folding leaves none of these")
        assert_never(node)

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
            case "in", [value, *members]:
                return py.compare(value, ast.In(), py.several(*members))
            case "min" | "max", [left, right]:
                first, second = next(self.temporaries), next(self.temporaries)
                test = py.compare(
                    py.keep(first, left), SIGNS["<=" if node.name == "min" else ">="], py.keep(second, right)
                )
                return py.choose(test, py.name(first), py.name(second))
            case "+" | "*", _ if len(args) <= (MOST_CHAINED if node.whole and node.name == "+" else 2):
                return self._bounded(py.binary(ast.Add() if node.name == "+" else ast.Mult(), *args), node.whole)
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
        py, limits, facts, term = self.py, self.limits, self.linker.facts, None
        with suppress(Error):  # A bad term is an error only if it comes to be rolled.
            term = None if (numbers := known_numbers(node)) is None else make_term(node, numbers, limits)
        if term is None:
            return py.call(partial(_roll_sized, node, limits), self.run(), *map(self, node.numbers()))
        if node.shown or term.suffixes or term.style == "F" or not 0 < term.number <= MOST_CHAINED:
            return py.call(dice.roller(term, node.shown), self.run())
        sides = py.value(term.sides)
        if not facts:
            return py.binary(ast.Add(), *[py.call(self.run("roll"), sides)] * term.number)
        face = py.call(floor, py.binary(ast.Mult(), py.call(facts.run.random), py.value(float(term.sides))))
        return py.binary(ast.Add(), *[face] * term.number, py.value(term.number))


def _roll_sized(node: DiceTerm, limits: Limits, run: Run, *numbers: int) -> int:
    return dice.roller(make_term(node, numbers, limits), node.shown)(run)


def _show(run: Run, text: str) -> None:
    run.step["roll"].append(text)


def _noted(write: Callable[..., None], run: Run, value: Value, *questions: Callable[[], Value]) -> Value:
    write(run, value, *questions)
    return value

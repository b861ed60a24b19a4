"""Turns folded IR into Python functions. Each takes the run first, and keeps its slots in local variables."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import assert_never

from ..expressions.folding import is_silent
from ..expressions.tree import FALSE, Body, Const, Operation, Over, Slot
from ..runtime import dice, effects
from ..runtime.run import Evaluator, Routine
from ..runtime.state import ABSENT
from .analysis import Liveness
from .derivations import aggregation
from .expression_code import ExpressionGenerator, Linker
from .facts import Lookout
from .ir import (
    OPERATIONS_IN_A_STEP,
    SOMETHING,
    Alter,
    Assign,
    Block,
    Call,
    ForEach,
    If,
    Note,
    Procedure,
    Refuse,
    Repeat,
    Roll,
    Statement,
    Store,
)
from .python import Code, Lines

DEEPEST_INLINING = 3


def generate(linker: Linker, procedure: Procedure, single: bool = False, place: str = "") -> Routine:
    """Return the Python function for a procedure.

    That returns a tuple of the results or, if `single`, the only one. `place` is blamed for statements that have none.
    """
    generator = Generator(linker, place)
    py = generator.py
    lines = [*generator.charge(procedure), *generator.block(procedure.body)]
    generator.begin("")
    results = [*map(generator, procedure.results)]
    return py.function(
        ["run", *map(generator.local, procedure.parameters)], lines, results[0] if single else py.several(*results)
    )


def generate_body(linker: Linker, body: Body) -> Evaluator:
    """Return the Python function for a folded expression."""
    value = body.value
    if isinstance(value, Const):
        return lambda *_: value.value
    inner = aggregation(value) if isinstance(value, Over) else Procedure((), (), (value,))
    return generate(linker, replace(inner, parameters=body.parameters, cost=body.cost), True, body.place)


class Generator(ExpressionGenerator):
    """Generates the statements of one function. Calling it generates an expression."""

    def spend(self, steps: Code) -> Code:
        return self.py.call(self.run("spend"), steps)

    def inlined(self, procedure: Procedure, args: Sequence[Code], outputs: Sequence[int]) -> Lines:
        """Return a procedure's own lines, to stand in place of a call of it."""
        py = self.py
        names = [self.local(slot) for slot in outputs]  # These are the caller's, so they are named at its depth.
        self.depth += 1
        wanted = {name: result for name, result in zip(names, procedure.results, strict=False) if name != "_"}
        liveness = Liveness(is_silent)
        body, live = liveness.block(procedure.body, liveness.reads(*wanted.values()))
        pairs = zip(procedure.parameters, args, strict=True)
        lines = [py.assign(self.local(slot), arg) for slot, arg in pairs if slot in live]
        lines += [*self.charge(procedure), *self.block(body)]
        lines += [py.assign(name, self(result)) for name, result in wanted.items()]
        self.depth -= 1
        return lines

    def asked(self, body: Body, *args: Code) -> Code:
        """Return a rule's own expression, to stand in place of a call of it. Each argument must be truthy."""
        self.begin(body.place)
        kept = [self.py.keep(self.local(slot), arg) for slot, arg in zip(body.parameters, args, strict=True)]
        return self(body.value) if isinstance(body.value, Const) else self.py.junction("and", *kept, self(body.value))

    def charge(self, procedure: Procedure) -> Lines:
        """Return the lines that take a procedure's cost from the budget."""
        return [self.py.do(self.spend(self.py.value(procedure.cost)))] if procedure.cost else []

    def begin(self, place: str) -> None:
        """Start a statement: blame `place` from here on, and forget which rules have been worked out."""
        self.py.move_to(place or self.place)
        self.worked_out = {}

    def block(self, statements: Block) -> Lines:
        return [line for statement in statements for line in self._statement(statement)]

    def _statement(self, statement: Statement) -> Lines:  # noqa: C901, PLR0911 - a flat match over the kinds of node
        py = self.py
        self.begin(getattr(statement, "place", ""))
        match statement:
            case Assign(slot, value) | Roll(slot, value, natural=0, dice=0):
                return [py.assign(self.local(slot), self(value))]
            case Roll():
                return self._tallied_roll(statement)
            case If():
                return [self._if(statement)]
            case ForEach():
                return self._for_each(statement)
            case Repeat(body, again, counter):
                start = py.assign([self.local(again), self.local(counter)], py.value((True, 0)))
                counted = self.block((Assign(counter, Operation("next", (Slot(counter),))), *body))
                return [start, py.repeat(py.name(self.local(again)), [py.do(self.spend(py.value(1))), *counted])]
            case Call(args=args, outputs=outputs) if self._is_worth_inlining(statement):
                return self.inlined(self.linker.callee(statement), [*map(self, args)], outputs)
            case Call():
                return [self._call(statement)]
            case Store():
                return self._store(statement)
            case Alter(effect, args, outputs):
                return [self._unpacked(outputs, py.call(effect, self.run(), *map(self, args)))]
            case Refuse(error, args, forcible):
                fail = py.fail(py.call(error, *map(self, args)))
                return [py.branch([(self.run("force"), [])], [fail]) if forcible else fail]
            case Note(write, args, asides, slot):
                return [py.assign(self.local(slot), py.call(write, self.run(), *map(self, args), *self._later(asides)))]
        assert_never(statement)

    def _tallied_roll(self, roll: Roll) -> Lines:
        """Return the lines for a roll whose natural roll or kept dice are wanted too."""
        py = self.py
        lines = [
            py.assign(py.attribute(self.run(), "tallied"), py.call(list)),
            py.assign(self.local(roll.slot), self(roll.value)),
        ]
        if roll.natural:
            lines.append(py.assign(self.local(roll.natural), py.call(dice.natural_roll, self.run())))
        if roll.dice:
            lines.append(py.assign(self.local(roll.dice), py.call(dice.kept_dice, self.run())))
        return lines

    def _if(self, statement: If) -> ast.stmt:
        branches = []
        for branch in statement.branches:
            self.begin(branch.place)
            test = self(branch.test)
            body = self.block(branch.body)
            if branch.leave:
                body.append(self.py.leave())
            branches.append((test, body))
        return self.py.branch(branches, self.block(statement.otherwise))

    def _for_each(self, loop: ForEach) -> Lines:
        py = self.py
        members = next(self.temporaries)
        lines = [py.assign(members, self(loop.members))]
        if loop.cost:
            operations = py.binary(ast.Mult(), py.call(len, py.name(members)), py.value(loop.cost))
            lines.append(py.do(self.spend(py.binary(ast.FloorDiv(), operations, py.value(OPERATIONS_IN_A_STEP)))))
        return [*lines, py.for_each(self.local(loop.it), py.name(members), self.block(loop.body))]

    def _unpacked(self, slots: Sequence[int], values: Code) -> ast.stmt:
        """Return the statement that puts a tuple's values into some slots, of which any may be 0 for none."""
        return self.py.assign([*map(self.local, slots)], values) if any(slots) else self.py.do(values)

    def _is_worth_inlining(self, call: Call) -> bool:
        """Return whether to write a call out in place.

        That is done only where rules run very often, and where calls do not branch, which would multiply the code.
        """
        is_plain = not (call.row or call.happened) and self.depth < DEEPEST_INLINING
        return bool(self.linker.facts) and is_plain and not self.linker.callee(call).cost

    def _call(self, call: Call) -> ast.stmt:
        py = self.py
        find = partial(self.linker.called, call)
        routine = py.call(cache(find), self(call.row)) if call.row else py.lazy(find)
        if not call.happened:
            return self._unpacked(call.outputs, py.call(routine, self.run(), *map(self, call.args)))
        ending = py.call(self.run("attempt"), routine, *map(self, call.args))
        return py.assign(self.local(call.happened), py.compare(ending, ast.IsNot(), py.value(None)))

    def _store(self, store: Store) -> Lines:
        py = self.py
        facts = self.linker.facts
        owner = self(store.owner)
        if not facts or store.key not in facts.registers:
            key = py.value(store.key)
            if store.giver:
                key = py.call(effects.given_by, key, self(store.giver))
            return [py.do(py.call(self.run("state", "put"), owner, key, self(store.value), self(store.until)))]
        value = self(FALSE if store.value == Const(ABSENT) else store.value)
        lines = [py.assign(py.attribute(owner, facts.registers[store.key]), value)]
        return lines + [self._tell(lookout, owner, store.key) for lookout in facts.lookouts.get(store.key, ())]

    def _tell(self, lookout: Lookout, owner: Code, key: str) -> ast.stmt:
        """Return the statement that tells a lookout of a write, unless its test shows that nothing has turned."""
        py = self.py
        tell = py.do(py.call(lookout.told.append, py.several(owner, py.value(key)) if lookout.names_the_key else owner))
        if lookout.test is None:
            return tell
        self.depth += 1  # The test has slots of its own.
        has_turned = self.asked(self.linker.body(lookout.test, (SOMETHING,)), owner)
        self.depth -= 1
        if lookout.was_true:
            has_turned = py.compare(has_turned, ast.NotEq(), py.call(lookout.was_true, owner))
        return py.branch([(has_turned, [tell])], [])

"""Builds one Python function from `ast` nodes. No text of a ruleset is in them: its values stand in a table."""

import ast
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from ..expressions.types import Value
from ..messages import BadCall, blame

LOAD = ast.Load()
STORE = ast.Store()
Code = ast.expr
Lines = list[ast.stmt]


class Python:
    """Makes the nodes of one function, and then the function.

    Each of its lines stands for a place in the rules, which is blamed for a calculation that fails there.
    """

    def __init__(self) -> None:
        self.table: dict[str, Value] = {}
        """The function's globals."""
        self.places = ["", ""]
        """The place in the rules for each line, by its number."""
        self.at: dict[str, Any] = {"lineno": 1, "col_offset": 0}
        """The position that new nodes are given."""

    def move_to(self, place: str) -> None:
        """Put the nodes that follow on a line that stands for a place in the rules."""
        if place != self.places[-1]:
            self.at = {"lineno": len(self.places), "col_offset": 0}
            self.places.append(place)

    def name(self, name: str) -> Code:
        return ast.Name(name, LOAD, **self.at)

    def value(self, value: Value) -> Code:
        """Return the code for a value: a literal for a whole number, a flag or None, and otherwise a global."""
        if value is None or type(value) in (int, bool):
            return ast.Constant(value, **self.at)
        name = f"k{len(self.table)}"
        self.table[name] = value
        return self.name(name)

    def lazy(self, make: Callable[[], Callable[..., Value]]) -> Code:
        """Return the code for a function that is made when it is first called."""
        table = self.table
        name = f"k{len(table)}"  # The name that `value` is about to give to `first_call`.

        def first_call(*args: Value) -> Value:
            function = table[name] = make()
            return function(*args)

        return self.value(first_call)

    def call(self, function: Code | Callable[..., Value], *args: Code) -> Code:
        return ast.Call(function if isinstance(function, Code) else self.value(function), list(args), [], **self.at)

    def get(self, owner: Code, *names: str) -> Code:
        """Return `owner.name.name...`, to be read."""
        for name in names:
            owner = ast.Attribute(owner, name, LOAD, **self.at)
        return owner

    def attribute(self, owner: Code, name: str) -> Code:
        """Return `owner.name`, to be assigned to."""
        return ast.Attribute(owner, name, STORE, **self.at)

    def item(self, owner: Code, key: Code) -> Code:
        return ast.Subscript(owner, key, LOAD, **self.at)

    def several(self, *items: Code) -> Code:
        """Return a tuple of the items."""
        return ast.Tuple(list(items), LOAD, **self.at)

    def compare(self, left: Code, sign: ast.cmpop, *others: Code) -> Code:
        return ast.Compare(left, [sign] * len(others), list(others), **self.at)

    def unary(self, sign: ast.unaryop, operand: Code) -> Code:
        return ast.UnaryOp(sign, operand, **self.at)

    def binary(self, sign: ast.operator, left: Code, *others: Code) -> Code:
        for other in others:
            left = ast.BinOp(left, sign, other, **self.at)
        return left

    def junction(self, word: str, *args: Code) -> Code:
        """Return the arguments joined by `and` or by `or`."""
        if len(args) == 1:
            return args[0]
        return ast.BoolOp(ast.And() if word == "and" else ast.Or(), list(args), **self.at)

    def choose(self, test: Code, yes: Code, no: Code) -> Code:
        """Return `yes if test else no`."""
        return ast.IfExp(test, yes, no, **self.at)

    def keep(self, name: str, value: Code) -> Code:
        """Return `(name := value)`."""
        return ast.NamedExpr(ast.Name(name, STORE, **self.at), value, **self.at)

    def later(self, value: Code) -> Code:
        """Return `lambda: value`."""
        return ast.Lambda(self._parameters(()), value, **self.at)

    def assign(self, target: str | Sequence[str] | Code, value: Code) -> ast.stmt:
        """Return an assignment to a name, to a tuple of names, or to an `attribute`."""
        if isinstance(target, str):
            target = ast.Name(target, STORE, **self.at)
        elif not isinstance(target, Code):
            target = ast.Tuple([ast.Name(name, STORE, **self.at) for name in target], STORE, **self.at)
        return ast.Assign([target], value, **self.at)

    def do(self, value: Code) -> ast.stmt:
        """Return a statement that works out a value and drops it."""
        return ast.Expr(value, **self.at)

    def leave(self) -> ast.stmt:
        return ast.Break(**self.at)

    def fail(self, error: Code | None) -> ast.stmt:
        """Return `raise error`, or a bare `raise` for None."""
        return ast.Raise(error, **self.at)

    def branch(self, branches: Sequence[tuple[Code, Lines]], otherwise: Lines | None = None) -> ast.stmt:
        """Return a statement that runs the lines of the first test that holds.

        Several tests become guarded cases of a `match`, since a long chain of `elif` nests too deep for Python's
        compiler.
        """
        if len(branches) == 1:
            test, body = branches[0]
            return ast.If(test, self._filled(body), otherwise or [], **self.at)
        anything = ast.MatchAs(lineno=1, col_offset=0, end_lineno=1, end_col_offset=0)
        cases = [*branches, (None, otherwise or [])]
        guarded = [ast.match_case(anything, test, self._filled(body)) for test, body in cases]
        return ast.Match(self.value(None), guarded, **self.at)

    def for_each(self, name: str, members: Code, body: Lines) -> ast.stmt:
        return ast.For(ast.Name(name, STORE, **self.at), members, self._filled(body), [], **self.at)

    def repeat(self, test: Code, body: Lines) -> ast.stmt:
        return ast.While(test, body, [], **self.at)

    def template(self, source: str, **holes: Value) -> Lines:
        """Return the lines of some fixed Python, with its holes filled.

        Each name in capitals is a hole for some code, some lines, or a value.
        """

        def filled(node: Any) -> Any:
            match node:
                case ast.Expr(ast.Name(name)) if name in holes:
                    return self._filled(holes[name])
                case ast.Name(name) if name in holes:
                    return holes[name] if isinstance(holes[name], Code) else self.value(holes[name])
                case ast.AST():
                    place = self.at if hasattr(node, "lineno") else {}
                    return type(node)(**{name: filled(part) for name, part in ast.iter_fields(node)}, **place)
                case list():
                    parts = map(filled, node)
                    return [piece for part in parts for piece in (part if isinstance(part, list) else [part])]
            return node

        self.move_to("")
        lines: Lines = filled(_parsed(source))
        return lines

    def function(self, parameters: Sequence[str], body: Lines, result: Code) -> Callable[..., Any]:
        """Compile and return the function. A BadCall that is raised in it is blamed on the place of its line."""
        body = [*body, ast.Return(result, **self.at)]
        if any(self.places):
            handler = [self.do(self.call(partial(_blame, self.places), self.name("error"))), self.fail(None)]
            body = [
                ast.Try(body, [ast.ExceptHandler(self.value(BadCall), "error", handler, **self.at)], [], [], **self.at)
            ]
        definition = ast.FunctionDef("rule", self._parameters(parameters), body, [], lineno=1, col_offset=0)
        exec(compile(ast.Module([definition], []), "<rules>", "exec"), self.table)
        function: Callable[..., Any] = self.table["rule"]
        return function

    def _parameters(self, names: Sequence[str]) -> ast.arguments:
        return ast.arguments([], [ast.arg(name, **self.at) for name in names], None, [], [], None, [])

    def _filled(self, body: Lines) -> Lines:
        """Return some lines, or `pass` if there are none."""
        return body or [ast.Pass(**self.at)]


@cache
def _parsed(template: str) -> Lines:
    return ast.parse(template).body


def _blame(places: Sequence[str], error: BadCall) -> None:
    assert error.__traceback__
    blame(error, places[error.__traceback__.tb_lineno])

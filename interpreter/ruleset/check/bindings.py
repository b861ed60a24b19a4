"""The names that a rule's expressions can see, and the slots that hold their values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from ...expressions.checker import OF_DICE, Checker, Scope, Typed, describe, fault, unify
from ...expressions.operators import BUILTINS
from ...expressions.syntax import Syntax
from ...expressions.tree import (
    FIRST_ROLE,
    SCENE,
    ZERO,
    Cell,
    Const,
    Expr,
    FieldOf,
    Given,
    Has,
    IfElse,
    Operation,
    RowOf,
    RulingValue,
    Slot,
    Use,
    chosen,
    is_something,
    over,
    part_of,
    rolls,
    slots_read,
)
from ...expressions.types import ANY_LIST, FLAG, INTEGER, NUMBER, POOL, SETS, UNKNOWN, OwnDie, Type, blank
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadExpression, M, Problem, fold
from ..model.records import Table, sheet_of
from .context import Context

BROKEN: Typed = ZERO, UNKNOWN

WHOSE = M("it is on a sheet, so say whose: {names}")


class Binding(NamedTuple):
    slot: int
    type: Type
    parts: dict[str, "Binding"] = {}
    """For a step that runs an action: its results."""
    natural: int = 0
    """For a step that rolls: the slot of its dice alone; -1 if it is not clear which dice count."""
    dice: int = 0
    """For a step that is also a list of dice: their slot."""
    is_total: bool = True
    """Whether it may be read as a number, which a roll of symbols may not."""
    adds_up: bool = False
    """Whether that number is its faces and a constant."""
    thrown: tuple[Expr, ...] = ()
    """The dice that it is given, which must add up too for that to hold."""

    @property
    def typed(self) -> Typed:
        return (Slot(self.slot), self.type) if self.is_total else (Slot(self.dice), POOL)


def thing(sheet: str) -> Type:
    return Type("thing", (), sheet)


class Bindings(Scope):
    at: Yaml
    """The text that is being checked."""
    action = ""

    def __init__(
        self, context: Context, roles: Sequence[str] | Mapping[str, Type] = (), own: str = "", stateless: bool = False
    ) -> None:
        """`own` is the sheet whose fields are bare names here, as they are in its derived fields."""
        self.context = context
        self.glossary = context.glossary
        self.frame: list[Any] = [None] * FIRST_ROLE
        self.bound: dict[str, Binding] = {} if stateless else {"scene": Binding(SCENE, thing("scene"))}
        self.later: set[str] = set()
        self.inputs: list[str] = []
        self.own = own
        self.roles = tuple(roles)
        self.parameters: list[Type] = []
        for role in ["self"] if own else roles:
            self.take(role, roles[role] if isinstance(roles, Mapping) else thing(own or sheet_of(role)))
        self.rolling: dict[str, Binding] = {}
        self._anonymous = 0

    def take(self, name: str, type_: Type) -> None:
        """Binds a parameter, which comes before every other name."""
        self.parameters.append(self.bind(name, type_).type)

    def reserve(self, type_: Type) -> Binding:
        self.frame.append(blank(type_))
        return Binding(len(self.frame) - 1, type_)

    def bind(self, name: str, type_: Type) -> Binding:
        self.bound[name] = self.reserve(type_)
        return self.bound[name]

    def with_it(self, binding: Binding | None) -> AbstractContextManager[None]:
        return self.having({"it": binding} if binding else {})

    @contextmanager
    def having(self, bindings: Mapping[str, Binding]) -> Iterator[None]:
        outer = self.bound
        self.bound = {**outer, **bindings} if bindings else outer
        yield
        self.bound = outer

    @contextmanager
    def within(self, step: str, binding: Binding) -> Iterator[None]:
        """A step's own modifiers can read its natural roll, and nothing else of it."""
        self.rolling = {step: binding} if binding.natural else {}
        yield
        self.rolling = {}

    def needs(self, *nodes: Expr | None) -> tuple[int, ...]:
        """The slots of the roles, and of the scene, that some expressions read."""
        return tuple(sorted(slot for slot in slots_read(*nodes) if slot < FIRST_ROLE + len(self.roles)))

    def report(self, error: BadExpression) -> None:
        self.context.problems.append(Problem(self.at.position(error.start, error.end), error.message, error.hint))

    def warn(self, node: Syntax, message: M, hint: M) -> None:
        self.context.problems.append(Problem(self.at.position(node.start, node.end), message, hint, "warning"))

    def summed(self, members: Expr, value: Callable[[Expr], Expr]) -> Expr:
        """For a sum that the language writes itself. They share a slot, so that like ones are equal."""
        it = self._anonymous = self._anonymous or self.reserve(UNKNOWN).slot
        return over("sum", it, members, value(Slot(it)))

    def binding_of(self, node: Expr) -> Binding | None:
        slot = node.number if isinstance(node, Slot) else None
        return next((each for each in self.bound.values() if slot in (each.slot, each.dice or None) and slot), None)

    def listed(self, typed: Typed) -> Typed:
        node, type_ = typed
        if (binding := self.binding_of(node)) and binding.dice:
            return Slot(binding.dice), POOL
        if type_.kind == "list" and binding and binding.slot < FIRST_ROLE + len(self.roles):
            return IfElse(is_something(node), node, Const(())), type_  # Nobody may play the role.
        return typed

    def defines(self, word: str) -> bool:
        return any(self.context.find(section, word) for section in ("functions", "tables"))

    def own_die(self, word: str) -> OwnDie | None:
        name = self.context.find("dice", word)
        return (self.context.entry("dice", name) or OwnDie(name, (1,))) if name else None

    def _field_names(self, sheet: str) -> list[str]:
        return [*self.context.names(f"sheets.{sheet}.fields"), *self.context.names(f"sheets.{sheet}.derived")]

    def _visible(self) -> list[str]:
        return [*self.bound, *(self._field_names(self.own) if self.own else ())]

    def knows(self, word: str) -> bool:
        return (
            "." in word
            or self.glossary.find(word, self._visible()) is not None
            or self._is_own_name(word)
            or self._is_it(word)
        )

    def _is_it(self, word: str) -> bool:
        return fold(word) == "isso" and "it" in self.bound

    def _is_own_name(self, word: str) -> bool:
        return word == "this_action" and bool(self.action) and word not in self._visible()

    def member(self, word: str, members: Sequence[str]) -> str | None:
        return self.glossary.find(word, members)

    def _choose(self, at: Syntax, names: Sequence[str], missing: M) -> str:
        if (name := self.glossary.find(at.value, names)) is None:
            raise fault(at, missing, self.glossary.hint(at.value, names))
        return name

    def _entry(self, section: str, name: str, at: Syntax) -> Any:
        try:
            return self.context.entry(section, name)
        except BadCall as error:
            raise fault(at, error.message, error.hint) from None

    def name(self, node: Syntax) -> Typed:
        words, start = [], node.start
        for word in node.value.split("."):
            words.append(Syntax("name", word, (), start, start + len(word)))
            start += len(word) + 1
        head, *rest = words
        if fold(head.value) in ("rulings", "decisoes") and rest:
            typed, rest = self._ruling(rest[0]), rest[1:]
        elif head.value == "rounds_in" and rest and not self.knows(head.value):
            unit = self._choose(
                rest[0],
                list(self.context.names("time")),
                M('"{name}" is no unit of time in this game', name=rest[0].value),
            )
            typed, rest = (Const(self._entry("time", unit, rest[0]) or 1), INTEGER), rest[1:]
        elif self._is_own_name(head.value):
            typed = Const(self.action), Type("choice", (self.action,))
        elif (name := self._head(head)) not in self.bound:
            typed = self._field(self.bound["self"].typed, head)
        elif rest and (parts := self.bound[name].parts) and not (self.bound[name].dice and self._symbol(rest[0])):
            missing = M('"{step}" has no result called "{name}"', step=name, name=rest[0].value)
            typed, rest = parts[self._choose(rest[0], list(parts), missing)].typed, rest[1:]
        else:
            typed = self.bound[name].typed
        for word in rest:
            typed = self._field(typed, word)
        return typed

    def _head(self, head: Syntax) -> str:
        if head.value in self.bound:
            return str(head.value)
        visible = self._visible()
        if not self.glossary.find(head.value, visible):
            if self._is_it(head.value):
                return "it"
            if step := self.glossary.find(head.value, self.later):
                message = M('the step "{name}" has not run at this point', name=step)
                raise fault(head, message, M("move it above, or use it only in a later step"))
            if head.value == "it":
                hint = M("`it` is known under where:, then:, and in what goes over a list")
                raise fault(head, M('nothing here is called "{name}"', name=head.value), hint)
            if ruling := self.context.find("rulings", head.value):
                message = M('nothing here is called "{name}"', name=head.value)
                raise fault(head, message, M('did you mean "{name}"?', name=f"rulings.{ruling}"))
            if owners := [role for role in self.roles if self._has_field(role, head.value)]:
                spelled = (self.glossary.text(role) | {"en": role} for role in owners)
                fields = [
                    {lang: f"{word}.{head.value}".replace(" ", "_") for lang, word in each.items()} for each in spelled
                ]
                message = M('nothing here is called "{name}"', name=head.value)
                raise fault(head, message, M(WHOSE.template, names=fields))
        return self._choose(head, visible, M('nothing here is called "{name}"', name=head.value))

    def _has_field(self, role: str, word: str) -> bool:
        type_ = self.bound[role].type
        return type_.kind == "thing" and self.glossary.find(word, self._field_names(type_.sheet)) is not None

    def _ruling(self, word: Syntax) -> Typed:
        missing = M('the game has no ruling called "{name}"', name=word.value)
        ruling = self._entry("rulings", self._choose(word, list(self.context.names("rulings")), missing), word)
        if ruling is None:
            return BROKEN
        # The other values let the trace ask whether the ruling made a difference.
        if ruling.type.kind in ("flag", "choice"):
            others = tuple(each for each in ruling.type.members or (True, False) if each != ruling.value)
        else:
            others = (ruling.value - 1000, ruling.value + 1000)
        return RulingValue(ruling.name, ruling.value, others), ruling.type

    def _field(self, owner: Typed, word: Syntax) -> Typed:
        base, type_ = owner
        if type_ == UNKNOWN:
            return BROKEN
        if type_.kind in ("die", "set") or self.listed(owner)[1] == POOL:
            return self._of_dice(*self.listed(owner), word)
        if type_.kind != "thing":
            raise fault(word, M("what comes before this is {found}, which has no fields", found=describe(type_)))
        sheet = type_.sheet
        missing = M('the {sheet} sheet has no field called "{name}"', sheet=self.glossary.text(sheet), name=word.value)
        name = self._choose(word, self._field_names(sheet), missing)
        if self.context.shadowed and not self.at.file.house:
            name = self.context.shadowed.get(f"sheets.{sheet}.fields.{name}", name)
        if name in self.context.names(f"sheets.{sheet}.fields"):
            field = self._entry(f"sheets.{sheet}.fields", name, word)
            return (FieldOf(base, sheet, name, field.default), field.type) if field else BROKEN
        rule = self._entry(f"sheets.{sheet}.derived", name, word)
        return (Use(sheet, name, (base,), rule.cost), rule.type) if rule else BROKEN

    def _symbols(self) -> list[str]:
        self.context.all("dice")
        return [*self.context.symbols.values()]

    def _symbol(self, word: Syntax) -> str | None:
        return self.glossary.find(word.value, self._symbols())

    def _of_dice(self, owner: Expr, type_: Type, word: Syntax) -> Typed:
        parts = {"die": ["face", "sides"], "set": ["face", "size"]}.get(type_.kind, [])
        missing = M('these dice have no "{name}"', name=word.value)
        symbols, kinds = self._symbols() * (type_.kind != "set"), [*self.context.names("dice")] * (type_.kind == "die")
        if (name := self._choose(word, [*parts, *symbols, *kinds], missing)) in parts:
            return part_of(owner, name), INTEGER
        if name not in symbols:
            return Operation("==", (part_of(owner, "own"), Const(self.own_die(name)))), FLAG

        def count(die: Expr) -> Expr:
            return Operation("symbols", (die, Const(name)))

        return self.summed(owner, count) if type_ == POOL else count(owner), INTEGER

    def reached(self, node: Syntax, checker: Checker) -> Typed:
        if node.kind == "name":
            return self.name(node)
        owner = self.reached(node.args[0], checker)
        if node.kind == "field":
            return self._field(owner, node._replace(start=node.end - len(node.value)))
        checker, (members, type_) = Checker(checker.text, self, may_roll=False), self.listed(owner)
        if type_.kind in ("list", "series"):
            place, nothing = checker.check(node.args[1], INTEGER)[0], Const(blank(type_.member))
            return Operation("at", (members, place, nothing)), type_.member
        word, options = self.options(node, checker)
        joined = next((type_ for _, type_ in options.values()), UNKNOWN)
        for _, type_ in options.values():
            if (both := unify(joined, type_)) is None:
                message = M(
                    "one branch is {first} and the other {second}", first=describe(joined), second=describe(type_)
                )
                raise fault(node, message)
            joined = both
        return (chosen(word, {name: each for name, (each, _) in options.items()}), joined) if options else BROKEN

    def options(self, pick: Syntax, checker: Checker) -> tuple[Expr, dict[str, Typed]]:
        """For `actor.(ability)`: the word, and the field that each of its choices names."""
        owner, (word, type_) = self.reached(pick.args[0], checker), checker.possible_words(pick.args[1])
        if type_.kind not in ("choice", "unknown"):
            message = M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=M("a choice"))
            raise fault(pick.args[1], message, M("declare it with one_of:, naming the fields"))
        return word, {name: self._field(owner, pick.args[1]._replace(value=name)) for name in type_.members}

    def has(self, typed: Typed, condition: Syntax) -> Expr:
        missing = M('the game has no condition called "{name}"', name=condition.value)
        name = self._choose(condition, list(self.context.names("conditions")), missing)
        bearer, found = typed[0], self._entry("conditions", name, condition)
        self.context.bearers[name].add(typed[1].sheet)
        if found and found.per_giver and "actor" in self.bound:
            return Has(bearer, typed[1].sheet, name, self.bound["actor"].typed[0])
        if found and found.per_giver:
            raise fault(condition, M('"{name}" is kept for each giver, and no actor is here', name=name))
        return Has(bearer, typed[1].sheet, name)

    def call(self, node: Syntax, checker: Checker) -> Typed:
        word = Syntax("name", node.value, (), node.start, node.start + len(node.value))
        callable_ = ["natural", "given", *self.context.names("functions"), *self.context.names("tables"), *BUILTINS]
        later = () if self.defines(node.value) else (*OF_DICE, "sets", "size")
        name = self._choose(word, [*callable_, *later], M('there is no function "{name}"', name=node.value))
        if name in BUILTINS or (name in later and name in OF_DICE):
            return checker.check(node._replace(value=name))
        if name in self.context.names("functions"):
            if (function := self._entry("functions", name, word)) is None:
                return BROKEN
            checker.count_arguments(node, len(function.parameters), len(function.parameters))
            args = tuple(checker.check(arg, want)[0] for arg, want in zip(node.args, function.parameters, strict=True))
            return Use("", name, args, function.cost), function.type
        checker.count_arguments(node, 1, 1 if name in ("natural", "given", *later) else 2)
        if name in later and name == "sets":
            return Operation(name, (checker.check(node.args[0], POOL)[0],)), SETS
        if name in later:
            return self.summed(checker.check(node.args[0], ANY_LIST)[0], lambda each: Const(1)), INTEGER
        if name == "natural":
            return self._natural(node.args[0])
        if name == "given":
            missing = M("given(...) takes the name of an input above")
            if node.args[0].kind != "name":
                raise fault(node.args[0], missing)
            return Given(self._choose(node.args[0], self.inputs, missing)), FLAG
        table = self._entry("tables", name, word)
        return self._looked_up(table, node, word, checker) if table else BROKEN

    def _looked_up(self, table: Table, node: Syntax, word: Syntax, checker: Checker) -> Typed:
        name, columns = table.action.name, {"": (table.cells, table.type)}
        column: Expr = ZERO
        if node.args[1:] and not table.columns:
            raise fault(node.args[1], M("this table has no column that every row fills"))
        if node.args[1:]:
            column, named = checker.possible_words(node.args[1], Type("choice", (*table.columns,)))
            columns = {each: table.columns[each] for each in named.members}
        elif not table.cells:
            by_column = M(
                "name a column too, as in {name}(1, {column})", name=name, column=min(table.columns, default="")
            )
            hint = by_column if table.columns else M("use it in a table: step")
            raise fault(word, M("this table's rows are not single values of one kind"), hint)
        if not checker.may_roll and any(rolls(cell) for cells, _ in columns.values() for cell in cells):
            raise fault(word, M("dice are rolled only by roll: and by tables"), M("roll them in a step of their own"))
        row, types = (
            RowOf(name, table.keys, checker.check(node.args[0], table.key)[0]),
            {each for _, each in columns.values()},
        )
        cells = {each: Cell(row, cells) for each, (cells, _) in columns.items()}
        return (chosen(column, cells), NUMBER if len(types) > 1 else types.pop()) if cells else BROKEN

    def _step_named(self, node: Syntax) -> Binding | None:
        """In a step's own adjustments, `it` is that step."""
        if node.kind != "name":
            return None
        own = self.glossary.find(node.value, self.rolling) if not self.knows(node.value) else None
        own = next(iter(self.rolling), None) if node.value == "it" and "it" in self.bound else own
        return self.rolling[own] if own else self.bound.get(self._head(node))

    def end_of_step(self, node: Syntax, highest: bool) -> Expr | None:
        binding = self._step_named(node) if node.kind == "name" and "." not in node.value else None
        if not (binding and binding.dice):
            return None
        return self.summed(Slot(binding.dice), lambda die: Operation("end of die", (die, Const(highest))))

    def _natural(self, step: Syntax) -> Typed:
        binding = self._step_named(step)
        if binding and binding.type == UNKNOWN:
            return BROKEN
        if not binding or not binding.natural:
            raise fault(step, M("natural(...) takes the name of a step that rolls"))
        if binding.natural < 0:
            raise fault(step, M("it is not clear which of this step's dice count"), M("roll 2d20kh or 2d20kl instead"))
        return Slot(binding.natural), INTEGER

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
from ...expressions.types import ANY_LIST, FLAG, INTEGER, POOL, SETS, UNKNOWN, OwnDie, Type, Value, blank
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadExpression, M, Problem, fold, nothing_called
from ..model.records import WHENEVER, Table, sheet_of
from .context import Context
from .rows import cell_of, column_names, field_of_kind

BROKEN: Typed = ZERO, UNKNOWN
"""Stands for an expression that uses something whose fault has been reported."""
UNCLEAR = -1
NO_SLOT = -2


class Binding(NamedTuple):
    """What a name stands for: a slot of the frame, and its type."""

    slot: int
    type: Type
    parts: dict[str, "Binding"] = {}
    """For a step that runs an action: its results."""
    natural: int = 0
    """For a step that rolls: the slot of its dice alone; UNCLEAR if it is not clear which dice count."""
    dice: int = 0
    """For a step that is also a list of dice: their slot."""
    is_total: bool = True
    """Whether it may be read as a number, which a roll of symbols may not."""
    adds_up: bool = False
    """Whether that number is its faces and a constant."""
    thrown: tuple[Expr, ...] = ()
    """The dice that it is given, which must add up too for that to hold."""
    alias: Expr | None = None
    """What it stands for, if it has no slot of its own."""
    ends: tuple[Expr, Expr] | None = None
    """For `it` under `dice`: the least and the most that the roll can give."""

    @classmethod
    def of(cls, node: Expr, type_: Type) -> "Binding":
        """Return a binding that is another name for an expression."""
        return cls(NO_SLOT, type_, alias=node)

    @property
    def typed(self) -> Typed:
        """The expression that reads it, and its type. A roll that has no total is read as its dice."""
        if self.alias:
            return self.alias, self.type
        return (Slot(self.slot), self.type) if self.is_total else (Slot(self.dice), POOL)

    @property
    def node(self) -> Expr:
        """The expression that reads it."""
        return self.typed[0]


def thing(sheet: str) -> Type:
    """Return the type of one creature, item, side or scene."""
    return Type("thing", (), sheet)


def _split_name(node: Syntax) -> list[Syntax]:
    """Return each word of a dotted name as a node of its own, so that a fault is shown at that word."""
    words = []
    start = node.start
    for word in node.value.split("."):
        words.append(Syntax("name", word, (), start, start + len(word)))
        start += len(word) + 1
    return words


class Bindings(Scope):
    """The names of one rule, and the frame that holds their values.

    The checker of expressions calls the methods of Scope to ask what a name means. Those raise BadExpression at a
    fault, which the checker then hands to `report`.
    """

    at: Yaml
    """The text that is being checked."""
    action = ""
    """The name of the action that is being checked, which `this_action` stands for."""

    def __init__(
        self, context: Context, roles: Sequence[str] | Mapping[str, Type] = (), own: str = "", stateless: bool = False
    ) -> None:
        """Bind the roles, and the scene unless the rule is `stateless`.

        `own` is the sheet whose fields are bare names here, as they are in its derived fields.
        """
        self.context = context
        self.glossary = context.glossary
        self.frame: list[Value] = [None] * FIRST_ROLE
        """The value of every slot before anything has run."""
        self.bound: dict[str, Binding] = {} if stateless else {"scene": Binding(SCENE, thing("scene"))}
        self.later: set[str] = set()
        """The names of all the action's steps, to tell one that has not run yet from an unknown name."""
        self.blocks: list[str] = []
        """The shared blocks that the action uses."""
        self.inputs: list[str] = []
        self.own = own
        self.roles = tuple(roles)
        self.parameters: list[Type] = []
        self.rolling: dict[str, Binding] = {}
        """The step whose modifiers are being checked, by its name, if it rolls."""
        self.flags: dict[str, Binding] = {}
        """The inputs that say whether someone has a condition which reaches one of the action's rolls."""
        self._summing_slot = 0
        if own:
            self.take("self", thing(own))
        else:
            for role in roles:
                self.take(role, roles[role] if isinstance(roles, Mapping) else thing(sheet_of(role)))

    def take(self, name: str, type_: Type) -> None:
        """Bind a parameter, which comes before every other name."""
        self.bind(name, type_)
        self.parameters.append(type_)

    def reserve(self, type_: Type) -> Binding:
        """Return a new slot, which has no name."""
        self.frame.append(blank(type_))
        return Binding(len(self.frame) - 1, type_)

    def bind(self, name: str, type_: Type) -> Binding:
        """Return a new slot, which a name stands for from now on."""
        self.bound[name] = self.reserve(type_)
        return self.bound[name]

    def with_it(self, binding: Binding | None) -> AbstractContextManager[None]:
        """Let `it` stand for a binding, if there is one, within a block."""
        return self.having({"it": binding} if binding else {})

    @contextmanager
    def having(self, bindings: Mapping[str, Binding]) -> Iterator[None]:
        """Add some names within a block."""
        outer = self.bound
        self.bound = {**outer, **bindings} if bindings else outer
        yield
        self.bound = outer

    @contextmanager
    def speaking_of(self, bearer: Expr, sheet: str) -> Iterator[None]:
        """Let a thing be `self` within a block, and its fields be bare names, which come before any others."""
        outer = self.own, self.bound
        fields = self._field_names(sheet)
        self.own = sheet
        self.bound = {name: binding for name, binding in self.bound.items() if name not in fields}
        self.bound["self"] = Binding.of(bearer, thing(sheet))
        yield
        self.own, self.bound = outer

    @contextmanager
    def within(self, step: str, binding: Binding) -> Iterator[None]:
        """Let a step's own modifiers, within a block, read its natural roll and nothing else of it."""
        self.rolling = {step: binding} if binding.natural else {}
        yield
        self.rolling = {}

    def _is_role_or_scene(self, slot: int) -> bool:
        return slot < FIRST_ROLE + len(self.roles)

    def needs(self, *nodes: Expr | None) -> tuple[int, ...]:
        """Return the slots of the roles, and of the scene, that some expressions read."""
        return tuple(sorted(slot for slot in slots_read(*nodes) if self._is_role_or_scene(slot)))

    def report(self, error: BadExpression) -> None:
        self.context.problems.append(Problem(self.at.position(error.start, error.end), error.message, error.hint))

    def warn(self, node: Syntax, message: M, hint: M) -> None:
        self.context.problems.append(Problem(self.at.position(node.start, node.end), message, hint, "warning"))

    def summed(self, members: Expr, value: Callable[[Expr], Expr]) -> Expr:
        """Return the sum of a value over a list, for a sum that the language writes itself.

        All such sums hold their member in one slot, so that like ones are equal.
        """
        if not self._summing_slot:
            self._summing_slot = self.reserve(UNKNOWN).slot
        return over("sum", self._summing_slot, members, value(Slot(self._summing_slot)))

    def binding_of(self, node: Expr) -> Binding | None:
        """Return the binding whose value or dice an expression is, or None. The scene does not count."""
        if not isinstance(node, Slot) or node.number == SCENE:
            return None
        for binding in self.bound.values():
            if node.number in (binding.slot, binding.dice):
                return binding
        return None

    def listed(self, typed: Typed) -> Typed:
        """Return an expression as it is read where a list is wanted: a step that rolls is then its dice."""
        node, type_ = typed
        binding = self.binding_of(node)
        if binding and binding.dice:
            return Slot(binding.dice), POOL
        if binding and type_.kind == "list" and self._is_role_or_scene(binding.slot):
            return IfElse(is_something(node), node, Const(())), type_  # Nobody may play the role.
        return typed

    def defines(self, word: str) -> bool:
        return any(self.context.find(section, word) for section in ("functions", "tables"))

    def own_die(self, word: str) -> OwnDie | None:
        """Return the game's own die that a word names, or None. A broken one is given as a die of one face."""
        name = self.context.find("dice", word)
        if not name:
            return None
        die: OwnDie | None = self.context.entry("dice", name)
        return die or OwnDie(name, (1,))

    def _field_names(self, sheet: str) -> list[str]:
        return [*self.context.names(f"sheets.{sheet}.fields"), *self.context.names(f"sheets.{sheet}.derived")]

    def _visible(self) -> list[str]:
        """Return the names that can stand alone here."""
        return [*self.bound, *(self._field_names(self.own) if self.own else ())]

    def knows(self, word: str) -> bool:
        """Return whether a word is a name here. One with a dot always counts as a name."""
        return (
            "." in word
            or self.glossary.find(word, self._visible()) is not None
            or self._is_this_action(word)
            or self._is_portuguese_it(word)
        )

    def _is_portuguese_it(self, word: str) -> bool:
        return fold(word) == "isso" and "it" in self.bound

    def _is_this_action(self, word: str) -> bool:
        return word == "this_action" and bool(self.action) and word not in self._visible()

    def member(self, word: str, members: Sequence[str]) -> str | None:
        return self.glossary.find(word, members)

    def _choose(self, at: Syntax, names: Sequence[str], missing: M) -> str:
        """Return the one of some names that a word stands for, or raise the fault `missing`."""
        name = self.glossary.find(at.value, names)
        if name is None:
            raise fault(at, missing, self.glossary.hint(at.value, names))
        return name

    def _entry(self, section: str, name: str, at: Syntax) -> Any:
        """Return a checked entry of the game, or None if it is broken. A cycle is raised as a fault at a word."""
        try:
            return self.context.entry(section, name)
        except BadCall as error:
            raise fault(at, error.message, error.hint) from None

    def name(self, node: Syntax) -> Typed:
        """Return what a name, such as `actor.side.name`, stands for."""
        head, *rest = _split_name(node)
        typed, fields = self._start_of_name(head, rest)
        for field in fields:
            typed = self._field(typed, field)
        return typed

    def _start_of_name(self, head: Syntax, rest: list[Syntax]) -> tuple[Typed, list[Syntax]]:
        """Return what the first word or two of a dotted name stand for, and the words that are left."""
        if rest and fold(head.value) in ("rulings", "decisoes"):
            return self._ruling(rest[0]), rest[1:]
        if rest and head.value == "rounds_in" and not self.knows(head.value):
            return self._rounds_in(rest[0]), rest[1:]
        if self._is_this_action(head.value):
            return (Const(self.action), Type("choice", (self.action,))), rest
        name = self._true_name(head)
        if name not in self.bound:
            return self._field(self.bound["self"].typed, head), rest
        binding = self.bound[name]
        # After a step that has both dice and results, a symbol on the dice beats a result.
        if rest and binding.parts and not (binding.dice and self._symbol(rest[0])):
            missing = M('"{step}" has no result called "{name}"', step=name, name=rest[0].value)
            result = self._choose(rest[0], list(binding.parts), missing)
            return binding.parts[result].typed, rest[1:]
        return binding.typed, rest

    def _rounds_in(self, word: Syntax) -> Typed:
        missing = M('"{name}" is no unit of time in this game', name=word.value)
        unit = self._choose(word, list(self.context.names("time")), missing)
        return Const(self._entry("time", unit, word) or 1), INTEGER

    def _true_name(self, word: Syntax) -> str:
        """Return the visible name that a word spells or translates, or raise a fault."""
        if word.value in self.bound:
            return str(word.value)
        if name := self.glossary.find(word.value, self._visible()):
            return name
        if self._is_portuguese_it(word.value):
            return "it"
        if step := self.glossary.find(word.value, self.later):
            message = M('the step "{name}" has not run at this point', name=step)
            raise fault(word, message, M("move it above, or use it only in a later step"))
        raise fault(word, nothing_called(word.value), self._hint_for_unknown(word.value))

    def _hint_for_unknown(self, word: str) -> M | None:
        """Return a hint for a word that is no name here: it may be a ruling, a role's field, or a misspelling."""
        if word in ("it", "isso"):
            return M("`it` is known under where:, then:, and in what goes over a list")
        if ruling := self.context.find("rulings", word):
            return M('did you mean "{name}"?', name=f"rulings.{ruling}")
        if owners := [role for role in self.roles if self._has_field(role, word)]:
            fields = []
            for role in owners:
                labels = self.glossary.text(role) | {"en": role}
                fields.append({lang: f"{label}.{word}".replace(" ", "_") for lang, label in labels.items()})
            return M("it is on a sheet, so say whose: {names}", names=fields).coded("say_whose")
        return self.glossary.hint(word, self._visible())

    def _has_field(self, role: str, word: str) -> bool:
        type_ = self.bound[role].type
        return type_.kind == "thing" and self.glossary.find(word, self._field_names(type_.sheet)) is not None

    def _ruling(self, word: Syntax) -> Typed:
        missing = M('the game has no ruling called "{name}"', name=word.value)
        name = self._choose(word, list(self.context.names("rulings")), missing)
        ruling = self._entry("rulings", name, word)
        if ruling is None:
            return BROKEN
        # The other values let the trace ask whether the ruling made a difference.
        if ruling.type.kind in ("flag", "choice"):
            values = ruling.type.members or (True, False)
            others = tuple(value for value in values if value != ruling.value)
        else:
            others = (ruling.value - 1000, ruling.value + 1000)
        return RulingValue(ruling.name, ruling.value, others), ruling.type

    def _field(self, owner: Typed, word: Syntax) -> Typed:
        """Return the field of a sheet, stored or derived, or the part of some dice, that follows a dot."""
        base, type_ = owner
        if type_ == UNKNOWN:
            return BROKEN
        dice, dice_type = self.listed(owner)
        if type_.kind in ("die", "set") or dice_type == POOL:
            return self._of_dice(dice, dice_type, word)
        if type_.kind == "choice" and type_.table:
            return self._column(base, type_.table, word)
        if type_.kind != "thing":
            raise fault(word, M("what comes before this is {found}, which has no fields", found=describe(type_)))
        sheet = type_.sheet
        missing = M('the {sheet} sheet has no field called "{name}"', sheet=self.glossary.text(sheet), name=word.value)
        name = self._choose(word, self._field_names(sheet), missing.coded("unknown_field"))
        if self.context.shadowed and not self.at.file.house:  # The game's rules keep a field that a house rule took.
            name = self.context.shadowed.get(f"sheets.{sheet}.fields.{name}", name)
        try:
            return self.read(base, sheet, name)
        except BadCall as error:
            raise fault(word, error.message, error.hint) from None

    def _column(self, row: Expr, table_name: str, word: Syntax) -> Typed:
        """Return the column of a row that follows a dot."""
        is_a_table = table_name in self.context.table_nodes
        table = self._entry("tables", table_name, word) if is_a_table else None
        if is_a_table and table is None:
            return BROKEN
        missing = M('not every row of "{table}" has a column called "{name}"', table=table_name, name=word.value)
        column = self._choose(word, column_names(self.context, table), missing)
        return (
            self._unless_it_rolls(cell_of(table, row, column), word)
            if table
            else field_of_kind(self.context, row, column)
        )

    def _unless_it_rolls(self, cell: Typed, word: Syntax) -> Typed:
        """Return a cell, or raise a fault if reading it would roll dice. Dice that name nothing are a value."""
        if rolls(cell[0]):
            raise fault(
                word, M("these dice use a name, so they cannot be read after a dot"), M("write TABLE(row, column)")
            )
        return cell

    def _symbols(self) -> list[str]:
        """Return every symbol on the game's own dice."""
        self.context.all("dice")  # The symbols are gathered as the dice are checked.
        return list(self.context.symbols.values())

    def _symbol(self, word: Syntax) -> str | None:
        return self.glossary.find(word.value, self._symbols())

    def _of_dice(self, owner: Expr, type_: Type, word: Syntax) -> Typed:
        """Return what follows a dot after a die, a set or a roll.

        That is a part such as `face`, how many of a symbol are showing, or whether a die is one of the game's own.
        """
        parts = {"die": ["face", "sides"], "set": ["face", "size"]}.get(type_.kind, [])
        game_symbols = self._symbols()
        symbols = [] if type_.kind == "set" else game_symbols
        own_dice = self.context.names("dice") if type_.kind == "die" else ()
        name = self._choose(word, [*parts, *symbols, *own_dice], M('these dice have no "{name}"', name=word.value))
        if name in parts:
            return part_of(owner, name), INTEGER
        if name not in symbols:
            return Operation("==", (part_of(owner, "own"), Const(self.own_die(name)))), FLAG

        def count(die: Expr) -> Expr:
            return Operation("symbols", (die, Const(name)))

        total = self.summed(owner, count) if type_ == POOL else count(owner)
        return total, INTEGER

    def reached(self, node: Syntax, checker: Checker) -> Typed:
        """Return a name with whatever is picked from it: a field, a member of a list, or a field chosen by a word."""
        if node.kind == "name":
            return self.name(node)
        if node.kind == "call":
            return checker.check(node)
        if node.kind == "field" and (tables := self._tables_called(node.args[0], checker)):
            return self._looked_up_in_one_of(*tables, node, checker)
        owner = self.reached(node.args[0], checker)
        if node.kind == "field":
            return self._field(owner, node._replace(start=node.end - len(node.value)))
        checker = Checker(checker.text, self, may_roll=False)
        members, type_ = self.listed(owner)
        if type_.kind in ("list", "series"):
            place, _ = checker.check(node.args[1], INTEGER)
            return Operation("at", (members, place, Const(blank(type_.member)))), type_.member
        return self._chosen_field(node, checker)

    def _tables_called(self, call: Syntax, checker: Checker) -> tuple[Expr, Sequence[str]] | None:
        """Return the word that picks a table in a call such as `levels(3)` or `class.levels(3)`, and those it may pick.

        Return None if the node is no call of a table.
        """
        if call.kind != "call" or self.context.find("functions", call.value) or fold(call.value) in BUILTINS:
            return None
        if name := self.context.find("tables", call.value):
            return Const(name), [name]
        if not self.knows(call.value):
            return None
        word = Syntax("name", call.value, (), call.start, call.start + len(call.value))
        picker, type_ = checker.possible_words(word)
        if type_.kind != "choice":
            raise fault(word, M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=M("a table")))
        for member in type_.members:
            if not self.context.find("tables", member):
                raise fault(word, M('this may be "{name}", which is no table', name=member))
        return picker, type_.members

    def _looked_up_in_one_of(self, picker: Expr, words: Sequence[str], field: Syntax, checker: Checker) -> Typed:
        """Return `TABLE(KEY).COLUMN`, where a word picks the table. The column must be of one type in them all."""
        (call,) = field.args
        checker.count_arguments(call, 1, 1)
        word = field._replace(start=field.end - len(field.value))
        options = {}
        for member in words:
            name = self.context.find("tables", member) or ""
            table = self._entry("tables", name, call)
            if table is None:
                return BROKEN
            key, _ = checker.check(call.args[0], table.key)
            options[member] = self._column(key, name, word)
        return self._one_of(picker, options, field)

    def _chosen_field(self, pick: Syntax, checker: Checker) -> Typed:
        """Return the field that `actor.(ability)` stands for. All those that it could be must be of one type."""
        word, options = self.options(pick, checker)
        return self._one_of(word, options, pick) if options else BROKEN

    def _one_of(self, word: Expr, options: Mapping[str, Typed], pick: Syntax) -> Typed:
        """Return the one of some values that a word picks. They must all be of one type."""
        types = [type_ for _, type_ in options.values()]
        joined = types[0]
        for type_ in types:
            both = unify(joined, type_)
            if both is None:
                message = M(
                    "one branch is {first} and the other {second}", first=describe(joined), second=describe(type_)
                )
                raise fault(pick, message)
            joined = both
        return chosen(word, {name: field for name, (field, _) in options.items()}), joined

    def options(self, pick: Syntax, checker: Checker) -> tuple[Expr, dict[str, Typed]]:
        """Return the word in `actor.(ability)`, and the field that each of its choices names."""
        owner = self.reached(pick.args[0], checker)
        word, type_ = checker.possible_words(pick.args[1])
        if type_.kind not in ("choice", "unknown"):
            message = M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=M("a choice"))
            raise fault(pick.args[1], message, M("declare it with one_of:, naming the fields"))
        return word, {name: self._field(owner, pick.args[1]._replace(value=name)) for name in type_.members}

    def has(self, typed: Typed, condition: Syntax) -> Expr:
        """Return the test `X has CONDITION`. One that is kept for each giver must have been given by the actor."""
        bearer, type_ = typed
        missing = M('the game has no condition called "{name}"', name=condition.value)
        name = self._choose(condition, list(self.context.names("conditions")), missing.coded("unknown_condition"))
        declared = self._entry("conditions", name, condition)
        if declared and declared.per_giver and "actor" not in self.bound:
            raise fault(condition, M('"{name}" is kept for each giver, and no actor is here', name=name))
        try:
            return self.bears(bearer, type_.sheet, name)
        except BadCall as error:
            raise fault(condition, error.message, error.hint) from None

    def bears(self, bearer: Expr, sheet: str, condition: str) -> Expr:
        """Return the test of whether a thing has a condition, given or by its `whenever`. Raise BadCall on a cycle."""
        context = self.context
        declared = context.entry("conditions", condition)
        context.bearers[condition].add(sheet)
        if declared and declared.of == sheet and condition in context.names("whenever"):
            test = context.entry("whenever", condition)
            return Use(sheet, WHENEVER + condition, (bearer,), test.cost)
        is_kept_for_the_actor = declared and declared.per_giver and "actor" in self.bound
        return Has(bearer, sheet, condition, self.bound["actor"].node if is_kept_for_the_actor else None)

    def read(self, owner: Expr, sheet: str, name: str) -> Typed:
        """Return a thing's field, stored or derived, by its true name. Raise BadCall on a cycle."""
        if name in self.context.names(f"sheets.{sheet}.fields"):
            field = self.context.entry(f"sheets.{sheet}.fields", name)
            return (FieldOf(owner, sheet, name, field.default), field.type) if field else BROKEN
        rule = self.context.entry(f"sheets.{sheet}.derived", name)
        return (Use(sheet, name, (owner,), rule.cost), rule.type) if rule else BROKEN

    def call(self, node: Syntax, checker: Checker) -> Typed:
        """Return a call of a built-in or of one of the game's functions, or a look-up in a table."""
        word = Syntax("name", node.value, (), node.start, node.start + len(node.value))
        functions = self.context.names("functions")
        if "." in node.value:
            raise fault(
                word,
                M("a column is needed after this"),
                M("write {call}.COLUMN", call=checker.text[node.start : node.end]),
            )
        # These came after the first release, so a game's own function or table of the name beats them.
        newer = () if self.defines(node.value) else (*OF_DICE, "sets", "size")
        names = ["natural", "given", *functions, *self.context.names("tables"), *BUILTINS, *newer]
        name = self._choose(word, names, M('there is no function "{name}"', name=node.value))
        if name in BUILTINS or (name in newer and name in OF_DICE):
            return checker.check(node._replace(value=name))
        if name in functions:
            return self._function_call(name, node, word, checker)
        if name in ("natural", "given", *newer):
            checker.count_arguments(node, 1, 1)
            return self._special_call(name, node.args[0], checker)
        checker.count_arguments(node, 1, 2)
        table = self._entry("tables", name, word)
        return self._looked_up(table, node, word, checker) if table else BROKEN

    def _function_call(self, name: str, node: Syntax, word: Syntax, checker: Checker) -> Typed:
        function = self._entry("functions", name, word)
        if function is None:
            return BROKEN
        checker.count_arguments(node, len(function.parameters), len(function.parameters))
        checked = [checker.check(arg, want) for arg, want in zip(node.args, function.parameters, strict=True)]
        return Use("", name, tuple(arg for arg, _ in checked), function.cost), function.type

    def _special_call(self, name: str, argument: Syntax, checker: Checker) -> Typed:
        """Return a call of `sets`, `size`, `natural` or `given`, which only a rule's own names can answer."""
        if name == "sets":
            dice, _ = checker.check(argument, POOL)
            return Operation(name, (dice,)), SETS
        if name == "size":
            members, _ = checker.check(argument, ANY_LIST)
            return self.summed(members, lambda _: Const(1)), INTEGER
        if name == "natural":
            return self._natural(argument)
        missing = M("given(...) takes the name of an input above")
        if argument.kind != "name":
            raise fault(argument, missing)
        return Given(self._choose(argument, self.inputs, missing)), FLAG

    def _looked_up(self, table: Table, node: Syntax, word: Syntax, checker: Checker) -> Typed:
        """Return `TABLE(KEY)`, the value of a row, or `TABLE(KEY, COLUMN)`, one of its columns."""
        column: Expr = ZERO
        if len(node.args) > 1:
            if not table.columns:
                raise fault(node.args[1], M("this table has no column that every row fills"))
            column, choice = self._columns_named(table, node.args[1], checker)
            columns = {name: table.columns[name] for name in choice.members}
        elif table.cells:
            columns = {"": (table.cells, table.type)}
        else:
            raise fault(word, M("this table's rows are not single values of one kind"), _hint_for_look_up(table))
        if not checker.may_roll and any(rolls(cell) for cells, _ in columns.values() for cell in cells):
            raise fault(
                word,
                M("dice are rolled only by roll: and by tables").coded("no_dice_here"),
                M("roll them in a step of their own").coded("roll_in_a_step"),
            )
        key, _ = checker.check(node.args[0], table.key)
        if not columns:
            return BROKEN
        row = RowOf(table.action.name, table.keys, key)
        return self._one_of(column, {name: (Cell(row, cells), type_) for name, (cells, type_) in columns.items()}, node)

    def _columns_named(self, table: Table, node: Syntax, checker: Checker) -> Typed:
        """Return the word for a look-up's column. A column's own name beats a field or a step that is no choice."""
        wanted = Type("choice", tuple(table.columns))
        name = self.member(node.value, wanted.members) if node.kind == "name" else None
        if name and (not self.knows(node.value) or self.name(node)[1].kind != "choice"):
            return Const(name), Type("choice", (name,))
        return checker.possible_words(node, wanted)

    def _step_named(self, node: Syntax) -> Binding | None:
        """Return the binding of a name that may be the step whose modifiers these are. In its `then`, so is `it`."""
        if node.kind != "name":
            return None
        own_step = None
        if node.value == "it" and "it" in self.bound:
            own_step = list(self.rolling)[0] if self.rolling else None
        elif not self.knows(node.value):
            own_step = self.glossary.find(node.value, self.rolling)
        return self.rolling[own_step] if own_step else self.bound.get(self._true_name(node))

    def end_of_step(self, node: Syntax, highest: bool) -> Expr | None:
        """Return the most or the least that a step's kept dice could have shown, or None if it is no such step."""
        is_bare_name = node.kind == "name" and "." not in node.value
        named = self.bound.get(self._true_name(node)) if is_bare_name and self.knows(node.value) else None
        if named and named.ends:
            least, most = named.ends
            return most if highest else least
        binding = self._step_named(node) if is_bare_name else None
        if not (binding and binding.dice):
            return None
        return self.summed(Slot(binding.dice), lambda die: Operation("end of die", (die, Const(highest))))

    def _natural(self, step: Syntax) -> Typed:
        """Return what the dice of a step came to alone."""
        binding = self._step_named(step)
        if binding and binding.type == UNKNOWN:
            return BROKEN
        if not binding or not binding.natural:
            raise fault(step, M("natural(...) takes the name of a step that rolls"))
        if binding.natural == UNCLEAR:
            raise fault(step, M("it is not clear which of this step's dice count"), M("roll 2d20kh or 2d20kl instead"))
        return Slot(binding.natural), INTEGER


def _hint_for_look_up(table: Table) -> M:
    """Return how to use a table whose rows are not single values."""
    if table.columns:
        return M("name a column too, as in {name}(1, {column})", name=table.action.name, column=min(table.columns))
    return M("use it in a table: step")

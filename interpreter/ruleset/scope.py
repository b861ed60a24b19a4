"""The names that a rule's expressions can see, and the slots that hold their values."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..expressions.checker import Checker, Scope, Typed, describe, fault, unify
from ..expressions.limits import DEFAULT_LIMITS
from ..expressions.operators import BUILTINS
from ..expressions.parser import parse
from ..expressions.syntax import Syntax
from ..expressions.tree import (
    FIRST_ROLE,
    SCENE,
    TRUE,
    ZERO,
    Cell,
    Const,
    Expr,
    FieldOf,
    Given,
    Has,
    IfElse,
    Operation,
    Over,
    RowOf,
    RulingValue,
    Slot,
    Use,
    Verb,
    as_stated,
    rolls,
    size,
    slots_read,
)
from ..expressions.types import FLAG, INTEGER, NUMBER, UNKNOWN, Type, blank
from ..files.yaml_tree import Origin, Yaml, flow_text
from ..messages import BadCall, BadExpression, LimitExceeded, M, Problem, fold
from .context import Context
from .model import Formula, Rule, sheet_of

AGGREGATES: dict[Verb, Type] = {
    "sum": NUMBER,
    "lowest": NUMBER,
    "highest": NUMBER,
    "count": FLAG,
    "any": FLAG,
    "first": FLAG,
}
MOST_COST = 10_000
BROKEN: Typed = ZERO, UNKNOWN


class Binding(NamedTuple):
    slot: int
    type: Type
    parts: dict[str, "Binding"] = {}
    """For a step that runs an action: its results."""
    natural: int = 0
    """For a step that rolls: the slot of its dice alone; -1 if it is not clear which dice count."""

    @property
    def typed(self) -> Typed:
        return Slot(self.slot), self.type


def thing(sheet: str) -> Type:
    return Type("thing", (), sheet)


class RuleScope(Scope):
    def __init__(self, context: Context, roles: Sequence[str] = (), own: str = "", stateless: bool = False) -> None:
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
            self.take(role, thing(own or sheet_of(role)))

    def take(self, name: str, type_: Type) -> None:
        """Binds a parameter, which comes before every other name."""
        self.parameters.append(self.bind(name, type_).type)

    def reserve(self, type_: Type) -> Binding:
        self.frame.append(blank(type_))
        return Binding(len(self.frame) - 1, type_)

    def bind(self, name: str, type_: Type) -> Binding:
        self.bound[name] = self.reserve(type_)
        return self.bound[name]

    @contextmanager
    def with_it(self, binding: Binding | None) -> Iterator[None]:
        outer = self.bound
        self.bound = {**outer, "it": binding} if binding else outer
        yield
        self.bound = outer

    def needs(self, *nodes: Expr | None) -> tuple[int, ...]:
        """The slots of the roles, and of the scene, that some expressions read."""
        return tuple(sorted(slot for slot in slots_read(*nodes) if slot < FIRST_ROLE + len(self.roles)))

    def report(self, error: BadExpression) -> None:
        self.context.problems.append(Problem(self.at.position(error.start, error.end), error.message, error.hint))

    def parsed(self, node: Yaml) -> Syntax | None:
        self.at, trees = node, self.context.trees
        try:
            if node.text not in trees:
                trees[node.text] = parse(node.text, DEFAULT_LIMITS)
            return trees[node.text]
        except BadExpression as error:
            self.report(error)
        except LimitExceeded as error:
            self.context.error(node, error.message, error.hint)
        return None

    def part(self, node: Yaml, tree: Syntax, want: Type | None, may_roll: bool = False) -> tuple[Formula, Type]:
        self.at = node
        checked, type_ = Checker(node.text, self, may_roll).check(tree, want)
        return Formula(checked, " ".join(node.text[tree.start : tree.end].split()), node.place), type_

    def formula(self, node: Yaml, want: Type | None = None, may_roll: bool = False) -> tuple[Formula, Type]:
        if node.mapping:
            check = self._given if node.get("given") else self._modified if node.get("value") else self._aggregate
            formula, type_ = check(node)
            if want and unify(type_, want) not in (want, UNKNOWN):
                self.context.error(
                    node, M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=describe(want))
                )
            return formula, type_
        tree = self.parsed(node)
        return self.part(node, tree, want, may_roll) if tree else (Formula(ZERO, ""), UNKNOWN)

    def test(self, node: Yaml | None) -> Formula | None:
        return self.formula(node, FLAG)[0] if node else None

    def members_of(self, node: Yaml) -> tuple[Formula, Binding]:
        """A list, and a slot for each of its members in turn."""
        formula, type_ = self.formula(node)
        if type_.kind not in ("list", "unknown"):
            self.context.error(
                node, M("this is {found}, but {wanted} is needed", found=describe(type_), wanted=M("a list"))
            )
        return formula, self.reserve(thing(type_.sheet) if type_.kind == "list" else UNKNOWN)

    def conditional(self, node: Yaml) -> tuple[Formula, Formula | None, Type]:
        """A modifier's amount, the test after its `if`, and the amount's type."""
        tree = self.parsed(node) or Syntax("const", 0)
        amount, test = tree.args if tree.kind == "conditional" else (tree, None)
        value, type_ = self.part(node, amount, NUMBER)
        return value, self.part(node, test, FLAG)[0] if test else None, type_

    def _given(self, node: Yaml) -> tuple[Formula, Type]:
        """What people gave for a derived field, or else a number."""
        if not self.own or node.mapping.keys() != {"given", "else"}:
            self.context.error(node, M("given: goes with else: alone, in a derived field"))
            return Formula(ZERO, ""), UNKNOWN
        name = self.context.choose(node.mapping["given"], self.context.names(f"sheets.{self.own}.derived"))
        otherwise = self.formula(node.mapping["else"], NUMBER)[0].node
        return Formula(as_stated(self.own, name or "", otherwise), flow_text(node), node.place), NUMBER

    def _modified(self, node: Yaml) -> tuple[Formula, Type]:
        for key in node.mapping.keys() - {"value", "modifiers"}:
            self.context.error(node.mapping[key].key, M("{key}: does not go with {verb}: here", key=key, verb="value"))
        base, type_ = self.formula(node.mapping["value"], NUMBER)
        terms = [base.node]
        for value, when, other in map(self.conditional, node.under("modifiers").values()):
            terms.append(IfElse(when.node, value.node, ZERO) if when else value.node)
            type_ = unify(type_, other) or UNKNOWN
        return Formula(Operation("+", tuple(terms), type_ == INTEGER), flow_text(node), node.place), type_

    def _aggregate(self, node: Yaml) -> tuple[Formula, Type]:
        verbs = [verb for verb in AGGREGATES if verb in node.mapping]
        if len(verbs) != 1 or not node.get("over") or node.get("modifiers"):
            self.context.error(node, M("this needs value:, or over: with one of: {keys}", keys=list(AGGREGATES)))
            return Formula(ZERO, ""), UNKNOWN
        verb = verbs[0]
        members, it = self.members_of(node.mapping["over"])
        with self.with_it(it):
            where = self.test(node.get("where"))
            body, type_ = self.formula(node.mapping[verb], AGGREGATES[verb])
        type_ = {"count": INTEGER, "first": it.type}.get(verb, type_)
        empty = self.formula(otherwise, type_)[0].node if (otherwise := node.get("else")) else Const(blank(type_))
        test = where.node if where else TRUE
        over = Over(verb, it.slot, members.node, test, body.node, empty, size(test) + size(body.node))
        return Formula(over, flow_text(node), node.place), type_

    def rule(self, name: str, origin: Origin, node: Yaml, want: Type | None = None) -> Rule:
        formula, type_ = self.formula(node, want)
        if (cost := size(formula.node)) > MOST_COST:
            self.context.error(node, M("with the rules that it uses, this passes {most} operations", most=MOST_COST))
        return Rule(name, origin, formula, type_, tuple(self.parameters), cost=cost if cost <= MOST_COST else 1)

    def _field_names(self, sheet: str) -> list[str]:
        return [*self.context.names(f"sheets.{sheet}.fields"), *self.context.names(f"sheets.{sheet}.derived")]

    def _visible(self) -> list[str]:
        return [*self.bound, *(self._field_names(self.own) if self.own else ())]

    def knows(self, word: str) -> bool:
        return "." in word or self.glossary.find(word, self._visible()) is not None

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
        elif (name := self._head(head)) not in self.bound:
            typed = self._field(self.bound["self"].typed, head)
        elif rest and (parts := self.bound[name].parts):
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
            if step := self.glossary.find(head.value, self.later):
                message = M('the step "{name}" has not run at this point', name=step)
                raise fault(head, message, M("move it above, or use it only in a later step"))
            if ruling := self.context.find("rulings", head.value):
                message = M('nothing here is called "{name}"', name=head.value)
                raise fault(head, message, M('did you mean "{name}"?', name=f"rulings.{ruling}"))
        return self._choose(head, visible, M('nothing here is called "{name}"', name=head.value))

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
        if type_.kind != "thing":
            raise fault(word, M("what comes before this is {found}, which has no fields", found=describe(type_)))
        sheet = type_.sheet
        missing = M('the {sheet} sheet has no field called "{name}"', sheet=self.glossary.text(sheet), name=word.value)
        name = self._choose(word, self._field_names(sheet), missing)
        if name in self.context.names(f"sheets.{sheet}.fields"):
            field = self._entry(f"sheets.{sheet}.fields", name, word)
            return (FieldOf(base, sheet, name, field.default), field.type) if field else BROKEN
        rule = self._entry(f"sheets.{sheet}.derived", name, word)
        return (Use(sheet, name, (base,), rule.cost), rule.type) if rule else BROKEN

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
        name = self._choose(word, callable_, M('there is no function "{name}"', name=node.value))
        if name in BUILTINS:
            return checker.check(node._replace(value=name))
        if name in self.context.names("functions"):
            if (function := self._entry("functions", name, word)) is None:
                return BROKEN
            checker.count_arguments(node, len(function.parameters), len(function.parameters))
            args = tuple(checker.check(arg, want)[0] for arg, want in zip(node.args, function.parameters, strict=True))
            return Use("", name, args, function.cost), function.type
        checker.count_arguments(node, 1, 1)
        if name == "natural":
            return self._natural(node.args[0])
        if name == "given":
            missing = M("given(...) takes the name of an input above")
            if node.args[0].kind != "name":
                raise fault(node.args[0], missing)
            return Given(self._choose(node.args[0], self.inputs, missing)), FLAG
        if (table := self._entry("tables", name, word)) is None:
            return BROKEN
        if not table.cells:
            raise fault(word, M("this table's rows are not single values of one kind"), M("use it in a table: step"))
        if not checker.may_roll and any(map(rolls, table.cells)):
            raise fault(word, M("dice are rolled only by roll: and by tables"), M("roll them in a step of their own"))
        return Cell(RowOf(name, table.keys, checker.check(node.args[0], table.key)[0]), table.cells), table.type

    def _natural(self, step: Syntax) -> Typed:
        binding = self.bound.get(self._head(step)) if step.kind == "name" else None
        if binding and binding.type == UNKNOWN:
            return BROKEN
        if not binding or not binding.natural:
            raise fault(step, M("natural(...) takes the name of a step that rolls"))
        if binding.natural < 0:
            raise fault(step, M("it is not clear which of this step's dice count"), M("roll 2d20kh or 2d20kl instead"))
        return Slot(binding.natural), INTEGER

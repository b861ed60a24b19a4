"""Checks a formula: an expression, a value with modifiers, or a calculation over a list."""

from collections.abc import Callable

from ...expressions.checker import Checker, as_number, describe, unify
from ...expressions.limits import DEFAULT_LIMITS
from ...expressions.parser import parse
from ...expressions.syntax import Syntax
from ...expressions.tree import (
    TRUE,
    ZERO,
    Const,
    Expr,
    IfElse,
    Junction,
    Operation,
    Slot,
    Verb,
    as_stated,
    each_of,
    over,
    part_of,
    size,
    slots_read,
    stacked,
    substituted,
)
from ...expressions.types import ANY_LIST, FLAG, INTEGER, NUMBER, UNKNOWN, Type, blank
from ...files.yaml_tree import Origin, Yaml, flow_text
from ...messages import BadExpression, LimitExceeded, M, fold
from ..model.records import Formula, Input, Rule
from .bindings import Binding, Bindings

AGGREGATES: dict[Verb, Type] = {
    "sum": NUMBER,
    "lowest": NUMBER,
    "highest": NUMBER,
    "count": FLAG,
    "any": FLAG,
    "first": FLAG,
}
SHOWN = ("die", "set", "integer")
MOST_COST = 10_000


class RuleScope(Bindings):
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
        if isinstance(node.value, list) and want and want.kind == "series":
            value = self.context.value(node, Input(node.key.text, want, node.origin(""), default=blank(want)))
            return Formula(Const(value), flow_text(node), node.place), want
        if isinstance(node.value, list):
            self.context.error(
                node, M("a single value is needed here"), M("if this is text or an expression, put it in quotes")
            )
            return Formula(ZERO, ""), UNKNOWN
        if node.mapping:
            check = self._given if node.get("given") else self._modified if node.get("value") else self.aggregate
            formula, type_ = check(node)
            checked, type_ = as_number((formula.node, type_))
            formula = formula._replace(node=checked)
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
        formula, type_ = self.formula(node, ANY_LIST)
        return formula, self.reserve(type_.member if type_.kind in ("list", "series") else UNKNOWN)

    def conditional(self, node: Yaml) -> tuple[Formula, Formula | None, Type]:
        """A modifier's amount, the test after its `if`, and the amount's type."""
        node = node.get("add") or node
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
        for key in node.mapping.keys() - {"value", "modifiers", "with"}:
            self.context.error(node.mapping[key].key, M("{key}: does not go with {verb}: here", key=key, verb="value"))
        base, type_ = self.formula(node.mapping["value"], NUMBER)
        terms = [("", base.node)]
        given = {name: self.formula(each) for name, each in node.under("with").items()}
        lent = {name: self.reserve(each) for name, (_, each) in given.items()}
        values = {lent[name].slot: formula.node for name, (formula, _) in given.items()}
        for modifier in node.under("modifiers").values():
            # A house rule's own field beats a name that the game lends.
            with self.having(
                {name: each for name, each in lent.items() if not (modifier.file.house and self.knows(name))}
            ):
                value, when, other = self.conditional(modifier)
            amount = IfElse(when.node, value.node, ZERO) if when else value.node
            terms.append((fold(modifier.word("kind")), substituted(amount, values)))
            type_ = unify(type_, other) or UNKNOWN
        return Formula(Operation("+", stacked(terms), type_ == INTEGER), flow_text(node), node.place), type_

    def used_blocks(self, node: Yaml, within: tuple[str, ...] = ()) -> list[tuple[str, Yaml]]:
        """The shared blocks that something `uses`, each after those that it uses in turn; with their paths."""
        shared = self.context.shared
        used = [self.context.choose(word, shared, "shared") for word in node.listed("uses")]
        blocks: list[tuple[str, Yaml]] = []
        for name in (each for each in used if each and each not in within):
            if block := shared[name]:
                blocks += [*self.used_blocks(block, (*within, name)), (f"shared.{name}", block)]
        return blocks

    def stand_in(self, node: Yaml, type_: Type) -> tuple[Formula, Type]:
        """What an `else` gives. In place of a die or a set, that is its face."""
        if type_.kind not in ("die", "set"):
            return self.formula(node, type_)
        face = self.formula(node, INTEGER)[0]
        return face._replace(node=Operation(f"as {type_.kind}", (face.node,))), type_

    def aggregate(self, node: Yaml) -> tuple[Formula, Type]:
        formula, type_, _ = self.over_a_list(node)
        return formula, type_

    def over_a_list(self, node: Yaml) -> tuple[Formula, Type, Callable[[Expr], Expr] | None]:
        """Also gives a way to tell, from the answer, which dice or numbers counted."""
        verbs = [verb for verb in AGGREGATES if verb in node.mapping]
        if len(verbs) != 1 or not node.get("over") or node.get("modifiers"):
            self.context.error(node, M("this needs value:, or over: with one of: {keys}", keys=list(AGGREGATES)))
            return Formula(ZERO, ""), UNKNOWN, None
        verb, by = verbs[0], node.get("by")
        if by and verb != "first":
            self.context.error(by.key, M("{key}: does not go with {verb}: here", key="by", verb=verb), M("remove it"))
        members, it = self.members_of(node.mapping["over"])
        with self.with_it(it):
            where = test.node if (test := self.test(node.get("where"))) else TRUE
            formula, type_ = self.formula(node.mapping[verb], AGGREGATES[verb])
            rank = Operation("ranked", (self.formula(by, NUMBER)[0].node, Slot(it.slot))) if by else None
        type_, body = {"count": INTEGER, "first": it.type}.get(verb, type_), formula.node
        empty = self.stand_in(otherwise, type_)[0].node if (otherwise := node.get("else")) else Const(blank(type_))
        if it.type.kind in ("die", "set") and body != TRUE and it.slot not in slots_read(body, where, rank):
            hint = M("call each die `it`, as in count: it >= 5; best: 2 takes the two highest")
            self.context.problems.append(
                node.mapping[verb].problem(M("this is the same for every die"), hint, "warning")
            )
        found: Expr = over(verb, it.slot, members.node, body, empty, where)
        if rank:
            none = Operation("ranked", (ZERO, empty))
            found = part_of(
                over("highest", it.slot, members.node, rank, none, Junction("and", (where, body))), "member"
            )

        def counted(answer: Expr) -> Expr:
            tests = {"count": body, "any": body, "sum": Operation("!=", (body, ZERO))}
            test = tests.get(verb) or Operation("==", (Slot(it.slot) if verb == "first" else body, answer))
            pair = Operation("pair", (Slot(it.slot), Junction("and", (where, test))))
            return each_of(it.slot, members.node, pair)

        return Formula(found, flow_text(node), node.place), type_, counted if it.type.kind in SHOWN else None

    def rule(self, name: str, origin: Origin, node: Yaml, want: Type | None = None) -> Rule:
        formula, type_ = self.formula(node, want)
        if (cost := size(formula.node)) > MOST_COST:
            self.context.error(node, M("with the rules that it uses, this passes {most} operations", most=MOST_COST))
        return Rule(name, origin, formula, type_, tuple(self.parameters), cost=cost if cost <= MOST_COST else 1)

"""Checks the spending and regaining of allowances, as refusals and as steps that count."""

from collections.abc import Sequence
from typing import NamedTuple

from ...expressions.tree import SCENE, TRUE, ZERO, Const, Expr, IfElse, Junction, Operation, Slot, Use
from ...expressions.types import FLAG, INTEGER, UNKNOWN
from ...files.yaml_tree import Yaml
from ...messages import M, in_every_language, nothing_called
from ..model.records import SHEETS, Allowance, Effect, Formula, Refusal, Step
from .scope import RuleScope
from .standing import party_in, related, taker_role


class AllowanceUse(NamedTuple):
    """An entry under an action's `spends` or `regain`: the allowance's name, and the amount unless that is 1."""

    path: str
    name: Yaml
    amount: Yaml | None


class Spending(NamedTuple):
    """What an action's `spends` and `regain` come to."""

    refusals: list[Refusal]
    steps: list[Step]


class OwnedAllowance(NamedTuple):
    """An allowance, and whose it is."""

    allowance: Allowance
    owner: Expr
    sheet: str

    def counts(self, names: RuleScope) -> Expr:
        """Return the test of whether what is spent now is counted."""
        return names.read(Slot(SCENE), "scene", "fighting")[0] if self.allowance.is_for_fights else TRUE

    def effect(self, names: RuleScope, verb: str, amount: Expr, place: str) -> Effect:
        """Return the change that is made to `spend` or `regain` an amount. No more is regained than was spent.

        An amount below 0 counts as 0. What is spent is below 0 only where people have set more than the most.
        """
        spent, _ = names.read(self.owner, self.sheet, self.allowance.spent)
        amount = Operation("max", (amount, ZERO))
        if verb == "spend":
            value = Operation("+", (spent, amount), whole=True)
        else:
            less = Operation("+", (spent, Operation("-", (amount,))), whole=True)
            value = Operation("max", (less, Operation("min", (spent, ZERO))))
        key = self.allowance.spent
        return Effect(self.owner, (key,), ((key, value),), (self.allowance.each,), place=place)


def allowance_named(names: RuleScope, node: Yaml) -> OwnedAllowance | None:
    """Return the allowance that a node names, or None after reporting a fault.

    A bare name is that of whoever takes the action, of their side, or of the scene.
    """
    context = names.context
    if "." in node.text:
        formula, type_ = names.formula(node)
        use = formula.node
        if isinstance(use, Use) and use.name in context.names(f"sheets.{use.sheet}.allowances"):
            return OwnedAllowance(context.entry(f"sheets.{use.sheet}.allowances", use.name), use.args[0], use.sheet)
        if type_ != UNKNOWN:
            context.error(node, M('"{name}" is not an allowance', name=node.text), M("declare it under allowances:"))
        return None
    takers = [party_in(names, role) for role in (taker_role(names), *names.roles)]
    for sheet in SHEETS:
        if name := context.find(f"sheets.{sheet}.allowances", node.text):
            allowance = context.entry(f"sheets.{sheet}.allowances", name)
            owners = [owner for taker in takers if (owner := related(taker, sheet))]
            if not owners:
                message = M('nobody in "{name}" could have this', name=names.action or node.key.text)
                context.error(node, message, M("give that action the role {role}", role="actor"))
            return OwnedAllowance(allowance, owners[0].node, sheet) if owners and allowance else None
    known = [name for sheet in SHEETS for name in context.names(f"sheets.{sheet}.allowances")]
    context.error(
        node, nothing_called(node.text), context.glossary.hint(node.text, known) or M("declare it under allowances:")
    )
    return None


def amount_in(names: RuleScope, node: Yaml | None) -> Formula:
    """Return how many are spent or regained: 1, unless a node says. That may end in `if`, as a modifier does."""
    if node is None:
        return Formula(Const(1), "1")
    amount, test, type_ = names.conditional(node)
    if type_ not in (INTEGER, UNKNOWN):
        names.context.error(node, M("an allowance is a whole number, and so is all that modifies it"))
    return Formula(IfElse(test.node, amount.node, ZERO) if test else amount.node, node.text, node.place)


def _last_use_of_each(names: RuleScope, uses: Sequence[AllowanceUse]) -> list[tuple[OwnedAllowance, AllowanceUse]]:
    """Return each allowance with the last entry that names it, however that spells its name."""
    last = {}
    for use in uses:
        if owned := allowance_named(names, use.name):
            last[owned.sheet, owned.owner, owned.allowance.name] = (owned, use)
    return list(last.values())


def check_spending(names: RuleScope, spends: Sequence[AllowanceUse], regains: Sequence[AllowanceUse]) -> Spending:
    """Return the refusals for an action that spends more than is left, and the steps that keep the count."""
    spending = Spending([], [])
    entries = [("spend", owned, use) for owned, use in _last_use_of_each(names, spends)]
    entries += [("regain", owned, use) for owned, use in _last_use_of_each(names, regains)]
    for verb, owned, use in entries:
        amount = amount_in(names, use.amount)
        name = owned.allowance.name
        origin = use.name.origin(use.path)
        counts = Junction("and", (owned.counts(names), Operation(">", (amount.node, ZERO))))
        effect = owned.effect(names, verb, amount.node, use.name.place)
        needs = names.needs(owned.owner, counts, Slot(SCENE))
        when = Formula(counts, "", use.name.place)
        spending.steps.append(Step(name, verb, origin, names.reserve(FLAG).slot, needs, when, effect=effect))
        if verb == "spend":
            left, _ = names.read(owned.owner, owned.sheet, name)
            is_there = Operation("!=", (owned.owner, Const(None)))
            too_few = Junction("and", (counts, is_there, Operation("<", (left, amount.node))))
            usual = M("They have too few left: {name}.", name=names.context.glossary.text(name))
            test = Formula(too_few, f"{use.name.text} < {amount.text}", use.name.place)
            say = owned.allowance.say or in_every_language(usual)
            spending.refusals.append(Refusal(name, origin, test, say, needs))
    return spending

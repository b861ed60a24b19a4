"""Narrows an action to one way of calling it: which roles are played, which inputs are given, what else is known.

The result is again an action, whose frame holds the known values and whose inputs are only those still to be
worked out. Unless it is to be traced, constants are folded and whatever cannot happen is gone.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from ..expressions.folding import fold_constants, harmless
from ..expressions.tree import ZERO, Node, const, slots_read, walk
from ..messages import M, stored
from ..ruleset.model import FIRST_ROLE, Action, Formula, Input, Modifier, Outcome, Ruleset, Step, action_nodes
from .unplayed import missed_steps, unplayed_slots

Facts = Mapping[Node, Node]


class Specialiser:
    def __init__(
        self,
        ruleset: Ruleset,
        action: Action,
        played: Sequence[bool],
        given: Collection[str],
        facts: Facts,
        traced: bool,
    ) -> None:
        """`played` is for the scene, then each role. `facts` may fix the slot of an input that is not given."""
        self.functions = ruleset.functions
        self.action = action
        self.given = given
        self.facts = facts
        self.traced = traced
        self.frame = list(action.frame)
        self.unplayed = unplayed_slots(played)
        self.missed = {step.origin.path for step in missed_steps(action, self.unplayed)} if traced else set()
        self.constants: dict[int, Node] = {}
        self.supplied = {*given, *(each.name for each in action.inputs if Node("slot", each.slot) in facts)}

    def run(self) -> Action:
        action = self.action
        inputs = tuple(filter(None, map(self._input, action.inputs)))
        refusals = [each._replace(when=self._formula(each.when)) for each in action.refusals if self._playable(each)]
        steps = self._steps(action.steps, top=True)
        action = action._replace(
            inputs=inputs,
            refusals=tuple(each for each in refusals if not _is(each.when, False)),
            steps=steps,
            outcomes=action.outcomes if action.switch else self._outcomes(),
            results=tuple(each._replace(value=self._formula(each.value)) for each in action.results),
            frame=tuple(self.frame),
        )
        return action if self.traced or action.switch else _without_unread(action)

    def _playable(self, rule: Any) -> bool:
        return self.unplayed.isdisjoint(rule.needs)

    def _known(self, node: Node) -> Node | None:
        if node.kind == "slot":
            return self.constants.get(node.value)
        if node.kind == "given":
            return const(node.value in self.supplied)
        if fact := self.facts and self.facts.get(node):
            return fact
        return self._inlined(node) if node.kind == "function" else None

    def _inlined(self, call: Node) -> Node | None:
        """A function's body in place of the call, when its arguments are too simple to be worth a frame."""
        args = [self._node(arg) for arg in call.args]
        if not all(len(list(islice(walk(arg), 6))) < 6 and harmless(arg) for arg in args):
            return call._replace(args=tuple(args))
        body = self.functions[call.value].value.node
        return fold_constants(body, lambda node: args[node.value - FIRST_ROLE] if node.kind == "slot" else None)

    def _node(self, node: Node) -> Node:
        if not self.traced:
            return fold_constants(node, self._known)
        if node.kind == "given":
            return const(node.value in self.supplied)
        if node.kind == "if" and node.args[0].kind == "given":
            return self._node(node.args[1 if node.args[0].value in self.supplied else 2])
        return node._replace(args=tuple(map(self._node, node.args))) if node.args else node

    def _formula(self, formula: Any) -> Any:
        return formula and Formula(self._node(formula.node), formula.text)

    def _fix(self, slot: int, value: Any) -> None:
        self.frame[slot] = value
        self.constants[slot] = const(value)

    def _input(self, input_: Input) -> Input | None:
        if input_.name in self.given:
            return input_._replace(source=None, required=False)
        source = self._formula(input_.source) if self._playable(input_) else None
        if fact := self.facts.get(Node("slot", input_.slot)):
            if fact.value is None:
                self._fix(input_.slot, None)
                return None
            source = Formula(fact, "")
        if (
            source
            and source.node.kind == "const"
            and source.node.value is not None
            and within(source.node.value, input_)
        ):
            self._fix(input_.slot, source.node.value)
        elif source or input_.required:
            return input_._replace(source=source)
        else:
            self._fix(input_.slot, input_.default)
        return None

    def _outcomes(self) -> tuple[Outcome, ...]:
        outcomes = []
        for outcome in self.action.outcomes:
            when = self._formula(outcome.when)
            if not _is(when, False):
                outcomes.append(
                    outcome._replace(when=None if _is(when, True) else when, steps=self._steps(outcome.steps))
                )
                if outcomes[-1].when is None:
                    break
        return tuple(outcomes)

    def _steps(self, steps: Sequence[Step], top: bool = False) -> tuple[Step, ...]:
        kept = []
        for original in steps:
            step = self._step(original)
            if top and not self.traced and (step is None or _is_constant(step)):
                self._fix(original.slot, step.value.node.value if step and step.value else self.frame[original.slot])
            elif step:
                kept.append(step)
        return tuple(kept)

    def _step(self, step: Step) -> Step | None:
        when, otherwise = self._formula(step.when), self._formula(step.otherwise)
        if step.origin.path in self.missed:
            why = (
                M("{name} is not rolled: it reads a sheet, and there is none here.", name=step.name)
                if step.verb == "roll"
                else M("{name} is skipped: it reads a sheet, and there is none here.", name=step.name)
            )
            return Step(step.name, "roll", step.origin, step.slot, say=stored(why))
        if not self._playable(step) or (_is(when, False) and not self.traced):
            return Step(step.name, "value", step.origin, step.slot, value=otherwise) if otherwise else None
        step = step._replace(when=None if _is(when, True) else when, otherwise=otherwise)
        if step.value:
            return self._valued(step)
        step = step._replace(each=self._formula(step.each), where=self._formula(step.where))
        if call := step.call:
            return step._replace(call=call._replace(inputs=self._pairs(call.inputs)))
        if effect := step.effect:
            until = tuple(
                each and each._replace(amount=each.amount and self._node(each.amount)) for each in effect.until
            )
            return step._replace(effect=effect._replace(values=self._pairs(effect.values), until=until))
        return step

    def _pairs(self, pairs: tuple[tuple[str, Node], ...]) -> tuple[tuple[str, Node], ...]:
        return tuple((name, self._node(node)) for name, node in pairs)

    def _valued(self, step: Step) -> Step:
        modifiers, then = (tuple(filter(self._playable, parts)) for parts in (step.modifiers, step.then))
        step = step._replace(value=self._formula(step.value), modifiers=modifiers, then=then)
        if self.traced:
            return step._replace(modifiers=tuple(map(self._modifier, modifiers)), then=tuple(map(self._modifier, then)))
        # From here on there is one modifier at most, their sum, and no adjustment has a `when` of its own.
        total = self._node(Node("sum", None, (*(_whole(each, ZERO) for each in modifiers), ZERO)))
        modifiers = () if total == ZERO else (_bare(modifiers[0], total),)
        it = Node("slot", step.slot)
        then = tuple(_bare(each, node) for each in then if (node := self._node(_whole(each, it))) != it)
        step = step._replace(modifiers=modifiers, then=then)
        return self._worked_out(step) if step.value and step.value.node.kind == "const" else step

    def _modifier(self, modifier: Modifier) -> Modifier:
        return modifier._replace(value=self._formula(modifier.value), when=self._formula(modifier.when))

    def _worked_out(self, step: Step) -> Step:
        """A step that starts from a constant is a constant, if its modifiers and adjustments are."""
        assert step.value
        node = step.value.node
        for modifier in step.modifiers:
            node = self._node(Node("sum", None, (node, modifier.value.node)))
        for adjustment in step.then:
            if node.kind != "const":
                return step
            node = fold_constants(adjustment.value.node, {Node("slot", step.slot): node}.get)
        return (
            step._replace(value=Formula(node, step.value.text), modifiers=(), then=()) if node.kind == "const" else step
        )


def within(value: Any, input_: Input) -> bool:
    return (input_.low is None or value >= input_.low) and (input_.high is None or value <= input_.high)


def _is(formula: Formula | None, truth: bool) -> bool:
    return formula is not None and formula.node.kind == "const" and formula.node.value is truth


def _is_constant(step: Step) -> bool:
    return bool(step.value and step.value.node.kind == "const" and not (step.when or step.modifiers or step.then))


def _whole(modifier: Modifier, otherwise: Node) -> Node:
    return (
        Node("if", None, (modifier.when.node, modifier.value.node, otherwise)) if modifier.when else modifier.value.node
    )


def _bare(modifier: Modifier, node: Node) -> Modifier:
    return modifier._replace(value=Formula(node, modifier.value.text), when=None)


def _without_unread(action: Action) -> Action:
    """Nothing is kept for `natural(...)`, or copied from a called action, unless something reads it."""
    read = set[int]().union(*map(slots_read, action_nodes(action)))

    def prune(step: Step) -> Step:
        if call := step.call:
            return step._replace(call=call._replace(outputs=tuple(pair for pair in call.outputs if pair[1] in read)))
        return step if step.natural in read else step._replace(natural=0)

    return map_steps(action, prune)


def map_steps(action: Action, change: Callable[[Step], Step]) -> Action:
    outcomes = tuple(each._replace(steps=tuple(map(change, each.steps))) for each in action.outcomes)
    return action._replace(steps=tuple(map(change, action.steps)), outcomes=outcomes)


def split_inputs(action: Action, inputs: Sequence[tuple[str, Node]]) -> tuple[dict[str, Node], Facts]:
    """The inputs of a call that vary, and the constant ones as facts that the called action is specialised to."""
    slots = {each.name: each.slot for each in action.inputs if action.kind == "action"}
    varying = {name: node for name, node in inputs if node.kind != "const" or name not in slots}
    return varying, {Node("slot", slots[name]): node for name, node in inputs if name not in varying}

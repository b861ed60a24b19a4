"""The rules, specialised to one encounter: whatever reads only steady keys is worked out once for each cast."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..expressions.tree import Node, const, rolls, slots_read, walk
from ..messages import Error
from ..play.rules import PlayRules, Question
from ..rolling.closures import Compiler, is_written_over
from ..rolling.plan import Plan
from ..rolling.program import Program
from ..rolling.run import Closure, Run
from ..rolling.specialise import Facts
from ..rolling.state import Cast, Thing
from ..ruleset.model import FIRST_ROLE, SCENE, Action, Event, Rule, action_nodes, sheet_of
from .flattening import PlanSource, can_flatten, flat_rule, is_small
from .foresight import Foresight, Memory

MOST_CASTS = 100_000
VARIES = object()


class SpecialCompiler(Compiler):
    def __init__(self, program: "SpecialProgram") -> None:
        super().__init__(program.ruleset, program.limits)
        self.program, self.foresight = program, program.foresight
        self.memories: dict[tuple[str, str], Memory] = {}

    def simplify(self, node: Node) -> Node:
        return self.foresight.simplified(node)

    def _derived(self, node: Node) -> Closure:
        owner, memory = self(node.args[0]), self.memory(node)
        return lambda f: memory[owner(f)]

    def memory(self, node: Node) -> Memory:
        sheet, name, default = node.value
        if (sheet, name) not in self.memories:
            rule = self.program.ruleset.sheets[sheet].derived[name]
            body = self.about_one(rule.value.node, rule.size, 1)

            def work_out(thing: Thing | None) -> Any:
                return default if thing is None else thing.values[name] if is_written_over(rule, thing) else body(thing)

            self.memories[sheet, name] = self.foresight.memory(self.simplify(rule.value.node), sheet, work_out, name)
        return self.memories[sheet, name]

    def about_one(self, node: Node, size: int, things: int) -> Question:
        node = self.simplify(node)
        if is_small(node):
            return flat_rule(self.program, node, size, things)
        closure, run = self(node), self.program.run
        return lambda thing: closure([run, run.scene, None, *[thing] * things, *[None] * size])


class Casts(dict[Cast, Plan]):
    """The plans of one calling place, by cast."""

    def __init__(self, find: Callable[[Cast], Plan]) -> None:
        self.find = find

    def __missing__(self, cast: Cast) -> Plan:
        if len(self) > MOST_CASTS:
            self.clear()
        plan = self[cast] = self.find(cast)
        return plan


class SpecialProgram(Program):
    compile: SpecialCompiler

    def __init__(self, foresight: Foresight, run: Run) -> None:
        super().__init__(foresight.ruleset, stateful=True)
        self.foresight, self.run = foresight, run
        self.compile = self.tallying.plain = SpecialCompiler(self)

    def memory(self, derived: Node) -> Memory:
        return self.compile.memory(derived)

    def can_happen(self, event: Event) -> bool:
        return self.foresight.can_happen(event)

    def site(self, action: Action, given: tuple[str, ...], facts: Facts | None = None) -> Callable[[Cast], Plan]:
        slots, foresight = range(FIRST_ROLE, FIRST_ROLE + len(action.roles)), self.foresight
        parts: dict[Node, Closure] = {}
        nodes = [*action_nodes(action), *(each.source.node for each in action.inputs if each.source)]
        plans: dict[tuple[Any, ...], Plan] = {}

        def find(cast: Cast) -> Plan:
            if not plans:
                parts.update(
                    {part: self.compile(part) for node in nodes for part in foresight.steady_parts(node, slots)}
                )
            frame, values = [self.run, foresight.world.scene, None, *cast, *action.frame[slots.stop :]], {}
            for place, closure in enumerate(parts.values()):
                with suppress(Error):
                    values[place] = closure(frame)
            played = [each is not None for each in cast]
            if (alike := (*played, *values.items())) not in plans:
                general = {part: known for node in nodes for part in walk(node) if (known := foresight.known(part))}
                own = {part: const(values[place]) for place, part in enumerate(parts) if place in values}
                plan = plans[alike] = self.plan(action, cast, given, {**general, **own, **(facts or {})})
                if "run" not in vars(plan) and can_flatten(plan) and is_small(*action_nodes(plan.action)):
                    PlanSource(self, plan, played).flatten()
            return plans[alike]

        return Casts(find).__getitem__


class SpecialRules(PlayRules):
    program: SpecialProgram

    def __init__(self, program: SpecialProgram) -> None:
        super().__init__(program, program.run)
        creatures = program.foresight.world.all("creature")
        for name, rule in program.ruleset.fight.order.questions.items() if program.ruleset.fight else ():
            if (answer := self.answer(rule, creatures)) is not VARIES and bool(answer) == (name == "where"):
                del self.order_asks[name]

    def _remembered(self, node: Node, kind: str, size: int, things: int) -> Question:
        compile = self.program.compile
        ask = compile.about_one(node, size, things)
        return (
            ask
            if node.kind == "field"
            else self.program.foresight.memory(compile.simplify(node), kind, ask).__getitem__
        )

    def question(self, rule: Rule) -> Question:
        return self._remembered(rule.value.node, "creature", rule.size, 2)

    def passing_question(self, rule: Rule) -> Question:
        return self.program.compile.about_one(rule.value.node, rule.size, 2)

    def guard(self, event: Event) -> Question | None:
        action, when = event.action, event.action.outcomes[0].when
        if not (when and event.subject) or rolls(when.node):
            return None
        if not slots_read(when.node) <= {SCENE, FIRST_ROLE + action.roles.index(event.subject)}:
            return None
        return self._remembered(when.node, sheet_of(event.subject), len(action.frame), len(action.roles))

    def answer(self, rule: Rule, creatures: Sequence[Thing]) -> Any:
        """What a question always comes to for all of some creatures, or VARIES."""
        if not self.program.foresight.keys_read(rule.value.node):
            with suppress(Error):
                ask = self.question(rule)
                if len(answers := {ask(each) for each in creatures}) == 1:
                    return answers.pop()
        return VARIES

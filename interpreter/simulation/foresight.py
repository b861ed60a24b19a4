"""Specialises the rules to one encounter.

Most of a sheet never changes in a fight. Whatever reads only such keys is worked out once for each cast and folded
into its plan. Which keys do change is found by trying: the first write to a key that was taken to be steady raises
Unforeseen, and the batch starts again with that key known. The dice fall the same either way.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..expressions.folding import fold_constants
from ..expressions.tree import ROLLING, Node, const, walk
from ..messages import Error
from ..play.rules import PlayRules, Question
from ..play.world import World
from ..rolling.closures import Compiler
from ..rolling.plan import Plan
from ..rolling.program import Program
from ..rolling.run import Run
from ..rolling.specialise import Facts
from ..rolling.state import ABSENT, Cast, Span, Thing
from ..ruleset.model import FIRST_ROLE, SCENE, Action, Event, Rule, Ruleset, action_nodes

MOST_CASTS = 100_000


class Unforeseen(Exception):
    """Its argument is the key."""


class WatchedWorld(World):
    """`watchers` has an entry for each key that may change: what to call when it does."""

    watchers: dict[str, list[Callable[[Thing], None]]]

    def put(self, thing: Thing, key: str, value: Any, until: Span | None = None) -> None:
        values, timers = thing.values, self.timers
        old = values.get(key, ABSENT)
        if (watchers := self.watchers.get(key)) is None:
            if old is value and not until and (thing, key) not in timers:
                return
            if key.partition("/")[0] not in self.watchers:
                raise Unforeseen(key.partition("/")[0])
            watchers = self.watchers[key.partition("/")[0]]
        self.journal.append((thing, key, old, timers.pop((thing, key), None)))
        if value is ABSENT:
            values.pop(key, None)
        else:
            values[key] = value
            if until:
                timers[thing, key] = self.end_of(until)
        for watcher in watchers:
            watcher(thing)


class Foresight:
    """What is known of a world in which only some keys change."""

    def __init__(self, ruleset: Ruleset, world: WatchedWorld) -> None:
        self.ruleset = ruleset
        self.world = world
        self.changing = set(world.watchers)
        self.stored = self.changing | {key.partition("/")[0] for thing in world.present() for key in thing.values}
        self._keys: dict[tuple[str, str], set[str]] = {}

    def known(self, node: Node) -> Node | None:
        """What nobody has, and nobody will come to have, is the same for everyone."""
        if node.kind == "has" and node.value not in self.stored:
            return const(False)
        if node.kind == "field" and node.value[1] not in self.stored:
            return const(node.value[2])
        return None

    def keys_read(self, node: Node) -> set[str]:
        keys = set()
        for each in walk(fold_constants(node, self.known)):
            if each.kind in ("has", "field", "derived"):
                keys.add(each.value if each.kind == "has" else each.value[1])
            if each.kind == "derived":
                sheet, name, _ = each.value
                if (sheet, name) not in self._keys:
                    self._keys[sheet, name] = self.keys_read(self.ruleset.sheets[sheet].derived[name].value.node)
                keys |= self._keys[sheet, name]
        return keys

    def is_steady(self, node: Node, slots: range) -> bool:
        """Whether a node has one value all through the fight, given who is in some slots."""
        loops = {each.value[1] for each in walk(node) if each.kind == "over"}
        for each in walk(node):
            if each.kind in (*ROLLING, "given") or (each.kind == "slot" and each.value not in (SCENE, *slots, *loops)):
                return False
        return self.changing.isdisjoint(self.keys_read(node))

    def steady_parts(self, node: Node, slots: range) -> Iterator[Node]:
        if node.kind in ("const", "slot", "ruling") or self.known(node):
            return
        if self.is_steady(node, slots):
            yield node
        else:
            yield from (part for arg in node.args for part in self.steady_parts(arg, slots))


class ForeseeingCompiler(Compiler):
    """Also remembers each derived value until a key that it reads is written."""

    foresight: Foresight
    memories: list[dict[Thing | None, Any]]

    def simplify(self, node: Node) -> Node:
        return fold_constants(node, self.foresight.known)

    def _derived(self, node: Node) -> Any:
        owner, derive, memory = (
            self(node.args[0]),
            super()._derived(node._replace(args=(Node("slot", FIRST_ROLE),))),
            self.memory(node),
        )

        def recall(f: list[Any]) -> Any:
            if (thing := owner(f)) not in memory:
                memory[thing] = derive([f[0], f[1], None, thing])
            return memory[thing]

        return recall

    def memory(self, node: Node) -> dict[Thing | None, Any]:
        memory: dict[Thing | None, Any] = {}
        if keys := self.foresight.keys_read(node._replace(args=(Node("slot", FIRST_ROLE),))) & self.foresight.changing:
            self.memories.append(memory)
        for key in keys:
            self.foresight.world.watchers[key].append(lambda thing: memory.clear())
        return memory


class Casts(dict[Cast, Plan]):
    """The plans of one calling place, by cast."""

    def __init__(self, find: Callable[[Cast], Plan]) -> None:
        self.find = find

    def __missing__(self, cast: Cast) -> Plan:
        if len(self) > MOST_CASTS:
            self.clear()
        plan = self[cast] = self.find(cast)
        return plan


class ForeseeingProgram(Program):
    def __init__(self, foresight: Foresight) -> None:
        super().__init__(foresight.ruleset, stateful=True)
        self.foresight = foresight
        self.compile = self.tallying.plain = compiler = ForeseeingCompiler(self.ruleset, self.limits)
        compiler.foresight, compiler.memories = foresight, []
        self.memories = compiler.memories

    def can_happen(self, event: Event) -> bool:
        when = event.action.outcomes[0].when
        return when is None or fold_constants(when.node, self.foresight.known) != const(False)

    def site(self, action: Action, given: tuple[str, ...], facts: Facts | None = None) -> Callable[[Cast], Plan]:
        slots, foresight = range(FIRST_ROLE, FIRST_ROLE + len(action.roles)), self.foresight
        nodes = [*action_nodes(action), *(each.source.node for each in action.inputs if each.source)]
        general = {part: known for node in nodes for part in walk(node) if (known := foresight.known(part))} | dict(
            facts or {}
        )
        parts = {part: self.compile(part) for node in nodes for part in foresight.steady_parts(node, slots)}
        plans: dict[tuple[Any, ...], Plan] = {}

        def find(cast: Cast) -> Plan:
            frame, values = [Run(), foresight.world.scene, None, *cast, *action.frame[slots.stop :]], {}
            for place, closure in enumerate(parts.values()):
                with suppress(Error):
                    values[place] = closure(frame)
            alike = (*[each is None for each in cast], *values.items())
            if alike not in plans:
                own = {part: const(values[place]) for place, part in enumerate(parts) if place in values}
                plans[alike] = self.plan(action, cast, given, general | own)
            return plans[alike]

        return Casts(find).__getitem__


class ForeseeingRules(PlayRules):
    program: ForeseeingProgram

    def question(self, rule: Rule) -> Question:
        """Remembers each answer until a key that it reads is written: for that creature, if it reads no other."""
        program, ask, memory = self.program, super().question(rule), dict[Thing, Any]()
        forget = _forgetting(rule, memory)
        if keys := program.foresight.keys_read(rule.value.node) & program.foresight.changing:
            program.memories.append(memory)  # type: ignore[arg-type]
        for key in keys:
            program.foresight.world.watchers[key].append(forget)
        return lambda run, thing: memory[thing] if thing in memory else memory.setdefault(thing, ask(run, thing))

    def is_never(self, rule: Rule) -> bool:
        node = self.program.compile.simplify(rule.value.node)
        return node.kind == "const" and not node.value


def reads_only_itself(rule: Rule) -> bool:
    reads = [each for each in walk(rule.value.node) if each.kind in ("has", "field", "derived", "over")]
    return all(
        each.kind in ("has", "field") and each.args[0].kind == "slot" and each.args[0].value != SCENE for each in reads
    )


def _forgetting(rule: Rule, memory: dict[Thing, Any]) -> Callable[[Thing], None]:
    return (lambda thing: memory.pop(thing, None)) if reads_only_itself(rule) else (lambda thing: memory.clear())

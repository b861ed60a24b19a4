"""What is known beforehand about one encounter.

Most of a sheet never changes in a fight. Which keys do change is found by trying: the first write to a key that was
taken to be steady raises Unforeseen, and the batch starts again with that key known. The dice fall the same either way.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ..expressions.folding import fold_constants
from ..expressions.tree import ROLLING, Node, const, walk
from ..messages import Error
from ..play.world import END_OF_FIGHT, World
from ..rolling.state import ABSENT, Span, Thing
from ..ruleset.encounters import Encounter
from ..ruleset.footprints import Footprints
from ..ruleset.model import SCENE, Action, Event, Ruleset, all_steps

Watcher = Callable[[Thing], object]


class Unforeseen(Exception):
    """Its argument is the key."""


class WatchedWorld(World):
    """`watchers` has an entry for each key that may change: what to call when it does."""

    watchers: dict[str, list[Watcher]]

    def put(self, thing: Thing, key: str, value: Any, until: Span | None = None) -> None:
        try:
            watchers = self.watchers[key]
        except KeyError:
            if thing.values.get(key, ABSENT) is value and not until and (thing, key) not in self.timers:
                return
            if (watchers := self.watchers.get(key.partition("/")[0])) is None:  # type: ignore[assignment]
                raise Unforeseen(key.partition("/")[0]) from None
        values, place = thing.values, (thing, key)
        self.journal.append((thing, key, values.get(key, ABSENT), self.timers.pop(place, None)))
        if value is ABSENT:
            values.pop(key, None)
        else:
            values[key] = value
            if until:
                self.timers[place] = self.end_of(until)
        for watcher in watchers:
            watcher(thing)

    def expire(self, time: int) -> list[tuple[Thing, str]]:
        """Nothing rolls this back, so it needs no journal."""
        timers, watchers = self.timers, self.watchers
        if time == END_OF_FIGHT:
            return super().expire(time)
        self.timers = {}
        for place, end in timers.items():
            thing, key = place
            if end > time:
                self.timers[place] = end
            elif watchers.get(key) == []:
                del thing.values[key]
            else:
                self.put(thing, key, ABSENT)
        return []


class Memory(dict[Any, Any]):
    """The answers of one rule, by whom it is about. `first` holds those for the world as each fight finds it."""

    def __init__(self, kind: str, work_out: Callable[[Any], Any]) -> None:
        self.kind = kind
        self.work_out = work_out
        self.first: dict[Any, Any] | None = None

    def __missing__(self, thing: Thing | None) -> Any:
        answer = self[thing] = self.work_out(thing)
        return answer


class Foresight:
    def __init__(self, encounter: Encounter, world: WatchedWorld) -> None:
        self.ruleset = ruleset = encounter.ruleset
        self.world = world
        self.changing = set(world.watchers)
        self.stored = self.changing | {key.partition("/")[0] for thing in world.present() for key in thing.values}
        self.memories: list[Memory] = []
        self._keys: dict[tuple[str, str], set[str]] = {}
        used = [ruleset.actions[tactic.action] for side in encounter.sides for tactic in side.tactics]
        used += [event.action for event in ruleset.events.values() if self.can_happen(event)]
        everything = [*ruleset.actions.values(), *(event.action for event in ruleset.events.values())]
        effects = [step.effect for action in everything for step in all_steps(action) if step.effect]
        self.timed = {key for _, key in world.timers} | {
            key for each in effects if any(each.until) for key in each.keys
        }
        self.timed |= {name for sheet in ruleset.sheets.values() for name, field in sheet.fields.items() if field.until}
        self.forgetful: dict[str, tuple[list[Memory], list[Memory]]] = {}
        """By key: the memories that forget about whoever it is written to, and those that forget everything."""
        may_breach = not self.changing.isdisjoint(Footprints(ruleset).read_by_limits())
        self.may_roll_back = may_breach or any(_refuses_late(ruleset, action) for action in used)

    def can_happen(self, event: Event) -> bool:
        when = event.action.outcomes[0].when
        return when is None or self.simplified(when.node) != const(False)

    def known(self, node: Node) -> Node | None:
        """What nobody has, and nobody will come to have, is the same for everyone."""
        if node.kind == "has" and node.value not in self.stored:
            return const(False)
        if node.kind == "field" and node.value[1] not in self.stored:
            return const(node.value[2])
        return None

    def simplified(self, node: Node) -> Node:
        return fold_constants(node, self.known)

    def body_of(self, derived: Node) -> Node:
        return self.simplified(self.ruleset.sheets[derived.value[0]].derived[derived.value[1]].value.node)

    def keys_read(self, node: Node) -> set[str]:
        """Those that may change."""
        keys = set()
        for each in walk(self.simplified(node)):
            if each.kind in ("has", "field", "derived"):
                keys.add(each.value if each.kind == "has" else each.value[1])
            if each.kind == "derived":
                if each.value[:2] not in self._keys:
                    self._keys[each.value[:2]] = self.keys_read(self.body_of(each))
                keys |= self._keys[each.value[:2]]
        return keys & self.changing

    def is_steady(self, node: Node, slots: range) -> bool:
        """Whether a node has one value all through the fight, given who is in some slots."""
        loops = {each.value[1] for each in walk(node) if each.kind == "over"}
        for each in walk(node):
            if each.kind in (*ROLLING, "given") or (each.kind == "slot" and each.value not in (SCENE, *slots, *loops)):
                return False
        return not self.keys_read(node)

    def steady_parts(self, node: Node, slots: range) -> Iterator[Node]:
        if node.kind in ("const", "slot", "ruling") or self.known(node):
            return
        if node.kind != "suffix" and self.is_steady(node, slots):
            yield node
        else:
            yield from (part for arg in node.args for part in self.steady_parts(arg, slots))

    def reads_only_itself(self, node: Node) -> bool:
        """Whether all that changes in a rule about one thing belongs to that thing."""
        return all(
            each.kind != "over"
            and each.args[0].kind == "slot"
            and each.args[0].value != SCENE
            and (each.kind != "derived" or self.reads_only_itself(self.body_of(each)))
            for each in walk(node)
            if each.kind in ("has", "field", "derived", "over") and self.keys_read(each)
        )

    def start_afresh(self) -> None:
        """For when the world has been put back as it was."""
        for memory in self.memories:
            memory.clear()
            memory.update(memory.first or ())
        for memory in self.memories if self.memories and self.memories[-1].first is None else ():
            for thing in self.world.all(memory.kind):
                with suppress(Error):
                    memory[thing]
            memory.first = dict(memory)

    def memory(self, node: Node, kind: str, work_out: Callable[[Any], Any], also: str = "") -> Memory:
        """An answer is kept until a key that it reads is written."""
        memory = Memory(kind, work_out)
        if keys := self.keys_read(node) | ({also} & self.changing):
            self.memories.append(memory)
        for key in keys:
            if key not in self.forgetful:
                self.forgetful[key] = [], []
                self.world.watchers[key].insert(0, partial(_forget, *self.forgetful[key]))
            self.forgetful[key][not self.reads_only_itself(node)].append(memory)
        return memory


def _forget(partly: list[Memory], wholly: list[Memory], thing: Thing) -> None:
    for memory in partly:
        memory.pop(thing, None)
    for memory in wholly:
        memory.clear()


def _refuses_late(ruleset: Ruleset, action: Action, changed: bool = False) -> bool:
    """Whether an action, or one that it calls, might be refused after something has been changed."""
    if changed and action.refusals:
        return True
    for step in all_steps(action):
        if step.call and _refuses_late(ruleset, ruleset.action(step.call.action), changed or step.verb == "repeat"):
            return True
        changed = changed or bool(step.effect or step.call)
    return False

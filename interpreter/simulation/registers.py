"""A world that keeps some keys in attributes of its things, which generated code reads five times as fast."""

from collections.abc import Collection, Mapping

from ..compiler.ir import Procedure, Store
from ..expressions.tree import NONE, Const
from ..expressions.types import Span, Value
from ..play.world import World
from ..ruleset.model.records import Ruleset
from ..runtime.state import ABSENT, ConditionKey, Thing


class RegisterWorld(World):
    """A world with registers, which can be put back as it was when it was frozen."""

    registers: Mapping[str, str] = {}
    """For a key: the attribute that holds it. It has no journal and no timer."""

    bare: Collection[str] = ()
    """Other keys that need neither."""

    def __init__(self) -> None:
        super().__init__()
        self.stained: set[Thing] = set()
        """The things whose `values` have changed since the last thaw."""

    def freeze(self, ruleset: Ruleset, registers: Mapping[str, str], bare: Collection[str]) -> None:
        """Remember the world as it is, and move some keys to their registers."""
        self.ruleset = ruleset
        self.registers = registers
        self.bare = bare
        self.first_values = {thing: dict(thing.values) for thing in self.present()}
        self.first_verdicts = dict(self.verdicts.values)
        self.first_timers = dict(self.timers)
        self.first_serial = self.serial
        self.journal = []
        for thing in self.first_values:
            for key, register in registers.items():
                setattr(thing, register, self._first(thing, key))

    def _first(self, thing: Thing, key: str) -> Value:
        """Return what a thing's register for a key holds when a fight begins."""
        if isinstance(key, ConditionKey):
            return thing.values.get(key, False)
        field = self.ruleset.sheets[thing.kind].fields.get(key)
        return thing.values.get(key, field.default if field else None)

    def restoring(self, keys: Collection[str]) -> Procedure:
        """Return the procedure that puts the registers of some keys back as they first were."""
        stores = (
            Store(Const(thing), key, None, Const(self._first(thing, key)), NONE, "")
            for thing in self.first_values
            for key in keys
            if may_have(self.ruleset, thing.kind, key)
        )
        return Procedure((), (*stores,), ())

    def put(self, thing: Thing, key: str, value: Value, until: Span | None = None) -> None:
        if key in self.bare:
            thing.values[key] = value
            self.stained.add(thing)
        elif key in self.registers:
            setattr(thing, self.registers[key], False if value is ABSENT else value)
            if key in self.watched:
                self.touched.append(thing)
            if key in self.stirring:
                self.stirred.append((thing, key))
        else:
            self.stained.add(thing)
            World.put(self, thing, key, value, until)

    def thaw(self) -> None:
        """Put everything back as it was frozen, apart from the registers, which `restoring` is for."""
        while self.stained:
            thing = self.stained.pop()
            thing.values = (self.first_verdicts if thing is self.verdicts else self.first_values.get(thing, {})).copy()
        self.timers = self.first_timers.copy()
        self.serial = self.first_serial
        self.clock = 0
        self.pending = []
        self.journal = []


def may_have(ruleset: Ruleset, sheet: str, key: str) -> bool:
    """Return whether a thing of some kind of sheet can have a field or a condition."""
    if isinstance(key, ConditionKey):
        return sheet in ruleset.conditions[key.name].bearers
    return key in ruleset.sheets[sheet].fields or key in ruleset.sheets[sheet].derived

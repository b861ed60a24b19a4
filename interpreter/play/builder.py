"""Builds creatures and items from blueprints."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ..expressions.tree import Const, Dice, DiceTerm, Operation
from ..expressions.types import Type, Value
from ..messages import BadCall, M, did_you_mean, fold
from ..ruleset.check.sheets import COUNT_FIELD
from ..ruleset.model.records import Blueprint, Input, Named, Rolled, Rule
from ..runtime.state import ABSENT, ConditionKey, Thing
from .engine import Engine
from .inventory import Inventory
from .world import held_by


class Builder:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.world = engine.world
        self.rules = engine.rules
        self.built: list[tuple[Thing, Blueprint]] = []
        self.sums: dict[tuple[str, str], list[tuple[list[int], Value]]] = {}

    def side(self, name: str) -> Thing:
        """The side of that name, which is made if there is none."""
        side = next((each for each in self.world.all("side") if fold(str(each)) == fold(name)), None)
        return side or self.world.create("side", {"name": name})

    def creatures(self, blueprints: Sequence[Blueprint], side: Thing) -> list[Thing]:
        """Several of a kind are numbered on from those that there are."""
        taken, made = {fold(str(each)) for each in self.world.all("creature")}, []
        for blueprint in blueprints:
            names = [blueprint.name]
            if (number := self._number(blueprint)) is not None:
                stem = fold(blueprint.name)
                last = max(
                    (int(end) for name in taken if (end := name.removeprefix(stem)).isdecimal() and end != name),
                    default=0,
                )
                names = [f"{blueprint.name}{last + 1 + place}" for place in range(number)]
            for name in names:
                if fold(name) in taken:
                    raise BadCall(M('there is already a "{name}"', name=name), M("choose another name"))
                taken.add(fold(name))
                made.append(creature := self.world.create("creature", {"name": name}))
                self.world.join(creature, side)
                self._furnish(creature, blueprint)
        return made

    def _number(self, blueprint: Blueprint) -> int | None:
        number = blueprint.number
        return self._roll(number, COUNT_FIELD, blueprint.name, "number") if isinstance(number, Rolled) else number

    def _roll(self, rolled: Rolled, field: Input | None, whose: str, name: str) -> Any:
        run, first = self.engine.run, len(self.engine.run)
        is_bare = isinstance(rolled.dice.node, DiceTerm)
        if run.rolled_for is not None:
            run.rolled_for[first] = whose, name, "" if is_bare else rolled.dice.text
        value = self.roller(rolled, field)()
        if not is_bare:
            self.sums.setdefault((name, rolled.dice.text), []).append(([die[1] for die in run[first:]], value))
        return value

    def tell_sums(self) -> None:
        """Where something was added to the dice, the faces alone would not explain a value."""
        for (name, dice), rolls in self.sums.items():
            sums = [f"{faces} → {value}" for faces, value in rolls]
            field = self.rules.program.glossary.text(name)
            self.engine.tell(M("{field} ({dice}): {sums}", field=field, dice=dice, sums=sums))

    def item(self, blueprint: Blueprint, owner: Thing, key: str) -> Thing:
        item = self.world.make(owner, key, blueprint.name, {})
        self._furnish(item, blueprint)
        return item

    def _furnish(self, thing: Thing, blueprint: Blueprint) -> None:
        self.built.append((thing, blueprint))
        for name in blueprint.conditions:
            self.give(thing, name)
        for key, items in blueprint.items.items():
            for item in items:
                self.item(item, thing, key)

    def give(self, thing: Thing, condition: str) -> None:
        self.world.put(
            thing, ConditionKey.of(condition), True, self.rules.span(self.rules.ruleset.conditions[condition].until)
        )

    def finish(self) -> None:
        """Fields are filled in last, when everything that they may name exists."""
        for thing, blueprint in self.built:
            self.fill(thing, blueprint.values)
        for thing, blueprint in self.built:
            self.complete(thing, blueprint.values)

    def fill(self, thing: Thing, values: Mapping[str, Any]) -> None:
        sheet = self.rules.ruleset.sheets[thing.kind]
        for key, value in values.items():
            field = sheet.fields.get(key)
            if isinstance(value, Named):
                value = self._named(value.name, (field or sheet.derived[key]).type.sheet, thing)
            elif isinstance(value, Rolled):
                value = self._roll(value, field, str(thing), key)
            if value and key == sheet.container:
                Inventory(self.engine).make_room(thing, value)
            self.world.put(thing, key, ABSENT if value is None else value, self.rules.span(field and field.until))

    def roller(self, rolled: Rolled, field: Input | None) -> Callable[[], Value]:
        """What is rolled for a field is kept within its bounds."""
        node = rolled.dice.node
        for name, bound in (("max", field.low), ("max", field.least_rolled), ("min", field.high)) if field else ():
            node = node if bound is None else Operation(name, (node, Const(bound)))
        return partial(self.rules.program.thrown(Dice(rolled.dice.text, node)), self.engine.run)

    def copies(self, thing: Thing, given: Collection[str]) -> Iterator[tuple[str, Callable[[], Value]]]:
        """The fields that start as a copy of others."""
        for key, field in self.rules.ruleset.sheets[thing.kind].fields.items():
            if field.source and key not in given:
                source = Rule(key, field.origin, field.source, field.type, (Type("thing", (), thing.kind),))
                yield key, partial(self.rules.question(source), thing)

    def complete(self, thing: Thing, given: Collection[str]) -> None:
        for key, copy in self.copies(thing, given):
            self.world.put(thing, key, copy())

    def reset(self, thing: Thing, field: Input) -> None:
        """Puts a field back to what it would be had nobody set it."""
        if field.required:
            name = self.rules.program.glossary.text(field.name)
            raise BadCall(M('"{name}" has no default to go back to', name=name), M("give it a value"), input=field.name)
        self.world.put(thing, field.name, ABSENT)
        self.complete(thing, self.rules.ruleset.sheets[thing.kind].fields.keys() - {field.name})

    def _named(self, name: str, kind: str, asker: Thing) -> Thing:
        holder = asker.values.get("owner") or (asker.values.get("side") if asker.kind == "item" else asker)
        things = [
            each
            for each in (held_by(holder) if kind == "item" and holder else self.world.all(kind))
            if each.kind == kind
        ]
        named = {str(each): each for each in reversed(things)}
        if (
            found := self.rules.program.glossary.find(name if name in named else name.rpartition(".")[2], named)
        ) is None:
            raise BadCall(M('nothing here is called "{name}"', name=name), did_you_mean(name, named))
        return named[found]

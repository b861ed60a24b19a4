"""Builds creatures and items from blueprints."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ..expressions.tree import Const, Dice, DiceTerm, Operation
from ..expressions.types import Type, Value
from ..messages import BadCall, M, did_you_mean, fold, nothing_called
from ..ruleset.check.sheets import COUNT_FIELD
from ..ruleset.model.records import Allowance, Blueprint, Input, Named, Rolled, Rule
from ..runtime.purposes import RolledFor
from ..runtime.state import ABSENT, ConditionKey, Thing
from .descriptions import Describer
from .engine import Engine
from .inventory import Inventory
from .world import holder_of, items_of


class Builder:
    """Makes things in two passes: first all that there are to be, and with `finish` their fields."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.world = engine.world
        self.rules = engine.rules
        self.built: list[tuple[Thing, Blueprint]] = []
        self.sums: dict[tuple[str, str], list[str]] = {}
        """By field and formula: the faces of each roll, and what they came to."""

    def side(self, name: str) -> Thing:
        """Return the side of that name, which is made if there is none."""
        for side in self.world.all("side"):
            if fold(str(side)) == fold(name):
                return side
        return self.world.create("side", {"name": name})

    def creatures(self, blueprints: Sequence[Blueprint], side: Thing) -> list[Thing]:
        """Make creatures on a side. Several of a kind are numbered on from those that there are."""
        taken = {fold(str(creature)) for creature in self.world.all("creature")}
        made = []
        for blueprint in blueprints:
            for name in self._names(blueprint, taken):
                if fold(name) in taken:
                    raise name_is_taken(name)
                taken.add(fold(name))
                creature = self.world.create("creature", {"name": name})
                self.world.join(creature, side)
                self._furnish(creature, blueprint)
                made.append(creature)
        return made

    def _names(self, blueprint: Blueprint, taken: Collection[str]) -> list[str]:
        number = blueprint.number
        if number is None:
            return [blueprint.name]
        count = (
            self._roll(number, COUNT_FIELD, "number", None, blueprint.name) if isinstance(number, Rolled) else number
        )
        stem = fold(blueprint.name)
        if blueprint.name.endswith(" "):  # As in `Guard 2`.
            stem += "_"
        endings = [name.removeprefix(stem) for name in taken if name.startswith(stem)]
        last = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
        return [f"{blueprint.name}{last + 1 + place}" for place in range(count)]

    def _roll(self, rolled: Rolled, field: Input | None, key: str, thing: Thing | None, whose: str) -> Any:
        """Roll for a field of a thing, or with no thing for how many there are."""
        run = self.engine.run
        first = len(run)
        formula = "" if isinstance(rolled.dice.node, DiceTerm) else rolled.dice.text
        run.rolled_for = RolledFor(key, f"fields.{key}", roller=thing, whose=whose, formula=formula)
        value = self.roller(rolled, field)()
        is_off_the_card = thing is not None and key not in Describer(self.engine).card_names(thing.kind)
        if formula or is_off_the_card:
            faces = [die[1] for die in run[first:]]
            self.sums.setdefault((key, rolled.dice.text), []).append(f"{faces} → {value}")
        return value

    def tell_sums(self) -> None:
        """Tell each roll that a reply would not explain: something was added to it, or its field is not on the card."""
        for (name, dice), sums in self.sums.items():
            field = self.rules.program.glossary.text(name)
            self.engine.tell(M("{field} ({dice}): {sums}", field=field, dice=dice, sums=sums))

    def item(self, blueprint: Blueprint, owner: Thing, key: str) -> Thing:
        item = self.world.make(owner, key, blueprint.name, {})
        self._furnish(item, blueprint)
        return item

    def loose_item(self, blueprint: Blueprint) -> Thing:
        item = self.world.create("item", {"name": blueprint.name})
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
        """Give one of the game's conditions, for as long as it usually lasts."""
        span = self.rules.span(self.rules.ruleset.conditions[condition].until)
        self.world.put(thing, ConditionKey.of(condition), True, span)

    def finish(self) -> None:
        """Fill in the fields of all that was built, now that everything which they may name exists."""
        for thing, blueprint in self.built:
            self.fill(thing, self._values_of(thing, blueprint, allowances=False))
        for thing, blueprint in self.built:
            self.complete(thing, blueprint.values)
        for thing, blueprint in self.built:  # What is left of an allowance is counted from its most, which reads those.
            self.fill(thing, self._values_of(thing, blueprint, allowances=True))
        for thing, blueprint in self.built:
            for name in blueprint.conditions:
                if reason := self.why_it_ends(thing, name):
                    self.engine.tell(M("{name}: {problem}", name=str(thing), problem=reason))

    def _values_of(self, thing: Thing, blueprint: Blueprint, allowances: bool) -> dict[str, Any]:
        """Return a blueprint's values for allowances, or else all its others."""
        declared = self.rules.ruleset.sheets[thing.kind].allowances
        return {key: value for key, value in blueprint.values.items() if (key in declared) == allowances}

    def why_it_ends(self, thing: Thing, condition: str) -> M | None:
        """Return why a condition that a thing has been given ends at once, or None if it does not."""
        declared = self.rules.ruleset.conditions.get(condition)
        test = declared.lasts_while if declared and declared.of == thing.kind else None
        if test is None or self.rules.about(thing, test):
            return None
        name = self.rules.program.glossary.text(condition)
        return M('"{name}" lasts only while {test}, which is not so', name=name, test=test.value.text)

    def fill(self, thing: Thing, values: Mapping[str, Any]) -> None:
        """Set fields, rolling what is Rolled and looking up what is Named. None takes a value away."""
        sheet = self.rules.ruleset.sheets[thing.kind]
        for key, value in values.items():
            field = sheet.fields.get(key)
            if isinstance(value, Named):
                value = self._named(value.name, (field or sheet.derived[key]).type.sheet, thing)
            elif isinstance(value, Rolled):
                value = self._roll(value, field, key, thing, str(thing))
            if key in sheet.allowances:
                self.leave(thing, sheet.allowances[key], value)
                continue
            if value and key == sheet.container:
                Inventory(self.engine).make_room(thing, value)
            self.world.put(thing, key, ABSENT if value is None else value, self.rules.span(field and field.until))

    def leave(self, thing: Thing, allowance: Allowance, left: int | None) -> None:
        """Count so much of an allowance as spent that some are left in this period. With None, nothing is spent."""
        self.world.put(thing, allowance.spent, ABSENT)
        if left is not None:
            spent = self.rules.read(thing, allowance.name) - max(0, left)
            self.world.put(thing, allowance.spent, spent, self.rules.span(allowance.each))

    def roller(self, rolled: Rolled, field: Input | None) -> Callable[[], Value]:
        """Return a function that rolls for a field, and keeps the result within its bounds."""
        node = rolled.dice.node
        bounds = (("max", field.low), ("max", field.least_rolled), ("min", field.high)) if field else ()
        for operation, bound in bounds:
            if bound is not None:
                node = Operation(operation, (node, Const(bound)))
        return partial(self.rules.program.thrown(Dice(rolled.dice.text, node)), self.engine.run)

    def copies(self, thing: Thing, given: Collection[str]) -> Iterator[tuple[str, Callable[[], Value]]]:
        """Yield each field that was not given and starts as a copy of others, with a function that works it out."""
        for key, field in self.rules.ruleset.sheets[thing.kind].fields.items():
            if field.source and key not in given:
                yield key, partial(self.rules.question(source_of(field, thing.kind)), thing)

    def complete(self, thing: Thing, given: Collection[str]) -> None:
        """Fill in the fields that were not given and start as a copy of others."""
        for key, copy in self.copies(thing, given):
            self.world.put(thing, key, copy())

    def renew(self, thing: Thing, name: str) -> None:
        """Have the fields that are `renewed_by` one which a person has set start afresh."""
        fields = self.rules.ruleset.sheets[thing.kind].fields
        self.complete(thing, [key for key, field in fields.items() if name not in field.renewed_by])

    def reset(self, thing: Thing, field: Input) -> None:
        """Put a field back to what it would be had nobody set it."""
        if field.required:
            name = self.rules.program.glossary.text(field.name)
            raise BadCall(M('"{name}" has no default to go back to', name=name), M("give it a value"), input=field.name)
        self.fill(thing, {field.name: None})
        self.complete(thing, self.rules.ruleset.sheets[thing.kind].fields.keys() - {field.name})

    def _named(self, name: str, kind: str, asker: Thing) -> Thing:
        """Return the thing that a field of the `asker` names. An item is looked for only among its holder's."""
        holder = holder_of(asker) if asker.kind == "item" else asker
        things = items_of(holder) if kind == "item" and holder else self.world.all(kind)
        named = {str(thing): thing for thing in reversed(things)}
        found = self.rules.program.glossary.find(name if name in named else name.rpartition(".")[2], named)
        if found is None:
            raise BadCall(nothing_called(name), did_you_mean(name, named))
        return named[found]


def source_of(field: Input, sheet: str) -> Rule:
    """Return what a field starts as, which is under its `from`, as a rule about one thing."""
    assert field.source is not None
    return Rule(field.name, field.origin, field.source, field.type, (Type("thing", (), sheet),))


def name_is_taken(name: str) -> BadCall:
    return BadCall(M('there is already a "{name}"', name=name).coded("name_taken"), M("choose another name"), "name")

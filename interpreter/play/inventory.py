"""Items as they change hands, go into containers, and come together in stacks."""

from collections.abc import Collection, Hashable, Sequence

from ..messages import BadCall, Error, M, fold
from ..ruleset.names.name_matching import same_word
from ..runtime.state import ABSENT, Thing, is_field
from .engine import Engine
from .world import World, holder_of, items_of


class Inventory:
    """The items of one world."""

    def __init__(self, engine: Engine, world: World | None = None) -> None:
        """Take the engine's world, unless that of a location is given."""
        self.world = world or engine.world
        self.rules = engine.rules
        self.sheet = engine.rules.ruleset.sheets["item"]

    def can_hold_items(self, thing: Thing) -> bool:
        return thing.kind != "scene" and bool(self._lists_of_items(thing))

    def list_of(self, holder: Thing) -> str:
        """Return the field in which a creature or a side keeps its items."""
        lists = self._lists_of_items(holder)
        if not lists:
            raise BadCall(M('in this game "{name}" cannot hold items', name=str(holder)))
        return lists[0]

    def _lists_of_items(self, holder: Thing) -> list[str]:
        fields = self.rules.ruleset.sheets[holder.kind].fields.values()
        return [field.name for field in fields if field.type.kind == "list" and field.type.sheet == "item"]

    def is_container(self, item: Thing) -> bool:
        """Return whether others can be stowed in an item. Where the game has no test for that, any will do."""
        return bool(self.sheet.container) and self._passes("containers", item, otherwise=True)

    def is_weapon(self, item: Thing) -> bool:
        return self._passes("weapons", item, otherwise=False)

    def _passes(self, test_name: str, item: Thing, otherwise: bool) -> bool:
        test = self.rules.ruleset.screen.item_tests.get(test_name)
        try:
            return bool(self.rules.about(item, test)) if test else otherwise
        except Error:
            return False

    def weapons_held(self, holder: Thing) -> list[Thing]:
        held = self.rules.ruleset.screen.held
        return [item for item in items_of(holder) if item.values.get(held) and self.is_weapon(item)]

    def with_contents(self, things: Sequence[Thing]) -> list[Thing]:
        """Return some things, and all the items that are inside them, however deep."""
        return self._with_those_naming(things, [self.sheet.container])

    def _with_those_naming(self, things: Sequence[Thing], keys: Collection[str]) -> list[Thing]:
        """Return some things, the items that name any of them in one of some fields, those that name these, and on."""
        found = dict.fromkeys(things)
        while True:
            others = (item for item in self.world.all("item") if item not in found)
            more = [item for item in others if any(item.values.get(key) in found for key in keys)]
            if not more:
                return list(found)
            found |= dict.fromkeys(more)

    def move(self, thing: Thing, holder: Thing) -> None:
        """Put a creature on a side with all that it carries, or hand an item to a creature."""
        if thing.kind == "creature":
            self.world.join(thing, holder)
        elif holder_of(thing) is not holder:
            self.hand_over(thing, holder)

    def hand_over(self, item: Thing, holder: Thing) -> None:
        """Give an item to another. What is in it, or attached to it, goes along. What it was in stays behind."""
        fields = self.sheet.fields.values()
        links = [field.name for field in fields if field.type.kind == "thing" and field.type.sheet == "item"]
        moving = self._with_those_naming([item], links)
        for moved in moving:
            self.world.hand(moved, holder, self.list_of(holder))
        for key in links:
            if key in item.values and item.values[key] not in moving:
                self.world.put(item, key, ABSENT)

    def drop(self, item: Thing) -> None:
        """Leave an item lying, with what is in it."""
        dropped = self.with_contents([item])
        for each in dropped:
            self.world.let_go_of(each)
        for key in (self.sheet.container, self.rules.ruleset.screen.held):
            self.world.put(item, key, ABSENT)

    def make_room(self, item: Thing, container: Thing) -> None:
        """Prepare an item to go into a container: refuse a circle, and hand it to the container's holder."""
        if container in self.with_contents([item]):
            raise BadCall(M('"{name}" cannot go inside itself, or inside what it holds', name=str(item)))
        holder = holder_of(container)
        if holder and holder is not holder_of(item):
            self.hand_over(item, holder)

    def split(self, item: Thing, count: int) -> Thing:
        """Take some of a stack apart, and return them as an item of their own."""
        stacks, holder = self.sheet.stacks, holder_of(item)
        if stacks is None:
            raise BadCall(M("this game does not count items, so they are handed over whole"), input="count")
        whole = self.rules.read(item, stacks.field)
        if count > whole:
            name = self.rules.program.glossary.text(str(item))
            raise BadCall(M('"{name}" has only {count}', name=name, count=whole), input="count")
        if count == whole:
            return item
        self.world.put(item, stacks.field, whole - count)
        copied = {key: value for key, value in item.values.items() if is_field(key) and key not in stacks.stay}
        if holder is None:
            return self.world.create("item", copied | {stacks.field: count})
        return self.world.make(holder, self.list_of(holder), str(item), copied | {stacks.field: count})

    def merge_stacks(self) -> None:
        """Join the like items of each holder who has had an item changed. The older of two stays."""
        stacks = self.sheet.stacks
        if stacks is None:
            return
        holders = dict.fromkeys(holder_of(thing) for thing, *_ in self.world.journal if thing.kind == "item")
        merged = []
        for holder in filter(None, holders):
            oldest: dict[Hashable, Thing] = {}
            for item in items_of(holder):
                if stacks.when and not self.rules.about(item, stacks.when):
                    continue
                stack = oldest.setdefault(self._likeness(item, stacks.field), item)
                if stack is not item:
                    total = self.rules.read(stack, stacks.field) + self.rules.read(item, stacks.field)
                    self.world.put(stack, stacks.field, total)
                    merged.append(item)
        if merged:
            self.world.discard(*merged)

    def _likeness(self, item: Thing, count_field: str) -> Hashable:
        """Return a key that is the same for two items if they differ only in how many they are."""
        fields = self.sheet.fields
        stated = frozenset(
            (key, value)
            for key, value in item.values.items()
            if key not in ("name", count_field) and not (key in fields and value == fields[key].default)
        )
        return same_word(str(item), self.sheet.kinds, self.rules.program.glossary) or fold(str(item)), stated

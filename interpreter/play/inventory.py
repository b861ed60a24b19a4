"""Items as they change hands, go into containers, and come together in stacks."""

from collections.abc import Collection, Sequence
from typing import Any

from ..messages import BadCall, M, fold
from ..ruleset.names.name_matching import same_word
from ..runtime.state import ABSENT, Thing, is_field
from .engine import Engine
from .world import held_by, holder_of


class Inventory:
    def __init__(self, engine: Engine) -> None:
        self.world, self.rules = engine.world, engine.rules
        self.sheet = engine.rules.ruleset.sheets["item"]

    def list_of(self, holder: Thing) -> str:
        """The field in which a creature or a side keeps its items."""
        fields = self.rules.ruleset.sheets[holder.kind].fields.values()
        if (key := next((each.name for each in fields if each.type[::2] == ("list", "item")), None)) is None:
            raise BadCall(M('in this game "{name}" cannot hold items', name=str(holder)))
        return key

    def with_contents(self, things: Sequence[Thing]) -> list[Thing]:
        return self._with_those_naming(things, [self.sheet.container])

    def _with_those_naming(self, things: Sequence[Thing], keys: Collection[str]) -> list[Thing]:
        found = dict.fromkeys(things)
        while more := [
            item
            for item in self.world.all("item")
            if item not in found and any(item.values.get(key) in found for key in keys)
        ]:
            found |= dict.fromkeys(more)
        return list(found)

    def hand_over(self, item: Thing, holder: Thing) -> None:
        """What is in it, or attached to it, goes along. What it was in stays behind."""
        links = [name for name, field in self.sheet.fields.items() if field.type[::2] == ("thing", "item")]
        moving = self._with_those_naming([item], links)
        for each in moving:
            self.world.hand(each, holder, self.list_of(holder))
        for key in links:
            if key in item.values and item.values[key] not in moving:
                self.world.put(item, key, ABSENT)

    def make_room(self, item: Thing, container: Thing) -> None:
        """For an item that is to go into a container: it must fit logically, and it goes to that one's holder."""
        if container in self.with_contents([item]):
            raise BadCall(M('"{name}" cannot go inside itself, or inside what it holds', name=str(item)))
        if (holder := holder_of(container)) and holder is not holder_of(item):
            self.hand_over(item, holder)

    def split(self, item: Thing, count: int) -> Thing:
        """Takes some of a stack apart, as an item of its own."""
        if self.sheet.stacks is None:
            raise BadCall(M("this game does not count items, so they are handed over whole"))
        key, holder = self.sheet.stacks.field, holder_of(item)
        assert holder
        if count > (whole := self.rules.read(item, key)):
            raise BadCall(M('"{name}" has only {count}', name=self.rules.program.glossary.text(str(item)), count=whole))
        if count == whole:
            return item
        self.world.put(item, key, whole - count)
        plain = {
            name: value for name, value in item.values.items() if is_field(name) and name not in self.sheet.stacks.stay
        }
        return self.world.make(holder, self.list_of(holder), str(item), plain | {key: count})

    def merge_stacks(self) -> None:
        """Among the items of whoever had one changed. The older of two alike stays."""
        if (stacks := self.sheet.stacks) is None:
            return
        changed = dict.fromkeys(holder_of(thing) for thing, *_ in self.world.journal if thing.kind == "item")
        merged = []
        for holder in filter(None, changed):
            firsts: dict[Any, Thing] = {}
            for item in held_by(holder):
                if item.kind != "item" or (stacks.when and not self.rules.about(item, stacks.when)):
                    continue
                if (first := firsts.setdefault(self._likeness(item, stacks.field), item)) is not item:
                    total = sum(self.rules.read(each, stacks.field) for each in (first, item))
                    self.world.put(first, stacks.field, total)
                    merged.append(item)
        if merged:
            self.world.discard(*merged)

    def _likeness(self, item: Thing, count: str) -> Any:
        fields = self.sheet.fields
        stated = frozenset(
            (key, value)
            for key, value in item.values.items()
            if key not in ("name", count) and not (key in fields and value == fields[key].default)
        )
        return same_word(str(item), self.sheet.kinds, self.rules.program.glossary) or fold(str(item)), stated

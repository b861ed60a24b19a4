"""The referee's commands for creatures, items and the scene. They run no rule."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..messages import BadCall, M, fold, nearest
from ..play.building import Builder
from ..play.engine import Engine
from ..play.fights import Fighting
from ..play.world import held_by
from ..rolling.state import ABSENT, Thing
from ..ruleset.model import SHEETS, condition_key
from ..ruleset.sheets import (
    Blueprint,
    Rolled,
    check_complete,
    kind_of_item,
    read_field,
    read_sheets,
    settable,
)
from ..ruleset.values import read_input
from .lines import choose, pairs
from .orders import NUMBER, Orders

FOES, PARTY = "foes", "party"


class Editing(Orders):
    def __init__(self, engine: Engine, verb: str) -> None:
        super().__init__(engine, verb)
        self.builder = Builder(engine)

    def _count(self, words: list[str]) -> int | None:
        numbers = [word for word in words if word.isdecimal()]
        self._expect(len(numbers) < 2)
        words[:] = [word for word in words if not word.isdecimal()]
        return read_input(numbers[0], NUMBER, self.glossary) if numbers else None

    def _side(self, named: dict[str, str], otherwise: str) -> Thing:
        word = next((named.pop(key) for key in list(named) if fold(key) in ("side", "lado")), "")
        return (word and self.names.find(word, ["side"])) or self.builder.side(word or otherwise)

    def _field(self, word: str, sheet: str) -> str:
        fields = [name for name, field in settable(self.ruleset, sheet).items() if field.type.kind != "list"]
        if (key := self.glossary.find(word, fields) or choose(word, fields, self.glossary)) is None:
            raise BadCall(M('the sheet has no field "{name}"', name=word), self.glossary.hint(word, fields))
        return key

    def _values(self, sheet: str, flags: Sequence[str], named: Mapping[str, str]) -> dict[str, Any]:
        fields, values = settable(self.ruleset, sheet), {}
        for word, text in [*((word.removeprefix("--"), None) for word in flags), *named.items()]:
            field = fields[self._field(word, sheet)]
            if text is None and field.type.kind != "flag":
                raise BadCall(M("{option} needs a value", option=word), M("write {name}=VALUE", name=word))
            values[field.name] = read_field("true" if text is None else text, field, self.glossary)
        return values

    def _bring_in(self, blueprints: Sequence[Blueprint], side: Thing) -> None:
        made = self.builder.creatures(blueprints, side)
        self.builder.finish()
        for creature in made if self.world.fight else ():
            Fighting(self.engine).admit(creature)

    def do_add(self, words: list[str]) -> None:
        bare, given = pairs(words)
        count, named = self._count(bare), dict(given)
        while (
            bare[1:] and bare[1].istitle() and not self.glossary.find(bare[1], self.ruleset.sheets["creature"].fields)
        ):
            bare[:2] = [" ".join(bare[:2])]
        self._expect(bare and _is_name(bare[0]))
        side, values = self._side(named, FOES), self._values("creature", bare[1:], named)
        check_complete(self.ruleset, self.glossary, "creature", bare[0], values)
        self._bring_in([Blueprint(bare[0], values, number=count)], side)

    def do_load(self, words: list[str]) -> None:
        self._expect(words)
        bare, given = pairs(words[1:])
        count, named = self._count(bare), dict(given)
        sheets = read_sheets(os.path.expanduser(words[0]), words[0], self.ruleset)
        side, known = self._side(named, sheets.side or PARTY), {each.name: each for each in sheets.creatures}
        self._expect(not named)
        chosen = [known[self._one_of(word, known)] for word in bare] or known.values()
        self._bring_in([each._replace(number=count or each.number) for each in chosen], side)

    def do_gear(self, words: list[str]) -> None:
        bare, given = pairs(words)
        named = dict(given)
        self._expect(len(bare) >= 2 and _is_name(bare[1]))
        owner, kinds = self.names.require(bare[0], ("creature", "side")), self.ruleset.sheets["item"].kinds
        like = next((named.pop(key) for key in list(named) if fold(key) in ("like", "como")), "")
        if like and kind_of_item(self.ruleset, self.glossary, like) is None:
            raise BadCall(M('nothing here is called "{name}"', name=like), self.glossary.hint(like, kinds))
        if not (like or named or self.glossary.find(bare[1], kinds)):
            self._check_not_a_typo(bare[1], kinds)
        values = {
            **(kind_of_item(self.ruleset, self.glossary, like or bare[1]) or {}),
            **self._values("item", bare[2:], named),
        }
        check_complete(self.ruleset, self.glossary, "item", bare[1], values)
        self.builder.item(Blueprint(self.glossary.find(bare[1], kinds) or bare[1], values), owner, self._list_of(owner))
        self.builder.finish()

    def _check_not_a_typo(self, word: str, names: Collection[str]) -> None:
        """For a name that the referee may make up."""
        if not self.engine.run.force and (meant := nearest(word, [*names, *self.glossary.aliases(names)], 0.8)):
            hint = M('did you mean "{name}"? If not, add --force', name=meant)
            raise BadCall(M('the game has no "{name}"', name=word), hint)

    def _list_of(self, owner: Thing) -> str:
        fields = settable(self.ruleset, owner.kind).values()
        if (key := next((each.name for each in fields if each.type.kind == "list"), None)) is None:
            raise BadCall(M('in this game "{name}" cannot hold items', name=str(owner)))
        return key

    def _targets(self, word: str) -> list[Thing]:
        return [self.names.require(part, SHEETS) for part in word.split(",") if part]

    def do_remove(self, words: list[str]) -> None:
        self._expect(words)
        things = [self.names.require(part, SHEETS[:3]) for word in words for part in word.split(",") if part]
        if self.world.fight:
            Fighting(self.engine).dismiss({each for thing in things for each in (thing, *held_by(thing))})
        self.world.discard(*things)

    def do_set(self, words: list[str]) -> None:
        bare, named = pairs(words)
        self._expect(len(bare) > 1 or named)
        for thing in self._targets(bare[0]) if bare else [self.world.scene]:
            self.builder.fill(thing, self._values(thing.kind, bare[1:], {}))
            for word, text in named.items():
                self._set(thing, word, text)

    def _set(self, thing: Thing, word: str, text: str) -> None:
        world, built_in = self.world, {"nome": "name", "lado": "side", "dono": "owner"}.get(fold(word), fold(word))
        if built_in == "name" and thing.kind != "scene":
            self._expect(_is_name(text))
            if thing.kind != "item" and any(
                fold(str(each)) == fold(text) for each in world.all(thing.kind) if each is not thing
            ):
                raise BadCall(M('there is already a "{name}"', name=text), M("choose another name"))
            world.put(thing, "name", text)
        elif built_in == "side" and thing.kind == "creature":
            self._change_side(thing, self._side({word: text}, FOES))
        elif built_in == "owner" and thing.kind == "item":
            owner = self.names.require(text, ("creature", "side"))
            for item in (thing, *(each for each in world.all("item") if thing in each.values.values())):
                world.hand(item, owner, self._list_of(owner))
            for key in [
                key for key, value in thing.values.items() if isinstance(value, Thing) and value.kind == "item"
            ]:
                world.put(thing, key, ABSENT)
        else:
            self._assign(thing, word, text)

    def _change_side(self, creature: Thing, side: Thing) -> None:
        fighting = Fighting(self.engine) if self.world.fight else None
        self.world.join(creature, side)
        if fighting and fighting.ordering.by_side:
            has_gone = fighting.fight.ordered and not any(creature in go.members for go in fighting.fight.waiting)
            fighting.dismiss({creature})
            fighting.admit(creature, has_gone)

    def _assign(self, thing: Thing, word: str, text: str) -> None:
        sign = {"+": 1, "-": -1}.get(word[-1:], 0)
        field = settable(self.ruleset, thing.kind)[self._field(word[: -1 if sign else None], thing.kind)]
        value = read_field(text, field._replace(low=None, high=None) if sign else field, self.glossary)
        if sign:
            self._expect(field.type.kind in ("integer", "number"))
            step = (
                self.engine.rules.program.compile(value.dice.node)([self.engine.run])
                if isinstance(value, Rolled)
                else value
            )
            value = read_input(self.engine.rules.read(thing, field.name) + sign * step, field, self.glossary)
        self.builder.fill(thing, {field.name: value})

    def do_give(self, words: list[str]) -> None:
        self._expect(len(words) >= 2 and _is_name(words[1]))
        conditions = self.ruleset.conditions
        name = self.glossary.find(words[1], conditions) or (
            None if self.engine.run.force else choose(words[1], conditions, self.glossary)
        )
        if not name:
            self._check_not_a_typo(words[1], conditions)
        span = self._span(words[2:]) if words[2:] else self.engine.rules.span(conditions[name].until if name else None)
        for thing in self._targets(words[0]):
            self.world.put(thing, condition_key(name or words[1]), True, span)

    def do_clear(self, words: list[str]) -> None:
        self._expect(len(words) >= 2)
        word = " ".join(words[1:])
        for thing in self._targets(words[0]):
            fields = {
                name: each for name, each in settable(self.ruleset, thing.kind).items() if each.type.kind != "list"
            }
            conditions = {key: key[1:].partition("/")[0] for key in thing.values if key[0] == "+"}
            known = [*dict.fromkeys(conditions.values()), *fields]
            if (
                name := self.glossary.find(word, known) or choose(word, known[: -len(fields) or None], self.glossary)
            ) is None:
                raise BadCall(M('{who} has no "{name}"', who=str(thing), name=word), self.glossary.hint(word, known))
            if name not in conditions.values() and fields[name].required:
                raise BadCall(M('"{name}" has no default to go back to', name=word), M("write {name}=VALUE", name=word))
            for key in [key for key in conditions if conditions[key] == name] or [name]:
                self.world.put(thing, key, ABSENT)
            self.builder.complete(thing, fields.keys() - {name})


def _is_name(word: str) -> bool:
    return word[:1].isalpha() and len(word) <= 80 and not re.search(r"[,=/\"]", word)

"""The referee's own commands, which change the world without any rule's leave."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..messages import BadCall, M, Refused, fold, nearest
from ..play.building import Builder
from ..play.engine import Engine
from ..play.fights import Fighting, Stop
from ..play.world import held_by
from ..rolling.state import ABSENT, Span, Thing
from ..ruleset.model import SHEETS, condition_key
from ..ruleset.sheets import (
    COUNT_FIELD,
    Blueprint,
    Rolled,
    check_complete,
    kind_of_item,
    read_field,
    read_sheets,
    settable,
)
from ..ruleset.values import check_bounds, read_input
from .lines import Names, choose, pairs
from .verbs import VERBS

FOES, PARTY = "foes", "party"
BEFORE, AFTER = ("before", "antes"), ("after", "depois")


class Orders:
    """Each `do_` method takes the words after its command."""

    def __init__(self, engine: Engine, verb: str) -> None:
        self.engine, self.world, self.verb = engine, engine.world, verb
        self.ruleset, self.glossary = engine.rules.ruleset, engine.rules.program.glossary
        self.names = Names(self.world, self.glossary)
        self.builder = Builder(engine)

    def _expect(self, enough: object) -> None:
        if not enough:
            usage = M(
                "write {command} {usage}",
                command={"en": self.verb, "pt": VERBS[self.verb].portuguese},
                usage=VERBS[self.verb].usage,
            )
            raise BadCall(M("these are not the arguments that {command} takes", command=self.verb), usage)

    def _count(self, words: list[str]) -> int | None:
        numbers = [word for word in words if word.isdecimal()]
        self._expect(len(numbers) < 2)
        words[:] = [word for word in words if not word.isdecimal()]
        return read_input(numbers[0], COUNT_FIELD._replace(low=1), self.glossary) if numbers else None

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
        if (
            not like
            and not named
            and not self.engine.run.force
            and (meant := nearest(bare[1], [*kinds, *self.glossary.aliases(kinds)], 0.8))
            and not self.glossary.find(bare[1], kinds)
        ):
            raise _likely_typo(bare[1], meant)
        values = {
            **(kind_of_item(self.ruleset, self.glossary, like or bare[1]) or {}),
            **self._values("item", bare[2:], named),
        }
        check_complete(self.ruleset, self.glossary, "item", bare[1], values)
        self.builder.item(Blueprint(self.glossary.find(bare[1], kinds) or bare[1], values), owner, self._list_of(owner))
        self.builder.finish()

    def _list_of(self, owner: Thing) -> str:
        fields = settable(self.ruleset, owner.kind).values()
        if (key := next((each.name for each in fields if each.type.kind == "list"), None)) is None:
            raise BadCall(M('in this game "{name}" cannot hold items', name=str(owner)))
        return key

    def _targets(self, word: str) -> list[Thing]:
        return [self.names.require(part, SHEETS) for part in word.split(",") if part]

    def do_remove(self, words: list[str]) -> None:
        self._expect(words)
        for thing in [self.names.require(part, SHEETS[:3]) for word in words for part in word.split(",") if part]:
            for creature in (thing, *held_by(thing)) if self.world.fight else ():
                Fighting(self.engine).dismiss(creature)
            self.world.discard(thing)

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
            fighting.dismiss(creature)
            if not has_gone:
                fighting.admit(creature)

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
            check_bounds(value, field, self.glossary)
        self.builder.fill(thing, {field.name: value})

    def _span(self, words: Sequence[str]) -> Span:
        """`3 turn`, `turn`, or `end of turn`."""
        words = re.sub(r"([0-9])([^\W\d])", r"\1 \2", " ".join(words)).split()
        to_the_end = [*map(fold, words[:2])] in (["end", "of"], ["fim", "do"], ["fim", "da"])
        self._expect(len(words) == 3 if to_the_end else len(words) == 1 or (len(words) == 2 and words[0].isdecimal()))
        if to_the_end and fold(words[-1]) in ("fight", "combate"):
            return "fight", 0
        units = self.ruleset.units
        if (
            unit := choose(words[-1], units, self.glossary) or choose(words[-1].removesuffix("s"), units, self.glossary)
        ) is None:
            raise BadCall(
                M('"{name}" is no unit of time in this game', name=words[-1]),
                M("choose from: {names}", names=[*map(self.glossary.text, units)]),
            )
        count = read_input(words[0], COUNT_FIELD._replace(low=1, high=10**6), self.glossary) if len(words) == 2 else 1
        return ("end", units[unit]) if to_the_end else ("for", count * units[unit])

    def do_give(self, words: list[str]) -> None:
        self._expect(len(words) >= 2 and _is_name(words[1]))
        conditions = self.ruleset.conditions
        name = self.glossary.find(words[1], conditions) or (
            None if self.engine.run.force else choose(words[1], conditions, self.glossary)
        )
        if (
            not name
            and not self.engine.run.force
            and (meant := nearest(words[1], [*conditions, *self.glossary.aliases(conditions)], 0.8))
        ):
            raise _likely_typo(words[1], meant)
        span = self._span(words[2:]) if words[2:] else self.engine.rules.span(conditions[name].until if name else None)
        for thing in self._targets(words[0]):
            self.world.put(thing, condition_key(name or words[1]), True, span)

    def do_timer(self, words: list[str]) -> None:
        self._expect(len(words) >= 3 and words[-2].isdecimal())
        self.world.put(
            self.world.scene, condition_key(" ".join(words[:-2]).replace("/", "-")), True, self._span(words[-2:])
        )

    def do_clear(self, words: list[str]) -> None:
        self._expect(len(words) >= 2)
        for thing in self._targets(words[0]):
            keys = {key: key.removeprefix("+").partition("/")[0] for key in thing.values if key[0] == "+"}
            keys |= {
                name: name
                for name, field in settable(self.ruleset, thing.kind).items()
                if name in thing.values and not field.required and field.type.kind != "list"
            }
            if (name := choose(" ".join(words[1:]), dict.fromkeys(keys.values()), self.glossary)) is None:
                raise BadCall(
                    M('{who} has no "{name}"', who=str(thing), name=words[1]),
                    self.glossary.hint(words[1], list(keys.values())),
                )
            for key in [key for key in keys if keys[key] == name]:
                self.world.put(thing, key, ABSENT)

    def do_pass(self, words: list[str]) -> None:
        span, world = self._span(words), self.world
        self._expect(span[0] != "fight")
        if world.fight and not self.engine.run.force:
            raise Refused(M("A fight is going on: `next` moves it on, and `end` ends it."))
        self.engine.pass_time(until := world.end_of(span), may_stop=True)
        if world.clock < until:
            unit, size = max(
                (pair for pair in self.ruleset.units.items() if (until - world.clock) % pair[1] == 0),
                key=lambda pair: pair[1],
            )
            self.engine.tell(
                M(
                    "The clock stops here. Still to pass: {count} {unit}.",
                    count=(until - world.clock) // size,
                    unit=self.glossary.text(unit),
                )
            )

    def do_fight(self, words: list[str]) -> None:
        if not self.world.all("creature"):
            raise BadCall(M("there is nobody to fight"), M("`load` or `add` brings in creatures"))
        fighting = Fighting(self.engine)
        fighting.start(self._stop(fighting, words))

    def do_next(self, words: list[str]) -> None:
        fighting = Fighting(self.engine)
        fighting.advance(self._stop(fighting, words))

    def _stop(self, fighting: Fighting, words: list[str]) -> Stop:
        opening = self.engine.rules.opening
        phases = [*([opening.name] if opening else []), *fighting.places]
        chosen = [self._one_of(word, phases) for word in words]
        return fighting.at_phase(chosen) if chosen else fighting.is_busy

    def _one_of(self, word: str, names: Collection[str]) -> str:
        if (name := choose(word, names, self.glossary)) is None:
            raise BadCall(M('nothing here is called "{name}"', name=word), self.glossary.hint(word, names))
        return name

    def do_end(self, words: list[str]) -> None:
        self._expect(not words)
        Fighting(self.engine).end()

    def do_order(self, words: list[str]) -> None:
        placed = len(words) > 2 and fold(words[-2]) in (*BEFORE, *AFTER)
        self._expect(words)
        things = [
            self.names.require(word, ("creature", "side")) for word in (words[:-2] + words[-1:] if placed else words)
        ]
        groups = [thing.values.get("members", ()) if thing.kind == "side" else (thing,) for thing in things]
        anchor = groups.pop() if placed else ()
        Fighting(self.engine).reorder(groups, anchor, placed and fold(words[-2]) in AFTER)


def _is_name(word: str) -> bool:
    return word[:1].isalpha() and len(word) <= 80 and not re.search(r"[,=/\"]", word)


def _likely_typo(word: str, meant: str) -> BadCall:
    return BadCall(
        M('the game has no "{name}"', name=word), M('did you mean "{name}"? If not, add --force', name=meant)
    )

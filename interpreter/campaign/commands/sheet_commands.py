"""The referee's commands for creatures, items and the scene. They run no rule."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any

from ...messages import BadCall, M, fold, nearest
from ...play.builder import Builder
from ...play.engine import Engine
from ...play.inventory import Inventory
from ...play.lineup import Lineup
from ...play.world import held_by, holder_of, listed
from ...ruleset.check.screens import correctable
from ...ruleset.check.sheets import COUNT_FIELD, FOES, LIKE, check_complete, read_sheets, settable
from ...ruleset.model.records import SHEETS, Blueprint, Input, Named
from ...ruleset.names.doubts import doubts_about
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.item_kinds import ItemKinds
from ...ruleset.names.name_matching import same_word
from ...ruleset.names.values import read_input
from ...runtime.state import ABSENT, HIDDEN, Thing
from ..prompt.action_parser import ActionParser
from ..prompt.lines import CORRECT, choose, pairs
from ..prompt.names import HOLDERS
from ..prompt.numbers import is_number, read_typed, unbounded
from .mentions import Mention
from .referee_commands import RefereeCommands
from .table_action import TableAction

SIDE, NAME = ("side", "lado"), ("name", "nome")
JOINING = ("a", "o", "e", "as", "os", "de", "da", "do", "em", "na", "no", "of", "in", "the")
TO = ("to", "para", "pra", "a", "ao")


def check_name(name: str) -> str:
    if not name.lstrip("\"'")[:1].isalpha() or len(name) > 80:
        raise BadCall(M('"{name}" cannot be a name', name=name), M("start with a letter, and use 80 at most"))
    if "=" in name:
        raise BadCall(M('"{name}" cannot be a name', name=name), M("leave out the ="))
    return name


class SheetCommands(RefereeCommands):
    def __init__(self, engine: Engine, verb: str) -> None:
        super().__init__(engine, verb)
        self.builder, self.inventory = Builder(engine), Inventory(engine)

    @cached_property
    def kinds(self) -> ItemKinds:
        return ItemKinds(self.ruleset, self.glossary)

    def _side(self, named: dict[str, str], otherwise: str) -> Thing:
        word = next((named.pop(key) for key in list(named) if fold(key) in SIDE), "")
        return self.names.starting(word, "side") or self.builder.side(word or otherwise)

    def _field(self, word: str, sheet: str) -> Input:
        fields = {name: field for name, field in settable(self.ruleset, sheet).items() if field.type.kind != "list"}
        if (key := self.glossary.find(word, fields) or choose(word, fields, self.glossary)) is None:
            raise BadCall(M('the sheet has no field "{name}"', name=word), self.glossary.hint(word, fields))
        return fields[key]

    def _values(
        self, sheet: str, flags: Sequence[str], named: Mapping[str, str], holder: Thing | None = None
    ) -> dict[str, Any]:
        values = {}
        for word, text in [*((word.removeprefix("--"), None) for word in flags), *named.items()]:
            field = self._field(word, sheet)
            if text is None and field.type.kind != "flag":
                raise BadCall(M("{option} needs a value", option=word), M("write {name}=VALUE", name=word))
            if field.name in values:
                raise BadCall(M('"{name}" is given twice', name=word))
            value = read_typed("true" if text is None else text, field, self.program)
            for doubt in doubts_about(text or "", field):
                label = self.glossary.text(field.name)
                self.engine.tell(M("Check {name} {text}: {problem}.", name=label, text=text, problem=doubt.message))
            values[field.name] = self._thing(value, field, holder) if isinstance(value, Named) else value
        return values

    def _thing(self, named: Named, field: Input, holder: Thing | None) -> Thing | Named:
        """An item is the holder's own unless its owner is named. What is not there yet may be about to be made."""
        kind, is_container = field.type.sheet, field.name == self.ruleset.sheets["item"].container
        if kind != "item" or holder is None:
            return self.names.find(named.name, [kind]) or named
        if own := self.names.find(f"#{holder.id}.{named.name}", [kind]):
            return own
        if not {*".#"} & {*named.name}:
            return named
        if holder_of(item := self.names.require(named.name, [kind])) is not holder and not is_container:
            raise BadCall(M('"{name}" is someone else\'s', name=named.name), M("`hand` gives an item to another"))
        return item

    def _name_and_flags(self, words: Sequence[str], sheet: str) -> tuple[str, list[str], dict[str, str]]:
        """A new thing's name runs up to the first word that is, or seems meant for, a field."""
        fields, find = settable(self.ruleset, sheet), self.glossary.find
        flags = [name for name, field in fields.items() if field.type.kind == "flag"]
        spellings = [*map(fold, (*flags, *self.glossary.aliases(flags)))]

        def ends_name(word: str) -> bool:
            if "=" in word or word.startswith("--") or find(word, flags):
                return True
            if sheet == "item" and same_word(word, self.kinds.all, self.glossary):
                return False
            is_cut_short = fold(word) not in JOINING and any(each.startswith(fold(word)) for each in spellings)
            return not word.istitle() and bool(is_cut_short or nearest(word, spellings, 0.75))

        known = self._leading_name(words, self.ruleset.bestiary if sheet == "creature" else {})
        size = next((at for at, word in enumerate(words) if at >= known and ends_name(word)), len(words))
        if size > 1 and words[size - 1].islower() and (key := find(words[size - 1], fields)) and fields[key].required:
            size -= 1
        bare, named = pairs(words[size:])
        return self._checked_name(" ".join(words[:size])), bare, dict(named)

    def _leading_name(self, words: Sequence[str], names: Mapping[str, Any]) -> int:
        """How many of the first words spell one of some names; 1 if none do."""
        sizes = range(1, min(5, len(words)) + 1)
        return max((size for size in sizes if same_word(" ".join(words[:size]), names, self.glossary)), default=1)

    def _checked_name(self, name: str) -> str:
        self._expect(name and "=" not in name)
        return check_name(name)

    def _bring_in(self, blueprints: Sequence[Blueprint], side: Thing) -> None:
        made = self.builder.creatures(blueprints, side)
        self.builder.finish()
        self.builder.tell_sums()
        for creature in made if self.world.fight else ():
            Lineup(self.engine).admit(creature)

    def _of_bestiary(self, word: str, count: int | None, values: Mapping[str, Any], called: str = "") -> Blueprint:
        """It is named in the language of the word. One alone has no number, unless its name is taken."""
        usual = self.ruleset.bestiary[
            same_word(word, self.ruleset.bestiary, self.glossary) or self._one_of(word, self.ruleset.bestiary)
        ]
        name = self.glossary.label(usual.name, "en" if same_word(word, [usual.name], Glossary({})) else "pt")
        number = usual.number if count is None and not called else count
        if number is None and not called and self.names.spells(name, ["creature"]):
            number = 1
        return usual._replace(name=called or name, values={**usual.values, **values}, number=number)

    def summon(self, name: str, side: Thing | None, count: int | None, values: Mapping[str, Any]) -> None:
        self.builder = Builder(self.engine)
        count = count and read_input(count, COUNT_FIELD, self.glossary)
        self._bring_in([self._of_bestiary(name, count, values)], side or self._side({}, FOES))

    def bring(self, mentions: Sequence[Mention], words: list[str], lang: str) -> None:
        flags, given = pairs(words)
        side, values = self._side(named := dict(given), FOES), self._values("creature", flags, named)
        for mention in mentions:
            number = self._number(mention.number, COUNT_FIELD) if mention.number else None
            if number == 1 and not self.ruleset.bestiary[mention.name].number:
                number = None
            label = self.glossary.label(mention.name, lang)
            is_anothers = same_word(label, self.ruleset.bestiary, self.glossary) != mention.name
            self.summon(mention.name if is_anothers else label, side, number, values)

    def do_add(self, words: list[str]) -> None:
        count = self._count(words)
        start = next((at for at, word in enumerate(words) if "=" not in word), 0)
        name, flags, named = self._name_and_flags([*words[start:], *words[:start]], "creature")
        is_placed = any(fold(key) in SIDE for key in named)
        like = next((named.pop(key) for key in list(named) if fold(key) in LIKE and self.ruleset.bestiary), "")
        side, values = self._side(named, FOES), self._values("creature", flags, named)
        blueprint = Blueprint(name, values, number=count)
        if like or same_word(name, self.ruleset.bestiary, self.glossary):
            blueprint = self._of_bestiary(like or name, count, values, like and name)
        try:
            check_complete(self.ruleset, self.glossary, "creature", name, blueprint.values)
        except BadCall as error:
            error.hint = self.glossary.hint(name, self.ruleset.bestiary) if self.ruleset.bestiary else None
            raise
        ours = self.ruleset.sheets["side"].ours
        was_ours = is_placed or (ours and self.engine.rules.about(side, ours))
        self._bring_in([blueprint], side)
        if ours and not was_ours and self.engine.rules.about(side, ours):
            self.engine.tell(
                M("This makes the foes count as the players' side. To mend it, set {name} side=party.", name=name)
            )

    def do_load(self, words: list[str]) -> None:
        self._expect(words)
        sheets = read_sheets(os.path.expanduser(words[0]), words[0], self.ruleset)
        self.warnings += [each.brief() for each in sheets.warnings]
        known = {each.name: each for each in sheets.creatures}
        bare, given = pairs(self.names.grouped(words[1:], known))
        count, named = self._count(bare), dict(given)
        side = self._side(named, sheets.side)
        name = next((self._checked_name(named.pop(key)) for key in list(named) if fold(key) in NAME), "")
        chosen = [known[self._one_of(word, known)] for word in bare] or list(known.values())
        values = self._values("creature", [], named)
        blueprints = [
            sheet._replace(name=name or sheet.name, number=count or sheet.number, values={**sheet.values, **values})
            for sheet in chosen
        ]
        self._bring_in(blueprints, side)
        self._tell_borrowed(blueprints)

    def _tell_borrowed(self, creatures: Sequence[Blueprint]) -> None:
        """Name the items of some sheets that took figures which the sheets do not give."""
        samples = []
        for creature in creatures:
            for item in chain.from_iterable(creature.items.values()):
                if item.taken_for in self.kinds.sheet.samples:
                    samples.append(M("{item} ({owner})", item=self.glossary.text(item.name), owner=creature.name))
                elif item.taken_for:
                    self._tell_taken_for(item.name, item.taken_for)
        if samples:
            self.engine.tell(M("These took their figures from the game's samples: {names}.", names=samples))

    def _tell_taken_for(self, name: str, kind: str) -> None:
        self.engine.tell(M('"{name}" is taken for {kind}.', name=name, kind=self.glossary.text(kind)))

    def do_rename(self, words: list[str]) -> None:
        self._expect(len(words) >= 2)
        name = words[2:] if words[2:] and words[1] in TO else words[1:]
        self._rename(self.names.require(words[0], SHEETS[:3]), " ".join(name))

    def _rename(self, thing: Thing, name: str) -> None:
        others = (each for each in self.world.all(thing.kind) if each is not thing and thing.kind != "item")
        if any(fold(str(each)) == fold(name) for each in others):
            raise BadCall(M('there is already a "{name}"', name=name), M("choose another name"))
        self.world.put(thing, "name", self._checked_name(name))

    def do_remove(self, words: list[str]) -> None:
        self._expect(words)
        things = [thing for word in words for thing in self.names.require_all(word, SHEETS[:3])]
        if self.world.fight:
            Lineup(self.engine).dismiss({each for thing in things for each in (thing, *held_by(thing))})
        self.world.discard(*self.inventory.with_contents(things))

    def do_conceal(self, words: list[str]) -> None:
        self.engine.tell(M("Hidden from the players: {names}.", names=self._marked(words, True)))

    def do_reveal(self, words: list[str]) -> None:
        self.engine.tell(M("The players now see: {names}.", names=self._marked(words, ABSENT)))

    def _marked(self, words: list[str], value: object) -> list[str]:
        self._expect(words)
        named = (thing for word in words for thing in self.names.require_all(word, HOLDERS))
        creatures = [each for one in named for each in (one.values.get("members", ()) if one.kind == "side" else [one])]
        for each in creatures:
            self.world.put(each, HIDDEN, value)
        return listed(creatures)

    def do_set(self, words: list[str]) -> None:
        bare, named = pairs(word for word in words if word != CORRECT)
        self._expect(len(bare) > 1 or named)
        things = self.names.require_all(bare[0], SHEETS) if bare else [self.world.scene]
        for thing in (each for one in things for each in self._meant_by(one, [*bare[1:], *named])):
            self.builder.fill(thing, self._values(thing.kind, bare[1:], {}))
            corrected = self._correct(thing, named) if CORRECT in words else ()
            for word, text in named.items():
                if word not in corrected:
                    self._set(thing, word, text)

    def _correct(self, thing: Thing, named: Mapping[str, str]) -> list[str]:
        """Hit points and the like go through the game's own action. These are the words that it took."""
        fields = correctable(self.ruleset, thing.kind)
        if taken := [word for word in named if self.glossary.find(word, fields)]:
            action = self.ruleset.action(self.ruleset.screen.health["correct"])
            said = [f"{action.roles[0]}=#{thing.id}", *(f"{word}={named[word]}" for word in taken)]
            TableAction(ActionParser(self.engine, action).read(said), Random()).take()
        return taken

    def _meant_by(self, thing: Thing, fields: Sequence[str]) -> Sequence[Thing]:
        """A side stands for its members if the fields are all a creature's, and none is a side's."""
        sides, creatures = (
            [self.glossary.find(word.rstrip("+-"), settable(self.ruleset, kind)) for word in fields]
            for kind in ("side", "creature")
        )
        return (all(creatures) and not any(sides) and thing.values.get("members")) or [thing]

    def _set(self, thing: Thing, word: str, text: str) -> None:
        built_in = {"nome": "name", "lado": "side", "dono": "owner"}.get(fold(word), fold(word))
        if built_in == "name" and thing.kind != "scene":
            self._rename(thing, text)
        elif built_in == "side" and thing.kind == "creature":
            self._change_side(thing, self._side({word: text}, FOES))
        elif built_in == "owner" and thing.kind == "item":
            self.inventory.hand_over(thing, self.names.require(text, HOLDERS))
        elif not text and not word.endswith(("+", "-")):
            self.builder.reset(thing, self._field(word, thing.kind))
        elif word.endswith(("+", "-")):
            self._add_to(thing, self._field(word[:-1], thing.kind), int(word[-1] + "1"), text)
        else:
            holder = holder_of(thing) if thing.kind == "item" else None
            self.builder.fill(thing, self._values(thing.kind, [], {word: text}, holder))

    def _change_side(self, creature: Thing, side: Thing) -> None:
        self.world.join(creature, side)
        if self.world.fight and (lineup := Lineup(self.engine)).ordering.by_side:
            fight = lineup.fight
            had_a_go = any(creature in go.members for go in fight.order)
            has_gone = fight.ordered and had_a_go and not any(creature in go.members for go in fight.waiting)
            lineup.dismiss({creature})
            lineup.admit(creature, has_gone)

    def _add_to(self, thing: Thing, field: Input, sign: int, text: str) -> None:
        derived = self.ruleset.sheets[thing.kind].derived.get(field.name)
        now = self.engine.rules.read(thing, derived.given_to or field.name if derived else field.name)
        if field.type.of == "choice":
            value = (set.union if sign > 0 else set.difference)(set(now), read_input(text, field, self.glossary))
            if value == set(now):
                self.engine.tell(M("Nothing changes."))
        else:
            self._expect(is_number(field))
            value = now + sign * self._number(text, unbounded(field))
        self.builder.fill(thing, {field.name: read_input(value, field, self.glossary)})

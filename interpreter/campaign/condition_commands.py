"""The referee's commands that give conditions and take them away."""

from collections.abc import Sequence

from ..messages import BadCall, M
from ..play.building import Builder
from ..rolling.arguments import looks_numeric
from ..rolling.state import ABSENT, Span, Thing
from ..ruleset.model import SHEETS, condition_key
from ..ruleset.resemblance import look_alikes, same_word
from ..ruleset.sheets import settable
from .lengths import start_of_length, unit_spellings
from .lines import choose, joined, matching
from .orders import Orders


class ConditionCommands(Orders):
    def do_give(self, words: list[str]) -> None:
        self._expect(len(words) >= 2 and words[1][:1].isalpha())
        things, conditions = self.names.require_all(words[0], SHEETS), self.ruleset.conditions
        size = self._size_of_name(words[1:])
        name, length = self._condition(" ".join(words[1 : 1 + size]), words[0]), words[1 + size :]
        usual = conditions[name].until if name in conditions else None
        span = self._length(length) if length else self.engine.rules.span(usual)
        for thing in things:
            self._check_has_goes(thing, span)
            self.world.put(thing, condition_key(name), True, span)
        if length and span:
            self._tell_end(span)

    def _size_of_name(self, words: Sequence[str]) -> int:
        """How many words name the condition. They stop short of a number, a unit, or the name of someone here."""
        sizes = range(start_of_length(words), 1, -1)
        if size := next(
            (n for n in sizes if same_word(" ".join(words[:n]), self.ruleset.conditions, self.glossary)), 0
        ):
            return size
        for size, word in enumerate(words[1 : sizes.start], 1):
            is_unit = size == len(words) - 1 and matching(word.removesuffix("s"), unit_spellings(self.program))
            if is_unit or looks_numeric(word) or self.names.spells(word, SHEETS):
                return size
        return max(1, sizes.start)

    def _condition(self, word: str, bearer: str) -> str:
        """One of the game's, or one that the referee makes up."""
        conditions, glossary = self.ruleset.conditions, self.glossary
        if name := glossary.find(word, conditions):
            return name
        self._expect(len(word) <= 80 and not {*",=/"} & {*word})
        if self.engine.run.force:
            return word
        if name := same_word(word, conditions, glossary):
            return name
        mistaken = M('"{name}" is an item, not a condition', name=word)
        if same_word(word, [*map(str, self.world.all("item"))], glossary):
            raise BadCall(mistaken, M("to hand it over, write: hand {words}", words=joined([word, bearer])))
        if same_word(word, self.ruleset.sheets["item"].kinds, glossary):
            raise BadCall(mistaken, M("for a new one, write: gear {words}", words=joined([bearer, word])))
        if name := choose(word, conditions, glossary):
            return name
        if meant := look_alikes(word, conditions, glossary):
            hint = M("did you mean {names}? If not, add --force", names=[f'"{each}"' for each in meant])
            raise BadCall(M('the game has no "{name}"', name=word), hint)
        return word

    def _check_has_goes(self, thing: Thing, span: Span | None) -> None:
        fight, kind = self.ruleset.fight, thing.values.get("owner", thing).kind
        if span and span[0] == "goes" and not (fight and (kind == "creature" or kind + "s" == fight.order.of)):
            raise BadCall(M('"{name}" has no goes', name=str(thing)), M("give the length in another unit"))

    def _tell_end(self, span: Span) -> None:
        """A round is the clock's, so `1 round` may be over before its bearer has had a go."""
        world, tell = self.world, self.engine.tell
        left = world.end_of(span) - world.clock
        if span[0] == "goes":
            tell(
                M("It lasts through their next go.")
                if span[1] == 1
                else M("It lasts through their next {count} goes.", count=span[1])
            )
        elif span[0] == "fight":
            return
        elif left == 1:
            tell(M("It ends with this round. For one that lasts through their next go, write 1 go."))
        elif world.fight and left < 100:
            tell(M("It ends with round {round}.", round=world.scene.values["round"] + left - 1))

    def do_clear(self, words: Sequence[str]) -> None:
        self._expect(len(words) >= 2)
        word = " ".join(words[1:])
        for thing in self.names.require_all(words[0], SHEETS):
            fields = {
                name: each for name, each in settable(self.ruleset, thing.kind).items() if each.type.kind != "list"
            }
            conditions = {key: key[1:].partition("/")[0] for key in thing.values if key[0] == "+"}
            borne = list(dict.fromkeys(conditions.values()))
            name = (
                self.glossary.find(word, [*borne, *fields])
                or same_word(word, borne, self.glossary)
                or choose(word, borne, self.glossary)
            )
            if name is None:
                hint = self.glossary.hint(word, [*borne, *fields])
                raise BadCall(M('{who} has no "{name}"', who=str(thing), name=word), hint)
            if name not in borne and fields[name].required:
                raise BadCall(M('"{name}" has no default to go back to', name=word), M("write {name}=VALUE", name=word))
            for key in [key for key in conditions if conditions[key] == name] or [name]:
                self.world.put(thing, key, ABSENT)
            Builder(self.engine).complete(thing, fields.keys() - {name})

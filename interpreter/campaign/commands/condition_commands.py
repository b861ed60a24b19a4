"""The referee's commands that give conditions and take them away."""

from collections.abc import Sequence

from ...expressions.types import Span
from ...messages import BadCall, M, Plural, fold
from ...messages.grammar import of
from ...play.builder import Builder
from ...ruleset.check.sheets import settable
from ...ruleset.model.records import SHEETS
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.name_matching import look_alikes, same_word
from ...runtime.state import ABSENT, ConditionKey, Thing
from ..prompt.durations import LEADING, seems_a_unit, start_of_length
from ..prompt.lines import choose, joined
from .referee_commands import RefereeCommands


class ConditionCommands(RefereeCommands):
    def do_give(self, words: list[str]) -> None:
        self._expect(len(words) >= 2 and words[1][:1].isalpha())
        things, conditions = self.names.require_all(words[0], SHEETS), self.ruleset.conditions
        size = self._size_of_name(words[1:])
        word, length = " ".join(words[1 : 1 + size]), words[1 + size :]
        is_timed = start_of_length(length) < len(length)
        if not (is_timed or self.engine.run.force or same_word(word, conditions, self.glossary, gendered=True)):
            self._check_is_no_item(word, words[0])
        name = self._condition(word)
        usual = conditions[name].until if name in conditions else None
        span = self._length(length) if length else self.engine.rules.span(usual)
        key = ConditionKey.of(name)
        for thing in (each for named in things for each in self._bearers(named, name)):
            self._check_has_goes(thing, span)
            if length and key in thing.values and (thing, key) not in self.world.timers:
                self.engine.tell(M("{name} had it already, with no end. Now it ends.", name=str(thing)))
            self.world.put(thing, key, True, span)
        if name not in conditions:
            self.engine.tell(M('No rule reads "{name}": it is only a reminder.', name=name))
        if length and span:
            self._tell_end(span)

    def _bearers(self, thing: Thing, name: str) -> Sequence[Thing]:
        """A creature's condition goes to a side's members. On any other wrong kind of sheet it would do nothing."""
        kinds = self.ruleset.conditions[name].bearers if name in self.ruleset.conditions else ()
        if thing.kind in kinds or not kinds or self.engine.run.force:
            return [thing]
        if thing.kind == "side" and "creature" in kinds:
            members: Sequence[Thing] = thing.values.get("members", ())
            return members
        text = self.glossary.text
        message = M('"{name}" would do nothing on {who}', name=text(name), who=str(thing))
        raise BadCall(message, M("the rules read it on: {kinds}; or add --force", kinds=[*map(text, kinds)]))

    def _size_of_name(self, words: Sequence[str]) -> int:
        """How many words name the condition. Several made-up ones have no number, unit or name among them."""
        most, conditions = start_of_length(words), self.ruleset.conditions
        most -= 1 < most < len(words) and fold(words[most - 1]) in LEADING
        for size in range(most, 1, -1):
            if same_word(" ".join(words[:size]), conditions, self.glossary, gendered=True):
                return size
        is_plain = not any(
            looks_numeric(each) or seems_a_unit(each, self.program) or self.names.spells(each, SHEETS)
            for each in words[1:most]
        )
        return max(1, most) if is_plain else 1

    def _condition(self, word: str) -> str:
        """One of the game's, or one that the referee makes up."""
        conditions, glossary = self.ruleset.conditions, self.glossary
        if name := glossary.find(word, conditions):
            return name
        self._expect(len(word) <= 80 and not {*",="} & {*word})
        if self.engine.run.force:
            return word
        if name := same_word(word, conditions, glossary, gendered=True) or choose(word, conditions, glossary):
            return name
        if meant := look_alikes(word, conditions, glossary):
            hint = M("did you mean {names}? If not, add --force", names=[f'"{each}"' for each in meant])
            raise BadCall(M('the game has no "{name}"', name=word), hint)
        return word

    def _check_is_no_item(self, word: str, bearer: str) -> None:
        mistaken = M('"{name}" is an item, not a condition', name=word)
        if same_word(word, [*map(str, self.world.all("item"))], self.glossary):
            hint = M("to hand it over, write: hand {words}; or else add --force", words=joined([word, bearer]))
            raise BadCall(mistaken, hint)
        if same_word(word, self.ruleset.sheets["item"].kinds, self.glossary):
            raise BadCall(
                mistaken, M("for a new one, write: gear {words}; or else add --force", words=joined([bearer, word]))
            )

    def _check_has_goes(self, thing: Thing, span: Span | None) -> None:
        fight, kind = self.ruleset.fight, thing.values.get("owner", thing).kind
        if span and span.style == "goes" and not (fight and (kind == "creature" or kind + "s" == fight.order.of)):
            raise BadCall(M('"{name}" has no goes', name=str(thing)), M("give the length in another unit"))

    def _tell_end(self, span: Span) -> None:
        """A round is the clock's, so `1 round` may be over before its bearer has had a go."""
        world, tell = self.world, self.engine.tell
        left = world.end_of(span) - world.clock
        if span.style == "goes":
            tell(
                Plural(
                    "It lasts through their next go.", "It lasts through their next {count} goes.", count=span.rounds
                )
            )
        elif span.style == "fight":
            return
        elif left == 1:
            tell(M("It ends with this round. For one that lasts through their next go, write 1 go."))
        elif world.fight and left < 100:
            words = self.glossary.text("round").items()
            of_round = {lang: of(word, self.glossary.gender("round", lang), lang) for lang, word in words}
            last = world.scene.values["round"] + left - 1
            tell(M("It lasts to the end {of_round} {number}.", of_round=of_round, number=last))
        else:
            self._tell_wait(left)

    def _having(self, thing: Thing, word: str) -> list[Thing]:
        """A side stands for those of its members who have a condition, unless it has that itself."""

        def has(each: Thing) -> bool:
            borne = [key.name for key in each.conditions()]
            return bool(same_word(word, borne, self.glossary, gendered=True))

        return [thing] if has(thing) else [*filter(has, thing.values.get("members", ()))] or [thing]

    def do_clear(self, words: Sequence[str]) -> None:
        self._expect(len(words) >= 2)
        word = " ".join(words[1:])
        for thing in (each for named in self.names.require_all(words[0], SHEETS) for each in self._having(named, word)):
            fields = {
                name: each for name, each in settable(self.ruleset, thing.kind).items() if each.type.kind != "list"
            }
            borne = list(dict.fromkeys(key.name for key in thing.conditions()))
            name = (
                self.glossary.find(word, [*borne, *fields])
                or same_word(word, borne, self.glossary, gendered=True)
                or choose(word, borne, self.glossary)
            )
            if name is None:
                hint = self.glossary.hint(word, [*borne, *fields])
                raise BadCall(M('{who} has no "{name}"', who=str(thing), name=word), hint)
            if name not in borne:
                Builder(self.engine).reset(thing, fields[name])
            for key in [key for key in thing.conditions() if key.name == name]:
                self.world.put(thing, key, ABSENT)

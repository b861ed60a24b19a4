"""What the referee's own commands share. Each `do_` method of a subclass takes the words after its command."""

from collections.abc import Collection, Sequence
from typing import Any

from ...expressions.types import Span
from ...messages import BadCall, M, Wording
from ...play.engine import Engine
from ...ruleset.check.sheets import COUNT_FIELD
from ...ruleset.model.records import Input
from ...ruleset.names.arguments import looks_numeric
from ..prompt.durations import read_length
from ..prompt.lines import choose
from ..prompt.names import NameFinder
from ..prompt.numbers import read_typed, settled
from ..prompt.verbs import VERBS

NUMBER = COUNT_FIELD._replace(name="number", low=1)


class RefereeCommands:
    def __init__(self, engine: Engine, verb: str) -> None:
        self.engine, self.world, self.verb = engine, engine.world, verb
        self.ruleset, self.glossary = engine.rules.ruleset, engine.rules.program.glossary
        self.program, self.names = engine.rules.program, NameFinder(self.world, self.glossary, engine.tell)
        self.warnings: list[Wording] = []

    def _expect(self, enough: object) -> None:
        if not enough:
            command = {"en": self.verb, "pt": VERBS[self.verb].portuguese}
            usage = M("write {command} {usage}", command=command, usage=VERBS[self.verb].usage)
            raise BadCall(M("these are not the arguments that {command} takes", command=command), usage)

    def _one_of(self, word: str, names: Collection[str]) -> str:
        if (name := choose(word, names, self.glossary)) is None:
            raise BadCall(M('nothing here is called "{name}"', name=word), self.glossary.hint(word, names))
        return name

    def _number(self, text: str, field: Input = NUMBER) -> Any:
        return settled(read_typed(text, field, self.program), field, self.program, self.engine.run)

    def _count(self, words: list[str], field: Input = NUMBER) -> Any:
        """Takes the one number out of some words, if they have one."""
        bare = [word for word in words if "=" not in word]
        numbers = [word for word in bare if looks_numeric(word) and (not word[0].isalpha() or word in bare[:-1][:1])]
        self._expect(len(numbers) < 2)
        words[:] = [word for word in words if word not in numbers]
        return self._number(numbers[0], field) if numbers else None

    def _tell_wait(self, rounds: int) -> None:
        self.engine.tell(M("It ends in {span}.", span=self.engine.spelled(rounds)))

    def _length(self, words: Sequence[str]) -> Span:
        span = read_length(words, self.program, lambda text: self._number(text, NUMBER._replace(high=10**6)))
        self._expect(span)
        assert span
        return span

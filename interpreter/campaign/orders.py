"""What the referee's own commands share. Each `do_` method of a subclass takes the words after its command."""

import re
from collections.abc import Collection, Sequence

from ..messages import BadCall, M, fold
from ..play.engine import Engine
from ..rolling.state import Span
from ..ruleset.sheets import COUNT_FIELD
from ..ruleset.values import read_input
from .lines import Names, choose
from .verbs import VERBS

NUMBER = COUNT_FIELD._replace(name="N", low=1)


class Orders:
    def __init__(self, engine: Engine, verb: str) -> None:
        self.engine, self.world, self.verb = engine, engine.world, verb
        self.ruleset, self.glossary = engine.rules.ruleset, engine.rules.program.glossary
        self.names = Names(self.world, self.glossary)

    def _expect(self, enough: object) -> None:
        if not enough:
            command = {"en": self.verb, "pt": VERBS[self.verb].portuguese}
            usage = M("write {command} {usage}", command=command, usage=VERBS[self.verb].usage)
            raise BadCall(M("these are not the arguments that {command} takes", command=command), usage)

    def _one_of(self, word: str, names: Collection[str]) -> str:
        if (name := choose(word, names, self.glossary)) is None:
            raise BadCall(M('nothing here is called "{name}"', name=word), self.glossary.hint(word, names))
        return name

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
        count = read_input(words[0], NUMBER._replace(high=10**6), self.glossary) if len(words) == 2 else 1
        return ("end", units[unit]) if to_the_end else ("for", count * units[unit])

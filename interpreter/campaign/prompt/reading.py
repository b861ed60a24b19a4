"""What the function that reads one verb's words is given."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...messages import BadCall, M, Wording, fold, nearest
from ...play.world import holder_of
from ...ruleset.check.sheets import settable
from ...ruleset.model.records import Input, Named
from ...ruleset.names.abbreviations import choose
from ...ruleset.names.doubts import doubts_about
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import same_word
from ...runtime.state import Thing
from ..commands.definitions import Id, Length, SideChoice, ThingId
from ..commands.values import read_typed
from ..parties import Viewer
from ..session import Session
from ..verbs import VERBS
from .durations import read_length
from .lines import Pairs, is_amount, pairs
from .names import NameFinder

TO = ("to", "para", "pra", "a", "ao")
AT = ("at", "em")
JOINING = ("a", "o", "e", "as", "os", "de", "da", "do", "em", "na", "no", "of", "in", "the")
MOST_WORDS_IN_A_NAME = 5
CheckFile = Callable[[str], None]
"""Raises an error for a file that may not be read."""


def doubts(text: str, field: Input, glossary: Glossary) -> list[M]:
    """Return a remark for each doubt that the game has about what was typed for a field."""
    name = glossary.text(field.name)
    found = doubts_about(text, field)
    return [M("Check {name} {text}: {problem}.", name=name, text=text, problem=doubt.message) for doubt in found]


class Reading:
    """One line being read: by whom, in which campaign, and with what to remark on it so far."""

    def __init__(self, session: Session, by: Viewer, verb: str, lang: str, check_file: CheckFile) -> None:
        self.session = session
        self.by = by
        self.verb = verb
        self.lang = lang
        """The language that the verb was typed in."""
        self.check_file = check_file
        self.program = session.program
        self.ruleset = session.ruleset
        self.glossary = session.glossary
        self.remarks: list[M] = []
        self.warnings: list[Wording] = []
        """About a file that was read."""
        self.names = NameFinder(session.engine.world, self.glossary, by, self.remarks.append)

    def misuse(self) -> BadCall:
        """Return the error for words that do not fit the verb."""
        command = {"en": self.verb, "pt": VERBS[self.verb].portuguese}
        usage = M("write {command} {usage}", command=command, usage=VERBS[self.verb].usage)
        return BadCall(M("these are not the arguments that {command} takes", command=command).coded("misuse"), usage)

    def expect(self, is_as_it_should_be: object) -> None:
        if not is_as_it_should_be:
            raise self.misuse()

    def ids(self, words: Sequence[str], kinds: Sequence[str]) -> tuple[Id, ...]:
        """Return the ids of all that some words name, each of which may be a list."""
        return tuple(dict.fromkeys(thing.id for word in words for thing in self.names.require_all(word, kinds)))

    def take_count(self, words: list[str], field: Input) -> Any:
        """Remove and return the one amount among some words, or None. A word such as `d6` is one only before a name."""
        bare = [word for word in words if "=" not in word]
        amounts = [word for word in bare if is_amount(word) and (not word[0].isalpha() or word in bare[:-1][:1])]
        self.expect(len(amounts) < 2)
        if not amounts:
            return None
        words.remove(amounts[0])
        return read_typed(amounts[0], field, self.program)

    def length(self, words: Sequence[str]) -> Length:
        length = read_length(words, self.program, self.session.engine.world)
        if length is None:
            raise self.misuse()
        return length

    def side(self, word: str | None) -> SideChoice | None:
        """Return the side whose name a word is or starts, or else a new one of that name."""
        if not word:
            return None
        side = self.names.starting(word, "side")
        return SideChoice(id=side.id) if side else SideChoice(name=word)

    def location_named(self, word: str, kinds: Sequence[str]) -> str | None:
        """Return the location that a word spells, unless it spells something of some kinds that is on the table."""
        location = self.names.location_spelled(word)
        return location if location and not self.names.spells(word, kinds) else None

    def take_location(self, given: Pairs, sheet: str) -> str:
        """Remove and return the location that `at=` names, or "". A field of the game's with that name comes first."""
        fields = settable(self.ruleset, sheet)
        word = given.take(*(spelling for spelling in AT if not self.glossary.find(spelling, fields)))
        return "" if word is None else self.names.location(word)

    def field(self, word: str, sheet: str) -> Input:
        """Return the field of a kind of sheet that a word spells or starts."""
        fields = {name: field for name, field in settable(self.ruleset, sheet).items() if field.type.kind != "list"}
        name = self.glossary.find(word, fields) or choose(word, fields, self.glossary)
        if name is None:
            message = M('the sheet has no field "{name}"', name=word).coded("unknown_field")
            raise BadCall(message, self.glossary.hint(word, fields))
        return fields[name]

    def values(self, sheet: str, given: Pairs, holder: Thing | None = None) -> dict[str, Any]:
        """Return the fields that were typed for a sheet. A bare word is a flag. `holder` is that of an item."""
        values = {}
        for word, text in [*((word.removeprefix("--"), None) for word in given.bare), *given.named.items()]:
            field = self.field(word, sheet)
            if text is None and field.type.kind != "flag":
                raise BadCall(M("{option} needs a value", option=word), M("write {name}=VALUE", name=word))
            if field.name in values:
                raise BadCall(M('"{name}" is given twice', name=word))
            value = read_typed("true" if text is None else text, field, self.program)
            self.remarks += doubts(text or "", field, self.glossary)
            values[field.name] = self._thing_named(value, field, holder) if isinstance(value, Named) else value
        return values

    def _thing_named(self, named: Named, field: Input, holder: Thing | None) -> ThingId | Named:
        """Return the thing that a field names. What is not there stays Named, since it may be about to be made.

        An item's field names an item of the same holder, unless it is the container and says whose that is.
        """
        kind = field.type.sheet
        if kind != "item" or holder is None:
            found = self.names.find(named.name, [kind])
        else:
            found = self.names.find(f"#{holder.id}.{named.name}", [kind])
            if found is None and ("." in named.name or "#" in named.name):
                found = self.names.require(named.name, [kind])
                if holder_of(found) is not holder and field.name != self.ruleset.sheets["item"].container:
                    hint = M("`hand` gives an item to another").coded("what_to_type")
                    raise BadCall(M('"{name}" is someone else\'s', name=named.name), hint)
        return ThingId(found.id) if found else named

    def words_in_a_known_name(self, words: Sequence[str], names: Mapping[str, object]) -> int:
        """Return how many of the first words spell one of some names, or 1 if none do."""
        sizes = range(1, min(MOST_WORDS_IN_A_NAME, len(words)) + 1)
        return max((size for size in sizes if same_word(" ".join(words[:size]), names, self.glossary)), default=1)

    def new_name(self, words: Sequence[str], sheet: str, known: Mapping[str, object]) -> tuple[str, Pairs]:
        """Split a new thing's words into its name and its fields. `known` are the names of its usual kinds.

        The name runs up to the first word that is, or seems meant for, a field.
        """
        fields = settable(self.ruleset, sheet)
        flags = [name for name, field in fields.items() if field.type.kind == "flag"]
        size = self.words_in_a_known_name(words, known)
        while size < len(words) and not self._ends_a_name(words[size], flags, known if sheet == "item" else {}):
            size += 1
        last = self.glossary.find(words[size - 1], fields) if size > 1 and words[size - 1].islower() else None
        if last and fields[last].required:  # Its value was left out, which is better told than taken for a name.
            size -= 1
        name = " ".join(words[:size])
        self.expect(name and "=" not in name)
        return name, pairs(words[size:])

    def _ends_a_name(self, word: str, flags: Sequence[str], kinds: Mapping[str, object]) -> bool:
        if "=" in word or word.startswith("--") or self.glossary.find(word, flags):
            return True
        if word.istitle() or (kinds and same_word(word, kinds, self.glossary)):
            return False
        spellings = [fold(spelling) for spelling in (*flags, *self.glossary.aliases(flags))]
        is_cut_short = fold(word) not in JOINING and any(spelling.startswith(fold(word)) for spelling in spellings)
        return is_cut_short or bool(nearest(word, spellings, 0.75))

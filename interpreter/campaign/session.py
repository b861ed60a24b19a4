"""A campaign file while it is open: its world, the rules in force, and the commands that they give."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache

from ..compiler.program import Program
from ..messages import BadCall, BadFile, M, Wording, check_text, fold, nearest
from ..play.engine import Engine
from ..play.rows import rows_of, world_of
from ..play.rules import PlayRules
from ..play.views import Views
from ..play.world import World
from ..ruleset.load import loader
from ..runtime.run import Run, start
from .prompt.action_parser import ActionParser
from .prompt.lines import MOST_CHARACTERS, ambiguous, is_dice, matching, with_whole_expressions
from .prompt.verbs import VERBS
from .store.active_rules import ActiveRules, carry, edition_of, kept_reference
from .store.database import CampaignStore, creation, transaction, trusting
from .store.log import last_serial
from .store.patches import Rows, patch_between

MOST_WORDS_IN_A_NAME = 4
Commands = Sequence[tuple[str, tuple[str, bool]]]
"""Each spelling, with the name that it stands for and whether that is an action."""


def create(path: str, reference: str, cached: bool) -> None:
    edition = edition_of(loader.load(reference, cached))
    rows = rows_of(World()) | {"rules": {"ruleset": kept_reference(path, reference), "digest": edition.digest}}
    with creation(path) as store:
        store.keep_rules(edition.digest, edition.sources())
        store.write(patch_between({}, rows), 1)


@contextmanager
def opened(active_rules: ActiveRules, writes: bool) -> Iterator["Session"]:
    """Open a campaign. Rules that were edited since it was last open are first stored in it, for copies and exports."""
    with transaction(active_rules.path, writes) as store:
        session = Session(store, active_rules)
        if session.carries_its_rules:
            yield session
            return
    # A transaction of its own, since this one may only read, or be rolled back. A read-only file can still be read.
    with suppress(BadFile), transaction(active_rules.path, writes=True) as store:
        carry(store, session.reference, session.edition)
    with transaction(active_rules.path, writes) as store:
        yield Session(store, active_rules)


@lru_cache(maxsize=2)
def _commands(program: Program) -> Commands:
    ruleset, glossary = program.ruleset, program.glossary
    verbs = [(spelling, (name, False)) for name, verb in VERBS.items() for spelling in (name, verb.portuguese)]
    names = [*ruleset.actions, *ruleset.tables]
    names.sort(key=lambda name: glossary.has_forms(name, "actions"))
    actions = [(name, (name, True)) for name in names]
    actions += [(spelling, (name, True)) for name in names for spelling in glossary.aliases([name], "actions")]
    return verbs + actions


class Session:
    def __init__(self, store: CampaignStore, active_rules: ActiveRules) -> None:
        self.store, self.active_rules = store, active_rules
        self.warnings: list[Wording] = []
        self.file_warnings: list[M] = []
        """Of the file, and so true under any rules."""
        with trusting(active_rules.path):
            self.rows = store.rows()
            self.last_serial = last_serial(store, self.rows)
        self.enter(self.rows)

    def enter(self, rows: Rows, run: Run | None = None) -> None:
        with trusting(self.active_rules.path):
            world = world_of(rows)
            world.serial = self.last_serial  # An id is never used again, since a player's link may have it.
            in_force = self.active_rules.in_force(self.store, rows["rules"], world)
        self.edition, self.warnings, self.carries_its_rules = in_force
        self.reference = rows["rules"]["ruleset"]
        self.engine = Engine(PlayRules(self.edition.program, start() if run is None else run), world)
        self.program, self.views = self.edition.program, Views(self.engine)

    def commands(self) -> Commands:
        return _commands(self.program)

    def parse(self, words: Sequence[str], actions_only: bool = False) -> tuple[str, list[str]]:
        """A line's verb and the words after it. An action is `do` and its true name; dice alone are `roll`."""
        if sum(map(len, words)) > MOST_CHARACTERS:
            raise BadCall(M("a command is one line, of at most {most} characters", most=MOST_CHARACTERS))
        if not words:
            raise BadCall(M("something is missing"), M("`help` lists them"))
        check_text(words)
        if is_dice(with_whole_expressions(words[:2])[0]) and not actions_only:
            return "roll", list(words)
        known = [each for each in self.commands() if each[1][1] or not actions_only]
        spelled = {fold(spelling) for spelling, _ in known}
        size = next(
            (
                size
                for size in range(MOST_WORDS_IN_A_NAME, 1, -1)
                if words[size - 1 :] and fold(" ".join(words[:size])) in spelled
            ),
            1,
        )
        word = " ".join(words[:size])
        if not (found := matching(word, known)):
            raise BadCall(M('there is no command "{name}"', name=word), self._hint(word, known))
        # A verb comes first, and so beats an action that is spelled just the same.
        if len(found) > 1 and not any(fold(each) == fold(word) and meaning in found for each, meaning in known):
            raise ambiguous(word, dict.fromkeys(each for each, _ in known if matching(word, [(each, True)])))
        name, is_action = found[0]
        if found[0] == ("secretly", False):
            return self.parse(words[size:])
        return ("do", [name, *words[size:]]) if is_action else (name, list(words[size:]))

    def is_secret(self, words: Sequence[str]) -> bool:
        """Whether a line that has been parsed starts with `secretly`."""
        return matching(words[0], self.commands())[:1] == [("secretly", False)]

    def _hint(self, word: str, known: Commands) -> M:
        if matching(word, [(str(each), True) for each in self.engine.world.all("creature")]):
            return M("put the action first, and then the names")
        if (match := nearest(word, meanings := dict(known))) is None:
            return M("`help` lists them")
        name, is_action = meanings[match]
        portuguese = self.program.glossary.label(name, "pt", f"actions.{name}") if is_action else VERBS[name].portuguese
        return M(
            'did you mean "{name}"?', name={"en": match.replace(" ", "_"), "pt": portuguese if match == name else match}
        )

    def parser(self, words: Sequence[str]) -> ActionParser:
        name, *rest = self.parse(words, actions_only=True)[1]
        return ActionParser(self.engine, self.program.ruleset.action(name)).read(with_whole_expressions(rest))

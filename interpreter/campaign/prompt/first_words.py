"""Finds the verb or the action that a line starts with."""

from collections.abc import Sequence
from typing import NamedTuple

from ...compiler.program import Program, kept_by_the_program
from ...messages import BadCall, M, fold, nearest
from ...ruleset.names.abbreviations import ambiguous, matching
from ..commands.permissions import only_for_the_referee
from ..parties import Viewer
from ..verbs import GIVE_WAY, VERBS, verbs_of
from .names import NameFinder

MOST_WORDS = 4
PLAYERS_VERBS = ("status", "sheet", "log", "help", "roll", "do", "done")


class Meaning(NamedTuple):
    """A verb or an action, by its true name."""

    name: str
    is_action: bool


Spellings = Sequence[tuple[str, Meaning]]


@kept_by_the_program
def spellings_in(program: Program, is_for_a_player: bool = False) -> Spellings:
    """Return each way to spell each verb and action. Of two that are spelled alike, the first wins."""
    ruleset, glossary = program.ruleset, program.glossary
    verbs = PLAYERS_VERBS if is_for_a_player else verbs_of(ruleset)
    names = ruleset.screen.players_actions if is_for_a_player else [*ruleset.actions, *ruleset.tables]
    actions = sorted(names, key=lambda name: glossary.has_forms(name, "actions"))
    of_verbs = [(spelling, Meaning(name, False)) for name in verbs for spelling in (name, VERBS[name].portuguese)]
    return [
        *(spelling for spelling in of_verbs if spelling[1].name not in GIVE_WAY),
        *((name, Meaning(name, True)) for name in actions),
        *((alias, Meaning(name, True)) for name in actions for alias in glossary.aliases([name], "actions")),
        *(spelling for spelling in of_verbs if spelling[1].name in GIVE_WAY),
    ]


def first_meaning(
    words: Sequence[str], program: Program, names: NameFinder, by: Viewer, actions_only: bool = False
) -> tuple[Meaning, list[str]]:
    """Return what the first words of a line mean, and the words after them."""
    if not words:
        raise BadCall(M("something is missing"), M("`help` lists them"))
    every, known = (
        [(spelling, meaning) for spelling, meaning in spellings if meaning.is_action or not actions_only]
        for spellings in (spellings_in(program), spellings_in(program, by.is_player))
    )
    size = _words_in_the_name(words, every)
    word = " ".join(words[:size])
    found = matching(word, known)
    is_spelled_out = _spells(word, known)
    if not is_spelled_out and by.is_player and _spells(word, every):
        raise only_for_the_referee(word)
    if not found:
        message = M('there is no command "{name}"', name=word).coded("unknown_command")
        raise BadCall(message, _hint(word, known, program, names))
    if len(found) > 1 and not is_spelled_out:
        raise ambiguous(word, matching(word, [(spelling, spelling) for spelling, _ in known]))
    return found[0], list(words[size:])


def _spells(word: str, spellings: Spellings) -> bool:
    return any(fold(spelling) == fold(word) for spelling, _ in spellings)


def _words_in_the_name(words: Sequence[str], spellings: Spellings) -> int:
    """Return how many of the first words spell a name such as `force door`, or else 1."""
    spelled = {fold(spelling) for spelling, _ in spellings}
    sizes = range(min(MOST_WORDS, len(words)), 1, -1)
    return next((size for size in sizes if fold(" ".join(words[:size])) in spelled), 1)


def _hint(word: str, known: Spellings, program: Program, names: NameFinder) -> M:
    if matching(word, [(str(creature), creature) for creature in names.of_kinds(["creature"])]):
        return M("put the action first, and then the names")
    meanings = dict(known)
    match = nearest(word, meanings)
    if match is None:
        return M("`help` lists them")
    name, is_action = meanings[match]
    portuguese = program.glossary.label(name, "pt", f"actions.{name}") if is_action else VERBS[name].portuguese
    return M(
        'did you mean "{name}"?', name={"en": match.replace(" ", "_"), "pt": portuguese if match == name else match}
    )

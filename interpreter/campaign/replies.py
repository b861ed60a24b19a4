"""Answers one line of play."""

from collections.abc import Sequence

from ..messages import Json, stored
from ..ruleset.check.sheets import COUNT_FIELD
from ..ruleset.model.records import SHEETS
from ..ruleset.names.values import read_input
from .commands.changes import ChangingCommand
from .prompt.lines import Line
from .prompt.names import NameFinder
from .session import Session
from .store import log
from .store.database import trusting


def answer(session: Session, verb: str, line: Line, typed: Sequence[str]) -> Json:
    """`typed` is the whole command, as the log keeps it."""
    if verb in ("status", "sheet"):
        reply = _look(session, line.words, verb)
    elif verb in ("log", "undo", "redo"):
        reply = _history(session, line.words, verb)
    else:
        reply = ChangingCommand(session, verb, line).carry_out(typed)
    return {"command": verb, **reply, **standing(session)}


def standing(session: Session) -> Json:
    """What every reply has."""
    return {"warnings": stored([*session.warnings, *session.file_warnings]), "revision": session.store.revision()}


def _look(session: Session, words: list[str], verb: str) -> Json:
    if verb == "status" and not words:
        return session.views.status()
    thing = NameFinder(session.engine.world, session.program.glossary).require(" ".join(words) or "scene", SHEETS)
    return {"sheet": session.views.sheet(thing)}


def _history(session: Session, words: list[str], verb: str) -> Json:
    field = COUNT_FIELD._replace(name="N", low=1, high=10**9)
    count = read_input(" ".join(words), field, session.program.glossary) if words else 20 if verb == "log" else 1
    with trusting(session.active_rules.path):
        if verb == "log":
            return {"entries": log.latest(session.store, count)}
        lines = log.turn_over(session.store, count, redo=verb == "redo")
    before = session.engine.world
    session.enter(session.store.rows())
    for world in (before, session.engine.world):  # A line that an earlier release logged may have ids.
        spoken = NameFinder(world, session.program.glossary).spoken
        lines = [each | {"line": spoken([each["line"]])[0]} for each in lines]
    return {"lines": lines, "fight": session.views.turn()}

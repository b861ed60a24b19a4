"""Which words of a choice the rules allow just now, and what a character still has to roll or to choose."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...messages import Error, Refused
from ...ruleset.check.screens import asked_for
from ...ruleset.model.records import Action, Input
from ...runtime.state import Thing
from ..commands.definitions import Id, TakeAction
from ..commands.making import steps_due
from ..session import Session
from .dry_run import objection_to


class DueStep(NamedTuple):
    """A step of making a character, and the choice that it asks for, if any."""

    action: Action
    choice: Input | None


def allowed_words(session: Session, action: Action, cast: Mapping[str, tuple[Id, ...]], choice: Input) -> Iterator[str]:
    """Yield each word of a choice with which an action is not refused."""
    for word in choice.type.members:
        if not isinstance(objection_to(session, TakeAction(action.name, cast, {choice.name: word})), Refused):
            yield word


def cast_of_step(action: Action, character: Thing) -> dict[str, tuple[Id, ...]]:
    return {action.roles[0]: (character.id,)}


def due_steps(session: Session, character: Thing) -> list[DueStep]:
    """Return the steps that are due, and that the rules allow in some way. A test that fails leaves none."""
    try:
        actions = list(steps_due(session.engine, character))
    except Error:
        return []
    due = []
    for action in actions:
        choice = next(iter(asked_for(action)), None)
        cast = cast_of_step(action, character)
        if choice:
            is_allowed = any(allowed_words(session, action, cast, choice))
        else:
            is_allowed = not isinstance(objection_to(session, TakeAction(action.name, cast)), Refused)
        if is_allowed:
            due.append(DueStep(action, choice))
    return due

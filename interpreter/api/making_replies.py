"""What a reply adds in a game that makes characters by steps: those that are due, and a sheet made at random."""

from collections.abc import Iterable

from ..campaign.commands.definitions import Command, CreateCharacter, FinishAtRandom
from ..campaign.session import Session
from ..campaign.views.choices import choices_in, due_steps
from ..messages import Json
from ..runtime.records import calls_in
from ..runtime.state import Thing
from .player_replies import sheet_to_print
from .replies import Reply, written


def still_to_do(session: Session, things: Iterable[Thing]) -> Json:
    """Return, under `due`, the steps that some creatures have yet to take. It is empty if there are none."""
    due = []
    for thing in things:
        for step in due_steps(session, thing) if thing.kind == "creature" else ():
            due.append({"who": str(thing), "action": step.action, "choices": list(choices_in(session, step, thing))})
    return {"due": due} if due else {}


def of_a_command(command: Command, data: Json, before: Session, after: Session, explains: bool) -> Reply:
    """Return the reply to a command whose JSON so far is `data`."""
    changed_ids = dict.fromkeys(change["id"] for change in data["changes"] if change["kind"] == "creature")
    changed = [after.things[id] for id in changed_ids if id in after.things]
    if changed and (
        isinstance(command, FinishAtRandom) or (isinstance(command, CreateCharacter) and command.at_random)
    ):
        reply, sheet = written(after, data, explains), sheet_to_print(after, changed[0].id)
        return Reply(data, lambda lang: f"{reply.text(lang)}\n\n{sheet.text(lang)}")
    took_a_step = any(call.get("action") in after.ruleset.making.steps for call in calls_in(data["trace"]))
    to_tell_of = [creature for creature in changed if took_a_step or _has_a_new_step(creature, before, after)]
    return written(after, data | still_to_do(after, to_tell_of), explains)


def _has_a_new_step(creature: Thing, before: Session, after: Session) -> bool:
    due = {step.action for step in due_steps(after, creature)}
    earlier = before.things.get(creature.id)
    if due and earlier:
        due -= {step.action for step in due_steps(before, earlier)}
    return bool(due)

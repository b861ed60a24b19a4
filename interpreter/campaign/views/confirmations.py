"""What is asked about before it is done, since it loses more than its button says."""

from ...messages import M, Plural
from ...play.world import with_all_that_they_hold
from ..commands.definitions import Command, Remove, RemoveLocation, Undo
from ..session import Session

MOST_NAMED = 12


def confirmation(session: Session, command: Command) -> M | None:
    """Return what someone should know before a command is carried out, if anything."""
    if isinstance(command, Undo):
        return _of_undo(session, command.count - 1)
    if isinstance(command, RemoveLocation):
        return M("Its notes go too, and so does all that it keeps, unless the party is there.")
    return _of_removal(session, command) if isinstance(command, Remove) else None


def _of_undo(session: Session, later: int) -> M | None:
    if later:
        return Plural(
            "This also takes back the entry after it.", "This also takes back the {count} entries after it.", later
        )
    latest = next(session.history.entries(brief=True), None)
    rules_rows = latest.patch().get("rules", [None, None]) if latest else [None, None]
    was, now = (row["ruleset"] if row else None for row in rules_rows)
    if was == now:
        return None
    return M("The campaign goes back to {rules}, and leaves all that is in {file}.", rules=was, file=now)


def _of_removal(session: Session, command: Remove) -> M | None:
    going = with_all_that_they_hold(session.things[id] for id in command.things if id in session.things)
    items = [str(thing) for thing in going if thing.kind == "item" and thing.id not in command.things]
    if not items:
        return None
    names = [session.glossary.text(name) for name in list(dict.fromkeys(items))[:MOST_NAMED]]
    return M("This goes too: {names}. To keep any of it, hand it over first.", names=names)

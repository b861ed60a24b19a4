"""Which of a house rule's changes may have made a rule's description untrue."""

from collections.abc import Sequence

from .differences import Change
from .topics import Topic, Topics

LENDERS = ("shared", "functions", "tables", "rulings")
"""The sorts of topic that are as much a part of a rule that uses them as its own lines are."""


def outdating(topic: Topic, changes: Sequence[Change], topics: Topics) -> list[Change]:
    """Return the changes to a topic and to what it borrows, or none if the house rule wrote its description too."""
    if not changes or not topic.about or topic.sort == "rulings":
        return []
    for change in changes:
        if _is_within(f"{topic.path}.about", change.path) or _is_within(change.path, f"{topic.path}.about"):
            return []
    parts = [topic.path, *(used.path for used in topics.used_by(topic) if used.sort in LENDERS)]
    return [change for change in changes if any(_is_within(change.path, part) for part in parts)]


def _is_within(path: str, holder: str) -> bool:
    return f"{path}.".startswith(f"{holder}.")

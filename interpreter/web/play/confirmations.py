"""What is asked about before it is done, since it loses more than its button says."""

from collections.abc import Sequence

from ...messages import M, Plural
from ...play.world import held_by
from ..server.served_game import Look
from ..server.wording import ScreenWriter

MOST_NAMED = 12


def confirmation(look: Look, writer: ScreenWriter, verb: str, words: Sequence[str]) -> M | None:
    if verb == "undo" and words and words[0].isdecimal() and (later := int(words[0][:9]) - 1):
        return Plural(
            "This also takes back the entry after it.", "This also takes back the {count} entries after it.", later
        )
    if verb == "undo" and (pair := next((each.patch.get("rules") for each in look.playing.store.latest()), None)):
        was, now = ((each or {}).get("ruleset") for each in pair)
        if was != now:
            return M("The campaign goes back to {rules}, and leaves all that is in {file}.", rules=was, file=now)
    things = [thing for word in words if verb == "remove" and (thing := look.thing(word[1:]))]
    for thing in things:
        things += held_by(thing)
    if items := [writer.called(each) for each in things[1:] if each.kind == "item"]:
        names = [*dict.fromkeys(items)][:MOST_NAMED]
        return M("This goes too: {names}. To keep any of it, hand it over first.", names=names)
    return None

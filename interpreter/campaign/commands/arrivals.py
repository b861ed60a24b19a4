"""Finds, in the log, the creatures that a table has named and that `bring` is to act on."""

from itertools import islice
from typing import NamedTuple

from ...messages import LANGUAGES, BadCall, M
from ...ruleset.names.glossary import Glossary
from ..history import History
from .mentions import Mention, MentionFinder, row_text, table_rolls
from .stored_commands import MOST_LOOKED_BACK


class Arrivals(NamedTuple):
    """The creatures that a table has named."""

    mentions: list[Mention]
    objection: M | None
    """Why they may not be those that the referee means."""


def latest_arrivals(history: History, finder: MentionFinder, lang: str) -> Arrivals:
    """Return the mentions of the latest command whose tables named anyone."""
    objection, last_roll = None, None
    tables_since: set[str] = set()
    has_time_passed = False
    for entry in islice(history.current(), MOST_LOOKED_BACK):
        if "brought" in entry.record:
            objection = M("No table has named anyone since the last were brought in.")
        rolls = list(table_rolls(entry.record["trace"]))
        tables = {roll["action"] for roll in rolls}
        mentions = finder.in_rolls(rolls, lang)
        if mentions:
            # A roll for their treasure leaves them waiting. The same table again, or any other later on, does not.
            is_overtaken = tables & tables_since or (tables_since and has_time_passed)
            if is_overtaken and not objection:
                objection = M('The latest roll named nobody. An earlier one named "{text}".', text=mentions[0].text)
            return Arrivals(mentions, objection)
        tables_since |= tables
        has_time_passed |= bool(entry.record.get("clock"))
        if rolls and last_roll is None:
            last_roll = rolls[-1]
    if last_roll is None:
        raise BadCall(M("no table has been rolled on"))
    text = {language: row_text(last_roll, language) for language in LANGUAGES}
    hint = M("choose from: {names}", names=list(finder.names)[:20])
    raise BadCall(M('nothing of the bestiary is in "{text}"', text=text), hint)


def doubt_about(mention: Mention, glossary: Glossary) -> M:
    """Return why a mention was not acted on, with the command that would."""
    if not mention.name:
        return M('"{text}" is not in the bestiary', text=mention.text)
    name, count = glossary.text(mention.name), mention.number or "N"
    message = M('if "{text}" means {name}, write: add {count} {name}', text=mention.text, name=name, count=count)
    return message.coded("doubtful_mention")

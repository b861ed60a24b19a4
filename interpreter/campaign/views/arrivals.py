"""What can be offered when a table has named creatures."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...play.world import without_number
from ...ruleset.names.name_matching import same_word
from ..commands.definitions import BringCreatures
from ..commands.mentions import Mention, MentionFinder
from ..session import Session
from .dry_run import objection_to
from .log import LastRolls


class ArrivalOffers(NamedTuple):
    """The ways to bring in those whom a table has named."""

    can_bring: bool
    """Whether one click brings in those of the bestiary that are sure."""
    others: list[Mention]
    """Those that each take a form."""


def arrival_offers(session: Session, last_rolls: LastRolls, known: Collection[str], lang: str) -> ArrivalOffers:
    """Return the offers for the latest rolls on tables. `known` are the names of all that a form can add."""
    ruleset, glossary = session.ruleset, session.glossary
    rolls, met = last_rolls
    kinds_met = {without_number(name) for name in met}

    def has_come(mention: Mention) -> bool:
        names = [mention.name] if mention.name else re.findall(r"[^\W\d]+", mention.text)
        return any(same_word(kind, names, glossary) for kind in kinds_met)

    mentions = MentionFinder(known, ruleset, glossary).in_rolls(rolls, lang)
    waiting = [mention for mention in mentions if not has_come(mention)]
    of_the_bestiary = MentionFinder(ruleset.bestiary, ruleset, glossary).in_rolls(rolls, lang)
    sure = [mention for mention in of_the_bestiary if mention.is_sure]
    if sure and not any(map(has_come, sure)) and not objection_to(session, BringCreatures(lang)):
        return ArrivalOffers(True, [mention for mention in waiting if mention not in sure])
    return ArrivalOffers(False, waiting)

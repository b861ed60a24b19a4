"""What the page offers when a table has named creatures."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...campaign.commands.mentions import Mention, MentionFinder
from ...campaign.session import Session
from ...messages import Json
from ...ruleset.names.name_matching import same_word
from .dry_run import in_campaign, up_to_the_dice


class ArrivalOffers(NamedTuple):
    can_bring: bool
    """Whether one click brings in those of the bestiary that are sure."""
    others: list[Mention]
    """Those that each take a form."""


def arrival_offers(
    session: Session, rolls: Sequence[Json], met: Collection[str], known: Collection[str], lang: str
) -> ArrivalOffers:
    """Return the offers for some rolls. `met` are the creatures added since, and `known` all that a form can add."""
    ruleset, glossary = session.program.ruleset, session.program.glossary
    kinds_met = {name.rstrip("0123456789 ") for name in met}

    def has_come(mention: Mention) -> bool:
        names = [mention.name] if mention.name else re.findall(r"[^\W\d]+", mention.text)
        return any(same_word(kind, names, glossary) for kind in kinds_met)

    mentions = MentionFinder(known, ruleset, glossary).in_rolls(rolls, lang)
    waiting = [mention for mention in mentions if not has_come(mention)]
    of_the_bestiary = MentionFinder(ruleset.bestiary, ruleset, glossary).in_rolls(rolls, lang)
    sure = [mention for mention in of_the_bestiary if mention.is_sure]
    if sure and not any(map(has_come, sure)) and not up_to_the_dice(in_campaign(session, ["bring"])).error:
        return ArrivalOffers(True, [mention for mention in waiting if mention not in sure])
    return ArrivalOffers(False, waiting)

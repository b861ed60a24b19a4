"""What to call the keys that are the language's only in some places: a game may have an `amount` of its own."""

import re

from ...messages import M
from ...ruleset.house.standing_lines import CAUSE

ORDER_OF_A_FIGHT = M("Order of a fight")
CAPTIONS = {
    r"fight\.order": {"of": M("Who takes a go"), "each": M("Rolled anew")},
    CAUSE: {"forbids": M("Forbids"), "except": M("Except"), "modifies": M("Modifies"), "against": M("Against")},
    r"conditions\.[^.]+": {"of": M("Who has it"), "whenever": M("Had whenever"), "while": M("Lasts while")},
    r"sheets\.item": {"in_use": M("In use if"), "worn": M("Where it is worn")},
    r"sheets\.[^.]+\.allowances\.[^.]+": {"each": M("Renewed each"), "most": M("At most")},
    r"(actions|shared)\.[^.]+": {"spends": M("Spends"), "regain": M("Gives back"), "dice": M("The dice count as")},
    r"events\.[^.]+|.+\.(steps|after)\.[^.]+": {
        "becomes": M("As soon as"),
        "spend": M("Spends"),
        "regain": M("Gives back"),
        "amount": M("How many"),
        "so_far": M("Rounds so far"),
        "dice": M("The dice count as"),
    },
}
"""By a pattern for the path of a rule: the captions of its keys."""


def caption_at(path: str) -> M | None:
    """Return the caption of the last key of a path, or None if it has none there."""
    holder, _, key = path.rpartition(".")
    for pattern, captions in CAPTIONS.items():
        if key in captions and re.fullmatch(pattern, holder):
            return captions[key]
    return None

"""What a command did to the rows of a campaign, in a form that can be applied forwards or backwards.

A patch has each changed row as it was and as it became. A long list that both have is not repeated: each side gives
only the edits that make it from the other's, as `{"[]": [[start, stop, items], ...]}`.
"""

import json
from collections.abc import Mapping
from typing import Any

from ...messages import Json

Rows = dict[str, Json]
Patch = Mapping[str, list[Json | None]]
"""For each row that a command changed: the row before, and after. None is no row."""
BEFORE, AFTER = 0, 1
"""The two sides of a patch."""
EDITS = "[]"
LONG = 8


def patch_between(before: Rows, after: Rows) -> Patch:
    pairs = {key: (before.get(key), after.get(key)) for key in {**before, **after}}
    return {key: [_shortened(old, new), _shortened(new, old)] for key, (old, new) in pairs.items() if old != new}


def patched(rows: Rows, patch: Patch, side: int) -> Rows:
    """Return the rows on one side of a patch, from those on the other."""
    changed = {key: restored(pair[side], rows.get(key)) for key, pair in patch.items()}
    return {key: row for key, row in (rows | changed).items() if row is not None}


def _shortened(value: Any, other: Any) -> Any:
    """Return one side of a changed row, with each long list as the edits that make it from the other side's."""
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: _shortened(inner, other.get(key)) for key, inner in value.items()}
    if isinstance(value, list) and isinstance(other, list):
        if len(value) >= LONG:
            return {EDITS: edits_between(other, value)}
        if len(value) == len(other):
            return [_shortened(one, another) for one, another in zip(value, other, strict=True)]
    return value


def edits_between(old: list[Any], new: list[Any]) -> list[Any]:
    """Return the edits that make one list from another, each as a start, a stop and the items to put there."""
    from difflib import SequenceMatcher

    # The ends are trimmed first, since the matcher is slow or poor on runs of equal items.
    start = _length_of_common_start(old, new)
    end = _length_of_common_start(old[start:][::-1], new[start:][::-1])
    old_middle = [json.dumps(item, sort_keys=True) for item in old[start : len(old) - end]]
    new_middle = [json.dumps(item, sort_keys=True) for item in new[start : len(new) - end]]
    return [
        [start + low, start + high, new[start + first : start + last]]
        for kind, low, high, first, last in SequenceMatcher(None, old_middle, new_middle).get_opcodes()
        if kind != "equal"
    ]


def edited(old: list[Any], edits: list[Any]) -> list[Any]:
    new = list(old)
    for start, stop, items in reversed(edits):
        new[start:stop] = items
    return new


def _length_of_common_start(first: list[Any], second: list[Any]) -> int:
    for place, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return place
    return min(len(first), len(second))


def restored(value: Any, other: Any) -> Any:
    """Return one side of a patched row, made whole from the other side."""
    if isinstance(value, dict) and EDITS in value:
        return edited(other, value[EDITS])
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: restored(inner, other.get(key)) for key, inner in value.items()}
    if isinstance(value, list) and isinstance(other, list) and len(value) == len(other):
        return [restored(one, another) for one, another in zip(value, other, strict=True)]
    return value

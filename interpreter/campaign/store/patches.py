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
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: _shortened(each, other.get(key)) for key, each in value.items()}
    if isinstance(value, list) and isinstance(other, list):
        if len(value) >= LONG:
            return {EDITS: _edits(other, value)}
        if len(value) == len(other):
            return [*map(_shortened, value, other)]
    return value


def _edits(old: list[Any], new: list[Any]) -> list[Any]:
    from difflib import SequenceMatcher

    # The ends are trimmed first, since the matcher is slow or poor on runs of equal items.
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    was, now = ([json.dumps(each, sort_keys=True) for each in some[start : len(some) - end]] for some in (old, new))
    return [
        [start + low, start + high, new[start + first : start + last]]
        for kind, low, high, first, last in SequenceMatcher(None, was, now).get_opcodes()
        if kind != "equal"
    ]


def _alike(first: list[Any], second: list[Any]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (one, other) in pairs if one != other), min(len(first), len(second)))


def restored(value: Any, other: Any) -> Any:
    """One side of a patched row, made whole from the other side."""
    if isinstance(value, dict) and EDITS in value:
        whole = list(other)
        for start, stop, items in reversed(value[EDITS]):
            whole[start:stop] = items
        return whole
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: restored(each, other.get(key)) for key, each in value.items()}
    if isinstance(value, list) and isinstance(other, list) and len(value) == len(other):
        return [*map(restored, value, other)]
    return value

"""Stores a rule file as the lines by which it differs from one that the campaign has already.

A stored file is `[name, text, parents]`. In place of the text there may be `{"like": [digest, place], "edits": [...]}`,
which names a file of earlier rules. That one is always whole, so there are no chains to follow.
A part of a game has `"part"` in place of its parents.
"""

from collections.abc import Callable, Mapping
from typing import Any

from .patches import edited, edits_between

StoredSources = list[list[Any]]
MOST_COMPARED = 3
"""Earlier files of the same name are tried, the latest first."""


def shortened_sources(sources: StoredSources, earlier: Mapping[str, StoredSources]) -> StoredSources:
    """Return some whole files, each as edits of one of the `earlier` rules' files if that is much shorter."""
    return [[name, _shortest_form(name, text, earlier), parents] for name, text, parents in sources]


def _shortest_form(name: str, text: str, earlier: Mapping[str, StoredSources]) -> Any:
    namesakes = [
        (digest, place, other_text)
        for digest, files in earlier.items()
        for place, (other_name, other_text, _) in enumerate(files)
        if isinstance(other_text, str) and (other_name == name or other_text == text)
    ]
    for digest, place, other_text in reversed(namesakes[-MOST_COMPARED:]):
        edits = edits_between(other_text.split("\n"), text.split("\n"))
        if len(str(edits)) < len(text) / 2:
            return {"like": [digest, place], "edits": edits}
    return text


def whole_sources(sources: StoredSources, stored_under: Callable[[str], StoredSources]) -> StoredSources:
    """Return some stored files with their whole text. `stored_under` gives the files of a digest, as stored."""
    whole = []
    for name, text, parents in sources:
        if isinstance(text, dict):
            digest, place = text["like"]
            lines = stored_under(digest)[place][1].split("\n")
            text = "\n".join(edited(lines, text["edits"]))
        whole.append([name, text, parents])
    return whole

"""Works out where the rule files that a campaign carries belong, so that they can be written out again."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from ..files.locations import ENDINGS, is_path
from ..files.yaml_reader import Reader
from ..ruleset.model import Source


class RuleFile(NamedTuple):
    path: str
    """From the campaign's folder."""
    text: str


def own_rule_files(reference: str, sources: Sequence[Source]) -> list[RuleFile]:
    """Return the file that `reference` names and all that it names in turn, but for the bundled games."""
    rules = [source for source in sources if not source.is_bestiary]
    found: dict[str, RuleFile] = {}

    def add(source: Source, named: str, beside: str) -> str | None:
        path = os.path.normpath(os.path.join(os.path.dirname(beside), named.replace("\\", "/")))
        if not is_path(named) or not path.lower().endswith(ENDINGS) or path in found:
            return None
        found[path] = RuleFile(path, source.text)
        return path

    def add_rules(place: int, named: str, beside: str) -> None:
        source = rules[place]
        path = add(source, named, beside)
        if path is None or not (source.parents or any(other.parents == (~place,) for other in sources)):
            return
        document = Reader().read(source.name, source.text)
        for parent, name in zip(source.parents, document.listed("extends"), strict=True):
            add_rules(parent, name.text, path)
        bestiaries = [other for other in sources if other.parents == (~place,)]
        for bestiary, name in zip(bestiaries, document.listed("bestiary"), strict=True):
            add(bestiary, name.text, path)

    add_rules(len(rules) - 1, reference, "")
    return list(found.values())

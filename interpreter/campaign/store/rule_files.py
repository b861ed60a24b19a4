"""Works out where the rule files that a campaign carries belong, so that they can be written out again.

A campaign keeps their text and not their paths, so each path is read from the file that names it.
"""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...files.locations import ENDINGS, is_path
from ...files.yaml_reader import Reader
from ...ruleset.load.parts import path_of_part
from ...ruleset.model.records import Source


class RuleFile(NamedTuple):
    path: str
    """From the campaign's folder."""
    text: str


def own_rule_files(reference: str, sources: Sequence[Source]) -> list[RuleFile]:
    """Return the file that `reference` names and all that it names in turn, but for the bundled games."""
    rules = [source for source in sources if not source.is_bestiary]

    def with_all_that_it_names(source: Source, named: str, beside: str) -> Iterator[RuleFile]:
        path = os.path.normpath(os.path.join(os.path.dirname(beside), named.replace("\\", "/")))
        if not (is_path(named) and path.lower().endswith(ENDINGS)):
            return
        yield RuleFile(path, source.text)
        for part in source.parts:
            if part.named_as.lower().endswith(ENDINGS):
                yield RuleFile(path_of_part(path, part.named_as), part.text)
        if source.is_bestiary:
            return
        parents = [rules[place] for place in source.parents]
        bestiaries = [other for other in sources if other.is_bestiary and rules[other.named_by] is source]
        if parents or bestiaries:
            document = Reader().read(source.name, source.text)
            names = [*document.listed("extends"), *document.listed("bestiary")]
            for inner, name in zip([*parents, *bestiaries], names, strict=True):
                yield from with_all_that_it_names(inner, name.text, path)

    return list(dict.fromkeys(with_all_that_it_names(rules[-1], reference, "")))

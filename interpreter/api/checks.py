"""Checks any kind of file that users write."""

from ..messages import BadFile, Problem
from ..ruleset import loader


def problems_in(reference: str) -> list[Problem]:
    try:
        return loader.warnings_of(loader.load(reference, cached=True))
    except BadFile as error:
        return list(error.problems)

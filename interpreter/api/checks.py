"""Checks any kind of file that users write."""

from ..files.locations import is_path
from ..files.text import read_text
from ..files.yaml_reader import Reader
from ..messages import BadCall, BadFile, M, Position, Problem
from ..ruleset.load import loader
from ..ruleset.load.parts import game_that_has


def problems_in(reference: str) -> list[Problem]:
    """Return the errors and warnings of a ruleset, an encounter or a file of sheets. Its keys say which it is.

    Those of a part of a game are those of the whole game.
    """
    try:
        keys = set(Reader().read(reference, read_text(reference, reference)).mapping if is_path(reference) else ())
        if keys >= {"state", "log"}:
            return [
                Problem(Position(reference), M("this is an exported campaign"), M("`rules campaign import` checks it"))
            ]
        is_sheets = not keys.isdisjoint({"creatures", "locations"})
        if (is_sheets or keys & {"sides", "ruleset"}) and keys.isdisjoint({"extends", "actions"}):
            return _in_sheets(reference) if is_sheets or "side" in keys else _in_encounter(reference)
        if is_path(reference) and keys.isdisjoint({"name", "extends"}):
            reference = game_that_has(reference) or reference
        return loader.warnings_of(loader.load(reference, cached=True))
    except BadFile as error:
        return list(error.problems)


def _in_encounter(path: str) -> list[Problem]:
    from ..play.world import World
    from ..ruleset.load.encounters import read_encounter
    from ..simulation.setup import stage
    from .simulations import parties_of

    encounter = read_encounter(path, cached=True)
    try:
        stage(encounter, parties_of(encounter), World())
    except BadCall as error:
        return [Problem(Position(path), error.message, error.hint)]
    return encounter.warnings


def _in_sheets(path: str) -> list[Problem]:
    from ..ruleset.check.sheets import SheetReader, read_document
    from ..ruleset.load.encounters import named_ruleset

    root, problems = read_document(path, path, "sheets")
    ruleset = root.get("ruleset")
    if ruleset is None:
        return [
            *problems,
            root.problem(M("the fields were not checked"), M("add ruleset: to say which game they are for"), "warning"),
        ]
    reader = SheetReader(named_ruleset(ruleset, True), problems)
    reader.whole_file(root)
    return reader.finish()

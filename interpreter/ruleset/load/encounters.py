"""Reads an encounter: the game, the scene, and each side's creatures and tactics."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...files.locations import ENDINGS
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadFile, M, Problem, Text
from ..check.context import Context, text_of
from ..check.fights import check_tactic
from ..check.sheets import COUNT_FIELD, SheetReader, read_bestiary, read_document, read_sheets
from ..model.records import Blueprint, Ruleset, Tactic
from . import loader

ROUND_LIMIT = COUNT_FIELD._replace(name="round_limit", default=100, low=1, high=10_000)


class Force(NamedTuple):
    """One side of an encounter. `campaign` is the node that names a campaign file, if its creatures come from one."""

    name: str
    creatures: tuple[Blueprint, ...]
    conditions: tuple[str, ...]
    tactics: tuple[Tactic, ...]
    campaign: Yaml | None
    node: Yaml
    chosen: tuple[str, ...] = ()
    """The ids of a campaign's creatures, in place of its side of this name. One that is repeated is copied again."""


class Encounter(NamedTuple):
    """A fight to simulate. `left_out` has the words of its sheets that only the rival of a comparison knows."""

    name: Text
    ruleset: Ruleset
    scene: Mapping[str, Any]
    sides: tuple[Force, ...]
    round_limit: int
    warnings: list[Problem]
    left_out: set[str]


def beside(node: Yaml) -> str:
    """Return the path that a node gives, taken from the folder of the node's own file."""
    return os.path.normpath(os.path.join(os.path.dirname(node.file.name), node.text.replace("\\", "/")))


def named_ruleset(node: Yaml, cached: bool) -> Ruleset:
    """Load the ruleset that a node names. If it cannot be found or opened, that is reported at the node."""
    try:
        return loader.load(node.text, cached, beside=node.file.name)
    except BadCall as error:
        raise BadFile([node.problem(error.message, error.hint)]) from None
    except BadFile as error:
        raise blamed(error, node) from None


def blamed(error: BadFile, node: Yaml) -> BadFile:
    """Return an error moved to the node that names its file, if the fault is that the file cannot be opened."""
    first = error.problems[0]
    if first.position.excerpt or first.position.line > 1:
        return error
    return BadFile([node.problem(M("{name}: {problem}", name=node.text, problem=first.message), first.hint)])


def _sheets_document(node: Yaml) -> Yaml:
    if not node.text.lower().endswith(ENDINGS):
        raise BadFile([node.problem(M("only .yaml and .yml files can be named here"))])
    try:
        document, _ = read_document(beside(node), beside(node), "sheets")
    except BadFile as error:
        raise blamed(error, node) from None
    return document


def read_encounter(path: str, cached: bool = False, rival: Ruleset | None = None, swapped: bool = False) -> Encounter:
    """Return the encounter in a file, or raise BadFile with all its problems.

    `rival` is what its own rules are compared with. If `swapped`, it is read under the rival and not its own.
    """
    root, problems = read_document(path, path, "encounter")
    ruleset = named_ruleset(root.mapping["ruleset"], cached)
    if rival:
        ruleset = loader.on_the_edition_of(rival, ruleset, cached)
        rival = loader.on_the_edition_of(ruleset, rival, cached)
    if rival and swapped:
        ruleset, rival = rival, ruleset
    bestiaries = [_sheets_document(node) for node in root.listed("bestiary")]
    if bestiaries:
        ruleset = ruleset._replace(bestiary={**ruleset.bestiary, **read_bestiary(bestiaries, ruleset, problems)})
    reader = SheetReader(ruleset, problems, rival)
    reader.bestiary = {**(rival.bestiary if rival else {}), **ruleset.bestiary}
    context = reader.context
    if ruleset.fight is None or "out" not in ruleset.fight.questions:
        message = M("this game does not say how a fight goes")
        context.error(root.mapping["ruleset"], message, M("it needs fight:, with out:"))
    if len(root.under("sides")) < 2:
        context.error(root.mapping["sides"], M("a fight needs two sides"))
    usual_tactics = _tactics(context, root, tuple(ruleset.tactics.values()))
    sides = tuple(_read_side(reader, name, node, usual_tactics) for name, node in root.under("sides").items())
    given_limit = root.get("round_limit")
    round_limit = context.value(given_limit, ROUND_LIMIT) if given_limit else ROUND_LIMIT.default
    scene = reader.values("scene", root.under("scene"))
    title = text_of(root.get("name")) or {"en": os.path.basename(path)}
    return Encounter(title, ruleset, scene, sides, round_limit, reader.finish(), reader.left_out)


def _tactics(context: Context, holder: Yaml, otherwise: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
    """Return the tactics of an encounter or a side, or `otherwise` if it has no `tactics:`."""
    if not holder.get("tactics"):
        return otherwise
    checked = [check_tactic(context, name, node) for name, node in holder.under("tactics").items()]
    return tuple(tactic for tactic in checked if tactic)


def _read_side(reader: SheetReader, name: str, node: Yaml, usual_tactics: tuple[Tactic, ...]) -> Force:
    context = reader.context
    creatures = reader.creatures(node)
    if sheets := node.get("sheets"):
        creatures = (*_creatures_of_file(reader, sheets), *creatures)
    elif not creatures and not node.get("campaign"):
        context.error(node, M("this needs exactly one of: {keys}", keys=["creatures:", "sheets:", "campaign:"]))
    reader.names.update(creature.name for creature in creatures)
    conditions = reader.conditions(node.get("has"))
    return Force(name, creatures, conditions, _tactics(context, node, usual_tactics), node.get("campaign"), node)


def _creatures_of_file(reader: SheetReader, node: Yaml) -> tuple[Blueprint, ...]:
    """Return the creatures in the file of sheets that a node names, and add its problems to the reader's."""
    try:
        sheets = read_sheets(beside(node), beside(node), reader.ruleset, reader.rival)
    except BadFile as error:
        reader.context.problems += blamed(error, node).problems
        return ()
    reader.left_out |= sheets.left_out
    reader.context.problems += sheets.warnings
    return sheets.creatures

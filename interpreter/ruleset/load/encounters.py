"""Reads an encounter: the game, the scene, and each side's creatures and tactics."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...files.locations import ENDINGS
from ...files.yaml_tree import Yaml
from ...messages import BadCall, BadFile, M, Problem, Text
from ..check.context import text_of
from ..check.fights import check_tactic
from ..check.sheets import COUNT_FIELD, SheetReader, read_bestiary, read_document, read_sheets
from ..model.records import Blueprint, Ruleset, Tactic
from . import loader

ROUND_LIMIT = COUNT_FIELD._replace(name="round_limit", default=100, low=1, high=10_000)


class Force(NamedTuple):
    """One side. `campaign` is the node that names a campaign file, if its creatures come from one."""

    name: str
    creatures: tuple[Blueprint, ...]
    conditions: tuple[str, ...]
    tactics: tuple[Tactic, ...]
    campaign: Yaml | None
    node: Yaml
    chosen: tuple[str, ...] = ()
    """The ids of a campaign's creatures, in place of its side of this name. One that is repeated is copied again."""


class Encounter(NamedTuple):
    name: Text
    ruleset: Ruleset
    scene: Mapping[str, Any]
    sides: tuple[Force, ...]
    round_limit: int
    warnings: list[Problem]
    left_out: set[str]


def beside(node: Yaml) -> str:
    """The path that a node gives, taken from its own file."""
    return os.path.normpath(os.path.join(os.path.dirname(node.file.name), node.text.replace("\\", "/")))


def named_ruleset(node: Yaml, cached: bool) -> Ruleset:
    try:
        return loader.load(node.text, cached, beside=node.file.name)
    except BadCall as error:
        raise BadFile([node.problem(error.message, error.hint)]) from None
    except BadFile as error:
        raise blamed(error, node) from None


def blamed(error: BadFile, node: Yaml) -> BadFile:
    """A file that cannot be opened is a fault of the line that names it."""
    first = error.problems[0]
    if first.position.excerpt or first.position.line > 1:
        return error
    return BadFile([node.problem(M("{name}: {problem}", name=node.text, problem=first.message), first.hint)])


def _sheets_document(node: Yaml) -> Yaml:
    if not node.text.lower().endswith(ENDINGS):
        raise BadFile([node.problem(M("only .yaml and .yml files can be named here"))])
    try:
        return read_document(beside(node), beside(node), "sheets")[0]
    except BadFile as error:
        raise blamed(error, node) from None


def read_encounter(path: str, cached: bool = False, rival: Ruleset | None = None, swapped: bool = False) -> Encounter:
    """`rival` is what its own rules are compared with. If `swapped`, it is read under the rival and not its own."""
    root, problems = read_document(path, path, "encounter")
    ruleset = named_ruleset(root.mapping["ruleset"], cached)
    if rival and swapped:
        ruleset, rival = rival, ruleset
    if documents := [*map(_sheets_document, root.listed("bestiary"))]:
        ruleset = ruleset._replace(bestiary={**ruleset.bestiary, **read_bestiary(documents, ruleset, problems)})
    reader = SheetReader(ruleset, problems, rival)
    reader.bestiary = {**(rival.bestiary if rival else {}), **ruleset.bestiary}
    context = reader.context
    if ruleset.fight is None or "out" not in ruleset.fight.questions:
        context.error(
            root.mapping["ruleset"], M("this game does not say how a fight goes"), M("it needs fight:, with out:")
        )
    if len(root.under("sides")) < 2:
        context.error(root.mapping["sides"], M("a fight needs two sides"))

    def tactics(holder: Yaml, otherwise: tuple[Tactic, ...]) -> tuple[Tactic, ...]:
        checked = (check_tactic(context, name, node) for name, node in holder.under("tactics").items())
        return tuple(filter(None, checked)) if holder.get("tactics") else otherwise

    usual, sides = tactics(root, tuple(ruleset.tactics.values())), []
    for name, node in root.under("sides").items():
        creatures = reader.creatures(node)
        if sheets := node.get("sheets"):
            try:
                listed = read_sheets(beside(sheets), beside(sheets), ruleset, rival)
                reader.left_out |= listed.left_out
                creatures, problems[:] = (*listed.creatures, *creatures), problems + listed.warnings
            except BadFile as error:
                problems += blamed(error, sheets).problems
        elif not creatures and not node.get("campaign"):
            context.error(node, M("this needs exactly one of: {keys}", keys=["creatures:", "sheets:", "campaign:"]))
        reader.names.update(each.name for each in creatures)
        sides.append(
            Force(name, creatures, reader.conditions(node.get("has")), tactics(node, usual), node.get("campaign"), node)
        )
    limit = context.value(given, ROUND_LIMIT) if (given := root.get("round_limit")) else ROUND_LIMIT.default
    scene, title = (
        reader.values("scene", root.under("scene")),
        text_of(root.get("name")) or {"en": os.path.basename(path)},
    )
    return Encounter(title, ruleset, scene, tuple(sides), limit, reader.finish(), reader.left_out)

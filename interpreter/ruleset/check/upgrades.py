"""Checks what a game says about campaigns that were played on its earlier editions."""

from collections.abc import Collection, Iterable

from ...files.yaml_tree import Yaml
from ..model.records import Ruleset, Upgrade
from .context import Context


def check_upgrade(context: Context, ruleset: Ruleset, node: Yaml) -> Upgrade:
    """Return the `upgrade` section, checked against the finished sheets, which may have fields that nobody wrote."""
    formerly = {}
    for kind, old_keys in node.under("formerly").items():
        names = [*ruleset.sheets[kind].fields, *ruleset.conditions]
        formerly[kind] = {
            old: _names(context, [heir for heir in heirs.items if heir.text != "nothing"], names)
            for old, heirs in old_keys.mapping.items()
        }
    filled = {}
    for kind, listed in node.under("filled").items():
        copies = [name for name, field in ruleset.sheets[kind].fields.items() if field.source]
        filled[kind] = _names(context, listed.items, copies)
    return Upgrade(formerly, filled)


def _names(context: Context, nodes: Iterable[Yaml], names: Collection[str]) -> tuple[str, ...]:
    found = []
    for node in nodes:
        problems_before = len(context.problems)
        if name := context.choose(node, names):
            found.append(name)
        else:
            context.excuse(node, problems_before)
    return tuple(found)

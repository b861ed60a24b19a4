"""Checks a game's calendar."""

from ...expressions.types import INTEGER
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Calendar, Input, Month
from .context import Context
from .declarations import BUILT_IN_FIELDS


def check_calendar(context: Context, node: Yaml) -> Calendar | None:
    def number(given: Yaml, low: int, high: int) -> int:
        return int(
            context.value(given, Input(given.key.text, INTEGER, given.origin(""), default=low, low=low, high=high))
        )

    context.check_distinct(node.under("months"), "calendar.months")
    months = tuple(
        Month(name, number(month.get("days") or month, 1, 10_000), _scene_values(context, month))
        for name, month in node.under("months").items()
    )
    if (unit := context.find("time", "day") or context.find("time", "dia")) is None:
        if node.file.house or not context.has_house_rules:  # A house rule may have taken the game's own day away.
            context.error(
                node.key,
                M("a calendar needs a unit of time called day"),
                M("add one under time:, as in day: 14400 round"),
            )
        return None
    dawn = number(given, 0, 23) if (given := node.get("dawn")) else 6
    return Calendar(tuple(each.text for each in node.listed("week")), months, context.entry("time", unit) or 1, dawn)


def _scene_values(context: Context, month: Yaml) -> dict[str, object]:
    fields = {
        name: each for name, each in context.all("sheets.scene.fields").items() if name not in BUILT_IN_FIELDS["scene"]
    }
    before = len(context.problems)
    named = ((context.choose(node.key, fields, word=key), node) for key, node in month.mapping.items() if key != "days")
    values = {name: context.value(node, fields[name]) for name, node in named if name}
    if context.has_house_rules and not month.file.house and len(context.problems) > before:
        del context.problems[before:]  # The house rule has changed those fields, and may know of no calendar.
        return {}
    return values

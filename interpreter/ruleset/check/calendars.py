"""Checks a game's calendar."""

from ...expressions.types import INTEGER, Value
from ...files.yaml_tree import Yaml
from ...messages import M
from ..model.records import Calendar, Input, Leap, Month
from .context import Context
from .declarations import BUILT_IN_FIELDS

USUAL_DAWN = 6


def check_calendar(context: Context, node: Yaml) -> Calendar | None:
    """Return a game's calendar, or None if the game has no unit of time called day."""
    context.check_distinct(node.under("months"), "calendar.months")
    months = tuple(_month(context, name, month) for name, month in node.under("months").items())
    day = context.find("time", "day") or context.find("time", "dia")
    if day is None:
        if node.file.house or not context.has_house_rules:  # A house rule may have taken the game's own day away.
            hint = M("add one under time:, as in day: 14400 round")
            context.error(node.key, M("a calendar needs a unit of time called day"), hint)
        return None
    given_dawn = node.get("dawn")
    dawn = _whole_number(context, given_dawn, 0, 23) if given_dawn else USUAL_DAWN
    week = tuple(weekday.text for weekday in node.listed("week"))
    return Calendar(week, months, context.entry("time", day) or 1, dawn, _leap(context, node.get("leap"), months))


def _leap(context: Context, node: Yaml | None, months: tuple[Month, ...]) -> Leap | None:
    if node is None:
        return None
    month = context.choose(node.mapping["month"], [month.name for month in months])
    periods = [1]
    for key in ("every", "but_not", "yet"):
        if (given := node.get(key)) is None:
            break
        periods.append(_whole_number(context, given, 2, 10_000))
        if periods[-1] % periods[-2]:
            context.error(given, M("this must be a multiple of {number}", number=periods[-2]))
    return Leap(month, *periods[1:]) if month else None


def _whole_number(context: Context, node: Yaml, low: int, high: int) -> int:
    """Return a node's number, or `low` after reporting that it is no whole number within the bounds."""
    wanted = Input(node.key.text, INTEGER, node.origin(""), default=low, low=low, high=high)
    return int(context.value(node, wanted))


def _month(context: Context, name: str, node: Yaml) -> Month:
    days = _whole_number(context, node.get("days") or node, 1, 10_000)
    return Month(name, days, _scene_values(context, node))


def _scene_values(context: Context, month: Yaml) -> dict[str, Value]:
    """Return the scene's fields that a month sets when it begins, with their values."""
    scene_fields = context.all("sheets.scene.fields")
    fields = {name: field for name, field in scene_fields.items() if name not in BUILT_IN_FIELDS["scene"]}
    problems_before = len(context.problems)
    values = {}
    for key, node in month.mapping.items():
        if key == "days":
            continue
        if name := context.choose(node.key, fields, word=key):
            values[name] = context.value(node, fields[name])
    if context.has_house_rules and not month.file.house and len(context.problems) > problems_before:
        del context.problems[problems_before:]  # The house rule has changed those fields, and may know of no calendar.
        return {}
    return values

"""Dates. A world's `epoch` is the day on which its clock stood at 0, counted from the start of year 1."""

from typing import NamedTuple

from ..ruleset.model.records import Calendar, Month
from .world import World

MINUTES = 24 * 60


class Date(NamedTuple):
    year: int
    month: Month
    day: int
    weekday: str
    minute: int
    """Since midnight. The date changes at dawn."""


def date_of(calendar: Calendar | None, world: World) -> Date | None:
    if calendar is None or world.epoch is None:
        return None
    days, rounds = divmod(world.clock, calendar.day)
    years, day = divmod(number := world.epoch + days, sum(month.days for month in calendar.months))
    for month in calendar.months:
        if day < month.days:
            break
        day -= month.days
    weekday = calendar.week[number % len(calendar.week)] if calendar.week else ""
    return Date(years + 1, month, day + 1, weekday, (60 * calendar.dawn + rounds * MINUTES // calendar.day) % MINUTES)


def set_date(calendar: Calendar, world: World, year: int, month: Month, day: int) -> None:
    lengths = [each.days for each in calendar.months]
    number = (year - 1) * sum(lengths) + sum(lengths[: calendar.months.index(month)]) + day - 1
    world.epoch = number - world.clock // calendar.day
    begin_month(world, month)


def end_of_month(calendar: Calendar, world: World, date: Date) -> int:
    """As a reading of the clock."""
    return (world.clock // calendar.day + date.month.days - date.day + 1) * calendar.day


def begin_month(world: World, month: Month) -> None:
    for key, value in month.values.items():
        world.put(world.scene, key, value)

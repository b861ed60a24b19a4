"""Dates. A world's `epoch` is the day on which its clock stood at 0, counted from the start of year 1."""

from typing import NamedTuple

from ..ruleset.model.records import Calendar, Month
from .world import World

MINUTES = 24 * 60


class Date(NamedTuple):
    """A moment in a game's calendar. The year and the day count from 1."""

    year: int
    month: Month
    day: int
    weekday: str
    minute: int
    """The minutes since midnight. The date changes at dawn."""


def date_of(calendar: Calendar | None, world: World) -> Date | None:
    """Return the present date, or None if the game has no calendar or no date has been set."""
    if calendar is None or world.epoch is None:
        return None
    days, rounds = divmod(world.clock, calendar.day)
    number = world.epoch + days
    years, day = divmod(number, sum(month.days for month in calendar.months))
    for month in calendar.months:
        if day < month.days:
            break
        day -= month.days
    weekday = calendar.week[number % len(calendar.week)] if calendar.week else ""
    return Date(years + 1, month, day + 1, weekday, (60 * calendar.dawn + rounds * MINUTES // calendar.day) % MINUTES)


def set_date(calendar: Calendar, world: World, year: int, month: Month, day: int) -> None:
    """Make today a given date, without moving the clock."""
    lengths = [other.days for other in calendar.months]
    number = (year - 1) * sum(lengths) + sum(lengths[: calendar.months.index(month)]) + day - 1
    world.epoch = number - world.clock // calendar.day
    begin_month(world, month)


def end_of_month(calendar: Calendar, world: World, date: Date) -> int:
    """Return the reading of the clock at which the month of today's date ends."""
    return (world.clock // calendar.day + date.month.days - date.day + 1) * calendar.day


def begin_month(world: World, month: Month) -> None:
    """Give the scene the fields that a month sets."""
    for key, value in month.values.items():
        world.put(world.scene, key, value)

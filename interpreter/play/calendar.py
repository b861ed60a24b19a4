"""Dates. A world's `epoch` is the day on which its clock stood at 0, counted from the start of year 1."""

from bisect import bisect_right
from functools import partial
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
    year = bisect_right(range(number + 2), number, lo=1, key=partial(_days_before, calendar)) - 1
    day = number - _days_before(calendar, year)
    for month in months_of(calendar, year):
        if day < month.days:
            break
        day -= month.days
    weekday = calendar.week[number % len(calendar.week)] if calendar.week else ""
    return Date(year, month, day + 1, weekday, (60 * calendar.dawn + rounds * MINUTES // calendar.day) % MINUTES)


def _leap_days_before(calendar: Calendar, year: int) -> int:
    leap = calendar.leap
    if leap is None:
        return 0
    years = year - 1
    days = years // leap.every
    if leap.but_not:
        days -= years // leap.but_not
    if leap.yet:
        days += years // leap.yet
    return days


def _days_before(calendar: Calendar, year: int) -> int:
    return (year - 1) * sum(month.days for month in calendar.months) + _leap_days_before(calendar, year)


def months_of(calendar: Calendar, year: int) -> list[Month]:
    """Return the months as long as they are in a year."""
    is_leap = _leap_days_before(calendar, year + 1) > _leap_days_before(calendar, year)
    longer = calendar.leap.month if calendar.leap and is_leap else ""
    return [month._replace(days=month.days + (month.name == longer)) for month in calendar.months]


def _day_number(calendar: Calendar, year: int, month: Month, day: int) -> int:
    months = months_of(calendar, year)
    return _days_before(calendar, year) + sum(other.days for other in months[: months.index(month)]) + day - 1


def days_in_months(calendar: Calendar, date: Date, count: int) -> int:
    """Return the days until the same day so many months on, or until that month's last if it is shorter."""
    years, place = divmod(months_of(calendar, date.year).index(date.month) + count, len(calendar.months))
    month = months_of(calendar, date.year + years)[place]
    later = _day_number(calendar, date.year + years, month, min(date.day, month.days))
    return later - _day_number(calendar, date.year, date.month, date.day)


def set_date(calendar: Calendar, world: World, year: int, month: Month, day: int) -> None:
    """Make today a given date, without moving the clock. The month is one of `months_of` that year."""
    world.epoch = _day_number(calendar, year, month, day) - world.clock // calendar.day
    begin_month(world, month)


def end_of_month(calendar: Calendar, world: World, date: Date) -> int:
    """Return the reading of the clock at which the month of today's date ends."""
    return (world.clock // calendar.day + date.month.days - date.day + 1) * calendar.day


def begin_month(world: World, month: Month) -> None:
    """Give the scene the fields that a month sets."""
    for key, value in month.values.items():
        world.put(world.scene, key, value)

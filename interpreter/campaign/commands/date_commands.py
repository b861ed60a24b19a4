"""The referee's command for the calendar."""

from ...messages import BadCall, M, fold
from ...play.calendar import date_of, set_date
from ...ruleset.names.values import read_input
from .referee_commands import NUMBER, RefereeCommands

JOINING = {"of", "de", "do", "year", "ano"}


class DateCommands(RefereeCommands):
    def do_date(self, words: list[str]) -> None:
        if (calendar := self.ruleset.calendar) is None:
            raise BadCall(M("this game has no calendar"), M("a house rule can give it one, under calendar:"))
        now, months = date_of(calendar, self.world), {each.name: each for each in calendar.months}
        if now and not words:
            return
        words = " ".join(words).replace("/", " ").replace(",", " ").split()
        self._expect(len(words) > 1 and words[0].isdecimal())
        day, *rest = words
        year = self._up_to(10**6, "year", rest.pop()) if rest[1:] and rest[-1].isdecimal() else now.year if now else 1
        while rest[1:] and {fold(rest[0]), fold(rest[-1])} & JOINING and not self.glossary.find(" ".join(rest), months):
            rest.pop(0 if fold(rest[0]) in JOINING else -1)
        if (name := " ".join(rest)).isdecimal() and name not in months:
            name = [*months][self._up_to(len(months), "month", name) - 1]
        month = months[self._one_of(name, months)]
        set_date(calendar, self.world, year, month, self._up_to(month.days, "day", day))

    def _up_to(self, most: int, name: str, text: str) -> int:
        return int(read_input(text, NUMBER._replace(name=name, high=most), self.glossary))

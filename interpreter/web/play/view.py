"""All that the templates of one page read, each part worked out when it is first wanted."""

import secrets
import zlib
from collections.abc import Iterable
from functools import cached_property

from ...campaign.commands.mentions import row_text
from ...messages import Json, M, fold, say
from ...report.writer import capitalised
from ...ruleset.check.sheets import FOES, PARTY
from ...runtime.state import Thing
from ..server.address import Address
from ..server.controls import Alternative, named
from ..server.folder import ServedFolder
from ..server.served_game import Look
from ..server.wording import ScreenWriter, remedies, reworded
from .arrivals import ArrivalOffers, arrival_offers
from .board import Board
from .character_sheet import Specimen, specimens
from .log import LogView

STARTED = secrets.token_hex(4)


def stamp_of(look: Look) -> str:
    """Changes whenever the page should be drawn again."""
    troubles = zlib.crc32(say(look.troubles("en"), "en").encode(errors="replace"))
    return f"{STARTED}-{look.rules.version}-{look.revision}-{troubles}"


class PageView:
    def __init__(self, look: Look, address: Address, folder: ServedFolder, lang: str) -> None:
        self.look, self.address, self.folder, self.lang = look, address, folder, lang
        self.rules, self.ruleset, self.session = look.rules, look.rules.ruleset, look.session
        self.writer, self.book = ScreenWriter(look.rules.labelled, lang), look.rules.books[lang]
        self.stamp, self.thing = stamp_of(look), look.thing
        self.troubles = [(say(reworded(each), lang), remedies(each)) for each in look.troubles(lang)]

    @cached_property
    def board(self) -> Board:
        return Board(self.look.playing, self.writer)

    @cached_property
    def log(self) -> LogView:
        return LogView(self.look.playing, self.writer)

    @cached_property
    def who(self) -> Thing | None:
        """Whoever was chosen; failing that, the next to act."""
        return (self.thing(self.address.who) or self.board.offering.next_to_act()) if self.session else None

    @property
    def before(self) -> int | None:
        return int(self.address.before[:18]) if self.address.before.isdecimal() else None

    @cached_property
    def _last_rolls(self) -> tuple[list[Json], list[str]]:
        return self.log.last_rolls()

    @cached_property
    def arrivals(self) -> ArrivalOffers:
        rolls, met = self._last_rolls
        known = self.specimens("monster") if rolls else ()
        return arrival_offers(self.look.playing, rolls, met, known, self.lang)

    def rolled(self) -> list[str]:
        """Return the text of the row that the arrivals come from."""
        rolls, _ = self._last_rolls
        return [capitalised(row_text(roll, self.lang).strip()) for roll in rolls[-1:]]

    def specimens(self, sort: str) -> dict[str, Specimen]:
        return specimens(self.rules, self.folder.collections(), sort == "character")

    def sides(self, sort: str = "") -> tuple[list[Alternative], str]:
        """Those that someone could join, the usual two among them; and the one that a newcomer of a sort would."""
        sides, offering = self.board.world.all("side"), self.board.offering
        options = {fold(str(each)): named(each, self.writer) for each in sides}
        for name in (PARTY, FOES):
            if name not in options and not (name == PARTY and self._players):
                options[name] = Alternative(name, self.writer.name(name))
        foes = [
            each for each in sides if each not in self._players and offering.standing(each.values.get("members", ()))
        ]
        usual = self._players[:1] if sort == "character" else foes[-1:]
        return [*options.values()], f"#{usual[0].id}" if usual else options[
            PARTY if sort == "character" else FOES
        ].value

    @cached_property
    def _players(self) -> list[Thing]:
        """Where the game does not say, a side of foes is not taken for the players' just because it came first."""
        return [each for each in self.board.ours if fold(str(each)) != FOES]

    def holders(self, but: Thing) -> list[Alternative]:
        """Those of the same side come first."""
        side = but.values.get("side", but)
        things = (each for kind in ("creature", "side") for each in self.board.world.all(kind))
        able = [each for each in things if each is not but and self.board.carries(each)]
        return [
            named(each, self.writer)
            for each in sorted(able, key=lambda each: each.values.get("side", each) is not side)
        ]

    def alternatives(self, names: Iterable[str]) -> list[Alternative]:
        return [Alternative(*each) for each in self.writer.labelled(names)]

    def units(self, with_fights: bool = False) -> list[Alternative]:
        units = self.alternatives(sorted(self.ruleset.units, key=self.ruleset.units.__getitem__))
        say = self.writer.say
        fights = [Alternative("go", say(M("their own go"))), Alternative("fight", say(M("until the fight ends")))]
        return units + fights * bool(with_fights and self.ruleset.fight)

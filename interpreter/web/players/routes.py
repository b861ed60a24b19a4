"""The players' page, which only shows, and the referee's panel with the links to it."""

import threading
import time
import zlib
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, g, render_template, request
from markupsafe import Markup

from ...campaign.parties import Viewer
from ...campaign.views.player_view import ONLOOKER
from ...messages import M, say
from ...report.results.players import PlayerWriter
from ..play.view import PageView, stamp_of
from ..server.guards import PLAYERS, players_token
from ..server.served_game import Look, ServedGame
from ..server.wording import ScreenWriter

players = Blueprint("players", __name__, url_prefix=PLAYERS)
FRESH = 0.25
"""Seconds for which everyone is answered from one look at the campaign."""
MOST_ROLLS, MOST_PARTS_KEPT = 8, 200


class PlayersPageWriter(ScreenWriter, PlayerWriter):
    """Writes a player's view in the screen's words."""


class Showing:
    """The parts of the page, each drawn once for all who watch it. A part is a character's sheet, or else the table."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_look = 0.0
        self._stamp = ""
        self._parts: dict[tuple[str, str], str] = {}
        """By language and character."""

    def html(self, served: ServedGame, lang: str, character: str) -> str:
        wanted = [(lang, ""), (lang, character)] if character else [(lang, "")]
        with self._lock:
            if time.monotonic() > self._last_look + FRESH or any(part not in self._parts for part in wanted):
                self._bring_up_to_date(served, wanted)
            return "".join(self._parts[part] for part in wanted)

    def _bring_up_to_date(self, served: ServedGame, wanted: list[tuple[str, str]]) -> None:
        look = served.look()
        stamp = served.target + stamp_of(look)
        if stamp != self._stamp or len(self._parts) > MOST_PARTS_KEPT:
            self._stamp, self._parts = stamp, {}
        self._last_look = time.monotonic()
        for lang, character in wanted:
            if (lang, character) not in self._parts:
                self._parts[lang, character] = _sheet(look, lang, character) if character else _table(look, lang)


def _table(look: Look, lang: str) -> str:
    if look.campaign is None:
        return render_template("players/table.html", table=None)
    view = look.campaign.for_player(ONLOOKER)
    rolls = (roll for entry in view.entries() for roll in reversed(entry["rolls"]))
    writer = PlayersPageWriter(look.rules.labelled, lang)
    return render_template("players/table.html", table=view.table(), rolls=[*islice(rolls, MOST_ROLLS)], writer=writer)


def _sheet(look: Look, lang: str, character: str) -> str:
    sheet = look.campaign.for_player(Viewer(character)).own_sheet() if look.campaign else None
    return render_template("players/sheet.html", sheet=sheet, writer=PlayersPageWriter(look.rules.labelled, lang))


def _shown() -> tuple[str, str]:
    """Return what this request may see, and a mark that changes only when that does, and so tells of no secret."""
    html = current_app.config["SHOWING"].html(g.folder.at_the_table, g.lang, request.args.get("who", "")[:40])
    return html, f"{zlib.crc32(html.encode(errors='replace')):x}"


@players.get("", strict_slashes=False)
def page() -> str:
    html, mark = _shown()
    query = urlencode({key: request.args[key] for key in ("who", "token", "lang") if key in request.args})
    return render_template("players/page.html", html=Markup(html), mark=mark, query=query)


@players.get("/table")
def table() -> Any:
    html, mark = _shown()
    return ("", 204) if request.args.get("seen") == mark else {"html": html, "mark": mark}


@players.get("/<any('screen.css', 'players.css', 'players.js', 'icon.svg'):name>")
def file(name: str) -> Response:
    return current_app.send_static_file(name)


def players_link(token: str | None, campaign: str = "", who: str = "") -> str:
    """Return the link for the player of a character, or with none for everyone."""
    query = {"who": who} if who else {}
    if token:
        query["token"] = players_token(token, campaign, who)
    return f"{PLAYERS}?{urlencode(query)}" if query else PLAYERS


class PlayersLink(NamedTuple):
    """A link to the players' page. It has a QR code if other devices can open it."""

    name: str
    link: str
    code: str


def players_panel(view: PageView, _: str) -> dict[str, Any]:
    import segno

    token = current_app.config["TOKEN"]
    address = current_app.config["ADDRESS"] or request.host_url.rstrip("/")
    names = {"": say(M("Everyone"), view.lang)}
    names |= {character["id"]: view.writer.called(character) for character in view.look.playing.characters()}
    links = []
    for who, name in names.items():
        link = players_link(token, g.served.target, who)
        code = segno.make(address + link).svg_inline(light="#fff", omitsize=True, svgclass="code") if token else ""
        links.append(PlayersLink(name, link, Markup(code)))
    return {"codes": links, "address_of_server": address, "is_open": bool(token)}

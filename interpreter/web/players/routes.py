"""The players' page, which only shows, and the referee's panel with the links to it."""

import threading
import time
import zlib
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, g, render_template, request
from markupsafe import Markup

from ...messages import M, say
from ..play.view import PageView, stamp_of
from ..server.guards import PLAYERS, players_token
from ..server.served_game import ServedGame
from ..server.wording import ScreenWriter
from .player_view import PlayerView

players = Blueprint("players", __name__, url_prefix=PLAYERS)
FRESH = 0.25
"""Seconds for which everyone is answered from one look at the campaign."""


class Showing:
    """The parts of the page, each drawn once for all who watch it."""

    def __init__(self) -> None:
        self._lock, self._looked, self._stamp = threading.Lock(), 0.0, ""
        self._parts: dict[tuple[str, str], str] = {}

    def html(self, served: ServedGame, lang: str, who: str) -> str:
        wanted = [*dict.fromkeys([(lang, ""), (lang, who)])]
        with self._lock:
            if time.monotonic() > self._looked + FRESH or not self._parts.keys() >= {*wanted}:
                self._look(served, wanted)
            return "".join(self._parts.get(each, "") for each in wanted)

    def _look(self, served: ServedGame, wanted: list[tuple[str, str]]) -> None:
        with served.looking() as look:
            if (stamp := served.target + stamp_of(look)) != self._stamp or len(self._parts) > 200:
                self._stamp, self._parts = stamp, {}
            self._looked = time.monotonic()
            for lang, who in (each for each in wanted if each not in self._parts):
                table = look.session and PlayerView(look.session, ScreenWriter(look.rules.labelled, lang))
                if who:
                    self._parts[lang, who] = render_template("players/sheet.html", sheet=table and table.sheet(who))
                else:
                    self._parts[lang, who] = render_template("players/table.html", table=table)


def _shown() -> tuple[str, str]:
    """With a mark that changes only when it does, so that nothing tells of what is done in secret."""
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
    query = {"who": who, "token": token and players_token(token, campaign, who)}
    return PLAYERS + ("?" + urlencode({key: each for key, each in query.items() if each}) if who or token else "")


def players_panel(view: PageView, _: str) -> dict[str, Any]:
    import segno

    token, address = current_app.config["TOKEN"], current_app.config["ADDRESS"] or request.host_url.rstrip("/")
    characters = PlayerView(view.look.playing, view.writer).characters()
    named = [(say(M("Everyone"), view.lang), ""), *((view.writer.called(each), each.id) for each in characters)]
    links = [(name, players_link(token, g.served.target, who)) for name, who in named]
    codes = [
        Markup(segno.make(address + link).svg_inline(light="#fff", omitsize=True, svgclass="code")) if token else ""
        for _, link in links
    ]
    return {
        "codes": [(*each, code) for each, code in zip(links, codes, strict=True)],
        "address_of_server": address,
        "is_open": bool(token),
    }

"""Puts the application together, and turns every failure into a message."""

import mimetypes
import os
from typing import Any

from flask import Flask, Response, g, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from ..api.campaigns import Stale
from ..campaign.store.database import Damaged
from ..files.text import MOST_BYTES
from ..messages import LANGUAGES, Error, M, Refused, language, say
from ..report.writer import capitalised
from .campaign_file import campaign_file_routes, served_file
from .editor.house_file import house_rule_made_for
from .editor.routes import editing
from .home import home
from .json_routes import api
from .pages import pages
from .play.deadly import deadly
from .play.form_routes import form_routes
from .play.previews import previews
from .players.routes import Showing, players
from .server.address import Address
from .server.controls import Alternative, Control
from .server.folder import ServedFolder
from .server.guards import Forbidden, guard, is_for_players
from .server.served_game import ServedGame
from .server.solving import Busy
from .server.submission import Faults
from .server.wording import explained

MOST_BYTES_FROM_A_PROGRAM = 64_000
MOST_BYTES_FROM_THE_PAGE = 2 * MOST_BYTES
"""Room for a pasted table as large as any file, once JSON has escaped it."""
KINDS_OF_FILE = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows' registry may say otherwise, and the browser would then refuse them."""
DAMAGED = "damaged"
"""The stamp of a campaign that does not open, so that its page gives way to the one that mends it."""
STATUSES = {Forbidden: 403, Stale: 409, Refused: 422, Busy: 429}


def create_app(
    served: ServedGame,
    lang: str = "en",
    host: str = "127.0.0.1",
    token: str | None = None,
    at_home: bool = False,
    address: str = "",
) -> Flask:
    """`served` is what a request that names nothing is about, though `at_home` the page is then the home page.

    `address` is where other devices find the server.
    """
    for ending, kind in KINDS_OF_FILE.items():
        mimetypes.add_type(kind, ending)
    app, folder = Flask(__name__), ServedFolder(served)
    app.config |= {"FOLDER": folder, "TOKEN": token, "ADDRESS": address, "SHOWING": Showing()}
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals |= {"Control": Control, "Alternative": Alternative, "explained": explained}
    app.jinja_env.globals["M"] = lambda template, **values: say(M(template, **values), g.lang)
    app.jinja_env.globals["say"] = lambda wording: say(wording, g.lang)
    app.jinja_env.globals["MOST_BYTES"] = MOST_BYTES_FROM_THE_PAGE
    app.jinja_env.filters["cap"] = capitalised

    @app.before_request
    def choose_language() -> None:
        of_the_browser = () if request.path.startswith("/api/") else map(language, request.accept_languages.values())
        wishes = request.args.get("lang"), request.cookies.get("arbitro_lang"), *of_the_browser, lang
        g.lang = next(each for each in wishes if each in LANGUAGES)

    @app.before_request
    def limit_size() -> None:
        is_from_the_page = request.path.startswith("/part/")
        request.max_content_length = MOST_BYTES_FROM_THE_PAGE if is_from_the_page else MOST_BYTES_FROM_A_PROGRAM

    guard(app, host, token, lambda: folder.at_the_table.target)

    @app.before_request
    def choose_game() -> None:
        g.folder = folder
        if is_for_players():
            return
        address = Address.read(request.args)
        g.is_home = address.show == "home" or (at_home and not address.open)
        g.address = Address(show="home") if g.is_home else address._replace(open=address.open or served.target)
        g.served = folder.open(g.address.open or served.target)
        if not g.is_home and not request.path.startswith("/api/") and (house := house_rule_made_for(g.served, folder)):
            g.address, g.served = g.address._replace(open=house), folder.open(house)
        if g.served.is_campaign and not g.is_home and request.path in ("/", "/part/send"):
            folder.at_the_table = g.served

    for routes in (api, campaign_file_routes, deadly, editing, home, pages, players, previews, form_routes):
        app.register_blueprint(routes)
    app.register_error_handler(Error, _failed)
    app.register_error_handler(Faults, lambda faults: {"problems": faults.problems})
    app.register_error_handler(
        RecursionError, lambda _: _failed(Error(M("this is too large or too deeply nested to work out")))
    )
    app.register_error_handler(HTTPException, _misdirected)
    return app


def _failed(error: Error, status: int | None = None) -> tuple[Response | str, int]:
    text, status = error.text(g.lang), status or STATUSES.get(type(error), 400)
    if is_for_players():
        text = text if isinstance(error, Forbidden) else say(M("There is nothing to show just now."), g.lang)
        return Response(capitalised(text), mimetype="text/plain"), status
    if not request.path.startswith("/api/"):
        text = explained(error, g.lang)
        if isinstance(error, Damaged) and request.path == "/part/stamp":
            return jsonify(stamp=DAMAGED), 200
        if isinstance(error, Damaged) and request.method == "GET" and "served" in g:
            file = served_file()
            return render_template(
                "damaged.html", text=text, stamp=DAMAGED, file=file, is_there=os.path.exists(file.path)
            ), status
        if request.method == "GET" and request.path != "/part/stamp":
            return render_template("failure.html", text=text), status
    body: dict[str, Any] = {"error": text, "input": getattr(error, "input", None)}
    return jsonify(body | ({"outcome": "refused", "reason": text} if isinstance(error, Refused) else {})), status


def _misdirected(error: HTTPException) -> tuple[Response | str, int]:
    messages = {
        404: M("there is no such page"),
        405: M("this address does not take that method"),
        413: M("this passes the limit of {most} bytes", most=request.max_content_length),
        500: M("arbitro has a fault here; the terminal has the details"),
    }
    return _failed(Error(messages.get(error.code or 0, M("the request should be a JSON object"))), error.code)

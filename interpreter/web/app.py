"""Puts the application together, and turns every failure into a message."""

from typing import Any

from flask import Flask, Response, g, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from ..api.campaigns import Stale
from ..messages import LANGUAGES, Error, M, Refused, say
from .guards import Forbidden, guard
from .pages import pages
from .routes import Busy, api
from .served_game import ServedGame

MOST_BYTES = 64_000
STATUSES = {Forbidden: 403, Stale: 409, Refused: 422, Busy: 429}


def create_app(served: ServedGame, lang: str = "en", host: str = "127.0.0.1", token: str | None = None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["M"] = lambda template, **values: say(M(template, **values), g.lang)

    @app.before_request
    def prepare() -> None:
        wishes = request.args.get("lang"), request.cookies.get("arbitro_lang"), lang
        g.served, g.lang = served, next(each for each in wishes if each in LANGUAGES)

    guard(app, host, token)
    app.register_blueprint(api)
    app.register_blueprint(pages)
    app.register_error_handler(Error, _failed)
    app.register_error_handler(
        RecursionError, lambda _: _failed(Error(M("this is too large or too deeply nested to work out")))
    )
    app.register_error_handler(HTTPException, _misdirected)
    return app


def _failed(error: Error, status: int | None = None) -> tuple[Response | str, int]:
    text, status = error.text(g.lang), status or STATUSES.get(type(error), 400)
    if not request.path.startswith("/api/"):
        return render_template("failure.html", text=text), status
    body: dict[str, Any] = {"error": text, "input": getattr(error, "input", None)}
    return jsonify(body | ({"outcome": "refused", "reason": text} if isinstance(error, Refused) else {})), status


def _misdirected(error: HTTPException) -> tuple[Response | str, int]:
    messages = {
        404: M("there is no such page"),
        405: M("this address does not take that method"),
        413: M("this passes the limit of {most} bytes", most=MOST_BYTES),
        500: M("arbitro has a fault here; the terminal has the details"),
    }
    return _failed(Error(messages.get(error.code or 0, M("the request should be a JSON object"))), error.code)

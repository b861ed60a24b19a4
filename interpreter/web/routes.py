"""The JSON routes. The page uses these and no others to roll, to ask for odds and to play."""

import threading
from contextlib import suppress
from typing import Any

from flask import Blueprint, g, render_template, request

from ..api.chances import Odds, inputs_of, odds_in_play, writer_for
from ..api.expressions import odds as expression_odds
from ..api.expressions import roll as roll_expression
from ..api.games import Game
from ..campaign.lines import read_line, split
from ..expressions.limits import DEFAULT_LIMITS
from ..files.locations import is_path
from ..messages import BadCall, Error, Json, M, say
from ..ruleset.arguments import find_inputs
from ..ruleset.values import plain
from ..runtime.run import read_faces
from .served_game import Look

api = Blueprint("api", __name__, url_prefix="/api")
ODDS_LIMITS = DEFAULT_LIMITS._replace(work=1_000_000)
"""About a second. With only two at a time, the other threads stay free for play."""
_solving = threading.BoundedSemaphore(2)


class Busy(Error):
    pass


def _field(name: str, *kinds: type, default: Any = None) -> Any:
    body = request.get_json()
    if not isinstance(body, dict):
        raise BadCall(M("the request should be a JSON object"))
    value = body.get(name, default)
    if type(value) not in kinds:
        raise BadCall(M('"{name}" is missing, or of the wrong type', name=name), input=name)
    return value


def _rolling() -> dict[str, Any]:
    dice = _field("dice", str, list, type(None))
    return {"dice": read_faces(dice) if isinstance(dice, str) else dice, "seed": _field("seed", int, type(None))}


def _told(data: Json, text: str) -> Json:
    return data | {"text": text, "html": render_template("told.html", text=text)}


@api.get("/state")
def state() -> Json:
    look = g.served.look()
    return {"rules": look.rules.version, "revision": look.revision, "problems": look.troubles(g.lang)}


@api.get("/actions")
def actions() -> Json:
    rules = g.served.look().rules
    described = {}
    for action in map(rules.ruleset.action, rules.game.actions):
        inputs = {
            each.name: {
                "type": each.type.kind,
                "choices": each.type.members,
                "required": each.required,
                "default": plain(each.default),
            }
            for each in action.inputs
        }
        about = say(action.about or "", g.lang)
        described[action.name] = {
            "about": about,
            "roles": action.roles,
            "inputs": inputs,
            "outcomes": action.outcome_names,
        }
    return {"name": say(rules.ruleset.name, g.lang), "actions": described}


@api.post("/eval")
def evaluate() -> Json:
    game = g.served.look().rules.game
    result = game.eval(
        _field("action", str),
        _field("inputs", dict, default={}),
        force=_field("force", bool, default=False),
        **_rolling(),
    )
    return _told(result.json(), result.text(g.lang, _field("explain", bool, default=False)))


@api.post("/roll")
def roll() -> Json:
    result = roll_expression(_field("expression", str), **_rolling())
    return _told(result.json(), result.text(g.lang))


@api.post("/odds")
def odds() -> Json:
    if not _solving.acquire(blocking=False):
        raise Busy(M("other odds are being worked out"), M("try again in a moment"))
    try:
        found, base = _odds(g.served.look())
    finally:
        _solving.release()
    writer = writer_for(found, g.lang)
    html = render_template("odds.html", odds=found, base=base, writer=writer)
    return found.json() | {"base": base and base.json(), "text": found.text(g.lang), "html": html}


def _odds(look: Look) -> tuple[Odds, Odds | None]:
    """Under a house rule, also those of the base game, if it has the action and allows it."""
    rules, base = look.rules, None
    if expression := _field("expression", str, default=""):
        return expression_odds(expression, limits=ODDS_LIMITS), None
    if look.session and _field("command", str, list, default=""):
        found = odds_in_play(look.session, words := _words(), ODDS_LIMITS)
        with suppress(Error):
            base = odds_in_play(look.session, words, ODDS_LIMITS, rules.base.ruleset) if rules.is_house_rule else None
        return found, base
    name, inputs, force = (
        _field("action", str),
        _field("inputs", dict, default={}),
        _field("force", bool, default=False),
    )
    found = rules.game.odds(name, inputs, force=force, limits=ODDS_LIMITS)
    if rules.is_house_rule:
        game = rules.calls
        given = dict(
            zip(
                [each.name for each in find_inputs(game.glossary, game.find_action(name, inputs), inputs)],
                inputs.values(),
                strict=True,
            )
        )
        with suppress(Error):
            base = Game(rules.base).odds(
                name, inputs_of(rules.base.find_action(name, given), given), force=force, limits=ODDS_LIMITS
            )
    return found, base


def _words() -> list[str]:
    command = _field("command", str, list)
    if isinstance(command, list) and not all(isinstance(word, str) for word in command):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="command"), input="command")
    return split(command) if isinstance(command, str) else command


def _campaign() -> Any:
    if g.served.campaign is None:
        raise BadCall(
            M("no campaign is being served"), M("write rules {command} {usage}", command="serve", usage=M("CAMPAIGN"))
        )
    return g.served.campaign


@api.get("/status")
def status() -> Json:
    return dict(_campaign().run("status").json(g.lang))


@api.post("/command")
def command() -> Json:
    campaign, words, look = _campaign(), _words(), g.served.look()
    name, rest = look.session.parse(words)
    if name in ("load", "ruleset"):
        named = read_line(rest).words
        path = " ".join(named[:1] if name == "load" else named)
        if path and (name == "load" or is_path(path)) and not g.served.may_read(path):
            raise BadCall(M("from the browser, only YAML files in the campaign's folder or the server's can be read"))
    if name == "odds":
        found = odds_in_play(look.session, rest, ODDS_LIMITS)
        return _told({"command": "odds", "odds": found.json(), "revision": look.revision}, found.text(g.lang))
    reply = campaign.run(_field("command", str, list), revision=_field("revision", int))
    return _told(reply.json(g.lang), reply.text(g.lang))

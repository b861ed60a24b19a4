"""The JSON routes, for other programs."""

from typing import Any

from flask import Blueprint, g, render_template

from ..api.chances import writer_for
from ..api.expressions import roll as roll_expression
from ..campaign.prompt.lines import split
from ..messages import BadCall, Json, M, say
from ..ruleset.names.values import plain
from ..runtime.run import read_faces
from .server.request_body import body_field
from .server.served_game import no_campaign
from .server.solving import solved

api = Blueprint("api", __name__, url_prefix="/api")


def _rolling() -> dict[str, Any]:
    dice = body_field("dice", str, list, type(None))
    return {"dice": read_faces(dice) if isinstance(dice, str) else dice, "seed": body_field("seed", int, type(None))}


def _told(data: Json, text: str) -> Json:
    return data | {"text": text, "html": render_template("told.html", text=text)}


@api.get("/state")
def state() -> Json:
    look = g.served.look()
    return {
        "rules": look.rules.version,
        "revision": look.revision,
        "problems": [say(each, g.lang) for each in look.troubles(g.lang)],
    }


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
        body_field("action", str),
        body_field("inputs", dict, default={}),
        force=body_field("force", bool, default=False),
        **_rolling(),
    )
    return _told(result.json(), result.text(g.lang, body_field("explain", bool, default=False)))


@api.post("/roll")
def roll() -> Json:
    result = roll_expression(body_field("expression", str), **_rolling())
    return _told(result.json(), result.text(g.lang))


@api.post("/odds")
def odds() -> Json:
    look = g.served.look()
    if expression := body_field("expression", str, default=""):
        found, base = solved(look, expression=expression)
    elif look.session and body_field("command", str, list, default=""):
        found, base = solved(look, words=_words())
    else:
        inputs, force = body_field("inputs", dict, default={}), body_field("force", bool, default=False)
        found, base = solved(look, action=body_field("action", str), inputs=inputs, force=force)
    html = render_template("odds.html", odds=found, base=base, writer=writer_for(found, g.lang))
    return found.json() | {"base": base and base.json(), "text": found.text(g.lang), "html": html}


def _words() -> list[str]:
    command = body_field("command", str, list)
    if isinstance(command, list) and not all(isinstance(word, str) for word in command):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="command"), input="command")
    return split(command) if isinstance(command, str) else command


def _campaign() -> Any:
    if g.served.campaign is None:
        raise no_campaign()
    return g.served.campaign


@api.get("/status")
def status() -> Json:
    return dict(_campaign().run("status").json(g.lang))


@api.post("/command")
def command() -> Json:
    campaign, words, look = _campaign(), _words(), g.served.look()
    name, rest = look.session.parse(words)
    g.folder.check_named(look.session, words)
    if name == "odds":
        found, _ = solved(look, words=rest or [""])
        return _told({"command": "odds", "odds": found.json(), "revision": look.revision}, found.text(g.lang))
    reply = campaign.run(body_field("command", str, list), revision=body_field("revision", int))
    return _told(reply.json(g.lang), reply.text(g.lang))

"""The JSON routes, for other programs."""

from typing import Any

from flask import Blueprint, g, render_template

from ..api.chances import writer_for
from ..api.expressions import roll as roll_expression
from ..campaign.prompt.lines import split
from ..campaign.prompt.questions import AskOdds
from ..campaign.verbs import verbs_starting
from ..messages import BadCall, Json, M, say
from ..ruleset.model.records import Action
from ..ruleset.names.values import plain
from ..runtime.run import read_faces
from .server.request_body import body_field
from .server.solving import solve_expression, solve_in_play, solve_on_numbers

api = Blueprint("api", __name__, url_prefix="/api")


def _dice_and_seed() -> dict[str, Any]:
    dice = body_field("dice", str, list, type(None))
    return {"dice": read_faces(dice) if isinstance(dice, str) else dice, "seed": body_field("seed", int, type(None))}


def _with_text(data: Json, text: str) -> Json:
    return data | {"text": text, "html": render_template("told.html", text=text)}


@api.get("/state")
def state() -> Json:
    look = g.served.look()
    problems = [say(trouble, g.lang) for trouble in look.troubles(g.lang)]
    return {"rules": look.rules.version, "revision": look.revision, "problems": problems}


@api.get("/actions")
def actions() -> Json:
    rules = g.served.look().rules
    described = {name: _described(rules.ruleset.action(name)) for name in rules.game.actions}
    return {"name": say(rules.ruleset.name, g.lang), "actions": described}


def _described(action: Action) -> Json:
    inputs = {
        input_.name: {
            "type": input_.type.kind,
            "choices": input_.type.members,
            "required": input_.required,
            "default": plain(input_.default),
        }
        for input_ in action.inputs
    }
    about = say(action.about or "", g.lang)
    return {"about": about, "roles": action.roles, "inputs": inputs, "outcomes": action.outcome_names}


@api.post("/eval")
def evaluate() -> Json:
    game = g.served.look().rules.game
    result = game.eval(
        body_field("action", str),
        body_field("inputs", dict, default={}),
        force=body_field("force", bool, default=False),
        **_dice_and_seed(),
    )
    return _with_text(result.json(), result.text(g.lang, body_field("explain", bool, default=False)))


@api.post("/roll")
def roll() -> Json:
    result = roll_expression(body_field("expression", str), **_dice_and_seed())
    return _with_text(result.json(), result.text(g.lang))


@api.post("/odds")
def odds() -> Json:
    look = g.served.look()
    if expression := body_field("expression", str, default=""):
        found, base = solve_expression(expression)
    elif look.campaign and body_field("command", str, list, default=""):
        question = look.campaign.read(["odds", *_words()], g.folder.check_readable).what
        found, base = solve_in_play(look, question)
    else:
        inputs, force = body_field("inputs", dict, default={}), body_field("force", bool, default=False)
        found, base = solve_on_numbers(look.rules, body_field("action", str), inputs, force)
    html = render_template("odds.html", odds=found, base=base, writer=writer_for(found, g.lang))
    return found.json() | {"base": base.json() if base else None, "text": found.text(g.lang), "html": html}


def _words() -> list[str]:
    command = body_field("command", str, list)
    if isinstance(command, list) and not all(isinstance(word, str) for word in command):
        raise BadCall(M('"{name}" is missing, or of the wrong type', name="command"), input="command")
    return split(command) if isinstance(command, str) else command


@api.get("/status")
def status() -> Json:
    return dict(g.served.gateway.run("status").json(g.lang))


@api.post("/command")
def command() -> Json:
    """Run a line of the referee's, or of a `player`."""
    gateway, words = g.served.gateway, _words()
    player = body_field("player", str, type(None))
    if player is None and words and "odds" in verbs_starting(words[0]):  # Here they have a smaller budget.
        look = g.served.look()
        question = look.playing.read(words, g.folder.check_readable).what
        if isinstance(question, AskOdds):
            found = solve_in_play(look, question).odds
            return _with_text({"command": "odds", "odds": found.json(), "revision": look.revision}, found.text(g.lang))
    revision = body_field("revision", int) if player is None else body_field("revision", int, type(None))
    reply = gateway.run(body_field("command", str, list), revision, player, g.folder.check_readable)
    return _with_text(reply.json(g.lang), reply.text(g.lang))

"""What a form would come to, shown below it while it is filled in."""

from flask import Blueprint, g, render_template

from ...api.chances import writer_for
from ...campaign.commands.definitions import RollDice, TakeAction
from ...campaign.prompt.questions import AskOdds
from ...campaign.views.dry_run import preview_of
from ...messages import Error, Json
from ..server.request_body import body_field
from ..server.served_game import Look
from ..server.solving import Busy, Solved, solve_expression, solve_in_play, solve_on_numbers
from ..server.submission import Faults, submitted
from ..server.wording import explained
from .form_commands import command_of
from .form_routes import attempt_of
from .log import story_of
from .sent_form import SentForm, no_such_form

previews = Blueprint("previews", __name__, url_prefix="/part")


@previews.post("/preview")
def preview() -> Json:
    """Return the odds of an action or of bare dice; or, where no die is rolled, what will come of it."""
    look = g.served.look()
    sent = submitted(look)
    form = SentForm(look, g.folder, sent, body_field("about", str, default=""))
    try:
        command = command_of(body_field("form", str), form, force=False)
        if not isinstance(command, TakeAction | RollDice):
            raise no_such_form()
        tried = preview_of(attempt_of(look, command))
    except Faults as faults:  # What is still blank is no fault yet.
        return {"html": "", "problems": {name: text for name, text in faults.problems.items() if sent.fields.get(name)}}
    except Error as error:
        return {"html": render_template("preview.html", problem=explained(error, g.lang))}
    if tried.result:
        return {"html": render_template("preview.html", story=story_of(tried.result, sent.writer))}
    told = list(dict.fromkeys(sent.writer.say(saying) for saying in tried.told))
    try:
        odds, base = _solved(look, command)
    except Busy:
        raise
    except Error as error:
        return {"html": render_template("preview.html", told=told, remark=explained(error, g.lang))}
    writer = writer_for(odds, g.lang)
    writer.glossary = sent.writer.glossary
    return {"html": render_template("preview.html", told=told, odds=odds, base=base, writer=writer)}


def _solved(look: Look, command: TakeAction | RollDice) -> Solved:
    if isinstance(command, RollDice):
        return solve_expression(command.expression)
    if look.campaign:
        return solve_in_play(look, AskOdds(command))
    return solve_on_numbers(look.rules, command.action, command.inputs)

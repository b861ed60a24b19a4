"""What a form would come to, shown below it while it is filled in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from flask import Blueprint, g, render_template

from ...api.chances import writer_for
from ...messages import BadCall, Error, Json, M, Text
from ...ruleset.names.arguments import repeats
from ..server.solving import Busy, solved
from ..server.submission import Faults
from ..server.wording import explained
from .dry_run import dry_run, up_to_the_dice
from .form_routes import Dispatch
from .log import story_of

previews = Blueprint("previews", __name__, url_prefix="/part")


@previews.post("/preview")
def preview() -> Json:
    """Of an action or of bare dice: the odds; or, where no die is rolled, what will come of it."""
    with g.served.looking() as look:
        order = Dispatch(look)
        try:
            if order.form not in ("action", "roll") or not (performance := order.performance()):
                raise BadCall(M("there is no such page"))
            tried = up_to_the_dice(performance)
            if tried.error:
                raise tried.error
            asked = _question(order)
            told = [*dict.fromkeys(map(order.writer.say, _said_before_the_dice(dry_run(performance).run.trace)))]
        except Faults as faults:
            typed = {name: text for name, text in faults.problems.items() if order.sent.fields.get(name)}
            return {"html": "", "problems": typed}
        except Error as error:
            with suppress(Faults):
                order.sent.blame(error)
            return {"html": render_template("preview.html", problem=explained(error, g.lang))}
    if tried.reply:
        return {"html": render_template("preview.html", story=story_of(tried.reply, order.writer))}
    try:
        odds, base = solved(look, **asked)
    except Busy:
        raise
    except Error as error:
        return {"html": render_template("preview.html", told=told, remark=explained(error, g.lang))}
    writer = writer_for(odds, g.lang)
    writer.glossary = order.writer.glossary
    return {"html": render_template("preview.html", told=told, odds=odds, base=base, writer=writer)}


def _said_before_the_dice(trace: Sequence[Any]) -> Iterator[Text]:
    for entry in trace:
        if entry["kind"] in ("moment", "note"):
            yield entry["say"]
        elif entry["kind"] == "call":
            yield from _said_before_the_dice(entry["trace"]) if entry.get("of") == "action" else ()
            return
        elif any(isinstance(part, dict) for part in entry.get("roll", ())):
            return


def _question(order: Dispatch) -> dict[str, Any]:
    if order.form == "roll":
        return {"expression": repeats(order.sent.fields["roll"])[1]}
    if order.look.session:
        return {"words": order.look.playing.parse(order.words)[1]}
    return {"action": order.about, "inputs": order.inputs()}

"""The home page, and the campaigns that are started from it."""

import os
from datetime import datetime
from typing import NamedTuple

from flask import Blueprint, g, render_template

from ..api.campaigns import Campaign
from ..files.locations import bundled_names
from ..messages import Json, M, say
from ..ruleset.load import loader
from .editor.house_file import house_rule_made_for
from .play.character_sheet import is_a_party
from .play.form_commands import CHOOSE
from .play.view import STARTED
from .server.controls import Alternative
from .server.folder import campaign_file, samples
from .server.submission import Faults, submitted

home = Blueprint("home", __name__)


class GameTile(NamedTuple):
    name: str
    title: str
    about: str
    house_rule: str | None


def home_page() -> str:
    games, choices, taken = [], [], set()
    for name in reversed(bundled_names()):
        served = g.folder.open(name)
        ruleset, house_rule = served.look().rules.ruleset, house_rule_made_for(served, g.folder)
        title = say(ruleset.name, g.lang)
        games.append(GameTile(name, title, say(ruleset.about or "", g.lang), house_rule))
        if house_rule:
            taken.add(house_rule)
            choices.append(Alternative(house_rule, say(M("{game}, with your house rules", game=title), g.lang)))
        choices.append(Alternative(name, title))
    files = [Alternative(path, path) for path in g.folder.rule_files() if path not in taken]
    return render_template(
        "home.html",
        stamp=STARTED,
        played=[(name, datetime.fromtimestamp(os.path.getmtime(name))) for name in g.folder.campaigns()],
        gone=g.folder.campaigns_that_are_gone(),
        games=games,
        choices=choices + files,
        files=files,
    )


@home.post("/part/start")
def start() -> Json:
    """A new campaign, in the folder that the server started in."""
    sent = submitted(g.served.look())
    name, game = sent.checked("name", campaign_file, is_needed=True), sent.needed("game", CHOOSE)
    sent.finish()
    sent.checked("game", lambda _: (g.folder.open(game), loader.load(game, cached=True)))
    sent.finish()
    rules, party = g.folder.open(game).look().rules, []
    if sent.optional("party") == "sample":
        party = [path for path in samples() if is_a_party(rules.sheets_in(path))]
        if not party:
            raise Faults({"party": sent.writer.say(M("This game has no sample party."))})
    sent.checked("name", lambda _: Campaign.new(campaign_file(name), game, cache=True))
    sent.finish()
    for path in party[:1]:
        Campaign(campaign_file(name), cache=True).run(["load", path])
    return {"done": True, "go": g.address._replace(open=campaign_file(name)).to()}

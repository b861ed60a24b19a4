"""The home page, and the campaigns that are started from it."""

import os
from datetime import datetime
from typing import NamedTuple

from flask import Blueprint, g, render_template

from ..api.campaigns import Campaign
from ..api.gateway import Gateway
from ..campaign.parties import is_party
from ..files.locations import bundled_names
from ..messages import Json, M, say
from ..ruleset.load import loader
from .editor.house_file import house_rule_made_for
from .play.newcomer_commands import load_command
from .play.view import STARTED
from .server.controls import Alternative
from .server.folder import campaign_file, samples
from .server.submission import CHOOSE, Faults, submitted

home = Blueprint("home", __name__)


class GameTile(NamedTuple):
    """A bundled game on the home page, with the house rule that the screen has started for it, if any."""

    name: str
    title: str
    about: str
    house_rule: str | None


def home_page() -> str:
    games = [_game_tile(name) for name in reversed(bundled_names())]
    choices = []
    for game in games:
        if game.house_rule:
            label = say(M("{game}, with your house rules", game=game.title), g.lang)
            choices.append(Alternative(game.house_rule, label))
        choices.append(Alternative(game.name, game.title))
    house_rules = {game.house_rule for game in games}
    files = [Alternative(path, path) for path in g.folder.rule_files() if path not in house_rules]
    return render_template(
        "home.html",
        stamp=STARTED,
        played=[(name, datetime.fromtimestamp(os.path.getmtime(name))) for name in g.folder.campaigns()],
        gone=g.folder.campaigns_that_are_gone(),
        games=games,
        choices=choices + files,
        files=files,
    )


def _game_tile(name: str) -> GameTile:
    served = g.folder.open(name)
    ruleset = served.look().rules.ruleset
    house_rule = house_rule_made_for(served, g.folder)
    return GameTile(name, say(ruleset.name, g.lang), say(ruleset.about or "", g.lang), house_rule)


@home.post("/part/start")
def start() -> Json:
    """Start a campaign in the folder that the server started in, with the sample party if that is asked for."""
    sent = submitted(g.served.look())
    name = sent.checked("name", campaign_file, is_needed=True)
    game = sent.needed("game", CHOOSE)
    sent.finish()
    sent.checked("game", _check_game)
    sent.finish()
    rules = g.folder.open(game).look().rules
    party = None
    if sent.optional("party") == "sample":
        files = {path: rules.sheets_in(path) for path in samples()}
        parties = [load_command(path, sheets) for path, sheets in files.items() if sheets and is_party(sheets.side)]
        if not parties:
            raise Faults({"party": sent.writer.say(M("This game has no sample party."))})
        party = parties[0]
    file = campaign_file(name)
    sent.checked("name", lambda _: Campaign.new(file, game, cache=True))  # A failure is the fault of the name.
    sent.finish()
    if party:
        Gateway(file, cache=True).execute(party)
    return {"done": True, "go": g.address._replace(open=file).to()}


def _check_game(game: str) -> None:
    """Raise an error unless a game is one that is served, and its files load as they are now."""
    g.folder.open(game)
    loader.load(game, cached=True)

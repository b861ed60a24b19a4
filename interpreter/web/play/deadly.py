"""The panel and the form of "How deadly?"."""

from typing import Any

from flask import Blueprint, g, render_template

from ...api.deadliness import HOW_MANY, foes_on_the_table, matchup
from ...messages import Error, Json, M
from ...report.results.simulation import SimulationWriter
from ...ruleset.check.sheets import FOES, PARTY
from ...ruleset.names.values import read_input
from ..server.background_simulation import BackgroundSimulation
from ..server.controls import Alternative, named
from ..server.request_body import body_field
from ..server.submission import submitted
from ..server.wording import explained
from .character_sheet import specimens
from .view import PageView, stamp_of

deadly = Blueprint("deadly", __name__, url_prefix="/part")
EVERYONE = "*"


def deadly_panel(view: PageView, _: str) -> dict[str, Any] | None:
    if view.ruleset.fight is None:
        return None
    foes, writer = foes_on_the_table(view.look.playing), view.writer
    sides = [*dict.fromkeys(each.values["side"] for each in foes)]
    options = [Alternative(EVERYONE, writer.say(M("The foes on the table ({count})", count=len(foes))))] * bool(foes)
    options += [named(each, writer) for each in sides if sides[1:]]
    options += [Alternative(name, writer.name(name)) for name in view.specimens("monster")]
    simulation = g.served.simulation
    reads = {
        "options": options,
        "simulation": simulation,
        "is_old": simulation and simulation.stamp != stamp_of(view.look),
    }
    if not (simulation and (report := simulation.report)):
        return reads | {"ends": []}
    reports = [report, *filter(None, [report.get("against")])]
    parties = [each["sides"][PARTY] for each in reports]
    ends = [
        (M("The party wins"), [each["win"] for each in parties]),
        (M("The whole party is down"), [each["wiped_out"] for each in parties]),
        (M("The party runs"), [each["rout"] for each in parties]),
        (M("The foes run"), [each["sides"][FOES]["rout"] for each in reports]),
        (M("Nobody wins"), [each["undecided"] for each in reports]),
    ]
    deaths = [
        (writer.name(name), [each["creatures"].get(name, {"death": 0})["death"] for each in parties])
        for name in parties[0]["creatures"]
    ]
    told = SimulationWriter(view.rules.labelled, view.lang)
    ends = ends[:2] + [each for each in ends[2:] if any(each[1])]
    return reads | {
        "reports": reports,
        "ends": [(writer.say(label), chances) for label, chances in ends],
        "deaths": deaths,
        "told": told,
    }


@deadly.post("/weigh")
def weigh() -> Json:
    look, served = g.served.look(), g.served
    if body_field("form", str) == "stop":
        if served.simulation:
            served.simulation.stop()
        return {"done": True}
    sent = submitted(look)
    sent.takes_dice = False
    choice, number = sent.needed("foes", M("Choose one.")), sent.value("count", HOW_MANY)
    sent.finish()
    try:
        on_the_table = [
            each for each in foes_on_the_table(look.playing) if choice in (EVERYONE, f"#{each.values['side'].id}")
        ]
        specimen = specimens(look.rules, g.folder.collections(), of_the_party=False).get(choice)
        how_many = read_input(number, HOW_MANY, look.rules.calls.glossary) if number else None
        fight = matchup(look.playing, specimen.blueprint if specimen else on_the_table, how_many)
    except Error as error:
        sent.blame(error)
        return {"dialog": render_template("dialog.html", again={}, problem=explained(error, g.lang))}
    served.simulation, last = BackgroundSimulation(fight, stamp_of(look)), served.simulation
    if last:
        last.stop()
    return {"done": True}

"""The page, and the parts of it that are fetched again when something changes."""

from typing import Any

from flask import Blueprint, g, render_template, request

from ..campaign.names import NameFinder
from ..campaign.verbs import VERBS
from ..messages import BadCall, M, say
from ..report.play import PlayWriter
from ..report.reference import Reference
from ..ruleset.model import SHEETS, Action, Input, open_inputs
from ..ruleset.sheets import settable
from .served_game import Look

pages = Blueprint("pages", __name__)
MOST_UP_FRONT = 6
LOG_LENGTH = 30


def _context(look: Look) -> dict[str, Any]:
    ruleset = look.rules.ruleset
    writers = {"book": Reference(ruleset, g.lang), "writer": PlayWriter(ruleset, g.lang)}
    return {"look": look, "ruleset": ruleset, "playing": look.session is not None, "verbs": VERBS, **writers}


@pages.get("/")
def page() -> str:
    look = g.served.look()
    return render_template("page.html", **_context(look), **(_board(look) if look.session else {}))


@pages.get("/part/index")
def index() -> str:
    return render_template("index.html", **_context(g.served.look()))


@pages.get("/part/board")
def board() -> str:
    look = g.served.look()
    return render_template("board.html", **_context(look), **_board(look))


def _board(look: Look) -> dict[str, Any]:
    if look.session is None:
        raise BadCall(M("no campaign is being served"))
    ruleset, status = look.rules.ruleset, look.session.views.status()
    usual = [ruleset.actions[tactic.action] for tactic in ruleset.tactics.values()]
    aimed = [
        action
        for action in ruleset.actions.values()
        if action.roles[:1] in (("actor",), ("target",)) and not action.helper
    ]
    in_fight = [action for action in aimed if action.phase]
    quick = {
        action.name: action
        for action in (*usual[::-1], *in_fight, *(each for each in aimed if each.roles == ("target",)))
    }
    going = [go["members"] for go in (status["fight"] or {"order": []})["order"] if go["state"] == "now"]
    entries = g.served.campaign.run(["log", str(LOG_LENGTH)]).json()["entries"]
    return {
        "status": status,
        "quick": list(quick.values()),
        "going": going[0] if going else [],
        "entries": [each for each in entries[::-1] if not each.get("amended_by")],
    }


@pages.get("/part/panel")
def panel() -> str:
    """`show` is `rule:NAME`, `sheet:ID`, or the name of a page."""
    look = g.served.look()
    context, (kind, _, name) = _context(look), request.args.get("show", "").partition(":")
    ruleset, book = look.rules.ruleset, context["book"]
    if kind == "rule" and (name in ruleset.actions or name in ruleset.tables):
        return render_template("action.html", **context, page=book.rule(name), **_form(look, ruleset.action(name)))
    if kind == "sheet" and look.session:
        if thing := NameFinder(look.session.engine.world, book.glossary).find(f"#{name}", SHEETS):
            fields = [
                each
                for each in settable(ruleset, thing.kind).values()
                if each.name in ruleset.sheets[thing.kind].fields
            ]
            sheet = look.session.views.sheet(thing)
            return render_template(
                "sheet.html", **context, sheet=sheet, fields=[each for each in fields if each.name in sheet["fields"]]
            )
    elif kind == "tools" and look.session:
        fields = [
            each
            for each in ruleset.sheets["creature"].fields.values()
            if each.origin.file and each.type.kind not in ("list", "thing")
        ]
        return render_template("tools.html", **context, fields=fields, files=g.served.sheet_files())
    elif kind == "changes" and look.rules.is_house_rule:
        return render_template("reading.html", page=look.rules.comparison.page(g.lang))
    elif kind == "rulings" or (kind == "rule" and name in ruleset.notes):
        return render_template("reading.html", page=book.rulings() if kind == "rulings" else book.rule(name))
    return render_template("welcome.html", **context, about=say(ruleset.about or "", g.lang))


def _form(look: Look, action: Action) -> dict[str, Any]:
    """What must be given comes first. What a sheet supplies, and whatever is past a handful, is folded away."""

    def is_supplied(input_: Input) -> bool:
        return bool(look.session and input_.source and input_.needs)

    ranked = sorted((each for each in action.inputs if not is_supplied(each)), key=lambda each: not each.required)
    first = ranked[: max(MOST_UP_FRONT, sum(each.required for each in ranked))]
    players = {}
    if session := look.session:
        world = session.engine.world
        for role in action.roles:
            kinds = ("creature", "side") if (sheet := action.type_of(role).sheet) == "creature" else (sheet,)
            players[role] = [session.views.summary(thing) for kind in kinds for thing in world.all(kind)]
    return {
        "action": action,
        "first": first,
        "rest": [each for each in action.inputs if each not in first],
        "players": players,
        "inner": open_inputs(look.rules.ruleset, action),
    }

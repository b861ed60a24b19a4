"""The panel beside the table. Each kind has a template of its name, and a function here for what that reads."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import g

from ..api.campaign_files import CampaignFile
from ..campaign.prompt.lines import is_dice
from ..campaign.store import log
from ..files.locations import bundled_names
from ..files.yaml_reader import outline
from ..messages import Error, M
from ..report.writer import capitalised
from ..ruleset.check.screens import subject_of
from ..ruleset.model.records import Action, Table
from ..ruleset.names.arguments import find_action, repeats
from ..ruleset.names.values import read_input
from ..runtime.state import Thing
from .editor.rule_forms import triggers
from .editor.rule_panels import (
    Reads,
    RuleLinks,
    change_panel,
    grid_panel,
    handout_panel,
    house_panel,
    modifier_panel,
    panel_of,
    rulings_panel,
    topic_panel,
)
from .play.action_form import form_for
from .play.character_sheet import CharacterSheet, newcomer
from .play.deadly import deadly_panel
from .play.group_faces import as_typed
from .play.view import PageView
from .players.routes import players_panel
from .server.controls import Alternative, named, typed

MOST_FOUND = 12


def panel_for(view: PageView) -> tuple[str, dict[str, Any]]:
    kind, _, about = view.address.show.partition(":")
    make = PANELS.get(kind) or (PANELS_OF_PLAY.get(kind) if view.session else None)
    if (reads := make(view, about) if make else None) is None:
        kind, reads = ("now", _now(view)) if view.session else ("rules", {})
    return f"panels/{reads.pop('template', kind)}.html", reads | {"links": RuleLinks(view)}


def _now(view: PageView) -> dict[str, Any]:
    turn, offers = view.board.turn, view.board.offering.offers(view.who)
    allowed = [each for each in offers if not each.refusal]
    first = [each for each in allowed if not turn or each.action.phase == turn["phase"]]
    return {
        "first": first,
        "second": [each for each in allowed if each not in first],
        "barred": [each for each in offers if each.refusal],
    }


def _takers(view: PageView, who: Thing, action: Action) -> list[Thing]:
    """A side is less those of it who have already acted in this phase."""
    board = view.board
    if who.kind == subject_of(action) or not board.turn or action.phase != board.turn["phase"]:
        return [who]
    members = board.offering.standing(who.values["members"])
    left = [each for each in members if each in board.yet_to_act]
    return left if left and left != members and not board.is_one_list else [who]


def _rule(view: PageView, name: str) -> Reads:
    ruleset = view.ruleset
    if name in ruleset.notes and name not in ruleset.actions and name not in ruleset.tables:
        return topic_panel(view, f"notes.{name}")
    if name not in ruleset.actions and name not in ruleset.tables:
        return None
    action, who = ruleset.action(name), view.who
    if who and who.kind == "creature" and subject_of(action) == "side":
        who = who.values["side"]
    fits = (
        who
        and action.roles
        and (who.kind == subject_of(action) or (who.kind, subject_of(action)) == ("side", "creature"))
    )
    players = {action.roles[0]: _takers(view, who, action)} if who and fits else {}
    return _form(view, action, players, {}) | {"key": f"{name}-{who.id if who and fits else ''}"}


def _form(view: PageView, action: Action, players: Any, given: Any) -> dict[str, Any]:
    table = view.ruleset.tables.get(action.name)
    return {
        "template": "action",
        "form": form_for(action, view.writer, view.session, players, given),
        "page": view.book.rule(action.name),
        "grid": table and _grid(view, table),
        "is_changed": _differs_beneath_its_description(view, action),
    }


def _differs_beneath_its_description(view: PageView, action: Action) -> bool:
    node = None if action.origin.house else view.rules.topics.node(action.origin.path)
    changed = [path for path, each in outline(node) if each.file.house] if node else []
    return bool(changed) and not any(each.startswith("about") for each in changed)


def _grid(view: PageView, table: Table) -> list[tuple[str, str]]:
    """A table's headings, and then its rows."""
    return [view.book.headings(table), *view.book.rule(table.action.name).sections[0].rows]


def _amend(view: PageView, _: str) -> Reads:
    session = view.look.playing
    with suppress(Error):
        last = log.before_last_action(session.store, session.rows)[1]
        call = last["call"]
        action = find_action(view.ruleset, session.program.glossary, call["action"], call["inputs"])
        found = {role: [*filter(None, map(view.thing, ids))] for role, ids in call["players"].items()}
        given = {
            each.name: _as_offered(view, each, call["inputs"][each.name])
            for each in action.inputs
            if each.name in call["inputs"]
        }
        reads = _form(view, action, {role: things for role, things in found.items() if things}, given)
        spare = g.served.spare_faces.get(view.look.revision, {})
        return reads | {
            "key": f"amend-{view.look.revision}",
            "amends": True,
            "is_secret": bool(last.get("secret")),
            "lots": as_typed(spare, (die["face"] for die in last["dice"]), call.get("purposes", ())),
        }
    return None


def _as_offered(view: PageView, input_: Any, text: str) -> str:
    """A flag or a choice that was typed at the prompt may be spelled otherwise than its control's options."""
    if input_.type.kind != "flag" and not input_.type.members:
        return text
    return typed(read_input(text, input_, view.rules.calls.glossary))


def _sheet(view: PageView, id: str) -> Reads:
    return {"sheet": CharacterSheet(view.board, thing)} if (thing := view.thing(id)) else None


def _add(view: PageView, about: str) -> Reads:
    """It is about a sort, and perhaps so many of one that it is like, as in `monster:2d4:wolf`."""
    sort, count, like = (about.split(":", 2) + ["", ""])[:3]
    if sort not in ("character", "monster"):
        return {"files": [Alternative(path, path) for path in view.folder.sheet_files()]}
    known = view.specimens(sort)
    specimen = known.get(like)
    asked, others = newcomer(view.writer, sort, specimen.blueprint.values if specimen else {})
    count = count or (typed(specimen.blueprint.number) if specimen else "")
    reads = {"sort": sort, "known": known, "specimen": specimen, "count": count, "asked": asked, "others": others}
    return {"template": "newcomer", **reads}


def found_for(view: PageView, text: str) -> list[tuple[str, str, str]]:
    """The title, the summary and the address of what a search finds."""
    address, book, found = view.address, view.book, []
    with suppress(Error):
        if (words := repeats(text)[1].split()) and is_dice(words[0]):
            found.append((text, book.say(M("Roll these dice, and see their odds.")), address.to(f"dice:{text}")))
    for topic in view.rules.index.find(text)[:MOST_FOUND]:
        link = address.link(show=panel_of(topic))
        found.append(
            (
                capitalised(book.title(topic)),
                " · ".join(filter(None, [book.sort(topic) * (not topic.main), book.summary(topic)])),
                link,
            )
        )
    return found


def _fight(view: PageView, _: str) -> Reads:
    if (rules := view.ruleset.fight) is None:
        return None
    goers = view.board.world.all("side" if rules.order.of == "sides" else "creature")
    return {"goers": [named(each, view.writer) for each in goers if each.kind != "side" or each.values.get("members")]}


PANELS: dict[str, Callable[[PageView, str], Reads]] = {
    "rule": _rule,
    "rules": lambda view, _: {},
    "rulings": rulings_panel,
    "topic": topic_panel,
    "change": change_panel,
    "modifier": modifier_panel,
    "event": lambda view, _: {"triggers": triggers(view.book)},
    "grid": grid_panel,
    "paste": lambda view, name: {"name": name if name in view.ruleset.tables else ""},
    "changes": house_panel,
    "handout": handout_panel,
    "search": lambda view, text: {"text": text, "found": found_for(view, text)},
    "dice": lambda view, text: {"text": text},
}
PANELS_OF_PLAY: dict[str, Callable[[PageView, str], Reads]] = {
    "amend": _amend,
    "sheet": _sheet,
    "inventory": _sheet,
    "add": _add,
    "time": lambda view, _: {},
    "fight": _fight,
    "deadly": deadly_panel,
    "players": players_panel,
    "tools": lambda view, _: {
        "games": [Alternative(each, each) for each in (*bundled_names(), *view.folder.rule_files())],
        "file": CampaignFile(view.address.open),
    },
}

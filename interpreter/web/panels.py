"""The panel beside the table. Each kind has a template of its name, and a function here for what that reads."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..api.campaign_files import CampaignFile
from ..campaign.commands.definitions import Id, TakeAction
from ..campaign.parties import Viewer
from ..campaign.prompt.lines import is_dice
from ..campaign.prompt.spelling import as_typed
from ..campaign.views.referee_view import RefereeView
from ..files.locations import bundled_names
from ..messages import Error, M, Plural
from ..report.pages import Page
from ..report.results.play import joined_with
from ..report.writer import capitalised
from ..ruleset.model.records import Action, Table
from ..ruleset.names.arguments import find_action, repeats
from .editor.house_file import bestiary_that_has
from .editor.rule_panels import (
    Reads,
    RuleLinks,
    cause_panel,
    change_panel,
    event_panel,
    grid_panel,
    handout_panel,
    house_panel,
    modifier_panel,
    panel_of,
    rulings_panel,
    standing_panel,
    topic_panel,
)
from .play.action_form import form_for
from .play.character_sheet import CharacterSheet
from .play.deadly import deadly_panel
from .play.locations import location_panel, locations_panel
from .play.newcomers import newcomer_headings
from .play.view import PageView
from .players.panel import players_panel
from .server.controls import Alternative, named
from .server.wording import explained

MOST_FOUND = 12


def panel_for(view: PageView) -> tuple[str, dict[str, Any]]:
    """Return the template of the panel that the address asks for, and what it reads; or else those of the usual one."""
    kind, _, about = view.address.show.partition(":")
    make = (PANELS | PANELS_OF_PLAY if view.campaign else PANELS).get(kind)
    reads = make(view, about) if make else None
    if reads is None:
        kind, reads = ("now", _now(view)) if view.campaign else ("rules", {})
    return f"panels/{reads.pop('template', kind)}.html", reads | {"links": RuleLinks(view)}


def _now(view: PageView) -> dict[str, Any]:
    """Sort what can be done into what belongs to this phase, what else is allowed, and what would be refused."""
    turn, phase = view.board.turn, view.board.phase_for(view.who["id"] if view.who else None)
    offers = view.look.playing.offers(view.who["id"] if view.who else None)
    steps = view.look.playing.due_steps(view.who["id"]) if view.who else []
    due = [view.ruleset.actions[step.action] for step in steps]
    offers = [offer for offer in offers if offer.action not in due]
    allowed = [offer for offer in offers if not offer.refusal]
    return {
        "due": due,
        "first": [offer for offer in allowed if not turn or offer.action.phase == phase],
        "second": [offer for offer in allowed if turn and offer.action.phase != phase],
        "barred": [offer for offer in offers if offer.refusal],
    }


def _rule(view: PageView, name: str) -> Reads:
    ruleset = view.ruleset
    if name not in ruleset.actions and name not in ruleset.tables:
        return topic_panel(view, f"notes.{name}") if name in ruleset.notes else None
    action = ruleset.action(name)
    takers = view.look.playing.takers(view.who["id"], action) if view.who else []
    cast = {action.roles[0]: takers} if takers else {}
    key = f"{name}-{view.who['id'] if view.who and takers else ''}"
    return _form(view, view.campaign, action, cast, {}) | {"key": key}


def _form(
    view: PageView,
    campaign: RefereeView | None,
    action: Action,
    cast: Mapping[str, Sequence[Id]],
    given: Mapping[str, str],
) -> dict[str, Any]:
    table = view.ruleset.tables.get(action.name)
    return {
        "template": "action",
        "form": form_for(action, view.writer, campaign, cast, given),
        "page": view.book.rule(action.name),
        "grid": _headings_and_rows(view, table) if table else None,
        "is_changed": bool(view.rules.changes_beneath(view.rules.topics.all[action.origin.path])),
    }


def _headings_and_rows(view: PageView, table: Table) -> list[tuple[str, str]]:
    return [view.book.headings(table), *view.book.rule(table.action.name).sections[0].rows]


def _filled_form(view: PageView, campaign: RefereeView, command: TakeAction) -> dict[str, Any]:
    action = find_action(view.ruleset, view.rules.calls.glossary, command.action, command.inputs)
    given = {name: as_typed(value) for name, value in command.inputs.items()}
    return _form(view, campaign, action, command.cast, given)


def _again(view: PageView, _: str) -> Reads:
    """Fill in the form of the action that was cut short, as it was taken."""
    campaign = view.look.playing
    command = campaign.log.broken_off()
    if command is None:
        return None
    return _filled_form(view, campaign, command) | {"key": f"again-{view.look.revision}", "again": command}


def _amend(view: PageView, about: str) -> Reads:
    """Fill in the form of the action of an entry, or with no number of the latest action, as things then stood."""
    number = int(about[:18]) if about.isdecimal() else None
    try:
        entry = view.look.playing.amendable(number)
    except Error as error:
        page = Page(view.writer.say(M("Amend")), explained(error, view.lang))
        return {"template": "reading", "page": page} if number else None
    command = entry.command
    if not isinstance(command, TakeAction):
        return None
    later = Plural(
        "The entry after it is played again, on its own dice.",
        "The {count} entries after it are played again, on their own dice.",
        entry.later,
    )
    return _filled_form(view, entry.before, command) | {
        "key": f"amend-{entry.number}-{view.look.revision}",
        "amends": entry,
        "later": view.writer.say(later) if entry.later else "",
    }


def _sheet(view: PageView, id: str) -> Reads:
    campaign = view.look.playing
    sheet = campaign.sheet(id)
    return {"sheet": CharacterSheet(campaign, sheet, view.writer)} if sheet else None


def _print(view: PageView, id: str) -> Reads:
    """Read a creature's sheet as its player may see it, since the paper goes to them."""
    campaign = view.look.playing
    who = campaign.who_anywhere(id)
    if who is None or who["kind"] != "creature":
        return None
    return {"sheet": campaign.for_player(Viewer(id)).sheet_of(id), "id": id}


def _add(view: PageView, about: str) -> Reads:
    """Ask who is to be added. It may be about a sort, and so many of one that it is like, as in `monster:2d4:wolf`."""
    sort, _, rest = about.partition(":")
    count, _, like = rest.partition(":")
    if sort not in ("character", "monster"):
        return {"files": [Alternative(path, path) for path in view.folder.sheet_files()]}
    known = view.specimens(sort)
    specimen = known.get(like)
    asked, others = newcomer_headings(view.writer, sort, specimen.blueprint.values if specimen else {})
    if specimen and not count:
        count = as_typed(specimen.blueprint.number)
    reads = {"sort": sort, "known": known, "specimen": specimen, "count": count, "asked": asked, "others": others}
    is_own = specimen is not None and bestiary_that_has(like, view.ruleset, view.folder) is not None
    return {"template": "newcomer", "is_own": is_own, **reads}


def _keep(view: PageView, like: str) -> Reads:
    """Return the form of a new monster, to be saved in the bestiary. It may be like one that is there."""
    reads = _add(view, f"monster::{like if like in view.ruleset.bestiary else ''}")
    return reads and reads | {"is_kept": True}


def _kept(view: PageView, name: str) -> Reads:
    """Return the form that changes a monster of the house rule's own bestiary."""
    reads = _keep(view, name)
    return reads | {"is_changed": True} if reads and reads["is_own"] else None


class Found(NamedTuple):
    """One thing that a search of the rules has found."""

    title: str
    summary: str
    link: str


def found_for(view: PageView, text: str) -> list[Found]:
    book = view.book
    found = []
    with suppress(Error):
        words = repeats(text)[1].split()
        if words and is_dice(words[0]):
            found.append(
                Found(text, book.say(M("Roll these dice, and see their odds.")), view.address.to(f"dice:{text}"))
            )
    for topic in view.rules.index.find(text)[:MOST_FOUND]:
        mark = book.say(M("A house rule changes this.")) if view.rules.changes_beneath(topic) else ""
        summary = joined_with(" · ", "" if topic.main else book.sort(topic), mark, book.summary(topic))
        found.append(Found(capitalised(book.title(topic)), summary, view.address.link(show=panel_of(topic))))
    return found


def _fight(view: PageView, _: str) -> Reads:
    if view.ruleset.fight is None:
        return None
    campaign = view.look.playing
    sides = [named(side, view.writer) for side in campaign.all("side")]
    return {"goers": [named(goer, view.writer) for goer in campaign.goers()], "sides": sides}


def _tools(view: PageView, _: str) -> Reads:
    games = [Alternative(name, name) for name in (*bundled_names(), *view.folder.rule_files())]
    return {"games": games, "file": CampaignFile(view.address.open)}


PANELS: dict[str, Callable[[PageView, str], Reads]] = {
    "rule": _rule,
    "rules": lambda view, _: {},
    "rulings": rulings_panel,
    "topic": topic_panel,
    "change": change_panel,
    "modifier": modifier_panel,
    "event": event_panel,
    "standing": standing_panel,
    "cause": cause_panel,
    "grid": grid_panel,
    "paste": lambda view, name: {"name": name if name in view.ruleset.tables else ""},
    "changes": house_panel,
    "handout": handout_panel,
    "search": lambda view, text: {"text": text, "found": found_for(view, text)},
    "dice": lambda view, text: {"text": text},
}
PANELS_OF_PLAY: dict[str, Callable[[PageView, str], Reads]] = {
    "again": _again,
    "amend": _amend,
    "sheet": _sheet,
    "inventory": _sheet,
    "print": _print,
    "add": _add,
    "keep": _keep,
    "kept": _kept,
    "time": lambda view, _: {},
    "fight": _fight,
    "locations": locations_panel,
    "location": location_panel,
    "recap": lambda view, _: {},
    "deadly": deadly_panel,
    "players": players_panel,
    "tools": _tools,
}

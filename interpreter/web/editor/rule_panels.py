"""The panels in which rules are read and changed."""

from typing import Any

from ...expressions.types import INTEGER, NUMBER
from ...messages import M
from ...report.pages import Section
from ...report.rulebook.handouts import HouseHandout
from ...report.writer import capitalised
from ...ruleset.house import differences
from ...ruleset.house.edits import HouseEntry, entries_of, together
from ...ruleset.house.topics import Topic
from ...ruleset.model.records import Rule
from ...ruleset.model.walks import all_steps
from ..play.view import PageView
from ..server.controls import Alternative
from .house_file import is_writable
from .rule_edits import place_for_names
from .rule_forms import TableGrid, leaf_controls, leaves, ruling_control

Reads = dict[str, Any] | None
"""None if what the panel is about is not there, as after an undo."""
REMOVABLE = ("modifiers", "then", "refuse", "events", "limits", "steps")


def panel_of(topic: Topic) -> str:
    return f"rule:{topic.name}" if topic.sort in ("actions", "tables", "notes") else f"topic:{topic.path}"


class RuleLinks:
    """What can be done with each row of a rule."""

    def __init__(self, view: PageView) -> None:
        self.view, self.topics = view, view.rules.topics

    def to_read(self, path: str) -> str:
        is_another = path in self.topics.all and self.view.address.show != f"topic:{path}"
        return self.view.address.link(show=f"topic:{path}") if is_another else ""

    def to_change(self, path: str) -> str:
        node, topic = self.topics.node(path), self.topics.all.get(path)
        has_own_page = topic and topic.sort in ("sheets", "shared") and self.to_read(path)
        return (
            self.view.address.link(show=f"change:{path}")
            if node and not has_own_page and leaves(node, path, self.view.lang)
            else ""
        )

    def to_modify(self, path: str) -> str:
        node, sort = self.topics.node(path), ["", *path.split(".")][-2]
        keys = node.mapping.keys() if node else set()
        takes = keys & {"modifiers", "then"} or (
            keys & {"roll", "value"} and sort in ("steps", "derived", "after", "fight") and self._is_a_number(path)
        )
        return self.view.address.link(show=f"modifier:{path}") if takes else ""

    def _is_a_number(self, path: str) -> bool:
        if (topic := self.topics.all.get(path)) and isinstance(topic.rule, Rule):
            return topic.rule.type in (INTEGER, NUMBER)
        steps = ((action, each) for action in self.topics.actions_at(path) for each in all_steps(action))
        return all(type(action.frame[each.slot]) is int for action, each in steps if each.origin.path == path)

    def back_from(self, path: str) -> str:
        topic = self.topics.holding(path)
        return self.view.address.link(show=f"topic:{topic.path}" if topic else "rules")


def topic_panel(view: PageView, path: str) -> Reads:
    if (topic := view.rules.topics.all.get(path)) is None:
        return None
    if topic.sort == "rulings":
        return rulings_panel(view, topic.name)
    book, page = view.book, view.book.topic(topic)
    if topic.sort == "actions":
        inputs = (
            (book.label(each.name, each.origin.path), book.input(each), each.origin.path) for each in topic.rule.inputs
        )
        dice, refusals, *rest = book.working(topic.rule)
        page = page._replace(sections=[dice, *rest, refusals, Section.of(book.say(M("Inputs")), inputs)])
    used = [
        each
        for each in view.rules.topics.used_by(topic)
        if each.sort in ("shared", "functions", "tables", "rulings", "actions")
    ]
    return {"template": "topic", "topic": topic, "page": page, "users": view.rules.topics.users(path), "used": used}


def rulings_panel(view: PageView, name: str) -> Reads:
    rulings = [each for each in view.ruleset.rulings.values() if name in ("", each.name)]
    return {
        "template": "rulings",
        "rulings": [(each, ruling_control(view.book, each)) for each in rulings],
        "is_one": bool(name),
    }


def change_panel(view: PageView, path: str) -> Reads:
    topics = view.rules.topics
    if (node := topics.node(path)) is None or (topic := topics.holding(path)) is None:
        return None
    controls = leaf_controls(view.book, path, node)
    others = [*map(view.book.title, topics.users(topic.path))] if topic.sort == "shared" else []
    return {
        "path": path,
        "controls": controls,
        "others": others,
        "namesakes": _namesakes(view, path, topic),
        "may_remove": ["", *path.split(".")][-2] in REMOVABLE,
    }


def _namesakes(view: PageView, path: str, topic: Topic) -> list[str]:
    """The other actions with a line of their own in the same place. Nearly every one has a total."""
    topics, within = view.rules.topics, path.removeprefix(topic.path)
    if topic.sort != "actions" or "steps" not in within or within.endswith(".total"):
        return []
    others = (topics.all[f"actions.{name}"] for name in view.ruleset.actions if name != topic.name)
    return [view.book.title(each) for each in others if topics.node(each.path + within)]


def modifier_panel(view: PageView, path: str) -> Reads:
    if not RuleLinks(view).to_modify(path) or (node := view.rules.topics.node(path)) is None:
        return None
    later = [Alternative(*each) for each in view.writer.labelled(node.under("then"))]
    may_adjust = not path.startswith(("sheets.", "fight."))
    return {
        "path": path,
        "later": later,
        "may_adjust": may_adjust,
        "place": place_for_names(path),
        "is_adjusted": bool(later and not node.get("modifiers") and not node.get("roll")),
    }


def grid_panel(view: PageView, name: str) -> Reads:
    node = view.rules.topics.node(f"tables.{name}")
    if node is None:
        return None
    key, value = view.book.headings(table := view.ruleset.tables[name])
    headings = {"#": view.writer.say(M("Row")) if table.roll else key, "": value}
    return {"name": name, "grid": TableGrid(node, view.book), "headings": headings}


def house_panel(view: PageView, _: str) -> Reads:
    rules, book = view.rules, view.book
    entries = entries_of(rules.ruleset.sources) if is_writable(rules.ruleset, view.folder) else []
    changes = rules.changes

    def is_of(change: differences.Change, entry: HouseEntry) -> bool:
        path = change.path.split(".")
        return entry.is_within(path) or (
            entry.holds(path) and not any(each.holds(path) and len(each.path) > len(entry.path) for each in entries)
        )

    def told(some: list[differences.Change]) -> list[tuple[str, str]]:
        return [(capitalised(text), RuleLinks(view).back_from(each.path)) for each, text in book.summaries(some)]

    listed = [
        (some[-1], told([each for each in changes if any(is_of(each, entry) for entry in some)]))
        for some in together(entries)
    ]
    return {
        "entries": listed,
        "others": told([each for each in changes if not any(is_of(each, entry) for entry in entries)]),
    }


def handout_panel(view: PageView, _: str) -> Reads:
    return {"template": "reading", "page": HouseHandout(view.rules.labelled, view.lang).of(view.rules.changes)}

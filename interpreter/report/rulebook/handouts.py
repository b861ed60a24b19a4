"""Pages for the players: the whole game, or only the table's house rules."""

from collections.abc import Iterator, Sequence

from ...messages import M
from ...ruleset.house.differences import Change
from ...ruleset.house.topics import Topic
from ...ruleset.model.records import Action, Example, Step
from ..pages import Page, PageRow, Section
from ..writer import capitalised
from .additions import AdditionProse
from .reference import Reference
from .topic_pages import CAUSES

LabelledRows = list[tuple[str, str]]


class Handout(Reference):
    """Writes the whole game to be read at the table, so it tells of nothing as it would be typed."""

    def _action(self, action: Action) -> list[Section]:
        inputs = [(self.label(input_.name, input_.origin.path), self.input(input_)) for input_ in action.inputs]
        return [
            Section(self.say(M("Inputs")), inputs),
            self.reading(action),
            *self.working(action),
            self._examples(action),
        ]

    def steps(self, steps: tuple[Step, ...], indent: str = "") -> Iterator[PageRow]:
        """Yield the rows of the steps that do more than keep the books."""
        return super().steps(tuple(step for step in steps if not self._keeps_books(step)), indent)

    def _keeps_books(self, step: Step) -> bool:
        """Return whether a step changes only fields and conditions that are `quiet` or `helper`."""
        if step.verb in ("spend", "regain"):  # The count is kept in a helper field, but the allowance is a rule.
            return False
        fields = (field for sheet in self.ruleset.sheets.values() for field in sheet.fields.values())
        unseen = {*self.ruleset.screen.quiet, *(field.name for field in fields if field.helper)}
        return bool(step.effect and step.effect.keys and unseen.issuperset(step.effect.keys))

    def _call(self, action: Action, example: Example) -> str:
        """Return an example's inputs and dice in words."""
        parts: list[M | str] = []
        for name, value in example.given.items():
            parts.append(self.with_value(self.label(name, f"{action.origin.path}.inputs.{name}"), value))
        if example.dice:
            parts.append(M("rolling {faces}", faces=[str(face) for face in example.dice]))
        return self.say(parts or M("with nothing more"))

    def whole(self) -> str:
        """Return the game as one Markdown document."""
        blocks = [Page(self.say(self.ruleset.name), self.say(self.ruleset.about or "")).markdown()]
        chapters = self.chapters(with_helpers=True)
        contents = [(chapter, ", ".join(self.label(name) for name in names)) for chapter, names in chapters.items()]
        blocks.append(Page(self.say(M("Contents")), "", [Section("", contents)]).markdown(2))
        for chapter, names in chapters.items():
            blocks.append(Page(chapter).markdown(2))
            blocks += [self.rule(name).markdown(3) for name in names]
        for topic in self.lists():
            if topic.path == "sheets":
                blocks += [self.topic(sheet).markdown(2) for sheet in self.topics.within(topic)]
            elif topic.path not in ("shared", "tactics", "bestiary"):
                blocks.append(self.topic(topic).markdown(2))
        blocks.append(self.rulings(list(self.ruleset.rulings)).markdown(2))
        return "\n\n".join(blocks)


class HouseHandout(AdditionProse):
    """Writes a table's house rules on one page, without what only the referee should see."""

    def of(self, changes: Sequence[Change]) -> Page:
        """Return the page, which has a section for each topic that is changed."""
        sections: dict[str, LabelledRows] = {}
        additions = self.additions(changes)
        for change in changes:
            topic = self.topics.holding(change.path)
            if _is_for_the_referee(change, topic):
                continue
            if topic is None or topic.sort == "":
                sections.setdefault(self.say(M("Other")), []).append(("", self.change(change)))
            elif topic.sort == "rulings":
                ruling = f"{self.value(topic.rule.value)}. {self.say(topic.about or '')}".strip()
                sections.setdefault(self.say(M("Rulings")), []).append((self.title(topic), ruling))
            elif self._is_new_event_with_action(topic.name, changes):
                if topic.sort == "events":  # The event's section tells of the action too.
                    deeds = self.deeds(self.ruleset.actions[topic.name])
                    sections[self.title(topic)] = [("", f"{capitalised(self.occasion(topic.rule))}: {deeds}.")]
            else:
                self._add_change(sections, change, topic, additions)
        title = self.say(M("{game}: house rules", game=self.ruleset.name))
        about = self.say(M("All else is as in the game.") if sections else M("The rules are the same."))
        return Page(title, about, [Section(capitalised(name), rows) for name, rows in sections.items()])

    def _add_change(
        self, sections: dict[str, LabelledRows], change: Change, topic: Topic, additions: dict[str, list[str]]
    ) -> None:
        """Add a change to its topic's section. A new topic, or a table with a new roll or rows, is told whole."""
        title = self.title(topic)
        if topic.path == change.path and change.before is None:
            heading, rows = self._new_topic(topic)
            sections[heading] = rows
        elif topic.sort == "tables" and change.path.startswith((f"{topic.path}.roll", f"{topic.path}.rows")):
            sections[title] = [self.headings(self.ruleset.tables[topic.name]), *self._rows(topic)]
        elif change.path in additions:
            sections.setdefault(title, []).extend(("", capitalised(text)) for text in additions[change.path])
        else:
            sections.setdefault(title, []).append(("", self.change(change, within=topic.path)))

    def _new_topic(self, topic: Topic) -> tuple[str, LabelledRows]:
        """Return the heading and the rows for a topic that the house rule adds. A table's heading has its roll."""
        page = self.topic(topic)
        remarks = [self.sort(topic)]
        if topic.sort == "tables" and page.sections[0].title:
            remarks.append(page.sections[0].title)
        rows = self._rows(topic)
        if page.about:
            rows.insert(0, ("", page.about))
        return f"{self.title(topic)} ({self.say(remarks)})", rows

    def _rows(self, topic: Topic) -> LabelledRows:
        """Return all the rows of a topic's page, or for an action those on how it works."""
        if topic.sort in CAUSES:
            return [(row.label, row.text) for row in self.rule_of(topic)]
        sections = self.working(topic.rule) if topic.sort == "actions" else self.topic(topic).sections
        forbidden = self.forbidden_by(topic.rule) if topic.sort == "actions" else None
        rows = [row for section in sections if section != forbidden for row in section.rows]
        if forbidden and forbidden.rows:
            rows.append((forbidden.title.lower(), ", ".join(label for label, _ in forbidden.rows)))
        return rows

    def _is_new_event_with_action(self, name: str, changes: Sequence[Change]) -> bool:
        """Return whether a new event of this name does a new action of the same name, so that the two are one rule."""
        event = f"events.{name}"
        if event not in self.topics.all:
            return False
        added = {change.path for change in changes if change.before is None}
        return self.node_at(event).word("do") == name and added >= {event, f"actions.{name}"}


def _is_for_the_referee(change: Change, topic: Topic | None) -> bool:
    """Return whether a change is to the screen, the bestiary, an example or a secret table."""
    is_secret = topic is not None and topic.sort == "tables" and topic.rule.secret
    return change.path.startswith(("screen", "bestiary")) or ".examples" in change.path or is_secret

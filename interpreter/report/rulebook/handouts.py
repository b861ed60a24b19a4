"""Pages for the players: the whole game, or only the table's house rules."""

from collections.abc import Iterator, Sequence

from ...messages import M
from ...ruleset.house.differences import Change
from ...ruleset.house.topics import Topic
from ...ruleset.model.records import Action, Example, Step
from ..pages import Page, Row, Section
from ..writer import capitalised
from .additions import AdditionProse
from .reference import Reference


class Handout(Reference):
    """It is read at the table, so it tells of nothing as it would be typed."""

    def _action(self, action: Action) -> list[Section]:
        inputs = [(self.label(each.name, each.origin.path), self.input(each)) for each in action.inputs]
        examples = [("", self._example(action, each)) for each in action.examples]
        return [
            Section(self.say(M("Inputs")), inputs),
            self.reading(action),
            *self.working(action),
            Section(self.say(M("Examples")), examples),
        ]

    def steps(self, steps: tuple[Step, ...], indent: str = "") -> Iterator[Row]:
        """What only keeps the books is left out."""
        return super().steps(tuple(each for each in steps if not self._keeps_books(each)), indent)

    def _keeps_books(self, step: Step) -> bool:
        fields = (field for sheet in self.ruleset.sheets.values() for field in sheet.fields.values())
        unseen = {*self.ruleset.screen.quiet, *(each.name for each in fields if each.helper)}
        return bool(step.effect and step.effect.keys and unseen.issuperset(step.effect.keys))

    def _call(self, action: Action, example: Example) -> str:
        given = [
            self.label(name, f"{action.origin.path}.inputs.{name}") + f" {self.value(value)}" * (value is not True)
            for name, value in example.given.items()
        ]
        dice = [M("rolling {faces}", faces=[*map(str, example.dice)])] * bool(example.dice)
        return self.say([*given, *dice] or M("with nothing more"))

    def whole(self) -> str:
        blocks = [Page(self.say(self.ruleset.name), self.say(self.ruleset.about or "")).markdown()]
        chapters = self.chapters(with_helpers=True)
        contents = [(chapter, ", ".join(map(self.label, names))) for chapter, names in chapters.items()]
        blocks.append(Page(self.say(M("Contents")), "", [Section("", contents)]).markdown(2))
        for chapter, names in chapters.items():
            blocks += [Page(chapter).markdown(2), *(self.rule(name).markdown(3) for name in names)]
        for topic in self.lists():
            if topic.path == "sheets":
                blocks += [self.topic(each).markdown(2) for each in self.topics.within(topic)]
            elif topic.path not in ("shared", "tactics", "bestiary"):
                blocks.append(self.topic(topic).markdown(2))
        return "\n\n".join([*blocks, self.rulings([*self.ruleset.rulings]).markdown(2)])


class HouseHandout(AdditionProse):
    def of(self, changes: Sequence[Change]) -> Page:
        sections: dict[str, list[tuple[str, str]]] = {}
        additions = self.additions(changes)
        for change in changes:
            topic = self.topics.holding(change.path)
            is_secret = topic and topic.sort == "tables" and topic.rule.secret
            if change.path.startswith(("screen", "bestiary")) or ".examples" in change.path or is_secret:
                continue
            if topic is None or topic.sort == "":
                sections.setdefault(self.say(M("Other")), []).append(("", self.change(change)))
            elif topic.sort == "rulings":
                ruling = f"{self.value(topic.rule.value)}. {self.say(topic.about or '')}".strip()
                sections.setdefault(self.say(M("Rulings")), []).append((self.title(topic), ruling))
            elif topic.sort == "events" and self._own_action(topic, changes):
                done = self.deeds(self.ruleset.actions[topic.name])
                sections[self.title(topic)] = [("", f"{capitalised(self.occasion(topic.rule))}: {done}.")]
            elif (event := self.topics.all.get(f"events.{topic.name}")) and self._own_action(event, changes):
                continue
            elif topic.path == change.path and change.before is None:
                sections |= self._new(topic)
            elif topic.sort == "tables" and change.path.startswith(f"{topic.path}.ro"):
                sections[self.title(topic)] = [self.headings(self.ruleset.tables[topic.name]), *self._rows(topic)]
            elif change.path in additions:
                rows = [("", capitalised(text)) for text in additions[change.path]]
                sections.setdefault(self.title(topic), []).extend(rows)
            else:
                sections.setdefault(self.title(topic), []).append(("", self.change(change, within=topic.path)))
        title = self.say(M("{game}: house rules", game=self.ruleset.name))
        about = self.say(M("All else is as in the game.") if sections else M("The rules are the same."))
        return Page(title, about, [Section(capitalised(name), rows) for name, rows in sections.items()])

    def _new(self, topic: Topic) -> dict[str, list[tuple[str, str]]]:
        page = self.topic(topic)
        roll = [page.sections[0].title] if topic.sort == "tables" and page.sections[0].title else []
        rows = [*[("", page.about)] * bool(page.about), *self._rows(topic)]
        return {f"{self.title(topic)} ({self.say([self.sort(topic), *roll])})": rows}

    def _rows(self, topic: Topic) -> list[tuple[str, str]]:
        parts = self.working(topic.rule) if topic.sort == "actions" else self.topic(topic).sections
        return [row for each in parts for row in each.rows]

    def _own_action(self, event: Topic, changes: Sequence[Change]) -> bool:
        """Whether a new event does a new action of its own name, so that the two are one rule."""
        new = {each.path for each in changes if each.before is None}
        does = (self.topics.node(event.path) or self.topics.document).word("do")
        return does == event.name and new >= {event.path, f"actions.{event.name}"}

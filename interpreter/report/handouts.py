"""Pages for the players: the whole game, or only the table's house rules."""

from collections.abc import Sequence

from ..messages import M
from ..ruleset.differences import Change
from ..ruleset.model import Action, Example
from ..ruleset.topics import Topic
from .changes import ChangeProse
from .pages import Page, Section
from .reference import Reference
from .writer import capitalised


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

    def _call(self, action: Action, example: Example) -> str:
        given = [
            self.label(name, f"{action.origin.path}.inputs.{name}") + f" {self.value(value)}" * (value is not True)
            for name, value in example.given.items()
        ]
        dice = [M("rolling {faces}", faces=[*map(str, example.dice)])] * bool(example.dice)
        return self.say([*given, *dice] or M("with nothing more"))

    def whole(self) -> str:
        blocks = [Page(self.say(self.ruleset.name), self.say(self.ruleset.about or "")).markdown()]
        for chapter, names in self.chapters(with_helpers=True).items():
            blocks += [Page(chapter).markdown(2), *(self.rule(name).markdown(3) for name in names)]
        for topic in self.lists():
            if topic.path == "sheets":
                blocks += [self.topic(each).markdown(2) for each in self.topics.within(topic)]
            elif topic.path not in ("shared", "tactics", "bestiary"):
                blocks.append(self.topic(topic).markdown(2))
        return "\n\n".join([*blocks, self.rulings([*self.ruleset.rulings]).markdown(2)])


class HouseHandout(ChangeProse):
    def of(self, changes: Sequence[Change]) -> Page:
        sections: dict[str, list[tuple[str, str]]] = {}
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
            elif topic.path == change.path and change.before is None:
                sections |= self._new(topic)
            else:
                sections.setdefault(self.title(topic), []).append(("", self.change(change, within=topic.path)))
        title = self.say(M("{game}: house rules", game=self.ruleset.name))
        about = self.say(M("All else is as in the game.") if sections else M("The rules are the same."))
        return Page(title, about, [Section(capitalised(name), rows) for name, rows in sections.items()])

    def _new(self, topic: Topic) -> dict[str, list[tuple[str, str]]]:
        page = self.topic(topic)
        parts = self.working(topic.rule) if topic.sort == "actions" else page.sections
        roll = [parts[0].title] if topic.sort == "tables" and parts[0].title else []
        rows = [*[("", page.about)] * bool(page.about), *(row for each in parts for row in each.rows)]
        return {f"{self.title(topic)} ({self.say([self.sort(topic), *roll])})": rows}

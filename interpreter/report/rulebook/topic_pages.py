"""The pages of whatever is no action or table: sheets, conditions, events, shared blocks, the fight and the rest."""

from collections.abc import Iterator
from typing import Any

from ...messages import M
from ...ruleset.house.topics import LISTS, Topic
from ...ruleset.model.records import Blueprint, Condition, Input, Rolled, Tactic
from ...ruleset.names.values import shown
from ..pages import Row, Section
from ..writer import capitalised
from .prose import ASIDES, Prose

SORTS = {
    "actions": M("action"),
    "tables": M("table"),
    "notes": M("note"),
    "rulings": M("ruling"),
    "dice": M("die"),
    "conditions": M("condition"),
    "functions": M("formula"),
    "tactics": M("tactic"),
    "bestiary": M("monster"),
    "events": M("event"),
    "shared": M("shared rule"),
    "sheets": M("sheet"),
    "fields": M("field"),
    "derived": M("worked out"),
    "limits": M("limit"),
    "kinds": M("kind of item"),
}
OF_A_SHEET = {"fields": M("Fields"), "derived": M("Worked out"), "limits": M("Limits"), "kinds": M("Kinds of item")}
OF_THE_ORDER = {
    "of": M("it is an order of"),
    "each": M("it is rolled each"),
    "roll": M("the roll, highest first"),
    "do": M("the roll, highest first"),
    "where": M("who acts"),
    "first": M("who goes first"),
    "last": M("who goes last"),
    "follows": M("on whose go one acts"),
}
OF_A_FIGHT = {
    "opening": M("before the order"),
    "out": M("who is out"),
    "dead": M("who is dead"),
    "routed": M("who has run"),
    "lingers": M("whose fate is open"),
    "health": M("what one has left"),
}
TIES = {"first": M("first, whoever this is true of: {value}"), "highest": M("the highest {value}")}


class TopicProse(Prose):
    def title(self, topic: Topic) -> str:
        return self.say(LISTS[topic.path]) if topic.path in LISTS else self.label(topic.name, topic.path)

    def sort(self, topic: Topic) -> str:
        """What it is, and for a part of a sheet, of which."""
        sheet = self.label(topic.path.split(".")[1]) if topic.sort in OF_A_SHEET and topic.sort != "kinds" else ""
        return self.say([*filter(None, [sheet, SORTS.get(topic.sort)])])

    def summary(self, topic: Topic) -> str:
        if topic.about or topic.main or topic.sort in ("", "sheets", "shared", "actions", "tables"):
            return self.say(topic.about or "")
        return next((text for _, text, _ in self.rule_of(topic) if text), "")

    def sections_of(self, topic: Topic) -> list[Section]:
        within = self.topics.within(topic)
        if topic.sort == "sheets":
            listed = ((title, [each for each in within if each.sort == part]) for part, title in OF_A_SHEET.items())
            return [Section.of(self.say(title), map(self.entry, some)) for title, some in listed]
        if topic.path == "fight":
            return self._fight()
        return [Section.of("", map(self.entry, within) if within else self.rule_of(topic))]

    def entry(self, topic: Topic) -> Row:
        """In a list."""
        is_brief = topic.sort in ("sheets", "shared")
        rule = [text for _, text, _ in self.rule_of(topic) if not is_brief]
        about, text = self.say(topic.about or ""), "; ".join(rule)
        return self.title(topic), text if about in text else f"{about} {capitalised(text)}".strip(), topic.path

    def rule_of(self, topic: Topic) -> Iterator[Row]:
        path, rule, node = topic.path, topic.rule, self.topics.node(topic.path)
        if isinstance(rule, Blueprint):
            yield "", self._creature(rule), ""
        elif node is None:
            return
        elif topic.sort == "shared":
            yield from self._shared(path)
        elif topic.sort == "events":
            yield self.row("", self.event(rule), path)
            yield from self.modifiers_under(path)
        elif topic.sort == "limits":
            yield self.refusal(path)
        elif topic.sort in ("functions", "derived"):
            given = [*map(self.label, node.under("of"))]
            text = self.at(path).written(node.get("value") or node)
            yield self.row("", M("from {names}: {rule}", names=given, rule=text) if given else text, path)
            yield from self.modifiers_under(path)
        elif isinstance(rule, Input):
            yield "", self._field(rule), path
        elif isinstance(rule, Condition | Tactic):
            yield self.row("", self._condition(rule) if isinstance(rule, Condition) else self._tactic(rule, path), path)
        elif path == "calendar":
            yield from self.keyed(path, {"week": M("week"), "dawn": M("the hour of dawn")})
            yield from (
                self.row(self.label(key), self.plainly(each), f"{path}.months.{key}")
                for key, each in node.under("months").items()
            )
        elif path in LISTS:
            yield from (
                self.row(self.label(key), self.plainly(each), f"{path}.{key}") for key, each in node.mapping.items()
            )
        else:
            yield self.row("", self.plainly(node), path)

    def _creature(self, creature: Blueprint) -> str:
        figures = [
            f"{self.label(name, f'sheets.creature.fields.{name}')} "
            + (str(value.dice) if isinstance(value, Rolled) else self.value(shown(value)))
            for name, value in creature.values.items()
        ]
        items = [self.label(each.name) for some in creature.items.values() for each in some]
        return ", ".join([*figures, *map(self.label, creature.conditions), *items])

    def _field(self, field: Input) -> str:
        parts: list[Any] = [self.input(field)]
        parts += [M("it starts as {value}", value=self.words(field.source.text))] if field.source else []
        parts += [M("a change lasts: {value}", value=self.words(field.until.text))] if field.until else []
        return self.say(parts)

    def _condition(self, condition: Condition) -> str:
        until = condition.until
        parts: list[Any] = [
            M("lasting: {value}", value=self.words(until.text)) if until else M("it lasts until it is cleared")
        ]
        parts += [M("it counts only for whoever gave it")] * condition.per_giver
        if {*condition.bearers} - {"creature"}:
            parts.append(M("it is read on: {kinds}", kinds=[*map(self.label, condition.bearers)]))
        return self.say(parts)

    def _tactic(self, tactic: Tactic, path: str) -> str:
        node = self.topics.node(path) or self.topics.document
        targets = {"foes": M("on a foe"), "allies": M("on an ally")}
        parts: list[Any] = [M("do {do}", do=self.label(tactic.action)), targets.get(tactic.target)]
        asides = ASIDES | {"where": M("only if {value}"), "while": M("again while {value}")}
        parts += [
            M(asides[key].template, value=self.plainly(each)) for key, each in node.mapping.items() if key in asides
        ]
        return self.say([*filter(None, parts)]) + self.condition(node.get("when"))

    def _shared(self, path: str) -> Iterator[Row]:
        block = self.topics.node(path) or self.topics.document
        for name, node in block.under("inputs").items():
            source = node.get("from")
            text = M("it is taken from {value}", value=self.written(source)) if source else M("the referee gives it")
            yield self.row(self.label(name), text, f"{path}.inputs.{name}")
        yield from (self.refusal(f"{path}.refuse.{name}") for name in block.under("refuse"))
        yield from self.modifiers_under(path)
        for part in ("steps", "after"):
            for name, step in block.under(part).items():
                yield self.row(self.label(name), self.step(step), f"{path}.{part}.{name}")
                yield from self.modifiers_under(f"{path}.{part}.{name}")
        yield from (self.outcome(f"{path}.outcomes.{name}") for name in block.under("outcomes"))

    def _fight(self) -> list[Section]:
        fight = self.topics.document.mapping["fight"]
        ties = []
        for name, tie in fight.mapping["order"].under("ties").items():
            texts = [M(TIES[key].template, value=self.written(each)) for key, each in tie.mapping.items()]
            ties.append(self.row(self.label(name), texts or M("roll again"), f"fight.order.ties.{name}"))
        phases = [
            self.row(
                self.label(name),
                M("nobody acts")
                if test.text == "false"
                else M("for whoever this is true of: {value}", value=self.written(test)),
                f"fight.phases.{name}",
            )
            for name, test in fight.under("phases").items()
        ]
        order = [*self.keyed("fight.order", OF_THE_ORDER), *self.modifiers_under("fight.order")]
        return [
            Section.of(self.say(M("Order")), order),
            Section.of(self.say(M("Ties")), ties),
            Section.of(self.say(M("Phases")), phases or self.keyed("fight", {"phases": M("Phases")})),
            Section.of("", self.keyed("fight", OF_A_FIGHT)),
        ]

"""The pages of whatever is no action or table: sheets, conditions, events, shared blocks, the fight and the rest."""

from collections.abc import Iterator

from ...files.yaml_tree import Yaml
from ...messages import M, Wording
from ...ruleset.check.inputs import is_an_expression
from ...ruleset.house.topics import LISTS, Topic
from ...ruleset.model.records import Blueprint, Condition, Input, Rolled, Tactic
from ...ruleset.names.values import shown
from ..pages import PageRow, Section
from ..writer import capitalised
from .captions import ORDER_OF_A_FIGHT
from .prose import ASIDES
from .standing import StandingProse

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
    "allowances": M("allowance"),
    "limits": M("limit"),
    "kinds": M("kind of item"),
}
CAUSES = ("conditions", "kinds")
"""The sorts of topic that may have standing rules."""
OF_A_SHEET = {
    "fields": M("Fields"),
    "derived": M("Worked out"),
    "allowances": M("Allowances"),
    "limits": M("Limits"),
    "kinds": M("Kinds of item"),
}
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

TACTIC_TARGETS = {"foes": M("on a foe"), "allies": M("on an ally")}
TACTIC_ASIDES = ASIDES | {"where": M("only if {value}"), "while": M("again while {value}")}


class TopicProse(StandingProse):
    """Gives any topic a title and a summary, and writes the sections of those that are no action or table."""

    def title(self, topic: Topic) -> str:
        return self.say(LISTS[topic.path]) if topic.path in LISTS else super().title(topic)

    def sort(self, topic: Topic) -> str:
        """Return what sort of thing a topic is, and for a part of a sheet or a row, of which sheet or table."""
        parts: list[Wording] = []
        if topic.sort in OF_A_SHEET and topic.sort != "kinds":
            parts.append(self.label(topic.path.split(".")[1]))
        if topic.sort == "rows":
            parts.append(self.title(self.topics.all[topic.path.rpartition(".rows.")[0]]))
        if topic.sort in SORTS:
            parts.append(SORTS[topic.sort])
        return self.say([part for part in parts if part])

    def summary(self, topic: Topic) -> str:
        """Return a topic's description. A small one that has none gives the first line of its rule."""
        if topic.about or topic.main or topic.sort in ("", "sheets", "shared", "actions", "tables"):
            return self.say(topic.about or "")
        texts = [row.text for row in self.rule_of(topic) if row.text]
        return "; ".join(texts if topic.sort in CAUSES else texts[:1])

    def sections_of(self, topic: Topic) -> list[Section]:
        """Return the sections of a topic's page, which list the topics within it or else tell its rule."""
        within = self.topics.within(topic)
        if topic.sort == "sheets":
            sections = [
                Section.of(self.say(title), [self.entry(inner) for inner in within if inner.sort == part])
                for part, title in OF_A_SHEET.items()
            ]
            return [*sections, self.use_of_items()] if topic.name == "item" else sections
        if topic.path == "fight":
            return self._fight()
        if within:
            return [Section.of("", [self.entry(inner) for inner in within])]
        sections = [Section.of("", self.rule_of(topic))]
        if topic.sort in CAUSES:
            sections.append(self.reached_by(topic.path))
        if topic.sort == "allowances":
            sections.append(self.counted_by(topic.path))
        if topic.sort in ("derived", "allowances"):
            sections.append(self.modified_by(topic.rule))
        return sections

    def entry(self, topic: Topic) -> PageRow:
        """Return a topic as one row of a list: its description, and its rule unless that is a long one."""
        about = self.say(topic.about or "")
        rule = "" if topic.sort in ("sheets", "shared") else "; ".join(row.text for row in self.rule_of(topic))
        text = rule if about in rule else f"{about} {capitalised(rule)}".strip()
        return PageRow(self.title(topic), text, topic.path)

    def rule_of(self, topic: Topic) -> Iterator[PageRow]:
        """Yield the rows that tell a topic's rule."""
        path = topic.path
        node = self.topics.node(path)
        if isinstance(topic.rule, Blueprint):
            yield PageRow("", self._creature(topic.rule), "")
        elif node is None:
            return
        elif topic.sort == "shared":
            yield from self._shared(path, node)
        elif topic.sort == "events":
            yield self.row("", self.event(topic.rule), path)
            yield from self.modifiers_under(path)
        elif topic.sort in ("functions", "derived"):
            yield self._formula(path, node)
            yield from self.modifiers_under(path)
        elif topic.sort == "allowances":
            yield self.allowance(path)
        elif topic.sort in CAUSES:
            own = self._condition(topic.rule, node) if topic.sort == "conditions" else self._kind(path, node)
            yield self.row("", own, path)
            yield from self.standing_rules(path)
        elif path == "calendar":
            yield from self.keyed(path, {"week": M("week"), "dawn": M("the hour of dawn")})
            yield from self._row_for_each(f"{path}.months", node.under("months"))
        elif path in LISTS:
            yield from self._row_for_each(path, node.mapping)
        else:
            yield self._only_row(topic, node)

    def _only_row(self, topic: Topic, node: Yaml) -> PageRow:
        """Return the row of a topic whose rule takes just one."""
        if topic.sort == "limits":
            return self.refusal(topic.path)
        if isinstance(topic.rule, Input):
            return PageRow("", self._field(topic.rule), topic.path)
        if isinstance(topic.rule, Tactic):
            return self.row("", self._tactic(topic.rule, node), topic.path)
        return self.row("", self.plainly(node), topic.path)

    def _row_for_each(self, path: str, entries: dict[str, Yaml]) -> Iterator[PageRow]:
        for key, node in entries.items():
            yield self.row(self.label(key), self.plainly(node), f"{path}.{key}")

    def _formula(self, path: str, node: Yaml) -> PageRow:
        """Return the row of a function or a derived field, with its parameters if it has any."""
        parameters = [self.label(name) for name in node.under("of")]
        text = self.at(path).written(node.get("value") or node)
        return self.row("", M("from {names}: {rule}", names=parameters, rule=text) if parameters else text, path)

    def _creature(self, creature: Blueprint) -> str:
        """Return a creature of the bestiary: its figures, conditions and items."""
        parts = []
        for name, value in creature.values.items():
            label = self.label(name, f"sheets.creature.fields.{name}")
            text = str(value.dice) if isinstance(value, Rolled) else self.value(shown(value))
            parts.append(f"{label} {text}")
        parts += [self.label(condition) for condition in creature.conditions]
        parts += [self.label(item.name) for items in creature.items.values() for item in items]
        return ", ".join(parts)

    def _field(self, field: Input) -> str:
        parts: list[Wording] = [self.input(field)]
        if field.source:
            parts.append(M("it starts as {value}", value=self.words(field.source.text)))
        if field.until:
            parts.append(M("a change lasts: {value}", value=self.words(field.until.text)))
        return self.say(parts)

    def _kind(self, path: str, node: Yaml) -> str:
        """Return the fields that a kind of item starts with."""
        standing = self.standing_keys(path)
        if not standing:
            return self.plainly(node)
        fields = {key: value for key, value in node.mapping.items() if key not in standing}
        return self.written(Yaml(fields, node.file, 0, 0)) if fields else self.say(M("no figures of its own"))

    def _condition(self, condition: Condition, node: Yaml) -> str:
        """Return when a condition is had, how long it lasts, and by whom."""
        writer = self.in_bare_names(condition.origin.path)
        parts = []
        if test := node.get("whenever"):
            parts.append(M("it is had whenever {test}", test=writer.written(test)))
        if test := node.get("while"):
            parts.append(M("it lasts while {test}", test=writer.written(test)))
        if condition.until:
            parts.append(M("lasting: {value}", value=self.words(condition.until.text)))
        if not parts:
            parts.append(M("it lasts until it is cleared"))
        if condition.per_giver:
            parts.append(M("it counts only for whoever gave it"))
        if any(kind != "creature" for kind in condition.bearers):
            parts.append(M("it is read on: {kinds}", kinds=[self.label(kind) for kind in condition.bearers]))
        return self.say(parts)

    def _tactic(self, tactic: Tactic, node: Yaml) -> str:
        parts = [M("do {do}", do=self.label(tactic.action))]
        if tactic.target in TACTIC_TARGETS:
            parts.append(TACTIC_TARGETS[tactic.target])
        for key, child in node.mapping.items():
            if key in TACTIC_ASIDES:
                parts.append(M(TACTIC_ASIDES[key].template, value=self.plainly(child)))
        test = self.condition(node.get("when"))
        return f"{self.say(parts)} {test}" if test else self.say(parts)

    def _shared(self, path: str, block: Yaml) -> Iterator[PageRow]:
        """Yield the rows of a shared block: its phase, inputs, refusals, spending, modifiers, steps and outcomes."""
        yield from self.keyed(path, {"phase": M("phase")})
        for name, node in block.under("inputs").items():
            source = node if is_an_expression(node.text) else node.get("from")
            text = M("it is taken from {value}", value=self.written(source)) if source else M("the referee gives it")
            yield self.row(self.label(name), text, f"{path}.inputs.{name}")
        for name in block.under("refuse"):
            yield self.refusal(f"{path}.refuse.{name}")
        yield from self.spending(path)
        yield from self.modifiers_under(path)
        for part in ("steps", "after"):
            for name, step in block.under(part).items():
                yield self.row(self.label(name), self.step(step), f"{path}.{part}.{name}")
                yield from self.modifiers_under(f"{path}.{part}.{name}")
        for name in block.under("outcomes"):
            yield self.outcome(f"{path}.outcomes.{name}")

    def order_of_a_fight(self) -> Section:
        rows = [*self.keyed("fight.order", OF_THE_ORDER), *self.modifiers_under("fight.order")]
        return Section.of(self.say(ORDER_OF_A_FIGHT), rows)

    def _fight(self) -> list[Section]:
        fight = self.topics.document.mapping["fight"]
        ties = [self._tie_break(name, node) for name, node in fight.mapping["order"].under("ties").items()]
        phases = [self._phase(name, test) for name, test in fight.under("phases").items()]
        if not phases:  # They may be a bare list of names.
            phases = list(self.keyed("fight", {"phases": M("Phases")}))
        return [
            self.order_of_a_fight()._replace(title=self.say(M("Order"))),
            *([self.modified_by(self.ruleset.fight.order.roll)] if self.ruleset.fight else []),
            Section.of(self.say(M("Ties")), ties),
            Section.of(self.say(M("Phases")), phases),
            Section.of("", self.keyed("fight", OF_A_FIGHT)),
        ]

    def _tie_break(self, name: str, node: Yaml) -> PageRow:
        texts = [M(TIES[key].template, value=self.written(rule)) for key, rule in node.mapping.items()]
        return self.row(self.label(name), texts or M("roll again"), f"fight.order.ties.{name}")

    def _phase(self, name: str, test: Yaml) -> PageRow:
        if test.text == "false":
            text = M("nobody acts")
        else:
            text = M("for whoever this is true of: {value}", value=self.written(test))
        return self.row(self.label(name), text, f"fight.phases.{name}")

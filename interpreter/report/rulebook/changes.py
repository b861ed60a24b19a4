"""One change to a game in plain words: what it is, what it reaches, and when it counts."""

from textwrap import shorten

from ...expressions.fragments import amount_and_test
from ...files.yaml_tree import Origin, Yaml
from ...messages import M, Wording
from ...ruleset.house.differences import Change
from ...ruleset.house.standing_lines import StandingLine, all_influences, standing_line
from ...ruleset.house.topics import Topic
from .captions import caption_at
from .reference import Reference
from .topic_pages import CAUSES

PARTS = {
    "rulings": M("ruling"),
    "modifiers": M("modifier"),
    "then": M("adjustment"),
    "inputs": M("input"),
    "outcomes": M("outcome"),
    "refuse": M("refusal"),
    "rows": M("row"),
    "tables": M("table"),
    "events": M("event"),
    "conditions": M("condition"),
    "kinds": M("kind of item"),
    "allowances": M("allowance"),
    "examples": M("example"),
    "bestiary": M("monster"),
}
"""By the key of a mapping: what one of its entries is called."""
SILENT = frozenset({"actions", "steps", "shared", "value", "when", "functions", "sheets", "fields", "derived", "with"})
"""The keys that are left out when a path is put into words."""
LABELS = {
    "when": M("Only if"),
    "roll": M("Dice"),
    "value": M("Value"),
    "add": M("Rule"),
    "else": M("Or else"),
    "set": M("What changes"),
    "to": M("To"),
    "from": M("From"),
    "give": M("Gives"),
    "clear": M("Clears"),
    "do": M("Does"),
    "table": M("Table"),
    "times": M("How many times"),
    "for_each": M("For each of"),
    "over": M("For each of"),
    "where": M("Only where"),
    "every": M("Every"),
    "after": M("After"),
    "at": M("At"),
    "once_per": M("Once per"),
    "stop_on": M("Stops the clock for"),
    "until": M("Lasts"),
    "pass": M("Time that passes"),
    "type": M("Type"),
    "one_of": M("Choices"),
    "default": M("If not given"),
    "min": M("At least"),
    "max": M("At most"),
    "say": M("Message"),
    "about": M("Description"),
}
"""What the keys of the language are called, on a form and in a sentence."""
LISTED = ("modifiers", "then", "inputs", "refuse", "after", "steps")
"""The mappings whose keys are names that the game chose, each for a small rule."""
MOST_NAMED = 8


def sort_of(path: str) -> str:
    """Return the key of the mapping that holds the rule at a path, such as `steps`. At the top it is empty."""
    return Topic(path).sort


class ChangeProse(Reference):
    """Puts a house rule's changes into words, one at a time."""

    def housed(self, origin: Origin) -> str:
        """Return no mark, since all that is told here is the house rule's."""
        return ""

    def called(self, path: str, within: str = "") -> str:
        """Return a path in words, such as "NAME, modifier NAME". The start that it shares with `within` is left out."""
        keys = [key for key in path.removeprefix(within).split(".") if key and key not in SILENT]
        if not keys:
            return self.say(M("the rule"))
        *outer, last = keys
        text = ""
        for key in outer:
            word = self._caption(path, key) or PARTS.get(key)
            text += f"{self.say(word)} " if word else f"{self.label(key)}, "
        is_the_games_name = sort_of(path) in (*LISTED, "results", "outcomes", "fields")
        if caption := self._caption(path, last):
            text += f'"{caption}"'
        elif last in LABELS and not is_the_games_name:
            text += f'"{self.say(LABELS[last]).lower()}"'
        else:
            text += self.say(PARTS[last]) if last in PARTS else self.label(last)
        return text or self.say(M("the rule"))

    def _caption(self, path: str, key: str) -> str:
        """Return what one of a path's keys is called, if it is a key of a standing rule, or else an empty text."""
        keys = path.split(".")
        captions = (caption_at(".".join(keys[: place + 1])) for place, other in enumerate(keys) if other == key)
        return next((self.say(caption).lower() for caption in captions if caption), "")

    def change(self, change: Change, within: str = "") -> str:
        """Return a sentence that says what is added, removed or replaced."""
        name = self.called(change.path, within)
        old, new = (self.worded(change.path, node) if node else "" for node in change.nodes)
        if change.before is None and new:
            return self.say(M("{name} is added: {rule}", name=name, rule=new))
        if change.before is None:
            return self.say(M("{name} is added", name=name))
        if change.after is None:
            return self.say(M("{name} is removed", name=name))
        return self.say(M("{name} was {old}, and is now {new}", name=name, old=old, new=new))

    def worded(self, path: str, node: Yaml) -> str:
        """Return in words a node that stands at a path, or that stood there before the change. It may be empty."""
        sort = sort_of(path)
        topic = self.topics.all.get(path)
        current = self.topics.node(path)
        is_in_force = current is None or current.place == node.place
        if topic and is_in_force and topic.sort not in ("", "rulings"):
            summary = self.summary(topic)
            return self.deeds(topic.rule) if not summary and topic.sort == "actions" else summary
        if standing := self._standing_in_words(path, node):
            return standing
        if sort == "inputs":
            inputs = (input_ for action in self.ruleset.actions.values() for input_ in action.inputs)
            return next((self.input(input_) for input_ in inputs if input_.origin.path == path), "")
        if path.rpartition(".")[2] in LISTED and node.mapping:
            entries = node.mapping.items()
            return "; ".join(f"{self.label(name)}: {self.worded(f'{path}.{name}', child)}" for name, child in entries)
        if sort == "refuse":
            return self.refusal(path).text if current else ""
        if path.endswith((".say", ".about", ".text")):
            return f'"{self.said(node)}"'
        if sort in ("steps", "after"):
            return self.at(path).step(node)
        return shorten(self.at(path).nested(node), 300, placeholder="…")

    def _standing_in_words(self, path: str, node: Yaml) -> str:
        """Return a cause's whole `forbids`, `except`, `modifies` or `against` in words, or else an empty text."""
        cause, _, key = path.rpartition(".")
        topic = self.topics.all.get(cause)
        if topic is None or topic.sort not in CAUSES or key not in self.keys_for_standing_rules(cause):
            return ""
        if key in ("forbids", "except"):
            return self.actions_named(node)
        return "; ".join(self.addition(StandingLine(cause, key, word), entry) for word, entry in node.mapping.items())

    def _narrowed(self, change: Change, acting: list[Topic]) -> list[Topic]:
        """Return the topics that a changed modifier of a cause reaches, of all those that use the cause."""
        changed = standing_line(change.path)
        if changed is None or changed.key == "forbids" or change.after is None:
            return acting

        def is_reached(topic: Topic) -> bool:
            paths = [".".join(line) + "." for line, _, _ in all_influences(self.ruleset, topic.rule)]
            return any(path.startswith(f"{change.path}.") or f"{change.path}.".startswith(path) for path in paths)

        return [topic for topic in acting if topic.sort != "actions" or is_reached(topic)]

    def when_it_counts(self, change: Change) -> str:
        """Return where a change comes into play and under which tests, or an empty text if there is nothing to say."""
        reach = self.topics.reach(change.path)
        acting = self._narrowed(change, _acting_topics(change, reach))
        if not acting:
            return ""
        names = [self.title(topic) for topic in acting[:MOST_NAMED]]
        if len(acting) > MOST_NAMED:
            names.append("…")
        own_topic = reach[0]
        event = self.topics.node(own_topic.path) if own_topic.sort == "events" else None
        where: Wording = self.trigger(event) if event else M("in {names}", names=names)
        tests = dict.fromkeys(self.at(change.path)._tests(change))
        return self.say([where, *tests])

    def _tests(self, change: Change) -> list[str]:
        """Return the `when` of each rule that a change is in, unless it is to a `when`, and then its own `if`."""
        keys = change.path.split(".")
        old, new = change.nodes
        node = new or old
        tests = []
        if keys[-1] != "when":
            outer = [self.topics.node(".".join(keys[:size])) for size in range(2, len(keys))]
            for rule in [*outer, node]:
                when = rule.get("when") if rule else None
                if when and when.text != "otherwise":
                    tests.append(self.condition(when))
        _, own_test = amount_and_test((node.get("add") or node).text if node else "")
        if own_test:
            tests.append(self.proviso(own_test))
        return tests


def _acting_topics(change: Change, reach: list[Topic]) -> list[Topic]:
    """Return the topics in which a change comes into play. `reach` is its own topic, and then all that use that.

    They are the actions and tables that it reaches or, failing those, the events, the tactics and the fight.
    A change within one of those counts only there, and one to a whole action or the like needs no telling.
    """
    if not reach:
        return []
    own_topic = reach[0]
    if own_topic.sort == "events":
        return [own_topic]
    acting = [topic for topic in reach if topic.sort in ("actions", "tables")]
    if not acting:
        acting = [topic for topic in reach if topic.sort in ("events", "tactics") or topic.path == "fight"]
    if acting and acting[0] == own_topic:
        return [] if change.path == own_topic.path else [own_topic]
    return acting

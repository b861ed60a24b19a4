"""Finds the parts of a game that some words mean, best first, in either language.

Words are compared by their stems. Only the topics that have the most of the wanted stems are found. Among those, a
stem counts for more in a title than in a description or a rule, and for more the fewer topics have it.

Ahead of that score come the rule that has those very words as its title, and then those that have them as their heading
in the game's text. Fields and formulas wait until the best rules have been listed.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ...files.yaml_tree import Yaml, flow_text
from ...messages import LANGUAGES, Text, say
from ...ruleset.check.standing import STANDING_KEYS
from ...ruleset.house.standing_lines import influences_on_action, spender_at, standing_line
from ...ruleset.house.topics import LISTS, Topic, Topics
from ...ruleset.model.records import Action, Formula, Guidance, Rule
from ...ruleset.model.walks import all_steps
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import words_of
from .captions import ORDER_OF_A_FIGHT

IN_TITLE = 10
IN_HEADING = 5
IN_ABOUT = 3
IN_RULE = 1
MOST_WORDS = 12
RULES_BEFORE_DETAILS = 5
DETAILS = frozenset({"fields", "derived", "functions", "limits", "allowances", "tactics"})
"""The sorts of topic that only serve the rules."""
SMALL_WORDS = frozenset(
    words_of("a an the of to in on for and or how o os as um uma de do da dos das em no na e ou para por com como")
)
ENDING = re.compile(r"(?<=...)(ing|ed|[aei]r|[aeo]?s|[aeo])$")
STANDING_PARTS = {
    "conditions": (*STANDING_KEYS, "whenever", "while", "say"),
    "kinds": STANDING_KEYS,
    "allowances": ("say",),
    "events": ("becomes",),
}
"""By a sort of topic: the keys that hold its standing rules."""


Stems = frozenset[str]


class IndexedTopic(NamedTuple):
    """A topic, with the stems by which it can be found."""

    topic: Topic
    titles: set[Stems]
    """The stems of each of its titles."""
    headings: list[set[Stems]]
    """The same for each heading that it stands under in the game's text, the narrowest first."""
    stems_by_weight: dict[int, Stems]


class Closeness(IntEnum):
    """What the wanted words are to a topic, the closest first."""

    TITLE_OF_A_RULE = 0
    HEADING = 1
    WIDER_HEADING = 2
    TITLE_OF_A_PART = 3
    MENTIONED = 4


class SearchHit(NamedTuple):
    """A topic, how many of the wanted stems it has, what they are to it, and its score."""

    topic: Topic
    matches: int
    closeness: Closeness
    described: int
    """How many of the wanted stems are in its own title or description."""
    score: float


def _mentioned_in_standing_rules(topic: Topic, node: Yaml | None) -> Iterator[str]:
    """Yield the words of a topic's standing rules, which are kept only at the node where they are written."""
    if node is None:
        return
    for key in STANDING_PARTS.get(topic.sort, ()):
        if rule := node.get(key):
            yield from re.findall(r"\w+", flow_text(rule))
    if topic.path == "sheets.item":
        for key in node.mapping.keys() & {"in_use", "worn"}:
            yield from (key, *re.findall(r"\w+", flow_text(node.mapping[key])))


def _mentioned(topic: Topic) -> Iterator[str]:
    """Yield the names and the texts in a topic's rule."""
    match topic.rule:
        case Action():
            yield from _mentioned_in_action(topic.rule)
        case Rule(value=formula):
            yield from _names_in(formula)
            yield from (cause.name for cause in topic.rule.causes)


def _mentioned_in_action(action: Action) -> Iterator[str]:
    yield from action.outcome_names
    yield from (result.name for result in action.results)
    for input_ in action.inputs:
        yield input_.name
        yield from input_.type.members
        if input_.source:
            yield from _names_in(input_.source)
    yield from (line.cause.rpartition(".")[2] for line, _, _ in influences_on_action(action))
    texts: list[Text | None] = list(action.readings.values())
    for refusal in action.refusals:
        if standing_line(refusal.origin.path) or spender_at(refusal.origin.path):
            yield refusal.name  # What it says is the cause's, or the allowance's.
        else:
            texts.append(refusal.say)
    texts += [outcome.say for outcome in action.outcomes]
    for step in all_steps(action):
        yield from (modifier.name for modifier in (*step.modifiers, *step.then))
        texts.append(step.say)
    for text in texts:
        if text:
            yield from text.values()


def _names_in(formula: Formula) -> list[str]:
    return re.findall(r"\w+", formula.text)


def _stems(*texts: str) -> Stems:
    """Return the stems of the words in some texts, by which `atacar`, `ataque` and `ataques` are one."""
    words = (word for text in texts for word in words_of(text) if word not in SMALL_WORDS)
    return frozenset(re.sub("qu$", "c", ENDING.sub("", word)) for word in words)


class Index:
    """The stems of every topic of a game, under all the words that some glossaries have for its names."""

    def __init__(self, topics: Topics, *glossaries: Glossary) -> None:
        self.topics = topics
        self.glossaries = glossaries
        self.entries = [self._indexed(topic) for topic in (*topics.all.values(), *topics.rows.values())]

    def _indexed(self, topic: Topic) -> IndexedTopic:
        titles = self._spellings(topic.name, topic.path)
        if topic.path in LISTS:
            titles |= {say(LISTS[topic.path], lang) for lang in LANGUAGES}
        if topic.path == "fight":
            titles |= {say(ORDER_OF_A_FIGHT, lang) for lang in LANGUAGES}
        source = topic.rule.source if isinstance(topic.rule, Action | Guidance) else ""
        headings = [self._spellings(heading.strip()) for heading in reversed(source.split(",")) if heading]
        descriptions = (topic.about or {}).values()
        mentioned = {*_mentioned(topic), *_mentioned_in_standing_rules(topic, self.topics.node(topic.path))}
        mentions = [spelling for name in mentioned for spelling in self._spellings(name)]
        stems_by_weight = {
            IN_TITLE: _stems(*titles),
            IN_HEADING: _stems(*(spelling for heading in headings for spelling in heading)),
            IN_ABOUT: _stems(*descriptions),
            IN_RULE: _stems(*mentions),
        }
        stems_of_headings = [{_stems(spelling) for spelling in heading} for heading in headings]
        return IndexedTopic(topic, {_stems(title) for title in titles}, stems_of_headings, stems_by_weight)

    def _spellings(self, name: str, path: str = "") -> set[str]:
        return {name, *(glossary.label(name, lang, path) for glossary in self.glossaries for lang in LANGUAGES)}

    def find(self, text: str) -> list[Topic]:
        """Return the topics that have the most of a text's words, best first."""
        wanted = _stems(*words_of(text)[:MOST_WORDS])
        all_weights = [{stem: _weight(stem, entry) for stem in wanted} for entry in self.entries]
        rarity = {}
        for stem in wanted:
            topics_with_it = sum(1 for weights in all_weights if weights[stem])
            rarity[stem] = 1 + 4 / (1 + topics_with_it)
        hits = []
        for entry, weights in zip(self.entries, all_weights, strict=True):
            if matches := sum(1 for weight in weights.values() if weight):
                score = sum(weight * rarity[stem] for stem, weight in weights.items())
                score *= _boost(entry, wanted)
                described = len(wanted & (entry.stems_by_weight[IN_TITLE] | entry.stems_by_weight[IN_ABOUT]))
                hits.append(SearchHit(entry.topic, matches, _closeness(entry, wanted), described, score))
        most = max((hit.matches for hit in hits), default=0)
        best = sorted((hit for hit in hits if hit.matches == most), key=self._rank)
        rules = [hit.topic for hit in best if hit.topic.sort not in DETAILS][:RULES_BEFORE_DETAILS]
        first_paths = {topic.path for topic in rules}
        return [*rules, *(hit.topic for hit in best if hit.topic.path not in first_paths)]

    def _rank(self, hit: SearchHit) -> tuple[float, ...]:
        """Return what a hit is sorted by. The rules under one heading would all score alike.

        Of those, the ones that speak of it come first, and then the ones that the screen offers first.
        """
        if hit.closeness not in (Closeness.HEADING, Closeness.WIDER_HEADING):
            return hit.closeness, -hit.score
        offers = [*self.topics.ruleset.screen.offers, hit.topic.name]
        return hit.closeness, -hit.described, offers.index(hit.topic.name)


def _closeness(entry: IndexedTopic, wanted: Stems) -> Closeness:
    topic = entry.topic
    if wanted in entry.titles and (topic.main or topic.path in LISTS or topic.sort == "rows"):
        return Closeness.TITLE_OF_A_RULE
    for depth, heading in enumerate(entry.headings):
        if topic.main and wanted in heading:
            return Closeness.WIDER_HEADING if depth else Closeness.HEADING
    return Closeness.TITLE_OF_A_PART if wanted in entry.titles else Closeness.MENTIONED


def _boost(entry: IndexedTopic, wanted: Stems) -> int:
    """Return the factor for a topic's score, which is more if a whole title was typed, and more for a main topic."""
    boost = 1
    if any(title and title <= wanted for title in entry.titles):
        boost += 1
    if wanted in entry.titles and entry.topic.sort in ("tables", ""):
        boost += 1
    return 2 * boost if entry.topic.main else boost


def _weight(stem: str, entry: IndexedTopic) -> float:
    """Return the most that a stem counts for in a topic. A word's start counts half, as it may still be being typed."""
    best: float = 0
    for weight, stems in entry.stems_by_weight.items():
        if stem in stems:
            best = max(best, weight)
        elif len(stem) > 2 and any(whole.startswith(stem) for whole in stems):
            best = max(best, weight / 2)
    return best

"""Finds the parts of a game that some words mean, best first, in either language."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ...messages import LANGUAGES, say
from ...ruleset.house.topics import LISTS, Topic, Topics
from ...ruleset.model.records import Action, Formula, Guidance, Rule
from ...ruleset.model.walks import all_steps
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import words_of

IN_TITLE, IN_ABOUT, IN_RULE = 10, 3, 1
SMALL_WORDS = frozenset(
    words_of("a an the of to in on for and or how o os as um uma de do da dos das em no na e ou para por com como")
)
ENDING = re.compile(r"(?<=...)(ing|ed|[aei]r|[aeo]?s|[aeo])$")


def _mentioned(topic: Topic) -> Iterator[str]:
    match topic.rule:
        case Action():
            yield from _mentions(topic.rule)
        case Guidance(source=source):
            yield source
        case Rule(value=value):
            yield from _names_in([value])


def _mentions(action: Action) -> Iterator[str]:
    steps = all_steps(action)
    named: list[Any] = [*action.inputs, *action.results, *(m for step in steps for m in (*step.modifiers, *step.then))]
    saying: list[Any] = [*action.refusals, *action.outcomes, *steps]
    yield from (action.source, *action.outcome_names)
    yield from (each.name for each in named)
    yield from (member for each in action.inputs for member in each.type.members)
    yield from _names_in(each.source for each in action.inputs)
    said = [*(each.say for each in saying), *action.readings.values()]
    yield from (text for each in said if each for text in each.values())


def _names_in(formulas: Iterable[Formula | None]) -> Iterator[str]:
    return (name for each in formulas if each for name in re.findall(r"\w+", each.text))


def _stems(*texts: str) -> frozenset[str]:
    """`atacar`, `ataque` and `ataques` are one."""
    words = (word for text in texts for word in words_of(text) if word not in SMALL_WORDS)
    return frozenset(re.sub("qu$", "c", ENDING.sub("", word)) for word in words)


class Index:
    def __init__(self, topics: Topics, *glossaries: Glossary) -> None:
        def spellings(name: str, path: str = "") -> set[str]:
            return {name, *(each.label(name, lang, path) for each in glossaries for lang in LANGUAGES)}

        self.entries = []
        for topic in topics.all.values():
            titles = spellings(topic.name, topic.path)
            titles |= {say(LISTS[topic.path], lang) for lang in LANGUAGES if topic.path in LISTS}
            places = {
                IN_TITLE: _stems(*titles),
                IN_ABOUT: _stems(*(topic.about or {}).values()),
                IN_RULE: _stems(*(spelling for name in set(_mentioned(topic)) for spelling in spellings(name))),
            }
            self.entries.append((topic, {_stems(each) for each in titles}, places))

    def find(self, text: str) -> list[Topic]:
        """Those that have the most of its words. A word counts for more the fewer have it."""
        wanted = _stems(*words_of(text)[:12])
        weights = [{stem: _weight(stem, places) for stem in wanted} for _, _, places in self.entries]
        rarity = {stem: 1 + 4 / (1 + sum(bool(each[stem]) for each in weights)) for stem in wanted}
        ranked = []
        for (topic, titles, _), found in zip(self.entries, weights, strict=True):
            score = sum(weight * rarity[stem] for stem, weight in found.items())
            is_named = 2 if any(each and each <= wanted for each in titles) else 1
            is_named += wanted in titles and topic.sort in ("tables", "")
            score *= is_named * (2 if topic.main else 1)
            ranked.append((sum(map(bool, found.values())), score, topic))
        most = max((count for count, _, _ in ranked), default=0)
        best = sorted((each for each in ranked if each[0] == most > 0), key=lambda each: -each[1])
        return [topic for _, _, topic in best]


def _weight(stem: str, places: dict[int, frozenset[str]]) -> float:
    """The start of a word counts for half, since it may still be being typed."""
    return max(
        weight if stem in stems else weight / 2 * (len(stem) > 2 and any(each.startswith(stem) for each in stems))
        for weight, stems in places.items()
    )

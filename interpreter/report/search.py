"""Finds the parts of a game that some words mean, best first, in either language."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..files.yaml_tree import Origin
from ..messages import LANGUAGES, Text
from ..ruleset.model import Action, Formula, Ruleset, all_steps
from ..ruleset.resemblance import words_of
from ..ruleset.words import Glossary

IN_TITLE, IN_ABOUT, IN_RULE = 10, 3, 1
SMALL_WORDS = frozenset(
    words_of("a an the of to in on for and or how o os as um uma de do da dos das em no na e ou para por com como")
)
ENDING = re.compile(r"(?<=...)(ing|ed|[aei]r|[aeo]?s|[aeo])$")


class Topic(NamedTuple):
    """Something that has a page. Those that are not `main` serve others, or belong to sheets."""

    name: str
    origin: Origin
    about: Text | None
    main: bool = False
    mentions: tuple[str, ...] = ()


def topics(ruleset: Ruleset) -> Iterator[Topic]:
    for action in map(ruleset.action, [*ruleset.actions, *ruleset.tables]):
        yield Topic(action.name, action.origin, action.about, not action.helper, (*_mentions(action),))
    for note in ruleset.notes.values():
        yield Topic(note.name, note.origin, note.about, True, (note.source,))
    yield from (Topic(each.name, each.origin, each.about) for each in ruleset.rulings.values())
    yield from (Topic(each.name, each.origin, each.about) for each in ruleset.conditions.values())
    rules = [rule for sheet in ruleset.sheets.values() for rule in (*sheet.derived.values(), *sheet.limits.values())]
    for rule in (*ruleset.functions.values(), *rules):
        yield Topic(rule.name, rule.origin, rule.about, mentions=(*_names_in([rule.value]),))
    for name in ruleset.sheets["item"].kinds:
        yield Topic(name, Origin(f"sheets.item.kinds.{name}", "", 0, False), None)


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
    def __init__(self, ruleset: Ruleset, *glossaries: Glossary) -> None:
        def spellings(name: str, path: str = "") -> set[str]:
            return {name, *(each.label(name, lang, path) for each in glossaries for lang in LANGUAGES)}

        self.entries = []
        for topic in topics(ruleset):
            titles = spellings(topic.name, topic.origin.path)
            places = {
                IN_TITLE: _stems(*titles),
                IN_ABOUT: _stems(*(topic.about or {}).values()),
                IN_RULE: _stems(*(spelling for name in set(topic.mentions) for spelling in spellings(name))),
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
            is_named += wanted in titles and topic.origin.path.startswith("tables.")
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

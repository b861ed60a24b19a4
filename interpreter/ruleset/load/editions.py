"""Chooses the edition of a game on which some house rules are checked.

A house rule that says `edition:` gets that one. Those that say nothing may be from before the game had editions. They
get the current one, unless they would not load on it, or would no longer do what they did: then they stay on the first,
with a warning.

An earlier edition takes the place of the game among the sources, so whatever is given the sources sees only that one.
"""

import gzip
import io
import os
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...files.text import MOST_BYTES, read_bytes, stamp_of, text_from, too_large
from ...files.yaml_tree import Yaml
from ...messages import BadFile, M, Position, Problem, fold
from ..model.records import NO_FILE, Ruleset, Source
from ..names.glossary import Glossary
from .checker import check, stored_warning
from .merging import HOLDERS_OF_NAMES, PLACED, STRUCTURAL, Merger
from .parts import is_by_language
from .sources import Gathering, edition_in, gathered

FIRST = 1
MOST_LINES_NAMED = 12
MOST_GAMES_REMEMBERED = 4
"""Enough for two editions of two games."""
NOT_COMPARED = frozenset({"about", "reading", "say", "examples"})
IN_ORDER = frozenset({"steps", "outcomes", "then"})
LATER_KEYS = {
    ("conditions",): {"whenever", "while", "forbids", "except", "modifies", "against", "of"},
    ("events",): {"becomes"},
    ("sheets", "item", "kinds"): {"modifies", "against", "forbids"},
}
"""By section: the keys that its entries could not have before games had editions."""
LATER_KEYS_ANYWHERE = frozenset({"spends", "regain", "allowances"})
FIELD_SECTIONS = ("fields", "derived", "allowances")
ACTOR = ("actor", "ator")
ACTOR_HAS = re.compile(r"\b(?:actor|ator)\s+(?:has|tem)\s+(\w+)", re.I)


class _Edit(NamedTuple):
    """An entry of a house rule."""

    section: str
    path: tuple[str, ...]
    """The true names, folded."""
    key: Yaml
    value: Yaml


def check_on_its_edition(gathering: Gathering) -> Ruleset:
    """Return the ruleset of some files that have just been read, on the edition of the game that they are for."""
    game, *house_rules = gathering.documents
    mark = _agreed_mark(house_rules)
    if mark and edition_in(mark) != gathering.edition:
        return check(_on_edition(gathering.files, _marked_edition(gathering, mark)))
    unmarked = [place for place, house in enumerate(house_rules, 1) if not house.get("edition")]
    edition_key = game.get("edition")
    gathering.add_parts()
    if not house_rules or edition_key is None or gathering.edition == FIRST:
        return check(gathering)
    archive = _Archive(gathering, FIRST, edition_key)
    gathering.sources[0] = archive.game
    if not archive.exists:
        return check(gathering)
    if mark:
        current = _checked_on_current(gathering, archive, mark)
        return _with_warnings(current, _left_unmarked(gathering, unmarked, archive)) if unmarked else current
    if any(map(uses_later_keys, house_rules)):
        return check(gathering)
    return _on_current_or_first(gathering, archive)


def _checked_on_current(gathering: Gathering, archive: "_Archive", mark: Yaml) -> Ruleset:
    """Return the ruleset of house rules that a mark puts on the current edition.

    The errors of a file that would load on the first say so, since no misspelling is to blame for them.
    """
    try:
        return check(gathering)
    except BadFile as error:
        at_fault = {problem.position.file for problem in error.problems}
        outdated = [
            source.name
            for place, source in enumerate(gathering.sources)
            if place
            and source.name in at_fault
            and _checked_on_first(_with_those_it_extends(gathering.sources, place), archive)
        ]
        hint = M(
            "this was written for edition 1, and {place} asks for edition {current}: "
            "`rules show` has the rule as it is now",
            place=mark.mapping["edition"].place,
            current=gathering.edition,
        )
        raise BadFile(
            [
                problem._replace(hint=hint) if problem.position.file in outdated else problem
                for problem in error.problems
            ]
        ) from None


def _agreed_mark(house_rules: Sequence[Yaml]) -> Yaml | None:
    """Return the first house rule that says its edition, or raise BadFile if another says otherwise."""
    marked = [house for house in house_rules if house.get("edition")]
    for house in marked[1:]:
        if edition_in(house) != edition_in(marked[0]):
            message = M(
                "this is for edition {edition}, and {place} is for edition {other}",
                edition=edition_in(house),
                place=marked[0].mapping["edition"].place,
                other=edition_in(marked[0]),
            )
            raise BadFile([house.mapping["edition"].problem(message, M("give them the same edition"))])
    return marked[0] if marked else None


class _Archive:
    """The compressed file of one of a game's earlier editions. A fault in it is reported at the node `blamed`."""

    def __init__(self, gathering: Gathering, edition: int, blamed: Yaml) -> None:
        game = gathering.sources[0]
        self.gathering = gathering
        self.edition = edition
        self.blamed = blamed
        self.name, path = (
            os.path.join(os.path.splitext(file)[0], f"edition-{edition}.yaml.gz") for file in (game.name, game.path)
        )
        self.exists = os.path.isfile(path)
        try:
            self.data = read_bytes(path, self.name) if self.exists else b""
        except BadFile as error:
            raise self._fault(error) from None
        stamp = stamp_of(self.data) if self.exists else NO_FILE
        self.game = game._replace(consulted=(*game.consulted, (path, stamp)))
        """The current edition, whose rules now depend on this file too."""

    def _fault(self, error: BadFile) -> BadFile:
        message = M("{name}: {problem}", name=self.name, problem=error.message)
        return BadFile([self.blamed.problem(message, error.hint)])

    def source(self) -> Source:
        """Return the edition as a source, which is out of date as soon as any file of the current one changes.

        The gathering is told of its text, so that the work of parsing that can be kept.
        """
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(self.data)) as file:
                data = file.read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            damaged = BadFile.whole(self.name, M("the file is damaged"), M("copy it again from the game"))
            raise self._fault(damaged) from None
        if len(data) > MOST_BYTES:
            raise self._fault(too_large(self.name))
        text = text_from(data)
        self.gathering.earlier_editions.append(text)
        return self.game.as_earlier_edition(self.edition, text)


def _marked_edition(gathering: Gathering, house: Yaml) -> Source:
    """Return the earlier edition that a house rule asks for, or raise BadFile at its mark."""
    node, edition = house.mapping["edition"], edition_in(house)
    if edition > gathering.edition:
        message = M(
            "this is for edition {edition}, and the game is at {known}", edition=edition, known=gathering.edition
        )
        raise BadFile([node.problem(message, M("update arbitro"))])
    archive = _Archive(gathering, edition, node)
    if not archive.exists:
        message = M("the game has no edition {edition}, since there is no {file}", edition=edition, file=archive.name)
        hint = M("copy that file along with the game, or write `edition: {current}`", current=gathering.edition)
        raise BadFile([node.problem(message, hint)])
    return archive.source()


def _on_edition(files: Sequence[Source], game: Source) -> Gathering:
    """Return a new gathering of some house rules and their bestiaries, over another edition of their game."""
    gathering = Gathering()
    document = gathering.read(game.name, game.text)
    gathering.add_bestiaries(document, game.name, game.path, 0)
    gathering.keep(game, document)
    gathering.assemble()
    for source in files:
        is_of_the_game = source.named_by == 0 if source.is_bestiary else not source.parents
        if not is_of_the_game:
            gathering.keep(source, gathering.read(source.name, source.text))
    return gathering


def _checked_on_first(files: Sequence[Source], archive: _Archive) -> Ruleset | None:
    """Return the ruleset of some house rules on the first edition, or None if they have errors there."""
    game = archive.source()
    try:
        return check(_on_edition(files, game))
    except BadFile:
        return None


def _on_current_or_first(gathering: Gathering, archive: _Archive) -> Ruleset:
    """Return the ruleset of house rules of which none says its edition."""
    names = [source.name for source in gathering.sources[1:]]
    lines = _lines_that_hold_back(gathering.files, archive)
    try:
        current = check(gathering)
    except BadFile as error:
        first = _checked_on_first(gathering.files, archive)
        if first is None:
            raise
        errors = [problem.position for problem in error.problems if problem.severity == "error"]
        if any(position.file not in names for position in errors):
            # If the game has errors of its own, they are raised here, and not hidden behind its earlier edition.
            check(gathered((*(file for file in gathering.bestiary_files if file.named_by == 0), archive.game)))
        lines += [position for position in errors if position.file in names]
        # A house rule can break one of the game's own rules, and have no error on any line of its own.
        lines = lines or [gathering.documents[-1].mapping["extends"].position()]
    else:
        first = _checked_on_first(gathering.files, archive) if lines else None
        if first is None:
            return current
    lines.sort(key=lambda line: (names.index(line.file), line.line))
    message = M(
        "these house rules stay on edition 1, since edition {current} has changed what they rely on: {lines}",
        current=gathering.edition,
        lines=_named(lines),
    )
    hint = M(
        "write `edition: 1` to stay for good without this warning, "
        "or `edition: {current}` and mend what `rules validate` then reports",
        current=gathering.edition,
    )
    return _with_warnings(first, [Problem(lines[0], message, hint, "warning", insists=True)])


def _left_unmarked(gathering: Gathering, unmarked: Sequence[int], archive: _Archive) -> list[Problem]:
    """Return a warning for each file that would have stayed behind, had another's mark not brought it along."""
    all_lines = _lines_that_hold_back(gathering.files, archive)
    warnings = []
    for place in unmarked:
        source = gathering.sources[place]
        lines = sorted(line for line in all_lines if line.file == source.name)
        if not lines or uses_later_keys(gathering.documents[place]):
            continue
        if _checked_on_first(_with_those_it_extends(gathering.sources, place), archive):
            message = M(
                "this file is used on edition {current} of the game, which has changed what it relies on: {lines}",
                current=gathering.edition,
                lines=_named(lines),
            )
            hint = M("see that they still do what you want, and write `edition: {current}`", current=gathering.edition)
            warnings.append(Problem(lines[0], message, hint, "warning"))
    return warnings


def _with_those_it_extends(sources: Sequence[Source], place: int) -> list[Source]:
    """Return the sources that one of them needs, as if there were no others."""
    needed = {place}
    for earlier in range(place, 0, -1):
        if earlier in needed:
            needed.update(sources[earlier].parents)
    places = sorted(needed)
    return [sources[old]._replace(parents=tuple(map(places.index, sources[old].parents))) for old in places]


def _named(lines: Sequence[Position]) -> list[str]:
    places = list(dict.fromkeys(f"{line.file}:{line.line}" for line in lines))
    if len(places) > MOST_LINES_NAMED:
        return [*places[:MOST_LINES_NAMED], f"+{len(places) - MOST_LINES_NAMED}"]
    return places


def _with_warnings(ruleset: Ruleset, warnings: Sequence[Problem]) -> Ruleset:
    return ruleset._replace(warnings=(*map(stored_warning, warnings), *ruleset.warnings))


def _lines_that_hold_back(files: tuple[Source, ...], archive: _Archive) -> list[Position]:
    """Return the lines of some house rules that may load on the current edition, but do something else there."""
    trees = gathered(files)  # Merging changes the trees, so those that are to be checked cannot be used.
    merger = Merger(trees.sources, trees.documents)
    edits = list(_edits(merger, trees.documents[1:]))
    current = _game_alone(archive.game)
    glossary = merger.glossary
    nodes = [
        *_changed_since(edits, current, archive),
        *_overtaken(edits, current),
        *_cleared_in_vain(edits, current, glossary),
        *_now_refused(edits, current, merger.root, glossary),
    ]
    return [node.position() for node in nodes if node.file.house]


@lru_cache(maxsize=MOST_GAMES_REMEMBERED)
def _game_alone(game: Source) -> Yaml:
    """Return the tree of a game with no house rules. It is shared, so nobody changes it."""
    return Merger([game], gathered((game,)).documents).root


def _edits(merger: Merger, house_rules: Sequence[Yaml]) -> Iterator[_Edit]:
    paths = {id(touch.node): tuple(touch.path.removesuffix(".").split(".")) for touch in merger.touches}
    for house in house_rules:
        entries = [("remove", node, node) for node in house.listed("remove")]
        for section in ("change", "add", "rulings"):
            entries += [(section, node.key, node) for node in house.under(section).values()]
        for section, key, value in entries:
            if id(key) in paths:
                yield _Edit(section, paths[id(key)], key, value)


def _changed_since(edits: Sequence[_Edit], current: Yaml, archive: _Archive) -> Iterator[Yaml]:
    """Yield the entries that change, remove or take the name of a rule which is not the same in the two editions."""
    replacing = [
        (edit, path)
        for edit in edits
        for path in _namesakes(edit.path)
        if edit.section in ("change", "remove") or (edit.section == "add" and _rule_at(current, path) is not None)
    ]
    if not replacing:
        return
    first = _game_alone(archive.source())
    for edit, path in replacing:
        if _rule_at(first, path) != _rule_at(current, path):
            yield edit.key


def _namesakes(path: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return the paths that share a name with one: a sheet's fields, derived fields and allowances all do."""
    if len(path) == 4 and path[0] == "sheets" and path[2] in FIELD_SECTIONS:
        return [(*path[:2], section, path[3]) for section in FIELD_SECTIONS]
    return [path]


def _rule_at(game: Yaml, path: Sequence[str]) -> object:
    """Return what the rule at a folded path does, in a form to compare, or None if there is none."""
    node = game
    for name in path:
        children = {fold(key): child for key, child in node.mapping.items()}
        if name in NOT_COMPARED or name not in children:
            return None
        node = children[name]
    return _without_prose(path[-1], node)


def _without_prose(key: str, node: Yaml) -> object:
    if is_by_language(node):
        return _without_prose(key, node.get("en") or node.mapping["pt"])
    if isinstance(node.value, list):
        return [_without_prose("", member) for member in node.value]
    if not node.mapping:
        return " ".join(node.text.split())
    entries = {name: _without_prose(name, child) for name, child in node.mapping.items() if name not in NOT_COMPARED}
    return list(entries.items()) if key in IN_ORDER else entries


def _overtaken(edits: Sequence[_Edit], current: Yaml) -> Iterator[Yaml]:
    """Yield the entries that are at, inside or around a rule whose work is now done elsewhere."""
    listed = current.at(["upgrade", "overtaken"])
    for node in listed.items if listed else ():
        path = tuple(fold(name) for name in node.text.split("."))
        for edit in edits:
            if edit.path[: len(path)] == path[: len(edit.path)]:
                yield edit.key


def _within(path: tuple[str, ...], node: Yaml) -> Iterator[tuple[tuple[str, ...], Yaml]]:
    """Yield a node and all that is under it, each with its path."""
    yield path, node
    for key, child in node.mapping.items():
        yield from _within((*path, key), child)


def _named_under(key: str, edits: Sequence[_Edit]) -> Iterator[Yaml]:
    """Yield each name that some entries have under a key, at any depth."""
    for edit in edits:
        if edit.section in ("change", "add"):
            for path, node in _within(edit.path, edit.value):
                if path[-1] == key:
                    yield from node.items


def _conditions_with(key: str, game: Yaml) -> list[str]:
    return [name for name, condition in game.under("conditions").items() if condition.get(key)]


def _cleared_in_vain(edits: Sequence[_Edit], current: Yaml, glossary: Glossary) -> Iterator[Yaml]:
    """Yield each name under `clear` of a condition that now holds by itself."""
    standing = _conditions_with("whenever", current)
    for node in _named_under("clear", edits):
        if glossary.find(node.text, standing, "conditions"):
            yield node


def _now_refused(edits: Sequence[_Edit], current: Yaml, merged: Yaml, glossary: Glossary) -> Iterator[Yaml]:
    """Yield the entries that add an action which is meant for someone whom a condition may now forbid to act."""
    forbidding = _conditions_with("forbids", current)
    events = [edit for edit in edits if edit.path[0] == "events"]
    run_by_events = [node.text for node in _named_under("do", events)]
    names = {fold(name): name for name in merged.under("actions")}
    for edit in edits:
        is_an_action = edit.section == "add" and len(edit.path) == 2 and edit.path[0] == "actions"
        if not (is_an_action and edit.path[1] in names and _has_an_actor(edit.value, merged, ())):
            continue
        tested = [word for _, node in _within((), edit.value) for word in ACTOR_HAS.findall(node.text)]
        is_run = any(glossary.find(word, [names[edit.path[1]]], "actions") for word in run_by_events)
        if is_run or any(glossary.find(word, forbidding, "conditions") for word in tested):
            yield edit.key


def _has_an_actor(rule: Yaml, game: Yaml, seen: Collection[str]) -> bool:
    """Return whether an action has the role `actor`, of its own or from a block that it uses."""
    if roles := rule.get("roles"):
        return any(fold(role) in ACTOR for role in [*roles.mapping, *(node.text for node in roles.items)])
    shared = game.under("shared")
    used = [node.text for node in rule.listed("uses") if node.text in shared and node.text not in seen]
    return any(_has_an_actor(shared[name], game, [*seen, *used]) for name in used)


def uses_later_keys(house: Yaml) -> bool:
    """Return whether a house rule has a key that the format gained only after the first edition."""
    for key, value in [*house.under("change").items(), *house.under("add").items()]:
        placed = PLACED.fullmatch(key)
        words = [fold(word.strip()) for word in (placed["path"] if placed else key).split(".")]
        written = tuple(STRUCTURAL.get(word, word) for word in words)
        paths = [written[:length] for length in range(1, len(written))]
        paths += [path for path, _ in _within(written, value)]
        if any(map(_is_a_later_key, paths)):
            return True
    return False


def _is_a_later_key(path: tuple[str, ...]) -> bool:
    if path[-1] in LATER_KEYS.get(path[:-2], ()):
        return True
    is_a_name = len(path) > 1 and path[-2] in HOLDERS_OF_NAMES
    return path[-1] in LATER_KEYS_ANYWHERE and not is_a_name

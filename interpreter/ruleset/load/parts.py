"""Puts a game that is in several files together, as one tree in which every node keeps its own file and line.

The parts are merged into the game's own file in order, mapping into mapping. Then `texts` and `examples` are dealt out
to the rules that they are for. What comes after sees a game as if it had been written in one file.
"""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ...files.locations import yaml_files_beside
from ...files.text import read_text
from ...files.yaml_reader import Reader
from ...files.yaml_tree import Yaml
from ...messages import LANGUAGES, BadFile, M, Problem, did_you_mean

LISTS_OF_PARTS = ("chapters", "beside")
ONLY_IN_THE_GAMES_FILE = (*LISTS_OF_PARTS, "edition", "bestiary", "extends")
ABOUT_FILES = (*LISTS_OF_PARTS, "edition", "texts", "examples")
"""The keys that are gone from the tree once it has been put together."""
MOST_FOLDERS_UP = 3


def assemble(game: Yaml, parts: Mapping[str, Yaml]) -> list[Problem]:
    """Merge some parts, by the path that names each, into a game's tree, and return what is wrong with them."""
    problems = list(_missing_beside(game, parts))
    optional = {node.text for node in game.listed("beside")}
    for written, part in parts.items():
        part.file.is_optional = written in optional
        part.mapping.pop("format", None)
        for key in ONLY_IN_THE_GAMES_FILE:
            if misplaced := part.mapping.pop(key, None):
                hint = M("only the game's own file, {file}, can have it", file=game.file.name)
                problems.append(misplaced.key.problem(M('"{name}" does not belong here', name=key), hint))
        problems += _merge(game, part, "")
    taken_out = {key: game.mapping.pop(key) for key in ABOUT_FILES if key in game.mapping}
    if texts := taken_out.get("texts"):
        problems += _deal_texts(game, texts)
    if examples := taken_out.get("examples"):
        problems += _deal_examples(game, examples)
    return problems


def _missing_beside(game: Yaml, parts: Mapping[str, Yaml]) -> Iterator[Problem]:
    missing = [node for node in game.listed("beside") if node.text not in parts]
    if missing:
        message = M(
            "the game runs without the translations, examples or hints in {files}, which cannot be found",
            files=[node.text for node in missing],
        )
        hint = M("copy what is missing along with this file, or take it out of beside:")
        yield missing[0].problem(message, hint, "warning")._replace(insists=True)


def _merge(whole: Yaml, part: Yaml, prefix: str) -> Iterator[Problem]:
    """Add the entries of one mapping to another. `prefix` is their path and a dot, or "" at the top of the game."""
    whole.value = whole.mapping  # A key with nothing under it has no mapping of its own yet.
    for key, node in part.mapping.items():
        earlier = whole.get(key)
        if earlier is None:
            whole.mapping[key] = node
        elif _can_hold_entries(earlier) and _can_hold_entries(node):
            yield from _merge(earlier, node, f"{prefix}{key}.")
        else:
            yield _given_twice(prefix + key, node, earlier)


def _can_hold_entries(node: Yaml) -> bool:
    return node.value is None or isinstance(node.value, dict)


def _given_twice(path: str, node: Yaml, earlier: Yaml) -> Problem:
    message = M('"{path}" is already given at {place}', path=path, place=earlier.key.place)
    return node.key.problem(message, M("keep one of the two, or rename one"))


def _not_entries(node: Yaml) -> Problem:
    return node.problem(M("this should be lines of name: value"))


def _deal_texts(game: Yaml, texts: Yaml) -> Iterator[Problem]:
    if not _can_hold_entries(texts):
        yield _not_entries(texts)
    for lang, translations in texts.mapping.items():
        if lang not in LANGUAGES:
            yield translations.key.problem(M('"{name}" does not belong here', name=lang), did_you_mean(lang, LANGUAGES))
        elif not _can_hold_entries(translations):
            yield _not_entries(translations)
        else:
            for path, translation in translations.mapping.items():
                yield from _translate(_node_at(game, path), path, lang, translation)


def _translate(text: Yaml | None, path: str, lang: str, translation: Yaml) -> Iterator[Problem]:
    """Give a text one more language. One that is plain so far is the English."""
    if not translation.text:
        yield translation.problem(M("a single value is needed here"), M("put the whole value in quotes"))
    elif text is None or not (text.text or is_by_language(text)):
        message = M('the game has no text at "{path}", so this is not used', path=path)
        yield translation.key.problem(message, M("remove it, or mend its path"), "warning")
    else:
        if text.text:
            english = Yaml(text.value, text.file, text.line, text.column, text.plain)
            text.value = {"en": english}
        if lang in text.mapping:
            yield _given_twice(f"{path}.{lang}", translation, text.mapping[lang])
        else:
            text.mapping[lang] = translation


def is_by_language(node: Yaml) -> bool:
    return bool(node.mapping) and all(key in LANGUAGES for key in node.mapping)


def _node_at(node: Yaml, path: str) -> Yaml | None:
    """Return the node at a dotted path. A key may have dots of its own, and a list's members count from 1."""
    children = node.mapping
    if isinstance(node.value, list):
        children = {str(number): member for number, member in enumerate(node.value, 1)}
    if path in children:
        return children[path]
    for dot in re.finditer(r"\.", path):
        child = children.get(path[: dot.start()])
        if child and (found := _node_at(child, path[dot.end() :])):
            return found
    return None


def _deal_examples(game: Yaml, examples: Yaml) -> Iterator[Problem]:
    if not _can_hold_entries(examples):
        yield _not_entries(examples)
    rules = game.under("tables") | game.under("actions")
    for name, node in examples.mapping.items():
        if name not in rules:
            message = M('the game has no action or table called "{name}", so these examples are not used', name=name)
            yield node.key.problem(message, M("remove them, or mend the name"), "warning")
        elif rules[name].mapping:
            yield from _merge(rules[name], Yaml({"examples": node}, node.file, node.line, node.column), f"{name}.")


def path_of_part(game: str, written: str) -> str:
    """Return the path of a part, from that of its game and what the game calls it."""
    return os.path.normpath(os.path.join(os.path.dirname(game), written.replace("\\", "/")))


def parts_named_by(path: str) -> list[str]:
    """Return the real paths of the parts that a file names. One that cannot be read names none."""
    with suppress(BadFile, ValueError):
        text = read_text(path, path)
        if any(f"{key}:" in text for key in LISTS_OF_PARTS):
            document = Reader().read(path, text)
            named = [node.text for key in LISTS_OF_PARTS for node in document.listed(key)]
            return [os.path.realpath(path_of_part(path, written)) for written in named]
    return []


def game_that_has(part: str) -> str | None:
    """Return the path of the game that names a file as its part, if one in its folder or a little above does."""
    real_path = os.path.realpath(part)
    for steps_up in range(MOST_FOLDERS_UP):
        folder = os.path.join(os.path.dirname(part), *[os.pardir] * steps_up)
        for name in yaml_files_beside(os.path.join(folder, "")):
            game = os.path.normpath(os.path.join(folder, name))
            if real_path in parts_named_by(game):
                return game
    return None

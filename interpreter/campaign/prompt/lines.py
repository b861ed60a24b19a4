"""Reads a line of play: its words and options, and words that may be cut short."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...messages import BadCall, M, fold
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.glossary import Glossary
from ...runtime.run import read_faces

T = TypeVar("T")
OPTIONS = {
    **{name: name for name in ("dice", "seed", "force", "explain")},
    **{"dados": "dice", "semente": "seed", "forcar": "force", "explicar": "explain"},
}
CORRECT = "--correct"
MOST_CHARACTERS = 20_000
WORD = re.compile(r"""((?:[^\s"'=]+=)?)['‘](\S(?:(?!\s['‘]).){0,200}?)['’](?!\S)|(?:"[^"]*"?|[^\s"])+""")


class Line(NamedTuple):
    words: list[str]
    dice: list[int] | None = None
    seed: int | None = None
    force: bool = False
    explain: bool = False


def split(text: str) -> list[str]:
    """Double quotes group words, as do single ones around whole words. There are no escapes, for paths."""
    text = re.sub("[“”]", '"', text)
    return [found[1] + found[2] if found[2] else found[0].replace('"', "") for found in WORD.finditer(text)]


def is_dice(word: str) -> bool:
    """Whether a line that starts so is an expression. A lone number is more likely a slip."""
    return looks_numeric(word) and not word.isdecimal()


def joined(words: Iterable[str]) -> str:
    return " ".join(
        word if re.fullmatch(r"\S+", word) else f"'{word}'" if '"' in word else f'"{word}"' for word in words
    )


def with_whole_expressions(words: Iterable[str]) -> list[str]:
    """Joins what spaces have cut: `1d6 + 2`, `max(1, 1d4 - 1)`, and a list such as `ana, bia`."""
    whole: list[str] = []
    for word in words:
        last = whole[-1].rpartition("=")[2] if whole else ""
        goes_on = looks_numeric(last) and (
            last.count("(") > last.count(")")
            or last[-1] in "+-*/x×"
            or word in ("+", "-", "*", "/", "x", "×")
            or ("d" in last.lower() and word[:1] in "+-*/" and looks_numeric(word[1:]))
        )
        if goes_on or (last.endswith(",") and not looks_numeric(last) and "=" not in word):
            whole[-1] += f" {word}"
        else:
            whole.append(word)
    return whole


def read_line(words: Sequence[str]) -> Line:
    line, waiting = Line([]), list(words)
    while waiting:
        word = waiting.pop(0)
        name, equals, value = word.partition("=")
        option = OPTIONS.get(fold(name[2:])) if name.startswith("--") else None
        if option in ("dice", "seed"):
            while waiting and (not (equals or value) or (option == "dice" and re.fullmatch("[0-9,]+", waiting[0]))):
                value = f"{value} {waiting.pop(0)}".strip()
            numbers = read_faces(value) if option == "dice" or value.removeprefix("-").isdecimal() else []
            if not numbers:
                raise BadCall(M("{option} needs a value", option=name), input=option)
            if option == "seed" and line.seed is not None:
                raise BadCall(M('"{name}" is given twice', name=name), input=option)
            line = (
                line._replace(dice=(line.dice or []) + numbers) if option == "dice" else line._replace(seed=numbers[0])
            )
        elif option and not equals:
            line = line._replace(force=True) if option == "force" else line._replace(explain=True)
        else:
            line.words.append(word)
    return line


def matching(word: str, spellings: Iterable[tuple[str, T]]) -> list[T]:
    """What a word spells; failing that, what it starts. `wo2` starts `wolf2`, and not `wolf12`."""
    folded, pairs = fold(word), [(fold(spelling), meaning) for spelling, meaning in spellings]
    stem, number = folded.rstrip("0123456789"), folded[len(folded.rstrip("0123456789")) :]
    found = [meaning for spelling, meaning in pairs if spelling == folded]
    if not found and number and stem:
        found = [meaning for spelling, meaning in pairs if re.fullmatch(rf"{re.escape(stem)}\D*{number}", spelling)]
    elif not found and stem:
        found = [meaning for spelling, meaning in pairs if spelling.startswith(folded)]
    return list(dict.fromkeys(found))


def ambiguous(word: str, meanings: Iterable[str]) -> BadCall:
    return BadCall(M('"{word}" could be {names}', word=word, names=list(meanings)[:12]), M("type more of it"))


def choose(word: str, names: Iterable[str], glossary: Glossary, prefix: str = "") -> str | None:
    """Among a game's names, in either language."""
    found = matching(
        word, [(spelling, name) for name in names for spelling in (name, *glossary.aliases([name], prefix))]
    )
    if len(found) > 1:
        raise ambiguous(word, found)
    return found[0] if found else None


def pairs(words: Iterable[str]) -> tuple[list[str], Mapping[str, str]]:
    """The bare words, and those written name=value."""
    bare, named = [], {}
    for word in words:
        name, equals, value = word.removeprefix("--").partition("=")
        if equals and name in named:
            raise BadCall(M('"{name}" is given twice', name=name))
        if equals:
            named[name] = value
        else:
            bare.append(word)
    return bare, named

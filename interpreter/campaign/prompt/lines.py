"""Cuts a line of play into words, and takes its options out."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...expressions.operators import BUILTINS
from ...messages import BadCall, M, check_text, fold
from ...ruleset.names.arguments import looks_numeric
from ...ruleset.names.options import OptionKind, Takes, scan_options
from ...runtime.run import read_faces

OPTIONS = {
    **dict.fromkeys(("dice", "dados"), OptionKind("dice", Takes.FACES)),
    **dict.fromkeys(("seed", "semente"), OptionKind("seed", Takes.VALUE)),
    **dict.fromkeys(("force", "forcar"), OptionKind("force", Takes.NOTHING)),
    **dict.fromkeys(("explain", "explicar"), OptionKind("explain", Takes.NOTHING)),
}
MOST_CHARACTERS = 20_000
WORD = re.compile(
    r"""
    (?P<name>(?:[^\s"'=]+=)?) ['‘] (?P<quoted>\S(?:(?!\s['‘]).){0,200}?) ['’] (?!\S)  # 'so', or name='so'
    | (?:"[^"]*"?|[^\s"])+                                                            # with any "so" in it
    """,
    re.VERBOSE,
)
PART_OF_AN_EXPRESSION = re.compile(rf"\[.*?\]|\d*d(?:[\d%(]|f\b)\S*|\b(?:{'|'.join(BUILTINS)})\(", re.I)
OPERATORS = ("+", "-", "*", "/", "x", "×")


class Line(NamedTuple):
    """The words after a verb, and the options that any command takes."""

    words: list[str]
    dice: tuple[int, ...] = ()
    seed: int | None = None
    force: bool = False
    explain: bool = False


def split(text: str) -> list[str]:
    """Return the words of a line. Double quotes group words, as do single ones around whole words.

    There are no escapes, since a backslash is part of a path.
    """
    found = WORD.finditer(re.sub("[“”]", '"', text))
    return [word["name"] + word["quoted"] if word["quoted"] else word[0].replace('"', "") for word in found]


def check_words(words: Sequence[str]) -> None:
    """Refuse a command that is too long for the log, or that is not all text."""
    if sum(len(word) for word in words) > MOST_CHARACTERS:
        raise BadCall(M("a command is one line, of at most {most} characters", most=MOST_CHARACTERS))
    check_text(words)


def joined(words: Iterable[str]) -> str:
    """Return a line that `split` would cut into these words."""
    return " ".join(_quoted(word) for word in words)


def _quoted(word: str) -> str:
    if re.fullmatch(r"\S+", word):
        return word
    return f"'{word}'" if '"' in word else f'"{word}"'


def is_amount(word: str) -> bool:
    """Return whether a word is a number, dice or a calculation, and not a name such as `2nd wind` or `+1 sword`."""
    return looks_numeric(word) and not re.search(r"[^\W\d_]{2}", PART_OF_AN_EXPRESSION.sub("", word))


def is_dice(word: str) -> bool:
    """Return whether a line that starts with a word is an expression. A lone number is more likely a slip."""
    return looks_numeric(word) and not word.isdecimal()


def with_whole_expressions(words: Iterable[str]) -> list[str]:
    """Return some words with what spaces have cut joined again: `1d6 + 2`, `max(1, 1d4 - 1)`, `ana, bia`."""
    whole: list[str] = []
    for word in words:
        if whole and _goes_on(whole[-1].rpartition("=")[2], word):
            whole[-1] += f" {word}"
        else:
            whole.append(word)
    return whole


def _goes_on(value: str, word: str) -> bool:
    """Return whether a word continues the expression or the list before it."""
    if not is_amount(value):
        return value.endswith(",") and "=" not in word
    is_unfinished = value.count("(") > value.count(")") or value[-1] in OPERATORS
    adds_to_dice = "d" in value.lower() and word.startswith(("+", "-", "*", "/")) and is_amount(word[1:])
    return is_unfinished or adds_to_dice or word in OPERATORS


def read_line(words: Sequence[str]) -> Line:
    """Take the options that any command has out of some words."""
    scanned = scan_options(words, _recognise)
    line = Line(scanned.rest)
    for key, value, word in scanned.options:
        option = word.partition("=")[0]
        if key == "dice":
            faces = read_faces(value or "")
            if not faces:
                raise BadCall(M("{option} needs a value", option=option), input=key)
            line = line._replace(dice=(*line.dice, *faces))
        elif key == "seed":
            if line.seed is not None:
                raise BadCall(M('"{name}" is given twice', name=option), input=key)
            line = line._replace(seed=whole_number(value or "", option, key))
        else:
            line = line._replace(force=True) if key == "force" else line._replace(explain=True)
    return line


def _recognise(name: str, has_value: bool) -> OptionKind | None:
    """Return the option of a name. `--force=3` is none, since it may be a game's own input."""
    kind = OPTIONS.get(fold(name))
    return None if kind and kind.takes is Takes.NOTHING and has_value else kind


def without_switch(words: Sequence[str], *spellings: str) -> tuple[list[str], bool]:
    """Return some words without an option of one verb's own that takes no value, and whether it was among them."""
    rest = [word for word in words if not (word.startswith("--") and fold(word[2:]) in spellings)]
    return rest, len(rest) < len(words)


def whole_number(text: str, option: str, key: str) -> int:
    if not re.fullmatch(r"-?\d{1,17}", text):
        raise BadCall(M('{name} takes a whole number, not "{text}"', name=option, text=text[:60]), input=key)
    return int(text)


class Pairs(NamedTuple):
    """Some words, sorted into the bare ones and those written `name=value`."""

    bare: list[str]
    named: dict[str, str]

    def take(self, *spellings: str) -> str | None:
        """Remove and return the value that is given under one of some spellings, if any is."""
        keys = [key for key in self.named if fold(key) in spellings]
        return self.named.pop(keys[0]) if keys else None


def pairs(words: Iterable[str]) -> Pairs:
    found = Pairs([], {})
    for word in words:
        name, equals, value = word.removeprefix("--").partition("=")
        if not equals:
            found.bare.append(word)
        elif name in found.named:
            raise BadCall(M('"{name}" is given twice', name=name))
        else:
            found.named[name] = value
    return found

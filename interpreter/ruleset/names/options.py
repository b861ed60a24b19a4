"""The one scanner of options, for the shell, the prompt and an action's inputs."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...messages import BadCall, M, Wording, fold

END_OF_OPTIONS = "--"
MORE_FACES = re.compile("[0-9,]+")


class Takes(Enum):
    """What an option takes from the words that follow it."""

    NOTHING = auto()
    VALUE = auto()
    FACES = auto()
    """A value, and every number after that, as in `--dice 13 4`."""


class OptionKind(NamedTuple):
    """What the caller says of an option that it knows."""

    key: str
    takes: Takes
    about: Wording | None = None
    """The hint, if its value is missing."""
    optional_values: Collection[str] = ()
    """The words that a flag takes if one of them comes next, as in `--charge no`."""


class GivenOption(NamedTuple):
    """An option that was found. A flag that stands alone has no value."""

    key: str
    value: str | None
    word: str


class Scanned(NamedTuple):
    """The options that were found among some words, and the other words in their order."""

    options: list[GivenOption]
    rest: list[str]


Recogniser = Callable[[str, bool], OptionKind | None]
"""Takes a name without its dashes, and whether `=` follows it. Returns None to leave the word alone."""


def scan_options(words: Sequence[str], recognise: Recogniser, needs_dashes: bool = True) -> Scanned:
    """Take `--name`, `--name value` and `--name=value` out of some words.

    Unless it `needs_dashes`, it takes `name=value` too.
    """
    scanned = Scanned([], [])
    waiting = list(words)
    while waiting:
        word = waiting.pop(0)
        if word == END_OF_OPTIONS:
            return Scanned(scanned.options, scanned.rest + waiting)
        name, equals, value = word.removeprefix("--").partition("=")
        may_be_option = word.startswith("--") or (not needs_dashes and equals and _is_a_name(name))
        kind = recognise(name, bool(equals)) if may_be_option else None
        if kind is None:
            scanned.rest.append(word)
        else:
            scanned.options.append(GivenOption(kind.key, _value(kind, word, value if equals else None, waiting), word))
    return scanned


def _is_a_name(text: str) -> bool:
    """Return whether the text before an `=` is a name, and not dice as in `2d6=7`."""
    return re.sub("[-.]", "_", text).isidentifier() and not text[-1].isdigit()


def _value(kind: OptionKind, word: str, attached: str | None, waiting: list[str]) -> str | None:
    """Return an option's value, and remove the words that make it up from those that are `waiting`."""
    value = attached
    if kind.takes is Takes.NOTHING:
        is_stated_next = value is None and waiting and fold(waiting[0]) in kind.optional_values
        return waiting.pop(0) if is_stated_next else value
    if value is None:
        if not waiting or waiting[0].startswith("--"):
            raise BadCall(M("{option} needs a value", option=word), kind.about, input=kind.key)
        value = waiting.pop(0)
    while kind.takes is Takes.FACES and waiting and MORE_FACES.fullmatch(waiting[0]):
        value += "," + waiting.pop(0)
    return value

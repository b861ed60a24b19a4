"""Reads an action's inputs from words, as they are typed at a shell or at the prompt."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..expressions.operators import BUILTINS
from ..expressions.tree import INTEGER
from ..files.yaml_tree import Origin
from ..messages import BadCall, M, fold, nearest
from ..ruleset.model import Action, Input
from ..ruleset.values import FLAGS, read_input
from ..ruleset.words import Glossary
from .program import Program

MOST_TIMES = 10_000
PORTUGUESE_OPTIONS = {"dados": "--dice", "semente": "--seed", "forcar": "--force", "explicar": "--explain"}


def looks_numeric(word: str) -> bool:
    """Whether a word starts as a number, dice or a calculation does."""
    return bool(re.match(rf"[-+−–(]*([.,]?[0-9]|d[0-9%(]|df$|({'|'.join(BUILTINS)})\()", word.lower()))


def bare_words(inputs: Iterable[Input]) -> list[str]:
    """The flags and choices, which need no `=`."""
    return [name for each in inputs for name in ([each.name] if each.type.kind == "flag" else each.type.members)]


def repeats(text: str, most: int = MOST_TIMES) -> tuple[int | None, str]:
    """`6#4d6kh3` is an expression to roll six times."""
    if not (several := re.fullmatch(r"\s*([0-9]+)\s*#(.*)", text, re.S)):
        return None, text
    times = Input("#", INTEGER, Origin("", "", 0, False), low=1, high=most)
    return read_input(several[1], times, Glossary({})), several[2]


class Unclear(BadCall):
    def __init__(self, word: str, hint: M | None) -> None:
        super().__init__(M('it is not clear what "{word}" is for', word=word), hint)
        self.word = word


def read_arguments(
    program: Program,
    action: Action,
    words: Sequence[str],
    claim: Callable[[str], bool] | None = None,
    options: Iterable[str] = (),
) -> dict[str, Any]:
    """Takes `--name value`, `name=value`, `--flag` and `--no-flag`; gives raw values by true name.

    A bare word is offered to `claim`, and failing that is a flag, a choice or the first value that is still needed.
    `options` are the caller's own, for a hint.
    """
    given: dict[str, Any] = {}
    waiting, bare = list(words), []
    while waiting:
        word = waiting.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        if not word.startswith("--") and not (
            equals and name.replace("-", "_").isidentifier() and not name[-1].isdigit()
        ):
            bare.append(word)
            continue
        input_, negated = _named(program, action, name, options)
        if input_.type.kind == "flag" and not equals:
            stated = bool(waiting) and fold(waiting[0]) in FLAGS and not (claim and waiting[0].isdecimal())
            value = waiting.pop(0) if stated and not negated else str(not negated)
        elif not equals:
            if not waiting or waiting[0].startswith("--"):
                raise BadCall(M("{option} needs a value", option=word), input_.about, input=input_.name)
            value = waiting.pop(0)
        _put(given, input_, value, word)
    for word in bare:
        if not (claim and claim(word)):
            _put(given, *_meant(program, action, word, given), word)
    return given


def _put(given: dict[str, Any], input_: Input, value: str, word: str) -> None:
    if input_.name in given:
        raise BadCall(M('"{name}" is given twice', name=word), input=input_.name)
    given[input_.name] = value


def _named(program: Program, action: Action, word: str, options: Iterable[str]) -> tuple[Input, bool]:
    try:
        return program.find_input(action, word), False
    except BadCall as error:
        prefix, _, rest = fold(word).partition("_")
        flags = {each.name: each for each in action.inputs if each.type.kind == "flag"}
        if prefix in ("no", "sem") and (name := program.glossary.find(rest, flags)):
            return flags[name], True
        names = [each.name for each in action.inputs]
        meant = PORTUGUESE_OPTIONS.get(fold(word)) or nearest(
            word, [*names, *program.glossary.aliases(names), *options]
        )
        hint = M('did you mean "{name}"?', name=meant) if meant else error.hint or M("--help lists its inputs")
        raise BadCall(error.message, hint) from None


def _meant(program: Program, action: Action, word: str, given: dict[str, Any]) -> tuple[Input, str]:
    free, find = [each for each in action.inputs if each.name not in given], program.glossary.find
    matches = [(each, "true") for each in free if each.type.kind == "flag" and find(word, [each.name])]
    matches = matches or [(each, word) for each in free if find(word, each.type.members)]
    if len(matches) == 1:
        return matches[0]
    unsourced = [each for each in free if not each.source and each.type.kind != "flag"]
    needed = [each for each in unsourced if each.required] or [
        each for each in free if each.required and not each.needs
    ]
    if not matches and (needed or len(unsourced) == 1) and (looks_numeric(word) or action.kind == "table"):
        return (needed or unsourced)[0], word
    if matches:
        raise Unclear(
            word, M("name the input, as in {name}={value}", name=program.glossary.text(matches[0][0].name), value=word)
        )
    if looks_numeric(word):
        raise Unclear(word, M("your own dice go after --dice, and an input is written NAME=VALUE"))
    if find(word, [each.name for each in free]):
        raise Unclear(word, M("write {name}=VALUE", name=word))
    raise Unclear(word, program.glossary.hint(word, [each.name for each in free]))

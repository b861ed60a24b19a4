"""Reads an action's inputs from words, as they are typed at a shell or at the prompt."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ...expressions.operators import BUILTINS
from ...expressions.types import INTEGER
from ...files.yaml_tree import Origin
from ...messages import BadCall, M, fold, nearest
from ..model.records import Action, Input, Ruleset
from ..model.walks import called_by, taking
from .glossary import Glossary
from .values import FLAGS, read_input

MOST_TIMES = 10_000
INNER = re.compile(r"(?:--)?([^\W\d][\w-]*)\.([^\W\d][\w-]*?)(?:[+-]?=|$)")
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


def find_action(ruleset: Ruleset, glossary: Glossary, word: str, typed: Iterable[str] = ()) -> Action:
    """If some of what was `typed` for it are inputs of the actions that it calls, it is made to take those too."""
    names = [*ruleset.actions, *ruleset.tables]
    missing = M('the game has no action or table called "{name}"', name=word)
    if (name := glossary.find(word, names, "actions")) is None:
        raise BadCall(missing, glossary.hint(word, names) or M("`rules show RULESET` lists them"))
    action = ruleset.action(name)
    for each in typed:
        if (inner := INNER.match(str(each))) and (found := _inner_input(ruleset, glossary, action, *inner.groups())):
            action = taking(action, found)
    return action


def _inner_input(ruleset: Ruleset, glossary: Glossary, action: Action, called: str, word: str) -> Input | None:
    reached = called_by(ruleset, action)
    if name := glossary.find(called, reached, "actions") or glossary.find(re.sub("^(no|sem)[-_]", "", called), reached):
        found = find_input(glossary, ruleset.action(name), word)
        return found._replace(name=f"{name}.{found.name}")
    return None


def find_input(glossary: Glossary, action: Action, word: str) -> Input:
    inputs = {each.name: each for each in action.inputs}
    if inner := _inner_named(glossary, action, str(word)):
        return inner
    missing = M('"{action}" has no input called "{name}"', action=glossary.text(action.name), name=word)
    return inputs[glossary.require(str(word), inputs, missing, f"{action.origin.path}.inputs")]


def _inner_named(glossary: Glossary, action: Action, word: str) -> Input | None:
    called, dot, rest = word.partition(".")
    for each in action.inputs if dot else ():
        owner, dot, name = each.name.partition(".")
        if dot and glossary.find(called, [owner]) and glossary.find(rest, [name]):
            return each
    return None


def find_inputs(glossary: Glossary, action: Action, words: Iterable[str]) -> list[Input]:
    found: dict[str, Input] = {}
    for word in words:
        input_ = find_input(glossary, action, word)
        if input_.name in found:
            raise BadCall(M('"{name}" is given twice', name=word), input=input_.name)
        found[input_.name] = input_
    return list(found.values())


def read_inputs(glossary: Glossary, action: Action, raw: Mapping[str, Any]) -> dict[str, Any]:
    """Values as typed, under names as typed, become checked values under true names."""
    pairs = zip(find_inputs(glossary, action, raw), raw.values(), strict=True)
    return {input_.name: read_input(value, input_, glossary) for input_, value in pairs}


class Unclear(BadCall):
    def __init__(self, word: str, hint: M | None) -> None:
        super().__init__(M('it is not clear what "{word}" is for', word=word), hint)
        self.word = word


def read_arguments(
    glossary: Glossary,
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
            equals and re.sub("[-.]", "_", name).isidentifier() and not name[-1].isdigit()
        ):
            bare.append(word)
            continue
        input_, negated = _named(glossary, action, name, options)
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
            _put(given, *_meant(glossary, action, word, given), word)
    return given


def _put(given: dict[str, Any], input_: Input, value: str, word: str) -> None:
    if input_.name in given:
        raise BadCall(M('"{name}" is given twice', name=word), input=input_.name)
    given[input_.name] = value


def _named(glossary: Glossary, action: Action, word: str, options: Iterable[str]) -> tuple[Input, bool]:
    try:
        return find_input(glossary, action, word), False
    except BadCall as error:
        prefix, _, rest = fold(word).partition("_")
        flags = {each.name: each for each in action.inputs if each.type.kind == "flag"}
        inner = _inner_named(glossary, action, word[len(prefix) + 1 :])
        if prefix in ("no", "sem") and (name := glossary.find(inner.name if inner else rest, flags)):
            return flags[name], True
        names = [each.name for each in action.inputs]
        meant = PORTUGUESE_OPTIONS.get(fold(word)) or nearest(word, [*names, *glossary.aliases(names), *options])
        hint = M('did you mean "{name}"?', name=meant) if meant else error.hint or M("--help lists its inputs")
        raise BadCall(error.message, hint) from None


def _meant(glossary: Glossary, action: Action, word: str, given: dict[str, Any]) -> tuple[Input, str]:
    if (inner := _inner_named(glossary, action, word)) and inner.type.kind == "flag":
        return inner, "true"
    if inner:
        raise Unclear(word, M("write {name}=VALUE", name=word))
    free, find = [each for each in action.inputs if each.name not in given and "." not in each.name], glossary.find
    matches = [(each, "true") for each in free if each.type.kind == "flag" and find(word, [each.name])]
    matches = matches or [(each, word) for each in free if each.type.kind == "choice" and find(word, each.type.members)]
    sets = (each for each in free if each.type.of == "choice")
    matches = matches or [
        (each, word) for each in sets if all(find(part, each.type.members) for part in word.split(","))
    ]
    if len(matches) == 1:
        return matches[0]
    unsourced = [each for each in free if not each.source and each.type.kind != "flag"]
    unsourced = [each for each in unsourced if action.kind != "table" or each.name == "key"]
    needed = [each for each in unsourced if each.required] or [
        each for each in free if each.required and not each.needs
    ]
    is_only = len(unsourced) == 1 and (action.kind == "table" or not unsourced[0].type.members)
    if not matches and (needed or is_only) and (looks_numeric(word) or action.kind == "table"):
        return (needed or unsourced)[0], word
    if matches:
        raise Unclear(
            word, M("name the input, as in {name}={value}", name=glossary.text(matches[0][0].name), value=word)
        )
    if looks_numeric(word):
        raise Unclear(word, M("your own dice go after --dice, and an input is written NAME=VALUE"))
    if find(word, [each.name for each in free]):
        raise Unclear(word, M("write {name}=VALUE", name=word))
    raise Unclear(word, glossary.hint(word, [each.name for each in free]))

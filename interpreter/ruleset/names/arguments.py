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
from .options import OptionKind, Takes, scan_options
from .values import FLAGS, read_input

MOST_TIMES = 10_000
INNER = re.compile(r"(?:--)?([^\W\d][\w-]*)\.([^\W\d][\w-]*?)(?:[+-]?=|$)")
PORTUGUESE_OPTIONS = {"dados": "--dice", "semente": "--seed", "forcar": "--force", "explicar": "--explain"}
NEGATIONS = ("no", "sem")


def looks_numeric(word: str) -> bool:
    """Return whether a word starts as a number, dice or a calculation does."""
    return bool(re.match(rf"[-+−–(]*([.,]?[0-9]|d[0-9%(]|df$|({'|'.join(BUILTINS)})\()", word.lower()))


def bare_words(inputs: Iterable[Input]) -> list[str]:
    """Return the names of the flags and the members of the choices, which can be typed with no `=`."""
    words: list[str] = []
    for input_ in inputs:
        words += [input_.name] if input_.type.kind == "flag" else input_.type.members
    return words


def repeats(text: str, most: int = MOST_TIMES) -> tuple[int | None, str]:
    """Split `6#4d6kh3` into how many times to roll, and the expression. With no `#`, the first is None."""
    several = re.fullmatch(r"\s*([0-9]+)\s*#(.*)", text, re.S)
    if not several:
        return None, text
    times = Input("#", INTEGER, Origin("", "", 0, False), low=1, high=most)
    return read_input(several[1], times, Glossary({})), several[2]


def find_action(ruleset: Ruleset, glossary: Glossary, word: str, typed: Iterable[str] = ()) -> Action:
    """Return the action or table that a word names.

    If some of what was `typed` for it are inputs of the actions that it calls, it is made to take those too.
    """
    names = [*ruleset.actions, *ruleset.tables]
    name = glossary.find(word, names, "actions")
    if name is None:
        hint = glossary.hint(word, names) or M("`rules show RULESET` lists them").coded("what_to_type")
        raise BadCall(M('the game has no action or table called "{name}"', name=word), hint)
    action = ruleset.action(name)
    for text in typed:
        dotted = INNER.match(str(text))
        inner = _input_of_a_called_action(ruleset, glossary, action, *dotted.groups()) if dotted else None
        if inner:
            action = taking(action, inner)
    return action


def _input_of_a_called_action(
    ruleset: Ruleset, glossary: Glossary, action: Action, called: str, word: str
) -> Input | None:
    """Return the input that `called.word` names, under that dotted name; None if the action calls no such action."""
    reached = called_by(ruleset, action)
    name = glossary.find(called, reached, "actions") or glossary.find(re.sub("^(no|sem)[-_]", "", called), reached)
    if not name:
        return None
    found = find_input(glossary, ruleset.action(name), word)
    return found._replace(name=f"{name}.{found.name}")


def find_input(glossary: Glossary, action: Action, word: str) -> Input:
    """Return the input of an action that a word names, in either language."""
    if inner := _dotted_input(glossary, action, str(word)):
        return inner
    inputs = {input_.name: input_ for input_ in action.inputs}
    missing = M('"{action}" has no input called "{name}"', action=glossary.text(action.name), name=word)
    return inputs[glossary.require(str(word), inputs, missing, f"{action.origin.path}.inputs")]


def _dotted_input(glossary: Glossary, action: Action, word: str) -> Input | None:
    """Return the input that a word such as `hurt.splinter` names, if the action has been made to take it."""
    if "." not in word:
        return None
    typed_action, _, typed_input = word.partition(".")
    for input_ in action.inputs:
        called, dot, name = input_.name.partition(".")
        if dot and glossary.find(typed_action, [called]) and glossary.find(typed_input, [name]):
            return input_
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
    """Return checked values under their true names, from values and names as they were typed."""
    pairs = zip(find_inputs(glossary, action, raw), raw.values(), strict=True)
    return {input_.name: read_input(value, input_, glossary) for input_, value in pairs}


class Unclear(BadCall):
    """A bare word that is no flag, choice or value of the action."""

    def __init__(self, word: str, hint: M | None) -> None:
        super().__init__(M('it is not clear what "{word}" is for', word=word), hint)
        self.word = word


def read_arguments(
    glossary: Glossary,
    action: Action,
    words: Sequence[str],
    claim: Callable[[str], bool] | None = None,
    options: Iterable[str] = (),
) -> dict[str, str]:
    """Return the text of each input, by its true name, from `--name value`, `name=value`, `--flag` and `--no-flag`.

    A bare word is offered to `claim`, and failing that is a flag, a choice or the first value that is still needed.
    `options` are the caller's own, for a hint.
    """
    negated: set[str] = set()
    # In play, the 1 of `--charge 1` is more likely an amount than a yes.
    yes_or_no = [word for word in FLAGS if not (claim and word.isdecimal())]

    def recognise(word: str, has_value: bool) -> OptionKind:
        input_, is_negated = _input_or_its_negation(glossary, action, word, options)
        if is_negated and has_value:
            raise BadCall(M("{option} takes no value", option=word), input=input_.name)
        if is_negated:
            negated.add(input_.name)
            return OptionKind(input_.name, Takes.NOTHING)
        if input_.type.kind == "flag":
            return OptionKind(input_.name, Takes.NOTHING, optional_values=yes_or_no)
        return OptionKind(input_.name, Takes.VALUE, input_.about)

    given: dict[str, str] = {}
    scanned = scan_options(words, recognise, needs_dashes=False)
    for name, value, word in scanned.options:
        _put_once(given, name, str(name not in negated) if value is None else value, word)
    for word in scanned.rest:
        if not (claim and claim(word)):
            input_, value = _meaning_of_bare_word(glossary, action, word, given)
            _put_once(given, input_.name, value, word)
    return given


def _put_once(given: dict[str, str], name: str, value: str, word: str) -> None:
    if name in given:
        raise BadCall(M('"{name}" is given twice', name=word), input=name)
    given[name] = value


def _input_or_its_negation(glossary: Glossary, action: Action, word: str, options: Iterable[str]) -> tuple[Input, bool]:
    """Return the input that a word names, and whether the word is `no-` and a flag."""
    try:
        return find_input(glossary, action, word), False
    except BadCall as error:
        prefix, _, rest = fold(word).partition("_")
        flags = {input_.name: input_ for input_ in action.inputs if input_.type.kind == "flag"}
        inner = _dotted_input(glossary, action, word[len(prefix) + 1 :])
        flag = glossary.find(inner.name if inner else rest, flags)
        if prefix in NEGATIONS and flag:
            return flags[flag], True
        names = [input_.name for input_ in action.inputs]
        meant = PORTUGUESE_OPTIONS.get(fold(word)) or nearest(word, [*names, *glossary.aliases(names), *options])
        hint = M('did you mean "{name}"?', name=meant) if meant else error.hint or M("--help lists its inputs")
        raise BadCall(error.message, hint) from None


def _meaning_of_bare_word(glossary: Glossary, action: Action, word: str, given: Mapping[str, str]) -> tuple[Input, str]:
    """Return the input that a word with no `=` is for, and the text of its value."""
    if inner := _dotted_input(glossary, action, word):
        if inner.type.kind != "flag":
            raise Unclear(word, M("write {name}=VALUE", name=word))
        return inner, "true"
    free = [input_ for input_ in action.inputs if input_.name not in given and "." not in input_.name]
    matches = _flags_and_choices_spelled(glossary, word, free)
    if len(matches) == 1:
        return matches[0]
    if matches:
        name = glossary.text(matches[0][0].name)
        raise Unclear(word, M("name the input, as in {name}={value}", name=name, value=word))
    wanted = _first_wanted(action, free)
    if wanted and (looks_numeric(word) or action.kind == "table"):
        return wanted, word
    if looks_numeric(word):
        raise Unclear(word, M("your own dice go after --dice, and an input is written NAME=VALUE"))
    names = [input_.name for input_ in free]
    if glossary.find(word, names):
        raise Unclear(word, M("write {name}=VALUE", name=word))
    raise Unclear(word, glossary.hint(word, names))


def _flags_and_choices_spelled(glossary: Glossary, word: str, inputs: Sequence[Input]) -> list[tuple[Input, str]]:
    """Return the flags that a word names; failing that, the choices that have it; failing that, the sets of choices."""
    flags = [input_ for input_ in inputs if input_.type.kind == "flag" and glossary.find(word, [input_.name])]
    if flags:
        return [(flag, "true") for flag in flags]
    choices = [input_ for input_ in inputs if input_.type.kind == "choice" and glossary.find(word, input_.type.members)]
    sets = [
        input_
        for input_ in inputs
        if input_.type.of == "choice" and all(glossary.find(part, input_.type.members) for part in word.split(","))
    ]
    return [(input_, word) for input_ in choices or sets]


def _first_wanted(action: Action, free: Sequence[Input]) -> Input | None:
    """Return the input that a bare value goes to: the first that is needed, or else the only one to be typed."""
    typed = [input_ for input_ in free if not input_.source and input_.type.kind != "flag"]
    if action.kind == "table":
        typed = [input_ for input_ in typed if input_.name == "key"]
    needed = [input_ for input_ in typed if input_.required]
    needed = needed or [input_ for input_ in free if input_.required and not input_.needs]
    if needed:
        return needed[0]
    is_the_only_one = len(typed) == 1 and (action.kind == "table" or not typed[0].type.members)
    return typed[0] if is_the_only_one else None

"""A form as it was sent. Every field is read before any fault is told, so that all of them are marked at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from flask import g

from ...campaign.prompt.numbers import read_typed
from ...compiler.program import Program
from ...expressions.tree import Dice
from ...messages import BadCall, Error, M, stored
from ...ruleset.model.records import Input, Rolled
from ...ruleset.names.values import read_input
from ...runtime.run import Run
from .controls import FIELD, ROLE
from .request_body import body_field
from .served_game import Look
from .wording import ScreenWriter, can_be_forced, explained

FILL_IN = M("Fill this in.")


class Faults(Exception):
    def __init__(self, problems: Mapping[str, str]) -> None:
        self.problems = problems
        """By the name of a control."""


class Submission:
    def __init__(self, fields: Mapping[str, str], program: Program, writer: ScreenWriter, takes_dice: bool) -> None:
        """`fields` has those of the game only if they were touched. In a campaign a number `takes_dice`."""
        self.fields = {name: value.strip() for name, value in fields.items()}
        self.program, self.writer, self.takes_dice = program, writer, takes_dice
        self.known: list[str] = []
        self.problems: dict[str, str] = {}

    def optional(self, name: str) -> str:
        self.known.append(name)
        return self.fields.get(name, "")

    def needed(self, name: str, missing: M = FILL_IN) -> str:
        if not (text := self.optional(name)):
            self.problems[name] = self.writer.say(missing)
        return text

    def checked(self, name: str, check: Callable[[str], Any], is_needed: bool = False) -> str:
        if text := self.needed(name) if is_needed else self.optional(name):
            try:
                check(text)
            except Error as error:
                self.problems[name] = explained(error, self.writer.lang)
        return text

    def value(self, name: str, input_: Input, is_needed: bool = False) -> str:
        return self.checked(name, lambda text: self._read(text, input_), is_needed)

    def values(
        self, inputs: Iterable[Input], is_needed: Callable[[Input], bool] = lambda each: False
    ) -> dict[str, str]:
        """Those that were touched. One that was emptied is there, and blank."""
        found = {each.name: self.value(FIELD + each.name, each, is_needed(each)) for each in inputs}
        return {name: text for name, text in found.items() if FIELD + name in self.fields}

    def _read(self, text: str, input_: Input) -> None:
        """Dice are thrown once, since some, such as 1d0, fail only then."""
        try:
            value = (
                read_typed(text, input_, self.program)
                if self.takes_dice
                else read_input(text, input_, self.program.glossary)
            )
            for each in value if input_.type.of == "dice" else [value]:
                if isinstance(dice := each.dice if isinstance(each, Rolled) else each, Dice):
                    self.program.thrown(dice)(Run())
        except BadCall as error:
            if isinstance(error.message, M) and isinstance(error.message.values.get("name"), dict):
                error.message.values["name"] = self.writer.label(input_.name, input_.origin.path)
            raise

    def finish(self) -> None:
        if self.problems:
            raise Faults(self.problems)

    def blame(self, error: Error) -> None:
        """Raises an error as the fault of the control that it names, or whose text it quotes, if there is one."""
        name, message = getattr(error, "input", None), stored(error.message)
        quoted = message["values"].values() if isinstance(message, dict) and "message" in message else ()
        named = (each for each in self.known if name and each in (FIELD + name, ROLE + name, name))
        texts = (each for each in self.known if self.fields.get(each) and self.fields[each] in quoted)
        if not can_be_forced(error) and (control := next(named, None) or next(texts, None)):
            is_blank = control.startswith(FIELD) and not self.fields.get(control)
            raise Faults({control: self.writer.say(FILL_IN) if is_blank else explained(error, self.writer.lang)})


def submitted(look: Look) -> Submission:
    fields = {str(name): str(text) for name, text in body_field("fields", dict, default={}).items()}
    writer = ScreenWriter(look.rules.labelled, g.lang)
    return Submission(fields, look.rules.calls.program(), writer, takes_dice=bool(look.session))

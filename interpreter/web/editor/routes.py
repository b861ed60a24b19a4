"""Takes the forms that change a rule: to try an edit while it is typed, and to save it."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flask import Blueprint, g, render_template, request

from ...api.calls import Calls
from ...api.comparisons import compare
from ...expressions.fragments import tree_of
from ...messages import BadCall, BadFile, Error, Json, M, Problem, Refused, fold
from ...report.results.comparison import ComparisonWriter
from ...report.writer import capitalised
from ...ruleset.check.tables import LOOSE_DICE
from ...ruleset.load.loader import warnings_of
from ...ruleset.model.records import Ruleset
from ..server.address import Address
from ..server.request_body import body_field
from ..server.served_game import labelled
from ..server.solving import ODDS_LIMITS, solving
from ..server.submission import Faults, submitted
from ..server.wording import explained, templates
from .house_file import MOVED_ON, HouseFile, MovedOn
from .rule_edits import NewName, RuleEdits

editing = Blueprint("editing", __name__, url_prefix="/part")
MOST_SUGGESTED, MOST_FAULTS = 12, 5
HOW_TO_WRITE = M("Write a formula, and not a sentence: target has prone, max(1, it - 2), floor(it / 2).")


class Slip(NamedTuple):
    """A fault, with the typed text before, at and after it, if it is in one."""

    control: str
    message: str
    text: tuple[str, str, str] | None = None


class Attempt:
    """One form, made into a draft of the house rule. It has `rules` if that is sound, and else `slips`."""

    def __init__(self) -> None:
        self.look = look = g.served.look()
        self.sent, self.book = submitted(look), look.rules.books[g.lang]
        self.file = HouseFile(g.served, look, g.folder, g.lang)
        self.edit = RuleEdits(self.file.edits, self.book, self.sent)
        self.rules: Ruleset | None = None
        self.slips: list[Slip] = []
        self.unknown: list[NewName] = []

    def make(self) -> None:
        self.edit.make(body_field("form", str), body_field("about", str, default=""))
        try:
            self.rules = self.file.draft()
        except BadFile as error:
            errors = [each for each in error.problems if each.severity == "error"][:MOST_FAULTS]
            slips = {self.slip(each): each for each in errors}
            self.slips = [*slips]
            self.unknown = [name for slip, each in slips.items() if slip.control and (name := self.edit.new_name(each))]

    def slip(self, problem: Problem) -> Slip:
        file, line, column, width, excerpt = problem.position
        message = explained(Error(problem.message, problem.hint), g.lang)
        expressions = self.edit.expressions
        if file == self.file.name and line in [number for sign, number, _ in self.file.lines() if sign == "+"]:
            typed = [(name, text) for name, text in self.sent.fields.items() if text and name in self.sent.known]
            for name, text in sorted(typed, key=lambda each: (each[0] not in expressions, -len(each[1]))):
                for found in re.finditer(
                    f"{re.escape(text)}|{re.escape(json.dumps(text, ensure_ascii=False)[1:-1])}", excerpt
                ):
                    if found.start() < column <= found.end() + 1:
                        at, shown = column - 1 - found.start(), found[0] + " "
                        if name in expressions and tree_of(text) is None:
                            message += ". " + self.book.say(HOW_TO_WRITE)
                        return Slip(name, message, (shown[:at], shown[at : at + width], shown[at + width :]))
        elif expressions and file != self.file.name:  # What was typed has broken a rule further on.
            return Slip(expressions[-1], message)
        is_a_bare_key = excerpt.strip().endswith(":")
        return Slip("", f"{message} ({excerpt.strip()[:100]})" if excerpt and not is_a_bare_key else message)

    def names(self) -> tuple[list[str], list[tuple[M, list[str]]]]:
        """Those that the word being typed could become, and all that can be used."""
        path = self.edit.path or body_field("about", str, default="")
        if body_field("form", str) not in ("change", "modifier", "event") or not self.book.topics.holding(path):
            return [], []
        groups = self.edit.speller.names_at(path)
        word = fold(body_field("word", str, default=""))
        every = [name for _, names in groups for name in names]
        fitting = (each for each in every if word and re.search(rf"(^|[._]){re.escape(word)}.", fold(each)))
        return [*fitting][:MOST_SUGGESTED], groups


@editing.post("/try")
def try_out() -> Json:
    parts: dict[str, Any] = {}
    problems: dict[str, str] = {}
    with solving():
        try:
            attempt = Attempt()
        except Error as error:
            return {"html": render_template("preview.html", problem=explained(error, g.lang))}
        try:
            attempt.make()
        except Faults as faults:
            problems = {
                name: text for name, text in faults.problems.items() if attempt.sent.fields.get(name) or ":#" in name
            }
        except Error as error:
            attempt.slips = [Slip("", explained(error, g.lang))]
        if attempt.rules and attempt.file.text != attempt.file.before:
            parts = _effects(attempt, attempt.rules)
    problems |= {each.control: each.message for each in attempt.slips if each.control}
    suggested, groups = attempt.names()
    declared = dict.fromkeys(attempt.unknown, "") | attempt.edit.declared
    html = render_template(
        "trial.html", attempt=attempt, declared=declared, suggested=suggested, groups=groups, **parts
    )
    return {"html": html, "problems": dict.fromkeys(attempt.sent.known, "") | problems}


def _effects(attempt: Attempt, rules: Ruleset) -> dict[str, Any]:
    comparison = compare(attempt.look.rules.calls, Calls(rules), ODDS_LIMITS)
    prose = ComparisonWriter(comparison._replace(after=labelled(rules)), g.lang)
    changes = [
        (capitalised(told), prose.when_it_counts(each)) for each, told in prose.summaries(comparison.changes or ())
    ]
    tables = [each.path.split(".")[1] for each in comparison.changes or () if each.path.startswith("tables.")]
    said = [*map(attempt.sent.writer.say, attempt.edit.notes), *_new_warnings(attempt, rules)]
    topic = attempt.book.topics.holding(attempt.edit.path)
    is_same = topic and topic.about == getattr(prose.topics.all.get(topic.path), "about", None)
    described = prose.say(topic.about or "") if topic and is_same else ""
    grids = [
        prose.rule(name)
        for name in dict.fromkeys(tables)
        if name in rules.tables and body_field("form", str) == "paste"
    ]
    return {
        "changes": changes[:12] * (not grids),
        "described": described * (body_field("form", str) == "change"),
        "figures": prose.figures(as_typed=False),
        "said": said,
        "grids": grids,
    }


def _new_warnings(attempt: Attempt, rules: Ruleset) -> Iterator[str]:
    known = {attempt.slip(each).message.partition(" (")[0] for each in warnings_of(attempt.look.rules.ruleset)}
    is_pasted = body_field("form", str) == "paste"  # The importer has its own word on dice in mid-text.
    new = (each for each in warnings_of(rules) if not (is_pasted and LOOSE_DICE.template in templates(each.message)))
    messages = (attempt.slip(each).message for each in new)
    return (each for each in messages if each.partition(" (")[0] not in known)


def _new_doubts(attempt: Attempt, rules: Ruleset) -> list[str]:
    """Return the warnings of something probably misread that an edit brings."""
    known = {warning.position.excerpt for warning in warnings_of(attempt.look.rules.ruleset)}
    doubts = [warning for warning in warnings_of(rules) if warning.insists and warning.position.excerpt not in known]
    return [attempt.slip(doubt).message for doubt in doubts[:MOST_FAULTS]]


@editing.post("/save")
def save() -> Json:
    force, look = body_field("force", bool, default=False), g.served.look()
    again = request.get_json() | {"rules": look.rules.version}
    try:
        if body_field("rules", int) != look.rules.version:
            raise MovedOn(MOVED_ON)
        (attempt := Attempt()).make()
        if marked := {each.control: each.message for each in attempt.slips if each.control}:
            raise Faults(marked)
        if attempt.rules is None:
            is_removal = body_field("form", str) in ("take_back", "remove")
            still_used = [attempt.book.say(M("Another rule still uses this. Take that one back, or change it, first."))]
            raise BadCall("\n".join(still_used * is_removal + [each.message for each in attempt.slips]))
        if attempt.file.text == attempt.file.before:
            raise BadCall(M("Nothing was changed in the form."))
        if not force and (doubts := _new_doubts(attempt, attempt.rules)):
            raise Refused("\n".join(doubts))
        attempt.file.save(attempt.rules, force)
    except Error as error:
        asked = {"may_force": isinstance(error, Refused), "is_stale": isinstance(error, MovedOn)}
        return {"dialog": render_template("dialog.html", again=again, problem=explained(error, g.lang), **asked)}
    file, then = attempt.file, body_field("then", str, default="")
    moves = file.is_new and not look.session
    return {
        "done": True,
        "dialog": render_template("dialog.html", again={}, written=file, in_play=bool(look.session)),
        "go": Address.of(then or g.address.link())._replace(open=file.name).link() if moves else None,
    }


@editing.post("/compared")
def compared() -> Json:
    """The house rule beside the base game."""
    rules = g.served.look().rules
    with solving():
        figures = ComparisonWriter(rules.comparison, g.lang).figures(as_typed=False) if rules.is_house_rule else []
    return {"html": render_template("figures.html", figures=figures)}

"""Takes what the page sends. The answer marks fields, asks something in the one dialog, or says that it is done."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from flask import Blueprint, g, render_template, request

from ...api.campaigns import Stale
from ...campaign.prompt.verbs import VERBS
from ...messages import Error, Json, M, Refused, say
from ...runtime.run import read_faces
from ..server.request_body import body_field
from ..server.served_game import Look, Typed
from ..server.solving import solved
from ..server.submission import submitted
from ..server.wording import can_be_forced, explained, remedies, suggestions
from .confirmations import confirmation
from .dry_run import DryRun, Performance, WantedDice, dry_run, for_nobody, in_campaign, throws
from .form_commands import MEANT, FormCommands
from .group_faces import GroupFaces, as_typed, dealing, faces_in_order
from .log import story_of

form_routes = Blueprint("form_routes", __name__, url_prefix="/part")
ROLL_NOTHING = ("note", "undo", "redo", "ruleset")
COUNT_BACK = ("amend", "undo", "redo")
"""Once the log has changed, these would mean another entry."""


class Dispatch:
    """One form or button, and what has since been said about it in the dialog."""

    def __init__(self, look: Look) -> None:
        self.look, self.sent = look, submitted(look)
        self.writer, self.commands = self.sent.writer, FormCommands(look, g.folder, self.sent)
        self.form, self.about, dice = (body_field(name, str, default="") for name in ("form", "about", "dice"))
        spare = as_typed(g.served.spare_faces.get(look.revision, {})) if self.form == "amend" else {}
        self.lots = {"": dice} | {taker: str(text) for taker, text in body_field("lots", dict, default=spare).items()}
        self.forced, self.asks, self.rest = (
            body_field(name, bool, default=False) for name in ("force", "asks", "rest")
        )
        self.seed = body_field("seed", int, type(None))

    def options(self, dice: Sequence[int] = ()) -> list[str]:
        faces = ",".join(map(str, dice))
        seed = [] if self.seed is None else [f"--seed={self.seed}"]
        return [*[f"--dice={faces}"] * bool(faces), *seed, *["--force"] * self.forced]

    @cached_property
    def words(self) -> list[str]:
        words = self.commands.words(self.form, self.about) if self.form else [*map(str, body_field("words", list))]
        g.folder.check_named(self.look.playing, words)
        return words

    def inputs(self) -> dict[str, str]:
        """With no campaign there are only actions and bare dice."""
        inputs = self.commands.inputs(self.about) if self.form == "action" else {"roll": self.sent.needed("roll")}
        self.sent.finish()
        return {name: text for name, text in inputs.items() if text}

    def performance(self, typed: Typed | None = None) -> Performance | None:
        """None for a command that rolls nothing, whatever it is given."""
        lots = {taker: read_faces(text) for taker, text in self.lots.items()} if typed is None else typed
        if self.look.session is None:
            return dealing(for_nobody(self.look.rules.calls, self.about, self.inputs(), self.options()), lots)
        verb, _ = self.look.session.parse(words := self.words)
        if not VERBS[verb].writes or verb in ROLL_NOTHING:
            return None
        return dealing(in_campaign(self.look.session, [*words, *self.options()]), lots)

    def dialog(self, **parts: Any) -> Json:
        said = {
            "seed": self.seed,
            "force": self.forced,
            "asks": self.asks,
            "look": False,
            "revision": self.look.revision,
        }
        again = request.get_json() | said
        return {"dialog": render_template("dialog.html", again=again, lots=self.lots, **parts)}

    def asking_for_dice(self, problem: Error | None = None) -> Json:
        """The seed keeps what is picked at random the same from one die to the next."""
        self.seed, self.asks = secrets.randbelow(10**9) if self.seed is None else self.seed, True
        typed, faults = {}, dict[str, Error]()
        for taker, text in self.lots.items():
            try:
                typed[taker] = read_faces(text)
            except Error as error:
                faults[taker] = error
        found = self._throws(typed, faults)
        rollers, idle = _by_taker(found), {}
        if self.lots.keys() - {"", *rollers}:
            # A box stays, with what is typed in it, though the dice before it may leave it nothing to roll.
            idle = _by_taker([each for each in self._throws({}, {}) if each.taker in self.lots])
        problem = next(iter(faults.values()), problem)
        told = problem and explained(problem, g.lang)
        if problem and any(idle | rollers) and "place" in (values := getattr(problem.message, "values", {})):
            told = self.writer.say(M("In the marked box: a d{sides} has no {face}.", **values))
        return self.dialog(
            throws=found,
            rollers=idle | rollers,
            idle=idle.keys() - rollers.keys(),
            faulty=[*faults],
            asks=True,
            problem=told,
            keeps=self.form == "amend" and "correct" not in self.sent.fields,
        )

    def _throws(self, typed: Typed, faults: dict[str, Error]) -> list[WantedDice]:
        """A face that its die lacks goes into `faults`, and counts as not typed."""
        with suppress(Error):
            while performance := self.performance(typed):
                tried = dry_run(performance)
                lots, error = tried.run.faces, tried.error
                if not (error and getattr(error, "input", None) == "dice" and isinstance(lots, GroupFaces)):
                    return throws(performance, tried, self.writer)
                faults[tried.run.taker] = error
                if typed == (typed := lots.before_the_fault()):
                    return throws(performance, tried, self.writer)
        return []

    def failing(self, error: Error) -> Json:
        if getattr(error, "input", None) == "dice" and any(self.lots.values()):
            return self.asking_for_dice(error)
        self.sent.blame(error)
        typed = body_field("words", list, default=[])
        return self.dialog(
            problem=explained(error, g.lang),
            is_refusal=isinstance(error, Refused),
            may_force=can_be_forced(error) and not self.forced,
            is_stale=isinstance(error, Stale) and not {self.form, *map(str, typed[:1])} & {*COUNT_BACK},
            remedies=remedies(error.message, error.hint),
            suggestions=suggestions(error) if MEANT in self.sent.known else [],
        )

    def wants_dice(self, tried: DryRun) -> bool:
        return tried.lacks_dice and not self.rest and (self.asks or request.cookies.get("arbitro_dice") != "rolled")


def _by_taker(found: Sequence[WantedDice]) -> dict[str, list[WantedDice]]:
    return {taker: [each for each in found if each.taker == taker] for taker in (each.taker for each in found)}


@form_routes.post("/send")
def send() -> Json:
    with g.served.looking() as look:
        order = Dispatch(look)
        try:
            if look.session and body_field("revision", int) != look.revision:
                raise Stale(M("The table has changed since you last saw it, so nothing was done."))
            if body_field("look", bool, default=False):
                return order.asking_for_dice()
            performance = order.performance()
            tried = dry_run(performance) if performance else None
            if tried and order.wants_dice(tried):
                return order.asking_for_dice()
            if tried and tried.error and getattr(tried.error, "input", None) == "dice":
                raise tried.error
            if not look.session:
                return _result(order, performance)
            faces, spare = faces_in_order(performance) if performance and any(order.lots.values()) else ([], {})
            words = [*order.words, *(order.options(faces) if performance or order.forced else ())]
            verb, rest = look.session.parse(words)
            if not order.forced and (thought := confirmation(look, order.writer, verb, rest)):
                return order.dialog(problem=order.writer.say(thought), may_force=True, is_question=True)
        except Error as error:
            return order.failing(error)
    try:
        if verb == "odds":
            return {"done": True} | order.dialog(answer=solved(look, words=rest or [""])[0].text(g.lang))
        return _played(order, words, spare)
    except Error as error:
        with g.served.looking() as order.look:
            order.commands.look = order.look
            return order.failing(error)


def _result(order: Dispatch, performance: Any) -> Json:
    story = story_of(performance(lambda run: None), order.writer, order.sent.fields.get("roll", ""))
    return {"done": True, "result": render_template("result.html", story=story)}


def _played(order: Dispatch, words: Sequence[str], spare: Typed) -> Json:
    reply = g.served.campaign.run(words, revision=order.look.revision)
    data = reply.json(g.lang)
    if any(spare.values()):
        g.served.spare_faces = {g.served.look().revision: spare}
    if not VERBS[data["command"]].writes:
        return {"done": True} | order.dialog(answer=reply.text(g.lang))
    standing = [say(each, g.lang) for each in order.look.playing.warnings]
    if warnings := [each for each in data["warnings"] if each not in standing]:
        return {"done": True} | order.dialog(answer="\n".join(warnings))
    new = [each["id"] for each in data.get("changes", ()) if "added" in each and each["kind"] == "creature"]
    is_character = order.form == "add" and order.about.startswith("character") and len(new) == 1
    return {"done": True, "go": g.address.to(f"sheet:{new[0]}", new[0]) if is_character else None}

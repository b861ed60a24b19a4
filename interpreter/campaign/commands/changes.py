"""A command that changes the campaign: it is carried out, held to the game's limits, told, and logged."""

import os
from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Any

from ...messages import LANGUAGES, BadCall, Json, M, Refused, fold, say
from ...play.inventory import Inventory
from ...play.limits import breaches
from ...play.lineup import Lineup
from ...play.rows import misfits, rows_of
from ...ruleset.names.arguments import bare_words
from ...runtime.run import check_percentile, dice_json, start
from ...runtime.state import ABSENT, HIDDEN, Thing
from ..prompt.action_parser import ActionParser
from ..prompt.lines import CORRECT, Line, joined, with_whole_expressions
from ..prompt.names import NameFinder
from ..prompt.numbers import typed_rolls
from ..prompt.verbs import VERBS
from ..session import Session
from ..store import log
from ..store.active_rules import carry, kept_reference, misfit_fields
from ..store.database import trusting
from ..store.patches import patch_between
from .arrivals import doubt_about, latest_arrivals
from .condition_commands import ConditionCommands
from .date_commands import DateCommands
from .fight_commands import FightCommands
from .item_commands import ItemCommands
from .mentions import MentionFinder
from .sheet_commands import SheetCommands
from .table_action import TableAction

REFEREE_COMMANDS = (SheetCommands, ItemCommands, ConditionCommands, FightCommands, DateCommands)
MAY_BE_SECRET = ("do", "amend", "roll", "add", "load", "bring", "fight", "next", "pass", "note")


class ChangingCommand:
    def __init__(self, session: Session, verb: str, line: Line) -> None:
        """An action is the verb `do`."""
        self.session, self.verb, self.line = session, verb, line
        self.run, self.rows, self.extra = start(line.dice, line.seed), session.rows, dict[str, Any]()
        self.run.force, self.run.purposes = line.force, {0: "typed"}
        if verb == "amend":
            self._go_back()
        session.enter(self.rows, self.run)
        self.engine = session.engine
        self.run.summon = SheetCommands(self.engine, verb).summon

    def _go_back(self) -> None:
        """Dice given alone are corrections. Beside other words, they are for the new rolls; or, if told, for all."""
        corrects, replaces = not self.line.words, CORRECT in self.line.words
        self.line = self.line._replace(words=[word for word in self.line.words if word != CORRECT])
        with trusting(self.session.active_rules.path):
            self.rows, last = log.before_last_action(self.session.store, self.rows)
            self.extra["call"] = last["call"] | {"amends": True}
            self.run = log.SameDice(self.run, log.NO_DICE if replaces else last, corrects)
            self.run.force |= last["forced"]
            self.extra |= {"secret": True} if last.get("secret") else {}

    def carry_out(self, typed: Sequence[str]) -> Json:
        names = NameFinder(self.engine.world, self.session.program.glossary)
        text = joined(typed if self.verb == "note" else names.spoken(typed))
        reply = self.play(typed)
        return log.public(reply) | {"number": self._commit(text, reply)}

    def play(self, typed: Sequence[str]) -> Json:
        """Changes only the session's world, and stores nothing."""
        views, world, run = self.session.views, self.engine.world, self.run
        position, clock = _position(views.turn()), world.clock
        self.lang = "pt" if self.verb in VERBS and fold(typed[0]) == fold(VERBS[self.verb][0]) else "en"
        present, is_secret = set(world.all("creature")), self.extra.get("secret") or self.session.is_secret(typed)
        if is_secret and self.verb not in MAY_BE_SECRET:
            raise BadCall(M("only rolls and newcomers can be kept from the players"))
        self._dispatch(self.line.words)
        check_percentile(run)
        if is_secret:
            self.extra["secret"] = True
            for newcomer in set(world.all("creature")) - present:
                world.put(newcomer, HIDDEN, True)
        self._tidy_up()
        self._check_limits()
        calls = (each for each in run.trace if each["kind"] == "call" and each.get("of") not in ("event", "input"))
        main = next(calls, None)
        turn = views.turn()
        return {
            "outcome": main and main["outcome"],
            "results": main["results"] if main else {},
            "dice": dice_json(run),
            "unused": list(run.faces or ()),
            "trace": run.trace,
            "changes": views.changes(),
            "forced": run.force,
            "fight": turn if self.verb in ("next", "order") or _position(turn) != position else None,
            "clock": views.clock() if (world.clock != clock and not turn) or self.verb == "date" else None,
            **self.extra,
        }

    def _dispatch(self, words: list[str]) -> None:
        method = f"do_{self.verb}"
        if hasattr(self, method):
            getattr(self, method)(words)
            return
        kind = next(each for each in REFEREE_COMMANDS if hasattr(each, method))
        orders, sheets = kind(self.engine, self.verb), self.engine.rules.ruleset.sheets.values()
        choices = bare_words(field for sheet in sheets for field in sheet.fields.values())
        words = (
            words if self.verb in ("timer", "date") else orders.names.grouped(with_whole_expressions(words), choices)
        )
        getattr(orders, method)(words)
        self.session.warnings += orders.warnings

    def _tidy_up(self) -> None:
        world = self.engine.world
        Inventory(self.engine).merge_stacks()
        if world.fight and any(isinstance(thing.values.get(key), Thing) for thing, key, *_ in world.journal):
            Lineup(self.engine).regroup()

    def _commit(self, text: str, reply: Json) -> int:
        session = self.session
        rules = {"ruleset": session.reference, "digest": session.edition.digest}
        if rules != session.rows["rules"]:
            carry(session.store, session.reference, session.edition)
        rows = rows_of(self.engine.world) | {"rules": rules}
        if reply["fight"]:
            rows[log.TURN], reply = log.turn_row(reply["fight"]), reply | {"fight": True}
        elif self.engine.world.fight and log.TURN in session.rows:
            rows[log.TURN] = session.rows[log.TURN]
        patch = patch_between(session.rows, rows)
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return session.store.append(now, text, reply | {"trace": [*map(log.abridged, reply["trace"])]}, patch)

    def _check_limits(self) -> None:
        for thing, reason in breaches(self.engine):
            message = M("{name}: {problem}", name=str(thing), problem=reason)
            if not self.run.force:
                raise Refused(message)
            self.engine.tell(M("Forced. {reason}", reason=message))

    def do_do(self, words: list[str]) -> None:
        parser, seed = self.session.parser(words), self.line.seed
        picks = int.from_bytes(os.urandom(6)) if seed is None else seed + 1
        self.extra["call"] = parser.stored() | {"picks": picks, "amends": False, "spare": []}
        self._take(TableAction(parser, Random(picks)))

    def _take(self, action: TableAction) -> None:
        action.take()
        self.extra["call"] |= {"purposes": log.purposes_of(self.run), "takers": action.takers}

    def do_amend(self, words: list[str]) -> None:
        call = self.extra["call"]
        with trusting(self.session.active_rules.path):
            parser, picks = ActionParser.restored(self.engine, call), Random(call["picks"])
        self._take(TableAction(parser.read(with_whole_expressions(words)), picks, call.get("takers", ())))
        assert isinstance(self.run, log.SameDice)
        call |= parser.stored() | {"spare": self.run.spare()}
        if faces := [die["face"] for die in call["spare"] if die["given"]]:
            self.engine.tell(M("unused dice: {faces}", faces=faces))

    def do_bring(self, words: list[str]) -> None:
        ruleset, glossary = self.session.program.ruleset, self.session.program.glossary
        if not ruleset.bestiary:
            raise BadCall(M("this game has no bestiary"), M("name a file of sheets under bestiary: in a house rule"))
        finder = MentionFinder(ruleset.bestiary, ruleset, glossary)
        with trusting(self.session.active_rules.path):
            mentions, objection = latest_arrivals(self.session.store, finder, self.lang)
        if objection and not self.run.force:
            raise Refused(objection)
        sure = [mention for mention in mentions if mention.is_sure]
        doubts = [doubt_about(mention, glossary) for mention in mentions if not mention.is_sure]
        if not sure:
            hint = {lang: "; ".join(say(doubt, lang) for doubt in doubts) for lang in LANGUAGES}
            raise BadCall(M("it is not sure who is there, so nobody was brought in"), hint)
        self.extra["brought"] = [mention.name for mention in sure]
        SheetCommands(self.engine, self.verb).bring(sure, with_whole_expressions(words), self.lang)
        for doubt in doubts:
            self.engine.tell(M("Left out: {problem}", problem=doubt))

    def do_note(self, words: list[str]) -> None:
        if not words:
            raise BadCall(M("a note needs some text"))
        self.extra["note"] = " ".join(words)

    def do_roll(self, words: list[str]) -> None:
        times, rolls = typed_rolls(" ".join(words), self.session.program, self.run)
        if times:
            self.extra["runs"] = [{"results": each["results"]} for each in rolls]

    def do_ruleset(self, words: list[str]) -> None:
        session, world = self.session, self.engine.world
        reference = kept_reference(session.active_rules.path, " ".join(words)) if words else session.reference
        edition = session.active_rules.live(reference)
        if (lost := misfit_fields(world, edition.program.ruleset)) and not self.run.force:
            raise Refused(M("Those rules have no place for the stored {fields}.", fields=lost))
        for thing, key in list(misfits(world, edition.program.ruleset)):
            world.put(thing, key, ABSENT)
        session.reference, session.edition, session.warnings = reference, edition, []
        self.engine.tell(M("The rules are now {name}.", name=reference))
        for warning in session.active_rules.outgrown(session.store, session.rows["rules"]["digest"], edition, world):
            self.engine.tell(warning)


def _position(turn: Json | None) -> Any:
    going = turn and [each["members"][0] for each in turn["order"] if each["state"] == "now"]
    return turn and (turn["round"], turn["phase"], turn["decided"], going)

"""Runs one line of play on a campaign file, as one transaction."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from random import Random
from typing import Any

from ..messages import BadCall, Json, M, Refused, Wording, did_you_mean, fold, stored
from ..play.building import broken_limits
from ..play.engine import Engine
from ..play.rules import PlayRules
from ..play.saving import misfits, rows_of, world_of
from ..play.views import Views
from ..play.world import World
from ..rolling.run import Run, dice_json, start
from ..rolling.state import ABSENT
from ..rolling.tracing import trace_expression
from ..ruleset import loader
from ..ruleset.model import SHEETS
from ..ruleset.sheets import COUNT_FIELD
from ..ruleset.values import read_dice, read_input
from .acting import Acting, SameDice
from .binding import Binding, Edition, edition_of, reference_from
from .lines import MOST_CHARACTERS, Line, Names, ambiguous, joined, matching, read_line
from .orders import Orders
from .store import Entry, Rows, Store, creation, patch_between, patched, transaction, trusting
from .verbs import VERBS


def create(path: str, reference: str, cached: bool) -> None:
    edition = edition_of(loader.load(reference, cached))
    rows = rows_of(World()) | {"rules": {"ruleset": reference_from(path, reference), "digest": edition.digest}}
    with creation(path) as store:
        store.keep_rules(edition.digest, edition.sources())
        store.write(patch_between({}, rows), 1)


@contextmanager
def opened(binding: Binding, writes: bool) -> Iterator["Session"]:
    with transaction(binding.path, writes) as store:
        yield Session(store, binding)


class Session:
    def __init__(self, store: Store, binding: Binding) -> None:
        self.store, self.binding = store, binding
        self.warnings: list[Wording] = []
        with trusting(binding.path):
            self.rows = store.rows()
        self._enter(self.rows)

    def _enter(self, rows: Rows, run: Run | None = None) -> None:
        with trusting(self.binding.path):
            world = world_of(rows)
            self.edition, self.warnings = self.binding.in_force(self.store, rows["rules"], world)
        self.reference = rows["rules"]["ruleset"]
        self.engine = Engine(PlayRules(self.edition.program, start() if run is None else run), world)
        self.program, self.views = self.edition.program, Views(self.engine)

    def commands(self) -> list[tuple[str, tuple[str, bool]]]:
        """Each spelling, with the name that it stands for and whether that is an action."""
        ruleset, glossary = self.program.ruleset, self.program.glossary
        verbs = [(spelling, (name, False)) for name, verb in VERBS.items() for spelling in (name, verb.portuguese)]
        names = [*ruleset.actions, *ruleset.tables]
        return verbs + [
            (spelling, (name, True)) for name in names for spelling in (name, *glossary.aliases([name], "actions"))
        ]

    def command(self, word: str, actions_only: bool = False) -> tuple[str, bool]:
        """A command beats an action that is spelled just the same."""
        known = [each for each in self.commands() if each[1][1] or not actions_only]
        found = matching(word, known)
        if not found:
            raise BadCall(
                M('there is no command "{name}"', name=word),
                did_you_mean(word, [spelling.replace(" ", "_") for spelling, _ in known]) or M("`help` lists them"),
            )
        if len(found) > 1 and fold(word) not in [fold(spelling) for spelling, _ in known]:
            raise ambiguous(
                word, dict.fromkeys(spelling for spelling, _ in known if matching(word, [(spelling, True)]))
            )
        return found[0]

    def run(self, words: Sequence[str]) -> Json:
        if not words or sum(map(len, words)) > MOST_CHARACTERS:
            raise BadCall(
                M("a command is one line, of at most {most} characters", most=MOST_CHARACTERS), M("`help` lists them")
            )
        name, is_action = self.command(words[0])
        line = Line(list(words[1:])) if (name, is_action) == ("note", False) else read_line(words[1:])
        if not is_action and hasattr(self, f"_ask_{name}"):
            reply: Json = getattr(self, f"_ask_{name}")(line.words)
        else:
            reply = self._change(name, is_action, line, joined([name, *words[1:]]))
        return {"command": name, **reply, "warnings": [*map(stored, self.warnings)], "revision": self.store.revision()}

    def _change(self, name: str, is_action: bool, line: Line, text: str) -> Json:
        run, rows, extra = start(line.dice, line.seed), self.rows, dict[str, Any]()
        run.force = line.force
        if is_action or name == "do":
            words = [name, *line.words] if is_action else line.words or [""]
            action = self.command(words[0], actions_only=True)[0]
            picks = int.from_bytes(os.urandom(6)) if line.seed is None else line.seed + 1
            extra["call"] = {"action": action, "words": [words[1:]], "picks": picks, "force": line.force}
        elif name == "amend":
            rows, run, extra["call"] = self._amended(line, run)
        self._enter(rows, run)
        turn, clock = self.views.turn(), self.engine.world.clock
        if call := extra.get("call"):
            self._act(call)
        elif hasattr(Orders, f"do_{name}"):
            getattr(Orders(self.engine, name), f"do_{name}")(line.words)
        else:
            extra = getattr(self, f"_{name}")(line.words)
        self._check_limits(rows)
        main = next((each for each in run.trace if each["kind"] == "call" and each.get("of") != "event"), {})
        reply = {
            "outcome": main.get("outcome"),
            "results": main.get("results", {}),
            "dice": dice_json(run),
            "unused": list(run.faces or ()),
        }
        reply |= {"trace": run.trace, "changes": self.views.changes(), "forced": line.force, **extra}
        now = self.views.turn()
        moved = name in ("next", "order") or (now and (now["round"], now["phase"], now["decided"], _going(now))) != (
            turn and (turn["round"], turn["phase"], turn["decided"], _going(turn))
        )
        reply |= {
            "fight": now if moved else None,
            "clock": self.views.clock() if self.engine.world.clock != clock and not now else None,
        }
        return reply | {"number": self._commit(text, reply)}

    def _commit(self, text: str, reply: Json) -> int:
        rules = {"ruleset": self.reference, "digest": self.edition.digest}
        if rules != self.rows["rules"]:
            self.store.keep_rules(self.edition.digest, self.edition.sources())
        patch = patch_between(self.rows, rows_of(self.engine.world) | {"rules": rules})
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return self.store.append(now, text, reply | {"trace": [*map(_abridged, reply["trace"])]}, patch)

    def _act(self, call: Json) -> None:
        acting = Acting(self.engine, self.program.find_action(call["action"]), call["words"][0])
        for words in call["words"][1:]:
            acting.read(words)
        acting.take(Random(call["picks"]))
        if isinstance(run := self.engine.run, SameDice):
            call["spare"] = [die for dice in run.earlier.values() for die in dice]

    def _amended(self, line: Line, fresh: Run) -> tuple[Rows, Run, Json]:
        """The state before the last action, its dice, and its call with more words."""
        rows, last = self.rows, None
        with trusting(self.binding.path):
            for entry in self.store.latest():
                call = entry.reply.get("call")
                if not call and set(entry.patch) - {"rules"}:
                    break
                rows, last = patched(rows, entry.patch, 0), last or (entry if call else None)
                if last and call and len(call["words"]) == 1:
                    run = SameDice()
                    vars(run).update(vars(fresh))
                    call = last.reply["call"]
                    run.force = line.force or call["force"]
                    run.remember(last.reply["dice"] + call.get("spare", []))
                    return rows, run, call | {"words": [*call["words"], line.words], "force": run.force}
        raise BadCall(M("the last command was not an action, so there is nothing to amend"), M("`undo` takes it back"))

    def _check_limits(self, before: Rows) -> None:
        """Only a limit that this command breaks is held against it."""
        engine = self.engine
        if not engine.world.journal or not (broken := list(broken_limits(engine))):
            return
        old = {
            (thing.id, name)
            for thing, name, _ in broken_limits(Engine(PlayRules(self.program, start()), world_of(before)))
        }
        for thing, name, reason in broken:
            message = M("{name}: {problem}", name=str(thing), problem=reason)
            if (thing.id, name) not in old and not engine.run.force:
                raise Refused(message)
            if (thing.id, name) not in old:
                engine.tell(M("Forced. {reason}", reason=message))

    def _note(self, words: list[str]) -> Json:
        if not words:
            raise BadCall(M("a note needs some text"))
        return {"note": " ".join(words)}

    def _roll(self, words: list[str]) -> Json:
        run = self.engine.run
        run.trace.append(
            {"kind": "call", "who": {}} | trace_expression(read_dice(" ".join(words)).node, run.limits)(run)
        )
        return {}

    def _ruleset(self, words: list[str]) -> Json:
        engine = self.engine
        self.reference = reference_from(self.binding.path, " ".join(words)) if words else self.reference
        edition: Edition = self.binding.live(self.reference)
        if (lost := list(misfits(engine.world, edition.program.ruleset))) and not engine.run.force:
            raise Refused(
                M(
                    "Those rules have no place for the stored {fields}.",
                    fields=list(dict.fromkeys(key for _, key in lost)),
                )
            )
        for thing, key in lost:
            engine.world.put(thing, key, ABSENT)
        self.edition, self.warnings = edition, []
        engine.tell(M("The rules are now {name}.", name=self.reference))
        return {}

    def _count(self, words: list[str], otherwise: int) -> int:
        field = COUNT_FIELD._replace(name="N", low=1, high=10**9)
        return int(read_input(" ".join(words), field, self.program.glossary)) if words else otherwise

    def _ask_status(self, words: list[str]) -> Json:
        return self._ask_sheet(words) if words else self.views.status()

    def _ask_sheet(self, words: list[str]) -> Json:
        return {
            "sheet": self.views.sheet(Names(self.engine.world, self.program.glossary).require(" ".join(words), SHEETS))
        }

    def _ask_log(self, words: list[str]) -> Json:
        count = self._count(words, 20)
        with trusting(self.binding.path):
            return {"entries": [_entry_json(each) for each in islice(self.store.latest(), count)][::-1]}

    def _ask_undo(self, words: list[str]) -> Json:
        return self._turn_over(words, False)

    def _ask_redo(self, words: list[str]) -> Json:
        return self._turn_over(words, True)

    def _turn_over(self, words: list[str], redo: bool) -> Json:
        count, lines = self._count(words, 1), list[Json]()
        with trusting(self.binding.path):
            while len(lines) < count and (entry := next(self.store.undone() if redo else self.store.latest(), None)):
                self.store.turn_over(entry)
                lines.append({"number": entry.number, "line": entry.line})
        if not lines:
            raise BadCall(M("there is nothing to redo") if redo else M("there is nothing to undo"))
        self._enter(self.store.rows())
        return {"lines": lines, "fight": self.views.turn()}


def _going(turn: Json) -> list[str]:
    return [each["members"][0] for each in turn["order"] if each["state"] == "now"]


def _entry_json(entry: Entry) -> Json:
    return {"number": entry.number, "at": entry.at, "line": entry.line, **entry.reply}


def _abridged(entry: Json) -> Json:
    """The log keeps what happened, and not the modifiers and steps that did not."""
    if entry["kind"] == "step":
        return entry | {key: [each for each in entry[key] if each["applied"]] for key in ("modifiers", "then")}
    inner = [_abridged(each) for each in entry.get("trace", ()) if each["kind"] != "skipped"]
    return entry | {"trace": inner} if "trace" in entry else entry

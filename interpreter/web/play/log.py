"""The log as the screen tells it: results with their titles, pages of them, and what has stopped the clock."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ...campaign.commands.mentions import row_text, table_rolls
from ...campaign.prompt.lines import read_line, split
from ...campaign.session import Session
from ...campaign.store import log
from ...messages import Error, Json, M, fold
from ...report.writer import capitalised
from ...ruleset.model.walks import all_steps
from ..server.wording import ScreenWriter, Stretch

PAGE, MOST_LOOKED_BACK = 25, 200
TITLES = {
    **dict.fromkeys(("load", "add", "bring"), M("Brought in")),
    **dict.fromkeys(("give", "clear"), M("Condition")),
    **dict.fromkeys(("conceal", "reveal"), M("Players' view")),
    "gear": M("New item"),
    "hand": M("Handed over"),
    "rename": M("Renamed"),
    "remove": M("Taken out"),
    "set": M("Sheet changed"),
    "timer": M("Alarm"),
    "fight": M("The fight begins"),
    "next": M("The fight moves on"),
    "order": M("Order changed"),
    "end": M("The fight ends"),
    "pass": M("Time passes"),
    "date": M("Date"),
    "roll": M("Dice"),
    "note": M("Note"),
    "ruleset": M("Rules"),
}


class Story(NamedTuple):
    title: str
    passages: list[Stretch]
    number: int = 0
    undone_by: int = 1
    """How many commands must be undone to take this one back."""
    can_amend: bool = False


class Halt(NamedTuple):
    """What needs the referee, and the time that was still to pass."""

    reasons: list[str]
    has_arrivals: bool
    rows: list[Json]
    """What was rolled on tables."""
    rounds_left: int
    action: str
    """One that was cut short in its own time, and goes on by being taken again."""


def story_of(reply: Json, writer: ScreenWriter, title: str = "") -> Story:
    """An action that was taken once gives the title itself."""
    passages = writer.passages(reply)
    taken = [each for each in passages if each.kind in ("action", "table")]
    if len(taken) == 1:
        title = taken[0].head
        passages = [each._replace(head="") if each is taken[0] else each for each in passages]
    return Story(capitalised(title), passages)


class LogView:
    def __init__(self, session: Session, writer: ScreenWriter) -> None:
        self.session, self.writer = session, writer

    def latest(self) -> Story | None:
        return next(self._stories(), None)

    def page(self, before: int | None, words: str) -> tuple[list[Story], bool]:
        """Some entries, newest first, and whether there are earlier ones. The latest is shown apart."""
        wanted = fold(words).split("_")
        stories = islice(self._stories(before), 0 if words or before else 1, None)
        found = [*islice((each for each in stories if all(word in _text(each) for word in wanted)), PAGE + 1)]
        return found[:PAGE], len(found) > PAGE

    def undone(self) -> tuple[str, int]:
        """The title of what would be put back first, and how many entries could be."""
        entries = [*islice(self.session.store.undone(), MOST_LOOKED_BACK)]
        titles = (self._story(each.reply | {"line": each.line, "fight": None}).title for each in entries)
        return next(titles, ""), len(entries)

    def again(self) -> Json | None:
        """If the latest command rolled dice and was no action: the request to play it again, with those to correct."""
        entry = next(self.session.store.latest(), None)
        if not entry or not entry.reply["dice"] or "call" in entry.reply:
            return None
        line, faces = read_line(split(entry.line)), (str(die["face"]) for die in entry.reply["dice"])
        return {"words": line.words, "force": line.force, "dice": " ".join(faces), "look": True}

    def _stories(self, before: int | None = None) -> Iterator[Story]:
        for count, entry in enumerate(log.backwards(self.session.store), 1):
            if not entry.get("amended_by") and (before is None or entry["number"] < before):
                yield self._story(entry)._replace(
                    number=entry["number"], undone_by=count, can_amend="amended_by" in entry
                )

    def _story(self, entry: Json) -> Story:
        if "note" in entry:
            return Story(self.writer.say(TITLES["note"]), [Stretch("note", entry["note"], [])])
        story = story_of(entry, self.writer, self._title(entry))
        if self._verb(entry) == "next" and entry["fight"]:
            passages = [each for each in story.passages if each.kind != "time"]
            return Story(self.writer.position(entry["fight"]), passages)
        nothing = [Stretch("moment", self.writer.say(M("Nothing changes.")), [])]
        return (
            story
            if story.passages or entry["changes"] or self._verb(entry) == "end"
            else story._replace(passages=nothing)
        )

    def _verb(self, entry: Json) -> str:
        with suppress(Error):
            return self.session.parse(split(entry["line"])[: 1 + ("secret" in entry)])[0]
        return ""

    def _title(self, entry: Json) -> str:
        if call := next((each for each in entry["trace"] if each.get("of") in ("action", "table")), None):
            return self.writer.label(call["action"], call["rule"])
        return self.writer.say(TITLES.get(self._verb(entry)) or entry["line"])

    def halt(self) -> Halt | None:
        """Its reasons are those of the latest command. What is left to do stays until other time is passed."""
        world, has_met = self.session.engine.world, False
        for place, entry in enumerate(islice(log.backwards(self.session.store), MOST_LOOKED_BACK)):
            halt = self._halt(entry)
            if place == 0 and (halt.reasons or halt.rows):
                return halt
            if halt.has_arrivals and not (has_met or world.fight):
                return halt
            has_met |= any("added" in each and each["kind"] == "creature" for each in entry["changes"])
            if halt.rounds_left or halt.action:
                return None if world.fight else halt._replace(reasons=[], has_arrivals=False, rows=[])
            if entry.get("clock") and self._verb(entry) in ("pass", "do", "amend", ""):
                break
        return None

    def last_rolls(self) -> tuple[list[Json], list[str]]:
        """Return the latest rolls on tables and who has been added since, unless play has moved on from them."""
        met: list[str] = []
        for entry in islice(log.backwards(self.session.store), MOST_LOOKED_BACK):
            if rolls := [*table_rolls(entry["trace"])]:
                return rolls, met
            if entry.get("clock") or entry["fight"] or "amended_by" in entry:
                break
            met += [change["name"] for change in entry["changes"] if "added" in change and change["kind"] == "creature"]
        return [], []

    def _halt(self, entry: Json) -> Halt:
        ruleset, writer, trace = self.session.program.ruleset, self.writer, entry["trace"]
        stops = [each for each in trace if each.get("stops")]
        arrivals = [each for each in _calls(trace) if (each.get("action"), each["outcome"]) in ruleset.screen.arrivals]
        told = [*_calls(stops)]
        reasons = [self._reason(each) for each in (*stops, *(each for each in arrivals if each not in told))]
        until = max((each.get("until", 0) for each in trace), default=0)
        left = max(0, until - self.session.engine.world.clock)
        name = next((each["action"] for each in trace if each.get("of") == "action"), "")
        waits = name in ruleset.actions and any(s.effect and s.effect.now for s in all_steps(ruleset.actions[name]))
        is_cut_short = waits and (left or (reasons and not entry.get("clock")))
        rows = [*table_rolls(trace)]
        if arrivals:
            reasons += [capitalised(text) for row in rows if (text := row_text(row, writer.lang).strip())][-1:]
        return Halt([*dict.fromkeys(reasons)], bool(arrivals), rows, left, name if is_cut_short else "")

    def _reason(self, record: Json) -> str:
        writer = self.writer
        if record["kind"] == "moment":
            return writer.say(record["say"])
        done: Any = next(
            (each for each in record["trace"] if record["of"] == "event" and each["kind"] == "call"), record
        )
        what = writer.label(record["name"] if record["of"] == "event" else record["action"])
        subject = record.get("subject") and writer.name(record["subject"])
        return capitalised(f"{', '.join(filter(None, [subject, what]))}: {writer.headline(done)}")


def _calls(trace: Sequence[Json]) -> Iterator[Json]:
    for entry in trace:
        if entry["kind"] == "call":
            yield entry
            yield from _calls(entry["trace"])


def _text(story: Story) -> str:
    cells = (cell for each in story.passages for row in ([each.head], *each.rows) for cell in row)
    return fold(" ".join([story.title, *cells]))

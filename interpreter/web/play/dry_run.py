"""Tries a command without keeping it: to see whether the rules allow it, and which dice it wants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import groupby, takewhile
from random import Random
from typing import Any, NamedTuple

from ...api.calls import Calls
from ...campaign.commands.changes import ChangingCommand
from ...campaign.prompt.lines import read_line
from ...campaign.prompt.numbers import typed_rolls
from ...campaign.session import Session
from ...campaign.store.log import purposes_of, taker_of
from ...expressions.limits import DEFAULT_LIMITS
from ...messages import Error, Json, LimitExceeded, M
from ...report.writer import capitalised
from ...runtime.run import Run, check_percentile, dice_json, spelled, start
from ..server.wording import ScreenWriter

Performance = Callable[[Callable[[Run], None]], Json]
"""Gives the reply to a command. It takes what prepares the run first."""
LUCK: tuple[Callable[[float], float], ...] = (
    lambda draw: draw,
    lambda draw: 0.999 - draw**5 / 2,
    lambda draw: draw**5 / 2,
)
"""Fair, high and low dice, which between them find most of the rolls that a command may come to."""
MOST_FORESEEN, MOST_FOR_A_GROUP = 16, 64
"""Throws that are listed ahead. More come into the list as these are filled in."""


def in_campaign(session: Session, words: Sequence[str]) -> Performance:
    verb, rest = session.parse(words)

    def perform(prepare: Callable[[Run], None]) -> Json:
        command = ChangingCommand(copy(session), verb, read_line(rest))
        prepare(command.run)
        return command.play(words)

    return perform


def after(session: Session, words: Sequence[str]) -> Session | None:
    """The campaign as a command would leave it, if it can be carried out."""
    with suppress(Error):
        verb, rest = session.parse(words)
        ChangingCommand(later := copy(session), verb, read_line(rest)).play(words)
        return later
    return None


def for_nobody(calls: Calls, action: str, inputs: Mapping[str, str], options: Sequence[str]) -> Performance:
    """An action on bare numbers or, if it has no name, the dice under `roll`."""
    line = read_line(options)

    def perform(prepare: Callable[[Run], None]) -> Json:
        run = start(line.dice, line.seed)
        run.force, run.trace = line.force, []
        prepare(run)
        if action:
            call = calls.invocation(action, inputs, DEFAULT_LIMITS)
            call.traced(run, *call.cast, *call.read(inputs.values()))
        else:
            typed_rolls(inputs["roll"], calls.program(), run)
        check_percentile(run)
        return {"trace": run.trace, "dice": dice_json(run), "unused": list(run.faces or ()), "changes": []}

    return perform


class DryRun(NamedTuple):
    """It has a `reply` if it came to its end, an `error` if it could not, and neither if it was cut short."""

    run: Run
    reply: Json | None
    error: Error | None

    @property
    def lacks_dice(self) -> bool:
        return any(len(die) == 2 for die in self.run)


def dry_run(performance: Performance, luck: int = 0, most_dice: int | None = None, high_at: int = -1) -> DryRun:
    """Whatever the luck, the die at the place `high_at` has its highest face."""
    runs, draw = [], Random(luck).random

    def prepare(run: Run) -> None:
        runs.append(run)
        run.rolled_for, run.random = {}, lambda: 0.999 if len(run) == high_at else LUCK[luck](draw())
        run.most_dice = run.most_dice if most_dice is None else most_dice

    try:
        reply = performance(prepare)
    except Error as error:
        is_cut_short = most_dice is not None and isinstance(error, LimitExceeded) and error.limit == "dice"
        return DryRun(runs[0] if runs else Run(), None, None if is_cut_short else error)
    return DryRun(runs[0], reply, None)


def up_to_the_dice(performance: Performance) -> DryRun:
    return dry_run(performance, most_dice=0)


class WantedDice(NamedTuple):
    """Some like dice that are rolled for one thing, and those of their faces that are known."""

    purpose: str
    dice: str
    faces: tuple[int, ...]
    is_done: bool
    taker: str
    is_sure: bool = True
    times: int = 1

    @property
    def step(self) -> str:
        return self.purpose.partition(": ")[2]


def throws(performance: Performance, fair: DryRun, writer: ScreenWriter) -> list[WantedDice]:
    """In their order: those that have been made, the one that is wanted now, and those that may follow it."""
    others = [dry_run(performance, luck) for luck in range(1, len(LUCK))] if fair.lacks_dice else []
    placed = [_throws(each.run, writer) for each in (fair, *others)]
    courses = [[*each.values()] for each in placed]
    sure = [first for first, *rest in _while_alike(courses)]
    later = max((_while_new(each, sure) for each in courses), key=lambda each: (len({*each} - {*sure}), -len(each)))
    if is_group := any(each.taker for course in courses for each in course):
        # Low dice fell nobody, so each is shown with the target that was picked for them.
        takers = {each.taker for each in courses[-1]}
        later = [*(each for each in courses[-1] if each not in sure), *(e for e in later if e.taker not in takers)]
    found, most = [*sure, *later], MOST_FOR_A_GROUP if is_group else MOST_FORESEEN
    for place, throw in [each for each in placed[-1].items() if not each[1].is_done][: most // 2]:
        after = found.index(throw) + 1 if throw in found else 0
        if after and not any(_follows(each, throw) for each in found[after:]):
            found[after:after] = [each for each in _sequel(performance, place, writer) if each not in found]
    made = sum(each.is_done for each in sure)
    marked = (each._replace(is_sure=each in sure) for each in found)
    runs = ([*alike] for _, alike in groupby(marked, lambda each: object() if each.faces else each))
    return [first._replace(times=1 + len(more)) for first, *more in runs][: made + most]


def _while_new(course: list[WantedDice], sure: list[WantedDice]) -> list[WantedDice]:
    """What follows the sure ones. Repeats stay if another throw follows, or its faces would go to them."""
    new = [each for each in dict.fromkeys(course) if each not in sure]
    return course[len(sure) : course.index(new[-1]) + 1] if new else []


def _sequel(performance: Performance, place: int, writer: ScreenWriter) -> list[WantedDice]:
    """What one's own success is followed by. High dice all round may not show it, since they end the others' tries."""
    course = _throws(dry_run(performance, len(LUCK) - 1, high_at=place).run, writer)
    later = (each for at, each in course.items() if at > place)
    return [*takewhile(lambda each: _follows(each, course[place]), later)]


def _follows(throw: WantedDice, first: WantedDice) -> bool:
    return throw.purpose.startswith(f"{first.purpose}:") and throw.taker == first.taker


def _while_alike(courses: Sequence[list[WantedDice]]) -> Iterator[tuple[WantedDice, ...]]:
    """The first that lacks dice is sure, though how many it takes may depend on them."""
    is_past = False
    for same in zip(*courses, strict=False):
        if is_past and len(set(same)) > 1:
            return
        is_past |= not same[0].is_done
        yield same


def _throws(run: Run, writer: ScreenWriter) -> dict[int, WantedDice]:
    """By the place of each one's first die."""
    starts, titles = run.rolled_for or {}, dict(_titles(getattr(run, "trace", ()), writer))
    start: Any = None
    found, first, purposes = {}, 0, purposes_of(run)
    marked = [(start := starts.get(place, start), die) for place, die in enumerate(run)]
    for _, stretch in groupby(marked, lambda each: (id(each[0]), each[1][0])):
        (start, (sides, *_)), *_ = dice = list(stretch)
        faces = tuple(die[1] for _, die in dice if len(die) > 2)
        if isinstance(start, dict):
            purpose = titles.get(id(start)) or writer.label(start["name"], start["rule"])
        else:
            purpose = _for_a_field(writer, *start) if start else writer.say(M("your own roll"))
        count = str(len(dice)) if dice[1:] else ""
        is_done, taker = len(faces) == len(dice), taker_of(purposes[first])
        found[first] = WantedDice(capitalised(purpose), f"{count}d{spelled(sides)}", faces, is_done, taker)
        first += len(dice)
    return found


def _for_a_field(writer: ScreenWriter, whose: str, field: str, sum_of_dice: str) -> str:
    return f"{writer.name(whose)}: {writer.label(field)}" + f" ({sum_of_dice})" * bool(sum_of_dice)


def _titles(trace: Sequence[Any], writer: ScreenWriter, who: str = "", what: str = "") -> Iterator[tuple[int, str]]:
    """For each step of a trace, by its identity: who rolls it, and in which action."""
    for entry in trace:
        if entry["kind"] == "call":
            action = writer.label(entry["action"], entry["rule"]) if "action" in entry else what
            if entry.get("step") and what and entry["name"] != "total":
                step = writer.label(entry["name"], entry["step"])
                action = step if action in step else f"{step} ({action})"
            doers = writer.cast(entry) or writer.name(entry.get("subject") or "") or who
            yield from _titles(entry["trace"], writer, doers, action)
        elif entry["kind"] == "step":
            step = writer.label(entry["name"], entry["rule"]) if entry["name"] != "total" or not what else ""
            yield id(entry), ": ".join(filter(None, [", ".join(filter(None, [who, what])), step]))

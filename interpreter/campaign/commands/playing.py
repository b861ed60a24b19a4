"""Plays one command on a copy of the world, holds it to the game's limits, and makes its record. Nothing is stored."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from ...messages import BadCall, M, Refused
from ...play.descriptions import Describer, SheetChange, Turn
from ...play.inventory import Inventory
from ...play.limits import breaches
from ...play.lineup import Lineup
from ...play.rows import rows_of
from ...play.world import holder_of, items_of, side_of, without_number
from ...runtime.purposes import RolledFor
from ...runtime.records import calls_in
from ...runtime.run import dice_json
from ...runtime.state import HIDDEN, Thing
from ..parties import Viewer
from ..records import CommandRecord, Replay
from ..session import Session
from ..store.active_rules import Edition
from ..store.patches import Rows
from ..whereabouts import is_off_stage
from . import actions, clock, conditions, creatures, definitions, fields, fights, items, locations, log_commands, making
from .audience import Audience, may_a_player_throw
from .context import CommandContext
from .definitions import Command, Id
from .dice import DiceSource, EarlierDice, TableRun
from .encoding import encoded
from .loot import loot_of
from .permissions import needs_the_referee

HANDLERS: dict[type[Command], Callable[[CommandContext, Any], None]] = {
    definitions.TakeAction: actions.take_action,
    definitions.RollDice: actions.roll_dice,
    definitions.AddCreatures: creatures.add_creatures,
    definitions.CreateCharacter: making.create_character,
    definitions.FinishAtRandom: making.finish_at_random,
    definitions.LoadCreatures: locations.load,
    definitions.BringCreatures: creatures.bring_creatures,
    definitions.Rename: creatures.rename,
    definitions.Remove: creatures.remove,
    definitions.Conceal: creatures.conceal,
    definitions.Reveal: creatures.reveal,
    definitions.AddItem: items.add_item,
    definitions.HandOver: items.hand_over,
    definitions.SetFields: fields.set_fields,
    definitions.GiveCondition: conditions.give_condition,
    definitions.Clear: conditions.clear,
    definitions.SetTimer: clock.set_timer,
    definitions.PassTime: clock.pass_time,
    definitions.SetDate: clock.change_date,
    definitions.StartFight: fights.start_fight,
    definitions.Advance: fights.advance,
    definitions.EndGo: fights.end_go,
    definitions.Reorder: fights.reorder,
    definitions.EndFight: fights.end_fight,
    definitions.DescribeLocation: locations.describe_location,
    definitions.RemoveLocation: locations.remove_location,
    definitions.Enter: locations.enter,
    definitions.Fetch: locations.fetch,
    definitions.RemoveFrom: locations.remove_from,
    definitions.Recap: log_commands.write_recap,
    definitions.WriteNote: log_commands.write_note,
    definitions.ShowEntry: log_commands.show_entry,
    definitions.ChangeRules: log_commands.change_rules,
}


class FirstTime(NamedTuple):
    """What a command that is played again takes over from the entry that it was."""

    entry: int
    """Its number if it comes after the one that is amended, and else 0."""
    dice: EarlierDice
    picks: int | None
    takers: list[Id]
    changes: Sequence[SheetChange]


class Played(NamedTuple):
    """A command that has been played, and the state that it left."""

    record: CommandRecord
    rows: Rows
    edition: Edition
    line: str = ""
    """For an entry that was played again after an amendment: the line that it had."""


def carry_out(
    session: Session, command: Command, by: Viewer, source: DiceSource, first_time: FirstTime | None = None
) -> CommandContext:
    """Change a copy of the world as a command says, or raise why that cannot be."""
    if command.is_secret and not command.may_be_secret:
        raise BadCall(M("only rolls, newcomers and made-up conditions can be kept from the players"))
    context = _context(session, command, by, source, first_time)
    earlier_creatures = set(context.world.all("creature"))
    for remark in command.remarks:
        context.tell(remark)
    context.engine.upholder.stir_what_should_have_ended()
    context.engine.uphold()
    HANDLERS[type(command)](context, command)
    context.engine.uphold()
    Inventory(context.engine).merge_stacks()
    context.engine.uphold()
    context.run.check_percentiles()
    if command.is_secret:
        for newcomer in set(context.world.all("creature")) - earlier_creatures:
            context.world.put(newcomer, HIDDEN, True)
    _regroup(context)
    _check_limits(context)
    return context


def _context(
    session: Session, command: Command, by: Viewer, source: DiceSource, first_time: FirstTime | None
) -> CommandContext:
    run = TableRun(source, first_time.entry, first_time.dice) if first_time else TableRun(source)
    picks = first_time.picks if first_time and first_time.picks is not None else _seed_for_picks(source)
    context = CommandContext(session, command, by, run, picks)
    run.move = partial(creatures.move, context)
    run.summon = partial(creatures.summon, context)
    run.is_open = partial(_is_open, context)
    if by.is_player:
        run.players_own = (by.character, side_of(context.thing(by.character)).id) if by.character else ()
    if first_time:
        context.takers = first_time.takers if isinstance(command, definitions.TakeAction) else None
        for change in first_time.changes:
            if "added" in change:
                like = change["kind"], without_number(change["name"])
                context.world.former_ids.setdefault(like, []).append(change["id"])
    return context


def _is_open(context: CommandContext, rolled_for: RolledFor) -> bool:
    return not context.command.is_secret and may_a_player_throw(context.program, context.is_of_the_party, rolled_for)


def _seed_for_picks(source: DiceSource) -> int:
    given = source.given
    if given.picks is not None:
        return given.picks
    return int.from_bytes(os.urandom(6)) if given.seed is None else given.seed + 1


def _regroup(context: CommandContext) -> None:
    """Have whoever has come to follow another share their go."""
    world = context.world
    if world.fight and any(isinstance(thing.values.get(key), Thing) for thing, key, *_ in world.journal):
        Lineup(context.engine).regroup()


def _check_limits(context: CommandContext) -> None:
    for thing, reason in breaches(context.engine):
        message = M("{name}: {problem}", name=context.glossary.text(str(thing)), problem=reason).coded("over_a_limit")
        bearer = holder_of(thing) if thing.kind == "item" else thing
        if context.by.is_player and (bearer is None or bearer.id != context.by.character):
            raise needs_the_referee()
        if not context.run.force:
            raise Refused(message, context.why_not_stowed)
        context.tell(M("Forced. {reason}", reason=message))


def play(
    session: Session, command: Command, by: Viewer, source: DiceSource, first_time: FirstTime | None = None
) -> Played:
    """Carry out a command on a copy of the world, and return its record and the state that it leaves."""
    context = carry_out(session, command, by, source, first_time)
    changes = Describer(context.engine).changes()
    if unseen := _unseen(context, changes):
        context.extras["unseen"] = unseen
    if loot := loot_of(context, changes):
        context.extras["loot"] = loot
    is_secret = command.is_secret or is_off_stage(context.engine)
    locations.send_away(context)
    record = _record(context, changes)
    if by.character:
        record["by"] = str(session.things[by.character])
    if is_secret:
        record["secret"] = True
    elif not context.departures:
        _mark_for_players(context, record)
    rules_row = context.edition.row(context.reference)
    return Played(record, rows_of(context.world) | {"rules": rules_row}, context.edition)


def _unseen(context: CommandContext, changes: Sequence[SheetChange]) -> list[Id]:
    """Return the ids of the hidden creatures that a record names, and of their items."""
    named = {thing["id"] for thing in (*changes, *context.extras.get("foes", ()))}
    hidden = [creature for creature in context.world.all("creature") if HIDDEN in creature.values]
    return [thing.id for creature in hidden for thing in (creature, *items_of(creature)) if thing.id in named]


def _record(context: CommandContext, changes: list[SheetChange]) -> CommandRecord:
    run, verb = context.run, context.command.verb
    describer, before = Describer(context.engine), Describer(context.session.engine)
    calls = [call for call in calls_in(run.trace) if call.get("of") not in ("event", "input")]
    turn = describer.turn()
    turn_before = before.turn()
    shows_turn = context.command.tells_the_turn or _position(turn) != _position(turn_before)
    shows_clock = verb == "date" or _has_more_time_passed(context.world.clock - before.world.clock, turn_before, turn)
    record: CommandRecord = {
        "command": verb,
        "outcome": calls[0]["outcome"] if calls else None,
        "results": calls[0]["results"] if calls else {},
        "dice": dice_json(run),
        "unused": run.unused(),
        "trace": run.trace,
        "changes": changes,
        "forced": run.force,
        "fight": turn if shows_turn else None,
        "clock": describer.clock() if shows_clock else None,
        "replay": _replay(context),
    }
    return cast(CommandRecord, {**record, **context.extras})


def _has_more_time_passed(rounds: int, before: Turn | None, after: Turn | None) -> bool:
    """Return whether the clock has moved by other than the rounds of a fight that is still on."""
    if after is None:
        return rounds != 0
    return rounds > after["round"] - (before["round"] if before else 0)


def _position(turn: Turn | None) -> object:
    """Return what of a turn is worth telling when it changes."""
    if turn is None:
        return None
    going = [go["members"][0] for go in turn["order"] if go["state"] == "now"]
    return turn["round"], turn["phase"], turn["decided"], going


def _replay(context: CommandContext) -> Replay:
    run = context.run
    replay: Replay = {"command": encoded(context.command), "rules": context.edition.digest}
    if context.takers is not None:
        replay["takers"] = context.takers
    if context.takers is not None or context.has_picked:
        replay["picks"] = context.picks
    if run.throws:
        replay["purposes"] = run.stored_purposes()
    if spare := run.spare():
        replay["spare"] = [[list(die.purpose), die.sides, die.face, die.is_given] for die in spare]
    if boxes := run.left_in_boxes():
        replay["left_in_boxes"] = [[list(box), faces] for box, faces in boxes.items()]
    return replay


def _mark_for_players(context: CommandContext, record: CommandRecord) -> None:
    command = context.command
    typed = command.given_inputs if isinstance(command, definitions.TakeAction) else []
    audience = Audience(context.session.engine, context.engine, typed)
    audience.players_own = typed if context.by.is_player else ()
    audience.mark_trace(record["trace"])
    audience.mark_changes(record["changes"])

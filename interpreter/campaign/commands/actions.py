"""Takes an action at the table: in its turn, and for a whole group at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil
from random import Random

from ...compiler.program import Program
from ...expressions.limits import CHAT_LIMITS
from ...expressions.types import Value
from ...messages import BadCall, M, Refused, stored
from ...play.group_time import GroupTime
from ...play.lineup import Lineup
from ...play.tactics import may_go_on
from ...play.world import listed, side_of
from ...ruleset.model.records import Action, Tactic
from ...ruleset.names.arguments import find_action
from ...runtime.purposes import TYPED, RolledFor
from ...runtime.state import HIDDEN, Cast, Thing
from .casting import Casting
from .context import CommandContext
from .definitions import RollDice, TakeAction
from .dice import MEANWHILE
from .permissions import check_own_action, check_step_is_due
from .values import ActionInputs, roll_expression

NOBODY_TO_AIM_AT = M("Nobody is left to aim at.").coded("no_target")


def action_of(program: Program, command: TakeAction) -> Action:
    """Return a command's action, made to take any inputs of called actions that the command gives."""
    return find_action(program.ruleset, program.glossary, command.action, command.inputs)


def casting_of(context: CommandContext, command: TakeAction) -> Casting:
    action = action_of(context.program, command)
    casting = Casting(context.engine, action, {}, command.inputs, context.by)
    for role, ids in command.cast.items():
        if role not in action.roles:
            raise BadCall(M('"{action}" has no input called "{name}"', action=action.name, name=role))
        casting.players[role] = context.things(ids, *casting.kinds(role))
    return casting


def take_action(context: CommandContext, command: TakeAction) -> None:
    casting = casting_of(context, command)
    if context.takers is None:
        casting.fill_in()
    else:  # It is being played again, so whoever was taken for granted the first time is in its cast.
        casting.spread_group()
    if context.by.character:
        check_own_action(context.thing(context.by.character), casting)
        check_step_is_due(context.engine, context.thing(context.by.character), command.action)
    context.command = replace(command, cast=casting.ids())
    table_action = TableAction(context, casting, command, context.takers or ())
    table_action.take()
    context.takers = table_action.takers


def roll_dice(context: CommandContext, command: RollDice) -> None:
    roller = context.thing(context.by.character) if context.by.character else None
    context.run.rolled_for = RolledFor("", TYPED, roller=roller)
    if roller:  # Everyone at the table has to read it.
        context.run.limits, context.run.most_dice = CHAT_LIMITS, CHAT_LIMITS.dice
    rolls = roll_expression(command.expression, command.times or 1, context.program, context.run)
    if command.times:
        context.extras["runs"] = [{"results": roll["results"]} for roll in rolls]


def _refused_too_late(actor: Thing, refusal: Refused) -> Refused:
    """Return the refusal of a whole group, one of whom was refused when their changes could no longer be told apart."""
    name = str(actor)
    message = M("{name}, part of the way through: {problem}", name=name, problem=stored(refusal.message))
    hint = M("nothing was done, by any of the group: have the others act without {name}", name=name)
    of_the_group = Refused(message.coded(refusal.code), hint)
    of_the_group.remedies = refusal.remedies
    return of_the_group


class TableAction:
    """One action, taken once, or by each of a group."""

    def __init__(
        self, context: CommandContext, casting: Casting, command: TakeAction, takers: Sequence[str] = ()
    ) -> None:
        """Prepare an action. `takers` are those who had each seat, if it is being played again."""
        self.context = context
        self.engine = context.engine
        self.casting = casting
        self.action = casting.action
        self.takers = list(takers)
        self.picks = Random(context.picks)
        self.first_role = self.action.roles[0] if self.action.roles else ""
        self.inputs = ActionInputs(context.program, self.action, command.inputs, command.added)
        is_in_turn = context.world.fight and self.action.phase and self.first_role == "actor"
        self.lineup = Lineup(self.engine) if is_in_turn else None

    def take(self) -> None:
        casting = self.casting
        casting.check_complete(excused=["target"] if casting.is_group("actor") else [])
        casting.check_nobody_is_missed()
        actors = casting.members(self.first_role)
        if self.lineup and actors and not self.engine.run.force:
            actors = self._in_turn(self.lineup, actors)
        acts_alone = self.first_role == "actor" and len(actors) == 1
        self.inputs = self.inputs.rolled(self.engine.run, actors[0] if acts_alone else None)
        if casting.is_group(self.first_role):
            self._take_together(casting.standing(actors) if self.first_role == "actor" else actors)
        else:
            self._take_once(actors[:1])

    def _take_once(self, actors: list[Thing]) -> None:
        cast = self._cast_for(actors[0] if actors else None)
        if cast is None:
            raise Refused(NOBODY_TO_AIM_AT)
        self._seat(actors)
        self.context.run.seat_one_alone()
        self._tell_picks(cast)
        self._perform(cast)

    def _take_together(self, actors: list[Thing]) -> None:
        """Have each of a group take the action. It is refused only if none of them can."""
        self._seat(actors)
        time = GroupTime(self.engine)
        attempts: list[Refused | None] = []  # For each attempt: why it was refused, if it was.

        def act(actor: Thing, plan: Sequence[Cast | None]) -> None:
            attempts.extend(self._attempts(actor, plan, time))

        actions = [partial(act, actor, self._plan(actor)) for actor in actors]
        self._roll_for(MEANWHILE, 0)  # This is the clock's seat. Each member takes their own as they begin.
        time.play(actions)
        if not attempts:
            raise Refused(NOBODY_TO_AIM_AT if actors else M("Nobody in that group can act."))
        if attempts[0] and all(attempts):
            raise attempts[0]

    def _seat(self, actors: list[Thing]) -> None:
        """Give each actor a seat, which their dice go with. Each keeps theirs, and a newcomer takes a free one."""
        ids = dict.fromkeys(actor.id for actor in actors)
        seated = set(self.takers)
        newcomers = (id for id in ids if id not in seated)
        self.takers = [taker if taker in ids else next(newcomers, taker) for taker in self.takers]
        self.takers += newcomers

    def _roll_for(self, seat: int, attempt: int) -> None:
        run = self.context.run
        run.seat, run.attempt_number = seat, attempt
        run.call = None  # An attempt that was refused leaves its calls open.

    def _tell_picks(self, cast: Cast) -> None:
        for role, thing in zip(self.action.roles, cast, strict=True):
            group = self.casting.members(role)
            if len(group) > 1 and self.casting.is_group(role):
                values = {"role": self.context.glossary.text(role), "names": listed(group), "name": str(thing)}
                self.engine.tell(M("One {role} is picked at random from {names}: {name}.", **values))

    def _perform(self, cast: Cast, attempt: int = 0) -> None:
        program = self.context.program
        first = cast[0] if cast else None
        self._roll_for(self.takers.index(first.id) if isinstance(first, Thing) else 0, attempt)
        given = self.inputs.values(self.engine.run, cast)
        routine = program.routine(self.action, program.players(cast), tuple(given))
        hidden = [player for player in cast if isinstance(player, Thing) and HIDDEN in player.values]
        self.engine.is_offstage = self.context.command.is_secret or bool(hidden)
        self.engine.perform(routine, *cast, *given.values())
        if self.lineup and first:
            self.lineup.note_action(first, self.action.phase)

    def _in_turn(self, lineup: Lineup, actors: list[Thing]) -> list[Thing]:
        """Move the fight on to where the action belongs, and return those of the actors whose go it then is."""
        lineup.reach(self.action, actors)
        if self.casting.is_group("actor"):
            lineup.bring_forward(actors)
        going = set(lineup.fight.go.members if lineup.fight.go else actors)
        if others := self.casting.standing([actor for actor in actors if actor not in going]):
            self.engine.tell(M("Left out, since it is not their go: {names}.", names=listed(others)))
        return [actor for actor in actors if actor in going]

    def _tactic_with(self, question: str) -> Tactic | None:
        tactics = self.context.ruleset.tactics_for(self.action.name)
        return next((tactic for tactic in tactics if question in tactic.questions), None)

    def _plan(self, actor: Thing) -> list[Cast | None]:
        """Return a cast for each attempt that the game's tactic gives an actor, so that no die can change a target."""
        tactic = self._tactic_with("times")
        times = self.engine.rules.question(tactic.questions["times"])(actor) if tactic else 1
        return [self._cast_for(actor) for _ in range(ceil(times))]

    def _attempts(self, actor: Thing, plan: Sequence[Cast | None], time: GroupTime) -> Iterator[Refused | None]:
        """Make one actor's attempts, and yield None for each. The first that is refused is yielded, and is the last."""
        for attempt in count():
            if attempt >= len(plan) and not self._goes_on(actor, attempt, len(plan)):
                return
            if time.was_stopped:
                self.engine.tell(M("{name} makes no further attempt, since the clock has stopped.", name=str(actor)))
                return
            planned = plan[attempt] if attempt < len(plan) else None
            fallen = self._fallen(planned) if planned else []
            cast = planned if planned and not fallen else self._cast_for(actor)
            if cast is None:
                return
            refusal = self._attempt(actor, cast, attempt, fallen)
            yield refusal
            if refusal:
                return

    def _attempt(self, actor: Thing, cast: Cast, attempt: int, fallen: list[Thing]) -> Refused | None:
        """Make one attempt. If it is refused, undo it and return why."""
        engine = self.engine
        run = self.context.run
        mark, told, made_up, pauses = engine.world.mark(), len(run.trace), run.faces_made_up, run.pauses
        if fallen:
            engine.tell(M("{name} turns from {fallen} to another.", name=str(actor), fallen=listed(fallen)))
        try:
            self._perform(cast, attempt)
        except Refused as refusal:
            if run.pauses != pauses:
                raise _refused_too_late(actor, refusal) from refusal
            engine.world.roll_back(mark)
            del run.trace[told:]
            if attempt == 0:
                engine.tell(M("{name}: {problem}", name=str(actor), problem=stored(refusal.message)))
            return refusal
        if run.faces_made_up > made_up and run.pauses == pauses:
            engine.world.roll_back_all_but(actor, mark)  # In a forecast, nobody falls to a face that nobody threw.
        return None

    def _goes_on(self, actor: Thing, attempt: int, planned: int) -> bool:
        """Return whether the game's tactic has an actor try again after the attempts that were planned."""
        tactic = self._tactic_with("while")
        if not (attempt and tactic and self.engine.rules.question(tactic.questions["while"])(actor)):
            return False
        may_go_on(tactic, attempt - planned)
        return True

    def _fallen(self, cast: Cast) -> list[Thing]:
        """Return those of a cast who were picked at random, and have since been put out."""
        later_roles = zip(self.action.roles[1:], cast[1:], strict=True)
        picked = [thing for role, thing in later_roles if self._is_picked(role) and isinstance(thing, Thing)]
        return [thing for thing in picked if not self.casting.standing([thing])]

    def _is_picked(self, role: str) -> bool:
        casting = self.casting
        return not casting.is_list(role) and (role in casting.wanted_roles() or casting.is_group(role))

    def _cast_for(self, first: Thing | None) -> Cast | None:
        """Return a cast with someone in its first role, or None if a group in a later role has nobody left to pick."""
        casting = self.casting
        cast: list[Value] = []
        for role in self.action.roles:
            if casting.is_list(role):
                cast.append(casting.whole_list(role))
            elif role == self.first_role:
                cast.append(first)
            elif not self._is_picked(role):
                cast.append(next(iter(casting.members(role)), None))
            elif candidates := self._candidates(role, first):
                cast.append(candidates[int(self.picks.random() * len(candidates))])
            else:
                return None
        return tuple(cast)

    def _candidates(self, role: str, first: Thing | None) -> list[Thing]:
        """Return who can be picked for a role: those of its group, or with none named, the first one's foes."""
        members = self.casting.members(role)
        if first and role in self.casting.wanted_roles():
            world = self.context.world
            fighters = filter(world.takes_part, world.all("creature"))
            members = [other for other in fighters if side_of(other) is not side_of(first)]
        return self.casting.standing(members)

"""Makes a character by the game's steps: it starts one, and at random takes every step that is due."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from ...expressions.types import Value
from ...messages import BadCall, M, Refused, Wording, say, stored
from ...play.engine import Engine
from ...play.limits import breaches
from ...ruleset.check.sheets import check_complete
from ...ruleset.model.records import Blueprint, MakingStep
from ...runtime.state import Thing
from .actions import TableAction
from .casting import Casting
from .context import CommandContext
from .creatures import bring_in, party_side, side_chosen
from .definitions import CreateCharacter, FinishAtRandom, TakeAction
from .dice import RealDice
from .values import check_name

MOST_STEPS = 200


def steps_due(engine: Engine, creature: Thing) -> Iterator[MakingStep]:
    """Yield the steps of making a character whose tests are true of a creature, in the game's order."""
    for step in engine.rules.ruleset.making.steps.values():
        if engine.rules.about(creature, step.is_due):
            yield step


def create_character(context: CommandContext, command: CreateCharacter) -> None:
    if command.at_random:
        context.run.real = RealDice.NOBODY
    name = check_name(command.name)
    values = {**context.ruleset.making.starts_with, **context.with_things(command.values)}
    check_complete(context.ruleset, context.glossary, "creature", name, values)
    side = side_chosen(context, command.side) if command.side else party_side(context)
    (character,) = bring_in(context, [Blueprint(name, values)], side)
    if command.at_random:
        context.engine.uphold()
        RandomMaker(context, character).take_all_steps()


def finish_at_random(context: CommandContext, command: FinishAtRandom) -> None:
    character = context.thing(command.character, "creature")
    maker = RandomMaker(context, character)
    if maker.take_all_steps():
        return
    if maker.stuck:
        raise BadCall(next(iter(maker.stuck.values())))
    raise BadCall(M("{name} has nothing left to roll or to choose", name=str(character)), M("choose another name"))


class RandomMaker:
    """Takes a character's steps, with the program's dice and random choices."""

    def __init__(self, context: CommandContext, character: Thing) -> None:
        self.context = context
        self.character = character
        self.picks = Random(context.picks)
        self.stuck: dict[str, M] = {}
        """By each step that is due, and that the rules allow in no way: what to tell of it."""

    def take_all_steps(self) -> int:
        """Take the first step that is due and allowed, until there is none, and return how many were taken."""
        context = self.context
        context.run.real = RealDice.NOBODY
        context.run.force = False  # The refusals say which choices there are.
        context.has_picked = True
        for taken in range(MOST_STEPS):
            self.stuck = {}
            if not any(map(self._take, steps_due(context.engine, self.character))):
                for message in self.stuck.values():
                    context.tell(message)
                context.run.force = context.command.force
                return taken
        names = [context.glossary.text(step.action) for step in steps_due(context.engine, self.character)]
        message = M("these steps of making a character are always due: {names}", names=names)
        raise BadCall(message, M("under making.steps, give each a test that the step itself makes false"))

    def _take(self, step: MakingStep) -> bool:
        """Take a step with a random one of the choices that the rules allow, and return whether there was any."""
        ways: list[dict[str, Value]] = [{}]
        if step.choice:
            ways = [{step.choice.name: word} for word in step.choice.type.members]
        self.picks.shuffle(ways)
        reasons: Counter[str] = Counter()
        wordings = {}
        for inputs in ways:
            reason = self._objection_to_taking(step.action, inputs)
            if reason is None:
                return True
            reasons[say(reason, "en")] += 1
            wordings[say(reason, "en")] = stored(reason)
        ((commonest, _),) = reasons.most_common(1)
        name = self.context.glossary.text(step.action)
        self.stuck[step.action] = M("{step} is still to do. {reason}", step=name, reason=wordings[commonest])
        return False

    def _objection_to_taking(self, action: str, inputs: dict[str, Value]) -> Wording | None:
        """Take an action. If it is refused, or breaks a limit, take it back and return why."""
        context, engine = self.context, self.context.engine
        mark, told = engine.world.mark(), len(engine.run.trace)
        rule = context.ruleset.actions[action]
        casting = Casting(engine, rule, {rule.roles[0]: [self.character]}, inputs)
        reason: Wording | None
        if inputs and not any(result.type.kind == "choice" for result in rule.results):  # Else its result says which.
            engine.tell(M("At random: {choices}.", choices=[context.glossary.text(word) for word in inputs.values()]))
        try:
            TableAction(context, casting, TakeAction(action, inputs=inputs)).take()
            reason = next((reason for _, reason in breaches(engine)), None)
        except Refused as refusal:
            reason = refusal.message
        if reason is not None:
            engine.world.roll_back(mark)
            del engine.run.trace[told:]
        return reason

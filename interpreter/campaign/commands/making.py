"""Makes a character by the game's steps: it starts one, and at random takes every step that is due."""

from collections.abc import Iterator
from random import Random

from ...expressions.types import Value
from ...messages import BadCall, M, Refused
from ...play.engine import Engine
from ...play.limits import breaches
from ...ruleset.check.screens import asked_for
from ...ruleset.check.sheets import check_complete
from ...ruleset.model.records import Action, Blueprint
from ...runtime.state import Thing
from .actions import TableAction
from .casting import Casting
from .context import CommandContext
from .creatures import bring_in, party_side, side_chosen
from .definitions import CreateCharacter, FinishAtRandom, TakeAction
from .dice import RealDice
from .values import check_name

MOST_STEPS = 200


def steps_due(engine: Engine, creature: Thing) -> Iterator[Action]:
    """Yield the steps of making a character whose tests are true of a creature, in the game's order."""
    ruleset = engine.rules.ruleset
    for name, test in ruleset.screen.making.items():
        if engine.rules.about(creature, test):
            yield ruleset.action(name)


def ways_to_take(action: Action) -> list[dict[str, Value]]:
    """Return the inputs of a step for each word of the choice that it asks for. With no choice, there is one way."""
    for choice in asked_for(action):
        return [{choice.name: word} for word in choice.type.members]
    return [{}]


def create_character(context: CommandContext, command: CreateCharacter) -> None:
    if command.at_random:
        context.run.real = RealDice.NOBODY
    name = check_name(command.name)
    values = {**context.ruleset.screen.presets.get("making", {}), **context.with_things(command.values)}
    check_complete(context.ruleset, context.glossary, "creature", name, values)
    side = side_chosen(context, command.side) if command.side else party_side(context)
    (character,) = bring_in(context, [Blueprint(name, values)], side)
    if command.at_random:
        context.engine.uphold()
        _take_all_steps(context, character)


def finish_at_random(context: CommandContext, command: FinishAtRandom) -> None:
    character = context.thing(command.character, "creature")
    if not _take_all_steps(context, character):
        raise BadCall(M("{name} has nothing left to roll or to choose", name=str(character)), M("choose another name"))


def _take_all_steps(context: CommandContext, character: Thing) -> int:
    """Take the first step that is due and allowed, until there is none, and return how many were taken."""
    run = context.run
    run.real = RealDice.NOBODY
    run.force = False  # The refusals say which choices there are.
    context.has_picked = True
    picks = Random(context.picks)
    for taken in range(MOST_STEPS):
        if not any(_take_step(context, character, step, picks) for step in steps_due(context.engine, character)):
            run.force = context.command.force
            return taken
    names = [context.glossary.text(step.name) for step in steps_due(context.engine, character)]
    message = M("these steps of making a character are always due: {names}", names=names)
    raise BadCall(message, M("under screen.making.steps, give each a test that the step itself makes false"))


def _take_step(context: CommandContext, character: Thing, step: Action, picks: Random) -> bool:
    """Take a step with a random one of the choices that the rules allow, and return whether there was any."""
    engine = context.engine
    ways = ways_to_take(step)
    picks.shuffle(ways)
    for inputs in ways:
        mark, told = engine.world.mark(), len(engine.run.trace)
        casting = Casting(engine, step, {step.roles[0]: [character]}, inputs)
        try:
            TableAction(context, casting, TakeAction(step.name, inputs=inputs)).take()
            if not any(breaches(engine)):
                return True
        except Refused:
            pass
        engine.world.roll_back(mark)
        del engine.run.trace[told:]
    return False

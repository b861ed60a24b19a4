"""What a player may do. It is nothing unless it is allowed here, or by the game."""

from ...messages import BadCall, Error, M, Refused, Wording
from ...play.engine import Engine
from ...play.world import items_of, side_of
from ...ruleset.model.records import Ruleset
from ...ruleset.names.glossary import Glossary
from ...runtime.state import Thing
from ..parties import Viewer
from .casting import Casting
from .definitions import Command, RollDice, TakeAction
from .dice import GivenDice

OUT_OF_TURN = ("not_their_go", "no_order_yet", "a_roll_comes_first", "phase_is_over")
ABOUT_WHAT_THEY_GAVE = (
    "not_for_players",
    "needs_role",
    "needs_input",
    "no_target",
    "wrong_face",
    "gone",
    "over_a_limit",
)
WHEN_IT_IS = M("`status` shows whose go it is, and the phase").coded("what_to_type")


def only_for_the_referee(what: Wording, input: str | None = None) -> BadCall:
    return BadCall(M('"{name}" is only for the referee', name=what).coded("not_for_players"), input=input)


def needs_the_referee() -> BadCall:
    return BadCall(M("this needs the referee").coded("needs_the_referee"))


def check_allowed(by: Viewer, ruleset: Ruleset, glossary: Glossary, command: Command, dice: GivenDice) -> None:
    """Refuse a command that a player may not give, whoever it names."""
    if not by.is_player:
        return
    if not isinstance(command, TakeAction | RollDice):
        raise only_for_the_referee(command.verb)
    options = {"--force": command.force, "secretly": command.is_secret, "--seed": dice.seed is not None}
    for option, is_given in options.items():
        if is_given:
            raise only_for_the_referee(option)
    if isinstance(command, TakeAction):
        allowed = inputs_for_players(ruleset, glossary, command.action)
        for name in command.given_inputs:
            if name not in allowed:
                raise only_for_the_referee(glossary.text(name), input=name)


def inputs_for_players(ruleset: Ruleset, glossary: Glossary, action: str) -> tuple[str, ...]:
    """Return the inputs of an action that a player may give, or refuse the action."""
    if action not in ruleset.screen.players_actions:
        raise only_for_the_referee(glossary.text(action))
    return ruleset.screen.players_actions[action]


def check_step_is_due(engine: Engine, character: Thing, action: str) -> None:
    """Refuse a player a step of making a character, such as choosing a class, unless it is due."""
    step = engine.rules.ruleset.making.steps.get(action)
    if step and not engine.rules.about(character, step.is_due):
        raise BadCall(M("that is not due for their character").coded("not_for_players"))


def check_own_action(character: Thing, casting: Casting) -> None:
    """Refuse an action that a player would take as someone else: its first role is their character, item or side."""
    action = casting.action
    if not action.roles:
        return
    first, *others = action.roles
    casting.check_named(first)
    theirs = {"creature": [character], "item": items_of(character), "side": [side_of(character)]}
    players = casting.players[first]
    if len(players) != 1 or players[0] not in theirs.get(action.type_of(first).sheet, ()):
        raise BadCall(M("a player acts only as their own character").coded("not_for_players"), input=first)
    for role in others:
        are_friends = [side_of(player) is side_of(character) for player in casting.players.get(role, ())]
        if role in action.together and not all(are_friends):
            raise BadCall(M("only one of the party can join in").coded("not_for_players"), input=role)
        if casting.is_group(role) and any(are_friends):  # `gr` may have been meant for a foe, and is `grupo`.
            raise BadCall(M("name one of the party, and not all of it").coded("not_for_players"), input=role)


def as_told_to_a_player(error: Error, command: Command) -> Error:
    """Return an error with nothing in it that a player may not know, such as a foe's number or a file's line."""
    if error.code in OUT_OF_TURN:
        return _without_remedies(Refused(M("It is not the moment for that.").coded("not_their_go"), WHEN_IT_IS))
    is_a_rules_refusal = isinstance(error, Refused) and isinstance(error.message, dict)
    if is_a_rules_refusal or error.code in ABOUT_WHAT_THEY_GAVE or isinstance(command, RollDice):
        error.place = ""
        return _without_remedies(error)
    return needs_the_referee()


def _without_remedies(error: Error) -> Error:
    error.remedies = ()
    return error

"""The commands that give conditions and take them away."""

from collections.abc import Sequence

from ...expressions.types import Span
from ...messages import BadCall, M, Plural, Remedy
from ...messages.grammar import of
from ...play.builder import Builder
from ...play.descriptions import Describer, secrecy_of
from ...play.world import members_of
from ...ruleset.check.sheets import settable
from ...ruleset.names.abbreviations import choose
from ...ruleset.names.name_matching import look_alikes, same_word
from ...runtime.state import ABSENT, ConditionKey, Thing
from .context import CommandContext
from .definitions import Clear, GiveCondition
from .values import check_name

MOST_ROUNDS_COUNTED = 100
"""In a fight, a length below this is told as the number of its last round."""
ENDS_THIS_ROUND = M("It ends with this round. For one that lasts through their next go, write 1 go.").coded(
    "ends_this_round"
)


def give_condition(context: CommandContext, command: GiveCondition) -> None:
    world, conditions = context.world, context.ruleset.conditions
    things = context.things(command.things)
    if command.length is None:
        _check_is_no_item(context, command.condition, things[0])
    name = _condition_meant(context, command.condition)
    is_made_up = name not in conditions
    if command.is_secret and not is_made_up:
        message = M("the rules act on {name}, so it cannot be kept secret", name=context.glossary.text(name))
        raise BadCall(message, M("make up a condition of another name"), input="condition")
    usual_span = None if is_made_up else context.engine.rules.span(conditions[name].until)
    span = context.span(command.length) if command.length else usual_span
    key = ConditionKey.of(name)
    for bearer in [bearer for thing in things for bearer in _bearers(context, thing, name)]:
        _check_has_goes(context, bearer, span)
        if command.length and key in bearer.values and (bearer, key) not in world.timers:
            context.tell(M("{name} had it already, with no end. Now it ends.", name=str(bearer)))
        world.put(bearer, key, True, span)
        if reason := Builder(context.engine).why_it_ends(bearer, name):
            raise BadCall(M("{name}: {problem}", name=str(bearer), problem=reason), input="condition")
        world.put(bearer, secrecy_of(name), True if command.is_secret else ABSENT)
    if is_made_up:
        context.tell(M('No rule reads "{name}": it is only a reminder.', name=name))
    if command.length and span:
        _tell_end(context, span)


def _condition_meant(context: CommandContext, word: str) -> str:
    """Return the name of the game's condition that a word stands for, or else the word. A look-alike is asked about."""
    conditions, glossary = context.ruleset.conditions, context.glossary
    if name := glossary.find(word, conditions):
        return name
    check_name(word, "condition")
    if context.run.force:
        return word
    if name := same_word(word, conditions, glossary, gendered=True) or choose(word, conditions, glossary):
        return name
    if meant := look_alikes(word, conditions, glossary):
        message = M('the game has no "{name}"', name=word).coded("resembles")
        names = [f'"{name}"' for name in meant]
        hint = M("did you mean {names}? If not, add --force", names=names).coded("did_you_mean")
        raise BadCall(message, hint, input="condition").offering(Remedy.FORCE, meant=meant)
    return word


def _check_is_no_item(context: CommandContext, word: str, bearer: Thing) -> None:
    """Refuse an item's name, since `give ana sword` is easily typed for `gear` or `hand`."""
    ruleset, glossary = context.ruleset, context.glossary
    if context.run.force or same_word(word, ruleset.conditions, glossary, gendered=True):
        return
    if same_word(word, [str(item) for item in context.world.all("item")], glossary):
        raise meant_to_hand_over(word, str(bearer)).offering(Remedy.FORCE)
    if same_word(word, ruleset.sheets["item"].kinds, glossary):
        words = f"{_quoted(str(bearer))} {_quoted(word)}"
        hint = M("for a new one, write: gear {words}; or else add --force", words=words).coded("add_gear")
        raise _is_an_item(word, hint).offering(Remedy.FORCE)


def meant_to_hand_over(item: str, receiver: str) -> BadCall:
    words = f"{_quoted(item)} {_quoted(receiver)}"
    hint = M("to hand it over, write: hand {words}; or else add --force", words=words).coded("hand_it_over")
    return _is_an_item(item, hint)


def _is_an_item(word: str, hint: M) -> BadCall:
    return BadCall(M('"{name}" is an item, not a condition', name=word).coded("is_an_item"), hint, input="condition")


def _quoted(name: str) -> str:
    return f'"{name}"' if " " in name else name


def _bearers(context: CommandContext, thing: Thing, name: str) -> Sequence[Thing]:
    """Return who gets a condition that is given to a thing. One for creatures goes to a side's members."""
    conditions = context.ruleset.conditions
    kinds = conditions[name].bearers if name in conditions else ()
    if thing.kind in kinds or not kinds or context.run.force:
        return [thing]
    if thing.kind == "side" and "creature" in kinds:
        return members_of(thing)
    text = context.glossary.text
    message = M('"{name}" would do nothing on {who}', name=text(name), who=str(thing)).coded("wrong_bearer")
    hint = M("the rules read it on: {kinds}; or add --force", kinds=[text(kind) for kind in kinds]).coded("read_on")
    raise BadCall(message, hint).offering(Remedy.FORCE)


def _check_has_goes(context: CommandContext, bearer: Thing, span: Span | None) -> None:
    """Refuse a length in goes for a bearer that has none."""
    if span is None or span.style != "goes":
        return
    fight = context.ruleset.fight
    kind = bearer.values.get("owner", bearer).kind
    if not (fight and (kind == "creature" or kind + "s" == fight.order.of)):
        raise BadCall(M('"{name}" has no goes', name=str(bearer)), M("give the length in another unit"), input="unit")


def _tell_end(context: CommandContext, span: Span) -> None:
    """Say when a condition ends. A round is the clock's, so `1 round` may be over before its bearer has had a go."""
    world, glossary = context.world, context.glossary
    left = world.end_of(span) - world.clock
    if span.style == "fight":
        return
    if span.style == "goes":
        context.tell(
            Plural("It lasts through their next go.", "It lasts through their next {count} goes.", span.rounds)
        )
    elif left == 1:
        context.tell(ENDS_THIS_ROUND)
    elif world.fight and left < MOST_ROUNDS_COUNTED:
        words = glossary.text("round").items()
        of_round = {lang: of(word, glossary.gender("round", lang), lang) for lang, word in words}
        last = world.scene.values["round"] + left - 1
        context.tell(M("It lasts to the end {of_round} {number}.", of_round=of_round, number=last))
    else:
        context.tell_wait(left)


def clear(context: CommandContext, command: Clear) -> None:
    for thing in context.things(command.things):
        for bearer in _those_who_have(context, thing, command.name):
            _clear_one(context, bearer, command.name)


def _those_who_have(context: CommandContext, thing: Thing, word: str) -> list[Thing]:
    """Return a thing itself; or, for a side that lacks a condition, those of its members who have it."""

    def has_it(bearer: Thing) -> bool:
        return bool(same_word(word, _borne(context, bearer), context.glossary, gendered=True))

    return [thing] if has_it(thing) else [member for member in members_of(thing) if has_it(member)] or [thing]


def _borne(context: CommandContext, thing: Thing) -> list[str]:
    return list(dict.fromkeys(borne["name"] for borne in Describer(context.engine).conditions(thing)))


def _clear_one(context: CommandContext, thing: Thing, word: str) -> None:
    glossary, borne = context.glossary, _borne(context, thing)
    fields = {name: field for name, field in settable(context.ruleset, thing.kind).items() if field.type.kind != "list"}
    name = (
        glossary.find(word, [*borne, *fields])
        or same_word(word, borne, glossary, gendered=True)
        or choose(word, borne, glossary)
    )
    if name is None:
        raise BadCall(M('{who} has no "{name}"', who=str(thing), name=word), glossary.hint(word, [*borne, *fields]))
    if name not in borne:
        Builder(context.engine).reset(thing, fields[name])
    given = [key for key in thing.conditions() if key.name == name]
    for key in given:
        context.world.put(thing, key, ABSENT)
    if name in context.engine.rules.conditions_that_follow(thing):
        test = context.engine.rules.tests_of_conditions(thing)[name].value.text
        message = M('{who} has "{name}" whenever {test}', who=str(thing), name=glossary.text(name), test=test)
        if not given:
            raise BadCall(message.coded("follows_from_the_sheet"), M("change what it follows from"))
        context.tell(message)

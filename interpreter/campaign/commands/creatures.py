"""The commands that bring creatures in, and those that rename, remove, hide and show anything."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ...expressions.types import Value
from ...messages import LANGUAGES, BadCall, M, Refused, fold, say
from ...play.builder import Builder, name_is_taken
from ...play.inventory import Inventory
from ...play.lineup import Lineup
from ...play.world import Group, held_by, listed, members_of, side_of
from ...ruleset.check.sheets import COUNT_FIELD, FOES, PARTY, check_complete
from ...ruleset.model.records import REMOVAL, Blueprint
from ...ruleset.names.abbreviations import DIGITS, one_of
from ...ruleset.names.glossary import Glossary
from ...ruleset.names.name_matching import same_word
from ...ruleset.names.values import read_input
from ...runtime.state import ABSENT, HIDDEN, Thing
from ..parties import known_party
from .arrivals import doubt_about, latest_arrivals
from .context import CommandContext
from .definitions import AddCreatures, BringCreatures, Conceal, LoadCreatures, Remove, Rename, Reveal, SideChoice
from .mentions import Mention, MentionFinder
from .values import HOW_MANY_CREATURES, check_name, read_typed


def side_chosen(context: CommandContext, choice: SideChoice | None) -> Thing:
    """Return the side that was chosen, or else that of the foes."""
    if choice and choice.id:
        return context.thing(choice.id, "side")
    name = choice.name if choice else FOES
    for side in context.world.all("side"):
        if context.glossary.find(name, [str(side)]):
            return side
    return Builder(context.engine).side(check_name(name, "side"))


def add_creatures(context: CommandContext, command: AddCreatures) -> None:
    ruleset, glossary = context.ruleset, context.glossary
    name = check_name(command.name)
    count = context.amount(command.count, HOW_MANY_CREATURES)
    side = side_chosen(context, command.side)
    values = context.with_things(command.values)
    if command.like:
        usual = ruleset.bestiary[_bestiary_name(context, command.like)]
        blueprint = usual._replace(name=name, values={**usual.values, **values}, number=count)
    elif same_word(name, ruleset.bestiary, glossary):
        blueprint = _of_the_bestiary(context, name, count, values)
    else:
        blueprint = Blueprint(name, values, number=count)
    try:
        check_complete(ruleset, glossary, "creature", name, blueprint.values)
    except BadCall as error:
        error.hint = glossary.hint(name, ruleset.bestiary) if ruleset.bestiary else None
        raise
    was_the_players = _is_the_players(context, side)
    made = bring_in(context, [blueprint], side, command.at)
    is_a_character = ruleset.making.is_a_character
    if context.departures:
        return
    if command.side is None and made and is_a_character and context.engine.rules.about(made[0], is_a_character):
        _move_to_the_party(context, made, side)
        context.tell(
            M("That is taken for a player's character. For anyone else, give a side, as in side=foes.").coded(
                "what_to_type"
            )
        )
    elif command.side is None and not was_the_players and _is_the_players(context, side):
        message = M(
            "This makes the foes count as the players' side. To mend it, set {name} side=party.", name=name
        ).coded("player_among_foes")
        context.tell(message)


def party_side(context: CommandContext) -> Thing:
    """Return the players' side, which is made if there is none."""
    return known_party(context.engine) or side_chosen(context, SideChoice(name=PARTY))


def _move_to_the_party(context: CommandContext, characters: Sequence[Thing], foes: Thing) -> None:
    """Move new characters from the foes' side, which goes if it was made only for them."""
    party = party_side(context)
    for character in characters:
        change_side(context, character, party)
    if foes.id not in context.session.things:
        context.world.discard(foes)


def _is_the_players(context: CommandContext, side: Thing) -> bool:
    test = context.ruleset.sheets["side"].ours
    return bool(test and context.engine.rules.about(side, test))


def load_creatures(context: CommandContext, command: LoadCreatures) -> None:
    """Bring in the creatures of a file. A character whom the party has already is a slip, and is refused."""
    if command.locations and not command.creatures:
        return
    count = context.amount(command.count, HOW_MANY_CREATURES)
    side = side_chosen(context, command.side)
    party = known_party(context.engine)
    characters = {fold(str(member)) for member in members_of(party)} if party else set()
    blueprints = []
    for sheet in command.creatures:
        blueprint = sheet._replace(number=count or sheet.number, values=context.with_things(sheet.values))
        if blueprint.number is None and fold(check_name(blueprint.name)) in characters:
            raise name_is_taken(blueprint.name)
        blueprints.append(blueprint)
    bring_in(context, blueprints, side, command.at)
    _tell_borrowed_figures(context, blueprints)


def _tell_borrowed_figures(context: CommandContext, creatures: Sequence[Blueprint]) -> None:
    """Name the items of some sheets that took figures which the sheets do not give."""
    from_samples = []
    for creature in creatures:
        for item in chain.from_iterable(creature.items.values()):
            if item.taken_for in context.ruleset.sheets["item"].samples:
                from_samples.append(M("{item} ({owner})", item=context.glossary.text(item.name), owner=creature.name))
            elif item.taken_for:
                tell_taken_for(context, item.name, item.taken_for)
    if from_samples:
        context.tell(M("These took their figures from the game's samples: {names}.", names=from_samples))


def tell_taken_for(context: CommandContext, name: str, kind: str) -> None:
    context.tell(M('"{name}" is taken for {kind}.', name=name, kind=context.glossary.text(kind)))


def bring_creatures(context: CommandContext, command: BringCreatures) -> None:
    mentions = command.mentions or _latest_mentions(context, command.lang)
    context.command = replace(command, mentions=mentions)
    sure = [mention for mention in mentions if mention.is_sure]
    doubts = [doubt_about(mention, context.glossary) for mention in mentions if not mention.is_sure]
    if not sure:
        hint = {lang: "; ".join(say(doubt, lang) for doubt in doubts) for lang in LANGUAGES}
        raise BadCall(M("it is not sure who is there, so nobody was brought in"), hint)
    context.extras["brought"] = [mention.name for mention in sure]
    side = side_chosen(context, command.side)
    for mention in sure:
        name = _name_in(context, mention.name, command.lang)
        summon(context, name, side, _number_mentioned(context, mention), context.with_things(command.values))
    for doubt in doubts:
        context.tell(M("Left out: {problem}", problem=doubt))


def _latest_mentions(context: CommandContext, lang: str) -> tuple[Mention, ...]:
    ruleset = context.ruleset
    if not ruleset.bestiary:
        raise BadCall(M("this game has no bestiary"), M("name a file of sheets under bestiary: in a house rule"))
    finder = MentionFinder(ruleset.bestiary, ruleset, context.glossary)
    mentions, objection = latest_arrivals(context.session.history, finder, lang)
    if objection and not context.run.force:
        raise Refused(objection)
    return tuple(mentions)


def _name_in(context: CommandContext, name: str, lang: str) -> str:
    """Return the name of a creature of the bestiary in a language, unless that would be taken for another's."""
    label = context.glossary.label(name, lang)
    return label if same_word(label, context.ruleset.bestiary, context.glossary) == name else name


def _number_mentioned(context: CommandContext, mention: Mention) -> int | None:
    """Return how many a row names, or None if they are as many as usual, or one alone that needs no number."""
    if not mention.number:
        return None
    number: int = context.amount(read_typed(mention.number, COUNT_FIELD, context.program), COUNT_FIELD)
    return None if number == 1 and not context.ruleset.bestiary[mention.name].number else number


def summon(
    context: CommandContext, name: str, side: Thing | None, count: int | None, values: Mapping[str, Value]
) -> None:
    """Bring in creatures of the bestiary, as a rule may."""
    if count:
        count = read_input(count, COUNT_FIELD, context.glossary)
    bring_in(context, [_of_the_bestiary(context, name, count, values)], side or side_chosen(context, None))


def _bestiary_name(context: CommandContext, word: str) -> str:
    bestiary = context.ruleset.bestiary
    return same_word(word, bestiary, context.glossary) or one_of(word, bestiary, context.glossary)


def _of_the_bestiary(context: CommandContext, word: str, count: int | None, values: Mapping[str, Value]) -> Blueprint:
    """Return the blueprint of a creature of the bestiary, named in the language of the word."""
    usual = context.ruleset.bestiary[_bestiary_name(context, word)]
    is_english = same_word(word, [usual.name], Glossary({}))
    name = context.glossary.label(usual.name, "en" if is_english else "pt")
    return usual._replace(name=name, values={**usual.values, **values}, number=usual.number if count is None else count)


def bring_in(context: CommandContext, blueprints: Sequence[Blueprint], side: Thing, at: str = "") -> list[Thing]:
    """Make and return creatures, with their places in a fight. One alone has no number, unless its name is taken."""
    earlier = context.world.all("creature")
    taken = {fold(str(creature)) for creature in earlier}
    numbered = [_numbered(blueprint) if fold(blueprint.name) in taken else blueprint for blueprint in blueprints]
    builder = Builder(context.engine)
    made = builder.creatures(numbered, side)
    builder.finish()
    builder.tell_sums()
    hidden_kinds = {fold(str(creature)).rstrip(DIGITS) for creature in earlier if HIDDEN in creature.values}
    telltale = [creature for creature in made if fold(str(creature)).rstrip(DIGITS) in hidden_kinds]
    if telltale and not context.command.is_secret:
        context.tell(M("Their numbers hint at those who are hidden: {names}.", names=listed(telltale)))
    if context.is_elsewhere(at):
        context.departures += [(creature, at) for creature in made]
    elif context.world.fight:
        for creature in made:
            Lineup(context.engine).admit(creature)
    return made


def _numbered(blueprint: Blueprint) -> Blueprint:
    """Return a blueprint whose name is taken, so that it gets the next number. After `Guard 2` comes `Guard 3`."""
    if blueprint.number is not None:
        return blueprint
    return blueprint._replace(name=blueprint.name.rstrip(DIGITS), number=1)


def rename(context: CommandContext, command: Rename) -> None:
    give_name(context, context.thing(command.thing, "creature", "item", "side"), command.name)


def give_name(context: CommandContext, thing: Thing, name: str) -> None:
    """Rename a thing. Only items may share a name."""
    others = [] if thing.kind == "item" else [other for other in context.world.all(thing.kind) if other is not thing]
    if any(fold(str(other)) == fold(name) for other in others):
        raise name_is_taken(name)
    context.world.put(thing, "name", check_name(name))


def change_side(context: CommandContext, creature: Thing, side: Thing) -> None:
    """Move a creature to another side, and in a fight by sides to that side's go, unless it has had its own."""
    if side is side_of(creature):
        return
    context.world.join(creature, side)
    fight = context.world.fight
    if fight and (lineup := Lineup(context.engine)).ordering.by_side:
        had_a_go = any(creature in go.members for go in fight.order)
        has_gone = fight.ordered and had_a_go and not any(creature in go.members for go in fight.waiting)
        lineup.dismiss({creature})
        lineup.admit(creature, has_gone)


def move(context: CommandContext, thing: Thing, holder: Thing) -> None:
    """Do what a rule asks that sets a creature's side or an item's owner."""
    if thing.kind == "creature":
        change_side(context, thing, holder)
    else:
        Inventory(context.engine).move(thing, holder)


def remove(context: CommandContext, command: Remove) -> None:
    things = context.things(command.things, "creature", "item", "side")
    leaving = dict.fromkeys(member for thing in things for member in members_of(thing) if member.kind == "creature")
    if leaving:
        context.engine.fire_for(context.engine.rules.cues.at.get(REMOVAL, ()), Group([*leaving], for_side=False))
    if context.world.fight:
        Lineup(context.engine).dismiss({part for thing in things for part in (thing, *held_by(thing))})
    context.world.discard(*Inventory(context.engine).with_contents(things))


def conceal(context: CommandContext, command: Conceal) -> None:
    context.tell(M("Hidden from the players: {names}.", names=_mark_hidden(context, command.things, True)))


def reveal(context: CommandContext, command: Reveal) -> None:
    context.tell(M("The players now see: {names}.", names=_mark_hidden(context, command.things, ABSENT)))


def _mark_hidden(context: CommandContext, ids: Sequence[str], mark: object) -> list[str]:
    """Mark or unmark some creatures, and the members of some sides, and return their names."""
    creatures = [member for thing in context.things(ids, "creature", "side") for member in members_of(thing)]
    for creature in creatures:
        context.world.put(creature, HIDDEN, mark)
    return listed(creatures)
